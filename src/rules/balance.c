// Balances a pool by weight.
//
// Liquid does not compress, so a layer can take a cell from another only as part of a cycle: water
// takes a cell of the oil on it, the oil takes a cell of air, and the air takes a cell of water in
// the other arm. The layers are the nodes of a graph, and the cost of an edge is the change in
// potential energy for its best cell. The pool is in balance when no cycle has a negative cost.
// Every cycle that is made lowers the energy, so the pool cannot oscillate.
#include "rules/pressure.h"
#include "rules/rules.h"

#include <stdlib.h>

enum {
    MOST_CYCLES = 48, // For one search of a pool with no drag. A surface moves by at most a row.
    OPEN_LAYER = 0,
    NO_EDGE = -1,
};

static int compare(uint64_t one, uint64_t other) {
    return (one > other) - (one < other);
}

static uint64_t coord_order(ash_coord cell) {
    return (uint64_t)cell.y << 16 | cell.x;
}

// Sifts a move down to its place in an edge's heap.
static void sift(const ash_pool_edge *edge, size_t at) {
    const ash_pool_move move = edge->moves[at];
    for (size_t child; (child = 2 * at + 1) < edge->count; at = child) {
        child += child + 1 < edge->count && edge->moves[child + 1].key < edge->moves[child].key;
        if (move.key <= edge->moves[child].key) break;
        edge->moves[at] = edge->moves[child];
    }
    edge->moves[at] = move;
}

// The heavier side takes the lowest cell that it can, and the lighter side the highest. Within a
// row the order is random, except that an outlet's nearest cells come first.
static ash_pool_move move_at(const ash_grid *grid, ash_pool_contact contact, bool heavier_takes,
                             uint64_t key) {
    const bool is_outlet = contact.kind == CONTACT_OUTLET;
    ash_pool_move move = {.cell = contact.cell, .y = contact.y, .is_outlet = is_outlet};
    if (heavier_takes && !is_outlet) move.y = --move.cell.y;
    const uint64_t row = heavier_takes ? ASH_MAX_WORLD_SIDE - move.y : move.y;
    move.key = row << 48 | (uint64_t)(move.cell.y - move.y) << 45 | (uint64_t)is_outlet << 44 |
               grid_random_at(grid, key, move.cell.x, move.cell.y) >> 36 << 16 | move.cell.x;
    return move;
}

// An edge with no move left costs more than any path can save.
static int64_t cost_of(const ash_pressure *pressure, const ash_pool_edge *edge) {
    if (!edge->count) return INT64_MAX;
    const int32_t *weights = pressure->materials->liquid_weights;
    const ash_pool_layer *layers = pressure->layers.items;
    return (int64_t)(weights[layers[edge->to].rank] - weights[layers[edge->from].rank]) *
           edge->moves->y;
}

// A contact that is not on top works one way: out of an outlet, or sideways into heavier liquid.
static void add_edge(ash_pressure *pressure, const ash_pool_contact *first,
                     const ash_pool_contact *end, bool heavier_takes, uint64_t key) {
    ash_pool_edge edge = {.from = heavier_takes ? first->layer : first->lighter,
                          .to = heavier_takes ? first->lighter : first->layer,
                          .moves = pressure->moves.items + pressure->moves.count};
    for (const ash_pool_contact *contact = first; contact < end; contact++)
        if (contact->side == SIDE_ABOVE || heavier_takes == (contact->kind == CONTACT_OUTLET))
            edge.moves[edge.count++] = move_at(pressure->grid, *contact, heavier_takes, key);
    for (size_t i = edge.count / 2; i-- > 0;) sift(&edge, i);
    if (!edge.count) return;
    edge.cost = cost_of(pressure, &edge);
    edge.order =
        (coord_order(edge.moves->cell) << 8 | (uint64_t)pressure->layers.items[edge.from].rank)
            << 1 |
        heavier_takes;
    pressure->moves.count += edge.count;
    pressure->edges.items[pressure->edges.count++] = edge;
}

static int by_layers(const void *a, const void *b) {
    const ash_pool_contact *one = a, *other = b;
    return one->layer != other->layer ? one->layer - other->layer : one->lighter - other->lighter;
}

static int by_best_move(const void *a, const void *b) {
    const ash_pool_edge *one = a, *other = b;
    return one->order != other->order ? compare(one->order, other->order)
                                      : compare(one->moves->key, other->moves->key);
}

// The edges' order must not depend on the layers' numbers, which show where the fill began.
static bool build_edges(ash_pressure *pressure, uint64_t key) {
    const size_t count = pressure->contacts.count;
    if (pressure->layers.count > 2)
        qsort(pressure->contacts.items, count, sizeof(ash_pool_contact), by_layers);
    pressure->moves.count = pressure->edges.count = 0;
    if (!ASH_RESERVE(pressure->allocator, &pressure->moves, 2 * count)) return false;
    const ash_pool_contact *const end = pressure->contacts.items + count;
    for (const ash_pool_contact *first = pressure->contacts.items, *next = first; first < end;
         first = next) {
        while (next < end && by_layers(first, next) == 0) next++;
        if (!ASH_RESERVE(pressure->allocator, &pressure->edges, 2)) return false;
        add_edge(pressure, first, next, true, key);
        add_edge(pressure, first, next, false, key);
    }
    qsort(pressure->edges.items, pressure->edges.count, sizeof(ash_pool_edge), by_best_move);
    return true;
}

