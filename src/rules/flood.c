// Flood fill of connected resting liquid, 64 cells at a time.
#include "rules/lanes.h"
#include "rules/pressure.h"

typedef struct row_bits {
    uint64_t resting;  // Liquid that is not falling: of the wanted rank, or of any for rank 0.
    uint64_t roofed;   // Under a solid that is not a moving body.
    uint64_t open_air; // Under air.
} row_bits;

ASH_INLINE row_bits read_row(const ash_grid *grid, int column, int y, int fluid) {
    row_bits bits = {0};
    ASH_UNROLLED
    for (int lane = 0; lane < CHUNK_WIDTH; lane += VEC_LANES) {
        const ptrdiff_t at = grid_index(grid, column * CHUNK_WIDTH + lane, y);
        const vec rank = vec_load(grid->plane[PLANE_RANK] + at);
        const vec above = vec_load(grid->plane[PLANE_RANK] + at - grid->stride);
        const mask liquid =
            fluid ? vec_is(rank, fluid) : vec_over(rank, RANK_AIR) & vec_under(rank, RANK_POWDER);
        bits.resting |=
            mask_bits(liquid & ~vec_has_any(vec_load(grid->plane[PLANE_MOTION] + at), MOTION_SPEED))
            << lane;
        bits.roofed |= mask_bits(vec_over(above, RANK_BODY)) << lane;
        bits.open_air |= mask_bits(vec_is(above, RANK_AIR)) << lane;
    }
    if (y == 0) bits.roofed = bits.open_air = 0;
    return bits;
}

// Spreads `seeds` both ways along the runs of `room` that hold them.
ASH_INLINE uint64_t spread(uint64_t seeds, uint64_t room) {
    seeds |= ((seeds + room) ^ room) & room;
    ASH_UNROLLED
    for (int reach = 1; reach < 64; reach *= 2) {
        seeds |= seeds >> reach & room;
        room &= room >> reach;
    }
    return seeds;
}

ASH_INLINE uint64_t *reached_word(const ash_pressure *pressure, int column, int y) {
    return &pressure
                ->reached[(size_t)y * (size_t)pressure->grid->chunks.column_count + (size_t)column];
}

// Fills along one chunk's row from `seeds`, and adds a patch. The list must have room for it.
ASH_INLINE void reach(ash_pressure *pressure, int column, int y, uint64_t seeds, int fluid) {
    const ash_grid *grid = pressure->grid;
    if (!seeds || !grid_contains(grid, column * CHUNK_WIDTH, y)) return;
    uint64_t *const reached = reached_word(pressure, column, y);
    if (!(seeds &= ~*reached)) return;
    const uint64_t room = read_row(grid, column, y, fluid).resting;
    if (!(seeds &= room)) return;
    const uint64_t cells = spread(seeds, room);
    *reached |= cells;
    pressure->patches.items[pressure->patches.count++] = (ash_patch){cells, column, y};
}

static bool add_surface(ash_pressure *pressure, ash_patch patch, uint64_t cells) {
    if (!ASH_RESERVE(pressure->allocator, &pressure->surface, CHUNK_WIDTH)) return false;
    while (cells)
        pressure->surface.items[pressure->surface.count++] = (ash_coord){
            (uint16_t)(patch.column * CHUNK_WIDTH + take_lowest_bit(&cells)), (uint16_t)patch.y};
    return true;
}

