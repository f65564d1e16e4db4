#include "rules/rules.h"

#include "rules/fall.h"
#include "rules/sweep.h"

// Another thread pays for itself only with this many awake chunks to work on.
enum { CHUNKS_PER_WORKER = 48 };

static bool allocate_scratch(ash_rules *rules, const ash_allocator *allocator) {
    const size_t row = (size_t)rules->grid->stride, threads = (size_t)rules->jobs->threads;
    const size_t list_size = 2 * row * sizeof(uint16_t);
    const size_t each = ASH_COUNT_OF(rules->scratch->places) * list_size + 2 * row;
    rules->scratch = ash_allocate(allocator, threads, sizeof *rules->scratch);
    rules->scratch_memory = ash_allocate(allocator, 1, threads * each + ASH_CACHE_LINE);
    if (!rules->scratch || !rules->scratch_memory) return false;

    uint8_t *next = ash_align_to_line(rules->scratch_memory);
    for (ash_scratch *scratch = rules->scratch; scratch < rules->scratch + threads; scratch++) {
        scratch->gap = next;
        scratch->speed_below = next + row;
        next += 2 * row;
        for (int i = 0; i < ASH_COUNT_OF(scratch->places); i++, next += list_size)
            scratch->places[i] = (void *)next;
    }
    return true;
}

static bool allocate_wounds(ash_rules *rules, const ash_allocator *allocator) {
    if (!rules->notes_wounds) return true;
    rules->wound_limit = 64 + rules->grid->width;
    const size_t bands = (size_t)rules->grid->chunks.band_count, limit = (size_t)rules->wound_limit;
    rules->wound_memory = ash_allocate(allocator, bands * limit, sizeof(ash_spot));
    for (size_t band = 0; rules->wound_memory && band < bands; band++)
        rules->bands[band].wounds = rules->wound_memory + band * limit;
    return rules->wound_memory;
}

bool ash_rules_init(ash_rules *rules, uint64_t seed, const ash_allocator *allocator) {
    ash_noise_init(&rules->noise, seed);
    const size_t band_count = (size_t)rules->grid->chunks.band_count;
    rules->splash_limit = 16 + rules->grid->width / 8;
    const size_t limit = (size_t)rules->splash_limit;
    rules->bands = ash_allocate(allocator, band_count, sizeof *rules->bands);
    rules->band_list = ash_allocate(allocator, band_count, sizeof *rules->band_list);
    rules->splash_memory = ash_allocate(allocator, band_count * limit, sizeof(ash_spot));
    if (!rules->bands || !rules->band_list || !rules->splash_memory) return false;
    for (size_t band = 0; band < band_count; band++)
        rules->bands[band].splashes = rules->splash_memory + band * limit;
    return allocate_wounds(rules, allocator) && allocate_scratch(rules, allocator);
}

void ash_rules_free(ash_rules *rules, const ash_allocator *allocator) {
    ash_release(allocator, rules->bands);
    ash_release(allocator, rules->band_list);
    ash_release(allocator, rules->splash_memory);
    ash_release(allocator, rules->wound_memory);
    ash_release(allocator, rules->scratch);
    ash_release(allocator, rules->scratch_memory);
}

static void sweep_job(void *data, int item, int worker) {
    const ash_rules *rules = data;
    ash_sweep_band(rules, &rules->scratch[worker], rules->band_list[item]);
}

static void sweep_every_other_band(ash_rules *rules, int parity) {
    ash_chunks *const chunks = &rules->grid->chunks;
    const ash_band_range range = ash_chunks_awake_range(chunks);
    int count = 0, awake_chunks = 0;
    for (int band = range.first + ((range.first ^ parity) & 1); band <= range.last; band += 2) {
        const ash_columns awake = ash_chunks_awake(chunks, band);
        if (columns_any(&awake)) rules->band_list[count++] = band;
        awake_chunks += columns_count(&awake);
    }
    ash_jobs_run(rules->jobs, awake_chunks / CHUNKS_PER_WORKER, sweep_job, rules, count);
}

static bool launch_splashes(ash_rules *rules, ash_flight *flight, const ash_allocator *allocator) {
    const uint64_t key = random_mix(rules->key, FOR_SPLASHES);
    const ash_band_range range = ash_chunks_awake_range(&rules->grid->chunks);
    bool launched_all = true;
    for (int band = range.first; band <= range.last; band++) {
        ash_band_work *const work = &rules->bands[band];
        launched_all = launched_all && ASH_RESERVE(allocator, flight, (size_t)work->splash_count);
        for (int i = 0; launched_all && i < work->splash_count; i++)
            ash_flight_splash(flight, rules->grid, work->splashes[i].x, work->splashes[i].y, key);
        work->splash_count = 0;
    }
    return launched_all;
}

typedef struct fall_plan {
    const ash_rules *rules;
    ash_band_range range;
    int cuts[ASH_MAX_THREADS + 1]; // The chunk column at which each strip starts.
} fall_plan;

static void fall_job(void *data, int strip, int worker) {
    const fall_plan *plan = data;
    ASH_PICK_KERNEL(plan->rules->simd, ash_fall)
    (plan->rules, &plan->rules->scratch[worker], plan->range, plan->cuts[strip],
     plan->cuts[strip + 1]);
}

// Gives each strip the same share of the awake chunks.
static void cut_strips(fall_plan *plan, int strips, int awake_chunks) {
    int load[MAX_CHUNK_COLUMNS] = {0};
    uint8_t columns[MAX_CHUNK_COLUMNS];
    for (int band = plan->range.first; band <= plan->range.last; band++)
        for (int i = columns_list(&plan->rules->bands[band].awake, columns); i-- > 0;)
            load[columns[i]]++;
    for (int strip = 1, column = 0, passed = 0; strip < strips; strip++) {
        while (passed + load[column] / 2 < awake_chunks * strip / strips) passed += load[column++];
        plan->cuts[strip] = column;
    }
}

static void fall(ash_rules *rules) {
    ash_chunks *const chunks = &rules->grid->chunks;
    fall_plan plan = {.rules = rules, .range = ash_chunks_awake_range(chunks)};
    int awake_chunks = 0;
    for (int band = plan.range.first; band <= plan.range.last; band++) {
        rules->bands[band].awake = ash_chunks_awake(chunks, band);
        awake_chunks += columns_count(&rules->bands[band].awake);
    }
    const int strips = clamp_int(awake_chunks / (2 * CHUNKS_PER_WORKER), 1,
                                 min_int(rules->jobs->threads, chunks->column_count));
    if (strips > 1) cut_strips(&plan, strips, awake_chunks);
    plan.cuts[strips] = chunks->column_count;
    ash_jobs_run(rules->jobs, strips, fall_job, &plan, strips);
    ash_chunks_awake_range(chunks);
}

bool ash_rules_step(ash_rules *rules, int64_t tick, uint64_t key, ash_flight *flight,
                    const ash_allocator *allocator) {
    rules->tick = tick;
    rules->key = key;
    const int first = (int)(key & 1);
    sweep_every_other_band(rules, first);
    sweep_every_other_band(rules, !first);
    const bool launched_all = launch_splashes(rules, flight, allocator);
    fall(rules);
    ash_flight_step(flight, rules->grid, random_mix(key, FOR_FLIGHT));
    ash_chunks_end_tick(&rules->grid->chunks);
    return launched_all;
}
