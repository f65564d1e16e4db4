// Emitters: the taps and fans. Each is a command that repeats for ever. They live in the world's
// schedule and nowhere else, so saves, undo and the replay have them, and a scene's own can be
// removed like any other.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

#include <ashfall/ashfall.h>

typedef struct emitter {
    ash_command command;
    int64_t every;
    point place; // Where it is shown.
} emitter;

void tap_release(sandbox *box);
void fan_release(sandbox *box);
void remove_emitters(sandbox *box, ash_shape shape);

// Finds the next tap or fan. `cursor` starts at 0.
bool next_emitter(const sandbox *box, size_t *cursor, emitter *found);

bool start_emitter(sandbox *box, const ash_command *command, int64_t every);
bool stop_emitter(sandbox *box, const emitter *e);
