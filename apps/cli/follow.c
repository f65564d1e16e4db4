#include "cli/follow.h"

#include <ashfall/characters.h>

#include <math.h>
#include <string.h>

// The view lags a little behind a character, which hides its steps.
static const double EASING = 0.15;

static bool find(const follower *f, const ash_world *world, double *x, double *y) {
    const ash_character_info info =
        ash_character_get(world, f->name ? ash_character_named(world, f->name) : 0);
    const ash_region live = ash_world_live_area(world);
    const ash_focus focus = ash_world_focus(world);
    *x = info.handle ? info.x : f->name ? focus.x : live.x + live.width / 2.0;
    *y = info.handle ? info.y - info.height / 2.0 : f->name ? focus.y : live.y + live.height / 2.0;
    return info.handle;
}

// A scene that keeps the focus near the character itself is left to do so.
static bool keep_live(ash_world *world, double x, double y, ash_error *error) {
    const ash_region live = ash_world_live_area(world);
    const bool is_near = fabs(x - live.x - live.width / 2.0) <= live.width / 4.0 &&
                         fabs(y - live.y - live.height / 2.0) <= live.height / 4.0;
    return is_near || ash_set_focus(world, (float)x, (float)y, error) == ASH_OK;
}

static int start_for(double center, int length, int world_length, bool endless) {
    const double start = floor(center - length / 2.0 + 0.5);
    return (int)(endless ? start : fmax(fmin(start, world_length - length), 0));
}

bool follow(follower *f, ash_world *world, ash_view *view, ash_error *error) {
    const ash_world_def def = ash_world_get_def(world);
    double x, y;
    const bool is_character = find(f, world, &x, &y);
    const bool found = is_character || !f->name || !strcmp(f->name, "focus");
    if (found || !f->has_found) {
        const bool eases = is_character && f->has_found && fabs(x - f->x) < view->width &&
                           fabs(y - f->y) < view->height;
        f->x = eases ? f->x + (x - f->x) * EASING : x;
        f->y = eases ? f->y + (y - f->y) * EASING : y;
    }
    f->has_found |= found;
    view->x = start_for(f->x, view->width, def.width, def.endless);
    view->y = start_for(f->y, view->height, def.height, def.endless);
    return !is_character || !def.endless || keep_live(world, x, y, error);
}
