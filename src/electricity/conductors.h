// The conductors of one chunk, and what each of them touches.
//
// A conductor is the cells of one kind that are connected within a chunk. Its links lead to cells,
// in this chunk or the next, and not to other conductors. So a chunk's labels follow from its own
// cells and the ring around them, and labelling it again disturbs no other chunk.
#pragma once

#include "grid/grid.h"

// What a cell is to a circuit: its material and these flags, or 0 if it has no part in one.
typedef uint16_t ash_cell_kind;
enum {
    KIND_MATERIAL = 0x1FFF,
    KIND_STATE_SHIFT = 12,
    KIND_STATE = SWITCH_MOTION << KIND_STATE_SHIFT, // Of a switch.
    KIND_SOLID = 0x8000,
};
_Static_assert((int)ASH_MAX_MATERIALS <= KIND_MATERIAL + 1, "a kind holds a material");

// A chunk and the ring of cells around it. The chunk's first cell is at [1][1].
typedef struct ash_kind_window {
    ash_cell_kind kinds[CHUNK_HEIGHT + 2][CHUNK_WIDTH + 2];
} ash_kind_window;

typedef enum ash_link_type {
    LINK_NONE,
    LINK_CURRENT,  // Current passes to that cell.
    LINK_CROSSING, // That cell is a crossing.
    LINK_INPUT,    // This is a gate, and that cell is one of its inputs.
    LINK_SWITCH,   // That cell is part of the same switch, and no current passes.
} ash_link_type;

typedef struct ash_link {
    int8_t x, y;   // From the chunk's corner.
    int8_t dx, dy; // The step that led there.
    uint8_t type;
} ash_link;

typedef struct ash_conductor {
    uint64_t wave;  // When current last reached it; see ash_circuits.
    uint64_t visit; // When it was last gathered into a switch.
    ash_cell_kind kind;
    uint16_t cells, first_link, link_count;
    uint8_t left, top, right, bottom; // Around its cells, from the chunk's corner.
    bool scorches;                    // It touches something that it would light or melt.
} ash_conductor;

// One allocation, with its arrays at the end.
typedef struct ash_circuit_chunk {
    int left, top;
    size_t size;
    uint64_t wave; // When the search for live conductors last looked at it.
    bool has_sources, has_switches;
    int conductor_count;
    ash_link *links;
    ash_kind_window window;
    uint16_t labels[CHUNK_HEIGHT][CHUNK_WIDTH]; // An index into `conductors`, plus 1; or 0.
    ash_conductor conductors[];
} ash_circuit_chunk;

// Working memory for labelling, and each material's kind. Release it with ash_release.
typedef struct ash_labeller ash_labeller;
ash_labeller *ash_labeller_create(const ash_materials *materials, const ash_allocator *allocator);

// False only if the chunk at (left, top) has no source and no switch. It is much quicker than
// reading a window.
bool ash_may_drive(const ash_labeller *labeller, const ash_grid *grid, int left, int top);

// The result lasts until the next call.
const ash_kind_window *ash_read_window(ash_labeller *labeller, const ash_grid *grid, int left,
                                       int top);

// Labels the window that was last read. It reuses or releases `old`, which may be NULL. Returns
// NULL if memory runs out.
ash_circuit_chunk *ash_label_window(ash_labeller *labeller, ash_circuit_chunk *old,
                                    const ash_allocator *allocator);

ash_link_type ash_link_between(const ash_materials *materials, ash_cell_kind from,
                               ash_cell_kind to);

static inline const ash_material_props *kind_props(const ash_materials *materials,
                                                   ash_cell_kind kind) {
    return &materials->properties[kind & KIND_MATERIAL];
}

static inline int kind_state(ash_cell_kind kind) {
    return kind >> KIND_STATE_SHIFT & SWITCH_MOTION;
}

// Anything but an open switch.
static inline bool kind_is_closed(const ash_materials *materials, ash_cell_kind kind) {
    const ash_material_props *props = kind_props(materials, kind);
    return !props->switches.on || !(kind_state(kind) & SWITCH_THROWN) == props->switches.inverted;
}
