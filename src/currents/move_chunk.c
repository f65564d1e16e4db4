#include "currents/move_chunk.h"

#include "currents/contours.h"
#include "rules/lanes.h"

// Where a cell comes from. In a saddle, the later one counts.
enum { STAYS, FROM_BELOW, FROM_ABOVE, FROM_RIGHT, FROM_LEFT };

typedef struct chunk_pass {
    ash_contours contours;
    vec sources[CHUNK_HEIGHT][CHUNK_VECTORS];
    const ash_grid *grid;
    ptrdiff_t start;
    int columns, rows; // That are in the world.
} chunk_pass;

// What a cell is to hold after the pass, where the vector kernel gets that wrong.
typedef struct saddle_fix {
    uint8_t column, row;
    ash_grid_cell cell;
} saddle_fix;

ASH_INLINE uint64_t low_bits(int count) {
    return UINT64_MAX >> (64 - count);
}

ASH_INLINE mask lanes_drop(vec from, vec to) {
    return vec_under((vec)((uvec)to - (uvec)from), 0);
}

// Where a line of corners goes down to the next contour, and where up.
ASH_INLINE void find_crossings(const uint8_t *corners, int count, uint64_t *down, uint64_t *up) {
    uint64_t drops = 0, rises = 0;
    for (int i = 0; i < count; i += VEC_LANES) {
        const vec own = vec_load(corners + i), next = vec_load(corners + i + 1);
        drops |= mask_bits(lanes_drop(own, next)) << i;
        rises |= mask_bits(lanes_drop(next, own)) << i;
    }
    *down = drops & low_bits(count);
    *up = rises & low_bits(count);
}

ASH_INLINE void cross_sides(const chunk_pass *p, ash_moving_chunk *chunk) {
    uint8_t left[CHUNK_WIDTH + 1] = {0}, right[CHUNK_WIDTH + 1] = {0};
    for (int row = 0; row <= CHUNK_HEIGHT; row++) {
        left[row] = p->contours.corners[row][0];
        right[row] = p->contours.corners[row][p->columns];
    }
    uint64_t *const in = chunk->in, *const out = chunk->out;
    find_crossings(p->contours.corners[0], p->columns, &in[SIDE_ABOVE], &out[SIDE_ABOVE]);
    find_crossings(p->contours.corners[p->rows], p->columns, &out[SIDE_BELOW], &in[SIDE_BELOW]);
    find_crossings(left, p->rows, &out[SIDE_LEFT], &in[SIDE_LEFT]);
    find_crossings(right, p->rows, &in[SIDE_RIGHT], &out[SIDE_RIGHT]);
}

ASH_INLINE void keep_borders(const chunk_pass *p, const ash_moving_chunk *chunk) {
    const ptrdiff_t stride = p->grid->stride, last_row = (p->rows - 1) * stride;
    const int last = p->columns - 1;
    const uint64_t left = chunk->out[SIDE_LEFT], right = chunk->out[SIDE_RIGHT];
    ash_border *border = chunk->borders;
    EACH_PLANE(plane, chunk->planes) {
        const uint8_t *const cells = p->grid->plane[plane] + p->start;
        EACH_VECTOR(lane) {
            vec_store(border->above + lane, vec_load(cells + lane));
            vec_store(border->below + lane, vec_load(cells + last_row + lane));
        }
        for (uint64_t rows = left; rows;) {
            const int row = take_lowest_bit(&rows);
            border->left[row] = cells[row * stride];
        }
        for (uint64_t rows = right; rows;) {
            const int row = take_lowest_bit(&rows);
            border->right[row] = cells[row * stride + last];
        }
        border++;
    }
}

