// The busy scenes with other materials in the same places.
#include "bench.h"

#include <math.h>
#include <stdio.h>

static const struct {
    scene layout;
    const char *names[STUFF_COUNT];
} mixes[] = {
    {SCENE_AVALANCHE, {[SAND] = "gravel"}},
    {SCENE_AVALANCHE, {[SAND] = "salt"}},
    {SCENE_AVALANCHE, {[SAND] = "water"}},
    {SCENE_SLOSH, {[SAND] = "coal", [WATER] = "brine", [OIL] = "alcohol"}},
    {SCENE_SLOSH, {[SAND] = "sawdust", [WATER] = "mercury", [OIL] = "honey"}},
    {SCENE_SLOSH, {[SAND] = "dirt"}},
    {SCENE_SLOSH, {[SAND] = "snow"}},
    {SCENE_INFERNO, {[WOOD] = "rubber"}},
    {SCENE_INFERNO, {[WOOD] = "plant", [FIRE] = "blue_fire"}},
    {SCENE_INFERNO, {[WOOD] = "coal"}},
    {SCENE_CORRODE, {[STONE] = "wood"}},
    {SCENE_CORRODE, {[STONE] = "concrete"}},
    {SCENE_CORRODE, {[STONE] = "glass"}},
};

void bench_mixes(const bench_options *options) {
    const ash_world_def def = bench_world_def(options);
    printf("%-10s %9s %13s %7s  %s\n", "scene", "mean ms", "yardstick ms", "ratio", "with");
    for (size_t i = 0; i < sizeof mixes / sizeof *mixes; i++) {
        const scene layout = mixes[i].layout;
        if (!bench_is_wanted(options, scene_name(layout))) continue;
        bench_timing best = {0};
        double yardstick = INFINITY;
        for (int run = 0; run < options->runs; run++) {
            yardstick = fmin(yardstick, bench_yardstick_ms(scene_name(layout), def.width,
                                                           def.height, BENCH_TICKS));
            ash_world *world = bench_world_of(layout, &def, mixes[i].names);
            best = bench_better(best, bench_time_ticks(world, BENCH_TICKS));
            ash_world_destroy(world);
        }
        printf("%-10s %9.4f %13.3f %6.1fx ", scene_name(layout), best.mean_ms, yardstick,
               yardstick / best.mean_ms);
        for (stuff kind = 0; kind < STUFF_COUNT; kind++)
            if (mixes[i].names[kind]) printf(" %s", mixes[i].names[kind]);
        putchar('\n');
    }
}
