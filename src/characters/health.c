// Hurts, burning and death. Rates go by the share of a character that is touched, so they hold at
// any size.
#include "characters/actor.h"

// Hit points a tick: while it is alight, when flames are all over it, and under deep powder.
static const double BURNING_HURT = 0.15, FLAME_HURT = 0.6, BURIAL_HURT = 0.1;
static const double ACID_SHARE = 0.5; // Of what a cell of the acid takes from a solid.

enum { BURNING_TICKS = 300, FLINCH_TICKS = 8 };

// Flames all over it add SCORCH_GAIN a tick, and it cools by 1.
enum { SCORCH_FULL = 120, SCORCH_GAIN = 40 };

// With less water than puts it out at once, each cell cuts this many ticks from the fire.
enum { DRIP_TICKS = 10 };

enum { SPREAD_CHANCE = ASH_CERTAIN / 24 };

void ash_actor_emit(ash_characters *characters, const ash_actor *actor, ash_event_kind kind,
                    ash_cause cause, double amount) {
    PUSH(characters, characters->env->events,
         (ash_event){.kind = kind,
                     .cause = cause,
                     .subject = actor_handle(characters, actor),
                     .user = actor->traits.user,
                     .x = (float)actor->at.x,
                     .y = (float)actor->at.y,
                     .amount = (float)amount});
}

void ash_actor_hurt(ash_characters *characters, ash_actor *actor, double amount, ash_cause cause) {
    amount = min_real(amount, actor->health);
    if (!(amount > 0)) return;
    actor->health -= amount;
    if (!actor->timers[TIMER_HURT]) actor->timers[TIMER_HURT] = FLINCH_TICKS;
    ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_HURT, cause, amount);
    if (actor->health > 0) return;
    actor->activity = ASH_DEAD;
    ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_DIED, cause, 0);
}

void ash_actor_ignite(ash_characters *characters, ash_actor *actor) {
    if (actor->health <= 0) return;
    if (!actor->timers[TIMER_BURNING])
        ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_LIT, ASH_CAUSE_FIRE, 0);
    actor->timers[TIMER_BURNING] = BURNING_TICKS;
}

// Lights the fuel that it touches.
static void spread_fire(const ash_env *env, const ash_actor *actor) {
    ash_grid *const grid = env->grid;
    const ash_bounds box = actor_box(actor);
    const ash_bounds near = bounds_shared(bounds_grown(box, 1), grid_bounds(grid));
    for (int y = near.top; y <= near.bottom; y++) {
        for (int x = near.left; x <= near.right; x++) {
            uint8_t *const tag = &grid->plane[PLANE_TAG][grid_index(grid, x, y)];
            const bool corner = (x < box.left || x > box.right) && (y < box.top || y > box.bottom);
            if (corner || (*tag & (TAG_FUEL | TAG_BURNING)) != TAG_FUEL) continue;
            const ash_material fuel = grid_material(grid, grid_index(grid, x, y));
            ash_rng rng = {random_at(~env->key, x, y)};
            if (!rng_chance(&rng, SPREAD_CHANCE) ||
                !rng_chance(&rng, env->materials->properties[fuel].burns.catches))
                continue;
            *tag |= TAG_BURNING;
            chunks_mark_dirty(&grid->chunks, x, y);
        }
    }
}

// The share of its outline that so many cells could cover.
static double share_touched(const ash_actor *actor, int cells) {
    return min_real(cells / (2.0 * (actor->traits.width + actor->traits.height)), 1);
}

static void burn(ash_characters *characters, ash_actor *actor, const ash_sensors *sensors) {
    int32_t *const burning = &actor->timers[TIMER_BURNING];
    int32_t *const scorch = &actor->timers[TIMER_SCORCH];
    const double heat = share_touched(actor, sensors->flames + sensors->embers);
    const bool soaked = sensors->quenching * 4 >= actor_area(actor);
    const bool smothered = sensors->powder * 4 >= actor_area(actor) * 3;
    const bool was_burning = *burning > 0;

    *scorch = soaked ? 0 : clamp_int(*scorch + (int)ceil(heat * SCORCH_GAIN) - 1, 0, SCORCH_FULL);
    *burning = soaked || smothered ? 0 : max_int(*burning - 1 - sensors->quenching * DRIP_TICKS, 0);
    if (was_burning && !*burning)
        ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_PUT_OUT, ASH_CAUSE_NONE, 0);
    if (*scorch == SCORCH_FULL && !smothered) ash_actor_ignite(characters, actor);
    if (*burning) spread_fire(characters->env, actor);
    ash_actor_hurt(characters, actor, heat * FLAME_HURT + (*burning ? BURNING_HURT : 0),
                   ASH_CAUSE_FIRE);
}

void ash_actor_take_damage(ash_characters *characters, ash_actor *actor,
                           const ash_sensors *sensors) {
    burn(characters, actor, sensors);
    if (sensors->acid)
        ash_actor_hurt(characters, actor,
                       share_touched(actor, sensors->acid) * sensors->bite / sensors->acid *
                           ACID_SHARE,
                       ASH_CAUSE_CORROSION);
    if (sensors->cover > actor_most_cover(actor))
        ash_actor_hurt(characters, actor, BURIAL_HURT * sensors->cover / actor_most_cover(actor),
                       ASH_CAUSE_CRUSHING);
}
