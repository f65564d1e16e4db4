// Rows go bottom-up, and each column carries two bytes up with it: how many open cells lie straight
// below, and the speed of what they end at. So a cell knows its landing place without probing, and
// trades places with it once. A gas rises because the air above sinks through it.
#include "rules/fall.h"

#include "rules/lanes.h"

// The chance in 256 of sinking one cell through a fluid with no drag.
enum { SINK_ODDS = 144 };

// Gaps are counted no further.
enum { OUT_OF_REACH = LONGEST_FALL + 1 };

// Carried with a speed: that cell started the tick in the very next row.
enum { TOUCHING = 0x10 };

typedef struct faller {
    uint8_t *plane[PLANE_CORE_COUNT];
    ptrdiff_t stride;
    int plane_count;
    uint8_t *gap, *speed_below, *distance;
    uint16_t *movers;
    const uint8_t *column_noise;
    int tick;
    row_rolls rolls;
} faller;

// The distances that occur anywhere in a row. Going through the same ones for all of its vectors
// does some idle work, but far less than a mispredicted branch for each would cost.
typedef struct landings {
    int count;
    vec distance[LONGEST_FALL];
    ptrdiff_t offset[LONGEST_FALL];
} landings;

// Trades each lane of a group of planes with the cell `distance` rows below. What came up is left
// in `cell`.
ASH_INLINE void trade(uint8_t *const *planes, int plane_count, ptrdiff_t at, vec distance,
                      const landings *rows, vec *cell) {
    vec mover[PLANE_CORE_COUNT];
    ASH_UNROLLED
    for (int p = 0; p < plane_count; p++) mover[p] = cell[p] = vec_load(planes[p] + at);

    for (int i = 0; i < rows->count; i++) {
        const ptrdiff_t landing = at + rows->offset[i];
        const mask lands = vec_equal(distance, rows->distance[i]);
        ASH_UNROLLED
        for (int p = 0; p < plane_count; p++) {
            const vec displaced = vec_load(planes[p] + landing);
            vec_store(planes[p] + landing, vec_select(lands, mover[p], displaced));
            cell[p] = vec_select(lands, displaced, cell[p]);
        }
    }
}

ASH_INLINE void move_down(const faller *f, ptrdiff_t at, vec distance, const landings *rows) {
    const mask powder = vec_over(vec_load(f->plane[PLANE_RANK] + at), RANK_POWDER);
    vec cell[PLANE_CORE_COUNT];
    trade(f->plane, PLANE_CORE_COUNT, at, distance, rows, cell);

    // A flame that powder falls on is snuffed; otherwise it would ride up and light the top.
    const mask snuffed =
        powder & vec_is(cell[PLANE_TAG] & (int8_t)(TAG_BURNING | TAG_FUEL), TAG_BURNING);
    cell[PLANE_LIFE] = vec_keep(~snuffed, cell[PLANE_LIFE]);
    cell[PLANE_TAG] = vec_select(snuffed, cell[PLANE_TAG] & ~(int8_t)TAG_BURNING, cell[PLANE_TAG]);
    ASH_UNROLLED
    for (int p = 0; p < PLANE_CORE_COUNT; p++) vec_store(f->plane[p] + at, cell[p]);
}

// Passes a row's state on to the row above. `fallen` is how far its matter has moved into the open.
ASH_INLINE void carry_up(const faller *f, int x, mask open, vec fallen, vec speed) {
    const vec gap = vec_min(vec_load(f->gap + x) + 1, vec_splat(OUT_OF_REACH));
    vec_store(f->gap + x, vec_select(open, gap, fallen));
    vec_store(f->speed_below + x,
              vec_select(open, vec_load(f->speed_below + x) & MOTION_SPEED, speed | TOUCHING));
}

