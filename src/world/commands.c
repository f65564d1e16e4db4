// Checking commands, and handing them on.
#include "ashfall/commands.h"

#include "base/error.h"
#include "grid/shape.h"
#include "world/brush.h"

#include <math.h>

// Leaves room to add two ticks without overflow.
static const int64_t last_tick = INT64_MAX / 4;

ash_command ash_default_command(ash_command_kind kind, ash_shape shape) {
    return (ash_command){.kind = kind, .shape = shape, .density = 1};
}

static ash_status check_material(const ash_world *world, ash_material material, ash_error *error) {
    if (material < world->materials->count) return ASH_OK;
    return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no material %d", material);
}

static ash_status check_drawn_materials(const ash_world *world, const ash_command *command,
                                        ash_error *error) {
    const ash_shape *shape = &command->shape;
    if (shape->kind != ASH_SHAPE_STAMP) return check_material(world, command->material, error);
    ash_status status = ASH_OK;
    for (size_t i = 0; !status && i < shape_stamp_size(shape); i++)
        if (shape->cells[i] != ASH_NO_MATERIAL)
            status = check_material(world, shape->cells[i], error);
    return status;
}

static ash_status check_command(const ash_world *world, const ash_command *command,
                                ash_error *error) {
    if (!world || !command)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the world or the command is missing");
    if ((unsigned)command->kind > ASH_COMMAND_THROW)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no kind of command %d",
                        (int)command->kind);
    if (!(command->density >= 0 && command->density <= 1))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "density must be from 0 to 1");
    if (!isfinite(command->vx) || !isfinite(command->vy))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a velocity must be a finite number");
    const ash_status status = ash_shape_check(&command->shape, error);
    if (status || command->kind != ASH_COMMAND_DRAW) return status;
    return check_drawn_materials(world, command, error);
}

ash_status ash_world_apply(ash_world *world, const ash_command *command, ash_error *error) {
    const ash_status status = check_command(world, command, error);
    if (status) return status;
    if (!ash_brush_apply(world, command)) return ash_fail_memory(error);
    world->commands_this_tick++;
    return ASH_OK;
}

ash_status ash_world_schedule(ash_world *world, const ash_command *command, ash_timing timing,
                              ash_error *error) {
    const ash_status status = check_command(world, command, error);
    if (status) return status;
    if (timing.tick < 0 || timing.every < 0 || timing.until < 0)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a command's timing cannot be negative");
    timing.every = timing.every < last_tick ? timing.every : last_tick;
    if (timing.tick < world->tick) timing.tick = world->tick;
    if (timing.tick > last_tick || (timing.until && timing.tick >= timing.until)) return ASH_OK;
    if (!ash_schedule_add(&world->schedule, command, timing, &world->def.allocator))
        return ash_fail_memory(error);
    return ASH_OK;
}

ash_status ash_draw(ash_world *world, ash_shape shape, ash_material material) {
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, shape);
    command.material = material;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_ignite(ash_world *world, ash_shape shape) {
    const ash_command command = ash_default_command(ASH_COMMAND_IGNITE, shape);
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_throw(ash_world *world, ash_shape shape, float vx, float vy) {
    ash_command command = ash_default_command(ASH_COMMAND_THROW, shape);
    command.vx = vx;
    command.vy = vy;
    return ash_world_apply(world, &command, NULL);
}
