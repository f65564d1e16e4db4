// Ray casts. A ray crosses one side of a cell at a time, so it cannot slip through a diagonal line,
// and it crosses a chunk that was never used in one step.
#include "queries/query.h"

// A normal is worked out from the cells this near.
enum { NEAR = 4, NEAR_SIDE = 2 * NEAR + 1 };

enum { STRETCH = 128 }; // In cells.

typedef struct ray {
    double from[2], delta[2], inverse[2]; // x, then y.
} ray;

// A point on a ray, as a fraction of its length, and the axis along which it entered that cell.
typedef struct crossing {
    double fraction;
    int axis; // -1 at its start.
} crossing;

static double fraction_at(const ray *r, int axis, int line) {
    return (line - r->from[axis]) * r->inverse[axis];
}

// False if the ray misses the box. `entry` is its start if that is inside.
static bool enter_box(const ray *r, ash_bounds box, crossing *entry) {
    const int low[2] = {box.left, box.top}, high[2] = {box.right + 1, box.bottom + 1};
    double leaves = 1;
    *entry = (crossing){0, -1};
    for (int axis = 0; axis < 2; axis++) {
        const bool within = r->from[axis] >= low[axis] && r->from[axis] < high[axis];
        if (r->delta[axis] == 0 && !within) return false;
        if (r->delta[axis] == 0) continue;
        const double a = fraction_at(r, axis, low[axis]), b = fraction_at(r, axis, high[axis]);
        if (!within && max_real(a, b) <= 0) return false;
        if (!within && min_real(a, b) >= entry->fraction) *entry = (crossing){min_real(a, b), axis};
        leaves = min_real(leaves, max_real(a, b));
    }
    return entry->fraction <= leaves;
}

static void find_cell(const ray *r, double fraction, ash_bounds within, int cell[2]) {
    cell[0] = clamp_int(floor_int(r->from[0] + r->delta[0] * fraction), within.left, within.right);
    cell[1] = clamp_int(floor_int(r->from[1] + r->delta[1] * fraction), within.top, within.bottom);
}

// Moves `cell` to the first one outside a box that holds it.
static crossing leave_box(const ray *r, ash_bounds box, int cell[2]) {
    const int lines[2] = {r->delta[0] > 0 ? box.right + 1 : box.left,
                          r->delta[1] > 0 ? box.bottom + 1 : box.top};
    const double across = r->delta[0] != 0 ? fraction_at(r, 0, lines[0]) : INFINITY;
    const double down = r->delta[1] != 0 ? fraction_at(r, 1, lines[1]) : INFINITY;
    const crossing out = {min_real(across, down), down < across};
    find_cell(r, min_real(out.fraction, 1), box, cell);
    cell[out.axis] = lines[out.axis] - (r->delta[out.axis] < 0);
    return out;
}

// Goes cell by cell until one passes the filter, or the ray ends or leaves the box.
static bool walk_box(const ash_world *world, const ray *r, const ash_filter *filter, ash_bounds box,
                     int cell[2], crossing *at) {
    const int right = r->delta[0] > 0, lower = r->delta[1] > 0;
    int x = cell[0], y = cell[1];
    double across = r->delta[0] != 0 ? fraction_at(r, 0, x + right) : INFINITY;
    double down = r->delta[1] != 0 ? fraction_at(r, 1, y + lower) : INFINITY;
    crossing last = *at;
    bool hit = false;
    while (last.fraction <= 1 && bounds_hold(box, x, y)) {
        if ((hit = filter_passes(filter, world, grid_index(&world->grid, x, y)))) break;
        if (down < across) {
            last = (crossing){down, 1};
            y += lower ? 1 : -1;
            down = fraction_at(r, 1, y + lower);
        } else {
            last = (crossing){across, 0};
            x += right ? 1 : -1;
            across = fraction_at(r, 0, x + right);
        }
    }
    cell[0] = x;
    cell[1] = y;
    *at = last;
    return hit;
}

