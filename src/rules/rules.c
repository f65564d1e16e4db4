#include "rules/rules.h"

#include "rules/marks.h"
#include "rules/passes.h"
#include "rules/queue_sizes.h"
#include "rules/splash.h"

// Returns the next `size` bytes of a block, or only counts them if the block is NULL.
static void *carve(uint8_t *block, size_t *used, size_t size) {
    const size_t start = *used;
    *used += (size + ASH_CACHE_LINE - 1) / ASH_CACHE_LINE * ASH_CACHE_LINE;
    return block ? block + start : NULL;
}

static size_t lay_out_scratch(ash_rules *rules, uint8_t *block) {
    const size_t cells = (size_t)rules->grid->stride;
    const size_t chunk_rows = (cells / CHUNK_WIDTH + 2) * CHUNK_HEIGHT;
    const size_t queue_words =
        (size_t)rules->grid->chunks.column_count * QUEUE_WORDS_PER_CHUNK + QUEUE_SLACK_WORDS;
    size_t used = 0;
    rules->carried.room = carve(block, &used, cells);
    rules->carried.lead = carve(block, &used, cells);
    rules->carried.speed = carve(block, &used, cells);
    for (ash_scratch *own = rules->scratch; own < rules->scratch + ash_most_slabs(rules); own++) {
        own->words = carve(block, &used, queue_words * sizeof *own->words);
        for (int i = 0; i < ASH_COUNT_OF(own->steps); i++)
            own->steps[i] = carve(block, &used, chunk_rows * sizeof(uint64_t));
        own->places = carve(block, &used, cells * CHUNK_HEIGHT * sizeof *own->places);
        own->level_swaps = carve(block, &used, 2 * cells * CHUNK_HEIGHT * sizeof *own->level_swaps);
    }
    return used;
}

static bool allocate_scratch(ash_rules *rules, const ash_allocator *allocator) {
    rules->scratch = ash_allocate(allocator, (size_t)ash_most_slabs(rules), sizeof *rules->scratch);
    if (!rules->scratch) return false;
    rules->scratch_memory =
        ash_allocate(allocator, 1, lay_out_scratch(rules, NULL) + ASH_CACHE_LINE);
    if (!rules->scratch_memory) return false;
    lay_out_scratch(rules, ash_align_to_line(rules->scratch_memory));
    return true;
}

static bool allocate_edits(ash_rules *rules, const ash_allocator *allocator) {
    if (!rules->notes_edits) return true;
    const size_t bands = (size_t)rules->grid->chunks.band_count;
    const size_t columns = (size_t)rules->grid->chunks.column_count;
    rules->edit_memory = ash_allocate(allocator, bands * columns, sizeof *rules->edit_memory);
    for (size_t band = 0; rules->edit_memory && band < bands; band++)
        rules->bands[band].edits = rules->edit_memory + band * columns;
    return rules->edit_memory;
}

static bool allocate_flyers(ash_rules *rules, const ash_allocator *allocator) {
    const size_t bands = (size_t)rules->grid->chunks.band_count;
    const size_t columns = (size_t)rules->grid->chunks.column_count;
    const size_t splashes = columns * SPLASHES_PER_CHUNK;
    const size_t each = splashes + columns * JETS_PER_CHUNK * JET_CELLS;
    rules->flyer_memory = ash_allocate(allocator, bands * each, sizeof(ash_flyer));
    for (size_t band = 0; rules->flyer_memory && band < bands; band++) {
        rules->bands[band].splashes = rules->flyer_memory + band * each;
        rules->bands[band].jets = rules->bands[band].splashes + splashes;
    }
    return rules->flyer_memory;
}

static bool group_for_heat(ash_rules *rules, const ash_allocator *allocator) {
    const int count = rules->materials->count;
    rules->heat_groups =
        ash_allocate(allocator, (size_t)divide_up(count, HEAT_GROUP), sizeof *rules->heat_groups);
    for (int m = 0; rules->heat_groups && m < count; m++) {
        const ash_material_props *props = &rules->materials->properties[m];
        ash_heat_group *const group = &rules->heat_groups[m / HEAT_GROUP];
        group->conducts[m % HEAT_GROUP] = props->heat.conducts;
        for (int byte = 0; byte < 2; byte++) {
            group->low[byte][m % HEAT_GROUP] = (uint8_t)(props->heat.low >> 8 * byte);
            group->high[byte][m % HEAT_GROUP] = (uint8_t)(props->heat.high >> 8 * byte);
        }
    }
    return rules->heat_groups;
}

bool ash_rules_init(ash_rules *rules, uint64_t seed, const ash_allocator *allocator) {
    ash_noise_init(&rules->noise, seed);
    rules->bands =
        ash_allocate(allocator, (size_t)rules->grid->chunks.band_count, sizeof *rules->bands);
    return rules->bands && allocate_flyers(rules, allocator) && allocate_edits(rules, allocator) &&
           allocate_scratch(rules, allocator) && group_for_heat(rules, allocator) &&
           ash_pressure_init(&rules->pressure, rules->grid, rules->materials, allocator);
}

void ash_rules_free(ash_rules *rules, const ash_allocator *allocator) {
    ash_pressure_free(&rules->pressure);
    ash_release(allocator, rules->bands);
    ash_release(allocator, rules->heat_groups);
    ash_release(allocator, rules->flyer_memory);
    ash_release(allocator, rules->edit_memory);
    ash_release(allocator, rules->scratch);
    ash_release(allocator, rules->scratch_memory);
}

void ash_rules_slide(ash_rules *rules, const ash_slide *slide) {
    ash_pressure *const pressure = &rules->pressure;
    ash_slide_columns(rules->grid, slide, pressure->pending, sizeof *pressure->pending);
    ash_slide_columns(rules->grid, slide, pressure->watched, sizeof *pressure->watched);
    pressure->pending_range = (ash_band_range){0, rules->grid->chunks.band_count - 1};
    ash_grid_slide(rules->grid, slide);
}

// The filter skips bands that have just gone to sleep, which only makes the search a little longer.
static bool apply_pressure(ash_rules *rules) {
    ash_pressure_filter_bands(rules);
    return ash_pressure_search(&rules->pressure, rules->simd, random_mix(rules->key, FOR_PRESSURE));
}

bool ash_rules_step(ash_rules *rules, int64_t tick, uint64_t key, ash_flight *flight,
                    const ash_allocator *allocator) {
    rules->tick = tick;
    rules->key = key;
    const bool primed = ash_pressure_prime(&rules->pressure, rules->simd);
    ash_sweep_and_fall(rules);
    const bool launched_all = ash_launch_all(rules, flight, allocator);
    ash_flight_step(flight, rules->grid, rules->materials, rules->jobs,
                    random_mix(key, FOR_FLIGHT));
    const bool levelled =
        !ash_pressure_collect_dirty(&rules->pressure, tick) || apply_pressure(rules);
    ash_chunks_end_tick(&rules->grid->chunks);
    ash_marks_step(rules);
    return primed && launched_all && levelled;
}
