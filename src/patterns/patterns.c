#include "patterns/patterns.h"

#include "characters/characters.h"

static bool match_band(const ash_rules *rules, ash_survey *survey, int band, ash_matches *matches,
                       const ash_allocator *allocator) {
    const ash_columns awake = ash_chunks_awake(&rules->grid->chunks, band);
    uint8_t columns[MAX_CHUNK_COLUMNS];
    const int count = columns_list(&awake, columns);
    for (int i = 0; i < count; i++) {
        survey->left = columns[i] * CHUNK_WIDTH;
        survey->top = band * CHUNK_HEIGHT;
        if (ASH_PICK_KERNEL(rules->simd, ash_survey_chunk)(survey, rules->grid, rules->materials) &&
            !ash_match_chunk(rules, survey, matches, allocator))
            return false;
    }
    return true;
}

static bool allocate(ash_pattern_work *patterns, const ash_grid *grid,
                     const ash_allocator *allocator) {
    if (!patterns->survey) patterns->survey = ash_allocate(allocator, 1, sizeof *patterns->survey);
    if (!patterns->written)
        patterns->written =
            ash_allocate(allocator, RINGED_ROWS * written_stride(grid), sizeof *patterns->written);
    return patterns->survey && patterns->written;
}

// Counts the cells of characters as written, so that nothing grows or flies into one and crushes
// it.
static void reserve_characters(const ash_grid *grid, const ash_characters *characters, int band,
                               uint64_t *written) {
    const int top = band * CHUNK_HEIGHT - 1;
    const ash_bounds reach = {0, top, grid->width - 1, top + RINGED_ROWS - 1};
    EACH_ACTOR(actor, characters) {
        const ash_bounds box = bounds_shared(actor_box(actor), reach);
        for (int y = box.top; y <= box.bottom; y++)
            for (int x = box.left; x <= box.right; x++)
                *written_word(grid, written, x, y - top - 1) |= (uint64_t)1 << x % CHUNK_WIDTH;
    }
}

// Keeps what a band wrote in its last row and the one below, which the next band can reach.
static void move_written_down(const ash_grid *grid, uint64_t *written) {
    const size_t stride = written_stride(grid);
    memcpy(written, written + CHUNK_HEIGHT * stride, 2 * stride * sizeof *written);
    memset(written + 2 * stride, 0, CHUNK_HEIGHT * stride * sizeof *written);
}

bool ash_patterns_step(ash_pattern_work *patterns, ash_rules *rules,
                       const ash_characters *characters, int64_t tick, uint64_t key,
                       const ash_allocator *allocator) {
    ash_grid *const grid = rules->grid;
    if (!(grid->heat_flags & HEAT_FLAG_PATTERNS)) return true;
    if (!allocate(patterns, grid, allocator)) return false;
    rules->tick = tick;
    rules->key = key;
    bool whole = true;
    const ash_band_range range = ash_chunks_awake_range(&grid->chunks);
    // Two moves after the last write leave `written` clear.
    for (int band = range.first, moves = 0; band <= range.last + 1 || moves; band++) {
        ash_matches *const above = &patterns->matches[~band & 1];
        if (band <= range.last && whole)
            whole =
                match_band(rules, patterns->survey, band, &patterns->matches[band & 1], allocator);
        if (above->count) {
            reserve_characters(grid, characters, band - 1, patterns->written);
            ash_apply_matches(rules, band - 1, above, patterns->written);
            above->count = 0;
            moves = 2;
        }
        if (!moves) continue;
        move_written_down(grid, patterns->written);
        moves--;
    }
    return whole;
}

void ash_patterns_free(ash_pattern_work *patterns, const ash_allocator *allocator) {
    ash_release(allocator, patterns->survey);
    ash_release(allocator, patterns->matches[0].items);
    ash_release(allocator, patterns->matches[1].items);
    ash_release(allocator, patterns->written);
}
