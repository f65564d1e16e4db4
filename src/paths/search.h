// A search over a map: A*, with nodes that each stand for many places.
//
// For a swimmer or flyer, reaching a place claims its whole run of the row. For a walker it claims
// all the ground that can be walked to from there. What is claimed is never entered again, so a
// search takes a few thousand steps where one over cells would take a hundred thousand. The price
// is that a path may not be the shortest.
#pragma once

#include "paths/map.h"

#include <stdlib.h>

typedef struct ash_path_node {
    int16_t x, y;
    ash_leg leg; // How it is reached from its parent.
    int parent;  // An index, or -1.
    int cost;    // In cells, from the start.
    int rise;    // For a jump: how far it goes straight up first.
} ash_path_node;

typedef struct ash_search {
    ash_path_map map;
    const ash_allocator *allocator;
    ash_offset goal;
    int tolerance;
    ASH_ARRAY(ash_path_node) nodes;
    ASH_ARRAY(uint64_t) open; // A binary heap of each node's estimate, above its index.
    ash_path_node best;       // The nearest to the goal so far. It may not be among the nodes.
    int best_distance;
    bool found, out_of_memory;
} ash_search;

// Adds a node to the open ones, and returns its index. `delay` is added to its estimate.
int ash_search_add(ash_search *search, ash_path_node node, int delay);

// Takes the open node with the lowest estimate. -1 if there is none, or the search is over.
int ash_search_next(ash_search *search);

// These search from the one open node, and then write the path to `best`.
void ash_search_ledges(ash_search *search, ash_path *path);
void ash_search_runs(ash_search *search, ash_path *path);

// Reverses the links from `best` back to the start, and returns the start. Each node's `parent` is
// then the node after it. -1 if memory has run out.
int ash_search_retrace(ash_search *search);

// Adds the waypoint for a place of the map.
void ash_path_add(ash_path *path, const ash_path_map *map, int x, int y, ash_leg leg);

// Notes a place that can be reached.
static inline void search_offer(ash_search *search, ash_path_node node) {
    const int across = abs(node.x - search->goal.x), down = abs(node.y - search->goal.y);
    const bool arrives = max_int(across, down) <= search->tolerance;
    if (search->found || (!arrives && across + down >= search->best_distance)) return;
    search->best = node;
    search->best_distance = across + down;
    search->found = arrives;
}

// The node for a place that is reached from another.
static inline ash_path_node node_after(const ash_search *search, int parent, int x, int y,
                                       ash_leg leg) {
    const ash_path_node *from = &search->nodes.items[parent];
    return (ash_path_node){
        (int16_t)x, (int16_t)y, leg, parent, from->cost + abs(x - from->x) + abs(y - from->y), 0};
}
