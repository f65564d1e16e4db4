// Terrain that is cut loose.
//
// A search starts beside each place where a solid was destroyed. It heads downwards, and ends at an
// anchor, a closed edge, a size limit, or terrain that another search in this tick found to be
// held. If it runs out of cells first, they fall as a body. A tick does only so much of this, and
// the other wounds wait.
#include "bodies/parts.h"

#include <string.h>

enum { SEEN = 1, HELD = 2, MARK_BITS = 2, MARKS_A_BYTE = 4 };

// In cells searched. Making a cell into part of a body counts as several.
enum { WORK_A_TICK = 100000, WORK_TO_LOOSEN = 3 };

// Sides in the order of AROUND. The last is followed first.
static const int SEARCH_ORDER[8] = {6, 5, 7, 4, 0, 3, 1, 2};

static size_t mark_index(const ash_bodies *bodies, int x, int y) {
    return (size_t)y * (size_t)bodies->grid->width + (size_t)x;
}

static int mark_at(const ash_bodies *bodies, int x, int y) {
    const size_t at = mark_index(bodies, x, y);
    return bodies->work->marks[at / MARKS_A_BYTE] >> at % MARKS_A_BYTE * MARK_BITS & (SEEN | HELD);
}

static void add_mark(const ash_bodies *bodies, int x, int y, int mark) {
    const size_t at = mark_index(bodies, x, y);
    bodies->work->marks[at / MARKS_A_BYTE] |= (uint8_t)(mark << at % MARKS_A_BYTE * MARK_BITS);
}

static void reach(ash_bodies *bodies, int x, int y) {
    ash_workshop *const work = bodies->work;
    const ash_spot spot = {(uint16_t)x, (uint16_t)y};
    add_mark(bodies, x, y, SEEN);
    work->found.items[work->found.count++] = spot;
    work->stack.items[work->stack.count++] = spot;
}

// Adds the cells that it passes to `found`, and sets `box` around them.
static bool is_held(ash_bodies *bodies, int x, int y, ash_bounds *box) {
    ash_workshop *const work = bodies->work;
    const ash_field field = terrain_field(bodies->grid);
    const size_t limit = work->found.count + ASH_MAX_LOOSE_CELLS;
    work->stack.count = 0;
    *box = NO_BOUNDS;
    reach(bodies, x, y);
    while (work->stack.count) {
        const ash_spot from = work->stack.items[--work->stack.count];
        *box = bounds_with(*box, from.x, from.y);
        if (work->found.count > limit || box->right - box->left >= ASH_MAX_BODY_SIDE ||
            box->bottom - box->top >= ASH_MAX_BODY_SIDE ||
            rank_in_world(bodies->grid, from.x, from.y) == RANK_ANCHOR)
            return true;
        const unsigned links = field_links(&field, from.x, from.y);
        for (int i = 0; i < 8; i++) {
            const int side = SEARCH_ORDER[i];
            if (!(links >> side & 1)) continue;
            const int to_x = from.x + AROUND[side][0], to_y = from.y + AROUND[side][1];
            if (!field_contains(&field, to_x, to_y)) return true;
            const int mark = mark_at(bodies, to_x, to_y);
            if (mark & HELD) return true;
            if (!mark) reach(bodies, to_x, to_y);
        }
    }
    return false;
}

static void crumble(ash_bodies *bodies, const ash_spot *spots, size_t count) {
    ash_grid *const grid = bodies->grid;
    for (size_t i = 0; i < count; i++) {
        const ash_grain grain = grid_get(grid, grid_index(grid, spots[i].x, spots[i].y));
        grid_set(grid, spots[i].x, spots[i].y, ash_rubble_of(bodies, grain));
    }
}

// Joints that were fixed to this terrain go with it.
static void hand_over_joints(ash_bodies *bodies, const ash_rigid *body, ash_bounds box) {
    const ash_field field = body_field(body);
    for (size_t i = 0; i < bodies->joints.count; i++) {
        ash_joint_end *const end = &bodies->joints.items[i].ends[1];
        if (!end->body && end->x >= 0 && field_has(&field, end->x - box.left, end->y - box.top))
            ash_joint_hand_over(bodies, end, body, box);
    }
}

