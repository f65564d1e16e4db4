// Rays, counts, digging, room and outlines, mostly against the slow and plain way to get each.
#include "player.h"

#include <math.h>

enum { WIDTH = 330, HEIGHT = 150 };

// Blobs, thin lines and specks, with some chunks never used.
static ash_world *clutter(uint64_t seed) {
    static const char *const names[] = {"stone", "wood", "sand", "water", "glass", "air"};
    ash_world *world = stage(WIDTH, HEIGHT, seed);
    for (int i = 0; i < 30; i++) {
        const int x = random_below(&seed, 130), y = 70 + random_below(&seed, 90);
        ash_command draw =
            ash_default_command(ASH_COMMAND_DRAW, i % 3 ? ash_circle(x, y, random_below(&seed, 14))
                                                        : ash_line(x, y, x + 20, y + i - 15, 0));
        draw.material = ash_material_named(world, names[random_below(&seed, 6)]);
        draw.density = i % 5 ? 1 : 0.5f;
        ash_world_apply(world, &draw, NULL);
    }
    return world;
}

static bool is_solid(const ash_world *world, int x, int y) {
    return is(world, x, y, "stone") || is(world, x, y, "wood") || is(world, x, y, "glass");
}

static void a_ray_stops_at_the_first_cell_on_its_way(void **state) {
    ash_world *world = clutter(1);
    const ash_filter terrain = ash_default_filter(ASH_MATCH_TERRAIN);
    uint64_t random = 2;
    int hits = 0;
    for (int i = 0; i < 400; i++) {
        float p[4];
        for (int j = 0; j < 4; j++)
            p[j] = random_below(&random, j % 2 ? 22000 : 40000) / 100.3f - 30;
        const ash_ray_hit hit = ash_world_cast_ray(world, p[0], p[1], p[2], p[3], &terrain);
        const double length = hypotf(p[2] - p[0], p[3] - p[1]);
        for (int step = 0; step < ((hit.hit ? hit.distance : length) - 0.01) * 16; step++)
            assert_false(is_solid(world, floor(p[0] + (p[2] - p[0]) * step / 16 / length),
                                  floor(p[1] + (p[3] - p[1]) * step / 16 / length)));
        if (!hit.hit) continue;
        hits++;
        assert_true(is_solid(world, hit.cell_x, hit.cell_y));
        assert_between(hit.x - hit.cell_x, -0.001, 1.001);
        assert_between(hit.y - hit.cell_y, -0.001, 1.001);
    }
    assert_between(hits, 50, 350);
    ash_world_destroy(world);
}

static void a_ray_gives_the_slope_of_even_a_thin_wall(void **state) {
    ash_world *world = level();
    put(world, "stone", ash_line(20, 20, 80, 80, 0));
    const ash_ray_hit slope = ash_world_cast_ray(world, 60, 40, 40, 60, NULL);
    assert_between(slope.normal_x, 0.69, 0.72);
    assert_between(slope.normal_y, -0.72, -0.69);
    const ash_ray_hit flat = ash_world_cast_ray(world, 0.5f, 90, 0.5f, 500, NULL);
    assert_true(flat.y == FLOOR && flat.distance == 10 && flat.normal_x == 0 &&
                flat.normal_y == -1);
    const ash_ray_hit inside = ash_world_cast_ray(world, 5, 105, 5, 105, NULL);
    assert_true(inside.hit && inside.distance == 0 && inside.normal_y == 0);
    assert_false(ash_world_cast_ray(world, NAN, 0, 5, 105, NULL).hit);
    ash_world_destroy(world);
}

