// Rigid bodies made of cells.
//
// A body owns a small grid of cells, and a copy of them stands in the world with RANK_BODY, where
// fire and acid treat them like any others. A tick moves the bodies and redraws those that went
// anywhere; then the grid's rules run; then what they did is read back.
//
// Bodies collide cell by cell, with each other and with the grid as it is, so there are no outlines
// to rebuild when something burns. The solver is filled anew each tick and remembers nothing. All
// state is plain data in the structs below, which world/state.c lists member by member.
#pragma once

#include "ashfall/bodies.h"
#include "base/blocks.h"
#include "bodies/field.h"
#include "bodies/solver.h"
#include "env/env.h"
#include "env/handles.h"
#include "rules/blast.h"

#define BODY_GRAVITY 0.25
#define DEFAULT_TRAITS ((ash_body_traits){.category = 1, .mask = UINT32_MAX})
#define DEFAULT_JOINT_TRAITS ((ash_joint_traits){.damping = 0.2f})

// A place, which is a cell of the world's grid, and the index of the body's cell that it shows. A
// turned body may show a cell twice or skip it; in return its picture has no gaps.
typedef struct ash_shown {
    uint16_t x, y;
    uint32_t cell;
} ash_shown;

// Places side by side in a row, from (x, y) on. A list of runs has one more item past its count, so
// each run ends where the next starts.
typedef struct ash_shown_run {
    uint16_t x, y;
    uint32_t first; // In the body's `shown`.
} ash_shown_run;

// A contact from the last tick that the body was awake for. The solver warm-starts from its
// impulses, which is what lets a stack stand.
typedef struct ash_cached_contact {
    uint64_t key;
    double normal_impulse, tangent_impulse;
    int32_t x, y; // The cell of terrain or powder that it touches, or -1.
} ash_cached_contact;

typedef ASH_ARRAY(ash_shown) ash_shown_list;
typedef ASH_ARRAY(ash_shown_run) ash_run_list;
typedef ASH_ARRAY(ash_cached_contact) ash_contact_cache;
typedef ASH_ARRAY(ash_corner) ash_corner_list;
typedef ASH_ARRAY(ash_coord) ash_coord_list;

// The part of a body's state that has a fixed size.
typedef struct ash_body_state {
    uint32_t generation;
    bool alive, asleep, held;
    char name[ASH_BODY_NAME_SIZE];
    ash_body_traits traits;
    int width, height;       // Of its cells. Its own coordinates run from 0 to these.
    ash_pose pose, motion;   // Of its center of mass.
    ash_transform drawn;     // From its own coordinates to the world's, as it is shown.
    ash_transform drawn_for; // The true frame at that time, which `drawn` may be rounded from.
    ash_transform rest;      // Its frame when `still_ticks` began to count.
    int still_ticks;
    ash_point grip,
        goal; // While dragged: the point held, in its own coordinates, and its target in the world.
    double damage;    // In hit points.
    double displaced; // The mass of liquid that it displaced when it last moved.
    double load;      // The mass of loose matter that lay on it then.
    double plowed;    // The mass of powder that it pushed aside then.
    bool was_terrain; // It keeps the terrain's pattern and texture,
    ash_coord origin; // as they were with its cell (0, 0) at this place.
} ash_body_state;

// What a body's cells make up, where that has a quicker or smoother way to collide.
typedef enum ash_outline_kind { OUTLINE_CELLS, OUTLINE_BOX, OUTLINE_DISC } ash_outline_kind;

// Sums over a body's cells. They are whole numbers, so taking a cell out of them gives just what
// summing the rest would. Each mass is in two parts, or its moments would overflow.
typedef struct ash_body_sums {
    int64_t cells, health, friction, bounce;
    int64_t brittle_cells, shatter_speed, shatter_damage;
    struct ash_moments {
        int64_t mass, x, y, squares;
    } coarse, fine;
} ash_body_sums;

// Mass properties, and all else that is computed from a body's cells.
typedef struct ash_body_derived {
    int cells;
    ash_bounds box; // Around the cells that are left.
    ash_point center;
    double mass, inertia, radius, friction, bounce;
    double health;                        // Of its cells when whole.
    double shatter_speed, shatter_damage; // 0 if it is not brittle.
    bool has_diagonals;                   // Some cells touch only at a corner.
    bool hollow;                          // Some row or column has a gap.
    ash_outline_kind outline;
} ash_body_derived;

// One row of a body as it is shown.
typedef struct ash_shown_row {
    int first, last, cells;
    int end; // Of its places in the body's `shown`.
} ash_shown_row;

// What has happened to a body and is yet to be acted on. It is zero between ticks and commands.
typedef struct ash_body_pending {
    bool lost;      // Cells are gone, or have changed their material.
    bool cut;       // It may be in pieces.
    bool uncovered; // A hidden place or a skipped cell can now be drawn.
    double damage, impact;
    ash_cause cause;
    ash_point damage_point;
} ash_body_pending;

// A body's node in a list of the broadphase. `previous` and `next` are slots counted from 1, or 0.
typedef struct ash_broadphase_proxy {
    int list, level;
    int previous, next;
} ash_broadphase_proxy;