static bool flood_pool(ash_pressure *pressure, int x, int y, uint64_t key) {
    const int fluid = grid_rank(pressure->grid, grid_index(pressure->grid, x, y));
    const size_t first = pressure->patches.count;
    if (!ASH_RESERVE(pressure->allocator, &pressure->patches, 1)) return false;
    reach(pressure, x / CHUNK_WIDTH, y, (uint64_t)1 << x % CHUNK_WIDTH, fluid);

    uint64_t roofed = 0;
    pressure->surface.count = 0;
    for (size_t i = first; i < pressure->patches.count; i++) {
        if (!ASH_RESERVE(pressure->allocator, &pressure->patches, 4)) return false;
        const ash_patch patch = pressure->patches.items[i];
        const row_bits bits = read_row(pressure->grid, patch.column, patch.y, fluid);
        roofed |= patch.cells & bits.roofed;
        if (patch.cells & bits.open_air &&
            !add_surface(pressure, patch, patch.cells & bits.open_air))
            return false;
        reach(pressure, patch.column, patch.y - 1, patch.cells, fluid);
        reach(pressure, patch.column, patch.y + 1, patch.cells, fluid);
        reach(pressure, patch.column - 1, patch.y, patch.cells << 63, fluid);
        reach(pressure, patch.column + 1, patch.y, patch.cells >> 63, fluid);
    }
    return !roofed || ash_pressure_plan(pressure, first, key);
}

ASH_INLINE bool has_a_roof(const ash_grid *grid, int column, int y) {
    const uint8_t *const above =
        grid->plane[PLANE_RANK] + grid_index(grid, column * CHUNK_WIDTH, y - 1);
    mask roof = vec_over(vec_load(above), RANK_BODY) & lanes_fall(vec_load(above + grid->stride));
    ASH_UNROLLED
    for (int lane = VEC_LANES; lane < CHUNK_WIDTH; lane += VEC_LANES)
        roof |= vec_over(vec_load(above + lane), RANK_BODY) &
                lanes_fall(vec_load(above + grid->stride + lane));
    return mask_any(roof);
}

void ASH_KERNEL(ash_pressure_filter)(ash_pressure *pressure, int band) {
    const ash_grid *grid = pressure->grid;
    ash_columns *const pending = &pressure->pending[band];
    uint8_t columns[MAX_CHUNK_COLUMNS];
    const int count = columns_list(pending, columns);
    for (int w = 0; w < BAND_WORDS; w++) pending->word[w] &= pressure->watched[band].word[w];
    for (int y = band * CHUNK_HEIGHT; y < min_int((band + 1) * CHUNK_HEIGHT, grid->height); y++) {
        for (int i = 0; i < count; i++) {
            if (!has_a_roof(grid, columns[i], y)) continue;
            const row_bits bits = read_row(grid, columns[i], y, 0);
            if (bits.resting & bits.roofed) columns_add(pending, columns[i]);
        }
    }
}

static bool flood_band(ash_pressure *pressure, int band, uint64_t key) {
    const ash_grid *grid = pressure->grid;
    uint8_t columns[MAX_CHUNK_COLUMNS];
    const int count = columns_list(&pressure->pending[band], columns);
    for (int y = band * CHUNK_HEIGHT; y < min_int((band + 1) * CHUNK_HEIGHT, grid->height); y++) {
        for (int i = 0; i < count; i++) {
            const bool watched = columns_has(&pressure->watched[band], columns[i]);

            const row_bits bits = read_row(grid, columns[i], y, 0);
            uint64_t seeds = bits.resting & (watched ? UINT64_MAX : bits.roofed);
            while (seeds && (seeds &= ~*reached_word(pressure, columns[i], y)))
                if (!flood_pool(pressure, columns[i] * CHUNK_WIDTH + __builtin_ctzll(seeds), y,
                                key))
                    return false;
        }
    }
    return true;
}

bool ASH_KERNEL(ash_flood)(ash_pressure *pressure, uint64_t key) {
    bool whole = true;
    for (int band = pressure->pending_range.first; whole && band <= pressure->pending_range.last;
         band++)
        whole = flood_band(pressure, band, key);
    for (size_t i = 0; i < pressure->patches.count; i++)
        *reached_word(pressure, pressure->patches.items[i].column, pressure->patches.items[i].y) =
            0;
    pressure->patches.count = 0;
    return whole;
}
