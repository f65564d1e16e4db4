// What is drawn over the grid, cell by cell: cells in flight, figures, sprites, seams and ropes.
//
// They are sorted by row with a counting sort, so each source is gone through twice: once to count,
// and once to place. What is added first is drawn last.
#pragma once

#include "paint/frame.h"

struct ash_bodies;

typedef struct ash_speck_sorter {
    ash_bounds area;
    ash_specks specks; // With no items while they are being counted.
} ash_speck_sorter;

static inline void sorter_add(ash_speck_sorter *sorter, int y, ash_speck speck) {
    if (!bounds_hold(sorter->area, speck.x, y)) return;
    size_t *const start = &sorter->specks.starts[y - sorter->area.top];
    if (sorter->specks.items) {
        sorter->specks.items[--*start] = speck;
    } else {
        ++*start;
    }
}

void ash_add_body_specks(ash_speck_sorter *sorter, const struct ash_bodies *bodies,
                         const ash_palette *palette);

struct ash_characters;
void ash_add_figure_specks(ash_speck_sorter *sorter, const struct ash_characters *characters,
                           const ash_palette *palette, int clock);

// All that can show in a view, which is partly in the world. If it is true, the two arrays are the
// caller's to release.
bool ash_view_specks(ash_world *world, const ash_view *view, ash_specks *specks);
