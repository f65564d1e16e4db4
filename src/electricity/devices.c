// What live cells do, by their material's `powered` keys.
#include "electricity/circuits.h"

// A cell closes this share of the gap to its powered temperature in a tick, and one that is
// scorched this share.
enum { HEATING_DIVISOR = 8, SCORCHING_DIVISOR = 2 };

enum { JET_SPEED = 4 * FLY_CELL, JET_SCATTER = FLY_CELL / 4 };

// How far a pump pushes through liquid, in cells.
enum { LONGEST_PUSH = 1024 };

// A live cell.
typedef struct device {
    ash_circuits *circuits;
    ash_grid *grid;
    const ash_material_props *props;
    int x, y;
    ptrdiff_t at;
    ash_rng rng;
    bool scorches;
} device;

static void add_heat_flags(ash_grid *grid, int flags) {
    if (flags & ~grid->heat_flags) grid_set_heat_flags(grid, grid->heat_flags | flags);
}

static void bring_towards(ash_grid *grid, int x, int y, int wanted, int divisor) {
    add_heat_flags(grid, HEAT_FLAG_SOURCE);
    const ptrdiff_t at = grid_index(grid, x, y);
    const int heat = grid_heat(grid, at), step = (wanted - heat) / divisor;
    if (!step) return;
    grid_put_heat(grid, at, heat + step);
    chunks_mark_dirty(&grid->chunks, x, y);
}

// Whether a cell would light or melt below a heat. Circuits do not harm their own parts, nor boil
// the liquid that they lie in.
static inline bool can_scorch(const ash_env *env, int x, int y, int heat) {
    const ash_grid *grid = env->grid;
    if (!grid_contains(grid, x, y)) return false;
    const ash_material_props *props =
        &env->materials->properties[grid_material(grid, grid_index(grid, x, y))];
    return (props->rank >= RANK_POWDER ? props->heat.high : props->heat.ignites) < heat &&
           props->heat.conducts && !props->heat.constant && !props->electric.on;
}

static bool touches_scorchable(const ash_circuits *c, ash_conductor_ref ref) {
    const int heat = conductor_props(c, ref.conductor)->powered.scorches;
    if (!heat) return false;
    EACH_CONDUCTOR_CELL(x, y, ref) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            const int next_x = x + SIDE_X[side], next_y = y + SIDE_Y[side];
            // Most neighbors are parts of the circuit, which the window shows more quickly.
            if (!ref.chunk->window
                     .kinds[next_y - ref.chunk->top + 1][next_x - ref.chunk->left + 1] &&
                can_scorch(c->env, next_x, next_y, heat))
                return true;
        }
    }
    return false;
}

bool ash_find_scorching(const ash_circuits *c, ash_circuit_chunk *chunk) {
    bool changed = false;
    for (int i = 0; i < chunk->conductor_count; i++) {
        ash_conductor *const conductor = &chunk->conductors[i];
        const bool scorches = touches_scorchable(c, (ash_conductor_ref){chunk, conductor});
        changed |= scorches != conductor->scorches;
        conductor->scorches = scorches;
    }
    return changed;
}

static void scorch(device *d) {
    const int heat = d->props->powered.scorches;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const int x = d->x + SIDE_X[side], y = d->y + SIDE_Y[side];
        if (cell_runs(d->grid, x, y) && can_scorch(d->circuits->env, x, y, heat) &&
            grid_felt_heat(d->grid, d->circuits->env->materials, grid_index(d->grid, x, y)) < heat)
            bring_towards(d->grid, x, y, heat, SCORCHING_DIVISOR);
    }
}

static ash_grid_cell new_cell(device *d, ash_material material) {
    const ash_materials *materials = d->circuits->env->materials;
    add_heat_flags(d->grid, materials->properties[material].heat.flags);
    return cell_make(materials, material, &d->rng);
}

static void emit(device *d) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        const int x = d->x + SIDE_X[side], y = d->y + SIDE_Y[side];
        if (cell_runs(d->grid, x, y) && grid_rank_or_edge(d->grid, x, y) == RANK_AIR &&
            rng_chance(&d->rng, d->props->powered.chance))
            grid_set(d->grid, x, y, new_cell(d, d->props->powered.emits));
    }
}

static void change(device *d) {
    const ash_material material = outcome_pick(&d->props->powered.becomes, &d->rng);
    if (material == ASH_NO_MATERIAL) return;
    ash_grid_cell cell = new_cell(d, material);
    if (grid_has_heat(d->grid) && !cell_heat(cell))
        cell = cell_with_heat(cell, grid_heat(d->grid, d->at));
    if (d->circuits->env->currents->rules->notes_edits) {
        const ash_edit_kind edit = edit_between(grid_rank(d->grid, d->at), cell_rank(cell));
        ash_bodies_note_edits(d->circuits->bodies, edit, d->x, d->y, 1);
        flag_if_formed(d->grid, d->at, &cell);
    }
    grid_set(d->grid, d->x, d->y, cell);
}

// A place, and the step that led to it.
typedef struct heading {
    int x, y, dx, dy;
} heading;

