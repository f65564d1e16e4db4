// Scorch, stains, tints and pictures: how they are made, how they look, and that they travel.
#include "picture.h"

#include <string.h>

static const ash_color RED = {255, 0, 0, 255};

static uint32_t marks_at(const ash_world *world, int x, int y) {
    ash_stored_cell cell;
    assert_int_equal(ash_world_copy(world, (ash_region){x, y, 1, 1}, &cell), ASH_OK);
    return cell.look;
}

static int count_marked(const ash_world *world, int x, int y, int width, int height) {
    int marked = 0;
    for (int i = 0; i < width * height; i++)
        marked += marks_at(world, x + i % width, y + i / width) != 0;
    return marked;
}

static rgba color_at(ash_world *world, int x, int y) {
    return pixel(world, over(world, BLACK), x, y);
}

static int count_red(ash_world *world) {
    const ash_view view = over(world, BLACK);
    rgba *pixels = paint(world, view);
    int red = 0;
    for (int i = 0; i < view.width * view.height; i++) red += pixels[i].r > 3 * pixels[i].g + 20;
    free(pixels);
    return red;
}

static ash_world *floored(const char *materials, const char *floor) {
    ash_world *world = stage_with(materials, 96, 64, 1);
    put(world, floor, ash_rect(0, 40, 96, 24));
    return world;
}

static const char INKS[] = "ink: {inherits: oil, stains: {color: '#f00000e0', lasts: 0}}\n"
                           "dew: {inherits: water, stains: {lasts: 200}}\n";

static void a_blast_scorches_its_crater_and_nothing_far_from_it(void **state) {
    ash_world *world = floored(INKS, "stone");
    const rgba before = color_at(world, 48, 48);
    ash_blast(world, 48, 38, 16);
    run(world, 200);
    assert_true(is(world, 48, 48, "stone"));
    assert_true(color_at(world, 48, 48).g < before.g);
    assert_true(count_marked(world, 32, 40, 32, 16) > 60);
    assert_int_equal(count_marked(world, 0, 44, 12, 20), 0);
    ash_world_destroy(world);
}

static void fire_leaves_soot_on_a_roof(void **state) {
    ash_world *world = floored(INKS, "stone");
    put(world, "brick", ash_rect(20, 20, 56, 12));
    const rgba before = color_at(world, 48, 31);
    put_burning(world, "wood", ash_rect(40, 36, 16, 4));
    run_until_asleep(world, 2000);
    assert_true(color_at(world, 48, 31).r < before.r * 2 / 3);
    assert_int_equal(count_marked(world, 20, 20, 56, 4), 0);
    ash_world_destroy(world);
}

static void wet_ground_is_darker_and_dries_while_the_world_sleeps(void **state) {
    ash_world *world = floored(INKS, "sand");
    const rgba dry = color_at(world, 48, 41);
    put(world, "dew", ash_rect(0, 36, 96, 4));
    run(world, 300);
    assert_true(is_asleep(world));
    assert_int_equal(count_marked(world, 0, 40, 96, 3), 3 * 96);
    assert_int_equal(count_marked(world, 0, 52, 96, 12), 0);
    put(world, "air", ash_rect(0, 0, 96, 40));
    assert_true(color_at(world, 48, 41).r < dry.r * 5 / 6);
    run(world, 40);
    assert_true(is_asleep(world) && count_marked(world, 0, 40, 96, 1) == 96);
    run(world, 400);
    assert_int_equal(count_marked(world, 0, 0, 96, 64), 0);
    assert_int_equal(packed(color_at(world, 48, 41)), packed(dry));
    ash_world_destroy(world);
}

static void a_lasting_stain_stays_until_water_washes_it_off(void **state) {
    ash_world *world = floored(INKS, "stone");
    put(world, "ink", ash_rect(0, 38, 96, 2));
    run(world, 30);
    put(world, "air", ash_rect(0, 0, 96, 40));
    run(world, 1000);
    assert_true(count_red(world) >= 96);
    put(world, "dew", ash_rect(0, 30, 96, 10));
    run(world, 200);
    put(world, "air", ash_rect(0, 0, 96, 40));
    run(world, 400);
    assert_int_equal(count_marked(world, 0, 0, 96, 64), 0);
    ash_world_destroy(world);
}

static void a_drop_stains_the_wall_that_it_hits(void **state) {
    for (int wait = 0; wait < 8; wait++) {
        ash_world *world = floored(INKS, "stone");
        put(world, "stone", ash_rect(60, 0, 8, 20));
        run(world, wait);
        put(world, "ink", ash_rect(50, 15, 1, 1));
        ash_throw(world, ash_rect(50, 15, 1, 1), 6, 0);
        run(world, 3);
        assert_true(count_marked(world, 60, 10, 1, 10) > 0);
        ash_world_destroy(world);
    }
}

