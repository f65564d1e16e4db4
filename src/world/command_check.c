// What every command must pass before it is carried out or scheduled.
#include "base/error.h"
#include "base/text.h"
#include "grid/shape.h"
#include "world/heat.h"

#include <math.h>
#include <string.h>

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

static ash_status check_heat(const ash_command *command, ash_error *error) {
    const bool adds = command->kind == ASH_COMMAND_HEAT;
    const int high = adds ? MOST_TEMPERATURE_CHANGE : ASH_MAX_TEMPERATURE;
    const int low = adds ? -high : ASH_MIN_TEMPERATURE;
    if (!(command->temperature >= (float)low && command->temperature <= (float)high))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "%s must be from %d to %d °C",
                        adds ? "a change of temperature" : "a temperature", low, high);
    if (!(command->power >= 0 && command->power <= ASH_MAX_BLAST_POWER))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a blast's power must be from 0 to %d",
                        ASH_MAX_BLAST_POWER);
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

ash_status ash_check_command(ash_world *world, const ash_command *command, ash_error *error) {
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
    if (!status) status = check_heat(command, error);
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
