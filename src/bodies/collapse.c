// Deciding which terrain falls.
//
// Damage brings down only what it cuts off from its support, so the collapse must know what was
// joined before the damage. From each edit it floods a cluster: the cells that were removed, the
// pieces beside them, and on through each piece that has no support to more removed cells.
//
//     the cluster meets support    every piece without support was cut off, and falls
//     it meets none                it was drawn in mid-air, and its largest piece stays
//
// Only drawn cells count towards the largest piece, so what formed in play never stays that way. It
// may lie or float on loose matter instead, which is then checked on every tick. A tick does a
// limited amount of work, and the other edits wait.
#include "bodies/body.h"
#include "bodies/rank_lanes.h"
#include "bodies/support.h"

// In strips searched. Making a cell into part of a body counts as several.
enum { WORK_A_TICK = 100000, WORK_TO_LOOSEN = 4 };

typedef struct collapse {
    ash_bodies *bodies;
    ash_field field;
    size_t effort, loosened; // So far in this tick. `loosened` is in cells.
    bool supported;          // The present cluster has met support.
} collapse;

static bool was_solid(const collapse *c, int x, int y) {
    return field_has(&c->field, x, y) || (field_contains(&c->field, x, y) &&
                                          marks_at(c->bodies, x, y)->was_solid >> x % STRIP & 1);
}

// As field_ring, for the terrain before this tick's damage.
static unsigned former_ring(const collapse *c, int x, int y) {
    unsigned ring = 0;
    for (int i = 0; i < 8; i++)
        ring |= (unsigned)was_solid(c, x + AROUND[i][0], y + AROUND[i][1]) << i;
    return ring;
}

static void add_piece(collapse *c, ash_strip start) {
    ash_piece piece;
    const bool supported = ash_piece_find_support(c->bodies, start, &piece);
    c->effort += piece.count;
    c->supported |= supported;
    if (!supported) PUSH(c->bodies, &c->bodies->scratch->pieces, piece);
}

// Adds the removed cells and the terrain among some cells of a row to the cluster.
static void add_cells(collapse *c, int left, int y, uint64_t cells) {
    if (!field_contains(&c->field, left, y)) {
        c->supported = true;
        return;
    }
    ash_marks *const marks = marks_at(c->bodies, left, y);
    while (cells & marks->removed) {
        const ash_strip run = {run_around(marks->removed, cells & marks->removed), left, y};
        marks->removed &= ~run.cells;
        c->supported |= (run.cells & marks->was_support) != 0;
        PUSH(c->bodies, &c->bodies->scratch->removed, run);
    }
    c->supported |= (cells & marks->supported) != 0;
    if (!(cells &= ~marks->seen)) return;
    for (cells &= strip_ranked(c->bodies->env->grid, left, y, RANK_SOLID); cells;
         cells &= (cells - 1) & ~marks->seen)
        add_piece(c, (ash_strip){cells & -cells, left, y});
}

static void add_cell(collapse *c, int x, int y) {
    if (!field_contains(&c->field, x, y)) {
        c->supported = true;
    } else if (was_solid(c, x, y)) {
        const ash_strip cell = strip_of_cell(x, y);
        add_cells(c, cell.left, y, cell.cells);
    }
}

// `way` is -1 for a run's left end.
static void add_past_end(collapse *c, int x, int y, int way) {
    if (was_solid(c, x + way, y)) {
        add_cell(c, x + way, y);
        return;
    }
    for (int dy = -1; dy <= 1; dy += 2)
        if (was_solid(c, x + way, y + dy) && !was_solid(c, x, y + dy) &&
            corner_connects(former_ring(c, x, y), former_ring(c, x + way, y + dy)))
            add_cell(c, x + way, y + dy);
}

// Adds all that a run of cells was joined to before the damage.
static void add_neighbors(collapse *c, ash_strip run) {
    c->effort++;
    add_cells(c, run.left, run.y + 1, run.cells);
    add_cells(c, run.left, run.y, run.cells);
    add_cells(c, run.left, run.y - 1, run.cells);
    add_past_end(c, strip_first(run), run.y, -1);
    add_past_end(c, strip_last(run), run.y, 1);
}

