#include "fire/fire.h"

#include <string.h>

enum { MIN_PIXELS_PER_WORKER = 1 << 17 };

typedef struct drawing {
    const ash_fire *fire;
    fire_canvas canvas;
    int bands;
} drawing;

static void draw_band(void *data, int band, int worker) {
    const drawing *d = data;
    const ash_fire *fire = d->fire;
    const fire_band rows = fire_split_band((fire_band){0, fire->def.height}, band, d->bands);
    uint8_t *scratch = fire->scratch + worker * FRAME_SCRATCH_ROWS * fire_scratch_stride(fire);
    ASH_PICK_KERNEL(fire->def.simd, ash_draw_fire)
    (fire, &d->canvas, rows.top, rows.bottom, scratch);
}

static ash_status draw(const ash_fire *fire, fire_canvas canvas) {
    const size_t row_size = (size_t)fire->def.width * (canvas.colors ? 4 : 1);
    if (!canvas.bytes || canvas.stride < row_size) return ASH_ERROR_ARGUMENT;
    drawing d = {fire, canvas,
                 fire_worker_count(fire, fire->def.height, fire->def.width, MIN_PIXELS_PER_WORKER)};
    ash_jobs_run(&fire->jobs, d.bands, draw_band, &d, d.bands);
    return ASH_OK;
}

static const fire_colors *colors_on(const ash_fire *fire, ash_fire_background background) {
    return &fire->colors[background == ASH_FIRE_TRANSPARENT];
}

ash_status ash_fire_read_heat(const ash_fire *fire, uint8_t *heat, size_t stride) {
    return draw(fire, (fire_canvas){heat, stride, NULL});
}

ash_status ash_fire_paint(const ash_fire *fire, ash_fire_background background, uint8_t *pixels,
                          size_t stride) {
    return draw(fire, (fire_canvas){pixels, stride, colors_on(fire, background)});
}

void ash_fire_get_colors(const ash_fire *fire, ash_fire_background background, uint8_t *colors) {
    memcpy(colors, colors_on(fire, background)->pixels, sizeof fire->colors->pixels);
}
