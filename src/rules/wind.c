// The world's wind carries gas that is not pooled or held, and light powder with open sky above.
#include "rules/side_moves.h"

#include <stdlib.h>

ASH_INLINE mask lanes_exposed(const row_vector *s, int downwind, int dust_rank) {
    const vec ahead = downwind == LEFTWARDS ? s->left : s->right;
    const mask gas =
        vec_under(s->rank, RANK_AIR) & ~vec_has_any(vec_load(s->motion), GAS_HELD | GAS_POOLED);
    const mask dust = vec_over(s->rank, RANK_POWDER) & vec_under(s->rank, dust_rank + 1) &
                      lanes_open(vec_load(s->ranks - s->stride));
    return (gas | dust) & lanes_open(ahead) & ~vec_equal(s->rank, ahead);
}

void ASH_KERNEL(ash_plan_wind)(ash_sweep *sweep, ash_side_moves *moves) {
    const ash_rules *rules = sweep->rules;
    const int downwind = rules->wind < 0 ? LEFTWARDS : RIGHTWARDS, upwind = !downwind;
    const vec odds = vec_splat(abs(rules->wind));
    for (int row = 0; row < sweep->row_count; row++) {
        const uint8_t *rolls =
            noise_stream(&rules->noise, random_mix(sweep->row_keys[row], FOR_WIND), 0);
        for (int i = 0; i < sweep->column_count; i++) {
            const int place = row * PLACE_ROW + sweep->columns[i] * CHUNK_WIDTH;
            uint64_t exposed = 0, blown = 0;
            EACH_VECTOR(lane) {
                const row_vector s = row_vector_at(sweep, place + lane);
                const mask free = lanes_exposed(&s, downwind, rules->dust_rank);
                exposed |= mask_bits(free);
                blown |= mask_bits(free & rolls_pass(vec_load(rolls + place_x(place) + lane), odds))
                         << lane;
            }
            facing steps = {{0}};
            steps.way[downwind] = blown;
            queue_steps(sweep, place, steps, moves);
            *steps_at(sweep, place, upwind) &= ~blown;
            sweep_mark_dirty_if(sweep, place, exposed);
        }
    }
}
