// How each kind of matter looks.
#include "picture.h"

#include <limits.h>
#include <stdio.h>

static int brightness(rgba color) {
    return color.r + color.g + color.b;
}

// Over black, with no glow.
static double mean_brightness(ash_world *world, int x, int y, int width, int height) {
    rgba *pixels = paint(world, part(over(world, BLACK), x, y, width, height));
    double sum = 0;
    for (int i = 0; i < width * height; i++) sum += brightness(pixels[i]);
    free(pixels);
    return sum / (width * height);
}

static void a_grain_keeps_its_shade_as_it_falls(void **state) {
    ash_world *world = stage(400, 300, 1);
    const ash_view view = over(world, BLACK);
    uint32_t colors[20];
    int changes = 0;
    for (int i = 0; i < 20; i++) put(world, "sand", ash_rect(100 + 10 * i, 100, 1, 1));
    for (int i = 0; i < 20; i++) colors[i] = packed(pixel(world, view, 100 + 10 * i, 100));
    run(world, 15);
    for (int i = 0; i < 20; i++) {
        const int x = 100 + 10 * i, y = top_of(world, "sand", x);
        assert_between(y, 101, 250);
        assert_int_equal(packed(pixel(world, view, x, y)), colors[i]);
        changes += i > 0 && colors[i] != colors[i - 1];
    }
    assert_true(changes > 10);
    ash_world_destroy(world);
}

static void terrain_is_lit_on_top_and_dim_inside(void **state) {
    ash_world *world = stage(200, 200, 1);
    put(world, "stone", ash_rect(0, 60, 200, 140));
    const double near_top = mean_brightness(world, 0, 63, 200, 4);
    assert_true(mean_brightness(world, 0, 60, 200, 1) > 1.2 * near_top);
    assert_true(mean_brightness(world, 0, 140, 200, 20) < 0.8 * near_top);
    ash_world_destroy(world);
}

static void damage_darkens_a_solid(void **state) {
    ash_world *world = stage(200, 40, 1);
    put(world, "stone", ash_rect(0, 20, 200, 20));
    put(world, "acid", ash_rect(0, 10, 200, 10));
    const ash_view view = over(world, BLACK);
    rgba *whole = paint(world, part(view, 0, 20, 200, 1));
    run(world, 16);
    int damaged = 0;
    for (int x = 0; x < 200; x++) {
        if (!is(world, x, 20, "stone") || ash_world_cell(world, x, 20).life > 0.6) continue;
        damaged += brightness(pixel(world, view, x, 20)) < 0.9 * brightness(whole[x]);
    }
    assert_true(damaged > 10);
    free(whole);
    ash_world_destroy(world);
}

static void water_is_translucent_and_has_a_surface(void **state) {
    ash_world *world = stage(100, 100, 1);
    put(world, "water", ash_rect(0, 50, 100, 50));
    const rgba deep = pixel(world, over(world, BLACK), 50, 60);
    assert_true(deep.b > deep.r + 50);
    assert_true(pixel(world, over(world, WHITE), 50, 60).r > deep.r + 40);
    assert_true(mean_brightness(world, 0, 50, 100, 1) >
                1.5 * mean_brightness(world, 0, 54, 100, 1));
    ash_world_destroy(world);
}

static void a_ledge_casts_no_hard_edge_through_water(void **state) {
    ash_world *world = stage(200, 140, 1);
    put(world, "water", ash_rect(0, 80, 200, 60));
    put(world, "wall", ash_rect(0, 20, 100, 60));
    double column[32];
    for (int i = 0; i < 32; i++) column[i] = mean_brightness(world, 84 + i, 84, 1, 24);
    const double whole = column[31] - column[0];
    assert_true(whole > 20);
    for (int i = 1; i < 32; i++) assert_true(column[i] - column[i - 1] < whole / 4);
    ash_world_destroy(world);
}

// Fills a box that it cannot leave.
static ash_world *boxed(const char *material) {
    ash_world *world = stage(100, 100, 1);
    put(world, "wall", ash_rect(29, 29, 42, 42));
    put(world, material, ash_rect(30, 30, 40, 40));
    return world;
}

static void a_flame_goes_from_yellow_to_red_as_its_life_runs_out(void **state) {
    ash_world *world = boxed("fire");
    const rgba fresh = pixel(world, over(world, BLACK), 50, 50);
    while (is(world, 50, 50, "fire") && ash_world_cell(world, 50, 50).life > 0.3) run(world, 1);
    const rgba dying = pixel(world, over(world, BLACK), 50, 50);
    assert_true(fresh.r > 220 && fresh.g > 180);
    assert_true(dying.r > 100 && dying.g < dying.r / 2);
    ash_world_destroy(world);
}

