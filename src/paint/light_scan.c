// Reads the cells into a light field.
//
// A block is the 4×4 cells that have a node at their top left.
#include "paint/block_cells.h"
#include "paint/light_nodes.h"

enum {
    HOT_GAIN = 4, // Only the surface of hot matter lights a room, so it must be the stronger.
};

typedef struct block_run {
    uint64_t opaque[NODE_STEP], glowing[NODE_STEP];
    channel_pairs emission, depth; // The other half of `depth` is for daylight.
    vec open;
} block_run;

ASH_INLINE void add_depth(block_run *run, uvec16 cells, const uint16_t depth[3]) {
    run->depth.red_blue += cells * splat_pair(depth[0], depth[2]);
    run->depth.green_other +=
        cells * splat_pair(depth[1], (uint32_t)(depth[0] + depth[1] + depth[2]) / 3);
}

ASH_INLINE void add_gray_depth(block_run *run, vec counts, uint16_t depth) {
    add_depth(run, per_block(counts), (uint16_t[]){depth, depth, depth});
}

ASH_INLINE void add_opaque(block_run *run, const ash_grid *grid, ptrdiff_t at, int rows,
                           const mask cells[NODE_STEP], bool can_fall) {
    vec falling = {0};
    for (int row = 0; row < rows; row++, at += grid->stride) {
        mask still = cells[row];
        if (can_fall) {
            const vec speed = vec_load(grid->plane[PLANE_MOTION] + at) & MOTION_SPEED;
            const mask fast = cells[row] & vec_over(speed, 2);
            falling = count_lanes(falling, fast);
            still &= ~fast;
        }
        run->opaque[row] |= mask_bits(still);
    }
    if (can_fall) add_gray_depth(run, falling, FALLING_DEPTH);
}

// Adds all the cells that are left of the material of the cell at `first`.
ASH_INLINE void scan_material(block_run *run, const ash_light_field *field, ptrdiff_t at, int rows,
                              ptrdiff_t first, mask left[NODE_STEP]) {
    const ash_grid *grid = field->grid;
    mask cells[NODE_STEP];
    const ash_material material = take_material(grid, at, rows, first, left, cells);
    const ash_optics *optics = &field->optics[material];
    if (optics->opaque) {
        add_opaque(run, grid, at, rows, cells, rank_phase(grid_rank(grid, first)) == ASH_POWDER);
        return;
    }
    const uvec16 counts = count_cells(cells, rows);
    add_depth(run, counts, optics->depth);
    const ash_emission emission = field->palette->emissions[material];
    if (!(emission.r | emission.g | emission.b)) return;
    add_emission(&run->emission, counts, emission);
    for (int row = 0; row < rows; row++) run->glowing[row] |= mask_bits(cells[row]);
}

ASH_INLINE void scan_matter(block_run *run, const ash_light_field *field, ptrdiff_t at, int rows) {
    const ash_grid *grid = field->grid;
    mask left[NODE_STEP];
    if (!find_matter(grid, at, rows, left)) return;
    for (int row = 0; row < rows; row++) {
        const vec rank = vec_load(grid->plane[PLANE_RANK] + at + row * grid->stride);
        run->open -= count_lanes((vec){0}, vec_over(rank, RANK_AIR));
    }
    add_gray_depth(run,
                   take_hot_cells(&run->emission, grid, at, rows, HOT_GAIN, left, run->glowing),
                   GLOWING_DEPTH);
    for (ptrdiff_t first; (first = first_left(grid, at, rows, left)) >= 0;)
        scan_material(run, field, at, rows, first, left);
}

// What is outside the grid is opaque, so that no light goes round the end of a wall.
ASH_INLINE block_run scan_blocks(const ash_light_field *field, int x, int y, bool occupied) {
    const ash_grid *grid = field->grid;
    const uint64_t lanes = UINT64_MAX >> (64 - VEC_LANES), inside = cells_inside(grid, x) & lanes;
    const int rows = y < 0 ? 0 : clamp_int(grid->height - y, 0, NODE_STEP);
    block_run run = {.open = vec_splat(rows)};
    if (occupied && rows == NODE_STEP) {
        scan_matter(&run, field, grid_index(grid, x, y), NODE_STEP);
    } else if (occupied) {
        scan_matter(&run, field, grid_index(grid, x, y), rows);
    }
    if (inside == lanes && rows == NODE_STEP) return run;
    run.open = vec_keep(mask_from_bits(inside), run.open);
    for (int row = 0; row < NODE_STEP; row++)
        run.opaque[row] |= row < rows ? lanes ^ inside : lanes;
    return run;
}

// Raising 1 - depth / 16 to the 16th power comes close to the exponential.
ASH_INLINE uvec16 passage_of(channel_pairs depth) {
    uvec16 red_blue = ~depth.red_blue, green_sky = ~depth.green_other;
    for (int i = 0; i < 4; i++) {
        red_blue = vec16_multiply_high(red_blue, red_blue);
        green_sky = vec16_multiply_high(green_sky, green_sky);
    }
    return (red_blue >> 8 | (green_sky & 0xFF00)) & 0xFEFE;
}

// Takes the direct sky, in the high halves of a row of words, down through a run of blocks.
ASH_INLINE void pass_sky(uint32_t *sky, const block_run *run, uvec16 passage) {
    const uint64_t blocked = run->opaque[0] | run->opaque[1] | run->opaque[2] | run->opaque[3];
    const vec left = (vec)dimmed(load_pairs(sky), stopped_by(passage, 1));
    vec_store(sky, vec_keep(~mask_from_bits((blocked & NODE_BITS) * 15), left));
}

