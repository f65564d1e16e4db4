// Undo and redo. A step is a snapshot and the level that it belongs to, so that clearing, or
// opening another world, is a step like any other.
#pragma once

#include <ashfall/saves.h>

enum { MOST_STEPS = 200, TITLE_SIZE = 96 };

// A world and where it came from. It lives while it is on the stage or in a step.
typedef struct level {
    ash_world *world;
    ash_snapshot *start;
    char title[TITLE_SIZE];
    int scene; // In the gallery, or -1.
    int users;
} level;

// Zeroed, it is none.
typedef struct moment {
    level *level;
    ash_snapshot *snapshot;
} moment;

// The first `past` steps can be undone, and the rest redone.
typedef struct history {
    moment steps[MOST_STEPS];
    int past, count;
} history;

// Takes the world over, even if it fails and returns NULL.
level *level_create(ash_world *world, const char *title, int scene, ash_error *error);
void level_release(level *l);

moment moment_take(level *l, ash_error *error);
void moment_drop(moment *m);

// Takes a moment over as the newest step to undo. Redo is lost, and so are the oldest steps if
// they hold too much memory.
void history_add(history *h, moment m);

// Undoes for a `way` of -1 and redoes for 1. The present takes the place of that step.
bool history_travel(history *h, level **present, int way, ash_error *error);

void history_clear(history *h);
