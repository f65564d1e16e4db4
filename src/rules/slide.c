// Sideways moves. A cell that slides off a ledge steps aside here and drops in the fall that
// follows.
//
// A whole row first decides, as bits, which neighbors trade places. Trades that share a cell are
// thinned out, and the rest are applied to each plane in one go.
#include "rules/lanes.h"
#include "rules/level.h"
#include "rules/sweep.h"
#include "rules/tumble.h"

// Chances in 256, for each tick.
enum {
    LIQUID_FRICTION = 12, // Of a glide's end; a material's drag adds to these.
    POWDER_FRICTION = 40,
    AIR_FRICTION = 24,
    CEILING_FRICTION = 6,
    WANDER_ODDS = 120, // Of a sideways step, for gas in the open.
    LIQUID_HESITATION = 80,
    POWDER_SPLASH_ODDS = 16, // Of being thrown up by a hard landing.
    LIQUID_SPLASH_ODDS = 96,
    DEEP_SPLASH_ODDS = 32, // From inside a lump of liquid.
};

// Levelling one liquid against another is common and slow to see, so it is tried less often.
enum { LEVEL_TICKS = 8, GAS_LEVEL_TICKS = 4, MOTION_GLIDE = MOTION_LEFT | MOTION_RIGHT };

typedef struct slider {
    uint8_t *rank, *motion, *tag; // Of this row.
    const uint8_t *fence;
    ptrdiff_t stride;
    row_rolls rolls[3];
    const int8_t *waves;
    unsigned wave_start[2];
} slider;

// What the cells of one chunk's row are about to do, a bit each.
typedef struct intent {
    uint64_t left, right;
    uint64_t run_ends[2]; // Liquid that faces something lighter, to the left and to the right.
    uint64_t tumbles[2];
    uint64_t levels_now, splashes;
    bool restless;
} intent;

typedef struct neighbors {
    vec rank, left, right;
} neighbors;

ASH_INLINE vec with_glide(vec motion, mask left, mask right) {
    return (motion & ~MOTION_GLIDE) | vec_keep(left, vec_splat(MOTION_LEFT)) |
           vec_keep(right, vec_splat(MOTION_RIGHT));
}

// Picks a side at random where both are possible.
ASH_INLINE void choose_side(mask *left, mask *right, mask prefers_left) {
    *left &= ~*right | prefers_left;
    *right &= ~*left;
}

ASH_INLINE void note_run_ends(intent *wish, int lane, neighbors near, mask left_end,
                              mask right_end) {
    wish->run_ends[0] |= mask_bits(left_end & vec_equal(near.right, near.rank)) << lane;
    wish->run_ends[1] |= mask_bits(right_end & vec_equal(near.left, near.rank)) << lane;
}

// Grains that step onto a slope, or that land hard on a heap that is too steep.
ASH_INLINE mask lanes_tumble(const slider *s, int x, int heading, mask stepping, mask landed) {
    const uint8_t *const here = s->rank + x;
    return (stepping & lanes_open(vec_load(here + 2 * (s->stride + heading)))) |
           (landed & lanes_open(vec_load(here + 4 * (s->stride + heading))));
}

