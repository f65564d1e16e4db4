// Rows go bottom-up, and each column carries up with it how much room there is below, and the speed
// of what that ends at. So a cell knows how far it goes without probing. A gas rises because the
// air above sinks through it.
#include "rules/fall.h"

#include "rules/descent.h"

// The chance in 256 of sinking one cell through a fluid with no drag.
enum { SINK_ODDS = 144 };

// Room is counted no further.
enum { OUT_OF_REACH = LONGEST_FALL + 1 };

// Each row waits for the one below, so this many vectors are planned side by side.
enum { ABREAST = 4 };

typedef struct faller {
    band_rows rows;
    ash_carried carried;
    const ash_noise *noise;
    int tick, look_ahead;
    bool has_fire;
    uint64_t key;
} faller;

// What a row knows of those under it.
typedef struct underneath {
    vec rank, motion; // Of what ends up in the next row.
    vec room;         // How many open cells lay straight below as the fall began.
    vec lead, speed;  // How far the cell under those has fallen into the open, and how fast.
} underneath;

// What a row passes on: its own state, except that `open` cells add to the room under them.
ASH_INLINE underneath carried_up(const underneath *below, mask open, underneath own) {
    own.room = vec_keep(open, vec_min(below->room + 1, vec_splat(OUT_OF_REACH)));
    own.lead = vec_select(open, below->lead, own.lead);
    own.speed = vec_select(open, below->speed, own.speed);
    return own;
}

ASH_INLINE mask lanes_sink(vec rank, vec below) {
    const vec weight = vec_select(lanes_open(rank), rank, rank & RANK_WEIGHT);
    // Light powder floats up through a liquid, though it gives way in no other direction. A solid
    // comes out as heavier than any liquid here.
    const vec resistance = vec_select(vec_under(rank, RANK_POWDER) & vec_over(below, RANK_POWDER),
                                      below - (RANK_POWDER + 1), below);
    return vec_under(rank, RANK_BODY) & vec_less(resistance, weight);
}

// Those that a roll lets through. Air leaves a flame on its fuel, and a gas that has just come up.
ASH_INLINE mask lanes_get_through(const underneath *under, mask open, vec rolls) {
    const mask held = open & (vec_has_any(under->motion, GAS_HELD) | vec_is(under->room, 0));
    const vec half_drag = (vec)((uvec16)lanes_drag(under->motion) >> 1);
    return vec_less(rolls, vec_splat(SINK_ODDS - 128) - half_drag) & ~held;
}

// A cell must not hop onto the one below before that has made its own longer hops. So one that
// touches it takes a hop of 1 only if that does...
ASH_INLINE vec even_if_need_be(const underneath *under, vec distance, vec rounding) {
    const mask needed = vec_is(under->room, 0) & vec_is(under->lead & 1, 0);
    return vec_select(needed, (distance + rounding) & ~1, distance);
}

// ...and one that would still be too early goes all the way up to it, which is always safe.
ASH_INLINE mask lanes_cut_in(const underneath *under, vec distance) {
    return vec_less(under->room + (under->lead & 3), distance & 3);
}

// What becomes of a row's powder and liquid. The other lanes hold nothing of use.
typedef struct drop {
    mask falls; // Through the open.
    vec distance, speed;
    mask lands_hard;
} drop;

ASH_INLINE drop plan_drop(const underneath *under, vec speed, vec rolls, vec gravity) {
    // Matter at rest sinks through one cell of gas as through a liquid, so bubbles are seen to
    // rise.
    const vec gap = under->room + under->lead;
    const mask has_gap = vec_over(gap, 0), has_speed = vec_over(speed, 0);
    const mask sets_off = vec_over(gap, 1) | (has_gap & vec_is(under->rank, RANK_AIR));

    // Distances are jittered, or a stream would have stripes. A cell keeps up with one as fast that
    // it touches, so a lump falls as a lump.
    const vec faster =
        vec_min(vec_max(speed + gravity, vec_splat(SPEED_LEAST)), vec_splat(SPEED_MOST));
    const vec jittered = vec_max(vec_average(faster - 2, rolls & 3), vec_splat(1));
    const vec wanted = even_if_need_be(under, jittered, gravity);
    const mask keeps_up = vec_is(under->room, 0) & vec_equal(faster, under->speed);
    const mask unhindered = vec_less(jittered, gap);
    return (drop){
        .falls = (has_speed & has_gap) | sets_off,
        .distance = vec_select(keeps_up | lanes_cut_in(under, wanted), gap, vec_min(wanted, gap)),
        .speed = vec_keep(has_speed | sets_off,
                          vec_select(unhindered, faster, vec_min(faster, under->speed))),
        .lands_hard = ~unhindered & vec_is(under->speed, 0) & vec_over(speed, SPEED_HARD - 1),
    };
}

