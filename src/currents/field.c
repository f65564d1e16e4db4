#include "currents/field.h"

#include "currents/balance.h"
#include "currents/move_chunk.h"

// With no `memory`, it only counts the bytes.
typedef struct layout {
    char *memory;
    size_t used;
} layout;

static size_t whole_lines(size_t size) {
    return (size + ASH_CACHE_LINE - 1) / ASH_CACHE_LINE * ASH_CACHE_LINE;
}

// Neighboring arrays share the `margin` of items between them.
static void *take(layout *l, int count, int margin, size_t item_size) {
    const size_t gap = whole_lines((size_t)margin * item_size), start = l->used + gap;
    l->used = start + whole_lines((size_t)count * item_size);
    return l->memory ? l->memory + start : NULL;
}

static float *take_floats(layout *l, const ash_level *level) {
    return take(l, level->count, level->stride + 1, sizeof(float));
}

static ash_level level_of(int columns, int rows) {
    ash_level level = {.stride = columns + columns % 2, .rows = rows + rows % 2};
    level.count = divide_up(level.stride * level.rows, SUM_LANES) * SUM_LANES;
    return level;
}

static void lay_out_level(layout *l, ash_level *level) {
    float **const arrays[] = {&level->across,   &level->down,       &level->fixed, &level->step,
                              &level->residual, &level->correction, &level->spare};
    for (int i = 0; i < ASH_COUNT_OF(arrays); i++) *arrays[i] = take_floats(l, level);
    take(l, 0, level->stride + 1, sizeof(float));
}

// Returns the bytes that must start as zeros, and sets `size` to all that are needed.
static size_t lay_out(ash_field *f, char *memory, size_t *size) {
    layout l = {memory, 0};
    ash_level *const first = f->levels;
    *first = level_of(f->stride, region_node_count(f->region->tiles) / f->stride);
    f->count = first->count;
    const int bands = f->bands.last - f->bands.first + 1;
    const int chunks = bounds_columns(f->region->tiles) * bands;
    f->planes_due = take(&l, bands, 0, sizeof *f->planes_due);
    f->chunk_speeds = take(&l, chunks, 0, sizeof *f->chunk_speeds);
    f->chunks = take(&l, chunks, 0, sizeof *f->chunks);
    f->heights = take(&l, f->count, 0, sizeof *f->heights);
    f->slopes = take(&l, f->count, 0, sizeof *f->slopes);
    uint8_t **const bytes[] = {&f->aperture, &f->left_aperture, &f->flags};
    for (int i = 0; i < ASH_COUNT_OF(bytes); i++)
        *bytes[i] = take(&l, f->count, (int)sizeof(float) * (f->stride + 1), 1);
    take(&l, 0, 2 * f->stride, 1);
    layout carry = l;
    f->borders = take(&carry, chunks * __builtin_popcount(f->grid->planes), 0, sizeof *f->borders);

    float **const arrays[] = {&f->stream, &f->fall_speed, &f->u_mass, &f->v_mass, &f->direction};
    for (int i = 0; i < ASH_COUNT_OF(arrays); i++) *arrays[i] = take_floats(&l, first);
    for (f->level_count = 1;; f->level_count++) {
        ash_level *const level = &f->levels[f->level_count - 1];
        lay_out_level(&l, level);
        if (level->stride <= 2 && level->rows <= 2) break;
        level[1] = level_of(level->stride / 2, level->rows / 2);
    }
    f->density = f->u = first->correction;
    f->lower_mass = f->v = first->spare;
    f->resistance = first->step;
    f->lower_forces = first->across;
    f->wind_grip = f->direction;

    const int row = f->stride * f->slabs.count;
    f->samples_below = take(&l, row, 0, sizeof *f->samples);
    f->weight_steps = take(&l, row, 0, sizeof *f->weight_steps);
    f->samples = take(&l, row, 0, sizeof *f->samples);
    f->support = take(&l, row * BLOCK, 0, 1);
    *size = l.used > carry.used ? l.used : carry.used;
    return l.used;
}

// Most chunks that sleep are air, which is quick to sample.
static int sampling_cost(const void *data, int band) {
    const ash_field *f = data;
    const ash_columns awake = ash_chunks_near_dirty(&f->grid->chunks, band);
    int cost = 0;
    for (int column = f->region->tiles.left; column <= f->region->tiles.right; column++)
        cost += columns_has(&awake, column) ? 800 : 250;
    return cost;
}

bool ash_field_init(ash_field *field, ash_currents *currents, ash_flow_region *region,
                    int64_t tick) {
    const ash_grid *grid = currents->rules->grid;
    const ash_bounds tiles = region->tiles;
    *field = (ash_field){
        .currents = currents,
        .grid = grid,
        .region = region,
        .tick = tick,
        .blocks = {tiles.left * TILE_BLOCKS, tiles.top * TILE_BLOCKS,
                   min_int((tiles.right + 1) * TILE_BLOCKS - 1, (grid->width - 1) / BLOCK),
                   min_int((tiles.bottom + 1) * TILE_BLOCKS - 1, (grid->height - 1) / BLOCK)},
        .stride = region_stride(tiles),
    };
    field->bands =
        (ash_band_range){field->blocks.top / BLOCK_ROWS, field->blocks.bottom / BLOCK_ROWS};
    ash_cut_slabs(&field->slabs, currents->rules->jobs, field->bands, sampling_cost, field);
    size_t size;
    const size_t zeros = lay_out(field, NULL, &size);
    if (!ASH_RESERVE(currents->allocator, &currents->field_memory, size + ASH_CACHE_LINE))
        return false;
    lay_out(field, memset(ash_align_to_line(currents->field_memory.items), 0, zeros), &size);
    return true;
}
