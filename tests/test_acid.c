// How acid eats and is spent.
#include "stage.h"

// Acid in a glass shaft over a victim; returns how many cells it ate.
static int eaten(const char *victim, int acid_rows, int ticks, uint64_t seed) {
    ash_world *world = stage(40, 100, seed);
    put(world, victim, ash_rect(0, 50, 40, 50));
    put(world, "acid", ash_rect(0, 50 - acid_rows, 40, acid_rows));
    run(world, ticks);
    const int gone = 40 * 50 - count(world, victim);
    if (ticks > 1000) assert_int_equal(count(world, "acid"), 0);
    ash_world_destroy(world);
    return gone;
}

static void twice_the_acid_eats_twice_the_stone_and_is_then_gone(void **state) {
    const int once = eaten("stone", 8, 2000, 1), twice = eaten("stone", 16, 2000, 2);
    assert_between(once, 0.85 * 320, 1.1 * 320);
    assert_between((double)twice / once, 1.85, 2.2);
}

static void a_cell_of_acid_eats_a_cell_in_about_a_second(void **state) {
    const char *const victims[] = {"stone", "wood"};
    for (int v = 0; v < 2; v++) {
        ash_world *world = stage(400, 20, v);
        put(world, victims[v], ash_rect(0, 10, 400, 10));
        for (int x = 0; x < 400; x += 4) put(world, "acid", ash_rect(x, 9, 1, 1));
        run(world, 75);
        assert_between(4000 - count(world, victims[v]), 90, 100);
        ash_world_destroy(world);
    }
}

static void acid_spends_charge_as_its_victim_loses_health(void **state) {
    ash_world *world = stage(1, 2, 1);
    put(world, "acid", ash_rect(0, 0, 1, 1));
    put(world, "stone", ash_rect(0, 1, 1, 1));
    while (ash_world_cell(world, 0, 1).life == 1 && ash_world_tick(world) < 200) run(world, 1);
    assert_between(ash_world_cell(world, 0, 1).life, 0.1, 0.99);
    assert_between(ash_world_cell(world, 0, 0).life - ash_world_cell(world, 0, 1).life, -0.01,
                   0.01);
    ash_world_destroy(world);
}

static void what_has_no_health_cannot_be_damaged(void **state) {
    const char *const materials[] = {"wall", "glass", "water"};
    for (int m = 0; m < 3; m++) {
        ash_world *world = stage(30, 30, m);
        put(world, materials[m], ash_rect(0, 20, 30, 10));
        put(world, "acid", ash_rect(0, 10, 30, 10));
        run(world, 600);
        assert_true(count(world, materials[m]) >= 300);
        ash_world_destroy(world);
    }
}

// The longest stretch of open cells in a row with stone at most two rows apart above and below.
static int longest_gallery(const ash_world *world, int width, int height) {
    int longest = 0;
    for (int y = 2; y < height - 2; y++) {
        for (int x = 0, length = 0; x < width; x++) {
            const bool low = !is(world, x, y, "stone") && is(world, x, y - 1, "stone") &&
                             (is(world, x, y + 1, "stone") || is(world, x, y + 2, "stone"));
            length = low ? length + 1 : 0;
            if (length > longest) longest = length;
        }
    }
    return longest;
}

static void acid_leaves_a_rounded_pit_with_no_galleries(void **state) {
    for (int seed = 0; seed < 6; seed++) {
        ash_world *world = stage(160, 160, seed);
        put(world, "stone", ash_rect(0, 40, 160, 120));
        put(world, "wall", ash_rect(0, 0, 160, 40));
        put(world, "air", ash_rect(72, 0, 16, 40));
        if (seed % 2) pour(world, "acid", ash_rect(79, 20, 2, 1), 600);
        if (seed % 2 == 0) put(world, "acid", ash_rect(72, 0, 16, 40));
        run(world, 3000);
        assert_between(longest_gallery(world, 160, 160), 0, 6);

        int depth = 0, widest = 0;
        for (int open; (open = 160 - count_in(world, "stone", 0, 40 + depth, 160, 1)) > 0; depth++)
            if (open > widest) widest = open;
        assert_true(widest > 18);
        assert_true(depth > (widest - 16) * 0.75);
        assert_true(160 - count_in(world, "stone", 0, 40 + depth - 2, 160, 1) < widest * 0.7);
        ash_world_destroy(world);
    }
}

static double total_charge(const ash_world *world, int width, int height) {
    double charge = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (is(world, x, y, "acid")) charge += ash_world_cell(world, x, y).life;
    return charge;
}

static void water_dilutes_acid_into_water(void **state) {
    ash_world *world = stage(30, 30, 1);
    put(world, "water", ash_rect(0, 0, 30, 30));
    put(world, "acid", ash_rect(10, 5, 10, 10));
    double charge = 100;
    int water = 800;
    for (int tick = 0; tick < 3000; tick += 10) {
        run(world, 10);
        assert_true(total_charge(world, 30, 30) <= charge + 1e-4);
        assert_true(count(world, "water") >= water);
        charge = total_charge(world, 30, 30);
        water = count(world, "water");
        assert_int_equal(water + count(world, "acid"), 900);
    }
    assert_int_equal(water, 900);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twice_the_acid_eats_twice_the_stone_and_is_then_gone),
        cmocka_unit_test(a_cell_of_acid_eats_a_cell_in_about_a_second),
        cmocka_unit_test(acid_spends_charge_as_its_victim_loses_health),
        cmocka_unit_test(what_has_no_health_cannot_be_damaged),
        cmocka_unit_test(acid_leaves_a_rounded_pit_with_no_galleries),
        cmocka_unit_test(water_dilutes_acid_into_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
