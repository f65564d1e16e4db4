// A snapshot brings all of a world into the copy. Then each cell, wherever it is kept, gets the
// bytes that follow from its material anew.
#include "ashfall/recast.h"

#include "base/error.h"
#include "bodies/body.h"
#include "bodies/packing.h"
#include "grid/marks.h"
#include "materials/files.h"
#include "rules/heat.h"
#include "world/paging.h"
#include "world/recording.h"
#include "world/snapshot.h"

typedef struct recasting {
    const ash_world *old;
    ash_world *copy;
    bool same_behavior; // The old materials behave as they did.
    ash_error *error;
    uint8_t stains[MAX_STAINS]; // The new index of each old stain, or 0.
} recasting;

static uint8_t life_for(const ash_material_props *was, const ash_material_props *now, int life) {
    if (was->copies != now->copies || !was->life) return now->life;
    return (uint8_t)divide_up(life * now->life, was->life);
}

static int rank_for(const ash_material_props *was, const ash_material_props *now, int rank,
                    bool flies) {
    if (now->rank < RANK_SOLID) return now->rank;
    if (rank == RANK_BODY) return RANK_BODY;
    return flies || rank != was->rank ? now->body.rubble_rank : now->rank;
}

static ash_grid_cell recast_cell(const recasting *r, ash_grid_cell cell, bool flies) {
    const ash_material_props *was = &r->old->materials->properties[cell_material(cell)];
    const ash_material_props *now = &r->copy->materials->properties[cell_material(cell)];
    const int rank = rank_for(was, now, cell_rank(cell), flies), tag = cell.plane[PLANE_TAG];
    const bool same_phase = rank_phase(rank) == rank_phase(cell_rank(cell));
    const int motion = same_phase ? cell.plane[PLANE_MOTION] & ~MOTION_DRAG : rank_falls(rank);
    const bool alight = tag_is_alight(tag) && now->tag & TAG_FUEL;
    const int old_stain = cell.plane[PLANE_STAIN] & STAIN_INDEX_BITS, stain = r->stains[old_stain];
    if (stain != old_stain)
        cell.plane[PLANE_STAIN] =
            (uint8_t)(stain ? (cell.plane[PLANE_STAIN] & MARK_LEVEL_BITS) | stain : 0);
    cell.plane[PLANE_RANK] = (uint8_t)rank;
    cell = cell_with_valid_marks(cell);
    // A cell may differ from a new one of its material, as a snuffed flame does. It must stay so,
    // or the recording that is carried over would not lead to it.
    if (r->same_behavior && was->tag == now->tag) return cell;
    cell.plane[PLANE_MOTION] = (uint8_t)(now->motion | motion);
    cell.plane[PLANE_TAG] = (uint8_t)(now->tag | (tag & TAG_SHADE) | (alight ? TAG_BURNING : 0));
    cell.plane[PLANE_LIFE] = life_for(was, now, cell.plane[PLANE_LIFE]);
    grid_set_heat_flags(&r->copy->grid, r->copy->grid.heat_flags | now->heat.flags);
    return ash_cell_started_at(r->copy->materials, cell, cell_heat(cell));
}

static void recast_chunk(const ash_grid *old, ash_bounds chunk, void *context) {
    const recasting *r = context;
    const bool damages = world_drops_cut_terrain(r->old);
    for (int y = chunk.top; y <= chunk.bottom; y++) {
        for (int x = chunk.left; x <= chunk.right; x++) {
            const ptrdiff_t at = grid_index(old, x, y);
            const int rank = grid_rank(old, at);
            if (rank == RANK_AIR) continue;
            const ash_grid_cell cell = recast_cell(r, grid_get(old, at), false);
            grid_put(&r->copy->grid, at, cell);
            const ash_edit_kind edit = edit_between(rank, cell_rank(cell));
            if (damages && edit != EDIT_FORMED)
                ash_bodies_note_edits(&r->copy->bodies, edit, x, y, 1);
        }
    }
    chunks_mark_dirty(&r->copy->grid.chunks, chunk.left, chunk.top);
}