ASH_INLINE void decide_heavy(const slider *s, int x, int lane, neighbors near, mask heavy,
                             intent *wish) {
    const vec motion = vec_load(s->motion + x), weight = near.rank & RANK_WEIGHT;
    const vec speed = motion & MOTION_SPEED;
    const mask open_left = vec_less(near.left, weight), open_right = vec_less(near.right, weight);
    const mask landed = heavy & vec_is(speed, SPEED_LANDED);
    const mask resting = (landed | (heavy & vec_is(speed, 0))) &
                         ~vec_less(vec_load(s->rank + x + s->stride), weight);
    const mask moving = landed | (heavy & vec_has_any(motion, MOTION_GLIDE));
    if (!mask_any((resting & (open_left | open_right)) | moving)) return;

    const vec roll = rolls_at(&s->rolls[0], x), second_roll = rolls_at(&s->rolls[1], x);
    const vec friction_roll = rolls_at(&s->rolls[2], x), drag = lanes_drag(motion);
    const mask liquid = vec_under(near.rank, RANK_POWDER);
    // If every cell of a wall of water stepped out at once, it would come off in sheets.
    const mask willing =
        ~rolls_pass(roll, vec_max(drag, vec_keep(liquid, vec_splat(LIQUID_HESITATION)))) &
        ~rolls_pass(second_roll, drag);

    const mask glides_left = heavy & open_left & vec_has_any(motion, MOTION_LEFT);
    const mask glides_right = heavy & open_right & vec_has_any(motion, MOTION_RIGHT);
    const vec below_left = vec_load(s->rank + x + s->stride - 1),
              below_right = vec_load(s->rank + x + s->stride + 1);
    mask left = resting & open_left & (landed | vec_less(below_left, weight));
    mask right = resting & open_right & (landed | vec_less(below_right, weight));
    wish->restless |= mask_any(left | right | moving);
    const mask prefers_left = vec_has_any(roll, 1);
    choose_side(&left, &right, prefers_left);

    const vec above = vec_load(s->rank + x - s->stride);
    const mask on_top = lanes_open(above), at_side = lanes_open(near.left) | lanes_open(near.right);
    const vec splash_odds = vec_select(
        liquid,
        vec_select(on_top | at_side, vec_splat(LIQUID_SPLASH_ODDS), vec_splat(DEEP_SPLASH_ODDS)),
        vec_keep(on_top, vec_splat(POWDER_SPLASH_ODDS)));
    const mask splashes = landed & willing & rolls_pass(friction_roll, splash_odds);
    const mask pressed = liquid & ~landed & vec_equal(above, near.rank) &
                         (vec_equal(near.left, near.rank) | vec_equal(near.right, near.rank));
    const mask starts =
        willing & ~(glides_left | glides_right | splashes | pressed); // Levelling moves those.
    left = (left & starts) | glides_left;
    right = (right & starts) | glides_right;
    const mask grains = resting & ~liquid & ~splashes;
    if (mask_any(grains)) {
        const mask tumbles_left =
            grains & lanes_tumble(s, x, -1, left, landed & prefers_left & ~right);
        const mask tumbles_right =
            grains & lanes_tumble(s, x, 1, right, landed & ~prefers_left & ~left);
        wish->tumbles[0] |= mask_bits(tumbles_left) << lane;
        wish->tumbles[1] |= mask_bits(tumbles_right) << lane;
    }
    wish->left |= mask_bits(left) << lane;
    wish->right |= mask_bits(right) << lane;
    wish->splashes |= mask_bits(splashes) << lane;

    const vec ground_friction =
        drag + vec_select(liquid, vec_splat(LIQUID_FRICTION), vec_splat(POWDER_FRICTION));
    const mask stops =
        rolls_pass(friction_roll, vec_select(resting, ground_friction, vec_splat(AIR_FRICTION)));
    const vec settled = motion & ~vec_keep(landed, speed);
    vec_store(s->motion + x,
              vec_select(heavy, with_glide(settled, left & ~stops, right & ~stops), motion));

    const mask pooled = resting & liquid;

    note_run_ends(wish, lane, near, pooled & open_left, pooled & open_right);
    wish->levels_now |=
        mask_bits(pooled & willing & (at_side | rolls_one_in(friction_roll, LEVEL_TICKS))) << lane;
}

// Two sets of slanting waves that rise with the gas, so that flames lick and smoke curls.
ASH_INLINE vec sway_at(const slider *s, int x) {
    return vec_load(s->waves + (s->wave_start[0] + (unsigned)x) % NOISE_PERIOD) +
           vec_load(s->waves + (s->wave_start[1] + (unsigned)x) % NOISE_PERIOD);
}

// The gas under a ceiling is a liquid upside down. Returns the lanes that have nowhere to rise to.
ASH_INLINE mask pool_gas(const slider *s, int x, int lane, neighbors near, mask pooled,
                         intent *wish) {
    const uint8_t *const above = s->rank + x - s->stride;
    const vec around[4] = {near.left, near.right, vec_load(above - 1), vec_load(above + 1)};
    mask heavier[4];
    ASH_UNROLLED
    for (int i = 0; i < 4; i++) heavier[i] = lanes_open(around[i]) & vec_less(near.rank, around[i]);
    note_run_ends(wish, lane, near, pooled & heavier[0], pooled & heavier[1]);
    wish->levels_now |= mask_bits(pooled & rolls_one_in(rolls_at(&s->rolls[2], x), GAS_LEVEL_TICKS))
                        << lane;
    return pooled & ~(heavier[0] & heavier[2]) & ~(heavier[1] & heavier[3]);
}

