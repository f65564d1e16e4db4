// What a blast's wave does to characters.
#include "characters/actor.h"

// For a force of 1 over all of a character: hit points, and cells a tick.
static const double HURT = 4, PUSH_SPEED = 0.3;
static const double FASTEST_PUSH = 6, LIFT = 0.6;

static void strike(ash_characters *characters, ash_actor *actor, const ash_wave *wave) {
    const ash_bounds box = bounds_shared(actor_box(actor), wave->box);
    double force = 0;
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++) force += wave_force(wave, x, y);
    force /= actor_area(actor);
    if (force <= 0) return;

    const ash_point away = minus(actor_middle(actor), middle_of(wave->def.x, wave->def.y));
    const double distance = length_of(away) + 0.5,
                 speed = min_real(PUSH_SPEED * force, FASTEST_PUSH);
    ash_actor_push(actor,
                   (ash_point){speed * away.x / distance, speed * (away.y / distance - LIFT)});
    ash_actor_hurt(characters, actor, HURT * force, ASH_CAUSE_BLAST);
}

void ash_characters_apply_blast(ash_characters *characters, const ash_wave *wave) {
    EACH_ACTOR(actor, characters) {
        strike(characters, actor, wave);
    }
}
