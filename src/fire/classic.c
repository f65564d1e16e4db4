#include "fire/fire.h"

#include <string.h>

enum {
    MIN_CELLS_PER_WORKER = 1 << 18,
    // Enough steps for any earlier state to vanish. Doom's heat rises at most 37 rows, and a cell
    // is overwritten within one loop, or well within 16 steps on average. Blur's heat lasts 255
    // steps.
    SETTLING_STEPS = 640,
    FLAME_REACH = 512, // Blur's heat climbs at most two rows for each degree that it loses.
};

typedef struct sweep {
    const ash_fire *fire;
    fire_band rows;
    int bands;
    uint64_t key;
} sweep;

static uint8_t *halo_row(const ash_fire *fire, int band, int row) {
    return fire->classic.halo_rows + (ptrdiff_t)(band * CLASSIC_ROWS_BELOW + row) * fire->stride;
}

// Row y as it was before the step, for y up to CLASSIC_ROWS_BELOW past the band's last.
static uint8_t *old_row(const ash_fire *fire, int band, int bottom, int y) {
    return y < bottom ? fire_row(fire, y) : halo_row(fire, band, y - bottom);
}

static void apply_fuel(const ash_fire *fire, int y) {
    if (!fire->fuel || y < fire->source_row || !fire->source_on) return;
    uint8_t *restrict row = fire_row(fire, y);
    const uint8_t *restrict fuel = fire->fuel + (ptrdiff_t)y * fire->stride;
    const int levels = ash_fire_max_heat(fire) + 1, width = fire->columns;
    for (int x = 0; x < width; x++) {
        const uint8_t held = (uint8_t)(fuel[x] * levels >> 8);
        row[x] = row[x] > held ? row[x] : held;
    }
}

static void sweep_doom(void *data, int band, int worker) {
    (void)worker;
    const sweep *s = data;
    const ash_fire *fire = s->fire;
    const fire_band rows = fire_split_band(s->rows, band, s->bands);
    ash_doom_row_kernel *doom_row = ASH_PICK_KERNEL(fire->def.simd, ash_doom_row);
    for (int y = rows.top; y < rows.bottom; y++) {
        doom_row(fire_row(fire, y), old_row(fire, band, rows.bottom, y + 1),
                 fire_random_for_row(fire->random_table, s->key, y), fire->columns);
        apply_fuel(fire, y);
    }
}

static void sweep_blur(void *data, int band, int worker) {
    (void)worker;
    const sweep *s = data;
    const ash_fire *fire = s->fire;
    const fire_band rows = fire_split_band(s->rows, band, s->bands);
    for (int y = rows.top; y < rows.bottom; y += BLUR_GROUP) {
        const int count = min_int(rows.bottom - y, BLUR_GROUP);
        uint8_t *group[BLUR_GROUP + CLASSIC_ROWS_BELOW];
        for (int i = 0; i < count + CLASSIC_ROWS_BELOW; i++)
            group[i] = old_row(fire, band, rows.bottom, y + i);
        ASH_PICK_KERNEL(fire->def.simd, ash_blur_rows)(group, count, fire->columns);
        for (int i = 0; i < count; i++) apply_fuel(fire, y + i);
    }
}

static void randomize_embers(uint8_t *embers, int width, uint64_t key) {
    ash_rng rng = {key};
    for (int x = 0; x < width; x += rng_below(&rng, 3)) embers[x] = rng_below(&rng, 2) ? 255 : 0;
}

// Sets the heat of the bottom edge, and returns the first row that the rule does not update.
static int heat_bottom_edge(ash_fire *fire, uint64_t key) {
    const bool lit = fire->source_on && !fire->fuel;
    const size_t width = (size_t)fire->columns;
    if (fire->def.kind == ASH_FIRE_DOOM) {
        memset(fire_row(fire, fire->rows - 1), lit ? DOOM_MAX_HEAT : 0, width);
        apply_fuel(fire, fire->rows - 1);
        return fire->rows - 1;
    }
    uint8_t *embers = fire_row(fire, fire->rows + 1);
    if (lit)
        randomize_embers(embers, fire->columns, key);
    else
        memset(embers, 0, width);
    return fire->rows;
}

static void step_from(ash_fire *fire, int top) {
    sweep s = {.fire = fire, .key = fire_step_key(fire->def.seed, fire_time(fire))};
    s.rows = (fire_band){top, heat_bottom_edge(fire, s.key)};
    s.bands = fire_worker_count(fire, s.rows.bottom - top, fire->columns, MIN_CELLS_PER_WORKER);
    for (int band = 0; band < s.bands; band++)
        memcpy(halo_row(fire, band, 0),
               fire_row(fire, fire_split_band(s.rows, band, s.bands).bottom),
               (size_t)fire->stride * CLASSIC_ROWS_BELOW);
    ash_jobs_run(&fire->jobs, s.bands, fire->def.kind == ASH_FIRE_DOOM ? sweep_doom : sweep_blur,
                 &s, s.bands);
    fire->tick++;
}

void ash_classic_step(ash_fire *fire) {
    step_from(fire, 0);
}

void ash_classic_settle(ash_fire *fire) {
    memset(fire->heat, 0, (size_t)fire->stride * (size_t)(fire->rows + CLASSIC_ROWS_BELOW));
    const int top = max_int(fire->source_row - FLAME_REACH, 0);
    for (int step = 0; step < SETTLING_STEPS; step++) step_from(fire, top);
}
