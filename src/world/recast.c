// A snapshot brings all of a world into the copy. Then each cell, wherever it is kept, gets the
// bytes that follow from its material anew.
#include "ashfall/recast.h"

#include "base/error.h"
#include "bodies/parts.h"
#include "rules/heat.h"
#include "world/snapshot.h"

typedef struct recasting {
    const ash_world *old;
    ash_world *copy;
} recasting;

static uint8_t life_for(const ash_substance *was, const ash_substance *now, int life) {
    if (was->copies != now->copies || !was->life) return now->life;
    return (uint8_t)divide_up(life * now->life, was->life);
}

static int rank_for(const ash_substance *was, const ash_substance *now, int rank, bool flies) {
    if (now->rank < RANK_SOLID) return now->rank;
    if (rank == RANK_BODY) return RANK_BODY;
    return flies || rank != was->rank ? now->body.rubble_rank : now->rank;
}

static ash_grid_cell recast_cell(const recasting *r, ash_grid_cell cell, bool flies) {
    const ash_substance *was = &r->old->materials->substances[cell_material(cell)];
    const ash_substance *now = &r->copy->materials->substances[cell_material(cell)];
    const int rank = rank_for(was, now, cell_rank(cell), flies), tag = cell.plane[PLANE_TAG];
    const bool same_phase = rank_phase(rank) == rank_phase(cell_rank(cell));
    const int motion = same_phase ? cell.plane[PLANE_MOTION] & ~MOTION_DRAG : rank_falls(rank);
    const bool alight = tag_is_alight(tag) && now->tag & TAG_FUEL;
    cell.plane[PLANE_RANK] = (uint8_t)rank;
    cell.plane[PLANE_MOTION] = (uint8_t)(now->motion | motion);
    cell.plane[PLANE_TAG] = (uint8_t)(now->tag | (tag & TAG_SHADE) | (alight ? TAG_BURNING : 0));
    cell.plane[PLANE_LIFE] = life_for(was, now, cell.plane[PLANE_LIFE]);
    grid_set_heat_flags(&r->copy->grid, r->copy->grid.heat_flags | now->heat.flags);
    return ash_cell_started_at(r->copy->materials, cell, cell_heat(cell));
}

static void recast_chunk(const ash_grid *old, ash_bounds chunk, void *context) {
    const recasting *r = context;
    const bool wounds = r->old->def.collapse && r->old->tick > 0; // As for a brush.
    for (int y = chunk.top; y <= chunk.bottom; y++) {
        for (int x = chunk.left; x <= chunk.right; x++) {
            const ptrdiff_t at = grid_index(old, x, y);
            const int rank = grid_rank(old, at);
            if (rank == RANK_AIR) continue;
            const ash_grid_cell cell = recast_cell(r, grid_get(old, at), false);
            grid_put(&r->copy->grid, at, cell);
            if (wounds && rank >= RANK_SOLID && rank > cell_rank(cell))
                ash_bodies_wound(&r->copy->bodies, x, y);
        }
    }
    chunks_mark_dirty(&r->copy->grid.chunks, chunk.left, chunk.top);
}

static ash_status recast_bodies(const recasting *r, ash_error *error) {
    ash_bodies *const bodies = &r->copy->bodies;
    EACH_BODY(body, bodies) {
        for (ash_grid_cell *cell = body->cells; cell < body->cells + body_area(body); cell++) {
            if (!cell_has_matter(*cell)) continue;
            *cell = recast_cell(r, *cell, false);
            if (cell_rank(*cell) != RANK_BODY)
                return ash_fail(error, ASH_ERROR_ARGUMENT,
                                "\"%s\" must stay a solid while a body is made of it",
                                ash_materials_name(r->copy->materials, cell_material(*cell)));
        }
        // Its center of mass may have moved.
        const ash_rigid *old = &r->old->bodies.slots.items[body_slot(bodies, body)];
        ash_body_rebuild(bodies, body, body_frame(old));
    }
    return bodies->starved ? ash_fail_memory(error) : ASH_OK;
}

// Planning a command checks it against the new materials. The snapshot then replaces the plan.
static ash_status check_schedule(const recasting *r, ash_error *error) {
    ash_status status = ASH_OK;
    ash_errand errand;
    for (size_t at = 0; !status && ash_schedule_next(&r->old->schedule, &at, &errand);)
        status = ash_world_plan(r->copy, errand, error);
    return status;
}

static ash_status fill_copy(ash_world *world, ash_world *copy, ash_error *error) {
    recasting r = {world, copy};
    const ash_plane_set planes = copy->grid.planes; // More materials may need one more.
    // The copy would hide that a failed allocation has left the world half changed.
    if (world->half_restored || world->bodies.starved) return ash_fail_memory(error);
    ash_status status = check_schedule(&r, error);
    if (status) return status;
    ash_snapshot *const all = ash_world_snapshot(world, error);
    status = all ? ash_world_put_back(copy, all, error) : ASH_ERROR_MEMORY;
    ash_snapshot_destroy(all);
    if (status) return status;
    copy->grid.planes |= planes;
    ash_grid_each_filled_chunk(&world->grid, recast_chunk, &r);
    ash_bodies_trim_wounds(&copy->bodies, world->bodies.wounds.count);
    for (size_t i = 0; i < copy->flight.count; i++)
        copy->flight.items[i].cell = recast_cell(&r, copy->flight.items[i].cell, true);
    status = recast_bodies(&r, error);
    return status || !world->recording ? status : ash_world_start_recording(copy, error);
}

static bool starts_with(const ash_materials *table, const ash_materials *start) {
    for (ash_material m = 0; m < start->count; m++)
        if (ash_materials_find(table, ash_materials_name(start, m)) != m) return false;
    return true;
}

ash_world *ash_world_recast(ash_world *world, const ash_materials *materials, ash_error *error) {
    if (!world || !materials || !starts_with(materials, world->materials)) {
        ash_fail(error, ASH_ERROR_ARGUMENT,
                 "recasting needs a world, and materials that start with its own");
        return NULL;
    }
    ash_world_def def = world->def;
    def.materials = materials;
    def.record = false;
    ash_world *const copy = ash_world_create(&def, error);
    if (!copy || !fill_copy(world, copy, error)) return copy;
    ash_world_destroy(copy);
    return NULL;
}
