// Moves cells along the contours, in FASTEST_FLOW substeps.
//
// A slow chunk makes the moves of several substeps in one pass, on the first of them. The cells
// that leave it wait in its borders until its neighbors get to those contours, and so do the places
// where cells enter. So the cells come out as if every chunk had taken every substep. A plane that
// is the same all round a chunk is not moved there, which leaves out air, and most of a pool.
#include "currents/contours.h"
#include "currents/move_chunk.h"
#include "rules/lanes.h"

#include <math.h>

// In cells a tick.
static const float SLOWEST_FLOW = 1.0f / 512, FAST_FLOW = 1.9f;
static const float ROUNDING_ROOM = 0.08f; // How much faster rounding can make a flow.

typedef struct carrier {
    const ash_field *field;
    int columns;
    ash_band_range bands;
    float top_speed, scale;
    int substep;
    ash_slabs slabs;
    atomic_int
        started[ASH_MAX_THREADS]; // The substeps in which a slab has moved its first two bands.
} carrier;

static ash_moving_chunk *chunks_of(const carrier *c, int band) {
    return c->field->chunks + (band - c->bands.first) * c->columns;
}

ASH_INLINE int flags_in_chunk(const ash_field *f, int column, int band) {
    const uint8_t *const flags = f->flags + field_index(f, column * TILE_BLOCKS, band * BLOCK_ROWS);
    uint8_t any = 0;
    for (int row = 0; row < BLOCK_ROWS; row++)
        for (int i = 0; i < TILE_BLOCKS; i++) any |= flags[row * f->stride + i];
    return any;
}

// Whether a plane is the same over a chunk and `reach` cells round it.
ASH_INLINE bool is_uniform(const ash_grid *grid, int plane, const ash_moving_chunk *chunk,
                           int reach) {
    const int top = max_int(chunk->top - reach, -1);
    const int bottom = min_int(chunk->top + CHUNK_HEIGHT - 1 + reach, grid->height);
    const uint8_t *row = grid->plane[plane] + grid_index(grid, chunk->left, top);
    const vec first = vec_splat(*row);
    for (int y = top; y <= bottom; y++, row += grid->stride) {
        __builtin_prefetch(row + (ptrdiff_t)2 * CHUNK_WIDTH);
        vec differs = (vec_load(row - reach) ^ first) |
                      (vec_load(row + CHUNK_WIDTH + reach - VEC_LANES) ^ first);
        EACH_VECTOR(lane) differs |= vec_load(row + lane) ^ first;
        if (!vec_is_zero(differs)) return false;
    }
    return true;
}

// Air that is far from all matter may be faster than the limit, and then gets mixed up.
static int passes_at(const carrier *c, int i, int band) {
    const float speed = c->field->chunk_speeds[(band - c->bands.first) * c->columns + i] * c->scale;
    const int whole = (int)smaller(speed + ROUNDING_ROOM, FASTEST_FLOW - 1);
    return 1 << (31 - __builtin_clz(2 * (unsigned)whole + 1));
}

// How far the cells that get to a chunk may come from.
static int reach_at(const carrier *c, int i, int band) {
    int reach = 1;
    for (int b = max_int(band - 1, c->bands.first); b <= min_int(band + 1, c->bands.last); b++)
        for (int k = max_int(i - 1, 0); k <= min_int(i + 1, c->columns - 1); k++)
            reach = max_int(reach, passes_at(c, k, b));
    return reach;
}

