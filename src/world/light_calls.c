// The commands for light, their short forms, and looking at lights.
#include "world/light_calls.h"

#include "ashfall/light.h"
#include "base/error.h"

ash_status ash_apply_lighting(const ash_call *call) {
    ash_world *const world = call->world;
    ash_lighting_change(&world->lights, &world->def, world->tick, &call->command->lighting);
    return ASH_OK;
}

ash_status ash_check_lighting(const ash_call *call) {
    EACH_FIELD(field, ASH_COMMAND_SET_LIGHTING) {
        if (field->verb && ash_field_is_set(field, call->command)) return ASH_OK;
    }
    return ash_fail(call->error, ASH_ERROR_ARGUMENT, "a change of lighting must set something");
}

ash_status ash_apply_to_light(const ash_call *call) {
    return ash_lights_apply(&call->world->lights, &call->world->characters, call->command,
                            call->made, call->error);
}

ash_status ash_apply_backdrop(const ash_call *call) {
    return ash_backdrop_add(&call->world->lights, call->command, &call->world->def.allocator,
                            call->error);
}

bool ash_world_flash(ash_world *world, ash_flash flash) {
    if (!ash_lights_are_needed(&world->lights, &world->def, world->tick)) return true;
    flash.at = world_place(world, flash.at);
    flash.start = world->tick;
    return ash_lights_flash(&world->lights, flash, &world->def.allocator);
}

ash_status ash_set_lighting(ash_world *world, ash_lighting lighting, int fade) {
    ash_command command = ash_default_command(ASH_COMMAND_SET_LIGHTING, (ash_shape){0});
    command.lighting = (ash_lighting_order){.to = lighting, .fade = fade};
    EACH_FIELD(field, command.kind) {
        if (field->given_flag) *field_given_flag(field, &command) = true;
    }
    return ash_world_apply(world, &command, NULL);
}

ash_lighting ash_world_lighting(const ash_world *world) {
    return world ? ash_lighting_at(&world->lights, &world->def, world->tick) : (ash_lighting){0};
}

ash_light_def ash_default_light_def(float x, float y) {
    return (ash_light_def){.x = x, .y = y, .traits = DEFAULT_LIGHT_TRAITS};
}

ash_light ash_light_create(ash_world *world, const ash_light_def *def, ash_error *error) {
    if (!def) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "a light needs a definition");
        return 0;
    }
    ash_command command = ash_default_command(ASH_COMMAND_MAKE_LIGHT, (ash_shape){0});
    command.light = (ash_light_order){ref_named(def->name), def->traits, def->x, def->y};
    command.body.target.handle = def->body;
    command.character.target.handle = def->character;
    return ash_world_make(world, &command, error);
}

static ash_status apply_order(ash_world *world, ash_command_kind kind, ash_light_order order) {
    ash_command command = ash_default_command(kind, (ash_shape){0});
    command.light = order;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_light_destroy(ash_world *world, ash_light light) {
    return apply_order(world, ASH_COMMAND_DESTROY_LIGHT, (ash_light_order){.target.handle = light});
}

ash_status ash_light_place(ash_world *world, ash_light light, float x, float y) {
    return apply_order(world, ASH_COMMAND_PLACE_LIGHT,
                       (ash_light_order){.target.handle = light, .x = x, .y = y});
}

ash_status ash_light_tune(ash_world *world, ash_light light, ash_light_traits traits) {
    return apply_order(world, ASH_COMMAND_TUNE_LIGHT,
                       (ash_light_order){.target.handle = light, .traits = traits});
}

ash_light_info ash_light_get(const ash_world *world, ash_light light) {
    const ash_lamp *lamp = world ? ash_lights_find(&world->lights, light) : NULL;
    if (!lamp) return (ash_light_info){0};
    ash_light_info info = {
        .handle = light, .body = lamp->body, .character = lamp->character, .traits = lamp->traits};
    memcpy(info.name, lamp->name, sizeof info.name);
    ash_point at, direction;
    info.shining = ash_lamp_locate(lamp, &world->characters, &at, &direction);
    if (!info.shining) return info;
    info.x = (float)(at.x + world->grid.origin.x);
    info.y = (float)(at.y + world->grid.origin.y);
    return info;
}

ash_light ash_light_named(const ash_world *world, const char *name) {
    const ash_lamp *lamp = world && name ? ash_lights_named(&world->lights, name) : NULL;
    return lamp ? lamp->handle : 0;
}

int ash_world_lights(const ash_world *world, ash_light *lights, int capacity) {
    const int count = world ? (int)world->lights.lamps.count : 0;
    for (int i = 0; lights && i < min_int(count, capacity); i++)
        lights[i] = world->lights.lamps.items[i].handle;
    return count;
}

ash_status ash_draw_backdrop(ash_world *world, ash_shape shape, ash_material material) {
    ash_command command = ash_default_command(ASH_COMMAND_BACKDROP, shape);
    command.material = material;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_draw_backdrop_picture(ash_world *world, ash_shape area, int width, int height,
                                     const ash_color *pixels) {
    if (!pixels || area.kind != ASH_SHAPE_RECT || area.width < 1 || area.height < 1)
        return ASH_ERROR_ARGUMENT;
    ash_command command =
        ash_default_command(ASH_COMMAND_BACKDROP, ash_rect(area.x, area.y, width, height));
    command.body.colors = pixels;
    command.backdrop.cover_width = area.width;
    command.backdrop.cover_height = area.height;
    return ash_world_apply(world, &command, NULL);
}
