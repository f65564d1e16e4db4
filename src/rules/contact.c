// Finds the cells that touch something they act on, and hands a random few of them to the scalar
// rules. What must happen often to look right is done here: ageing, and flames clinging to fuel and
// spawning more flames. Odd and even rows take turns, each doing two ticks' work.
#include "rules/lanes.h"
#include "rules/sweep.h"
#include "rules/visit.h"

enum {
    TURN_TICKS = 2,
    FLARE_ODDS = 230, // In 256, that a flame on burning fuel spawns another above itself.
};
_Static_assert((int)CATCH_TICKS_LOOSE == (int)TURN_TICKS, "loose fuel may catch on every turn");

typedef struct finder {
    uint8_t *plane[PLANE_COUNT]; // Of this row.
    int plane_count;
    ptrdiff_t stride;
    bool has_row_above;
    row_rolls rolls[2];
} finder;

// The cells of one chunk's row that the scalar rules should see, a bit each.
typedef struct findings {
    uint64_t catching, visited, expired;
} findings;

ASH_INLINE mask lanes_tagged(vec tag, int field, int value) {
    return vec_is(tag & (int8_t)field, value);
}

ASH_INLINE mask lanes_burning(vec tag) {
    return vec_under(tag, 0);
}

ASH_INLINE mask once_in(vec rolls, int ticks) {
    return rolls_one_in(rolls, ticks / TURN_TICKS);
}

// Returns the lanes whose life is over.
ASH_INLINE mask age(const finder *f, int x, mask ageing, mask starving) {
    const vec slowly =
        vec_keep(ageing & once_in(rolls_at(&f->rolls[0], x), AGE_TICKS), vec_splat(1));
    const vec steps = vec_select(ageing & starving, vec_splat(TURN_TICKS), slowly);
    const vec life = vec_sub_saturated(vec_load(f->plane[PLANE_LIFE] + x), steps);
    vec_store(f->plane[PLANE_LIFE] + x, life);
    return ageing & vec_is(life, 0);
}

ASH_INLINE void copy_up(const finder *f, int plane, int x, mask lanes, vec value) {
    uint8_t *const above = f->plane[plane] + x - f->stride;
    vec_store(above, vec_select(lanes, value, vec_load(above)));
}

ASH_INLINE void cling_and_flare(const finder *f, int x, mask flame, mask held, mask fed) {
    const vec let_go = vec_load(f->plane[PLANE_MOTION] + x) & ~vec_keep(flame, vec_splat(GAS_HELD));
    vec_store(f->plane[PLANE_MOTION] + x, let_go | vec_keep(held, vec_splat(GAS_HELD)));
    if (!f->has_row_above) return;

    const mask flares = fed & vec_is(vec_load(f->plane[PLANE_RANK] + x - f->stride), RANK_AIR) &
                        rolls_pass(rolls_at(&f->rolls[0], x), vec_splat(FLARE_ODDS));
    ASH_UNROLLED
    for (int p = 0; p < PLANE_CORE_COUNT; p++)
        copy_up(f, p, x, flares, p == PLANE_MOTION ? let_go : vec_load(f->plane[p] + x));
    for (int p = PLANE_CORE_COUNT; p < f->plane_count; p++)
        copy_up(f, p, x, flares, vec_load(f->plane[p] + x));
}

// Returns the flames that are not on burning fuel.
ASH_INLINE mask find_fire(const finder *f, int x, int lane, vec tag, findings *found) {
    const uint8_t *const tags = f->plane[PLANE_TAG] + x;
    const vec left = vec_load(tags - 1), right = vec_load(tags + 1);
    const vec above = vec_load(tags - f->stride), below = vec_load(tags + f->stride);
    const vec any_side = left | right | above | below;
    const mask flame = lanes_tagged(tag, TAG_BURNING | TAG_FUEL, TAG_BURNING);
    if (!mask_any(lanes_burning(any_side | tag))) return flame;

    const vec roll = rolls_at(&f->rolls[1], x);
    const mask airy = ~vec_has_any(left & right & above & below & tag, TAG_SEALS);
    const mask due =
        once_in(roll, CATCH_TICKS_SOLID) | vec_under(vec_load(f->plane[PLANE_RANK] + x), RANK_BODY);
    const mask unlit = lanes_tagged(tag, TAG_BURNING | TAG_FUEL, TAG_FUEL);
    found->catching |= mask_bits(unlit & lanes_burning(any_side) & airy & due) << lane;

    const mask maybe_wet = flame & lanes_tagged(any_side, TAG_SEALS | TAG_FUEL, TAG_SEALS);
    found->visited |=
        mask_bits((lanes_burning(tag) & ~flame & once_in(roll, VISIT_TICKS)) | maybe_wet) << lane;
    if (!mask_any(flame)) return flame;

    // Shifting brings TAG_FUEL up to TAG_BURNING.
    const vec alight = (left & (vec)((uvec16)left << 3)) | (right & (vec)((uvec16)right << 3)) |
                       (below & (vec)((uvec16)below << 3));
    const mask fed = flame & lanes_burning(alight);
    cling_and_flare(f, x, flame, flame & vec_has_any(any_side, TAG_FUEL), fed);
    return flame & ~fed;
}

