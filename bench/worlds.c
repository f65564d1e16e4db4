// The scenes in worlds/, which mix the features, on one thread and on two.
#include "bench.h"

#include <glob.h>
#include <stdio.h>

static bench_body_timing time_scene(const bench_options *options, const ash_scene *loaded,
                                    int threads) {
    ash_world_def def = ash_scene_world_def(loaded);
    def.simd = options->simd;
    def.threads = threads;
    bench_body_timing timing = {0};
    for (int run = 0; run < options->runs; run++) {
        ash_error error;
        ash_world *world = ash_scene_start(loaded, &def, &error);
        if (!world) bench_give_up(error.message);
        bench_time_bodies(&timing, world, (int)ash_scene_ticks(loaded));
    }
    return timing;
}

void bench_worlds(const bench_options *options) {
    const double unit = bench_slosh_ms(options);
    printf("In slosh ticks of %.2f ms; the worst tick's budget is 2\n", unit);
    printf("%-10s %6s %6s %23s\n", "scene", "mean", "worst", "speed-up on two threads");
    glob_t files;
    if (glob(WORLDS_FOLDER "/*.yaml", 0, NULL, &files)) bench_give_up("bench/worlds is missing");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char name[32];
        sscanf(strrchr(files.gl_pathv[i], '/'), "/%31[^.]", name);
        if (!bench_is_wanted(options, name)) continue;
        ash_error error;
        ash_scene *loaded = ash_scene_load_file(files.gl_pathv[i], NULL, &error);
        if (!loaded) bench_give_up(error.message);
        const bench_body_timing one = time_scene(options, loaded, 1);
        printf("%-10s %6.2f %6.2f %22.2fx\n", name, one.mean_ms / unit, one.worst_ms / unit,
               one.mean_ms / time_scene(options, loaded, 2).mean_ms);
        fflush(stdout);
        ash_scene_destroy(loaded);
    }
    globfree(&files);
}
