#include "rules/passes.h"

#include "rules/fall.h"
#include "rules/sweep.h"

#include <stdatomic.h>

enum {
    CHUNKS_PER_SLAB = 80, // Another thread pays for itself only with this many awake chunks.
    STRIPS_PER_SEAM = 8,  // More would shorten the wait for the slab below, but be slower to walk.
    MAX_STRIPS = 32,
    CACHED_CHUNKS = 2500, // More than about this many come from main memory in each pass.
};

// How a pass is shared out. Slab 0 is the lowest.
typedef struct slabs {
    ash_rules *rules;
    int count, awake_chunks;
    int bottom[ASH_MAX_THREADS + 1];
} slabs;

// Returns how many chunks are awake.
static int note_awake(ash_rules *rules, ash_band_range range) {
    int awake_chunks = 0;
    for (int band = range.first; band <= range.last; band++) {
        rules->bands[band].awake = ash_chunks_awake(&rules->grid->chunks, band);
        awake_chunks += columns_count(&rules->bands[band].awake);
    }
    return awake_chunks;
}

static int slabs_for(const ash_rules *rules, int awake_chunks) {
    return clamp_int(awake_chunks / CHUNKS_PER_SLAB, 1, rules->jobs->threads);
}

int ash_most_slabs(const ash_rules *rules) {
    return slabs_for(rules, rules->grid->chunks.band_count * rules->grid->chunks.column_count);
}

// Gives each slab the same share of the awake chunks.
static slabs cut_slabs(ash_rules *rules) {
    const ash_band_range range = ash_chunks_awake_range(&rules->grid->chunks);
    const int awake_chunks = ash_most_slabs(rules) > 1 ? note_awake(rules, range) : 0;
    slabs cut = {
        .rules = rules, .awake_chunks = awake_chunks, .count = slabs_for(rules, awake_chunks)};
    for (int slab = 0, band = range.last, passed = 0; slab < cut.count; slab++) {
        while (passed < awake_chunks * slab / cut.count)
            passed += columns_count(&rules->bands[band--].awake);
        cut.bottom[slab] = band;
    }
    cut.bottom[cut.count] = range.first - 1;
    return cut;
}

static ash_band_range bands_of(const slabs *cut, int slab) {
    return (ash_band_range){cut->bottom[slab + 1] + 1, cut->bottom[slab]};
}

// A sweep's stirs wake the bands beside it, twice over in a tick.
static void make_room_to_wake(slabs *cut) {
    cut->bottom[0] = min_int(cut->bottom[0] + 2, cut->rules->grid->chunks.band_count - 1);
    cut->bottom[cut->count] = max_int(cut->bottom[cut->count] - 2, -1);
}

static int lowest_with_parity(int bottom, int parity) {
    return bottom - ((bottom ^ parity) & 1);
}

static void fall_alone(ash_rules *rules, ash_strip *strip, ash_band_range bands, bool to_the_top) {
    note_awake(rules, bands);
    ASH_PICK_KERNEL(rules->simd, ash_fall)(rules, strip, bands, to_the_top);
}