// Two contours meet in a saddle. One moves the cell as usual. The other only cuts the corner that
// points into the chunk, and leads from one of the cell's neighbors to another.
static bool find_cut(const chunk_pass *p, ash_offset at, ash_offset *from, ash_offset *to) {
    if ((unsigned)at.x >= (unsigned)p->columns || (unsigned)at.y >= (unsigned)p->rows) return false;
    const uint8_t *const top = &p->contours.corners[at.y][at.x];
    const uint8_t *const bottom = &p->contours.corners[at.y + 1][at.x];
    if (top[0] != bottom[1] || top[1] != bottom[0] || !((top[0] ^ top[1]) & CONTOUR)) return false;
    const ash_offset beside = {at.x + 1 < p->columns ? at.x + 1 : at.x - 1, at.y};
    const ash_offset over = {at.x, at.y + 1 < p->rows ? at.y + 1 : at.y - 1};
    const bool enters_sideways = (uint8_t)(top[1] - top[0]) == CONTOUR;
    *from = enters_sideways ? beside : over;
    *to = enters_sideways ? over : beside;
    return true;
}

static bool is_at(ash_offset one, ash_offset other) {
    return one.x == other.x && one.y == other.y;
}

// A place gets its cell from the neighbor upstream, or from beyond any that the contour only cuts.
static saddle_fix fix_for(const chunk_pass *p, ash_offset place, ash_offset source) {
    for (ash_offset next = place, from, to; find_cut(p, source, &from, &to) && is_at(to, next);
         source = from)
        next = source;
    return (saddle_fix){(uint8_t)place.x, (uint8_t)place.y,
                        grid_get(p->grid, p->start + grid_index(p->grid, source.x, source.y))};
}

// Adds two fixes at most, and returns the end of the list.
static saddle_fix *fix_saddle(const chunk_pass *p, ash_offset at, saddle_fix *fix) {
    ash_offset from, to, next_from, next_to;
    if (!find_cut(p, at, &from, &to)) return fix;
    if (from.x < at.x || from.y < at.y)
        *fix++ = fix_for(p, at, (ash_offset){2 * at.x - from.x, 2 * at.y - from.y});
    if (!find_cut(p, to, &next_from, &next_to) || !is_at(next_from, at))
        *fix++ = fix_for(p, to, at);
    return fix;
}

// Returns a bit for each row that a contour crosses.
ASH_INLINE uint64_t find_sources(chunk_pass *p, saddle_fix **fixes) {
    mask inside[CHUNK_VECTORS];
    EACH_VECTOR(lane) inside[lane / VEC_LANES] = mask_from_bits(low_bits(p->columns) >> lane);
    uint64_t crossed = 0;
    for (int row = 0; row < p->rows; row++) {
        const uint8_t *const top = p->contours.corners[row];
        const uint8_t *const bottom = p->contours.corners[row + 1];
        uint64_t saddles = 0;
        vec any = {0};
        EACH_VECTOR(lane) {
            const vec top_left = vec_load(top + lane), top_right = vec_load(top + lane + 1);
            const vec bottom_left = vec_load(bottom + lane),
                      bottom_right = vec_load(bottom + lane + 1);
            const mask left = lanes_drop(bottom_left, top_left),
                       right = lanes_drop(top_right, bottom_right),
                       above = lanes_drop(top_left, top_right),
                       below = lanes_drop(bottom_right, bottom_left);
            saddles |= mask_bits((left & right) | (above & below)) << lane;
            const vec source = vec_max(vec_max(vec_keep(left, vec_splat(FROM_LEFT)),
                                               vec_keep(right, vec_splat(FROM_RIGHT))),
                                       vec_max(vec_keep(above, vec_splat(FROM_ABOVE)),
                                               vec_keep(below, vec_splat(FROM_BELOW))));
            any |= p->sources[row][lane / VEC_LANES] = vec_keep(inside[lane / VEC_LANES], source);
        }
        crossed |= (uint64_t)mask_any(vec_over(any, STAYS)) << row;
        while (saddles)
            *fixes = fix_saddle(p, (ash_offset){take_lowest_bit(&saddles), row}, *fixes);
    }
    return crossed;
}

