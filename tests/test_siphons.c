// Siphons: a tank, and a pipe that leads from it over its rim into a basin.
#include "stage.h"

enum {
    WIDTH = 260,
    HEIGHT = 170,
    TANK = 40,    // How wide its water is, beside the pipe.
    CREST = 6,    // The rows of the pipe's top,
    SURFACE = 30, // the tank's surface,
    INLET = 56,   // the first row under the pipe's inlet,
    FLOOR = 62,   // and the tank's floor.
    WIDEST = 12,
};

typedef struct siphon {
    int bore, outlet; // The pipe's width, and the first row under its outlet.
    int x, y;         // Where the tank's corner is.
    bool mirrored;
    ash_world *world;
} siphon;

// Columns of the pipe's two legs.
static int up_leg(const siphon *s) {
    return TANK - 3;
}

static int down_leg(const siphon *s) {
    return TANK + s->bore + 14;
}

static int left_of(const siphon *s, int x, int width) {
    return s->mirrored ? WIDTH - s->x - x - width : s->x + x;
}

static void draw(const siphon *s, const char *material, int x, int top, int width, int end) {
    put(s->world, material, ash_rect(left_of(s, x, width), s->y + top, width, end - top));
}

static int count_within(const siphon *s, const char *material, int x, int top, int width, int end) {
    return count_in(s->world, material, left_of(s, x, width), s->y + top, width, end - top);
}

static void fill_pipe(const siphon *s, const char *material) {
    draw(s, material, up_leg(s), CREST, s->bore, SURFACE);
    draw(s, material, up_leg(s), CREST, down_leg(s) - up_leg(s), CREST + s->bore);
    draw(s, material, down_leg(s), CREST, s->bore, s->outlet);
}

// All walls are one cell thick.
static void build(siphon *s, const char *in_pipe) {
    draw(s, "wall", 0, SURFACE - 5, TANK + s->bore + 4, FLOOR + 1);
    draw(s, "air", 1, SURFACE - 5, TANK + s->bore + 2, SURFACE);
    draw(s, "water", 1, SURFACE, TANK + s->bore + 2, FLOOR);
    draw(s, "wall", up_leg(s) - 1, CREST - 1, s->bore + 2, INLET);
    draw(s, "wall", up_leg(s), CREST - 1, down_leg(s) - up_leg(s), CREST + s->bore + 1);
    draw(s, "wall", down_leg(s) - 1, CREST - 1, s->bore + 2, s->outlet);
    draw(s, "water", up_leg(s), SURFACE, s->bore, INLET);
    fill_pipe(s, in_pipe);
}

// One of a series that differ in all but their outlet. It is built at any phase of the search.
static siphon siphon_number(int number, int outlet, const char *in_pipe) {
    uint64_t random = (uint64_t)number + 1;
    siphon s = {.bore = 1 + number % WIDEST, .outlet = outlet, .mirrored = number / WIDEST % 2};
    s.x = random_below(&random, 100);
    s.y = random_below(&random, 20);
    s.world = stage(WIDTH, HEIGHT, (uint64_t)number);
    run(s.world, random_below(&random, 4));
    build(&s, in_pipe);
    return s;
}

static int tank_level(const siphon *s) {
    return FLOOR - count_within(s, "water", 10, 0, 1, FLOOR);
}

