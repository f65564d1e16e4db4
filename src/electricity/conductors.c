// Labels a chunk's conductors by runs of cells: runs of one kind that touch are joined, and where
// other runs touch there is a link.
//
// Cells touch along their sides. Two solids also touch at a corner, unless another solid part of a
// circuit lies beside that corner. So a sloped wire conducts, a sloped wall keeps two pools apart,
// and no current cuts the corner past a switch or a crossing.
#include "electricity/conductors.h"

enum {
    WINDOW_WIDTH = CHUNK_WIDTH + 2,
    WINDOW_HEIGHT = CHUNK_HEIGHT + 2,
    MOST_RUNS = WINDOW_WIDTH * WINDOW_HEIGHT,
    MOST_LINKS = 8 * CHUNK_WIDTH * CHUNK_HEIGHT,
    OWN_ZONE = 4,
};

// Positions are in the window.
typedef struct kind_run {
    ash_cell_kind kind;
    uint16_t parent; // An earlier run of the same conductor, or itself.
    uint16_t label;
    uint16_t linked_from; // The label of the last conductor that was given a link to this one.
    uint8_t first, last, row;
    uint8_t zone; // Which of the nine chunks around it lies in, row by row.
} kind_run;

typedef struct run_link {
    uint16_t from, to;
    ash_link link;
} run_link;

struct ash_labeller {
    const ash_materials *materials;
    int first_driver, last_driver; // All sources and switches are among these materials.
    int left, top;
    ash_kind_window window;
    int run_count, link_count;
    kind_run runs[MOST_RUNS];
    run_link links[MOST_LINKS];
    uint16_t order[MOST_LINKS]; // The links, sorted by their conductor.
    ash_cell_kind kinds[];      // For each material. A switch has all of KIND_STATE.
};

ash_labeller *ash_labeller_create(const ash_materials *materials, const ash_allocator *allocator) {
    ash_labeller *const l =
        ash_allocate(allocator, 1, sizeof *l + (size_t)materials->count * sizeof *l->kinds);
    if (!l) return NULL;
    l->materials = materials;
    for (int i = 0; i < materials->count; i++) {
        const ash_material_props *props = &materials->properties[i];
        if (!props->electric.on) continue;
        l->kinds[i] = (ash_cell_kind)(i | (props->switches.on ? KIND_STATE : 0) |
                                      (props->rank >= RANK_SOLID ? KIND_SOLID : 0));
        if (!props->switches.on && props->electric.role != ELECTRIC_SOURCE) continue;
        if (!l->first_driver) l->first_driver = i;
        l->last_driver = i;
    }
    return l;
}

// It looks at the low bytes alone, in a loop that the compiler vectorizes.
bool ash_may_drive(const ash_labeller *l, const ash_grid *grid, int left, int top) {
    const uint8_t first = (uint8_t)l->first_driver;
    uint8_t least[CHUNK_WIDTH / 4];
    memset(least, UINT8_MAX, sizeof least);
    for (int y = top; y < min_int(top + CHUNK_HEIGHT, grid->height); y++) {
        const uint8_t *row = grid->plane[PLANE_MATERIAL] + grid_index(grid, left, y);
#pragma GCC unroll 4
        for (size_t x = 0; x < CHUNK_WIDTH; x += sizeof least) {
            for (size_t i = 0; i < sizeof least; i++) {
                const uint8_t offset = (uint8_t)(row[x + i] - first);
                least[i] = offset < least[i] ? offset : least[i];
            }
        }
    }
    uint8_t lowest = UINT8_MAX;
    for (size_t i = 0; i < sizeof least; i++) lowest = least[i] < lowest ? least[i] : lowest;
    return l->first_driver && lowest <= l->last_driver - l->first_driver;
}

// A crumb of a switch does nothing, since its motion byte holds its speed.
static inline ash_cell_kind kind_at(const ash_labeller *l, const ash_grid *grid, ptrdiff_t at) {
    const ash_cell_kind kind = l->kinds[grid_material(grid, at)];
    if (!(kind & KIND_STATE)) return kind;
    if (grid_rank(grid, at) < RANK_BODY) return 0;
    return (ash_cell_kind)((kind & ~KIND_STATE) | (grid->plane[PLANE_MOTION][at] & SWITCH_MOTION)
                                                      << KIND_STATE_SHIFT);
}

