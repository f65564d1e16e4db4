// A move has two halves. The first stores the pages that leave and fetches those that enter, and
// can be undone. The second changes the grid and all that has a position in it, and cannot fail.
#include "world/live_area.h"

#include "ashfall/endless.h"
#include "base/error.h"
#include "bodies/joints.h"
#include "bodies/packing.h"
#include "bodies/rebase.h"
#include "grid/slide.h"
#include "world/anywhere.h"
#include "world/ground.h"
#include "world/limit.h"
#include "world/paging.h"
#include "world/snapshot.h"

_Static_assert((int)ASH_PAGE_SIDE == PAGE_SIDE && (int)PAGE_SIDE == SLIDE_STEP, "one size of page");
_Static_assert(ASH_MAX_COORDINATE + ASH_MAX_WORLD_SIDE < ENDLESS_REACH &&
                   ENDLESS_REACH == PAGE_REACH * PAGE_SIDE,
               "the store has room for a live area around any focus");

// The live area stays until the focus is this far from its center. That is more than half a page,
// so a focus that wavers does not move it back and forth.
enum { FOCUS_SLACK = 3 * PAGE_SIDE / 4 };

static bool keeps_page(const ash_slide *slide, int column, int row) {
    return bounds_hold(slide->kept, column * PAGE_SIDE, row * PAGE_SIDE);
}

static ash_status store_leaving(ash_world *world, const ash_slide *slide, ash_error *error) {
    EACH_PAGE(column, row, grid_area(&world->grid)) {
        if (keeps_page(slide, column, row)) continue;
        const ash_status status = ash_page_read(world, &world->grid, column, row, error);
        if (status) return status;
        if (!ash_page_store(world, column, row)) return ash_fail_memory(error);
    }
    return ASH_OK;
}

static ash_status fetch_entering(ash_world *world, const ash_slide *slide, ash_error *error) {
    ash_paging *const paging = world->paging;
    const ash_bounds area = bounds_moved(grid_area(&world->grid), slide->by.x, slide->by.y);
    EACH_PAGE(column, row, area) {
        if (keeps_page(slide, column, row)) continue;
        if (!ASH_RESERVE(&world->def.allocator, &paging->fetched, 1)) return ash_fail_memory(error);
        const ash_status status = ash_page_fetch(
            world, column, row, &paging->fetched.items[paging->fetched.count++].packed, error);
        if (status) return status;
    }
    return ASH_OK;
}

static void put_entering(ash_world *world, const ash_slide *slide) {
    ash_grid *const grid = &world->grid;
    size_t next = 0;
    EACH_PAGE(column, row, grid_area(grid)) {
        if (keeps_page(slide, column, row)) continue;
        ash_page_open(world, column, row, world->paging->fetched.items[next++].packed);
        if (ash_page_put(world, grid, column, row, true))
            ash_wake_matter(grid, page_part_in(grid, column, row));
    }
}

// The wall round the live area has gone from one side of what is kept, and come to the other.
static void wake_sides(ash_grid *grid, const ash_slide *slide) {
    if (bounds_are_empty(slide->kept)) return;
    const ash_bounds kept = grid_part_of(grid, slide->kept);
    if (slide->by.x) {
        ash_wake_matter(grid, (ash_bounds){kept.left, kept.top, kept.left, kept.bottom});
        ash_wake_matter(grid, (ash_bounds){kept.right, kept.top, kept.right, kept.bottom});
    }
    if (slide->by.y) {
        ash_wake_matter(grid, (ash_bounds){kept.left, kept.top, kept.right, kept.top});
        ash_wake_matter(grid, (ash_bounds){kept.left, kept.bottom, kept.right, kept.bottom});
    }
}

void ash_world_translate(ash_world *world, ash_offset by) {
    ash_bodies_translate(&world->bodies, by);
    EACH_ACTOR(actor, &world->characters) actor->at = plus(actor->at, (ash_point){by.x, by.y});
}

void ash_translate_edits(ash_bodies *bodies, size_t first, ash_bounds kept, ash_offset by) {
    size_t count = first;
    for (size_t i = first; i < bodies->edits.count; i++) {
        ash_terrain_edit edit = bodies->edits.items[i];
        if (!bounds_hold(kept, edit.x, edit.y)) continue;
        const int beyond = (edit.x | (CHUNK_WIDTH - 1)) - kept.right;
        if (beyond > 0 && edit.cells && !(edit.cells &= UINT64_MAX >> beyond)) continue;
        edit.x = (uint16_t)(edit.x + by.x);
        edit.y = (uint16_t)(edit.y + by.y);
        bodies->edits.items[count++] = edit;
    }
    bodies->edits.count = count;
}

