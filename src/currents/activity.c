#include "currents/activity.h"

#include "currents/balance.h"
#include "currents/field.h"
#include "rules/lanes.h"

#include <stdlib.h>

enum {
    // A tile is seen with the one to its right, so that a gentle slope shows, and with the row of
    // blocks above it.
    WINDOW_COLUMNS = 2 * TILE_BLOCKS,
    WINDOW_ROWS = TILE_BLOCKS + 1,

    // With these many cells in a block:
    SLURRY_GRAINS = 4, // the other rules sort it by weight as quickly as a flow would;
    PLUME_GAS = 3,     // gas has lift worth a flow;
    LUMP_LIQUID = 48,  // falling liquid will make a splash.

    SLOW_MATTER = VELOCITY_STEPS / 10,
    SLOW_AIR = VELOCITY_STEPS / 4,
};

static const float UNSTABLE_EXPANSION = 0.01f;

typedef struct window {
    ash_block_sample blocks[WINDOW_ROWS][WINDOW_COLUMNS];
    int columns;
} window;

// A quick look at one row of each block, which rules out most tiles.
ASH_INLINE bool may_be_unbalanced(const ash_currents *currents, int column, int row) {
    const ash_grid *grid = currents->rules->grid;
    uint64_t found = currents->wind != 0;
    const int bottom = min_int((row + 1) * TILE, grid->height) - 1;
    for (int y = bottom; y >= row * TILE && !found; y -= BLOCK / 2) {
        const ptrdiff_t at = grid_index(grid, column * CHUNK_WIDTH, y);
        uint64_t liquid = 0, powder = 0;
        EACH_VECTOR(lane) {
            const vec rank = vec_load(grid->plane[PLANE_RANK] + at + lane);
            found |= mask_bits(vec_under(rank, RANK_AIR));
            liquid |= mask_bits(vec_over(rank, RANK_AIR) & vec_under(rank, RANK_POWDER)) << lane;
            powder |= mask_bits(vec_over(rank, RANK_POWDER) & vec_under(rank, RANK_BODY)) << lane;
        }
        // A run of 12 cells of liquid, with no powder within a block of it.
        for (int reach = 1; reach < BLOCK; reach *= 2) powder |= powder << reach | powder >> reach;
        liquid &= ~powder;
        liquid &= liquid >> 1 & liquid >> 2;
        liquid &= liquid >> 3;
        found |= liquid & liquid >> 6;
    }
    return found;
}

// A bit for each of a window's blocks with no solid in its first `rows`, from `y` down.
ASH_INLINE unsigned blocks_without_solids(const ash_grid *grid, int column, int chunks, int y,
                                          int rows) {
    unsigned blocks = 0;
    for (int x = 0; y >= 0 && y < grid->height && x < chunks * CHUNK_WIDTH; x += VEC_LANES) {
        const uint8_t *ranks =
            grid->plane[PLANE_RANK] + grid_index(grid, column * CHUNK_WIDTH + x, y);
        mask solid = mask_from_bits(0);
        for (int i = 0; i < rows; i++)
            solid |= vec_over(vec_load(ranks + i * grid->stride), RANK_BODY - 1);
        const uint64_t cells = mask_bits(solid);
        for (int i = 0; i < VEC_LANES / BLOCK; i++)
            blocks |= (unsigned)!(cells >> i * BLOCK & 0xFF) << (x / BLOCK + i);
    }
    return blocks;
}

// Whether the solids leave room for a free node, without which nothing flows.
ASH_INLINE bool has_room_to_flow(const ash_grid *grid, int column, int row) {
    const int chunks = min_int(2, grid->chunks.column_count - column);
    for (int y = row * TILE; y < (row + 1) * TILE; y += BLOCK) {
        unsigned open = blocks_without_solids(grid, column, chunks, y, LEAST_APERTURE);
        if (open & open >> 1) open &= blocks_without_solids(grid, column, chunks, y - BLOCK, BLOCK);
        if (open & open >> 1) return true;
    }
    return false;
}

