// Finding what holds one piece of terrain up.
//
// A search heads downwards, and ends at an anchor, an edge of the world, the size limit, or terrain
// that an earlier search in this tick found to be supported. It takes a strip at a time, since
// thick terrain is searched up to the size limit in every tick that it burns.
#include "bodies/support.h"
#include "bodies/body.h"
#include "bodies/rank_lanes.h"

// Every strip has a cell, and a search ends once following a strip takes it past the size limit.
enum {
    MOST_RUNS_IN_A_ROW = STRIP / 2,
    MOST_PAST_AN_END = 4, // Its corners.
    MOST_FROM_A_STRIP = 2 * MOST_RUNS_IN_A_ROW + 2 * MOST_PAST_AN_END,
    MOST_STRIPS = ASH_MAX_LOOSE_CELLS + MOST_FROM_A_STRIP,
};

// Loose matter that is this deep under a cell bears it, whatever lies below.
enum { BED_DEPTH = 8 };

typedef struct search {
    ash_bodies *bodies;
    ash_field field;
    ash_piece *piece;
} search;

// Goes on to the solid ones among some cells of a row. True if that finds support.
static bool reach(const search *s, int left, int y, uint64_t cells) {
    if (!field_contains(&s->field, left, y)) return true;
    ash_body_scratch *const scratch = s->bodies->scratch;
    ash_marks *const marks = marks_at(s->bodies, left, y);
    if (cells & marks->supported) return true;
    if (!(cells &= ~marks->seen)) return false;
    const uint64_t solid = strip_ranked(s->bodies->env->grid, left, y, RANK_SOLID);
    for (cells &= solid; cells; cells &= ~marks->seen) {
        const ash_strip strip = {run_around(solid, cells), left, y};
        marks->seen |= strip.cells;
        s->piece->cells += (size_t)__builtin_popcountll(strip.cells);
        scratch->strips.items[scratch->strips.count++] =
            scratch->stack.items[scratch->stack.count++] = strip;
    }
    return false;
}

static bool reach_cell(const search *s, int x, int y) {
    if (!field_contains(&s->field, x, y)) return true;
    const ash_strip cell = strip_of_cell(x, y);
    return reach(s, cell.left, y, cell.cells);
}

// Only a strip's ends connect other than straight up and down. `way` is -1 for its left end.
static bool reach_past_end(const search *s, int x, int y, int way) {
    s->piece->box = bounds_with(s->piece->box, x, y);
    if (field_has(&s->field, x + way, y)) return reach_cell(s, x + way, y);
    for (uint64_t corners = field_connections(&s->field, x, y) & RING_CORNERS; corners;) {
        const int side = take_lowest_bit(&corners);
        if (reach_cell(s, x + AROUND[side][0], y + AROUND[side][1])) return true;
    }
    return false;
}

// What is reached last is followed first.
static bool follow(const search *s, ash_strip strip) {
    const int left = strip.left, y = strip.y;
    return strip.cells & strip_ranked(s->bodies->env->grid, left, y, RANK_ANCHOR) ||
           reach(s, left, y - 1, strip.cells) || reach_past_end(s, strip_first(strip), y, -1) ||
           reach_past_end(s, strip_last(strip), y, 1) || reach(s, left, y + 1, strip.cells);
}

static bool is_too_large(const ash_piece *piece) {
    return piece->cells > ASH_MAX_LOOSE_CELLS ||
           piece->box.right - piece->box.left >= ASH_MAX_BODY_SIDE ||
           piece->box.bottom - piece->box.top >= ASH_MAX_BODY_SIDE;
}

bool ash_piece_find_support(ash_bodies *bodies, ash_strip start, ash_piece *piece) {
    ash_body_scratch *const scratch = bodies->scratch;
    *piece = (ash_piece){.first = scratch->strips.count, .box = NO_BOUNDS};
    if (!RESERVE(bodies, &scratch->strips, MOST_STRIPS) ||
        !RENEW(bodies, &scratch->stack, MOST_STRIPS))
        return true;
    const search s = {bodies, support_field(bodies->env->grid), piece};
    bool supported = reach(&s, start.left, start.y, start.cells);
    while (!supported && scratch->stack.count)
        supported = follow(&s, scratch->stack.items[--scratch->stack.count]) || is_too_large(piece);
    piece->count = scratch->strips.count - piece->first;
    const ash_strip *strips = piece_strips(bodies, piece);
    for (size_t i = 0; supported && i < piece->count; i++)
        marks_at(bodies, strips[i].left, strips[i].y)->supported |= strips[i].cells;
    return supported;
}

