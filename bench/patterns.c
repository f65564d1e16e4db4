// Rules as data: Conway's Life from a random start, and a swarm of 10,000 bees.
#include "bench.h"

#include <stdio.h>

enum { SIDE = 1024 };

static void sprinkle(ash_world *world, const char *material, float density) {
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, ash_rect(0, 0, SIDE, SIDE));
    command.material = ash_material_named(world, material);
    command.density = density;
    bench_check(ash_world_apply(world, &command, NULL));
}

static void measure(const bench_options *options, const char *material, float density,
                    bool collapse, const char *budget, double unit) {
    ash_world_def def = bench_world_def(options);
    def.width = def.height = SIDE;
    def.collapse = collapse;
    bench_timing best = {0};
    for (int run = 0; run < options->runs; run++) {
        ash_world *world = bench_create(&def);
        sprinkle(world, material, density);
        best = bench_better(best, bench_time_ticks(world, BENCH_TICKS));
        ash_world_destroy(world);
    }
    printf("%-6s %8s %8.3f %6.2f %7s %9.3f\n", material, collapse ? "on" : "off", best.mean_ms,
           best.mean_ms / unit, budget, best.worst_ms);
}

void bench_patterns(const bench_options *options) {
    const double unit = bench_slosh_ms(options);
    printf("%dx%d, one thread; shares are of %.2f ms\n", SIDE, SIDE, unit);
    printf("%-6s %8s %8s %6s %7s %9s\n", "cells", "collapse", "mean ms", "share", "budget",
           "worst ms");
    measure(options, "life", 0.35f, false, "1.00", unit);
    measure(options, "life", 0.35f, true, "1.00", unit);
    measure(options, "bee", 0.01f, true, "", unit);
}
