// Samples a region, and gives each block its mass and drag and each node the forces that turn it.
#include "base/vec.h"
#include "currents/balance.h"
#include "currents/field.h"
#include "currents/tuning.h"

// A force of one cell of water's weight, as it enters the equations.
static const float CELL_WEIGHT = (float)FLY_GRAVITY / FLY_CELL / BLOCK;

static const ash_block_sample OPEN_AIR = {.aperture = BLOCK}, CLOSED = {0};

// From -1 to 1, and smooth in time.
ASH_INLINE float eddy(const ash_field *f, int column, int row) {
    const uint64_t key = random_at(f->currents->seed, f->grid->origin.x / BLOCK + column,
                                   f->grid->origin.y / BLOCK + row);
    const uint64_t ticks = (uint64_t)f->tick + key % EDDY_TICKS;
    const float share = (float)(ticks % EDDY_TICKS) / EDDY_TICKS;
    const float from = (float)(int16_t)random_mix(key, ticks / EDDY_TICKS);
    const float to = (float)(int16_t)random_mix(key, ticks / EDDY_TICKS + 1);
    return (from + (to - from) * share) / -INT16_MIN;
}

ASH_INLINE float liquid_damping(float drag) {
    const int class = min_int((int)drag, ASH_COUNT_OF(LIQUID_DAMPING) - 2);
    const float *const damping = LIQUID_DAMPING + class;
    return damping[0] + (damping[1] - damping[0]) * (drag - (float)class);
}

// A force on the middle of a block, in the weight of cells of water.
ASH_INLINE void push(const ash_field *f, int n, float rightwards, float downwards) {
    float *const forces = f->levels->residual + n, *const lower = f->lower_forces + n;
    const float x = rightwards * CELL_WEIGHT / 2, y = downwards * CELL_WEIGHT / 2;
    forces[0] += y - x;
    forces[1] -= y + x;
    lower[0] += y + x;
    lower[1] -= y - x;
}

ASH_INLINE void add_liquid(const ash_field *f, int n, const ash_block_sample *s) {
    const float share = s->weight / (float)(BLOCK * s->aperture), mass = share * (float)s->liquid;
    const int falling = s->liquid - count_cells(s->resting);
    f->density[n] += mass;
    f->lower_mass[n] += share * (sum_of_depths(s->resting) / BLOCK + (float)falling / 2);
    f->resistance[n] += mass * liquid_damping(s->drag);
    f->fall_speed[n] = s->fall_speed;
    // Falling liquid gets its weight from the fall, but that cannot stop what the flow throws up.
    // What lands hands its speed over.
    const int thrown = f->region->nodes[n].v < 0 ? falling : 0;
    if (thrown | s->landed)
        push(f, n, 0, s->weight * ((float)thrown * THROWN_WEIGHT + (float)s->landed * IMPACT));
}

ASH_INLINE void add_block(const ash_field *f, int column, int row, const ash_block_sample *s) {
    const int n = field_index(f, column, row);
    f->aperture[n] = s->aperture;
    f->flags[n] =
        (uint8_t)(sample_can_move(s) * BLOCK_MATTER | (s->aperture && s->grains) * BLOCK_GRAINS |
                  s->has_dust * BLOCK_DUSTY | (s->rising_gas > 0) * BLOCK_RISING_GAS |
                  (s->liquid || s->gas > BLOCK * BLOCK * 3 / 4) * BLOCK_THICK);
    f->density[n] = AIR_DENSITY;
    f->lower_mass[n] = AIR_DENSITY / 2;
    f->resistance[n] = AIR_DENSITY * AIR_DAMPING;
    if (s->liquid) add_liquid(f, n, s);
    // Small eddies are random pushes, since the blocks are too coarse to make them.
    if (s->rising_gas) {
        // A few cells of gas stand for the warm air round them too.
        const float lift = sqrtf(s->lift * BLOCK * BLOCK) * AIR_DENSITY * GAS_LIFT;
        push(f, n, lift * GAS_EDDIES * eddy(f, column, row), -lift);
    }
    // Hot liquid that lies level under cold needs a start.
    const ash_block_sample *const below = f->samples_below + (s - f->samples);
    const float unrest = expansion_beyond(below, s) * (float)s->liquid;
    if (unrest > 0) push(f, n, 0, unrest * HEAT_EDDIES * eddy(f, column, row));
}

ASH_INLINE float resting_weight(const ash_block_sample *s) {
    return s->weight * (float)count_cells(s->resting);
}

// Adds the weight of the open blocks from `first` to the next closed one, and returns that one.
// What does not act on the flow acts on the nearest obstacle. The forces add up to zero, or a cup
// of water would drive the air round itself.
ASH_INLINE int add_run(const ash_field *f, int start, int first) {
    const ash_block_sample *const s = f->samples;
    float *const above = f->levels->residual + start, *const below = f->lower_forces + start;
    weight_step *const steps = f->weight_steps;
    balance b = {0};
    int end = first + 1;
    for (; end < f->stride && s[end].aperture; end++)
        steps[end] = balance_add(&b, &s[end - 1], &s[end]);

    below[first] += resting_weight(&s[first]) * CELL_WEIGHT;
    below[end] -= resting_weight(&s[end - 1]) * CELL_WEIGHT;
    float *obstacle = below + first;
    for (int i = first + 1; i < end; i++) {
        const weight_step step = steps[i];
        if (s[i - 1].aperture + s[i].aperture < 2 * BLOCK) obstacle = below + i;
        if (!(s[i - 1].resting | s[i].resting)) continue;
        const float acting = b.tilted ? step.total : 0, lower = b.tilted ? step.lower : 0;
        above[i] += (acting - lower + step.heat / 2) * CELL_WEIGHT;
        below[i] += (lower + step.heat / 2) * CELL_WEIGHT;
        const float whole = resting_weight(&s[i]) - resting_weight(&s[i - 1]);
        *obstacle += (whole - acting - step.heat) * CELL_WEIGHT;
    }
    return end;
}

