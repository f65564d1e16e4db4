// The planks and chunks that a blast leaves whole.
//
// What the wave would break is cut into fragments, each grown from one cell. A fragment with open
// space round much of it gives way and flies, so walls and roofs come apart in pieces. The ground
// cannot give way, and is crushed.
#include "bodies/body.h"
#include "bodies/support.h"

enum { LEAST_FRAGMENT = 8, MOST_FRAGMENT = 72, SMALLEST_GOAL = 20 };

// Of the fragments that could fly, this many in a hundred do. The rest are the dust between them.
enum { SPARED_PERCENT = 75 };

// The share of a fragment's outline that must be open.
static const double LEAST_OPEN = 0.55;

// In `cell_bytes`, for each cell of the wave's box.
enum { FREE, IN_THIS_FRAGMENT, IN_ANOTHER };

typedef struct fragment {
    ash_coord cells[MOST_FRAGMENT];
    int count;
    int sides, open_sides; // Of its outline.
} fragment;

static uint8_t *taken_at(const ash_bodies *bodies, const ash_wave *wave, int x, int y) {
    return bodies->scratch->cell_bytes.items + (wave_cell(wave, x, y) - wave->reach);
}

static bool can_take(const ash_bodies *bodies, const ash_wave *wave, int x, int y, int rank) {
    return grid_rank_or_edge(bodies->env->grid, x, y) == rank && wave_force(wave, x, y) > 0 &&
           *taken_at(bodies, wave, x, y) == FREE &&
           ash_wave_breaks(wave, bodies->env->grid, bodies->env->materials, x, y);
}

static void take(const ash_bodies *bodies, const ash_wave *wave, fragment *part, int x, int y) {
    *taken_at(bodies, wave, x, y) = IN_THIS_FRAGMENT;
    part->cells[part->count++] = (ash_coord){(uint16_t)x, (uint16_t)y};
}

static void grow(const ash_bodies *bodies, const ash_wave *wave, fragment *part, int rank,
                 int goal) {
    int inner_sides = 0;
    for (int i = 0; i < part->count; i++) {
        for (int side = 0; side < 8; side += 2) {
            const int x = part->cells[i].x + AROUND[side][0],
                      y = part->cells[i].y + AROUND[side][1];
            if (part->count < goal && can_take(bodies, wave, x, y, rank))
                take(bodies, wave, part, x, y);
            part->open_sides += grid_rank_or_edge(bodies->env->grid, x, y) < RANK_POWDER;
            inner_sides +=
                wave_force(wave, x, y) > 0 && *taken_at(bodies, wave, x, y) == IN_THIS_FRAGMENT;
        }
    }
    part->sides = 4 * part->count - inner_sides;
    for (int i = 0; i < part->count; i++)
        *taken_at(bodies, wave, part->cells[i].x, part->cells[i].y) = IN_ANOTHER;
}

static void loosen(ash_bodies *bodies, const fragment *part) {
    ash_strip_list *const strips = &bodies->scratch->strips;
    const size_t count = (size_t)part->count;
    if (!RENEW(bodies, strips, count)) return;
    ash_piece piece = {.count = count, .cells = count, .drawn = count, .box = NO_BOUNDS};
    for (const ash_coord *cell = part->cells; cell < part->cells + count; cell++) {
        strips->items[strips->count++] = strip_of_cell(cell->x, cell->y);
        piece.box = bounds_with(piece.box, cell->x, cell->y);
        ash_bodies_note_edits(bodies, EDIT_REMOVED, cell->x, cell->y, 1);
    }
    ash_piece_loosen(bodies, &piece);
    strips->count = 0;
}

// A fragment of one blast is only pushed by the next.
static bool is_a_fragment(const ash_bodies *bodies, int x, int y) {
    const ash_rigid *body = ash_bodies_at(bodies, x, y);
    return body && body->state.was_terrain && body->derived.cells <= MOST_FRAGMENT;
}

static void try_fragment(ash_bodies *bodies, const ash_wave *wave, int x, int y, ash_rng rng) {
    const int rank = grid_rank_or_edge(bodies->env->grid, x, y);
    fragment part = {.count = 0};
    take(bodies, wave, &part, x, y);
    grow(bodies, wave, &part, rank,
         SMALLEST_GOAL + rng_below(&rng, MOST_FRAGMENT - SMALLEST_GOAL + 1));
    const bool flies = part.count >= LEAST_FRAGMENT && part.open_sides >= LEAST_OPEN * part.sides &&
                       rng_below(&rng, 100) < SPARED_PERCENT;
    if (!flies && !(rank == RANK_BODY && is_a_fragment(bodies, x, y))) return;
    if (rank == RANK_SOLID) loosen(bodies, &part);
    for (int i = 0; i < part.count; i++) PUSH(bodies, &bodies->scratch->found, part.cells[i]);
}

bool ash_bodies_find_fragments(ash_bodies *bodies, const ash_wave *wave, bool of_terrain,
                               uint64_t key) {
    const ash_bounds box = wave->box;
    const size_t area = (size_t)bounds_columns(box) * (size_t)bounds_rows(box);
    if (!(of_terrain || bodies->count) || !ash_bodies_create_scratch(bodies) ||
        !RENEW(bodies, &bodies->scratch->cell_bytes, area))
        return false;
    memset(bodies->scratch->cell_bytes.items, 0, area);
    bodies->scratch->found.count = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            const int rank = grid_rank(bodies->env->grid, grid_index(bodies->env->grid, x, y));
            if ((rank == RANK_BODY || (rank == RANK_SOLID && of_terrain)) &&
                can_take(bodies, wave, x, y, rank))
                try_fragment(bodies, wave, x, y,
                             (ash_rng){grid_random_at(bodies->env->grid, ~key, x, y)});
        }
    }
    return true;
}
