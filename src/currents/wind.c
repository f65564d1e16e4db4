// The wind drags on the air that is under the open sky, and passes through a region's sides. So it
// goes round what stands in its way, and never gets into a closed room.
#include "currents/field.h"
#include "currents/tuning.h"

static bool has_a_solid(const ash_grid *grid, int x, int y) {
    uint64_t ranks;
    memcpy(&ranks, grid->plane[PLANE_RANK] + grid_index(grid, x, y), sizeof ranks);
    const uint64_t ones = 0x0101010101010101u;
    return ((ranks & 127 * ones) + (128 - RANK_BODY) * ones) & ~ranks & 128 * ones;
}

int ash_sky_depth(const ash_grid *grid, int column, int last_row) {
    const int end = min_int((last_row + 1) * BLOCK, grid->height);
    for (int band = 0; band * CHUNK_HEIGHT < end; band++) {
        // A chunk that was never used is air, and may have no memory behind it.
        if (!columns_has(&grid->chunks.bands[band].used, column / TILE_BLOCKS) &&
            !columns_has(&grid->chunks.bands[band].dirty, column / TILE_BLOCKS))
            continue;
        // The wall that stands for a limit of simulation is no roof.
        for (int y = band * CHUNK_HEIGHT; y < min_int((band + 1) * CHUNK_HEIGHT, end); y++)
            if (y != grid->running.top - 1 && has_a_solid(grid, column * BLOCK, y))
                return y / BLOCK;
    }
    return last_row + 1;
}

// No matter may cross a side that is inside the world, since the carry stops there. At the
// world's own sides a little gas may, and carry.c puts it back.
static void open_side(const ash_field *f, int inside, int outside) {
    const ash_grid *grid = f->grid;
    const int x = outside < inside ? inside * BLOCK - 1 : outside * BLOCK;
    for (int row = f->blocks.top; row <= f->blocks.bottom; row++) {
        const int n = field_index(f, inside, row);
        bool is_open = !(f->flags[n] & BLOCK_THICK);
        if (x >= 0 && x < grid->width) {
            is_open = !(f->flags[n] & BLOCK_NEAR_MATTER);
            for (int y = row * BLOCK; y < row * BLOCK + f->aperture[n]; y++)
                is_open &= grid_rank(grid, grid_index(grid, x, y)) == RANK_AIR;
        }
        if (is_open) f->aperture[n + outside - inside] = BLOCK;
    }
}

void ash_admit_wind(ash_field *f) {
    if (!f->currents->wind) return;
    open_side(f, f->blocks.left, f->blocks.left - 1);
    open_side(f, f->blocks.right, f->blocks.right + 1);
    for (int column = f->blocks.left; column <= f->blocks.right; column++) {
        const int depth = ash_sky_depth(f->grid, column, f->blocks.bottom);
        for (int row = f->blocks.top; row < depth; row++) {
            const int n = field_index(f, column, row);
            if (f->density[n] > AIR_DENSITY) continue;
            f->wind_grip[n] =
                AIR_DENSITY * (f->flags[n] & BLOCK_MATTER ? PLUME_WIND_DAMPING : WIND_DAMPING);
        }
    }
}