// The samples start with the block to the left of the region.
static void sample_row(const ash_field *f, int row) {
    const ash_grid *grid = f->grid;
    const ash_bounds tiles = f->region->tiles;
    ASH_KERNEL(ash_sample_row)
    (f->currents, tiles.left, bounds_columns(tiles), row * BLOCK, f->support, f->samples + 1);
    const bool reaches_the_side = (f->blocks.right + 1) * BLOCK >= grid->width;
    ash_block_sample *const last = f->samples + bounds_columns(f->blocks);
    for (ash_block_sample *past = last + 1; past < f->samples + f->stride; past++) *past = CLOSED;
    f->samples[0] = grid->open && tiles.left == 0 ? OPEN_AIR : CLOSED;
    if (grid->open && reaches_the_side) last[1] = OPEN_AIR;
    // A wall runs through the last block. Only the wind passes that.
    if (!grid->open && (f->blocks.right + 1) * BLOCK > grid->width &&
        (!f->currents->wind || last->liquid))
        *last = (ash_block_sample){.has_dust = last->has_dust};
}

// The blocks outside have no mass, so the flow leaves through an open one freely.
static void open_row_outside(const ash_field *f, int row, int row_inside) {
    uint8_t *const outside = f->aperture + field_index(f, f->blocks.left - 1, row);
    const uint8_t *const inside = f->aperture + field_index(f, f->blocks.left - 1, row_inside);
    const int count = bounds_columns(f->blocks);
    memset(outside + 1, BLOCK, (size_t)count);
    outside[0] = inside[0];
    outside[count + 1] = inside[count + 1];
}

ASH_INLINE void flag_nearby(const uint8_t *restrict from, uint8_t *restrict to, int count,
                            int step) {
    _Static_assert(FASTEST_FLOW == 2 * BLOCK, "matter is carried two blocks at most");
    for (int n = 0; n < count; n++)
        to[n] = from[n - 2 * step] | from[n - step] | from[n] | from[n + step] | from[n + 2 * step];
}

static void flag_blocks_near_matter(const ash_field *f) {
    uint8_t *const along_rows = f->left_aperture, *const near = (uint8_t *)f->u_mass;
    uint8_t *const flags = f->flags;
    const int count = f->count;
    flag_nearby(flags, along_rows, count, 1);
    flag_nearby(along_rows, near, count, f->stride);
    for (int n = 0; n < count; n++)
        flags[n] |= (uint8_t)((near[n] & (BLOCK_MATTER | BLOCK_GRAINS)) << NEAR_SHIFT);
}

static bool is_open_below(const ash_field *f) {
    return f->grid->open && (f->blocks.bottom + 1) * BLOCK >= f->grid->height;
}

static void sample_slab(void *field, int slab, int worker) {
    (void)worker;
    ash_field own = *(const ash_field *)field, *const f = &own;
    f->samples += slab * f->stride;
    f->samples_below += slab * f->stride;
    f->weight_steps += slab * f->stride;
    f->support += slab * f->stride * BLOCK;
    const ash_bounds blocks = slab_blocks(f, slab), tiles = f->region->tiles;
    memset(f->support, is_open_below(f) ? RANK_AIR : RANK_SOLID, (size_t)f->stride * BLOCK);
    if (slab) {
        ASH_KERNEL(ash_find_support)
        (f->currents, tiles.left, bounds_columns(tiles), (blocks.bottom + 2) * BLOCK,
         (f->blocks.bottom + 1) * BLOCK, f->support);
        sample_row(f, blocks.bottom + 1);
    }
    for (int row = blocks.bottom; row >= blocks.top; row--) {
        ash_block_sample *const below = f->samples;
        f->samples = f->samples_below;
        f->samples_below = below;
        sample_row(f, row);
        const int start = field_index(f, blocks.left - 1, row), count = bounds_columns(blocks);
        block_bits any_resting = 0;
        for (int i = 1; i <= count; i++) {
            add_block(f, blocks.left + i - 1, row, &f->samples[i]);
            any_resting |= f->samples[i].resting;
        }
        f->aperture[start] = f->samples[0].aperture;
        f->aperture[start + count + 1] = f->samples[count + 1].aperture;
        for (int i = 0; any_resting && i < f->stride; i++)
            if (f->samples[i].aperture) i = add_run(f, start, i);
    }
}

void ASH_KERNEL(ash_find_forces)(ash_field *f) {
    const ash_bounds blocks = f->blocks;
    slabs_run(&f->slabs, f->currents->rules->jobs, sample_slab, f);
    float *const forces = f->levels->residual;
    const float *const lower = f->lower_forces - f->stride;
    ASH_INDEPENDENT
    for (int n = 0, count = f->count; n < count; n++) forces[n] += lower[n];
    if (f->grid->open && blocks.top == 0) open_row_outside(f, -1, 0);
    if (is_open_below(f)) open_row_outside(f, blocks.bottom + 1, blocks.bottom);
    flag_blocks_near_matter(f);
}
