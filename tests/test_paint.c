#define _DEFAULT_SOURCE // For mincore.

#include "stage.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

static const uint32_t BLACK = 0x000000FF, WHITE = 0xFFFFFFFF, CLEAR = 0;

static rgba *paint(ash_world *world, ash_view view) {
    const size_t width = (size_t)(view.width * view.scale);
    rgba *pixels = calloc(width * (size_t)(view.height * view.scale), sizeof *pixels);
    assert_int_equal(ash_world_paint(world, &view, pixels, width * sizeof *pixels), ASH_OK);
    return pixels;
}

static ash_view part(ash_view view, int x, int y, int width, int height) {
    view.x = x;
    view.y = y;
    view.width = width;
    view.height = height;
    return view;
}

// With no glow.
static ash_view over(const ash_world *world, uint32_t background) {
    ash_view view = ash_default_view(world);
    view.background_top = view.background_bottom = background;
    view.glow = false;
    return view;
}

static ash_view glowing(const ash_world *world) {
    ash_view view = over(world, BLACK);
    view.glow = true;
    return view;
}

static rgba pixel(ash_world *world, ash_view view, int x, int y) {
    rgba color;
    view = part(view, x, y, 1, 1);
    assert_int_equal(ash_world_paint(world, &view, &color, sizeof color), ASH_OK);
    return color;
}

static uint32_t packed(rgba color) {
    return (uint32_t)color.r << 24 | color.g << 16 | color.b << 8 | color.a;
}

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

// Some of everything, on the move, with burning cells in flight.
static ash_world *busy_world(int width, int height, ash_simd simd, int threads) {
    static const char *const names[] = {"wall",  "stone", "glass", "wood", "sand",  "coal",
                                        "water", "oil",   "acid",  "fire", "smoke", "steam"};
    ash_world_def def = stage_def(width, height, 1);
    def.simd = simd;
    def.threads = threads;
    ash_world *world = stage_from(&def);
    uint64_t dice = 5;
    for (int i = 0; i < 12 + width * height / 2500; i++) {
        const int x = random_below(&dice, width), y = random_below(&dice, height);
        const ash_shape shape = ash_circle(x, y, 2 + random_below(&dice, 16));
        put(world, names[i % 12], shape);
        if (i % 5 == 0) assert_int_equal(ash_ignite(world, shape), ASH_OK);
        if (i % 7 < 2) assert_int_equal(ash_throw(world, shape, 2, -3), ASH_OK);
    }
    run(world, 12);
    return world;
}

static void a_cell_looks_the_same_in_every_view(void **state) {
    const int sizes[][2] = {{2301, 331}, {130, 67}, {64, 16}, {3, 5}, {1, 1}};
    enum { MARGIN = 9 };
    uint64_t dice = 1;
    for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) {
        ash_world *world = busy_world(sizes[s][0], sizes[s][1], ASH_SIMD_BEST, 1);
        if (s == 0) assert_true(ash_world_get_stats(world).flying_cells > 1000);
        const ash_view all = part(ash_default_view(world), -MARGIN, -MARGIN,
                                  sizes[s][0] + 2 * MARGIN, sizes[s][1] + 2 * MARGIN);
        rgba *whole = paint(world, all);
        for (int i = 0; i < 400; i++) {
            const int x = random_below(&dice, all.width), y = random_below(&dice, all.height);
            const int width = 1 + random_below(&dice, all.width - x) % (i % 20 ? 150 : INT_MAX);
            const int height = 1 + random_below(&dice, all.height - y);
            rgba *piece = paint(world, part(all, x - MARGIN, y - MARGIN, width, height));
            for (int row = 0; row < height; row++)
                if (memcmp(&piece[row * width], &whole[(y + row) * all.width + x], width * 4u) != 0)
                    fail_msg("row %d of %dx%d at %d, %d differs", row, width, height, x, y);
            free(piece);
        }
        free(whole);
        ash_world_destroy(world);
    }
}

static void threads_and_instruction_sets_give_the_same_picture(void **state) {
    enum { WIDTH = 701, HEIGHT = 403 };
    ash_world *first = busy_world(WIDTH, HEIGHT, ASH_SIMD_BEST, 1);
    rgba *expected = paint(first, ash_default_view(first));
    for (ash_simd simd = ASH_SIMD_BEST; simd < ASH_SIMD_COUNT; simd++) {
        if (!ash_simd_available(simd)) continue;
        ash_world *world = busy_world(WIDTH, HEIGHT, simd, 2 + simd);
        rgba *pixels = paint(world, ash_default_view(world));
        assert_true(memcmp(pixels, expected, sizeof(rgba) * WIDTH * HEIGHT) == 0);
        free(pixels);
        ash_world_destroy(world);
    }
    free(expected);
    ash_world_destroy(first);
}

