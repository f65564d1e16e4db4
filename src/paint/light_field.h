// The light in and around a view, for a world that has darkness, daylight or lamps.
//
// Light is kept at the nodes of a lattice, on every fourth cell of every fourth row. It travels
// only along the links between neighboring nodes, and one opaque cell closes a link. So no light
// passes a wall, however thin or slanted. The stages are:
//
//     light_scan.c    reads the cells: what is opaque, what dims light, and what emits it
//     light_sweep.c   carries the emitted light in 24 directions, at a cost that no source changes
//     light_lamps.c   picks the lamps to trace one by one, and leaves crowded ones to the sweeps
//     light_trace.c   traces a lamp, with its own reach and cone
//     light_finish.c  maps tones, lets light a little into terrain, and adds the ambient light
//     light_crevices.c lets it into the gaps among rubble too
//     light_rows.h    gives each cell the light of the nodes that it can see
//
// Sweeps and traces run down and up the rows, a vector at a time. To run them left and right, the
// lattice is transposed. Light never carries further than FIELD_MARGIN from a glowing cell, so a
// field that is so much larger than a view gives the same pixels as any other.
#pragma once

#include "base/simd.h"
#include "grid/grid.h"
#include "paint/canvas.h"
#include "paint/optics.h"
#include "paint/palette.h"

enum {
    NODE_STEP = 4,   // Cells from one node to the next.
    SWEEP_BAND = 32, // In nodes. A sweep carries light to the end of the band after its source's.
    SWEEP_SLOPES = 6,
    SWEEP_COUNT = 4, // Two lattices, each with two pairs of channels.
    SOAK_NODES = 4,  // How far light gets into terrain.
    SHADE_NODES = 7, // How far open air lightens the ambient light's shade.
    SKY_DEPTH = 128, // Daylight fades to nothing over this many cells below the horizon.
    NODE_PADDING = 16,
    LIT_MARGIN = 16,  // Cells round a view whose gas can be blurred into it, rounded up.
    LAMP_ESCAPE = 16, // A lamp inside opaque matter shines from a clear cell at most this far off.
    FIELD_MARGIN = LIT_MARGIN + (2 * SWEEP_BAND + SOAK_NODES + 4) * NODE_STEP,
    LAMP_MARGIN = LIT_MARGIN + (SOAK_NODES + 4) * NODE_STEP + ASH_MAX_LIGHT_REACH,

    // A larger view is lit in parts, which bounds the light's memory.
    PART_WIDTH = 2048,
    PART_HEIGHT = 1152,
    MOST_MARGINS = 2 * (LAMP_MARGIN + 2 * CHUNK_WIDTH), // That a field adds to a part's size.
    WIDEST_FIELD = PART_WIDTH + MOST_MARGINS,

    MOST_RADIANCE = UINT16_MAX / SWEEP_SLOPES, // In one direction.
    FIELD_ONE = 4096,                          // The light that leaves a color as it is.
    FIELD_MOST = 3 * FIELD_ONE,
};

// Of a word with a bit for each cell, those that are on a column of nodes.
#define NODE_BITS UINT64_C(0x1111111111111111)

// A node's passage has a byte for the share of red, blue, green and daylight that its block lets
// through. The lowest bits of three of them are these flags.
enum { OPEN_RIGHT = 0x1, OPEN_DOWN = 0x100, NODE_OPAQUE = 0x10000 };

// Each word of a pair of planes holds two channels: red and blue, then green and daylight.
typedef struct ash_lattice {
    int columns, rows, pitch;
    uint32_t *passage, *emission[2], *light[2];
    uint32_t open_along, open_across; // The flags of the links to the next row and the next column.
    ash_bounds target;                // The nodes whose light is wanted.
    ash_bounds inside;                // Those that are in the grid.
    int first_row;                    // Counted in nodes from the world's origin.
} ash_lattice;

// A lamp or a flash as it shines now, at a place in the grid.
typedef struct ash_beam {
    float x, y, reach;
    float color[3];
    float direction[2], cone;
    bool traced;
} ash_beam;

typedef ASH_ARRAY(ash_beam) ash_beam_list;

typedef struct ash_light_field {
    const ash_grid *grid;
    const ash_cell_palette *palette;
    const ash_optics *optics; // For each material.
    ash_lighting lighting;
    bool glow;       // Cells cast light.
    bool cells_only; // Only the bits are wanted, and not the light.
    ash_beam_list beams;

    ash_bounds cells; // In the grid's positions. It starts and ends with whole chunks.
    ash_lattice upright, transposed;
    uint32_t *exposure; // For each node: its block's open cells, and above those the direct sky.
    uint32_t *sky_row;  // The direct sky at the row of nodes that is being scanned.
    uint32_t *radiance; // Two rows for each slope of each sweep.
    int radiance_pitch;
    ash_pixel *nodes; // The result, in units of LIT_ONE: R, G and B, and the daylight as A.

    // A bit for each cell, in rows of `words` words.
    uint64_t *opaque, *glowing, *sources;
    int words;
} ash_light_field;

typedef void ash_scan_kernel(const ash_light_field *field, int first_word, int end_word);
typedef void ash_field_kernel(const ash_light_field *field);
typedef void ash_light_sweep_kernel(const ash_light_field *field, int which);
typedef void ash_trace_kernel(const ash_light_field *field, const ash_beam *beam);
ASH_DECLARE_KERNEL(ash_scan_kernel, ash_light_scan);
ASH_DECLARE_KERNEL(ash_field_kernel, ash_light_link);
ASH_DECLARE_KERNEL(ash_light_sweep_kernel, ash_light_sweep);
ASH_DECLARE_KERNEL(ash_trace_kernel, ash_light_trace);
ASH_DECLARE_KERNEL(ash_field_kernel, ash_light_finish);

// Counts the narrowest gaps as opaque, once all light has been carried.
void ash_fill_crevices(const ash_light_field *field);

struct ash_overlay;

// The bytes that lighting any part of an area needs. The caller has set the field's members up to
// `beams`, which are those of the area.
size_t ash_light_field_size(const ash_light_field *field, ash_bounds area);

// Lights a part of that area. The overlay covers FIELD_MARGIN round it.
void ash_light_field_fill(ash_light_field *field, void *memory, const ash_world *world,
                          const struct ash_overlay *overlay, ash_bounds part);

// Lists the lamps and flashes that may reach an area of the grid. False for want of memory.
bool ash_list_beams(ash_beam_list *beams, const ash_world *world, ash_bounds area);

static inline ash_bounds beam_bounds(const ash_beam *beam) {
    const int x = (int)beam->x, y = (int)beam->y;
    return bounds_grown((ash_bounds){x, y, x, y}, (int)beam->reach + 1);
}

// For cells that are counted from the field's corner.
static inline bool field_bit(const ash_light_field *field, const uint64_t *bits, int x, int y) {
    return bits[y * field->words + x / 64] >> x % 64 & 1;
}
