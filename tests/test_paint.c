// Views, backgrounds and errors, and what a picture must not depend on.
#define _DEFAULT_SOURCE // For mincore.

#include "picture.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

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

// Single cells, in patches that run from a few to many.
static ash_world *speckled_world(int width, int height, ash_simd simd, bool lit) {
    static const char *const names[] = {"smoke", "fire", "water", "steam", "stone", "sand"};
    ash_world_def def = stage_def(width, height, 1);
    def.simd = simd;
    def.ambient = lit ? 0.2F : 1;
    def.sky = lit ? 0.5F : 0;
    ash_world *world = stage_from(&def);
    uint64_t dice = 7;
    for (int patch = 0; patch < width / 25; patch++) {
        const int x = random_below(&dice, width + 30) - 30, y = random_below(&dice, height) - 15;
        for (int i = 1 << patch % 11; i > 0; i--) {
            const int dx = random_below(&dice, 30), dy = random_below(&dice, 30);
            put(world, names[random_below(&dice, 6)], ash_rect(x + dx, y + dy, 1, 1));
        }
    }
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

// Gas and liquid are blurred, and light is swept, in vectors of any width and from any start.
static void lit_smoke_and_water_look_the_same_in_every_view_and_instruction_set(void **state) {
    enum { WIDTH = 2100, HEIGHT = 70 };
    for (int lit = 0; lit < 2; lit++) {
        rgba *whole = NULL;
        uint64_t dice = 3;
        for (ash_simd simd = ASH_SIMD_BEST; simd < ASH_SIMD_COUNT; simd++) {
            if (!ash_simd_available(simd)) continue;
            ash_world *world = speckled_world(WIDTH, HEIGHT, simd, lit);
            const ash_view view = ash_default_view(world);
            if (!whole) whole = paint(world, view);
            for (int i = 0; i < 100; i++) {
                const int width = i ? 1 + random_below(&dice, 200) : 2048;
                const int x = i ? random_below(&dice, WIDTH - width) : 0;
                const int y = random_below(&dice, HEIGHT - 20);
                rgba *piece = paint(world, part(view, x, y, width, 21));
                for (int row = 0; row < 21; row++)
                    assert_memory_equal(&piece[row * width], &whole[(y + row) * WIDTH + x],
                                        width * 4u);
                free(piece);
            }
            ash_world_destroy(world);
        }
        free(whole);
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

static void repainting_follows_the_glow_of_hot_matter_at_rest(void **state) {
    ash_world *world = stage(128, 64, 1);
    put(world, "lava", ash_rect(0, 0, 128, 64));
    const ash_view view = ash_default_view(world);
    const size_t stride = 128 * sizeof(rgba);
    rgba *pixels = paint(world, view);
    int repaints = 0;
    for (int tick = 0; tick < 70; tick++) {
        ash_region region;
        int count;
        assert_int_equal(ash_world_repaint(world, &view, pixels, stride, &region, 1, &count),
                         ASH_OK);
        repaints += count;
        rgba *whole = paint(world, view);
        assert_memory_equal(pixels, whole, 64 * stride);
        free(whole);
        run(world, 1);
    }
    assert_in_range(repaints, 4, 20);
    free(pixels);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_looks_the_same_in_every_view),
        cmocka_unit_test(lit_smoke_and_water_look_the_same_in_every_view_and_instruction_set),
        cmocka_unit_test(threads_and_instruction_sets_give_the_same_picture),
        cmocka_unit_test(painting_changes_nothing_that_happens),
        cmocka_unit_test(scaling_repeats_pixels_and_spares_the_rest_of_the_stride),
        cmocka_unit_test(the_background_shades_down_the_world_and_goes_on_outside_it),
        cmocka_unit_test(an_opaque_background_makes_an_opaque_picture),
        cmocka_unit_test(a_transparent_picture_has_straight_alpha),
        cmocka_unit_test(repainting_follows_the_glow_of_hot_matter_at_rest),
        cmocka_unit_test(a_bad_view_is_refused_and_paints_nothing),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_passes),
#ifdef __linux__
        cmocka_unit_test(painting_empty_space_touches_none_of_its_memory),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