static ash_columns occupied_at(const ash_grid *grid, int y) {
    if (y < 0 || y >= grid->height) return (ash_columns){{0}};
    return ash_chunks_occupied(&grid->chunks, y / CHUNK_HEIGHT);
}

static bool is_occupied(const ash_grid *grid, const ash_columns *occupied, int x) {
    return x >= 0 && x < grid->width && columns_has(occupied, x / CHUNK_WIDTH);
}

// How much of the sky is left at a row, in 65,536ths.
static int sky_share(const ash_light_field *field, int y) {
    const int64_t depth = (int64_t)y + field->grid->origin.y - field->lighting.horizon;
    if (field->lighting.sky <= 0 || y < 0 || depth >= SKY_DEPTH) return 0;
    return depth <= 0 ? UINT16_MAX : (int)(SKY_DEPTH - depth) * UINT16_MAX / SKY_DEPTH;
}

// Brings the direct sky from the top of the grid down to the field.
static void start_sky(const ash_light_field *field, int first, int end) {
    const bool shines = sky_share(field, max_int(field->cells.top, 0)) > 0;
    for (int i = first; i < end; i += VEC_LANES)
        store_pairs(field->sky_row + i / NODE_STEP, splat_pair(0, shines ? UINT16_MAX : 0));
    ash_columns occupied = {{0}};
    for (int y = 0; shines && y < field->cells.top; y += NODE_STEP) {
        if (y % CHUNK_HEIGHT == 0) occupied = occupied_at(field->grid, y);
        for (int i = first; columns_any(&occupied) && i < end; i += VEC_LANES) {
            uint32_t *const sky = field->sky_row + i / NODE_STEP;
            const int x = field->cells.left + i;
            if (!is_occupied(field->grid, &occupied, x) || !any_light(load_pairs(sky))) continue;
            const block_run run = scan_blocks(field, x, y, true);
            pass_sky(sky, &run, passage_of(run.depth));
        }
    }
}

// Where one row of blocks goes. Until the nodes are linked, `light` holds what each block emits.
typedef struct scan_output {
    uint32_t *passage, *light[2], *exposure;
    char *opaque, *glowing;
    ptrdiff_t bits_stride;
} scan_output;

static scan_output output_for(const ash_light_field *field, int row) {
    const ash_lattice *lattice = &field->upright;
    const ptrdiff_t at = (ptrdiff_t)row * lattice->pitch,
                    bits = (ptrdiff_t)row * NODE_STEP * field->words;
    return (scan_output){lattice->passage + at,
                         {lattice->light[0] + at, lattice->light[1] + at},
                         field->exposure + at,
                         (char *)(field->opaque + bits),
                         (char *)(field->glowing + bits),
                         field->words * (ptrdiff_t)sizeof(uint64_t)};
}

// `i` is the run's first cell in the field's rows.
ASH_INLINE void store_run(const scan_output *to, unsigned i, const block_run *run, uvec16 passage,
                          uvec16 sky) {
    for (int r = 0; r < NODE_STEP; r++) {
        memcpy(to->opaque + r * to->bits_stride + i / 8, &run->opaque[r], VEC_LANES / 8);
        memcpy(to->glowing + r * to->bits_stride + i / 8, &run->glowing[r], VEC_LANES / 8);
    }
    store_pairs(to->passage + i / NODE_STEP, passage);
    store_pairs(to->light[0] + i / NODE_STEP, run->emission.red_blue);
    store_pairs(to->light[1] + i / NODE_STEP, run->emission.green_other);
    store_pairs(to->exposure + i / NODE_STEP,
                sky | per_block(run->open) * splat_pair(EMISSION_MAX, 0));
}

static void scan_row(const ash_light_field *field, int row, const ash_columns *occupied, int first,
                     int end) {
    const ash_grid *grid = field->grid;
    const scan_output to = output_for(field, row);
    const int left = field->cells.left, y = field->cells.top + row * NODE_STEP,
              share = sky_share(field, y);
    const int whole_width = y >= 0 && y + NODE_STEP <= grid->height ? grid->width : 0;
    for (int i = first; i < end; i += VEC_LANES) {
        const int x = left + i;
        const bool has_matter = is_occupied(grid, occupied, x);
        if (has_matter && i % CHUNK_WIDTH == 0)
            prefetch_blocks(grid, grid_index(grid, x, y + NODE_STEP));
        uint32_t *const sky_row = field->sky_row + i / NODE_STEP;
        const uvec16 sky = share ? scaled(load_pairs(sky_row), share) : (uvec16){0};
        mask cells[NODE_STEP];
        if (x >= 0 && x + VEC_LANES <= whole_width &&
            !(has_matter && find_matter(grid, grid_index(grid, x, y), NODE_STEP, cells))) {
            store_run(&to, (unsigned)i, &(block_run){.open = vec_splat(NODE_STEP)},
                      (uvec16){0} + 0xFEFE, sky);
            continue;
        }
        const block_run run = scan_blocks(field, x, y, has_matter);
        const uvec16 passage = passage_of(run.depth);
        if (share) pass_sky(sky_row, &run, passage);
        store_run(&to, (unsigned)i, &run, passage, sky);
    }
}

void ASH_KERNEL(ash_light_scan)(const ash_light_field *field, int first_word, int end_word) {
    start_sky(field, first_word * 64, end_word * 64);
    ash_columns occupied = {{0}};
    for (int row = 0; row < field->upright.rows; row++) {
        const int y = field->cells.top + row * NODE_STEP;
        if (y % CHUNK_HEIGHT == 0) occupied = occupied_at(field->grid, y);
        scan_row(field, row, &occupied, first_word * 64, end_word * 64);
    }
}
