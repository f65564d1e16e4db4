// Checking commands, and handing them on.
#include "ashfall/commands.h"

#include "base/error.h"
#include "base/text.h"
#include "grid/shape.h"
#include "world/brush.h"
#include "world/heat.h"
#include "world/paste.h"
#include "world/recording.h"

#include <math.h>
#include <string.h>

ash_command ash_default_command(ash_command_kind kind, ash_shape shape) {
    return (ash_command){.kind = kind,
                         .shape = shape,
                         .density = 1,
                         .power = 1,
                         .body.traits = DEFAULT_TRAITS,
                         .character.traits = DEFAULT_CHARACTER_TRAITS};
}

static ash_status check_material(const ash_world *world, const ash_command *command,
                                 ash_material material, ash_error *error) {
    if (material == ASH_NO_MATERIAL)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "the material is ASH_NO_MATERIAL, which is what an unknown name gives");
    if (material >= world->materials->count)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no material %d", material);
    if (command->kind == ASH_COMMAND_MAKE_BODY && material != ASH_AIR &&
        rank_phase(world->materials->substances[material].rank) != ASH_SOLID)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "a body is made of solids, and \"%s\" is not one",
                        ash_materials_name(world->materials, material));
    return ASH_OK;
}

static ash_status check_drawn_materials(const ash_world *world, const ash_command *command,
                                        ash_error *error) {
    const ash_shape *shape = &command->shape;
    if (shape->kind != ASH_SHAPE_STAMP)
        return check_material(world, command, command->material, error);
    ash_status status = ASH_OK;
    const size_t size = shape_stamp_size(shape);
    // Materials below this need no closer look. A body's do, since they must be solids.
    const int plainly_good = command->kind == ASH_COMMAND_DRAW ? world->materials->count : 1;
    for (size_t i = 0; !status && i < size; i = stamp_skip_repeats(shape->cells, i, size))
        if (material_or_air(shape->cells[i]) >= plainly_good)
            status = check_material(world, command, shape->cells[i], error);
    return status;
}

static ash_status check_body_order(const ash_command *command, ash_error *error) {
    const ash_body_order *order = &command->body;
    const float numbers[] = {order->x,       order->y,      order->other_x,
                             order->other_y, order->length, order->angle};
    for (int i = 0; i < ASH_COUNT_OF(numbers); i++)
        if (!(fabsf(numbers[i]) <= ASH_MAX_COORDINATE))
            return ash_fail(error, ASH_ERROR_ARGUMENT,
                            "a place, length or angle must be a number from -%d to %d",
                            ASH_MAX_COORDINATE, ASH_MAX_COORDINATE);
    if (!isfinite(order->spin))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a spin must be a finite number");
    if (order->length < 0)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a rope's length cannot be negative");
    if (!memchr(order->target.name, 0, ASH_BODY_NAME_SIZE) ||
        !memchr(order->other.name, 0, ASH_BODY_NAME_SIZE))
        return ash_fail(error, ASH_ERROR_LIMIT, "a body's name is at most %d bytes",
                        ASH_BODY_NAME_SIZE - 1);
    const ash_shape *shape = &command->shape;
    if (!order->colors) return ASH_OK;
    if (command->kind != ASH_COMMAND_MAKE_BODY ||
        (shape->kind != ASH_SHAPE_STAMP && shape->kind != ASH_SHAPE_RECT))
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "colors are for a body made from a stamp or rect");
    if (shape->width > ASH_MAX_WORLD_SIDE || shape->height > ASH_MAX_WORLD_SIDE)
        return ash_fail(error, ASH_ERROR_LIMIT, "a sprite is at most %d cells on a side",
                        ASH_MAX_WORLD_SIDE);
    return ASH_OK;
}

// So that every command has a form in a scene file. They are known to end by now.
static ash_status check_names(const ash_command *command, ash_error *error) {
    if (ash_is_name(command->body.target.name) && ash_is_name(command->body.other.name) &&
        ash_is_name(command->character.target.name))
        return ASH_OK;
    return ash_fail(error, ASH_ERROR_ARGUMENT,
                    "a name must be UTF-8 with no control characters, and cannot start with \"#\" "
                    "or end in a space");
}

static ash_status check_command(const ash_world *world, const ash_command *command,
                                ash_error *error) {
    if (!world || !command)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the world or the command is missing");
    if ((unsigned)command->kind >= ASH_COMMAND_KIND_COUNT)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no kind of command %d",
                        (int)command->kind);
    if (!(command->density >= 0 && command->density <= 1))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "density must be from 0 to 1");
    if (!isfinite(command->vx) || !isfinite(command->vy))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a velocity must be a finite number");
    ash_status status = ash_shape_check(&command->shape, error);
    if (!status) status = ash_check_heat(command, error);
    if (!status) status = check_body_order(command, error);
    if (!status) status = ash_character_check_order(command, error);
    if (!status) status = check_names(command, error);
    if (!status && command->kind == ASH_COMMAND_PASTE)
        return ash_check_paste(world, command, error);
    if (status || !command_draws(command)) return status;
    return check_drawn_materials(world, command, error);
}

static float within_reach(float speed) {
    return (float)clamp_real(speed, -ASH_MAX_COORDINATE, ASH_MAX_COORDINATE);
}

