// The open nodes of a search, and the path that comes of it.
#include "paths/search.h"

int ash_search_add(ash_search *search, ash_path_node node, int delay) {
    if (!ASH_RESERVE(search->allocator, &search->nodes, 1) ||
        !ASH_RESERVE(search->allocator, &search->open, 1)) {
        search->out_of_memory = true;
        return 0;
    }
    // An estimate that is a quarter too high saves most of the search, and costs a few cells.
    const int left = abs(node.x - search->goal.x) + abs(node.y - search->goal.y);
    const uint64_t entry =
        (uint64_t)(node.cost + left + left / 4 + delay) << 32 | search->nodes.count;
    uint64_t *const heap = search->open.items;
    size_t at = search->open.count++;
    for (; at && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
    search->nodes.items[search->nodes.count] = node;
    return (int)search->nodes.count++;
}

int ash_search_next(ash_search *search) {
    if (!search->open.count || search->found || search->out_of_memory) return -1;
    uint64_t *const heap = search->open.items;
    const size_t count = --search->open.count;
    const uint64_t first = heap[0], last = heap[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (int)(uint32_t)first;
}

int ash_search_retrace(ash_search *search) {
    int index = ash_search_add(search, search->best, 0), after = -1;
    while (index >= 0 && !search->out_of_memory) {
        ash_path_node *const node = &search->nodes.items[index];
        const int before = node->parent;
        node->parent = after;
        after = index;
        index = before;
    }
    return after;
}

void ash_path_add(ash_path *path, const ash_path_map *map, int x, int y, ash_leg leg) {
    path->truncated = path->count == ASH_MAX_WAYPOINTS;
    if (path->truncated) return;
    const ash_offset origin = map->space.grid->origin;
    const ash_waypoint point = {(float)(origin.x + x + map->space.traits->width / 2.0),
                                (float)(origin.y + y + map->space.traits->height), leg};
    const ash_waypoint last = path->count ? path->waypoints[path->count - 1] : point;
    path->length += (float)length_of((ash_point){point.x - last.x, point.y - last.y});
    path->waypoints[path->count++] = point;
}
