// Undo and redo. A step is a snapshot and the level that it belongs to, so that clearing, or
// opening another world, is a step like any other.
#pragma once

#include "sandbox/document.h"

#include <ashfall/saves.h>

enum { MOST_STEPS = 200, TITLE_SIZE = 96 };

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
    int users;
} level;

// Zeroed, it is none.
typedef struct moment {
    level *level;
    ash_snapshot *snapshot;
    document *document; // The level's at that moment.
} moment;

// The first `past` steps can be undone, and the rest redone.
typedef struct history {
    moment steps[MOST_STEPS];
    int past, count;
    unsigned changes; // Counts additions, undos and redos.
} history;

// Takes the world over, even if it fails and returns NULL. The level has a new document.
level *level_create(ash_world *world, const char *title, int scene, ash_error *error);
void level_release(level *l);
void earlier_replay_release(earlier_replay *replay); // Accepts NULL.

moment moment_take(level *l, ash_error *error);
void moment_drop(moment *m);

// Takes a moment over as the newest step to undo. Redo is lost, and so are the oldest steps if
// they hold too much memory.
void history_add(history *h, moment m);

// The step that an undo (-1) or a redo (1) would go to. There must be one.
moment *history_step(history *h, int way);

// Undoes for a `way` of -1 and redoes for 1. The present takes the place of that step.
bool history_travel(history *h, level **present, int way, ash_error *error);

void history_clear(history *h);
