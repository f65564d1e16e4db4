// What a world's size costs, in time and in memory.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CAMPFIRE_TICKS = 600 };

ash_world *bench_campfire_world(const bench_options *options, int side) {
    ash_world_def def = bench_world_def(options);
    def.width = def.height = side;
    ash_world *world = bench_create(&def);
    const int x = side / 2 - 20, y = side - 24;
    bench_check(
        ash_draw(world, ash_rect(0, side - 4, side, 4), ash_material_named(world, "stone")));
    bench_check(ash_draw(world, ash_rect(x, y, 40, 20), ash_material_named(world, "wood")));
    bench_check(ash_ignite(world, ash_rect(x, y, 40, 1)));
    return world;
}

static double peak_resident_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024;
}

static void print_campfire_memory(const bench_options *options) {
    ash_world *world = bench_campfire_world(options, ASH_MAX_WORLD_SIDE);
    bench_time_ticks(world, CAMPFIRE_TICKS);
    printf("the whole process with the large campfire: %.1f MB\n", peak_resident_bytes() / 1e6);
    ash_world_destroy(world);
}

static void print_busy_memory(const bench_options *options) {
    ash_world_def def = bench_world_def(options);
    def.width = def.height = 4096;
    const double before = peak_resident_bytes();
    ash_world *world = bench_scene_world(SCENE_SLOSH, &def);
    bench_time_ticks(world, BENCH_TICKS);
    printf("slosh at 4096x4096: %.2f bytes a cell\n",
           (peak_resident_bytes() - before) / def.width / def.height);
    ash_world_destroy(world);
}

// Runs a section in a child process, since peak memory is measured for a whole process.
static void run_apart(bench_section *section, const bench_options *options) {
    fflush(stdout);
    if (fork() == 0) {
        section(options);
        exit(EXIT_SUCCESS);
    }
    wait(NULL);
}

static void compare_areas(const bench_options *options, scene which) {
    const int sides[2] = {1024, 3238};
    bench_timing best[2] = {{0}};
    for (int run = 0; run < 2 * options->runs; run++) {
        ash_world_def def = bench_world_def(options);
        def.width = def.height = sides[run % 2];
        ash_world *world = bench_scene_world(which, &def);
        best[run % 2] = bench_better(best[run % 2], bench_time_ticks(world, BENCH_TICKS));
        ash_world_destroy(world);
    }
    printf("%s: ten times the area takes %.1f times as long\n", scene_name(which),
           best[1].mean_ms / best[0].mean_ms);
}

void bench_scale(const bench_options *options) {
    run_apart(print_campfire_memory, options);
    run_apart(print_busy_memory, options);

    for (scene which = 0; which < SCENE_CALM; which++)
        if (bench_is_wanted(options, scene_name(which))) compare_areas(options, which);

    const int sides[2] = {1024, ASH_MAX_WORLD_SIDE};
    bench_timing best[2] = {{0}};
    for (int run = 0; run < 2 * options->runs; run++) {
        ash_world *world = bench_campfire_world(options, sides[run % 2]);
        best[run % 2] = bench_better(best[run % 2], bench_time_ticks(world, CAMPFIRE_TICKS));
        ash_world_destroy(world);
    }
    printf("a campfire: %.4f ms a tick at %d square, %.4f at %d (%.2f times as long)\n",
           best[0].mean_ms, sides[0], best[1].mean_ms, sides[1], best[1].mean_ms / best[0].mean_ms);
}
