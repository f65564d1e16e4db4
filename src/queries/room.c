// The nearest free place for a shape. The search widens in rounds, so that room nearby is found
// without reading far, and a place is tried with one lookup for each run of the shape.
#include "queries/query.h"

enum { FIRST_REACH = 4 };

typedef struct shape_run {
    int x, y, length;
} shape_run;

typedef struct search {
    const ash_world *world;
    ash_filter filter;
    ASH_ARRAY(shape_run) runs;
    ash_bounds box; // Around the runs.
    ash_bounds window;
    uint16_t *free; // For each cell of the window, how many are free from it rightwards.
    size_t hint;    // The run that was blocked last, and so is tried first.
} search;

static uint16_t *free_at(const search *s, int x, int y) {
    const int width = s->window.right - s->window.left + 1;
    return s->free + (ptrdiff_t)(y - s->window.top) * width + (x - s->window.left);
}

static bool list_runs(search *s, const ash_shape *shape) {
    const ash_bounds box = ash_shape_bounds(shape);
    for (int y = box.top; y <= box.bottom; y++) {
        const ash_run row = ash_shape_row(shape, y);
        for (int x = row.first; x <= row.last;) {
            const ash_run run = ash_shape_next_run(shape, row, x, y);
            x = run.last + 1;
            if (run.last < run.first) continue;
            if (!ASH_RESERVE(&s->world->def.allocator, &s->runs, 1)) return false;
            s->runs.items[s->runs.count++] = (shape_run){run.first, y, x - run.first};
            s->box = bounds_joined(s->box, (ash_bounds){run.first, y, run.last, y});
        }
    }
    return true;
}

static void block_run(void *context, int y, ash_run run, ash_material material) {
    (void)material;
    uint16_t *const cells = free_at(context, run.first, y);
    for (int i = 0; i <= run.last - run.first; i++) cells[i] = 1;
}

static bool measure_window(search *s) {
    const ash_bounds w = s->window;
    const ash_shape area = ash_rect(w.left, w.top, w.right - w.left + 1, w.bottom - w.top + 1);
    s->free = ash_allocate(&s->world->def.allocator, shape_stamp_size(&area), sizeof *s->free);
    if (!s->free) return false;
    if (ash_each_matching_run(s->world, &area, &s->filter, block_run, s)) {
        ash_release(&s->world->def.allocator, s->free);
        return false;
    }
    for (int y = w.top; y <= w.bottom; y++) {
        uint16_t *const row = free_at(s, w.left, y), length = 0;
        for (int x = area.width; x-- > 0;) row[x] = length = row[x] ? 0 : (uint16_t)(length + 1);
    }
    return true;
}

static bool fits(search *s, int dx, int dy) {
    for (size_t tried = 0; tried < s->runs.count; tried++) {
        const shape_run run = s->runs.items[s->hint];
        if (*free_at(s, run.x + dx, run.y + dy) < run.length) return false;
        if (++s->hint == s->runs.count) s->hint = 0;
    }
    return true;
}

// False if memory runs out.
static bool search_within(search *s, int reach, ash_room *room) {
    s->window = bounds_shared(bounds_grown(s->box, reach), world_extent(s->world));
    const ash_bounds moves = {s->window.left - s->box.left, s->window.top - s->box.top,
                              s->window.right - s->box.right, s->window.bottom - s->box.bottom};
    if (moves.right < moves.left || moves.bottom < moves.top) return true;
    if (!measure_window(s)) return false;
    int best = reach * reach + 1;
    for (int dy = moves.top; dy <= moves.bottom; dy++) {
        for (int dx = moves.left; dx <= moves.right; dx++) {
            if (dx * dx + dy * dy >= best || !fits(s, dx, dy)) continue;
            best = dx * dx + dy * dy;
            *room = (ash_room){true, dx, dy};
        }
    }
    ash_release(&s->world->def.allocator, s->free);
    return true;
}

ash_status ash_world_find_room(const ash_world *world, ash_shape shape, int reach,
                               const ash_filter *filter, ash_room *room) {
    search s = {.world = world, .box = NO_BOUNDS};
    if (room) *room = (ash_room){0};
    if (!world || !room || reach < 0 || ash_shape_check(&shape, NULL) ||
        !filter_resolve(filter, ash_default_filter(ASH_MATCH_FIRM), &s.filter))
        return ASH_ERROR_ARGUMENT;
    const ash_bounds box = ash_shape_bounds(&shape);
    if (max_int(reach, max_int(box.right - box.left, box.bottom - box.top) + 1) >
        ASH_MAX_ROOM_REACH)
        return ASH_ERROR_LIMIT;

    bool whole = list_runs(&s, &shape);
    room->found = whole && !s.runs.count;
    for (int now = min_int(FIRST_REACH, reach), last = -1; whole && !room->found && last < reach;
         last = now, now = min_int(2 * now, reach))
        whole = search_within(&s, now, room);
    ash_release(&world->def.allocator, s.runs.items);
    return whole ? ASH_OK : ASH_ERROR_MEMORY;
}
