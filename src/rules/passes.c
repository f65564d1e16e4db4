#include "rules/passes.h"

#include "rules/fall.h"
#include "rules/slabs.h"
#include "rules/sweep.h"

enum {
    CHUNK_COST = 500, // About how many nanoseconds an awake chunk takes.
    // More would shorten the wait for the slab below, but be slower to walk.
    STRIPS_PER_BOUNDARY = 8,
    MAX_STRIPS = 32,
};

typedef struct slabs {
    ash_rules *rules;
    ash_slabs of;
} slabs;

static void record_awake(ash_rules *rules, ash_band_range range) {
    for (int band = range.first; band <= range.last; band++)
        rules->bands[band].awake = ash_chunks_awake(&rules->grid->chunks, band);
}

int ash_most_slabs(const ash_rules *rules) {
    const int chunks = rules->grid->chunks.band_count * rules->grid->chunks.column_count;
    return clamp_int(chunks * CHUNK_COST / LEAST_SLAB_COST, 1, rules->jobs->threads);
}

static int cost_of_band(const void *chunks, int band) {
    const ash_columns awake = ash_chunks_awake(chunks, band);
    return columns_count(&awake) * CHUNK_COST;
}

static void cut_slabs(slabs *cut, ash_rules *rules, ash_band_range range) {
    cut->rules = rules;
    ash_cut_slabs(&cut->of, rules->jobs, range, cost_of_band, &rules->grid->chunks);
}

static ash_band_range all_bands_of(const slabs *cut) {
    return (ash_band_range){cut->of.bottom[cut->of.count] + 1, cut->of.bottom[0]};
}

static int lowest_with_parity(int bottom, int parity) {
    return bottom - ((bottom ^ parity) & 1);
}

typedef struct sweep_pass {
    const slabs *cut;
    int parity;
} sweep_pass;

static void sweep_if_unclaimed(const ash_rules *rules, int band, int worker) {
    if (!atomic_exchange(&rules->bands[band].claimed, true))
        ash_sweep_band(rules, &rules->scratch[worker], band);
}

// A thread that has finished its own slab helps with the busy bands of the others, from the far
// end. A quiet band would cost more to move than to sweep.
static void sweep_slab(void *data, int slab, int worker) {
    const sweep_pass *pass = data;
    const ash_rules *rules = pass->cut->rules;
    const ash_band_range own = slab_bands(&pass->cut->of, slab), all = all_bands_of(pass->cut);
    for (int band = lowest_with_parity(own.last, pass->parity); band >= own.first; band -= 2)
        sweep_if_unclaimed(rules, band, worker);
    for (int band = lowest_with_parity(all.first + 1, pass->parity); band <= all.last; band += 2)
        if (rules->bands[band].worth_moving) sweep_if_unclaimed(rules, band, worker);
}

static void sweep_every_other_band(const slabs *cut, int parity) {
    const ash_band_range all = all_bands_of(cut);
    for (int band = lowest_with_parity(all.last, parity); band >= all.first; band -= 2) {
        ash_band_work *const work = &cut->rules->bands[band];
        work->worth_moving =
            cut->of.count > 1 && 4 * work->busy_rows > CHUNK_HEIGHT * columns_count(&work->awake);
        atomic_store_explicit(&work->claimed, false, memory_order_relaxed);
    }
    slabs_run(&cut->of, cut->rules->jobs, sweep_slab, &(sweep_pass){cut, parity});
}

typedef struct fall_pass {
    const slabs *cut;
    bool to_the_top;
    int strip_count;
    struct strip_progress {
        _Alignas(ASH_CACHE_LINE) atomic_int slabs_done;
        ash_strip strip;
    } strips[MAX_STRIPS];
} fall_pass;