// Leaves the cluster's unsupported pieces in `pieces`.
static void flood_cluster(collapse *c, ash_strip start) {
    ash_body_scratch *const scratch = c->bodies->scratch;
    scratch->pieces.count = 0;
    c->supported = false;
    add_cells(c, start.left, start.y, start.cells);
    for (size_t next = 0; scratch->removed.count || next < scratch->pieces.count;) {
        if (scratch->removed.count) {
            add_neighbors(c, scratch->removed.items[--scratch->removed.count]);
            continue;
        }
        const ash_piece piece = scratch->pieces.items[next++];
        for (size_t i = 0; i < piece.count; i++)
            add_neighbors(c, piece_strips(c->bodies, &piece)[i]);
    }
}

static size_t count_drawn(const ash_bodies *bodies, const ash_piece *piece) {
    const ash_strip *strips = piece_strips(bodies, piece);
    size_t drawn = 0;
    for (size_t i = 0; i < piece->count; i++) {
        const uint64_t formed =
            strip_flagged(bodies->env->grid, strips[i].left, strips[i].y, SOLID_FORMED);
        drawn += (size_t)__builtin_popcountll(strips[i].cells & ~formed);
    }
    return drawn;
}

// Past this tick's work, the piece is listed as cut off, and falls on a later tick.
static void bring_down(collapse *c, const ash_piece *piece) {
    if (c->loosened * WORK_TO_LOOSEN < WORK_A_TICK) {
        c->loosened += piece->cells;
        c->effort += piece->cells * WORK_TO_LOOSEN;
        ash_piece_loosen(c->bodies, piece);
        return;
    }
    ash_bodies_add_edit(c->bodies, EDIT_SUPPORT_REMOVED, *piece_strips(c->bodies, piece));
}

static void resolve_cluster(collapse *c, ash_strip start) {
    flood_cluster(c, start);
    ash_piece *const pieces = c->bodies->scratch->pieces.items;
    const size_t count = c->bodies->scratch->pieces.count;
    size_t largest = count, most_drawn = RUBBLE_CELLS;
    for (size_t i = 0; i < count; i++) {
        pieces[i].drawn = count_drawn(c->bodies, &pieces[i]);
        if (c->supported || pieces[i].drawn <= most_drawn) continue;
        most_drawn = pieces[i].drawn;
        largest = i;
    }
    for (size_t i = 0; i < count; i++) {
        const bool formed = pieces[i].drawn <= RUBBLE_CELLS && pieces[i].drawn < pieces[i].cells;
        if (i != largest && !(formed && ash_piece_find_bed(c->bodies, &pieces[i])))
            bring_down(c, &pieces[i]);
    }
}

static ash_strip strip_of_edit(ash_terrain_edit edit) {
    ash_strip strip = strip_of_cell(edit.x, edit.y);
    if (edit.cells) strip.cells = edit.cells;
    return strip;
}

// A resting cell that has lost its bed counts as newly formed. True if any edit needs a search.
static bool check_beds(ash_bodies *bodies) {
    bool any = false;
    for (size_t i = 0; i < bodies->edits.count; i++) {
        ash_terrain_edit *const edit = &bodies->edits.items[i];
        if (edit->kind == EDIT_RESTING &&
            !ash_cell_has_bed(bodies, strip_first(strip_of_edit(*edit)), edit->y))
            edit->kind = EDIT_FORMED;
        any |= edit->kind != EDIT_RESTING;
    }
    return any;
}

static bool allocate_marks(ash_bodies *bodies) {
    if (!ash_bodies_create_scratch(bodies)) return false;
    const size_t count = marks_index(bodies->env->grid, 0, bodies->env->grid->height);
    if (!bodies->scratch->marks)
        bodies->scratch->marks = ash_allocate(bodies->env->allocator, count, sizeof(ash_marks));
    bodies->env->out_of_memory |= !bodies->scratch->marks;
    return bodies->scratch->marks;
}

static void mark_edits(const ash_bodies *bodies) {
    for (size_t i = 0; i < bodies->edits.count; i++) {
        const ash_terrain_edit edit = bodies->edits.items[i];
        const uint64_t cells = strip_of_edit(edit).cells;
        ash_marks *const marks = marks_at(bodies, edit.x, edit.y);
        if (edit.kind == EDIT_SUPPORT_REMOVED) marks->was_support |= cells;
        if (edit.kind < EDIT_FORMED) marks->was_solid = marks->removed |= cells;
    }
}

static void resolve_formed_in(collapse *c, int left, int y, uint64_t cells) {
    if (!field_contains(&c->field, left, y)) return;
    const ash_marks *marks = marks_at(c->bodies, left, y);
    if (!(cells &= ~marks->seen)) return;
    const ash_grid *grid = c->bodies->env->grid;
    cells &= strip_ranked(grid, left, y, RANK_SOLID) & strip_flagged(grid, left, y, SOLID_FORMED);
    for (; cells; cells &= (cells - 1) & ~marks->seen)
        resolve_cluster(c, (ash_strip){cells & -cells, left, y});
}

