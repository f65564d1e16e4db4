// The pieces that terrain falls in: their sizes, and their look.
#include "collapsing.h"
#include "picture.h"

#include <string.h>

static void terrain_keeps_its_look_as_it_comes_loose_falls_and_splits(void **state) {
    const char *const names[] = {"stone", "wood", "glass", "striped"};
    const char *const text =
        "striped: {inherits: stone, texture: [['#f00', '#fff', '#00f'], ['#0f0', '#000', '#ff0']]}";
    ash_materials *materials = ash_materials_create(NULL, NULL);
    assert_int_equal(ash_materials_add_text(materials, text, strlen(text), "test", NULL), ASH_OK);
    ash_world_def def = stage_def(120, 200, 1);
    def.collapse = true;
    def.materials = materials;
    for (int i = 0; i < 4; i++) {
        ash_world *world = stage_from(&def);
        put(world, names[i], ash_rect(0, 61, 100, 24));
        run(world, 1);
        put(world, "air", ash_rect(0, 0, 53, 100));
        const ash_view view = part(over(world, BLACK), 53, 61, 47, 24);
        rgba *before = paint(world, view);
        assert_int_equal(step_for(world, ASH_EVENT_TERRAIN_FELL, NULL), 47 * 24);
        rgba *after = paint(world, view);
        assert_memory_equal(before, after, sizeof *before * 47 * 24);
        free(after);

        run(world, 10);
        const int top = extent_of(world, names[i]).top;
        assert_true(top > 65);
        put(world, "air", ash_rect(85, 0, 1, 200));
        after = paint(world, part(view, 53, top, 47, 24));
        // The light from the sky differs a little from place to place, and a pattern by far more.
        for (int at = 0; at < 47 * 24; at++)
            if (abs(at % 47 - 32) > 1) assert_between(after[at].g - before[at].g, -3, 3);
        free(before);
        free(after);
        ash_world_destroy(world);
    }
    ash_materials_destroy(materials);
}

// Of the bodies with at least 12 cells: how many there are, and their cells.
static int count_chunks(const ash_world *world, int *cells) {
    ash_body bodies[256];
    const int listed = ash_world_bodies(world, bodies, 256);
    int chunks = *cells = 0;
    for (int i = 0; i < listed && i < 256; i++) {
        const int own = ash_body_get(world, bodies[i]).cells;
        chunks += own >= 12;
        *cells += own >= 12 ? own : 0;
    }
    return chunks;
}

static void a_blast_throws_a_hut_in_planks_and_crushes_the_ground(void **state) {
    for (int trial = 0; trial < 4; trial++) {
        ash_world *world = walled(600, 400);
        const char *const material = trial % 2 ? "brick" : "wood";
        const int x = 270 + 3 * trial;
        put(world, "stone", ash_rect(0, 340, 600, 60));
        put(world, material, ash_rect(x, 296, 60, 44));
        put(world, "air", ash_rect(x + 3, 299, 54, 41));
        put(world, "tnt", ash_rect(x + 20, 322, 21, 18));
        const int hut = count(world, material);
        ash_ignite(world, ash_rect(x + 20, 338, 2, 2));
        run(world, 30);
        int cells;
        assert_between(count_chunks(world, &cells), 4, 40);
        assert_between(cells, 0.25 * hut, 1.2 * hut);
        assert_between(count_in(world, material, x - 5, 291, 70, 49), 0, 0.3 * hut);
        assert_between(600 * 60 - count(world, "stone"), 400, 6000);
        ash_world_destroy(world);
    }
}

static void a_wooden_frame_breaks_into_planks_only_if_it_falls_far(void **state) {
    for (int far = 0; far < 2; far++) {
        ash_world *world = walled(200, far ? 200 : 90);
        put(world, "wood", ash_rect(70, 26, 60, 44));
        put(world, "air", ash_rect(73, 29, 54, 38));
        put(world, "wood", ash_rect(99, 0, 2, 26));
        cut(world, ash_rect(99, 24, 2, 2));
        const int wood = count(world, "wood");
        run(world, 100);
        int cells;
        assert_between(count_chunks(world, &cells), far ? 6 : 1, far ? 30 : 1);
        assert_between(cells, 0.8 * (wood - 48), wood);
        assert_int_equal(count(world, "wood"), wood);
        ash_world_destroy(world);
    }
}

static void a_burning_tree_leaves_embers_and_no_swarm_of_tiny_bodies(void **state) {
    ash_world *world = walled(120, 160);
    ash_command crown = ash_default_command(ASH_COMMAND_DRAW, ash_circle(60, 70, 26));
    crown.material = ash_material_named(world, "leaves");
    crown.density = 0.8f;
    assert_int_equal(ash_world_apply(world, &crown, NULL), ASH_OK);
    put(world, "wood", ash_rect(58, 70, 4, 90));
    ash_ignite(world, ash_rect(58, 90, 4, 70));
    int most = 0;
    for (int tick = 0; tick < 500; tick++) {
        run(world, 1);
        const int bodies = ash_world_get_stats(world).bodies;
        if (bodies > most) most = bodies;
    }
    assert_between(most, 1, 16);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terrain_keeps_its_look_as_it_comes_loose_falls_and_splits),
        cmocka_unit_test(a_blast_throws_a_hut_in_planks_and_crushes_the_ground),
        cmocka_unit_test(a_wooden_frame_breaks_into_planks_only_if_it_falls_far),
        cmocka_unit_test(a_burning_tree_leaves_embers_and_no_swarm_of_tiny_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
