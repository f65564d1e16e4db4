// One body: making, measuring, splitting and removing it, and questions about its cells.
#pragma once

#include "bodies/sides.h"

// A body with no cells in it yet, or NULL at the limit or for want of memory. It may move the
// others in memory.
ash_rigid *ash_body_add(ash_bodies *bodies, int width, int height, bool colored);

// Frees the slot of a body that is not in the grid.
void ash_body_discard(ash_bodies *bodies, ash_rigid *body);

// Takes a body out of the world, with an event.
void ash_body_remove(ash_bodies *bodies, ash_rigid *body, ash_cause cause);

// Adds an event, with the body as its subject.
void ash_body_emit(ash_bodies *bodies, const ash_rigid *body, ash_event event, ash_point where);

// Computes all that follows from a body's cells.
void ash_body_measure(ash_bodies *bodies, ash_rigid *body);

// The one way in which a cell of a measured body goes, or changes its material. `now` may be air,
// and the cell may not be. ash_body_rebuild must follow.
void ash_body_replace_cell(const ash_bodies *bodies, ash_rigid *body, int x, int y,
                           ash_grid_cell now);

// Measures a body that is new or has had cells replaced, and moves its center of mass so that the
// cells stay at `frame` and keep their velocity.
void ash_body_rebuild(ash_bodies *bodies, ash_rigid *body, ash_transform frame);

ash_status ash_body_make(ash_bodies *bodies, const ash_command *command, uint64_t *made,
                         ash_error *error);

// These make bodies of the parts that are no longer connected, or of random shards. Either may move
// bodies in memory.
void ash_body_split(ash_bodies *bodies, int slot, ash_cause cause);
void ash_body_break_into_shards(ash_bodies *bodies, int slot, ash_cause cause);

// A piece of no more cells than this is rubble: it falls as powder does, and is not a body. What
// fire or corrosion has worn down, or what formed in play, is rubble up to a greater size.
// Otherwise a burning wood or a freezing lake would fill with tiny bodies.
enum { RUBBLE_CELLS = 3, CRUMBLY_CELLS = 16 };

static inline bool cause_wears(ash_cause cause) {
    return cause == ASH_CAUSE_FIRE || cause == ASH_CAUSE_CORROSION;
}

// Turns all of a body into rubble.
void ash_body_crumble(ash_bodies *bodies, ash_rigid *body, ash_cause cause);
ash_grid_cell ash_rubble_of(const ash_bodies *bodies, ash_grid_cell cell);

// A gravity scale that is not in use is dropped, as it is from a recording.
static inline void body_set_traits(ash_rigid *body, ash_body_traits traits) {
    body->state.traits = traits;
    if (!traits.has_gravity_scale) body->state.traits.gravity_scale = 0;
}

static inline void body_wake(ash_rigid *body) {
    body->state.asleep = false;
    body->state.still_ticks = 0;
}

// An upper bound on how far any cell moves from one frame to the other.
static inline double body_shift(const ash_rigid *body, ash_transform a, ash_transform b) {
    const ash_point center = body->derived.center;
    return length_of(minus(frame_apply(a, center), frame_apply(b, center))) +
           length_of(minus(a.turn, b.turn)) * body->derived.radius;
}

// Clamps a velocity and spin to what one tick's collisions can follow.
static inline ash_pose body_limited(const ash_rigid *body, ash_pose motion) {
    const double most =
        body->derived.cells == 1 ? 0 : min_real(0.5, ASH_MAX_SPEED / (2 * body->derived.radius));
    return (ash_pose){no_longer_than(motion.at, ASH_MAX_SPEED),
                      clamp_real(motion.angle, -most, most)};
}

// Whether a hollow body has cells on three sides of (x, y), in its own coordinates.
static inline bool body_encloses(const ash_rigid *body, int x, int y) {
    const ash_run row = body->spans.items[y], column = body->spans.items[body->state.height + x];
    return (row.first <= x) + (row.last >= x) + (column.first <= y) + (column.last >= y) >= 3;
}

// Whether a cell of the world is in a hollow of the body, were that at this frame.
static inline bool body_hollow_holds(const ash_rigid *body, ash_transform frame, int x, int y) {
    if (!body->derived.hollow) return false;
    const ash_point at = frame_undo(frame, middle_of(x, y));
    const int u = floor_int(at.x), v = floor_int(at.y);
    return bounds_hold(body->derived.box, u, v) && body_encloses(body, u, v);
}

static inline const ash_material_props *cell_props(const ash_bodies *bodies, ash_grid_cell cell) {
    return &bodies->env->materials->properties[cell_material(cell)];
}

static inline double material_mass(const ash_bodies *bodies, ash_material material) {
    return bodies->env->materials->properties[material].body.mass;
}
