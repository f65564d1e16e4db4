// Terrain that is cut loose.
//
// A search starts beside each place where a solid was destroyed. It heads downwards, and ends at an
// anchor, a closed edge, a size limit, or terrain that another search in this tick found to be
// held. If it runs out of cells first, they fall as a body. A tick does only so much of this, and
// the other wounds wait.
//
// It takes a strip of a row at a time, as the bits of a word, since thick terrain that hangs in
// mid-air is searched up to the size limit in every tick that it burns.
#include "bodies/parts.h"

#include <string.h>

enum { STRIP = 64 };
_Static_assert(CHUNK_WIDTH % STRIP == 0, "rows are padded to whole strips");

// In strips searched. Making a cell into part of a body counts as several.
enum { WORK_A_TICK = 100000, WORK_TO_LOOSEN = 4 };

// Each strip has a cell, and the last to be followed adds at most this many more.
enum { MOST_STRIPS = ASH_MAX_LOOSE_CELLS + 2 * STRIP };

typedef struct search {
    ash_bodies *bodies;
    ash_field field;
    size_t cells; // In the strips that it has reached, which are added to the workshop's.
    ash_bounds box;
} search;

static size_t marks_index(const ash_bodies *bodies, int x, int y) {
    return (size_t)y * (size_t)divide_up(bodies->grid->width, STRIP) + (size_t)(x / STRIP);
}

static ash_marks *marks_at(const ash_bodies *bodies, int x, int y) {
    return &bodies->work->marks[marks_index(bodies, x, y)];
}

// A bit for each of the STRIP cells from `left` on that has at least this rank.
static uint64_t ranked_from(const ash_grid *grid, int left, int y, int least) {
    const uint64_t ones = 0x0101010101010101, tops = ones << 7;
    uint64_t ranks[STRIP / 8], bits = 0;
    memcpy(ranks, grid->plane[PLANE_RANK] + grid_index(grid, left, y), sizeof ranks);
    for (int i = 0; i < STRIP / 8; i++) {
        const uint64_t passed = ((ranks[i] & ~tops) + (uint64_t)(128 - least) * ones) & ~ranks[i];
        bits |= (passed & tops) * 0x0002040810204081 >> 56 << 8 * i; // Gathers the top bits.
    }
    return bits;
}

// The unbroken row of set bits that has this one.
static uint64_t run_around(uint64_t bits, int bit) {
    const uint64_t gaps = ~bits & (((uint64_t)1 << bit) - 1);
    return bits & ~(bits + ((uint64_t)1 << (gaps ? 64 - __builtin_clzll(gaps) : 0)));
}

// Goes on to the solid ones among some cells of a row. True if that shows the terrain to be held.
static bool reach(search *s, int left, int y, uint64_t cells) {
    if (!field_contains(&s->field, left, y)) return s->field.outside;
    ash_workshop *const work = s->bodies->work;
    ash_marks *const marks = marks_at(s->bodies, left, y);
    if (cells & marks->held) return true;
    if (!(cells &= ~marks->seen)) return false;
    const uint64_t solid = ranked_from(s->bodies->grid, left, y, RANK_SOLID);
    for (cells &= solid; cells; cells &= ~marks->seen) {
        const ash_strip strip = {run_around(solid, __builtin_ctzll(cells)), left, y};
        marks->seen |= strip.cells;
        s->cells += (size_t)__builtin_popcountll(strip.cells);
        work->strips.items[work->strips.count++] = work->stack.items[work->stack.count++] = strip;
    }
    return false;
}

static bool reach_cell(search *s, int x, int y) {
    if (!field_contains(&s->field, x, y)) return s->field.outside;
    return reach(s, x - x % STRIP, y, (uint64_t)1 << x % STRIP);
}

// Only a strip's ends have links other than straight up and down. `way` is -1 for its left end.
static bool reach_past_end(search *s, int x, int y, int way) {
    s->box = bounds_with(s->box, x, y);
    if (field_has(&s->field, x + way, y)) return reach_cell(s, x + way, y);
    for (uint64_t corners = field_links(&s->field, x, y) & RING_CORNERS; corners;) {
        const int side = take_lowest_bit(&corners);
        if (reach_cell(s, x + AROUND[side][0], y + AROUND[side][1])) return true;
    }
    return false;
}

// What is reached last is followed first.
static bool follow(search *s, ash_strip strip) {
    const int left = strip.left, y = strip.y;
    return strip.cells & ranked_from(s->bodies->grid, left, y, RANK_ANCHOR) ||
           reach(s, left, y - 1, strip.cells) ||
           reach_past_end(s, left + __builtin_ctzll(strip.cells), y, -1) ||
           reach_past_end(s, left + 63 - __builtin_clzll(strip.cells), y, 1) ||
           reach(s, left, y + 1, strip.cells);
}

static bool is_too_large(const search *s) {
    return s->cells > ASH_MAX_LOOSE_CELLS || s->box.right - s->box.left >= ASH_MAX_BODY_SIDE ||
           s->box.bottom - s->box.top >= ASH_MAX_BODY_SIDE;
}

