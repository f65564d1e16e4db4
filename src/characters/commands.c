// Slots, handles, and the commands that concern characters.
#include "base/error.h"
#include "characters/actor.h"

#include <string.h>

enum { JUMP_BUFFER_TICKS = 7 };

const char *const ash_activity_words[] = {"standing", "walking", "pushing", "jumping", "falling",
                                          "swimming", "buried",  "dead",    NULL};
_Static_assert(ASH_COUNT_OF(ash_activity_words) == ASH_DEAD + 2, "each activity has a word");

void ash_characters_free(ash_characters *characters) {
    if (!characters->env) return;
    ash_release(characters->env->allocator, characters->slots.items);
    ash_release(characters->env->allocator, characters->frames.items);
    *characters = (ash_characters){.env = characters->env, .bodies = characters->bodies};
}

ash_actor *ash_characters_find(const ash_characters *characters, ash_character handle) {
    const size_t slot = handle_slot(handle);
    if (slot >= characters->slots.count) return NULL;
    ash_actor *const actor = &characters->slots.items[slot];
    return actor->alive && actor_handle(characters, actor) == handle ? actor : NULL;
}

ash_actor *ash_characters_named(const ash_characters *characters, const char *name) {
    ash_actor *dead = NULL;
    EACH_ACTOR(actor, characters) {
        if (strcmp(actor->name, name) != 0) continue;
        if (actor->health > 0) return actor;
        if (!dead) dead = actor;
    }
    return dead;
}

ash_actor *ash_characters_referred_to(const ash_characters *characters, const ash_body_ref *ref) {
    return ref_is_by_name(ref) ? ash_characters_named(characters, ref->name)
                               : ash_characters_find(characters, ref->handle);
}

static bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

ash_status ash_character_check_traits(const ash_character_traits *traits, ash_error *error) {
    const struct {
        const char *name;
        double value, low, high;
    } ranges[] = {
        {"width", traits->width, 1, ASH_MAX_CHARACTER_SIDE},
        {"height", traits->height, 1, ASH_MAX_CHARACTER_SIDE},
        {"speed", traits->speed, 0, ASH_MAX_CHARACTER_SPEED},
        {"jump height", traits->jump_height, 0, MOST_JUMP_HEIGHT},
        {"strength", traits->strength, 0, ASH_MAX_COORDINATE},
        {"health", traits->health, 1, ASH_MAX_COORDINATE},
        {"gravity scale", traits->gravity_scale, -10, 10},
        {"air control", traits->air_control, 0, MOST_MULTIPLIER},
        {"footing", traits->footing, 0, MOST_MULTIPLIER},
        {"breath", traits->breath, 0, ASH_MAX_COORDINATE},
    };
    for (int i = 0; i < ASH_COUNT_OF(ranges); i++)
        if (!is_within(ranges[i].value, ranges[i].low, ranges[i].high))
            return ash_fail(error, ASH_ERROR_ARGUMENT, "a character's %s must be from %d to %d",
                            ranges[i].name, (int)ranges[i].low, (int)ranges[i].high);
    return ASH_OK;
}

ash_status ash_character_check_command(const ash_command *command, ash_error *error) {
    const ash_character_order *order = &command->character;
    if (!memchr(order->target.name, 0, ASH_BODY_NAME_SIZE))
        return ash_fail(error, ASH_ERROR_LIMIT, "a character's name is at most %d bytes",
                        ASH_BODY_NAME_SIZE - 1);
    if (!is_within(fabsf(order->x), 0, ASH_MAX_COORDINATE) ||
        !is_within(fabsf(order->y), 0, ASH_MAX_COORDINATE))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a place must be a number from -%d to %d",
                        ASH_MAX_COORDINATE, ASH_MAX_COORDINATE);
    if (!isfinite(order->input.move) || !isfinite(order->input.dive) || !isfinite(order->amount))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "input and hurts must be finite numbers");
    return command_has_character_traits(command->kind)
               ? ash_character_check_traits(&order->traits, error)
               : ASH_OK;
}

bool ash_actor_is_valid(const ash_actor *actor, const ash_materials *materials) {
    if (!actor->alive) return true;
    if (actor->coating >= materials->count || actor->traits.ragdoll >= materials->count)
        return false;
    for (int i = 0; i < TIMER_COUNT; i++)
        if (!is_within(actor->timers[i], 0, MOST_TIMER)) return false;
    return memchr(actor->name, 0, sizeof actor->name) &&
           !ash_character_check_traits(&actor->traits, NULL) &&
           is_within(actor->input.move, -1, 1) && is_within(actor->input.dive, -1, 1) &&
           is_within(length_of(actor->at), 0, 4.0 * ASH_MAX_COORDINATE) &&
           is_within(length_of(actor->velocity), 0, 4.0 * ASH_MAX_SPEED) &&
           is_within(actor->health, 0, actor->traits.health) && is_within(actor->stride, 0, 1) &&
           (unsigned)actor->activity <= ASH_DEAD;
}

