// What the files of the terrain's collapse share: edits.c keeps the list of edits, support.c
// searches one piece, collapse.c decides which pieces fall, and loosen.c makes them fall.
#pragma once

#include "bodies/scratch.h"

// Brings down the terrain that the edits have left without support.
void ash_bodies_collapse(ash_bodies *bodies, const ash_rules *rules);

// Unlike ash_bodies_note_edits, this never adds to an earlier entry.
void ash_bodies_add_edit(ash_bodies *bodies, ash_edit_kind kind, ash_strip strip);

// Adds the edits that the rules have made in this tick to the list.
void ash_bodies_gather_edits(ash_bodies *bodies, const ash_rules *rules);

// Searches from a cell of terrain that no search has seen. False if the piece has no support, and
// then `piece` is all of it. For want of memory it counts as supported.
bool ash_piece_find_support(ash_bodies *bodies, ash_strip start, ash_piece *piece);

// Whether loose matter bears the piece on both sides of its middle. If so, the two cells that lie
// on it are listed as EDIT_RESTING.
bool ash_piece_find_bed(ash_bodies *bodies, const ash_piece *piece);

// Whether a cell of terrain lies on loose matter, or floats at its surface.
bool ash_cell_has_bed(const ash_bodies *bodies, int x, int y);

// Makes a body of the piece, or rubble of a scrap.
void ash_piece_loosen(ash_bodies *bodies, const ash_piece *piece);

// Lists the cells that a blast leaves whole in the scratch memory's `found`, and makes bodies of
// those that were terrain. False if it has made no list.
bool ash_bodies_find_fragments(ash_bodies *bodies, const ash_wave *wave, bool of_terrain,
                               uint64_t key);

static inline const ash_strip *piece_strips(const ash_bodies *bodies, const ash_piece *piece) {
    return bodies->scratch->strips.items + piece->first;
}

static inline size_t marks_index(const ash_grid *grid, int x, int y) {
    return (size_t)y * (size_t)grid->chunks.column_count + (size_t)x / STRIP;
}

static inline ash_marks *marks_at(const ash_bodies *bodies, int x, int y) {
    return &bodies->scratch->marks[marks_index(bodies->env->grid, x, y)];
}

// Every edge of the world is support, an open one too.
static inline ash_field support_field(const ash_grid *grid) {
    ash_field field = terrain_field(grid);
    field.outside = true;
    return field;
}
