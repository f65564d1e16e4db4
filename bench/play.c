// Worlds as people build them, under default settings, in yardstick ticks of slosh.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 1024, GROUND = 1000 };

// Adds an entry to a scene file. `more` is its other keys, each after a comma.
static void put_rect(FILE *file, const char *material, int x, int y, int width, int height,
                     const char *more) {
    fprintf(file, "- {material: %s, rect: [%d, %d, %d, %d]%s}\n", material, x, y, width, height,
            more);
}

// 47 trees burn and fall.
static void write_forest(FILE *file, int width) {
    static const int heights[] = {124, 80,  148, 149, 159, 180, 158, 122, 138, 156, 83,  182,
                                  109, 161, 102, 150, 154, 103, 190, 91,  182, 150, 182, 188,
                                  184, 199, 112, 84,  187, 166, 89,  90,  191, 82,  137, 81,
                                  176, 176, 115, 111, 114, 94,  182, 159, 103, 124, 117};
    put_rect(file, "soil", 0, GROUND, width, SIDE - GROUND, "");
    for (int i = 0; i < (int)(sizeof heights / sizeof *heights); i++) {
        const int x = 10 + 22 * i, top = GROUND - heights[i];
        fprintf(file, "- {material: leaves, circle: [%d, %d, 26], density: 0.8}\n", x, top);
        put_rect(file, "wood", x - 2, top, 4, heights[i], "");
    }
    fputs("- {ignite: true, rect: [0, 990, 1024, 8], density: 0.1}\n- {wind: 0.3}\n", file);
}

// Twelve towers of twenty floors burn and collapse.
static void write_town(FILE *file, int width) {
    put_rect(file, "stone", 0, GROUND, width, SIDE - GROUND, "");
    for (int x = 8; x + 72 < width; x += 84) {
        for (int y = GROUND - 24; y >= GROUND - 20 * 24; y -= 24) {
            put_rect(file, "wood", x, y, 72, 3, "");
            put_rect(file, "brick", x, y + 3, 3, 21, "");
            put_rect(file, "wood", x + 34, y + 3, 3, 21, "");
            put_rect(file, "brick", x + 69, y + 3, 3, 8, "");
            put_rect(file, "glass", x + 69, y + 11, 3, 13, "");
        }
    }
    fputs("- {ignite: true, rect: [0, 976, 1024, 20], density: 0.3}\n", file);
}

// Iron piles rust through in brine.
static void write_rust(FILE *file, int width) {
    put_rect(file, "brine", 0, 600, width, 424, "");
    for (int x = 0; x < width; x += 32) put_rect(file, "iron", x, 620, 8, 404, "");
}

// 2,000 crates fall into a heap.
static void write_heap(FILE *file, int width) {
    static const char *const spins[] = {"-0.02", "0", "0.02", "-0.01", "0.01"};
    const int columns = width / 20 - 1;
    for (int i = 0; i < 2000; i++)
        fprintf(file, "- {material: wood, rect: [%d, %d, 12, 12], body: crate, spin: %s}\n",
                10 + i % columns * 20 + i / columns % 3 * 2, 194 + i / columns * 20, spins[i % 5]);
}

// Half a million cells are thrown at a wall.
static void write_throw(FILE *file, int width) {
    put_rect(file, "sand", 0, 700, width, 324, "");
    put_rect(file, "water", 0, 500, width, 200, "");
    fputs("- {throw: [6, -14], rect: [0, 500, 1024, 524], tick: 5}\n", file);
}

// A large body is made in a full tank.
static void write_full_tank(FILE *file, int width) {
    put_rect(file, "water", 0, 0, width, SIDE / 2, "");
    put_rect(file, "wood", 400, 200, 200, 100, ", body: block");
}

// A reservoir breaks into a valley.
static void write_dam(FILE *file, int width) {
    put_rect(file, "water", 0, 128, width / 4, 384, "");
    fputs("- {material: stone, circle: [620, 520, 70]}\n", file);
    put_rect(file, "stone", 840, 440, 16, 72, "");
}

