// Arcs: current that jumps from an electrode through the air to the nearest dead conductor.
#include "electricity/arcs.h"

#include <stdlib.h>

enum { ARC_ROUGHNESS = 70, ARC_BRIGHTNESS = 150, CORONA_BRIGHTNESS = 90 };

static void step_path(ash_spark_path *path, int dx, int dy) {
    ash_circuits *const c = path->circuits;
    const ash_grid *grid = c->env->grid;
    const ash_offset at = path->at;
    // Two cells that touch at their corners are a wall.
    if (dx && dy && !spark_passes(grid, at.x + dx, at.y) && !spark_passes(grid, at.x, at.y + dy))
        dx = 0;
    const ash_offset next = {at.x + dx, at.y + dy};
    path->blocked = !spark_passes(grid, next.x, next.y);
    *(path->blocked ? &path->obstacle : &path->at) = next;
    if (path->blocked || c->discharges->sparks.count >= MOST_SPARKS) return;
    PUSH(c, &c->discharges->sparks,
         (ash_spark){next.x + grid->origin.x, next.y + grid->origin.y, (uint8_t)path->brightness,
                     (uint8_t)path->ticks});
}

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

// The middle of each stretch is moved aside, and then the middles of its halves.
void ash_trace_sparks(ash_spark_path *path, ash_offset to) {
    const int dx = to.x - path->at.x, dy = to.y - path->at.y;
    if (max_int(abs(dx), abs(dy)) <= 3) {
        while (!path->blocked && (path->at.x != to.x || path->at.y != to.y))
            step_path(path, sign_of(to.x - path->at.x), sign_of(to.y - path->at.y));
        return;
    }
    const int aside = rng_within(path->rng, path->roughness);
    ash_trace_sparks(path, (ash_offset){path->at.x + (128 * dx - aside * dy) / 256,
                                        path->at.y + (128 * dy + aside * dx) / 256});
    if (!path->blocked) ash_trace_sparks(path, to);
}

bool ash_aim_sparks(ash_spark_path *path, ash_offset to, int smoothing) {
    ash_discharges *const discharges = path->circuits->discharges;
    const size_t first = discharges->sparks.count;
    for (ash_spark_path start = *path; start.roughness >= 0; start.roughness -= smoothing) {
        *path = start;
        discharges->sparks.count = first;
        ash_trace_sparks(path, to);
        if (max_int(abs(path->at.x - to.x), abs(path->at.y - to.y)) <= 1) return true;
    }
    return false;
}

void ash_ignite_fuel(ash_grid *grid, int x, int y) {
    if (!grid_contains(grid, x, y)) return;
    uint8_t *const tag = &grid->plane[PLANE_TAG][grid_index(grid, x, y)];
    if ((*tag & (TAG_FUEL | TAG_BURNING)) != TAG_FUEL) return;
    grid_set_heat_flags(grid, grid->heat_flags | HEAT_FLAG_FIRE);
    *tag |= TAG_BURNING;
    chunks_mark_dirty(&grid->chunks, x, y);
}

void ash_sparks_ignite(ash_circuits *c, size_t first) {
    ash_grid *const grid = c->env->grid;
    for (size_t i = first; i < c->discharges->sparks.count; i++) {
        const ash_spark spark = c->discharges->sparks.items[i];
        const int x = spark.x - grid->origin.x, y = spark.y - grid->origin.y;
        ash_ignite_fuel(grid, x, y);
        for (int side = 0; side < SIDE_COUNT; side++)
            ash_ignite_fuel(grid, x + SIDE_X[side], y + SIDE_Y[side]);
    }
}

void ash_add_arc(ash_circuits *c, ash_offset from, ash_offset to, int ticks) {
    const ash_offset origin = c->env->grid->origin;
    if (c->discharges->arcs.count >= MOST_SPARKS) return;
    PUSH(c, &c->discharges->arcs,
         (ash_arc){to.x + origin.x, to.y + origin.y, from.x + origin.x, from.y + origin.y,
                   (uint8_t)ticks});
    c->search_due = true;
}

// A straight way through the air from a cell of the electrode.
typedef struct ray {
    ash_offset from, to;
    int cost; // The least wins.
    bool conducts;
} ray;

// What this arc itself keeps live was reached in a later wave than the electrode.
static bool attracts(ash_circuits *c, const ash_conductor *electrode, ash_offset at) {
    const ash_grid *grid = c->env->grid;
    if (!grid_contains(grid, at.x, at.y) ||
        !c->env->materials->properties[grid_material(grid, grid_index(grid, at.x, at.y))]
             .electric.on)
        return false;
    const ash_conductor *target = ash_conductor_at(c, at.x, at.y).conductor;
    return target && kind_is_closed(c->env->materials, target->kind) &&
           (!conductor_is_live(c, target) || target->wave > electrode->wave);
}

// A ray that meets no conductor costs more than any that does, and ends at a random length.
static ray cast(ash_circuits *c, const ash_conductor *electrode, ash_offset from, ash_offset step,
                ash_rng *rng) {
    const ash_grid *grid = c->env->grid;
    const int reach = conductor_props(c, electrode)->powered.arcs;
    const int stride = step.x && step.y ? 7 : 5; // In fifths of a cell.
    int steps = 0;
    ash_offset at = from;
    for (; steps * stride <= 5 * reach; steps++) {
        const ash_offset next = {at.x + step.x, at.y + step.y};
        if (!spark_passes(grid, next.x, at.y) && !spark_passes(grid, at.x, next.y) && stride > 5)
            break;
        at = next;
        if (spark_passes(grid, at.x, at.y)) continue;
        if (!steps || !attracts(c, electrode, at)) break;
        return (ray){from, at, steps * stride + rng_below(rng, steps * stride / 2 + 8), true};
    }
    if (!steps) return (ray){.cost = INT32_MAX};
    const int length = 1 + rng_below(rng, min_int(steps, reach / 2 + 1));
    const int aside = rng_within(rng, length / 2);
    const ash_offset to = {from.x + step.x * length - step.y * aside,
                           from.y + step.y * length + step.x * aside};
    return (ray){from, to, ASH_CERTAIN + (int)rng_next(rng), false};
}

static bool is_exposed(const ash_grid *grid, int x, int y) {
    for (int side = 0; side < SIDE_COUNT; side++)
        if (spark_passes(grid, x + SIDE_X[side], y + SIDE_Y[side])) return true;
    return false;
}

void ash_throw_arc(ash_circuits *c, ash_conductor_ref electrode, ash_rng *rng) {
    ray best = {.cost = INT32_MAX};
    EACH_CONDUCTOR_CELL(x, y, electrode) {
        for (int i = is_exposed(c->env->grid, x, y) ? 0 : 9; i < 9; i++) {
            const ash_offset step = {i % 3 - 1, i / 3 - 1};
            if (!step.x && !step.y) continue;
            const ray found = cast(c, electrode.conductor, (ash_offset){x, y}, step, rng);
            if (found.cost < best.cost) best = found;
        }
    }
    if (best.cost == INT32_MAX) return;
    if (best.conducts) ash_add_arc(c, best.from, best.to, ARC_TICKS);
    const size_t first = c->discharges->sparks.count;
    ash_spark_path path = {.circuits = c,
                           .rng = rng,
                           .at = best.from,
                           .roughness = ARC_ROUGHNESS,
                           .brightness = best.conducts ? ARC_BRIGHTNESS : CORONA_BRIGHTNESS,
                           .ticks = ARC_TICKS};
    ash_aim_sparks(&path, best.to, ARC_ROUGHNESS / 2);
    ash_sparks_ignite(c, first);
}
