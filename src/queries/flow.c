// Reading the currents.
#include "ashfall/currents.h"
#include "world/world.h"

ash_flow ash_world_flow(const ash_world *world, float x, float y) {
    return world ? ash_currents_at(&world->currents, x - (float)world->grid.origin.x,
                                   y - (float)world->grid.origin.y)
                 : (ash_flow){0};
}

// Within a block the flow is linear, so its mean over a rectangle is that at the middle.
ash_flow ash_world_mean_flow(const ash_world *world, ash_region region) {
    if (!world) return (ash_flow){0};
    const ash_bounds part = grid_part_of(&world->grid, region_bounds(region));
    const int end_x = part.right + 1, end_y = part.bottom + 1;
    double vx = 0, vy = 0, area = 0;
    for (int y = part.top, next_y; y < end_y; y = next_y) {
        next_y = min_int((y / BLOCK + 1) * BLOCK, end_y);
        for (int x = part.left, next_x; x < end_x; x = next_x) {
            next_x = min_int((x / BLOCK + 1) * BLOCK, end_x);
            const ash_flow flow =
                ash_currents_at(&world->currents, (float)(x + next_x) / 2, (float)(y + next_y) / 2);
            const double cells = (next_x - x) * (next_y - y);
            vx += flow.vx * cells;
            vy += flow.vy * cells;
            area += cells;
        }
    }
    return area > 0 ? (ash_flow){(float)(vx / area), (float)(vy / area)} : (ash_flow){0};
}

ash_status ash_world_read_flow(const ash_world *world, ash_region region, int spacing,
                               ash_flow *flows) {
    if (!world || !flows || spacing < 1 || region.width < 0 || region.height < 0)
        return ASH_ERROR_ARGUMENT;
    for (int64_t y = 0; y < region.height; y += spacing)
        for (int64_t x = 0; x < region.width; x += spacing)
            *flows++ = ash_world_flow(world, (float)(region.x + x) + (float)spacing / 2,
                                      (float)(region.y + y) + (float)spacing / 2);
    return ASH_OK;
}