static void a_ray_sees_what_its_filter_says(void **state) {
    ash_world *world = level();
    const ash_character shooter = hero_at(world, 10, FLOOR), target = hero_at(world, 60, FLOOR);
    put(world, "water", ash_rect(30, 80, 5, 20));
    const ash_body crate = body_of(world, "wood", ash_rect(100, 80, 20, 20));
    put(world, "glass", ash_rect(150, 80, 5, 20));
    assert_int_equal(ash_world_cast_ray(world, 10, 95, 300, 95, NULL).body, crate);
    ash_filter filter = ash_default_filter(ASH_MATCH_FIRM | ASH_MATCH_CHARACTERS);
    const ash_ray_hit shot = ash_world_cast_ray(world, 10, 95, 300, 95, &filter);
    assert_true(shot.character == target && shot.character != shooter && shot.x == 57 &&
                shot.normal_x == -1);
    const ash_material glass = ash_material_named(world, "glass");
    filter = (ash_filter){.phases = ASH_MATCH_MATTER, .materials = &glass, .material_count = 1};
    assert_int_equal(ash_world_cast_ray(world, 10, 95, 300, 95, &filter).cell_x, 150);
    filter.except = true;
    assert_int_equal(ash_world_cast_ray(world, 300, 95, 0, 95, &filter).cell_x, 119);
    filter = ash_default_filter(ASH_MATCH_AIR);
    assert_int_equal(ash_world_cast_ray(world, 31, 95, 31, 0, &filter).cell_y, 79);
    ash_world_destroy(world);
}

static void counts_match_the_cells(void **state) {
    ash_world *world = clutter(3);
    static int64_t counts[ASH_MAX_MATERIALS];
    const ash_filter all = ash_default_filter(ASH_MATCH_MATTER | ASH_MATCH_AIR);
    for (int x = -20; x < WIDTH; x += 37) {
        const int64_t total = ash_world_count_in(world, ash_rect(x, 30, 150, 111), &all, counts);
        const int left = x < 0 ? 0 : x, width = (int)fmin(x + 150, WIDTH) - left;
        assert_int_equal(total, width * 111);
        assert_int_equal(counts[ASH_AIR], count_in(world, "air", left, 30, width, 111));
        assert_int_equal(counts[ash_material_named(world, "wood")],
                         count_in(world, "wood", left, 30, width, 111));
    }
    put(world, "wood", ash_rect(250, 10, 30, 3));
    put_burning(world, "wood", ash_rect(255, 10, 7, 1));
    const ash_filter fire = {.phases = ASH_MATCH_MATTER, .burning = true};
    assert_int_equal(ash_world_count_in(world, ash_circle(260, 10, 50), &fire, NULL), 7);
    const ash_material mask[] = {0, ASH_NO_MATERIAL, 0};
    assert_int_equal(ash_world_count_in(world, ash_stamp(250, 10, 3, 1, mask), NULL, NULL), 2);
    assert_int_equal(ash_world_count_in(world, ash_circle(0, 0, -1), NULL, NULL), -1);
    ash_world_destroy(world);
}

static void digging_counts_what_it_takes_and_spares_wall(void **state) {
    ash_world *world = level();
    put(world, "stone", ash_rect(0, 80, 300, 20));
    put(world, "sand", ash_rect(0, 75, 300, 5));
    put(world, "water", ash_rect(0, 70, 50, 5));
    body_of(world, "wood", ash_rect(50, 60, 30, 15));
    static int64_t dug[ASH_MAX_MATERIALS];
    const int64_t total = ash_dig(world, ash_circle(50, 88, 18), NULL, dug);
    assert_int_equal(dug[ash_material_named(world, "stone")], 6000 - count(world, "stone"));
    assert_int_equal(dug[ash_material_named(world, "wood")], 450 - count(world, "wood"));
    assert_int_equal(total,
                     7950 - count(world, "stone") - count(world, "sand") - count(world, "wood"));
    assert_true(total > 700 && count(world, "wall") == 3000 && count(world, "water") == 250);
    assert_int_equal(ash_dig(world, ash_circle(50, 88, 18), NULL, NULL), 0);
    ash_world_destroy(world);
}