static void embers_flicker_and_then_char(void **state) {
    ash_world *world =
        stage_with("fuse: {inherits: wood, burns: {lasts: 400, needs_air: false}}", 60, 60, 1);
    put_burning(world, "fuse", ash_rect(0, 0, 60, 60));
    const double fresh = mean_brightness(world, 0, 0, 60, 60);
    int least = INT_MAX, most = 0;
    for (int tick = 0; tick < 45; tick++, run(world, 1)) {
        const int red = pixel(world, over(world, BLACK), 30, 30).r;
        least = red < least ? red : least;
        most = red > most ? red : most;
    }
    assert_true(most > least + 30);
    run(world, 255);
    rgba *pixels = paint(world, over(world, BLACK));
    double sum = 0;
    for (int i = 0; i < 60 * 60; i++)
        if (is(world, i % 60, i / 60, "fuse")) sum += brightness(pixels[i]);
    assert_between(sum / count(world, "fuse"), 1, 0.75 * fresh);
    free(pixels);
    ash_world_destroy(world);
}

static void smoke_is_soft(void **state) {
    ash_world *world = stage(100, 100, 1);
    put(world, "smoke", ash_rect(40, 40, 20, 20));
    const ash_view view = over(world, CLEAR);
    for (int x = 38; x <= 41; x++)
        assert_true(pixel(world, view, x, 50).a > pixel(world, view, x - 1, 50).a);
    assert_true(pixel(world, view, 50, 50).a < 255);
    ash_world_destroy(world);
}

static void scattered_smoke_joins_into_a_cloud(void **state) {
    ash_world *world = stage(100, 100, 1);
    for (int y = 20; y < 80; y += 6)
        for (int x = 20; x < 80; x += 6) put(world, "smoke", ash_rect(x, y, 1, 1));
    rgba *pixels = paint(world, part(over(world, CLEAR), 30, 30, 40, 40));
    for (int i = 0; i < 40 * 40; i++) assert_between(pixels[i].a, 15, 45);
    free(pixels);
    ash_world_destroy(world);
}

static void smoke_does_not_show_past_a_thin_wall(void **state) {
    ash_world *world = boxed("smoke");
    rgba *pixels = paint(world, over(world, CLEAR));
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 100; x++)
            assert_int_equal(pixels[y * 100 + x].a == 0, is(world, x, y, "air"));
    free(pixels);
    ash_world_destroy(world);
}

static void smoke_thins_out_before_it_is_gone(void **state) {
    ash_world *world = boxed("smoke");
    const double fresh = mean_brightness(world, 30, 30, 40, 40);
    while (count(world, "smoke") > 40 * 40 * 0.95) run(world, 1);
    assert_between(mean_brightness(world, 30, 30, 40, 40), 1, 0.7 * fresh);
    ash_world_destroy(world);
}

static void fire_casts_a_warm_glow_that_fades_with_distance(void **state) {
    ash_world *world = stage(300, 200, 1);
    put(world, "fire", ash_rect(140, 90, 20, 20));
    const rgba near = pixel(world, glowing(world), 168, 100);
    assert_true(near.r > 40 && near.r > near.g && near.g > near.b);
    assert_int_equal(packed(pixel(world, glowing(world), 131, 100)), packed(near));
    assert_between(pixel(world, glowing(world), 182, 100).r, 1, near.r - 10);
    assert_int_equal(packed(pixel(world, glowing(world), 220, 100)), BLACK);
    assert_int_equal(packed(pixel(world, over(world, BLACK), 168, 100)), BLACK);
    ash_world_destroy(world);
}

static void embers_light_the_matter_near_them(void **state) {
    ash_world *world = stage(200, 100, 1);
    put(world, "stone", ash_rect(0, 60, 200, 40));
    put_burning(world, "wood", ash_rect(90, 50, 20, 10));
    const rgba lit = pixel(world, glowing(world), 100, 64);
    const rgba unlit = pixel(world, over(world, BLACK), 100, 64);
    assert_true(lit.r > unlit.r + 30 && lit.b < unlit.b + 15);
    ash_world_destroy(world);
}

