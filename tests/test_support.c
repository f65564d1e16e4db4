// What holds terrain up, and what falls when that goes.
#include "collapsing.h"

#include <string.h>

static void every_edge_is_support_open_or_closed(void **state) {
    const ash_shape posts[] = {ash_rect(0, 48, 30, 4), ash_rect(70, 48, 30, 4),
                               ash_rect(48, 0, 4, 30), ash_rect(48, 70, 4, 30)};
    const ash_shape roots[] = {ash_rect(0, 0, 3, 100), ash_rect(97, 0, 3, 100),
                               ash_rect(0, 0, 100, 3), ash_rect(0, 97, 100, 3)};
    for (int i = 0; i < 8; i++) {
        ash_world *world = collapsing(100, 100, i < 4 ? ASH_EDGES_OPEN : ASH_EDGES_WALL);
        const ash_shape post = posts[i % 4];
        put(world, "stone", post);
        assert_int_equal(cut(world, ash_rect(post.x + 3, post.y + 3, 1, 1)), 0);
        assert_int_equal(cut(world, roots[i % 4]), 27 * 4 - 1);
        ash_world_destroy(world);
    }
}

static void a_nick_leaves_a_hole_in_the_ground_of_an_open_world(void **state) {
    ash_world *world = collapsing(320, 180, ASH_EDGES_OPEN);
    put(world, "stone", ash_rect(0, 140, 320, 40));
    assert_int_equal(cut(world, ash_rect(160, 140, 1, 1)), 0);
    run(world, 120);
    assert_int_equal(count_in(world, "stone", 0, 140, 320, 40), 12799);
    ash_world_destroy(world);
}

// However wide the cut, and even if it takes the support itself.
static void what_is_cut_off_from_an_anchor_falls_though_it_is_the_largest(void **state) {
    const ash_shape cuts[] = {ash_rect(22, 0, 1, 60), ash_rect(20, 0, 150, 60),
                              ash_rect(10, 0, 10, 60)};
    const int left[] = {177, 30, 180};
    for (int i = 0; i < 3; i++) {
        ash_world *world = walled(220, 100);
        put(world, "wall", ash_rect(10, 20, 10, 10));
        put(world, "stone", ash_rect(20, 22, 180, 6));
        assert_int_equal(cut(world, cuts[i]), left[i] * 6);
        ash_world_destroy(world);
    }
}

static void terrain_over_the_size_limit_is_support(void **state) {
    for (int over = 0; over < 2; over++) {
        ash_world *world = walled(200, 200);
        put(world, "stone", ash_rect(20, 20, 128, ASH_MAX_LOOSE_CELLS / 128));
        put(world, "stone", ash_rect(148, 20, over, 1));
        put(world, "stone", ash_rect(80, 148, 4, 52));
        assert_int_equal(cut(world, ash_rect(80, 148, 4, 1)), over ? 0 : ASH_MAX_LOOSE_CELLS);
        ash_world_destroy(world);
    }
}

static void a_nick_moves_nothing_of_a_cup_drawn_in_mid_air(void **state) {
    ash_world *world = walled(100, 100);
    put(world, "glass", ash_rect(30, 20, 30, 20));
    put(world, "water", ash_rect(35, 20, 20, 15));
    // The post touches the cup only at the corner that is nicked, which is no hold.
    put(world, "stone", ash_rect(60, 40, 5, 60));
    assert_int_equal(cut(world, ash_rect(30, 20, 1, 1)), 0);
    assert_int_equal(cut(world, ash_rect(59, 39, 1, 1)), 0);
    run(world, 100);
    assert_int_equal(count_in(world, "glass", 30, 20, 30, 20), 298);
    assert_int_equal(count_in(world, "water", 30, 20, 30, 20), 300);
    ash_world_destroy(world);
}