// Feet that are put into the ground come out on top of it, if that is near.
static void stand_at(const ash_characters *characters, ash_actor *actor, ash_point place) {
    const ash_grid *grid = characters->env->grid;
    const double half = actor->traits.width * 0.5, height = actor->traits.height;
    if (!grid->open)
        place = (ash_point){clamp_real(place.x, half, max_real(grid->width - half, half)),
                            clamp_real(place.y, min_real(height, grid->height), grid->height)};
    actor->at = place;
    const ash_bounds box = actor_box(actor);
    for (int rise = 0; rise <= actor->traits.height; rise++) {
        if (ash_firmest_in(SPACE(characters, actor), bounds_moved(box, 0, -rise)) >= OBSTACLE_BODY)
            continue;
        actor->at.y -= rise;
        break;
    }
    actor->velocity = (ash_point){0, 0};
    actor->ground = 0;
    actor->rising = false;
    actor->timers[TIMER_COYOTE] = 0;
    actor->grounded = ash_firmest_in(SPACE(characters, actor),
                                     bounds_beside(actor_box(actor), 0, 1)) != OBSTACLE_NONE;
}

static ash_status make(ash_characters *characters, const ash_command *command, uint64_t *made,
                       ash_error *error) {
    const ash_character_order *order = &command->character;
    size_t slot = 0;
    while (slot < characters->slots.count && characters->slots.items[slot].alive) slot++;
    if (slot == ASH_MAX_CHARACTERS)
        return ash_fail(error, ASH_ERROR_LIMIT, "a world holds at most %d characters",
                        ASH_MAX_CHARACTERS);
    if (slot == characters->slots.count) {
        if (!ASH_RESERVE(characters->env->allocator, &characters->slots, 1))
            return ash_fail_memory(error);
        characters->slots.items[characters->slots.count++] = (ash_actor){0};
    }
    ash_actor *const actor = &characters->slots.items[slot];
    *actor = (ash_actor){.generation = actor->generation + 1,
                         .alive = true,
                         .traits = order->traits,
                         .health = order->traits.health};
    memcpy(actor->name, order->target.name, strlen(order->target.name));
    stand_at(characters, actor, (ash_point){order->x, order->y});
    if (command->burning) ash_actor_ignite(characters, actor);
    *made = actor_handle(characters, actor);
    return ASH_OK;
}

static void steer(ash_actor *actor, ash_character_input input) {
    if (input.jump && !actor->input.jump) actor->timers[TIMER_JUMP] = JUMP_BUFFER_TICKS;
    actor->input = (ash_character_input){(float)clamp_real(input.move, -1, 1),
                                         (float)clamp_real(input.dive, -1, 1), input.jump};
}

void ash_actor_push(ash_actor *actor, ash_point velocity) {
    actor->velocity = no_longer_than(plus(actor->velocity, velocity), ASH_MAX_SPEED);
    if (actor->velocity.y >= 0) return;
    actor->grounded = actor->rising = false;
    actor->timers[TIMER_COYOTE] = 0;
}

static void hurt(ash_characters *characters, ash_actor *actor, double amount, ash_cause cause) {
    if (amount >= 0) {
        ash_actor_hurt(characters, actor, amount, cause ? cause : ASH_CAUSE_COMMAND);
        return;
    }
    actor->trunk = 0;
    actor->health = min_real(actor->health - amount, actor->traits.health);
    if (actor->activity == ASH_DEAD) actor->activity = ASH_STANDING;
}

static ash_status tune(const ash_characters *characters, ash_actor *actor,
                       ash_character_traits traits, ash_error *error) {
    ash_actor tuned = *actor;
    tuned.traits = traits;
    tuned.health = min_real(actor->health / actor->traits.health, 1) * traits.health;
    const bool grows = traits.width > actor->traits.width || traits.height > actor->traits.height;
    if (grows && ash_firmest_in(SPACE(characters, &tuned), actor_box(&tuned)) >= OBSTACLE_BODY)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the character has no room to grow");
    *actor = tuned;
    return ASH_OK;
}

ash_status ash_characters_apply(ash_characters *characters, const ash_command *command,
                                uint64_t *made, ash_error *error) {
    if (command->kind == ASH_COMMAND_MAKE_CHARACTER) return make(characters, command, made, error);
    const ash_character_order *order = &command->character;
    const ash_body_ref *ref = &order->target;
    ash_actor *const actor = ash_characters_referred_to(characters, ref);
    if (!actor) return fail_missing("character", ref, error);

    switch (command->kind) {
    case ASH_COMMAND_DESTROY_CHARACTER:
        *actor = (ash_actor){.generation = actor->generation};
        break;
    case ASH_COMMAND_STEER_CHARACTER: steer(actor, order->input); break;
    case ASH_COMMAND_PLACE_CHARACTER:
        stand_at(characters, actor, (ash_point){order->x, order->y});
        break;
    case ASH_COMMAND_PUSH_CHARACTER:
        ash_actor_push(actor, (ash_point){command->vx, command->vy});
        break;
    case ASH_COMMAND_HURT_CHARACTER: hurt(characters, actor, order->amount, order->cause); break;
    case ASH_COMMAND_BURN_CHARACTER:
        (command->burning ? ash_actor_ignite : ash_actor_put_out)(characters, actor);
        break;
    case ASH_COMMAND_COAT_CHARACTER: ash_actor_coat(characters, actor, command->material, 1); break;
    case ASH_COMMAND_TUNE_CHARACTER: return tune(characters, actor, order->traits, error);
    default: return ash_fail(error, ASH_ERROR_ARGUMENT, "this is no command for a character");
    }
    return ASH_OK;
}
