#include "bodies/runs.h"

#include "bodies/picture.h"

// Planes are gathered in two groups of eight, which overlap so that neither reads past a cell.
enum { GROUP = 8, LAST_GROUP = PLANE_COUNT - GROUP, BATCH = 16 * VEC_LANES };
_Static_assert(LAST_GROUP >= 0 && LAST_GROUP <= GROUP, "two groups cover a cell");

// A row of a large turned body crosses its cells slantwise, so they are fetched this many places
// ahead.
enum { FETCH_AHEAD = 64, LEAST_FETCHED_AREA = 1024 };

// The cells that places `first` to `end` show.
typedef struct batch {
    uint32_t first, end;
    uint8_t plane[PLANE_COUNT][BATCH + VEC_LANES];
} batch;

void ash_body_find_runs(ash_rigid *body) {
    const ash_shown_list shown = body->shown;
    ash_shown_run *next = body->runs.items;
    body->runs.count = 0;
    if (!shown.count) return;
    // A place's column and row as one number, which goes up by one along a run.
    _Static_assert(sizeof *next == sizeof(uint64_t), "a run is written as one word");
    uint32_t expected = UINT32_MAX;
    _Pragma("GCC unroll 4") for (uint64_t i = 0; i < shown.count; i++) {
        uint32_t place;
        memcpy(&place, &shown.items[i], sizeof place);
        const uint64_t word = place | i << 32;
        memcpy(next, &word, sizeof word);
        next += place != expected;
        expected = place + 1;
    }
    next->first = (uint32_t)shown.count;
    body->runs.count = (size_t)(next - body->runs.items);
}

#define ZIP(a, b, i)                                                                               \
    __builtin_shufflevector(a, b, (i), (i) + 16, (i) + 1, (i) + 17, (i) + 2, (i) + 18, (i) + 3,    \
                            (i) + 19, (i) + 4, (i) + 20, (i) + 5, (i) + 21, (i) + 6, (i) + 22,     \
                            (i) + 7, (i) + 23)

static inline vec load_group(const uint8_t *cells, ash_shown place) {
    uint64_t bytes;
    memcpy(&bytes, cells + place.cell * sizeof(ash_grid_cell), sizeof bytes);
    return (vec)(uvec64){bytes, 0};
}

// Transposes a group of planes for 16 places, by interleaving bytes four times.
static void gather_group(const uint8_t *cells, const ash_shown *places, uint8_t *to) {
    vec rows[GROUP], zipped[GROUP];
    _Pragma("GCC unroll 8") for (int i = 0; i < GROUP; i++) rows[i] =
        ZIP(load_group(cells, places[i]), load_group(cells, places[i + GROUP]), 0);
    _Pragma("GCC unroll 3") for (int round = 0; round < 3; round++) {
        _Pragma("GCC unroll 4") for (size_t i = 0; i < GROUP / 2; i++) {
            zipped[2 * i] = ZIP(rows[i], rows[i + GROUP / 2], 0);
            zipped[2 * i + 1] = ZIP(rows[i], rows[i + GROUP / 2], 8);
        }
        _Pragma("GCC unroll 8") for (int i = 0; i < GROUP; i++) rows[i] = zipped[i];
    }
    _Pragma("GCC unroll 8") for (size_t i = 0; i < GROUP; i++)
        vec_store(to + i * (BATCH + VEC_LANES), rows[i]);
}

static void gather(const ash_rigid *body, ash_plane_set planes, uint32_t first, batch *to) {
    const uint32_t count = (uint32_t)min_int((int)(body->shown.count - first), BATCH);
    const ash_shown *places = body->shown.items + first;
    to->first = first;
    to->end = first + count;
    const bool fetches = body_area(body) > LEAST_FETCHED_AREA;
    ash_shown padded[VEC_LANES];
    for (uint32_t i = 0; i < count; i += VEC_LANES, places += VEC_LANES) {
        if (count - i < VEC_LANES) {
            for (uint32_t k = 0; k < VEC_LANES; k++)
                padded[k] = places[min_int((int)k, (int)(count - i - 1))];
            places = padded;
        }
        if (fetches && first + i + FETCH_AHEAD + VEC_LANES <= body->shown.count)
            for (int k = 0; k < VEC_LANES; k++)
                __builtin_prefetch(&body->cells[places[FETCH_AHEAD + k].cell]);
        if (planes & ((1u << GROUP) - 1))
            gather_group((const uint8_t *)body->cells, places, &to->plane[0][i]);
        if (planes >> GROUP)
            gather_group((const uint8_t *)body->cells + LAST_GROUP, places,
                         &to->plane[LAST_GROUP][i]);
    }
}

// Where a segment's cells start in a batch, which is filled anew if it lacks them.
static inline size_t find_in_batch(const ash_rigid *body, ash_plane_set planes, ash_segment segment,
                                   batch *in) {
    if (min_int((int)segment.end, (int)segment.first + VEC_LANES) > (int)in->end)
        gather(body, planes, segment.first, in);
    return segment.first - in->first;
}

// A set of planes as a list, which is quicker to go through.
typedef struct plane_list {
    int count;
    uint8_t *grid[PLANE_COUNT];
    const uint8_t *gathered[PLANE_COUNT];
} plane_list;

static void begin(const ash_grid *grid, ash_plane_set planes, batch *cells, plane_list *list) {
    cells->first = cells->end = 0;
    list->count = 0;
    EACH_PLANE(p, planes) {
        list->grid[list->count] = grid->plane[p];
        list->gathered[list->count++] = cells->plane[p];
    }
}

void ash_body_put_cells(const ash_grid *grid, const ash_rigid *body, int top, int bottom) {
    batch cells;
    plane_list list;
    begin(grid, grid->planes & ~(1u << PLANE_RANK), &cells, &list);
    EACH_SEGMENT(segment, body->previous_runs) {
        if (segment.y < top || segment.y > bottom) break;
        const ptrdiff_t at = grid_index(grid, segment.x, segment.y);
        const vec left = segment_vacant(grid, segment);
        for (int i = 0; i < list.count; i++)
            vec_store(list.grid[i] + at, vec_load(list.grid[i] + at) & ~left);
    }
    EACH_SEGMENT(segment, body->runs) {
        if (segment.y < top) break;
        if (segment.y > bottom) return;
        const size_t from = find_in_batch(body, grid->planes, segment, &cells);
        const ptrdiff_t at = grid_index(grid, segment.x, segment.y);
        const vec lanes = segment_lanes(segment);
        for (int i = 0; i < list.count; i++) {
            uint8_t *const to = list.grid[i] + at;
            vec_store(to, vec_select(lanes, vec_load(list.gathered[i] + from), vec_load(to)));
        }
    }
}

size_t ash_body_list_differences(const ash_grid *grid, const ash_rigid *body, ash_plane_set planes,
                                 uint32_t *indices) {
    batch cells;
    plane_list list;
    begin(grid, planes, &cells, &list);
    size_t count = 0;
    EACH_SEGMENT(segment, body->runs) {
        const size_t from = find_in_batch(body, planes, segment, &cells);
        const ptrdiff_t at = grid_index(grid, segment.x, segment.y);
        vec differences = {0};
        for (int i = 0; i < list.count; i++)
            differences |= vec_load(list.gathered[i] + from) ^ vec_load(list.grid[i] + at);
        for (uint64_t bits = mask_bits((differences != 0) & segment_lanes(segment)); bits;)
            indices[count++] = segment.first + (uint32_t)take_lowest_bit(&bits);
    }
    return count;
}
