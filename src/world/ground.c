#include "world/ground.h"

#include "world/anywhere.h"
#include "world/paging.h"

static bool is_wanted(const ash_world *world, int column, int row) {
    return !leaf_has(ash_store_find(world->pages, column, row), PAGE_BEGUN);
}

// A prop acts on the body that the last one made, unless it names another.
static void make_props(ash_world *world, int column, int row) {
    const ash_ground *ground = &world->ground;
    ash_body last = 0;
    ash_command prop;
    for (int i = 0; ground->prop(ground->context, column, row, i, &prop); i++) {
        if (!i && !ash_page_begin(world, column, row)) {
            world->env.out_of_memory = true;
            return;
        }
        if (prop.kind != ASH_COMMAND_MAKE_BODY && !prop.body.target.name[0])
            prop.body.target.handle = last;
        // Its random numbers do not follow the commands before it.
        world->commands_this_tick = random_at((uint64_t)i, column, row);
        uint64_t made = 0;
        const bool was_short = world->env.out_of_memory;
        const ash_status status = ash_world_execute(world, &prop, &made, NULL);
        world->env.out_of_memory |= was_short || status == ASH_ERROR_MEMORY;
        if (prop.kind == ASH_COMMAND_MAKE_BODY) last = made;
    }
}

// What props carve is part of the level, and brings nothing down.
void ash_make_new_props(ash_world *world, ash_bounds kept) {
    if (!world->ground.prop) return;
    const uint64_t commands = world->commands_this_tick;
    const size_t edits = world->bodies.edits.count;
    EACH_PAGE(column, row, grid_area(&world->grid)) {
        if (!bounds_hold(kept, column * PAGE_SIDE, row * PAGE_SIDE) &&
            is_wanted(world, column, row))
            make_props(world, column, row);
    }
    world->commands_this_tick = commands;
    world->bodies.edits.count = edits;
}

ash_status ash_apply_ground(const ash_call *call) {
    ash_world *const world = call->world;
    ash_command drawing = ash_default_command(ASH_COMMAND_DRAW, call->command->shape);
    drawing.material = call->command->material;
    drawing.density = call->command->density;
    drawing.only_air = true;
    const ash_call draw = {world, &drawing, call->made, call->error};
    if (!world->def.endless) return ash_apply_anywhere(&draw);

    const ash_bounds area = bounds_shared(ash_shape_bounds(&drawing.shape), world_extent(world));
    if (bounds_are_empty(area)) return ASH_OK;
    const ash_bounds pages = pages_meeting(area);
    if ((int64_t)bounds_columns(pages) * bounds_rows(pages) > ASH_MAX_PAGES_A_CALL)
        return ash_fail_too_many_pages(call->error);
    bool wanted = false;
    EACH_PAGE(column, row, area) wanted |= is_wanted(world, column, row);
    if (!wanted) return ASH_OK;
    const bool draws = drawing.material != ASH_AIR || drawing.shape.kind == ASH_SHAPE_STAMP;
    const ash_status status = draws ? ash_apply_anywhere(&draw) : ASH_OK;
    if (status) return status;
    EACH_PAGE(column, row, area) world->env.out_of_memory |= !ash_page_begin(world, column, row);
    return ASH_OK;
}

// Goes round the middle page in rings.
int ash_world_wanted_pages(const ash_world *world, int margin, ash_region *pages, int capacity) {
    if (!world || !world->def.endless || world->ground.fill) return 0;
    const ash_bounds live = grid_area(&world->grid);
    const ash_bounds all = pages_meeting(bounds_shared(
        bounds_grown(live, clamp_int(margin, 0, ASH_MAX_WORLD_SIDE)), world_extent(world)));
    const int x = page_of((live.left + live.right) / 2), y = page_of((live.top + live.bottom) / 2);
    int count = 0;
    for (ash_bounds ring = {x, y, x, y}; !bounds_cover(bounds_grown(ring, -1), all);
         ring = bounds_grown(ring, 1)) {
        for (int row = max_int(ring.top, all.top); row <= min_int(ring.bottom, all.bottom); row++) {
            const int step = row == ring.top || row == ring.bottom ? 1 : ring.right - ring.left;
            for (int column = ring.left; column <= ring.right; column += step) {
                if (!bounds_hold(all, column, row) || !is_wanted(world, column, row)) continue;
                if (pages && count < capacity)
                    pages[count] = bounds_region(page_bounds(column, row));
                count++;
            }
        }
    }
    return count;
}

ash_status ash_fill_page(ash_world *world, ash_region page, const ash_material *cells,
                         ash_error *error) {
    const ash_command command = ash_default_command(
        ASH_COMMAND_GROUND, cells ? ash_stamp(page.x, page.y, page.width, page.height, cells)
                                  : ash_rect(page.x, page.y, page.width, page.height));
    return ash_world_apply(world, &command, error);
}
