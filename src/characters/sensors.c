// Reading the cells in and around a character.
#include "characters/actor.h"

// The head is the top third. A gas that fills it counts for as much as liquid all over.
enum { HEAD_SHARE = 3 };

static void sense_effects(ash_sensors *sensors, const ash_material_props *props,
                          ash_material material, bool in_head) {
    // A majority vote: other materials wear the leader's count down.
    if (props->affects.clings) {
        if (!sensors->coating_cells) sensors->coating = material;
        sensors->coating_cells += sensors->coating == material ? 1 : -1;
    }
    if (props->affects.hurts == 0 && props->affects.heals == 0) return;
    const int weight = !props->affects.breathed ? 1 : in_head ? HEAD_SHARE : 0;
    sensors->hurts[props->affects.cause] += (double)props->affects.hurts * weight;
    sensors->heals += (double)props->affects.heals * weight;
    sensors->affecting += weight;
}

static void sense_cell(const ash_env *env, ash_sensors *sensors, ptrdiff_t at, bool inside,
                       bool in_head) {
    const ash_grid *grid = env->grid;
    const int rank = grid_rank(grid, at), tag = grid->plane[PLANE_TAG][at];
    if (rank == RANK_AIR) return;
    const bool sears = rank > RANK_AIR && grid_has_heat(grid) && grid_heat(grid, at) > SEARING;
    sensors->embers += tag_is_alight(tag) || sears;
    // Fluids count only inside the box, since one outside may be beyond a corner of a wall.
    if (!inside && rank < RANK_POWDER) return;
    const ash_material_props *props = &env->materials->properties[grid_material(grid, at)];
    const int speed = grid->plane[PLANE_MOTION][at] & MOTION_SPEED;
    sensors->flames += tag_is_flame(tag);
    sensors->quenching += props->quenches.puts_out;
    sensors->liquid += rank_phase(rank) == ASH_LIQUID && speed < SPEED_HARD - 1;
    sense_effects(sensors, props, grid_material(grid, at), in_head);
    if (!props->corrodes.charge) return;
    sensors->acid++;
    sensors->bite += (double)props->corrodes.damage / VISIT_TICKS;
}

static int cover_over(const ash_grid *grid, const ash_actor *actor) {
    const ash_bounds row = bounds_beside(actor_box(actor), 0, -1);
    int depth = 0;
    while (depth < 4 * actor_most_cover(actor) &&
           2 * ash_powder_in(grid, bounds_moved(row, 0, -depth)) > actor->traits.width)
        depth++;
    return depth;
}

static bool is_airless(const ash_grid *grid, ash_bounds box) {
    for (int x = box.left; x <= box.right; x++)
        if (grid_rank_or_edge(grid, x, box.top) <= RANK_AIR) return false;
    return true;
}

ash_sensors ash_actor_sense(const ash_env *env, const ash_actor *actor) {
    const ash_grid *grid = env->grid;
    const ash_bounds box = actor_box(actor);
    const ash_bounds near = bounds_shared(bounds_grown(box, 1), grid_bounds(grid));
    ash_sensors sensors = {.powder = ash_powder_in(grid, box), .airless = is_airless(grid, box)};
    for (int y = near.top; y <= near.bottom; y++) {
        const bool level = y >= box.top && y <= box.bottom;
        for (int x = near.left; x <= near.right; x++) {
            const bool in_column = x >= box.left && x <= box.right;
            if (level || in_column)
                sense_cell(env, &sensors, grid_index(grid, x, y), level && in_column,
                           (y - box.top) * HEAD_SHARE < actor->traits.height);
        }
    }
    if (sensors.powder) sensors.cover = cover_over(grid, actor);
    return sensors;
}
