// Where a loose cell ends up when a body moves it: never beyond terrain, and if at all possible on
// its own side of the body's walls.
#include "bodies/body.h"
#include "bodies/displace.h"
#include "bodies/rank_lanes.h"

enum { ESCAPE_REACH = 2 * ASH_MAX_BODY_SIDE };

// A cell on its way to a place outside any body, on its own side of this one.
typedef struct cell_path {
    const ash_bodies *bodies;
    const ash_rigid *body;
    ash_field terrain;
    bool inside;
    int x, y;
} cell_path;

static bool can_step(const cell_path *j, int x, int y, int to_x, int to_y) {
    return field_contains(&j->terrain, to_x, to_y) && !field_blocks(&j->terrain, x, y, to_x, to_y);
}

static bool is_own_side(const cell_path *j, int x, int y) {
    return body_hollow_holds(j->body, j->body->state.drawn, x, y) == j->inside;
}

static void go_towards(cell_path *j, ash_point goal) {
    const ash_point from = middle_of(j->x, j->y), way = minus(goal, from);
    const int end_x = floor_int(from.x + way.x), end_y = floor_int(from.y + way.y);
    const ash_bounds crossed = {min_int(j->x, end_x), min_int(j->y, end_y), max_int(j->x, end_x),
                                max_int(j->y, end_y)};
    // Most ways have no terrain near them, which is quicker to see than to walk.
    if (field_contains(&j->terrain, end_x, end_y) && crossed.right - crossed.left < VEC_LANES &&
        !phases_in(j->bodies->env->grid, crossed).terrain) {
        j->x = end_x;
        j->y = end_y;
        return;
    }
    const int steps = floor_int(max_real(fabs(way.x), fabs(way.y))) + 1;
    for (int step = 1; step <= steps; step++) {
        const ash_point to = plus(from, times(way, (double)step / steps));
        const int to_x = floor_int(to.x), to_y = floor_int(to.y);
        if (!can_step(j, j->x, j->y, to_x, to_y)) return;
        j->x = to_x;
        j->y = to_y;
    }
}

// To the clear place on its own side that is nearest the goal, within `reach` cells.
static bool step_aside(cell_path *j, ash_point goal, int reach) {
    const cell_path start = *j;
    double least = INFINITY;
    for (int y = start.y - reach; y <= start.y + reach; y++) {
        for (int x = start.x - reach; x <= start.x + reach; x++) {
            const ash_point way = minus(middle_of(x, y), goal);
            if (dot(way, way) >= least || !is_clear(j->bodies->env->grid, x, y) ||
                !is_own_side(j, x, y))
                continue;
            cell_path tried = start;
            go_towards(&tried, middle_of(x, y));
            if (tried.x != x || tried.y != y) continue;
            least = dot(way, way);
            *j = tried;
        }
    }
    return least < INFINITY;
}

// The steps from the cell to the first that is no body's, or more than `most`.
static int steps_through_bodies(const cell_path *j, int dx, int dy, int most) {
    const ash_grid *grid = j->bodies->env->grid;
    const int room =
        dx ? (dx < 0 ? j->x : grid->width - 1 - j->x) : (dy < 0 ? j->y : grid->height - 1 - j->y);
    const ptrdiff_t at = grid_index(grid, j->x, j->y), step = grid_index(grid, dx, dy);
    int steps = 0;
    most = min_int(most, room);
    while (dx && steps + VEC_LANES <= most &&
           !mask_any(lanes_at(grid, PLANE_RANK, dx < 0 ? at - steps - VEC_LANES : at + steps + 1) !=
                     RANK_BODY))
        steps += VEC_LANES;
    while (steps < most && grid_rank(grid, at + (steps + 1) * step) == RANK_BODY) steps++;
    return steps + 1;
}

// Goes straight through bodies, and never through terrain, by the shorter of two opposite ways.
static bool tunnel(cell_path *j, int dx, int dy, bool to_any_side) {
    const cell_path start = *j;
    int most = ESCAPE_REACH;
    for (int way = 1; way >= -1; way -= 2) {
        const int steps = steps_through_bodies(&start, way * dx, way * dy, most);
        const int x = start.x + way * dx * steps, y = start.y + way * dy * steps;
        if (steps > most || !is_clear(j->bodies->env->grid, x, y) ||
            !(to_any_side || is_own_side(j, x, y)))
            continue;
        j->x = x;
        j->y = y;
        most = steps - 1;
    }
    return most < ESCAPE_REACH;
}

void ash_body_carry(const ash_bodies *bodies, const ash_rigid *body, ash_transform before,
                    bool inside, int *x, int *y) {
    cell_path j = {bodies, body, terrain_field(bodies->env->grid), inside, *x, *y};
    const ash_point goal = frame_apply(body->state.drawn, frame_undo(before, middle_of(*x, *y)));
    go_towards(&j, goal);
    const bool arrived = (is_clear(bodies->env->grid, j.x, j.y) && is_own_side(&j, j.x, j.y)) ||
                         step_aside(&j, goal, 1) || (inside && step_aside(&j, goal, 3));
    if (!arrived && !is_clear(bodies->env->grid, j.x, j.y)) {
        const int side = grid_random_at(bodies->env->grid, bodies->env->key, j.x, j.y) & 1 ? 1 : -1;
        for (int attempt = 0; attempt < 4; attempt++)
            if (tunnel(&j, attempt & 1 ? 0 : side, attempt & 1 ? -1 : 0, attempt >= 2)) break;
    }
    *x = j.x;
    *y = j.y;
}

bool ash_body_carry_inside(ash_bodies *bodies, const ash_rigid *body, const ash_displaced *rider,
                           ash_point ride) {
    cell_path j = {bodies, body, terrain_field(bodies->env->grid), true, rider->x, rider->y};
    go_towards(&j, plus(middle_of(j.x, j.y), ride));
    if (grid_rank_or_edge(bodies->env->grid, j.x, j.y) != RANK_AIR || !is_own_side(&j, j.x, j.y))
        return false;
    grid_set(bodies->env->grid, j.x, j.y, rider->cell);
    return true;
}