static bool is_held(search *s, int x, int y) {
    ash_strip_list *const stack = &s->bodies->work->stack;
    bool held = reach_cell(s, x, y);
    while (!held && stack->count) held = follow(s, stack->items[--stack->count]) || is_too_large(s);
    return held;
}

static void crumble(ash_bodies *bodies, const ash_strip *strips, size_t count) {
    ash_grid *const grid = bodies->grid;
    for (size_t i = 0; i < count; i++) {
        for (uint64_t cells = strips[i].cells; cells;) {
            const int x = strips[i].left + take_lowest_bit(&cells), y = strips[i].y;
            grid_set(grid, x, y, ash_rubble_of(bodies, grid_get(grid, grid_index(grid, x, y))));
        }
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

static void loosen(const search *s, const ash_strip *strips, size_t count) {
    ash_bodies *const bodies = s->bodies;
    ash_grid *const grid = bodies->grid;
    const ash_bounds box = s->box;
    ash_rigid *const body =
        ash_body_add(bodies, box.right - box.left + 1, box.bottom - box.top + 1, false);
    if (!body) return;
    for (size_t i = 0; i < count; i++) {
        for (uint64_t cells = strips[i].cells; cells;) {
            const int x = strips[i].left + take_lowest_bit(&cells), y = strips[i].y;
            ash_grid_cell *const cell = &body->cells[(y - box.top) * body->is.width + x - box.left];
            *cell = grid_get(grid, grid_index(grid, x, y));
            cell->plane[PLANE_RANK] = RANK_BODY;
            grid_put(grid, grid_index(grid, x, y), (ash_grid_cell){{0}});
        }
    }
    memcpy(body->is.name, "terrain", sizeof "terrain");
    body->is.traits = DEFAULT_TRAITS;
    ash_body_rebuild(bodies, body, (ash_transform){{1, 0}, {box.left, box.top}});
    ash_body_draw(bodies, body);
    hand_over_joints(bodies, body, box);
    ash_body_tell(bodies, body,
                  (ash_event){.kind = ASH_EVENT_TERRAIN_FELL, .amount = (float)s->cells},
                  body->is.pose.at);
}

// Returns the work done.
static size_t search_from(ash_bodies *bodies, int x, int y) {
    ash_workshop *const work = bodies->work;
    if (!RESERVE(bodies, &work->strips, MOST_STRIPS) || !RENEW(bodies, &work->stack, MOST_STRIPS))
        return WORK_A_TICK;
    const size_t first = work->strips.count;
    search s = {bodies, terrain_field(bodies->grid), 0, NO_BOUNDS};
    const bool held = is_held(&s, x, y);
    const ash_strip *strips = work->strips.items + first;
    const size_t count = work->strips.count - first;
    if (held) {
        for (size_t i = 0; i < count; i++)
            marks_at(bodies, strips[i].left, strips[i].y)->held |= strips[i].cells;
        return count;
    }
    if (s.cells <= RUBBLE_CELLS) {
        crumble(bodies, strips, count);
    } else {
        loosen(&s, strips, count);
    }
    return s.cells * WORK_TO_LOOSEN;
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
    const size_t count = marks_index(bodies, 0, bodies->grid->height);
    if (!bodies->work->marks)
        bodies->work->marks = ash_allocate(bodies->allocator, count, sizeof(ash_marks));
    bodies->starved |= !bodies->work->marks;
    return bodies->work->marks;
}

void ash_bodies_collapse(ash_bodies *bodies, const ash_rules *rules) {
    gather_wounds(bodies, rules);
    ash_coord_list *const wounds = &bodies->wounds;
    if (!wounds->count || !have_marks(bodies)) return;
    ash_workshop *const work = bodies->work;
    const ash_field field = terrain_field(bodies->grid);
    work->strips.count = 0;
    size_t done = 0, effort = 0;
    while (done < wounds->count && effort < WORK_A_TICK) {
        const ash_coord wound = wounds->items[done];
        uint64_t ring = field_ring(&field, wound.x, wound.y);
        for (effort++; ring && effort < WORK_A_TICK;) {
            const int side = take_lowest_bit(&ring);
            const int x = wound.x + AROUND[side][0], y = wound.y + AROUND[side][1];
            if (field_contains(&field, x, y) && !(marks_at(bodies, x, y)->seen >> x % STRIP & 1))
                effort += search_from(bodies, x, y);
        }
        done += !ring;
    }
    memmove(wounds->items, wounds->items + done, (wounds->count - done) * sizeof *wounds->items);
    wounds->count -= done;
    for (size_t i = 0; i < work->strips.count; i++)
        *marks_at(bodies, work->strips.items[i].left, work->strips.items[i].y) = (ash_marks){0};
}

void ash_bodies_wound(ash_bodies *bodies, int x, int y) {
    PUSH(bodies, &bodies->wounds, (ash_coord){(uint16_t)x, (uint16_t)y});
}

void ash_bodies_trim_wounds(ash_bodies *bodies, size_t first) {
    const ash_field field = terrain_field(bodies->grid);
    size_t kept = first;
    for (size_t i = first; i < bodies->wounds.count; i++) {
        const ash_coord wound = bodies->wounds.items[i];
        if (field_ring(&field, wound.x, wound.y)) bodies->wounds.items[kept++] = wound;
    }
    bodies->wounds.count = kept;
}
