#include "paint/foam.h"

#include "currents/activity.h"

#include <stdlib.h>

// Where foam begins and where it is full: by speed, and by the velocity's change round a node.
enum { FOAM_SPEED = VELOCITY_STEPS * 3 / 8, FOAM_FULL_SPEED = VELOCITY_STEPS * 3 };
enum { FOAM_SWIRL = VELOCITY_STEPS * 3 / 8, FOAM_FULL_SWIRL = VELOCITY_STEPS * 5 / 2 };

static int ramp(int value, int start, int end) {
    return clamp_int((value - start) * FOAM_MOST / (end - start), 0, FOAM_MOST);
}

// Within 12% of the vector's length.
static int length_of(int x, int y) {
    return max_int(abs(x), abs(y)) + min_int(abs(x), abs(y)) / 2;
}

// From the change of each part of the velocity across the other. Layers that only slide over each
// other count for little, or the bed's drag would show as a long streak.
static int swirl_of(int across, int down) {
    return 2 * min_int(abs(across), abs(down)) + abs(across - down) / 4;
}

static bool row_has_liquid(const ash_grid *grid, int x, int y) {
    if (y >= grid->height) return false;
    uint64_t ranks;
    memcpy(&ranks, grid->plane[PLANE_RANK] + grid_index(grid, x, y), sizeof ranks);
    const uint64_t ones = 0x0101010101010101u;
    return ((ranks & RANK_WEIGHT * ones) + 127 * ones) & ~(ranks | ranks << 1) & 128 * ones;
}

// A bit for each block in a row that has liquid, from the one before a chunk to the chunk's last.
static unsigned wet_blocks(const ash_grid *grid, int chunk_column, int row) {
    unsigned wet = 0;
    if (row < 0 || row * BLOCK >= grid->height) return wet;
    const int last = min_int(row * BLOCK + BLOCK, grid->height) - 1;
    const ash_columns occupied = ash_chunks_occupied(&grid->chunks, last / CHUNK_HEIGHT);
    for (int i = 0; i <= TILE_BLOCKS; i++) {
        const int x = chunk_column * CHUNK_WIDTH + (i - 1) * BLOCK;
        // Another chunk is air, and may have no memory behind it.
        if (x < 0 || x >= grid->width || !columns_has(&occupied, x / CHUNK_WIDTH)) continue;
        if (row_has_liquid(grid, x, last) || row_has_liquid(grid, x, row * BLOCK + 3))
            wet |= 1U << i;
    }
    return wet;
}

// Whether no node between two rows of blocks can have foam, whatever the blocks hold.
static bool is_slow(const ash_flow_node *above, const ash_flow_node *below) {
    int fastest = 0;
    for (int i = -1; i < TILE_BLOCKS; i++)
        fastest = max_int(
            fastest, max_int(length_of(above[i].u, above[i].v), length_of(below[i].u, below[i].v)));
    return fastest <= FOAM_SPEED / 8;
}

// Only the sides of blocks that have liquid count, or a draft would whiten still water.
bool ash_find_foam(const ash_currents *currents, int chunk_column, int row, ash_foam_nodes *foam) {
    *foam = (ash_foam_nodes){0};
    const ash_flow_region *region = ash_region_at(currents, chunk_column, row / TILE_BLOCKS);
    if (!region) return false;
    const ash_flow_node *below =
        region->nodes + region_index(region->tiles, chunk_column * TILE_BLOCKS, row);
    const ash_flow_node *above = below - region_stride(region->tiles);
    if (is_slow(above, below)) return false;
    const ash_grid *grid = currents->rules->grid;
    const unsigned wet_above = wet_blocks(grid, chunk_column, row - 1);
    const unsigned wet_below = wet_blocks(grid, chunk_column, row);
    if (!(wet_above | wet_below)) return false;
    // The bed drags on the blocks next to it, which is no reason for foam.
    const unsigned off_bed = wet_blocks(grid, chunk_column, row + 1);
    int any = 0;
    for (int i = 0; i < TILE_BLOCKS; i++) {
        const unsigned upper = wet_above >> i & 3, lower = wet_below >> i & 3;
        const int up = upper ? above[i].u : 0, down = lower ? below[i].u : 0;
        const int left = (upper | lower) & 1 ? below[i - 1].v : 0;
        const int right = (upper | lower) & 2 ? below[i].v : 0;
        const int speed = length_of(max_int(abs(up), abs(down)), max_int(abs(left), abs(right)));
        const int swirl =
            (upper & lower & off_bed >> i) == 3 ? swirl_of(right - left, down - up) : 0;
        foam->speed[i] = (uint8_t)ramp(speed + swirl, FOAM_SPEED, FOAM_FULL_SPEED);
        foam->swirl[i] = (uint8_t)ramp(swirl, FOAM_SWIRL, FOAM_FULL_SWIRL);
        any |= foam->speed[i] | foam->swirl[i];
    }
    return any;
}