// Sets new speeds and notes how far each lane goes. False if nothing here moves on any roll.
ASH_INLINE bool plan_lanes(const faller *f, ptrdiff_t row, int x) {
    const ptrdiff_t at = row + x;
    const vec zero = {0};
    const vec rank = vec_load(f->plane[PLANE_RANK] + at);
    const vec below = vec_load(f->plane[PLANE_RANK] + at + f->stride);
    const vec motion = vec_load(f->plane[PLANE_MOTION] + at);
    const mask open = lanes_open(rank), heavy = lanes_fall(rank);
    const vec weight = vec_select(open, rank, rank & RANK_WEIGHT);
    // Light powder floats up through a liquid, though it gives way in no other direction.
    const vec resistance = vec_select(vec_under(rank, RANK_POWDER) & lanes_powder(below),
                                      below - (RANK_POWDER + 1), below);
    const mask sinks = (open | heavy) & vec_less(resistance, weight);
    const vec speed = motion & MOTION_SPEED;
    const mask has_speed = heavy & vec_over(speed, 0);
    if (!mask_any(sinks | has_speed)) {
        carry_up(f, x, open, zero, zero);
        return false;
    }

    const vec rolls = rolls_at(&f->rolls, x);
    const vec motion_below = vec_load(f->plane[PLANE_MOTION] + at + f->stride);
    const mask held = open & vec_has_any(motion_below, GAS_HELD);
    const vec sink_odds = vec_splat(SINK_ODDS) - (vec)((uvec16)lanes_drag(motion_below) >> 1);
    const vec sunk = vec_keep(sinks & ~held & rolls_pass(rolls, sink_odds), vec_splat(1));
    if (!mask_any(heavy)) {
        carry_up(f, x, open, zero, zero);
        vec_store(f->distance + x, sunk);
        return true;
    }

    // Matter at rest sinks through one cell of gas as through a liquid, so bubbles are seen to
    // rise.
    vec gap = vec_load(f->gap + x);
    const mask bubble = ~has_speed & vec_is(gap, 1) & vec_under(below, RANK_AIR);
    gap = vec_keep(heavy & ~bubble, gap);

    // Columns speed up on different ticks, and distances are jittered: otherwise a stream has
    // stripes.
    // A cell keeps up with one as fast that it touches, so a lump falls as a lump.
    const vec gravity = (vec_load(f->column_noise + x) ^ (int8_t)f->tick) & 1;
    const vec faster =
        vec_min(vec_max(speed + gravity, vec_splat(SPEED_LEAST)), vec_splat(SPEED_MOST));
    const vec obstacle = vec_keep(~bubble, vec_load(f->speed_below + x)),
              obstacle_speed = obstacle & MOTION_SPEED;
    const mask keeps_up = vec_equal(faster | TOUCHING, obstacle);
    const vec jitter = vec_select(keeps_up, vec_splat(2), (rolls & 3) - 1);
    const vec wanted = lanes_halved(vec_max(faster + jitter, vec_splat(2)));
    const vec distance = vec_max(vec_min(wanted, gap), sunk);

    const mask unhindered = vec_less(wanted, gap);
    const vec slowed = vec_keep(heavy, vec_min(faster, obstacle_speed));
    const mask lands_hard = heavy & vec_is(obstacle_speed, 0) & vec_over(speed, SPEED_HARD - 1);
    const vec if_hindered =
        vec_select(lands_hard, vec_splat(SPEED_LANDED), vec_select(heavy, slowed, speed));
    const vec new_motion = (motion ^ speed) | vec_select(unhindered, faster, if_hindered);
    const vec new_speed = vec_select(unhindered, faster, slowed);

    carry_up(f, x, open, vec_keep(lanes_open(below), distance), new_speed);
    vec_store(f->plane[PLANE_MOTION] + at, new_motion);
    vec_store(f->distance + x, distance);
    return true;
}

// Works out what a chunk's bottom row would have been handed, had the chunk below been awake.
static void start_carry(const faller *f, ptrdiff_t row, int column) {
    const vec zero = {0};
    for (int x = column * CHUNK_WIDTH; x < (column + 1) * CHUNK_WIDTH; x += VEC_LANES) {
        vec_store(f->gap + x, zero);
        vec_store(f->speed_below + x, zero);
        for (int down = OUT_OF_REACH; down > 0; down--) {
            const vec rank = vec_load(f->plane[PLANE_RANK] + row + down * f->stride + x);
            carry_up(f, x, lanes_open(rank), zero, zero);
        }
    }
}

ASH_INLINE void find_landings(const faller *f, const uint16_t *movers, int count, landings *rows) {
    // Within a lane, the least of each distance's difference from the one that is looked for.
    vec nearest[LONGEST_FALL];
    ASH_UNROLLED
    for (int d = 0; d < LONGEST_FALL; d++) nearest[d] = vec_splat(1);
    for (int i = 0; i < count; i++) {
        const vec distance = vec_load(f->distance + movers[i]);
        ASH_UNROLLED
        for (int d = 0; d < LONGEST_FALL; d++)
            nearest[d] = vec_min(nearest[d], distance ^ (int8_t)(d + 1));
    }
    rows->count = 0;
    ASH_UNROLLED
    for (int d = 0; d < LONGEST_FALL; d++) {
        rows->distance[rows->count] = vec_splat(d + 1);
        rows->offset[rows->count] = (d + 1) * f->stride;
        rows->count += mask_any(vec_is(nearest[d], 0));
    }
}

