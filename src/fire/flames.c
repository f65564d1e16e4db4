#include "fire/fire.h"

#include <math.h>
#include <string.h>

enum { CELLS_FOR_A_WORKER = 1 << 14, MOST_COLUMNS = 2 * ASH_MAX_FIRE_SIDE };

int ash_flames_zoom(const ash_fire_def *def) {
    const int fewest_rows = def->kind == ASH_FIRE_DOOM ? (int)90 * def->rate / 60 : 170;
    if (def->height < fewest_rows) return def->height * 2 < fewest_rows ? -2 : -1;
    int zoom = 0;
    while (def->height >> (zoom + 1) >= (def->kind == ASH_FIRE_DOOM ? 150 : 170)) zoom++;
    return zoom;
}

void ash_flames_tune(ash_fire *fire) {
    fire_flames *flames = &fire->flames;
    const float rows = (float)fire->rows;
    const float room = fmaxf((float)fire->source_row, rows / 4);
    flames->length = fmaxf(room * fire->def.flame_height, 2);
    const float seconds = 1.0f * sqrtf(flames->length / rows);
    flames->speed = fmaxf(flames->length / (seconds * (float)fire->def.rate), 1);
    float wide = flames->length * 0.22f;
    for (int i = 0; i < FLAMES_OCTAVES; i++) {
        fire_noise *octave = &flames->octaves[i];
        octave->tall = wide * 1.8f;
        octave->lifespan = octave->tall * 2.5f;
        ash_noise_fill(octave, fire->stride, wide, random_at(fire->def.seed, i, -2));
        wide *= 0.42f;
    }
}

typedef struct sweep {
    const ash_fire *fire;
    fire_band rows;
    int bands;
    uint64_t key;
    flames_row common;
    int warm_tops[ASH_MAX_THREADS];
} sweep;

static noise_row field_row(const ash_fire *fire, int field, int octave, int y, float strength) {
    const noise_moment moment = {
        .key = random_at(fire->def.seed, field * FLAMES_OCTAVES + octave, -3),
        .time = fire_time(fire),
        .period = fire_period(fire),
        .speed = fire->flames.speed * (field ? 1.0f : 0.8f),
        .slant = fire->def.wind * 0.7f,
    };
    return ash_noise_row(&fire->flames.octaves[octave], &moment, fire->rows - y, strength);
}

static void sweep_band(void *data, int band, int worker) {
    (void)worker;
    sweep *s = data;
    const ash_fire *fire = s->fire;
    const fire_flames *flames = &fire->flames;
    const fire_band rows = fire_share(s->rows, band, s->bands);
    const float sway[] = {.45f, .45f, .3f}, chill[] = {.7f, .6f, .35f};
    const float base = .4f, acc = .5f;
    flames_row row = s->common;
    int warm_top = fire->rows;
    for (int y = rows.top; y < rows.bottom; y++) {
        const ptrdiff_t start = (ptrdiff_t)y * fire->stride;
        const float up = fminf(fmaxf((float)(fire->source_row - y) / flames->length, 0), 1);
        row.y = y;
        row.to = flames->next + start;
        row.shown = fire->heat + start;
        row.fuel = y >= fire->source_row && flames->glow > 0 ? fire->fuel + start : NULL;
        row.rise = s->common.rise * (1 - acc / 2 + acc * up);
        row.most_rise = fminf(s->common.most_rise, (float)(fire->rows - y));
        row.dice = fire_row_dice(fire->dice, s->key, y);
        for (int i = 0; i < FLAMES_OCTAVES; i++) {
            row.sway[i] =
                field_row(fire, 0, i, y, sway[i] * flames->speed * (base + (1 - base) * up));
            row.chill[i] = field_row(fire, 1, i, y, chill[i]);
        }
        if (ASH_PICK_KERNEL(fire->def.simd, ash_flames_row)(&row)) warm_top = min_int(warm_top, y);
    }
    s->warm_tops[band] = warm_top;
}

static void feed_edge(const ash_fire *fire) {
    uint16_t *edge = fire->flames.now + (ptrdiff_t)fire->rows * fire->stride;
    const float full = fire->fuel ? 0 : fire->flames.glow * FLAMES_FULL_HEAT;
    const noise_row flicker = field_row(fire, 2, 1, fire->rows, .2f);
    const noise_row fine = field_row(fire, 2, 2, fire->rows, .12f);
    const float m = .9f;
    for (int x = 0; x < fire->columns; x++) {
        float share = m;
        for (int t = 0; t < NOISE_TAPS; t++)
            share +=
                flicker.windows[t][x] * flicker.weights[t] + fine.windows[t][x] * fine.weights[t];
        edge[x] = (uint16_t)(full * (share < 1 ? share : 1));
    }
}

static flames_row common_to_rows(const ash_fire *fire) {
    const fire_flames *flames = &fire->flames;
    const float speed = flames->speed, pace = speed / flames->length;
    const float k = fire->fuel ? .68f : 1;
    return (flames_row){
        .from = flames->now,
        .width = fire->columns,
        .stride = fire->stride,
        .wind = fire->def.wind * 0.7f * speed,
        .rise = speed * .8f,
        .most_rise = speed * 2.5f,
        .cooling = FLAMES_FULL_HEAT * pace * .8f * k,
        .thinning = pace * .5f,
        .buoyancy = speed * .4f / FLAMES_FULL_HEAT,
        .lift = speed * .2f,
        .kindling = 257 * k * flames->glow,
        .glow = flames->glow,
        .ragged = fire->def.kind == ASH_FIRE_DOOM,
        .scatter = 1.5f,
        .grain = 2.f,
    };
}

void ash_flames_step(ash_fire *fire) {
    fire_flames *flames = &fire->flames;
    const float fade = 4 / (float)fire->def.rate;
    flames->glow = fminf(fmaxf(flames->glow + (fire->source_on ? fade : -fade), 0), 1);
    feed_edge(fire);

    sweep s = {.fire = fire, .key = fire_step_key(fire->def.seed, fire_time(fire))};
    s.common = common_to_rows(fire);
    // Rows that heat cannot reach are skipped, once both planes are cold there.
    const int reach = min_int(flames->now_top, fire->source_row) - (int)s.common.most_rise - 2;
    s.rows = (fire_band){max_int(min_int(reach, flames->next_top), 0), fire->rows};
    s.bands = fire_workers(fire, fire->rows - s.rows.top, fire->columns, CELLS_FOR_A_WORKER);
    ash_jobs_run(&fire->jobs, s.bands, sweep_band, &s, s.bands);

    uint16_t *const old = flames->now;
    flames->now = flames->next;
    flames->next = old;
    flames->next_top = flames->now_top;
    flames->now_top = fire->rows;
    for (int band = 0; band < s.bands; band++)
        flames->now_top = min_int(flames->now_top, s.warm_tops[band]);
    fire->tick++;
}

void ash_flames_settle(ash_fire *fire) {
    fire->flames.glow = fire->source_on;
    for (int step = 0; step <= fire->rows; step++) ash_flames_step(fire);
}
