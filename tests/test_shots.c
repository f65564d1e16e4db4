// Shots: what stops them, what they do, and what they report.
#include "player.h"

#include <math.h>

static ash_shot fire(ash_world *world, const ash_shot_def *def) {
    const ash_shot shot = ash_shot_create(world, def, NULL);
    assert_true(shot != 0);
    return shot;
}

static void a_shot_reports_and_wears_the_cell_that_stops_it(void **state) {
    ash_world *world = level();
    put(world, "stone", ash_rect(200, 0, 1, FLOOR));
    ash_shot_def def = ash_default_shot_def(10, 50.5f, 64, 0);
    def.attack.damage = 30;
    def.traits.user = 7;
    const ash_shot shot = fire(world, &def);
    const tally hits = tally_of(world, ASH_EVENT_SHOT_HIT, 5);
    assert_true(hits.count == 1 && hits.last.subject == shot && hits.last.user == 7);
    assert_true(hits.last.x == 200.5f && hits.last.y == 50.5f && hits.last.amount == 64);
    assert_int_equal(hits.last.material, ash_material_named(world, "stone"));
    assert_true(is(world, 200, 50, "stone") && !ash_shot_get(world, shot).handle);
    assert_int_equal(ash_shot_steer(world, shot, 1, 1), ASH_ERROR_ARGUMENT);
    fire(world, &def);
    assert_true(tally_of(world, ASH_EVENT_MINED, 5).amount == 1 && is(world, 200, 50, "air"));
    ash_world_destroy(world);
}

static void no_shot_leaves_a_thin_diamond(void **state) {
    ash_world *world = stage(101, 101, 1);
    for (int i = 0; i < 4; i++)
        put(world, "wall", ash_line(i % 2 ? 90 : 10, 50, 50, i / 2 ? 90 : 10, 0));
    uint64_t random = 1;
    for (int i = 0; i < 200; i++) {
        ash_shot_def def =
            ash_default_shot_def(50 + i % 2 * 0.5f, 50 + i % 2 * 0.5f,
                                 random_below(&random, 81) - 40, random_below(&random, 81) - 40);
        def.traits.radius = i % 3;
        def.traits.bounces = 100000;
        def.traits.restitution = i % 5 / 4.0f;
        def.traits.gravity_scale = i % 4;
        fire(world, &def);
    }
    for (int tick = 0; tick < 100; tick++) {
        run(world, 1);
        ash_shot shots[200];
        assert_int_equal(ash_world_shots(world, shots, 200), 200);
        for (int i = 0; i < 200; i++) {
            const ash_shot_info shot = ash_shot_get(world, shots[i]);
            assert_true(abs((int)shot.x - 50) + abs((int)shot.y - 50) < 40);
        }
    }
    ash_world_destroy(world);
}

static void it_pierces_so_many_characters_and_is_named_in_their_hurts(void **state) {
    ash_world *world = level();
    ash_character row[5];
    for (int i = 0; i < 5; i++) row[i] = hero_at(world, 20 + 4 * i, FLOOR);
    ash_shot_def def = ash_default_shot_def(20, FLOOR - 6, 0.7f, 0);
    def.attacker = row[0];
    def.traits.pierces = 2;
    const ash_shot shot = fire(world, &def);
    const tally hurts = tally_of(world, ASH_EVENT_CHARACTER_HURT, 60);
    assert_true(hurts.count == 3 && hurts.last.other == shot && hurts.last.cause == ASH_CAUSE_SHOT);
    for (int i = 0; i < 5; i++) assert_true(get(world, row[i]).health == (i % 4 ? 90 : 100));
    ash_world_destroy(world);
}

static int tunnel_in(const char *material, int radius) {
    ash_world *world = level();
    put(world, material, ash_rect(50, 40, 200, 20));
    ash_shot_def def = ash_default_shot_def(10, 50.5f, 9, 0);
    def.attack.damage = 0;
    def.traits.digs = 1200;
    def.traits.radius = radius;
    fire(world, &def);
    const int mined = (int)tally_of(world, ASH_EVENT_MINED, 40).amount;
    assert_int_equal(count_in(world, material, 50, 40, 200, 20), 4000 - mined);
    ash_world_destroy(world);
    return mined;
}

static void it_digs_as_far_as_its_hit_points_go(void **state) {
    assert_int_equal(tunnel_in("soil", 0), 60);
    assert_int_equal(tunnel_in("metal", 0), 4);
    assert_between(tunnel_in("soil", 2), 56, 60);
    assert_int_equal(tunnel_in("wall", 1), 0);
}

static void a_grenade_bounces_rests_and_bursts(void **state) {
    ash_world *world = level();
    ash_shot_def def = ash_default_shot_def(20, 60, 2, 0);
    def.traits.radius = 1;
    def.traits.gravity_scale = 1;
    def.traits.bounces = 100;
    def.traits.lifetime = 200;
    def.traits.blast_radius = 16;
    const ash_shot grenade = fire(world, &def);
    assert_between(tally_of(world, ASH_EVENT_SHOT_HIT, 150).count, 3, 8);
    const ash_shot_info rest = ash_shot_get(world, grenade);
    assert_true(fabsf(rest.vx) < 0.01f && (int)rest.y == FLOOR - 2 && rest.x > 60);
    hero_at(world, rest.x + 6, FLOOR);
    assert_int_equal(tally_of(world, ASH_EVENT_BLAST, 49).count, 0);
    const tally hurts = tally_of(world, ASH_EVENT_CHARACTER_HURT, 1);
    assert_true(hurts.amount > 10 && hurts.last.other == grenade);
    ash_world_destroy(world);
}

