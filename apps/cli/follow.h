// A view that moves with a character, the focus or the live area.
#pragma once

#include <ashfall/endless.h>
#include <ashfall/paint.h>

typedef struct follower {
    const char *name; ///< A character's, or "focus"; NULL for the live area.
    bool has_found;
    double x, y; ///< The view's center.
} follower;

/// Call it after each tick. It moves the focus too, if a character would leave the live area.
bool follow(follower *f, ash_world *world, ash_view *view, ash_error *error);
