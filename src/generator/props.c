// Props: maps that stand on a floor or hang from a ceiling. Each belongs to the page that holds its
// foot, and may reach into the pages around that.
#include "generator/terrain.h"

enum { SEARCH = 7 }; // How far above and below its node the rock's surface is looked for.

static int field_at_node(ash_generator *g, int x, int y) {
    return ash_plan_field(g, page_of_node(x), page_of_node(y))
        ->field[y & (PAGE_NODES - 1)][x & (PAGE_NODES - 1)];
}

// For one cell, what cells.c works out for a whole page.
static bool is_open(ash_generator *g, int x, int y) {
    const int left = node_of_cell(x), top = node_of_cell(y), u = x & 3, v = y & 3;
    int rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] =
            field_at_node(g, left, top + i) * (4 - u) + field_at_node(g, left + 1, top + i) * u;
    const int grain = (int)g->grain[y & (GRAIN_SIDE - 1)][x & (GRAIN_SIDE - 1)];
    return ((rows[0] * (4 - v) + rows[1] * v) >> 4) + (grain >> 1) < 0;
}

static const uint8_t *cells_of(const ash_generator *g, const ash_prop_kind *kind, bool mirrored) {
    return g->prop_cells.items + kind->first_cell + (mirrored ? kind->width * kind->height : 0);
}

// Finds the last open cell before the rock, going from `y` in the direction `way`.
static bool find_surface(ash_generator *g, int x, int y, int way, int *found) {
    const bool open = is_open(g, x, y);
    for (int i = 1; i <= SEARCH; i++) {
        const int next = y + (open ? way : -way) * i;
        if (is_open(g, x, next) == open) continue;
        *found = open ? next - way : next;
        return true;
    }
    return false;
}

// Sets how far the rock's surface under the foot is from `y` in the direction `way`.
static bool measure_ground(ash_generator *g, const ash_prop_kind *kind, int first, int y,
                           int *nearest, int *furthest) {
    const int way = kind->hangs ? -1 : 1, last = first + kind->foot[1] - kind->foot[0];
    const int step = kind->body[0] ? 1 : 3;
    *nearest = SEARCH;
    *furthest = -SEARCH;
    for (int x = first, found; x < last + step; x += step) {
        if (!find_surface(g, min_int(x, last), y, way, &found)) return false;
        *nearest = min_int(*nearest, (found - y) * way);
        *furthest = max_int(*furthest, (found - y) * way);
    }
    return *furthest - *nearest <= (kind->body[0] ? 1 : 1 + kind->height / 5);
}

// Whether its cells are in open space, apart from those near its foot, and clear of pools.
static bool has_room(ash_generator *g, const ash_prop_kind *kind, bool mirrored, int left,
                     int top) {
    const uint8_t *const cells = cells_of(g, kind, mirrored);
    for (int y = node_of_cell(top - 1); y <= node_of_cell(top + kind->height); y++) {
        for (int x = node_of_cell(left - 1); x <= node_of_cell(left + kind->width); x++) {
            const ash_page_plan *plan = ash_plan_pools(g, page_of_node(x), page_of_node(y));
            const int i = x & (PAGE_NODES - 1), k = y & (PAGE_NODES - 1);
            if (plan->pools[k][i]) return false;
            const int u = x * NODE_STEP - left, v = y * NODE_STEP - top;
            const int from_foot = kind->hangs ? v : kind->height - 1 - v;
            if (u >= 0 && u < kind->width && v >= 0 && v < kind->height &&
                from_foot > 2 + kind->height / 5 && cells[v * kind->width + u] &&
                plan->field[k][i] >= 0)
                return false;
        }
    }
    return true;
}

static ash_bounds bounds_of(const ash_generator *g, ash_placed_prop prop) {
    const ash_prop_kind *kind = &g->is.props[prop.kind];
    return (ash_bounds){prop.x, prop.y, prop.x + kind->width - 1, prop.y + kind->height - 1};
}

static bool is_within_page(ash_bounds b) {
    return b.left >= 0 && b.top >= 0 && b.right < PAGE_SIDE && b.bottom < PAGE_SIDE;
}

// The way from the start into the first tunnel is kept clear.
static bool is_in_the_way(const ash_generator *g, const ash_prop_kind *kind, int x, int y) {
    const int along = x - g->is.start[0];
    return !kind->hangs && along > -START_ROOM / 2 - kind->width && along < 5 * START_ROOM &&
           y * SUBCELLS < surface_at(g, x) + START_ROOM * SUBCELLS;
}

// (x, y) is a place in the page, near the rock's surface.
static bool try_prop(ash_generator *g, ash_page_plan *plan, int index, int x, int y,
                     bool mirrored) {
    const ash_prop_kind *kind = &g->is.props[index];
    const int page_x = plan->column * PAGE_SIDE, page_y = plan->row * PAGE_SIDE;
    const int first = x - (kind->foot[1] - kind->foot[0]) / 2;
    const int left = first - (mirrored ? kind->width - 1 - kind->foot[1] : kind->foot[0]);
    int nearest, furthest;
    if (is_in_the_way(g, kind, page_x + x, page_y + y) ||
        !ash_zone_holds(g, &kind->zone, page_x + x, page_y + y) ||
        !measure_ground(g, kind, page_x + first, page_y + y, &nearest, &furthest))
        return false;
    // A body rests on the highest ground, and any other prop is sunk to meet the lowest.
    const int reach = kind->body[0] ? nearest : furthest;
    const int top = kind->hangs ? y - reach : y + reach - kind->height + 1;
    const ash_placed_prop prop = {(int8_t)left, (int8_t)top, (uint8_t)index, mirrored};
    const ash_bounds box = bounds_of(g, prop);
    if (top < -PAGE_SIDE || box.bottom >= 2 * PAGE_SIDE || (kind->body[0] && !is_within_page(box)))
        return false;
    for (int i = 0; i < plan->prop_count; i++) {
        const ash_bounds other = bounds_of(g, plan->props[i]);
        // A small prop may stand under a large one, as a flower does under a tree.
        const bool is_small = kind->height * 4 < bounds_rows(other) && !kind->body[0];
        if (!is_small && bounds_meet(box, other)) return false;
    }
    if (!has_room(g, kind, mirrored, page_x + left, page_y + top)) return false;
    plan->props[plan->prop_count++] = prop;
    return true;
}

