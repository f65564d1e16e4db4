// Switches, sensors and gates. The connected cells of one material are one switch, and each of them
// holds its state.
//
// A switch reads what was live when the tick began, so all switches change at once, whatever their
// order. Looking at one whose trigger is unchanged does nothing, so only those that are due are
// looked at.
#include "bodies/picture.h"
#include "electricity/circuits.h"

typedef struct whole_switch {
    const ash_material_props *props;
    int state; // That of most of its cells. New cells, or a turning body's, may have another.
    bool mixed, waits;
} whole_switch;

static void gather_conductor(ash_circuits *c, ash_conductor_ref ref) {
    if (ref.conductor->visit == c->visit) return;
    ref.conductor->visit = c->visit;
    conductors_add(c, &c->gathered, ref);
}

static ash_conductor_ref linked(ash_circuits *c, ash_conductor_ref ref, const ash_link *link) {
    return ash_conductor_at(c, ref.chunk->left + link->x, ref.chunk->top + link->y);
}

// Lists the switch's conductors in `gathered`.
static whole_switch gather(ash_circuits *c, ash_conductor_ref first) {
    whole_switch whole = {.props = conductor_props(c, first.conductor)};
    int64_t thrown = 0, armed = 0;
    c->gathered.count = 0;
    gather_conductor(c, first);
    for (size_t i = 0; i < c->gathered.count; i++) {
        const ash_conductor_ref ref = c->gathered.items[i];
        const int state = kind_state(ref.conductor->kind), cells = ref.conductor->cells;
        thrown += state & SWITCH_THROWN ? cells : -cells;
        armed += state & SWITCH_ARMED ? cells : -cells;
        whole.mixed |= ref.conductor->kind != first.conductor->kind;
        whole.waits |= !cell_runs(c->env->grid, ref.chunk->left, ref.chunk->top);
        EACH_LINK(link, ref) {
            const ash_conductor_ref next = linked(c, ref, link);
            if (next.conductor && conductor_props(c, next.conductor) == whole.props)
                gather_conductor(c, next);
        }
    }
    whole.state = (thrown > 0 ? SWITCH_THROWN : 0) | (armed > 0 ? SWITCH_ARMED : 0);
    return whole;
}

static void put_state(uint8_t *motion, int state) {
    *motion = (uint8_t)((*motion & ~SWITCH_MOTION) | state);
}

