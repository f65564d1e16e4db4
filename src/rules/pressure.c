#include "rules/pressure.h"

static const ash_band_range no_bands = {ASH_MAX_WORLD_SIDE, -1};

bool ash_pressure_init(ash_pressure *pressure, ash_grid *grid, const ash_materials *materials,
                       const ash_allocator *allocator) {
    const size_t bands = (size_t)grid->chunks.band_count;
    const size_t words = (size_t)grid->height * (size_t)grid->chunks.column_count;
    *pressure = (ash_pressure){
        .grid = grid, .materials = materials, .allocator = allocator, .pending_range = no_bands};
    pressure->pending = ash_allocate(allocator, 2 * bands, sizeof *pressure->pending);
    if (!pressure->pending) return false;
    pressure->watched = pressure->pending + bands;
    pressure->reached = ash_allocate(allocator, words, 3 * sizeof(uint64_t) + sizeof(uint32_t));
    if (!pressure->reached) return false;
    pressure->covered = pressure->reached + words;
    pressure->held = pressure->covered + words;
    pressure->newest_patch = (uint32_t *)(pressure->held + words);
    return true;
}

void ash_pressure_free(ash_pressure *pressure) {
    void *const blocks[] = {pressure->pending,           pressure->reached,
                            pressure->patches.items,     pressure->other_liquids.items,
                            pressure->pipe.items,        pressure->layers.items,
                            pressure->contacts.items,    pressure->moves.items,
                            pressure->edges.items,       pressure->cycles.items,
                            pressure->cycle_cells.items, pressure->links.items};
    for (int i = 0; i < ASH_COUNT_OF(blocks); i++) ash_release(pressure->allocator, blocks[i]);
}

bool ash_pressure_prime(ash_pressure *pressure, ash_simd simd) {
    return ASH_PICK_KERNEL(simd, ash_flood)(pressure, true, 0);
}

bool ash_pressure_collect_dirty(ash_pressure *pressure, int64_t tick) {
    const bool due = tick % PRESSURE_TICKS == 0;
    ash_chunks *const chunks = &pressure->grid->chunks;
    const ash_band_range range = ash_chunks_awake_range(chunks);
    if (range.last < range.first) return due;
    for (int band = range.first; band <= range.last; band++) {
        const ash_columns near = ash_chunks_near_dirty(chunks, band);
        for (int w = 0; w < BAND_WORDS; w++) pressure->pending[band].word[w] |= near.word[w];
    }
    pressure->pending_range.first = min_int(pressure->pending_range.first, range.first);
    pressure->pending_range.last = max_int(pressure->pending_range.last, range.last);
    return due;
}

bool ash_pressure_search(ash_pressure *pressure, ash_simd simd, uint64_t key) {
    // Every pool is planned before any moves, so the order in which they are found cannot show.
    pressure->cycles.count = pressure->cycle_cells.count = 0;
    if (!ASH_PICK_KERNEL(simd, ash_flood)(pressure, false, key)) return false;
    ash_apply_cycles(pressure);
    for (int band = pressure->pending_range.first; band <= pressure->pending_range.last; band++)
        pressure->pending[band] = (ash_columns){{0}};
    pressure->pending_range = no_bands;
    return true;
}

int ash_pressure_count_pending(const ash_pressure *pressure) {
    int count = 0;
    for (int band = pressure->pending_range.first; band <= pressure->pending_range.last; band++)
        count += columns_count(&pressure->pending[band]);
    return count;
}
