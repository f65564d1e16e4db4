// Powder holds a body up and hems it in, but only so hard: past that the body sinks in, and what it
// moves onto is pushed aside. Powder that lies on a body, or in it, does not hold it.
#include "bodies/motion.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

// As under a footing, what powder bears grows with the square of the width, up to a point. This is
// the weight that one cell bears, in cells of water.
static const double GRAIN_BEARS = 40;
enum { WIDEST_FOOTING = 16 };

// Powder beside a body resists with the square of its depth, times this.
static const double BANK_BEARS = 6;

static const double POWDER_FRICTION = 0.9;

enum { PACKED_DEPTH = 3, LONGEST_REACH = 16 };

static bool is_packed(const ash_grid *grid, int x, int y) {
    if (!grid_contains(grid, x, y)) return false;
    const ptrdiff_t at = grid_index(grid, x, y);
    if (rank_phase(grid_rank(grid, at)) != ASH_POWDER || !has_landed(grid, at)) return false;
    for (int depth = 1; depth <= PACKED_DEPTH; depth++) {
        const int rank = grid_rank_or_edge(grid, x, y + depth);
        if (rank < RANK_POWDER) return false;
        if (rank >= RANK_BODY) break;
    }
    return true;
}

typedef struct powder_contact {
    int x, y;        // The cell of powder.
    ash_point place; // On the body, where it really is.
    double gap;
} powder_contact;

static void add_powder_contact(ash_bodies *bodies, int slot, uint64_t key, powder_contact on,
                               ash_point normal, double bears) {
    const ash_rigid *body = &bodies->slots.items[slot];
    ash_contact_add(bodies,
                    (ash_contact_info){.owner = slot,
                                       .other = GROUND,
                                       .cached = {.key = key, .x = on.x, .y = on.y},
                                       .where = on.place,
                                       .with_powder = true},
                    (ash_contact){.arm_a = minus(on.place, body->state.pose.at),
                                  .normal = normal,
                                  .gap = max_real(on.gap, 0),
                                  .friction = POWDER_FRICTION,
                                  .max_impulse = bears * BODY_GRAVITY});
}

typedef struct bank {
    powder_contact top, bottom;
    int depth;
} bank;

static bank find_bank(const ash_grid *grid, const ash_rigid *body, ash_transform now, int side) {
    bank found = {.depth = 0};
    for (size_t i = 0; i < body->rows.count; i++) {
        const ash_shown_row row = body->rows.items[i];
        const int x = side < 0 ? row.first - 1 : row.last + 1, y = body->extent.top + (int)i;
        if (!row.cells || !is_packed(grid, x, y)) continue;
        const ash_point face = {side < 0 ? x + 1 : x, y + 0.5};
        found.bottom = (powder_contact){x, y, body_true_place(body, now, face), 0};
        if (found.depth++ == 0) found.top = found.bottom;
    }
    return found;
}

// The cell under a column of the body; its gap is over `reach` if there is none.
static powder_contact find_footing(const ash_grid *grid, const ash_rigid *body, ash_transform now,
                                   int column, int reach) {
    const int x = body->extent.left + column, sole = body->bottom_rows.items[column];
    for (int y = sole + 1; sole >= 0 && y <= sole + reach; y++) {
        if (grid_rank_or_edge(grid, x, y) < RANK_POWDER) continue;
        if (!is_packed(grid, x, y)) break;
        const ash_point place = body_true_place(body, now, (ash_point){x + 0.5, sole + 1});
        return (powder_contact){x, y, place, y - place.y};
    }
    return (powder_contact){.gap = 2 * LONGEST_REACH};
}

static void add_footing(ash_bodies *bodies, int slot, ash_transform now, int depth) {
    const ash_rigid *body = &bodies->slots.items[slot];
    const double fall =
        body->state.motion.at.y + fabs(body->state.motion.angle) * body->derived.radius;
    const int reach = clamp_int(floor_int(fall + 1.5), 1, LONGEST_REACH);
    double nearest = LONGEST_REACH + 1;
    powder_contact left = {0}, right = {0};
    int width = 0;
    for (int column = 0; column < (int)body->bottom_rows.count; column++) {
        const powder_contact foot = find_footing(bodies->env->grid, body, now, column, reach);
        const double gap = max_real(foot.gap, 0);
        if (gap > nearest + 0.6) continue;
        if (gap < nearest - 0.6) width = 0;
        nearest = min_real(nearest, gap);
        if (width++ == 0) left = foot;
        right = foot;
    }
    if (!width) return;
    const double bears = GRAIN_BEARS * width * min_int(width, WIDEST_FOOTING) * (1 + depth / 8.0);
    add_powder_contact(bodies, slot, KEY_LEFT_FOOT, left, (ash_point){0, -1}, bears / 2);
    add_powder_contact(bodies, slot, KEY_RIGHT_FOOT, right, (ash_point){0, -1}, bears / 2);
}

void ash_collide_powder(ash_bodies *bodies, int slot) {
    const ash_rigid *body = &bodies->slots.items[slot];
    const ash_transform now = bodies->scratch->sims.items[slot].now;
    int depth = 0;
    for (int side = -1; side <= 1; side += 2) {
        const bank found = find_bank(bodies->env->grid, body, now, side);
        depth += found.depth;
        if (found.depth < 2) continue;
        const double bears = BANK_BEARS * found.depth * found.depth / 2;
        const uint64_t key = side < 0 ? KEY_BANKS : KEY_BANKS + 2;
        add_powder_contact(bodies, slot, key, found.top, (ash_point){-side, 0}, bears);
        add_powder_contact(bodies, slot, key + 1, found.bottom, (ash_point){-side, 0}, bears);
    }
    add_footing(bodies, slot, now, depth);
}
