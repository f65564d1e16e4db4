// Which cell of a body each place in the world shows: the one that the place's middle falls in, so
// a turned wall is as tight as a straight one. That skips some cells of a turned body. A skipped
// cell is shown in the place that its own middle falls in, if that would be empty.
//
// A branch that is mispredicted costs as much as several places do. So the scan of a row only sorts
// its places into two lists, and those just outside the outline are looked at afterwards.
#include "bodies/body.h"
#include "bodies/picture.h"
#include "bodies/sides.h"

// Fine enough that stepping along a row finds the same cells as frame_undo does.
enum { FIXED_SHIFT = 40 };
#define FIXED_ONE ((int64_t)1 << FIXED_SHIFT)

// More than rounding can be out by, in cells.
static const double SLACK = 1e-4;

enum { LONGEST_ROW = 3 * ASH_MAX_BODY_SIDE / 2, MOST_GAPS = LONGEST_ROW + 512 };

// A point in a body's own coordinates.
typedef struct fixed_point {
    int64_t u, v;
} fixed_point;

typedef struct raster {
    const ash_rigid *body;
    ash_bounds within;
    fixed_point corner;       // The middle of the first place of `within`.
    fixed_point across, down; // From one place to the next.
    int64_t reach; // A place is no further than this outside a skipped cell that it may show.
} raster;

static int64_t fixed(double value) {
    return (int64_t)(value * (double)FIXED_ONE);
}

static fixed_point point_of(const raster *r, int x, int y) {
    const int64_t dx = x - r->within.left, dy = y - r->within.top;
    return (fixed_point){r->corner.u + dx * r->across.u + dy * r->down.u,
                         r->corner.v + dx * r->across.v + dy * r->down.v};
}

// For a place that falls in no cell: one of two that touch at the corner beside it, or -1. That
// keeps a diagonal line tight when it is turned.
static int cell_at_diagonal(const ash_rigid *body, fixed_point at) {
    const ash_field field = body_field(body);
    const int x = (int)(at.u >> FIXED_SHIFT), y = (int)(at.v >> FIXED_SHIFT);
    const int64_t across = (at.u & (FIXED_ONE - 1)) - FIXED_ONE / 2;
    const int64_t down = (at.v & (FIXED_ONE - 1)) - FIXED_ONE / 2;
    for (int corner = 1; corner < 8; corner += 2) {
        const int dx = AROUND[corner][0], dy = AROUND[corner][1];
        if (across * dx + down * dy < FIXED_ONE / 5 || !field_has(&field, x + dx, y) ||
            !field_has(&field, x, y + dy) || field_has(&field, x + dx, y + dy))
            continue;
        return across * dx > down * dy ? y * field.width + x + dx : (y + dy) * field.width + x;
    }
    return -1;
}

static bool is_within_a_cell(ash_point offset) {
    return max_real(fabs(offset.x), fabs(offset.y)) < 0.5;
}

// `at` is the middle of a place, in the body's own coordinates.
static int skipped_cell_at(const ash_rigid *body, ash_point at) {
    const ash_point turn = body->state.drawn.turn;
    const int column = floor_int(at.x), line = floor_int(at.y);
    // Only the neighbor across the nearest side can have its middle in the place.
    const ash_point off = minus(at, middle_of(column, line));
    const int sideways = fabs(off.x) > fabs(off.y);
    const int x = column + sideways * (2 * (off.x > 0) - 1);
    const int y = line + (1 - sideways) * (2 * (off.y > 0) - 1);
    const ash_point way = turned(minus(middle_of(x, y), at), turn);
    const ash_point across = {copysign(1, way.x), 0}, down = {0, copysign(1, way.y)};
    const int skipped = (int)is_within_a_cell(way) &
                        (int)!is_within_a_cell(turned_back(minus(way, across), turn)) &
                        (int)!is_within_a_cell(turned_back(minus(way, down), turn));
    const ash_field field = body_field(body);
    return skipped && field_has(&field, x, y) ? y * field.width + x : -1;
}

int ash_body_skipped_cell(const ash_rigid *body, int x, int y) {
    return skipped_cell_at(body, frame_undo(body->state.drawn, middle_of(x, y)));
}

// Keeps those of some places outside the outline that show a cell all the same, and returns how
// many.
static size_t fill_gaps(const raster *r, ash_shown *gaps, size_t count) {
    enum { SIDEWAYS = FILLED_LEFT | FILLED_RIGHT, UPRIGHT = FILLED_UP | FILLED_DOWN };
    const ash_rigid *body = r->body;
    const unsigned diagonals = body->derived.has_diagonals;
    size_t near = 0, kept = 0;
    for (size_t i = 0; i < count; i++) {
        const fixed_point at = point_of(r, gaps[i].x, gaps[i].y);
        const unsigned sides = sides_row(body, (int)(at.v >> FIXED_SHIFT))[at.u >> FIXED_SHIFT];
        const int64_t u = at.u & (FIXED_ONE - 1), v = at.v & (FIXED_ONE - 1);
        const int close = (u < r->reach) * FILLED_LEFT | (u > FIXED_ONE - r->reach) * FILLED_RIGHT |
                          (v < r->reach) * FILLED_UP | (v > FIXED_ONE - r->reach) * FILLED_DOWN;
        const unsigned in_corner = diagonals & ((sides & SIDEWAYS) != 0) & ((sides & UPRIGHT) != 0);
        gaps[near] = (ash_shown){gaps[i].x, gaps[i].y, in_corner};
        near += ((sides & (unsigned)close) | in_corner) != 0;
    }
    for (size_t i = 0; i < near; i++) {
        const fixed_point at = point_of(r, gaps[i].x, gaps[i].y);
        const double unit = 1 / (double)FIXED_ONE;
        int cell = skipped_cell_at(body, (ash_point){(double)at.u * unit, (double)at.v * unit});
        if (cell < 0 && gaps[i].cell) cell = cell_at_diagonal(body, at);
        gaps[kept] = (ash_shown){gaps[i].x, gaps[i].y, (uint32_t)cell};
        kept += cell >= 0;
    }
    return kept;
}

