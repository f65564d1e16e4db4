// Works out the tones (see palette.h) of a vector of cells. For kernel files only.
#pragma once

#include "paint/foam_steps.h"
#include "paint/liquid_steps.h"

ASH_INLINE vec minus_one_under(vec rank, int limit) {
    return minus_one(vec_under(rank, limit));
}

// A liquid's surface. Powders and solids have twice as much.
ASH_INLINE vec top_steps(const neighbors *near) {
    return vec_keep(vec_under(near->above, RANK_AIR + 1), vec_splat(2)) -
           minus_one_under(near->two_above, RANK_AIR + 1);
}

// Light comes from above and a little to the left. Under a liquid, less of it arrives.
ASH_INLINE vec side_steps(const neighbors *near) {
    return vec_keep(vec_under(near->left, RANK_POWDER), vec_splat(2)) +
           vec_keep(vec_under(near->below, RANK_POWDER), vec_splat(-3)) +
           minus_one_under(near->right, RANK_POWDER) - minus_one_under(near->above, RANK_POWDER);
}

// Fuel has a grain like wood's, anchors are masonry, and other solids are rock.
ASH_INLINE vec pattern_steps(const cell_run *run, mask fuel) {
    const vec mineral =
        vec_select(vec_is(run->rank, RANK_ANCHOR), run_pattern(run, PATTERN_MASONRY, 0),
                   run_pattern(run, PATTERN_ROCK, 0));
    return vec_select(fuel, run_pattern(run, PATTERN_WOOD, 0), mineral);
}

// Levels of brightness before any pattern, depth or foam. They may be out of range.
ASH_INLINE vec surface_levels(const cell_run *run) {
    const neighbors near = run_neighbors(run);
    const vec top = top_steps(&near), health = top_bits(run->life, 3);
    return TONE_PLAIN - 7 + health + top +
           vec_keep(vec_over(run->rank, RANK_HEAVIEST_LIQUID), top + side_steps(&near));
}

ASH_INLINE vec level_within(vec level, int most) {
    return vec_min(vec_keep(vec_over(level, 0), level), vec_splat(most));
}

ASH_INLINE vec matter_tones(const cell_run *run, vec level) {
    vec rest = run->tag & TAG_SHADE;
    const mask fixed = vec_over(run->rank, RANK_BODY);
    if (mask_any(fixed)) {
        const mask fuel = vec_has_any(run->tag, TAG_FUEL);
        level += vec_keep(fixed, pattern_steps(run, fuel));
        rest |= vec_keep(fixed & ~fuel, run_pattern(run, PATTERN_GLINT, 0));
    }
    return shifted(level_within(level, TONE_MAX_LEVEL), TONE_LEVEL_SHIFT) | rest;
}

ASH_INLINE mask lanes_alight(vec tags) {
    return vec_is(tags & vec_splat(TAG_BURNING | TAG_FUEL), TAG_BURNING | TAG_FUEL);
}

// Matter whose heat level has at least this high byte. Burning cells are left out.
ASH_INLINE mask lanes_hot(const ash_grid *grid, ptrdiff_t at, int least) {
    return vec_over(vec_load(grid->plane[PLANE_HEAT_HIGH] + at), least - 1) &
           vec_over(vec_load(grid->plane[PLANE_RANK] + at), RANK_AIR) &
           ~vec_has_any(vec_load(grid->plane[PLANE_TAG] + at), TAG_BURNING);
}

// The cloud pattern scrolls upwards with the clock.
ASH_INLINE vec gas_tones(const cell_run *run) {
    const vec left = vec_min(run->life, vec_splat(TONE_GAS_FADE)) & ~3;
    const vec billow = top_bits(run_pattern(run, PATTERN_CLOUD, run->row.clock / 4), 3);
    return shifted(left, TONE_LEVEL_SHIFT - 2) | billow;
}

// Each burning cell pulses with its own phase, within bright patches that drift over the fuel.
ASH_INLINE vec ember_tones(const cell_run *run) {
    const int clock = run->row.clock;
    const uvec phase = (uvec)shifted(run->tag, 5) + (uvec)vec_splat(clock * 6);
    const vec pulse = vec_min((vec)phase, (vec)~phase);
    const vec patches = run_pattern(run, PATTERN_CLOUD, clock / 8);
    const vec flicker = top_bits(vec_average(shifted(pulse, 1), patches), 4);
    return vec_splat(TONE_ALIGHT) | shifted(top_bits(run->life, 3), TONE_FUEL_SHIFT) | flicker;
}

// `level` is read only if some of the cells are matter.
ASH_INLINE vec run_tones(const cell_run *run, const int8_t *level) {
    const mask matter = vec_over(run->rank, RANK_AIR), alight = lanes_alight(run->tag);
    vec tones = gas_tones(run);
    if (mask_any(matter)) tones = vec_select(matter, matter_tones(run, vec_load(level)), tones);
    tones = vec_select(vec_under(run->tag, 0), (vec)((uvec)run->life + 1), tones);
    return mask_any(alight) ? vec_select(alight, ember_tones(run), tones) : tones;
}
