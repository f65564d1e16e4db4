// Moves cells along the contours: in a substep, each takes the place of its neighbor downstream.
//
// A chunk's new cells wait in a buffer until the next chunk has read the old ones, and its last row
// until the next band has. A plane that is the same all round a chunk is not moved there, which
// leaves out air, and most of a pool.
#include "currents/contours.h"
#include "rules/lanes.h"

enum { FAST_SUBSTEPS = 3 };

typedef struct moving_chunk {
    ash_contours contours;
    int left, top, rows;
    ash_plane_set planes;
    bool has_waves;
    bool moved; // In this substep.
} moving_chunk;

// One row of a chunk, in each of the planes that move.
typedef struct moved_row {
    _Alignas(ASH_CACHE_LINE) uint8_t planes[PLANE_COUNT][CHUNK_WIDTH];
} moved_row;

_Static_assert(sizeof(moving_chunk) <= CARRY_BYTES_A_CHUNK &&
                   2 * sizeof(moved_row) <= CARRY_BYTES_A_COLUMN,
               "the field sets this much aside");

typedef struct carrier {
    ash_currents *currents;
    ash_grid *grid;
    moving_chunk *chunks, *end; // Band by band.
    moved_row *last_rows[2];    // For each chunk of a band.
    int8_t shift;               // Picks this substep's contours.
    bool whole;                 // No memory has been lacking.
} carrier;

ASH_INLINE bool is_near_matter(const ash_field *f, int column, int band) {
    const uint8_t *const flags = f->flags + field_index(f, column * TILE_BLOCKS, band * BLOCK_ROWS);
    uint8_t any = 0;
    for (int row = 0; row < BLOCK_ROWS; row++)
        for (int i = 0; i < TILE_BLOCKS; i++) any |= flags[row * f->stride + i];
    return any & BLOCK_NEAR_MATTER;
}

// Whether a plane is the same over a chunk and `reach` cells round it.
ASH_INLINE bool is_uniform(const ash_grid *grid, int plane, const moving_chunk *chunk, int reach) {
    const int top = max_int(chunk->top - reach, -1);
    const int bottom = min_int(chunk->top + chunk->rows - 1 + reach, grid->height);
    const uint8_t *row = grid->plane[plane] + grid_index(grid, chunk->left, top);
    const vec first = vec_splat(*row);
    for (int y = top; y <= bottom; y++, row += grid->stride) {
        vec differs = (vec_load(row - reach) ^ first) |
                      (vec_load(row + CHUNK_WIDTH + reach - VEC_LANES) ^ first);
        EACH_VECTOR(lane) differs |= vec_load(row + lane) ^ first;
        if (mask_any(~vec_is(differs, 0))) return false;
    }
    return true;
}

// Whether levelling should hold back. It must not where the flow is slow and shallow, nor beside a
// wall, where it alone moves the liquid.
static bool has_waves(const ash_field *f, int column, int band, int substeps) {
    const int first = field_index(f, column * TILE_BLOCKS, band * BLOCK_ROWS);
    const int blocks =
        min_int(TILE_BLOCKS, divide_up(f->grid->width - column * CHUNK_WIDTH, BLOCK));
    if (memchr(f->aperture + first, 0, (size_t)blocks)) return false;
    const int below = first + blocks / 2 + BLOCK_ROWS * f->stride;
    return substeps >= FAST_SUBSTEPS ||
           f->aperture[below - f->stride] + f->aperture[below] == 2 * BLOCK;
}

static moving_chunk *list_chunks(const ash_field *f, ash_substeps substeps, moving_chunk *chunk) {
    const ash_grid *grid = f->grid;
    for (int band = f->blocks.top / BLOCK_ROWS; band <= f->blocks.bottom / BLOCK_ROWS; band++) {
        for (int column = f->region->tiles.left; column <= f->region->tiles.right; column++) {
            if (!is_near_matter(f, column, band) ||
                !ASH_KERNEL(ash_trace_contours)(f, substeps.scale, column, band, &chunk->contours))
                continue;
            chunk->left = column * CHUNK_WIDTH;
            chunk->top = band * CHUNK_HEIGHT;
            chunk->rows = min_int(CHUNK_HEIGHT, grid->height - chunk->top);
            chunk->has_waves = has_waves(f, column, band, substeps.count);
            chunk->planes = 0;
            EACH_PLANE(p, grid->planes) {
                if (!is_uniform(grid, p, chunk, substeps.count)) chunk->planes |= 1u << p;
            }
            chunk += chunk->planes != 0;
        }
    }
    return chunk;
}

static ash_grid_cell cell_or_air(const ash_grid *grid, int x, int y) {
    return grid_contains(grid, x, y) ? grid_get(grid, grid_index(grid, x, y))
                                     : (ash_grid_cell){{0}};
}

