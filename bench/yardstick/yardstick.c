// The baseline that speed is quoted against: falling sand and the two classic fires as they are
// usually written. One thread, one cell at a time, one cell of travel a tick, nothing sleeps.
//
//   cc -O3 -march=native yardstick.c -o yardstick
//   ./yardstick slosh 1024 1024 60     # a scene of scenes.h, or doom, or blur
#define _POSIX_C_SOURCE 200809L

#include "scenes.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    uint8_t stuff, life, shade, clock;
} cell;

typedef struct {
    cell *cells;   // falling sand
    uint8_t *heat; // classic fires
    int width, height;
    uint32_t random;
    uint8_t clock;
} grid;

// A cell displaces any lighter fluid; 0 never gives way.
static const uint8_t fluid_weight[STUFF_COUNT] = {
    [SMOKE] = 1, [FIRE] = 1, [AIR] = 2, [OIL] = 3, [WATER] = 4, [ACID] = 5};
static const uint8_t powder_weight = 9;
static const uint8_t first_life[STUFF_COUNT] = {
    [WOOD] = 120, [OIL] = 20, [STONE] = 60, [ACID] = 40, [FIRE] = 20, [SMOKE] = 90};

static uint32_t roll(grid *g) {
    g->random ^= g->random << 13;
    g->random ^= g->random >> 17;
    return g->random ^= g->random << 5;
}

static void become(grid *g, cell *c, stuff s) {
    *c = (cell){(uint8_t)s, first_life[s], (uint8_t)roll(g), g->clock};
}

static void swap(cell *a, cell *b) {
    const cell held = *a;
    *a = *b;
    *b = held;
}

static bool sink_into(cell *c, int offset, uint8_t weight) {
    const uint8_t other = fluid_weight[c[offset].stuff];
    if (other == 0 || other >= weight) return false;
    swap(c, c + offset);
    return true;
}

static bool drift_into(cell *c, int offset) {
    if (c[offset].stuff != AIR) return false;
    swap(c, c + offset);
    return true;
}

static bool fall(const grid *g, cell *c, int side, uint8_t weight) {
    return sink_into(c, g->width, weight) || sink_into(c, g->width + side, weight) ||
           sink_into(c, g->width - side, weight);
}

static void flow(const grid *g, cell *c, int side) {
    const uint8_t weight = fluid_weight[c->stuff];
    (void)(fall(g, c, side, weight) || sink_into(c, side, weight) || sink_into(c, -side, weight));
}

static void rise(const grid *g, cell *c, int side) {
    (void)(drift_into(c, -g->width) || drift_into(c, side - g->width) || drift_into(c, side));
}

static cell *any_neighbor(const grid *g, cell *c, uint32_t r) {
    const int offsets[] = {-1, 1, -g->width, g->width};
    return c + offsets[r & 3];
}

static void step_acid(grid *g, cell *c, int side, uint32_t r) {
    cell *target = any_neighbor(g, c, r);
    if (target->stuff != STONE && target->stuff != WOOD) {
        flow(g, c, side);
        return;
    }
    if (--target->life == 0) become(g, target, AIR);
    if (--c->life == 0) become(g, c, AIR);
}

static void step_fire(grid *g, cell *c, int side, uint32_t r) {
    cell *target = any_neighbor(g, c, r);
    if (target->stuff == WOOD || target->stuff == OIL) {
        c->life = first_life[FIRE];
        if (--target->life == 0) become(g, target, FIRE);
        if ((r & 0x1C) == 0 && c[-g->width].stuff == AIR) become(g, c - g->width, FIRE);
    } else if (--c->life == 0) {
        become(g, c, SMOKE);
    } else {
        rise(g, c, side);
    }
}

