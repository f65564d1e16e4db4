#include "fire/fire.h"

#include "base/error.h"
#include "fire/source.h"

ash_fire_def ash_default_fire_def(void) {
    return (ash_fire_def){
        .width = 640, .height = 480, .seed = 1, .flame_height = 0.7f, .rate = 60, .threads = 1};
}

static ash_status check_flame_height(float height, ash_error *error) {
    if (height > 0 && height <= 1) return ASH_OK;
    return ash_fail(error, ASH_ERROR_ARGUMENT,
                    "the flame height must be above 0 and at most 1, not %g", (double)height);
}

static ash_status check_wind(float wind, ash_error *error) {
    if (wind >= -1 && wind <= 1) return ASH_OK;
    return ash_fail(error, ASH_ERROR_ARGUMENT, "the wind must be from -1 to 1, not %g",
                    (double)wind);
}

static ash_status check_def(const ash_fire_def *def, ash_error *error) {
    if (!def) return ash_fail(error, ASH_ERROR_ARGUMENT, "the fire has no definition");
    if (def->kind != ASH_FIRE_DOOM && def->kind != ASH_FIRE_BLUR)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no kind of fire %d", (int)def->kind);
    if (min_int(def->width, def->height) < 1 ||
        max_int(def->width, def->height) > ASH_MAX_FIRE_SIDE)
        return ash_fail(error, ASH_ERROR_LIMIT,
                        "a fire's size must be from 1x1 to %dx%d, not %dx%d", ASH_MAX_FIRE_SIDE,
                        ASH_MAX_FIRE_SIDE, def->width, def->height);
    if (def->rate < 1 || def->rate > ASH_MAX_FIRE_RATE)
        return ash_fail(error, ASH_ERROR_LIMIT,
                        "a fire's rate must be from 1 to %d frames a second, not %d",
                        ASH_MAX_FIRE_RATE, def->rate);
    if (def->loop < 0)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a loop cannot be %d frames long", def->loop);
    const ash_status status = check_flame_height(def->flame_height, error);
    return status != ASH_OK ? status : check_wind(def->wind, error);
}

static int cells_across(int pixels, int zoom) {
    return zoom < 0 ? pixels << -zoom : divide_up(pixels, 1 << zoom);
}

// The default doom fire uses four random bytes for each cell.
static int random_table_size(const ash_fire *fire) {
    return 2 * FIRE_RANDOM_OFFSETS + 4 * fire->stride;
}

static void lay_out(ash_fire *fire, fire_arena *arena) {
    const int stride = fire->stride, workers = fire->jobs.threads;
    fire->heat = fire_arena_alloc(arena, fire->rows + CLASSIC_ROWS_BELOW, stride);
    fire->random_table = fire_arena_alloc(arena, random_table_size(fire), 1);
    fire->scratch =
        fire_arena_alloc(arena, workers * FRAME_SCRATCH_ROWS, fire_scratch_stride(fire));
    if (fire->def.classic) {
        fire->classic.halo_rows = fire_arena_alloc(arena, workers * CLASSIC_ROWS_BELOW, stride);
        return;
    }
    const int cells = (fire->rows + FLAMES_ROWS_BELOW) * stride;
    fire->flames.now = fire_arena_alloc(arena, cells, sizeof(uint16_t));
    fire->flames.next = fire_arena_alloc(arena, cells, sizeof(uint16_t));
    for (int i = 0; i < FLAMES_OCTAVES; i++)
        fire->flames.octaves[i].strip =
            fire_arena_alloc(arena, NOISE_PERIOD + stride, sizeof(float));
}

static ash_status build(ash_fire *fire, ash_error *error) {
    ash_fire_def *def = &fire->def;
    ash_status status = ash_simd_resolve(&def->simd, error);
    if (status == ASH_OK)
        status = ash_jobs_init(&fire->jobs, def->threads, def->jobs, &def->allocator, error);
    if (status != ASH_OK) return status;
    def->threads = fire->jobs.threads;

    fire->zoom = def->classic ? 0 : ash_flames_zoom(def);
    fire->columns = cells_across(def->width, fire->zoom);
    fire->rows = cells_across(def->height, fire->zoom);
    fire->stride = fire_padded(fire->columns);
    fire_arena arena = {0};
    lay_out(fire, &arena);
    fire->memory = ash_allocate(&def->allocator, arena.size + ASH_CACHE_LINE, 1);
    if (!fire->memory) return ash_fail_memory(error);
    arena = (fire_arena){.memory = ash_align_to_line(fire->memory)};
    lay_out(fire, &arena);

    fire_fill_random_table(fire->random_table, random_table_size(fire), def->seed);
    fire->source_on = true;
    ash_fire_use_fuel(fire, NULL);
    return ash_fire_set_palette(fire, NULL, error);
}

ash_fire *ash_fire_create(const ash_fire_def *def, ash_error *error) {
    if (check_def(def, error) != ASH_OK) return NULL;
    ash_fire *fire = ash_allocate(&def->allocator, 1, sizeof *fire);
    if (!fire) {
        ash_fail_memory(error);
        return NULL;
    }
    fire->def = *def;
    if (build(fire, error) == ASH_OK) return fire;
    ash_fire_destroy(fire);
    return NULL;
}

void ash_fire_destroy(ash_fire *fire) {
    if (!fire) return;
    const ash_allocator allocator = fire->def.allocator;
    ash_jobs_free(&fire->jobs);
    ash_release(&allocator, fire->fuel);
    ash_release(&allocator, fire->memory);
    ash_release(&allocator, fire);
}

ash_fire_def ash_fire_get_def(const ash_fire *fire) {
    return fire->def;
}

void ash_fire_step(ash_fire *fire) {
    (fire->def.classic ? ash_classic_step : ash_flames_step)(fire);
}

void ash_fire_settle(ash_fire *fire) {
    (fire->def.classic ? ash_classic_settle : ash_flames_settle)(fire);
}

ash_status ash_fire_set_flame_height(ash_fire *fire, float flame_height, ash_error *error) {
    const ash_status status = check_flame_height(flame_height, error);
    if (status != ASH_OK) return status;
    fire->def.flame_height = flame_height;
    if (!fire->def.classic) ash_flames_configure(fire);
    return ASH_OK;
}

ash_status ash_fire_set_wind(ash_fire *fire, float wind, ash_error *error) {
    const ash_status status = check_wind(wind, error);
    if (status == ASH_OK) fire->def.wind = wind;
    return status;
}

void ash_fire_set_source(ash_fire *fire, bool on) {
    fire->source_on = on;
}

int ash_fire_max_heat(const ash_fire *fire) {
    return fire->def.classic && fire->def.kind == ASH_FIRE_DOOM ? DOOM_MAX_HEAT : 255;
}

ash_status ash_fire_set_palette(ash_fire *fire, const ash_palette *palette, ash_error *error) {
    ash_palette own;
    if (!palette) {
        static const char *const names[2][2] = {{"ember", "flame"}, {"doom", "blur"}};
        ash_palette_named(&own, names[fire->def.classic][fire->def.kind], NULL);
        palette = &own;
    }
    if (palette->count < 2 || palette->count > ASH_MAX_PALETTE_COLORS)
        return ash_fail(error, ASH_ERROR_LIMIT, "a palette must have from 2 to %d colors, not %d",
                        ASH_MAX_PALETTE_COLORS, palette->count);
    for (int background = 0; background < ASH_COUNT_OF(fire->colors); background++)
        ash_spread_palette(&fire->colors[background], palette, ash_fire_max_heat(fire),
                           (ash_fire_background)background);
    return ASH_OK;
}
