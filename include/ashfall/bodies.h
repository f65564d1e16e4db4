// Rigid bodies made of cells, which burn, corrode and break. docs/bodies.md is the guide.
//
// Each function that changes something is short for one ash_command. Those that take a handle fail
// with ASH_ERROR_ARGUMENT if it is stale, or if a number is not finite.
#pragma once

#include "commands.h"

enum {
    ASH_MAX_BODIES = 65536,
    ASH_MAX_JOINTS = 65536,
    ASH_MAX_BODY_SIDE = 1024,
    /// Terrain of more cells than this, or longer than a body can be, holds itself up.
    ASH_MAX_LOOSE_CELLS = 16384,
};

/// Start from ash_default_body_def, so that new fields get their defaults.
typedef struct ash_body_def {
    ash_shape shape;         ///< A stamp's air and ASH_NO_MATERIAL are not part of the body.
    ash_material material;   ///< A solid. A stamp brings its own.
    const ash_color *colors; ///< NULL, or a sprite's color for each cell of a stamp or rect.
    const char *name;        ///< Shorter than ASH_BODY_NAME_SIZE, or NULL. It need not be unique.
    bool burning;
    float angle; ///< Turns the shape about its center of mass.
    float vx, vy, spin;
    ash_body_traits traits;
    /// NULL, or all of each cell of a rect, in place of `material`. The rect may cross the world's
    /// edge.
    const ash_stored_cell *stored;
    float damage; ///< The hit points that it has already lost.
} ash_body_def;

/// A body at rest, in category 1, that collides with all others.
ASH_API ash_body_def ash_default_body_def(ash_shape shape, ash_material material);

/// Makes a body, which pushes loose matter aside, or returns 0. One that overlaps a solid works its
/// way out, or stays stuck if it is mostly inside.
ASH_API ash_body ash_body_create(ash_world *world, const ash_body_def *def, ash_error *error);

/// Removes a body, with its matter and joints.
ASH_API ash_status ash_body_destroy(ash_world *world, ash_body body);

/// Breaks a body into pieces, brittle or not. The pieces of a kinematic body are not kinematic.
ASH_API ash_status ash_body_shatter(ash_world *world, ash_body body);

/// Adds to a body's velocity. For an impulse, divide it by the body's mass.
ASH_API ash_status ash_body_push(ash_world *world, ash_body body, float vx, float vy);

/// The same push at a place in the world, which also turns the body.
ASH_API ash_status ash_body_push_at(ash_world *world, ash_body body, float vx, float vy, float x,
                                    float y);

/// Sets a body's velocity and spin. A kinematic body keeps them until they are set again.
ASH_API ash_status ash_body_drive(ash_world *world, ash_body body, float vx, float vy, float spin);

/// Moves a body's center of mass at once, past whatever is between.
ASH_API ash_status ash_body_place(ash_world *world, ash_body body, float x, float y, float angle);

/// The first call grabs a body at (x, y). Each later call pulls that point towards its own (x, y).
ASH_API ash_status ash_body_drag(ash_world *world, ash_body body, float x, float y);

/// Lets go of a dragged body, which flies on unless it is kinematic.
ASH_API ash_status ash_body_release(ash_world *world, ash_body body);

/// Sets all of a body's traits.
ASH_API ash_status ash_body_tune(ash_world *world, ash_body body, ash_body_traits traits);

typedef struct ash_body_info {
    ash_body handle; ///< 0 if there is no such body, and then all is zero.
    char name[ASH_BODY_NAME_SIZE];
    float x, y;  ///< Its center of mass.
    float angle; ///< From -π to π; 0 as it was drawn.
    float vx, vy, spin;
    float mass;   ///< A cell of water has mass 1.
    float damage; ///< Hit points that its cells have lost.
    int cells, burning;
    int left, top, width, height; ///< A rectangle of the world that holds it.
    bool asleep;
    ash_body_traits traits;
} ash_body_info;

/// A body's current state.
ASH_API ash_body_info ash_body_get(const ash_world *world, ash_body body);

