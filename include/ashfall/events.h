// What happened in a tick, as one flat array that the host reads after each step.
#pragma once

#include "materials.h"
#include "world.h"

/// Each kind says what it puts in `subject`, `other` and `amount`.
typedef enum ash_event_kind {
    ASH_EVENT_BODY_DAMAGED,   ///< The body lost `amount` hit points.
    ASH_EVENT_BODY_HIT,       ///< The body hit `other`, or terrain if 0, at `amount` cells a tick.
    ASH_EVENT_BODY_SPLIT,     ///< `other` is a new body of `amount` cells, broken off the body.
    ASH_EVENT_BODY_SHATTERED, ///< The body burst. Its largest piece keeps the handle.
    ASH_EVENT_BODY_DESTROYED, ///< The body is gone, and its handle is stale.
    ASH_EVENT_TERRAIN_FELL,   ///< The body is new: `amount` cells of terrain that came loose.
    ASH_EVENT_JOINT_BROKE,    ///< The joint lost what it was fixed to. `other` was its first body.
    ASH_EVENT_BLAST,          ///< A blast of radius `amount` went off, by a command or by fire.

    /// The character lost `amount` hit points. `other` is the body or shot that did it, or 0.
    ASH_EVENT_CHARACTER_HURT,
    ASH_EVENT_CHARACTER_DIED,    ///< Follows its last HURT event, with the same cause and `other`.
    ASH_EVENT_CHARACTER_LIT,     ///< The character caught fire.
    ASH_EVENT_CHARACTER_PUT_OUT, ///< It is no longer alight.

    ASH_EVENT_LIGHTNING, ///< A bolt struck.

    ASH_EVENT_CHARACTER_COATED,  ///< It is now coated in `material`, or clean if that is air.
    ASH_EVENT_CHARACTER_RAGDOLL, ///< It became a ragdoll, whose trunk is the body `other`.

    /// The shot hit a cell of `material`, at the speed `amount`. `other` is its body, or 0.
    ASH_EVENT_SHOT_HIT,
    ASH_EVENT_SHOT_HIT_CHARACTER, ///< The shot hit the character `other`, at the speed `amount`.
    /// The shot is gone. The cause is a blow, an edge, a command, or none if its time ran out.
    ASH_EVENT_SHOT_ENDED,
    /// `amount` cells of `material` were destroyed by the shot, or by damage if the subject is 0.
    /// `other` is the attacker, or 0.
    ASH_EVENT_MINED,
    ASH_EVENT_KIND_COUNT
} ash_event_kind;

/// The lower-case name, such as "body_hit"; NULL for a value outside the enum.
ASH_API const char *ash_event_kind_name(ash_event_kind kind);

typedef enum ash_cause {
    ASH_CAUSE_NONE,
    ASH_CAUSE_COMMAND,
    ASH_CAUSE_FIRE,
    ASH_CAUSE_CORROSION, ///< Acid, or a reaction.
    ASH_CAUSE_BLOW,
    ASH_CAUSE_EDGE, ///< It left a world with open edges.
    ASH_CAUSE_CRUSHING,
    ASH_CAUSE_BLAST,
    ASH_CAUSE_SHOCK, ///< Electric current.
    ASH_CAUSE_POISON,
    ASH_CAUSE_DROWNING,
    ASH_CAUSE_SHOT,
    ASH_CAUSE_COUNT
} ash_cause;

/// The lower-case word, such as "fire"; NULL for a value outside the enum.
ASH_API const char *ash_cause_name(ash_cause cause);

typedef struct ash_event {
    ash_event_kind kind;
    ash_cause cause;
    uint64_t subject, other; ///< Handles.
    uint64_t user;           ///< The subject's user data, even if the subject is gone.
    float x, y;              ///< Where.
    float amount;
    ash_material material; ///< Air, unless the kind says otherwise.
} ash_event;

/// The events of the last tick and of the commands before it, in order; sets `count`. The array
/// stays as it is until the next step, whatever commands are given meanwhile.
ASH_API const ash_event *ash_world_events(const ash_world *world, int *count);
