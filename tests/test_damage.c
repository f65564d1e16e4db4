// Damage in hit points over a shape, and sprays that hit.
#include "player.h"

#include <stdio.h>

static int hits_to_destroy(ash_world *world, const char *material, float damage) {
    const ash_shape block = ash_rect(10, 10, 8, 8);
    put(world, material, block);
    int hits = 0;
    for (int64_t mined = 0; mined < 32 && hits < 2000; hits++)
        mined += ash_damage(world, block, damage, NULL);
    return hits;
}

static void damage_adds_up_to_a_cells_hit_points(void **state) {
    ash_world *world = stage(40, 40, 1);
    assert_int_equal(hits_to_destroy(world, "soil", 30), 1);
    assert_int_equal(hits_to_destroy(world, "stone", 30), 2);
    assert_int_equal(count(world, "stone"), 0);
    assert_int_equal(hits_to_destroy(world, "stone", 59), 2);
    assert_int_equal(hits_to_destroy(world, "gold", 30), 5);
    assert_int_equal(hits_to_destroy(world, "metal", 30), 10);
    assert_between(hits_to_destroy(world, "metal", 0.5f), 570, 630);
    assert_int_equal(hits_to_destroy(world, "wall", 1e9f), 2000);
    assert_int_equal(hits_to_destroy(world, "water", 1e9f), 2000);
    assert_int_equal(ash_damage(world, ash_rect(0, 0, 1, 1), -1, NULL), -1);
    ash_world_destroy(world);
}

static void what_was_mined_is_counted_and_reported(void **state) {
    ash_world *world = level();
    put(world, "gold", ash_rect(10, 90, 5, 10));
    ash_body_def def = body_def(world, "wood", ash_rect(20, 60, 9, 9));
    def.angle = 0.6f;
    body_from(world, &def);
    int64_t counts[ASH_MAX_MATERIALS];
    assert_int_equal(ash_damage(world, ash_rect(0, 0, 50, 110), 500, counts), 131);
    assert_int_equal(counts[ash_material_named(world, "gold")], 50);
    assert_int_equal(counts[ash_material_named(world, "wood")], 81);
    const tally mined = tally_of(world, ASH_EVENT_MINED, 1);
    assert_true(mined.count == 2 && mined.amount == 131);
    assert_int_equal(mined.last.material, ash_material_named(world, "wood"));
    assert_int_equal(ash_world_bodies(world, NULL, 0), 0);
    ash_world_destroy(world);
}

static void debris_stays_and_what_is_cut_loose_falls(void **state) {
    ash_world *world =
        world_of_scene("{size: [80, 80], draw: ["
                       "{material: wall, rect: [0, 78, 80, 2]},"
                       "{material: gold, rect: [30, 20, 8, 58]},"
                       "{damage: 200, rect: [0, 50, 80, 4], debris: true, tick: 2}]}");
    assert_int_equal(tally_of(world, ASH_EVENT_TERRAIN_FELL, 10).amount, 240);
    assert_int_equal(count(world, "gold"), 8 * 58);
    ash_world_destroy(world);
}

static void a_body_has_its_damage_at_once(void **state) {
    ash_world *world = level();
    const ash_body crate = body_of(world, "wood", ash_rect(20, 90, 10, 10));
    assert_int_equal(ash_damage(world, ash_rect(20, 90, 2, 2), 20, NULL), 0);
    assert_between(ash_body_get(world, crate).damage, 80, 82);
    ash_world_destroy(world);
}