static void the_largest_part_of_a_cut_piece_stays_until_it_is_a_scrap(void **state) {
    ash_world *world = walled(200, 100);
    put(world, "stone", ash_rect(20, 20, 160, 2));
    run(world, 1);
    put(world, "air", ash_rect(40, 20, 10, 2));
    assert_int_equal(cut(world, ash_rect(130, 20, 20, 2)), 2 * (20 + 30));
    assert_int_equal(cut(world, ash_rect(52, 20, 78, 2)), 0);
    run(world, 100);
    assert_int_equal(count_in(world, "stone", 0, 0, 200, 50), 4);
    cut(world, ash_rect(50, 20, 1, 1));
    run(world, 100);
    assert_int_equal(count_in(world, "stone", 0, 0, 200, 50), 0);
    ash_world_destroy(world);
}

static void one_stroke_through_two_pieces_leaves_the_largest_part_of_each(void **state) {
    ash_world *world = walled(100, 100);
    put(world, "stone", ash_rect(10, 20, 80, 4));
    put(world, "stone", ash_rect(20, 26, 30, 4));
    put(world, "stone", ash_rect(0, 32, 40, 4));
    assert_int_equal(cut(world, ash_rect(30, 0, 1, 100)), 4 * (20 + 10 + 9));
    ash_world_destroy(world);
}

static void a_plank_in_mid_air_burns_where_it_is_and_leaves_nothing_there(void **state) {
    ash_world *world = walled(100, 100);
    put(world, "wood", ash_rect(20, 20, 60, 8));
    ash_ignite(world, ash_rect(20, 20, 2, 8));
    run(world, 150);
    assert_int_equal(count_in(world, "wood", 70, 20, 10, 8), 80);
    run(world, 3000);
    assert_int_equal(count_in(world, "wood", 0, 0, 100, 50), 0);
    ash_world_destroy(world);
}

static void everything_that_one_cut_frees_falls_within_a_few_ticks(void **state) {
    ash_world *world = walled(1000, 200);
    put(world, "stone", ash_rect(0, 150, 1000, 50));
    for (int i = 0; i < 10; i++) put(world, "wood", ash_rect(5 + 100 * i, 30, 90, 120));
    int fallen = cut(world, ash_rect(0, 150, 1000, 2));
    assert_true(fallen < 10 * 90 * 120);
    for (int tick = 0; tick < 5; tick++) fallen += (int)step_for(world, ASH_EVENT_TERRAIN_FELL, 0);
    assert_int_equal(fallen, 10 * 90 * 120);
    ash_world_destroy(world);
}

enum { MAZE_WIDTH = 150, MAZE_HEIGHT = 60 };

// Counts the terrain that is joined to a cell, corners included, and has not been counted yet.
static int count_joined(const ash_world *world, bool *counted, int x, int y) {
    const ash_filter terrain = ash_default_filter(1u << ASH_SOLID);
    if (!ash_world_count_in(world, ash_rect(x, y, 1, 1), &terrain, NULL) ||
        counted[y * MAZE_WIDTH + x])
        return 0;
    counted[y * MAZE_WIDTH + x] = true;
    int cells = 1;
    for (int i = 0; i < 9; i++) cells += count_joined(world, counted, x + i % 3 - 1, y + i / 3 - 1);
    return cells;
}

static void random_damage_to_supported_terrain_leaves_none_in_the_air(void **state) {
    const ash_filter terrain = ash_default_filter(1u << ASH_SOLID);
    for (uint64_t seed = 1; seed <= 20; seed++) {
        uint64_t random = seed;
        ash_world *world = collapsing(MAZE_WIDTH, MAZE_HEIGHT, ASH_EDGES_OPEN);
        // Thin beams keep clear of each other and the sides, beside which a corner does not hold.
        for (int i = 0; i < 14; i++) {
            const bool thin = seed % 2;
            const int foot = thin ? 3 + 6 * i : random_below(&random, MAZE_WIDTH);
            const int tip = thin ? foot + 3 * (int)seed : random_below(&random, MAZE_WIDTH);
            put(world, i % 2 ? "wood" : "stone",
                ash_line(foot, MAZE_HEIGHT - 1, tip, 5, thin ? 0 : 1 + i % 2));
        }
        for (int round = 0; round < 30; round++) {
            const ash_shape spot =
                ash_circle(random_below(&random, MAZE_WIDTH), random_below(&random, MAZE_HEIGHT),
                           random_below(&random, 9));
            if (round % 3 == 1) ash_ignite(world, spot);
            if (round % 3 == 2) put(world, "acid", ash_rect(spot.x, 1, 20, 2));
            cut(world, ash_circle(spot.x + 9, spot.y, spot.radius));
            run(world, 10);
            bool counted[MAZE_WIDTH * MAZE_HEIGHT] = {0};
            int joined = 0;
            for (int i = 0; i < MAZE_WIDTH; i++)
                joined += count_joined(world, counted, i, MAZE_HEIGHT - 1) +
                          count_joined(world, counted, 0, i) +
                          count_joined(world, counted, MAZE_WIDTH - 1, i);
            assert_int_equal(
                joined,
                ash_world_count_in(world, ash_rect(0, 0, MAZE_WIDTH, MAZE_HEIGHT), &terrain, NULL));
        }
        ash_world_destroy(world);
    }
}

