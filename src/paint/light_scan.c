// Reads the cells into a light field.
//
// A block is the 4×4 cells that have a node at their top left.
#include "paint/block_cells.h"
#include "paint/light_nodes.h"

enum {
    HOT_GAIN = 4, // Only the surface of hot matter lights a room, so it must be the stronger.
};

typedef struct block_run {
    mask opaque[NODE_STEP], glowing[NODE_STEP];
    channel_pairs emission, depth; // The other half of `depth` is for daylight.
    vec open;
} block_run;

// GCC would clear it in memory, if it had an initializer.
ASH_INLINE void start_run(block_run *run, int rows) {
    EACH_BLOCK_ROW(row) run->opaque[row] = run->glowing[row] = mask_from_bits(0);
    run->emission.red_blue = run->emission.green_other = (uvec16){0};
    run->depth = run->emission;
    run->open = vec_splat(rows);
}

ASH_INLINE void add_depth(block_run *run, uvec16 cells, const uint16_t depth[3]) {
    run->depth.red_blue += cells * splat_pair(depth[0], depth[2]);
    run->depth.green_other +=
        cells * splat_pair(depth[1], (uint32_t)(depth[0] + depth[1] + depth[2]) / 3);
}

ASH_INLINE void add_gray_depth(block_run *run, const mask cells[NODE_STEP], uint16_t depth) {
    add_depth(run, count_cells(cells), (uint16_t[]){depth, depth, depth});
}

// Falling powder is not opaque.
ASH_INLINE void thin_out_falling(block_run *run, const ash_grid *grid, ptrdiff_t at) {
    mask falling[NODE_STEP];
    EACH_BLOCK_ROW(row)
        falling[row] = run->opaque[row] & lanes_powder(block_row(grid, PLANE_RANK, at, row));
    if (!any_cell(falling)) return;
    EACH_BLOCK_ROW(row) {
        __builtin_prefetch(grid->plane[PLANE_MOTION] + at + (NODE_STEP + row) * grid->stride);
        falling[row] &= vec_over(block_row(grid, PLANE_MOTION, at, row) & MOTION_SPEED, 2);
        run->opaque[row] &= ~falling[row];
    }
    add_gray_depth(run, falling, FALLING_DEPTH);
}

ASH_INLINE void add_material(block_run *run, const ash_light_field *field, ash_material material,
                             const mask cells[NODE_STEP]) {
    const ash_optics *optics = &field->optics[material];
    if (optics->opaque) {
        EACH_BLOCK_ROW(row) run->opaque[row] |= cells[row];
        return;
    }
    const uvec16 counts = count_cells(cells);
    add_depth(run, counts, optics->depth);
    const ash_emission emission = field->palette->emissions[material];
    if (!(emission.r | emission.g | emission.b)) return;
    add_emission(&run->emission, counts, emission);
    EACH_BLOCK_ROW(row) run->glowing[row] |= cells[row];
}

// Takes `left` from find_matter.
ASH_INLINE void scan_matter(block_run *run, const ash_light_field *field, const ash_grid *grid,
                            ptrdiff_t at, mask left[NODE_STEP]) {
    if (take_hot_cells(&run->emission, grid, at, HOT_GAIN, left, run->glowing))
        add_gray_depth(run, run->glowing, GLOWING_DEPTH);
    EACH_BLOCK_ROW(row) {
        const vec materials = block_row(grid, PLANE_MATERIAL, at, row);
        run->opaque[row] = left[row] & ~lanes_passing(&field->palette->see_through, materials);
        left[row] &= ~run->opaque[row];
    }
    while (any_cell(left)) {
        mask cells[NODE_STEP];
        add_material(run, field, take_material(grid, at, left, cells), cells);
    }
    thin_out_falling(run, grid, at);
}