static bool is_not_within(ash_bounds picture, const void *kept) {
    return !bounds_cover(*(const ash_bounds *)kept, picture);
}

static void slide_world(ash_world *world, const ash_slide *slide) {
    ash_grid *const grid = &world->grid;
    const ash_offset back = {-slide->by.x, -slide->by.y};
    const ash_bounds kept = grid_part_of(grid, slide->kept);
    const size_t first_event = world->next_events.count;
    ash_joints_check(&world->bodies);
    ash_place_events(world, first_event);
    ash_circuits_clear(&world->circuits);
    ash_bodies_erase_if(&world->bodies, is_not_within, &kept);
    ash_rules_slide(&world->rules, slide);
    put_entering(world, slide);
    wake_sides(grid, slide);

    ash_translate_flyers(world->flight.items, world->flight.count, back);
    ash_translate_edits(&world->bodies, 0, kept, back);
    ash_bodies_translate_pictures(&world->bodies, kept, back);
    ash_world_translate(world, back);
    ash_update_running(world, back);
    ash_bodies_show(&world->bodies);
}

static ash_status move(ash_world *world, const ash_slide *slide, bool is_new, ash_error *error) {
    ash_paging *const paging = world->paging;
    ash_block *const before = block_retain(world->pages);
    ash_status status = is_new ? ASH_OK : store_leaving(world, slide, error);
    if (!status) status = fetch_entering(world, slide, error);
    const ash_bounds next = bounds_moved(world_bounds(world), slide->by.x, slide->by.y);
    if (!status && !(ash_reserve_for_waiting(world) && ash_bodies_unpack_in(&world->bodies, next)))
        status = ash_fail_memory(error);
    if (status) {
        block_replace(&world->pages, before);
    } else {
        slide_world(world, slide);
    }
    ash_block_release(before);
    while (paging->fetched.count)
        ash_block_release(paging->fetched.items[--paging->fetched.count].packed);
    if (status) return status;
    ash_make_new_props(world, slide->kept);
    ash_bodies_pack_parked(&world->bodies);
    ash_world_keep_cells(world);
    return ASH_OK;
}

ash_status ash_endless_begin(ash_world *world, ash_error *error) {
    if (!world->def.endless || !world->ground.fill) return ASH_OK;
    const ash_status status = move(world, &(ash_slide){.kept = NO_BOUNDS}, true, error);
    return !status && world->env.out_of_memory ? ash_fail_memory(error) : status;
}

static int origin_for(double focus, int origin, int size) {
    const double wanted = focus - size / 2.0;
    if (fabs(wanted - origin) <= min_int(FOCUS_SLACK, size / 4)) return origin;
    return floor_int(wanted / PAGE_SIDE + 0.5) * PAGE_SIDE;
}

static ash_status move_to_focus(const ash_call *call) {
    ash_world *const world = call->world;
    const ash_grid *grid = &world->grid;
    if (!world->def.endless) return ASH_OK;
    const ash_slide slide = ash_slide_to(
        grid, (ash_offset){origin_for(call->command->focus_x, grid->origin.x, grid->width),
                           origin_for(call->command->focus_y, grid->origin.y, grid->height)});
    if (!slide.by.x && !slide.by.y) return ASH_OK;
    return move(world, &slide, false, call->error);
}

ash_status ash_apply_focus(const ash_call *call) {
    const ash_status status = move_to_focus(call);
    if (status) return status;
    call->world->focus = (ash_focus){call->command->focus_x, call->command->focus_y};
    call->world->has_focus = true;
    return ASH_OK;
}

ash_focus ash_world_focus(const ash_world *world) {
    if (!world) return (ash_focus){0};
    return world->has_focus
               ? world->focus
               : (ash_focus){(float)world->def.width / 2, (float)world->def.height / 2};
}

ash_region ash_world_live_area(const ash_world *world) {
    return world ? bounds_region(grid_area(&world->grid)) : (ash_region){0};
}

ash_status ash_set_focus(ash_world *world, float x, float y, ash_error *error) {
    ash_command command = ash_default_command(ASH_COMMAND_FOCUS, (ash_shape){0});
    command.focus_x = x;
    command.focus_y = y;
    const ash_region before = ash_world_live_area(world);
    const ash_status status = ash_world_apply(world, &command, error);
    const ash_region after = ash_world_live_area(world);
    return before.x == after.x && before.y == after.y ? status : ash_world_spill(world, error);
}
