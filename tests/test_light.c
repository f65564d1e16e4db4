// What light does in a dark world, seen through its layer and through pictures.
#include "picture.h"

#include <math.h>
#include <string.h>

static void set_light(ash_world *world, float ambient, float sky) {
    ash_lighting lighting = ash_world_lighting(world);
    lighting.ambient = ambient;
    lighting.sky = sky;
    assert_int_equal(ash_set_lighting(world, lighting, 0), ASH_OK);
}

static ash_world *dark(int width, int height) {
    ash_world *world = stage(width, height, 1);
    set_light(world, 0, 0);
    return world;
}

static ash_light lamp(ash_world *world, float x, float y, float reach) {
    ash_light_def def = ash_default_light_def(x, y);
    def.traits.reach = reach;
    const ash_light light = ash_light_create(world, &def, NULL);
    assert_true(light);
    return light;
}

static float level(ash_world *world, int x, int y) {
    return ash_world_light_at(world, x, y).level;
}

static ash_view layer_of(const ash_world *world, ash_layer layer) {
    ash_view view = ash_default_view(world);
    view.layer = layer;
    return view;
}

static void only_what_is_lit_can_be_seen(void **state) {
    ash_world *world = dark(300, 100);
    put(world, "sand", ash_rect(0, 90, 300, 10));
    assert_int_equal(packed(pixel(world, ash_default_view(world), 50, 90)), BLACK);
    const ash_light light = lamp(world, 50, 50, 120);
    assert_between(pixel(world, ash_default_view(world), 50, 90).r, 100, 255);
    assert_between(level(world, 110, 50), 0.3, 0.6);
    assert_between(level(world, 92, 8) / level(world, 110, 50), 0.93, 1.07);
    assert_true(level(world, 155, 50) > 0 && level(world, 175, 50) == 0);
    assert_int_equal(ash_light_destroy(world, light), ASH_OK);
    assert_true(level(world, 50, 50) == 0);
    ash_world_destroy(world);
}

static void sources_light_in_their_own_colors(void **state) {
    ash_world *world = dark(1400, 60);
    put(world, "fire", ash_circle(30, 30, 3));
    put(world, "acid", ash_rect(400, 30, 20, 8));
    put(world, "lava", ash_rect(800, 30, 20, 8));
    ash_light_def blue = ash_default_light_def(1200, 30);
    blue.traits.color = (ash_color){0, 0, 255, 255};
    ash_light_create(world, &blue, NULL);
    const ash_brightness fire = ash_world_light_at(world, 60, 30),
                         acid = ash_world_light_at(world, 410, 20),
                         lava = ash_world_light_at(world, 810, 15),
                         lit = ash_world_light_at(world, 1230, 30);
    assert_true(fire.r > 0.4 && fire.r > fire.g && fire.g > fire.b);
    assert_true(acid.g > 0.3 && acid.g > acid.r && acid.g > acid.b);
    assert_true(lava.r > 0.4 && lava.r > 2 * lava.b);
    assert_true(lit.b > 0.5 && lit.r == 0 && lit.g == 0);
    ash_world_destroy(world);
}

static void add_source(ash_world *world, int kind, int x, int y) {
    if (kind) {
        put(world, "fire", ash_circle(x, y, 3));
    } else {
        lamp(world, (float)x, (float)y, 200);
    }
}

static void solids_cast_soft_shadows(void **state) {
    for (int kind = 0; kind < 2; kind++) {
        ash_world *world = dark(200, 200);
        add_source(world, kind, 100, 100);
        put(world, "stone", ash_rect(122, 104, 8, 20));
        assert_between(level(world, 150, 128) / level(world, 50, 128), 0, 0.35);
        int steps = 0;
        for (int y = 128; y < 190; y++) {
            const float share = level(world, 150, y) / level(world, 50, y);
            steps += share > 0.15f && share < 0.85f;
        }
        assert_between(steps, 4, 50);
        ash_world_destroy(world);
    }
}

