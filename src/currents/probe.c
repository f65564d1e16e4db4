// Reading and pushing the flow from outside.
#include "currents/activity.h"
#include "currents/field.h"

#include <math.h>

ash_flow ash_currents_at(const ash_currents *currents, float x, float y) {
    const ash_grid *grid = currents->rules->grid;
    if (!(x >= 0 && y >= 0 && x < (float)grid->width && y < (float)grid->height))
        return (ash_flow){0};
    const int column = (int)x / BLOCK, row = (int)y / BLOCK;
    const ash_flow_region *region =
        ash_region_at(currents, column / TILE_BLOCKS, row / TILE_BLOCKS);
    if (!region) {
        const bool is_windy = currents->enabled && currents->wind &&
                              grid_rank(grid, grid_index(grid, (int)x, (int)y)) <= RANK_AIR &&
                              ash_sky_depth(grid, column, row) > row;
        return (ash_flow){is_windy ? (float)currents->wind / STRONGEST_WIND : 0, 0};
    }
    const ash_flow_node *node = region->nodes + region_index(region->tiles, column, row);
    const float across = x / BLOCK - (float)column, down = y / BLOCK - (float)row;
    const float right = node[1].u, below = node[region_stride(region->tiles)].v;
    return (ash_flow){((float)node->u * (1 - across) + right * across) / VELOCITY_STEPS,
                      ((float)node->v * (1 - down) + below * down) / VELOCITY_STEPS};
}

static void blend(int16_t *kept, float velocity, float share) {
    const float goal = fmaxf(-FASTEST_FLOW, fminf(velocity, FASTEST_FLOW)) * VELOCITY_STEPS;
    *kept = (int16_t)((float)*kept + (goal - (float)*kept) * share);
}

void ash_currents_add(ash_currents *currents, int x, int y, ash_flow velocity) {
    const ash_flow_region *region = ash_region_at(currents, x / TILE, y / TILE);
    if (!region) return;
    ash_flow_node *const node = region->nodes + region_index(region->tiles, x / BLOCK, y / BLOCK);
    int16_t *const sides[4] = {&node->u, &node[1].u, &node->v,
                               &node[region_stride(region->tiles)].v};
    for (int i = 0; i < 4; i++)
        blend(sides[i], (float)*sides[i] / VELOCITY_STEPS + (i < 2 ? velocity.vx : velocity.vy) / 2,
              1);
}

void ash_currents_push(ash_currents *currents, int x, int y, ash_flow velocity, float share) {
    const ash_flow_region *region = ash_region_at(currents, x / TILE, y / TILE);
    if (!region) return;
    ash_flow_node *const node = region->nodes + region_index(region->tiles, x / BLOCK, y / BLOCK);
    blend(&node->u, velocity.vx, share);
    blend(&node[1].u, velocity.vx, share);
    blend(&node->v, velocity.vy, share);
    blend(&node[region_stride(region->tiles)].v, velocity.vy, share);
}