static void a_slope_turns_it_aside(void **state) {
    ash_world *world = level();
    for (int x = 0; x < 60; x++) put(world, "wall", ash_rect(100 + x, FLOOR - x, 1, x));
    ash_shot_def def = ash_default_shot_def(80, 70.5f, 6, 0);
    def.traits.bounces = 1;
    def.traits.restitution = 1;
    const ash_shot shot = fire(world, &def);
    run(world, 12);
    assert_between(ash_shot_get(world, shot).vy, -6.01, -5);
    ash_world_destroy(world);
}

static void it_spills_what_it_carries_unless_it_is_destroyed(void **state) {
    ash_world *world = level();
    ash_shot_def def = ash_default_shot_def(20, 50, 3, 3);
    def.traits.material = ash_material_named(world, "oil");
    def.traits.cells = 40;
    def.traits.trail = ash_material_named(world, "sand");
    fire(world, &def);
    assert_int_equal(ash_shot_destroy(world, fire(world, &def)), ASH_OK);
    assert_int_equal(ash_shot_burst(world, fire(world, &def)), ASH_OK);
    run(world, 60);
    assert_int_equal(count(world, "oil"), 80);
    assert_between(count(world, "sand"), 8, 17);
    ash_world_destroy(world);
}

static void it_knocks_a_body_and_passes_one_that_its_mask_leaves_out(void **state) {
    ash_world *world = level();
    ash_body_def ghost = body_def(world, "wood", ash_rect(40, FLOOR - 8, 8, 8));
    ghost.traits.category = 2;
    body_from(world, &ghost);
    const ash_body crate = body_of(world, "wood", ash_rect(80, FLOOR - 8, 8, 8));
    run(world, 90);
    ash_shot_def def = ash_default_shot_def(10, FLOOR - 4, 20, 0);
    def.attack.mask = 1;
    def.attack.knockback = 3;
    fire(world, &def);
    assert_int_equal(tally_of(world, ASH_EVENT_SHOT_HIT, 30).last.other, crate);
    assert_between(ash_body_get(world, crate).x, 88, 130);
    assert_between(ash_body_get(world, crate).damage, 9.5, 10.5);
    ash_world_destroy(world);
}

static void water_slows_it_and_an_open_edge_ends_it(void **state) {
    ash_world *world = world_of_scene("{size: [100, 100], edges: open, draw: ["
                                      "{shot: [50, 50], velocity: [9, 0], blast_radius: 9}]}");
    assert_int_equal(tally_of(world, ASH_EVENT_SHOT_ENDED, 9).last.cause, ASH_CAUSE_EDGE);
    ash_world_destroy(world);
    world = level();
    put(world, "water", ash_rect(0, 50, 300, 50));
    const ash_shot_def def = ash_default_shot_def(10, 70, 9, 0);
    const ash_shot shot = fire(world, &def);
    run(world, 40);
    assert_between(ash_shot_get(world, shot).x, 40, 80);
    ash_world_destroy(world);
}

static void it_flies_on_while_the_live_area_moves_and_waits_at_its_edge(void **state) {
    ash_world *world =
        world_of_scene("{size: [256, 128], endless: true, draw: [{focus: [900000, -5000]},"
                       "{material: wall, rect: [900600, -5100, 1, 200]}]}");
    ash_shot_def def = ash_default_shot_def(900000, -5000, 10, 0);
    def.traits.blast_radius = 5;
    const ash_shot shot = fire(world, &def);
    for (int tick = 0; tick < 50; tick++) {
        ash_set_focus(world, ash_shot_get(world, shot).x, -5000, NULL);
        run(world, 1);
    }
    assert_true(ash_shot_get(world, shot).x == 900500);
    ash_set_focus(world, 900560, -5000, NULL);
    assert_true(tally_of(world, ASH_EVENT_BLAST, 12).last.x == 900599.5f);
    def.x = 900560, def.vx = -10;
    const int edge = ash_world_live_area(world).x;
    put(world, "wall", ash_rect(edge - 1, -5100, 1, 200));
    const ash_shot waiting = fire(world, &def);
    run(world, 2 * def.traits.lifetime);
    assert_between(ash_shot_get(world, waiting).x, edge, edge + 10);
    ash_set_focus(world, (float)edge, -5000, NULL);
    assert_true(tally_of(world, ASH_EVENT_BLAST, 3).last.x == edge + 0.5f);

    def.x = 0;
    const ash_shot oldest = fire(world, &def);
    for (int i = 0; i < 1024; i++) fire(world, &def);
    const ash_event ended = tally_of(world, ASH_EVENT_SHOT_ENDED, 2).last;
    assert_true(ended.subject == oldest && ended.cause == ASH_CAUSE_EDGE);
    assert_int_equal(ash_world_shots(world, NULL, 0), 1024);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_reports_and_wears_the_cell_that_stops_it),
        cmocka_unit_test(no_shot_leaves_a_thin_diamond),
        cmocka_unit_test(it_pierces_so_many_characters_and_is_named_in_their_hurts),
        cmocka_unit_test(it_digs_as_far_as_its_hit_points_go),
        cmocka_unit_test(a_grenade_bounces_rests_and_bursts),
        cmocka_unit_test(a_slope_turns_it_aside),
        cmocka_unit_test(it_spills_what_it_carries_unless_it_is_destroyed),
        cmocka_unit_test(it_knocks_a_body_and_passes_one_that_its_mask_leaves_out),
        cmocka_unit_test(it_flies_on_while_the_live_area_moves_and_waits_at_its_edge),
        cmocka_unit_test(water_slows_it_and_an_open_edge_ends_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