static void damage_works_anywhere_in_an_endless_world(void **state) {
    ash_world *world = world_of_scene("{size: [128, 128], endless: true, draw: ["
                                      "{material: gold, rect: [5110, 500, 20, 20]},"
                                      "{character: a, at: [5120, 500]}]}");
    ash_connected vein;
    ash_world_find_connected(world, 5120, 510, (ash_region){5000, 400, 200, 200}, NULL, false, NULL,
                             &vein);
    assert_true(vein.cells == 400 && vein.bounds.x == 5110 && vein.bounds.y == 500);
    assert_int_equal(ash_damage(world, ash_circle(5120, 505, 40), 75, NULL), 0);
    assert_true(get(world, ash_character_named(world, "a")).health == 25);
    assert_int_equal(ash_damage(world, ash_circle(5120, 505, 40), 75, NULL), 400);
    assert_between(tally_of(world, ASH_EVENT_MINED, 1).last.x, 5110, 5130);
    ash_world_destroy(world);
}

static void a_strike_spares_the_attacker_and_its_team(void **state) {
    ash_world *world = level();
    ash_character_def def = ash_default_character_def(60, FLOOR);
    def.traits.category = 2;
    const ash_character ally = character_from(world, &def), hero = hero_at(world, 50, FLOOR);
    const ash_character enemy = hero_at(world, 60, FLOOR), far = hero_at(world, 90, FLOOR);
    ash_attack sword = ash_default_attack(30);
    sword.mask = ~2u;
    sword.knockback = 3;
    ash_damage_with(world, ash_circle(55, FLOOR - 6, 8), sword, hero, NULL);
    run(world, 30);
    assert_true(get(world, hero).health == 100 && get(world, ally).health == 100);
    assert_true(get(world, enemy).health == 70 && get(world, far).health == 100);
    assert_between(get(world, enemy).x, 70, 90);
    ash_world_destroy(world);
}

static ash_character_info after_spray(const char *matter, bool shielded) {
    char text[512];
    snprintf(text, sizeof text,
             "{size: [200, 180], draw: [{material: wall, rect: [90, 100, 20, 1]},"
             "{material: wall, rect: [%d, 60, 1, 40]}, {character: a, at: [100, 100]},"
             "{%s, circle: [75, 92, 1], velocity: [8, -0.3], every: 1}]}",
             shielded ? 95 : 0, matter);
    ash_world *world = world_of_scene(text);
    run(world, 40);
    const ash_character_info info = get(world, ash_character_named(world, "a"));
    ash_world_destroy(world);
    return info;
}

static void sprays_burn_corrode_and_wet_but_not_through_a_wall(void **state) {
    assert_true(after_spray("material: oil, burning: true", false).burning);
    assert_true(after_spray("material: fire", false).burning);
    assert_between(after_spray("material: acid", false).health, 20, 90);
    assert_true(after_spray("material: water", false).wet);
    assert_true(after_spray("material: poison", false).coated > 0.5f);
    assert_true(after_spray("material: acid", true).health == 100);
    assert_true(after_spray("material: fire", true).health == 100);
}

static void thrown_fire_flies_and_sprays_hurt_bodies(void **state) {
    ash_world *world =
        world_of_scene("{size: [200, 100], draw: [{body: a, material: wood, rect: [70, 10, 8, 30], "
                       "kinematic: true},"
                       "{body: b, material: stone, rect: [70, 60, 8, 30], kinematic: true},"
                       "{material: fire, circle: [30, 25, 2], velocity: [6, 0], every: 1},"
                       "{material: acid, circle: [30, 66, 1], velocity: [8, 0], every: 1}]}");
    run(world, 90);
    assert_true(ash_body_get(world, ash_body_named(world, "a")).burning > 0);
    assert_true(ash_body_get(world, ash_body_named(world, "b")).damage > 0);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_adds_up_to_a_cells_hit_points),
        cmocka_unit_test(what_was_mined_is_counted_and_reported),
        cmocka_unit_test(debris_stays_and_what_is_cut_loose_falls),
        cmocka_unit_test(a_body_has_its_damage_at_once),
        cmocka_unit_test(damage_works_anywhere_in_an_endless_world),
        cmocka_unit_test(a_strike_spares_the_attacker_and_its_team),
        cmocka_unit_test(sprays_burn_corrode_and_wet_but_not_through_a_wall),
        cmocka_unit_test(thrown_fire_flies_and_sprays_hurt_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
