#include "fire/fire.h"

#include <math.h>
#include <string.h>

enum {
    MIN_ROWS = 170, // The grid has up to twice as many.
    MAX_SUPERSAMPLED_COLUMNS = 4096,
    MIN_SWEEPS_PER_SECOND = 48, // With fewer, heat moves so far in one that bands show.
    MIN_SWEEPS_PER_LOOP = 24,   // With fewer, stripes show, so a short loop runs faster.
    MIN_CELLS_PER_WORKER = 1 << 14,
};

// Lengths here are fractions of a flame's length, and speeds are fractions of its mean speed.
static const float seconds_to_fill_the_frame = 0.88f;
static const float widest_feature = 0.17f, octave_ratio = 0.42f;
static const float max_wind = 0.7f;
static const float fuel_heat = 0.7f; // The heat of a mask's flames, relative to the bottom edge's.

typedef struct field_settings {
    float feature_height; // As a multiple of the feature's width.
    float speed;          // Below 1, so that flames outrun the pattern, stretch and break off.
    float strengths[FLAMES_OCTAVES];
} field_settings;

enum { SWAY, COOLING, FLICKER, FIELD_COUNT };
static const field_settings settings[FIELD_COUNT] = {
    [SWAY] = {1.6f, 0.55f, {0.68f, 0.55f, 0.28f}},
    [COOLING] = {4.2f, 0.65f, {0.65f, 0.95f, 0.72f}},
    [FLICKER] = {4.2f, 0.65f, {0.05f, 0.28f, 0.16f}},
};

static float clamp01(float fraction) {
    return fraction < 0 ? 0 : fraction > 1 ? 1 : fraction;
}

int ash_flames_zoom(const ash_fire_def *def) {
    int zoom = 0;
    while (def->height >> (zoom + 1) >= MIN_ROWS) zoom++;
    while (zoom <= 0 && zoom > -3 && def->height << -zoom < MIN_ROWS &&
           def->width << (1 - zoom) <= MAX_SUPERSAMPLED_COLUMNS)
        zoom--;
    return zoom;
}

void ash_flames_configure(ash_fire *fire) {
    fire_flames *flames = &fire->flames;
    const float rows = (float)fire->rows;
    const float room = fmaxf((float)fire->source_row, rows / 4);
    flames->length = fmaxf(room * fire->def.flame_height, 2);
    flames->sweeps = divide_up(MIN_SWEEPS_PER_SECOND, fire->def.rate);
    // Small flames flicker faster, as real ones do.
    const float seconds = seconds_to_fill_the_frame * sqrtf(flames->length / rows);
    flames->speed = fmaxf(flames->length / (seconds * (float)(fire->def.rate * flames->sweeps)), 1);
    if (fire->def.loop && fire->def.loop < MIN_SWEEPS_PER_LOOP)
        flames->sweeps = max_int(flames->sweeps, divide_up(MIN_SWEEPS_PER_LOOP, fire->def.loop));
    float feature_width = flames->length * widest_feature;
    for (int i = 0; i < FLAMES_OCTAVES; i++) {
        flames->octaves[i].feature_width = fmaxf(feature_width, 1);
        ash_noise_fill(&flames->octaves[i], fire->stride, random_at(fire->def.seed, i, -2));
        feature_width *= octave_ratio;
    }
}

typedef struct sweep {
    const ash_fire *fire;
    fire_band rows;
    int bands;
    uint64_t key;
    noise_field fields[FIELD_COUNT][FLAMES_OCTAVES];
    int warm_tops[ASH_MAX_THREADS];
} sweep;

static void place_fields(sweep *s, int64_t time) {
    const ash_fire *fire = s->fire;
    for (int field = 0; field < FIELD_COUNT; field++) {
        for (int i = 0; i < FLAMES_OCTAVES; i++) {
            const noise_motion motion = {
                .key = random_at(fire->def.seed, field * FLAMES_OCTAVES + i, -3),
                .period = (int64_t)fire_period(fire) * fire->flames.sweeps,
                .feature_height =
                    fire->flames.octaves[i].feature_width * settings[field].feature_height,
                .speed = fire->flames.speed * settings[field].speed,
                .slant = fire->def.wind * max_wind,
            };
            s->fields[field][i] = ash_noise_field(&fire->flames.octaves[i], &motion, time);
        }
    }
}

static void read_field(const sweep *s, int field, int y, float strength, noise_row *octaves) {
    for (int i = 0; i < FLAMES_OCTAVES; i++)
        ash_noise_row(&octaves[i], &s->fields[field][i], s->fire->rows - y,
                      strength * settings[field].strengths[i]);
}

static float fastest_rise(const fire_flames *flames) {
    return 2.5f * flames->speed;
}