static void plan_band(const carrier *c, int band) {
    const ash_field *const f = c->field;
    ash_moving_chunk *chunk = chunks_of(c, band);
    ash_border *borders = f->borders + (chunk - f->chunks) * __builtin_popcount(f->grid->planes);
    for (int i = 0, column = f->region->tiles.left; i < c->columns; i++, column++, chunk++) {
        const int flags = flags_in_chunk(f, column, band);
        if (!(flags & BLOCK_NEAR_MATTER) || !ASH_KERNEL(ash_has_contours)(f, column, band))
            continue;
        chunk->left = column * CHUNK_WIDTH;
        chunk->top = band * CHUNK_HEIGHT;
        const int reach = reach_at(c, i, band);
        // Of all that moves, only powder has marks.
        EACH_PLANE(p, f->grid->planes & ~(flags & BLOCK_NEAR_GRAINS ? 0u : PLANES_MARKS)) {
            if (!is_uniform(f->grid, p, chunk, reach)) chunk->planes |= 1u << p;
        }
        if (chunk->planes) chunk->passes = (uint8_t)passes_at(c, i, band);
        chunk->borders = borders;
        const int planes = __builtin_popcount(chunk->planes);
        borders += planes;
        for (int substep = 0; planes && substep < FASTEST_FLOW;
             substep += FASTEST_FLOW / chunk->passes)
            f->planes_due[band - c->bands.first][substep] += (uint16_t)planes;
    }
}

static void plan_slab(void *data, int slab, int worker) {
    (void)worker;
    const carrier *c = data;
    const ash_band_range bands = slab_bands(&c->field->slabs, slab);
    for (int band = bands.first; band <= bands.last; band++) plan_band(c, band);
}

static int planes_due(const carrier *c, int band) {
    if (band < c->bands.first || band > c->bands.last) return 0;
    return c->field->planes_due[band - c->bands.first][c->substep];
}

// For all substeps, since it is slower to pass bands between threads than to wait.
static int moving_cost(const void *data, int band) {
    const carrier *c = data;
    int planes = 0;
    for (int i = 0; i < FASTEST_FLOW; i++) planes += c->field->planes_due[band - c->bands.first][i];
    return 50 * planes;
}

// Whether it starts a pass in this substep.
static bool is_due(const carrier *c, const ash_moving_chunk *chunk) {
    return chunk->passes && chunk->passes * c->substep % FASTEST_FLOW == 0;
}

// Whether levelling should hold back. It must not where the flow is slow and shallow, nor beside a
// wall, where it alone moves the liquid.
static bool has_waves(const ash_field *f, int column, int band, float top_speed) {
    const int first = field_index(f, column * TILE_BLOCKS, band * BLOCK_ROWS);
    const int blocks =
        min_int(TILE_BLOCKS, divide_up(f->grid->width - column * CHUNK_WIDTH, BLOCK));
    if (memchr(f->aperture + first, 0, (size_t)blocks)) return false;
    const int below = first + blocks / 2 + BLOCK_ROWS * f->stride;
    return top_speed >= FAST_FLOW ||
           f->aperture[below - f->stride] + f->aperture[below] == 2 * BLOCK;
}

static void move_band(const carrier *c, int band) {
    if (!planes_due(c, band)) return;
    const ash_field *const f = c->field;
    ash_moving_chunk *chunk = chunks_of(c, band);
    for (int column = f->region->tiles.left; column <= f->region->tiles.right; column++, chunk++) {
        if (!is_due(c, chunk) || !ASH_KERNEL(ash_move_chunk)(f, chunk, c->substep) || chunk->moved)
            continue;
        chunk->moved = true;
        columns_add(&f->grid->chunks.bands[band].dirty, column);
        columns_add_if(&f->currents->rules->bands[band].flowing, column,
                       has_waves(f, column, band, c->top_speed));
    }
}

ASH_INLINE void receive(const carrier *c, const ash_moving_chunk *chunk, ash_side side,
                        const ash_moving_chunk *neighbor) {
    if ((is_due(c, chunk) || is_due(c, neighbor)) &&
        chunk->in[side] & neighbor->out[SIDE_COUNT - 1 - side])
        ASH_KERNEL(ash_receive_cells)(c->field->grid, chunk, side, neighbor);
}

// The bands above and below must have moved too.
static void receive_in_band(const carrier *c, int band) {
    if (!planes_due(c, band - 1) && !planes_due(c, band) && !planes_due(c, band + 1)) return;
    const ash_moving_chunk *chunk = chunks_of(c, band);
    for (int i = 0; i < c->columns; i++, chunk++) {
        if (!chunk->moved) continue;
        if (i > 0) receive(c, chunk, SIDE_LEFT, chunk - 1);
        if (i + 1 < c->columns) receive(c, chunk, SIDE_RIGHT, chunk + 1);
        if (band > c->bands.first) receive(c, chunk, SIDE_ABOVE, chunk - c->columns);
        if (band < c->bands.last) receive(c, chunk, SIDE_BELOW, chunk + c->columns);
    }
}

