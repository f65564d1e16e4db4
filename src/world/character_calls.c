// The short forms of the commands for characters, and looking at them.
#include "ashfall/characters.h"
#include "base/error.h"
#include "world/world.h"

#include <string.h>

ash_character_def ash_default_character_def(float x, float y) {
    return (ash_character_def){.x = x, .y = y, .traits = DEFAULT_CHARACTER_TRAITS};
}

static ash_command command_for(ash_command_kind kind, ash_character character,
                               ash_character_order order) {
    ash_command command = ash_default_command(kind, (ash_shape){0});
    command.character = order;
    command.character.target.handle = character;
    return command;
}

static ash_status apply_order(ash_world *world, ash_command_kind kind, ash_character character,
                              ash_character_order order) {
    const ash_command command = command_for(kind, character, order);
    return ash_world_apply(world, &command, NULL);
}

ash_character ash_character_create(ash_world *world, const ash_character_def *def,
                                   ash_error *error) {
    if (!def) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "a character needs a definition");
        return 0;
    }
    const ash_character_order order = {
        .target = ref_named(def->name), .traits = def->traits, .x = def->x, .y = def->y};
    const ash_command command = command_for(ASH_COMMAND_MAKE_CHARACTER, 0, order);
    return ash_world_make(world, &command, error);
}

ash_status ash_character_destroy(ash_world *world, ash_character character) {
    return apply_order(world, ASH_COMMAND_DESTROY_CHARACTER, character, (ash_character_order){0});
}

ash_status ash_character_steer(ash_world *world, ash_character character,
                               ash_character_input input) {
    return apply_order(world, ASH_COMMAND_STEER_CHARACTER, character,
                       (ash_character_order){.input = input});
}

ash_status ash_character_place(ash_world *world, ash_character character, float x, float y) {
    return apply_order(world, ASH_COMMAND_PLACE_CHARACTER, character,
                       (ash_character_order){.x = x, .y = y});
}

ash_status ash_character_push(ash_world *world, ash_character character, float vx, float vy) {
    ash_command command =
        command_for(ASH_COMMAND_PUSH_CHARACTER, character, (ash_character_order){0});
    command.vx = vx;
    command.vy = vy;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_character_hurt(ash_world *world, ash_character character, float amount) {
    return apply_order(world, ASH_COMMAND_HURT_CHARACTER, character,
                       (ash_character_order){.amount = amount});
}

ash_status ash_character_hurt_by(ash_world *world, ash_character character, float amount,
                                 ash_cause cause) {
    return apply_order(world, ASH_COMMAND_HURT_CHARACTER, character,
                       (ash_character_order){.amount = amount, .cause = cause});
}

ash_status ash_character_ignite(ash_world *world, ash_character character) {
    ash_command command =
        command_for(ASH_COMMAND_BURN_CHARACTER, character, (ash_character_order){0});
    command.burning = true;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_character_put_out(ash_world *world, ash_character character) {
    return apply_order(world, ASH_COMMAND_BURN_CHARACTER, character, (ash_character_order){0});
}

ash_status ash_character_coat(ash_world *world, ash_character character, ash_material material) {
    ash_command command =
        command_for(ASH_COMMAND_COAT_CHARACTER, character, (ash_character_order){0});
    command.material = material;
    return ash_world_apply(world, &command, NULL);
}

ash_status ash_character_tune(ash_world *world, ash_character character,
                              ash_character_traits traits) {
    return apply_order(world, ASH_COMMAND_TUNE_CHARACTER, character,
                       (ash_character_order){.traits = traits});
}

const char *ash_activity_name(ash_activity activity) {
    return (unsigned)activity <= ASH_DEAD ? ash_activity_words[activity] : NULL;
}

ash_character_info ash_character_get(const ash_world *world, ash_character character) {
    const ash_actor *actor = world ? ash_characters_find(&world->characters, character) : NULL;
    if (!actor) return (ash_character_info){0};
    const ash_offset origin = world->grid.origin;
    const ash_bounds box = bounds_moved(actor_box(actor), origin.x, origin.y);
    const ash_point at = world_place(world, actor->at);
    ash_character_info info = {.handle = character,
                               .x = (float)at.x,
                               .y = (float)at.y,
                               .vx = (float)actor->velocity.x,
                               .vy = (float)actor->velocity.y,
                               .health = (float)actor->health,
                               .facing = actor->faces_left ? -1 : 1,
                               .activity = actor->activity,
                               .grounded = actor->grounded,
                               .burning = actor->timers[TIMER_BURNING] > 0,
                               .ground = actor->ground,
                               .left = box.left,
                               .top = box.top,
                               .width = actor->traits.width,
                               .height = actor->traits.height,
                               .input = actor->input,
                               .traits = actor->traits,
                               .coating = actor->coating,
                               .coated = (float)actor->coated,
                               .wet = actor_is_wet(actor, world->materials),
                               .oily = actor_is_oily(actor, world->materials),
                               .breath = max_int(actor->traits.breath - actor->breath_used, 0),
                               .ragdoll = actor->trunk};
    info.stained = info.coating != ASH_AIR && !info.wet && !info.oily;
    memcpy(info.name, actor->name, sizeof info.name);
    return info;
}

int ash_world_characters(const ash_world *world, ash_character *characters, int capacity) {
    if (!world) return 0;
    int count = 0;
    EACH_ACTOR(actor, &world->characters) {
        if (characters && count < capacity)
            characters[count] = actor_handle(&world->characters, actor);
        count++;
    }
    return count;
}

ash_character ash_character_named(const ash_world *world, const char *name) {
    const ash_actor *actor = world && name ? ash_characters_named(&world->characters, name) : NULL;
    return actor ? actor_handle(&world->characters, actor) : 0;
}