// Sets a row's parameters. With altitude, flames rise faster, sway more and cool more quickly.
static void shape_row(const sweep *s, int y, flames_row *row) {
    const ash_fire *fire = s->fire;
    const fire_flames *flames = &fire->flames;
    const float speed = flames->speed, relative_speed = speed / flames->length;
    const float altitude = (float)max_int(fire->source_row - y, 0) / flames->length;
    const float up = clamp01(altitude);
    const float depth = clamp01((float)(y - fire->source_row) / (4 * speed));
    const float loss = FLAMES_FULL_HEAT * relative_speed * (fire->fuel ? fuel_heat : 1);
    // Cooling grows near the top, so that the tallest flames end in a tip within the frame.
    const float overshoot = clamp01(2.5f * (altitude - 0.85f));
    const float headroom = (float)fire->source_row / 5;
    const float ceiling = fmaxf(overshoot, clamp01(1 - (float)y / (headroom + 0.01f)));

    row->wind = fire->def.wind * max_wind * speed;
    row->rise = speed * (0.6f + 0.76f * up);
    row->max_rise = fminf(fastest_rise(flames), (float)(fire->rows - y));
    row->buoyancy = speed * 0.05f / FLAMES_FULL_HEAT;
    row->noise_drag = speed * 0.15f;
    row->cooling = loss * (0.5f + 0.7f * up * up * up);
    row->cooling_per_heat = relative_speed * 0.4f;
    row->min_cooling_factor = 0.25f + 3 * ceiling * ceiling;
    row->flame_brightness = (uint16_t)(256 - 100 * depth * flames->source_level);
    read_field(s, SWAY, y, speed * (0.4f + 0.6f * up), row->sway);
    read_field(s, COOLING, y, 1, row->cooling_noise);
}

static void sweep_band(void *data, int band, int worker) {
    (void)worker;
    sweep *s = data;
    const ash_fire *fire = s->fire;
    const fire_flames *flames = &fire->flames;
    const fire_band rows = fire_split_band(s->rows, band, s->bands);
    flames_row row = {
        .from = flames->now,
        .width = fire->columns,
        .stride = fire->stride,
        .heat_per_fuel = (uint16_t)(256 * fuel_heat * flames->source_level),
        .source_level = (uint16_t)(256 * flames->source_level),
        .fuel_dimming = (uint16_t)fminf(0.16f * flames->length / flames->speed, 16),
        .jittered = fire->def.kind == ASH_FIRE_DOOM,
    };
    int warm_top = fire->rows;
    for (int y = rows.top; y < rows.bottom; y++) {
        const ptrdiff_t start = (ptrdiff_t)y * fire->stride;
        row.y = y;
        row.to = flames->next + start;
        row.shown = fire->heat + start;
        row.fuel = y >= fire->source_row && row.source_level ? fire->fuel + start : NULL;
        row.randoms = fire_random_for_row(fire->random_table, s->key, y);
        shape_row(s, y, &row);
        if (ASH_PICK_KERNEL(fire->def.simd, ash_flames_row)(&row)) warm_top = min_int(warm_top, y);
    }
    s->warm_tops[band] = warm_top;
}

static void heat_bottom_edge(const sweep *s) {
    const ash_fire *fire = s->fire;
    uint16_t *edge = fire->flames.now + (ptrdiff_t)fire->rows * fire->stride;
    const float full = fire->fuel ? 0 : fire->flames.source_level * FLAMES_FULL_HEAT;
    noise_row flicker[FLAMES_OCTAVES];
    read_field(s, FLICKER, fire->rows, 1, flicker);
    for (int x = 0; x < fire->columns; x++) {
        float fraction = 0.88f;
        for (int i = 0; i < FLAMES_OCTAVES; i++)
            for (int tap = 0; tap < NOISE_TAPS; tap++)
                fraction += flicker[i].windows[tap][x] * flicker[i].weights[tap];
        edge[x] = (uint16_t)(full * clamp01(fraction));
    }
}

// Rows above `top` are cold, and are left so.
static void sweep_grid(ash_fire *fire, int64_t time, int top) {
    fire_flames *flames = &fire->flames;
    const float fade = 4 / (float)(fire->def.rate * flames->sweeps);
    flames->source_level = clamp01(flames->source_level + (fire->source_on ? fade : -fade));
    sweep s = {.fire = fire, .key = fire_step_key(fire->def.seed, time)};
    place_fields(&s, time);
    heat_bottom_edge(&s);

    // Rows that heat cannot reach are skipped, once both planes are cold there.
    const int reach = min_int(flames->now_top, fire->source_row) - (int)fastest_rise(flames) - 1;
    s.rows = (fire_band){clamp_int(min_int(reach, flames->next_top), top, fire->rows), fire->rows};
    s.bands = fire_worker_count(fire, fire->rows - s.rows.top, fire->columns, MIN_CELLS_PER_WORKER);
    ash_jobs_run(&fire->jobs, s.bands, sweep_band, &s, s.bands);

    uint16_t *const old = flames->now;
    flames->now = flames->next;
    flames->next = old;
    flames->next_top = flames->now_top;
    flames->now_top = fire->rows;
    for (int band = 0; band < s.bands; band++)
        flames->now_top = min_int(flames->now_top, s.warm_tops[band]);
}

void ash_flames_step(ash_fire *fire) {
    const int sweeps = fire->flames.sweeps;
    for (int i = 0; i < sweeps; i++) sweep_grid(fire, fire_time(fire) * sweeps + i, 0);
    fire->tick++;
}

// A row depends only on rows below it, so with n sweeps to come, the top n rows make no difference.
void ash_flames_settle(ash_fire *fire) {
    fire_flames *flames = &fire->flames;
    const size_t cells = (size_t)fire->rows * (size_t)fire->stride;
    memset(flames->now, 0, cells * sizeof *flames->now);
    memset(flames->next, 0, cells * sizeof *flames->next);
    memset(fire->heat, 0, cells);
    flames->source_level = fire->source_on;
    const int sweeps = flames->sweeps;
    for (int to_come = (fire->rows / sweeps + 1) * sweeps; to_come > 0; fire->tick++)
        for (int i = 0; i < sweeps; i++)
            sweep_grid(fire, fire_time(fire) * sweeps + i, min_int(--to_come, fire->rows));
}