static void acid_glows_faintly_in_its_own_color(void **state) {
    ash_world *world = boxed("acid");
    const rgba glow = pixel(world, glowing(world), 74, 50);
    assert_between(glow.g, 5, 40);
    assert_true(glow.g > glow.r && glow.g > glow.b);
    ash_world_destroy(world);
}

static void cells_in_flight_show_and_glow(void **state) {
    ash_world *world = stage(100, 100, 1);
    put_burning(world, "coal", ash_rect(45, 45, 10, 10));
    assert_int_equal(ash_throw(world, ash_rect(45, 45, 10, 10), 1, -3), ASH_OK);
    assert_int_equal(ash_world_get_stats(world).flying_cells, 100);
    rgba *pixels = paint(world, over(world, CLEAR));
    int shown = 0;
    for (int i = 0; i < 100 * 100; i++) shown += pixels[i].a == 255 && pixels[i].r > 150;
    assert_int_equal(shown, 100);
    assert_true(pixel(world, glowing(world), 60, 50).r > 10);
    free(pixels);
    ash_world_destroy(world);
}

static void materials_past_the_first_256_have_their_own_colors_and_glow(void **state) {
    static char text[1000 * 64];
    int length = 0;
    for (int i = 0; i < 1000; i++)
        length += snprintf(text + length, 64, "m%d: {phase: solid, colors: ['%s'], glow: %d}\n", i,
                           i == 700 ? "#0000c0" : "#c00000", i == 700);
    ash_world *world = stage_with(text, 300, 100, 1);
    put(world, "m700", ash_rect(40, 40, 20, 20));
    put(world, "m444", ash_rect(240, 40, 20, 20));
    const rgba blue = pixel(world, over(world, BLACK), 50, 50);
    const rgba red = pixel(world, over(world, BLACK), 250, 50);
    assert_true(blue.b > 120 && blue.r < 5 && red.r > 120 && red.b < 5);
    assert_true(pixel(world, glowing(world), 65, 50).b > 40);
    assert_int_equal(packed(pixel(world, glowing(world), 265, 50)), BLACK);
    ash_world_destroy(world);
}

static void the_showcase_shows_each_kind_of_matter_at_work(void **state) {
    static const char *const names[] = {"sand", "water", "oil", "acid", "fire", "smoke", "steam"};
    enum { NAME_COUNT = sizeof names / sizeof *names };
    ash_scene *scene = ash_scene_load_builtin("showcase", NULL, NULL);
    ash_world *world = ash_scene_start(scene, NULL, NULL);
    assert_true(count(world, "fire") > 0);
    int first[NAME_COUNT], change[NAME_COUNT] = {0};
    for (int i = 0; i < NAME_COUNT; i++) first[i] = count(world, names[i]);
    while (ash_world_tick(world) < ash_scene_ticks(scene)) {
        run(world, 60);
        for (int i = 0; i < NAME_COUNT; i++) {
            const int now = abs(count(world, names[i]) - first[i]);
            if (now > change[i]) change[i] = now;
        }
    }
    for (int i = 0; i < NAME_COUNT; i++)
        if (change[i] < 20) fail_msg("nothing happens to %s", names[i]);
    ash_world_destroy(world);
    ash_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grain_keeps_its_shade_as_it_falls),
        cmocka_unit_test(terrain_is_lit_on_top_and_dim_inside),
        cmocka_unit_test(damage_darkens_a_solid),
        cmocka_unit_test(water_is_translucent_and_has_a_surface),
        cmocka_unit_test(a_ledge_casts_no_hard_edge_through_water),
        cmocka_unit_test(a_flame_goes_from_yellow_to_red_as_its_life_runs_out),
        cmocka_unit_test(embers_flicker_and_then_char),
        cmocka_unit_test(smoke_is_soft),
        cmocka_unit_test(scattered_smoke_joins_into_a_cloud),
        cmocka_unit_test(smoke_does_not_show_past_a_thin_wall),
        cmocka_unit_test(smoke_thins_out_before_it_is_gone),
        cmocka_unit_test(fire_casts_a_warm_glow_that_fades_with_distance),
        cmocka_unit_test(embers_light_the_matter_near_them),
        cmocka_unit_test(acid_glows_faintly_in_its_own_color),
        cmocka_unit_test(cells_in_flight_show_and_glow),
        cmocka_unit_test(materials_past_the_first_256_have_their_own_colors_and_glow),
        cmocka_unit_test(the_showcase_shows_each_kind_of_matter_at_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