static void stone_that_forms_in_ice_sinks_when_the_ice_has_melted(void **state) {
    ash_world *world = walled(100, 100);
    put(world, "ice", ash_rect(20, 50, 60, 50));
    put(world, "lava", ash_rect(35, 62, 30, 20));
    run(world, 3000);
    ash_set_temperature(world, ash_rect(0, 0, 100, 100), 30);
    run(world, 600);
    const extent stone = extent_of(world, "stone");
    assert_true(stone.cells > 500);
    assert_int_equal(stone.bottom, 99);
    assert_true(stone.mean_y > 85);
    ash_world_destroy(world);
}

static void what_sets_on_sand_lies_there_whole_and_falls_when_the_sand_drains(void **state) {
    ash_world *world = walled(160, 100);
    put(world, "wall", ash_rect(0, 60, 160, 2));
    put(world, "sand", ash_rect(0, 40, 160, 20));
    put(world, "mortar", ash_rect(30, 40, 20, 5));
    put(world, "lava", ash_rect(110, 32, 12, 8));
    run(world, 3000);
    const ash_filter terrain = ash_default_filter(1u << ASH_SOLID);
    assert_int_equal(ash_world_count_in(world, ash_rect(20, 30, 40, 30), &terrain, NULL), 100);
    assert_int_equal(ash_world_bodies(world, NULL, 0), 0);
    put(world, "air", ash_rect(0, 60, 160, 2));
    run(world, 400);
    assert_int_equal(ash_world_count_in(world, ash_rect(0, 0, 160, 60), NULL, NULL), 0);
    assert_int_equal(count(world, "concrete"), 100);
    ash_world_destroy(world);
}

static void a_slab_that_set_on_gravel_tips_when_the_gravel_under_its_middle_goes(void **state) {
    ash_world *world = walled(100, 60);
    put(world, "gravel", ash_rect(0, 40, 100, 20));
    put(world, "wall", ash_rect(35, 44, 1, 16));
    put(world, "mortar", ash_rect(30, 40, 30, 3));
    run(world, 900);
    assert_int_equal(ash_world_bodies(world, NULL, 0), 0);
    assert_int_equal(cut(world, ash_rect(36, 43, 64, 17)), 90);
    ash_world_destroy(world);
}

static void seeds_sprout_only_once_they_have_landed(void **state) {
    ash_world *world = walled(120, 200);
    put(world, "dirt", ash_rect(20, 12, 80, 6));
    put(world, "seed", ash_rect(20, 10, 80, 2));
    run(world, 40);
    assert_int_equal(count(world, "seed"), 160);
    run(world, 560);
    assert_true(count(world, "plant") > 100);
    assert_true(extent_of(world, "plant").top > 140);
    ash_world_destroy(world);
}

static void plants_stand_on_dirt_and_mud_and_fall_without_it(void **state) {
    for (int mud = 0; mud < 2; mud++) {
        ash_world *world = walled(60, 160);
        put(world, "wall", ash_rect(0, 90, 60, 1));
        put(world, mud ? "mud" : "dirt", ash_rect(0, 85, 60, 5));
        for (int x = 10; x < 55; x += 5) put(world, "seed", ash_rect(x, 84, 1, 1));
        run(world, 1500);
        assert_int_equal(ash_world_bodies(world, NULL, 0), 0);
        assert_true(extent_of(world, "plant").top < 75);
        put(world, "air", ash_rect(0, 90, 60, 1));
        run(world, 400);
        assert_true(extent_of(world, "plant").top > 90);
        ash_world_destroy(world);
    }
}

