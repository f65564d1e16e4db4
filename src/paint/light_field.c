// Lays a light field out in memory, and runs its stages.
#include "paint/light_field.h"

#include "paint/frame.h"
#include "world/world.h"

enum {
    BORDER = CHUNK_WIDTH,       // A field goes no further outside the grid.
    NODES_PER_WORKER = 1 << 14, // Fewer are not worth waking a thread for.
    CROWDED_EMISSION = 100,     // Of a lamp that is not traced, for each cell of its reach.
};

static int node_at(int cell, int corner) {
    return (cell - corner) / NODE_STEP;
}

static ash_bounds whole_chunks(ash_bounds cells) {
    return (ash_bounds){cells.left & -CHUNK_WIDTH, cells.top & -CHUNK_HEIGHT,
                        cells.right | (CHUNK_WIDTH - 1), cells.bottom | (CHUNK_HEIGHT - 1)};
}

// The cells whose nodes must be right before light soaks into terrain and is softened.
static ash_bounds target_of(ash_bounds area) {
    return bounds_grown(area, LIT_MARGIN + (SOAK_NODES + 2) * NODE_STEP);
}

static ash_bounds field_cells(const ash_grid *grid, const ash_beam_list *beams, ash_bounds area) {
    ash_bounds cells = bounds_grown(area, FIELD_MARGIN);
    const ash_bounds lit = bounds_grown(target_of(area), NODE_STEP); // To the nodes round it.
    for (const ash_beam *beam = beams->items; beam && beam < beams->items + beams->count; beam++) {
        if (!beam->traced || !bounds_meet(beam_bounds(beam), lit)) continue;
        const ash_bounds own = {(int)beam->x, (int)beam->y, (int)beam->x, (int)beam->y};
        cells = bounds_joined(cells, bounds_grown(own, LAMP_ESCAPE + 3 * NODE_STEP));
    }
    return whole_chunks(bounds_shared(cells, bounds_grown(grid_bounds(grid), BORDER)));
}

// Hands out memory, or only adds up its size if `start` is NULL.
typedef struct arena {
    char *start;
    size_t used;
} arena;

// A vector may be read from just before an array, or just after it.
static void *take(arena *from, size_t size) {
    from->used += ASH_CACHE_LINE;
    void *const items = from->start ? from->start + from->used : NULL;
    from->used += (size / ASH_CACHE_LINE + 2) * ASH_CACHE_LINE;
    return items;
}

static uint32_t *take_plane(arena *from, const ash_lattice *lattice) {
    return take(from, (size_t)(lattice->rows + 1) * (size_t)lattice->pitch * sizeof(uint32_t));
}

static ash_lattice take_lattice(arena *from, int columns, int rows) {
    ash_lattice lattice = {.columns = columns,
                           .rows = rows,
                           .pitch = (divide_up(columns, NODE_PADDING) + 1) * NODE_PADDING};
    lattice.passage = take_plane(from, &lattice);
    for (int c = 0; c < 2; c++) {
        lattice.emission[c] = take_plane(from, &lattice);
        lattice.light[c] = take_plane(from, &lattice);
    }
    return lattice;
}

static void lay_out(ash_light_field *field, arena *from, int cell_columns, int cell_rows) {
    const int columns = cell_columns / NODE_STEP, rows = cell_rows / NODE_STEP;
    field->upright = take_lattice(from, columns, rows);
    field->transposed = take_lattice(from, rows, columns);
    field->exposure = take_plane(from, &field->upright);
    field->nodes = field->upright.emission[0]; // The emission is spent by then.
    field->sky_row = take(from, (size_t)columns * sizeof(uint32_t));
    field->radiance_pitch = max_int(field->upright.pitch, field->transposed.pitch) + NODE_PADDING;
    const size_t sweep_size = 2 * SWEEP_SLOPES * (size_t)field->radiance_pitch + NODE_PADDING;
    field->radiance = take(from, SWEEP_COUNT * sweep_size * sizeof(uint32_t));
    field->words = cell_columns / 64;
    const size_t bits_size = (size_t)(cell_rows + 1) * (size_t)field->words * sizeof(uint64_t);
    field->opaque = take(from, bits_size);
    field->glowing = take(from, bits_size);
    field->sources = take(from, bits_size);
}

size_t ash_light_field_size(const ash_light_field *field, ash_bounds area) {
    const ash_bounds all = field_cells(field->grid, &field->beams, area);
    arena needed = {0};
    lay_out(&(ash_light_field){0}, &needed, min_int(bounds_columns(all), WIDEST_FIELD),
            min_int(bounds_rows(all), PART_HEIGHT + MOST_MARGINS));
    return needed.used + ASH_CACHE_LINE;
}

static ash_bounds nodes_of(const ash_light_field *field, ash_bounds cells) {
    cells = bounds_shared(cells, field->cells);
    const int left = field->cells.left, top = field->cells.top;
    return (ash_bounds){node_at(cells.left, left), node_at(cells.top, top),
                        node_at(cells.right, left), node_at(cells.bottom, top)};
}

static ash_bounds bounds_transposed(ash_bounds a) {
    return (ash_bounds){a.top, a.left, a.bottom, a.right};
}

