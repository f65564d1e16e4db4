// Going through a shape's cells, to count them or dig them out.
#include "queries/query.h"

ash_filter ash_default_filter(uint32_t phases) {
    return (ash_filter){.phases = phases};
}

ash_run ash_shape_next_run(const ash_shape *shape, ash_run row, int x, int y) {
    if (shape->kind != ASH_SHAPE_STAMP) return (ash_run){x, row.last};
    while (x <= row.last && shape_stamp_cell(shape, x, y) == ASH_NO_MATERIAL) x++;
    int end = x;
    while (end <= row.last && shape_stamp_cell(shape, end, y) != ASH_NO_MATERIAL) end++;
    return (ash_run){x, end - 1};
}

typedef struct walk {
    const ash_world *world;
    const ash_shape *shape;
    const ash_filter *filter;
    ash_run_visitor *visit;
    void *context;
    ash_columns occupied;
} walk;

// A byte for each of eight cells, which is not zero where a cell differs from the one after it.
static inline uint64_t breaks_in(const uint8_t *cells) {
    uint64_t these, next;
    memcpy(&these, cells, sizeof these);
    memcpy(&next, cells + 1, sizeof next);
    return these ^ next;
}

// How many cells from `at` on have the same rank and material and, if asked, are alike in burning.
// It may read into the grid's margin.
static int alike_from(const ash_grid *grid, bool by_burning, ptrdiff_t at, int most) {
    const uint64_t burning = by_burning ? TAG_BURNING * 0x0101010101010101u : 0;
    for (int alike = 1; alike < most; alike += 8, at += 8) {
        uint64_t breaks =
            breaks_in(grid->plane[PLANE_RANK] + at) | breaks_in(grid->plane[PLANE_MATERIAL] + at);
        if (burning) breaks |= breaks_in(grid->plane[PLANE_TAG] + at) & burning;
        if (grid_uses(grid, PLANE_MATERIAL_HIGH))
            breaks |= breaks_in(grid->plane[PLANE_MATERIAL_HIGH] + at);
        if (breaks) return min_int(alike + __builtin_ctzll(breaks) / 8, most);
    }
    return most;
}

static void visit_run(const walk *w, int y, ash_run run, ash_material material) {
    const ash_offset origin = w->world->grid.origin;
    w->visit(w->context, y + origin.y, (ash_run){run.first + origin.x, run.last + origin.x},
             material);
}

static void walk_cells(const walk *w, int y, ash_run run) {
    const ash_grid *grid = &w->world->grid;
    for (int x = run.first, alike; x <= run.last; x += alike) {
        const ptrdiff_t at = grid_index(grid, x, y);
        alike = alike_from(grid, w->filter->burning, at, run.last - x + 1);
        if (filter_passes(w->filter, w->world, at))
            visit_run(w, y, (ash_run){x, x + alike - 1}, grid_material(grid, at));
    }
}

// The first chunk column after this one whose bit in `occupied` differs from its own.
static int end_of_like_columns(const ash_columns *occupied, int column) {
    const uint64_t flip = columns_has(occupied, column) ? UINT64_MAX : 0;
    for (int w = column / 64; w < BAND_WORDS; w++) {
        const uint64_t from = w == column / 64 ? UINT64_MAX << column % 64 : UINT64_MAX;
        const uint64_t unlike = (occupied->word[w] ^ flip) & from;
        if (unlike) return w * 64 + __builtin_ctzll(unlike);
    }
    return MAX_CHUNK_COLUMNS;
}

static void walk_run(const walk *w, int y, ash_run run) {
    for (int x = run.first, end; x <= run.last; x = end) {
        const int column = x / CHUNK_WIDTH;
        end = min_int(end_of_like_columns(&w->occupied, column) * CHUNK_WIDTH, run.last + 1);
        if (columns_has(&w->occupied, column)) {
            walk_cells(w, y, (ash_run){x, end - 1});
        } else if (filter_takes_air(w->filter, w->world->materials)) {
            visit_run(w, y, (ash_run){x, end - 1}, ASH_AIR);
        }
    }
}