static void painting_changes_nothing_that_happens(void **state) {
    ash_world *watched = busy_world(200, 120, ASH_SIMD_BEST, 1);
    ash_world *unwatched = busy_world(200, 120, ASH_SIMD_BEST, 1);
    for (int tick = 0; tick < 30; tick++) {
        free(paint(watched, ash_default_view(watched)));
        assert_int_equal(ash_world_hash(watched), ash_world_hash(unwatched));
        run(watched, 1);
        run(unwatched, 1);
    }
    ash_world_destroy(watched);
    ash_world_destroy(unwatched);
}

static void scaling_repeats_pixels_and_spares_the_rest_of_the_stride(void **state) {
    ash_world *world = busy_world(70, 30, ASH_SIMD_BEST, 1);
    ash_view view = part(ash_default_view(world), -3, -2, 77, 35);
    rgba *cells = paint(world, view);
    for (view.scale = 1; view.scale <= 7; view.scale++) {
        const int width = view.width * view.scale, height = view.height * view.scale;
        const size_t stride = width * sizeof(rgba) + 1;
        uint8_t *bytes = malloc(stride * height);
        memset(bytes, 0xAB, stride * height);
        assert_int_equal(ash_world_paint(world, &view, bytes, stride), ASH_OK);
        for (int y = 0; y < height; y++) {
            const uint8_t *row = bytes + y * stride;
            for (int x = 0; x < width; x++)
                assert_memory_equal(row + 4 * x,
                                    &cells[y / view.scale * view.width + x / view.scale], 4);
            assert_int_equal(row[stride - 1], 0xAB);
        }
        free(bytes);
    }
    free(cells);
    ash_world_destroy(world);
}

static void the_background_shades_down_the_world_and_goes_on_outside_it(void **state) {
    ash_world *world = stage(50, 101, 1);
    ash_view view = ash_default_view(world);
    view.background_top = 0xC80000FF;
    view.background_bottom = 0x0064FAFF;
    const int columns[] = {INT_MIN, -1, 0, 49, 50, INT_MAX};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        assert_int_equal(packed(pixel(world, view, columns[i], INT_MIN)), view.background_top);
        assert_int_equal(packed(pixel(world, view, columns[i], 0)), view.background_top);
        assert_int_equal(packed(pixel(world, view, columns[i], 50)), 0x64327DFF);
        assert_int_equal(packed(pixel(world, view, columns[i], 100)), view.background_bottom);
        assert_int_equal(packed(pixel(world, view, columns[i], INT_MAX)), view.background_bottom);
    }
    ash_world_destroy(world);
}

static void an_opaque_background_makes_an_opaque_picture(void **state) {
    ash_world *world = busy_world(300, 200, ASH_SIMD_BEST, 1);
    rgba *pixels = paint(world, ash_default_view(world));
    for (int i = 0; i < 300 * 200; i++) assert_int_equal(pixels[i].a, 255);
    free(pixels);
    ash_world_destroy(world);
}

static void a_transparent_picture_has_straight_alpha(void **state) {
    ash_world *world = busy_world(300, 200, ASH_SIMD_BEST, 1);
    ash_view view = glowing(world);
    rgba *on_black = paint(world, view);
    view.background_top = view.background_bottom = CLEAR;
    rgba *clear = paint(world, view);
    int partly_clear = 0;
    for (int i = 0; i < 300 * 200; i++) {
        assert_between(clear[i].r * clear[i].a / 255.0 - on_black[i].r, -1, 1);
        assert_between(clear[i].b * clear[i].a / 255.0 - on_black[i].b, -1, 1);
        partly_clear += clear[i].a > 0 && clear[i].a < 255;
    }
    assert_true(partly_clear > 1000);
    put(world, "air", ash_rect(0, 0, 300, 200));
    assert_int_equal(packed(pixel(world, over(world, CLEAR), 0, 0)), 0);
    free(on_black);
    free(clear);
    ash_world_destroy(world);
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

static void a_bad_view_is_refused_and_paints_nothing(void **state) {
    ash_world *world = stage(4, 4, 1);
    const ash_view good = ash_default_view(world);
    const struct {
        int width, height, scale;
        size_t stride;
        ash_status status;
    } cases[] = {
        {-1, 4, 1, 16, ASH_ERROR_ARGUMENT},
        {4, -1, 1, 16, ASH_ERROR_ARGUMENT},
        {4, 4, 0, 16, ASH_ERROR_ARGUMENT},
        {4, 4, 1, 15, ASH_ERROR_ARGUMENT},
        {1, 1, ASH_MAX_SCALE + 1, 4096, ASH_ERROR_LIMIT},
        {INT_MAX, 1, 2, SIZE_MAX, ASH_ERROR_LIMIT},
        {1, ASH_MAX_PICTURE_SIDE + 1, 1, 4, ASH_ERROR_LIMIT},
        {0, 4, 1, 0, ASH_OK},
        {4, 0, 1, 16, ASH_OK},
    };
    uint8_t pixels[64] = {0}, untouched[64] = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ash_view view = part(good, 0, 0, cases[i].width, cases[i].height);
        view.scale = cases[i].scale;
        assert_int_equal(ash_world_paint(world, &view, pixels, cases[i].stride), cases[i].status);
    }
    assert_int_equal(ash_world_paint(NULL, &good, pixels, 16), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_world_paint(world, NULL, pixels, 16), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_world_paint(world, &good, NULL, 16), ASH_ERROR_ARGUMENT);
    assert_memory_equal(pixels, untouched, sizeof pixels);
    ash_world_destroy(world);
}