// Walls at every slope, and at every offset from the lattice.
static void no_light_passes_a_thin_wall(void **state) {
    enum { SIDE = 90 };
    uint64_t random = 5;
    for (int trial = 0; trial < 48; trial++) {
        ash_world *world = dark(SIDE, SIDE);
        const int from = 5 + random_below(&random, 80), to = 5 + random_below(&random, 80);
        const bool turned = trial & 1, mirrored = trial & 2;
        put(world, "wall",
            turned ? ash_line(0, from, SIDE - 1, to, 0) : ash_line(from, 0, to, SIDE - 1, 0));
        bool is_dark[SIDE][SIDE];
        for (int along = 0; along < SIDE; along++) {
            bool passed = false;
            for (int i = 0; i < SIDE; i++) {
                const int across = mirrored ? SIDE - 1 - i : i;
                const int x = turned ? along : across, y = turned ? across : along;
                const bool wall = is(world, x, y, "wall");
                is_dark[y][x] = passed && !wall;
                passed |= wall;
                if (passed || random_below(&random, 40)) continue;
                if (trial & 4) put(world, "fire", ash_rect(x, y, 1, 1));
                if (!(trial & 4)) lamp(world, (float)x + 0.5f, (float)y + 0.5f, 150);
            }
        }
        rgba *pixels = paint(world, ash_default_view(world));
        int lit = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            lit += packed(pixels[i]) != BLACK;
            if (is_dark[i / SIDE][i % SIDE] && packed(pixels[i]) != BLACK)
                fail_msg("trial %d: %d, %d is lit", trial, i % SIDE, i / SIDE);
        }
        assert_between(lit, 200, SIDE * SIDE);
        free(pixels);
        ash_world_destroy(world);
    }
}

static ash_brightness behind(const char *material, int thickness) {
    ash_world *world =
        stage_with("ruby: {inherits: glass, opacity: 1, filter: \"#ff0000\"}", 120, 40, 1);
    set_light(world, 0, 0);
    lamp(world, 10, 20, 250);
    put(world, material, ash_rect(40, 0, thickness, 40));
    const ash_brightness light = ash_world_light_at(world, 90, 20);
    ash_world_destroy(world);
    return light;
}

static void water_and_glass_tint_light_and_smoke_dims_it(void **state) {
    const ash_brightness air = behind("air", 30), water = behind("water", 30),
                         glass = behind("glass", 4), smoke = behind("smoke", 30),
                         ruby = behind("ruby", 2);
    assert_true(water.b > 0.6 * air.b && water.r < 0.6 * water.b);
    assert_true(glass.b > 0.8 * air.b && glass.r < 0.95 * glass.b);
    assert_between(smoke.level / air.level, 0.2, 0.7);
    assert_true(smoke.r == smoke.b);
    assert_true(ruby.r > 0.9 * air.r && ruby.g < 0.05 * air.g);
}

static void light_fades_a_few_cells_into_terrain(void **state) {
    ash_world *world = dark(100, 100);
    put(world, "stone", ash_rect(0, 50, 100, 50));
    lamp(world, 50, 30, 150);
    assert_between(level(world, 50, 50) / level(world, 50, 48), 0.8, 1);
    assert_between(level(world, 50, 57) / level(world, 50, 48), 0.2, 0.7);
    assert_true(level(world, 50, 68) < 0.05 && level(world, 50, 72) == 0);
    ash_world_destroy(world);
}

static void crevices_are_as_light_as_the_stones_round_them(void **state) {
    for (int shift = 0; shift < 8; shift++) {
        ash_world *world = dark(140, 80);
        const int x = 60 + shift;
        put(world, "stone", ash_rect(0, 40, 140, 40));
        put(world, "air", ash_rect(x, 45, 2, 6));
        lamp(world, 64, 20, 100);
        assert_between(level(world, x, 46) / level(world, x - 2, 46), 0.6, 1.4);
        ash_world_destroy(world);
    }
}

static void daylight_comes_in_from_an_open_sky(void **state) {
    ash_world *world = dark(300, 900);
    set_light(world, 0, 1);
    put(world, "stone", ash_rect(0, 100, 300, 800));
    put(world, "air", ash_rect(20, 820, 260, 50));
    assert_true(level(world, 150, 60) == 1 && level(world, 60, 850) == 0);
    put(world, "air", ash_rect(50, 100, 20, 720));
    assert_between(level(world, 60, 850), 0.6, 1);
    assert_between(level(world, 110, 850), 0.1, 0.6);
    assert_between(level(world, 270, 850), 0, 0.02);
    put(world, "stone", ash_rect(40, 99, 40, 1));
    assert_true(level(world, 60, 850) == 0);
    ash_world_destroy(world);
}

static void lighting_fades_over_ticks(void **state) {
    ash_world *world = dark(64, 64);
    ash_lighting bright = ash_world_lighting(world);
    bright.ambient = 1;
    assert_int_equal(ash_set_lighting(world, bright, 10), ASH_OK);
    run(world, 5);
    assert_true(level(world, 30, 30) == 0.5f);
    bright.ambient = NAN;
    assert_int_equal(ash_set_lighting(world, bright, 0), ASH_ERROR_ARGUMENT);
    ash_world_destroy(world);
}

