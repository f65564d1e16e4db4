// Bodies in a 1024×1024 world, as shares of a yardstick tick of slosh.
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 1024, BODIES = 500, BODY_SIDE = 16, PER_ROW = 25, TICKS = 600 };

static void draw(ash_world *world, const char *material, ash_shape shape) {
    bench_check(ash_draw(world, shape, ash_material_named(world, material)));
}

static void add_body(ash_world *world, ash_body_def def, const char *material) {
    def.material = ash_material_named(world, material);
    if (!ash_body_create(world, &def, NULL)) bench_check(ASH_ERROR_ARGUMENT);
}

// The bodies start spinning, at many speeds, over dunes and pools, and end in a heap.
static void drop_bodies(ash_world *world, bool burning) {
    draw(world, "water", ash_rect(0, 824, SIDE, 200));
    for (int x = 0; x <= SIDE; x += 341) draw(world, "sand", ash_circle(x, 900, 130));
    for (int i = 0; i < BODIES; i++) {
        const int x = 12 + i % PER_ROW * 40 + i / PER_ROW % 2 * 18, y = 130 + i / PER_ROW * 32;
        ash_body_def def = ash_default_body_def(ash_rect(x, y, BODY_SIDE, BODY_SIDE), 0);
        def.vx = (float)(i * 7 % 11 - 5) / 3;
        def.vy = (float)(i * 5 % 7 - 4);
        def.spin = (float)(i * 3 % 13 - 6) / 40;
        def.burning = burning;
        add_body(world, def, burning || i % 2 ? "wood" : "stone");
    }
}

static void set_up_tumbling(ash_world *world) {
    drop_bodies(world, false);
}

static void set_up_burning(ash_world *world) {
    drop_bodies(world, true);
}

static void set_up_sleeping(ash_world *world) {
    draw(world, "stone", ash_rect(0, 1000, SIDE, 24));
    for (int i = 0; i < BODIES; i++) {
        const int x = 12 + i % 50 * 20, y = 1000 - BODY_SIDE * (1 + i / 50);
        add_body(world, ash_default_body_def(ash_rect(x, y, BODY_SIDE, BODY_SIDE), 0), "wood");
    }
    do {
        bench_check(ash_world_step(world));
    } while (ash_world_get_stats(world).awake_bodies);
    // A tap keeps part of the world awake.
    ash_command tap = ash_default_command(ASH_COMMAND_DRAW, ash_rect(500, 100, 2, 1));
    tap.material = ash_material_named(world, "sand");
    draw(world, "wall", ash_rect(400, 300, 200, 2));
    bench_check(ash_world_schedule(world, &tap, (ash_timing){.every = 1}, NULL));
}

// Six slabs, each as large as loose terrain can be, lose their stalks at once and fall in a lake.
static void set_up_collapse(ash_world *world) {
    draw(world, "water", ash_rect(0, 824, SIDE, 200));
    draw(world, "sand", ash_rect(0, 960, SIDE, 64));
    for (int x = 30; x < SIDE - 160; x += 165) {
        draw(world, "stone", ash_rect(x + 20, 0, 3, 501));
        draw(world, "stone", ash_rect(x, 501, 128, ASH_MAX_LOOSE_CELLS / 128));
    }
    const ash_command cut = ash_default_command(ASH_COMMAND_DRAW, ash_rect(0, 500, SIDE, 1));
    bench_check(ash_world_schedule(world, &cut, (ash_timing){.tick = 5}, NULL));
    for (int i = 0; i < 3; i++) bench_check(ash_world_step(world));
}

// 2,000 crates fall in one heap, and go to sleep.
static void set_up_heap(ash_world *world) {
    for (int i = 0; i < 2000; i++) {
        ash_body_def def =
            ash_default_body_def(ash_rect(6 + i % 56 * 18, 370 + i / 56 * 18, 10, 10), 0);
        def.angle = (float)(i % 17);
        add_body(world, def, "wood");
    }
}

// One body of 500×500 cells burns.
static void set_up_slab(ash_world *world) {
    ash_body_def def = ash_default_body_def(ash_rect(262, SIDE - 500, 500, 500), 0);
    def.burning = true;
    add_body(world, def, "wood");
}

