// Shots, as glowing discs with a short streak behind them.
#include "combat/combat.h"
#include "paint/overlay.h"

enum { LONGEST_STREAK = 6 };

// A cell of a shot is about as bright as an ember.
static ash_emission light_of(ash_color color, int brightness) {
    return (ash_emission){(uint16_t)(color.r * brightness / 64),
                          (uint16_t)(color.g * brightness / 64),
                          (uint16_t)(color.b * brightness / 64)};
}

static void add_cell(ash_overlay_builder *builder, const ash_grid *grid, int x, int y,
                     ash_color color, int brightness) {
    if (!grid_contains(grid, x, y) || grid_rank(grid, grid_index(grid, x, y)) >= RANK_POWDER)
        return;
    overlay_add(builder, y,
                (ash_overlay_cell){.x = x,
                                   .pixel = pixel_of(color, brightness),
                                   .emission = light_of(color, brightness)});
}

void ash_overlay_shots(ash_overlay_builder *builder, const ash_combat *combat) {
    const ash_grid *grid = combat->env->grid;
    for (size_t i = 0; i < combat->shots.count; i++) {
        const ash_projectile *shot = &combat->shots.items[i];
        const ash_point at = shot_in_grid(shot, grid);
        const ash_color color = shot->traits.color;
        if (!color.a || length_of(at) > ASH_MAX_COORDINATE) continue;
        const int radius = shot->traits.radius, x = floor_int(at.x), y = floor_int(at.y);
        for (int dy = -radius; dy <= radius; dy++)
            for (int dx = -radius; dx <= radius; dx++)
                if (dx * dx + dy * dy <= radius * radius + radius / 2)
                    add_cell(builder, grid, x + dx, y + dy, color, 256);
        const double speed = max_real(fabs(shot->velocity.x), fabs(shot->velocity.y));
        for (int back = 1; back < min_real(speed, LONGEST_STREAK); back++) {
            const ash_point behind = minus(at, times(shot->velocity, (radius + back) / speed));
            add_cell(builder, grid, floor_int(behind.x), floor_int(behind.y), color,
                     256 - 32 * back);
        }
    }
}
