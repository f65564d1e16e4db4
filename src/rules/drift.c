// Which gas steps aside. In the open it wanders and sways; under a ceiling it is a liquid upside
// down. Odd and even rows take turns.
#include "rules/intent.h"

// Chances in 256, for each turn.
enum {
    WANDER_ODDS = 200,
    CEILING_FRICTION = 10,
    LEVEL_ODDS = 128,
};

typedef struct drifter {
    row_view row;
    const uint8_t *tag;
    const int8_t *waves[2];
} drifter;

// Returns the lanes of `pooled` that have nowhere to rise to.
ASH_INLINE mask plan_pool(const row_view *row, int x, int lane, neighbors near, mask pooled,
                          ash_intent *intent) {
    const uint8_t *const above = row->rank + x - row->stride;
    const vec around[4] = {near.left, near.right, vec_load(above - 1), vec_load(above + 1)};
    mask heavier[4];
    ASH_UNROLLED
    for (int i = 0; i < 4; i++) heavier[i] = lanes_open(around[i]) & vec_less(near.rank, around[i]);
    note_both(intent->run_ends, lane, pooled & heavier[0] & vec_equal(near.right, near.rank),
              pooled & heavier[1] & vec_equal(near.left, near.rank));
    return pooled & ~(heavier[0] & heavier[2]) & ~(heavier[1] & heavier[3]);
}

// When it is not the row's turn, this only finds out whether the gas has come to rest.
ASH_INLINE void plan_lanes(const drifter *d, int x, int lane, neighbors near, bool its_turn,
                           ash_intent *intent) {
    const row_view *row = &d->row;
    const vec motion = vec_load(row->motion + x), tag = vec_load(d->tag + x);
    const vec above = vec_load(row->rank + x - row->stride);
    const mask gas = vec_under(near.rank, RANK_AIR), under_ceiling = vec_over(above, RANK_POWDER);
    const mask under_pool = ~vec_less(near.rank, above) &
                            vec_has_any(vec_load(row->motion + x - row->stride), GAS_POOLED);
    const mask pooled = gas & (under_ceiling | under_pool) & ~vec_has_any(tag, TAG_BURNING);

    // One that fades never stops wandering, and one that lasts must come to rest.
    mask loose = gas & ~vec_has_any(motion, GAS_HELD);
    if (mask_any(pooled))
        loose &= ~plan_pool(row, x, lane, near, pooled, intent) | vec_has_any(tag, TAG_AGES);
    const mask open_left = loose & lanes_open(near.left) & ~vec_equal(near.left, near.rank);
    const mask open_right = loose & lanes_open(near.right) & ~vec_equal(near.right, near.rank);
    const vec still =
        (motion & ~(GAS_POOLED | MOTION_GLIDE)) | vec_keep(pooled, vec_splat(GAS_POOLED));
    intent->restless |= mask_bits(open_left | open_right | (gas & ~vec_equal(still, motion)));
    if (!its_turn) return;

    // Under a ceiling it keeps its heading, and so spreads much faster than by wandering.
    const vec roll = rolls_at(&row->rolls[0], x),
              sway = vec_load(d->waves[0] + x) + vec_load(d->waves[1] + x);
    const mask glides = under_ceiling & vec_has_any(motion, MOTION_GLIDE);
    const mask heads_left = (glides & vec_has_any(motion, MOTION_LEFT)) |
                            (~glides & vec_less(rolls_at(&row->rolls[1], x), sway));
    const mask steps = glides | rolls_pass(roll, vec_splat(WANDER_ODDS));
    const mask left = steps & heads_left & open_left, right = steps & ~heads_left & open_right;
    note_both(intent->steps, lane, left, right);
    intent->levels_now |=
        mask_bits(pooled & rolls_pass(rolls_at(&row->rolls[2], x), vec_splat(LEVEL_ODDS))) << lane;

    const mask keeps = under_ceiling & ~rolls_pass(roll, vec_splat(CEILING_FRICTION));
    vec_store(row->motion + x,
              vec_select(gas, still | vec_keep(keeps, glide_bits(left, right)), motion));
}

void ASH_KERNEL(ash_plan_drift)(const ash_sweep *sweep, const ash_row_plan *plan) {
    // Two sets of slanting waves rise with the gas, so that flames lick and smoke curls.
    const unsigned risen = (unsigned)sweep->y + (unsigned)sweep->rules->tick;
    const int8_t *const waves = sweep->rules->noise.smooth;
    const drifter d = {
        view_row(sweep, plan->key),
        sweep->grid->plane[PLANE_TAG] + sweep->row,
        {waves + risen % NOISE_PERIOD, waves + (NOISE_PERIOD / 3 - risen) % NOISE_PERIOD}};
    const bool its_turn = risen % 2;
    for (int i = 0; i < plan->count; i++) {
        const int first_x = plan->columns[i] * CHUNK_WIDTH;
        if (!its_turn && sweep_is_stirred(sweep, first_x)) continue;
        ASH_UNROLLED
        for (int lane = 0; lane < CHUNK_WIDTH; lane += VEC_LANES) {
            const int x = first_x + lane;
            const vec rank = vec_load(d.row.rank + x);
            if (mask_any(vec_under(rank, RANK_AIR)))
                plan_lanes(&d, x, lane, neighbors_at(&d.row, x, rank), its_turn, &plan->intents[i]);
        }
    }
}
