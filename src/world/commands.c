// Checking commands, and carrying them out or scheduling them.
#include "ashfall/commands.h"
#include "ashfall/currents.h"
#include "ashfall/marks.h"

#include "base/error.h"
#include "base/text.h"
#include "grid/shape.h"
#include "world/anywhere.h"
#include "world/brush.h"
#include "world/heat.h"
#include "world/recording.h"

#include <math.h>
#include <string.h>

ash_command ash_default_command(ash_command_kind kind, ash_shape shape) {
    return (ash_command){.kind = kind,
                         .shape = shape,
                         .density = 1,
                         .light.traits = DEFAULT_LIGHT_TRAITS,
                         .power = 1,
                         .body.traits = DEFAULT_TRAITS,
                         .body.joint_traits = DEFAULT_JOINT_TRAITS,
                         .character.traits = DEFAULT_CHARACTER_TRAITS,
                         .attack = DEFAULT_ATTACK,
                         .shot.traits = DEFAULT_SHOT_TRAITS};
}

static bool draws_in_grid(const ash_command *command) {
    return command->kind == ASH_COMMAND_DRAW || command->kind == ASH_COMMAND_GROUND;
}

static ash_status check_exists(const ash_materials *materials, ash_material material,
                               ash_error *error) {
    if (material == ASH_NO_MATERIAL)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "the material is ASH_NO_MATERIAL, which is what an unknown name gives");
    if (material >= materials->count)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no material %d", material);
    return ASH_OK;
}

static ash_status check_material(const ash_materials *materials, const ash_command *command,
                                 ash_material material, ash_error *error) {
    if (check_exists(materials, material, error)) return ASH_ERROR_ARGUMENT;
    if (!draws_in_grid(command) && command->kind != ASH_COMMAND_BACKDROP && material != ASH_AIR &&
        rank_phase(materials->properties[material].rank) != ASH_SOLID)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "a body is made of solids, and \"%s\" is not one",
                        ash_materials_name(materials, material));
    return ASH_OK;
}

static ash_status check_stored_body(const ash_materials *materials, const ash_command *command,
                                    ash_error *error) {
    const ash_shape *shape = &command->shape;
    if (shape->kind != ASH_SHAPE_RECT || max_int(shape->width, shape->height) > ASH_MAX_BODY_SIDE)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "a body of stored cells is a rect of at most %d on a side",
                        ASH_MAX_BODY_SIDE);
    ash_status status = check_material(materials, command, command->material, error);
    for (size_t i = 0; !status && i < shape_stamp_size(shape); i++)
        status =
            check_material(materials, command, material_or_air(command->stored[i].material), error);
    return status;
}

ash_status ash_check_materials(const ash_materials *materials, const ash_command *command,
                               ash_error *error) {
    const ash_shape *shape = &command->shape;
    if (command->stored && command->kind == ASH_COMMAND_MAKE_BODY)
        return check_stored_body(materials, command, error);
    if (shape->kind != ASH_SHAPE_STAMP || !command_draws(command))
        return check_material(materials, command, command->material, error);
    ash_status status = ASH_OK;
    const size_t size = shape_stamp_size(shape);
    // Materials below this need no closer look. A body's do, since they must be solids.
    const int plainly_good = draws_in_grid(command) ? materials->count : 1;
    for (size_t i = 0; !status && i < size; i = stamp_skip_repeats(shape->cells, i, size))
        if (material_or_air(shape->cells[i]) >= plainly_good)
            status = check_material(materials, command, shape->cells[i], error);
    return status;
}

ash_status ash_check_ragdoll(const ash_materials *materials, const ash_command *command,
                             ash_error *error) {
    if (!command_has_character_traits(command->kind)) return ASH_OK;
    return check_material(materials, command, command->character.traits.ragdoll, error);
}

ash_status ash_check_drawing(const ash_call *call) {
    return ash_check_materials(call->world->materials, call->command, call->error);
}

// Holds a field to what a scene file can say.
static ash_status check_field(const ash_materials *materials, const ash_command_field *field,
                              const ash_command *command, ash_error *error) {
    const ash_key *key = &field->key;
    const ash_shape *shape = &command->shape;
    const bool circle = field->type == FIELD_CIRCLE;
    if ((circle || field->type == FIELD_RECT) &&
        shape->kind != (circle ? ASH_SHAPE_CIRCLE : ASH_SHAPE_RECT))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a %s's shape must be a %s", key->name,
                        circle ? "circle" : "rect");
    if (circle && shape->radius > key->high)
        return ash_fail(error, ASH_ERROR_LIMIT, "a %s's radius is at most %d, not %d", key->name,
                        (int)key->high, shape->radius);
    const void *const place = field_place(field, command);
    if (field->type == FIELD_ANY_MATERIAL)
        return check_exists(materials, *(const ash_material *)place, error);
    const bool real = key->read == ash_read_float || key->read == ash_read_floats ||
                      key->read == ash_read_weights;
    if (!real && key->read != ash_read_int && key->read != ash_read_ints &&
        key->read != ash_read_choice)
        return ASH_OK;
    for (size_t i = 0; i < key->size / (real ? sizeof(float) : sizeof(int)); i++) {
        double value = real ? (double)((const float *)place)[i] : ((const int *)place)[i];
        if (field->sign) value = fabs(value);
        if (field->clamped ? !isfinite(value) : !(value >= key->low && value <= key->high))
            return ash_fail(error, ASH_ERROR_ARGUMENT, "\"%s\" must be a number from %.0f to %.0f",
                            key->name, key->low, key->high);
    }
    return ASH_OK;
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
    if (!field_of_type(command->kind, FIELD_COLORS) ||
        (shape->kind != ASH_SHAPE_STAMP && shape->kind != ASH_SHAPE_RECT))
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "colors are for a stamp or rect that is drawn or made a body");
    if (shape->width > ASH_MAX_WORLD_SIDE || shape->height > ASH_MAX_WORLD_SIDE)
        return ash_fail(error, ASH_ERROR_LIMIT, "a sprite is at most %d cells on a side",
                        ASH_MAX_WORLD_SIDE);
    return ASH_OK;
}