typedef struct heap {
    int allowed; // How many more allocations succeed.
    char *largest;
    size_t largest_size;
} heap;

static void *heap_allocate(size_t size, void *context) {
    heap *h = context;
    if (h->allowed-- <= 0) return NULL;
    char *memory = calloc(1, size);
    if (size > h->largest_size) *h = (heap){h->allowed, memory, size};
    return memory;
}

static void heap_release(void *memory, void *context) {
    free(memory);
}

static ash_world *world_on(heap *h, int side) {
    *h = (heap){.allowed = INT_MAX};
    ash_world_def def = stage_def(side, side, 1);
    def.allocator = (ash_allocator){heap_allocate, heap_release, h};
    return stage_from(&def);
}

static void running_out_of_memory_is_an_error_that_passes(void **state) {
    heap h;
    ash_world *world = world_on(&h, 1);
    const ash_view view = over(world, WHITE);
    uint32_t color = 0;
    for (int allowed = 0; allowed < 2; allowed++) {
        h.allowed = allowed;
        assert_int_equal(ash_world_paint(world, &view, &color, 4), ASH_ERROR_MEMORY);
        assert_int_equal(color, 0);
    }
    h.allowed = INT_MAX;
    assert_int_equal(packed(pixel(world, view, 0, 0)), WHITE);
    ash_world_destroy(world);
}

#ifdef __linux__
// Counts the pages that were only read, too.
static size_t touched_pages(const heap *h) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), count = h->largest_size / page - 1;
    unsigned char *flags = malloc(count);
    assert_int_equal(mincore(h->largest + -(uintptr_t)h->largest % page, count * page, flags), 0);
    size_t touched = 0;
    for (size_t i = 0; i < count; i++) touched += flags[i] & 1;
    free(flags);
    return touched;
}

static void painting_empty_space_touches_none_of_its_memory(void **state) {
    heap h;
    ash_world *world = world_on(&h, 8192);
    const size_t before = touched_pages(&h);
    free(paint(world, part(ash_default_view(world), 3000, 2000, 300, 4000)));
    assert_int_equal(touched_pages(&h), before);
    ash_world_destroy(world);
}
#endif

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
        cmocka_unit_test(a_cell_looks_the_same_in_every_view),
        cmocka_unit_test(threads_and_instruction_sets_give_the_same_picture),
        cmocka_unit_test(painting_changes_nothing_that_happens),
        cmocka_unit_test(scaling_repeats_pixels_and_spares_the_rest_of_the_stride),
        cmocka_unit_test(the_background_shades_down_the_world_and_goes_on_outside_it),
        cmocka_unit_test(an_opaque_background_makes_an_opaque_picture),
        cmocka_unit_test(a_transparent_picture_has_straight_alpha),
        cmocka_unit_test(a_grain_keeps_its_shade_as_it_falls),
        cmocka_unit_test(terrain_is_lit_on_top_and_dim_inside),
        cmocka_unit_test(damage_darkens_a_solid),
        cmocka_unit_test(water_is_translucent_and_has_a_surface),
        cmocka_unit_test(a_flame_goes_from_yellow_to_red_as_its_life_runs_out),
        cmocka_unit_test(embers_flicker_and_then_char),
        cmocka_unit_test(smoke_is_soft),
        cmocka_unit_test(smoke_does_not_show_past_a_thin_wall),
        cmocka_unit_test(smoke_thins_out_before_it_is_gone),
        cmocka_unit_test(fire_casts_a_warm_glow_that_fades_with_distance),
        cmocka_unit_test(embers_light_the_matter_near_them),
        cmocka_unit_test(acid_glows_faintly_in_its_own_color),
        cmocka_unit_test(cells_in_flight_show_and_glow),
        cmocka_unit_test(materials_past_the_first_256_have_their_own_colors_and_glow),
        cmocka_unit_test(a_bad_view_is_refused_and_paints_nothing),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_passes),
#ifdef __linux__
        cmocka_unit_test(painting_empty_space_touches_none_of_its_memory),
#endif
        cmocka_unit_test(the_showcase_shows_each_kind_of_matter_at_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
