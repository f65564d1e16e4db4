// What shots and paths cost, in a cave of 512×512 cells.
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 512, STOREY = 64, SHOTS = 2000, CROWD = 100, SEARCHES = 20 };

// Bumpy floors with a gap at alternate ends, so that the way from top to bottom crosses all of
// each.
static ash_world *make_cave(const bench_options *options, const char *filling) {
    ash_world_def def = bench_world_def(options);
    def.width = def.height = SIDE;
    ash_world *world = bench_create(&def);
    const ash_material wall = ash_material_named(world, "wall");
    bench_check(ash_draw(world, ash_rect(0, 0, SIDE, SIDE), ash_material_named(world, filling)));
    for (int storey = 1; storey <= SIDE / STOREY; storey++) {
        const int left = storey % 2 ? 0 : 40, y = storey * STOREY - 8;
        bench_check(ash_draw(world, ash_rect(left, y, SIDE - 40, 8), wall));
        for (int i = 0; i < 8; i++) {
            const int x = left + 30 + i * 54 + (i + storey) * 7 % 20, size = 5 + (i * storey) % 9;
            bench_check(ash_draw(
                world, i % 2 ? ash_circle(x, y, size) : ash_rect(x, y - size, 9, size), wall));
        }
    }
    bench_time_ticks(world, 30);
    return world;
}

static void print_row(const char *name, double ms, double slosh_ms, const char *budget) {
    printf("%-44s %10.1f %12.3f %8s\n", name, ms * 1000, ms / slosh_ms, budget);
}

// The shots bounce for ever, so all of them are there for every tick. The crowd's own time is left
// out.
static double shots_ms(const bench_options *options, int radius, int crowd) {
    ash_world *world = make_cave(options, "air");
    for (int i = 0; i < crowd; i++) {
        ash_character_def def =
            ash_default_character_def((float)(50 + i * 37 % 400), (float)(30 + i % 8 * STOREY));
        def.traits.harm[ASH_CAUSE_SHOT] = 0;
        ash_character_create(world, &def, NULL);
    }
    bench_time_ticks(world, BENCH_TICKS);
    double without = INFINITY, with = INFINITY;
    for (int run = 0; run < options->runs; run++)
        without = fmin(without, bench_time_ticks(world, 10).mean_ms);
    for (int i = 0; i < SHOTS; i++) {
        ash_shot_def def =
            ash_default_shot_def((float)(20 + i * 37 % 470), (float)(28 + i % 8 * STOREY),
                                 8 * cosf((float)i), 8 * sinf((float)i));
        def.traits.radius = radius;
        def.traits.bounces = def.traits.pierces = def.traits.lifetime = 100000;
        def.traits.restitution = 1;
        ash_shot_create(world, &def, NULL);
    }
    for (int run = 0; run < 6 * options->runs; run++)
        with = fmin(with, bench_time_ticks(world, 10).mean_ms);
    if (ash_world_shots(world, NULL, 0) != SHOTS) bench_give_up("shots were lost");
    ash_world_destroy(world);
    return with - without;
}

static double path_ms(const bench_options *options, ash_mover mover, bool reachable) {
    ash_world *world = make_cave(options, mover == ASH_MOVER_SWIMMER ? "water" : "air");
    if (!reachable)
        bench_check(ash_draw(world, ash_rect(80, SIDE - STOREY, 2, STOREY),
                             ash_material_named(world, "wall")));
    ash_path_def def = ash_default_path_def(world, 0, 10, SIDE);
    def.mover = mover;
    def.x = 10;
    def.y = STOREY - 8;
    def.margin = SIDE;
    double best = INFINITY;
    for (int i = 0; i < SEARCHES * options->runs; i++) {
        ash_path path;
        const double start = bench_now_ms();
        bench_check(ash_world_find_path(world, &def, &path));
        best = fmin(best, bench_now_ms() - start);
        if (path.found != reachable) bench_give_up("the search came to the wrong end");
    }
    ash_world_destroy(world);
    return best;
}

void bench_combat(const bench_options *options) {
    const double slosh_ms = bench_slosh_ms(options);
    printf("%-44s %10s %12s %8s\n", "a winding cave of 512x512", "us", "slosh ticks", "budget");
    print_row("2,000 points bounce at 8 cells a tick", shots_ms(options, 0, 0), slosh_ms, "0.1");
    print_row("the same through 100 characters", shots_ms(options, 0, CROWD), slosh_ms, "0.1");
    print_row("2,000 discs of radius 2", shots_ms(options, 2, 0), slosh_ms, "0.1");
    print_row("a walker's path through all of it", path_ms(options, ASH_MOVER_WALKER, true),
              slosh_ms, "0.05");
    print_row("the same with the goal walled off", path_ms(options, ASH_MOVER_WALKER, false),
              slosh_ms, "0.05");
    print_row("a flyer's path", path_ms(options, ASH_MOVER_FLYER, true), slosh_ms, "0.05");
    print_row("a swimmer's path", path_ms(options, ASH_MOVER_SWIMMER, true), slosh_ms, "0.05");
}
