// Which powder and liquid steps aside: off a ledge, away from a hard landing, or on with its glide.
#include "rules/intent.h"

// Chances in 256, for each tick.
enum {
    LIQUID_FRICTION = 12, // Of a glide's end; a material's drag adds to these two.
    POWDER_FRICTION = 40,
    AIR_FRICTION = 24,
    // If every cell of a wall of water stepped out at once, it would come off in sheets.
    LIQUID_HESITATION = 80,
    POWDER_SPLASH_ODDS = 16, // Of being thrown up by a hard landing.
    LIQUID_SPLASH_ODDS = 96,
    DEEP_SPLASH_ODDS = 32, // From inside a lump of liquid.
};

// Levelling one liquid against another is common and slow to see, so it is tried less often.
enum { LEVEL_TICKS = 8 };

enum { SHEET_DEPTH = 3 };

// Grains that step onto a slope, or that land hard on a heap that is too steep.
ASH_INLINE mask lanes_tumble(const row_view *row, int x, int heading, mask stepping, mask landed) {
    const uint8_t *const here = row->rank + x;
    return (stepping & lanes_open(vec_load(here + 2 * (row->stride + heading)))) |
           (landed & lanes_open(vec_load(here + 4 * (row->stride + heading))));
}

ASH_INLINE vec splash_odds(mask liquid, mask on_top, mask at_side) {
    const vec of_liquid =
        vec_select(on_top | at_side, vec_splat(LIQUID_SPLASH_ODDS), vec_splat(DEEP_SPLASH_ODDS));
    return vec_select(liquid, of_liquid, vec_keep(on_top, vec_splat(POWDER_SPLASH_ODDS)));
}

// The same before and after a neighbor's own plan has cleared SPEED_LANDED.
ASH_INLINE mask lanes_falling(vec motion) {
    return vec_over((motion + 1) & MOTION_SPEED, 1);
}

// Deep liquid at rest pushes on through a sheet of its own kind that falls past it. Otherwise the
// sheet would dam it, and it would stand at a cliff's edge like a wall.
ASH_INLINE void push_sheets(const row_view *row, int x, int lane, neighbors near, mask resting,
                            ash_intent *intent) {
    const mask deep = resting & vec_under(near.rank, RANK_POWDER) &
                      vec_equal(vec_load(row->rank + x - SHEET_DEPTH * row->stride), near.rank);
    if (!mask_any(deep)) return;
    const mask left =
        deep & vec_equal(near.left, near.rank) & lanes_falling(vec_load(row->motion + x - 1));
    const mask right =
        deep & vec_equal(near.right, near.rank) & lanes_falling(vec_load(row->motion + x + 1));
    const vec drag = lanes_drag(vec_load(row->motion + x));
    const mask due = ~rolls_pass(rolls_at(&row->rolls[0], x), drag) &
                     ~rolls_pass(rolls_at(&row->rolls[1], x), drag);
    note_both(intent->sheets, lane, left & due, right & due);
}

