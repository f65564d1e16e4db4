// Where a loose cell ends up when a body moves it: never beyond terrain, and if at all possible on
// its own side of the body's walls.
#include "bodies/body.h"
#include "bodies/displace.h"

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

// Goes straight through bodies, and never through terrain, by the shorter of two opposite ways.
static bool tunnel(cell_path *j, int dx, int dy, bool to_any_side) {
    bool open[2] = {true, true};
    for (int steps = 1; steps <= ESCAPE_REACH && (open[0] || open[1]); steps++) {
        for (int back = 0; back < 2; back++) {
            const int far = back ? -steps : steps, x = j->x + dx * far, y = j->y + dy * far;
            open[back] = open[back] && can_step(j, x, y, x, y);
            if (!open[back] || !is_clear(j->bodies->env->grid, x, y)) continue;
            open[back] = false;
            if (!to_any_side && !is_own_side(j, x, y)) continue;
            j->x = x;
            j->y = y;
            return true;
        }
    }
    return false;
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
