// What the bits of a cell's rank, tag and motion bytes mean.
//
// These bytes repeat facts from the material table, so that a vector kernel needs no lookup.
#pragma once

#include "ashfall/materials.h"

// One signed byte decides movement: a cell displaces a neighbor whose rank is below its weight.
// Air and the gases weigh their rank, and the others their rank & RANK_WEIGHT. So a powder sinks
// through the liquids that are lighter than it, and floats up through the others.
enum {
    RANK_LIGHTEST_GAS = -59, // Gases are from here to -1, by weight.
    RANK_AIR = 0,
    RANK_HEAVIEST_LIQUID = 59, // Liquids are from 1 to here, by weight.
    RANK_WEIGHT = 63,
    RANK_POWDER = 64, // Plus 1, plus the rank of the heaviest liquid that it sinks in.
    RANK_BODY = 125,  // A cell of a moving body. From here up, the grid's rules move nothing.
    RANK_SOLID = 126,
    RANK_ANCHOR = 127, // A solid that holds terrain up, and the closed edges of the world.
};

// The tag byte: what the vector kernels must know about a cell without looking its material up.
enum {
    TAG_SHADE = 0x07,  // Picks among its material's colors; random for each cell.
    TAG_SEALS = 0x08,  // Keeps air from its neighbors: not a gas, porous, or fuel with its own air.
    TAG_FUEL = 0x10,   // Has `burns`.
    TAG_AGES = 0x20,   // Alone: the kernel counts its life down, and it gets no other visits.
    TAG_REACTS = 0x40, // Alone: it is visited where it touches other matter, air aside.
    TAG_BURNING = 0x80, // Fuel that is alight; without TAG_FUEL, a flame.
    // Visited wherever it is, and aged by those visits: for one that both ages and reacts, that
    // reacts with air or with its own kind, or whose lifetime is too long for the kernel.
    TAG_ALWAYS_VISITED = TAG_AGES | TAG_REACTS,
};

// The motion byte.
enum {
    MOTION_SPEED = 0x0F, // Downwards, in half cells a tick.
    MOTION_LEFT = 0x10,  // It glides a cell a tick, until friction or an obstacle stops it.
    MOTION_RIGHT = 0x20,
    MOTION_HELD = MOTION_LEFT | MOTION_RIGHT, // Both: liquid that a primed siphon holds up.
    MOTION_DRAG = 0xC0, // From its material's flow: 0 is the freest and 3 the most sluggish.
    MOTION_DRAG_SHIFT = 6,
};

static inline bool tag_is_flame(int tag) {
    return (tag & (TAG_BURNING | TAG_FUEL)) == TAG_BURNING;
}

static inline bool tag_is_alight(int tag) {
    return (tag & (TAG_BURNING | TAG_FUEL)) == (TAG_BURNING | TAG_FUEL);
}

// Powders and liquids.
static inline bool rank_falls(int rank) {
    return rank > RANK_AIR && rank < RANK_BODY;
}

static inline bool rank_is_liquid(int rank) {
    return rank > RANK_AIR && rank < RANK_POWDER;
}

static inline ash_phase rank_phase(int rank) {
    if (rank <= RANK_AIR) return ASH_GAS;
    if (rank < RANK_POWDER) return ASH_LIQUID;
    return rank < RANK_BODY ? ASH_POWDER : ASH_SOLID;
}
