#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

_Noreturn void bench_give_up(const char *cause) {
    fprintf(stderr, "ashfall_bench: %s\n", cause);
    exit(EXIT_FAILURE);
}

double bench_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double bench_yardstick_ms(const char *name, int width, int height, int ticks) {
    // Through the environment, the path needs no quoting.
    setenv("YARDSTICK", YARDSTICK_PROGRAM, 1);
    char command[128];
    snprintf(command, sizeof command, "\"$YARDSTICK\" %s %d %d %d", name, width, height, ticks);
    FILE *output = popen(command, "r");
    double ms = 0;
    if (!output || fscanf(output, "ms_per_tick=%lf", &ms) != 1 || pclose(output) != 0)
        bench_give_up("the yardstick did not run");
    return ms;
}

double bench_slosh_ms(const bench_options *options) {
    double best = INFINITY;
    for (int run = 0; run < options->runs; run++)
        best = fmin(best, bench_yardstick_ms("slosh", 1024, 1024, BENCH_TICKS));
    return best;
}

ash_world *bench_create(const ash_world_def *def) {
    ash_error error;
    ash_world *world = ash_world_create(def, &error);
    if (!world) bench_give_up(error.message);
    return world;
}

void bench_check(ash_status status) {
    if (status) bench_give_up(ash_status_text(status));
}

ash_world_def bench_world_def(const bench_options *options) {
    ash_world_def def = ash_default_world_def();
    def.width = options->width;
    def.height = options->height;
    def.simd = options->simd;
    def.collapse = false;
    return def;
}

ash_world *bench_world_of(scene which, const ash_world_def *def,
                          const char *const names[STUFF_COUNT]) {
    static const char *const usual[STUFF_COUNT] = {"air",  "wall",  "sand", "water", "oil",
                                                   "wood", "stone", "acid", "fire",  "smoke"};
    ash_world *world = bench_create(def);
    ash_material materials[STUFF_COUNT], row[ASH_MAX_WORLD_SIDE];
    for (int i = 0; i < STUFF_COUNT; i++)
        materials[i] = ash_material_named(world, names[i] ? names[i] : usual[i]);
    for (int y = 0; y < def->height; y++) {
        for (int x = 0; x < def->width; x++)
            row[x] = materials[scene_cell(which, x, y, def->width, def->height)];
        bench_check(ash_draw(world, ash_stamp(0, y, def->width, 1, row), ASH_AIR));
    }
    return world;
}

ash_world *bench_scene_world(scene which, const ash_world_def *def) {
    return bench_world_of(which, def, (const char *[STUFF_COUNT]){0});
}

bench_timing bench_time_ticks(ash_world *world, int ticks) {
    bench_timing timing = {0};
    for (int tick = 0; tick < ticks; tick++) {
        const double start = bench_now_ms();
        bench_check(ash_world_step(world));
        const double ms = bench_now_ms() - start;
        timing.mean_ms += ms / ticks;
        timing.worst_ms = fmax(timing.worst_ms, ms);
    }
    return timing;
}

bench_timing bench_better(bench_timing best, bench_timing next) {
    return best.mean_ms > 0 && best.mean_ms < next.mean_ms ? best : next;
}