// What the flow takes past an open edge is gone. The wind passes a wall at the world's side, but
// what it carries is put in flight, and lands nearby.
static bool catch_at_the_side(const carrier *c, const ash_moving_chunk *chunk, ash_side side) {
    ash_currents *const currents = c->field->currents;
    const ash_grid *const grid = c->field->grid;
    const int x = side == SIDE_LEFT ? 0 : grid->width - 1;
    if (!is_due(c, chunk) || x / CHUNK_WIDTH != chunk->left / CHUNK_WIDTH) return true;
    for (uint64_t rows = chunk->out[side]; rows;) {
        const int row = take_lowest_bit(&rows), y = chunk->top + row;
        ash_grid_cell cell = grid_get(grid, grid_index(grid, x, y));
        EACH_PLANE(p, chunk->planes) {
            const ash_border *const border = chunk_border(chunk, p);
            cell.plane[p] = (side == SIDE_LEFT ? border->left : border->right)[row];
        }
        if (cell_rank(cell) == RANK_AIR) continue;
        if (!ASH_RESERVE(currents->allocator, currents->flight, 1)) return false;
        currents->flight->items[currents->flight->count++] = flyer_make(cell, x, y, 0, 0);
    }
    return true;
}

// Two threads must not work on bands that touch. So a slab's last band waits until the slab below
// is past its first two, and the upper slab receives on both sides of the boundary.
static void move_slab(void *data, int slab, int worker) {
    (void)worker;
    carrier *c = data;
    const ash_band_range own = slab_bands(&c->slabs, slab);
    const int has_above = slab + 1 < c->slabs.count, has_below = slab > 0;
    for (int band = own.first; band <= own.last; band++) {
        if (has_below && band == own.last) ash_jobs_wait(&c->started[slab - 1], c->substep + 1);
        move_band(c, band);
        if (band == own.first + 1) atomic_store(&c->started[slab], c->substep + 1);
        if (band > own.first + has_above) receive_in_band(c, band - 1);
    }
    for (int band = own.last; band <= own.last + has_below; band++) receive_in_band(c, band);
}

static bool take_substep(carrier *c) {
    int first = c->bands.first;
    while (first <= c->bands.last && !planes_due(c, first)) first++;
    if (first > c->bands.last) return true;
    slabs_run(&c->slabs, c->field->currents->rules->jobs, move_slab, c);
    bool whole = true;
    if (!c->field->currents->wind || c->field->grid->open) return true;
    for (int band = c->bands.first; band <= c->bands.last; band++) {
        whole &= catch_at_the_side(c, chunks_of(c, band), SIDE_LEFT);
        whole &= catch_at_the_side(c, chunks_of(c, band) + c->columns - 1, SIDE_RIGHT);
    }
    return whole;
}

bool ASH_KERNEL(ash_carry)(const ash_field *f) {
    const float top_speed = ASH_KERNEL(ash_find_speeds)(f);
    if (!(top_speed > SLOWEST_FLOW && top_speed < INFINITY)) return true;
    carrier c = {.field = f,
                 .columns = bounds_columns(f->region->tiles),
                 .bands = f->bands,
                 .top_speed = top_speed,
                 // Past the limit, the whole region is slowed for this tick.
                 .scale = smaller((FASTEST_FLOW - 1) / top_speed, 1)};
    ASH_KERNEL(ash_round_stream)(f, c.scale);
    slabs_run(&f->slabs, f->currents->rules->jobs, plan_slab, &c);
    ash_cut_slabs(&c.slabs, f->currents->rules->jobs, c.bands, moving_cost, &c);
    bool whole = true;
    for (; c.substep < FASTEST_FLOW; c.substep++) whole &= take_substep(&c);
    return whole;
}