static void ice_that_freezes_in_mid_pond_rises_and_ice_that_is_drawn_there_stays(void **state) {
    for (int trial = 0; trial < 3; trial++) {
        ash_world *world = walled(100, 100);
        put(world, "water", ash_rect(0, 30, 100, 70));
        run(world, trial == 1 ? 0 : 5);
        const ash_shape block = ash_rect(40, 60, 20, 14);
        if (trial < 2) ash_set_temperature(world, block, -150);
        if (trial == 2) put(world, "ice", block);
        run(world, 300);
        assert_between(extent_of(world, "ice").mean_y, trial < 2 ? 25 : 60, trial < 2 ? 45 : 74);
        ash_world_destroy(world);
    }
}

static void a_floe_freezes_in_one_piece_and_goes_down_with_the_water(void **state) {
    ash_world *world = walled(200, 120);
    put(world, "wall", ash_rect(0, 60, 200, 1));
    put(world, "water", ash_rect(0, 30, 200, 30));
    for (int tick = 0; tick < 200; tick++) {
        ash_heat(world, ash_rect(50, 30, 100, 8), -3);
        run(world, 1);
        assert_between(ash_world_bodies(world, NULL, 0), 0, 5);
    }
    const ash_filter terrain = ash_default_filter(1u << ASH_SOLID);
    assert_true(ash_world_count_in(world, ash_rect(0, 0, 200, 60), &terrain, NULL) > 600);
    put(world, "air", ash_rect(0, 60, 200, 1));
    run(world, 200);
    assert_true(extent_of(world, "ice").top > 70);
    ash_world_destroy(world);
}

static void what_freezes_onto_a_cup_in_mid_air_stays_with_it(void **state) {
    ash_world *world = walled(100, 100);
    put(world, "glass", ash_rect(30, 20, 30, 20));
    put(world, "water", ash_rect(31, 20, 28, 19));
    run(world, 5);
    ash_set_temperature(world, ash_rect(0, 0, 100, 100), -100);
    assert_int_equal(step_for(world, ASH_EVENT_TERRAIN_FELL, NULL), 0);
    run(world, 5);
    put(world, "air", ash_rect(30, 20, 1, 20));
    put(world, "air", ash_rect(59, 20, 1, 20));
    assert_int_equal(cut(world, ash_rect(30, 39, 30, 1)), 28 * 19);
    ash_world_destroy(world);
}

static void without_collapse_nothing_falls(void **state) {
    ash_world *world = stage(100, 100, 1);
    put(world, "water", ash_rect(0, 50, 100, 50));
    put(world, "stone", ash_rect(0, 20, 60, 4));
    assert_int_equal(cut(world, ash_rect(10, 20, 1, 4)), 0);
    ash_set_temperature(world, ash_rect(40, 70, 20, 14), -150);
    run(world, 30);
    assert_int_equal(ash_world_bodies(world, NULL, 0), 0);
    ash_world_destroy(world);
}

// A nick may free a twig or a thin beam, and never a cliff.
static void no_built_in_scene_loses_its_ground_to_a_nick(void **state) {
    const ash_filter terrain = ash_default_filter(1u << ASH_SOLID);
    uint64_t random = 1;
    for (int i = 0; i < ash_builtin_scene_count(); i++) {
        ash_scene *scene = ash_scene_load_builtin(ash_builtin_scene_at(i).name, NULL, NULL);
        const ash_world_def def = ash_scene_world_def(scene);
        ash_world *world = ash_scene_start(scene, &def, NULL);
        run(world, 2);
        ash_snapshot *start = ash_world_snapshot(world, NULL);
        const double unharmed = step_for(world, ASH_EVENT_TERRAIN_FELL, NULL);
        for (int nicks = 0, tries = 0; def.collapse && nicks < 60 && tries < 20000; tries++) {
            const int y = random_below(&random, def.height), x = random_below(&random, def.width);
            const ash_shape nick = ash_circle(x, y, nicks % 2);
            if (!ash_world_count_in(world, nick, &terrain, NULL)) continue;
            nicks++;
            ash_world_restore(world, start, NULL);
            const double fallen = cut(world, nick) - unharmed;
            if (fallen > 400)
                fail_msg("%s: a nick at %d, %d frees %g cells", ash_builtin_scene_at(i).name,
                         nick.x, nick.y, fallen);
        }
        ash_snapshot_destroy(start);
        ash_world_destroy(world);
        ash_scene_destroy(scene);
    }
}

