// What the moving air does to single cells, besides carrying them.
#include "currents/field.h"
#include "rules/lanes.h"

#include <math.h>

// Air that is slower leaves dust lying, and lets gas rise by itself.
static const float DUST_SPEED = 0.1f, GAS_SPEED = 0.45f;

static void mark_dirty(const ash_field *f, int column, int row) {
    columns_add(&f->grid->chunks.bands[row / BLOCK_ROWS].dirty, column / TILE_BLOCKS);
}

// A gas that rose and wandered by itself as well would spread out, and hide the shape of the flow.
ASH_INLINE void mark_gas_as_carried(const ash_field *f, int column, int row) {
    const int first = field_index(f, column, row), s = f->stride;
    uint64_t open_rows[TILE_BLOCKS], any = 0;
    for (int i = 0, n = first; i < TILE_BLOCKS; i++, n++) {
        const float speed = fabsf(f->u[n] + f->u[n + 1]) + fabsf(f->v[n] + f->v[n + s]);
        const bool carries = ((f->flags[n] & BLOCK_RISING_GAS) != 0) & (f->v_mass[n + s] > 0) &
                             (speed > 2 * GAS_SPEED);
        any |= open_rows[i] = (uint64_t)(carries * f->aperture[n]) * 0x0101010101010101u;
    }
    if (!any) return;
    const uint8_t *const ranks = f->grid->plane[PLANE_RANK];
    uint8_t *const motions = f->grid->plane[PLANE_MOTION];
    for (int y = 0; y < min_int(BLOCK, f->grid->height - row * BLOCK); y++) {
        EACH_VECTOR(lane) {
            const ptrdiff_t at = grid_index(f->grid, column * BLOCK + lane, row * BLOCK + y);
            __builtin_prefetch(motions + at + CHUNK_WIDTH);
            __builtin_prefetch(ranks + at + CHUNK_WIDTH);
            const vec motion = vec_load(motions + at);
            const mask carried = vec_over(vec_load(open_rows + lane / BLOCK), y) &
                                 vec_under(vec_load(ranks + at), RANK_AIR) &
                                 ~vec_has_any(motion, GAS_POOLED);
            vec_store(motions + at, motion | vec_keep(carried, vec_splat(GAS_CARRIED)));
        }
    }
    mark_dirty(f, column, row);
}

// The air that passes over a block's dust may be in the block above.
ASH_INLINE float speed_over_dust(const ash_field *f, int n) {
    const float *const u = f->u + n - (f->aperture[n] ? 0 : f->stride);
    return fabsf(u[0]) > fabsf(u[1]) ? u[0] : u[1];
}

// The light powder in a chunk's row that has air or gas on top.
ASH_INLINE uint64_t uncovered_dust(const ash_field *f, int left, int y) {
    const uint8_t *const ranks = f->grid->plane[PLANE_RANK] + grid_index(f->grid, left, y);
    uint64_t cells = 0;
    EACH_VECTOR(lane) {
        const vec rank = vec_load(ranks + lane);
        cells |= mask_bits(vec_over(rank, RANK_POWDER) & ~vec_over(rank, f->currents->dust_rank) &
                           lanes_open(vec_load(ranks + lane - f->grid->stride)))
                 << lane;
    }
    return cells;
}

ASH_INLINE void blow_dust_along(const ash_field *f, int column, int row) {
    const ash_grid *const grid = f->grid;
    const uint64_t key = random_mix(f->currents->seed, (uint64_t)f->tick);
    float speeds[TILE_BLOCKS];
    uint64_t blown = 0;
    for (int i = 0; i < TILE_BLOCKS; i++) {
        speeds[i] = speed_over_dust(f, field_index(f, column + i, row));
        blown |= (uint64_t)(fabsf(speeds[i]) > DUST_SPEED) * 0xFF << i * BLOCK;
    }
    for (int y = row * BLOCK; blown && y < min_int((row + 1) * BLOCK, grid->height); y++) {
        for (uint64_t cells = blown & uncovered_dust(f, column * BLOCK, y); cells;) {
            const int bit = take_lowest_bit(&cells), x = column * BLOCK + bit;
            const float speed = speeds[bit / BLOCK];
            ash_rng rng = {grid_random_at(grid, key, x, y)};
            if (!dust_can_move(f->currents, x, y, speed < 0 ? -1 : 1) ||
                !rng_chance(&rng, (ash_chance)(smaller(fabsf(speed), 1) * ASH_CERTAIN)))
                continue;
            uint8_t *const motion = grid->plane[PLANE_MOTION] + grid_index(grid, x, y);
            *motion = (uint8_t)((*motion & ~(MOTION_LEFT | MOTION_RIGHT)) |
                                (speed < 0 ? MOTION_LEFT : MOTION_RIGHT));
            mark_dirty(f, column, row);
        }
    }
}

void ASH_KERNEL(ash_entrain)(const ash_field *f, ash_bounds blocks) {
    const uint64_t each = 0x0101010101010101u;
    for (int row = blocks.top; row <= blocks.bottom; row++) {
        for (int column = blocks.left; column <= blocks.right; column += TILE_BLOCKS) {
            uint64_t flags;
            memcpy(&flags, f->flags + field_index(f, column, row), sizeof flags);
            if (flags & each * BLOCK_RISING_GAS) mark_gas_as_carried(f, column, row);
            if (flags & each * BLOCK_DUSTY) blow_dust_along(f, column, row);
        }
    }
}
