// Where a box fits. A move looks only at the cells that it enters, one row or column at a time, so
// no speed takes a character through a wall, and it can always leave what has come to overlap it.
#include "characters/space.h"
#include "bodies/broadphase.h"
#include "bodies/picture.h"

#include <stdlib.h>

// Powder bears weight when it lies on something, and not while it falls or sinks past.
static ash_obstacle obstacle_at(const ash_grid *grid, int x, int y) {
    const int rank = grid_rank_or_edge(grid, x, y);
    if (rank < RANK_POWDER) return OBSTACLE_NONE;
    if (rank >= RANK_BODY) return rank == RANK_BODY ? OBSTACLE_BODY : OBSTACLE_TERRAIN;
    const bool lies = has_landed(grid, grid_index(grid, x, y)) &&
                      grid_rank_or_edge(grid, x, y + 1) >= RANK_POWDER;
    return lies ? OBSTACLE_POWDER : OBSTACLE_NONE;
}

ash_obstacle ash_firmest_in(const ash_grid *grid, ash_bounds area) {
    ash_obstacle firmest = OBSTACLE_NONE;
    for (int y = area.top; y <= area.bottom; y++) {
        for (int x = area.left; x <= area.right; x++) {
            const ash_obstacle here = obstacle_at(grid, x, y);
            if (here > firmest) firmest = here;
        }
    }
    return firmest;
}

int ash_powder_in(const ash_grid *grid, ash_bounds area) {
    int count = 0;
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++)
            count += obstacle_at(grid, x, y) == OBSTACLE_POWDER;
    return count;
}

int ash_room_for(const ash_grid *grid, ash_bounds box, int dx, int dy, int most,
                 ash_obstacle least) {
    const ash_bounds edge = bounds_beside(box, dx, dy);
    int room = 0;
    while (room < most && ash_firmest_in(grid, bounds_moved(edge, dx * room, dy * room)) < least)
        room++;
    return room;
}

static bool slide_along(const ash_grid *grid, ash_actor *actor, bool down, double way,
                        ash_obstacle least) {
    double *const place = down ? &actor->at.y : &actor->at.x;
    const ash_bounds from = actor_box(actor);
    *place += way;
    const ash_bounds to = actor_box(actor);
    const int cells = down ? to.top - from.top : to.left - from.left, sign = sign_of(cells);
    const int room = ash_room_for(grid, from, down ? 0 : sign, down ? sign : 0, abs(cells), least);
    if (room == abs(cells)) return true;
    *place = (down ? from.bottom + 1 : from.left + actor->traits.width * 0.5) + sign * room;
    return false;
}

bool ash_actor_slide(const ash_grid *grid, ash_actor *actor, ash_point way, ash_obstacle least) {
    const bool across = slide_along(grid, actor, false, way.x, least);
    return slide_along(grid, actor, true, way.y, least) && across;
}

bool ash_body_shows_in(const ash_rigid *body, ash_bounds area) {
    area = bounds_shared(area, body->extent);
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++)
            if (body_shows(body, x, y)) return true;
    return false;
}

ash_rigid *ash_body_in(const ash_bodies *bodies, ash_bounds area) {
    ash_rigid *first = NULL;
    EACH_BODY_IN(body, bodies, area) {
        if ((!first || body < first) && ash_body_shows_in(body, area)) first = body;
    }
    return first;
}
