// A save of format version 1 must open whole for ever. fixtures/version1.yaml shows what is in it.
// Nothing here depends on the built-in materials, or on what the rules go on to do.
#include "fixture.h"

static void it_has_its_definition_and_materials(void **state) {
    const ash_world *world = *state;
    const ash_world_def def = ash_world_get_def(world);
    assert_true(def.width == 100 && def.height == 70 && def.seed == 12345678901234567890u);
    assert_true(def.edges == ASH_EDGES_OPEN && def.collapse);
    assert_int_equal(ash_world_tick(world), 12);
    assert_near(ash_world_wind(world), -1);
    assert_int_equal(ash_materials_count(def.materials), 13);
    const ash_material_info plank = ash_materials_info(def.materials, 3);
    assert_string_equal(plank.name, "plank");
    assert_string_equal(plank.about, "Old \"dry\" wood, déjà vu");
    assert_string_equal(plank.group, "timber");
    assert_true(plank.weight == 550 && plank.health == 40 && plank.burns);
    assert_true(plank.color_count == 2 && plank.colors[1].r == 0x7E);
    assert_true(ash_materials_info(def.materials, 10).corrodes);
    assert_int_equal(ash_materials_info(def.materials, 12).lifetime, 150);
}

static void it_has_its_cells(void **state) {
    const ash_world *world = *state;
    int64_t counts[13];
    assert_int_equal(ash_world_count(world, counts), 32);
    assert_memory_equal(counts, ((int64_t[]){6188, 400, 175, 132, 36, 1, 1, 14, 8, 4, 12, 36, 2}),
                        sizeof counts);
    assert_int_equal(count_in(world, "bedrock", 0, 66, 100, 4), 400);
    assert_int_equal(count_in(world, "frost", 94, 60, 6, 6), 36);
    assert_int_equal(ash_world_get_stats(world).flying_cells, 8);
    assert_between(ash_world_cell(world, 5, 62).life, 0.69, 0.71);
    assert_between(ash_world_cell(world, 5, 61).life, 0.86, 0.88);
    assert_near(ash_world_cell(world, 97, 63).temperature, -38.5);
    assert_near(ash_world_cell(world, 24, 51).temperature, 160.375);
}

static void it_has_its_bodies_joints_and_character(void **state) {
    const ash_world *world = *state;
    ash_body bodies[6];
    assert_int_equal(ash_world_bodies(world, bodies, 6), 6);
    const ash_body_info lower = ash_body_get(world, bodies[0]),
                        upper = ash_body_get(world, bodies[1]);
    assert_string_equal(lower.name, "crate");
    assert_true(lower.traits.user == UINT64_MAX && lower.traits.category == 4 &&
                lower.traits.mask == 6);
    assert_true(upper.cells == 64 && upper.burning == 30);
    assert_near(upper.y, 54);
    assert_near(upper.damage, 18.51);
    const ash_body_info lift = ash_body_get(world, ash_body_named(world, "läft"));
    assert_true(lift.traits.kinematic && lift.angle == 1.25f && lift.spin == 0.0625f);
    assert_int_equal(ash_body_at(world, 46, 22), lift.handle);
    assert_int_equal(ash_body_named(world, "gone"), 0);
    assert_near(ash_body_get(world, ash_body_named(world, "door")).vx, -0.935);

    assert_int_equal(ash_world_joints(world, NULL, 0), 2);
    const ash_joint_info hinge = ash_joint_get(world, 1), rope = ash_joint_get(world, 2);
    assert_true(!hinge.rope && hinge.body == ash_body_named(world, "door") &&
                hinge.other_x == 80.5f);
    assert_true(rope.rope && rope.body == ash_body_named(world, "sprite") && rope.length == 10);

    const ash_character_info hero = ash_character_get(world, ash_character_named(world, "hero"));
    assert_near(hero.x, 45.51);
    assert_true(hero.health == 50 && hero.activity == ASH_WALKING && hero.input.move == 0.5f);
    assert_true(hero.traits.height == 10 && hero.traits.health == 80 && hero.traits.user == 7);
    assert_int_equal(hero.traits.color.b, 0xE0);
}

static void it_has_its_sprite_and_texture(void **state) {
    ash_view view = ash_default_view(*state);
    view.glow = false;
    static ash_color pixels[70][100];
    assert_int_equal(ash_world_paint(*state, &view, pixels, sizeof *pixels), ASH_OK);
    assert_true(pixels[20][70].r > 2 * pixels[20][70].g);
    assert_true(pixels[20][71].g > 2 * pixels[20][71].r);
    assert_true(pixels[69][51].r > 2 * pixels[68][50].r);
}

static void it_has_its_commands_to_come(void **state) {
    ash_command c[7];
    ash_timing when[7];
    size_t cursor = 0;
    for (int i = 0; i < 7; i++)
        assert_true(ash_world_scheduled(*state, false, &cursor, c + i, when + i));
    assert_false(ash_world_scheduled(*state, false, &cursor, c, when));
    assert_true(when[0].tick == 15 && when[0].every == 5 && when[0].until == 1000);
    assert_true(c[0].kind == ASH_COMMAND_DRAW && c[0].only_air && c[0].material == 7);
    assert_true(c[1].density == 0.5f && c[1].has_temperature && c[1].temperature == 90);
    assert_memory_equal(c[1].shape.cells, ((ash_material[]){2, 7, 0xFFFF, 0xFFFF, 7, 7}), 12);
    assert_true(c[2].kind == ASH_COMMAND_MAKE_BODY && c[2].body.colors[1].g == 0x55);
    assert_true(c[3].kind == ASH_COMMAND_PASTE && c[3].stored[0].material == 7);
    assert_true(c[4].kind == ASH_COMMAND_PUSH_BODY && c[4].body.at_point && c[4].vx == 0.25f);
    assert_string_equal(c[4].body.target.name, "crate");
    assert_true(c[5].kind == ASH_COMMAND_STEER_CHARACTER && c[5].character.input.jump);
    assert_true(c[6].kind == ASH_COMMAND_BLAST && c[6].power == 2 && when[6].tick == 105);
}

static void it_goes_on(void **state) {
    run(*state, 101 - 12);
    assert_int_equal(ash_body_named(*state, "late"), 0);
    run(*state, 200);
    assert_int_equal(count_in(*state, "bedrock", 0, 66, 100, 4), 400);
}

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, open_fixture, close_fixture)

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(it_has_its_definition_and_materials),
        FIXTURE_TEST(it_has_its_cells),
        FIXTURE_TEST(it_has_its_bodies_joints_and_character),
        FIXTURE_TEST(it_has_its_sprite_and_texture),
        FIXTURE_TEST(it_has_its_commands_to_come),
        FIXTURE_TEST(it_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
