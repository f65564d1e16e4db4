// A blast, in two steps: finding how hard it strikes each cell, and then acting on that. Bodies and
// characters read the first step's result in between.
//
// The wave goes outwards a row at a time. Each cell gets a blend of what has passed its two
// neighbors on the side of the center, so shadows have soft edges, and since only sides are crossed
// a diagonal wall is as tight as any.
#pragma once

#include "rules/rules.h"

typedef struct ash_blast_def {
    int x, y;
    float radius; // How far it carries through air.
    float power;
} ash_blast_def;

typedef struct ash_wave {
    ash_blast_def def;
    ash_bounds box; // Within the world, and holding the center.
    // For each cell of `box`, how much further the wave could go through air on getting there.
    // 0 where it does not.
    float *reach;
    size_t struck; // Cells of matter that it gets to.
} ash_wave;

// What `reach` becomes where terrain is destroyed.
#define WAVE_BROKE (-1.0f)
#define WAVE_BROKE_ANCHOR (-2.0f)

// For a center in the world. False if memory runs out; otherwise the caller releases `reach`.
bool ash_wave_spread(ash_wave *wave, ash_blast_def def, const ash_grid *grid,
                     const ash_materials *materials, const ash_allocator *allocator);

// Whether the wave will break the solid at a place in its box. It only lights an explosive.
bool ash_wave_breaks(const ash_wave *wave, const ash_grid *grid, const ash_materials *materials,
                     int x, int y);

// Breaks, throws and lights what the wave gets to. The flight must have room for `struck` more.
void ash_wave_strike(ash_wave *wave, ash_grid *grid, const ash_materials *materials,
                     ash_flight *flight, uint64_t key);

// A charge is a group of explosive cells that go off as one blast.
enum { CHARGE_RADIUS = 8, CHARGE_SIDE = 2 * CHARGE_RADIUS + 1 };
typedef struct ash_charge {
    ash_blast_def blast;
    int count;
    ash_coord cells[CHARGE_SIDE * CHARGE_SIDE];
} ash_charge;

// Finds the explosives that are joined to a cell, by each other or by open space. False if none of
// them has burned down.
bool ash_charge_find(ash_charge *charge, const ash_grid *grid, const ash_materials *materials,
                     ash_coord coord);

static inline float *wave_cell(const ash_wave *wave, int x, int y) {
    const ptrdiff_t width = wave->box.right - wave->box.left + 1;
    return &wave->reach[(y - wave->box.top) * width + x - wave->box.left];
}

// The reach at any place, times the power.
static inline float wave_force(const ash_wave *wave, int x, int y) {
    const ash_bounds box = wave->box;
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) return 0;
    return *wave_cell(wave, x, y) * wave->def.power;
}
