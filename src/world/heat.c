#include "world/heat.h"
#include "world/paste.h"

#include "base/error.h"

ash_status ash_check_heat(const ash_command *command, ash_error *error) {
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

int ash_drawing_heat_flags(const ash_call *call) {
    const ash_world *world = call->world;
    const ash_command *command = call->command;
    const ash_material_props *properties = world->materials->properties;
    const ash_shape *shape = &command->shape;
    int heat_flags = command->has_temperature ? HEAT_FLAG_SOURCE : 0;
    if (command->burning) heat_flags |= HEAT_FLAG_FIRE;
    if (command->kind == ASH_COMMAND_MAKE_BODY) heat_flags |= ash_paste_heat_flags(call);
    if (shape->kind != ASH_SHAPE_STAMP)
        return heat_flags | properties[command->material].heat.flags;
    const ash_bounds box = world_part_of(world, shape);
    for (int y = box.top; y <= box.bottom && box.left <= box.right; y++) {
        const size_t end = shape_stamp_index(shape, box.right, y) + 1;
        for (size_t i = shape_stamp_index(shape, box.left, y); i < end;
             i = stamp_skip_repeats(shape->cells, i, end))
            heat_flags |= properties[material_or_air(shape->cells[i])].heat.flags;
    }
    return heat_flags;
}

int ash_flame_heat_flags(const ash_call *call) {
    const ash_materials *materials = call->world->materials;
    return materials->properties[materials->first_flame].heat.flags;
}

int ash_burning_heat_flags(const ash_call *call) {
    return call->command->burning ? HEAT_FLAG_FIRE : 0;
}

int ash_source_heat_flags(const ash_call *call) {
    (void)call;
    return HEAT_FLAG_SOURCE;
}

static ash_status apply_temperature(ash_world *world, ash_command_kind kind, ash_shape shape,
                                    float temperature) {
    ash_command command = ash_default_command(kind, shape);
    command.temperature = temperature;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_set_temperature(ash_world *world, ash_shape shape, float celsius) {
    return apply_temperature(world, ASH_COMMAND_SET_TEMPERATURE, shape, celsius);
}

ash_status ash_heat(ash_world *world, ash_shape shape, float degrees) {
    return apply_temperature(world, ASH_COMMAND_HEAT, shape, degrees);
}

ash_status ash_blast(ash_world *world, int x, int y, int radius) {
    const ash_command command = ash_default_command(ASH_COMMAND_BLAST, ash_circle(x, y, radius));
    return ash_world_apply(world, &command, NULL);
}