static bool find_hit(const ash_world *world, const ray *r, const ash_filter *filter, ash_bounds box,
                     int cell[2], crossing *at) {
    const ash_grid *grid = &world->grid;
    if (!enter_box(r, box, at)) return false;
    find_cell(r, at->fraction, box, cell);
    const bool skips = !filter_takes_air(filter, world->materials);
    ash_columns occupied = {{0}};
    for (int known = -1; at->fraction <= 1 && bounds_hold(box, cell[0], cell[1]);) {
        const int column = cell[0] / CHUNK_WIDTH, band = cell[1] / CHUNK_HEIGHT;
        if (band != known) occupied = ash_chunks_occupied(&grid->chunks, known = band);
        const ash_bounds chunk = {column * CHUNK_WIDTH, band * CHUNK_HEIGHT,
                                  (column + 1) * CHUNK_WIDTH - 1, (band + 1) * CHUNK_HEIGHT - 1};
        if (skips && !columns_has(&occupied, column)) {
            *at = leave_box(r, chunk, cell);
        } else if (walk_box(world, r, filter, bounds_shared(chunk, box), cell, at)) {
            return true;
        }
    }
    return false;
}

static ash_point side_crossed(const ray *r, int axis) {
    const double back = axis < 0 ? 0 : r->delta[axis] > 0 ? -1 : 1;
    return (ash_point){axis == 0 ? back : 0, axis == 1 ? back : 0};
}

// A normal that points to the centroid of the open cells near the hit. Only cells that can be
// reached from the ray's side count, or the two sides of a thin wall would cancel out.
static ash_point slope_normal(const ash_world *world, const ash_filter *filter, const int cell[2],
                              ash_point side) {
    bool seen[NEAR_SIDE][NEAR_SIDE] = {{false}};
    int stack[NEAR_SIDE * NEAR_SIDE][2] = {{(int)side.x, (int)side.y}};
    seen[NEAR + stack[0][1]][NEAR + stack[0][0]] = true;
    ash_point sum = {0, 0};
    for (int count = 1; count-- > 0;) {
        const int dx = stack[count][0], dy = stack[count][1];
        // Past an edge, the world goes on as it is there.
        const int x = clamp_int(cell[0] + dx, 0, world->grid.width - 1);
        const int y = clamp_int(cell[1] + dy, 0, world->grid.height - 1);
        if (filter_passes(filter, world, grid_index(&world->grid, x, y))) continue;
        sum = plus(sum, (ash_point){dx, dy});
        for (int i = 0; i < 8; i += 2) {
            const int u = dx + AROUND[i][0], v = dy + AROUND[i][1];
            if (u * u + v * v > NEAR * NEAR + NEAR || seen[NEAR + v][NEAR + u]) continue;
            seen[NEAR + v][NEAR + u] = true;
            stack[count][0] = u;
            stack[count++][1] = v;
        }
    }
    return length_of(sum) > 0 ? times(sum, 1 / length_of(sum)) : side;
}

// The ray and the cell are in the grid's positions, and the hit is in the world's.
static ash_ray_hit hit_at(const ash_grid *grid, const ray *r, crossing at, const int cell[2],
                          ash_point normal) {
    return (ash_ray_hit){
        .hit = true,
        .x = (float)(grid->origin.x + r->from[0] + r->delta[0] * at.fraction),
        .y = (float)(grid->origin.y + r->from[1] + r->delta[1] * at.fraction),
        .distance = (float)(length_of((ash_point){r->delta[0], r->delta[1]}) * at.fraction),
        .normal_x = (float)normal.x,
        .normal_y = (float)normal.y,
        .cell_x = grid->origin.x + cell[0],
        .cell_y = grid->origin.y + cell[1],
        .material = ASH_NO_MATERIAL};
}

static ash_ray_hit hit_cell(const ash_world *world, const ray *r, const ash_filter *filter,
                            ash_bounds box) {
    int cell[2];
    crossing at;
    if (!find_hit(world, r, filter, box, cell, &at)) return (ash_ray_hit){0};
    const ash_point side = side_crossed(r, at.axis);
    const ash_point slope = at.axis < 0 ? side : slope_normal(world, filter, cell, side);
    const bool faces_ray = dot(slope, (ash_point){r->delta[0], r->delta[1]}) < 0;
    ash_ray_hit hit = hit_at(&world->grid, r, at, cell, faces_ray ? slope : side);
    const ptrdiff_t index = grid_index(&world->grid, cell[0], cell[1]);
    hit.material = grid_material(&world->grid, index);
    if (grid_rank(&world->grid, index) == RANK_BODY)
        hit.body = ash_body_at(world, hit.cell_x, hit.cell_y);
    return hit;
}