// One round of Bellman-Ford. Returns the last layer whose path got cheaper, or -1.
static int relax_edges(ash_pressure *pressure) {
    int last = -1;
    for (size_t i = 0; i < pressure->edges.count; i++) {
        const ash_pool_edge *edge = &pressure->edges.items[i];
        const int64_t cost = pressure->layers.items[edge->from].cost + edge->cost;
        ash_pool_layer *const to = &pressure->layers.items[edge->to];
        if (cost >= to->cost) continue;
        to->cost = cost;
        to->edge = (int)i;
        last = edge->to;
    }
    return last;
}

// A layer on a cycle of negative cost, or -1 if there is none.
static int find_cycle(ash_pressure *pressure) {
    ash_pool_layer *const layers = pressure->layers.items;
    for (size_t i = 0; i < pressure->layers.count; i++) {
        layers[i].cost = 0;
        layers[i].edge = NO_EDGE;
    }
    for (int layer; (layer = relax_edges(pressure)) >= 0;) {
        // A path with more edges than there are layers has run into a cycle.
        for (size_t steps = 0; layers[layer].edge != NO_EDGE; steps++) {
            if (steps == pressure->layers.count) return layer;
            layer = pressure->edges.items[layers[layer].edge].from;
        }
    }
    return -1;
}

// Takes the best move off each edge of a cycle. The lists must have room.
static void take_cycle(ash_pressure *pressure, int start) {
    ash_cycle cycle = {.first = pressure->cycle_cells.count};
    int layer = start;
    do {
        ash_pool_edge *const edge = &pressure->edges.items[pressure->layers.items[layer].edge];
        const ash_pool_move move = edge->moves[0];
        edge->moves[0] = edge->moves[--edge->count];
        sift(edge, 0);
        edge->cost = cost_of(pressure, edge);
        pressure->cycle_cells.items[cycle.first + cycle.count++] =
            (ash_cycle_cell){move.cell, (int8_t)pressure->layers.items[layer].rank, move.is_outlet};
        if (layer != OPEN_LAYER)
            cycle.order = coord_order(move.cell) << 32 | pressure->cycles.count;
        layer = edge->from;
    } while (layer != start);
    pressure->cycle_cells.count += cycle.count;
    pressure->cycles.items[pressure->cycles.count++] = cycle;
}

// The row in which a cycle lowers an open surface, or 0 if it does not.
static int row_drained(const ash_pressure *pressure, int start) {
    int layer = start;
    do {
        const ash_pool_edge *edge = &pressure->edges.items[pressure->layers.items[layer].edge];
        if (edge->from == OPEN_LAYER) return edge->moves->y;
        layer = edge->from;
    } while (layer != start);
    return 0;
}

// The most drag of the liquid that a cycle moves.
static int drag_of(const ash_pressure *pressure, const ash_cycle *cycle) {
    int drag = 0;
    for (size_t i = cycle->first; i < cycle->first + cycle->count; i++) {
        const ash_cycle_cell *taken = &pressure->cycle_cells.items[i];
        const int y = pool_top_of_powder(pressure->grid, taken->cell.x, taken->cell.y);
        const ptrdiff_t at = grid_index(pressure->grid, taken->cell.x, y);
        if (taken->rank != RANK_AIR)
            drag = max_int(drag, pressure->grid->plane[PLANE_MOTION][at] >> MOTION_DRAG_SHIFT);
    }
    return drag;
}

// Most pools are of one liquid and level, and need no graph.
static bool is_plainly_level(const ash_pressure *pressure, const ash_pool *pool) {
    if (pressure->layers.count > 2) return pressure->contacts.count < 2;
    for (size_t i = 0; i < pressure->contacts.count; i++) {
        const ash_pool_contact *contact = &pressure->contacts.items[i];
        if (contact->y > pool->level + (contact->kind == CONTACT_SURFACE)) return false;
    }
    return true;
}

bool ash_balance_plan(ash_pressure *pressure, const ash_pool *pool, uint64_t key) {
    if (is_plainly_level(pressure, pool)) return true;
    if (!build_edges(pressure, key)) return false;
    // Liquid runs through a siphon at a cell a tick. `pipe_cells` counts both of its legs.
    int budget = pool->pipe_cells ? min_int(pool->pipe_cells * PRESSURE_TICKS / 2, MOST_CYCLES)
                                  : MOST_CYCLES;
    for (int layer, first_row = 0; budget > 0 && (layer = find_cycle(pressure)) >= 0;) {
        // Only the highest surface is drawn up past a roof, or a siphon with air in it would run
        // on.
        const int row = row_drained(pressure, layer);
        if (!first_row) first_row = row;
        if (row > max_int(first_row + 1, pool->highest_roof)) break;
        if (!ASH_RESERVE(pressure->allocator, &pressure->cycles, 1) ||
            !ASH_RESERVE(pressure->allocator, &pressure->cycle_cells, pressure->layers.count))
            return false;
        take_cycle(pressure, layer);
        budget -= 1 << drag_of(pressure, &pressure->cycles.items[pressure->cycles.count - 1]);
    }
    return true;
}
