// A game's lights, and flashes.
#include "lights/lights.h"

#include "base/error.h"

ash_lamp *ash_lights_find(const ash_lights *lights, ash_light handle) {
    return FIND_BY_HANDLE(lights->lamps, handle);
}

ash_lamp *ash_lights_named(const ash_lights *lights, const char *name) {
    for (size_t i = lights->lamps.count; name[0] && i-- > 0;)
        if (!strcmp(lights->lamps.items[i].name, name)) return &lights->lamps.items[i];
    return NULL;
}

static ash_point origin_of(const ash_characters *characters) {
    return (ash_point){characters->env->grid->origin.x, characters->env->grid->origin.y};
}

static ash_point mirrored_for(const ash_actor *actor, ash_point a) {
    return (ash_point){actor->faces_left ? -a.x : a.x, a.y};
}

bool ash_lamp_locate(const ash_lamp *lamp, const ash_characters *characters, ash_point *at,
                     ash_point *direction) {
    *direction = lamp->traits.cone > 0 ? turn_of(lamp->traits.angle) : (ash_point){1, 0};
    if (lamp->body) {
        const ash_rigid *body = ash_bodies_find(characters->bodies, lamp->body);
        if (!body) return false;
        const ash_transform frame = body_frame(body);
        *at = frame_apply(frame, lamp->at);
        *direction = turned(*direction, frame.turn);
    } else if (lamp->character) {
        const ash_actor *actor = ash_characters_find(characters, lamp->character);
        if (!actor) return false;
        *at = plus(actor->at, mirrored_for(actor, lamp->at));
        *direction = mirrored_for(actor, *direction);
    } else {
        *at = minus(lamp->at, origin_of(characters));
    }
    return true;
}

// On failure the lamp is as it was.
static ash_status place(ash_lamp *lamp, const ash_characters *characters,
                        const ash_command *command, ash_error *error) {
    const ash_body_ref *on = &command->body.target, *holder = &command->character.target;
    const ash_point in_world = {command->light.x, command->light.y};
    const ash_point in_grid = minus(in_world, origin_of(characters));
    if (ref_is_given(on)) {
        const ash_bodies *bodies = characters->bodies;
        const ash_rigid *body = ash_bodies_referred_to(bodies, on);
        if (!body) return fail_missing("body", on, error);
        lamp->at = frame_undo(body_frame(body), in_grid);
        lamp->body = body_handle(bodies, body);
        lamp->character = 0;
    } else if (ref_is_given(holder)) {
        const ash_actor *actor = ash_characters_referred_to(characters, holder);
        if (!actor) return fail_missing("character", holder, error);
        lamp->at = mirrored_for(actor, minus(in_grid, actor->at));
        lamp->body = 0;
        lamp->character = actor_handle(characters, actor);
    } else {
        lamp->at = in_world;
        lamp->body = lamp->character = 0;
    }
    return ASH_OK;
}

static ash_status make(ash_lights *lights, const ash_characters *characters,
                       const ash_command *command, uint64_t *made, ash_error *error) {
    if (lights->lamps.count >= ASH_MAX_LIGHTS)
        return ash_fail(error, ASH_ERROR_LIMIT, "a world has at most %d lights", ASH_MAX_LIGHTS);
    ash_lamp lamp = {.traits = command->light.traits, .handle = lights->last_handle + 1};
    memcpy(lamp.name, command->light.target.name, strlen(command->light.target.name));
    const ash_status status = place(&lamp, characters, command, error);
    if (status) return status;
    if (!ASH_RESERVE(characters->env->allocator, &lights->lamps, 1)) return ash_fail_memory(error);
    lights->lamps.items[lights->lamps.count++] = lamp;
    *made = lights->last_handle = lamp.handle;
    return ASH_OK;
}

ash_status ash_lights_apply(ash_lights *lights, const ash_characters *characters,
                            const ash_command *command, uint64_t *made, ash_error *error) {
    if (command->kind == ASH_COMMAND_MAKE_LIGHT)
        return make(lights, characters, command, made, error);
    const ash_body_ref *ref = &command->light.target;
    ash_lamp *const lamp =
        ref->handle ? ash_lights_find(lights, ref->handle) : ash_lights_named(lights, ref->name);
    if (!lamp) return fail_missing("light", ref, error);
    if (command->kind == ASH_COMMAND_PLACE_LIGHT) return place(lamp, characters, command, error);
    if (command->kind == ASH_COMMAND_TUNE_LIGHT) {
        lamp->traits = command->light.traits;
        return ASH_OK;
    }
    const size_t later = --lights->lamps.count - (size_t)(lamp - lights->lamps.items);
    memmove(lamp, lamp + 1, later * sizeof *lamp);
    return ASH_OK;
}

bool ash_lights_flash(ash_lights *lights, ash_flash flash, const ash_allocator *allocator) {
    if (!ASH_RESERVE(allocator, &lights->flashes, 1)) return false;
    ash_flash *const items = lights->flashes.items;
    size_t kept = 0;
    for (size_t i = lights->flashes.count >= MAX_FLASHES; i < lights->flashes.count; i++)
        if (items[i].start + items[i].ticks > flash.start) items[kept++] = items[i];
    items[kept] = flash;
    lights->flashes.count = kept + 1;
    return true;
}

bool ash_lights_are_sound(const ash_lights *lights, int material_count) {
    ash_light last = 0;
    for (size_t i = 0; i < lights->lamps.count; i++) {
        if (lights->lamps.items[i].handle <= last) return false;
        last = lights->lamps.items[i].handle;
    }
    for (size_t i = 0; i < lights->backdrops.count; i++)
        if (!ash_backdrop_is_sound(&lights->backdrops.items[i], material_count)) return false;
    return last <= lights->last_handle;
}

void ash_lights_free(ash_lights *lights, const ash_allocator *allocator) {
    for (size_t i = 0; i < lights->backdrops.count; i++)
        ash_backdrop_free(&lights->backdrops.items[i], allocator);
    ash_release(allocator, lights->backdrops.items);
    ash_release(allocator, lights->flashes.items);
    ash_release(allocator, lights->lamps.items);
}