static void walk_view(void *context, const ash_world *world, ash_bounds box) {
    walk w = *(const walk *)context;
    w.world = world;
    const ash_shape local = shape_in_grid(*w.shape, &world->grid), *shape = &local;
    for (int y = box.top; y <= box.bottom; y++) {
        if (y == box.top || y % CHUNK_HEIGHT == 0)
            w.occupied = ash_chunks_occupied(&world->grid.chunks, y / CHUNK_HEIGHT);
        const ash_run row = shape_row_within(shape, box, y);
        for (int x = row.first; x <= row.last;) {
            const ash_run run = ash_shape_next_run(shape, row, x, y);
            walk_run(&w, y, run);
            x = run.last + 1;
        }
    }
}

ash_status ash_each_matching_run(const ash_world *world, const ash_shape *shape,
                                 const ash_filter *filter, ash_run_visitor *visit, void *context) {
    return ash_each_view(world, shape, walk_view,
                         &(walk){NULL, shape, filter, visit, context, {{0}}});
}

typedef struct tally {
    int64_t *counts;
    int64_t total;
    ash_bounds box;
} tally;

static void count_run(void *context, int y, ash_run run, ash_material material) {
    tally *const sum = context;
    sum->total += run.last - run.first + 1;
    if (sum->counts) sum->counts[material] += run.last - run.first + 1;
    sum->box = bounds_joined(sum->box, (ash_bounds){run.first, y, run.last, y});
}

static tally count_shape(const ash_world *world, const ash_shape *shape, const ash_filter *filter,
                         int64_t *counts) {
    if (counts) memset(counts, 0, (size_t)world->materials->count * sizeof *counts);
    tally sum = {counts, 0, NO_BOUNDS};
    if (ash_each_matching_run(world, shape, filter, count_run, &sum)) sum.total = -1;
    return sum;
}

int64_t ash_world_count_in(const ash_world *world, ash_shape shape, const ash_filter *filter,
                           int64_t *counts) {
    ash_filter wanted;
    if (!world || ash_shape_check(&shape, NULL) ||
        !filter_resolve(filter, ash_default_filter(ASH_MATCH_MATTER), &wanted))
        return -1;
    return count_shape(world, &shape, &wanted, counts).total;
}

static void mark_run(void *context, int y, ash_run run, ash_material material) {
    const ash_shape *hole = context;
    (void)material;
    ash_material *const cells = (ash_material *)hole->cells + shape_stamp_index(hole, run.first, y);
    for (int i = 0; i <= run.last - run.first; i++) cells[i] = ASH_AIR;
}

int64_t ash_dig(ash_world *world, ash_shape shape, const ash_filter *filter, int64_t *counts) {
    ash_filter wanted;
    if (!world || ash_shape_check(&shape, NULL) ||
        !filter_resolve(filter, (ash_filter){.phases = ASH_MATCH_FIRM, .breakable = true}, &wanted))
        return -1;
    wanted.phases &= ~(uint32_t)ASH_MATCH_AIR;
    const tally dug = count_shape(world, &shape, &wanted, NULL);
    // A turned body shows some cells twice and some not at all, so bodies count their own losses.
    ash_filter in_grid = wanted;
    in_grid.phases &= ~(uint32_t)ASH_MATCH_BODIES;
    const int64_t from_grid = count_shape(world, &shape, &in_grid, counts).total;
    if (dug.total <= 0 || from_grid < 0) return dug.total ? -1 : 0;
    if (max_int(bounds_columns(dug.box), bounds_rows(dug.box)) > ASH_MAX_WORLD_SIDE) return -1;

    ash_shape hole = ash_stamp(dug.box.left, dug.box.top, dug.box.right - dug.box.left + 1,
                               dug.box.bottom - dug.box.top + 1, NULL);
    const size_t size = shape_stamp_size(&hole);
    ash_material *const cells = ash_allocate(&world->def.allocator, size, sizeof *cells);
    if (!cells) return -1;
    for (size_t i = 0; i < size; i++) cells[i] = ASH_NO_MATERIAL;
    hole.cells = cells;
    ash_status status = ash_each_matching_run(world, &shape, &wanted, mark_run, &hole);
    world->bodies.lost.total = 0;
    world->bodies.lost.counts = counts;
    if (!status) status = ash_draw(world, hole, ASH_AIR);
    world->bodies.lost.counts = NULL;
    ash_release(&world->def.allocator, cells);
    return status ? -1 : from_grid + world->bodies.lost.total;
}
