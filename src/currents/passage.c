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

static bool is_placeholder(int rank, int motion) {
    return motion == SPEED_PLACEHOLDER && rank < RANK_POWDER;
}

static bool has_placeholder(const ash_grid *grid, ptrdiff_t at) {
    return is_placeholder(grid_rank(grid, at), grid->plane[PLANE_MOTION][at]);
}

// Takes the fluid at a place for the placeholder, unless something hides it.
static void imitate(const ash_grid *grid, int x, int y, ash_grid_cell *placeholder) {
    const ptrdiff_t at = grid_index(grid, x, y);
    if (grid_rank(grid, at) >= RANK_POWDER) return;
    EACH_PLANE(p, grid->planes) placeholder->plane[p] = grid->plane[p][at];
    if (grid_rank(grid, at) <= RANK_AIR) placeholder->plane[PLANE_RANK] = (uint8_t)-1;
    placeholder->plane[PLANE_MOTION] = SPEED_PLACEHOLDER;
}

static void prefetch_run(const ash_grid *grid, ash_bounds run) {
    EACH_PLANE(p, grid->planes) {
        __builtin_prefetch(grid->plane[p] + grid_index(grid, run.left, run.top));
        __builtin_prefetch(grid->plane[p] + grid_index(grid, run.right, run.top));
    }
}

// Trades cells with those at their places. A plane at a time is quicker than a cell at a time.
static void exchange(const ash_grid *grid, ash_placed_cell *cells, size_t count) {
    enum { BATCH = 256 };
    for (size_t first = 0; first < count; first += BATCH) {
        const size_t end = first + BATCH < count ? first + BATCH : count;
        EACH_PLANE(p, grid->planes) {
            uint8_t *const plane = grid->plane[p];
            for (size_t i = first; i < end; i++)
                swap_bytes(plane + cells[i].at, &cells[i].cell.plane[p]);
        }
    }
}

static void replace_run(ash_currents *currents, ash_bounds run, ash_grid_cell *above) {
    const ash_grid *grid = currents->rules->grid;
    ash_grid_cell right = *above;
    imitate(grid, run.left - 1, run.top, &right);
    imitate(grid, run.right + 1, run.top, &right);
    *above = right;
    imitate(grid, run.left - 1, run.top, above);
    ash_placed_cell *const replaced = currents->replaced.items;
    const size_t first = currents->replaced.count;
    size_t index = first;
    for (int x = run.left; x <= run.right; x++) {
        const ptrdiff_t at = grid_index(grid, x, run.top);
        if (grid_rank(grid, at) > RANK_BODY || has_placeholder(grid, at)) continue;
        replaced[index].at = at;
        replaced[index].cell = *(2 * x <= run.left + run.right ? above : &right);
        for (int i = 0; i < ASH_COUNT_OF(INDEX_PLANES); i++)
            replaced[index].cell.plane[INDEX_PLANES[i]] = (uint8_t)(index >> 8 * i);
        index++;
    }
    currents->replaced.count = index;
    exchange(grid, replaced + first, index - first);
}

bool ash_put_placeholders(ash_currents *currents) {
    size_t count = 0;
    for (size_t i = 0; i < currents->passages.count; i++)
        count += (size_t)bounds_columns(currents->passages.items[i]);
    const bool has_room =
        count > MOST_PLACEHOLDERS || ASH_RESERVE(currents->allocator, &currents->replaced, count);
    if (!has_room || count > MOST_PLACEHOLDERS) currents->passages.count = 0;
    ash_grid_cell above = {{[PLANE_RANK] = (uint8_t)-1, [PLANE_MOTION] = SPEED_PLACEHOLDER}};
    for (size_t i = 0; i < currents->passages.count; i++) {
        if (i + 2 < currents->passages.count)
            prefetch_run(currents->rules->grid, currents->passages.items[i + 2]);
        replace_run(currents, currents->passages.items[i], &above);
    }
    return has_room;
}

// `replaced` by now holds what was carried into each placeholder's first place.
static void put_real_cell(const ash_currents *currents, ptrdiff_t at) {
    const ash_grid *grid = currents->rules->grid;
    ash_grid_cell found = {{0}};
    for (int p = 0; p < PLANE_CORE_COUNT; p++) found.plane[p] = grid->plane[p][at];
    const ash_grid_cell *cell = &found;
    while (is_placeholder((int8_t)cell->plane[PLANE_RANK], cell->plane[PLANE_MOTION])) {
        size_t index = 0;
        for (int i = 0; i < ASH_COUNT_OF(INDEX_PLANES); i++)
            index |= (size_t)cell->plane[INDEX_PLANES[i]] << 8 * i;
        cell = &currents->replaced.items[index].cell;
    }
    grid_put_from(grid, at, cell);
}

static void fill_places_near(const ash_currents *currents, ash_bounds runs) {
    const ash_grid *grid = currents->rules->grid;
    const ash_bounds near = bounds_shared(bounds_grown(runs, FASTEST_FLOW), grid_bounds(grid));
    const uint8_t *const motions = grid->plane[PLANE_MOTION];
    for (int y = near.top; y <= near.bottom; y++) {
        const uint8_t *at = motions + grid_index(grid, near.left, y);
        for (const uint8_t *end = at + bounds_columns(near);
             (at = memchr(at, SPEED_PLACEHOLDER, (size_t)(end - at))); at++)
            if (has_placeholder(grid, at - motions)) put_real_cell(currents, at - motions);
    }
}

void ash_remove_placeholders(ash_currents *currents) {
    exchange(currents->rules->grid, currents->replaced.items, currents->replaced.count);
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
