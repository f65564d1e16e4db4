// Plans the sideways steps of gas. In the open it wanders and sways. Under a ceiling it pools and
// levels, like a liquid upside down.
#include "rules/side_moves.h"

// Chances in 256, on each tick that the row moves.
enum {
    WANDER_ODDS = 200,
    SLIP_ODDS = 40, // Of moving by itself while a current carries it.
    CEILING_FRICTION = 10,
    LEVEL_ODDS = 128,
};

// Notes where runs of pooled gas end, and returns the pooled cells that cannot rise diagonally.
ASH_INLINE mask plan_pool(const row_vector *s, int lane, mask pooled, row_plan *plan) {
    const uint8_t *const above = s->ranks - s->stride;
    const vec around[4] = {s->left, s->right, vec_load(above - 1), vec_load(above + 1)};
    mask heavier[4];
    ASH_UNROLLED
    for (int i = 0; i < 4; i++) heavier[i] = lanes_open(around[i]) & vec_less(s->rank, around[i]);
    add_facing(&plan->run_ends, lane, pooled & heavier[0] & vec_equal(s->right, s->rank),
               pooled & heavier[1] & vec_equal(s->left, s->rank));
    return pooled & ~(heavier[0] & heavier[2]) & ~(heavier[1] & heavier[3]);
}

// Two sets of slanting waves rise with the gas, so that flames lick and smoke curls.
typedef struct sway {
    const int8_t *waves[2];
} sway;

ASH_INLINE sway sway_at(const ash_sweep *sweep, int place) {
    const unsigned risen = (unsigned)(sweep->grid->origin.y + sweep->top + place_row(place)) +
                           (unsigned)sweep->rules->tick;
    const int8_t *const waves = sweep->rules->noise.smooth + place_x(place);
    const unsigned left = (unsigned)sweep->grid->origin.x;
    return (sway){{waves + (left + risen) % NOISE_PERIOD,
                   waves + (left + NOISE_PERIOD / 3 - risen) % NOISE_PERIOD}};
}

ASH_INLINE void plan_steps(const row_vector *s, const uint8_t *tags, sway wind, int lane,
                           bool on_turn, mask under_ceiling, mask under_pool, row_plan *plan) {
    const vec motion = vec_load(s->motion), tag = vec_load(tags + s->at);
    const mask gas = vec_under(s->rank, RANK_AIR);
    const mask pooled = gas & (under_ceiling | under_pool) & ~vec_has_any(tag, TAG_BURNING);

    // A gas with a lifetime keeps wandering. A lasting one settles, so that its chunk can sleep.
    mask loose = gas & ~vec_has_any(motion, GAS_HELD);
    if (mask_any(pooled)) loose &= ~plan_pool(s, lane, pooled, plan) | vec_has_any(tag, TAG_AGES);
    const mask open_left = loose & lanes_open(s->left) & ~vec_equal(s->left, s->rank);
    const mask open_right = loose & lanes_open(s->right) & ~vec_equal(s->right, s->rank);
    const vec still = (motion & ~(GAS_POOLED | GAS_CARRIED | MOTION_GLIDE)) |
                      vec_keep(pooled, vec_splat(GAS_POOLED));
    plan->active |= mask_bits(open_left | open_right | (gas & ~vec_equal(still, motion)));
    if (!on_turn) return;

    // Under a ceiling it keeps its heading, and so spreads much faster than by wandering.
    const vec roll = vec_load(s->rolls[0]);
    const mask glides = under_ceiling & vec_has_any(motion, MOTION_GLIDE);
    const mask heads_left =
        (glides & vec_has_any(motion, MOTION_LEFT)) |
        (~glides & vec_less(vec_load(s->rolls[1]),
                            vec_load(wind.waves[0] + lane) + vec_load(wind.waves[1] + lane)));
    const mask carried =
        gas & ~pooled & vec_has_any(motion, GAS_CARRIED) & ~rolls_pass(roll, vec_splat(SLIP_ODDS));
    const mask steps = glides | (rolls_pass(roll, vec_splat(WANDER_ODDS)) & ~carried);
    const mask left = steps & heads_left & open_left, right = steps & ~heads_left & open_right;
    add_facing(&plan->steps, lane, left, right);
    plan->levels_now |= mask_bits(pooled & rolls_pass(vec_load(s->rolls[2]), vec_splat(LEVEL_ODDS)))
                        << lane;

    const mask keeps = under_ceiling & ~rolls_pass(roll, vec_splat(CEILING_FRICTION));
    const vec kept =
        vec_keep(keeps, glide_bits(left, right)) | vec_keep(carried, vec_splat(GAS_CARRIED));
    vec_store(s->motion, vec_select(gas, still | kept, motion));
}

ASH_INLINE void plan_lanes(const row_vector *s, const uint8_t *tags, sway wind, int lane,
                           bool on_turn, row_plan *plan) {
    const vec above = vec_load(s->ranks - s->stride);
    const mask under_ceiling = vec_over(above, RANK_POWDER), none = {0};
    const mask under_pool =
        ~vec_less(s->rank, above) & vec_has_any(vec_load(s->motion - s->stride), GAS_POOLED);
    // Most gas is in the open, where the constants take half of the work away.
    if (mask_any(vec_under(s->rank, RANK_AIR) & (under_ceiling | under_pool))) {
        plan_steps(s, tags, wind, lane, on_turn, under_ceiling, under_pool, plan);
    } else {
        plan_steps(s, tags, wind, lane, on_turn, none, none, plan);
    }
}

void ASH_KERNEL(ash_plan_drift)(ash_sweep *sweep, ash_queue rows, bool on_turn,
                                ash_side_moves *moves) {
    const uint8_t *const tags = sweep->grid->plane[PLANE_TAG];
    EACH_WORD(row, rows) {
        const int place = row->place;
        if (!on_turn && sweep_is_dirty(sweep, place)) continue;
        row_plan plan = {0};
        const row_vector start = chunk_row_at(sweep, place);
        const sway waves = sway_at(sweep, place);
        EACH_VECTOR_WITH(lane, row->bits) {
            const row_vector s = row_vector_at(start, lane);
            plan_lanes(&s, tags, waves, lane, on_turn, &plan);
        }
        queue_row_plan(sweep, place, &plan, moves);
    }
}