static ash_world *reloaded(ash_world *world) {
    ash_buffer save = {0};
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world_destroy(world);
    world = ash_world_load(save.data, save.size, NULL, NULL);
    assert_non_null(world);
    ash_buffer_free(&save);
    ash_snapshot *now = ash_world_snapshot(world, NULL);
    run(world, 7);
    assert_int_equal(ash_world_restore(world, now, NULL), ASH_OK);
    ash_snapshot_destroy(now);
    return world;
}

// Sleep, threads, snapshots and saves, with pieces at rest on powder and edits that are waiting.
static void collapse_is_exact(void **state) {
    uint64_t hashes[3];
    for (int way = 0; way < 3; way++) {
        ash_world_def def = stage_def(160, 120, 1);
        def.collapse = true;
        def.sleep = way != 1;
        def.threads = way == 1 ? 3 : 1;
        ash_world *world = stage_from(&def);
        put(world, "wall", ash_rect(0, 70, 160, 2));
        put(world, "gravel", ash_rect(0, 60, 80, 10));
        put(world, "dirt", ash_rect(80, 60, 80, 10));
        put(world, "mortar", ash_rect(30, 60, 20, 5));
        put(world, "seed", ash_rect(100, 59, 40, 1));
        put_burning(world, "wood", ash_rect(115, 10, 40, 6));
        for (int tick = 0; tick < 1000; tick++) {
            if (tick == 900) put(world, "air", ash_rect(0, 70, 160, 2));
            if (way == 2 && tick % 100 == 0) world = reloaded(world);
            run(world, 1);
        }
        assert_true(extent_of(world, "concrete").top > 72);
        hashes[way] = ash_world_hash(world);
        ash_world_destroy(world);
    }
    assert_int_equal(hashes[1], hashes[0]);
    assert_int_equal(hashes[2], hashes[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_edge_is_support_open_or_closed),
        cmocka_unit_test(a_nick_leaves_a_hole_in_the_ground_of_an_open_world),
        cmocka_unit_test(what_is_cut_off_from_an_anchor_falls_though_it_is_the_largest),
        cmocka_unit_test(terrain_over_the_size_limit_is_support),
        cmocka_unit_test(a_nick_moves_nothing_of_a_cup_drawn_in_mid_air),
        cmocka_unit_test(the_largest_part_of_a_cut_piece_stays_until_it_is_a_scrap),
        cmocka_unit_test(one_stroke_through_two_pieces_leaves_the_largest_part_of_each),
        cmocka_unit_test(a_plank_in_mid_air_burns_where_it_is_and_leaves_nothing_there),
        cmocka_unit_test(everything_that_one_cut_frees_falls_within_a_few_ticks),
        cmocka_unit_test(random_damage_to_supported_terrain_leaves_none_in_the_air),
        cmocka_unit_test(stone_that_forms_in_ice_sinks_when_the_ice_has_melted),
        cmocka_unit_test(what_sets_on_sand_lies_there_whole_and_falls_when_the_sand_drains),
        cmocka_unit_test(a_slab_that_set_on_gravel_tips_when_the_gravel_under_its_middle_goes),
        cmocka_unit_test(seeds_sprout_only_once_they_have_landed),
        cmocka_unit_test(plants_stand_on_dirt_and_mud_and_fall_without_it),
        cmocka_unit_test(ice_that_freezes_in_mid_pond_rises_and_ice_that_is_drawn_there_stays),
        cmocka_unit_test(a_floe_freezes_in_one_piece_and_goes_down_with_the_water),
        cmocka_unit_test(what_freezes_onto_a_cup_in_mid_air_stays_with_it),
        cmocka_unit_test(without_collapse_nothing_falls),
        cmocka_unit_test(no_built_in_scene_loses_its_ground_to_a_nick),
        cmocka_unit_test(collapse_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
