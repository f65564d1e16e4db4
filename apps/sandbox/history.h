// Undo and redo. A step is a snapshot and the level that it belongs to, so that clearing, or
// opening another world, is a step like any other.
#pragma once

#include "sandbox/document.h"
#include "sandbox/text.h"

#include <ashfall/saves.h>

enum { MAX_STEPS = 200 };

// The recording of a world up to a change of materials that started a new one.
typedef struct earlier_replay {
    struct earlier_replay *previous; // The one that ends where this starts, or NULL.
    ash_buffer text;
    int64_t end_tick;
    int references;
} earlier_replay;

// A world and where it came from. It lives while it is on the stage or in a step.
typedef struct level {
    ash_world *world;
    ash_snapshot *start;
    document *document;
    earlier_replay *earlier_replay; // Or NULL.
    char title[TITLE_SIZE];
    int scene; // In the gallery, or -1.
    int references;
} level;

// A state to return to. A zeroed one is empty.
typedef struct undo_step {
    level *level;
    ash_snapshot *snapshot;
    document *document; // The level's document when the step was taken.
} undo_step;

// The first `past` steps can be undone, and the rest redone.
typedef struct history {
    undo_step steps[MAX_STEPS];
    int past, count;
    unsigned changes; // Counts additions, undos and redos.
} history;

// Takes ownership of the world, even if it fails and returns NULL. The level has a new document.
level *level_create(ash_world *world, const char *title, int scene, ash_error *error);
void level_release(level *l);
void earlier_replay_release(earlier_replay *replay); // Accepts NULL.

undo_step undo_step_take(level *l, ash_error *error);
void undo_step_free(undo_step *m);

// Takes ownership of a step, as the newest to undo. The redo steps are freed, and so are the oldest
// steps if they hold too much memory.
void history_add(history *h, undo_step m);

// The step that an undo (-1) or a redo (1) would go to. There must be one.
undo_step *history_step(history *h, int direction);

// Undoes for a `direction` of -1 and redoes for 1. The present takes the place of that step.
bool history_move(history *h, level **present, int direction, ash_error *error);

// Forgets the step that was added last, so that an undo goes back to the one before.
void history_drop_newest(history *h);

void history_clear(history *h);
