// Makes the planned sideways steps. A step swaps two neighbors. Where two swaps share a cell, one
// is dropped, and the rest take two blends for each plane.
#include "rules/queue_sizes.h"
#include "rules/side_moves.h"

// A cell that steps past an open side is gone.
static void leave_if_stepping(const ash_sweep *sweep, int place, int way) {
    uint64_t *const steps = steps_at(sweep, place, way);
    const uint64_t bit = (uint64_t)1 << place % CHUNK_WIDTH;
    if (*steps & bit) grid_put(sweep->grid, sweep_index(sweep, place), (ash_grid_cell){{0}});
    *steps &= ~bit;
}

// A swap is written as the bit of its right-hand cell. When two swaps share a cell, a random bit of
// the row's key decides whether the left or the right one is kept.
ASH_INLINE void resolve_swaps(const ash_sweep *sweep, int place, ash_queue *within,
                              ash_queue *across) {
    const uint64_t *left = steps_at(sweep, place, LEFTWARDS),
                   *right = steps_at(sweep, place, RIGHTWARDS);
    const uint64_t own = left[0] | right[0] << 1 | right[-1] >> 63;
    const uint64_t before = left[-1] | right[-1] << 1,
                   next = left[1] | right[1] << 1 | right[0] >> 63;
    const uint64_t favors_left = -(sweep->row_keys[place_row(place)] >> 63);
    const uint64_t kept = own & ~(favors_left & (own << 1 | before >> 63)) &
                          ~(~favors_left & (own >> 1 | next << 63));
    const uint64_t next_kept = next & ~(favors_left & own >> 63) & ~(~favors_left & next >> 1);
    queue_add(within, kept & ~(uint64_t)1, place);
    // A swap across chunks is queued by the chunk that planned it: the right one, if both did.
    queue_add(across, kept & 1 & left[0], place);
    queue_add(across, next_kept & 1 & ~left[1], place + CHUNK_WIDTH);
}

ASH_INLINE void swap_in_planes(const ash_sweep *sweep, int first_plane, int plane_count,
                               ash_queue swaps) {
    const ptrdiff_t origin = sweep->origin, stride = sweep->grid->stride;
    uint8_t *planes[PLANE_CORE_COUNT];
    ASH_UNROLLED
    for (int p = 0; p < plane_count; p++) planes[p] = sweep->grid->plane[first_plane + p];
    EACH_WORD(row, swaps) {
        const ptrdiff_t at = origin + place_row(row->place) * stride + place_x(row->place);
        mask from_left[CHUNK_VECTORS], from_right[CHUNK_VECTORS];
        EACH_VECTOR(lane) {
            from_left[lane / VEC_LANES] = mask_from_bits(row->bits >> lane);
            from_right[lane / VEC_LANES] = mask_from_bits(row->bits >> 1 >> lane);
        }
        ASH_UNROLLED
        for (int p = 0; p < plane_count; p++) {
            uint8_t *const cells = planes[p] + at;
            vec moved[CHUNK_VECTORS];
            EACH_VECTOR(lane)
                moved[lane / VEC_LANES] =
                    vec_select(from_left[lane / VEC_LANES], vec_load(cells + lane - 1),
                               vec_select(from_right[lane / VEC_LANES], vec_load(cells + lane + 1),
                                          vec_load(cells + lane)));
            EACH_VECTOR(lane) vec_store(cells + lane, moved[lane / VEC_LANES]);
        }
    }
}

// Most neighbors are equal in an optional plane, so its swaps are first thinned out.
ASH_INLINE ash_queue unequal_swaps(const ash_sweep *sweep, int plane, ash_queue swaps,
                                   ash_queue_word *spare) {
    ash_queue unequal = queue_make(&spare, queue_words(swaps));
    const uint8_t *const first = sweep->grid->plane[plane] + sweep->origin;
    const ptrdiff_t stride = sweep->grid->stride;
    EACH_WORD(row, swaps) {
        const uint8_t *const cells = first + place_row(row->place) * stride + place_x(row->place);
        uint64_t equal = 0;
        EACH_VECTOR(lane)
            equal |= mask_bits(vec_equal(vec_load(cells + lane), vec_load(cells + lane - 1)))
                     << lane;
        queue_add(&unequal, row->bits & ~equal, row->place);
    }
    return unequal;
}

void ASH_KERNEL(ash_take_steps)(const ash_sweep *sweep, ash_queue stepping, ash_queue_word *spare) {
    const ash_grid *grid = sweep->grid;
    for (int row = 0; grid->open && row < sweep->row_count; row++) {
        leave_if_stepping(sweep, row * PLACE_ROW, LEFTWARDS);
        leave_if_stepping(sweep, row * PLACE_ROW + grid->width - 1, RIGHTWARDS);
    }
    ash_queue within = queue_make(&spare, INNER_SWAP_WORDS * queue_words(stepping)),
              across = queue_make(&spare, BOUNDARY_SWAP_WORDS * queue_words(stepping));
    EACH_WORD(row, stepping) resolve_swaps(sweep, row->place, &within, &across);
    EACH_WORD(row, stepping) {
        *steps_at(sweep, row->place, LEFTWARDS) = 0;
        *steps_at(sweep, row->place, RIGHTWARDS) = 0;
    }

    swap_in_planes(sweep, 0, PLANE_CORE_COUNT, within);
    EACH_OPTIONAL_PLANE(p, grid->planes)
        swap_in_planes(sweep, p, 1, unequal_swaps(sweep, p, within, spare));
    EACH_WORD(row, across) {
        const ptrdiff_t at = sweep_index(sweep, row->place);
        grid_swap(grid, at - 1, at);
    }
}
