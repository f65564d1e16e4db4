// Electricity. A cell is live if conductors connect it to a source.
//
// That is never written into the cells. It follows from them, so all but the arcs here is a cache,
// which no snapshot or save holds:
//
//     conductors.c labels the conductors within a chunk
//     power.c      labels changed chunks again, and searches from the sources for what is live
//     switches.c   opens and closes switches, sensors and gates, whose state is in their cells
//     devices.c    does what live cells do: heating, pumping and so on
//     arcs.c       throws arcs, and lightning.c strikes
//
// Only chunks that the search reaches, or that hold a source or a switch, are labelled. The search
// runs again only when one of those changes, and it visits conductors and not cells.
#pragma once

#include "characters/characters.h"
#include "electricity/conductors.h"

// One cell of an arc or a bolt, at its position in the world.
typedef struct ash_spark {
    int32_t x, y;
    uint16_t brightness; // Up to 255.
    uint16_t ticks;      // Left.
} ash_spark;

// Current that jumps to a cell from another. Lightning is its own source, and jumps from the cell
// that it strikes. Positions are the world's.
typedef struct ash_arc {
    int32_t x, y, from_x, from_y;
    int32_t ticks; // Left.
} ash_arc;

enum { ARC_TICKS = 4, BOLT_TICKS = 16, MOST_SPARKS = 1 << 18 };

typedef struct ash_discharges {
    ASH_ARRAY(ash_spark) sparks;
    ASH_ARRAY(ash_arc) arcs;
} ash_discharges;

// `conductor` is NULL for none.
typedef struct ash_conductor_ref {
    ash_circuit_chunk *chunk;
    ash_conductor *conductor;
} ash_conductor_ref;

typedef ASH_ARRAY(ash_conductor_ref) ash_conductor_list;

typedef struct ash_circuit_band {
    ash_columns sources, switches; // The chunks that have any.
    ash_columns due;               // Those whose switches may have to change.
} ash_circuit_band;

typedef struct ash_circuits {
    ash_env *env;
    ash_bodies *bodies;
    ash_characters *characters;
    ash_discharges *discharges;

    // These are NULL until the world needs circuits.
    ash_labeller *labeller;
    ash_circuit_chunk **chunks; // Band by band. One that is not labelled is NULL.
    ash_circuit_band *bands;
    int column_count, band_count;
    ash_offset origin;  // The grid's, when they were made.
    ash_bounds running; // The grid's, at the last update.

    // The search takes a wave for the sources, and one more for each arc in a row. What has a wave
    // from `first_wave` on is live, so no search has to clear the last one's marks.
    uint64_t first_wave, wave, visit;
    ash_conductor_list live, devices; // In the order that the search found them.
    ash_conductor_list gathered;      // One switch.

    bool current;    // Nothing has happened since the last update.
    bool restored;   // A snapshot has been restored since then.
    bool search_due; // What is live may have changed.
    bool failed;     // Memory ran out, so the next update starts afresh.
} ash_circuits;

// Releases the cache. The circuits can still be used.
void ash_circuits_clear(ash_circuits *circuits);

// Makes an empty cache. False if memory runs out.
bool ash_circuits_start(ash_circuits *circuits);

// Brings the cache up to date with the cells. False if the world has no circuits, or memory runs
// out.
bool ash_circuits_update(ash_circuits *circuits);

// The conductor that a cell is part of, in a cache that has been started. It labels the chunk if it
// has to.
ash_conductor_ref ash_conductor_at(ash_circuits *circuits, int x, int y);

// The same, if that is live.
const ash_conductor *ash_live_conductor_at(const ash_circuits *circuits, int x, int y);

// One tick. It comes after the bodies have been drawn, so that they read back what it does to them.
void ash_circuits_step(ash_circuits *circuits, int64_t tick);

// Its parts. Each needs an update first.
void ash_work_switches(ash_circuits *circuits, int64_t tick);
void ash_work_devices(ash_circuits *circuits, int64_t tick);
void ash_throw_arc(ash_circuits *circuits, ash_conductor_ref electrode, ash_rng *rng);

// Lights a cell if it is in the grid and is fuel.
void ash_ignite_fuel(ash_grid *grid, int x, int y);

// Sets each conductor's `scorches`, and returns whether any has changed.
bool ash_find_scorching(const ash_circuits *circuits, ash_circuit_chunk *chunk);

typedef enum ash_switching { SWITCH_FLIP, SWITCH_OPEN, SWITCH_CLOSE } ash_switching;

// Works each switch that has a cell in the shape, and that no trigger would set back. False if
// memory runs out.
bool ash_switch_by_hand(const ash_circuits *circuits, const ash_shape *shape, ash_switching how);

// Current passes through cells that wait, but they do nothing with it.
static inline bool cell_runs(const ash_grid *grid, int x, int y) {
    return grid_contains(grid, x, y) && bounds_hold(grid->running, x, y);
}

static inline bool flips_by_hand(const ash_material_props *props) {
    return props->switches.on && (props->switches.by == TRIGGER_FLIP || props->switches.toggles);
}

static inline void circuits_note_restore(ash_circuits *circuits) {
    circuits->current = false;
    circuits->restored = true;
}

static inline bool conductor_is_live(const ash_circuits *circuits, const ash_conductor *conductor) {
    return conductor && conductor->wave >= circuits->first_wave;
}

static inline const ash_material_props *conductor_props(const ash_circuits *circuits,
                                                        const ash_conductor *conductor) {
    return kind_props(circuits->env->materials, conductor->kind);
}

static inline ash_circuit_chunk **circuit_chunk(const ash_circuits *circuits, int column,
                                                int band) {
    return &circuits->chunks[(ptrdiff_t)band * circuits->column_count + column];
}

static inline void conductors_add(ash_circuits *circuits, ash_conductor_list *list,
                                  ash_conductor_ref ref) {
    if (ASH_RESERVE(circuits->env->allocator, list, 1)) {
        list->items[list->count++] = ref;
    } else {
        circuits->failed = true;
    }
}

static inline bool conductor_holds(ash_conductor_ref ref, int x, int y) {
    return ref.chunk->labels[y - ref.chunk->top][x - ref.chunk->left] ==
           ref.conductor - ref.chunk->conductors + 1;
}

// The steps to a cell's neighbors, by ash_side.
static const int SIDE_X[SIDE_COUNT] = {[SIDE_LEFT] = -1, [SIDE_RIGHT] = 1};
static const int SIDE_Y[SIDE_COUNT] = {[SIDE_BELOW] = 1, [SIDE_ABOVE] = -1};

// Goes through a conductor's cells, by their positions in the grid.
#define EACH_CONDUCTOR_CELL(x, y, ref)                                                             \
    for (int(y) = (ref).chunk->top + (ref).conductor->top;                                         \
         (y) <= (ref).chunk->top + (ref).conductor->bottom; (y)++)                                 \
        for (int(x) = (ref).chunk->left + (ref).conductor->left;                                   \
             (x) <= (ref).chunk->left + (ref).conductor->right; (x)++)                             \
            if (conductor_holds(ref, x, y))

#define EACH_LINK(link, ref)                                                                       \
    for (const ash_link *(link) = (ref).chunk->links + (ref).conductor->first_link,                \
                        *link##_end = (link) + (ref).conductor->link_count;                        \
         (link) < link##_end; (link)++)
