// What the rules take for granted of a world, beyond the range of each value.
#include "bodies/packing.h"
#include "save/save.h"
#include "world/limit.h"

// Each of these returns what is wrong, or NULL.

static const char *fault_in_flight(const ash_flight *flight, ash_bounds area) {
    for (size_t i = 0; i < flight->count; i++) {
        const ash_flyer *flyer = &flight->items[i];
        if (!bounds_hold(area, flyer->x >> FLY_SHIFT, flyer->y >> FLY_SHIFT))
            return "a cell in flight is outside the world";
        if (!cell_has_matter(flyer->cell) || cell_rank(flyer->cell) >= RANK_BODY)
            return "a cell in flight is air or a solid";
    }
    return NULL;
}

static const char *fault_in_cells(const ash_rigid *body) {
    size_t count = 0;
    for (size_t i = 0; i < body_run_count(body); i++) {
        const ash_grid_cell cell = body_run(body, i).cell;
        if (!cell_has_matter(cell)) continue;
        if (cell_rank(cell) != RANK_BODY) return "a body has a loose cell";
        count++;
    }
    return count ? NULL : "a body has no cells";
}

static bool is_turn(ash_transform frame) {
    return fabs(dot(frame.turn, frame.turn) - 1) < 1e-6;
}

// Whether the places are in the grid, in order row by row, and each there once.
static bool are_places(const ash_grid *grid, const ash_rigid *body, const ash_shown_list *list) {
    ptrdiff_t last = -1;
    for (size_t i = 0; i < list->count; i++) {
        const ash_shown place = list->items[i];
        if (!grid_contains(grid, place.x, place.y) || place.cell >= body_area(body) ||
            grid_index(grid, place.x, place.y) <= last)
            return false;
        last = grid_index(grid, place.x, place.y);
    }
    return true;
}

static const char *fault_in_body(const ash_grid *grid, const ash_rigid *body) {
    const ash_body_state *is = &body->state;
    if (!is_turn(is->drawn) || !is_turn(is->drawn_for) || !is_turn(is->rest))
        return "a body is stretched";
    if (!are_places(grid, body, &body->shown) || !are_places(grid, body, &body->hidden))
        return "a body's picture is out of order";
    return is->generation ? fault_in_cells(body) : "a body has no handle";
}

// Needs the body's center and extent, which a refresh computes.
static const char *fault_in_picture(const ash_grid *grid, const ash_rigid *body) {
    const ash_transform frame = body_frame(body);
    const ash_point center = body->derived.center;
    if (length_of(minus(frame_apply(frame, center), frame_apply(body->state.drawn, center))) >
        4 * ASH_MAX_SPEED)
        return "a body is far from its picture";
    for (size_t i = 0; i < body->shown.count; i++) {
        const ash_shown place = body->shown.items[i];
        if (grid_rank(grid, grid_index(grid, place.x, place.y)) != RANK_BODY ||
            !cell_has_matter(body->cells[place.cell]) ||
            !bounds_hold(bounds_grown(body->extent, 2), place.x, place.y))
            return "a body's picture is not what the grid holds";
    }
    return NULL;
}

static bool is_fixed(const ash_bodies *bodies, const ash_joint_end *end) {
    if (!end->body) return end->x < 0 || grid_contains(bodies->env->grid, end->x, end->y);
    const ash_rigid *body = ash_bodies_find(bodies, end->body);
    return body && end->x >= 0 && end->x < body->state.width && end->y >= 0 &&
           end->y < body->state.height;
}

static const char *fault_in_joints(const ash_bodies *bodies) {
    ash_joint last = 0;
    for (size_t i = 0; i < bodies->joints.count; i++) {
        const ash_joint_state *joint = &bodies->joints.items[i];
        if (joint->handle <= last || joint->handle > bodies->last_joint)
            return "its joints are out of order";
        if (!joint->ends[0].body || !is_fixed(bodies, &joint->ends[0]) ||
            !is_fixed(bodies, &joint->ends[1]))
            return "a joint is fixed to nothing";
        if (joint->ends[0].body == joint->ends[1].body) return "a body is joined to itself";
        last = joint->handle;
    }
    return NULL;
}

static const char *fault_in_parts(const ash_world *world) {
    const ash_bodies *bodies = &world->bodies;
    EACH_BODY(body, bodies) {
        const char *const fault = fault_in_body(&world->grid, body);
        if (fault) return fault;
    }
    for (size_t i = 0; i < bodies->edits.count; i++) {
        const ash_terrain_edit edit = bodies->edits.items[i];
        const int last =
            edit.cells ? (edit.x | (CHUNK_WIDTH - 1)) - __builtin_clzll(edit.cells) : 0;
        if (!grid_contains(&world->grid, max_int(edit.x, last), edit.y))
            return "a change to the terrain is outside the world";
    }
    EACH_ACTOR(actor, &world->characters) {
        if (!actor->generation || !ash_actor_is_valid(actor, world->materials))
            return "a character is impossible";
    }
    if (!ash_shots_are_valid(&world->combat)) return "a shot is impossible";
    if (!ash_lights_are_sound(&world->lights, world->materials->count))
        return "a light or a backdrop is impossible";
    if (!ash_currents_are_sound(&world->currents)) return "its currents overlap, or are outside it";
    const ash_offset origin = world->grid.origin;
    if (world->def.endless ? (origin.x | origin.y) % PAGE_SIDE : origin.x || origin.y)
        return "its live area is in an impossible place";
    const char *fault = fault_in_flight(&world->flight, world_bounds(world));
    if (!fault) fault = fault_in_flight(&world->waiting_flight, world_extent(world));
    return fault ? fault : fault_in_joints(bodies);
}

static void count_body_cells(const ash_grid *grid, ash_bounds chunk, void *count) {
    size_t found = 0;
    for (int y = chunk.top; y <= chunk.bottom; y++)
        for (int x = chunk.left; x <= chunk.right; x++)
            found += grid_rank(grid, grid_index(grid, x, y)) == RANK_BODY;
    *(size_t *)count += found;
}

static const char *fault_in_pictures(const ash_world *world) {
    size_t shown = 0, in_grid = 0;
    EACH_BODY(body, &world->bodies) {
        const char *const fault = fault_in_picture(&world->grid, body);
        if (fault) return fault;
        shown += body->shown.count;
    }
    ash_grid_each_filled_chunk(&world->grid, count_body_cells, &in_grid);
    return shown == in_grid ? NULL : "the grid has cells of a body that is not there";
}

bool ash_world_is_consistent(const ash_world *world) {
    return !world->half_restored && !fault_in_parts(world) && !fault_in_pictures(world);
}

static bool refresh(ash_world *world, const ash_record *record, void *item) {
    EACH_MEMBER(member, record) {
        if (!member_has_items(member) || !member->items->refresh) continue;
        const ash_list list = member_list(member, item);
        for (size_t i = 0; i < list.count; i++)
            if (!refresh(world, member->items, list.items + i * member->items->size)) return false;
    }
    return record->refresh(world, item, UINT64_MAX);
}

void ash_open_finish(ash_unpacker *in, ash_world *world) {
    if (!unpack_ok(in)) return;
    ash_refresh_running(world);
    const char *fault = fault_in_parts(world);
    if (!fault &&
        !(ash_bodies_create_scratch(&world->bodies) && refresh(world, &ash_world_record, world))) {
        ash_unpack_fail_memory(in);
        return;
    }
    if (!fault) fault = fault_in_pictures(world);
    if (fault) ash_unpack_refuse(in, "%s", fault);
}