static ray ray_in_grid(ray r, const ash_grid *grid) {
    r.from[0] -= grid->origin.x;
    r.from[1] -= grid->origin.y;
    return r;
}

// Around the cells that a ray crosses between two fractions of its length.
static ash_bounds stretch_of(const ray *r, double start, double end) {
    int first[2], last[2];
    find_cell(r, start, ENDLESS_EXTENT, first);
    find_cell(r, end, ENDLESS_EXTENT, last);
    return bounds_grown(bounds_with(bounds_with(NO_BOUNDS, first[0], first[1]), last[0], last[1]),
                        1);
}

// A ray that leaves the live area goes a stretch at a time, so it reads no pages past its hit.
static ash_ray_hit hit_cell_anywhere(const ash_world *world, const ray *r,
                                     const ash_filter *filter) {
    const int count = world_holds(world, stretch_of(r, 0, 1))
                          ? 1
                          : floor_int(max_real(fabs(r->delta[0]), fabs(r->delta[1])) / STRETCH) + 1;
    for (int i = 0; i < count; i++) {
        const ash_bounds box = stretch_of(r, (double)i / count, (i + 1.0) / count);
        const ash_world *view;
        if (ash_world_view(world, box, &view)) break;
        const ray local = ray_in_grid(*r, &view->grid);
        const ash_bounds part = grid_part_of(&view->grid, box);
        if (bounds_are_empty(part)) continue;
        const ash_ray_hit hit = hit_cell(view, &local, filter, part);
        if (hit.hit) return hit;
    }
    return (ash_ray_hit){0};
}

static void hit_characters(const ash_characters *characters, const ray *r, ash_ray_hit *nearest) {
    const ash_point middle = {r->from[0] + r->delta[0] / 2, r->from[1] + r->delta[1] / 2};
    EACH_ACTOR(actor, characters) {
        const ash_point way = minus(actor->at, middle);
        if (fabs(way.x) > fabs(r->delta[0]) / 2 + actor->traits.width + 1 ||
            fabs(way.y) > fabs(r->delta[1]) / 2 + actor->traits.height + 1)
            continue;
        crossing at;
        if (actor->health <= 0 || !enter_box(r, actor_box(actor), &at) || at.axis < 0) continue;
        int cell[2];
        find_cell(r, at.fraction, actor_box(actor), cell);
        const ash_ray_hit hit =
            hit_at(characters->env->grid, r, at, cell, side_crossed(r, at.axis));
        if (nearest->hit && nearest->distance <= hit.distance) continue;
        *nearest = hit;
        nearest->character = actor_handle(characters, actor);
    }
}

ash_ray_hit ash_world_cast_ray(const ash_world *world, float x, float y, float end_x, float end_y,
                               const ash_filter *filter) {
    ash_filter wanted;
    const float numbers[] = {x, y, end_x, end_y};
    for (int i = 0; i < ASH_COUNT_OF(numbers); i++)
        if (!(fabsf(numbers[i]) <= ASH_MAX_COORDINATE)) return (ash_ray_hit){0};
    if (!world || !filter_resolve(filter, ash_default_filter(ASH_MATCH_FIRM), &wanted))
        return (ash_ray_hit){0};
    ray r = {.from = {x, y}, .delta = {(double)end_x - x, (double)end_y - y}};
    for (int axis = 0; axis < 2; axis++)
        r.inverse[axis] = r.delta[axis] != 0 ? 1 / r.delta[axis] : 0;
    ash_ray_hit hit = hit_cell_anywhere(world, &r, &wanted);
    r = ray_in_grid(r, &world->grid);
    if (wanted.phases & ASH_MATCH_CHARACTERS) hit_characters(&world->characters, &r, &hit);
    return hit;
}
