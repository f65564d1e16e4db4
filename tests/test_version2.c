// A journal of an endless world must open whole for ever. fixtures/version2.yaml shows what is in
// it. Nothing here depends on the built-in materials, or on just what the rules go on to do.
#include "fixture.h"

enum { MATERIALS = 10 };

static ash_stored_cell stored_at(const ash_world *world, int x, int y) {
    ash_stored_cell cell;
    ash_world_copy(world, (ash_region){x, y, 1, 1}, &cell);
    return cell;
}

static void it_has_its_live_area_and_its_pages(void **state) {
    const ash_world *world = *state;
    assert_int_equal(ash_world_tick(world), 20);
    assert_true(ash_world_live_area(world).y == -64 && ash_world_focus(world).x == 64);
    assert_int_equal(ash_world_simulated_area(world).height, 128);
    int64_t counts[MATERIALS];
    ash_world_count(world, counts);
    assert_memory_equal(counts, ((int64_t[]){15085, 0, 732, 421, 606, 1, 7, 4, 0, 6}),
                        sizeof counts);
    assert_int_equal(count_in(world, "ore", -200, -100, 40, 4), 160);
}

// A save leaves out the ground that nothing has touched, so the generator must never change it.
static void its_generator_makes_the_same_ground(void **state) {
    int64_t counts[MATERIALS];
    ash_world_count_in(*state, ash_rect(-5000, 200, 1024, 1024), NULL, counts);
    assert_memory_equal(counts + 1, ((int64_t[]){636483, 113021, 157, 14028}), 4 * sizeof *counts);
}

static void it_has_its_marks_counters_currents_and_circuit(void **state) {
    ash_world *world = *state;
    assert_int_equal(stored_at(world, -199, -99).look, 0xF6081B00);
    assert_int_equal(stored_at(world, -190, -99).look, 0);
    assert_int_equal(stored_at(world, 30, 40).look, 0xE6);
    assert_int_equal(stored_at(world, 120, 44).marks >> 8, 5);
    assert_near(ash_world_flow(world, 12, 40).vx, 0.439);
    assert_true(ash_world_is_live(world, 47, -40));
    assert_false(ash_world_is_live(world, 50, -40));
}

static void it_has_its_bodies_joints_and_shots(void **state) {
    const ash_world *world = *state;
    const ash_body_info lantern = ash_body_get(world, ash_body_named(world, "lantern"));
    assert_true(lantern.x == -180 && lantern.y == -72 && lantern.vx == 0.5f);
    assert_int_equal(ash_body_at(world, -185, -70), lantern.handle);
    static const ash_joint_kind kinds[] = {ASH_JOINT_ROPE, ASH_JOINT_HINGE, ASH_JOINT_SLIDER,
                                           ASH_JOINT_SPRING, ASH_JOINT_WELD};
    assert_int_equal(ash_world_joints(world, NULL, 0), 5);
    for (int i = 0; i < 5; i++) assert_int_equal(ash_joint_get(world, i + 1).kind, kinds[i]);
    assert_true(ash_joint_get(world, 1).length == 16);
    assert_true(ash_joint_get(world, 2).traits.motor == 0.125f);
    assert_true(ash_joint_get(world, 3).traits.upper == 10);
    assert_near(ash_joint_get(world, 4).force, 6.587);
    assert_true(ash_joint_get(world, 5).traits.strength == 5000);

    ash_shot shots[2];
    assert_int_equal(ash_world_shots(world, shots, 2), 2);
    const ash_shot_info far = ash_shot_get(world, shots[0]), near = ash_shot_get(world, shots[1]);
    assert_true(far.x == -300 && far.vx == 3 && far.traits.lifetime == 77);
    assert_near(near.y, 32);
    assert_true(near.x == 62.5f && near.traits.pierces == 2);
    assert_int_equal(near.attacker, ash_character_named(world, "hero"));
}

static void it_has_its_lights_and_its_backdrop(void **state) {
    ash_world *world = *state;
    assert_near(ash_world_lighting(world).ambient, 0.375);
    const ash_light_info flame = ash_light_get(world, ash_light_named(world, "flame")),
                         torch = ash_light_get(world, ash_light_named(world, "torch"));
    assert_true(flame.body == ash_body_named(world, "lantern") && flame.x == -180);
    assert_true(flame.traits.color.g == 0xC0 && flame.traits.flicker == 0.5f);
    assert_true(torch.character && torch.traits.reach == 90 && torch.traits.cone == 0.75f);
    const ash_view view = ash_default_view(world);
    static ash_color pixels[128][128];
    assert_int_equal(ash_world_paint(world, &view, pixels, sizeof *pixels), ASH_OK);
    assert_true(pixels[10][110].r > pixels[10][110].b && pixels[10][90].r < pixels[10][90].b);
}

static void what_waited_goes_on(void **state) {
    ash_world *world = *state;
    run(world, 15);
    const ash_body_info lantern = ash_body_get(world, ash_body_named(world, "lantern"));
    assert_between(lantern.x, -179, -175);
    assert_between(lantern.y, -73, -71);
}

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, open_fixture, close_fixture)

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(it_has_its_live_area_and_its_pages),
        FIXTURE_TEST(its_generator_makes_the_same_ground),
        FIXTURE_TEST(it_has_its_marks_counters_currents_and_circuit),
        FIXTURE_TEST(it_has_its_bodies_joints_and_shots),
        FIXTURE_TEST(it_has_its_lights_and_its_backdrop),
        FIXTURE_TEST(what_waited_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