static void a_cone_turns_with_its_carrier(void **state) {
    ash_world *world = dark(200, 200);
    ash_body_def crate = body_def(world, "wood", ash_rect(95, 95, 10, 10));
    crate.traits.kinematic = true;
    crate.spin = 0.157f;
    ash_light_def def = ash_default_light_def(100, 100);
    def.body = body_from(world, &crate);
    def.traits.cone = 0.6f;
    const ash_light light = ash_light_create(world, &def, NULL);
    assert_true(level(world, 140, 100) > 0.4 && level(world, 100, 140) == 0);
    run(world, 10);
    assert_true(level(world, 140, 100) == 0 && level(world, 100, 140) > 0.4);
    assert_int_equal(ash_body_destroy(world, def.body), ASH_OK);
    assert_false(ash_light_get(world, light).shining);
    assert_true(level(world, 100, 140) == 0);
    ash_world_destroy(world);
}

static void a_blast_flashes(void **state) {
    ash_world *world = dark(200, 100);
    assert_int_equal(ash_blast(world, 40, 50, 10), ASH_OK);
    const float flash = level(world, 90, 50);
    run(world, 120);
    assert_true(flash > 0.9 && level(world, 90, 50) < 0.1);
    ash_world_destroy(world);
}

static void the_strongest_light_saturates(void **state) {
    ash_world *world = dark(120, 120);
    put(world, "fire", ash_circle(60, 60, 20));
    for (int i = 0; i < 8; i++) {
        ash_light_def def = ash_default_light_def(i % 2 ? 20 : 60, i % 2 ? 60 : 20);
        def.traits.brightness = 4;
        ash_light_create(world, &def, NULL);
    }
    rgba *light = paint(world, part(layer_of(world, ASH_LAYER_LIGHT), 10, 10, 40, 40));
    for (int i = 0; i < 40 * 40; i++) assert_true(light[i].r > 170 && light[i].b > 170);
    free(light);
    ash_world_destroy(world);
}

static void more_light_never_darkens_a_channel(void **state) {
    for (int kind = 0; kind < 3; kind++) {
        ash_world *world = dark(160, 100);
        rgba *before = paint(world, layer_of(world, ASH_LAYER_LIGHT));
        // Traced lamps, so many that they are not, and a growing mass of white-hot matter.
        for (int step = 1; step <= 8; step++) {
            ash_light_def def = ash_default_light_def(40, 50);
            def.traits.brightness = 4;
            for (int i = 0; i < (kind == 1 ? 100 : kind == 0); i++) {
                def.x = (float)(kind ? 4 * step : 40), def.y = (float)(kind ? i : 50);
                ash_light_create(world, &def, NULL);
            }
            if (kind == 2) put(world, "metal", ash_rect(0, 0, 40, 12 * step));
            if (kind == 2) ash_set_temperature(world, ash_rect(0, 0, 40, 100), 3000);
            rgba *now = paint(world, layer_of(world, ASH_LAYER_LIGHT));
            for (int i = 0; i < 160 * 100; i++)
                assert_true(i % 160 < 44 ||
                            (now[i].r + 3 >= before[i].r && now[i].g + 3 >= before[i].g &&
                             now[i].b + 3 >= before[i].b));
            free(before);
            before = now;
        }
        assert_true(before[50 * 160 + 50].r > 128);
        free(before);
        ash_world_destroy(world);
    }
}

static void light_stays_put_while_the_live_area_moves(void **state) {
    enum { FAR = -900000 };
    ash_world_def def = stage_def(1024, 768, 1);
    def.endless = true;
    def.ambient = 0.1f;
    ash_world *world = stage_from(&def);
    assert_int_equal(ash_set_focus(world, FAR, FAR, NULL), ASH_OK);
    ash_draw_backdrop(world, ash_circle(FAR, FAR, 50), ash_material_named(world, "brick"));
    put(world, "stone", ash_rect(FAR - 10, FAR, 5, 9));
    put(world, "glowcap", ash_rect(FAR + 50, FAR, 5, 5));
    lamp(world, FAR - 30.25f, FAR, 90);
    const ash_view lit = part(glowing(world), FAR - 40, FAR - 30, 100, 60);
    rgba *before = paint(world, lit);
    assert_true(level(world, FAR - 20, FAR) > 0.8);
    for (int away = 192; away < 5000; away *= 10) {
        assert_int_equal(ash_set_focus(world, (float)(FAR + away), FAR + 64, NULL), ASH_OK);
        rgba *after = paint(world, lit);
        assert_true(!memcmp(before, after, sizeof(rgba) * 100 * 60));
        free(after);
    }
    free(before);
    ash_world_destroy(world);
}