// A body does not read motion bytes back from the grid, so its own cell is set too.
static void put_state_in_body(const ash_circuits *c, int x, int y, int state) {
    const ash_rigid *body = ash_bodies_at(c->bodies, x, y);
    size_t low = 0, high = body ? body->shown.count : 0;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const ash_shown place = body->shown.items[middle];
        if (place.x == x && place.y == y) {
            put_state(&body->cells[place.cell].plane[PLANE_MOTION], state);
            return;
        }
        if (place.y < y || (place.y == y && place.x < x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
}

static void set_gathered(const ash_circuits *c, int state) {
    ash_grid *const grid = c->env->grid;
    for (size_t i = 0; i < c->gathered.count; i++) {
        const ash_conductor_ref ref = c->gathered.items[i];
        if (kind_state(ref.conductor->kind) == state) continue;
        chunks_mark_dirty(&grid->chunks, ref.chunk->left, ref.chunk->top);
        EACH_CONDUCTOR_CELL(x, y, ref) {
            const ptrdiff_t at = grid_index(grid, x, y);
            put_state(&grid->plane[PLANE_MOTION][at], state);
            if (grid_rank(grid, at) == RANK_BODY) put_state_in_body(c, x, y, state);
        }
    }
}

static bool inputs_are_live(ash_circuits *c, bool all) {
    bool any_live = false, any_dead = false;
    for (size_t i = 0; i < c->gathered.count; i++) {
        const ash_conductor_ref ref = c->gathered.items[i];
        EACH_LINK(link, ref) {
            if (link->type != LINK_INPUT) continue;
            const bool live = conductor_is_live(c, linked(c, ref, link).conductor);
            any_live |= live;
            any_dead |= !live;
        }
    }
    return any_live && !(all && any_dead);
}

// A body rests up to a cell away from what holds it, so it is felt across a gap of one.
static bool feels_touch(const ash_circuits *c, int x, int y, int side) {
    const ash_grid *grid = c->env->grid;
    int next_x = x + SIDE_X[side], next_y = y + SIDE_Y[side];
    const int rank = grid_rank_or_edge(grid, next_x, next_y);
    if (rank_phase(rank) == ASH_POWDER) return true;
    if (rank < RANK_POWDER) {
        next_x += SIDE_X[side];
        next_y += SIDE_Y[side];
    }
    return grid_rank_or_edge(grid, next_x, next_y) == RANK_BODY &&
           (grid_rank(grid, grid_index(grid, x, y)) != RANK_BODY ||
            ash_bodies_at(c->bodies, x, y) != ash_bodies_at(c->bodies, next_x, next_y));
}

static bool cell_senses(const ash_circuits *c, const ash_material_props *props, int x, int y) {
    const ash_grid *grid = c->env->grid;
    if (props->switches.by == TRIGGER_HEAT)
        return grid_felt_heat(grid, c->env->materials, grid_index(grid, x, y)) >
               props->switches.above;
    for (int side = 0; side < SIDE_COUNT; side++)
        if (props->switches.by == TRIGGER_TOUCH
                ? feels_touch(c, x, y, side)
                : rank_is_liquid(grid_rank_or_edge(grid, x + SIDE_X[side], y + SIDE_Y[side])))
            return true;
    return false;
}

static bool senses_matter(const ash_circuits *c, const ash_material_props *props) {
    for (size_t i = 0; i < c->gathered.count; i++) {
        const ash_conductor_ref ref = c->gathered.items[i];
        EACH_CONDUCTOR_CELL(x, y, ref) {
            if (cell_senses(c, props, x, y)) return true;
        }
    }
    return false;
}

static bool is_beside(ash_bounds box, int x, int y) {
    return bounds_hold(bounds_grown(box, 1), x, y) &&
           ((x >= box.left && x <= box.right) || (y >= box.top && y <= box.bottom));
}

static bool senses_character(const ash_circuits *c) {
    EACH_ACTOR(actor, c->characters) {
        const ash_bounds box = actor_box(actor);
        for (size_t i = 0; i < c->gathered.count; i++) {
            const ash_conductor_ref ref = c->gathered.items[i];
            const int left = ref.chunk->left, top = ref.chunk->top;
            if (!bounds_meet(
                    box, (ash_bounds){left - 1, top - 1, left + CHUNK_WIDTH, top + CHUNK_HEIGHT}))
                continue;
            EACH_CONDUCTOR_CELL(x, y, ref) {
                if (is_beside(box, x, y)) return true;
            }
        }
    }
    return false;
}

// Sets `restless` if the trigger can change with no change in the cells.
static bool is_triggered(ash_circuits *c, whole_switch whole, int64_t tick, bool *restless) {
    const int by = whole.props->switches.by;
    if (by == TRIGGER_FLIP) return whole.state & SWITCH_THROWN;
    if (trigger_is_inputs(by)) return inputs_are_live(c, by == TRIGGER_ALL_INPUTS);
    *restless = by == TRIGGER_CLOCK || (by == TRIGGER_TOUCH && senses_character(c));
    if (by == TRIGGER_CLOCK) return tick / whole.props->switches.every % 2;
    return *restless || senses_matter(c, whole.props);
}

// A switch that toggles does so when its trigger ends, so that a row of them counts upwards.
static int next_state(whole_switch whole, bool triggered) {
    if (!whole.props->switches.toggles) return triggered ? SWITCH_THROWN : 0;
    if (triggered) return whole.state | SWITCH_ARMED;
    return whole.state & SWITCH_ARMED ? ~whole.state & SWITCH_THROWN : whole.state;
}

// Returns whether it must be looked at again in the next tick.
static bool work_switch(ash_circuits *c, ash_conductor_ref ref, int64_t tick) {
    const whole_switch whole = gather(c, ref);
    if (whole.waits) return false;
    bool restless = false;
    const int state = next_state(whole, is_triggered(c, whole, tick, &restless));
    if (state == whole.state && !whole.mixed) return restless;
    if (tick % whole.props->switches.every == 0) set_gathered(c, state);
    return true;
}

static void make_due_around_characters(ash_circuits *c) {
    EACH_ACTOR(actor, c->characters) {
        const ash_bounds near =
            bounds_shared(bounds_grown(actor_box(actor), 1), grid_bounds(c->env->grid));
        if (bounds_are_empty(near)) continue;
        for (int band = near.top / CHUNK_HEIGHT; band <= near.bottom / CHUNK_HEIGHT; band++)
            for (int column = near.left / CHUNK_WIDTH; column <= near.right / CHUNK_WIDTH; column++)
                columns_add(&c->bands[band].due, column);
    }
}

static bool work_chunk(ash_circuits *c, ash_circuit_chunk *chunk, int64_t tick) {
    bool due = false;
    for (int i = 0; i < chunk->conductor_count; i++) {
        ash_conductor *const conductor = &chunk->conductors[i];
        if (conductor_props(c, conductor)->switches.on && conductor->visit != c->visit)
            due |= work_switch(c, (ash_conductor_ref){chunk, conductor}, tick);
    }
    return due;
}

void ash_work_switches(ash_circuits *c, int64_t tick) {
    make_due_around_characters(c);
    c->visit++;
    for (int band = 0; band < c->band_count; band++) {
        ash_circuit_band *const sets = &c->bands[band];
        for (int w = 0; w < BAND_WORDS; w++) {
            uint64_t due = sets->due.word[w] & sets->switches.word[w];
            sets->due.word[w] = 0;
            while (due) {
                const int column = w * 64 + take_lowest_bit(&due);
                columns_add_if(&sets->due, column,
                               work_chunk(c, *circuit_chunk(c, column, band), tick));
            }
        }
    }
}

static void switch_cell(ash_circuits *c, int x, int y, ash_switching how) {
    const ash_grid *grid = c->env->grid;
    const ash_material_props *props =
        &c->env->materials->properties[grid_material(grid, grid_index(grid, x, y))];
    if (!flips_by_hand(props)) return;
    const ash_conductor_ref ref = ash_conductor_at(c, x, y);
    if (!ref.conductor || ref.conductor->visit == c->visit) return;
    const int state = gather(c, ref).state;
    const bool thrown = how == SWITCH_FLIP ? !(state & SWITCH_THROWN)
                                           : (how == SWITCH_CLOSE) != props->switches.inverted;
    if (!c->failed) set_gathered(c, (state & SWITCH_ARMED) | (thrown ? SWITCH_THROWN : 0));
}

// A command may be working on a copy of cells from outside the live area. So this labels the few
// chunks that it needs in a cache of its own.
bool ash_switch_by_hand(const ash_circuits *circuits, const ash_shape *shape, ash_switching how) {
    ash_circuits own = {.env = circuits->env, .bodies = circuits->bodies, .visit = 1};
    const ash_bounds box = bounds_shared(ash_shape_bounds(shape), grid_bounds(own.env->grid));
    ash_circuits_start(&own);
    for (int y = box.top; y <= box.bottom && !own.failed; y++) {
        const ash_run run = shape_row_within(shape, box, y);
        for (int x = run.first; x <= run.last; x++)
            if (!shape_has_gap_at(shape, x, y)) switch_cell(&own, x, y, how);
    }
    const bool done = !own.failed;
    ash_circuits_clear(&own);
    return done;
}