static void sweep_and_fall_alone(ash_rules *rules, ash_band_range range, int parity) {
    ash_strip strip = {.columns = rules->grid->chunks.all};
    int unfallen = range.last;
    for (int band = lowest_with_parity(range.last, parity); band + 1 >= range.first; band -= 2) {
        if (band >= range.first) ash_sweep_band(rules, rules->scratch, band);
        if (band < range.last) ash_sweep_band(rules, rules->scratch, band + 1);
        fall_alone(rules, &strip, (ash_band_range){band + 1, unfallen}, false);
        unfallen = band;
    }
    fall_alone(rules, &strip, (ash_band_range){range.first, unfallen}, true);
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
static void sweep_slab(void *data, int own, int worker) {
    const sweep_pass *pass = data;
    const ash_rules *rules = pass->cut->rules;
    const ash_band_range range = bands_of(pass->cut, own),
                         all = {pass->cut->bottom[pass->cut->count] + 1, pass->cut->bottom[0]};
    for (int band = lowest_with_parity(range.last, pass->parity); band >= range.first; band -= 2)
        sweep_if_unclaimed(rules, band, worker);
    for (int band = lowest_with_parity(all.first + 1, pass->parity); band <= all.last; band += 2)
        if (rules->bands[band].worth_moving) sweep_if_unclaimed(rules, band, worker);
}

static void sweep_every_other_band(const slabs *cut, int parity) {
    for (int band = lowest_with_parity(cut->bottom[0], parity); band > cut->bottom[cut->count];
         band -= 2) {
        ash_band_work *const work = &cut->rules->bands[band];
        work->worth_moving = 2 * work->busy_rows > CHUNK_HEIGHT * columns_count(&work->awake);
        atomic_store_explicit(&work->claimed, false, memory_order_relaxed);
    }
    ash_jobs_run(cut->rules->jobs, cut->count, sweep_slab, &(sweep_pass){cut, parity}, cut->count);
}

typedef struct fall_pass {
    const slabs *cut;
    int strip_count;
    struct relay {
        _Alignas(ASH_CACHE_LINE) atomic_int slabs_done;
        ash_strip strip;
    } relays[MAX_STRIPS];
} fall_pass;

static void fall_slab(void *data, int slab, int worker) {
    (void)worker;
    fall_pass *pass = data;
    const ash_rules *rules = pass->cut->rules;
    ash_fall_kernel *const kernel = ASH_PICK_KERNEL(rules->simd, ash_fall);
    for (struct relay *relay = pass->relays; relay < pass->relays + pass->strip_count; relay++) {
        ash_jobs_wait(&relay->slabs_done, slab);
        ash_strip strip = relay->strip;
        kernel(rules, &strip, bands_of(pass->cut, slab), slab == pass->cut->count - 1);
        relay->strip = strip;
        atomic_store(&relay->slabs_done, slab + 1);
    }
}

// Deals the columns that have anything awake out to the strips.
static void cut_strips(fall_pass *pass, ash_band_range range) {
    ash_columns any = {{0}};
    for (int band = range.first; band <= range.last; band++)
        for (int w = 0; w < BAND_WORDS; w++)
            any.word[w] |= pass->cut->rules->bands[band].awake.word[w];
    uint8_t columns[MAX_CHUNK_COLUMNS];
    const int count = columns_list(&any, columns);
    pass->strip_count =
        min_int((pass->cut->count - 1) * STRIPS_PER_SEAM, min_int(count, MAX_STRIPS));
    for (int strip = 0; strip < pass->strip_count; strip++) {
        atomic_init(&pass->relays[strip].slabs_done, 0);
        pass->relays[strip].strip = (ash_strip){0};
    }
    for (int i = 0; i < count; i++)
        columns_add(&pass->relays[i * pass->strip_count / count].strip.columns, columns[i]);
}

// The fall has the time to spare, so a lone thread fetches there what it will sweep next. Threads
// fetch far ahead only if they must, since that pulls in rows of the next slab.
static void choose_look_ahead(const slabs *cut) {
    const bool alone = cut->count == 1, cold = cut->awake_chunks > CACHED_CHUNKS;
    cut->rules->look_ahead.sweep = !alone && cold ? 2 * CHUNK_HEIGHT : 0;
    cut->rules->look_ahead.fall = alone || cold ? 3 * CHUNK_HEIGHT : 4;
}

void ash_sweep_and_fall(ash_rules *rules) {
    slabs cut = cut_slabs(rules);
    if (cut.bottom[0] == cut.bottom[cut.count]) return;
    make_room_to_wake(&cut);
    choose_look_ahead(&cut);
    const ash_band_range range = {cut.bottom[cut.count] + 1, cut.bottom[0]};
    const int parity = (int)(rules->key & 1);
    if (cut.count == 1) {
        sweep_and_fall_alone(rules, range, parity);
        return;
    }
    sweep_every_other_band(&cut, parity);
    sweep_every_other_band(&cut, !parity);
    note_awake(rules, range);
    fall_pass pass;
    pass.cut = &cut;
    cut_strips(&pass, range);
    ash_jobs_run(rules->jobs, cut.count, fall_slab, &pass, cut.count);
}

static void sift_slab(void *data, int slab, int worker) {
    (void)worker;
    const slabs *cut = data;
    const ash_band_range range = bands_of(cut, slab);
    for (int band = range.first; band <= range.last; band++)
        ASH_PICK_KERNEL(cut->rules->simd, ash_sift)(&cut->rules->pressure, band);
}

void ash_sift_bands(ash_rules *rules) {
    slabs cut = cut_slabs(rules);
    ash_jobs_run(rules->jobs, cut.count, sift_slab, &cut, cut.count);
}
