// What a picture costs.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, PAINTS_PER_RUN = 10 };

double bench_paint_ms(ash_world *world, ash_view view, int runs) {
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
    const double ms = bench_paint_ms(world, view, options->runs);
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
    const double ms = bench_paint_ms(world, view, options->runs);
    ash_world_destroy(world);
    return ms;
}

typedef enum terrain_look { PLAIN, TEXTURED, PICTURED, LOOK_COUNT } terrain_look;

// Stone and soil in slanting layers, with caves. The textures' sides are not powers of two.
static ash_world *terrain_world(const bench_options *options, terrain_look look) {
    static const char textures[] =
        "stone: {texture: [['#556', '#667', '#445'], ['#778', '#556', '#667']]}\n"
        "soil: {texture: [['#543', '#654', '#432', '#765', '#543']]}\n";
    ash_materials *materials = ash_materials_create(NULL, NULL);
    if (look == TEXTURED)
        bench_check(ash_materials_add_text(materials, textures, sizeof textures - 1, NULL, NULL));
    ash_world_def def = bench_world_def(options);
    def.width = WIDTH;
    def.height = HEIGHT;
    def.materials = materials;
    ash_world *world = bench_create(&def);
    ash_materials_destroy(materials);
    ash_color *colors = malloc(sizeof *colors * WIDTH * HEIGHT);
    if (!colors) bench_give_up("out of memory");
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        colors[i] = (ash_color){(uint8_t)i, (uint8_t)(i / WIDTH), 90, 255};
    bench_check(ash_draw_picture(world, ash_rect(0, 0, WIDTH, HEIGHT),
                                 ash_material_named(world, "stone"),
                                 look == PICTURED ? colors : NULL));
    free(colors);
    for (int x = -HEIGHT; x < WIDTH; x += 300) {
        if (look != PICTURED)
            bench_check(ash_draw(world, ash_line(x, 0, x + HEIGHT, HEIGHT, 40),
                                 ash_material_named(world, "soil")));
        bench_check(ash_draw(world, ash_circle(x, (x + HEIGHT) * 7 % HEIGHT, 80), ASH_AIR));
    }
    return world;
}

static void compare_terrain(const bench_options *options) {
    double ms[LOOK_COUNT];
    for (terrain_look look = 0; look < LOOK_COUNT; look++) {
        ash_world *world = terrain_world(options, look);
        ms[look] = bench_paint_ms(world, ash_default_view(world), options->runs);
        ash_world_destroy(world);
    }
    printf("a screen of terrain: %.2f ms plain; textured %.2f times that (budget 1.3), and a "
           "picture %.2f\n",
           ms[PLAIN], ms[TEXTURED] / ms[PLAIN], ms[PICTURED] / ms[PLAIN]);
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
    compare_terrain(options);
    printf("480x270 cells around a campfire: %.3f ms at 1024 square, %.3f at %d\n",
           small_view_ms(options, 1024), small_view_ms(options, ASH_MAX_WORLD_SIDE),
           ASH_MAX_WORLD_SIDE);
}
