// The Select, Joint, Wire and Spell tools.
#include "sandbox/player.h"

#include <math.h>
#include <string.h>

#define SIZE "size: [200, 100]\ncollapse: false\n"

static ash_world *world(void) {
    return (ash_world *)sandbox_world(box);
}

static void option(const char *name) {
    const int index = sandbox_find(box, SANDBOX_OPTIONS, name);
    assert_true(sandbox_enabled(box, SANDBOX_OPTIONS, index));
    sandbox_choose(box, SANDBOX_OPTIONS, index);
}

static ash_body_info body_at(int x, int y) {
    return ash_body_get(world(), ash_body_at(world(), x, y));
}

static ash_joint_info newest_joint(void) {
    ash_joint joints[8];
    const int count = ash_world_joints(world(), joints, 8);
    return ash_joint_get(world(), count ? joints[count - 1] : 0);
}

// A bar of wall with a foot of glass at its right, in a selection of 20×10 at (10, 10).
static void select_a_hook(void) {
    assert_true(open_text("a.yaml", SIZE "draw:\n- {material: wall, rect: [10, 10, 20, 1]}\n"
                                         "- {material: glass, rect: [29, 11, 1, 9]}\n"
                                         "- {material: stone, rect: [100, 0, 100, 100]}"));
    use("select", "sand", 0);
    drag(10, 10, 29, 19, SANDBOX_LEFT);
}

static void a_copy_is_turned_and_pasted_and_its_air_covers_nothing(void **state) {
    (void)state;
    press_key("v", SANDBOX_CONTROL);
    assert_says(SANDBOX_MESSAGE, "Select tool");
    select_a_hook();
    const uint64_t before = hash_now();
    press_key("c", SANDBOX_CONTROL);
    press_key("b", 0);
    press_key("v", SANDBOX_CONTROL);
    option("turn");
    assert_true(sandbox_chosen(box, SANDBOX_OPTIONS, sandbox_find(box, SANDBOX_OPTIONS, "paste")));
    assert_int_equal(hash_now(), before);
    click(150, 50);
    assert_int_equal(count_in(world(), "wall", 154, 40, 1, 20), 20);
    assert_int_equal(count_in(world(), "glass", 145, 59, 9, 1), 9);
    assert_int_equal(cells_of("stone"), 100 * 100 - 29);
    assert_int_equal(cells_of("wall"), 40);
    assert_replays();
    press_key("z", SANDBOX_CONTROL);
    assert_int_equal(hash_now(), before);
}

static void a_selection_is_mirrored_turned_moved_and_deleted_in_place(void **state) {
    (void)state;
    select_a_hook();
    option("mirror");
    assert_int_equal(count_in(world(), "glass", 10, 11, 1, 9), 9);
    for (int i = 0; i < 4; i++) option("turn");
    assert_int_equal(count_in(world(), "glass", 10, 11, 1, 9), 9);
    drag(20, 15, 50, 45, SANDBOX_LEFT);
    assert_int_equal(count_in(world(), "wall", 40, 40, 20, 1), 20);
    drag(50, 45, -60, 45, SANDBOX_LEFT);
    assert_int_equal(cells_of("wall"), 20);
    press_key("Delete", 0);
    assert_int_equal(cells_of("wall") + cells_of("glass"), 0);
    assert_int_equal(cells_of("stone"), 100 * 100);
    assert_replays();
}

static void another_tool_ends_a_drag_and_the_selection(void **state) {
    (void)state;
    select_a_hook();
    const uint64_t before = hash_now();
    point_at(20, 15, SANDBOX_LEFT);
    press_key("b", 0);
    point_at(60, 60, 0);
    assert_int_equal(hash_now(), before);
    assert_false(get(SANDBOX_MESSAGE_IS_ERROR));
    assert_false(sandbox_enabled(box, SANDBOX_ACTIONS, SANDBOX_DO_COPY));
}

static void what_is_being_pasted_shows_and_leaves_no_trace(void **state) {
    (void)state;
    select_a_hook();
    option("cut");
    show_frames(1, 60);
    static uint8_t before[100][200][4];
    memcpy(before, sandbox_picture(box), sizeof before);
    option("paste");
    for (int x = 50; x <= 60; x += 10) {
        point_at(x, 50, 0);
        show_frames(1, 60);
        assert_memory_not_equal(sandbox_picture(box) + 4 * (45 * 200 + x), before[45][x], 3);
    }
    press_key("Escape", 0);
    show_frames(1, 60);
    assert_true(!memcmp(sandbox_picture(box), before, sizeof before));
}