ASH_INLINE void decide_gas(const slider *s, int x, int lane, neighbors near, mask gas,
                           intent *wish) {
    const vec motion = vec_load(s->motion + x), tag = vec_load(s->tag + x);
    const vec above = vec_load(s->rank + x - s->stride);
    const mask under_ceiling = vec_over(above, RANK_POWDER);
    const mask under_pool = vec_under(above, RANK_AIR) & ~vec_less(near.rank, above) &
                            vec_has_any(vec_load(s->motion + x - s->stride), GAS_POOLED);
    const mask pooled = gas & (under_ceiling | under_pool) & ~vec_has_any(tag, TAG_BURNING);

    // One that fades never stops wandering, and one that lasts must come to rest.
    mask loose = gas & ~vec_has_any(motion, GAS_HELD);
    if (mask_any(pooled))
        loose &= ~pool_gas(s, x, lane, near, pooled, wish) | vec_has_any(tag, TAG_AGES);
    const mask open_left = loose & lanes_open(near.left) & ~vec_equal(near.left, near.rank);
    const mask open_right = loose & lanes_open(near.right) & ~vec_equal(near.right, near.rank);

    // Under a ceiling it keeps its heading, and so spreads much faster than by wandering.
    const vec roll = rolls_at(&s->rolls[0], x);
    const mask glides = under_ceiling & vec_has_any(motion, MOTION_GLIDE);
    const mask heads_left = (glides & vec_has_any(motion, MOTION_LEFT)) |
                            (~glides & vec_less(rolls_at(&s->rolls[1], x), sway_at(s, x)));
    const mask steps = glides | rolls_pass(roll, vec_splat(WANDER_ODDS));
    const mask left = steps & heads_left & open_left, right = steps & ~heads_left & open_right;
    wish->left |= mask_bits(left) << lane;
    wish->right |= mask_bits(right) << lane;

    const mask keeps = under_ceiling & ~rolls_pass(roll, vec_splat(CEILING_FRICTION));
    const vec state = (motion & ~GAS_POOLED) | vec_keep(pooled, vec_splat(GAS_POOLED));
    const vec new_motion = vec_select(gas, with_glide(state, left & keeps, right & keeps), motion);
    vec_store(s->motion + x, new_motion);
    wish->restless |= mask_any(open_left | open_right | ~vec_equal(new_motion, motion));
}

ASH_INLINE intent decide(const slider *s, int column) {
    intent wish = {0};
    ASH_UNROLLED
    for (int lane = 0; lane < CHUNK_WIDTH; lane += VEC_LANES) {
        const int x = column * CHUNK_WIDTH + lane;
        const vec rank = vec_load(s->rank + x);
        const mask heavy = lanes_fall(rank), gas = vec_under(rank, RANK_AIR);
        if (!mask_any(heavy | gas)) continue;
        const neighbors near = {rank, vec_load(s->rank + x - 1) | vec_load(s->fence + x - 1),
                                vec_load(s->rank + x + 1) | vec_load(s->fence + x + 1)};
        if (mask_any(heavy)) decide_heavy(s, x, lane, near, heavy, &wish);
        if (mask_any(gas)) decide_gas(s, x, lane, near, gas, &wish);
    }
    wish.left &= ~wish.tumbles[0];
    wish.right &= ~wish.tumbles[1];
    return wish;
}

// Which cells of one chunk's row take the cell on their left, and which the one on their right.
typedef struct takes {
    uint64_t from_left, from_right;
} takes;

// Of two trades that share a cell, the one on the favored side goes ahead.
ASH_INLINE takes settle_trades(const uint64_t *trades, bool favor_left) {
    const uint64_t own = trades[0], next = trades[1];
    const uint64_t kept = own & ~(favor_left ? own << 1 | trades[-1] >> 63 : own >> 1 | next << 63);
    const uint64_t next_kept = next & ~(favor_left ? own >> 63 : next >> 1);
    return (takes){kept, kept >> 1 | next_kept << 63};
}

// Applies the trades of adjoining chunks to a group of planes. Each vector's left neighbors are
// loaded before the vector to its left is stored.
ASH_INLINE void shift_planes(uint8_t *const *planes, int plane_count, ptrdiff_t at,
                             const takes *chunks, int chunk_count) {
    uint8_t *row[PLANE_CORE_COUNT];
    vec left[PLANE_CORE_COUNT];
    ASH_UNROLLED
    for (int p = 0; p < plane_count; p++) {
        row[p] = planes[p] + at;
        left[p] = vec_load(row[p] - 1);
    }
    for (int x = 0; x < chunk_count * CHUNK_WIDTH; x += VEC_LANES) {
        const takes *chunk = &chunks[x / CHUNK_WIDTH];
        const mask from_left = mask_from_bits(chunk->from_left >> x % CHUNK_WIDTH);
        const mask from_right = mask_from_bits(chunk->from_right >> x % CHUNK_WIDTH);
        ASH_UNROLLED
        for (int p = 0; p < plane_count; p++) {
            const vec others =
                vec_select(from_right, vec_load(row[p] + x + 1), vec_load(row[p] + x));
            const vec shifted = vec_select(from_left, left[p], others);
            left[p] = vec_load(row[p] + x + VEC_LANES - 1);
            vec_store(row[p] + x, shifted);
        }
    }
}

