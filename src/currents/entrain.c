// What the moving air does to single cells, besides carrying them.
#include "currents/field.h"

#include <math.h>

// Air that is slower leaves dust lying, and lets gas rise by itself.
static const float DUST_SPEED = 0.1f, GAS_SPEED = 0.45f;

// A gas that rose and wandered by itself as well would spread out, and hide the shape of the flow.
static void mark_gas_as_carried(const ash_field *f, int column, int row, int rows) {
    ash_grid *const grid = f->currents->rules->grid;
    const uint64_t ones = 0x0101010101010101u;
    ptrdiff_t at = grid_index(grid, column * BLOCK, row * BLOCK);
    for (int y = 0; y < rows; y++, at += grid->stride) {
        uint64_t ranks, motions;
        memcpy(&ranks, grid->plane[PLANE_RANK] + at, sizeof ranks);
        memcpy(&motions, grid->plane[PLANE_MOTION] + at, sizeof motions);
        const uint64_t free_gas = ranks >> 7 & ~(motions / GAS_POOLED) & ones;
        motions |= free_gas * GAS_CARRIED;
        if (free_gas) memcpy(grid->plane[PLANE_MOTION] + at, &motions, sizeof motions);
    }
    chunks_mark_dirty(&grid->chunks, column * BLOCK, row * BLOCK);
}

static void blow_dust_along(const ash_field *f, int column, int row, float speed) {
    ash_grid *const grid = f->currents->rules->grid;
    ash_rng rng = {random_at(random_mix(f->currents->seed, (uint64_t)f->tick),
                             f->grid->origin.x / BLOCK + column, f->grid->origin.y / BLOCK + row)};
    const int heading = speed < 0 ? -1 : 1, glide = speed < 0 ? MOTION_LEFT : MOTION_RIGHT;
    const ash_chance chance = (ash_chance)(fminf(fabsf(speed), 1) * ASH_CERTAIN);
    for (int y = row * BLOCK; y < min_int((row + 1) * BLOCK, grid->height); y++) {
        for (int x = column * BLOCK; x < min_int((column + 1) * BLOCK, grid->width); x++) {
            if (!dust_can_move(f->currents, x, y, heading) || !rng_chance(&rng, chance)) continue;
            uint8_t *const motion = grid->plane[PLANE_MOTION] + grid_index(grid, x, y);
            *motion = (uint8_t)((*motion & ~(MOTION_LEFT | MOTION_RIGHT)) | glide);
            chunks_mark_dirty(&grid->chunks, x, y);
        }
    }
}

static void entrain_block(const ash_field *f, int column, int row) {
    const int n = field_index(f, column, row);
    if (f->flags[n] & BLOCK_RISING_GAS && f->v_mass[n + f->stride] > 0 &&
        fabsf(f->u[n] + f->u[n + 1]) + fabsf(f->v[n] + f->v[n + f->stride]) > 2 * GAS_SPEED)
        mark_gas_as_carried(f, column, row, f->aperture[n]);
    if (!(f->flags[n] & BLOCK_DUSTY)) return;
    // The air that passes over it may be in the block above.
    const float *const u = f->u + n - (f->aperture[n] ? 0 : f->stride);
    const float speed = fabsf(u[0]) > fabsf(u[1]) ? u[0] : u[1];
    if (fabsf(speed) > DUST_SPEED) blow_dust_along(f, column, row, speed);
}

void ash_entrain(const ash_field *f) {
    const uint64_t wanted = 0x0101010101010101u * (BLOCK_RISING_GAS | BLOCK_DUSTY);
    for (int row = f->blocks.top; row <= f->blocks.bottom; row++) {
        for (int column = f->blocks.left; column <= f->blocks.right; column += TILE_BLOCKS) {
            uint64_t flags;
            memcpy(&flags, f->flags + field_index(f, column, row), sizeof flags);
            for (int i = 0; flags & wanted && i < TILE_BLOCKS; i++)
                entrain_block(f, column + i, row);
        }
    }
}
