#include "world/anywhere.h"

#include "base/error.h"
#include "bodies/joints.h"
#include "bodies/packing.h"
#include "bodies/rebase.h"
#include "bodies/scratch.h"
#include "world/limit.h"
#include "world/live_area.h"
#include "world/paging.h"

// What a blast or a breaking body may touch beyond its own bounds.
enum { SURROUNDINGS = PAGE_SIDE };

void ash_place_events(ash_world *world, size_t first) {
    for (size_t i = first; i < world->next_events.count; i++) {
        world->next_events.items[i].x += (float)world->grid.origin.x;
        world->next_events.items[i].y += (float)world->grid.origin.y;
    }
}

static ash_command in_grid(const ash_command *command, const ash_grid *grid) {
    ash_command local = *command;
    local.shape = shape_in_grid(command->shape, grid);
    EACH_FIELD(field, command->kind) {
        if (!field->position) continue;
        float *const place = field_place(field, &local);
        place[0] -= (float)grid->origin.x;
        place[1] -= (float)grid->origin.y;
    }
    return local;
}

static ash_status apply_here(const ash_call *call) {
    ash_world *const world = call->world;
    const ash_command_type *type = &ash_command_types[call->command->kind];
    const ash_command command = in_grid(call->command, &world->grid);
    const ash_call local = {world, &command, call->made, call->error};
    const size_t first_event = world->next_events.count;
    const int old_heat_flags = world->grid.heat_flags;
    grid_set_heat_flags(&world->grid,
                        old_heat_flags | (type->heat_flags ? type->heat_flags(&local) : 0));
    const ash_status status = type->apply(&local);
    if (status) grid_set_heat_flags(&world->grid, old_heat_flags);
    ash_place_events(world, first_event);
    return status;
}

// What a world has set aside while a window stands in for its grid, and the window at other times.
typedef struct window {
    ash_grid grid;
    ash_broadphase broadphase;
    ash_circuits circuits;
    ash_flow_regions regions;
    ash_flight flight;
    bool currents;
} window;

#define SWAP(type, a, b)                                                                           \
    do {                                                                                           \
        const type kept = (a);                                                                     \
        (a) = (b);                                                                                 \
        (b) = kept;                                                                                \
    } while (0)

static bool meets(ash_bounds picture, const void *area) {
    return bounds_meet(picture, *(const ash_bounds *)area);
}

// The bodies that meet the window lose their pictures, and the others keep theirs unseen. Returns
// what it has added to their positions.
static ash_offset swap_grids(ash_world *world, window *other, ash_bounds window_area) {
    const ash_offset origin = world->grid.origin;
    const ash_offset by = {origin.x - other->grid.origin.x, origin.y - other->grid.origin.y};
    const size_t first_event = world->next_events.count;
    ash_joints_check(&world->bodies);
    ash_place_events(world, first_event);
    const ash_bounds shared = bounds_moved(window_area, -origin.x, -origin.y);
    ash_bodies_erase_if(&world->bodies, meets, &shared);
    ash_world_translate(world, by);
    grid_set_heat_flags(&other->grid, other->grid.heat_flags | world->grid.heat_flags);
    other->grid.planes |= world->grid.planes;
    SWAP(ash_grid, world->grid, other->grid);
    SWAP(ash_broadphase, world->bodies.scratch->broadphase, other->broadphase);
    SWAP(ash_circuits, world->circuits, other->circuits);
    SWAP(ash_flow_regions, world->currents.regions, other->regions);
    SWAP(ash_flight, world->flight, other->flight);
    SWAP(bool, world->currents.enabled, other->currents);
    return by;
}

static bool has_changed(const ash_grid *grid, ash_bounds page) {
    for (int band = page.top / CHUNK_HEIGHT; band <= page.bottom / CHUNK_HEIGHT; band++) {
        const ash_columns touched = ash_chunks_touched(&grid->chunks, band);
        if (columns_has(&touched, page.left / CHUNK_WIDTH)) return true;
    }
    return false;
}