// Every built-in material, mixed at random in equal shares.
static void write_mixture(FILE *file, int width, int count) {
    ash_materials *materials = ash_materials_create(NULL, NULL);
    for (int i = 1; i <= count && i < ash_materials_count(materials); i++)
        fprintf(file, "- {material: %s, rect: [0, 0, %d, %d], density: %.4f}\n",
                ash_materials_info(materials, (ash_material)i).name, width, SIDE, 1.0 / (i + 1));
    ash_materials_destroy(materials);
}

// The first 80 materials: those of matter and chemistry.
static void write_everything(FILE *file, int width) {
    write_mixture(file, width, 80);
}

// With creatures, plants and a circuit that changes everywhere on every tick.
static void write_all_materials(FILE *file, int width) {
    write_mixture(file, width, ASH_MAX_MATERIALS);
}

typedef struct play_case {
    const char *name;
    void (*write)(FILE *file, int width); // NULL for the yardstick's scene of this name.
    int width, height, ticks;
    const char *mean_budget, *worst_budget;
} play_case;

static const play_case cases[] = {
    {"dam", write_dam, SIDE, SIDE / 2, 600, "0.15", "0.60"},
    {"forest", write_forest, SIDE, SIDE, 400, "0.40", "1.20"},
    {"town", write_town, SIDE, SIDE, 1500, "0.40", "1.20"},
    {"rust", write_rust, SIDE, SIDE, 2000, "0.40", "1.20"},
    {"heap", write_heap, SIDE, SIDE, 300, "0.40", "1.20"},
    {"throw", write_throw, SIDE, SIDE, 800, "0.40", "1.20"},
    {"full-tank", write_full_tank, SIDE, SIDE / 2, 300, "0.40", "1.20"},
    {"everything", write_everything, SIDE, SIDE, 120, "1.20", "2.50"},
    {"all-materials", write_all_materials, SIDE, SIDE, 30, "-", "-"},
    {"corrode", NULL, SIDE, SIDE, BENCH_TICKS, "0.80", "-"},
    {"inferno", NULL, SIDE, SIDE, BENCH_TICKS, "0.80", "-"},
};

static ash_world *start(const bench_options *options, const play_case *which) {
    ash_world_def def = ash_default_world_def();
    def.width = which->width;
    def.height = which->height;
    def.simd = options->simd;
    def.threads = options->threads;
    if (!which->write) return bench_scene_world(scene_named(which->name), &def);

    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (!file) bench_check(ASH_ERROR_MEMORY);
    fprintf(file, "size: [%d, %d]\ndraw:\n", def.width, def.height);
    which->write(file, def.width);
    fclose(file);
    ash_error error;
    ash_scene *loaded = ash_scene_load_text(text, size, which->name, NULL, NULL, &error);
    def.materials = ash_scene_world_def(loaded).materials;
    ash_world *world = loaded ? ash_scene_start(loaded, &def, &error) : NULL;
    if (!world) bench_give_up(error.message);
    ash_scene_destroy(loaded);
    free(text);
    return world;
}

static bench_body_timing time_case(const bench_options *options, const play_case *which) {
    bench_body_timing timing = {0};
    for (int run = 0; run < options->runs; run++)
        bench_time_bodies(&timing, start(options, which), which->ticks);
    return timing;
}

void bench_play(const bench_options *options) {
    const double unit = bench_slosh_ms(options);
    bench_print_body_header(options, unit);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (!bench_is_wanted(options, cases[i].name)) continue;
        const bench_body_timing timing = time_case(options, &cases[i]);
        bench_print_body_row(cases[i].name, &timing, unit, cases[i].mean_budget,
                             cases[i].worst_budget);
    }
    if (!bench_is_wanted(options, "ten-times")) return;
    play_case rust = {"rust", write_rust, 128, SIDE, 2000, NULL, NULL};
    const double few = time_case(options, &rust).mean_ms;
    rust.width *= 10;
    const double many = time_case(options, &rust).mean_ms;
    printf("ten-times: rust with 40 piles takes %.3f ms, %.1f times as long as with 4; budget 12\n",
           many, many / few);
}