ASH_INLINE void plan_row(const faller *f, int row, const uint8_t *row_rolls, underneath *under,
                         descent *plan) {
    const ptrdiff_t at = plan->x - row * f->rows.stride;
    uint8_t *const motion_at = f->rows.plane[PLANE_MOTION] + at;
    const vec rank = vec_load(f->rows.plane[PLANE_RANK] + at), motion = vec_load(motion_at);
    const vec rolls = vec_load(row_rolls + plan->x), speed = motion & MOTION_SPEED, zero = {0};
    const underneath below = *under;
    const mask open = lanes_open(rank), heavy = lanes_fall(rank);
    const mask sinks = lanes_sink(rank, below.rank);
    if (!mask_any(sinks | (heavy & vec_over(speed, 0)))) {
        *under = carried_up(&below, open, (underneath){.rank = rank, .motion = motion});
        plan->distance[row] = zero;
        return;
    }
    plan->restless_rows |= 1u << row;
    const mask sunk = sinks & lanes_get_through(&below, open, rolls);
    vec distance = vec_keep(sunk, vec_splat(1));
    underneath own = {vec_select(sunk, below.rank, rank), vec_select(sunk, below.motion, motion),
                      zero, zero, zero};
    if (mask_any(heavy)) {
        // Columns speed up on different ticks.
        const vec gravity = (vec_load(f->noise->white + plan->x) ^ (int8_t)f->tick) & 1;
        const drop next = plan_drop(&below, speed, rolls, gravity);
        const vec noted = vec_select(next.lands_hard, vec_splat(SPEED_LANDED), next.speed);
        vec_store(motion_at, vec_select(heavy, (motion ^ speed) | noted, motion));
        distance = vec_select(heavy & next.falls, next.distance, distance);
        own.lead = vec_keep(lanes_open(below.rank), distance);
        own.speed = vec_keep(heavy, next.speed);
        // After a long fall another open cell comes up, but any will do for the next row.
        own.rank = vec_select(vec_is(distance, 0), rank, below.rank);
        plan->may_snuff = f->has_fire;
    }
    *under = carried_up(&below, open, own);
    plan->distance[row] = distance;
}

ASH_INLINE underneath load_carried(const faller *f, int x) {
    const ptrdiff_t below = x + f->rows.stride;
    return (underneath){vec_load(f->rows.plane[PLANE_RANK] + below),
                        vec_load(f->rows.plane[PLANE_MOTION] + below),
                        vec_load(f->carried.room + x), vec_load(f->carried.lead + x),
                        vec_load(f->carried.speed + x)};
}

ASH_INLINE void store_carried(const faller *f, int x, const underneath *under) {
    vec_store(f->carried.room + x, under->room);
    vec_store(f->carried.lead + x, under->lead);
    vec_store(f->carried.speed + x, under->speed);
}

// Works out what a chunk's bottom row would have been handed, had the chunk below been awake.
ASH_INLINE void start_carry(const faller *f, int column) {
    for (int x = column * CHUNK_WIDTH; x < (column + 1) * CHUNK_WIDTH; x += VEC_LANES) {
        underneath under = {0};
        for (int down = OUT_OF_REACH; down > 0; down--) {
            const vec rank = vec_load(f->rows.plane[PLANE_RANK] + down * f->rows.stride + x);
            under = carried_up(&under, lanes_open(rank), (underneath){0});
        }
        store_carried(f, x, &under);
    }
}

