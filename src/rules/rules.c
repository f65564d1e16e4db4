#include "rules/rules.h"

#include "rules/fall.h"
#include "rules/sweep.h"

#include <stdatomic.h>

enum {
    CHUNKS_PER_SLAB = 80, // Another thread pays for itself only with this many awake chunks.
    STRIPS_PER_SEAM = 4,  // More would shorten the wait for the slab below, but be slower to walk.
    MAX_STRIPS = 32,
};

static bool allocate_scratch(ash_rules *rules, const ash_allocator *allocator) {
    const size_t row = (size_t)rules->grid->stride, threads = (size_t)rules->jobs->threads;
    const size_t list_size = 2 * row * sizeof(uint16_t);
    const size_t each = ASH_COUNT_OF(rules->scratch->places) * list_size;
    rules->scratch = ash_allocate(allocator, threads, sizeof *rules->scratch);
    rules->scratch_memory = ash_allocate(allocator, 1, 2 * row + threads * each + ASH_CACHE_LINE);
    if (!rules->scratch || !rules->scratch_memory) return false;

    rules->gap = ash_align_to_line(rules->scratch_memory);
    rules->speed_below = rules->gap + row;
    uint8_t *next = rules->speed_below + row;
    for (ash_scratch *scratch = rules->scratch; scratch < rules->scratch + threads; scratch++)
        for (int i = 0; i < ASH_COUNT_OF(scratch->places); i++, next += list_size)
            scratch->places[i] = (void *)next;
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

// Dust is the powder that is lighter than water.
static int find_dust_rank(const ash_materials *materials) {
    int rank = RANK_POWDER;
    for (const ash_substance *s = materials->substances;
         s < materials->substances + materials->count; s++)
        if (rank_phase(s->rank) == ASH_POWDER && s->body.mass < 1) rank = max_int(rank, s->rank);
    return rank;
}

bool ash_rules_init(ash_rules *rules, uint64_t seed, const ash_allocator *allocator) {
    ash_noise_init(&rules->noise, seed);
    const size_t band_count = (size_t)rules->grid->chunks.band_count;
    const size_t limit = (size_t)rules->grid->chunks.column_count * LAUNCHES_PER_CHUNK;
    rules->dust_rank = find_dust_rank(rules->materials);
    rules->bands = ash_allocate(allocator, band_count, sizeof *rules->bands);

    rules->launch_memory = ash_allocate(allocator, band_count * limit, sizeof(ash_launch));
    if (!rules->bands || !rules->launch_memory) return false;
    for (size_t band = 0; band < band_count; band++)
        rules->bands[band].launches = rules->launch_memory + band * limit;
    return ash_pressure_init(&rules->pressure, rules->grid, allocator) &&
           allocate_wounds(rules, allocator) && allocate_scratch(rules, allocator);
}

void ash_rules_free(ash_rules *rules, const ash_allocator *allocator) {
    ash_pressure_free(&rules->pressure);
    ash_release(allocator, rules->bands);

    ash_release(allocator, rules->launch_memory);
    ash_release(allocator, rules->wound_memory);
    ash_release(allocator, rules->scratch);
    ash_release(allocator, rules->scratch_memory);
}

// How one pass is shared out. Slab 0 is the lowest.
typedef struct pass {
    ash_rules *rules;
    ash_band_range range;
    int slab_count;
    int slab_bottom[ASH_MAX_THREADS + 1];
} pass;

// Returns how many chunks are awake.
static int note_awake(ash_rules *rules, ash_band_range range) {
    int awake_chunks = 0;
    for (int band = range.first; band <= range.last; band++) {
        rules->bands[band].awake = ash_chunks_awake(&rules->grid->chunks, band);
        awake_chunks += columns_count(&rules->bands[band].awake);
    }
    return awake_chunks;
}

// Gives each slab the same share of the awake chunks.
static pass plan_pass(ash_rules *rules) {
    pass plan = {.rules = rules, .range = ash_chunks_awake_range(&rules->grid->chunks)};
    const int awake_chunks = note_awake(rules, plan.range);
    plan.slab_count = clamp_int(awake_chunks / CHUNKS_PER_SLAB, 1, rules->jobs->threads);
    for (int slab = 0, band = plan.range.last, passed = 0; slab < plan.slab_count; slab++) {
        while (passed < awake_chunks * slab / plan.slab_count)
            passed += columns_count(&rules->bands[band--].awake);
        plan.slab_bottom[slab] = band;
    }
    plan.slab_bottom[plan.slab_count] = plan.range.first - 1;
    return plan;
}

static ash_band_range slab_bands(const pass *plan, int slab) {
    return (ash_band_range){plan->slab_bottom[slab + 1] + 1, plan->slab_bottom[slab]};
}

typedef struct sweep_pass {
    pass plan;
    int parity;
} sweep_pass;

static void sweep_slab(void *data, int slab, int worker) {
    const sweep_pass *sweep = data;
    const ash_rules *rules = sweep->plan.rules;
    const ash_band_range range = slab_bands(&sweep->plan, slab);
    for (int band = range.first + ((range.first ^ sweep->parity) & 1); band <= range.last;
         band += 2)
        if (columns_any(&rules->bands[band].awake))
            ash_sweep_band(rules, &rules->scratch[worker], band);
}

static void sweep_every_other_band(ash_rules *rules, int parity) {
    sweep_pass sweep = {plan_pass(rules), parity};
    ash_jobs_run(rules->jobs, sweep.plan.slab_count, sweep_slab, &sweep, sweep.plan.slab_count);
}

static bool launch_cells(ash_rules *rules, ash_flight *flight, const ash_allocator *allocator) {
    const uint64_t key = random_mix(rules->key, FOR_SPLASHES);
    const ash_band_range range = ash_chunks_awake_range(&rules->grid->chunks);
    bool launched_all = true;
    for (int band = range.first; band <= range.last; band++) {
        ash_band_work *const work = &rules->bands[band];
        launched_all =
            launched_all && ASH_RESERVE(allocator, flight, (size_t)work->launch_count * JET_CELLS);
        for (int i = 0; launched_all && i < work->launch_count; i++) {
            const ash_launch launch = work->launches[i];
            if (launch.heading) {
                ash_flight_jet(flight, rules->grid, launch.x, launch.y, launch.heading, key);
            } else {
                ash_flight_splash(flight, rules->grid, launch.x, launch.y, key);
            }
        }
        work->launch_count = 0;
    }
    return launched_all;
}

typedef struct fall_pass {
    pass plan;
    int strip_count;
    struct relay {
        _Alignas(ASH_CACHE_LINE) atomic_int slabs_done;
        ash_strip strip;
    } relays[MAX_STRIPS];
} fall_pass;

static void fall_slab(void *data, int slab, int worker) {
    fall_pass *fall = data;
    const ash_rules *rules = fall->plan.rules;
    for (struct relay *relay = fall->relays; relay < fall->relays + fall->strip_count; relay++) {
        while (atomic_load(&relay->slabs_done) < slab) continue;
        ash_strip strip = relay->strip;
        ash_fall_kernel *const kernel = ASH_PICK_KERNEL(rules->simd, ash_fall);
        kernel(rules, &rules->scratch[worker], &strip, slab_bands(&fall->plan, slab),
               slab == fall->plan.slab_count - 1);
        relay->strip = strip;
        atomic_store(&relay->slabs_done, slab + 1);
    }
}

// Deals the columns that have anything awake out to the strips.
static void cut_strips(fall_pass *fall) {
    ash_columns any = {{0}};
    for (int band = fall->plan.range.first; band <= fall->plan.range.last; band++)
        for (int w = 0; w < BAND_WORDS; w++)
            any.word[w] |= fall->plan.rules->bands[band].awake.word[w];
    uint8_t columns[MAX_CHUNK_COLUMNS];
    const int count = columns_list(&any, columns);
    fall->strip_count = clamp_int((fall->plan.slab_count - 1) * STRIPS_PER_SEAM, 1, MAX_STRIPS);
    for (int strip = 0; strip < fall->strip_count; strip++) {
        atomic_init(&fall->relays[strip].slabs_done, 0);
        fall->relays[strip].strip = (ash_strip){0};
    }
    for (int i = 0; i < count; i++)
        columns_add(&fall->relays[i * fall->strip_count / count].strip.columns, columns[i]);
}

static void fall(ash_rules *rules) {
    fall_pass work;
    work.plan = plan_pass(rules);
    cut_strips(&work);
    ash_jobs_run(rules->jobs, work.plan.slab_count, fall_slab, &work, work.plan.slab_count);
    ash_chunks_awake_range(&rules->grid->chunks);
}

static void sift_slab(void *data, int slab, int worker) {
    (void)worker;
    const pass *plan = data;
    const ash_band_range range = slab_bands(plan, slab);
    for (int band = range.first; band <= range.last; band++)
        ASH_PICK_KERNEL(plan->rules->simd, ash_sift)(&plan->rules->pressure, band);
}

// Bands that have just gone to sleep are not sifted, which only costs the search a look at them.
static bool apply_pressure(ash_rules *rules) {
    pass plan = plan_pass(rules);
    ash_jobs_run(rules->jobs, plan.slab_count, sift_slab, &plan, plan.slab_count);
    return ash_pressure_search(&rules->pressure, rules->simd, random_mix(rules->key, FOR_PRESSURE));
}

bool ash_rules_step(ash_rules *rules, int64_t tick, uint64_t key, ash_flight *flight,
                    const ash_allocator *allocator) {
    rules->tick = tick;
    rules->key = key;
    const int first = (int)(key & 1);
    sweep_every_other_band(rules, first);
    sweep_every_other_band(rules, !first);
    const bool launched_all = launch_cells(rules, flight, allocator);
    fall(rules);
    ash_flight_step(flight, rules->grid, random_mix(key, FOR_FLIGHT));
    const bool levelled = !ash_pressure_note_stirs(&rules->pressure, tick) || apply_pressure(rules);
    ash_chunks_end_tick(&rules->grid->chunks);
    return launched_all && levelled;
}