static void step_cell(grid *g, cell *c) {
    const stuff s = (stuff)c->stuff;
    if (s == AIR || s == WALL || s == WOOD || s == STONE || c->clock == g->clock) return;
    c->clock = g->clock;
    const uint32_t r = roll(g);
    const int side = (int)(r >> 30 & 2) - 1;
    if (s == SAND)
        fall(g, c, side, powder_weight);
    else if (s == ACID)
        step_acid(g, c, side, r);
    else if (s == FIRE)
        step_fire(g, c, side, r);
    else if (s != SMOKE)
        flow(g, c, side);
    else if (--c->life == 0)
        become(g, c, AIR);
    else
        rise(g, c, side);
}

static void step_sand(grid *g) {
    g->clock++;
    for (int y = g->height - 2; y > 0; y--) {
        cell *row = g->cells + (size_t)y * (size_t)g->width;
        const bool leftwards = (y + g->clock) & 1;
        for (int i = 1; i < g->width - 1; i++)
            step_cell(g, row + (leftwards ? g->width - 1 - i : i));
    }
}

// Each cell passes its heat up, less 1 to 4; three times in eight it lands one to the left.
static void step_doom(grid *g) {
    const int w = g->width;
    memset(g->heat + (size_t)(g->height - 1) * (size_t)w, 37, (size_t)w);
    for (int y = 0; y < g->height - 1; y++) {
        uint8_t *row = g->heat + (size_t)y * (size_t)w;
        for (int x = 0; x < w; x++) {
            const uint32_t r = roll(g);
            const int heat = row[w + x] - 1 - (int)(r & 3);
            row[x - (((r >> 2 & 7) < 3) & (x > 0))] = (uint8_t)(heat > 0 ? heat : 0);
        }
    }
}

// The mean of a cell's eight neighbors, less 1, goes to the cell above it.
static void step_blur(grid *g) {
    const int w = g->width;
    uint8_t *embers = g->heat + (size_t)(g->height - 1) * (size_t)w;
    for (int x = 0; x < w; x += (int)(roll(g) % 3)) embers[x] = roll(g) & 1 ? 255 : 0;
    for (int y = 1; y < g->height - 1; y++) {
        uint8_t *p = g->heat + (size_t)y * (size_t)w + 1;
        for (int x = 1; x < w - 1; x++, p++) {
            const int sum =
                p[-w - 1] + p[-w] + p[1 - w] + p[-1] + p[1] + p[w - 1] + p[w] + p[w + 1];
            p[-w] = (uint8_t)(sum >= 8 ? sum / 8 - 1 : 0);
        }
    }
}

static double now_ms(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e3 + (double)t.tv_nsec / 1e6;
}

static int usage(void) {
    fputs("usage: yardstick avalanche|slosh|inferno|corrode|calm|doom|blur WIDTH HEIGHT TICKS\n",
          stderr);
    return 2;
}

int main(int argc, char **argv) {
    if (argc != 5) return usage();
    const scene s = scene_named(argv[1]);
    void (*step)(grid *) = s != SCENE_COUNT           ? step_sand
                           : !strcmp(argv[1], "doom") ? step_doom
                           : !strcmp(argv[1], "blur") ? step_blur
                                                      : NULL;
    grid g = {.width = atoi(argv[2]), .height = atoi(argv[3]), .random = 2463534242u};
    const int ticks = atoi(argv[4]);
    if (!step || g.width < 3 || g.height < 3 || ticks < 1) return usage();

    const size_t area = (size_t)g.width * (size_t)g.height;
    g.cells = calloc(area, sizeof *g.cells);
    g.heat = calloc(area, 1);
    if (!g.cells || !g.heat) return perror("yardstick"), 1;
    for (size_t i = 0; step == step_sand && i < area; i++)
        become(&g, g.cells + i,
               scene_cell(s, (int)(i % (size_t)g.width), (int)(i / (size_t)g.width), g.width,
                          g.height));

    const double start = now_ms();
    for (int t = 0; t < ticks; t++) step(&g);
    const double ms = (now_ms() - start) / ticks;

    size_t filled = 0;
    for (size_t i = 0; i < area; i++) filled += g.cells[i].stuff != AIR || g.heat[i] != 0;
    printf("ms_per_tick=%.4f filled_cells=%zu\n", ms, filled);
    free(g.cells);
    free(g.heat);
    return 0;
}