// What the flow takes past an open edge is gone. The wind passes a wall at the world's side, but
// what it carries is put in flight, and lands nearby.
static void leave_at_the_side(carrier *c, int x, int y, ash_grid_cell cell) {
    ash_flight *const flight = c->currents->flight;
    if (c->grid->open || cell_rank(cell) == RANK_AIR) return;
    c->whole &= ASH_RESERVE(c->currents->allocator, flight, 1);
    if (flight->count < flight->capacity)
        flight->items[flight->count++] = flyer_make(cell, x, y, 0, 0);
}

// Which way the flow goes through a cell's sides: in for 1, and out for -1.
typedef struct crossings {
    int left, right, top, bottom;
} crossings;

static int crossing(const carrier *c, uint8_t from, uint8_t to) {
    const int change =
        (((to + c->shift) & CONTOUR_BITS) - ((from + c->shift) & CONTOUR_BITS)) & 0xFF;
    return (change > 0) - 2 * (change > INT8_MAX);
}

static crossings crossings_at(const carrier *c, const moving_chunk *chunk, int column, int row) {
    const uint8_t *const top = &chunk->contours.corners[row][column];
    const uint8_t *const bottom = &chunk->contours.corners[row + 1][column];
    return (crossings){crossing(c, top[0], bottom[0]), crossing(c, bottom[1], top[1]),
                       crossing(c, top[1], top[0]), crossing(c, bottom[0], bottom[1])};
}

// Two contours meet in a saddle. One goes through the cell's left side and top, and moves it as
// usual. The other only cuts its corner, between the cell to the right and the one below.
static void fix_saddle(carrier *c, const moving_chunk *chunk, int column, int row) {
    const crossings in = crossings_at(c, chunk, column, row);
    const int x = chunk->left + column, y = chunk->top + row, right = in.right < 0;
    if (in.right * in.bottom >= 0 || !grid_contains(c->grid, x, y)) return;
    const ash_grid_cell cell = cell_or_air(c->grid, x + !right, y + right);
    if (!grid_contains(c->grid, x + right, y + !right)) {
        leave_at_the_side(c, x, y, cell);
        return;
    }
    ash_currents *const currents = c->currents;
    c->whole &= ASH_RESERVE(currents->allocator, &currents->saddle_fixes, 1);
    if (currents->saddle_fixes.count < currents->saddle_fixes.capacity)
        currents->saddle_fixes.items[currents->saddle_fixes.count++] =
            (ash_placed_cell){grid_index(c->grid, x + right, y + !right), cell};
}

static void catch_at_the_sides(carrier *c, const moving_chunk *chunk) {
    const int last = c->grid->width - 1;
    for (int row = 0, y = chunk->top; row < chunk->rows; row++, y++) {
        if (chunk->left == 0 && crossings_at(c, chunk, 0, row).left < 0)
            leave_at_the_side(c, 0, y, cell_or_air(c->grid, 0, y));
        if (last - chunk->left >= CHUNK_WIDTH) continue;
        const crossings in = crossings_at(c, chunk, last - chunk->left, row);
        if (in.right < 0 && in.left >= 0)
            leave_at_the_side(c, last, y, cell_or_air(c->grid, last, y));
    }
}

ASH_INLINE vec contours_at(const uint8_t *corners, uvec shift) {
    return (vec)((uvec)vec_load(corners) + shift) & CONTOUR_BITS;
}

ASH_INLINE mask lanes_fall_from(vec from, vec to) {
    return vec_under((vec)((uvec)to - (uvec)from), 0);
}

// Returns whether anything moved.
ASH_INLINE bool move_planes(carrier *c, const moving_chunk *chunk, moved_row *moved) {
    const ptrdiff_t stride = c->grid->stride;
    const uint8_t *planes[PLANE_COUNT] = {0};
    int plane_count = 0;
    EACH_PLANE(p, chunk->planes) planes[plane_count++] = c->grid->plane[p];
    const uvec shift = (uvec)vec_splat(c->shift);
    const int rows = chunk->rows;
    mask any = mask_from_bits(0);
    for (int lane = 0; lane < CHUNK_WIDTH; lane += VEC_LANES) {
        const uint8_t *const corners = chunk->contours.corners[0] + lane;
        vec top_left = contours_at(corners, shift), top_right = contours_at(corners + 1, shift);
        ptrdiff_t at = grid_index(c->grid, chunk->left + lane, chunk->top);
        uint64_t saddles[CHUNK_HEIGHT], any_saddle = 0;
        for (int row = 0; row < rows; row++, at += stride) {
            const uint8_t *const next = corners + (row + 1) * (CHUNK_WIDTH + BLOCK);
            const vec bottom_left = contours_at(next, shift),
                      bottom_right = contours_at(next + 1, shift);
            const mask from_left = lanes_fall_from(bottom_left, top_left),
                       from_right = lanes_fall_from(top_right, bottom_right),
                       from_above = lanes_fall_from(top_left, top_right),
                       from_below = lanes_fall_from(bottom_right, bottom_left);
            any |= from_left | from_right | from_above | from_below;
            any_saddle |= saddles[row] =
                mask_bits((from_left & from_right) | (from_above & from_below));
            for (int p = 0; p < plane_count; p++) {
                const uint8_t *const cells = planes[p] + at;
                vec cell = vec_select(from_below, vec_load(cells + stride), vec_load(cells));
                cell = vec_select(from_above, vec_load(cells - stride), cell);
                cell = vec_select(from_right, vec_load(cells + 1), cell);
                vec_store(moved[row].planes[p] + lane,
                          vec_select(from_left, vec_load(cells - 1), cell));
            }
            top_left = bottom_left;
            top_right = bottom_right;
        }
        for (int row = 0; any_saddle && row < rows; row++)
            while (saddles[row]) fix_saddle(c, chunk, lane + take_lowest_bit(&saddles[row]), row);
    }
    return mask_any(any);
}

