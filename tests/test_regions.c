// Copying and pasting, what happened in a tick, and what has changed in a view.
#include "picture.h"
#include "player.h"

#include <string.h>

enum { WIDTH = 300, HEIGHT = FLOOR + 10 };
static const ash_region ALL = {0, 0, WIDTH, HEIGHT};
static ash_stored_cell cells[WIDTH * HEIGHT], again[WIDTH * HEIGHT];

static ash_world *busy(void) {
    ash_world *world = level();
    put_burning(world, "wood", ash_rect(10, 80, 30, 20));
    put(world, "stone", ash_rect(60, 85, 50, 15));
    put(world, "acid", ash_rect(70, 70, 20, 15));
    put(world, "lava", ash_rect(130, 80, 15, 20));
    pour(world, "water", ash_rect(200, 0, 8, 1), 60);
    pour(world, "sand", ash_rect(260, 0, 4, 1), 60);
    run(world, 80);
    return world;
}

static void what_is_copied_out_and_back_goes_on_as_before(void **state) {
    ash_world *world = busy(), *twin = busy();
    assert_int_equal(ash_world_copy(world, ALL, cells), ASH_OK);
    assert_int_equal(ash_paste(world, ALL, NULL), ASH_OK);
    assert_int_equal(count_in(world, "air", 0, 0, WIDTH, HEIGHT), WIDTH * HEIGHT);
    assert_int_equal(ash_paste(world, ALL, cells), ASH_OK);
    run(world, 50);
    run(twin, 50);
    assert_int_equal(ash_world_hash(world), ash_world_hash(twin));

    ash_world *fresh = stage(WIDTH, HEIGHT, 9);
    ash_paste(fresh, ALL, cells);
    ash_world_copy(fresh, ALL, again);
    assert_memory_equal(cells, again, sizeof cells);
    ash_world_destroy(fresh);
    ash_world_destroy(twin);
    ash_world_destroy(world);
}

static void paging_out_spares_bodies_and_drops_no_terrain(void **state) {
    const ash_world_def def = ash_default_world_def();
    ash_world *world = stage_from(&def);
    put(world, "stone", ash_rect(0, 50, 100, 10));
    body_of(world, "wood", ash_rect(10, 30, 20, 20));
    run(world, 5);
    ash_paste(world, (ash_region){0, 0, 50, 100}, NULL);
    run(world, 30);
    assert_true(count(world, "wood") == 400 && count_in(world, "stone", 50, 50, 50, 10) == 500);
    assert_int_equal(ash_world_bodies(world, NULL, 0), 1);
    ash_world_destroy(world);
}

static void any_bytes_are_safe_to_paste(void **state) {
    ash_world *world = level();
    const int materials = ash_materials_count(ash_world_get_def(world).materials);
    uint64_t random = 1;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        cells[i] = (ash_stored_cell){
            random_below(&random, materials), random_below(&random, 65536),
            random_below(&random, 256),       random_below(&random, 256),
            random_below(&random, 65536),     (uint32_t)random_below(&random, 65536) * 0x9E3779B1u};
    assert_int_equal(ash_paste(world, (ash_region){-7, -9, WIDTH, HEIGHT}, cells), ASH_OK);
    run(world, 30);
    free(paint(world, ash_default_view(world)));
    const uint64_t hash = ash_world_hash(world);
    cells[77].material = (ash_material)materials;
    assert_int_equal(ash_paste(world, ALL, cells), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_world_hash(world), hash);
    ash_world_destroy(world);
}

static void a_scene_can_paste(void **state) {
    static const char text[] = "size: [9, 9]\ndraw:\n- {paste: [2, 8, 3, 1], cells: "
                               "0001000000000003 . 0001000000000000, tick: 1}";
    ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, NULL, NULL, NULL);
    ash_world *world = ash_scene_start(scene, NULL, NULL);
    ash_scene_destroy(scene);
    run(world, 2);
    assert_true(is(world, 2, 8, "wall") && is(world, 3, 8, "air") && is(world, 4, 8, "wall"));
    ash_world_destroy(world);
    static const char slip[] = "size: [9, 9]\ndraw:\n- {paste: [2, 8, 3, 1], cells: ....}";
    ash_error error;
    assert_null(ash_scene_load_text(slip, strlen(slip), NULL, NULL, NULL, &error));
    assert_non_null(strstr(error.message, "3 cells"));
}

static void digging_pasting_and_steering_replay_from_a_recording(void **state) {
    ash_world *world = busy();
    assert_int_equal(ash_world_start_recording(world, NULL), ASH_OK);
    ash_world_copy(world, (ash_region){-5, 60, 160, 45}, cells);
    assert_true(ash_dig(world, ash_circle(100, 95, 9), NULL, NULL) > 100);
    hold(world, hero_at(world, 170, FLOOR), -0.7f, true, 10);
    ash_paste(world, (ash_region){100, 10, 160, 45}, cells);
    run(world, 10);
    ash_buffer text;
    assert_int_equal(ash_world_write_recording(world, &text, NULL), ASH_OK);
    ash_scene *scene = ash_scene_load_text(text.data, text.size, NULL, NULL, NULL, NULL);
    ash_world *replay = ash_scene_start(scene, NULL, NULL);
    run(replay, (int)ash_scene_ticks(scene));
    assert_int_equal(ash_world_hash(replay), ash_world_hash(world));
    ash_buffer_free(&text);
    ash_scene_destroy(scene);
    ash_world_destroy(replay);
    ash_world_destroy(world);
}