static void a_machine_is_pasted_into_another_world_and_mirrored(void **state) {
    (void)state;
    assert_true(open_text("a.yaml",
                          SIZE "materials: {goo: {inherits: wall}, tin: {inherits: metal}}\ndraw:\n"
                               "- {body: arm, material: tin, rect: [20, 20, 30, 4]}\n"
                               "- {body: load, material: wood, rect: [45, 34, 6, 6]}\n"
                               "- {material: goo, rect: [12, 12, 2, 2]}\n"
                               "- {hinge: arm, at: [22, 22], motor: 0.02}\n"
                               "- {weld: load, to: arm, at: [48, 30]}"));
    use("select", "sand", 0);
    drag(10, 10, 59, 49, SANDBOX_LEFT);
    option("copy");
    assert_true(open_text("b.yaml", SIZE "materials: {tin: {inherits: metal}}"));
    option("paste");
    option("mirror");
    click(100, 50);
    assert_says(SANDBOX_MESSAGE, "no goo");
    assert_int_equal(cells_of("tin"), 120);
    assert_string_equal(body_at(87, 57).name, "load");
    assert_int_equal(ash_world_joints(world(), NULL, 0), 2);
    step_ticks(20);
    assert_between(ash_body_get(world(), ash_body_named(world(), "load")).angle, -0.45, -0.3);
    assert_replays();
}

static void a_lift_is_turned_with_its_limits_and_its_lamp(void **state) {
    (void)state;
    assert_true(open_text(
        "a.yaml", SIZE "draw:\n- {body: lift, material: metal, rect: [28, 28, 4, 4]}\n"
                       "- {slider: lift, at: [30, 30], end: [40, 30], motor: 1, limits: [0, 15]}\n"
                       "- {light: beam, on: lift, at: [31, 30], cone: 1}"));
    step_ticks(5);
    use("select", "sand", 0);
    drag(10, 10, 49, 49, SANDBOX_LEFT);
    option("mirror");
    option("turn");
    step_ticks(30);
    const ash_body_info lift = ash_body_get(world(), ash_body_named(world(), "lift"));
    assert_between(lift.x, 29.9, 30.1);
    assert_between(lift.y, 14.9, 15.1);
    const ash_light_info beam = ash_light_get(world(), ash_light_named(world(), "beam"));
    assert_int_equal(ash_world_lights(world(), NULL, 0), 1);
    assert_int_equal(beam.body, lift.handle);
    assert_between(beam.y, 13.9, 14.1);
    assert_between(sinf(lift.angle + beam.traits.angle), -1, -0.99);
    assert_replays();
}

static void a_motor_that_is_turned_keeps_its_terminal(void **state) {
    (void)state;
    assert_true(open_text(
        "a.yaml",
        SIZE "draw:\n- {body: base, material: battery, rect: [34, 28, 4, 4], kinematic: true}\n"
             "- {body: wheel, material: wood, rect: [22, 28, 4, 4]}\n"
             "- {hinge: wheel, to: base, at: [24, 30], motor: 0.05, terminal: [12, 0]}"));
    use("select", "sand", 0);
    drag(10, 10, 49, 49, SANDBOX_LEFT);
    option("turn");
    step_ticks(10);
    assert_between(newest_joint().angle, 0.4, 0.5);
}

static void taps_fans_and_lamps_are_moved_and_pasted(void **state) {
    (void)state;
    assert_true(open_text("a.yaml",
                          SIZE "materials: {goo: {inherits: sand}, grit: {inherits: sand}}\ndraw:\n"
                               "- {material: grit, rect: [12, 20, 4, 1], every: 3}\n"
                               "- {material: goo, rect: [30, 20, 4, 1], every: 3}\n"
                               "- {blow: [2, 0], line: [20, 40, 40, 40], every: 1}\n"
                               "- {light: lamp, at: [15, 15], cone: 1}\n"
                               "- {light: outside, at: [150, 15]}"));
    use("select", "sand", 0);
    drag(10, 10, 49, 49, SANDBOX_LEFT);
    option("cut");
    ash_command tap, fan;
    ash_timing timing;
    assert_false(ash_world_scheduled(world(), true, &(size_t){0}, &tap, &timing));
    assert_int_equal(ash_world_lights(world(), NULL, 0), 1);

    assert_true(open_text("b.yaml", SIZE "materials: {grit: {inherits: sand}}"));
    option("paste");
    option("turn");
    click(100, 50);
    size_t cursor = 0;
    assert_true(ash_world_scheduled(world(), true, &cursor, &tap, &timing));
    assert_int_equal(timing.every, 3);
    assert_int_equal(tap.material, ash_material_named(world(), "grit"));
    assert_true(tap.shape.x == 109 && tap.shape.y == 32 && tap.shape.height == 4);
    assert_true(ash_world_scheduled(world(), true, &cursor, &fan, &timing));
    assert_true(fan.vx == 0 && fan.vy == 2 && fan.shape.y == 40 && fan.shape.end_y == 60);
    assert_false(ash_world_scheduled(world(), true, &cursor, &fan, &timing));
    const ash_light_info lamp = ash_light_get(world(), ash_light_named(world(), "lamp"));
    assert_true(lamp.x == 115 && lamp.y == 35);
    assert_between(lamp.traits.angle, 1.57, 1.58);
    assert_int_equal(ash_world_lights(world(), NULL, 0), 1);
    step_ticks(5);
    assert_replays();
}

