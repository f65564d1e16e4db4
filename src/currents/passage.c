#include "currents/passage.h"

#include "currents/activity.h"

// A placeholder keeps its index in these three planes.
static const ash_plane INDEX_PLANES[] = {PLANE_TAG, PLANE_MATERIAL, PLANE_LIFE};
enum { MOST_PLACEHOLDERS = 1 << 24 };

bool ash_currents_let_through(ash_currents *currents, int y, ash_run run) {
    // The wind's side walls would put a placeholder in flight.
    if (run.first < FASTEST_FLOW || run.last >= currents->rules->grid->width - FASTEST_FLOW ||
        !ash_region_at(currents, run.first / TILE, y / TILE))
        return true;
    if (!ASH_RESERVE(currents->allocator, &currents->passages, 1)) return false;
    currents->passages.items[currents->passages.count++] = (ash_bounds){run.first, y, run.last, y};
    return true;
}

static bool is_placeholder(ash_grid_cell cell) {
    return cell.plane[PLANE_MOTION] == SPEED_PLACEHOLDER && cell_rank(cell) < RANK_POWDER;
}

// The fluid at a place, or `otherwise` if something hides it.
static ash_grid_cell placeholder_like(const ash_grid *grid, int x, int y, ash_grid_cell otherwise) {
    ash_grid_cell cell = grid_get(grid, grid_index(grid, x, y));
    if (cell_rank(cell) >= RANK_POWDER) return otherwise;
    if (cell_rank(cell) <= RANK_AIR) cell.plane[PLANE_RANK] = (uint8_t)-1;
    cell.plane[PLANE_MOTION] = SPEED_PLACEHOLDER;
    return cell;
}

static void replace_run(ash_currents *currents, ash_bounds run, ash_grid_cell *above) {
    const ash_grid *grid = currents->rules->grid;
    const ash_grid_cell right = placeholder_like(
        grid, run.right + 1, run.top, placeholder_like(grid, run.left - 1, run.top, *above));
    *above = placeholder_like(grid, run.left - 1, run.top, right);
    for (int x = run.left; x <= run.right; x++) {
        const ptrdiff_t at = grid_index(grid, x, run.top);
        const ash_grid_cell cell = grid_get(grid, at);
        if (cell_rank(cell) > RANK_BODY || is_placeholder(cell)) continue;
        const size_t index = currents->replaced.count++;
        currents->replaced.items[index] = (ash_placed_cell){at, cell};
        ash_grid_cell placeholder = 2 * x <= run.left + run.right ? *above : right;
        for (int i = 0; i < ASH_COUNT_OF(INDEX_PLANES); i++)
            placeholder.plane[INDEX_PLANES[i]] = (uint8_t)(index >> 8 * i);
        grid_put(grid, at, placeholder);
    }
}

bool ash_put_placeholders(ash_currents *currents) {
    size_t count = 0;
    for (size_t i = 0; i < currents->passages.count; i++)
        count += (size_t)bounds_columns(currents->passages.items[i]);
    const bool has_room =
        count > MOST_PLACEHOLDERS || ASH_RESERVE(currents->allocator, &currents->replaced, count);
    if (!has_room || count > MOST_PLACEHOLDERS) currents->passages.count = 0;
    ash_grid_cell above = {{[PLANE_RANK] = (uint8_t)-1, [PLANE_MOTION] = SPEED_PLACEHOLDER}};
    for (size_t i = 0; i < currents->passages.count; i++)
        replace_run(currents, currents->passages.items[i], &above);
    return has_room;
}

// `replaced` by now holds what was carried into each placeholder's first place.
static ash_grid_cell real_cell_behind(const ash_currents *currents, ash_grid_cell cell) {
    while (is_placeholder(cell)) {
        size_t index = 0;
        for (int i = 0; i < ASH_COUNT_OF(INDEX_PLANES); i++)
            index |= (size_t)cell.plane[INDEX_PLANES[i]] << 8 * i;
        cell = currents->replaced.items[index].cell;
    }
    return cell;
}

static void fill_places_near(const ash_currents *currents, ash_bounds runs) {
    const ash_grid *grid = currents->rules->grid;
    const ash_bounds near = bounds_shared(bounds_grown(runs, FASTEST_FLOW), grid_bounds(grid));
    const uint8_t *const motions = grid->plane[PLANE_MOTION];
    for (int y = near.top; y <= near.bottom; y++) {
        const uint8_t *at = motions + grid_index(grid, near.left, y);
        for (const uint8_t *end = at + bounds_columns(near);
             (at = memchr(at, SPEED_PLACEHOLDER, (size_t)(end - at))); at++)
            grid_put(grid, at - motions, real_cell_behind(currents, grid_get(grid, at - motions)));
    }
}

void ash_remove_placeholders(ash_currents *currents) {
    const ash_grid *grid = currents->rules->grid;
    for (size_t i = 0; i < currents->replaced.count; i++) {
        ash_placed_cell *const replaced = &currents->replaced.items[i];
        const ash_grid_cell carried_in = grid_get(grid, replaced->at);
        grid_put(grid, replaced->at, replaced->cell);
        replaced->cell = carried_in;
    }
    // The runs of one thing come in order, and are searched together.
    const ash_bounds *const runs = currents->passages.items;
    for (size_t i = 0; i < currents->passages.count;) {
        ash_bounds thing = runs[i];
        while (++i < currents->passages.count && bounds_meet(bounds_grown(thing, 1), runs[i]))
            thing = bounds_joined(thing, runs[i]);
        fill_places_near(currents, thing);
    }
    currents->passages.count = currents->replaced.count = 0;
}