static void happenings_add_up_to_what_is_gone(void **state) {
    ash_world *world = stage(900, 200, 1);
    put_burning(world, "wood", ash_rect(100, 180, 30, 20));
    put(world, "stone", ash_rect(400, 170, 100, 30));
    put(world, "acid", ash_rect(440, 160, 20, 10));
    put(world, "glass", ash_rect(700, 0, 1, 200));
    put(world, "water", ash_rect(780, 0, 30, 30));
    static const int places[] = {[ASH_BURNED] = 115, [ASH_DISSOLVED] = 450, [ASH_SPLASHED] = 800};
    int total[ASH_HAPPENING_KIND_COUNT] = {0};
    for (int tick = 0; tick < 300; tick++) {
        run(world, 1);
        ash_happening list[64];
        for (int i = ash_world_happenings(world, list, 64); i-- > 0;) {
            total[list[i].kind] += list[i].cells;
            if (list[i].material == ash_material_named(world, "acid")) continue;
            assert_between(list[i].x, places[list[i].kind] - 100, places[list[i].kind] + 100);
            assert_between(list[i].y, 150, 200);
        }
    }
    assert_int_equal(total[ASH_BURNED], 600 - count(world, "wood"));
    assert_int_equal(total[ASH_DISSOLVED], 3000 - count(world, "stone"));
    assert_true(total[ASH_BURNED] > 50 && total[ASH_DISSOLVED] > 50 && total[ASH_SPLASHED] > 20);
    put(world, "air", ash_rect(0, 0, 900, 200));
    run(world, 1);
    assert_int_equal(ash_world_happenings(world, NULL, 0), 0);
    ash_world_destroy(world);
}

// Returns how many cells it had to paint.
static int64_t repaint(ash_world *world, ash_view view, rgba *pixels, int capacity) {
    ash_region regions[32];
    int total;
    const size_t stride = sizeof(rgba) * view.width * view.scale;
    assert_int_equal(ash_world_repaint(world, &view, pixels, stride, regions, capacity, &total),
                     ASH_OK);
    rgba *whole = paint(world, view);
    if (memcmp(whole, pixels, stride * view.height * view.scale) != 0)
        fail_msg("stale at tick %d", (int)ash_world_tick(world));
    free(whole);
    int64_t area = 0;
    for (int i = 0; i < total; i++) area += (int64_t)regions[i].width * regions[i].height;
    return area;
}

static void repainting_the_changes_gives_the_whole_picture(void **state) {
    ash_world *world =
        stage_with("fog: {phase: gas, weight: 0.5, colors: ['#8080ff80']}", 1100, 420, 1);
    put(world, "wall", ash_rect(0, 150, 1100, 8));
    put(world, "fog", ash_rect(0, 158, 1100, 1));
    put_burning(world, "oil", ash_rect(120, 140, 4, 4));
    put(world, "metal", ash_rect(400, 400, 40, 20));
    ash_set_temperature(world, ash_rect(400, 400, 20, 20), 1200);
    const ash_body weight = body_of(world, "stone", ash_rect(700, 40, 8, 8));
    ash_rope_create(world, weight, 704, 44, 0, 780, 10, 0, NULL);
    const ash_character hero = hero_at(world, 1000, 420);
    const ash_view view = part(ash_default_view(world), 30, -5, 1090, 420);
    rgba *pixels = paint(world, view);
    ash_snapshot *start = ash_world_snapshot(world, NULL);
    for (int tick = 0; tick < 260; tick++) {
        if (tick == 40) put(world, "lava", ash_circle(0, 400, 4));
        if (tick == 90) ash_character_steer(world, hero, (ash_character_input){-1, 0, true});
        if (tick == 200) ash_world_restore(world, start, NULL);
        if (tick % 7 != 3) repaint(world, view, pixels, tick % 5 ? 32 : 2);
        run(world, 1);
    }
    ash_snapshot_destroy(start);
    free(pixels);
    ash_world_destroy(world);
}

static void only_what_is_near_a_change_is_repainted(void **state) {
    ash_world *world = stage(700, 400, 1);
    put(world, "stone", ash_rect(0, 300, 700, 100));
    run(world, 5);
    ash_view view = ash_default_view(world);
    view.scale = 2;
    rgba *pixels = paint(world, view);
    const uint64_t hash = ash_world_hash(world);
    assert_int_equal(repaint(world, view, pixels, 32), 700 * 400);
    assert_int_equal(ash_world_hash(world), hash);
    run(world, 5);
    assert_int_equal(repaint(world, view, pixels, 32), 0);
    ash_dig(world, ash_circle(350, 312, 3), NULL, NULL);
    assert_between(repaint(world, view, pixels, 32), 1, 192 * 144);
    view.glow = false;
    assert_int_equal(repaint(world, view, pixels, 32), 700 * 400);
    free(pixels);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_copied_out_and_back_goes_on_as_before),
        cmocka_unit_test(paging_out_spares_bodies_and_drops_no_terrain),
        cmocka_unit_test(any_bytes_are_safe_to_paste),
        cmocka_unit_test(a_scene_can_paste),
        cmocka_unit_test(digging_pasting_and_steering_replay_from_a_recording),
        cmocka_unit_test(happenings_add_up_to_what_is_gone),
        cmocka_unit_test(repainting_the_changes_gives_the_whole_picture),
        cmocka_unit_test(only_what_is_near_a_change_is_repainted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
