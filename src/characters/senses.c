// Reading the cells in and around a character.
#include "characters/parts.h"

// Matter that is hotter than this burns as an ember does.
enum { SEARING = 250 * HEAT_STEPS };

static void sense_cell(const ash_bodies *bodies, ash_senses *senses, ptrdiff_t at, bool inside) {
    const ash_grid *grid = bodies->grid;
    const int rank = grid_rank(grid, at), tag = grid->plane[PLANE_TAG][at];
    if (rank == RANK_AIR) return;
    const bool sears = rank > RANK_AIR && grid_has_heat(grid) && grid_heat(grid, at) > SEARING;
    senses->embers += tag_is_alight(tag) || sears;
    // What is loose comes into its box. Outside it, that may be beyond a corner of a wall.
    if (!inside && rank < RANK_POWDER) return;
    const ash_substance *substance = &bodies->materials->substances[grid_material(grid, at)];
    const int speed = grid->plane[PLANE_MOTION][at] & MOTION_SPEED;
    senses->flames += tag_is_flame(tag);
    senses->quenching += substance->quenches.puts_out;
    senses->liquid += rank_phase(rank) == ASH_LIQUID && speed < SPEED_HARD - 1;
    if (!substance->corrodes.charge) return;
    senses->acid++;
    senses->bite += (double)substance->corrodes.bite / VISIT_TICKS;
}

static int cover_over(const ash_grid *grid, const ash_actor *actor) {
    const ash_bounds row = bounds_beside(actor_box(actor), 0, -1);
    int depth = 0;
    while (depth < 4 * actor_most_cover(actor) &&
           2 * ash_powder_in(grid, bounds_moved(row, 0, -depth)) > actor->traits.width)
        depth++;
    return depth;
}

ash_senses ash_actor_sense(const ash_bodies *bodies, const ash_actor *actor) {
    const ash_grid *grid = bodies->grid;
    const ash_bounds box = actor_box(actor);
    const ash_bounds near = bounds_shared(bounds_grown(box, 1), grid_bounds(grid));
    ash_senses senses = {.powder = ash_powder_in(grid, box)};
    for (int y = near.top; y <= near.bottom; y++) {
        const bool level = y >= box.top && y <= box.bottom;
        for (int x = near.left; x <= near.right; x++) {
            const bool plumb = x >= box.left && x <= box.right;
            if (level || plumb) sense_cell(bodies, &senses, grid_index(grid, x, y), level && plumb);
        }
    }
    if (senses.powder) senses.cover = cover_over(grid, actor);
    return senses;
}
