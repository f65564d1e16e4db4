// One turn of a chunk's marks. A cell that touches a liquid gets its stain in full, and one that
// touches fire a little more scorch. Both soak into the same material next to it, some levels
// weaker. A stain that is stronger than all that feeds it fades, so the shore of a still lake comes
// to rest.
#include "rules/lanes.h"
#include "rules/marks.h"

enum { PLACE_NOISE_KEY = 0x6D61726B };

// A vector of cells, and the random bytes that their places have for good.
typedef struct marked_run {
    const ash_marking *marking;
    const ash_grid *grid;
    ptrdiff_t at;
    const uint8_t *noise;
    vec rank;
    mask takes; // See PILE_DEPTH.
} marked_run;

#define EACH_SIDE(side) ASH_UNROLLED for (int(side) = 0; (side) < SIDE_COUNT; (side)++)

ASH_INLINE ptrdiff_t side_step(const marked_run *run, int side) {
    return side == SIDE_BELOW   ? run->grid->stride
           : side == SIDE_ABOVE ? -run->grid->stride
           : side == SIDE_LEFT  ? -1
                                : 1;
}

ASH_INLINE vec bytes_at(const marked_run *run, ash_plane plane) {
    return vec_load(run->grid->plane[plane] + run->at);
}

ASH_INLINE vec bytes_beside(const marked_run *run, ash_plane plane, int side) {
    return vec_load(run->grid->plane[plane] + run->at + side_step(run, side));
}

ASH_INLINE vec level_of(vec marks) {
    return marks & (int8_t)MARK_LEVEL_BITS;
}

// A mark with no level left is no mark.
ASH_INLINE vec weakened(vec marks, vec loss) {
    const vec left = vec_sub_saturated(marks, loss);
    return vec_keep(vec_has_any(left, MARK_LEVEL_BITS), left);
}

// How deep the pile under each cell is, from that of the row below.
ASH_INLINE vec pile_depth(vec below, vec rank) {
    const vec own = vec_select(vec_over(rank, RANK_BODY - 1), vec_splat(PILE_DEPTH), vec_splat(1));
    return vec_keep(vec_over(rank, RANK_POWDER - 1), vec_add_saturated(below, own));
}

ASH_INLINE mask lanes_liquid(vec rank) {
    return vec_over(rank, RANK_AIR) & vec_under(rank, RANK_POWDER);
}

// The strongest mark on a side that is of the same material.
ASH_INLINE vec strongest_beside(const marked_run *run, ash_plane plane) {
    const vec material = bytes_at(run, PLANE_MATERIAL);
    vec strongest = {0};
    EACH_SIDE(side)
    strongest =
        vec_max(strongest, vec_keep(vec_equal(bytes_beside(run, PLANE_MATERIAL, side), material),
                                    bytes_beside(run, plane, side)));
    return strongest;
}

// What a mark loses in soaking into a cell of a solid: two levels or three.
ASH_INLINE vec soaking_loss(const marked_run *run) {
    return 2 * MARK_LEVEL_ONE + (vec_load(run->noise + 1) & MARK_LEVEL_ONE);
}

// The fresh stain of the liquid that each cell touches, or 0. The liquid above it counts most.
ASH_INLINE vec stains_of_liquids(const marked_run *run) {
    mask any = mask_from_bits(0);
    EACH_SIDE(side) any |= lanes_liquid(bytes_beside(run, PLANE_RANK, side));
    vec low = {0}, high = {0}, stains = {0};
    uint64_t rest = mask_bits(any & run->takes);
    if (!rest) return stains;
    EACH_SIDE(side) {
        const mask liquid = lanes_liquid(bytes_beside(run, PLANE_RANK, side));
        low = vec_select(liquid, bytes_beside(run, PLANE_MATERIAL, side), low);
        if (grid_uses(run->grid, PLANE_MATERIAL_HIGH))
            high = vec_select(liquid, bytes_beside(run, PLANE_MATERIAL_HIGH, side), high);
    }
    while (rest) {
        const int lane = __builtin_ctzll(rest);
        const mask same = vec_is(low, low[lane]) & vec_is(high, high[lane]);
        const int material = (uint8_t)high[lane] << 8 | (uint8_t)low[lane];
        const int stain = run->marking->rules->materials->properties[material].stain;
        stains |= vec_keep(same, vec_splat(stain ? MARK_LEVEL_BITS | stain : 0));
        rest &= ~mask_bits(same);
    }
    return stains;
}

