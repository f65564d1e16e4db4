// Outlines, traced along the sides of cells and then simplified by Douglas-Peucker.
//
// Every loop runs up the left end of some run of matter, so only those ends are tried as
// starts, and the inside of terrain costs next to nothing.
#include "queries/query.h"

// Simplifying takes quadratic time at worst, so it works on no more corners than this at once.
enum { LONGEST_PIECE = 256 };

typedef struct corner {
    ash_vertex at;
    bool kept;
} corner;

typedef struct tracer {
    const ash_world *world;
    ash_filter filter;
    ash_bounds box;
    double tolerance;
    ash_outlines *out;
    uint8_t *traced; // A bit for each cell whose left side is part of a loop already.
    ASH_ARRAY(corner) loop;
    ash_status status;
} tracer;

static bool is_filled(const tracer *t, int x, int y) {
    const ash_grid *grid = &t->world->grid;
    return bounds_hold(t->box, x, y) &&
           filter_passes(&t->filter, t->world,
                         grid_index(grid, x - grid->origin.x, y - grid->origin.y));
}

static size_t bit_of(const tracer *t, int x, int y) {
    return (size_t)(y - t->box.top) * (size_t)(t->box.right - t->box.left + 1) +
           (size_t)(x - t->box.left);
}

// Whether a cell that meets a corner is filled: the one ahead, to the right (1) or the left (-1).
static bool is_filled_ahead(const tracer *t, ash_vertex at, ash_vertex direction, int side) {
    return is_filled(t, at.x - (direction.x - side * direction.y < 0),
                     at.y - (direction.y + side * direction.x < 0));
}

// Starts up the left side of a cell. False if memory runs out.
static bool trace_loop(tracer *t, int x, int y) {
    ash_vertex at = {x, y + 1}, direction = {0, -1};
    t->loop.count = 0;
    do {
        at = (ash_vertex){at.x + direction.x, at.y + direction.y};
        if (direction.y < 0)
            t->traced[bit_of(t, at.x, at.y) / 8] |= (uint8_t)(1 << bit_of(t, at.x, at.y) % 8);
        const int turn =
            is_filled_ahead(t, at, direction, -1) ? -1 : !is_filled_ahead(t, at, direction, 1);
        if (!turn) continue;
        if (!ASH_RESERVE(&t->world->def.allocator, &t->loop, 2)) return false;
        t->loop.items[t->loop.count++].at = at;
        direction = (ash_vertex){-turn * direction.y, turn * direction.x};
    } while (at.x != x || at.y != y + 1 || direction.y >= 0);
    t->loop.items[t->loop.count] = t->loop.items[0];
    return true;
}

static ash_point vector_between(ash_vertex from, ash_vertex to) {
    return (ash_point){to.x - from.x, to.y - from.y};
}

static double squared_distance(ash_vertex at, ash_vertex from, ash_vertex to) {
    const ash_point line = vector_between(from, to), off = vector_between(from, at);
    const double length = dot(line, line);
    const double along = length > 0 ? clamp_real(dot(off, line) / length, 0, 1) : 0;
    const ash_point gap = minus(off, times(line, along));
    return dot(gap, gap);
}

// The corner between two that is furthest from their line; `first` if none is past the tolerance.
static size_t worst_between(const corner *corners, size_t first, size_t last, double tolerance) {
    size_t worst = first;
    double most = tolerance * tolerance;
    for (size_t i = first + 1; i < last; i++) {
        const double distance =
            squared_distance(corners[i].at, corners[first].at, corners[last].at);
        if (distance <= most) continue;
        most = distance;
        worst = i;
    }
    return worst;
}

// Returns how many corners are kept.
static size_t simplify(const tracer *t, double tolerance) {
    corner *const corners = t->loop.items;
    const size_t count = t->loop.count;
    for (size_t i = 0; i <= count; i++) {
        const ash_vertex at = corners[i].at;
        corners[i].kept = tolerance == 0 || i % LONGEST_PIECE == 0 || i == count ||
                          at.x == t->box.left || at.x == t->box.right + 1 || at.y == t->box.top ||
                          at.y == t->box.bottom + 1;
    }
    size_t kept = 0;
    for (size_t first = 0; first < count;) {
        size_t last = first + 1;
        while (!corners[last].kept) last++;
        const size_t worst = worst_between(corners, first, last, tolerance);
        corners[worst].kept = true;
        if (worst != first) continue;
        first = last;
        kept++;
    }
    return kept;
}

// Twice the area within the corners that are kept; below 0 for a hole.
static double kept_area(const tracer *t) {
    const corner *corners = t->loop.items;
    double area = 0;
    for (size_t i = 1, last = 0; i < t->loop.count; i++) {
        if (!corners[i].kept) continue;
        area += cross(vector_between(corners[0].at, corners[last].at),
                      vector_between(corners[0].at, corners[i].at));
        last = i;
    }
    return area;
}

static ash_status output_loop(const tracer *t) {
    size_t kept = simplify(t, 0);
    const double area = kept_area(t);
    // What is thinner than the tolerance must not fold flat, or turn inside out.
    for (double tolerance = t->tolerance; tolerance > 0;) {
        kept = simplify(t, tolerance);
        if (kept_area(t) / area >= 0.5) break;
        tolerance /= 2;
    }
    ash_outlines *const out = t->out;
    if (kept > (size_t)(INT32_MAX - out->vertex_count)) return ASH_ERROR_LIMIT;
    if (out->loops && out->loop_count < out->loop_capacity)
        out->loops[out->loop_count] = (ash_outline){out->vertex_count, (int)kept, area < 0};
    out->loop_count++;
    for (size_t i = 0; i < t->loop.count; i++) {
        if (!t->loop.items[i].kept) continue;
        if (out->vertices && out->vertex_count < out->vertex_capacity)
            out->vertices[out->vertex_count] = t->loop.items[i].at;
        out->vertex_count++;
    }
    return ASH_OK;
}

static void try_start(void *context, int y, ash_run run, ash_material material) {
    tracer *const t = context;
    (void)material;
    const size_t bit = bit_of(t, run.first, y);
    if (t->status || is_filled(t, run.first - 1, y) || t->traced[bit / 8] >> bit % 8 & 1) return;
    t->status = trace_loop(t, run.first, y) ? output_loop(t) : ASH_ERROR_MEMORY;
}

ash_status ash_world_outlines(const ash_world *world, ash_region region, const ash_filter *filter,
                              float tolerance, ash_outlines *outlines) {
    const ash_shape area = ash_rect(region.x, region.y, region.width, region.height);
    tracer t = {
        .world = world, .tolerance = min_real(tolerance, ASH_MAX_WORLD_SIDE), .out = outlines};
    if (outlines) outlines->loop_count = outlines->vertex_count = 0;
    if (!world || !outlines || !(tolerance >= 0) || ash_shape_check(&area, NULL) ||
        !filter_resolve(filter, ash_default_filter(ASH_MATCH_TERRAIN), &t.filter))
        return ASH_ERROR_ARGUMENT;
    t.box = bounds_shared(region_bounds(region), world_extent(world));
    if (bounds_are_empty(t.box) || (t.status = ash_world_view(world, t.box, &t.world)))
        return t.status;

    const ash_allocator *allocator = &world->def.allocator;
    t.traced = ash_allocate(allocator, bit_of(&t, t.box.right, t.box.bottom) / 8 + 1, 1);
    if (!t.traced) return ASH_ERROR_MEMORY;
    ash_each_matching_run(t.world, &area, &t.filter, try_start, &t);
    ash_release(allocator, t.traced);
    ash_release(allocator, t.loop.items);
    return t.status;
}