static void room_is_the_nearest_that_there_is(void **state) {
    ash_world *world = clutter(4);
    const ash_filter open = ash_default_filter(ASH_MATCH_AIR | ASH_MATCH_LIQUID);
    uint64_t random = 1;
    for (int trial = 0; trial < 30; trial++) {
        const int x = random_below(&random, 140) - 10, y = 80 + random_below(&random, 80),
                  reach = 13;
        const int64_t cells = ash_world_count_in(world, ash_circle(250, 30, 4), &open, NULL);
        int best = INT32_MAX;
        for (int dy = -reach; dy <= reach; dy++)
            for (int dx = -reach; dx <= reach; dx++)
                if (dx * dx + dy * dy <= reach * reach &&
                    ash_world_count_in(world, ash_circle(x + dx, y + dy, 4), &open, NULL) == cells)
                    best = (int)fmin(best, dx * dx + dy * dy);
        ash_room room;
        assert_int_equal(ash_world_find_room(world, ash_circle(x, y, 4), reach, NULL, &room),
                         ASH_OK);
        assert_int_equal(room.found ? room.dx * room.dx + room.dy * room.dy : INT32_MAX, best);
    }
    ash_room room;
    assert_int_equal(ash_world_find_room(world, ash_rect(0, 0, 400, 5), 1024, NULL, &room), ASH_OK);
    assert_false(room.found);
    assert_int_equal(ash_world_find_room(world, ash_rect(0, 0, 5, 5), 1025, NULL, &room),
                     ASH_ERROR_LIMIT);
    ash_world_destroy(world);
}

static ash_outline loops[2000];
static ash_vertex vertices[20000];

static ash_outlines trace(const ash_world *world, ash_region region, float tolerance) {
    ash_outlines out = {loops, vertices, 2000, 20000};
    assert_int_equal(ash_world_outlines(world, region, NULL, tolerance, &out), ASH_OK);
    assert_true(out.loop_count <= 2000 && out.vertex_count <= 20000);
    return out;
}

static double area_of(ash_outline loop) {
    double area = 0;
    for (int i = 0; i < loop.count; i++) {
        const ash_vertex a = vertices[loop.first + i],
                         b = vertices[loop.first + (i + 1) % loop.count];
        area += (a.x * b.y - a.y * b.x) / 2.0;
    }
    return area;
}

static void outlines_hold_exactly_the_terrain(void **state) {
    const ash_filter terrain = ash_default_filter(ASH_MATCH_TERRAIN);
    for (int seed = 0; seed < 10; seed++) {
        ash_world *world = clutter(seed);
        const ash_region region = {seed * 5 - 10, 90, 100, 100};
        const ash_outlines exact = trace(world, region, 0);
        double area = 0;
        for (int i = 0; i < exact.loop_count; i++) area += area_of(loops[i]);
        assert_true(area ==
                    ash_world_count_in(world, ash_rect(region.x, 90, 100, 100), &terrain, NULL));
        const ash_outlines thinned = trace(world, region, 1.5f);
        assert_true(thinned.loop_count == exact.loop_count &&
                    thinned.vertex_count < exact.vertex_count);
        for (int i = 0; i < thinned.loop_count; i++)
            assert_true(loops[i].count >= 3 && (area_of(loops[i]) < 0) == loops[i].hole);
        ash_world_destroy(world);
    }
}

static void a_ring_has_two_outlines_and_a_diagonal_line_one(void **state) {
    ash_world *world = stage(WIDTH, HEIGHT, 1);
    put(world, "stone", ash_circle(70, 70, 50));
    put(world, "air", ash_circle(70, 70, 20));
    put(world, "wall", ash_line(200, 20, 260, 80, 0));
    assert_int_equal(trace(world, (ash_region){150, 0, 200, 200}, 0).loop_count, 1);
    const ash_outlines ring = trace(world, (ash_region){0, 0, 150, 150}, 1);
    assert_true(ring.loop_count == 2 && !loops[0].hole && loops[1].hole);
    assert_between(loops[0].count, 16, 50);
    assert_between(area_of(loops[0]), 7860, 8160);
    ash_outlines sizes = {0};
    assert_int_equal(ash_world_outlines(world, (ash_region){0, 0, 150, 150}, NULL, 1, &sizes),
                     ASH_OK);
    assert_int_equal(sizes.vertex_count, ring.vertex_count);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_stops_at_the_first_cell_on_its_way),
        cmocka_unit_test(a_ray_gives_the_slope_of_even_a_thin_wall),
        cmocka_unit_test(a_ray_sees_what_its_filter_says),
        cmocka_unit_test(counts_match_the_cells),
        cmocka_unit_test(digging_counts_what_it_takes_and_spares_wall),
        cmocka_unit_test(room_is_the_nearest_that_there_is),
        cmocka_unit_test(outlines_hold_exactly_the_terrain),
        cmocka_unit_test(a_ring_has_two_outlines_and_a_diagonal_line_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
