#include "grid/grid.h"

#include "grid/slide.h"

#include <string.h>

// Planes start this far apart within a page, so one cell's bytes do not compete for a cache set.
enum { PAGE = 4096, PLANE_STAGGER = 7 * ASH_CACHE_LINE };

void ash_grid_fill_end_rows(const ash_grid *grid, int rank) {
    const size_t row = (size_t)grid->stride;
    memset(grid->plane[PLANE_RANK] - row, rank, row - 1);
    memset(grid->plane[PLANE_RANK] + grid_index(grid, 0, grid->height), rank, row - 1);
}

static void close_edges(ash_grid *grid) {
    const size_t row = (size_t)grid->stride;
    ash_grid_fill_end_rows(grid, RANK_ANCHOR);
    grid->side_walls[-1] = RANK_ANCHOR;
    memset(grid->side_walls + grid->width, RANK_ANCHOR, row - (size_t)grid->width);
}

static bool init_happenings(ash_happening_log *log, const ash_chunks *chunks,
                            const ash_allocator *allocator) {
    const size_t bands = (size_t)chunks->band_count;
    log->column_count = chunks->column_count;
    log->bands = ash_allocate(allocator, bands, sizeof *log->bands);
    log->tallies =
        ash_allocate(allocator, bands * (size_t)chunks->column_count, sizeof *log->tallies);
    return log->bands && log->tallies;
}

bool ash_grid_init(ash_grid *grid, int width, int height, ash_grid_kind kind, int material_count,
                   const ash_allocator *allocator) {
    *grid = (ash_grid){
        .planes = PLANES_CORE | (material_count > 256 ? 1u << PLANE_MATERIAL_HIGH : 0),
        .width = width,
        .height = height,
        .stride = (ptrdiff_t)(divide_up(width + GRID_MARGIN, CHUNK_WIDTH) | 1) * CHUNK_WIDTH,
        .open = kind == GRID_OPEN,
        .running = {0, 0, width - 1, height - 1},
    };
    const size_t row = (size_t)grid->stride;
    const size_t margin = GRID_MARGIN + (kind == GRID_SLIDING ? SLIDE_ROOM : 0);
    const size_t rows = (size_t)height + 2 * margin;
    const size_t plane_size = (rows * row / PAGE + 1) * PAGE + PLANE_STAGGER;
    const size_t side_walls_size = row + 2 * (size_t)ASH_CACHE_LINE;
    grid->memory = ash_allocate(allocator, 1, PLANE_COUNT * plane_size + side_walls_size);
    if (!grid->memory || !ash_chunks_init(&grid->chunks, width, height, allocator) ||
        !init_happenings(&grid->happenings, &grid->chunks, allocator))
        return false;

    uint8_t *const start = ash_align_to_line(grid->memory);
    for (size_t p = 0; p < PLANE_COUNT; p++)
        grid->plane[p] = grid->home[p] = start + p * plane_size + margin * row;
    grid->side_walls = start + PLANE_COUNT * plane_size + ASH_CACHE_LINE;
    if (!grid->open) close_edges(grid);
    return true;
}

void ash_grid_free(ash_grid *grid, const ash_allocator *allocator) {
    ash_chunks_free(&grid->chunks, allocator);
    ash_release(allocator, grid->happenings.bands);
    ash_release(allocator, grid->happenings.tallies);
    ash_release(allocator, grid->memory);
}

bool ash_grid_chunk_is_zero(const ash_grid *grid, ash_bounds chunk, int plane) {
    static const uint8_t zeros[CHUNK_WIDTH];
    for (int y = chunk.top; y <= chunk.bottom; y++)
        if (memcmp(grid->plane[plane] + grid_index(grid, chunk.left, y), zeros, sizeof zeros) != 0)
            return false;
    return true;
}

void ash_grid_each_filled_chunk(const ash_grid *grid, ash_chunk_visitor *visit, void *context) {
    uint8_t columns[MAX_CHUNK_COLUMNS];
    for (int band = 0; band < grid->chunks.band_count; band++) {
        const ash_columns occupied = ash_chunks_occupied(&grid->chunks, band);
        const int count = columns_list(&occupied, columns);
        for (int i = 0; i < count; i++) {
            const int left = columns[i] * CHUNK_WIDTH, top = band * CHUNK_HEIGHT;
            const ash_bounds chunk = {left, top, min_int(left + CHUNK_WIDTH, grid->width) - 1,
                                      min_int(top + CHUNK_HEIGHT, grid->height) - 1};
            if (!ash_grid_chunk_is_zero(grid, chunk, PLANE_RANK)) visit(grid, chunk, context);
        }
    }
}

static void mark_chunk_dirty(const ash_grid *grid, ash_bounds chunk, void *chunks) {
    (void)grid;
    chunks_mark_dirty(chunks, chunk.left, chunk.top);
}

void ash_grid_mark_all_dirty(ash_grid *grid) {
    ash_grid_each_filled_chunk(grid, mark_chunk_dirty, &grid->chunks);
}
