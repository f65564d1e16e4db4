// The world's wind carries gas that is not pooled or held, and light powder with open sky above.
#include "rules/intent.h"

#include <stdlib.h>

void ASH_KERNEL(ash_plan_wind)(const ash_sweep *sweep, const ash_row_plan *plan) {
    const ash_rules *rules = sweep->rules;
    const row_view row = view_row(sweep, sweep_key(sweep, FOR_WIND));
    const int downwind = rules->wind < 0 ? LEFTWARDS : RIGHTWARDS, upwind = !downwind;
    const vec odds = vec_splat(abs(rules->wind));
    for (int i = 0; i < plan->count; i++) {
        uint64_t exposed = 0, blown = 0;
        ASH_UNROLLED
        for (int lane = 0; lane < CHUNK_WIDTH; lane += VEC_LANES) {
            const int x = plan->columns[i] * CHUNK_WIDTH + lane;
            const neighbors near = neighbors_at(&row, x, vec_load(row.rank + x));
            const vec ahead = downwind == LEFTWARDS ? near.left : near.right;
            const mask gas = vec_under(near.rank, RANK_AIR) &
                             ~vec_has_any(vec_load(row.motion + x), GAS_HELD | GAS_POOLED);
            const mask dust = vec_over(near.rank, RANK_POWDER) &
                              vec_under(near.rank, rules->dust_rank + 1) &
                              lanes_open(vec_load(row.rank + x - row.stride));
            const mask free = (gas | dust) & lanes_open(ahead) & ~vec_equal(near.rank, ahead);
            exposed |= mask_bits(free) << lane;
            blown |= mask_bits(free & rolls_pass(rolls_at(&row.rolls[0], x), odds)) << lane;
        }
        ash_intent *const intent = &plan->intents[i];
        blown &= ~(intent->tumbles[LEFTWARDS] | intent->tumbles[RIGHTWARDS] | intent->splashes);
        intent->steps[downwind] |= blown;
        intent->steps[upwind] &= ~blown;
        intent->restless |= exposed;
    }
}
