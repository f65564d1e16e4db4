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

// A coating of oil makes it scorch this many times faster. One of water puts it out from this
// share.
static const double OIL_SCORCH = 10, WET_THROUGH = 0.5;

// The share of a coating that goes in a tick: of water with flames all over it, and of burning oil.
static const double DRYING = 0.03, OIL_BURNING = 0.002;

// Hit points a tick with no breath left, and the ticks of breath that a tick in the air gives back.
static const double DROWNING_HURT = 0.25;
enum { RECOVERY = 5 };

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
    if (!(amount > 0)) return;
    amount = min_real(amount * actor->traits.harm[cause], actor->health);
    if (!(amount > 0)) return;
    actor->health -= amount;
    if (!actor->timers[TIMER_HURT]) actor->timers[TIMER_HURT] = FLINCH_TICKS;
    ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_HURT, cause, amount);
    if (actor->health > 0) return;
    actor->activity = ASH_DEAD;
    ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_DIED, cause, 0);
}

void ash_actor_hurt_by_body(ash_characters *characters, ash_actor *actor, double amount,
                            ash_cause cause, const ash_rigid *body) {
    const size_t first = characters->env->events->count;
    ash_actor_hurt(characters, actor, amount, cause);
    if (body) events_blame(characters->env, first, body_handle(characters->bodies, body));
}

void ash_actor_put_out(ash_characters *characters, ash_actor *actor) {
    if (actor->timers[TIMER_BURNING])
        ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_PUT_OUT, ASH_CAUSE_NONE, 0);
    actor->timers[TIMER_BURNING] = actor->timers[TIMER_SCORCH] = 0;
}

void ash_actor_ignite(ash_characters *characters, ash_actor *actor) {
    if (actor->health <= 0 || actor->traits.harm[ASH_CAUSE_FIRE] == 0) return;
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
            ash_rng rng = {grid_random_at(env->grid, ~env->key, x, y)};
            if (!rng_chance(&rng, SPREAD_CHANCE) ||
                !rng_chance(&rng, env->materials->properties[fuel].burns.catches))
                continue;
            *tag |= TAG_BURNING;
            chunks_mark_dirty(&grid->chunks, x, y);
        }
    }
}

static void burn(ash_characters *characters, ash_actor *actor, const ash_sensors *sensors) {
    int32_t *const burning = &actor->timers[TIMER_BURNING];
    int32_t *const scorch = &actor->timers[TIMER_SCORCH];
    const double heat = actor_share_touched(actor, sensors->flames + sensors->embers);
    const bool soaked = sensors->quenching * 4 >= actor_area(actor);
    const bool smothered = sensors->powder * 4 >= actor_area(actor) * 3;
    const bool was_burning = *burning > 0;
    const double wet = actor_is_wet(actor, characters->env->materials) ? actor->coated : 0;
    const double oily = actor_is_oily(actor, characters->env->materials) ? actor->coated : 0;
    const double gain = wet > 0 ? 0 : heat * SCORCH_GAIN * (1 + oily * OIL_SCORCH);

    *scorch = soaked ? 0 : clamp_int(*scorch + (int)ceil(gain) - 1, 0, SCORCH_FULL);
    *burning = soaked || smothered || wet > WET_THROUGH
                   ? 0
                   : max_int(*burning - 1 - sensors->quenching * DRIP_TICKS, 0);
    if (was_burning && !*burning)
        ash_actor_emit(characters, actor, ASH_EVENT_CHARACTER_PUT_OUT, ASH_CAUSE_NONE, 0);
    if (*scorch == SCORCH_FULL && !smothered) ash_actor_ignite(characters, actor);
    if (*burning) spread_fire(characters->env, actor);
    ash_actor_hurt(characters, actor,
                   heat * FLAME_HURT * (1 - wet / 2) + (*burning ? BURNING_HURT * (1 + oily) : 0),
                   ASH_CAUSE_FIRE);
    const double spent = wet > 0 ? heat * DRYING : oily > 0 && *burning ? OIL_BURNING : 0;
    ash_actor_coat(characters, actor, actor->coating, actor->coated - spent);
}

static void breathe(ash_characters *characters, ash_actor *actor, bool airless) {
    const int breath = actor->traits.breath;
    if (airless && breath && actor->breath_used >= breath)
        ash_actor_hurt(characters, actor, DROWNING_HURT, ASH_CAUSE_DROWNING);
    actor->breath_used = clamp_int(actor->breath_used + (airless ? 1 : -RECOVERY), 0, breath);
}

void ash_actor_take_damage(ash_characters *characters, ash_actor *actor,
                           const ash_sensors *sensors) {
    ash_actor_feel_matter(characters, actor, sensors);
    burn(characters, actor, sensors);
    breathe(characters, actor, sensors->airless);
    if (sensors->acid)
        ash_actor_hurt(characters, actor,
                       actor_share_touched(actor, sensors->acid) * sensors->bite / sensors->acid *
                           ACID_SHARE,
                       ASH_CAUSE_CORROSION);
    if (sensors->cover > actor_most_cover(actor))
        ash_actor_hurt(characters, actor, BURIAL_HURT * sensors->cover / actor_most_cover(actor),
                       ASH_CAUSE_CRUSHING);
}