static void a_motor_pins_a_wheel_to_its_cart_and_clicks_reverse_and_remove_it(void **state) {
    (void)state;
    assert_true(open_text("a.yaml", SIZE "draw:\n"
                                         "- {body: cart, material: wood, rect: [40, 80, 60, 8]}"));
    sandbox_set(box, SANDBOX_AS_BODY, true);
    use("brush", "rubber", 8);
    click(48, 91);
    click(92, 91);
    press_key("2", 0);
    press_key("2", 0);
    click(49, 92);
    click(92, 91);
    const ash_body cart = ash_body_named(world(), "cart");
    assert_int_equal(newest_joint().other, cart);
    step_ticks(60);
    assert_between(ash_body_get(world(), cart).x, 95, 125);
    const ash_joint_info motor = newest_joint();
    click((int)motor.x, (int)motor.y);
    assert_true(newest_joint().traits.motor < 0);
    click((int)motor.x, (int)motor.y);
    assert_int_equal(ash_world_joints(world(), NULL, 0), 1);
    assert_replays();
}

static void ropes_springs_and_welds_hold_a_body_up(void **state) {
    (void)state;
    use("joint", "sand", 0);
    click(50, 50);
    assert_says(SANDBOX_MESSAGE, "Joints hold bodies");
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 0);
    const char *const kinds[] = {"rope", "spring", "weld"};
    for (int i = 0; i < 3; i++) {
        assert_true(
            open_text("a.yaml", SIZE "draw: [{body: a, material: wood, rect: [45, 40, 10, 10]}]"));
        option(kinds[i]);
        drag(50, 10, 50, 41, SANDBOX_LEFT);
        step_ticks(90);
        assert_between(ash_body_get(world(), ash_body_named(world(), "a")).y, 44, 65);
    }
}

static void wires_find_their_parts_and_cross_without_joining(void **state) {
    (void)state;
    use("wire", "sand", 0);
    option("battery");
    click(20, 50);
    option("lamp");
    click(150, 70);
    click(80, 10);
    drag(25, 50, 150, 65, SANDBOX_LEFT);
    drag(80, 90, 81, 14, SANDBOX_LEFT);
    assert_string_equal(matter_at(20, 50), "battery");
    assert_string_equal(matter_at(80, 50), "crossing");
    assert_true(ash_world_is_live(world(), 150, 70));
    assert_false(ash_world_is_live(world(), 80, 10));
    option("battery");
    click(80, 93);
    option("switch");
    click(120, 52);
    assert_true(ash_world_is_live(world(), 80, 10));
    assert_false(ash_world_is_live(world(), 150, 70));
    click(120, 50);
    assert_true(ash_world_is_live(world(), 150, 70));
    assert_replays();
}

static void cast_at_a_block(const char *spell, const char *material) {
    assert_true(open_text("a.yaml", SIZE "draw: [{character: hero, at: [60, 100]}]"));
    use("rectangle", material, 0);
    drag(strcmp(spell, "drill") ? 110 : 70, 80, 199, 99, SANDBOX_LEFT);
    use("spell", "sand", 0);
    option(spell);
    point_at(120, 90, SANDBOX_LEFT);
    step_ticks(25);
    point_at(120, 90, 0);
    step_ticks(strcmp(spell, "acid") ? 70 : 400);
}

static void each_spell_does_its_work(void **state) {
    (void)state;
    cast_at_a_block("fire", "wood");
    assert_true(ash_world_count(world(), NULL) > 5);
    cast_at_a_block("water", "wall");
    assert_true(cells_of("water") > 80);
    cast_at_a_block("frost", "water");
    assert_true(cells_of("ice") > 5);
    const char *const diggers[] = {"acid", "bomb", "drill"};
    for (int i = 0; i < 3; i++) {
        cast_at_a_block(diggers[i], "soil");
        assert_between(count_in(world(), "soil", i == 2 ? 70 : 110, 80, 30, 20), 0, 590);
    }
    assert_replays();
}

static void a_spell_with_no_character_brings_one(void **state) {
    (void)state;
    use("spell", "sand", 0);
    click(50, 90);
    assert_true(sandbox_get(box, SANDBOX_HEALTH) == 1);
    assert_int_equal(ash_world_shots(world(), NULL, 0), 0);
    assert_int_equal(get(SANDBOX_UNDO_STEPS), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAY_TEST(a_copy_is_turned_and_pasted_and_its_air_covers_nothing),
        PLAY_TEST(a_selection_is_mirrored_turned_moved_and_deleted_in_place),
        PLAY_TEST(another_tool_ends_a_drag_and_the_selection),
        PLAY_TEST(what_is_being_pasted_shows_and_leaves_no_trace),
        PLAY_TEST(a_machine_is_pasted_into_another_world_and_mirrored),
        PLAY_TEST(a_lift_is_turned_with_its_limits_and_its_lamp),
        PLAY_TEST(a_motor_that_is_turned_keeps_its_terminal),
        PLAY_TEST(taps_fans_and_lamps_are_moved_and_pasted),
        PLAY_TEST(a_motor_pins_a_wheel_to_its_cart_and_clicks_reverse_and_remove_it),
        PLAY_TEST(ropes_springs_and_welds_hold_a_body_up),
        PLAY_TEST(wires_find_their_parts_and_cross_without_joining),
        PLAY_TEST(each_spell_does_its_work),
        PLAY_TEST(a_spell_with_no_character_brings_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