// 2,000 characters walk on twenty floors, and push the 500 crates that stand there.
static void set_up_crowd(ash_world *world) {
    for (int y = 50; y <= 1000; y += 50) {
        draw(world, "wall", ash_rect(0, y, SIDE, 4));
        for (int i = 0; i < PER_ROW; i++)
            add_body(world, ash_default_body_def(ash_rect(20 + 40 * i, y - 10, 10, 10), 0), "wood");
        for (int i = 0; i < 100; i++) {
            const ash_character_def def =
                ash_default_character_def((float)(12 + 10 * i), (float)(y - 12));
            const ash_character_input input = {.move = i % 3 ? 1 : -1};
            bench_check(ash_character_steer(world, ash_character_create(world, &def, NULL), input));
        }
    }
}

static const struct {
    const char *name;
    void (*set_up)(ash_world *world);
    const char *mean_budget, *worst_budget;
} cases[] = {
    {"tumbling", set_up_tumbling, "0.60", "2.00"},
    {"burning", set_up_burning, "1.00", "2.00"},
    {"sleeping", set_up_sleeping, "0.03", "2.00"},
    {"collapse", set_up_collapse, "-", "2.00"},
    {"heap", set_up_heap, "-", "-"},
    {"slab", set_up_slab, "-", "-"},
    {"crowd", set_up_crowd, "-", "-"},
};

void bench_time_bodies(bench_body_timing *timing, ash_world *world, int ticks) {
    const bool first = timing->mean_ms == 0;
    timing->mean_ms = timing->worst_ms = timing->awake = timing->pieces = 0;
    for (int tick = 0; tick < ticks; tick++) {
        const double ms = bench_time_ticks(world, 1).mean_ms;
        if (first || ms < timing->best_ms[tick]) timing->best_ms[tick] = ms;
        timing->mean_ms += timing->best_ms[tick] / ticks;
        timing->worst_ms = fmax(timing->worst_ms, timing->best_ms[tick]);
        timing->awake += ash_world_get_stats(world).awake_bodies / (double)ticks;
        int count;
        const ash_event *events = ash_world_events(world, &count);
        for (int i = 0; i < count; i++)
            timing->pieces +=
                events[i].kind == ASH_EVENT_BODY_SPLIT || events[i].kind == ASH_EVENT_TERRAIN_FELL;
    }
    ash_world_destroy(world);
}

void bench_print_body_header(const bench_options *options, double slosh_ms) {
    printf("Threads: %d; shares are of a slosh tick, %.2f ms\n", options->threads, slosh_ms);
    printf("%-10s %8s %6s %7s %9s %6s %7s %6s %7s\n", "scene", "mean ms", "share", "budget",
           "worst ms", "share", "budget", "awake", "pieces");
}

void bench_print_body_row(const char *name, const bench_body_timing *timing, double slosh_ms,
                          const char *mean_budget, const char *worst_budget) {
    printf("%-10s %8.4f %6.3f %7s %9.3f %6.2f %7s %6.0f %7d\n", name, timing->mean_ms,
           timing->mean_ms / slosh_ms, mean_budget, timing->worst_ms, timing->worst_ms / slosh_ms,
           worst_budget, timing->awake, timing->pieces);
    fflush(stdout);
}

void bench_bodies(const bench_options *options) {
    const double unit = bench_slosh_ms(options);
    printf("%dx%d, %d ticks\n", SIDE, SIDE, TICKS);
    bench_print_body_header(options, unit);
    ash_world_def def = bench_world_def(options);
    def.width = def.height = SIDE;
    def.collapse = true;
    def.threads = options->threads;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (!bench_is_wanted(options, cases[i].name)) continue;
        bench_body_timing timing = {0};
        for (int run = 0; run < options->runs; run++) {
            ash_world *world = bench_create(&def);
            cases[i].set_up(world);
            bench_time_bodies(&timing, world, TICKS);
        }
        bench_print_body_row(cases[i].name, &timing, unit, cases[i].mean_budget,
                             cases[i].worst_budget);
    }
}
