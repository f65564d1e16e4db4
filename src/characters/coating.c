// What clings to a character, and what the materials that it touches do to it.
//
// A character has one coating. Another material first washes that off, and then builds up.
#include "characters/actor.h"

// The share of a coating that a bath adds or washes off in a tick.
static const double SOAKING = 0.1;

// A clean character must have this much of its outline touched to be coated, so a drop does
// nothing.
static const double LEAST_TOUCH = 0.1;

// A material that does not cling by itself lasts this many ticks when a command applies it.
enum { USUAL_CLINGING = 300 };

void ash_actor_coat(ash_characters *characters, ash_actor *actor, ash_material material,
                    double share) {
    if (share <= 0) material = ASH_AIR;
    actor->coated = material == ASH_AIR ? 0 : min_real(share, 1);
    if (material == actor->coating) return;
    actor->coating = material;
    ash_event_list *const events = characters->env->events;
    const size_t count = events->count;
    ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_COATED, ASH_CAUSE_NONE, 0);
    if (events->count > count) events->items[count].material = material;
}

static void soak_or_dry(ash_characters *characters, ash_actor *actor, const ash_sensors *sensors) {
    const double touch = actor_share_touched(actor, sensors->coating_cells);
    if (touch >= LEAST_TOUCH && (!actor->coating || actor->coating == sensors->coating)) {
        ash_actor_coat(characters, actor, sensors->coating, actor->coated + touch * SOAKING);
    } else if (actor->coating) {
        const int clings = characters->env->materials->properties[actor->coating].affects.clings;
        const double washed = actor->coating == sensors->coating ? 0 : touch * SOAKING;
        ash_actor_coat(characters, actor, actor->coating,
                       actor->coated - washed - 1.0 / (clings ? clings : USUAL_CLINGING));
    }
}

void ash_actor_feel_matter(ash_characters *characters, ash_actor *actor,
                           const ash_sensors *sensors) {
    soak_or_dry(characters, actor, sensors);
    if ((!sensors->affecting && !actor->coating) || actor->health <= 0) return;
    const ash_material_props *coat = &characters->env->materials->properties[actor->coating];
    const double coated = coat->affects.breathed ? 0 : actor->coated;
    const double each =
        actor_share_touched(actor, sensors->affecting) / max_int(sensors->affecting, 1);
    // The coating is usually of the matter that it touches, so the stronger counts and not the sum.
    const double healed = max_real(sensors->heals * each, coat->affects.heals * coated);
    actor->health = min_real(actor->health + healed, actor->traits.health);
    for (ash_cause cause = 0; cause < ASH_CAUSE_COUNT; cause++) {
        const double clinging = cause == coat->affects.cause ? coat->affects.hurts * coated : 0;
        ash_actor_hurt(characters, actor, max_real(sensors->hurts[cause] * each, clinging), cause);
    }
}