static void fall_slab(void *data, int slab, int worker) {
    (void)worker;
    fall_pass *pass = data;
    const ash_rules *rules = pass->cut->rules;
    ash_fall_kernel *const kernel = ASH_PICK_KERNEL(rules->simd, ash_fall);
    for (struct strip_progress *progress = pass->strips;
         progress < pass->strips + pass->strip_count; progress++) {
        ash_jobs_wait(&progress->slabs_done, slab);
        ash_strip strip = progress->strip;
        kernel(rules, &strip, slab_bands(&pass->cut->of, slab),
               pass->to_the_top && slab == pass->cut->of.count - 1);
        progress->strip = strip;
        atomic_store_explicit(&progress->slabs_done, slab + 1, memory_order_release);
    }
}

// Gives each strip the same share of the columns that have anything awake.
static void cut_strips(fall_pass *pass, const ash_rules *rules, ash_band_range range,
                       int slab_count) {
    pass->strip_count = 1;
    pass->strips[0].strip = (ash_strip){.columns = rules->grid->chunks.all};
    if (slab_count == 1) return;

    ash_columns any = {{0}};
    for (int band = range.first; band <= range.last; band++)
        for (int w = 0; w < BAND_WORDS; w++) any.word[w] |= rules->bands[band].awake.word[w];
    const int count = columns_count(&any);
    pass->strip_count = min_int((slab_count - 1) * STRIPS_PER_BOUNDARY, min_int(count, MAX_STRIPS));
    for (int strip = 0; strip < pass->strip_count; strip++)
        pass->strips[strip].strip = (ash_strip){0};
    for (int column = 0, passed = 0; column < rules->grid->chunks.column_count; column++) {
        columns_add(
            &pass->strips[min_int(passed, count - 1) * pass->strip_count / count].strip.columns,
            column);
        passed += columns_has(&any, column);
    }
}

// A batch's highest band cannot fall until the band above it is swept, so it falls with the next
// batch.
static void fall(fall_pass *pass, slabs *cut, bool is_first, bool is_last) {
    cut->of.bottom[0] += !is_first;
    cut->of.bottom[cut->of.count] += !is_last;
    record_awake(cut->rules, all_bands_of(cut));
    pass->cut = cut;
    pass->to_the_top = is_last;
    for (int strip = 0; strip < pass->strip_count; strip++)
        atomic_init(&pass->strips[strip].slabs_done, 0);
    slabs_run(&cut->of, cut->rules->jobs, fall_slab, pass);
}

void ash_sweep_and_fall(ash_rules *rules) {
    const ash_band_range awake = ash_chunks_awake_range(&rules->grid->chunks);
    if (awake.last < awake.first) return;
    // Each of the sweep's two halves can wake one more band on each side.
    const ash_band_range range = {max_int(awake.first - 2, 0),
                                  min_int(awake.last + 2, rules->grid->chunks.band_count - 1)};
    const int parity = first_swept_parity(rules);
    slabs cut;
    cut_slabs(&cut, rules, range);
    rules->is_shared = cut.of.count > 1;
    if (rules->is_shared) record_awake(rules, range);

    fall_pass pass;
    cut_strips(&pass, rules, range, cut.of.count);
    for (int bottom = range.last, top = range.first; bottom >= range.first; bottom = top - 1) {
        if (!rules->is_shared) {
            top = max_int(lowest_with_parity(bottom, parity), range.first);
            cut.of.bottom[0] = bottom;
            cut.of.bottom[1] = top - 1;
        }
        sweep_every_other_band(&cut, parity);
        sweep_every_other_band(&cut, !parity);
        fall(&pass, &cut, bottom == range.last, top == range.first);
    }
}

static void filter_slab(void *data, int slab, int worker) {
    (void)worker;
    const slabs *cut = data;
    const ash_band_range range = slab_bands(&cut->of, slab);
    for (int band = range.first; band <= range.last; band++)
        ASH_PICK_KERNEL(cut->rules->simd, ash_pressure_filter)(&cut->rules->pressure, band);
}

void ash_pressure_filter_bands(ash_rules *rules) {
    slabs cut;
    cut_slabs(&cut, rules, ash_chunks_awake_range(&rules->grid->chunks));
    slabs_run(&cut.of, rules->jobs, filter_slab, &cut);
}