typedef struct site {
    uint8_t x, y; // In the page.
} site;

const ash_page_plan *ash_plan_props(ash_generator *g, int column, int row) {
    ash_page_plan *const plan = ash_plan_field(g, column, row);
    if (plan->has_props || !g->is.prop_count) return plan;
    plan->has_props = true;
    const ash_page_plan *below = ash_plan_field(g, column, row + 1);
    site sites[2][PAGE_NODES * PAGE_NODES]; // On floors, and on ceilings.
    int counts[2] = {0};
    for (int y = 0; y < PAGE_NODES; y++) {
        const int16_t *upper = plan->field[y];
        const int16_t *lower = y + 1 < PAGE_NODES ? plan->field[y + 1] : below->field[0];
        for (int x = 0; x < PAGE_NODES; x++) {
            if ((upper[x] < 0) == (lower[x] < 0)) continue;
            const bool hangs = lower[x] < 0;
            sites[hangs][counts[hangs]++] = (site){(uint8_t)(x * 4), (uint8_t)(y * 4 + 2)};
        }
    }
    ash_rng rng = {random_at(g->key + FOR_PROPS, column, row)};
    for (int i = 0; i < g->is.prop_count && counts[0] + counts[1]; i++) {
        const ash_prop_kind *kind = &g->is.props[i];
        const int count = counts[kind->hangs];
        int tries = rng_round(&rng, (uint32_t)(count * NODE_STEP * ASH_CERTAIN / kind->every));
        for (; tries > 0 && plan->prop_count < MAX_PAGE_PROPS; tries--) {
            const site at = sites[kind->hangs][rng_below(&rng, count)];
            const int roll = rng_below(&rng, 8);
            try_prop(g, plan, i, at.x + roll / 2, at.y, roll % 2);
        }
    }
    return plan;
}

static void draw_prop(ash_generator *g, ash_placed_prop prop, int shift_x, int shift_y) {
    const ash_prop_kind *kind = &g->is.props[prop.kind];
    const uint8_t *const cells = cells_of(g, kind, prop.mirrored);
    const int left = prop.x + shift_x, top = prop.y + shift_y;
    for (int y = max_int(top, 0); y < min_int(top + kind->height, PAGE_SIDE); y++) {
        uint8_t *const row = g->work.cells[y];
        for (int x = max_int(left, 0); x < min_int(left + kind->width, PAGE_SIDE); x++)
            row[x] = row[x] ? row[x] : cells[(y - top) * kind->width + x - left];
    }
}

void ash_draw_props(ash_generator *g, int column, int row) {
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1;
        const ash_page_plan *plan = ash_plan_props(g, column + dx, row + dy);
        for (int k = 0; k < plan->prop_count; k++)
            if (!g->is.props[plan->props[k].kind].body[0])
                draw_prop(g, plan->props[k], dx * PAGE_SIDE, dy * PAGE_SIDE);
    }
}

// Whether a prop of a page around this one reaches into a rectangle of it.
static bool is_crowded(ash_generator *g, int column, int row, ash_bounds box) {
    for (int i = 0; i < 9; i++) {
        const int dx = (i % 3 - 1) * PAGE_SIDE, dy = (i / 3 - 1) * PAGE_SIDE;
        const ash_page_plan *plan = ash_plan_props(g, column + i % 3 - 1, row + i / 3 - 1);
        const ash_bounds there = {box.left - dx, box.top - dy, box.right - dx, box.bottom - dy};
        for (int k = 0; (dx || dy) && k < plan->prop_count; k++)
            if (bounds_meet(there, bounds_of(g, plan->props[k]))) return true;
    }
    return false;
}

bool ash_body_prop(void *generator, int column, int row, int index, ash_command *command) {
    ash_generator *const g = generator;
    const ash_page_plan *plan = ash_plan_props(g, column, row);
    for (int i = 0; i < plan->prop_count; i++) {
        const ash_placed_prop prop = plan->props[i];
        const ash_prop_kind *kind = &g->is.props[prop.kind];
        if (!kind->body[0] || is_crowded(g, column, row, bounds_of(g, prop)) || index-- > 0)
            continue;
        const ash_material *cells =
            g->body_cells.items + (cells_of(g, kind, prop.mirrored) - g->prop_cells.items);
        *command = ash_default_command(
            ASH_COMMAND_MAKE_BODY, ash_stamp(column * PAGE_SIDE + prop.x, row * PAGE_SIDE + prop.y,
                                             kind->width, kind->height, cells));
        memcpy(command->body.target.name, kind->body, sizeof kind->body);
        return true;
    }
    return false;
}
