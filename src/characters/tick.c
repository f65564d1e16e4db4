// One tick of all the characters.
#include "characters/actor.h"

#include <float.h>

static void count_down(ash_actor *actor) {
    static const ash_timer running[] = {TIMER_COYOTE, TIMER_JUMP, TIMER_HURT, TIMER_LANDED};
    for (int i = 0; i < ASH_COUNT_OF(running); i++)
        actor->timers[running[i]] = max_int(actor->timers[running[i]] - 1, 0);
    int32_t *const dead = &actor->timers[TIMER_DEAD];
    *dead = actor->health > 0 ? 0 : min_int(*dead + 1, MOST_TIMER);
}

// A character above the world will fall back, so it has not left.
static bool has_left(const ash_grid *grid, const ash_actor *actor) {
    const ash_bounds box = actor_box(actor);
    return box.top >= grid->height || box.right < 0 || box.left >= grid->width ||
           box.bottom < -ASH_MAX_COORDINATE;
}

// A character that leaves a moving body takes on that body's velocity.
static void dismount(const ash_bodies *bodies, ash_actor *actor, ash_body rode) {
    const ash_rigid *body = actor->grounded ? NULL : ash_bodies_find(bodies, rode);
    if (!body) return;
    const ash_point carried = motion_at(body->state.motion, minus(actor->at, body->state.pose.at));
    actor->velocity = no_longer_than(
        plus(actor->velocity, (ash_point){carried.x, min_real(carried.y, 0)}), ASH_MAX_SPEED);
}

// A character that has become a ragdoll is wherever its trunk is.
static void follow_trunk(const ash_bodies *bodies, ash_actor *actor) {
    const ash_rigid *trunk = ash_bodies_find(bodies, actor->trunk);
    if (trunk && !trunk->state.traits.kinematic) actor->at = trunk->state.pose.at;
}

void ash_characters_move(ash_characters *characters) {
    if (!characters->slots.count) return;
    const ash_bodies *bodies = characters->bodies;
    const int longest_move = ash_longest_body_move(characters);
    characters->no_ghosts = true;
    EACH_NEAR_BODY(body, bodies)
    characters->no_ghosts &= body->state.traits.category && body->state.traits.mask;
    EACH_ACTOR(actor, characters) {
        if (actor->trunk) {
            follow_trunk(bodies, actor);
            continue;
        }
        if (actor_waits(characters, actor)) continue;
        if (has_left(characters->env->grid, actor)) {
            actor->velocity = (ash_point){0, 0};
            ash_actor_hurt(characters, actor, DBL_MAX, ASH_CAUSE_EDGE);
            continue;
        }
        const ash_body rode = actor->ground;
        ash_actor_follow_bodies(characters, actor, longest_move);
        const ash_sensors sensors = ash_actor_sense(characters->env, actor);
        ash_actor_walk(characters, actor, &sensors);
        dismount(bodies, actor, rode);
        count_down(actor);
        ash_actor_take_damage(characters, actor, &sensors);
    }
    characters->no_ghosts = false;
    // New bodies would be missing from `frames`, so they come once every character has moved.
    EACH_ACTOR(actor, characters) {
        if (actor->health <= 0 && actor->traits.ragdoll && !actor->trunk &&
            !actor_waits(characters, actor) && !has_left(characters->env->grid, actor))
            ash_actor_make_ragdoll(characters, actor);
    }
}
