// What a picture costs.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, PAINTS_PER_RUN = 10 };

static double paint_ms(ash_world *world, ash_view view, int runs) {
    const size_t stride = (size_t)view.width * (size_t)view.scale * 4;
    void *pixels = calloc((size_t)view.height * (size_t)view.scale, stride);
    bench_check(pixels ? ASH_OK : ASH_ERROR_MEMORY);
    double best = INFINITY;
    for (int i = 0; i < runs * PAINTS_PER_RUN; i++) {
        const double start = bench_now_ms();
        bench_check(ash_world_paint(world, &view, pixels, stride));
        best = fmin(best, bench_now_ms() - start);
    }
    free(pixels);
    return best;
}

static double busy_world_ms(const bench_options *options, scene which, int threads, int scale) {
    ash_world_def def = bench_world_def(options);
    def.width = WIDTH / scale;
    def.height = HEIGHT / scale;
    def.threads = threads;
    ash_world *world = bench_scene_world(which, &def);
    bench_time_ticks(world, BENCH_TICKS);
    ash_view view = ash_default_view(world);
    view.scale = scale;
    const double ms = paint_ms(world, view, options->runs);
    ash_world_destroy(world);
    return ms;
}

static double small_view_ms(const bench_options *options, int side) {
    ash_world *world = bench_campfire_world(options, side);
    bench_time_ticks(world, BENCH_TICKS);
    ash_view view = ash_default_view(world);
    view.width = 480;
    view.height = 270;
    view.x = (side - view.width) / 2;
    view.y = side - view.height;
    const double ms = paint_ms(world, view, options->runs);
    ash_world_destroy(world);
    return ms;
}

void bench_paint(const bench_options *options) {
    const double slosh_ms = bench_slosh_ms(options);
    printf("%dx%d pixels with glow, beside a yardstick tick of slosh (%.2f ms)\n", WIDTH, HEIGHT,
           slosh_ms);
    printf("%-10s %10s %10s %10s %10s\n", "scene", "ms", "of a tick", "2 threads", "scale 4");
    for (scene which = 0; which < SCENE_COUNT; which++) {
        if (!bench_is_wanted(options, scene_name(which))) continue;
        const double ms = busy_world_ms(options, which, 1, 1);
        printf("%-10s %10.2f %10.2f %10.2f %10.2f\n", scene_name(which), ms, ms / slosh_ms,
               busy_world_ms(options, which, 2, 1), busy_world_ms(options, which, 1, 4));
    }
    printf("480x270 cells around a campfire: %.3f ms at 1024 square, %.3f at %d\n",
           small_view_ms(options, 1024), small_view_ms(options, ASH_MAX_WORLD_SIDE),
           ASH_MAX_WORLD_SIDE);
}