// Those of the `unfed` cells whose turn it is to lose a level. Sets `fading` if any ever will.
ASH_INLINE mask lanes_fade(const marked_run *run, vec indices, mask unfed, bool *fading) {
    mask fade = mask_from_bits(0);
    for (uint64_t rest = mask_bits(unfed); rest;) {
        const int index = (uint8_t)indices[__builtin_ctzll(rest)];
        const ash_fading due = run->marking->fading[index];
        const vec place = (vec)((uvec)vec_load(run->noise) - due.first);
        const mask same = vec_is(indices, index);
        if (due.count) fade |= same & vec_equal(vec_min(place, vec_splat(due.count - 1)), place);
        *fading |= run->marking->rules->materials->stains[index].lasts != 0;
        rest &= ~mask_bits(same);
    }
    return fade & unfed;
}

ASH_INLINE vec next_stains(const marked_run *run, vec own, bool *fading) {
    vec feed = stains_of_liquids(run);
    if (grid_uses(run->grid, PLANE_STAIN)) {
        // Powder soaks a stain up further.
        const vec soaked = soaking_loss(run) -
                           vec_keep(vec_under(run->rank, RANK_BODY), vec_splat(MARK_LEVEL_ONE));
        feed =
            vec_select(vec_is(feed, 0), weakened(strongest_beside(run, PLANE_STAIN), soaked), feed);
    }
    feed = vec_keep(run->takes, feed);
    if (vec_is_zero(own ^ feed)) return own;
    const vec index = own & STAIN_INDEX_BITS;
    const mask fed = vec_equal(vec_max(level_of(feed), level_of(own)), level_of(feed));
    const mask washed = fed & vec_over(index, WASHING_STAINS - 1) &
                        vec_under(feed & STAIN_INDEX_BITS, WASHING_STAINS);
    const mask fades = lanes_fade(run, index, ~fed, fading);
    const vec loss = vec_keep(washed, vec_splat(WASHED_LEVELS * MARK_LEVEL_ONE)) |
                     vec_keep(fades, vec_splat(MARK_LEVEL_ONE));
    return vec_select(washed | fades, weakened(own, loss), vec_select(fed, feed, own));
}

// Fire leaves alone what gives it off, what lets it through, and fuel, which chars as it burns.
ASH_INLINE vec next_scorch(const marked_run *run, vec own) {
    vec feed = {0};
    if (run->grid->heat_flags & HEAT_FLAG_FIRE) {
        vec tags = {0};
        EACH_SIDE(side) tags |= bytes_beside(run, PLANE_TAG, side);
        const vec tag = bytes_at(run, PLANE_TAG);
        const mask sooty = vec_has_any(tags, TAG_BURNING) &
                           vec_is(tag & (TAG_SEALS | TAG_FUEL), TAG_SEALS) &
                           ~vec_is(tag & TAG_ALWAYS_VISITED, TAG_ALWAYS_VISITED);
        feed = vec_keep(sooty, vec_add_saturated(own, vec_splat(2 * MARK_LEVEL_ONE)));
    }
    if (grid_uses(run->grid, PLANE_SCORCH))
        feed = vec_max(feed,
                       vec_sub_saturated(strongest_beside(run, PLANE_SCORCH), soaking_loss(run)));
    return vec_max(own, vec_keep(run->takes, level_of(feed) | (own ^ level_of(own))));
}

// A whole row is worked out before it is written, so that the width of a vector cannot show.
typedef struct next_row {
    vec marks[CHUNK_VECTORS];
    bool differs;
} next_row;

ASH_INLINE vec own_marks(const marked_run *run, ash_plane plane) {
    return grid_uses(run->grid, plane) ? bytes_at(run, plane) : (vec){0};
}

ASH_INLINE bool write_row(ash_grid *grid, ash_plane plane, ptrdiff_t at, const next_row *row) {
    if (!row->differs) return false;
    memcpy(grid->plane[plane] + at, row->marks, CHUNK_WIDTH);
    grid->planes |= 1u << plane;
    return true;
}