// Any finite speed is taken, but a scene file can say no more than this.
static ash_command command_limited(const ash_command *command) {
    ash_command limited = *command;
    limited.vx = within_reach(command->vx);
    limited.vy = within_reach(command->vy);
    limited.body.spin = within_reach(command->body.spin);
    return limited;
}

static void set_wind(ash_world *world, float speed) {
    const int wind = (int)roundf(fmaxf(-1, fminf(speed, 1)) * (float)STRONGEST_WIND);
    if (wind && wind != world->rules.wind) ash_grid_mark_all_dirty(&world->grid);
    world->rules.wind = wind;
}

ash_status ash_world_perform(ash_world *world, const ash_command *command, uint64_t *made,
                             ash_error *error) {
    ash_status status = ASH_OK;
    world->bodies.key = world_command_key(world);
    const int old_heat_flags = world->grid.heat_flags;
    grid_set_heat_flags(&world->grid, old_heat_flags | ash_command_heat_flags(world, command));
    if (command_is_for_character(command->kind)) {
        status = ash_characters_apply(&world->characters, command, made, error);
    } else if (command->kind >= ASH_COMMAND_MAKE_BODY) {
        status = ash_bodies_apply(&world->bodies, command, made, error);
    } else if (command->kind == ASH_COMMAND_WIND) {
        set_wind(world, command->vx);
    } else if (command->kind == ASH_COMMAND_STOP) {
        ash_schedule_stop(&world->schedule, command);
    } else if (command->kind == ASH_COMMAND_PASTE) {
        ash_world_paste(world, command);
    } else if (command->kind == ASH_COMMAND_BLAST) {
        if (!ash_world_blast(world, command)) status = ash_fail_memory(error);
    } else if (!ash_brush_apply(world, command)) {
        status = ash_fail_memory(error);
    }
    // What was carried out only in part is for the next step to report.
    if (status == ASH_ERROR_MEMORY) world->bodies.starved = false;
    if (status) grid_set_heat_flags(&world->grid, old_heat_flags);
    if (!status) world->commands_this_tick++;
    return status;
}

// The recording's new link is made first, so that no command is carried out and then left out.
ash_status ash_world_carry_out(ash_world *world, const ash_command *command, uint64_t *made,
                               ash_error *error) {
    *made = 0;
    ash_status status = check_command(world, command, error);
    if (status) return status;
    const ash_errand now = {command_limited(command), {.tick = world->tick}, true};
    if (!world->recording) return ash_world_perform(world, &now.command, made, error);

    ash_block *const errand = ash_errand_keep(world->heap, &now);
    ash_block *const link = errand ? ash_recording_link(world, errand) : NULL;
    status = link ? ash_world_perform(world, &now.command, made, error) : ash_fail_memory(error);
    if (!status) block_replace(&world->recording, link);
    ash_block_release(link);
    ash_block_release(errand);
    return status;
}

ash_status ash_world_apply(ash_world *world, const ash_command *command, ash_error *error) {
    uint64_t made;
    return ash_world_carry_out(world, command, &made, error);
}

ash_status ash_world_plan(ash_world *world, ash_errand errand, ash_error *error) {
    const ash_status status = check_command(world, &errand.command, error);
    if (status) return status;
    errand.command = command_limited(&errand.command);
    ash_timing *const timing = &errand.timing;
    if (timing->tick < 0 || timing->every < 0 || timing->until < 0)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a command's timing cannot be negative");
    if (timing->tick < world->tick) timing->tick = world->tick;
    if (timing->tick > LAST_TICK || (timing->until && timing->tick >= timing->until)) return ASH_OK;
    if (timing->every > LAST_TICK) timing->every = 0;
    if (timing->until > LAST_TICK || !timing->every) timing->until = 0;

    ash_block *const kept = ash_errand_keep(world->heap, &errand);
    ash_block *const link = kept && world->recording ? ash_recording_link(world, kept) : NULL;
    const bool added = kept && (link || !world->recording) &&
                       ash_schedule_add(&world->schedule, kept, &world->def.allocator);
    if (added) block_replace(&world->recording, link);
    ash_block_release(link);
    ash_block_release(kept);
    return added ? ASH_OK : ash_fail_memory(error);
}

ash_status ash_world_schedule(ash_world *world, const ash_command *command, ash_timing timing,
                              ash_error *error) {
    if (!command) return check_command(world, command, error);
    return ash_world_plan(world, (ash_errand){*command, timing, false}, error);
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

static ash_status apply_with_velocity(ash_world *world, ash_command_kind kind, ash_shape shape,
                                      float vx, float vy) {
    ash_command command = ash_default_command(kind, shape);
    command.vx = vx;
    command.vy = vy;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_throw(ash_world *world, ash_shape shape, float vx, float vy) {
    return apply_with_velocity(world, ASH_COMMAND_THROW, shape, vx, vy);
}

ash_status ash_blow(ash_world *world, ash_shape shape, float vx, float vy) {
    return apply_with_velocity(world, ASH_COMMAND_BLOW, shape, vx, vy);
}

ash_status ash_set_wind(ash_world *world, float wind) {
    return apply_with_velocity(world, ASH_COMMAND_WIND, (ash_shape){0}, wind, 0);
}

float ash_world_wind(const ash_world *world) {
    return world ? (float)world->rules.wind / (float)STRONGEST_WIND : 0;
}
