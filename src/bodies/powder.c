// Powder holds a body up and hems it in, but only so hard: past that the body sinks in, and what it
// moves onto is pushed aside. Powder that lies on a body, or in it, does not hold it.
#include "bodies/contacts.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

// As under a footing, what powder bears grows with the square of the width, up to a point. This is
// the weight that one cell bears, in cells of water.
static const double GRAIN_BEARS = 40;
enum { WIDEST_FOOTING = 16 };

// Powder beside a body resists with the square of its depth, times this.
static const double BANK_BEARS = 6;

static const float POWDER_FRICTION = 0.9f;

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

// Adds two contacts, each of which bears this weight.
static void add_powder_contacts(ash_collider *collider, uint64_t feature, powder_contact first,
                                powder_contact second, ash_point normal, double bears) {
    const ash_contact contacts[2] = {
        {first.place, first.place, normal, max_real(first.gap, 0), feature, first.x, first.y},
        {second.place, second.place, normal, max_real(second.gap, 0), feature + 1, second.x,
         second.y}};
    const ash_manifold powder = {.kind = MANIFOLD_POWDER,
                                 .friction = POWDER_FRICTION,
                                 .max_impulse = (float)(bears * BODY_GRAVITY)};
    ash_add_manifold(collider, powder, contacts, 2);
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

static void add_footing(ash_collider *collider, ash_transform now, int depth) {
    const ash_bodies *bodies = collider->bodies;
    const ash_rigid *body = &bodies->slots.items[collider->a];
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
    add_powder_contacts(collider, FEATURE_FEET, left, right, (ash_point){0, -1}, bears / 2);
}

void ash_collide_powder(ash_collider *collider) {
    const ash_bodies *bodies = collider->bodies;
    const ash_rigid *body = &bodies->slots.items[collider->a];
    const ash_transform now = bodies->scratch->sims.items[collider->a].now;
    int depth = 0;
    for (int side = -1; side <= 1; side += 2) {
        const bank found = find_bank(bodies->env->grid, body, now, side);
        depth += found.depth;
        if (found.depth < 2) continue;
        const double bears = BANK_BEARS * found.depth * found.depth / 2;
        add_powder_contacts(collider, side < 0 ? FEATURE_BANKS : FEATURE_BANKS + 2, found.top,
                            found.bottom, (ash_point){-side, 0}, bears);
    }
    add_footing(collider, now, depth);
}