static void a_beam_shows_in_smoke(void **state) {
    ash_world *world = dark(120, 100);
    ash_light_def def = ash_default_light_def(10, 50);
    def.traits.cone = 0.5f;
    ash_light_create(world, &def, NULL);
    const int in_air = pixel(world, ash_default_view(world), 45, 50).g;
    put(world, "smoke", ash_rect(35, 10, 30, 80));
    assert_between(pixel(world, ash_default_view(world), 45, 50).g, 2 * in_air, 255);
    assert_int_equal(pixel(world, ash_default_view(world), 45, 20).g, 0);
    ash_world_destroy(world);
}

static void layers_add_up_to_the_picture(void **state) {
    ash_world *world = dark(100, 60);
    put(world, "sand", ash_rect(0, 50, 100, 10));
    put(world, "fire", ash_circle(20, 30, 6));
    put(world, "water", ash_rect(80, 40, 10, 10));
    const rgba color = pixel(world, layer_of(world, ASH_LAYER_COLOR), 50, 51),
               light = pixel(world, layer_of(world, ASH_LAYER_LIGHT), 50, 51);
    const int product = color.g * light.g / 128;
    assert_between(pixel(world, ash_default_view(world), 50, 51).g - product, -1, 1);
    assert_between(light.g, 20, 200);
    assert_between(pixel(world, layer_of(world, ASH_LAYER_EMISSION), 20, 30).r, 220, 255);
    assert_between(pixel(world, layer_of(world, ASH_LAYER_COLOR), 20, 30).r, 0, 10);
    assert_int_equal(packed(pixel(world, layer_of(world, ASH_LAYER_EMISSION), 50, 51)) & 0xF0F0F0FF,
                     BLACK);
    const ash_view occlusion = layer_of(world, ASH_LAYER_OCCLUSION);
    assert_int_equal(packed(pixel(world, occlusion, 50, 51)), WHITE);
    assert_int_equal(packed(pixel(world, occlusion, 50, 20)), BLACK);
    assert_true(pixel(world, occlusion, 85, 45).r > pixel(world, occlusion, 85, 45).b);
    const ash_view unknown = layer_of(world, (ash_layer)5);
    assert_int_equal(ash_world_paint(world, &unknown, &(rgba){0}, 400), ASH_ERROR_ARGUMENT);
    ash_world_destroy(world);
}

static void a_backdrop_repeats_and_takes_light(void **state) {
    static const ash_color picture[] = {{200, 0, 0, 255}, {0, 200, 0, 255}};
    ash_world *world = stage(100, 60, 1);
    assert_int_equal(ash_draw_backdrop_picture(world, ash_rect(0, 0, 100, 60), 2, 1, picture),
                     ASH_OK);
    assert_int_equal(packed(pixel(world, ash_default_view(world), 51, 30)), 0x00C800FF);
    set_light(world, 0.5f, 0);
    assert_int_equal(packed(pixel(world, ash_default_view(world), 50, 30)), 0x640000FF);
    assert_int_equal(ash_draw_backdrop(world, ash_circle(50, 30, 5), ASH_AIR), ASH_OK);
    assert_int_equal(packed(pixel(world, over(world, CLEAR), 50, 30)), CLEAR);
    ash_world_destroy(world);
}

static ash_world *busy_cave(ash_simd simd, int threads) {
    static const char *const names[] = {"stone", "stone", "water", "glass",
                                        "smoke", "fire",  "lava"};
    ash_world_def def = stage_def(900, 700, 2);
    def.simd = simd;
    def.threads = threads;
    def.ambient = 0.1f;
    def.sky = 0.5f;
    ash_world *world = stage_from(&def);
    uint64_t random = 9;
    ash_draw_backdrop(world, ash_rect(0, 300, 900, 400), ash_material_named(world, "wood"));
    for (int i = 0; i < 150; i++) {
        const int x = random_below(&random, 900), y = random_below(&random, 700);
        put(world, names[i % 7], ash_circle(x, y, random_below(&random, 14)));
        ash_light_def light = ash_default_light_def((float)(i < 90 ? x / 6 + 400 : x) + 0.3f,
                                                    (float)(i < 90 ? y / 6 : y));
        light.traits.reach = (float)random_below(&random, i % 9 ? 90 : 512);
        light.traits.brightness = 0.3f;
        light.traits.cone = (float)(i % 5 == 0);
        light.traits.angle = (float)i;
        assert_true(ash_light_create(world, &light, NULL));
    }
    return world;
}