static void a_tint_keeps_the_texture_and_can_be_taken_off(void **state) {
    ash_world *world = floored(INKS, "stone");
    put(world, "oil", ash_rect(0, 30, 96, 10));
    const ash_view view = part(over(world, BLACK), 0, 42, 96, 4);
    rgba *plain = paint(world, view);
    assert_int_equal(ash_tint(world, ash_rect(-5, -5, 200, 200), RED), ASH_OK);
    assert_int_equal(count_marked(world, 0, 0, 96, 64), 96 * 24);
    rgba *tinted = paint(world, view);
    for (int i = 1; i < 96 * 4; i++) {
        assert_true(tinted[i].r > 3 * tinted[i].g);
        if (plain[i].g > plain[i - 1].g + 12) assert_true(tinted[i].r > tinted[i - 1].r + 8);
    }
    ash_tint(world, ash_rect(0, 0, 96, 64), (ash_color){0});
    assert_int_equal(count_marked(world, 0, 0, 96, 64), 0);
    free(plain), free(tinted);
    ash_world_destroy(world);
}

static void a_picture_keeps_its_colors_as_a_sprite_does(void **state) {
    ash_color colors[8 * 8];
    for (int i = 0; i < 64; i++) colors[i] = (ash_color){i * 4, 255 - i * 3, i * 37 % 256, 255};
    ash_world *drawn = stage(32, 32, 1), *made = stage(32, 32, 1);
    const ash_shape rect = ash_rect(10, 10, 8, 8);
    const ash_material stone = ash_material_named(drawn, "stone");
    assert_int_equal(ash_draw_picture(drawn, ash_circle(4, 4, 2), stone, colors),
                     ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_draw_picture(drawn, rect, stone, colors), ASH_OK);
    ash_body_def def = body_def(made, "stone", rect);
    def.colors = colors;
    body_from(made, &def);
    for (int i = 0; i < 64; i++) {
        const rgba one = color_at(drawn, 10 + i % 8, 10 + i / 8);
        const rgba other = color_at(made, 10 + i % 8, 10 + i / 8);
        assert_true(abs(one.r - other.r) <= 3 && abs(one.g - other.g) <= 3 &&
                    abs(one.b - other.b) <= 3);
    }
    ash_world_destroy(drawn), ash_world_destroy(made);
}

// Whole vectors of a picture are painted by a shorter way than its ends.
static void a_wide_picture_is_one_color_from_end_to_end(void **state) {
    ash_color colors[200];
    for (int i = 0; i < 200; i++) colors[i] = (ash_color){202, 103, 55, 255};
    ash_world *world = stage(256, 16, 1);
    ash_draw_picture(world, ash_rect(20, 8, 200, 1), ash_material_named(world, "stone"), colors);
    ash_view view = part(over(world, BLACK), 20, 8, 200, 1);
    view.layer = ASH_LAYER_COLOR;
    rgba *pixels = paint(world, view);
    assert_true(abs(pixels[0].r - 202) <= 1 && abs(pixels[0].g - 103) <= 1 &&
                abs(pixels[0].b - 55) <= 1);
    for (int i = 0; i < 200; i++) assert_int_equal(packed(pixels[i]), packed(pixels[0]));
    free(pixels);
    ash_world_destroy(world);
}

static void a_stain_waits_outside_the_simulated_area(void **state) {
    ash_world *world = stage_with(INKS, 256, 64, 1);
    put(world, "stone", ash_rect(0, 40, 256, 24));
    put(world, "dew", ash_rect(0, 36, 256, 4));
    run(world, 40);
    put(world, "air", ash_rect(0, 0, 256, 40));
    assert_int_equal(ash_limit_simulation(world, (ash_region){0, 0, 64, 64}), ASH_OK);
    run(world, 400);
    assert_int_equal(count_marked(world, 0, 40, 32, 1), 0);
    assert_int_equal(count_marked(world, 192, 40, 64, 1), 64);
    ash_limit_simulation(world, (ash_region){0, 0, 256, 64});
    run(world, 400);
    assert_int_equal(count_marked(world, 0, 40, 256, 8), 0);
    ash_world_destroy(world);
}

static void marks_go_with_grains_that_fall_slide_and_fly(void **state) {
    ash_world *world = stage(200, 100, 1);
    put(world, "sand", ash_rect(50, 10, 30, 30));
    ash_tint(world, ash_rect(60, 20, 10, 10), RED);
    ash_throw(world, ash_rect(50, 10, 30, 15), 2, -1);
    run_until_asleep(world, 2000);
    assert_int_equal(count_marked(world, 0, 50, 200, 50), 100);
    ash_world_destroy(world);
}

static void marks_go_with_grains_that_a_fast_current_carries(void **state) {
    ash_world *world = stage_with("clear: {inherits: water, stains: false}", 320, 160, 1);
    put(world, "clear", ash_rect(0, 20, 320, 140));
    put(world, "sand", ash_rect(40, 40, 6, 6));
    ash_tint(world, ash_rect(40, 40, 6, 6), RED);
    for (int tick = 0; tick < 20; tick++) {
        ash_stir(world, ash_rect(20, 30, 280, 50), 12, 0);
        run(world, 1);
    }
    run_until_asleep(world, 4000);
    int tinted = 0, carried = 0;
    for (int i = 0; i < 320 * 160; i++) {
        const bool grain = is(world, i % 320, i / 320, "sand");
        tinted += grain && marks_at(world, i % 320, i / 320);
        carried += grain && i % 320 >= 64;
    }
    assert_int_equal(tinted, 36);
    assert_int_equal(count_marked(world, 0, 0, 320, 160), 36);
    assert_true(carried > 9);
    ash_world_destroy(world);
}