// What a cell of loose matter does for a solid that lies on it.
typedef enum bearing {
    BEARS_NOT,
    BEARS_IF_BORNE, // Settled powder, or a still liquid that is setting to this solid.
    BEARS_AFLOAT,   // A still liquid that is heavier.
} bearing;

static bearing bearing_at(const ash_bodies *bodies, int x, int y, ash_material solid) {
    const ash_grid *grid = bodies->env->grid;
    const int rank = grid_rank_or_edge(grid, x, y);
    const ptrdiff_t at = grid_index(grid, x, y);
    if (!rank_falls(rank) || !has_landed(grid, at)) return BEARS_NOT;
    const ash_material_props *loose = &bodies->env->materials->properties[grid_material(grid, at)];
    if (rank >= RANK_POWDER ||
        (loose->lifetime.expires && outcome_includes(&loose->lifetime.becomes, solid)))
        return BEARS_IF_BORNE;
    return loose->body.mass > material_mass(bodies, solid) ? BEARS_AFLOAT : BEARS_NOT;
}

// Whether the first fluid above a solid is heavier than it, so that it would rise.
static bool is_submerged(const ash_bodies *bodies, int x, int y, ash_material solid) {
    while (y >= 0 && grid_rank_or_edge(bodies->env->grid, x, y) >= RANK_POWDER) y--;
    return bearing_at(bodies, x, y, solid) == BEARS_AFLOAT;
}

bool ash_cell_has_bed(const ash_bodies *bodies, int x, int y) {
    const ptrdiff_t at = grid_index(bodies->env->grid, x, y);
    if (grid_rank(bodies->env->grid, at) != RANK_SOLID) return false;
    const ash_material solid = grid_material(bodies->env->grid, at);
    int below = y + 1;
    bearing under;
    while ((under = bearing_at(bodies, x, below, solid)) == BEARS_IF_BORNE && below - y < BED_DEPTH)
        below++;
    if (under == BEARS_NOT &&
        (below == y + 1 || grid_rank_or_edge(bodies->env->grid, x, below) < RANK_BODY))
        return false;
    return !is_submerged(bodies, x, y, solid);
}

static void note_resting(ash_bodies *bodies, int x, int y) {
    ash_bodies_add_edit(bodies, EDIT_RESTING, strip_of_cell(x, y));
}

// Only a column's lowest cell counts, since loose matter above that lies in the piece itself.
bool ash_piece_find_bed(ash_bodies *bodies, const ash_piece *piece) {
    const ash_bounds box = piece->box;
    int lowest[ASH_MAX_BODY_SIDE];
    for (int x = box.left; x <= box.right; x++) lowest[x - box.left] = 0;
    const ash_strip *strips = piece_strips(bodies, piece);
    size_t moment = 0;
    for (size_t i = 0; i < piece->count; i++) {
        for (int x = strip_first(strips[i]); x <= strip_last(strips[i]); x++) {
            lowest[x - box.left] = max_int(lowest[x - box.left], strips[i].y);
            moment += (size_t)x;
        }
    }
    const int middle = (int)((moment + piece->cells / 2) / piece->cells);
    int left = middle, right = middle;
    while (left >= box.left && !ash_cell_has_bed(bodies, left, lowest[left - box.left])) left--;
    if (left < box.left) return false;
    while (right <= box.right && !ash_cell_has_bed(bodies, right, lowest[right - box.left]))
        right++;
    if (right > box.right) return false;
    note_resting(bodies, left, lowest[left - box.left]);
    if (right != left) note_resting(bodies, right, lowest[right - box.left]);
    return true;
}
