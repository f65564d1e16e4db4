// The field: about how far each node is from open space, which is the sky, caverns and tunnels.
//
// Caverns are where a noise is high. Tunnels join the junctions of a staggered lattice whose row 0
// lies on the hills. Every junction has a tunnel to one of the two above it, and all of row 1 is
// joined side to side, so all junctions are connected. A tunnel's floor is a function of x with a
// bounded slope, and it crosses a cavern as a bridge, so a character can walk it.
#include "generator/terrain.h"

enum { NODES = PAGE_NODES * PAGE_NODES, REACH = FURTHEST / SUBCELLS };

// For each node, in subcells.
typedef struct carving {
    int left, top;          // Of the page, in cells.
    int x[NODES], y[NODES]; // From the page's corner.
    int crags[NODES];       // A noise, in its own units.
    int caverns[NODES], tunnels[NODES];
} carving;

typedef struct junction {
    int x, y; // Of the middle of its floor, in cells.
    uint64_t key;
} junction;

static int divide_down(int value, int divisor) {
    return value / divisor - (value % divisor < 0);
}

static int roll_between(ash_rng *rng, int low, int high) {
    return low + rng_below(rng, high - low + 1);
}

// Columns are half a spacing apart, and a row has a junction in every other one.
static int column_x(const ash_generator *g, int column) {
    return g->is.start[0] + 3 * START_ROOM + column * (g->is.tunnels[0] / 2);
}

static junction junction_at(const ash_generator *g, int column, int row, int surface) {
    junction j = {column_x(g, column), surface + row * g->is.tunnels[1],
                  random_at(g->key + FOR_JUNCTIONS, column, row)};
    if (!row) return j;
    ash_rng rng = {j.key};
    j.x += roll_between(&rng, -g->is.tunnels[0] / 9, g->is.tunnels[0] / 9);
    j.y += roll_between(&rng, -g->is.tunnels[1] / 4, g->is.tunnels[1] / 4);
    return j;
}

static bool is_near(const carving *c, int left, int top, int right, int bottom) {
    return right + REACH >= c->left && left - REACH < c->left + PAGE_SIDE &&
           bottom + REACH >= c->top && top - REACH < c->top + PAGE_SIDE;
}

static void carve_tunnel(const ash_generator *g, carving *c, junction a, junction b) {
    const junction from = a.x < b.x ? a : b, to = a.x < b.x ? b : a;
    const int length = to.x - from.x, height = g->is.tunnel_height, drop = to.y - from.y;
    const int sway = max_int(length - abs_int(drop), 0) / 26 + 2;
    if (!is_near(c, from.x, min_int(a.y, b.y) - 2 * (sway + height), to.x,
                 max_int(a.y, b.y) + 2 * sway))
        return;
    const ash_noise_field bends = noise_field(a.key ^ b.key, 170, 170);
    const int step = (1024 << 12) / length;
    int floors[PAGE_NODES], beyond[PAGE_NODES];
    for (int i = 0; i < PAGE_NODES; i++) {
        const int x = c->left + i * NODE_STEP, along = clamp_int(x - from.x, 0, length);
        const int t = (along * step) >> 12, hump = min_int(4 * min_int(t, 1024 - t), 1024);
        const int bend = (((noise_at(bends, x, 0) * hump) >> 10) * sway) >> 6;
        floors[i] = (from.y - c->top) * SUBCELLS + (((t + noise_ease(t)) * drop) >> 7) + bend;
        beyond[i] = abs_int(x - from.x - along) * SUBCELLS;
    }
    for (int row = 0; row < PAGE_NODES; row++) {
        for (int i = 0; i < PAGE_NODES; i++) {
            const int n = row * PAGE_NODES + i, under = c->y[n] - floors[i];
            const int headroom =
                height * SUBCELLS + ((max_int(c->crags[n] + 900, 0) * height) >> 8);
            const int distance = max_int(under, -under - headroom) + beyond[i];
            const int bridge = min_int(under, 13 * SUBCELLS + (c->crags[n] >> 4) - under);
            c->tunnels[n] = min_int(c->tunnels[n], distance);
            c->caverns[n] = max_int(c->caverns[n], bridge - beyond[i]);
        }
    }
}