static void loosen(ash_bodies *bodies, const ash_spot *spots, size_t count, ash_bounds box) {
    ash_grid *const grid = bodies->grid;
    ash_rigid *const body =
        ash_body_add(bodies, box.right - box.left + 1, box.bottom - box.top + 1, false);
    if (!body) return;
    for (size_t i = 0; i < count; i++) {
        const ptrdiff_t at = grid_index(grid, spots[i].x, spots[i].y);
        ash_grain *const cell =
            &body->cells[(spots[i].y - box.top) * body->is.width + spots[i].x - box.left];
        *cell = grid_get(grid, at);
        cell->plane[PLANE_RANK] = RANK_BODY;
        grid_put(grid, at, (ash_grain){{0}});
    }
    memcpy(body->is.name, "terrain", sizeof "terrain");
    body->is.traits = DEFAULT_TRAITS;
    ash_body_rebuild(bodies, body, (ash_transform){{1, 0}, {box.left, box.top}});
    ash_body_draw(bodies, body);
    hand_over_joints(bodies, body, box);
    ash_body_tell(bodies, body, (ash_event){.kind = ASH_EVENT_TERRAIN_FELL, .amount = (float)count},
                  body->is.pose.at);
}

// Returns the work done.
static size_t search_from(ash_bodies *bodies, int x, int y) {
    ash_workshop *const work = bodies->work;
    if (!RESERVE(bodies, &work->found, ASH_MAX_LOOSE_CELLS + 16) ||
        !RENEW(bodies, &work->stack, ASH_MAX_LOOSE_CELLS + 16))
        return WORK_A_TICK;
    const size_t first = work->found.count;
    ash_bounds box;
    const bool held = is_held(bodies, x, y, &box);
    const ash_spot *spots = work->found.items + first;
    const size_t count = work->found.count - first;
    if (held) {
        for (size_t i = 0; i < count; i++) add_mark(bodies, spots[i].x, spots[i].y, HELD);
        return count;
    }
    if (count <= RUBBLE_CELLS) {
        crumble(bodies, spots, count);
    } else {
        loosen(bodies, spots, count, box);
    }
    return count * (1 + WORK_TO_LOOSEN);
}

static void gather_wounds(ash_bodies *bodies, const ash_rules *rules) {
    if (!rules->wound_limit) return;
    const ash_band_range range = ash_chunks_awake_range(&bodies->grid->chunks);
    for (int band = range.first; band <= range.last; band++) {
        ash_band_work *const work = &rules->bands[band];
        for (int i = 0; i < work->wound_count; i++) PUSH(bodies, &bodies->wounds, work->wounds[i]);
        work->wound_count = 0;
    }
}

static bool have_marks(ash_bodies *bodies) {
    if (!ash_bodies_open_workshop(bodies)) return false;
    const size_t size = mark_index(bodies, 0, bodies->grid->height) / MARKS_A_BYTE + 1;
    if (!bodies->work->marks) bodies->work->marks = ash_allocate(bodies->allocator, size, 1);
    bodies->starved |= !bodies->work->marks;
    return bodies->work->marks;
}

void ash_bodies_collapse(ash_bodies *bodies, const ash_rules *rules) {
    gather_wounds(bodies, rules);
    ash_spot_list *const wounds = &bodies->wounds;
    if (!wounds->count || !have_marks(bodies)) return;
    ash_workshop *const work = bodies->work;
    const ash_field field = terrain_field(bodies->grid);
    work->found.count = 0;
    size_t done = 0, effort = 0;
    while (done < wounds->count && effort < WORK_A_TICK) {
        const ash_spot wound = wounds->items[done];
        uint64_t ring = field_ring(&field, wound.x, wound.y);
        for (effort++; ring && effort < WORK_A_TICK;) {
            const int side = take_lowest_bit(&ring);
            const int x = wound.x + AROUND[side][0], y = wound.y + AROUND[side][1];
            if (field_contains(&field, x, y) && !mark_at(bodies, x, y))
                effort += search_from(bodies, x, y);
        }
        done += !ring;
    }
    memmove(wounds->items, wounds->items + done, (wounds->count - done) * sizeof *wounds->items);
    wounds->count -= done;
    for (size_t i = 0; i < work->found.count; i++)
        work->marks[mark_index(bodies, work->found.items[i].x, work->found.items[i].y) /
                    MARKS_A_BYTE] = 0;
}

void ash_bodies_wound(ash_bodies *bodies, int x, int y) {
    PUSH(bodies, &bodies->wounds, (ash_spot){(uint16_t)x, (uint16_t)y});
}

void ash_bodies_trim_wounds(ash_bodies *bodies, size_t first) {
    const ash_field field = terrain_field(bodies->grid);
    size_t kept = first;
    for (size_t i = first; i < bodies->wounds.count; i++) {
        const ash_spot wound = bodies->wounds.items[i];
        if (field_ring(&field, wound.x, wound.y)) bodies->wounds.items[kept++] = wound;
    }
    bodies->wounds.count = kept;
}