// Eight cells of one material take one lookup.
static void read_row(const ash_labeller *l, const ash_grid *grid, int y, ash_cell_kind *kinds) {
    const ptrdiff_t at = grid_index(grid, l->left, y);
    const uint8_t *row = grid->plane[PLANE_MATERIAL] + at;
    const bool narrow = !grid_uses(grid, PLANE_MATERIAL_HIGH);
    for (int x = 0; x < CHUNK_WIDTH; x += 8) {
        uint64_t eight;
        memcpy(&eight, row + x, sizeof eight);
        const ash_cell_kind kind = l->kinds[narrow ? row[x] : ASH_AIR];
        if (narrow && eight == (eight << 8 | eight >> 56) && !(kind & KIND_STATE)) {
            for (int i = 0; i < 8; i++) kinds[x + i] = kind;
        } else {
            for (int i = 0; i < 8; i++) kinds[x + i] = kind_at(l, grid, at + x + i);
        }
    }
    kinds[-1] = l->left ? kind_at(l, grid, at - 1) : 0;
    kinds[CHUNK_WIDTH] =
        l->left + CHUNK_WIDTH < grid->width ? kind_at(l, grid, at + CHUNK_WIDTH) : 0;
}

const ash_kind_window *ash_read_window(ash_labeller *l, const ash_grid *grid, int left, int top) {
    l->left = left;
    l->top = top;
    for (int row = 0; row < WINDOW_HEIGHT; row++) {
        if (grid_contains(grid, left, top + row - 1)) {
            read_row(l, grid, top + row - 1, l->window.kinds[row] + 1);
        } else {
            memset(l->window.kinds[row], 0, sizeof *l->window.kinds);
        }
    }
    return &l->window;
}

ash_link_type ash_link_between(const ash_materials *materials, ash_cell_kind from,
                               ash_cell_kind to) {
    const ash_material_props *a = kind_props(materials, from), *b = kind_props(materials, to);
    if (b->electric.role == ELECTRIC_INPUT && a->switches.on && trigger_is_inputs(a->switches.by))
        return LINK_INPUT;
    if (!kind_is_closed(materials, from) || !kind_is_closed(materials, to))
        return a == b ? LINK_SWITCH : LINK_NONE;
    if (a->electric.role == ELECTRIC_CROSSING ||
        (a->electric.role == ELECTRIC_INPUT && b->electric.role != ELECTRIC_INPUT))
        return LINK_NONE;
    if ((a->electric.insulated || b->electric.insulated) && !(from & to & KIND_SOLID) && a != b)
        return LINK_NONE;
    return b->electric.role == ELECTRIC_CROSSING ? LINK_CROSSING : LINK_CURRENT;
}

static bool is_crossing(const ash_labeller *l, ash_cell_kind kind) {
    return kind_props(l->materials, kind)->electric.role == ELECTRIC_CROSSING;
}

static int root_of(kind_run *runs, int run) {
    while (runs[run].parent != run) run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
}

// (x, y) is a cell of `to`, in the window.
static void add_link(ash_labeller *l, int from, int to, int x, int y, int dx, int dy) {
    if (l->runs[from].zone != OWN_ZONE) return;
    const ash_link_type type = ash_link_between(l->materials, l->runs[from].kind, l->runs[to].kind);
    if (type == LINK_NONE) return;
    l->links[l->link_count++] = (run_link){
        (uint16_t)from,
        (uint16_t)to,
        {(int8_t)(x - 1), (int8_t)(y - 1), (int8_t)dx, (int8_t)dy, (uint8_t)type},
    };
}

// The cell of `a` in column x touches the cell of `b` that is one step on. Runs in the ring are
// joined too, so that a conductor gets one link to each of its neighbors' conductors.
static void touch(ash_labeller *l, int a, int b, int x, int dx, int dy) {
    kind_run *const runs = l->runs;
    if (runs[a].kind == runs[b].kind && runs[a].zone == runs[b].zone &&
        !is_crossing(l, runs[a].kind)) {
        const int one = root_of(runs, a), other = root_of(runs, b);
        runs[max_int(one, other)].parent = (uint16_t)min_int(one, other);
        return;
    }
    add_link(l, a, b, x + dx, runs[b].row, dx, dy);
    add_link(l, b, a, x, runs[a].row, -dx, -dy);
}

// The last column of the run that starts at x. Each cell of a crossing is a run of its own.
static int run_end(const ash_labeller *l, const ash_cell_kind *kinds, int x) {
    if (x == 0 || x > CHUNK_WIDTH || is_crossing(l, kinds[x])) return x;
    while (x + 4 <= CHUNK_WIDTH && !memcmp(kinds + x, kinds + x + 1, 4 * sizeof *kinds)) x += 4;
    while (x < CHUNK_WIDTH && kinds[x + 1] == kinds[x]) x++;
    return x;
}

static void find_runs(ash_labeller *l, int row) {
    const ash_cell_kind *kinds = l->window.kinds[row];
    for (int x = 0, last; x < WINDOW_WIDTH; x = last + 1) {
        last = run_end(l, kinds, x);
        if (!kinds[x]) continue;
        const int run = l->run_count++;
        const int zone = 3 * ((row > 0) + (row > CHUNK_HEIGHT)) + (x > 0) + (x > CHUNK_WIDTH);
        l->runs[run] = (kind_run){.kind = kinds[x],
                                  .parent = (uint16_t)run,
                                  .first = (uint8_t)x,
                                  .last = (uint8_t)last,
                                  .row = (uint8_t)row,
                                  .zone = (uint8_t)zone};
        if (x && kinds[x - 1]) touch(l, run - 1, run, x - 1, 1, 0);
    }
}

