// Reads the cells into a light field.
//
// A block is the 4×4 cells that have a node at their top left. A strip of blocks is first written
// as air, and then only the vectors that have matter are scanned.
#include "base/vec_wide.h"
#include "paint/block_cells.h"
#include "paint/light_nodes.h"

enum {
    WORD_NODES = 64 / NODE_STEP,
    HOT_GAIN = 4, // Only the surface of hot matter lights a room, so it must be the stronger.
};

typedef struct block_run {
    mask opaque[NODE_STEP], glowing[NODE_STEP];
    channel_pairs emission, depth; // The other half of `depth` is for daylight.
} block_run;

// GCC would clear it in memory, if it had an initializer.
ASH_INLINE void start_run(block_run *run) {
    EACH_BLOCK_ROW(row) run->glowing[row] = mask_from_bits(0);
    run->emission.red_blue = run->emission.green_other = (uvec16){0};
    run->depth = run->emission;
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

ASH_INLINE void scan_matter(block_run *run, const ash_light_field *field, const ash_grid *grid,
                            ptrdiff_t at) {
    mask left[NODE_STEP];
    find_matter(grid, at, left);
    start_run(run);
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

// How much of the sky is left at a row, in 65,536ths.
static int sky_share(const ash_light_field *field, int y) {
    const int64_t depth = (int64_t)y + field->grid->origin.y - field->lighting.horizon;
    if (field->lighting.sky <= 0 || y < 0 || depth >= SKY_DEPTH) return 0;
    return depth <= 0 ? UINT16_MAX : (int)(SKY_DEPTH - depth) * UINT16_MAX / SKY_DEPTH;
}

// A row of blocks, from one word of the field's bits up to another.
typedef struct block_strip {
    const ash_light_field *field;
    int first_word, end_word;
    int y, rows; // How many of its rows of cells are in the grid.
    // Until the nodes are linked, `light` holds what each block emits.
    uint32_t *passage, *light[2], *exposure;
    uint64_t *opaque, *glowing;
} block_strip;

// One that is above the field has the arrays of the field's first row, which comes later.
static block_strip strip_at(const ash_light_field *field, int y, int first_word, int end_word) {
    const ash_lattice *lattice = &field->upright;
    const ptrdiff_t row = max_int(y - field->cells.top, 0);
    const ptrdiff_t at = row / NODE_STEP * lattice->pitch, bits = row * field->words;
    return (block_strip){.field = field,
                         .first_word = first_word,
                         .end_word = end_word,
                         .y = y,
                         .rows = y < 0 ? 0 : clamp_int(field->grid->height - y, 0, NODE_STEP),
                         .passage = lattice->passage + at,
                         .light = {lattice->light[0] + at, lattice->light[1] + at},
                         .exposure = field->exposure + at,
                         .opaque = field->opaque + bits,
                         .glowing = field->glowing + bits};
}

// Writes the strip as if it were all air.
ROW_PASS void clear_strip(const block_strip *shared) {
    const block_strip strip = *shared;
    const ash_light_field *field = strip.field;
    const size_t words = (size_t)(strip.end_word - strip.first_word);
    for (int row = 0; row < NODE_STEP; row++) {
        const int at = row * field->words + strip.first_word;
        memset(strip.opaque + at, 0, words * sizeof *strip.opaque);
        memset(strip.glowing + at, 0, words * sizeof *strip.glowing);
    }
    const int share = sky_share(field, strip.y);
    const uvec16 open = splat_pair((uint32_t)strip.rows * NODE_STEP * EMISSION_MAX, 0);
    const uint32_t *sky = field->sky_row;
    for (int i = strip.first_word * WORD_NODES; i < strip.end_word * WORD_NODES; i += VEC_WORDS) {
        store_pairs(strip.passage + i, (uvec16){0} + 0xFEFE);
        for (int c = 0; c < 2; c++) store_pairs(strip.light[c] + i, (uvec16){0});
        store_pairs(strip.exposure + i, share ? scaled(load_pairs(sky + i), share) | open : open);
    }
}

// Lists the vectors that are not all air, by their first nodes. Above the field, only those that
// the sky still reaches count. Returns the count.
ROW_PASS int list_matter(const block_strip *strip, const ash_columns *occupied, uint16_t *nodes) {
    // A copy, since the compiler must assume that any vector that is stored has changed the grid.
    const ash_grid grid = *strip->field->grid;
    const int left = strip->field->cells.left, y = strip->y;
    const uint32_t *sky = y < strip->field->cells.top ? strip->field->sky_row : NULL;
    const int end = min_int(strip->end_word * 64, grid.width - left);
    int count = 0;
    for (int i = max_int(strip->first_word * 64, -left); i < end; i += VEC_LANES) {
        if (!columns_has(occupied, (int)((unsigned)(left + i) / CHUNK_WIDTH)) ||
            (sky && !any_light(load_pairs(sky + i / NODE_STEP))))
            continue;
        const ptrdiff_t at = grid_index(&grid, left + i, y);
        prefetch_blocks(&grid, at);
        mask cells[NODE_STEP];
        nodes[count] = (uint16_t)((unsigned)i / NODE_STEP);
        count += find_matter(&grid, at, cells);
    }
    return count;
}

ASH_INLINE void store_bits(uint64_t *row, ptrdiff_t words, size_t node, const mask *cells) {
    EACH_BLOCK_ROW(down) {
        const uint64_t bits = mask_bits(cells[down]);
        memcpy((char *)(row + down * words) + node * NODE_STEP / 8, &bits, VEC_LANES / 8);
    }
}

ROW_PASS void scan_listed(const block_strip *strip, const uint16_t *nodes, int count) {
    const ash_light_field *field = strip->field;
    const ash_grid grid = *field->grid;
    const ptrdiff_t start = grid_index(&grid, field->cells.left, strip->y);
    const bool has_sky = sky_share(field, strip->y);
    for (int n = 0; n < count; n++) {
        const size_t i = nodes[n];
        const ptrdiff_t at = start + (ptrdiff_t)i * NODE_STEP;
        const uvec16 open = per_block(count_open(&grid, at, strip->rows));
        store_pairs(strip->exposure + i,
                    (load_pairs(strip->exposure + i) & splat_pair(0, UINT16_MAX)) |
                        open * splat_pair(EMISSION_MAX, 0));
        block_run run;
        scan_matter(&run, field, &grid, at);
        store_bits(strip->opaque, field->words, i, run.opaque);
        store_bits(strip->glowing, field->words, i, run.glowing);
        store_pairs(strip->light[0] + i, run.emission.red_blue);
        store_pairs(strip->light[1] + i, run.emission.green_other);
        const uvec16 passage = passage_of(run.depth);
        store_pairs(strip->passage + i, passage);
        if (has_sky) pass_sky(field->sky_row + i, &run, passage);
    }
}

// What is outside the grid is opaque, so that no light goes round the end of a wall.
static void close_outside(const block_strip *strip) {
    const ash_light_field *field = strip->field;
    for (int word = strip->first_word; word < strip->end_word; word++) {
        const uint64_t outside = ~cells_inside(field->grid, field->cells.left + word * 64);
        if (!outside && strip->rows == NODE_STEP) continue;
        for (int row = 0; row < NODE_STEP; row++)
            strip->opaque[row * field->words + word] |= row < strip->rows ? outside : UINT64_MAX;
        for (int i = 0; i < WORD_NODES; i++) {
            const int missing = __builtin_popcount(outside >> i * NODE_STEP & 15) * strip->rows;
            strip->exposure[word * WORD_NODES + i] -= (uint32_t)missing * EMISSION_MAX;
            const bool is_closed = strip->rows < NODE_STEP || outside >> i * NODE_STEP & 1;
            if (strip->y >= 0 && is_closed) field->sky_row[word * WORD_NODES + i] = 0;
        }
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
        const block_strip strip = strip_at(field, y, first_word, end_word);
        if (y >= top) clear_strip(&strip);
        uint16_t nodes[WIDEST_FIELD / VEC_LANES];
        if (strip.rows && columns_any(&occupied))
            scan_listed(&strip, nodes, list_matter(&strip, &occupied, nodes));
        if (y >= top) close_outside(&strip);
    }
}