static int rank_ahead(const ash_grid *grid, heading h) {
    const int x = h.x + h.dx, y = h.y + h.dy;
    return cell_runs(grid, x, y) ? grid_rank_or_edge(grid, x, y) : RANK_ANCHOR;
}

static heading stepped(heading h) {
    return (heading){h.x + h.dx, h.y + h.dy, h.dx, h.dy};
}

// Goes on through liquid, and turns aside where it must, until there is gas ahead.
static bool find_outlet(device *d, heading *h) {
    for (int steps = 0; steps < LONGEST_PUSH; steps++) {
        if (steps && rank_ahead(d->grid, *h) >= RANK_POWDER) {
            const int turn = rng_below(&d->rng, 2) ? 1 : -1;
            *h = (heading){h->x, h->y, -h->dy * turn, h->dx * turn};
            if (rank_ahead(d->grid, *h) >= RANK_POWDER) *h = (heading){h->x, h->y, -h->dx, -h->dy};
        }
        const int rank = rank_ahead(d->grid, *h);
        if (!rank_is_liquid(rank)) return rank <= RANK_AIR;
        *h = stepped(*h);
    }
    return false;
}

// Takes the liquid behind this cell out at the pump's far side: as a jet if there is air there, or
// else at the end of the liquid that it pushes.
static void pump(device *d) {
    static const ash_side sides[] = {[PUMPS_UP] = SIDE_ABOVE,
                                     [PUMPS_DOWN] = SIDE_BELOW,
                                     [PUMPS_LEFT] = SIDE_LEFT,
                                     [PUMPS_RIGHT] = SIDE_RIGHT};
    ash_grid *const grid = d->grid;
    const ash_side side = sides[d->props->powered.pumps];
    heading h = {d->x, d->y, SIDE_X[side], SIDE_Y[side]};
    const int from_x = h.x - h.dx, from_y = h.y - h.dy;
    if (!rank_is_liquid(rank_ahead(grid, (heading){h.x, h.y, -h.dx, -h.dy}))) return;
    while (grid_contains(grid, h.x + h.dx, h.y + h.dy) &&
           grid_material(grid, grid_index(grid, h.x + h.dx, h.y + h.dy)) ==
               grid_material(grid, d->at))
        h = stepped(h);
    const bool jets = rank_ahead(grid, h) <= RANK_AIR;
    ash_flight *const flight = d->circuits->env->flight;
    if (!find_outlet(d, &h) || !RESERVE(d->circuits, flight, 1)) return;
    h = stepped(h);
    ash_grid_cell liquid = grid_get(grid, grid_index(grid, from_x, from_y));
    liquid.plane[PLANE_MOTION] = (liquid.plane[PLANE_MOTION] & MOTION_DRAG) | SPEED_NEW;
    if (jets) {
        const int vx = h.dx * JET_SPEED + rng_within(&d->rng, JET_SCATTER);
        const int vy = h.dy * JET_SPEED + rng_within(&d->rng, JET_SCATTER);
        flight->items[flight->count++] = flyer_make(liquid, h.x, h.y, vx, vy);
        grid_set(grid, from_x, from_y, (ash_grid_cell){{0}});
    } else {
        grid_set(grid, from_x, from_y, grid_get(grid, grid_index(grid, h.x, h.y)));
        grid_set(grid, h.x, h.y, liquid);
    }
}

static void work_cell(device *d) {
    if (d->props->powered.heat)
        bring_towards(d->grid, d->x, d->y, d->props->powered.heat, HEATING_DIVISOR);
    if (d->scorches) scorch(d);
    if (d->props->powered.emits) emit(d);
    if (!rng_chance(&d->rng, d->props->powered.chance)) return;
    if (d->props->powered.ignites) ash_ignite_fuel(d->grid, d->x, d->y);
    if (d->props->powered.pumps) pump(d);
    if (d->props->powered.changes) change(d);
}

static void work_conductor(ash_circuits *c, ash_conductor_ref ref, int64_t tick) {
    if (!cell_runs(c->env->grid, ref.chunk->left, ref.chunk->top)) return;
    const uint64_t key = random_mix(c->env->key, HEAT_FLAG_ELECTRIC);
    device d = {.circuits = c, .grid = c->env->grid, .props = conductor_props(c, ref.conductor)};
    // What only an arc makes live does not, or a lightning rod would burn the roof that it guards.
    d.scorches = ref.conductor->scorches && ref.conductor->wave == c->first_wave;
    EACH_CONDUCTOR_CELL(x, y, ref) {
        d.x = x;
        d.y = y;
        d.at = grid_index(d.grid, x, y);
        d.rng = (ash_rng){random_at(key, x + c->origin.x, y + c->origin.y)};
        // An earlier pump may have moved the cell.
        if (grid_material(d.grid, d.at) == (ref.conductor->kind & KIND_MATERIAL)) work_cell(&d);
    }
    if (d.props->powered.arcs && tick % ARC_TICKS == 0) ash_throw_arc(c, ref, &d.rng);
}

void ash_work_devices(ash_circuits *c, int64_t tick) {
    for (size_t i = 0; i < c->devices.count; i++) work_conductor(c, c->devices.items[i], tick);
}
