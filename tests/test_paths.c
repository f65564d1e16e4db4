// Paths, each of which a real character then follows, and connected regions.
#include "player.h"

#include <math.h>

static ash_path path_for(const ash_world *world, const ash_path_def *def) {
    ash_path path;
    assert_int_equal(ash_world_find_path(world, def, &path), ASH_OK);
    return path;
}

static ash_path path_to(const ash_world *world, ash_character who, float x, float y) {
    const ash_path_def def = ash_default_path_def(world, who, x, y);
    return path_for(world, &def);
}

static ash_progress follow(ash_world *world, ash_character who, ash_path *path) {
    ash_progress progress;
    for (int tick = 0; (progress = ash_character_follow(world, who, path)) == ASH_PROGRESS_MOVING;
         tick++) {
        assert_true(tick < 5000);
        run(world, 1);
    }
    return progress;
}

static void assert_follows(ash_world *world, ash_character who, ash_path path, float x, float y) {
    assert_true(path.found);
    if (follow(world, who, &path) != ASH_PROGRESS_ARRIVED)
        fail_msg("lost at %g, %g, on the way to %g, %g", get(world, who).x, get(world, who).y,
                 path.waypoints[path.next].x, path.waypoints[path.next].y);
    assert_between(get(world, who).x, x - 3, x + 3);
    assert_between(get(world, who).y, y - 3, y + 3);
    assert_true(get(world, who).health == 100);
}

static void a_walker_climbs_jumps_swims_and_drops(void **state) {
    ash_world *world = level();
    put(world, "wall", ash_circle(40, FLOOR + 6, 14));
    put(world, "wall", ash_rect(70, FLOOR - 20, 20, 20));
    put(world, "water", ash_rect(90, FLOOR - 16, 60, 16));
    put(world, "wall", ash_rect(150, FLOOR - 24, 6, 24));
    put(world, "wall", ash_rect(172, FLOOR - 42, 8, 2));
    put(world, "wall", ash_rect(196, FLOOR - 60, 30, 60));
    const ash_character hero = hero_at(world, 10, FLOOR);
    assert_follows(world, hero, path_to(world, hero, 280, 20), 280, FLOOR);
    ash_path back = path_to(world, hero, 10, FLOOR);
    assert_false(back.found);
    assert_int_equal(follow(world, hero, &back), ASH_PROGRESS_ARRIVED);
    assert_true(fabsf(get(world, hero).x - 229) < 0.5f);
    ash_world_destroy(world);
}

static void it_jumps_a_pool_that_would_hurt_it_and_wades_one_that_would_not(void **state) {
    ash_world *world = level();
    put(world, "air", ash_rect(100, FLOOR, 20, 2));
    put(world, "acid", ash_rect(100, FLOOR + 1, 20, 1));
    const ash_character hero = hero_at(world, 50, FLOOR);
    ash_path_def def = ash_default_path_def(world, hero, 200, FLOOR);
    def.traits.harm[ASH_CAUSE_CORROSION] = 0;
    assert_int_equal(path_for(world, &def).count, 2);
    const ash_material acid = ash_material_named(world, "acid");
    def.avoids = &acid;
    def.avoid_count = 1;
    assert_int_equal(path_for(world, &def).count, 5);
    assert_follows(world, hero, path_to(world, hero, 200, FLOOR), 200, FLOOR);
    put(world, "fire", ash_rect(160, 40, 80, 60));
    assert_true(path_to(world, hero, 280, FLOOR).found);
    ash_world_destroy(world);
}

static void size_decides_and_a_change_of_terrain_counts_at_once(void **state) {
    ash_world *world = level();
    put(world, "stone", ash_rect(100, 0, 10, FLOOR - 11));
    const ash_character hero = hero_at(world, 50, FLOOR);
    assert_false(path_to(world, hero, 200, FLOOR).found);
    ash_damage(world, ash_rect(100, FLOOR - 12, 10, 1), 1000, NULL);
    put(world, "stone", ash_rect(105, FLOOR - 5, 1, 2)); // A speck stops nobody.
    ash_path path = path_to(world, hero, 200, FLOOR);
    assert_true(path.found);
    put(world, "stone", ash_rect(100, 0, 1, FLOOR));
    assert_int_equal(follow(world, hero, &path), ASH_PROGRESS_LOST);
    ash_world_destroy(world);
}

// From some of these places, the error of its takeoff would put its head under the ledge.
static void a_jump_past_an_overhang_allows_for_an_inexact_takeoff(void **state) {
    for (int start = 0; start < 20; start++) {
        ash_world *world = stage(64, 64, 1);
        put(world, "wall", ash_rect(0, 42, 24, 7));
        ash_character_def def = ash_default_character_def(4 + start, 64);
        def.traits.width = 4;
        def.traits.height = 10;
        def.traits.speed = 1.4f;
        def.traits.jump_height = 26;
        def.traits.gravity_scale = 0.5f;
        const ash_character who = character_from(world, &def);
        run(world, 10);
        assert_follows(world, who, path_to(world, who, 10, 42), 10, 42);
        ash_world_destroy(world);
    }
}

static ash_world *maze(const char *filling) {
    ash_world *world = stage(200, 100, 1);
    put(world, filling, ash_rect(0, 0, 200, 100));
    for (int i = 1; i < 5; i++) put(world, "wall", ash_rect(40 * i, i % 2 * 12, 3, 88));
    return world;
}