// Moves the rows from `first` to `last`.
ASH_INLINE void move_plane(const chunk_pass *p, int plane, int first, int last) {
    const ptrdiff_t stride = p->grid->stride;
    uint8_t *cells = p->grid->plane[plane] + p->start + first * stride;
    vec above[CHUNK_VECTORS], own[CHUNK_VECTORS];
    EACH_VECTOR(lane) {
        above[lane / VEC_LANES] = vec_load(cells - stride + lane);
        own[lane / VEC_LANES] = vec_load(cells + lane);
    }
    for (int row = first; row <= last; row++, cells += stride) {
        __builtin_prefetch(cells + (ptrdiff_t)2 * CHUNK_WIDTH);
        vec moved[CHUNK_VECTORS];
        EACH_VECTOR(lane) {
            const int v = lane / VEC_LANES;
            const vec source = vec_in_register(p->sources[row][v]);
            const vec below = vec_in_register(vec_load(cells + lane + stride));
            vec cell = vec_select(vec_is(source, FROM_BELOW), below, own[v]);
            cell = vec_select(vec_is(source, FROM_ABOVE), above[v], cell);
            cell = vec_select(vec_is(source, FROM_RIGHT), vec_load(cells + lane + 1), cell);
            moved[v] = vec_select(vec_is(source, FROM_LEFT), vec_load(cells + lane - 1), cell);
            above[v] = own[v];
            own[v] = below;
        }
        EACH_VECTOR(lane) vec_store(cells + lane, moved[lane / VEC_LANES]);
    }
}

bool ASH_KERNEL(ash_move_chunk)(const ash_field *f, ash_moving_chunk *chunk, int substep) {
    const ash_grid *const grid = f->grid;
    chunk_pass p;
    p.grid = grid;
    p.start = grid_index(grid, chunk->left, chunk->top);
    p.columns = min_int(CHUNK_WIDTH, grid->width - chunk->left);
    p.rows = min_int(CHUNK_HEIGHT, grid->height - chunk->top);
    ASH_KERNEL(ash_trace_contours)
    (f, chunk->left / CHUNK_WIDTH, chunk->top / CHUNK_HEIGHT, chunk->passes, substep, &p.contours);
    // A chunk that is one cell thick has no room for a saddle, so the flow goes straight through.
    if (p.rows == 1) memcpy(p.contours.corners[1], p.contours.corners[0], CHUNK_WIDTH + 1);
    for (int row = 0; p.columns == 1 && row <= p.rows; row++)
        p.contours.corners[row][1] = p.contours.corners[row][0];

    // Only those in the last row and column have two.
    saddle_fix fixes[(CHUNK_WIDTH + 1) * (CHUNK_HEIGHT + 1)], *end = fixes;
    const uint64_t rows = find_sources(&p, &end);
    cross_sides(&p, chunk);
    if (!rows) return false;
    keep_borders(&p, chunk);
    EACH_PLANE(plane, chunk->planes)
        move_plane(&p, plane, __builtin_ctzll(rows), 63 - __builtin_clzll(rows));
    for (const saddle_fix *fix = fixes; fix < end; fix++)
        grid_put_from(grid, p.start + grid_index(grid, fix->column, fix->row), &fix->cell);
    return true;
}

void ASH_KERNEL(ash_receive_cells)(const ash_grid *grid, const ash_moving_chunk *chunk,
                                   ash_side side, const ash_moving_chunk *neighbor) {
    const uint64_t entered = chunk->in[side] & neighbor->out[SIDE_COUNT - 1 - side];
    const ptrdiff_t stride = grid->stride;
    const ptrdiff_t start = grid_index(grid, chunk->left + (side == SIDE_RIGHT) * (CHUNK_WIDTH - 1),
                                       chunk->top + (side == SIDE_BELOW) * (CHUNK_HEIGHT - 1));
    EACH_PLANE(plane, chunk->planes & neighbor->planes) {
        uint8_t *const cells = grid->plane[plane] + start;
        const ash_border *const border = chunk_border(neighbor, plane);
        if (side == SIDE_LEFT || side == SIDE_RIGHT) {
            const uint8_t *const from = side == SIDE_LEFT ? border->right : border->left;
            for (uint64_t rows = entered; rows;) {
                const int row = take_lowest_bit(&rows);
                cells[row * stride] = from[row];
            }
        } else {
            const uint8_t *const from = side == SIDE_ABOVE ? border->below : border->above;
            EACH_VECTOR(lane)
                vec_store(cells + lane, vec_select(mask_from_bits(entered >> lane),
                                                   vec_load(from + lane), vec_load(cells + lane)));
        }
    }
}
