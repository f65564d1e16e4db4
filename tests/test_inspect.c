// Looking behind the picture, and stopping what repeats.
#include "stage.h"

#include <string.h>

static ash_world *start(const char *text) {
    ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, NULL, NULL, NULL);
    ash_world *world = ash_scene_start(scene, NULL, NULL);
    assert_non_null(world);
    ash_scene_destroy(scene);
    return world;
}

static void awake_chunks_are_where_matter_moves(void **state) {
    (void)state;
    ash_world *world = stage(300, 100, 1);
    for (int i = 0; i < 5; i++) ash_world_step(world);
    put(world, "sand", ash_rect(290, 98, 1, 1));
    ash_region chunk;
    assert_int_equal(ash_world_awake_chunks(world, (ash_region){0, 0, 300, 100}, &chunk, 1), 1);
    assert_memory_equal(&chunk, (&(ash_region){256, 96, 44, 4}), sizeof chunk);
    assert_int_equal(ash_world_awake_chunks(world, (ash_region){0, 0, 256, 100}, NULL, 0), 0);
    ash_world_destroy(world);
}

static void a_body_reads_as_its_own_cells_alone(void **state) {
    (void)state;
    ash_world *world = start("size: [40, 40]\ndraw:\n- {material: sand, rect: [0, 0, 40, 40]}\n"
                             "- {material: wood, circle: [20, 20, 6], body: ball}");
    const ash_body_info ball = ash_body_get(world, ash_body_named(world, "ball"));
    ash_material cells[20 * 20];
    ash_body_read(world, ball.handle, cells);
    int count = 0;
    for (int i = 0; i < ball.width * ball.height; i++) count += cells[i] != ASH_NO_MATERIAL;
    assert_int_equal(count, ball.cells);
    ash_world_destroy(world);
}

static void a_stop_ends_only_the_earlier_repeating_commands_in_its_shape(void **state) {
    (void)state;
    ash_world *world = start("size: [40, 40]\ndraw:\n"
                             "- {material: sand, rect: [5, 0, 1, 1], every: 1}\n"
                             "- {material: sand, rect: [30, 0, 1, 1], every: 1}\n"
                             "- {material: sand, rect: [6, 0, 1, 1], tick: 50}\n"
                             "- {wind: 0.5, every: 9}\n"
                             "- {stop: true, rect: [0, 0, 10, 10], tick: 3}\n"
                             "- {material: sand, rect: [7, 0, 1, 1], every: 1}");
    for (int i = 0; i < 5; i++) ash_world_step(world);
    const int left[] = {30, 6, 0, 7};
    size_t cursor = 0;
    ash_command command;
    ash_timing timing;
    for (int i = 0; i < 4; i++) {
        assert_true(ash_world_scheduled(world, false, &cursor, &command, &timing));
        assert_int_equal(command.shape.x, left[i]);
    }
    assert_int_equal(timing.tick, 5);
    assert_false(ash_world_scheduled(world, false, &cursor, &command, &timing));
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awake_chunks_are_where_matter_moves),
        cmocka_unit_test(a_body_reads_as_its_own_cells_alone),
        cmocka_unit_test(a_stop_ends_only_the_earlier_repeating_commands_in_its_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