static void write_back(ash_world *world, const ash_grid *from) {
    ash_grid *const live = &world->grid;
    EACH_PAGE(column, row, grid_area(from)) {
        if (!has_changed(from, page_part_in(from, column, row))) continue;
        ash_page_read(world, from, column, row, NULL);
        if (ash_page_put(world, live, column, row, false))
            ash_wake_matter(live, page_part_in(live, column, row));
        if (!bounds_cover(grid_area(live), page_bounds(column, row)))
            world->env.out_of_memory |= !ash_page_store(world, column, row);
    }
}

// The cells in flight stay as they are, and those that the command adds are moved afterwards.
static ash_status apply_with(const ash_call *call, window *w) {
    ash_world *const world = call->world;
    const ash_bounds area = grid_area(&w->grid);
    const size_t first_edit = world->bodies.edits.count;
    swap_grids(world, w, area);
    ash_bodies_show(&world->bodies);
    const ash_status status = apply_here(call);
    const ash_offset by = swap_grids(world, w, area);
    write_back(world, &w->grid);

    // Outside the live area a world is only being drawn, and nothing that is cut loose falls.
    ash_translate_edits(&world->bodies, first_edit, grid_part_of(&w->grid, grid_area(&world->grid)),
                        by);
    const size_t added = w->flight.count;
    if (added && RESERVE(&world->bodies, &world->flight, added) &&
        RESERVE(&world->bodies, &world->waiting_flight, world->flight.count + added)) {
        ash_translate_flyers(w->flight.items, added, by);
        memcpy(world->flight.items + world->flight.count, w->flight.items,
               added * sizeof *w->flight.items);
        world->flight.count += added;
        ash_park_flyers(world);
    }
    ash_bodies_show(&world->bodies);
    return status;
}

static ash_status apply_with_bodies(const ash_call *call, window *w) {
    if (!ash_unpack_bodies_for(call->world, grid_area(&w->grid)))
        return ash_fail_memory(call->error);
    const ash_status status = apply_with(call, w);
    ash_bodies_pack_parked(&call->world->bodies);
    return status;
}

// A game draws many pages for each move, and each would shift every body there and back.
static ash_status apply_without_bodies(const ash_call *call, window *w) {
    ash_world *const world = call->world;
    const ash_bodies all = world->bodies;
    world->bodies = (ash_bodies){.env = all.env, .scratch = all.scratch};
    const ash_status status = apply_with(call, w);
    ash_release(&world->def.allocator, world->bodies.edits.items);
    world->bodies = all;
    return status;
}

static bool only_changes_cells(ash_command_kind kind) {
    return kind == ASH_COMMAND_DRAW || kind == ASH_COMMAND_PASTE || kind == ASH_COMMAND_IGNITE ||
           kind == ASH_COMMAND_TINT || kind == ASH_COMMAND_HEAT ||
           kind == ASH_COMMAND_SET_TEMPERATURE;
}

static bool may_affect_bodies(const ash_call *call, ash_bounds window_area) {
    const ash_world *world = call->world;
    const ash_bodies *bodies = &world->bodies;
    const ash_bounds area = bounds_moved(window_area, -world->grid.origin.x, -world->grid.origin.y);
    if (!only_changes_cells(call->command->kind) || bounds_meet(area, world_bounds(world)) ||
        ash_any_body_in(world, window_area))
        return true;
    for (size_t i = 0; i < bodies->joints.count; i++) {
        const ash_joint_end *end = &bodies->joints.items[i].ends[1];
        if (!end->body &&
            bounds_hold(bounds_grown(area, 1), floor_int(end->at.x), floor_int(end->at.y)))
            return true;
    }
    return false;
}