static void a_flyer_and_a_swimmer_pass_gaps_of_their_own_size(void **state) {
    for (int swims = 0; swims < 2; swims++) {
        ash_world *world = maze(swims ? "water" : "air");
        ash_character_def def = ash_default_character_def(10, 50);
        def.traits.gravity_scale = swims;
        const ash_character who = character_from(world, &def);
        ash_path_def way = ash_default_path_def(world, who, 190, 50);
        way.mover = ASH_MOVER_SWIMMER;
        assert_int_equal(path_for(world, &way).found, swims);
        if (!swims) way.mover = ASH_MOVER_FLYER;
        const ash_path path = path_for(world, &way);
        assert_between(path.length, 390, 440);
        way.traits.height++;
        assert_false(path_for(world, &way).found);
        assert_follows(world, who, path, 190, 50);
        ash_world_destroy(world);
    }
}

static ash_world *cave(uint64_t *random) {
    ash_world *world = stage(256, 160, 1);
    for (int i = 0; i < 24; i++) {
        const int x = random_below(random, 256), y = 30 + random_below(random, 140),
                  size = 3 + random_below(random, 14);
        put(world, "wall", i % 2 ? ash_circle(x, y, size) : ash_rect(x, y, 3 * size, 1 + i % 7));
    }
    return world;
}

static void characters_of_many_kinds_get_through_random_caves(void **state) {
    int found = 0, at_once = 0;
    for (uint64_t trial = 0, random = 1; trial < 90; trial++) {
        ash_world *world = cave(&random);
        ash_character_def def = ash_default_character_def(random_below(&random, 256), 160);
        def.traits.width = 3 + random_below(&random, 6);
        def.traits.height = 5 + random_below(&random, 10);
        def.traits.speed = 0.6f + 0.4f * random_below(&random, 4);
        def.traits.jump_height = 20 + random_below(&random, 20);
        def.traits.gravity_scale = trial % 3 * 0.5f;
        const ash_character who = character_from(world, &def);
        run(world, 10);
        const float x = random_below(&random, 256), y = random_below(&random, 120);
        ash_path path = path_to(world, who, x, y);
        if (path.found && get(world, who).health == 100) {
            int tries = 1;
            for (; tries < 5 && follow(world, who, &path) == ASH_PROGRESS_LOST; tries++) {
                path = path_to(world, who, x, y);
            }
            if (tries == 5) fail_msg("trial %d never arrives", (int)trial);
            found++, at_once += tries == 1;
        }
        ash_world_destroy(world);
    }
    assert_true(found > 50 && at_once > found * 0.98);
}

static void a_path_holds_while_the_live_area_moves(void **state) {
    ash_world *world =
        world_of_scene("{size: [384, 192], endless: true, draw: [{focus: [-900000, 7000]},"
                       "{material: wall, rect: [-900300, 7020, 600, 9]},"
                       "{material: wall, rect: [-899950, 7002, 9, 18]},"
                       "{focus: [-899920, 7000], tick: 30}]}");
    const ash_character hero = hero_at(world, -900000, 7020);
    assert_follows(world, hero, path_to(world, hero, -899900, 7020), -899900, 7020);
    ash_world_destroy(world);
}

static void senseless_searches_are_refused(void **state) {
    ash_world *world = level();
    ash_path path;
    ash_path_def def = ash_default_path_def(world, 0, NAN, 0);
    assert_int_equal(ash_world_find_path(world, &def, &path), ASH_ERROR_ARGUMENT);
    def = ash_default_path_def(world, 0, 1e6f, -1e6f);
    assert_false(path_for(world, &def).found);
    def.traits.height = 128;
    path = path_for(world, &def);
    assert_int_equal(path.count, 0);
    assert_int_equal(ash_character_follow(world, hero_at(world, 9, FLOOR), &path),
                     ASH_PROGRESS_LOST);
    ash_world_destroy(world);
}

static void a_region_is_what_hangs_together(void **state) {
    ash_world *world = level();
    put(world, "gold", ash_rect(10, 10, 20, 20));
    put(world, "air", ash_rect(12, 12, 16, 16));
    put(world, "gold", ash_rect(30, 30, 2, 2));
    put(world, "gold", ash_rect(40, 10, 5, 5));
    const ash_region region = {-5, 0, 60, 50};
    ash_material cells[60 * 50];
    ash_connected found;
    assert_int_equal(ash_world_find_connected(world, 20, 20, region, NULL, false, NULL, &found),
                     ASH_OK);
    assert_true(found.cells == 256 && found.enclosed && found.bounds.x == 12 &&
                found.bounds.height == 16);
    ash_world_find_connected(world, 5, 5, region, NULL, false, NULL, &found);
    assert_true(found.cells == 55 * 50 - 429 && !found.enclosed);
    ash_world_find_connected(world, 10, 10, region, NULL, false, NULL, &found);
    assert_int_equal(found.cells, 144);
    const ash_filter terrain = ash_default_filter(ASH_MATCH_TERRAIN);
    ash_world_find_connected(world, 10, 10, region, &terrain, true, cells, &found);
    assert_int_equal(ash_damage(world, ash_stamp(-5, 0, 60, 50, cells), 1000, NULL), 148);
    ash_world_find_connected(world, 10, 10, region, &terrain, true, cells, &found);
    assert_int_equal(found.cells, 0);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_climbs_jumps_swims_and_drops),
        cmocka_unit_test(it_jumps_a_pool_that_would_hurt_it_and_wades_one_that_would_not),
        cmocka_unit_test(size_decides_and_a_change_of_terrain_counts_at_once),
        cmocka_unit_test(a_jump_past_an_overhang_allows_for_an_inexact_takeoff),
        cmocka_unit_test(a_flyer_and_a_swimmer_pass_gaps_of_their_own_size),
        cmocka_unit_test(characters_of_many_kinds_get_through_random_caves),
        cmocka_unit_test(a_path_holds_while_the_live_area_moves),
        cmocka_unit_test(senseless_searches_are_refused),
        cmocka_unit_test(a_region_is_what_hangs_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
