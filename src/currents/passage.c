#include "currents/passage.h"

#include "base/byte_vector.h"
#include "currents/activity.h"

// A placeholder keeps its index in these three planes.
static const ash_plane INDEX_PLANES[] = {PLANE_TAG, PLANE_MATERIAL, PLANE_LIFE};

// Cells are replaced a segment of a row at a time. An index is a segment's times this, plus a lane.
enum { SEGMENT = sizeof(ash_byte_vector), MOST_SEGMENTS = (1 << 24) / SEGMENT };
_Static_assert((int)SEGMENT <= (int)FASTEST_FLOW, "a run's last segment must end in the world");

typedef struct ash_replaced_cells {
    ptrdiff_t at;
    int8_t lanes[SEGMENT]; // All ones for each cell that is replaced.
    uint8_t planes[PLANE_COUNT][SEGMENT];
} ash_replaced_cells;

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

// Trades a segment's cells with those in the grid.
static void exchange(const ash_grid *grid, ash_replaced_cells *segment) {
    const ptrdiff_t at = segment->at;
    const ash_byte_vector lanes = bytes_load(segment->lanes);
    EACH_PLANE(p, grid->planes) {
        uint8_t *const cells = grid->plane[p] + at;
        const ash_byte_vector there = bytes_load(cells);
        bytes_store(cells, bytes_select(lanes, bytes_load(segment->planes[p]), there));
        bytes_store(segment->planes[p], there);
    }
}

static void replace_run(ash_currents *currents, ash_bounds run, ash_grid_cell *above) {
    const ash_grid *grid = currents->rules->grid;
    ash_grid_cell right = *above;
    imitate(grid, run.left - 1, run.top, &right);
    imitate(grid, run.right + 1, run.top, &right);
    *above = right;
    imitate(grid, run.left - 1, run.top, above);
    for (int x = run.left; x <= run.right; x += SEGMENT) {
        const size_t index = currents->replaced.count * SEGMENT;
        ash_replaced_cells *const segment = &currents->replaced.items[currents->replaced.count++];
        segment->at = grid_index(grid, x, run.top);
        const ash_byte_vector ranks = bytes_load(grid->plane[PLANE_RANK] + segment->at);
        const ash_byte_vector taken =
            (ash_byte_vector)((bytes_load(grid->plane[PLANE_MOTION] + segment->at) ==
                               SPEED_PLACEHOLDER) &
                              (ranks < RANK_POWDER));
        bytes_store(segment->lanes,
                    bytes_up_to(run.right - x) & (ash_byte_vector)(ranks <= RANK_BODY) & ~taken);
        const ash_byte_vector left_half = bytes_up_to((run.left + run.right) / 2 - x);
        EACH_PLANE(p, grid->planes)
            bytes_store(segment->planes[p], bytes_select(left_half, bytes_splat(above->plane[p]),
                                                         bytes_splat(right.plane[p])));
        for (int i = 0; i < ASH_COUNT_OF(INDEX_PLANES); i++)
            bytes_store(segment->planes[INDEX_PLANES[i]],
                        bytes_splat((int)(index >> 8 * i)) |
                            (i ? bytes_splat(0) : bytes_counting()));
        exchange(grid, segment);
    }
}

bool ash_put_placeholders(ash_currents *currents) {
    size_t count = 0;
    for (size_t i = 0; i < currents->passages.count; i++)
        count += (size_t)divide_up(bounds_columns(currents->passages.items[i]), SEGMENT);
    const bool has_room =
        count > MOST_SEGMENTS || ASH_RESERVE(currents->allocator, &currents->replaced, count);
    if (!has_room || count > MOST_SEGMENTS) currents->passages.count = 0;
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
    size_t index = 0;
    for (int i = 0; i < ASH_COUNT_OF(INDEX_PLANES); i++)
        index |= (size_t)grid->plane[INDEX_PLANES[i]][at] << 8 * i;
    for (;;) {
        const ash_replaced_cells *const segment = &currents->replaced.items[index / SEGMENT];
        const size_t lane = index % SEGMENT;
        if (!is_placeholder((int8_t)segment->planes[PLANE_RANK][lane],
                            segment->planes[PLANE_MOTION][lane])) {
            EACH_PLANE(p, grid->planes) grid->plane[p][at] = segment->planes[p][lane];
            return;
        }
        index = 0;
        for (int i = 0; i < ASH_COUNT_OF(INDEX_PLANES); i++)
            index |= (size_t)segment->planes[INDEX_PLANES[i]][lane] << 8 * i;
    }
}

static void fill_places_near(const ash_currents *currents, ash_bounds runs) {
    const ash_grid *grid = currents->rules->grid;
    const ash_bounds near = bounds_shared(bounds_grown(runs, FASTEST_FLOW), grid_bounds(grid));
    const uint8_t *const motions = grid->plane[PLANE_MOTION];
    for (int y = near.top; y <= near.bottom; y++) {
        const uint8_t *at = motions + grid_index(grid, near.left, y);
        for (const uint8_t *end = at + bounds_columns(near);
             (at = memchr(at, SPEED_PLACEHOLDER, (size_t)(end - at))); at++)
            if (is_placeholder(grid_rank(grid, at - motions), *at))
                put_real_cell(currents, at - motions);
    }
}

void ash_remove_placeholders(ash_currents *currents) {
    for (size_t i = 0; i < currents->replaced.count; i++)
        exchange(currents->rules->grid, &currents->replaced.items[i]);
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