ASH_INLINE void write_rows(const ash_grid *grid, const moving_chunk *chunk, int first, int count,
                           const moved_row *moved) {
    const ptrdiff_t stride = grid->stride;
    const int width = grid->width - chunk->left;
    int index = 0;
    EACH_PLANE(p, chunk->planes) {
        uint8_t *cells = grid->plane[p] + grid_index(grid, chunk->left, chunk->top + first);
        for (int row = 0; row < count; row++, cells += stride) {
            const uint8_t *const from = moved[row].planes[index];
            if (width < CHUNK_WIDTH) {
                memcpy(cells, from, (size_t)width);
            } else {
                EACH_VECTOR(lane) vec_store(cells + lane, vec_load(from + lane));
            }
        }
        index++;
    }
}

// Writes all but the last row, which it keeps.
static void write_back(const carrier *c, const moving_chunk *chunk, const moved_row *moved,
                       moved_row *last_row) {
    if (!chunk->moved) return;
    write_rows(c->grid, chunk, 0, chunk->rows - 1, moved);
    *last_row = moved[chunk->rows - 1];
    chunks_mark_dirty(&c->grid->chunks, chunk->left, chunk->top);
    columns_add_if(&c->currents->rules->bands[chunk->top / CHUNK_HEIGHT].flowing,
                   chunk->left / CHUNK_WIDTH, chunk->has_waves);
}

// Returns the first chunk of the next band.
static moving_chunk *move_band(carrier *c, moving_chunk *band, moved_row *last_rows) {
    const bool wind_passes_walls = c->currents->wind && !c->grid->open;
    moved_row moved[2][CHUNK_HEIGHT];
    for (int i = 0;; i++) {
        moving_chunk *const chunk = band + i;
        const bool is_past = chunk == c->end || chunk->top != band->top;
        if (!is_past) {
            chunk->moved = move_planes(c, chunk, moved[i % 2]);
            if (wind_passes_walls &&
                (chunk->left == 0 || chunk->left + CHUNK_WIDTH >= c->grid->width))
                catch_at_the_sides(c, chunk);
        }
        if (i) write_back(c, chunk - 1, moved[(i - 1) % 2], last_rows + i - 1);
        if (is_past) return chunk;
    }
}

static void take_substep(carrier *c) {
    moving_chunk *above = c->chunks, *band = c->chunks;
    for (int turn = 0; above < c->end; turn = !turn) {
        moving_chunk *const next = move_band(c, band, c->last_rows[turn]);
        for (const moved_row *row = c->last_rows[!turn]; above < band; above++, row++)
            if (above->moved) write_rows(c->grid, above, above->rows - 1, 1, row);
        band = next;
    }
    for (size_t i = 0; i < c->currents->saddle_fixes.count; i++) {
        const ash_placed_cell *fix = &c->currents->saddle_fixes.items[i];
        grid_put(c->grid, fix->at, fix->cell);
    }
    c->currents->saddle_fixes.count = 0;
}

bool ASH_KERNEL(ash_carry)(const ash_field *f) {
    const ash_substeps substeps = ASH_KERNEL(ash_plan_substeps)(f);
    if (!substeps.count) return true;
    ash_currents *const currents = f->currents;
    const size_t columns = (size_t)bounds_columns(f->region->tiles);
    if (!ASH_RESERVE(currents->allocator, &currents->saddle_fixes,
                     columns * (size_t)bounds_rows(f->blocks)))
        return false;
    moved_row *const last_rows = f->carry_memory;
    carrier c = {.currents = currents,
                 .grid = currents->rules->grid,
                 .chunks = (moving_chunk *)(last_rows + 2 * columns),
                 .last_rows = {last_rows, last_rows + columns},
                 .whole = true};
    c.end = list_chunks(f, substeps, c.chunks);
    // Steps of the golden ratio spread the ticks' contours evenly between each other.
    const int phase = (uint16_t)((uint64_t)f->tick * 40503);
    for (int i = 0; i < substeps.count; i++) {
        c.shift = (int8_t)((((i << 16) + phase) * CONTOUR >> 16) / substeps.count);
        take_substep(&c);
    }
    return c.whole;
}
