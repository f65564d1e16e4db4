// Marks: what a cell of powder or a solid shows besides its material. Liquid and gas have none, and
// no rule of motion, fire or heat reads them.
//
// They are four on-demand planes, painted in this order:
//
//     PLANE_TINT_LOW, PLANE_TINT_HIGH   16 bits of the tint's color
//     PLANE_SCORCH                      scorch level (3 bits) | tint strength (3) | tint color (2)
//     PLANE_STAIN                       stain level (3 bits) | index of the stain (5)
//
// A tint's color has 6 bits for each channel. A picture is the strongest tint, and hides the
// material's own colors, so the three bits of its cell's shade give each channel a seventh.
#pragma once

#include "grid/grid.h"

enum {
    MARK_LEVEL_SHIFT = 5, // Of a scorch or a stain.
    MARK_LEVEL_ONE = 1 << MARK_LEVEL_SHIFT,
    MARK_MOST_LEVEL = 7,
    MARK_LEVEL_BITS = MARK_MOST_LEVEL << MARK_LEVEL_SHIFT,
    STAIN_INDEX_BITS = MAX_STAINS - 1,
    TINT_STRENGTH_SHIFT = 2,
    TINT_STRONGEST = 6,
    TINT_PICTURE = 7,
    TINT_STRENGTH_BITS = TINT_PICTURE << TINT_STRENGTH_SHIFT,
};
_Static_assert((int)MAX_STAINS == (int)MARK_LEVEL_ONE,
               "a stain's index fills the rest of its byte");

// Takes away marks that the cell cannot have, for bytes that come from outside.
static inline ash_grid_cell cell_with_valid_marks(ash_grid_cell cell) {
    if (cell.plane[PLANE_STAIN] < MARK_LEVEL_ONE) cell.plane[PLANE_STAIN] = 0;
    if (cell_rank(cell) < RANK_POWDER) {
        EACH_PLANE_UNROLLED(p, PLANES_MARKS) cell.plane[p] = 0;
    }
    return cell;
}

// Gives a cell the marks and the shade of another.
static inline ash_grid_cell cell_marked_like(ash_grid_cell cell, ash_grid_cell model) {
    if (cell_rank(cell) < RANK_POWDER) return cell;
    EACH_PLANE_UNROLLED(p, PLANES_MARKS) cell.plane[p] = model.plane[p];
    cell.plane[PLANE_TAG] =
        (uint8_t)((cell.plane[PLANE_TAG] & ~TAG_SHADE) | (model.plane[PLANE_TAG] & TAG_SHADE));
    return cell;
}

// A scorch byte with its level raised, and its tint as it was.
static inline int scorch_at_least(int scorch, int level) {
    return max_int(scorch, level << MARK_LEVEL_SHIFT | (scorch & ~MARK_LEVEL_BITS));
}

static inline int tint_strength(uint32_t scorch) {
    return (int)(scorch & TINT_STRENGTH_BITS) >> TINT_STRENGTH_SHIFT;
}

// Channel 0, 1 or 2 of a tint, from the bytes of its cell.
static inline uint32_t tint_channel(uint32_t low, uint32_t high, uint32_t scorch, uint32_t tag,
                                    int channel) {
    const uint32_t top = (low | high << 8 | scorch << 16) >> 6 * channel & 63;
    return top << 2 | (tag >> channel & 1) << 1 | top >> 5;
}

// With a strength of 0 this removes the tint. The color's alpha is not read.
static inline ash_grid_cell cell_with_tint(ash_grid_cell cell, ash_color color, int strength) {
    const int bits = strength ? color.r >> 2 | color.g >> 2 << 6 | color.b >> 2 << 12 : 0;
    cell.plane[PLANE_TINT_LOW] = (uint8_t)bits;
    cell.plane[PLANE_TINT_HIGH] = (uint8_t)(bits >> 8);
    cell.plane[PLANE_SCORCH] = (uint8_t)((cell.plane[PLANE_SCORCH] & MARK_LEVEL_BITS) |
                                         strength << TINT_STRENGTH_SHIFT | bits >> 16);
    if (strength != TINT_PICTURE) return cell;
    const int shade = (color.r >> 1 & 1) | (color.g & 2) | (color.b << 1 & 4);
    cell.plane[PLANE_TAG] = (uint8_t)((cell.plane[PLANE_TAG] & ~TAG_SHADE) | shade);
    return cell;
}