typedef struct ash_rigid {
    ash_body_state state;
    ash_grid_cell *cells;  // Air where it has none. NULL while it is packed.
    ash_color *colors;     // NULL, or one for each of `cells`.
    ash_shown_list shown;  // Row by row.
    ash_shown_list hidden; // Places that another solid had taken.
    ash_contact_cache contact_cache;

    // The rest is computed from the above.
    ash_body_derived derived;
    ash_corner_list corners;
    ASH_ARRAY(uint8_t) sides; // See sides.h.
    ash_body_sums sums;
    ASH_ARRAY(ash_run) spans; // From first cell to last in each row, then column.
    ash_bounds extent;        // Of its picture, within the world.
    ash_broadphase_proxy proxy;
    ASH_ARRAY(ash_shown_row) rows;    // For each row of `extent`.
    ASH_ARRAY(int) bottom_rows;       // For each column, the lowest row shown, or -1.
    ash_run_list runs, previous_runs; // Of `shown`, and of that before it was last redrawn.

    ash_body_pending pending;
    ash_block *packed; // NULL, or its cells; see packing.h.
    size_t redraw;     // While it is being redrawn, its place in that list, counted from 1.
} ash_rigid;

typedef struct ash_joint_end {
    ash_body body; // 0 for the world.
    ash_point at;  // In the body's own coordinates.
    int32_t x, y;  // The cell that it is fixed to; -1 for thin air.
    bool outside;  // It is on the world outside the grid, and finds its cell once it is inside.
} ash_joint_end;

typedef struct ash_joint_state {
    ash_joint handle;
    uint8_t kind; // An ash_joint_kind.
    bool powered; // Its terminal was live in the last tick.
    ash_joint_end ends[2];
    ash_joint_traits traits;
    double length;                           // Between its ends, at first or as ordered.
    double angle;                            // The first body's less the second's, at first.
    ash_point axis;                          // A slider's, in the second body's coordinates.
    double mass;                             // That a spring's damping is for.
    double impulses[MOST_JOINT_ROWS], force; // Of the last tick.
} ash_joint_state;

// Cells of one row of a chunk that have changed in the same way.
typedef struct ash_terrain_edit {
    uint64_t cells; // A bit for each column of the chunk that has x; 0 stands for x alone.
    uint16_t x, y;
    uint8_t kind; // An ash_edit_kind.
} ash_terrain_edit;

typedef struct ash_bodies {
    ash_env *env;
    ash_block_heap *heap; // For packed cells.

    ASH_ARRAY(ash_rigid) slots;
    ASH_ARRAY(ash_joint_state) joints; // In order of handle.
    ash_joint last_joint;
    ASH_ARRAY(ash_terrain_edit) edits; // Those that the collapse has yet to act on.

    // The rest is not state.
    int count;
    size_t first_free; // No slot before this is free.
    // A bit for each body of an endless world that has no part in the grid. A tick passes over
    // them.
    uint64_t parked[ASH_MAX_BODIES / 64];
    struct ash_body_scratch *scratch;
    // Cells that bodies have lost since ash_dig cleared this. `counts` is NULL, or by material.
    struct {
        int64_t total, *counts;
    } lost;
} ash_bodies;

void ash_bodies_free(ash_bodies *bodies);

// Leaves the slot dead, with only its generation.
void ash_body_free(const ash_bodies *bodies, ash_rigid *body);

// These recompute derived data after a load or restore: for each slot, and then for all. The
// scratch memory must exist if there are bodies. False for want of memory.
bool ash_bodies_create_scratch(ash_bodies *bodies);
bool ash_body_refresh(ash_bodies *bodies, ash_rigid *body, bool cells_changed);
void ash_bodies_refresh(ash_bodies *bodies);

// Carries out a command whose numbers have been checked. `made` gets a new body's or joint's
// handle.
ash_status ash_bodies_apply(ash_bodies *bodies, const ash_command *command, uint64_t *made,
                            ash_error *error);

// Sets `box` around the cells of a new body that are in the world. Fails if that is empty or too
// large.
ash_status ash_body_find_box(const ash_command *command, ash_bounds world, ash_bounds *box,
                             ash_error *error);

// The halves of a tick, before and after the grid's rules.
void ash_bodies_move(ash_bodies *bodies);
void ash_bodies_finish_tick(ash_bodies *bodies, const ash_rules *rules);

// Reads back what a command or a blast has done to the grid in a region.
void ash_bodies_read_back(ash_bodies *bodies, ash_bounds region, ash_cause cause);

// The same for a command that has only heated or cooled it, and so keeps all matter.
void ash_bodies_read_back_heat(ash_bodies *bodies, ash_bounds region);

// Pushes the bodies that a blast reaches, and takes the fragments that stay whole out of its wave.
// With `collapse`, terrain gives fragments too. ash_bodies_read_back must follow.
void ash_bodies_apply_blast(ash_bodies *bodies, ash_wave *wave, bool collapse, uint64_t key);

