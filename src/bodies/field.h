// A field is a view of solid cells, for the terrain and for a body alike, so that colliding and
// finding pieces are each written once. A ring is a bit for each of a cell's eight neighbors.
#pragma once

#include "bodies/geometry.h"
#include "grid/grid.h"

#include <string.h>

typedef struct ash_field {
    const uint8_t *ranks;
    ptrdiff_t pitch; // From one row to the next.
    int width, height;
    int least;    // The lowest rank that is solid.
    bool outside; // Whether what is beyond the edges is solid.
    int margin;   // This many cells beyond the edges can be read, and say so too.
} ash_field;

static inline ash_field terrain_field(const ash_grid *grid) {
    return (ash_field){grid->plane[PLANE_RANK],
                       grid->stride,
                       grid->width,
                       grid->height,
                       RANK_SOLID,
                       !grid->open,
                       0};
}

static inline bool field_contains(const ash_field *field, int x, int y) {
    return (unsigned)x < (unsigned)field->width && (unsigned)y < (unsigned)field->height;
}

static inline bool field_has(const ash_field *field, int x, int y) {
    if (!field_contains(field, x, y)) return field->outside;
    return (int8_t)field->ranks[y * field->pitch + x] >= field->least;
}

// The eight neighbors, clockwise from the right. The even ones share a side.
static const int AROUND[8][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                 {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

// Packs the top bits of eight bytes into one.
static inline uint64_t top_bits_of(uint64_t bytes) {
    return (bytes & 0x8080808080808080u) * 0x0002040810204081 >> 56;
}

// A bit for each of eight ranks that is at least `least`, which is above RANK_AIR.
static inline unsigned ranks_at_least(uint64_t ranks, int least) {
    const uint64_t ones = 0x0101010101010101u;
    const uint64_t raised = (ranks & 0x7F * ones) + (uint64_t)(128 - least) * ones;
    return (unsigned)top_bits_of(raised & ~ranks);
}

// A bit for each solid neighbor, in the order of AROUND.
static inline unsigned field_ring(const ash_field *field, int x, int y) {
    const int more = field->margin - 1;
    if (x >= -more && y >= -more && x < field->width + more && y < field->height + more) {
        const uint8_t *const at = field->ranks + y * field->pitch + x;
        uint32_t above, below;
        memcpy(&above, at - field->pitch - 1, sizeof above);
        memcpy(&below, at + field->pitch - 1, sizeof below);
        return ranks_at_least(at[1] | (__builtin_bswap32(below) & ~0xFFu) | (uint64_t)at[-1] << 32 |
                                  (uint64_t)above << 40,
                              field->least);
    }
    unsigned ring = 0;
    for (int i = 0; i < 8; i++)
        ring |= (unsigned)field_has(field, x + AROUND[i][0], y + AROUND[i][1]) << i;
    return ring;
}

// Moves each neighbor's bit to the one that is `steps` before it.
static inline unsigned ring_turned(unsigned ring, int steps) {
    return (ring >> steps | ring << (8 - steps)) & 0xFF;
}

enum { RING_SIDES = 0x55, RING_CORNERS = 0xAA };

// The neighbors that touch the cell at a corner and in no other way.
static inline unsigned ring_diagonals(unsigned ring) {
    return ring & RING_CORNERS & ~ring_turned(ring, 1) & ~ring_turned(ring, 7);
}

// Whether the neighbors form more than one arc, and so might not connect without the cell.
static inline bool ring_is_broken(unsigned ring) {
    const unsigned starts = ring & ~ring_turned(ring, 7);
    return starts & (starts - 1);
}

// Whether the cell is part of a block of two by two.
static inline bool ring_is_thick(unsigned ring) {
    return ring & RING_CORNERS & ring_turned(ring, 1) & ring_turned(ring, 7);
}

// Whether two cells that touch only at a corner hold together, given the ring of each. They do only
// in a thin line, so that a diagonal line is one piece, and a diagonal cut still parts a slab.
static inline bool corner_connects(unsigned ring, unsigned other) {
    return !(ring & RING_SIDES) || !(other & RING_SIDES) ||
           !(ring_is_thick(ring) || ring_is_thick(other));
}

// A bit for each neighbor that is connected to the cell.
static inline unsigned field_connections(const ash_field *field, int x, int y) {
    const unsigned ring = field_ring(field, x, y);
    unsigned connected = ring & RING_SIDES;
    for (uint64_t diagonals = ring_diagonals(ring); diagonals;) {
        const int i = take_lowest_bit(&diagonals);
        if (corner_connects(ring, field_ring(field, x + AROUND[i][0], y + AROUND[i][1])))
            connected |= 1u << i;
    }
    return connected;
}

// Whether a step to a neighboring cell goes into a solid one, or between two that touch.
static inline bool field_blocks(const ash_field *field, int x, int y, int to_x, int to_y) {
    return field_has(field, to_x, to_y) || (field_has(field, x, to_y) && field_has(field, to_x, y));
}

// A cell at a corner of an outline. Two outlines first touch at a corner of one or the other.
typedef struct ash_corner {
    int16_t x, y;
    int8_t out_x, out_y; // Away from the solid.
} ash_corner;

// For a solid cell; false if it is no corner.
static inline bool field_corner(const ash_field *field, int x, int y, ash_corner *corner) {
    const bool left = field_has(field, x - 1, y), right = field_has(field, x + 1, y);
    if (left && right) return false;
    const bool up = field_has(field, x, y - 1), down = field_has(field, x, y + 1);
    *corner = (ash_corner){(int16_t)x, (int16_t)y, (int8_t)(left - right), (int8_t)(up - down)};
    return !(up && down);
}