static void aim(ash_light_field *field, ash_bounds part) {
    ash_lattice *const upright = &field->upright, *const transposed = &field->transposed;
    upright->target = nodes_of(field, target_of(part));
    upright->inside = nodes_of(field, grid_bounds(field->grid));
    upright->inside.top = max_int(upright->inside.top, 1); // A sweep upwards reads the row above.
    upright->inside.left = max_int(upright->inside.left, 1);
    transposed->target = bounds_transposed(upright->target);
    transposed->inside = bounds_transposed(upright->inside);
    upright->open_along = transposed->open_across = OPEN_DOWN;
    upright->open_across = transposed->open_along = OPEN_RIGHT;
    upright->first_row = (field->cells.top + field->grid->origin.y) / NODE_STEP;
    transposed->first_row = (field->cells.left + field->grid->origin.x) / NODE_STEP;
}

static void start_sources(const ash_light_field *field) {
    const size_t size = (size_t)bounds_rows(field->cells) * (size_t)field->words * sizeof(uint64_t);
    if (field->glow) {
        memcpy(field->sources, field->glowing, size);
        return;
    }
    const ash_lattice *lattice = &field->upright;
    memset(field->sources, 0, size);
    for (int c = 0; c < 2; c++)
        memset(lattice->light[c], 0,
               (size_t)lattice->rows * (size_t)lattice->pitch * sizeof(uint32_t));
}

// Between the scan and the links, makes a cell of the field emit more.
static inline void add_source(const ash_light_field *field, int x, int y, ash_emission emission) {
    const int at = y / NODE_STEP * field->upright.pitch + x / NODE_STEP;
    field->sources[y * field->words + x / 64] |= (uint64_t)1 << x % 64;
    add_pair(&field->upright.light[0][at], emission.r, emission.b);
    add_pair(&field->upright.light[1][at], emission.g, 0);
}

// What glows in the overlay is treated as a glowing cell of the grid is.
static void add_overlay(const ash_light_field *field, const ash_overlay *overlay, ash_bounds near) {
    near = bounds_shared(bounds_shared(near, field->cells), grid_bounds(field->grid));
    for (int y = near.top; y <= near.bottom; y++) {
        const size_t *start = &overlay->starts[y - overlay->top];
        for (size_t i = start[0]; i < start[1]; i++) {
            const ash_overlay_cell *item = &overlay->items[i];
            if (!(item->emission.r | item->emission.g | item->emission.b) ||
                !bounds_hold(near, item->x, y))
                continue;
            const int column = item->x - field->cells.left, row = y - field->cells.top;
            const uint64_t bit = (uint64_t)1 << column % 64;
            field->opaque[row * field->words + column / 64] &= ~bit;
            field->glowing[row * field->words + column / 64] |= bit;
            if (field->glow) add_source(field, column, row, item->emission);
        }
    }
}

static void add_crowded_lamps(const ash_light_field *field) {
    const ash_beam_list *beams = &field->beams;
    for (size_t i = 0; i < beams->count; i++) {
        const ash_beam *beam = &beams->items[i];
        if (beam->traced || !bounds_hold(field->cells, (int)beam->x, (int)beam->y)) continue;
        const float gain = (beam->reach < 160 ? beam->reach : 160) * CROWDED_EMISSION;
        add_source(field, (int)beam->x - field->cells.left, (int)beam->y - field->cells.top,
                   (ash_emission){(uint16_t)(beam->color[0] * gain),
                                  (uint16_t)(beam->color[1] * gain),
                                  (uint16_t)(beam->color[2] * gain)});
    }
}

typedef struct field_job {
    const ash_light_field *field;
    ash_simd simd;
    int workers;
} field_job;

static void scan_strip(void *data, int item, int worker) {
    (void)worker;
    const field_job *job = data;
    const int words = job->field->words;
    ASH_PICK_KERNEL(job->simd, ash_light_scan)
    (job->field, words * item / job->workers, words * (item + 1) / job->workers);
}

static void run_sweep(void *data, int item, int worker) {
    (void)worker;
    const field_job *job = data;
    ASH_PICK_KERNEL(job->simd, ash_light_sweep)(job->field, item);
}

void ash_light_field_fill(ash_light_field *field, void *memory, const ash_world *world,
                          const ash_overlay *overlay, ash_bounds part) {
    field->cells = field_cells(field->grid, &field->beams, part);
    lay_out(field, &(arena){ash_align_to_line(memory), 0}, bounds_columns(field->cells),
            bounds_rows(field->cells));
    aim(field, part);
    const int nodes = field->upright.columns * field->upright.rows;
    field_job job = {
        field, world->def.simd,
        clamp_int(nodes / NODES_PER_WORKER, 1, min_int(world->jobs.threads, SWEEP_COUNT))};
    ash_jobs_run(&world->jobs, job.workers, scan_strip, &job, job.workers);
    start_sources(field);
    add_overlay(field, overlay, bounds_grown(part, FIELD_MARGIN));
    if (field->cells_only) return;
    add_crowded_lamps(field);
    ASH_PICK_KERNEL(job.simd, ash_light_link)(field);
    ash_jobs_run(&world->jobs, job.workers, run_sweep, &job, SWEEP_COUNT);
    ASH_PICK_KERNEL(job.simd, ash_light_finish)(field);
}