// The greatest byte of each column, read as unsigned after adding `shift`, in a chunk and its
// sides.
ASH_INLINE vec greatest_around(const ash_grid *grid, ash_plane plane, int shift, int x, int top,
                               int bottom) {
    vec greatest = {0};
    for (int y = top - 1; y <= bottom + 1; y++) {
        const uint8_t *row = grid->plane[plane] + grid_index(grid, x, y);
        EACH_VECTOR(lane) {
            const uvec left = (uvec)vec_load(row + lane - 1),
                       right = (uvec)vec_load(row + lane + 1);
            greatest = vec_max(
                greatest, vec_max((vec)(left + (uint8_t)shift), (vec)(right + (uint8_t)shift)));
        }
    }
    return greatest;
}

// Whether a chunk or its sides have a byte from `first` to `last`.
ASH_INLINE bool has_around(const ash_grid *grid, ash_plane plane, int first, int last, int x,
                           int top, int bottom) {
    return grid_uses(grid, plane) &&
           !vec_is_zero(vec_sub_saturated(greatest_around(grid, plane, 255 - last, x, top, bottom),
                                          vec_splat(254 - (last - first))));
}

// Most chunks have nothing to mark, or nothing to mark it with.
ASH_INLINE bool may_change(const ash_grid *grid, int x, int top, int bottom) {
    return has_around(grid, PLANE_RANK, RANK_POWDER, RANK_ANCHOR, x, top, bottom) &&
           (has_around(grid, PLANE_RANK, RANK_AIR + 1, RANK_POWDER - 1, x, top, bottom) ||
            (grid->heat_flags & HEAT_FLAG_FIRE &&
             has_around(grid, PLANE_TAG, TAG_BURNING, 255, x, top, bottom)) ||
            has_around(grid, PLANE_STAIN, 1, 255, x, top, bottom) ||
            has_around(grid, PLANE_SCORCH, MARK_LEVEL_ONE, 255, x, top, bottom));
}

bool ASH_KERNEL(ash_mark_chunk)(const ash_marking *marking, int x, int y) {
    ash_grid *const grid = marking->rules->grid;
    const int last = min_int(y + CHUNK_HEIGHT, grid->height) - 1;
    const uint8_t *const ranks = grid->plane[PLANE_RANK];
    if (!may_change(grid, x, y, last)) return false;
    vec depth[CHUNK_VECTORS] = {{0}};
    for (int row = last + PILE_DEPTH - 1; row > last; row--)
        for (int i = 0; i < CHUNK_VECTORS; i++)
            depth[i] =
                pile_depth(depth[i], vec_load(ranks + grid_index(grid, x + i * VEC_LANES, row)));

    bool changed = false, fading = false;
    for (int row = last; row >= y; row--) {
        const ptrdiff_t at = grid_index(grid, x, row);
        const uint64_t key = random_at(PLACE_NOISE_KEY, 0, row + grid->origin.y);
        const uint8_t *const noise =
            marking->rules->noise.white + (key + (uint64_t)(x + grid->origin.x)) % NOISE_PERIOD;
        next_row stains = {.differs = false}, scorch = {.differs = false};
        EACH_VECTOR(lane) {
            const int i = lane / VEC_LANES;
            marked_run run = {marking, grid, at + lane, noise + lane,
                              .rank = vec_load(ranks + at + lane)};
            depth[i] = pile_depth(depth[i], run.rank);
            run.takes = vec_over(depth[i], PILE_DEPTH - 1) | vec_under(depth[i], 0);
            const vec stain = stains.marks[i] = own_marks(&run, PLANE_STAIN);
            const vec soot = scorch.marks[i] = own_marks(&run, PLANE_SCORCH);
            if (!mask_any(run.takes | ~vec_is(stain, 0))) continue;
            stains.marks[i] = next_stains(&run, stain, &fading);
            scorch.marks[i] = next_scorch(&run, soot);
            stains.differs |= !vec_is_zero(stains.marks[i] ^ stain);
            scorch.differs |= !vec_is_zero(scorch.marks[i] ^ soot);
        }
        changed |= write_row(grid, PLANE_STAIN, at, &stains);
        changed |= write_row(grid, PLANE_SCORCH, at, &scorch);
    }
    if (changed) ash_chunks_note_marks(&grid->chunks, x / CHUNK_WIDTH, y / CHUNK_HEIGHT);
    return fading;
}