ASH_INLINE void plan_lanes(const row_view *row, int x, int lane, neighbors near, mask heavy,
                           ash_intent *intent) {
    const uint8_t *const below = row->rank + x + row->stride;
    const vec motion = vec_load(row->motion + x), speed = motion & MOTION_SPEED;
    const vec weight = vec_select(heavy, near.rank & RANK_WEIGHT, vec_splat(INT8_MIN));
    const mask open_left = vec_less(near.left, weight), open_right = vec_less(near.right, weight);
    const mask landed = vec_is(speed, SPEED_LANDED);
    const mask resting = (landed | (heavy & vec_is(speed, 0))) & ~vec_less(vec_load(below), weight);
    const mask moving = landed | (heavy & vec_has_any(motion, MOTION_GLIDE));
    push_sheets(row, x, lane, near, resting, intent);
    if (!mask_any((resting & (open_left | open_right)) | moving)) return;

    const vec roll = rolls_at(&row->rolls[0], x), friction_roll = rolls_at(&row->rolls[2], x);
    const vec drag = lanes_drag(motion), above = vec_load(row->rank + x - row->stride);
    const mask liquid = vec_under(near.rank, RANK_POWDER), prefers_left = vec_has_any(roll, 1);
    const mask willing =
        ~rolls_pass(roll, vec_max(drag, vec_keep(liquid, vec_splat(LIQUID_HESITATION)))) &
        ~rolls_pass(rolls_at(&row->rolls[1], x), drag);
    const mask at_side = lanes_open(near.left) | lanes_open(near.right);
    const mask splashes =
        landed & willing &
        rolls_pass(friction_roll, splash_odds(liquid, lanes_open(above), at_side));
    intent->splashes |= mask_bits(splashes) << lane;

    const mask pooled = resting & liquid;
    const mask ends_left = pooled & open_left & vec_equal(near.right, near.rank);
    const mask ends_right = pooled & open_right & vec_equal(near.left, near.rank);

    intent->levels_now |=
        mask_bits(pooled & willing & (at_side | rolls_one_in(friction_roll, LEVEL_TICKS))) << lane;

    const mask may_left = resting & open_left & (landed | vec_less(vec_load(below - 1), weight));
    const mask may_right = resting & open_right & (landed | vec_less(vec_load(below + 1), weight));
    const mask stranded =
        pooled & ~(may_left | may_right | moving | vec_has_any(motion, MOTION_CLINGS));
    note_both(intent->run_ends, lane, ends_left | (stranded & vec_is(near.left, RANK_AIR)),
              ends_right | (stranded & vec_is(near.right, RANK_AIR)));
    intent->restless |= mask_bits(may_left | may_right | moving);

    // The end of a run with more liquid on top of it is for levelling to move.
    const mask pressed = (ends_left | ends_right) & ~landed & vec_equal(above, near.rank);
    const mask glides_left = open_left & vec_has_any(motion, MOTION_LEFT);
    const mask glides_right = open_right & vec_has_any(motion, MOTION_RIGHT);
    const mask starts = willing & ~(glides_left | glides_right | splashes | pressed);
    const mask left = glides_left | (starts & may_left & (prefers_left | ~may_right));
    const mask right = glides_right | (starts & may_right & ~left);
    note_both(intent->steps, lane, left, right);

    const mask grains = resting & ~liquid & ~splashes;
    if (mask_any(grains))
        note_both(intent->tumbles, lane,
                  grains & lanes_tumble(row, x, -1, left, landed & prefers_left & ~right),
                  grains & lanes_tumble(row, x, 1, right, landed & ~prefers_left & ~left));

    const vec ground_friction =
        drag + vec_select(liquid, vec_splat(LIQUID_FRICTION), vec_splat(POWDER_FRICTION));
    const mask stops =
        rolls_pass(friction_roll, vec_select(resting, ground_friction, vec_splat(AIR_FRICTION)));
    const vec spent = vec_select(landed, vec_splat(MOTION_GLIDE | MOTION_SPEED),
                                 vec_keep(heavy, vec_splat(MOTION_GLIDE)));
    vec_store(row->motion + x, (motion & ~spent) | vec_keep(~stops, glide_bits(left, right)));
}

bool ASH_KERNEL(ash_plan_flow)(const ash_sweep *sweep, const ash_row_plan *plan) {
    const row_view row = view_row(sweep, plan->key);
    const uint8_t *ahead[PLANE_CORE_COUNT];
    for (int p = 0; p < PLANE_CORE_COUNT; p++)
        ahead[p] = sweep->grid->plane[p] + sweep->row + 3 * row.stride;

    vec all_ranks = {0};
    const uint8_t *const columns = plan->columns;
    ash_intent *const intents = plan->intents;
    for (int i = 0, count = plan->count; i < count; i++) {
        const int first_x = columns[i] * CHUNK_WIDTH;
        ASH_UNROLLED
        for (int p = 0; p < PLANE_CORE_COUNT; p++) __builtin_prefetch(ahead[p] + first_x);
        ash_intent intent = {0};
        ASH_UNROLLED
        for (int lane = 0; lane < CHUNK_WIDTH; lane += VEC_LANES) {
            const int x = first_x + lane;
            const vec rank = vec_load(row.rank + x);
            const mask heavy = lanes_fall(rank);
            all_ranks |= rank;
            if (mask_any(heavy))
                plan_lanes(&row, x, lane, neighbors_at(&row, x, rank), heavy, &intent);
        }
        intents[i] = intent;
    }
    return mask_any(vec_under(all_ranks, RANK_AIR));
}
