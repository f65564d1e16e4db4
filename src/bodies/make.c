// Making a body from a shape.
#include "base/error.h"
#include "bodies/body.h"
#include "bodies/picture.h"
#include "env/stored.h"
#include "rules/heat.h"

#include <string.h>

static ash_material material_at(const ash_command *command, int x, int y) {
    if (command->stored)
        return material_or_air(command->stored[shape_stamp_index(&command->shape, x, y)].material);
    if (command->shape.kind != ASH_SHAPE_STAMP) return command->material;
    const ash_material material = shape_stamp_cell(&command->shape, x, y);
    return material == ASH_NO_MATERIAL ? ASH_AIR : material;
}

static ash_bounds find_box(const ash_command *command, ash_bounds world) {
    const ash_bounds all = ash_shape_bounds(&command->shape);
    // A copy is turned only once it is made, and must stay whole.
    const ash_bounds within =
        command->stored && bounds_meet(all, world) ? all : bounds_shared(all, world);
    ash_bounds box = NO_BOUNDS;
    for (int y = within.top; y <= within.bottom; y++) {
        ash_run run = shape_row_within(&command->shape, within, y);
        while (run.first <= run.last && material_at(command, run.first, y) == ASH_AIR) run.first++;
        while (run.first <= run.last && material_at(command, run.last, y) == ASH_AIR) run.last--;
        if (run.first <= run.last)
            box = bounds_joined(box, (ash_bounds){run.first, y, run.last, y});
    }
    return box;
}

static ash_grid_cell restored(const ash_materials *materials, ash_stored_cell copy) {
    copy.marks &= (uint16_t)~MARK_RUBBLE;
    ash_grid_cell cell = cell_unstored(materials, copy);
    cell.plane[PLANE_TAG] |= copy.marks & MARK_SHADE;
    cell.plane[PLANE_MOTION] &= (uint8_t)~SOLID_FORMED;
    return cell;
}

static void fill(const ash_bodies *bodies, ash_rigid *body, const ash_command *command,
                 ash_bounds box) {
    const ash_shape *shape = &command->shape;
    const ash_chance density = (ash_chance)(command->density * (float)ASH_CERTAIN);
    for (int y = box.top; y <= box.bottom; y++) {
        const ash_run run = shape_row_within(shape, box, y);
        for (int x = run.first; x <= run.last; x++) {
            const ash_material material = material_at(command, x, y);
            ash_rng rng = {grid_random_at(bodies->env->grid, bodies->env->key, x, y)};
            if (material == ASH_AIR || !rng_chance(&rng, density)) continue;
            const int cell = (y - box.top) * body->state.width + x - box.left;
            ash_grid_cell *const matter = &body->cells[cell];
            *matter = command->stored ? restored(bodies->env->materials,
                                                 command->stored[shape_stamp_index(shape, x, y)])
                                      : cell_make(bodies->env->materials, material, &rng);
            bodies->env->grid->planes |= cell_planes_needed(*matter);
            matter->plane[PLANE_RANK] = RANK_BODY;
            if (command->has_temperature)
                *matter = ash_cell_started_at(bodies->env->materials, *matter,
                                              heat_of(command->temperature));
            if (command->burning && matter->plane[PLANE_TAG] & TAG_FUEL)
                matter->plane[PLANE_TAG] |= TAG_BURNING;
            if (body->colors)
                body->colors[cell] = command->body.colors[shape_stamp_index(shape, x, y)];
        }
    }
}

static ash_status fail_empty(ash_error *error) {
    return ash_fail(error, ASH_ERROR_ARGUMENT, "a body needs at least one cell inside the world");
}

ash_status ash_body_find_box(const ash_command *command, ash_bounds world, ash_bounds *box,
                             ash_error *error) {
    *box = find_box(command, world);
    if (box->right < box->left) return fail_empty(error);
    const int width = box->right - box->left + 1, height = box->bottom - box->top + 1;
    if (width <= ASH_MAX_BODY_SIDE && height <= ASH_MAX_BODY_SIDE) return ASH_OK;
    return ash_fail(error, ASH_ERROR_LIMIT, "a body is at most %d cells on a side, not %dx%d",
                    ASH_MAX_BODY_SIDE, width, height);
}

ash_status ash_body_make(ash_bodies *bodies, const ash_command *command, uint64_t *made,
                         ash_error *error) {
    ash_bounds box;
    const ash_status status = ash_body_find_box(command, env_extent(bodies->env), &box, error);
    if (status) return status;
    const int width = box.right - box.left + 1, height = box.bottom - box.top + 1;
    if (bodies->count == ASH_MAX_BODIES)
        return ash_fail(error, ASH_ERROR_LIMIT, "a world holds at most %d bodies", ASH_MAX_BODIES);

    const ash_body_order *order = &command->body;
    const size_t slot_count = bodies->slots.count;
    ash_rigid *const body = ash_body_add(bodies, width, height, order->colors);
    if (!body) return ash_fail_memory(error);
    fill(bodies, body, command, box);
    ash_body_rebuild(bodies, body, (ash_transform){{1, 0}, {box.left, box.top}});
    if (!body->derived.cells || bodies->env->out_of_memory) {
        // A command that is refused must not use up a handle.
        body->state.generation--;
        ash_body_discard(bodies, body);
        bodies->slots.count = slot_count;
        return bodies->env->out_of_memory ? ash_fail_memory(error) : fail_empty(error);
    }
    memcpy(body->state.name, order->target.name, strlen(order->target.name));
    body_set_traits(body, order->traits);
    body->state.damage = order->damage;
    body->state.pose.angle = wrapped_angle(order->angle);
    body->state.motion = body_limited(body, (ash_pose){{command->vx, command->vy}, order->spin});
    ash_body_draw(bodies, body);
    *made = body_handle(bodies, body);
    return ASH_OK;
}
