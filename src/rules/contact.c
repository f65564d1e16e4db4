// Finds the cells that touch something they act on, and hands a random few of them to the scalar
// rules. What must happen on every tick to look right is done here: ageing, and flames clinging to
// fuel and spawning more flames.
#include "rules/lanes.h"
#include "rules/sweep.h"
#include "rules/visit.h"

// The chance in 256, each tick, that a flame on burning fuel spawns another above itself.
enum { FLARE_ODDS = 170, FLAME_VISIT_TICKS = 2 };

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
    uint64_t might_react; // Whatever the roll.
    bool restless;
} findings;

ASH_INLINE mask lanes_tagged(vec tag, int field, int value) {
    return vec_is(tag & (int8_t)field, value);
}

ASH_INLINE void age(const finder *f, int x, int lane, mask ageing, mask quick, findings *found) {
    const mask older = ageing & (quick | rolls_one_in(rolls_at(&f->rolls[0], x), AGE_TICKS));
    const vec life =
        vec_sub_saturated(vec_load(f->plane[PLANE_LIFE] + x), vec_keep(older, vec_splat(1)));
    vec_store(f->plane[PLANE_LIFE] + x, life);
    found->expired |= mask_bits(ageing & vec_is(life, 0)) << lane;
    found->restless = true;
}

ASH_INLINE void cling_and_flare(const finder *f, int x, mask flame, mask held, mask fed) {
    const vec motion = vec_load(f->plane[PLANE_MOTION] + x);
    const vec let_go = motion & ~vec_keep(flame, vec_splat(GAS_HELD));
    vec_store(f->plane[PLANE_MOTION] + x, let_go | vec_keep(held, vec_splat(GAS_HELD)));

    const mask flares = fed & vec_is(vec_load(f->plane[PLANE_RANK] + x - f->stride), RANK_AIR) &
                        rolls_pass(rolls_at(&f->rolls[0], x), vec_splat(FLARE_ODDS));
    if (!f->has_row_above || !mask_any(flares)) return;
    for (int p = 0; p < f->plane_count; p++) {
        uint8_t *const above = f->plane[p] + x - f->stride;
        const vec copy = p == PLANE_MOTION ? let_go : vec_load(f->plane[p] + x);
        vec_store(above, vec_select(flares, copy, vec_load(above)));
    }
}

// Returns the flames that are on burning fuel.
ASH_INLINE mask find_fire(const finder *f, int x, int lane, vec tag, mask flame, findings *found) {
    const uint8_t *const tags = f->plane[PLANE_TAG] + x;
    const vec left = vec_load(tags - 1), right = vec_load(tags + 1);
    const vec above = vec_load(tags - f->stride), below = vec_load(tags + f->stride);
    const vec any_side = left | right | above | below;
    if (!mask_any(vec_under(any_side | tag, 0))) return flame; // TAG_BURNING is the sign bit.

    const vec roll = rolls_at(&f->rolls[1], x);
    const mask airy = ~vec_has_any(left & right & above & below & tag, TAG_SEALS);
    const mask solid = vec_over(vec_load(f->plane[PLANE_RANK] + x), RANK_BODY - 1);
    const mask due =
        rolls_one_in(roll, CATCH_TICKS_SOLID) | (~solid & rolls_one_in(roll, CATCH_TICKS_LOOSE));
    const mask unlit = lanes_tagged(tag, TAG_BURNING | TAG_FUEL, TAG_FUEL);
    found->catching |= mask_bits(unlit & vec_under(any_side, 0) & airy & due) << lane;

    const mask burning = vec_under(tag, 0);
    const mask maybe_wet = flame & lanes_tagged(any_side, TAG_SEALS | TAG_FUEL, TAG_SEALS);
    found->visited |= mask_bits((burning & ~flame & rolls_one_in(roll, VISIT_TICKS)) |
                                (maybe_wet & rolls_one_in(roll, FLAME_VISIT_TICKS)))
                      << lane;
    found->restless |= mask_any(burning);
    if (!mask_any(flame)) return flame;

    // Shifting brings TAG_FUEL up to TAG_BURNING.
    const vec alight = (left & (vec)((uvec16)left << 3)) | (right & (vec)((uvec16)right << 3)) |
                       (below & (vec)((uvec16)below << 3));
    const mask fed = flame & vec_under(alight, 0);
    cling_and_flare(f, x, flame, flame & vec_has_any(any_side, TAG_FUEL), fed);
    return fed;
}

