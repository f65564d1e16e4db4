// The search for a swimmer or flyer: from run to run of the rows, and then pulled straight.
#include "paths/search.h"

// A route along a row gets a point this often, so that a straight line can leave it there.
enum { POINT_SPACING = 8 };

// The first column from x on whose bit is as wanted, or one past `last`.
static int find_bit(const ash_path_map *map, int x, int last, int y, bool set) {
    for (; x <= last; x += 64) {
        const uint64_t bits = map_window(map, LAYER_UNSEEN, x, y) ^ (set ? 0 : UINT64_MAX);
        if (bits) return min_int(x + __builtin_ctzll(bits), last + 1);
    }
    return last + 1;
}

static ash_run claim_run(const ash_path_map *map, int x, int y) {
    ash_run run = {x, find_bit(map, x, map->area.right, y, false) - 1};
    uint64_t gaps;
    while (!(gaps = ~map_window(map, LAYER_UNSEEN, run.first - 64, y))) run.first -= 64;
    run.first -= __builtin_clzll(gaps);
    const unsigned first = map_bit(map, run.first), last = map_bit(map, run.last);
    for (unsigned word = first / 64; word <= last / 64; word++) {
        const uint64_t from = word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
        const uint64_t to = word == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX;
        map_row(map, LAYER_UNSEEN, y)[word] &= ~(from & to);
    }
    return run;
}

// Each run of the next row is entered at the nearest column that the two share.
static void expand(ash_search *search, int index) {
    const ash_path_map *map = &search->map;
    const ash_path_node node = search->nodes.items[index];
    if (!map_has(map, LAYER_UNSEEN, node.x, node.y)) return;
    const ash_run run = claim_run(map, node.x, node.y);
    search_offer(search, node_after(search, index, clamp_int(search->goal.x, run.first, run.last),
                                    node.y, ASH_LEG_LINE));
    for (int y = node.y - 1; y <= node.y + 1; y += 2) {
        if (y < map->area.top || y > map->area.bottom) continue;
        for (int x = run.first; (x = find_bit(map, x, run.last, y, true)) <= run.last;) {
            const int end = find_bit(map, x, run.last, y, false);
            ash_search_add(
                search, node_after(search, index, clamp_int(node.x, x, end - 1), y, ASH_LEG_LINE),
                0);
            x = end;
        }
    }
}

// It crosses one side of a cell at a time, as a character does.
static bool is_clear_between(const ash_path_map *map, ash_offset from, ash_offset to) {
    const int across = abs(to.x - from.x), down = abs(to.y - from.y);
    const int step_x = to.x < from.x ? -1 : 1, step_y = to.y < from.y ? -1 : 1;
    for (int lean = down - across, left = across + down; left > 0; left--) {
        const int sideways = lean < 0;
        from.x += sideways * step_x;
        from.y += !sideways * step_y;
        lean += sideways * 2 * (down + across) - 2 * across;
        if (!map_has(map, LAYER_FITS, from.x, from.y)) return false;
    }
    return true;
}

typedef ASH_ARRAY(ash_offset) route;

// Lists the places on the way, each in a straight line from the last.
static bool list_route(ash_search *search, route *points) {
    int index = ash_search_retrace(search);
    if (index < 0) return false;
    for (ash_offset at = {search->nodes.items[index].x, search->nodes.items[index].y};
         index >= 0;) {
        const ash_path_node *node = &search->nodes.items[index];
        if (at.x != node->x) {
            at.x = clamp_int(node->x, at.x - POINT_SPACING, at.x + POINT_SPACING);
        } else {
            at.y = node->y;
            index = node->parent;
        }
        if (!ASH_RESERVE(search->allocator, points, 1)) return false;
        points->items[points->count++] = at;
    }
    return true;
}

// A far point that can be seen from `from`: the stride doubles until one cannot, and then halves.
static size_t far_point(const ash_path_map *map, const route *points, size_t from) {
    size_t seen = from + 1;
    bool grows = true;
    for (size_t stride = 4; stride && seen < points->count - 1;
         stride = grows ? 2 * stride : stride / 2) {
        const size_t next = seen + stride < points->count ? seen + stride : points->count - 1;
        const bool clear = is_clear_between(map, points->items[from], points->items[next]);
        if (clear) seen = next;
        grows = grows && clear;
    }
    return seen;
}

void ash_search_runs(ash_search *search, ash_path *path) {
    const ash_path_map *map = &search->map;
    for (int index; (index = ash_search_next(search)) >= 0;) expand(search, index);
    route points = {0};
    search->out_of_memory |= !list_route(search, &points);
    for (size_t i = 0; i < points.count && !path->truncated; i = far_point(map, &points, i))
        ash_path_add(path, map, points.items[i].x, points.items[i].y, ASH_LEG_LINE);
    ash_release(search->allocator, points.items);
}