static void marks_go_with_a_body_and_through_copy_and_paste(void **state) {
    ash_world *world = floored(INKS, "stone");
    body_of(world, "metal", ash_rect(20, 5, 8, 8));
    ash_tint(world, ash_rect(20, 5, 8, 4), RED);
    put(world, "stone", ash_rect(60, 5, 4, 4));
    ash_tint(world, ash_rect(60, 5, 4, 4), RED);
    ash_stored_cell cells[16];
    ash_world_copy(world, (ash_region){60, 5, 4, 4}, cells);
    run(world, 200);
    assert_int_equal(count_red(world), 32 + 16);
    ash_world *other = stage(32, 32, 1);
    ash_paste(other, (ash_region){3, 3, 4, 4}, cells);
    assert_int_equal(count_red(other), 16);
    ash_world_destroy(world), ash_world_destroy(other);
}

static void a_body_that_is_tinted_while_turned_is_tinted_all_through(void **state) {
    ash_world *world = floored(INKS, "stone");
    ash_body_def def = body_def(world, "metal", ash_rect(30, 10, 16, 16));
    def.angle = 0.6f;
    body_from(world, &def);
    ash_tint(world, ash_rect(0, 0, 96, 38), RED);
    run(world, 400);
    assert_int_equal(count_red(world), 16 * 16);
    ash_world_destroy(world);
}

static void repainting_follows_stains_and_shimmer_at_rest(void **state) {
    ash_world *world = stage_with(INKS, 400, 64, 1);
    put(world, "stone", ash_rect(0, 40, 360, 24));
    put(world, "water", ash_rect(360, 44, 40, 20));
    put(world, "dew", ash_rect(0, 38, 40, 2));
    run(world, 10);
    put(world, "air", ash_rect(0, 0, 400, 40));
    const ash_view view = ash_default_view(world);
    rgba *kept = paint(world, view);
    for (int step = 0; step < 30; step++) {
        ash_region regions[8];
        int count;
        run(world, 7);
        ash_world_repaint(world, &view, kept, 400 * sizeof *kept, regions, 8, &count);
        rgba *fresh = paint(world, view);
        assert_memory_equal(kept, fresh, sizeof *kept * 400 * 64);
        free(fresh);
    }
    free(kept);
    ash_world_destroy(world);
}

static void only_powder_and_solids_ever_have_marks(void **state) {
    static const char *const changing[] = {"ice",  "wood", "wax",    "snow",
                                           "coal", "salt", "fungus", "gunpowder"};
    ash_world *world = stage(128, 64, 1);
    for (int i = 0; i < 8; i++) put(world, changing[i], ash_rect(16 * i, 48, 16, 16));
    ash_tint(world, ash_rect(0, 0, 128, 64), RED);
    put(world, "acid", ash_rect(0, 40, 40, 3));
    put(world, "water", ash_rect(80, 40, 20, 3));
    ash_heat(world, ash_rect(0, 48, 128, 3), 700);
    const ash_materials *materials = ash_world_get_def(world).materials;
    static ash_stored_cell cells[128 * 64];
    for (int step = 0; step < 30; step++) {
        run(world, 9);
        ash_world_copy(world, (ash_region){0, 0, 128, 64}, cells);
        for (int i = 0; i < 128 * 64; i++) {
            if (!cells[i].look) continue;
            const ash_phase phase = ash_materials_info(materials, cells[i].material).phase;
            assert_true(phase == ASH_POWDER || phase == ASH_SOLID);
        }
    }
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blast_scorches_its_crater_and_nothing_far_from_it),
        cmocka_unit_test(fire_leaves_soot_on_a_roof),
        cmocka_unit_test(wet_ground_is_darker_and_dries_while_the_world_sleeps),
        cmocka_unit_test(a_lasting_stain_stays_until_water_washes_it_off),
        cmocka_unit_test(a_drop_stains_the_wall_that_it_hits),
        cmocka_unit_test(a_tint_keeps_the_texture_and_can_be_taken_off),
        cmocka_unit_test(a_picture_keeps_its_colors_as_a_sprite_does),
        cmocka_unit_test(a_wide_picture_is_one_color_from_end_to_end),
        cmocka_unit_test(a_stain_waits_outside_the_simulated_area),
        cmocka_unit_test(marks_go_with_grains_that_fall_slide_and_fly),
        cmocka_unit_test(marks_go_with_grains_that_a_fast_current_carries),
        cmocka_unit_test(marks_go_with_a_body_and_through_copy_and_paste),
        cmocka_unit_test(a_body_that_is_tinted_while_turned_is_tinted_all_through),
        cmocka_unit_test(repainting_follows_stains_and_shimmer_at_rest),
        cmocka_unit_test(only_powder_and_solids_ever_have_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