// Records what a command has done to the terrain. `cells` has a bit for each cell from (x, y) on,
// and stays within that chunk.
void ash_bodies_note_edits(ash_bodies *bodies, ash_edit_kind kind, int x, int y, uint64_t cells);

// NULL if there is none.
ash_rigid *ash_bodies_find(const ash_bodies *bodies, ash_body handle);
ash_rigid *ash_bodies_named(const ash_bodies *bodies, const char *name);
ash_rigid *ash_bodies_referred_to(const ash_bodies *bodies, const ash_body_ref *ref);
ash_rigid *ash_bodies_at(const ash_bodies *bodies, int x, int y);
ash_joint_state *ash_bodies_joint(const ash_bodies *bodies, ash_joint handle);

ash_joint_end ash_joint_end_on_world(const ash_bodies *bodies, ash_point place);
ash_point ash_joint_end_place(const ash_bodies *bodies, const ash_joint_end *end);

enum { SLOT_BITS = 20 };

static inline int body_slot(const ash_bodies *bodies, const ash_rigid *body) {
    return (int)(body - bodies->slots.items);
}

static inline ash_body body_handle(const ash_bodies *bodies, const ash_rigid *body) {
    return (uint64_t)body->state.generation << SLOT_BITS | (uint64_t)body_slot(bodies, body);
}

static inline double body_gravity(const ash_rigid *body) {
    return BODY_GRAVITY *
           (body->state.traits.has_gravity_scale ? body->state.traits.gravity_scale : 1);
}

static inline size_t body_area(const ash_rigid *body) {
    return (size_t)body->state.width * (size_t)body->state.height;
}

static inline bool cell_has_matter(ash_grid_cell cell) {
    return cell.plane[PLANE_RANK] != RANK_AIR;
}

// From the body's own coordinates to the world's, were it at this pose.
static inline ash_transform body_frame_at(const ash_rigid *body, ash_pose pose) {
    const ash_point turn = turn_of(pose.angle);
    return (ash_transform){turn, minus(pose.at, turned(body->derived.center, turn))};
}

static inline ash_transform body_frame(const ash_rigid *body) {
    return body_frame_at(body, body->state.pose);
}

// Around its picture, were all of that in the grid.
static inline ash_bounds body_bounds(const ash_rigid *body) {
    return frame_bounds(body->state.drawn, body->derived.box);
}

// A body that is not wholly where the world runs keeps its place and its motion. To the others it
// is as fixed as terrain.
static inline bool body_waits(const ash_bodies *bodies, const ash_rigid *body) {
    return !bounds_cover(bodies->env->grid->running, body_bounds(body));
}

static inline bool body_moves(const ash_bodies *bodies, const ash_rigid *body) {
    return !body->state.asleep && !body_waits(bodies, body);
}

static inline bool slot_is_parked(const ash_bodies *bodies, size_t slot) {
    return bodies->parked[slot / 64] >> slot % 64 & 1;
}

static inline void slot_set_parked(ash_bodies *bodies, size_t slot, bool parked) {
    bodies->parked[slot / 64] &= ~((uint64_t)1 << slot % 64);
    bodies->parked[slot / 64] |= (uint64_t)parked << slot % 64;
}

// The first slot from this one on that is not parked. It may be past the last.
static inline size_t next_unparked(const ash_bodies *bodies, size_t slot) {
    if (!bodies->env->endless) return slot;
    for (; slot < bodies->slots.count; slot = (slot | 63) + 1) {
        const uint64_t unparked = ~bodies->parked[slot / 64] >> slot % 64;
        if (unparked) return slot + (size_t)__builtin_ctzll(unparked);
    }
    return slot;
}

static inline size_t handle_slot(ash_body handle) {
    return handle & ((1u << SLOT_BITS) - 1);
}

static inline bool end_is_parked(const ash_bodies *bodies, const ash_joint_end *end) {
    return end->body && slot_is_parked(bodies, handle_slot(end->body));
}

static inline bool joint_is_parked(const ash_bodies *bodies, const ash_joint_state *joint) {
    return end_is_parked(bodies, &joint->ends[0]) &&
           (joint->ends[1].body ? end_is_parked(bodies, &joint->ends[1]) : joint->ends[1].x < 0);
}

#define EACH_UNPARKED_SLOT(slot, bodies)                                                           \
    for (size_t slot = next_unparked(bodies, 0); (slot) < (bodies)->slots.count;                   \
         (slot) = next_unparked(bodies, (slot) + 1))

// As EACH_BODY, for those that are not parked.
#define EACH_NEAR_BODY(body, bodies)                                                               \
    EACH_UNPARKED_SLOT(body##_index, bodies)                                                       \
    for (ash_rigid * (body) = &(bodies)->slots.items[body##_index]; (body) && (body)->state.alive; \
         (body) = NULL)

// Goes through the bodies that are alive. No body may be added meanwhile.
#define EACH_BODY(body, bodies)                                                                    \
    for (size_t body##_index = 0; body##_index < (bodies)->slots.count; body##_index++)            \
        for (ash_rigid * (body) = &(bodies)->slots.items[body##_index];                            \
             (body) && (body)->state.alive; (body) = NULL)