static uint32_t order_of(ash_shown place) {
    return (uint32_t)place.y << 16 | place.x;
}

// Both lists are in order, and the first has room for the second.
static void merge(ash_shown_list *places, const ash_shown *more, size_t count) {
    ash_shown *const items = places->items;
    size_t old = places->count;
    places->count += count;
    for (; count; count--) {
        for (; old && order_of(items[old - 1]) > order_of(more[count - 1]); old--)
            items[old - 1 + count] = items[old - 1];
        items[old - 1 + count] = more[count - 1];
    }
}

// Adds the places of a row that fall in a cell to `places`, and those that fall beside one to
// `gaps`. Returns the new end of the gaps.
static ash_shown *scan_row(const raster *r, ash_run run, int y, ash_shown_list *places,
                           ash_shown *gaps) {
    const uint8_t *const map = sides_row(r->body, 0);
    const int64_t width = r->body->state.width;
    const fixed_point step = r->across;
    fixed_point at = point_of(r, run.first, y);
    ash_shown *next = places->items + places->count;
    // A place as one word, whose low half is its column and row.
    _Static_assert(sizeof(ash_shown) == sizeof(uint64_t), "a place is written as one word");
    const uint64_t end = (uint64_t)y << 16 | (uint64_t)run.last;
    for (uint64_t place = (uint64_t)y << 16 | (uint64_t)run.first; place <= end; place++) {
        const int64_t line = at.v >> FIXED_SHIFT, cell = line * width + (at.u >> FIXED_SHIFT);
        const unsigned sides = map[cell + SIDES_MARGIN * line];
        const uint64_t word = place | (uint64_t)cell << 32;
        memcpy(next, &word, sizeof word);
        memcpy(gaps, &word, sizeof word);
        next += sides / FILLED_HERE;
        gaps += sides - 1 < FILLED_HERE - 1;
        at.u += step.u;
        at.v += step.v;
    }
    places->count = (size_t)(next - places->items);
    return gaps;
}

// The columns between which one of a body's coordinates is in range, in the first row, and how far
// they move with each row.
typedef struct slab {
    double first, last, slope;
} slab;

static slab slab_of(double start, double across, double down, double low, double high) {
    const double columns = 1 / copysign(max_real(fabs(across), 1e-9), across);
    const double a = (low - start) * columns, b = (high - start) * columns;
    return (slab){min_real(a, b), max_real(a, b), -down * columns};
}

bool ash_body_rasterize(const ash_rigid *body, ash_bounds within, ash_shown_list *places) {
    const ash_point turn = body->state.drawn.turn;
    const ash_point start = frame_undo(body->state.drawn, middle_of(within.left, within.top));
    const double reach = (fabs(turn.x) + fabs(turn.y) - 1) / 2 + SLACK;
    const raster r = {body,
                      within,
                      {fixed(start.x), fixed(start.y)},
                      {fixed(turn.x), fixed(-turn.y)},
                      {fixed(turn.y), fixed(turn.x)},
                      fixed(reach)};
    const ash_bounds box = body->derived.box;
    const slab u = slab_of(start.x, turn.x, turn.y, box.left - reach, box.right + 1 + reach);
    const slab v = slab_of(start.y, -turn.y, turn.x, box.top - reach, box.bottom + 1 + reach);
    const double width = within.right - within.left;
    ash_shown gaps[MOST_GAPS];
    size_t gap_count = 0;
    places->count = 0;
    for (int y = within.top; y <= within.bottom; y++) {
        const double down = y - within.top;
        const double first =
            max_real(max_real(u.first + down * u.slope, v.first + down * v.slope), 0);
        const double last =
            min_real(min_real(u.last + down * u.slope, v.last + down * v.slope), width);
        if (first <= last) {
            const ash_run run = {within.left - floor_int(-first), within.left + (int)last};
            if (places->count + gap_count + (size_t)width + 1 > places->capacity) return false;
            gap_count = (size_t)(scan_row(&r, run, y, places, gaps + gap_count) - gaps);
        }
        if (y < within.bottom && gap_count + LONGEST_ROW <= MOST_GAPS) continue;
        if (body_is_turned(body)) merge(places, gaps, fill_gaps(&r, gaps, gap_count));
        gap_count = 0;
    }
    return true;
}