// Whether a tile's window holds only solids and level layers, at rest and at room temperature, as
// most of a lake does. That is far quicker to see than to sample.
ASH_INLINE bool is_plainly_level(const ash_grid *grid, int column, int row) {
    const int width = min_int(2, grid->chunks.column_count - column) * CHUNK_WIDTH;
    const int end = min_int((row + 1) * TILE, grid->height);
    for (int y = max_int(row * TILE - BLOCK, 0); y < end; y++) {
        const ptrdiff_t start = grid_index(grid, column * CHUNK_WIDTH, y);
        int rank = RANK_SOLID;
        vec differs = {0};
        for (ptrdiff_t at = start; at < start + width; at += VEC_LANES) {
            const vec ranks = vec_load(grid->plane[PLANE_RANK] + at);
            const mask loose = vec_under(ranks, RANK_SOLID);
            if (rank == RANK_SOLID && mask_any(loose))
                rank = grid_rank(grid, at + __builtin_ctzll(mask_bits(loose)));
            differs |=
                vec_keep(loose, (ranks ^ (int8_t)rank) | (vec_load(grid->plane[PLANE_MOTION] + at) &
                                                          (MOTION_SPEED & ~SPEED_NEW)));
            if (grid_has_heat(grid))
                differs |= vec_load(grid->plane[PLANE_HEAT_LOW] + at) |
                           vec_load(grid->plane[PLANE_HEAT_HIGH] + at);
        }
        if (rank < RANK_AIR || !vec_is_zero(differs)) return false;
    }
    return true;
}

static void sample_window(const ash_currents *currents, int column, int row, window *w) {
    const ash_grid *grid = currents->rules->grid;
    const int chunks = min_int(2, grid->chunks.column_count - column);
    w->columns = min_int(chunks * TILE_BLOCKS, grid->width / BLOCK - column * TILE_BLOCKS);
    uint8_t support[2 * CHUNK_WIDTH];
    memset(support, RANK_SOLID, sizeof support);
    for (int j = WINDOW_ROWS - 1; j >= 0; j--) {
        const int y = row * TILE + (j - 1) * BLOCK;
        if (y >= 0 && y < grid->height) {
            ASH_KERNEL(ash_sample_row)(currents, column, chunks, y, support, w->blocks[j]);
        } else {
            memset(w->blocks[j], 0, sizeof w->blocks[j]);
        }
    }
}

// A bit for each free node at the top of a row of blocks.
ASH_INLINE unsigned free_nodes(const window *w, int j) {
    unsigned nodes = 0;
    for (int i = 1; j < WINDOW_ROWS && i < w->columns; i++) {
        const ash_block_sample *above = w->blocks[j - 1] + i, *own = w->blocks[j] + i;
        nodes |= (unsigned)node_is_free(above[-1].aperture, above->aperture, own[-1].aperture,
                                        own->aperture)
                 << i;
    }
    return nodes;
}

ASH_INLINE bool is_clear(const ash_block_sample *s) {
    return s->aperture && s->grains < SLURRY_GRAINS;
}

// A heap of floating dust may hold liquid out of level, as a wall does.
ASH_INLINE bool can_compare(const ash_block_sample *a, const ash_block_sample *b) {
    const bool dusty = a->has_dust || b->has_dust;
    return a->aperture && b->aperture &&
           (dusty ? is_clear(a) && is_clear(b) : is_clear(a) || is_clear(b));
}

ASH_INLINE bool starts_a_flow(const ash_block_sample *s, const ash_block_sample *above,
                              bool windy) {
    const bool is_a_lump = s->liquid - count_cells(s->resting) >= LUMP_LIQUID;
    const bool is_under_cooler =
        s->resting && above->resting && expansion_beyond(s, above) > UNSTABLE_EXPANSION;
    return is_clear(s) &&
           (s->rising_gas >= (windy ? 1 : PLUME_GAS) || is_a_lump || is_under_cooler);
}

