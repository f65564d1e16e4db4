#include "patterns/patterns.h"

#include "characters/characters.h"

typedef struct matching {
    ash_pattern_work *patterns;
    const ash_rules *rules;
    ash_slabs slabs;
} matching;

static int matching_cost(const void *rules, int band) {
    return 300 * columns_count(&((const ash_rules *)rules)->bands[band].awake);
}

// Goes on until its list is full, since only the caller's thread may allocate.
static void match_slab(void *data, int slab, int worker) {
    (void)worker;
    const matching *job = data;
    const ash_rules *rules = job->rules;
    ash_survey_kernel *const survey = ASH_PICK_KERNEL(rules->simd, ash_survey_chunk);
    ash_slab_matches own = job->patterns->slabs[slab];
    for (; own.band <= slab_bands(&job->slabs, slab).last; own.band++, own.chunk = 0) {
        uint8_t columns[MAX_CHUNK_COLUMNS];
        const int count = columns_list(&rules->bands[own.band].awake, columns);
        for (; own.chunk < count && own.matches.count + CHUNK_MATCHES <= own.matches.capacity;
             own.chunk++) {
            own.survey->left = columns[own.chunk] * CHUNK_WIDTH;
            own.survey->top = own.band * CHUNK_HEIGHT;
            if (survey(own.survey, rules->grid, rules->materials))
                ash_match_chunk(rules, own.survey, &own.matches);
        }
        if (own.chunk < count) break;
    }
    job->patterns->slabs[slab] = own;
}

static bool match_slabs(matching *job, const ash_allocator *allocator) {
    ash_slab_matches *const slabs = job->patterns->slabs;
    for (int i = 0; i < job->slabs.count; i++) {
        slabs[i].matches.count = 0;
        slabs[i].chunk = 0;
        slabs[i].band = slab_bands(&job->slabs, i).first;
    }
    for (;;) {
        bool done = true;
        for (int i = 0; i < job->slabs.count; i++) {
            if (slabs[i].band > slab_bands(&job->slabs, i).last) continue;
            done = false;
            if (!slabs[i].survey) slabs[i].survey = ash_allocate(allocator, 1, sizeof(ash_survey));
            if (!slabs[i].survey || !ASH_RESERVE(allocator, &slabs[i].matches, CHUNK_MATCHES))
                return false;
        }
        if (done) return true;
        slabs_run(&job->slabs, job->rules->jobs, match_slab, job);
    }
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

static void apply_slabs(const matching *job, ash_rules *rules, const ash_characters *characters) {
    uint64_t *const written = job->patterns->written;
    int moves = 0; // Two after the last write leave `written` clear.
    for (int slab = job->slabs.count - 1; slab >= 0; slab--) {
        const ash_matches *matches = &job->patterns->slabs[slab].matches;
        const ash_band_range bands = slab_bands(&job->slabs, slab);
        size_t end = 0;
        for (int band = bands.first; band <= bands.last + !slab; band++) {
            const size_t first = end;
            while (end < matches->count && matches->items[end].y / CHUNK_HEIGHT == band) end++;
            if (end > first) {
                reserve_characters(rules->grid, characters, band, written);
                ash_apply_matches(rules, band, matches->items + first, end - first, written);
                moves = 2;
            }
            if (!moves) continue;
            move_written_down(rules->grid, written);
            moves--;
        }
    }
}

bool ash_patterns_step(ash_pattern_work *patterns, ash_rules *rules,
                       const ash_characters *characters, int64_t tick, uint64_t key,
                       const ash_allocator *allocator) {
    ash_grid *const grid = rules->grid;
    if (!(grid->heat_flags & HEAT_FLAG_PATTERNS)) return true;
    if (!patterns->written)
        patterns->written =
            ash_allocate(allocator, RINGED_ROWS * written_stride(grid), sizeof *patterns->written);
    if (!patterns->written) return false;
    rules->tick = tick;
    rules->key = key;
    const ash_band_range range = ash_chunks_awake_range(&grid->chunks);
    if (range.last < range.first) return true;
    for (int band = range.first; band <= range.last; band++)
        rules->bands[band].awake = ash_chunks_awake(&grid->chunks, band);
    matching job = {.patterns = patterns, .rules = rules};
    ash_cut_slabs(&job.slabs, rules->jobs, range, matching_cost, rules);
    const bool whole = match_slabs(&job, allocator);
    ash_note_dirty_bands(&grid->chunks, range);
    apply_slabs(&job, rules, characters);
    return whole;
}

void ash_patterns_free(ash_pattern_work *patterns, const ash_allocator *allocator) {
    for (int i = 0; i < ASH_MAX_THREADS; i++) {
        ash_release(allocator, patterns->slabs[i].survey);
        ash_release(allocator, patterns->slabs[i].matches.items);
    }
    ash_release(allocator, patterns->written);
}
