// What a lit view costs, in the middle of a larger cave.
#include "bench.h"

#include <stdio.h>

enum { WIDTH = 2048, HEIGHT = 1280, MANY = 10000 };

typedef enum sources {
    ONE_LAMP,
    SOME_LAMPS,
    MANY_LAMPS,
    MANY_FLAMES,
    DAYLIGHT,
    SOURCES_COUNT
} sources;

static int next_below(uint64_t *state, int limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)(*state >> 33) % limit;
}

static void add_sources(ash_world *world, sources which, ash_view view) {
    static const int counts[SOURCES_COUNT] = {1, 30, MANY, MANY, 1};
    uint64_t random = 2;
    for (int i = 0; i < counts[which]; i++) {
        const int x = view.x + (i ? next_below(&random, view.width) : view.width / 2);
        const int y = view.y + (i ? next_below(&random, view.height) : view.height / 2);
        ash_light_def lamp = ash_default_light_def((float)x, (float)y);
        lamp.traits.reach = 150;
        if (which == MANY_FLAMES) {
            bench_check(ash_draw(world, ash_rect(x, y, 1, 1), ash_material_named(world, "fire")));
        } else if (!ash_light_create(world, &lamp, NULL)) {
            bench_give_up("cannot make a light");
        }
    }
}

static double lit_view_ms(const bench_options *options, sources which, int width, int height) {
    static const char *const names[] = {"stone", "stone", "soil", "sand", "water"};
    ash_world_def def = bench_world_def(options);
    def.width = WIDTH;
    def.height = HEIGHT;
    def.ambient = 0.1F;
    def.sky = which == DAYLIGHT;
    ash_world *world = bench_create(&def);
    uint64_t random = 1;
    for (int i = 0; i < 900; i++) {
        const int x = next_below(&random, WIDTH), y = next_below(&random, HEIGHT);
        if (which == DAYLIGHT && y < HEIGHT / 2) continue;
        bench_check(
            ash_draw(world, ash_circle(x, y, 4 + i % 32), ash_material_named(world, names[i % 5])));
    }
    bench_check(ash_draw(world, ash_circle(WIDTH / 2, HEIGHT / 2, 50), ASH_AIR));
    bench_check(ash_draw_backdrop(world, ash_rect(0, 0, WIDTH, HEIGHT),
                                  ash_material_named(world, "stone")));
    ash_view view = ash_default_view(world);
    view.x = (WIDTH - width) / 2;
    view.y = (HEIGHT - height) / 2;
    view.width = width;
    view.height = height;
    add_sources(world, which, view);
    const double ms = bench_paint_ms(world, view, options->runs);
    ash_world_destroy(world);
    return ms;
}

void bench_light(const bench_options *options) {
    static const char *const names[SOURCES_COUNT] = {"1 lamp", "30 lamps", "10,000 lamps",
                                                     "10,000 flames", "daylight"};
    const double slosh_ms = bench_slosh_ms(options);
    printf("A lit view of a cave, in slosh ticks of %.2f ms. The budgets are 0.15 and 0.5.\n",
           slosh_ms);
    printf("%-14s %10s %10s\n", "lit by", "480x270", "960x540");
    for (sources which = 0; which < SOURCES_COUNT; which++)
        printf("%-14s %10.3f %10.3f\n", names[which],
               lit_view_ms(options, which, 480, 270) / slosh_ms,
               lit_view_ms(options, which, 960, 540) / slosh_ms);
}