// What is outside the grid is opaque, so that no light goes round the end of a wall.
ASH_INLINE void close_outside(block_run *run, const ash_grid *grid, int x, int rows) {
    const mask inside = mask_from_bits(cells_inside(grid, x));
    run->open = vec_keep(inside, run->open);
    EACH_BLOCK_ROW(row) run->opaque[row] |= row < rows ? ~inside : mask_from_bits(UINT64_MAX);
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
    const vec blocked =
        minus_one(run->opaque[0] | run->opaque[1] | run->opaque[2] | run->opaque[3]);
    const vec left = (vec)dimmed(load_pairs(sky), stopped_by(passage, 1));
    vec_store(sky, vec32_select(vec32_having(blocked, 1), (vec){0}, left));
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
        const uint64_t opaque = mask_bits(run->opaque[r]), glowing = mask_bits(run->glowing[r]);
        memcpy(to->opaque + r * to->bits_stride + i / 8, &opaque, VEC_LANES / 8);
        memcpy(to->glowing + r * to->bits_stride + i / 8, &glowing, VEC_LANES / 8);
    }
    store_pairs(to->passage + i / NODE_STEP, passage);
    store_pairs(to->light[0] + i / NODE_STEP, run->emission.red_blue);
    store_pairs(to->light[1] + i / NODE_STEP, run->emission.green_other);
    store_pairs(to->exposure + i / NODE_STEP,
                sky | per_block(run->open) * splat_pair(EMISSION_MAX, 0));
}

// A row above the field only passes the sky down.
ROW_PASS void scan_row(const ash_light_field *field, int row, const ash_columns *occupied,
                       int first, int end) {
    // A copy, since the compiler must assume that any vector that is stored has changed the grid.
    const ash_grid grid = *field->grid;
    const scan_output to = output_for(field, max_int(row, 0));
    const int left = field->cells.left, y = field->cells.top + row * NODE_STEP,
              share = sky_share(field, y);
    const int rows = y < 0 ? 0 : clamp_int(grid.height - y, 0, NODE_STEP);
    const int whole_width = rows == NODE_STEP ? grid.width : 0;
    uint32_t *const sky_row = field->sky_row;
    for (int i = first; i < end; i += VEC_LANES) {
        const int x = left + i;
        uint32_t *const sky = sky_row + (unsigned)i / NODE_STEP;
        const uvec16 direct = scaled(load_pairs(sky), share);
        if (row < 0 && !any_light(direct)) continue;
        const bool is_whole = x >= 0 && x + VEC_LANES <= whole_width;
        const ptrdiff_t at = grid_index(&grid, x, y);
        block_run run;
        start_run(&run, rows);
        mask cells[NODE_STEP];
        const bool is_read = rows && is_occupied(&grid, occupied, x);
        if (is_read) prefetch_blocks(&grid, at);
        if (is_read && find_matter(&grid, at, cells)) {
            run.open = count_open(&grid, at, rows);
            scan_matter(&run, field, &grid, at, cells);
        } else if (is_whole) {
            if (row >= 0) store_run(&to, (unsigned)i, &run, (uvec16){0} + 0xFEFE, direct);
            continue;
        }
        if (!is_whole) close_outside(&run, &grid, x, rows);
        const uvec16 passage = passage_of(run.depth);
        if (share) pass_sky(sky, &run, passage);
        if (row >= 0) store_run(&to, (unsigned)i, &run, passage, direct);
    }
}

void ASH_KERNEL(ash_light_scan)(const ash_light_field *field, int first_word, int end_word) {
    const int top = field->cells.top, first = first_word * 64, end = end_word * 64;
    const bool shines = sky_share(field, max_int(top, 0)) > 0;
    for (int i = first; i < end; i += VEC_LANES)
        store_pairs(field->sky_row + i / NODE_STEP, splat_pair(0, shines ? UINT16_MAX : 0));
    ash_columns occupied = {{0}};
    for (int y = shines ? min_int(top, 0) : top; y <= field->cells.bottom; y += NODE_STEP) {
        if (y % CHUNK_HEIGHT == 0) occupied = occupied_at(field->grid, y);
        if (y >= top || columns_any(&occupied))
            scan_row(field, (y - top) / NODE_STEP, &occupied, first, end);
    }
}