// A packed page lists its different cells, so only those need recasting.
static ash_status recast_page(void *context, const ash_block *leaf) {
    const recasting *r = context;
    const ash_page *page = leaf_page(leaf);
    ash_block *old;
    const ash_status status = ash_page_fetch(r->old, page->column, page->row, &old, r->error);
    if (!old) return status;
    ash_block *const block = ash_block_make(r->copy->heap, 0, old->size);
    const ash_packed_page *packed =
        block ? memcpy(block_bytes(block), block_bytes(old), old->size) : NULL;
    for (uint32_t i = 0; packed && i < packed->kinds; i++) {
        ash_grid_cell *const cell = &packed_kinds(packed)[i];
        if (cell_has_matter(*cell)) *cell = recast_cell(r, *cell, false);
    }
    const bool kept = block && ash_page_replace(r->copy, page->column, page->row,
                                                leaf_has(leaf, PAGE_BEGUN), block);
    ash_block_release(block);
    ash_block_release(old);
    return kept ? ASH_OK : ash_fail_memory(r->error);
}

static void recast_flight(const recasting *r, const ash_flight *flight) {
    for (size_t i = 0; i < flight->count; i++)
        flight->items[i].cell = recast_cell(r, flight->items[i].cell, true);
}

static ash_status recast_bodies(const recasting *r, ash_error *error) {
    ash_bodies *const bodies = &r->copy->bodies;
    EACH_BODY(body, bodies) {
        const bool was_packed = body->packed;
        if (!ash_body_unpack(bodies, body)) return ash_fail_memory(error);
        for (ash_grid_cell *cell = body->cells; cell < body->cells + body_area(body); cell++) {
            if (!cell_has_matter(*cell)) continue;
            *cell = recast_cell(r, *cell, false);
            if (cell_rank(*cell) != RANK_BODY)
                return ash_fail(error, ASH_ERROR_ARGUMENT,
                                "\"%s\" must stay a solid while a body is made of it",
                                ash_materials_name(r->copy->materials, cell_material(*cell)));
        }
        if (!r->same_behavior) {
            // The body's center of mass may have moved.
            const ash_rigid *old = &r->old->bodies.slots.items[body_slot(bodies, body)];
            ash_body_measure(bodies, body);
            ash_body_rebuild(bodies, body, body_frame(old));
        }
        if (was_packed) ash_body_pack(bodies, body);
    }
    return bodies->env->out_of_memory ? ash_fail_memory(error) : ASH_OK;
}

// Scheduling a command checks it against the new materials. The snapshot then replaces the
// schedule.
static ash_status check_schedule(const recasting *r, ash_error *error) {
    ash_status status = ASH_OK;
    ash_timed_command timed;
    for (size_t at = 0; !status && ash_schedule_next(&r->old->schedule, &at, &timed);)
        status = ash_world_schedule_timed(r->copy, timed, error);
    return status;
}

static ash_status fill_copy(ash_world *world, ash_world *copy, bool same_behavior,
                            ash_error *error) {
    recasting r = {world, copy, same_behavior, error, {0}};
    for (int i = 0; same_behavior && i < MAX_STAINS; i++) r.stains[i] = (uint8_t)i;
    for (int i = world->materials->count - 1; i >= 0; i--) {
        const int stain = world->materials->properties[i].stain;
        if (stain) r.stains[stain] = copy->materials->properties[i].stain;
    }
    const ash_plane_set planes = copy->grid.planes; // More materials may need one more plane.
    // The copy would hide that a failed allocation has left the world half changed.
    if (world->half_restored || world->env.out_of_memory) return ash_fail_memory(error);
    ash_status status = check_schedule(&r, error);
    if (status) return status;
    ash_snapshot *const all = ash_world_snapshot(world, error);
    status = all ? ash_world_restore_unchecked(copy, all, error) : ASH_ERROR_MEMORY;
    ash_snapshot_destroy(all);
    if (status) return status;
    copy->grid.planes |= planes;
    ash_grid_each_filled_chunk(&world->grid, recast_chunk, &r);
    recast_flight(&r, &copy->flight);
    recast_flight(&r, &copy->waiting_flight);
    status = ash_store_each(world->pages, NULL, recast_page, &r);
    return status ? status : recast_bodies(&r, error);
}

