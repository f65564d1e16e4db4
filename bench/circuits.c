// Electricity: a circuit of 100,000 cells in a world of 1024×1024, at rest and being switched.
#include "bench.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 1024, ROWS = 100, ROW_LENGTH = 1000, TICKS = 200 };

// One wire that winds through the whole world, from a battery and a switch to a lamp.
static ash_world *make_circuit(const bench_options *options, int pitch) {
    ash_world_def def = bench_world_def(options);
    def.width = def.height = SIDE;
    ash_world *world = bench_create(&def);
    const ash_material wire = ash_material_named(world, "wire");
    for (int row = 0; row < ROWS; row++) {
        const int y = 10 + row * pitch, end = row % 2 ? 10 : 9 + ROW_LENGTH;
        bench_check(ash_draw(world, ash_rect(10, y, ROW_LENGTH, 1), wire));
        bench_check(ash_draw(world, ash_rect(end, y, 1, pitch), wire));
    }
    bench_check(ash_draw(world, ash_rect(8, 10, 1, 1), ash_material_named(world, "battery")));
    bench_check(ash_draw(world, ash_rect(9, 10, 1, 1), ash_material_named(world, "switch")));
    bench_check(
        ash_draw(world, ash_rect(10, 10 + ROWS * pitch, 1, 1), ash_material_named(world, "lamp")));
    return world;
}

// The mean of a flip and the tick after it, for those that turn the circuit on.
static double switching_ms(ash_world *world, int pitch) {
    double sum = 0;
    for (int i = 0; i < 2 * TICKS; i++) {
        const double start = bench_now_ms();
        bench_check(ash_set_switch(world, ash_circle(9, 10, 0), i % 2));
        bench_check(ash_world_step(world));
        if (i % 2) sum += bench_now_ms() - start;
        if (ash_world_is_live(world, 10, 10 + ROWS * pitch) != i % 2)
            bench_give_up("the lamp does not follow the switch");
    }
    return sum / TICKS;
}

void bench_circuits(const bench_options *options) {
    const double slosh_ms = bench_slosh_ms(options);
    printf("%-28s %12s %12s %12s %8s\n", "100,000 cells of wire", "at rest, us", "switch, us",
           "slosh ticks", "budget");
    for (int pitch = 2; pitch <= 10; pitch += 8) {
        ash_world *world = make_circuit(options, pitch);
        double switching = INFINITY, resting = INFINITY;
        for (int run = 0; run < options->runs; run++) {
            switching = fmin(switching, switching_ms(world, pitch));
            bench_time_ticks(world, 4);
            resting = fmin(resting, bench_time_ticks(world, TICKS).mean_ms);
        }
        printf("rows %2d cells apart          %12.2f %12.1f %12.3f %8s\n", pitch, resting * 1000,
               switching * 1000, switching / slosh_ms, "0.1");
        ash_world_destroy(world);
    }
}
