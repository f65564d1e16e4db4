// Pools. The field is cut into basins of 64 by 64 squares, with a bit for each square that may have
// an open cell. A pool is all that a flood from a hollow reaches at or below some row. It counts
// only if the flood stays inside the basin, so it is level and held in.
#include "generator/terrain.h"

enum { SIDE = BASIN_PAGES * PAGE_NODES, TRIES = 24 };
_Static_assert(SIDE == 64, "a row of a basin is one word");

typedef struct basin {
    int left, top; // In nodes.
    uint64_t open[SIDE], taken[SIDE];
    uint8_t kinds[SIDE][SIDE];
} basin;

typedef struct flood {
    int top, bottom;
    uint64_t rows[SIDE];
} flood;

// A square can have an open cell only if the fine noise can open one of its corners.
static void find_open(ash_generator *g, basin *b) {
    int16_t nodes[SIDE][SIDE];
    ash_gather_field(g, b->left, b->top, SIDE, (int16_t *)nodes);
    for (int y = 0; y < SIDE; y++) {
        uint8_t flags[SIDE];
        uint64_t corners = 0, eight;
        for (int x = 0; x < SIDE; x++) flags[x] = nodes[y][x] < MAX_GRAIN / 2;
        for (int x = 0; x < SIDE; x += 8) {
            memcpy(&eight, flags + x, sizeof eight);
            corners |= eight * 0x0102040810204080u >> 56 << x; // Gathers a bit from each byte.
        }
        b->open[y] = corners | corners >> 1 | (uint64_t)1 << 63; // The last corner is not known.
        if (y) b->open[y - 1] |= b->open[y];
    }
    b->open[SIDE - 1] = UINT64_MAX;
}

static uint64_t spread_along(uint64_t wet, uint64_t open) {
    uint64_t left = open, right = open;
    wet &= open;
    for (int by = 1; by < 64; by *= 2) {
        wet |= (wet << by & left) | (wet >> by & right);
        left &= left << by;
        right &= right >> by;
    }
    return wet;
}

// Spreads a flood at and below its top row. False if it gets out of the basin or into another pool.
static bool spread(const basin *b, flood *f) {
    const uint64_t sides = (uint64_t)1 << 63 | 1;
    for (int y = f->top; y <= f->bottom + 1;) {
        const uint64_t above = f->rows[y - 1], below = y < SIDE - 1 ? f->rows[y + 1] : 0;
        const uint64_t reached = (above | below) & b->open[y] & ~f->rows[y];
        if (!reached) {
            y++;
            continue;
        }
        f->rows[y] |= spread_along(reached, b->open[y]);
        if (y == SIDE - 1 || f->rows[y] & (sides | b->taken[y])) return false;
        f->bottom = max_int(f->bottom, y);
        y = max_int(y - 1, f->top);
    }
    return true;
}

// Moves a square to where a drop of liquid would come to rest.
static bool run_down(const basin *b, int *x, int *y) {
    uint64_t wet = (uint64_t)1 << *x & b->open[*y];
    for (; wet && *y < SIDE - 1; ++*y) {
        const uint64_t below = wet & b->open[*y + 1];
        wet = below ? below : spread_along(wet, b->open[*y]) & b->open[*y + 1];
        if (!wet) return true;
        *x = __builtin_ctzll(wet);
        wet &= -wet;
    }
    return false;
}

static int pick_kind(const ash_generator *g, int x, int y, ash_rng *rng) {
    if (abs_int(x - g->is.start[0]) < 2 * START_ROOM && y < g->is.start[1] + START_ROOM) return -1;
    for (int i = 0; i < g->is.pool_count; i++) {
        const ash_pool_kind *kind = &g->is.pools[i];
        if (rng_chance(rng, (ash_chance)kind->chance) && ash_zone_holds(g, &kind->zone, x, y))
            return i;
    }
    return -1;
}

// The start is level, so a pool beside it could cover it.
static bool covers_start(const ash_generator *g, const basin *b, const flood *f) {
    const int x = node_of_cell(g->is.start[0]) - b->left, y = node_of_cell(g->is.start[1]) - b->top;
    return x >= 0 && x < SIDE && y >= f->top && y <= f->bottom && f->rows[y] >> x & 1;
}

static void fill_hollow(const ash_generator *g, basin *b, int x, int y) {
    // The roll follows the hollow, so that finding it twice gives it no second chance.
    const uint64_t bed = spread_along((uint64_t)1 << x, b->open[y]);
    const int first = b->left + __builtin_ctzll(bed);
    ash_rng rng = {random_at(g->key + FOR_POOLS, first, b->top + y)};
    const int kind = pick_kind(g, first * NODE_STEP, (b->top + y) * NODE_STEP, &rng);
    if (kind < 0 || bed & (b->taken[y] | (uint64_t)1 << 63 | 1)) return;
    const int most = g->is.pools[kind].deepest / NODE_STEP + 1;
    flood pool = {.top = y, .bottom = y};
    pool.rows[y] = bed;
    while (pool.top > 1) {
        flood higher = pool;
        higher.top--;
        if (!spread(b, &higher) || higher.bottom - higher.top >= most ||
            covers_start(g, b, &higher))
            break;
        pool = higher;
    }
    if (pool.bottom - pool.top < 2) return;
    for (int row = pool.top; row <= pool.bottom; row++) {
        b->taken[row] |= pool.rows[row];
        b->taken[row - 1] |= pool.rows[row]; // Nothing may lie on it.
        for (uint64_t bits = pool.rows[row]; bits;)
            b->kinds[row][take_lowest_bit(&bits)] = (uint8_t)(kind + 1);
    }
}

const ash_page_plan *ash_plan_pools(ash_generator *g, int column, int row) {
    const ash_page_plan *plan = ash_plan_field(g, column, row);
    if (plan->has_pools || !g->is.pool_count) return plan;
    column &= -BASIN_PAGES;
    row &= -BASIN_PAGES;
    basin b = {.left = column * PAGE_NODES, .top = row * PAGE_NODES};
    find_open(g, &b);
    ash_rng rng = {random_at(~g->key + FOR_POOLS, column, row)};
    for (int i = 0; i < TRIES; i++) {
        int x = rng_below(&rng, SIDE), y = 1 + rng_below(&rng, SIDE - 2);
        if (run_down(&b, &x, &y)) fill_hollow(g, &b, x, y);
    }
    for (int i = 0; i < BASIN_PAGES * BASIN_PAGES; i++) {
        const int x = i % BASIN_PAGES, y = i / BASIN_PAGES;
        ash_page_plan *const part = ash_plan_field(g, column + x, row + y);
        for (int k = 0; k < PAGE_NODES; k++)
            memcpy(part->pools[k], &b.kinds[y * PAGE_NODES + k][x * PAGE_NODES], PAGE_NODES);
        part->has_pools = true;
    }
    return plan;
}