// Refuses names that a scene file could not hold. Earlier checks have found their final zeros.
static ash_status check_names(const ash_command *command, ash_error *error) {
    if (!memchr(command->light.target.name, 0, ASH_BODY_NAME_SIZE))
        return ash_fail(error, ASH_ERROR_LIMIT, "a light's name is at most %d bytes",
                        ASH_BODY_NAME_SIZE - 1);
    if (ash_is_name(command->light.target.name) && ash_is_name(command->body.target.name) &&
        ash_is_name(command->body.other.name) && ash_is_name(command->character.target.name))
        return ASH_OK;
    return ash_fail(error, ASH_ERROR_ARGUMENT,
                    "a name must be UTF-8 with no control characters, and cannot start with \"#\" "
                    "or end in a space");
}

static ash_status check_command(ash_world *world, const ash_command *command, ash_error *error) {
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
    if (!status) status = ash_character_check_command(command, error);
    if (!status) status = check_names(command, error);
    EACH_FIELD(field, command->kind) {
        if (!status) status = check_field(world->materials, field, command, error);
    }
    if (!status) status = ash_check_ragdoll(world->materials, command, error);
    ash_command_step *const check = ash_command_types[command->kind].check;
    return status || !check ? status : check(&(ash_call){world, command, NULL, error});
}

static float clamp_speed(float speed) {
    return (float)clamp_real(speed, -ASH_MAX_COORDINATE, ASH_MAX_COORDINATE);
}

// Any finite speed is taken, but a scene file can say no more than this.
static ash_command with_speeds_clamped(const ash_command *command) {
    ash_command limited = *command;
    limited.vx = clamp_speed(command->vx);
    limited.vy = clamp_speed(command->vy);
    limited.body.spin = clamp_speed(command->body.spin);
    return limited;
}

ash_status ash_world_execute(ash_world *world, const ash_command *command, uint64_t *made,
                             ash_error *error) {
    world->env.key = world_command_key(world);
    ash_world_close_view(world);
    const ash_status status = ash_apply_anywhere(&(ash_call){world, command, made, error});
    world->circuits.current = false;
    // This call reports its own failure. The flag is for a command that was carried out in part,
    // which the next step reports.
    if (status == ASH_ERROR_MEMORY) world->env.out_of_memory = false;
    if (!status) world->commands_this_tick++;
    return status;
}

// The recording's new link is made first, so that no command is carried out and then left out.
static ash_status check_and_execute(ash_world *world, const ash_command *command, uint64_t *made,
                                    ash_error *error) {
    *made = 0;
    ash_status status = check_command(world, command, error);
    if (status) return status;
    const ash_timed_command now = {with_speeds_clamped(command), {.tick = world->tick}, true};
    if (!world->recording) return ash_world_execute(world, &now.command, made, error);

    ash_block *const timed = ash_timed_command_pack(world->heap, &now);
    ash_block *const link = timed ? ash_recording_link(world, timed) : NULL;
    status = link ? ash_world_execute(world, &now.command, made, error) : ash_fail_memory(error);
    if (!status) block_replace(&world->recording, link);
    ash_block_release(link);
    ash_block_release(timed);
    return status;
}

ash_status ash_world_apply(ash_world *world, const ash_command *command, ash_error *error) {
    uint64_t made;
    return check_and_execute(world, command, &made, error);
}

uint64_t ash_world_make(ash_world *world, const ash_command *command, ash_error *error) {
    uint64_t made;
    check_and_execute(world, command, &made, error);
    return made;
}

ash_status ash_world_schedule_timed(ash_world *world, ash_timed_command timed, ash_error *error) {
    const ash_status status = check_command(world, &timed.command, error);
    if (status) return status;
    timed.command = with_speeds_clamped(&timed.command);
    ash_timing *const timing = &timed.timing;
    if (timing->tick < 0 || timing->every < 0 || timing->until < 0)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a command's timing cannot be negative");
    if (timing->tick < world->tick) timing->tick = world->tick;
    if (timing->tick > LAST_TICK || (timing->until && timing->tick >= timing->until)) return ASH_OK;
    if (timing->every > LAST_TICK) timing->every = 0;
    if (timing->until > LAST_TICK || !timing->every) timing->until = 0;

    ash_block *const kept = ash_timed_command_pack(world->heap, &timed);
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
    return ash_world_schedule_timed(world, (ash_timed_command){*command, timing, false}, error);
}

ash_status ash_draw(ash_world *world, ash_shape shape, ash_material material) {
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, shape);
    command.material = material;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_draw_picture(ash_world *world, ash_shape shape, ash_material material,
                            const ash_color *colors) {
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, shape);
    command.material = material;
    command.body.colors = colors;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_tint(ash_world *world, ash_shape shape, ash_color color) {
    ash_command command = ash_default_command(ASH_COMMAND_TINT, shape);
    command.tint = color;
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

ash_status ash_stir(ash_world *world, ash_shape shape, float vx, float vy) {
    return apply_with_velocity(world, ASH_COMMAND_STIR, shape, vx, vy);
}

ash_status ash_set_wind(ash_world *world, float wind) {
    return apply_with_velocity(world, ASH_COMMAND_WIND, (ash_shape){0}, wind, 0);
}

float ash_world_wind(const ash_world *world) {
    return world ? (float)world->currents.wind / (float)STRONGEST_WIND : 0;
}
