// Where a box fits. A move looks only at the cells that it enters, one row or column at a time, so
// no speed takes a character through a wall, and it can always leave what has come to overlap it.
#include "characters/space.h"
#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/picture.h"

#include <stdlib.h>

// Powder bears weight when it lies on something, and not while it falls or sinks past.
static bool is_lying_powder(const ash_grid *grid, int x, int y) {
    return rank_phase(grid_rank_or_edge(grid, x, y)) == ASH_POWDER &&
           has_landed(grid, grid_index(grid, x, y)) &&
           grid_rank_or_edge(grid, x, y + 1) >= RANK_POWDER;
}

int ash_speck_at(const ash_grid *grid, int x, int y, ash_offset *cells) {
    if (grid_rank_or_edge(grid, x, y) != RANK_SOLID) return 0;
    cells[0] = (ash_offset){x, y};
    int count = 1;
    for (int next = 0; next < count; next++) {
        for (int side = 0; side < 8; side++) {
            const ash_offset cell = {cells[next].x + AROUND[side][0],
                                     cells[next].y + AROUND[side][1]};
            if (grid_rank_or_edge(grid, cell.x, cell.y) < RANK_SOLID) continue;
            int known = 0;
            while (known < count && (cells[known].x != cell.x || cells[known].y != cell.y)) known++;
            if (known < count) continue;
            if (count == RUBBLE_CELLS) return 0;
            cells[count++] = cell;
        }
    }
    return count;
}

ash_obstacle ash_firmest_in(const ash_space *space, ash_bounds area) {
    const ash_grid *grid = space->grid;
    bool powder = false, body = false;
    for (int y = area.top; y <= area.bottom; y++) {
        for (int x = area.left; x <= area.right; x++) {
            const int rank = grid_rank_or_edge(grid, x, y);
            if (rank < RANK_POWDER) continue;
            ash_offset speck[RUBBLE_CELLS];
            if (rank > RANK_BODY && !ash_speck_at(grid, x, y, speck)) return OBSTACLE_TERRAIN;
            body |= rank == RANK_BODY;
            powder = powder || (rank < RANK_BODY && is_lying_powder(grid, x, y));
        }
    }
    const bool meets_all =
        space->no_ghosts && (space->traits->category & space->traits->mask) == UINT32_MAX;
    if (body && (meets_all || ash_body_in(space, area))) return OBSTACLE_BODY;
    return powder ? OBSTACLE_POWDER : OBSTACLE_NONE;
}

int ash_powder_in(const ash_grid *grid, ash_bounds area) {
    int count = 0;
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++) count += is_lying_powder(grid, x, y);
    return count;
}

int ash_room_for(const ash_space *space, ash_bounds box, int dx, int dy, int most,
                 ash_obstacle least) {
    const ash_bounds edge = bounds_beside(box, dx, dy);
    int room = 0;
    while (room < most && ash_firmest_in(space, bounds_moved(edge, dx * room, dy * room)) < least)
        room++;
    return room;
}

static bool slide_along(const ash_space *space, ash_actor *actor, bool down, double way,
                        ash_obstacle least) {
    double *const place = down ? &actor->at.y : &actor->at.x;
    const ash_bounds from = actor_box(actor);
    *place += way;
    const ash_bounds to = actor_box(actor);
    const int cells = down ? to.top - from.top : to.left - from.left, sign = sign_of(cells);
    const int room = ash_room_for(space, from, down ? 0 : sign, down ? sign : 0, abs(cells), least);
    if (room == abs(cells)) return true;
    *place = (down ? from.bottom + 1 : from.left + actor->traits.width * 0.5) + sign * room;
    return false;
}

bool ash_actor_slide(const ash_space *space, ash_actor *actor, ash_point way, ash_obstacle least) {
    const bool across = slide_along(space, actor, false, way.x, least);
    return slide_along(space, actor, true, way.y, least) && across;
}

bool ash_body_shows_in(const ash_rigid *body, ash_bounds area) {
    area = bounds_shared(area, body->extent);
    for (int y = area.top; y <= area.bottom; y++)
        for (int x = area.left; x <= area.right; x++)
            if (body_shows(body, x, y)) return true;
    return false;
}

ash_rigid *ash_body_in(const ash_space *space, ash_bounds area) {
    ash_rigid *first = NULL;
    EACH_BODY_IN(body, space->bodies, area) {
        if ((!first || body < first) && MASKS_MATCH(*space->traits, body->state.traits) &&
            ash_body_shows_in(body, area))
            first = body;
    }
    return first;
}