ASH_INLINE mask lanes_touch_other_matter(const finder *f, int x) {
    const uint8_t *const materials = f->plane[PLANE_MATERIAL] + x;
    const vec own = vec_load(materials);
    const ptrdiff_t sides[] = {-1, 1, -f->stride, f->stride};
    vec differences = {0};
    ASH_UNROLLED
    for (int i = 0; i < 4; i++) {
        const vec other = vec_load(materials + sides[i]);
        differences |= vec_min(other, other ^ own); // Zero for air and for its own kind.
    }
    return ~vec_is(differences, 0);
}

ASH_INLINE void find_reactions(const finder *f, int x, int lane, vec tag, mask reacts,
                               findings *found) {
    // With a second material byte, the first alone cannot rule a neighbor out.
    if (f->plane_count <= PLANE_MATERIAL_HIGH)
        reacts &= vec_has_any(tag, TAG_AGES) | lanes_touch_other_matter(f, x);
    found->might_react |= mask_bits(reacts) << lane;
    found->visited |= mask_bits(reacts & rolls_one_in(rolls_at(&f->rolls[1], x), VISIT_TICKS))
                      << lane;
}

// Every vector of the chunk reads only tags and materials of other lanes, and writes neither in
// its own row, so the width of a vector cannot show.
ASH_INLINE findings find(const finder *f, int column) {
    findings found = {0};
    ASH_UNROLLED
    for (int lane = 0; lane < CHUNK_WIDTH; lane += VEC_LANES) {
        const int x = column * CHUNK_WIDTH + lane;
        const vec tag = vec_load(f->plane[PLANE_TAG] + x);
        if (!mask_any(vec_has_any(tag, TAG_FUEL | TAG_BURNING | TAG_AGES | TAG_REACTS))) continue;
        const mask flame = lanes_tagged(tag, TAG_BURNING | TAG_FUEL, TAG_BURNING);
        const mask ageing = lanes_tagged(tag, TAG_ALWAYS_VISITED, TAG_AGES);
        const mask reacts = vec_has_any(tag, TAG_REACTS);

        if (mask_any(reacts)) find_reactions(f, x, lane, tag, reacts, &found);
        mask starving = flame;
        if (mask_any(vec_has_any(tag, TAG_FUEL | TAG_BURNING)))
            starving &= ~find_fire(f, x, lane, tag, flame, &found);
        if (mask_any(ageing)) age(f, x, lane, ageing, starving, &found);
    }
    return found;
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

    uint64_t catching[MAX_CHUNK_COLUMNS], visited[MAX_CHUNK_COLUMNS], expired[MAX_CHUNK_COLUMNS];
    findings any = {0};
    for (int i = 0; i < sweep->column_count; i++) {
        const int x = sweep->columns[i] * CHUNK_WIDTH;
        ASH_UNROLLED
        for (int p = 0; p < PLANE_CORE_COUNT; p++)
            __builtin_prefetch(f.plane[p] + 3 * f.stride + x);
        const findings found = find(&f, sweep->columns[i]);
        if (!sweep_is_stirred(sweep, x) &&
            (found.restless ||
             (found.might_react && ash_any_could_react(sweep, x, found.might_react))))
            sweep_stir(sweep, x);
        any.catching |= catching[i] = found.catching;
        any.visited |= visited[i] = found.visited;
        any.expired |= expired[i] = found.expired;
    }
    uint16_t *const places = sweep->scratch->places[0];
    if (any.catching) ash_catch_cells(sweep, places, list_row(sweep, catching, places));
    if (any.visited) ash_visit_cells(sweep, places, list_row(sweep, visited, places));
    if (any.expired) ash_expire_cells(sweep, places, list_row(sweep, expired, places));
}
