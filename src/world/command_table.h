// Each kind of command, described once. Checking, carrying out, the schedule, saves and scene files
// all follow its row in command_table.c. docs/extending.md says how to add one.
#pragma once

#include "ashfall/commands.h"
#include "base/bounds.h"
#include "base/schema.h"

typedef enum ash_field_type {
    FIELD_VALUE,        // Numbers, a bool or a color, which `key.read` reads.
    FIELD_SWITCH,       // `key: true`, which names the kind and sets no member.
    FIELD_SHAPE,        // Any shape, under the keys `rect`, `circle`, `line`, `map` or `image`.
    FIELD_CIRCLE,       // `key: [x, y, radius]`, with a radius up to `key.high`.
    FIELD_RECT,         // `key: [x, y, width, height]`
    FIELD_MATERIAL,     // What is drawn: `material`, or a stamp's `legend` or `cells`.
    FIELD_SOLID,        // The command's `material` alone, which may be left out.
    FIELD_ANY_MATERIAL, // An ash_material of any phase, which may be left out.
    FIELD_NAME,         // The name of the new body or character.
    FIELD_REF,          // An ash_body_ref: the name or handle of one that exists.
    FIELD_STORED,       // The cells of a paste, or of a body that was copied.
    FIELD_COLORS,       // A sprite's `colors`.
} ash_field_type;

// A part of ash_command that a kind reads, and its key in a scene's entry.
typedef struct ash_command_field {
    ash_key key; // Its range holds for commands from C too.
    ash_field_type type;
    bool verb;           // An entry with this key is of this kind. Verbs come first in a row.
    bool required;       // An entry must have it.
    bool always_written; // Even at its default, so that a later default changes no recording.
    bool clamped;        // From C, a finite value past the range counts as the range's end.
    bool position;       // A pair that is a world position. `apply` gets it as a grid position.
    bool alone;          // When it is set, the other fields are not read.
    bool true_in_taps;   // A bool that is true by default in an entry that repeats, but for air.
    int sign;            // 1 or -1, where two keys add to and subtract from one float.
    size_t given_flag;   // The offset of a bool that says whether the field is set, or 0.
    const char *noun;    // What a name stands for, such as "body".
    const char *advice;  // Ends the error if it is missing, or if it is a verb beside `material`.
} ash_command_field;

// A command that is being checked or carried out.
typedef struct ash_call {
    ash_world *world;
    const ash_command *command;
    uint64_t *made; // An action puts the handle of what it creates here.
    ash_error *error;
} ash_call;

typedef ash_status ash_command_step(const ash_call *call);

// The cells that a command needs at one time, in world positions. None, if it will be refused.
typedef ash_bounds ash_command_reach(const ash_call *call);

// Which grid a command is carried out on in an endless world; see anywhere.h.
typedef enum ash_scope {
    SCOPE_ANYWHERE, // One that holds its `reach`, or its circle, or else each tile of its shape.
    SCOPE_LIVE,     // The live area's, wherever its shape is.
    SCOPE_WORLD,    // None: it gets world positions.
} ash_scope;

typedef struct ash_command_type {
    const char *name;                // In saves, so it must never change.
    const ash_command_field *fields; // A key with no name ends them.
    ash_command_step *apply;         // If it fails, it has changed nothing.
    ash_scope scope;

    // These may be NULL.
    ash_command_reach *reach;
    ash_command_step *check;                 // What the fields' ranges cannot say.
    int (*heat_flags)(const ash_call *call); // The HEAT_FLAG_ bits of what it brings in.
} ash_command_type;

// By ash_command_kind, and then a row with no name.
extern const ash_command_type ash_command_types[];

#define EACH_FIELD(field, kind)                                                                    \
    for (const ash_command_field *(field) = ash_command_types[kind].fields; (field)->key.name;     \
         (field)++)

static inline void *field_place(const ash_command_field *field, const ash_command *command) {
    return (char *)command + field->key.offset;
}

// NULL if it is a field that is always set.
static inline bool *field_given_flag(const ash_command_field *field, const ash_command *command) {
    return field->given_flag ? (bool *)((char *)command + field->given_flag) : NULL;
}

// A kind's first field of a type, or NULL.
static inline const ash_command_field *field_of_type(ash_command_kind kind, ash_field_type type) {
    EACH_FIELD(field, kind) {
        if (field->type == type) return field;
    }
    return NULL;
}

static inline bool command_draws(const ash_command *command) {
    return field_of_type(command->kind, FIELD_MATERIAL);
}

// Checks all of a command against its row. The world or the command may be NULL, which is refused.
ash_status ash_check_command(ash_world *world, const ash_command *command, ash_error *error);

// Whether the materials that a command draws exist, and are solids if it makes a body.
ash_status ash_check_materials(const ash_materials *materials, const ash_command *command,
                               ash_error *error);
ash_command_step ash_check_drawing;

// Whether the character that a command makes or tunes would become a ragdoll of a solid.
ash_status ash_check_ragdoll(const ash_materials *materials, const ash_command *command,
                             ash_error *error);

// Whether the field differs from that of ash_default_command, or its `given_flag` is true.
bool ash_field_is_set(const ash_command_field *field, const ash_command *command);