static void a_moving_view_does_not_swim(void **state) {
    ash_world *world = busy_cave(ASH_SIMD_BEST, 1);
    rgba *whole = paint(world, ash_default_view(world));
    uint64_t random = 3;
    for (int trial = 0; trial < 25; trial++) {
        const int x = random_below(&random, 830), y = random_below(&random, 650);
        rgba *piece = paint(world, part(ash_default_view(world), x, y, 70, 50));
        for (int row = 0; row < 50; row++)
            assert_memory_equal(piece + row * 70, whole + (y + row) * 900 + x, 70 * sizeof(rgba));
        free(piece);
    }
    for (ash_simd simd = ASH_SIMD_BEST + 1; simd < ASH_SIMD_COUNT; simd++) {
        if (!ash_simd_available(simd)) continue;
        ash_world *other = busy_cave(simd, 2);
        rgba *same = paint(other, ash_default_view(other));
        assert_true(!memcmp(same, whole, sizeof(rgba) * 900 * 700));
        free(same);
        ash_world_destroy(other);
    }
    free(whole);
    ash_world_destroy(world);
}

// Returns how many regions it painted.
static int check_repaint(ash_world *world, ash_view view, rgba *kept) {
    ash_region regions[8];
    int painted;
    const size_t stride = sizeof(rgba) * view.width;
    assert_int_equal(ash_world_repaint(world, &view, kept, stride, regions, 8, &painted), ASH_OK);
    rgba *fresh = paint(world, view);
    assert_true(!memcmp(fresh, kept, stride * view.height));
    free(fresh);
    return painted;
}

static void a_still_scene_is_steady_and_repaints_follow_the_light(void **state) {
    ash_world *world = dark(700, 700);
    set_light(world, 0.1f, 0.4f);
    put(world, "glowcap", ash_rect(560, 660, 5, 5));
    const ash_light light = lamp(world, 150, 650, 500);
    const ash_view view = part(ash_default_view(world), 520, 620, 100, 60);
    rgba *kept = paint(world, view);
    run_until_asleep(world, 20);
    check_repaint(world, view, kept);
    run(world, 7);
    assert_int_equal(check_repaint(world, view, kept), 0);
    put(world, "stone", ash_rect(160, 640, 3, 12));
    assert_true(check_repaint(world, view, kept));
    run_until_asleep(world, 20);
    check_repaint(world, view, kept);
    ash_light_place(world, light, 500, 600);
    assert_true(check_repaint(world, view, kept));
    ash_draw_backdrop(world, ash_circle(550, 650, 9), ash_material_named(world, "brick"));
    assert_true(check_repaint(world, view, kept));
    put(world, "stone", ash_rect(400, 2, 300, 1));
    assert_true(check_repaint(world, view, kept));
    free(kept);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_is_lit_can_be_seen),
        cmocka_unit_test(sources_light_in_their_own_colors),
        cmocka_unit_test(solids_cast_soft_shadows),
        cmocka_unit_test(no_light_passes_a_thin_wall),
        cmocka_unit_test(water_and_glass_tint_light_and_smoke_dims_it),
        cmocka_unit_test(light_fades_a_few_cells_into_terrain),
        cmocka_unit_test(crevices_are_as_light_as_the_stones_round_them),
        cmocka_unit_test(daylight_comes_in_from_an_open_sky),
        cmocka_unit_test(lighting_fades_over_ticks),
        cmocka_unit_test(a_cone_turns_with_its_carrier),
        cmocka_unit_test(a_blast_flashes),
        cmocka_unit_test(the_strongest_light_saturates),
        cmocka_unit_test(more_light_never_darkens_a_channel),
        cmocka_unit_test(light_stays_put_while_the_live_area_moves),
        cmocka_unit_test(a_beam_shows_in_smoke),
        cmocka_unit_test(layers_add_up_to_the_picture),
        cmocka_unit_test(a_backdrop_repeats_and_takes_light),
        cmocka_unit_test(a_moving_view_does_not_swim),
        cmocka_unit_test(a_still_scene_is_steady_and_repaints_follow_the_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