static ash_status apply_in_window(const ash_call *call, ash_bounds area) {
    ash_world *const world = call->world;
    const ash_allocator *allocator = &world->def.allocator;
    window w = {.circuits = world_new_circuits(world)};
    ash_status status = ash_window_fill(world, area, &w.grid, call->error);
    if (!status && !(ash_bodies_create_scratch(&world->bodies) &&
                     ash_broadphase_init(&w.broadphase, &w.grid, allocator)))
        status = ash_fail_memory(call->error);
    if (!status)
        status = may_affect_bodies(call, grid_area(&w.grid)) ? apply_with_bodies(call, &w)
                                                             : apply_without_bodies(call, &w);
    ash_circuits_clear(&w.circuits);
    ash_release(allocator, w.flight.items);
    ash_release(allocator, w.broadphase.heads);
    ash_grid_free(&w.grid, allocator);
    return status;
}

static ash_status check_tile(void *call, ash_bounds tile) {
    ash_status status = ASH_OK;
    EACH_PAGE(column, row, tile) {
        ash_block *packed = NULL;
        if (!status)
            status = ash_page_fetch(((const ash_call *)call)->world, column, row, &packed,
                                    ((const ash_call *)call)->error);
        ash_block_release(packed);
    }
    return status;
}

typedef struct tiling {
    const ash_call *call;
    bool begun;
} tiling;

static ash_status apply_to_tile(void *context, ash_bounds tile) {
    tiling *const t = context;
    const ash_status status = apply_in_window(t->call, tile);
    t->begun |= !status;
    return status;
}

// A window is whole pages, and so is a tile as far as the shape goes. So no cell is in two.
static ash_status apply_by_tiles(const ash_call *call) {
    const ash_shape *shape = &call->command->shape;
    tiling t = {call, false};
    ash_status status = ash_each_tile(call->world, shape, check_tile, (void *)call, call->error);
    if (!status) status = ash_each_tile(call->world, shape, apply_to_tile, &t, call->error);
    call->world->env.out_of_memory |= status && t.begun;
    return t.begun ? ASH_OK : status;
}

ash_bounds ash_reach_of_character(const ash_call *call) {
    const ash_characters *characters = &call->world->characters;
    const ash_character_order *order = &call->command->character;
    const ash_actor *actor = ash_characters_referred_to(characters, &order->target);
    const bool is_new = call->command->kind == ASH_COMMAND_MAKE_CHARACTER;
    if (is_new ? ash_world_characters(call->world, NULL, 0) == ASH_MAX_CHARACTERS : !actor)
        return NO_BOUNDS;
    const ash_character_traits *traits = is_new ? &order->traits : &actor->traits;
    const int x = floor_int(order->x), y = floor_int(order->y), half = traits->width / 2 + 1;
    return (ash_bounds){x - half, y - 2 * traits->height - 1, x + half, y + 1};
}

ash_bounds ash_reach_of_body(const ash_call *call) {
    const ash_world *world = call->world;
    const ash_rigid *body = ash_bodies_referred_to(&world->bodies, &call->command->body.target);
    return body ? bounds_moved(body_bounds(body), world->grid.origin.x, world->grid.origin.y)
                : NO_BOUNDS;
}

static bool is_repeating(const ash_world *world) {
    return world->schedule.running && packed_in(world->schedule.running)->timing.every;
}

ash_status ash_apply_anywhere(const ash_call *call) {
    const ash_world *world = call->world;
    const ash_command *command = call->command;
    const ash_command_type *type = &ash_command_types[command->kind];
    if (type->scope == SCOPE_WORLD) return type->apply(call);
    if (!world->def.endless || type->scope == SCOPE_LIVE) return apply_here(call);

    const bool whole = type->reach || field_of_type(command->kind, FIELD_CIRCLE);
    const bool has_shape = field_of_type(command->kind, FIELD_SHAPE) ||
                           field_of_type(command->kind, FIELD_RECT) || whole;
    const ash_bounds area = bounds_shared(
        type->reach ? type->reach(call) : ash_shape_bounds(&command->shape), world_extent(world));
    // A tap waits with the rest of what is outside the live area.
    if (!has_shape || world_holds(world, area) || (!type->reach && is_repeating(world)))
        return apply_here(call);
    if (!whole) return apply_by_tiles(call);
    return apply_in_window(call,
                           bounds_shared(bounds_grown(area, SURROUNDINGS), world_extent(world)));
}