// A new cell can thicken a thin line, whose corners then no longer hold. So all that formed within
// two cells of it is searched too.
static void resolve_formed(collapse *c, ash_strip strip) {
    const uint64_t cells = strip.cells;
    const uint64_t near = cells | cells << 1 | cells << 2 | cells >> 1 | cells >> 2;
    for (int y = strip.y - 2; y <= strip.y + 2; y++) {
        resolve_formed_in(c, strip.left, y, near);
        resolve_formed_in(c, strip.left - STRIP, y, cells << 63 | cells << 62);
        resolve_formed_in(c, strip.left + STRIP, y, cells >> 63 | cells >> 62);
    }
}

// Whether removing a cell has changed nothing, which spares most searches: no neighbor went with
// it, the rest still connect around it, and too many of them were drawn for them to be a scrap.
static bool is_only_a_nick(const collapse *c, int x, int y) {
    const ash_grid *grid = c->bodies->env->grid;
    const unsigned ring = field_ring(&c->field, x, y);
    if (ring_is_broken(ring) || ring != former_ring(c, x, y)) return false;
    int drawn = 0;
    for (uint64_t sides = ring; sides;) {
        const int *way = AROUND[take_lowest_bit(&sides)];
        const ptrdiff_t at = grid_index(grid, x + way[0], y + way[1]);
        drawn += grid_rank_or_edge(grid, x + way[0], y + way[1]) == RANK_SOLID &&
                 !(grid->plane[PLANE_MOTION][at] & SOLID_FORMED);
    }
    return drawn > RUBBLE_CELLS;
}

static void resolve_removed(collapse *c, ash_strip strip) {
    ash_marks *const marks = marks_at(c->bodies, strip.left, strip.y);
    for (uint64_t cells; (cells = strip.cells & marks->removed);) {
        const ash_strip cell = {cells & -cells, strip.left, strip.y};
        if (!(cell.cells & marks->was_support) && is_only_a_nick(c, strip_first(cell), cell.y)) {
            marks->removed &= ~cell.cells;
        } else {
            resolve_cluster(c, cell);
        }
    }
}

// Clears the marks. Of the first `count` edits, it drops what the searches have dealt with; they
// started from the first `done`.
static void clean_up(ash_bodies *bodies, size_t done, size_t count) {
    ash_terrain_edit *const edits = bodies->edits.items;
    for (size_t i = 0; i < count; i++) {
        const ash_marks *marks = marks_at(bodies, edits[i].x, edits[i].y);
        const uint64_t waiting = edits[i].kind == EDIT_RESTING  ? ~marks->seen
                                 : edits[i].kind == EDIT_FORMED ? (i < done ? 0 : UINT64_MAX)
                                                                : marks->removed;
        edits[i].cells = strip_of_edit(edits[i]).cells & waiting;
    }
    size_t kept = 0;
    for (size_t i = 0; i < bodies->edits.count; i++) {
        *marks_at(bodies, edits[i].x, edits[i].y) = (ash_marks){0};
        if (edits[i].cells) edits[kept++] = edits[i];
    }
    bodies->edits.count = kept;
    ash_strip_list *const strips = &bodies->scratch->strips;
    for (size_t i = 0; i < strips->count; i++)
        *marks_at(bodies, strips->items[i].left, strips->items[i].y) = (ash_marks){0};
    strips->count = 0;
}

void ash_bodies_collapse(ash_bodies *bodies, const ash_rules *rules) {
    ash_bodies_gather_edits(bodies, rules);
    if (!check_beds(bodies) || !allocate_marks(bodies)) return;
    mark_edits(bodies);
    collapse c = {.bodies = bodies, .field = support_field(bodies->env->grid)};
    const size_t count = bodies->edits.count;
    size_t done = 0;
    for (; done < count && c.effort < WORK_A_TICK && !bodies->env->out_of_memory; done++) {
        const ash_terrain_edit edit = bodies->edits.items[done];
        if (edit.kind == EDIT_FORMED) resolve_formed(&c, strip_of_edit(edit));
        if (edit.kind < EDIT_FORMED) resolve_removed(&c, strip_of_edit(edit));
    }
    clean_up(bodies, done, count);
}
