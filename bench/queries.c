// What a game's questions and edits cost, in the same hilly place of a small world and of the
// largest.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 1024, VIEW_WIDTH = 960, VIEW_HEIGHT = 540, PAGE = 256, CROWD = 100 };

// The place is SIDE square, at the bottom left.
typedef struct site {
    ash_world *world;
    int top;
    void *buffer;
} site;

static site make_site(const bench_options *options, int side) {
    ash_world_def def = bench_world_def(options);
    def.width = def.height = side;
    const site s = {bench_create(&def), side - SIDE, calloc((size_t)VIEW_WIDTH * VIEW_HEIGHT, 4)};
    bench_check(s.buffer ? ASH_OK : ASH_ERROR_MEMORY);
    const ash_material stone = ash_material_named(s.world, "stone");
    bench_check(ash_draw(s.world, ash_rect(0, s.top + 800, SIDE, 224), stone));
    for (int i = 0; i < 60; i++) {
        const ash_shape blob =
            ash_circle(80 + i * 397 % 860, s.top + 740 + i * 151 % 240, 12 + i * 29 % 50);
        bench_check(ash_draw(s.world, blob, i % 2 ? ASH_AIR : stone));
    }
    bench_time_ticks(s.world, 2);
    return s;
}

static void cast_ray(const site *s, int i) {
    ash_world_cast_ray(s->world, 512, (float)(s->top + 600), (float)(i * 37 % SIDE),
                       (float)(s->top + SIDE), NULL);
}

static void cast_long_ray(const site *s, int i) {
    ash_world_cast_ray(s->world, (float)(s->top + SIDE), 0, (float)(i * 37 % SIDE),
                       (float)(s->top + SIDE), NULL);
}

static void count_circle(const site *s, int i) {
    ash_world_count_in(s->world, ash_circle(i * 37 % SIDE, s->top + 800, 32), NULL, NULL);
}

static void count_all(const site *s, int i) {
    ash_world_count_in(s->world, ash_rect(-i, 0, s->top + SIDE + i, s->top + SIDE), NULL, NULL);
}

static void find_room(const site *s, int i) {
    ash_room room;
    bench_check(ash_world_find_room(s->world, ash_rect(i * 37 % SIDE, s->top + 900, 16, 16), 256,
                                    NULL, &room));
}

static void trace(const site *s, int i) {
    ash_outlines sizes = {0};
    bench_check(
        ash_world_outlines(s->world, (ash_region){0, s->top + i % 2, SIDE, SIDE}, NULL, 1, &sizes));
}

static void find_changes(const site *s, int i) {
    ash_view view = ash_default_view(s->world);
    view.y = s->top + SIDE - VIEW_HEIGHT;
    view.width = VIEW_WIDTH;
    view.height = VIEW_HEIGHT;
    ash_region regions[16];
    int count;
    (void)i;
    bench_check(
        ash_world_repaint(s->world, &view, s->buffer, (size_t)VIEW_WIDTH * 4, regions, 16, &count));
}

static void page(const site *s, int i) {
    const ash_region region = {i % 4 * PAGE, s->top + SIDE - PAGE, PAGE, PAGE};
    bench_check(ash_world_copy(s->world, region, s->buffer));
    bench_check(ash_paste(s->world, region, s->buffer));
}

static void dig_and_fill(const site *s, int i) {
    const ash_shape hole = ash_circle(i * 37 % SIDE, s->top + 1000, 8);
    ash_dig(s->world, hole, NULL, NULL);
    bench_check(ash_draw(s->world, hole, ash_material_named(s->world, "stone")));
}

static void fill_and_clear(const site *s, int i) {
    bench_check(ash_draw(s->world, ash_rect(0, s->top, SIDE, SIDE / 2),
                         i % 2 ? ASH_AIR : ash_material_named(s->world, "sand")));
}

static void read_view(const site *s, int i) {
    ash_world_read(s->world, i % 64, s->top + SIDE - VIEW_HEIGHT, VIEW_WIDTH, VIEW_HEIGHT,
                   s->buffer);
}

static void hash(const site *s, int i) {
    (void)i;
    ash_world_hash(s->world);
}

static void run_crowd(const site *s, int i) {
    ash_character crowd[CROWD];
    for (int n = ash_world_characters(s->world, NULL, 0); n < CROWD; n++) {
        const ash_character_def def =
            ash_default_character_def((float)(n * 10), (float)(s->top + 650));
        bench_check(ash_character_create(s->world, &def, NULL) ? ASH_OK : ASH_ERROR_MEMORY);
    }
    ash_world_characters(s->world, crowd, CROWD);
    for (int n = 0; n < CROWD; n++)
        bench_check(ash_character_steer(
            s->world, crowd[n],
            (ash_character_input){(i / 50 + n) % 2 ? 1 : -1, 0, (i + n) % 60 < 20}));
    bench_check(ash_world_step(s->world));
}

static const struct {
    const char *name;
    void (*ask)(const site *s, int i);
    int times;
} QUESTIONS[] = {
    {"ray to the ground, 200 cells off", cast_ray, 5000},
    {"ray from the world's far corner", cast_long_ray, 1000},
    {"count in a circle of radius 32", count_circle, 2000},
    {"count in the whole world", count_all, 20},
    {"room for 16x16, from deep in rock", find_room, 200},
    {"outlines of 1024x1024", trace, 20},
    {"repaint 960x540, nothing changed", find_changes, 500},
    {"copy and paste 256x256", page, 40},
    {"dig and refill a radius of 8", dig_and_fill, 2000},
    {"read 960x540", read_view, 100},
    {"hash of the whole world", hash, 50},
    {"fill or clear 1024x512", fill_and_clear, 40},
    {"steer 100 characters, and a tick", run_crowd, 300},
};

static double microseconds(const site *s, int question, int runs) {
    double best = INFINITY;
    for (int run = 0; run < runs; run++) {
        const double start = bench_now_ms();
        for (int i = 0; i < QUESTIONS[question].times; i++) QUESTIONS[question].ask(s, i);
        best = fmin(best, (bench_now_ms() - start) * 1000 / QUESTIONS[question].times);
    }
    return best;
}

void bench_queries(const bench_options *options) {
    const site sites[2] = {make_site(options, SIDE), make_site(options, ASH_MAX_WORLD_SIDE)};
    printf("%-36s %10d %10d\n", "microseconds, in a world of side", SIDE, ASH_MAX_WORLD_SIDE);
    for (int i = 0; i < (int)(sizeof QUESTIONS / sizeof *QUESTIONS); i++) {
        printf("%-36s", QUESTIONS[i].name);
        for (int j = 0; j < 2; j++) printf(" %10.2f", microseconds(&sites[j], i, options->runs));
        putchar('\n');
    }
    for (int i = 0; i < 2; i++) {
        ash_world_destroy(sites[i].world);
        free(sites[i].buffer);
    }
}
