#include "grid/slide.h"

#include <stdlib.h>
#include <string.h>

ash_slide ash_slide_to(const ash_grid *grid, ash_offset origin) {
    const ash_offset by = {origin.x - grid->origin.x, origin.y - grid->origin.y};
    ash_bounds kept = bounds_shared(grid_area(grid), bounds_moved(grid_area(grid), by.x, by.y));
    if (by.x) kept.right = ((kept.right + 1) & -SLIDE_STEP) - 1;
    if (by.y) kept.bottom = ((kept.bottom + 1) & -SLIDE_STEP) - 1;
    return (ash_slide){origin, by, bounds_are_empty(kept) ? NO_BOUNDS : kept};
}

static bool keeps_chunk(const ash_slide *slide, ash_offset origin, int column, int band) {
    return bounds_hold(slide->kept, origin.x + column * CHUNK_WIDTH,
                       origin.y + band * CHUNK_HEIGHT);
}

static ash_columns *set_at(ash_columns *sets, size_t step, int band) {
    return (ash_columns *)((char *)sets + (size_t)band * step);
}

void ash_slide_columns(const ash_grid *grid, const ash_slide *slide, ash_columns *sets,
                       size_t step) {
    const int count = grid->chunks.band_count;
    const int across = slide->by.x / CHUNK_WIDTH, down = slide->by.y / CHUNK_HEIGHT;
    uint8_t columns[MAX_CHUNK_COLUMNS];
    for (int i = 0; i < count; i++) {
        const int band = down < 0 ? count - 1 - i : i, from = band + down;
        ash_columns moved = {{0}};
        int left = from >= 0 && from < count ? columns_list(set_at(sets, step, from), columns) : 0;
        while (left-- > 0)
            if (keeps_chunk(slide, slide->to, columns[left] - across, band))
                columns_add(&moved, columns[left] - across);
        *set_at(sets, step, band) = moved;
    }
}

static void clear_leaving(const ash_grid *grid, const ash_slide *slide, int band) {
    const int top = band * CHUNK_HEIGHT, end = min_int(top + CHUNK_HEIGHT, grid->height);
    uint8_t columns[MAX_CHUNK_COLUMNS];
    for (int i = columns_list(&grid->chunks.bands[band].used, columns); i-- > 0;) {
        if (keeps_chunk(slide, grid->origin, columns[i], band)) continue;
        EACH_PLANE(p, grid->planes)
            for (int y = top; y < end; y++)
                memset(grid->plane[p] + grid_index(grid, columns[i] * CHUNK_WIDTH, y), 0,
                       CHUNK_WIDTH);
    }
}

static void move_bytes(uint8_t *to, uint8_t *from, size_t size) {
    memmove(to, from, size);
    const size_t distance = (size_t)(to > from ? to - from : from - to);
    const size_t vacated = distance < size ? distance : size;
    memset(to > from ? from : from + size - vacated, 0, vacated);
}

static void slide_plane(ash_grid *grid, const ash_slide *slide, int plane) {
    const ptrdiff_t drift =
        grid->plane[plane] - grid->home[plane] + grid_index(grid, slide->by.x, slide->by.y);
    const bool is_due =
        (int)(grid->slides % PLANE_COUNT) == plane && llabs(drift) >= SLIDE_STEP * grid->stride;
    if (!is_due && llabs(drift) <= SLIDE_ROOM * grid->stride) {
        grid->plane[plane] = grid->home[plane] + drift;
        return;
    }
    const ash_bounds kept = slide->kept;
    move_bytes(grid->home[plane] +
                   grid_index(grid, kept.left - slide->to.x, kept.top - slide->to.y),
               grid->plane[plane] +
                   grid_index(grid, kept.left - grid->origin.x, kept.top - grid->origin.y),
               (size_t)grid_index(grid, bounds_columns(kept), bounds_rows(kept) - 1));
    grid->plane[plane] = grid->home[plane];
}

static void slide_chunks(ash_grid *grid, const ash_slide *slide) {
    ash_chunks *const chunks = &grid->chunks;
    // A band is nothing but sets of chunks.
    for (size_t i = 0; i < sizeof(ash_band) / sizeof(ash_columns); i++)
        ash_slide_columns(grid, slide, (ash_columns *)chunks->bands + i, sizeof(ash_band));
    for (int band = 0; band < chunks->band_count; band++)
        chunks->bands[band].unmarked = chunks->all;
    for (int band = 0; band < chunks->band_count; band++)
        for (int column = 0; column < chunks->column_count; column++)
            columns_add_if(&chunks->bands[band].touched, column,
                           !keeps_chunk(slide, slide->to, column, band));
    chunks->first_live = 0;
    chunks->last_live = chunks->band_count - 1;
}

void ash_grid_slide(ash_grid *grid, const ash_slide *slide) {
    for (int band = 0; band < grid->chunks.band_count; band++) {
        // A dirty chunk that leaves may have changed a neighbor that stays.
        grid->chunks.bands[band].used = ash_chunks_occupied(&grid->chunks, band);
        grid->chunks.bands[band].touched = ash_chunks_touched(&grid->chunks, band);
        clear_leaving(grid, slide, band);
    }
    if (!bounds_are_empty(slide->kept)) {
        ash_grid_fill_end_rows(grid, RANK_AIR);
        EACH_PLANE(p, grid->planes) slide_plane(grid, slide, p);
        ash_grid_fill_end_rows(grid, RANK_ANCHOR);
        grid->slides++;
    }
    slide_chunks(grid, slide);
    grid->origin = slide->to;
}