// A dome over a shallow bowl.
static void carve_chamber(const ash_generator *g, carving *c, junction j) {
    ash_rng rng = {random_mix(j.key, 1)};
    const int size = g->is.tunnel_height, wide = roll_between(&rng, size, 4 * size);
    const int high = roll_between(&rng, size, size + wide / 2);
    const int deep = roll_between(&rng, size / 3, size / 3 + wide / 3);
    if (!is_near(c, j.x - 2 * wide, j.y - 2 * high, j.x + 2 * wide, j.y + 2 * deep)) return;
    const int x = (j.x - c->left) * SUBCELLS, y = (j.y - size / 3 - c->top) * SUBCELLS;
    const int per_wide = 4096 / wide, per_high = 4096 / high, per_deep = 4096 / deep;
    for (int n = 0; n < NODES; n++) {
        const int dy = c->y[n] - y; // u and v are in 256ths of the radius.
        const int u = min_int((abs_int(c->x[n] - x) * per_wide) >> 8, 2048);
        const int v = min_int((dy < 0 ? -dy * per_high : dy * per_deep) >> 8, 2048);
        const int distance = (((u * u + v * v - 65536) >> 8) * size) >> 5;
        c->tunnels[n] = min_int(c->tunnels[n], distance - (c->crags[n] >> (dy < 0 ? 4 : 6)));
    }
}

// `surface` points at the height of the hills in this column, among those of its neighbors.
static void carve_junction(const ash_generator *g, carving *c, int column, int row,
                           const int *surface) {
    const junction j = junction_at(g, column, row, *surface);
    ash_rng rng = {random_mix(j.key, 2)};
    const ash_chance loops = (ash_chance)g->is.loop_chance;
    const int side = rng_below(&rng, 2) ? 1 : -1;
    const bool is_by_start = row == 1 && column == 1; // Its tunnel opens beside the start.
    const bool rises = rng_chance(&rng, ASH_CERTAIN / 3) || row > 1;
    const bool forks = rng_chance(&rng, loops / 2) && row > 1;
    const bool runs_on = rng_chance(&rng, loops) || row == 1;
    for (int way = -1; way <= 1; way += 2) {
        if (is_by_start ? way < 0 : way == side ? rises : forks)
            carve_tunnel(g, c, j, junction_at(g, column + way, row - 1, surface[way]));
    }
    if (runs_on) carve_tunnel(g, c, j, junction_at(g, column + 2, row, surface[2]));
    carve_chamber(g, c, j);
}

static void carve_tunnels(const ash_generator *g, carving *c) {
    enum { MOST_COLUMNS = 16 };
    const int half = g->is.tunnels[0] / 2, spacing = g->is.tunnels[1];
    const int reach = REACH + 8 * g->is.tunnel_height, from = c->left - column_x(g, 0);
    const int first = divide_down(from - reach, half) - 3;
    const int count =
        min_int(divide_down(from + PAGE_SIDE + reach, half) + 5 - first, MOST_COLUMNS);
    int surface[MOST_COLUMNS], highest = INT32_MAX, lowest = INT32_MIN;
    for (int i = 0; i < MOST_COLUMNS; i++) surface[i] = surface_at(g, column_x(g, first + i)) >> 4;
    for (int i = 0; i < count; i++) {
        highest = min_int(highest, surface[i]);
        lowest = max_int(lowest, surface[i]);
    }
    const int slack = reach + half / 3;
    const int last_row = divide_down(c->top + PAGE_SIDE + slack - highest, spacing) + 1;
    for (int row = max_int(divide_down(c->top - slack - lowest, spacing), 1); row <= last_row;
         row++)
        for (int i = 1 + ((first + 1 + row) & 1); i < count - 2; i += 2)
            carve_junction(g, c, first + i, row, surface + i);
}

