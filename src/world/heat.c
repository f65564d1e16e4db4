#include "world/heat.h"

#include "world/paste.h"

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
