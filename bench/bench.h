// The benchmark. Each section times Ashfall and the yardstick, a plain reference engine, in turn,
// and keeps the best of several runs of each, so that a ratio does not depend on what else the
// machine was doing.
#pragma once

#include "ashfall/ashfall.h"
#include "yardstick/scenes.h"

typedef struct bench_options {
    int width, height; // Of the sand scenes.
    int runs;
    int threads; // For the sections bodies and play.
    ash_simd simd;
    const char *only_scene; // NULL for all.
} bench_options;

enum { BENCH_TICKS = 60 };

typedef void bench_section(const bench_options *options);
bench_section bench_combat, bench_sand, bench_mixes, bench_threads, bench_scale, bench_bodies,
    bench_play, bench_heat, bench_circuits, bench_paint, bench_light, bench_patterns, bench_queries,
    bench_fires, bench_endless, bench_saves, bench_rollback, bench_worlds;

static inline bool bench_is_wanted(const bench_options *options, const char *name) {
    return !options->only_scene || strcmp(options->only_scene, name) == 0;
}

double bench_now_ms(void);

// One run of the yardstick on a scene, "doom" or "blur": milliseconds a tick.
double bench_yardstick_ms(const char *name, int width, int height, int ticks);

// The unit that most budgets are stated in: the best yardstick tick of slosh at 1024×1024.
double bench_slosh_ms(const bench_options *options);

_Noreturn void bench_give_up(const char *cause);

// These exit with a message on failure.
ash_world *bench_create(const ash_world_def *def);
void bench_check(ash_status status);

// The default world, but with no collapse, and with the size and instruction set of the options.
ash_world_def bench_world_def(const bench_options *options);

ash_world *bench_scene_world(scene which, const ash_world_def *def);

// A scene's world, with its materials replaced where `names` has an entry.
ash_world *bench_world_of(scene which, const ash_world_def *def,
                          const char *const names[STUFF_COUNT]);

// A square world that is empty but for one small fire at the middle of its floor.
ash_world *bench_campfire_world(const bench_options *options, int side);

// The best time of several paints.
double bench_paint_ms(ash_world *world, ash_view view, int runs);

typedef struct bench_timing {
    double mean_ms, worst_ms;
} bench_timing;

bench_timing bench_time_ticks(ash_world *world, int ticks);

// The one with the lower mean. A zeroed `best` stands for none yet.
bench_timing bench_better(bench_timing best, bench_timing next);

// Runs are identical, so each tick's best time over all of them is kept.
enum { MOST_BODY_TICKS = 2000 };
typedef struct bench_body_timing {
    double best_ms[MOST_BODY_TICKS];
    double mean_ms, worst_ms;
    double awake; // Bodies, on average.
    int pieces;   // That broke off, or fell from the terrain.
} bench_body_timing;

// Adds a run to a timing that starts zeroed, and destroys the world.
void bench_time_bodies(bench_body_timing *timing, ash_world *world, int ticks);

void bench_print_body_header(const bench_options *options, double slosh_ms);
void bench_print_body_row(const char *name, const bench_body_timing *timing, double slosh_ms,
                          const char *mean_budget, const char *worst_budget);