/// The definition that makes a body again, with its damage, heat, fire and motion, in this world or
/// one with the same materials. Its rect is within half a cell of the body's place, and it has no
/// name. `cells` and `colors` have room for that rect, so call it first with NULL for both. A body
/// with no colors of its own leaves those alone. All is zero if there is no such body.
ASH_API ash_body_def ash_body_copy(const ash_world *world, ash_body body, ash_stored_cell *cells,
                                   ash_color *colors);

/// Writes up to `capacity` handles, and returns how many bodies there are. `bodies` may be NULL.
ASH_API int ash_world_bodies(const ash_world *world, ash_body *bodies, int capacity);

/// The largest body with this name, or 0.
ASH_API ash_body ash_body_named(const ash_world *world, const char *name);

/// The body that has a cell at this place, or 0.
ASH_API ash_body ash_body_at(const ash_world *world, int x, int y);

/// Saves hold these numbers.
typedef enum ash_joint_kind {
    ASH_JOINT_HINGE,  ///< Pins two bodies at a place, about which they turn.
    ASH_JOINT_ROPE,   ///< Keeps two places at most its length apart.
    ASH_JOINT_WELD,   ///< Holds two bodies together as one.
    ASH_JOINT_SPRING, ///< Pushes and pulls two places towards its length.
    ASH_JOINT_SLIDER, ///< Lets a body move along the line through two places, and not turn.
    ASH_JOINT_KIND_COUNT
} ash_joint_kind;

/// Start from ash_default_joint_def, so that new fields get their defaults.
typedef struct ash_joint_def {
    ash_joint_kind kind;
    ash_body body, other;   ///< `other` is 0 for the world.
    float x, y;             ///< Where it is fixed to `body`.
    float other_x, other_y; ///< A rope's or spring's other end, or a place on a slider's line.
    float length;           ///< Of a rope or spring; 0 for the distance between its ends.
    /// With a solid here, a rope is a chain of thin bodies, which collide, burn and can be cut.
    /// The handle is then that of the hinge which ties it to `body`.
    ash_material material;
    ash_joint_traits traits;
} ash_joint_def;

/// A joint at (x, y) with no motor and no limits, that no force breaks.
ASH_API ash_joint_def ash_default_joint_def(ash_joint_kind kind, ash_body body, ash_body other,
                                            float x, float y);

/// Makes a joint, or returns 0. Bodies with a hinge, weld or slider between them no longer collide.
/// A joint is fixed to the nearest cell of each body, follows that cell into a piece, and breaks
/// when it is gone. So does one that is fixed to a cell of terrain.
ASH_API ash_joint ash_joint_create(ash_world *world, const ash_joint_def *def, ash_error *error);

/// Sets all of a joint's traits, such as the speed of its motor.
ASH_API ash_status ash_joint_tune(ash_world *world, ash_joint joint, ash_joint_traits traits);

/// Short for making a plain hinge. `other` is 0 for the world.
ASH_API ash_joint ash_hinge_create(ash_world *world, ash_body body, ash_body other, float x,
                                   float y, ash_error *error);

/// Keeps two places at most `length` apart; 0 for as far as they are now. Returns 0 on failure.
ASH_API ash_joint ash_rope_create(ash_world *world, ash_body body, float x, float y, ash_body other,
                                  float other_x, float other_y, float length, ash_error *error);

/// Removes a joint.
ASH_API ash_status ash_joint_destroy(ash_world *world, ash_joint joint);

typedef struct ash_joint_info {
    ash_joint handle; ///< 0 if there is no such joint, and then all is zero.
    bool rope;        ///< Whether `kind` is ASH_JOINT_ROPE.
    ash_body body, other;
    float x, y, other_x, other_y; ///< Where its ends are now.
    float length;
    ash_joint_kind kind;
    float angle; ///< How far `body` has turned relative to `other`, from -π to π.
    float force; ///< What it bore when it last moved, to compare with its strength.
    ash_joint_traits traits;
    float axis_x, axis_y; ///< The direction of a slider's line now, with a length of 1.
} ash_joint_info;

/// A joint's current state.
ASH_API ash_joint_info ash_joint_get(const ash_world *world, ash_joint joint);

/// Writes up to `capacity` handles, and returns how many joints there are. `joints` may be NULL.
ASH_API int ash_world_joints(const ash_world *world, ash_joint *joints, int capacity);