static void touch_from_above(ash_labeller *l, int upper, int lower) {
    const kind_run a = l->runs[upper], b = l->runs[lower];
    const int dx = (b.first > a.last) - (b.last < a.first);
    const int x = clamp_int(b.first, a.first, a.last);
    const int beside = l->window.kinds[a.row][x + dx] | l->window.kinds[b.row][x];
    if (!dx || a.kind & b.kind & ~beside & KIND_SOLID) touch(l, upper, lower, x, dx, 1);
}

static void join_runs(ash_labeller *l) {
    l->run_count = l->link_count = 0;
    for (int row = 0, above = 0; row < WINDOW_HEIGHT; row++) {
        const int start = l->run_count;
        find_runs(l, row);
        for (int b = start; b < l->run_count; b++) {
            while (above < start && l->runs[above].last + 1 < l->runs[b].first) above++;
            for (int a = above; a < start && l->runs[a].first <= l->runs[b].last + 1; a++)
                touch_from_above(l, a, b);
        }
        above = start;
    }
}

// Points each run at its root, and returns how many conductors the chunk has.
static int number_runs(ash_labeller *l) {
    int count = 0;
    for (int i = 0; i < l->run_count; i++) {
        kind_run *const run = &l->runs[i];
        run->parent = l->runs[run->parent].parent;
        if (run->zone == OWN_ZONE)
            run->label = run->parent == i ? (uint16_t)++count : l->runs[run->parent].label;
    }
    return count;
}

static void add_run(const ash_labeller *l, ash_circuit_chunk *chunk, kind_run run) {
    ash_conductor *const conductor = &chunk->conductors[run.label - 1];
    const uint8_t first = run.first - 1, last = run.last - 1, row = run.row - 1;
    if (!conductor->cells) {
        *conductor = (ash_conductor){.kind = run.kind, .left = first, .top = row};
        chunk->has_sources |= kind_props(l->materials, run.kind)->electric.role == ELECTRIC_SOURCE;
        chunk->has_switches |= kind_props(l->materials, run.kind)->switches.on;
    }
    conductor->cells += (uint16_t)(last - first + 1);
    conductor->left = (uint8_t)min_int(conductor->left, first);
    conductor->right = (uint8_t)max_int(conductor->right, last);
    conductor->bottom = row;
    for (int x = first; x <= last; x++) chunk->labels[row][x] = run.label;
}

// A counting sort by conductor, and then all but the first link to each neighbor are dropped.
static void add_links(ash_labeller *l, ash_circuit_chunk *chunk) {
    ash_conductor *const conductors = chunk->conductors;
    for (int i = 0; i < l->link_count; i++)
        conductors[l->runs[l->links[i].from].label - 1].first_link++;
    for (int i = 1; i < chunk->conductor_count; i++)
        conductors[i].first_link += conductors[i - 1].first_link;
    for (int i = l->link_count; i-- > 0;)
        l->order[--conductors[l->runs[l->links[i].from].label - 1].first_link] = (uint16_t)i;
    uint16_t count = 0;
    for (int i = 0; i < l->link_count; i++) {
        const run_link *found = &l->links[l->order[i]];
        const uint16_t label = l->runs[found->from].label;
        kind_run *const target = &l->runs[l->runs[found->to].parent];
        if (target->linked_from == label && found->link.type != LINK_CROSSING) continue;
        target->linked_from = label;
        if (!conductors[label - 1].link_count++) conductors[label - 1].first_link = count;
        chunk->links[count++] = found->link;
    }
}

ash_circuit_chunk *ash_label_window(ash_labeller *l, ash_circuit_chunk *old,
                                    const ash_allocator *allocator) {
    join_runs(l);
    const int count = number_runs(l);
    const size_t head = sizeof *old + (size_t)count * sizeof(ash_conductor);
    const size_t size = head + (size_t)l->link_count * sizeof(ash_link);
    ash_circuit_chunk *chunk = old;
    if (!old || old->size < size) {
        ash_release(allocator, old);
        const size_t room = size + (size - sizeof *old) / 2;
        if (!(chunk = ash_allocate(allocator, 1, room))) return NULL;
        chunk->size = room;
    }
    chunk->left = l->left;
    chunk->top = l->top;
    chunk->has_sources = chunk->has_switches = false;
    chunk->conductor_count = count;
    chunk->links = (ash_link *)((char *)chunk + head);
    chunk->window = l->window;
    memset(chunk->labels, 0, sizeof chunk->labels);
    memset(chunk->conductors, 0, (size_t)count * sizeof(ash_conductor));
    for (int i = 0; i < l->run_count; i++)
        if (l->runs[i].label) add_run(l, chunk, l->runs[i]);
    add_links(l, chunk);
    return chunk;
}
