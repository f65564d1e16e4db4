// The five scenes, on one thread and on two.
#include "bench.h"

#include <math.h>
#include <stdio.h>

static int64_t count_of(const ash_world *world, const char *name, int64_t *burning) {
    int64_t counts[ASH_MAX_MATERIALS];
    *burning = ash_world_count(world, counts);
    return counts[ash_material_named(world, name)];
}

// Also works out the share of the scene's wood or stone that is alight or gone at the end.
static bench_timing run_scene(scene which, const ash_world_def *def, double *consumed) {
    ash_world *world = bench_scene_world(which, def);
    const char *const victim = which == SCENE_INFERNO ? "wood" : "stone";
    int64_t burning;
    const int64_t before = count_of(world, victim, &burning);
    const bench_timing timing = bench_time_ticks(world, BENCH_TICKS);
    const int64_t after = count_of(world, victim, &burning);
    if (consumed) *consumed = before ? (double)(before - after + burning) / (double)before : 0;
    ash_world_destroy(world);
    return timing;
}

void bench_sand(const bench_options *options) {
    const ash_world_def def = bench_world_def(options);
    ash_world_def by_default = def;
    by_default.collapse = true;
    printf("%dx%d, %d ticks, one thread\n", def.width, def.height, BENCH_TICKS);
    printf("%-10s %9s %9s %13s %7s %17s  %s\n", "scene", "mean ms", "worst ms", "yardstick ms",
           "ratio", "with collapse", "work done");
    for (scene which = 0; which < SCENE_COUNT; which++) {
        if (!bench_is_wanted(options, scene_name(which))) continue;
        bench_timing best = {0}, collapsing = {0};
        double yardstick = INFINITY, consumed = 0;
        for (int run = 0; run < options->runs; run++) {
            yardstick = fmin(yardstick, bench_yardstick_ms(scene_name(which), def.width, def.height,
                                                           BENCH_TICKS));
            best = bench_better(best, run_scene(which, &def, &consumed));
            collapsing = bench_better(collapsing, run_scene(which, &by_default, NULL));
        }
        printf("%-10s %9.4f %9.4f %13.3f %6.1fx %9.4f %6.1fx", scene_name(which), best.mean_ms,
               best.worst_ms, yardstick, yardstick / best.mean_ms, collapsing.mean_ms,
               yardstick / collapsing.mean_ms);
        if (which == SCENE_INFERNO)
            printf("  %.1f%% of the wood is alight or gone", 100 * consumed);
        if (which == SCENE_CORRODE) printf("  %.1f%% of the stone is gone", 100 * consumed);
        putchar('\n');
    }
}

static void compare_threads(const bench_options *options, scene which, int width, int height) {
    ash_world_def def = bench_world_def(options);
    def.width = width;
    def.height = height;
    bench_timing best[2] = {{0}};
    for (int run = 0; run < 2 * options->runs; run++) {
        def.threads = 1 + run % 2;
        best[run % 2] = bench_better(best[run % 2], run_scene(which, &def, NULL));
    }
    printf("%-10s %5dx%-5d %11.4f %12.4f %7.2fx\n", scene_name(which), width, height,
           best[0].mean_ms, best[1].mean_ms, best[0].mean_ms / best[1].mean_ms);
}

void bench_threads(const bench_options *options) {
    printf("%-10s %-11s %11s %12s %8s\n", "scene", "   size", "1 thread ms", "2 threads ms",
           "speed-up");
    for (scene which = 0; which < SCENE_CALM; which++)
        if (bench_is_wanted(options, scene_name(which)))
            compare_threads(options, which, options->width, options->height);
    for (scene which = 0; which < SCENE_COUNT; which++)
        if (bench_is_wanted(options, scene_name(which))) compare_threads(options, which, 320, 180);
}