// The lesser of two distances, with the corner where they meet rounded off.
NOISE_INLINE int blend(int a, int b) {
    const int overlap = max_int(8 * SUBCELLS - abs_int(a - b), 0);
    return min_int(a, b) - ((overlap * overlap) >> 9);
}

void ASH_KERNEL(ash_carve_field)(const ash_generator *g, ash_page_plan *plan) {
    carving c;
    c.left = plan->column * PAGE_SIDE;
    c.top = plan->row * PAGE_SIDE;
    int surface[PAGE_NODES], away[PAGE_NODES], highest = INT32_MAX;
    for (int i = 0; i < PAGE_NODES; i++) {
        surface[i] = surface_at(g, c.left + i * NODE_STEP) - c.top * SUBCELLS;
        away[i] = away_from_start(g, c.left + i * NODE_STEP);
        highest = min_int(highest, surface[i]);
    }
    int16_t *const field = (int16_t *)plan->field;
    if (highest > PAGE_SIDE * SUBCELLS + 2 * FURTHEST) {
        for (int n = 0; n < NODES; n++) field[n] = -FURTHEST;
        return;
    }
    const ash_noise_field crags = g->crags, caverns = g->caverns;
    const int level = g->is.cavern_level,
              size = min_int(g->is.cavern_size[0], g->is.cavern_size[1]);
    for (int n = 0; n < NODES; n++) {
        const int x = n % PAGE_NODES * NODE_STEP, y = n / PAGE_NODES * NODE_STEP;
        c.x[n] = x * SUBCELLS;
        c.y[n] = y * SUBCELLS;
        c.crags[n] = noise_at(crags, c.left + x, c.top + y);
        const int under =
            clamp_int(level - noise_at(caverns, c.left + x, c.top + y), -(1 << 18), 1 << 16);
        c.caverns[n] = ((under * size) >> 8) - (c.crags[n] >> 4);
        c.tunnels[n] = 2 * FURTHEST;
    }
    if (g->is.tunnel_height) carve_tunnels(g, &c);
    const int start_x = (g->is.start[0] - c.left) * SUBCELLS;
    for (int row = 0; row < PAGE_NODES; row++) {
        for (int i = 0; i < PAGE_NODES; i++) {
            const int n = row * PAGE_NODES + i, depth = c.y[n] - surface[i];
            const int ground = depth + ((c.crags[n] * away[i]) >> 16);
            // Caverns stay below the turf, and no cave undercuts the start.
            const int cavern = c.caverns[n] + max_int(70 * SUBCELLS - depth, 0);
            const int from_start = max_int(abs_int(c.x[n] - start_x), depth);
            const int cave = max_int(blend(cavern, c.tunnels[n]),
                                     (START_ROOM + NODE_STEP) * SUBCELLS - from_start);
            field[n] = (int16_t)clamp_int(min_int(ground, cave), -FURTHEST, FURTHEST);
        }
    }
}

void ASH_KERNEL(ash_make_grain)(ash_generator *g) {
    const uint32_t seed = (uint32_t)random_mix(g->key, FOR_GRAIN);
    for (uint32_t y = 0; y < GRAIN_SIDE; y++) {
        int8_t *const row = g->grain[y];
        for (uint32_t x = 0; x < GRAIN_SIDE; x++) {
            const int coarse = noise_octave(seed, x << 13, y << 13, GRAIN_SIDE / 8 - 1);
            const int fine =
                noise_octave(~seed, (2 * x + 1) << 13, (2 * y + 3) << 13, GRAIN_SIDE / 4 - 1);
            row[x] = (int8_t)clamp_int((2 * coarse + fine) >> 7, -MAX_GRAIN, MAX_GRAIN);
        }
        memcpy(row + GRAIN_SIDE, row, PADDED_SIDE);
    }
}