// The copy is not recording.
static ash_world *make_copy(ash_world *world, const ash_materials *materials, bool same_behavior,
                            ash_error *error) {
    ash_world_def def = world->def;
    def.materials = materials;
    def.record = false;
    ash_world *const copy = ash_world_create_blank(&def, error);
    if (!copy || !fill_copy(world, copy, same_behavior, error)) return copy;
    ash_world_destroy(copy);
    return NULL;
}

// Gives the copy the world's recording, from a start that is recast too.
static ash_status carry_recording(const ash_world *world, ash_world *copy, ash_error *error) {
    const ash_snapshot *const old_start = ash_recording_start(world->recording);
    ash_snapshot *start = NULL;
    if (old_start) {
        ash_world_def def = world->def;
        def.threads = 1;
        def.record = false;
        ash_world *const then = ash_world_create_blank(&def, NULL);
        ash_world *const recast = then && !ash_world_restore_unchecked(then, old_start, NULL)
                                      ? make_copy(then, copy->materials, true, NULL)
                                      : NULL;
        start = recast ? ash_world_snapshot(recast, NULL) : NULL;
        ash_world_destroy(recast);
        ash_world_destroy(then);
        if (!start) return ash_fail_memory(error);
    }
    copy->recording = ash_recording_copy(copy->heap, world->recording, start);
    copy->def.record = true;
    ash_snapshot_destroy(start);
    return copy->recording ? ASH_OK : ash_fail_memory(error);
}

static bool sinks_in(int rank, int fluid) {
    return fluid < (rank < RANK_AIR ? rank : rank & RANK_WEIGHT);
}

// With very many weights, neighbors share a rank, so new materials can reorder the old ones.
static bool keeps_rank_order(const ash_materials *table, const ash_materials *old) {
    const ash_material_props *const now = table->properties, *const was = old->properties;
    for (int m = 0; m < old->count; m++) {
        const bool solid = was[m].rank >= RANK_BODY;
        const int before = solid ? was[m].body.rubble_rank : was[m].rank;
        const int after = solid ? now[m].body.rubble_rank : now[m].rank;
        for (int fluid = 0; fluid < old->count; fluid++) {
            if (was[fluid].rank < RANK_POWDER &&
                sinks_in(before, was[fluid].rank) != sinks_in(after, now[fluid].rank))
                return false;
        }
    }
    return true;
}

// The wind lifts the powders up to a rank that depends on the whole table.
static bool keeps_dust(const ash_world *world, const ash_world *copy) {
    for (int m = 0; m < world->materials->count; m++) {
        const ash_material_props *was = &world->materials->properties[m],
                                 *now = &copy->materials->properties[m];
        if ((was->body.rubble_rank <= world->currents.dust_rank) !=
            (now->body.rubble_rank <= copy->currents.dust_rank))
            return false;
    }
    return true;
}

// The old materials behave the same if only looks differ, or if the table only adds to them.
static ash_status compare_tables(const ash_materials *table, const ash_materials *old,
                                 bool *same_behavior, ash_error *error) {
    ash_text now = {.allocator = &old->allocator}, was = now;
    ash_materials_write(table, "", &now);
    ash_materials_write(old, "", &was);
    const bool written = !now.out_of_memory && !was.out_of_memory;
    *same_behavior = ash_materials_hash(table) == ash_materials_hash(old) ||
                     (written && now.bytes.count >= was.bytes.count &&
                      !memcmp(now.bytes.items, was.bytes.items, was.bytes.count) &&
                      keeps_rank_order(table, old));
    ash_release(&old->allocator, now.bytes.items);
    ash_release(&old->allocator, was.bytes.items);
    return written ? ASH_OK : ash_fail_memory(error);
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
    bool same_behavior;
    if (compare_tables(materials, world->materials, &same_behavior, error)) return NULL;
    ash_world *const copy = make_copy(world, materials, same_behavior, error);
    if (!copy || !world->recording) return copy;
    same_behavior = same_behavior && keeps_dust(world, copy);
    if (!(same_behavior ? carry_recording(world, copy, error)
                        : ash_world_start_recording(copy, error)))
        return copy;
    ash_world_destroy(copy);
    return NULL;
}
