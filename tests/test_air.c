// Air with momentum: flames, smoke and what stirs them. test_wind.c has wind and fans.
#include "stage.h"

#include <math.h>

static const char *const LASTING_SMOKE = "smoke: {lifetime: {ticks: 900}}";

// The standard deviation of a material's columns in some rows, over some ticks.
static double mean_width(ash_world *world, const char *material, int top, int rows, int ticks) {
    double cells = 0, squares = 0;
    for (int tick = 0; tick < ticks; tick += 4) {
        run(world, 4);
        double count = 0, sum = 0, square = 0;
        for (int x = 0; x < ash_world_get_def(world).width; x++) {
            const int here = count_in(world, material, x, top, 1, rows);
            count += here, sum += here * x, square += here * x * x;
        }
        cells += count;
        squares += count ? square - sum * sum / count : 0;
    }
    return sqrt(squares / cells);
}

static void flames_draw_together_into_a_tongue(void **state) {
    double widths[2];
    for (int currents = 0; currents < 2; currents++) {
        ash_world_def def = stage_def(200, 200, 1);
        def.currents = currents;
        ash_world *world = stage_from(&def);
        put_burning(world, "wood", ash_rect(70, 170, 60, 30));
        run(world, 100);
        widths[currents] = mean_width(world, "fire", 130, 20, 200);
        ash_world_destroy(world);
    }
    assert_between(widths[1] / widths[0], 0.15, 0.6);
}

// Its top is a cap, and its rim hangs down round a hollow.
static void a_puff_of_smoke_rolls_into_a_mushroom(void **state) {
    for (int seed = 0; seed < 4; seed++) {
        ash_world *world = stage_with(LASTING_SMOKE, 200, 300, seed);
        put(world, "smoke", ash_circle(100, 260, 20));
        run(world, 80);
        const extent puff = extent_of(world, "smoke");
        const int x = (int)puff.mean_x, y = (int)puff.mean_y;
        const int hollow = count_in(world, "smoke", x - 6, y + 6, 12, 20);
        assert_between(y, 150, 220);
        assert_true(count_in(world, "smoke", x - 6, y - 20, 12, 20) > 3 * hollow);
        assert_true(count_in(world, "smoke", x - 36, y + 6, 24, 20) > 2 * hollow);
        assert_true(count_in(world, "smoke", x + 12, y + 6, 24, 20) > 2 * hollow);
        ash_world_destroy(world);
    }
}

static void a_plume_bends_round_a_ledge(void **state) {
    ash_world *world = stage_with(LASTING_SMOKE, 200, 300, 1);
    put(world, "stone", ash_rect(0, 180, 110, 8));
    pour(world, "smoke", ash_rect(90, 296, 12, 1), 400);
    run(world, 400);
    assert_true(ash_world_mean_flow(world, (ash_region){100, 192, 24, 16}).vx > 0.3);
    assert_true(ash_world_mean_flow(world, (ash_region){112, 168, 48, 24}).vy < -0.2);
    assert_true(count_in(world, "smoke", 0, 0, 200, 180) > 300);
    ash_world_destroy(world);
}

static void a_blast_stirs_the_air_but_not_beyond_a_wall(void **state) {
    ash_world *world = stage(300, 200, 1);
    put(world, "wall", ash_line(160, 0, 170, 199, 0));
    assert_int_equal(ash_blast(world, 140, 120, 60), ASH_OK);
    run(world, 5);
    assert_true(ash_world_mean_flow(world, (ash_region){110, 90, 40, 60}).vy < -0.5);
    assert_between(ash_world_mean_flow(world, (ash_region){180, 90, 16, 60}).vy, -0.02, 0.02);
    run_until_asleep(world, 1500);
    ash_world_destroy(world);
}

// The plume's sway averages out, and no row or column of blocks holds more of it than the next.
static void a_plume_shows_no_seams(void **state) {
    ash_world *world = stage_with(LASTING_SMOKE, 256, 400, 1);
    pour(world, "smoke", ash_rect(60, 399, 136, 1), 1000);
    run(world, 200);
    double by_row[8] = {0}, by_column[8] = {0}, total = 0;
    for (int sample = 0; sample < 100; sample++) {
        run(world, 5);
        for (int y = 128; y < 320; y++)
            for (int x = 32; x < 224; x++) {
                const bool smoke = ash_world_cell(world, x, y).material != ASH_AIR;
                by_row[y % 8] += smoke, by_column[x % 8] += smoke, total += smoke;
            }
    }
    for (int i = 0; i < 8; i++) {
        assert_between(by_row[i] / total * 8, 0.96, 1.04);
        assert_between(by_column[i] / total * 8, 0.96, 1.04);
    }
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flames_draw_together_into_a_tongue),
        cmocka_unit_test(a_puff_of_smoke_rolls_into_a_mushroom),
        cmocka_unit_test(a_plume_bends_round_a_ledge),
        cmocka_unit_test(a_blast_stirs_the_air_but_not_beyond_a_wall),
        cmocka_unit_test(a_plume_shows_no_seams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