ASH_INLINE void fall_abreast(const faller *f, const uint8_t *columns, int column_count,
                             ash_columns *dirty) {
    descent plans[ABREAST];
    underneath carried[ABREAST];
    const int count = column_count * (CHUNK_WIDTH / VEC_LANES);
    for (int i = 0; i < count; i++) {
        descent *const plan = &plans[i];
        plan->x = columns[i * VEC_LANES / CHUNK_WIDTH] * CHUNK_WIDTH + i * VEC_LANES % CHUNK_WIDTH;
        plan->restless_rows = 0;
        plan->may_snuff = false;

        carried[i] = load_carried(f, plan->x);
    }
    ash_rng rng = {f->key};
    for (int row = 0; row < f->rows.count; row++) {
        const uint8_t *rolls = noise_stream(f->noise, rng_next(&rng), 0);
        for (int i = 0; i < count; i++) {
            plan_row(f, row, rolls, &carried[i], &plans[i]);
            ASH_UNROLLED
            for (int p = 0; p < PLANE_CORE_COUNT; p++)
                __builtin_prefetch(
                    f->rows.plane[p] + plans[i].x - (row + f->look_ahead) * f->rows.stride, 0, 2);
        }
    }
    const band_rows rows = f->rows; // If `f` left this file, any store to a plane might change it.
    for (int i = 0; i < count; i++) {
        store_carried(f, plans[i].x, &carried[i]);
        if (!plans[i].restless_rows) continue;
        ASH_KERNEL(ash_descend)(&rows, &plans[i]);
        columns_add(dirty, plans[i].x / CHUNK_WIDTH);
    }
}

// What has left through an open top or bottom is gone.
static void clear_rows(const ash_grid *grid, int first_y, int end_y, const uint8_t *columns,
                       int count) {
    EACH_PLANE(p, grid->planes)
        for (int y = first_y; y < end_y; y++)
            for (int i = 0; i < count; i++)
                memset(grid->plane[p] + grid_index(grid, columns[i] * CHUNK_WIDTH, y), 0,
                       CHUNK_WIDTH);
}

ASH_INLINE faller faller_for(const ash_rules *rules, int top, int bottom) {
    const ash_grid *grid = rules->grid;
    faller f = {.rows = {.stride = grid->stride,
                         .plane_count = PLANE_CORE_COUNT,
                         .count = bottom - top + 1},
                .carried = rules->carried,
                .noise = &rules->noise,
                .key = random_at(rules->key, FOR_FALLING, bottom),
                .tick = (int)(rules->tick & 1),
                .look_ahead = rules->look_ahead.fall,
                .has_fire = grid->heat_flags & HEAT_FLAG_FIRE};
    const ptrdiff_t at = grid_index(grid, 0, bottom);
    for (int p = 0; p < PLANE_CORE_COUNT; p++) f.rows.plane[p] = grid->plane[p] + at;
    EACH_OPTIONAL_PLANE(p, grid->planes) f.rows.plane[f.rows.plane_count++] = grid->plane[p] + at;
    return f;
}

// Returns the chunks that it dirtied.
static ash_columns fall_band(const ash_rules *rules, int band, const ash_columns *awake,
                             const ash_strip *strip) {
    const ash_grid *grid = rules->grid;
    const int top = band == 0 && grid->open ? -1 : band * CHUNK_HEIGHT;
    const int bottom = min_int((band + 1) * CHUNK_HEIGHT, grid->height) - 1;
    const faller f = faller_for(rules, top, bottom);
    uint8_t columns[MAX_CHUNK_COLUMNS];
    const int count = columns_list(awake, columns), group = ABREAST * VEC_LANES / CHUNK_WIDTH;
    for (int i = 0; i < count; i++)
        if (!columns_has(&strip->passed, columns[i])) start_carry(&f, columns[i]);
    ash_columns dirty = {{0}};
    for (int i = 0; i < count; i += group)
        fall_abreast(&f, columns + i, min_int(group, count - i), &dirty);

    if (top < 0) clear_rows(grid, -1, 0, columns, count);
    if (grid->open && bottom + LONGEST_FALL >= grid->height)
        clear_rows(grid, grid->height, grid->height + LONGEST_FALL, columns, count);
    return dirty;
}

void ASH_KERNEL(ash_fall)(const ash_rules *rules, ash_strip *strip, ash_band_range range,
                          bool to_the_top) {
    for (int band = range.last;
         band >= range.first || (to_the_top && band >= 0 && columns_any(&strip->dirty)); band--) {
        ash_columns awake = strip->dirty;
        for (int w = 0; band >= range.first && w < BAND_WORDS; w++)
            awake.word[w] |= rules->bands[band].awake.word[w] & strip->columns.word[w];
        if (columns_any(&awake)) strip->dirty = fall_band(rules, band, &awake, strip);
        strip->passed = awake;
        for (int w = 0; w < BAND_WORDS; w++)
            rules->grid->chunks.bands[band].dirty.word[w] |= strip->dirty.word[w];
    }
}