static void flood_basin(const siphon *s, int depth) {
    const int top = s->y + s->outlet - depth;
    ash_world *world = s->world;
    for (int y = top; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (is(world, x, y, "air") && count_in(world, "wall", x, top, 1, 1) == 0)
                put(world, "water", ash_rect(x, y, 1, 1));
}

// When air gets in, what is in the pipe's top and its first leg runs back into the tank.
static void assert_drains_to_the_inlet(const siphon *s) {
    const int water = count(s->world, "water"), walls = count(s->world, "wall");
    int lowest = 0, ticks = 0;
    for (; ticks < 3000 && (ticks == 0 || !is_asleep(s->world)); ticks += 2) {
        run(s->world, 2);
        lowest = tank_level(s) > lowest ? tank_level(s) : lowest;
        if (ticks == 40) assert_between(tank_level(s), SURFACE, SURFACE + 12);
    }
    assert_true(is_asleep(s->world));
    assert_between(lowest, INLET - 1, INLET + 2);
    assert_between(tank_level(s), INLET - 3 - s->bore, INLET + 2);
    assert_int_equal(count_within(s, "water", up_leg(s), CREST, s->bore, SURFACE), 0);
    assert_int_equal(count(s->world, "water"), water);
    assert_int_equal(count(s->world, "wall"), walls);
    ash_world_destroy(s->world);
}

static void a_primed_siphon_drains_its_tank_to_the_inlet(void **state) {
    for (int i = 0; i < 2 * WIDEST; i++) {
        const siphon s = siphon_number(i, 90, "water");
        assert_drains_to_the_inlet(&s);
    }
}

static void a_siphon_runs_with_its_outlet_under_water(void **state) {
    for (int i = 0; i < 2 * WIDEST; i++) {
        const siphon s = siphon_number(i, 130, "water");
        flood_basin(&s, 6);
        assert_drains_to_the_inlet(&s);
    }
}

static void a_siphon_runs_on_as_the_basin_rises_over_its_outlet(void **state) {
    for (int i = 0; i < 2 * WIDEST; i++) {
        siphon s = siphon_number(i, 110, "water");
        draw(&s, "wall", down_leg(&s) - 12, 70, 1, 120);
        draw(&s, "wall", down_leg(&s) + 30, 70, 1, 120);
        draw(&s, "wall", down_leg(&s) - 12, 120, 43, 121);
        assert_drains_to_the_inlet(&s);
    }
}

static void a_siphon_runs_from_an_outlet_that_points_sideways(void **state) {
    for (int i = 0; i < 2 * WIDEST; i++) {
        siphon s = siphon_number(i, 100, "water");
        draw(&s, "wall", down_leg(&s) + s.bore, 99 - s.bore, 30 - s.bore, 100);
        draw(&s, "wall", down_leg(&s) - 1, 100, i % 2 ? 31 : 50, 101);
        draw(&s, "water", down_leg(&s), 100 - s.bore, 30, 100);
        assert_drains_to_the_inlet(&s);
    }
}

static void a_siphon_stops_at_the_level_of_a_high_outlet(void **state) {
    for (int i = 0; i < 2 * WIDEST; i++) {
        const siphon s = siphon_number(i, 45, "water");
        run_until_asleep(s.world, 2000);
        assert_between(tank_level(&s), 44, 46);
        ash_world_destroy(s.world);
    }
}

static void a_siphon_starts_when_its_plug_is_pulled(void **state) {
    for (int i = 0; i < WIDEST; i++) {
        const siphon s = siphon_number(i, 90, "water");
        draw(&s, "wall", down_leg(&s), 89, s.bore, 90);
        run_until_asleep(s.world, 100);
        run(s.world, i);
        assert_int_equal(tank_level(&s), SURFACE);
        draw(&s, "air", down_leg(&s), 89, s.bore, 90);
        assert_drains_to_the_inlet(&s);
    }
}

static void oil_on_the_tank_does_not_stop_a_siphon(void **state) {
    const siphon s = siphon_number(3, 90, "water");
    draw(&s, "oil", 1, SURFACE - 3, up_leg(&s) - 2, SURFACE);
    draw(&s, "oil", up_leg(&s) + s.bore + 1, SURFACE - 3, 5, SURFACE);
    run_until_asleep(s.world, 3000);
    assert_between(tank_level(&s), INLET - 6, FLOOR);
    ash_world_destroy(s.world);
}

static void an_unprimed_siphon_does_not_start(void **state) {
    for (int i = 0; i < 2 * WIDEST; i++) {
        const siphon s = siphon_number(i, 130, "air");
        if (i % 2) flood_basin(&s, 6);
        run_until_asleep(s.world, 300);
        assert_int_equal(tank_level(&s), SURFACE);
        ash_world_destroy(s.world);
    }
}

static void a_hole_in_the_crest_breaks_a_siphon(void **state) {
    for (int i = 0; i < 3 * WIDEST; i++) {
        const siphon s = siphon_number(i, 130, "water");
        if (i % 2) flood_basin(&s, 6);
        run(s.world, 20);
        const int level = tank_level(&s), middle = up_leg(&s) + s.bore + 12;
        const int holes[][2] = {
            {middle, CREST - 1}, {middle, CREST + s.bore}, {up_leg(&s) - 1, CREST}};
        const int *hole = holes[i / WIDEST];
        draw(&s, "air", hole[0], hole[1], 1, hole[1] + 1);
        run_until_asleep(s.world, 3000);
        assert_between(tank_level(&s), SURFACE - 5, level + 3);
        ash_world_destroy(s.world);
    }
}

static void a_bottle_that_is_upside_down_still_empties(void **state) {
    ash_world *world = stage(60, 100, 1);
    put(world, "wall", ash_rect(20, 10, 10, 40));
    put(world, "water", ash_rect(22, 12, 6, 38));
    run_until_asleep(world, 600);
    assert_int_equal(count_in(world, "water", 0, 0, 60, 50), 0);
    ash_world_destroy(world);
}

static void a_siphon_runs_the_same_after_a_save(void **state) {
    siphon s = siphon_number(4, 90, "water");
    for (int trial = 0; trial < 40; trial++) {
        ash_buffer save = {0};
        assert_int_equal(ash_world_save(s.world, &save, NULL), ASH_OK);
        ash_world *loaded = ash_world_load(save.data, save.size, NULL, NULL);
        run(s.world, 9);
        run(loaded, 9);
        assert_int_equal(ash_world_hash(loaded), ash_world_hash(s.world));
        ash_world_destroy(loaded);
        ash_buffer_free(&save);
    }
    ash_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_primed_siphon_drains_its_tank_to_the_inlet),
        cmocka_unit_test(a_siphon_runs_with_its_outlet_under_water),
        cmocka_unit_test(a_siphon_runs_on_as_the_basin_rises_over_its_outlet),
        cmocka_unit_test(a_siphon_runs_from_an_outlet_that_points_sideways),
        cmocka_unit_test(a_siphon_stops_at_the_level_of_a_high_outlet),
        cmocka_unit_test(a_siphon_starts_when_its_plug_is_pulled),
        cmocka_unit_test(oil_on_the_tank_does_not_stop_a_siphon),
        cmocka_unit_test(an_unprimed_siphon_does_not_start),
        cmocka_unit_test(a_hole_in_the_crest_breaks_a_siphon),
        cmocka_unit_test(a_bottle_that_is_upside_down_still_empties),
        cmocka_unit_test(a_siphon_runs_the_same_after_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
