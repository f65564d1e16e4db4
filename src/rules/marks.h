// The rules that make marks (see grid/marks.h), spread them and let them fade.
//
// Marks are no reason for a chunk to be awake. Each band has a turn once in MARK_TICKS, in which
// its `unmarked` chunks are gone through: those that have been near a dirty one since their last
// turn, and those whose marks were still changing then. Any other chunk would stay as it is, so
// neither sleep nor a save can show in the marks.
#pragma once

#include "grid/marks.h"
#include "rules/blast.h"

enum {
    MARK_TICKS = 16,
    WASHED_LEVELS = 3, // What washing takes off a stain in a turn.
    // Powder takes marks only in a pile that is this deep or lies on a solid. So a cloud of grains
    // has none, and the kernels need not move any for it.
    PILE_DEPTH = 8,
};

// A cell's stain loses a level on the turns when its place's random byte is among these.
typedef struct ash_fading {
    uint8_t first;
    uint16_t count; // Up to 256.
} ash_fading;

typedef struct ash_marking {
    const ash_rules *rules;
    ash_fading fading[MAX_STAINS];
} ash_marking;

// One turn of one chunk, whose first cell is (x, y). Returns whether a stain there is still fading.
typedef bool ash_mark_kernel(const ash_marking *marking, int x, int y);
ASH_DECLARE_KERNEL(ash_mark_kernel, ash_mark_chunk);

// Gives this tick's bands their turn. It follows ash_chunks_end_tick.
void ash_marks_step(ash_rules *rules);

// Stains what a drop has hit, which is around the cell where it stopped.
void ash_stain_around(ash_grid *grid, int stain, int x, int y);

// Scorches what a wave has struck and left standing.
void ash_scorch_blast(const ash_wave *wave, ash_grid *grid, uint64_t key);