ASH_INLINE bool row_is_unbalanced(const window *w, int j, unsigned nodes, bool windy) {
    const ash_block_sample *const s = w->blocks[j];
    balance b = {0};
    bool can_flow = false;
    for (int i = 0; i < w->columns; i++) {
        if (i < TILE_BLOCKS && nodes >> i & 3 && starts_a_flow(&s[i], &w->blocks[j - 1][i], windy))
            return true;
        if (i == 0 || !can_compare(&s[i - 1], &s[i])) {
            b = (balance){0};
            can_flow = false;
            continue;
        }
        balance_add(&b, &s[i - 1], &s[i]);
        can_flow |= nodes >> i & 1;
        if (can_flow && (b.tilted || b.unevenly_hot)) return true;
    }
    return false;
}

static bool is_unbalanced(const window *w, bool windy) {
    for (int j = 1; j < WINDOW_ROWS; j++)
        if (row_is_unbalanced(w, j, free_nodes(w, j) | free_nodes(w, j + 1), windy)) return true;
    return false;
}

// Whether the wind could move the top cell of a column of the window.
static bool has_dust_in_the_wind(const ash_currents *currents, const window *w, int column,
                                 int row) {
    const ash_grid *grid = currents->rules->grid;
    const int end = min_int((row + 1) * TILE, grid->height);
    for (int i = 0; i < TILE_BLOCKS; i++) {
        bool has_dust = false;
        for (int j = 1; j < WINDOW_ROWS; j++) has_dust |= w->blocks[j][i].has_dust;
        for (int x = column * TILE + i * BLOCK, last = x + BLOCK - 1; has_dust && x <= last; x++) {
            int y = max_int(row * TILE - BLOCK, 0);
            while (y < end && grid_rank(grid, grid_index(grid, x, y)) <= RANK_AIR) y++;
            if (y < end && dust_can_move(currents, x, y, currents->wind < 0 ? -1 : 1)) return true;
        }
    }
    return false;
}

// Without a window, it is whether the tile's air is fast.
static bool is_coasting(const ash_currents *currents, const ash_flow_region *region, int column,
                        int row, const window *w) {
    const int slow_air = SLOW_AIR + 3 * abs(currents->wind) * VELOCITY_STEPS / STRONGEST_WIND;
    for (int j = 0; j < TILE_BLOCKS; j++) {
        const ash_flow_node *nodes =
            region->nodes +
            region_index(region->tiles, column * TILE_BLOCKS, row * TILE_BLOCKS + j);
        for (int i = 0; i < TILE_BLOCKS; i++) {
            const bool is_liquid = w && w->blocks[j + 1][i].liquid >= BLOCK * BLOCK / 2;
            if (abs(nodes[i].u) + abs(nodes[i].v) > (is_liquid ? SLOW_MATTER : slow_air))
                return true;
        }
    }
    return false;
}

ash_activity ASH_KERNEL(ash_tile_activity)(const ash_currents *currents,
                                           const ash_flow_region *region, int column, int row,
                                           bool roughly) {
    if (roughly && is_coasting(currents, region, column, row, NULL)) return TILE_COASTING;
    window w;
    const bool sampled = may_be_unbalanced(currents, column, row);
    if (sampled && !region && !currents->wind &&
        (!has_room_to_flow(currents->rules->grid, column, row) ||
         is_plainly_level(currents->rules->grid, column, row)))
        return TILE_STILL;
    if (sampled) sample_window(currents, column, row, &w);
    if (sampled && (is_unbalanced(&w, currents->wind) ||
                    (currents->wind && has_dust_in_the_wind(currents, &w, column, row))))
        return TILE_UNBALANCED;
    return region && is_coasting(currents, region, column, row, sampled ? &w : NULL) ? TILE_COASTING
                                                                                     : TILE_STILL;
}