static void shift_chunks(const ash_sweep *sweep, int end_column, const takes *chunks, int count) {
    const ash_grid *grid = sweep->grid;
    const ptrdiff_t at = sweep->row + (ptrdiff_t)(end_column - count) * CHUNK_WIDTH;
    shift_planes(grid->plane, PLANE_CORE_COUNT, at, chunks, count);
    for (int p = PLANE_CORE_COUNT; p < grid->plane_count; p++)
        shift_planes(grid->plane + p, 1, at, chunks, count);
}

// A cell that steps past an open side trades with padding that is never written, and so is gone.
static void apply_trades(ash_sweep *sweep, const uint8_t *columns, int count, bool favor_left) {
    uint64_t *const trades = sweep->trades + 1;
    takes run[MAX_CHUNK_COLUMNS];
    int run_length = 0, run_end = 0;
    for (int i = 0; i < count; i++) {
        const int column = columns[i], inside = sweep->grid->width - column * CHUNK_WIDTH;
        takes chunk = settle_trades(trades + column, favor_left);
        if (inside < CHUNK_WIDTH) chunk.from_left &= ((uint64_t)1 << inside) - 1;
        if (!(chunk.from_left | chunk.from_right)) continue;
        if (run_length && column != run_end) {
            shift_chunks(sweep, run_end, run, run_length);
            run_length = 0;
        }
        run[run_length++] = chunk;
        run_end = column + 1;
    }
    if (run_length) shift_chunks(sweep, run_end, run, run_length);
    for (int i = 0; i < count; i++) trades[columns[i]] = trades[columns[i] + 1] = 0;
}

static void note_splashes(const ash_sweep *sweep, uint64_t bits, int x) {
    ash_band_work *const work = sweep->work;
    while (bits && work->splash_count < sweep->rules->splash_limit)
        work->splashes[work->splash_count++] =
            (ash_spot){(uint16_t)(x + take_lowest_bit(&bits)), (uint16_t)sweep->y};
}

static slider slider_for(const ash_sweep *sweep, uint64_t key) {
    const ash_rules *rules = sweep->rules;
    const ash_grid *grid = sweep->grid;
    const unsigned tick = (unsigned)rules->tick, risen = 2 * (unsigned)sweep->y + tick;
    return (slider){
        .rank = grid->plane[PLANE_RANK] + sweep->row,
        .motion = grid->plane[PLANE_MOTION] + sweep->row,
        .tag = grid->plane[PLANE_TAG] + sweep->row,
        .fence = grid->fence,
        .stride = grid->stride,
        .rolls = {rolls_for(rules, key, 0), rolls_for(rules, key, 1), rolls_for(rules, key, 2)},
        .waves = rules->noise.smooth,
        .wave_start = {risen / 2 + tick / 2, NOISE_PERIOD / 3 - risen / 2 - tick / 2},
    };
}

void ASH_KERNEL(ash_slide_row)(ash_sweep *sweep) {
    const uint8_t *columns = sweep->columns;
    int count = sweep->column_count;
    uint8_t with_far_ends[MAX_CHUNK_COLUMNS];
    if (count < sweep->grid->chunks.column_count) {
        const ash_columns reached = ASH_KERNEL(ash_level_reach)(sweep);
        count = columns_list(&reached, with_far_ends);
        columns = with_far_ends;
    }

    const uint64_t key = sweep_key(sweep, FOR_SLIDING);
    const slider s = slider_for(sweep, key);
    uint64_t *const trades = sweep->trades + 1;
    uint64_t any_trade = 0;
    ash_handovers handovers = {
        .from = sweep->scratch->places[0], .to = sweep->scratch->places[1], .key = ~key};
    for (int i = 0; i < count; i++) {
        const int column = columns[i], x = column * CHUNK_WIDTH;
        const intent wish = decide(&s, column);
        trades[column] |= wish.left | wish.right << 1;
        trades[column + 1] = wish.right >> 63;
        any_trade |= wish.left | wish.right;
        if (wish.restless) sweep_stir(sweep, x);
        if (wish.tumbles[0]) ash_tumble(sweep, x, wish.tumbles[0], -1);
        if (wish.tumbles[1]) ash_tumble(sweep, x, wish.tumbles[1], 1);
        if (wish.splashes) note_splashes(sweep, wish.splashes, x);
        const uint64_t worth_a_look = sweep_is_stirred(sweep, x) ? wish.levels_now : UINT64_MAX;
        if ((wish.run_ends[0] | wish.run_ends[1]) & worth_a_look)
            ASH_KERNEL(ash_level_plan)(sweep, x, wish.run_ends, wish.levels_now, &handovers);
    }
    const bool favor_left = key >> 63;
    if (any_trade) apply_trades(sweep, columns, count, favor_left);
    if (handovers.count) ASH_KERNEL(ash_level_apply)(sweep, &handovers, favor_left);
}
