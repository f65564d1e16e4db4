// Heat and blasts at their busiest.
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 1024, TICKS = 600, CHARGES = 200 };
static const double MEAN_BUDGET = 0.6, WORST_BUDGET = 2;

static void draw(ash_world *world, const char *material, ash_shape shape) {
    bench_check(ash_draw(world, shape, ash_material_named(world, material)));
}

// Side by side and to the brim, so that the lava runs under the water for the whole time.
static void set_up_lava(ash_world *world) {
    draw(world, "lava", ash_rect(0, 0, SIDE / 2, SIDE));
    draw(world, "water", ash_rect(SIDE / 2, 0, SIDE / 2, SIDE));
}

// Shelves of stone under sand. On each, kegs of 100 cells stand within reach of each other.
static void set_up_chain(ash_world *world) {
    enum { SHELVES = 5, SPACING = 20, KEG = 10, PITCH = SIDE / SHELVES };
    for (int shelf = 1; shelf <= SHELVES; shelf++) {
        const int top = shelf * PITCH - 50;
        draw(world, "stone", ash_rect(0, top, SIDE, 40));
        for (int keg = 0; keg < CHARGES / SHELVES; keg++) {
            const int left = 100 + keg * SPACING;
            draw(world, "sand", ash_rect(left - 2, top - KEG, KEG + 4, KEG));
            draw(world, "gunpowder", ash_rect(left, top - KEG, KEG, KEG));
        }
        bench_check(ash_ignite(world, ash_circle(100 + KEG / 2, top - KEG / 2, 1)));
    }
}

static int count_blasts(const ash_world *world) {
    int count, blasts = 0;
    const ash_event *events = ash_world_events(world, &count);
    for (int i = 0; i < count; i++) blasts += events[i].kind == ASH_EVENT_BLAST;
    return blasts;
}

// Runs are identical, so each tick's best time over all runs is kept. A chain is timed up to its
// last blast. Returns how many ticks count.
static int time_ticks(ash_world *world, double *best_ms, int *blasts) {
    int last_blast = TICKS - 1;
    *blasts = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        best_ms[tick] = fmin(best_ms[tick], bench_time_ticks(world, 1).mean_ms);
        const int more = count_blasts(world);
        if (more) last_blast = tick;
        *blasts += more;
    }
    return last_blast + 1;
}

static void measure(const bench_options *options, const char *name, void (*set_up)(ash_world *),
                    double unit) {
    ash_world_def def = bench_world_def(options);
    def.width = def.height = SIDE;
    def.collapse = true;
    double best_ms[TICKS], mean = 0, worst = 0;
    int64_t counts[ASH_MAX_MATERIALS], stone = 0;
    int ticks = 0, blasts = 0;
    for (int tick = 0; tick < TICKS; tick++) best_ms[tick] = INFINITY;
    for (int run = 0; run < options->runs; run++) {
        ash_world *world = bench_create(&def);
        set_up(world);
        ash_world_count(world, counts);
        stone = -counts[ash_material_named(world, "stone")];
        ticks = time_ticks(world, best_ms, &blasts);
        ash_world_count(world, counts);
        stone += counts[ash_material_named(world, "stone")];
        ash_world_destroy(world);
    }
    for (int tick = 0; tick < ticks; tick++) {
        mean += best_ms[tick] / ticks;
        worst = fmax(worst, best_ms[tick]);
    }
    printf("%-6s %6d %8.3f %6.2f %7.2f %9.3f %6.2f %7.2f %7d %+7lld\n", name, ticks, mean,
           mean / unit, MEAN_BUDGET, worst, worst / unit, WORST_BUDGET, blasts, (long long)stone);
}

void bench_heat(const bench_options *options) {
    const double unit = bench_slosh_ms(options);
    printf("%dx%d, one thread; shares are of %.2f ms\n", SIDE, SIDE, unit);
    printf("%-6s %6s %8s %6s %7s %9s %6s %7s %7s %7s\n", "scene", "ticks", "mean ms", "share",
           "budget", "worst ms", "share", "budget", "blasts", "stone");
    measure(options, "lava", set_up_lava, unit);
    measure(options, "chain", set_up_chain, unit);
}