ASH_INLINE mask lanes_might_react(const finder *f, int x, vec tag) {
    const mask reacts = vec_has_any(tag, TAG_REACTS);
    // With a second material byte, the first alone cannot rule a neighbor out.
    if (!mask_any(reacts) || f->plane_count > PLANE_MATERIAL_HIGH) return reacts;

    const uint8_t *const materials = f->plane[PLANE_MATERIAL] + x;
    const vec own = vec_load(materials);
    const ptrdiff_t sides[] = {-1, 1, -f->stride, f->stride};
    vec reasons = tag & TAG_AGES;
    ASH_UNROLLED
    for (int i = 0; i < 4; i++) {
        const vec other = vec_load(materials + sides[i]);
        reasons |= vec_min(other, other ^ own); // Zero for air and for its own kind.
    }
    // What is falling fast touches nothing for long enough. Its speed keeps its chunk awake.
    const vec speed = vec_load(f->plane[PLANE_MOTION] + x) & MOTION_SPEED;
    return reacts & ~vec_is(reasons, 0) &
           (vec_under(speed, SPEED_HARD - 2) | vec_has_any(tag, TAG_AGES));
}

// A vector writes nothing that another in its row reads, so its width cannot show.
ASH_INLINE findings find(const finder *f, int first_x) {
    findings found = {0};
    ASH_UNROLLED
    for (int lane = 0; lane < CHUNK_WIDTH; lane += VEC_LANES) {
        const int x = first_x + lane;
        const vec tag = vec_load(f->plane[PLANE_TAG] + x);
        if (!mask_any(vec_has_any(tag, TAG_FUEL | TAG_BURNING | TAG_AGES | TAG_REACTS))) continue;
        found.visited |= mask_bits(lanes_might_react(f, x, tag) &
                                   once_in(rolls_at(&f->rolls[1], x), VISIT_TICKS))
                         << lane;
        mask starving = vec_has_any(tag, TAG_FUEL | TAG_BURNING);
        if (mask_any(starving)) starving = find_fire(f, x, lane, tag, &found);
        const mask ageing = lanes_tagged(tag, TAG_ALWAYS_VISITED, TAG_AGES);
        found.expired |= mask_bits(age(f, x, ageing, starving)) << lane;
    }
    return found;
}

ASH_INLINE bool is_restless(const finder *f, ash_sweep *sweep, int first_x) {
    for (int x = first_x; x < first_x + CHUNK_WIDTH; x += VEC_LANES) {
        const vec tag = vec_load(f->plane[PLANE_TAG] + x);
        if (!mask_any(vec_has_any(tag, TAG_BURNING | TAG_AGES | TAG_REACTS))) continue;
        if (mask_any(lanes_burning(tag) | lanes_tagged(tag, TAG_ALWAYS_VISITED, TAG_AGES)))
            return true;
        if (ash_any_could_react(sweep, x, mask_bits(lanes_might_react(f, x, tag)))) return true;
    }
    return false;
}

// Lists the columns of the set bits, given a word for each awake chunk, and returns how many.
static int list_row(const ash_sweep *sweep, const uint64_t *words, uint16_t *places) {
    int count = 0;
    for (int i = 0; i < sweep->column_count; i++)
        count = list_bits(places, count, words[i], sweep->columns[i] * CHUNK_WIDTH);
    return count;
}

void ASH_KERNEL(ash_contact_row)(ash_sweep *sweep) {
    const ash_grid *grid = sweep->grid;
    const uint64_t key = sweep_key(sweep, FOR_CONTACT);
    finder f = {.plane_count = grid->plane_count,
                .stride = grid->stride,
                .has_row_above = sweep->y > 0,
                .rolls = {rolls_for(sweep->rules, key, 0), rolls_for(sweep->rules, key, 1)}};
    ASH_UNROLLED
    for (int p = 0; p < PLANE_COUNT; p++) f.plane[p] = grid->plane[p] + sweep->row;

    for (int i = 0; i < sweep->column_count; i++) {
        const int x = sweep->columns[i] * CHUNK_WIDTH;
        if (!sweep_is_stirred(sweep, x) && is_restless(&f, sweep, x)) sweep_stir(sweep, x);
    }
    if ((sweep->y + sweep->rules->tick) % TURN_TICKS) return;

    uint64_t catching[MAX_CHUNK_COLUMNS], visited[MAX_CHUNK_COLUMNS], expired[MAX_CHUNK_COLUMNS];
    findings any = {0};
    for (int i = 0; i < sweep->column_count; i++) {
        const findings found = find(&f, sweep->columns[i] * CHUNK_WIDTH);
        any.catching |= catching[i] = found.catching;
        any.visited |= visited[i] = found.visited;
        any.expired |= expired[i] = found.expired;
    }
    uint16_t *const places = sweep->scratch->places[0];
    if (any.catching) ash_catch_cells(sweep, places, list_row(sweep, catching, places));
    if (any.visited) ash_visit_cells(sweep, places, list_row(sweep, visited, places));
    if (any.expired) ash_expire_cells(sweep, places, list_row(sweep, expired, places));
}