ASH_INLINE void fall_row(faller *f, const ash_rules *rules, int y, const uint8_t *columns,
                         int count, bool *stirred) {
    const ptrdiff_t row = y * f->stride;
    f->rolls = rolls_for(rules, rules_row_key(rules, FOR_FALLING, y), 0);
    uint16_t *const movers = f->movers;
    int mover_count = 0;
    for (int i = 0; i < count; i++) {
        const int before = mover_count, first_x = columns[i] * CHUNK_WIDTH;
        // The processor does not foresee rows that go up while their cells go right.
        ASH_UNROLLED
        for (int p = 0; p < PLANE_CORE_COUNT; p++)
            __builtin_prefetch(f->plane[p] + row - 4 * f->stride + first_x);
        ASH_UNROLLED
        for (int lane = 0; lane < CHUNK_WIDTH; lane += VEC_LANES)
            if (plan_lanes(f, row, first_x + lane))
                movers[mover_count++] = (uint16_t)(first_x + lane);
        stirred[i] |= mover_count > before;
    }
    if (!mover_count) return;

    landings rows;
    find_landings(f, movers, mover_count, &rows);
    for (int i = 0; i < mover_count; i++)
        move_down(f, row + movers[i], vec_load(f->distance + movers[i]), &rows);
    for (int p = PLANE_CORE_COUNT; p < f->plane_count; p++) {
        uint8_t *const plane = rules->grid->plane[p];
        for (int i = 0; i < mover_count; i++) {
            vec risen;
            trade(&plane, 1, row + movers[i], vec_load(f->distance + movers[i]), &rows, &risen);
            vec_store(plane + row + movers[i], risen);
        }
    }
}

// What has left through an open top or bottom is gone.
static void clear_rows(const ash_grid *grid, int first_y, int end_y, const uint8_t *columns,
                       int count) {
    for (int p = 0; p < grid->plane_count; p++)
        for (int y = first_y; y < end_y; y++)
            for (int i = 0; i < count; i++)
                memset(grid->plane[p] + grid_index(grid, columns[i] * CHUNK_WIDTH, y), 0,
                       CHUNK_WIDTH);
}

// Returns the chunks that it stirred. `carried` are those whose chunk below has just been through.
static ash_columns fall_band(const ash_rules *rules, const ash_scratch *scratch, int band,
                             const ash_columns *awake, const ash_columns *carried) {
    const ash_grid *grid = rules->grid;
    faller f = {.stride = grid->stride,
                .plane_count = grid->plane_count,
                .gap = rules->gap,
                .distance = (uint8_t *)scratch->places[0],
                .movers = scratch->places[1],
                .speed_below = rules->speed_below,
                .column_noise = rules->noise.white,
                .tick = (int)(rules->tick & 1)};
    memcpy(f.plane, grid->plane, sizeof f.plane);

    uint8_t columns[MAX_CHUNK_COLUMNS];
    const int count = columns_list(awake, columns);
    const int top = band == 0 && grid->open ? -1 : band * CHUNK_HEIGHT;
    const int bottom = min_int((band + 1) * CHUNK_HEIGHT, grid->height) - 1;
    bool stirred[MAX_CHUNK_COLUMNS];
    for (int i = 0; i < count; i++) {
        stirred[i] = false;
        if (!columns_has(carried, columns[i])) start_carry(&f, bottom * f.stride, columns[i]);
    }
    for (int y = bottom; y >= top; y--) fall_row(&f, rules, y, columns, count, stirred);

    if (top < 0) clear_rows(grid, -1, 0, columns, count);
    if (grid->open && bottom + LONGEST_FALL >= grid->height)
        clear_rows(grid, grid->height, grid->height + LONGEST_FALL, columns, count);

    ash_columns result = {{0}};
    for (int i = 0; i < count; i++)
        if (stirred[i]) columns_add(&result, columns[i]);
    return result;
}

void ASH_KERNEL(ash_fall)(const ash_rules *rules, const ash_scratch *scratch, ash_strip *strip,
                          ash_band_range range, bool to_the_top) {
    for (int band = range.last;
         band >= range.first || (to_the_top && band >= 0 && columns_any(&strip->stirred)); band--) {
        ash_columns awake = strip->stirred;
        for (int w = 0; band >= range.first && w < BAND_WORDS; w++)
            awake.word[w] |= rules->bands[band].awake.word[w] & strip->columns.word[w];
        if (columns_any(&awake))
            strip->stirred = fall_band(rules, scratch, band, &awake, &strip->passed);
        strip->passed = awake;
        for (int w = 0; w < BAND_WORDS; w++)
            rules->grid->chunks.bands[band].stirred.word[w] |= strip->stirred.word[w];
    }
}
