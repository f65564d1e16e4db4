// Plans how far each cell falls. Rows are taken from the bottom up, and each column passes on how
// much open space lies below and how fast the cell under that space moves. So no cell has to probe
// downwards. A gas rises because the air above it sinks through it.
#include "rules/fall.h"

#include "rules/fall_plan.h"

// The chance in 256 of sinking one cell through a fluid with no drag.
enum { SINK_ODDS = 144 };

// Open space below a cell is counted up to this.
enum { MOST_ROOM = LONGEST_FALL + 1 };

// Each row's plan waits for that of the row below, so this many vectors are planned by turns.
enum { ABREAST = VEC_LANES == 32 ? 2 : 1 };

enum {
    PREFETCHED_PLANES = PLANE_CORE_COUNT + 1,
    WIDE_GRID = 2048, // From this width on, a band leaves the cache again before it falls.
};

typedef struct fall_context {
    band_rows rows;
    const uint8_t *upcoming[PREFETCHED_PLANES]; // The bottom row of the next band to be read.
    ash_carried carried;
    const uint8_t *rolls[MOST_ROWS];
    const uint8_t *phases; // Random for each column, so that they speed up on different ticks.
    int tick, buoyant_rank;
    bool has_fire, may_hold;
} fall_context;

// What a chunk may hold. Each allows for those before it. Passed as a constant, it lets the
// compiler leave out the rules that could not apply.
typedef enum contents {
    EMPTY,
    DRY, // Powder and solids.
    LIQUIDS,
    GASES,
    HELD, // Liquid that a siphon holds up.
} contents;

// What lies under each cell of a row. Open cells are air and gas.
typedef struct underneath {
    vec rank, motion; // Of the cell that ends up in the row below.
    vec room;         // How many open cells lay straight below as the fall began.
    vec lead, speed;  // How far and how fast the cell under that space falls now.
} underneath;

// One vector of a row, as it is planned.
typedef struct fall_lanes {
    vec rank, motion;
    mask open, hangs;
    mask heavy;          // Powder or liquid that does not hang.
    vec gap;             // How far it could fall.
    mask eager;          // It falls if it has a gap.
    vec distance, speed; // In this tick.
} fall_lanes;

ASH_INLINE mask lanes_eager(const fall_lanes *c, vec gap) {
    return c->heavy & vec_over((c->motion & MOTION_SPEED) | gap, 0);
}

ASH_INLINE fall_lanes lanes_at(const fall_context *f, ptrdiff_t at, const underneath *under,
                               contents most) {
    fall_lanes c = {.rank = vec_load(f->rows.plane[PLANE_RANK] + at),
                    .motion = vec_load(f->rows.plane[PLANE_MOTION] + at),
                    .gap = under->room + under->lead};
    c.open = lanes_open(c.rank);
    c.heavy = vec_under(c.rank, RANK_BODY) & ~c.open;
    // Liquid that a siphon holds lets no air in, though it still sinks through a lighter liquid.
    if (most == HELD) c.hangs = lanes_held(c.motion) & lanes_open(under->rank);
    c.heavy &= ~c.hangs;
    c.eager = lanes_eager(&c, c.gap);
    return c;
}

// Sets how far and how fast powder and liquid fall through air or gas.
ASH_INLINE void plan_drop(fall_lanes *c, const underneath *under, vec rolls, vec gravity,
                          uint8_t *motion_at) {
    const vec speed = vec_keep(c->heavy, c->motion & MOTION_SPEED);
    const vec faster =
        vec_min(vec_max(speed + gravity, vec_splat(SPEED_LEAST)), vec_splat(SPEED_MOST));
    // Distances are jittered, or a stream would have stripes.
    const vec jittered = vec_max(vec_average(faster - 2, rolls & 3), vec_splat(1));

    // fall_apply.c makes the short hops first, and a cell must not hop onto the one below while
    // that one still has longer hops to make. So a cell that touches the one below falls an odd
    // distance only if that one does too. One that would still hop onto it closes the whole gap.
    const mask touches = vec_is(under->room, 0);
    const vec must_be_even = vec_keep(touches, ~under->lead & 1);
    const vec wanted = (jittered + (gravity & must_be_even)) & ~must_be_even;
    const mask too_early = vec_less(under->room + (under->lead & 3), wanted & 3);
    // A cell that touches an equally fast one below keeps up with it, so a lump stays whole.
    const mask keeps_up = touches & vec_equal(faster, under->speed);
    c->distance = vec_keep(c->eager, vec_min(vec_fill(too_early | keeps_up, wanted), c->gap));

    const vec allowed = vec_fill(vec_less(jittered, c->gap), under->speed);
    const mask lands_hard = vec_is(allowed, 0) & vec_over(speed, SPEED_HARD - 1);
    c->speed = vec_keep(c->eager, vec_min(faster, allowed));
    vec_store(motion_at,
              (c->motion ^ speed) | c->speed | vec_keep(lands_hard, vec_splat(SPEED_LANDED)));
}

// The cells that do not fall, and are heavier than what is below.
ASH_INLINE mask lanes_sink(const fall_context *f, ptrdiff_t at, const fall_lanes *c, vec below,
                           contents most) {
    // Powder that lies on powder or a solid bears any liquid, unless it is lighter than water.
    const mask packed =
        vec_over(below, f->buoyant_rank) &
        vec_over(vec_load(f->rows.plane[PLANE_RANK] + at + 2 * f->rows.stride), RANK_POWDER);
    // A liquid sinks through a lighter powder, so that powder floats up, though a liquid cannot
    // push it sideways. A solid's resistance comes out above any liquid's weight.
    const mask on_powder = vec_under(c->rank, RANK_POWDER) & vec_over(below, RANK_POWDER) & ~packed;
    const vec resistance = below - vec_keep(on_powder, vec_splat(RANK_POWDER + 1));
    if (most < GASES)
        return c->heavy & vec_is(c->gap, 0) & vec_less(resistance, c->rank & RANK_WEIGHT);
    const mask falls = c->eager & vec_over(c->gap, 0);
    return vec_under(c->rank, RANK_BODY) & ~(falls | c->hangs) &
           vec_less(resistance, c->rank & vec_fill(c->open, vec_splat(RANK_WEIGHT)));
}

// The cells whose roll lets them sink by one. Air and gas never sink through a flame that clings to
// fuel, nor through a gas that has already risen in this tick.
ASH_INLINE mask lanes_get_through(const underneath *under, mask open, vec rolls, contents most) {
    const vec half_drag = (vec)((uvec16)lanes_drag(under->motion) >> 1);
    const mask lucky = vec_less(rolls, vec_splat(SINK_ODDS - 128) - half_drag);
    if (most < GASES) return lucky;
    return lucky &
           ~(open & (vec_has_any(under->motion, GAS_HELD | GAS_CARRIED) | vec_is(under->room, 0)));
}

// What a row passes to the one above: its own state, except that open cells add to the room.
ASH_INLINE void carry_up(underneath *under, const fall_lanes *c) {
    under->room = vec_keep(c->open, under->room + 1);
    under->lead = vec_keep(c->open, under->lead) | c->distance;
    under->speed = vec_keep(c->open, under->speed) | c->speed;
}

// Returns the row's distances, with a step for those of `sinks` that get through.
ASH_INLINE vec plan_sinking(const fall_lanes *c, mask sinks, vec rolls, contents most,
                            underneath *under) {
    const mask sunk = sinks & lanes_get_through(under, c->open, rolls, most);
    const vec distance = c->distance - vec_keep(sunk, vec_splat(-1));
    under->motion = vec_select(sunk, under->motion, c->motion);
    // After a long fall a different open cell ends up here, but any open rank serves.
    under->rank = vec_select(most >= GASES ? vec_over(distance, 0) : sunk, under->rank, c->rank);
    return distance;
}

// Returns how far each cell of a row moves down.
ASH_INLINE vec plan_row(const fall_context *f, int row, int x, vec gravity, contents most,
                        underneath *under, fall_plan *plan) {
    const ptrdiff_t at = x - row * f->rows.stride;
    const vec rolls = vec_load(f->rolls[row] + x);
    fall_lanes c = lanes_at(f, at, under, most);
    mask sinks = {0};
    if (most == GASES && !mask_any(c.heavy)) {
        sinks = c.open & vec_less(under->rank, c.rank);
    } else {
        if (mask_any(c.eager)) {
            // A resting cell sinks slowly through a single cell of gas, so that bubbles visibly
            // rise.
            if (most >= GASES)
                c.eager =
                    lanes_eager(&c, vec_sub_saturated(c.gap, vec_min(under->rank, vec_splat(1))));
            plan_drop(&c, under, rolls, gravity, f->rows.plane[PLANE_MOTION] + at);
            plan->active_rows |= 1u << row;
        }
        plan->may_snuff = most >= GASES && f->has_fire;
        if (most == DRY || (most == LIQUIDS && !mask_any(c.heavy & vec_is(c.gap, 0)))) {
            // Nothing rests on what it could sink through.
            under->rank = c.rank;
            under->motion = c.motion;
            carry_up(under, &c);
            return c.distance;
        }
        sinks = lanes_sink(f, at, &c, under->rank, most);
    }
    plan->active_rows |= (unsigned)mask_any(sinks) << row;
    const vec distance = plan_sinking(&c, sinks, rolls, most, under);
    carry_up(under, &c);
    return distance;
}

// Planning reads little memory, so it has time to fetch what comes next.
ASH_INLINE void prefetch_row(const fall_context *f, ptrdiff_t at) {
    ASH_UNROLLED
    for (int p = 0; p < PREFETCHED_PLANES; p++) __builtin_prefetch(f->upcoming[p] + at, 0, 2);
    if (f->rows.stride < WIDE_GRID) return;
    ASH_UNROLLED
    for (int p = PLANE_TAG; p < PLANE_CORE_COUNT; p++)
        __builtin_prefetch(f->rows.plane[p] + at + 2 * CHUNK_WIDTH);
}

ASH_INLINE void plan_rows(const fall_context *f, int left, contents most, fall_plan *plans) {
    underneath under[ABREAST];
    vec gravity[ABREAST]; // 1 for the columns that speed up in this tick.
    ASH_UNROLLED
    for (int i = 0, x = left; i < ABREAST; i++, x += VEC_LANES) {
        under[i] = (underneath){vec_load(f->rows.plane[PLANE_RANK] + x + f->rows.stride),
                                vec_load(f->rows.plane[PLANE_MOTION] + x + f->rows.stride),
                                vec_load(f->carried.room + x), vec_load(f->carried.lead + x),
                                vec_load(f->carried.speed + x)};
        gravity[i] = (vec_load(f->phases + x) ^ (int8_t)f->tick) & 1;
    }
    for (int row = 0; row < f->rows.count; row++) {
        prefetch_row(f, left - row * f->rows.stride);
        ASH_UNROLLED
        for (int i = 0; i < ABREAST; i++)
            plans[i].distance[row] =
                plan_row(f, row, left + i * VEC_LANES, gravity[i], most, &under[i], &plans[i]);
    }
    ASH_UNROLLED
    for (int i = 0, x = left; i < ABREAST; i++, x += VEC_LANES) {
        vec_store(f->carried.room + x, vec_min(under[i].room, vec_splat(MOST_ROOM)));
        vec_store(f->carried.lead + x, under[i].lead);
        vec_store(f->carried.speed + x, under[i].speed);
    }
}

// For a chunk above a sleeping one: works out what that one would have passed up.
ASH_INLINE void start_carry(const fall_context *f, int column) {
    for (int x = column * CHUNK_WIDTH; x < (column + 1) * CHUNK_WIDTH; x += VEC_LANES) {
        vec room = {0};
        for (int down = MOST_ROOM; down > 0; down--)
            room = vec_keep(
                lanes_open(vec_load(f->rows.plane[PLANE_RANK] + down * f->rows.stride + x)),
                room + 1);
        vec_store(f->carried.room + x, room);
        vec_store(f->carried.lead + x, (vec){0});
        vec_store(f->carried.speed + x, (vec){0});
    }
}

ASH_INLINE bool has_held(const fall_context *f, int x) {
    vec glides = {0};
    const uint8_t *motions = f->rows.plane[PLANE_MOTION] + x;
    for (int row = 0; row < f->rows.count; row++, motions -= f->rows.stride)
        EACH_VECTOR(lane) glides = vec_max(glides, vec_load(motions + lane) & MOTION_HELD);
    return mask_any(lanes_held(glides));
}

// Of a chunk and the cells that it may fall into.
ASH_INLINE contents contents_of(const fall_context *f, int x) {
    vec all = {0}, least = vec_splat(-1);
    const uint8_t *ranks = f->rows.plane[PLANE_RANK] + LONGEST_FALL * f->rows.stride + x;
    ASH_UNROLLED
    for (int row = 1; row < LONGEST_FALL; row++, ranks -= f->rows.stride)
        EACH_VECTOR(lane) all |= vec_load(ranks + lane);
    for (int row = -1; row < f->rows.count; row++, ranks -= f->rows.stride)
        EACH_VECTOR(lane) {
            const vec rank = vec_in_register(vec_load(ranks + lane));
            all |= rank;
            least = vec_min(least, rank - 1); // Air wraps around.
        }
    if (vec_is_zero(all)) return EMPTY;
    const bool has_liquid = mask_any(vec_is(least & ~RANK_WEIGHT, 0));
    if (has_liquid && f->may_hold && has_held(f, x)) return HELD;
    return mask_any(vec_under(all, RANK_AIR)) ? GASES : has_liquid ? LIQUIDS : DRY;
}

// Returns whether the chunk is dirty.
ASH_INLINE bool fall_chunk(const fall_context *f, const band_rows *rows, int column,
                           vec *distance) {
    const int left = column * CHUNK_WIDTH;
    const contents most = contents_of(f, left);
    if (most == EMPTY) {
        memset(f->carried.room + left, MOST_ROOM, CHUNK_WIDTH);
        return false;
    }
    bool dirty = false;
    for (int x = left; x < left + CHUNK_WIDTH; x += ABREAST * VEC_LANES) {
        fall_plan plans[ABREAST];
        ASH_UNROLLED
        for (int i = 0; i < ABREAST; i++)
            plans[i] = (fall_plan){.distance = distance + i * MOST_PLANNED, .x = x + i * VEC_LANES};
        switch (most) {
        case DRY: plan_rows(f, x, DRY, plans); break;
        case LIQUIDS: plan_rows(f, x, LIQUIDS, plans); break;
        case GASES: plan_rows(f, x, GASES, plans); break;
        default: plan_rows(f, x, HELD, plans);
        }
        ASH_UNROLLED
        for (int i = 0; i < ABREAST; i++) {
            const fall_plan plan = plans[i];
            if (plan.active_rows) ASH_KERNEL(ash_apply_fall)(rows, &plan);
            dirty |= plan.active_rows != 0;
        }
    }
    return dirty;
}

// Deletes the cells that have left through an open top or bottom.
static void clear_rows(const ash_grid *grid, int first_y, int end_y, const uint8_t *columns,
                       int count) {
    EACH_PLANE(p, grid->planes)
        for (int y = first_y; y < end_y; y++)
            for (int i = 0; i < count; i++)
                memset(grid->plane[p] + grid_index(grid, columns[i] * CHUNK_WIDTH, y), 0,
                       CHUNK_WIDTH);
}

ASH_INLINE fall_context fall_context_for(const ash_rules *rules, int top, int bottom) {
    const ash_grid *grid = rules->grid;
    fall_context f = {.rows = {.stride = grid->stride,
                               .plane_count = PLANE_CORE_COUNT,
                               .count = bottom - top + 1},
                      .carried = rules->carried,
                      .phases = noise_stream(&rules->noise, (unsigned)grid->origin.x, 0),
                      .may_hold = rules->pressure.may_hold,
                      .tick = (int)(rules->tick & 1),
                      .buoyant_rank = rules->materials->buoyant_rank,
                      .has_fire = grid->heat_flags & HEAT_FLAG_FIRE};
    ash_rng rng = {random_at(rules->key, FOR_FALLING, grid->origin.y + bottom)};
    for (int row = 0; row < f.rows.count; row++)
        f.rolls[row] = noise_stream(&rules->noise, rng_next(&rng) + (unsigned)grid->origin.x, 0);
    const ptrdiff_t at = grid_index(grid, 0, bottom);
    for (int p = 0; p < PLANE_CORE_COUNT; p++) f.rows.plane[p] = grid->plane[p] + at;
    EACH_OPTIONAL_PLANE(p, grid->planes) f.rows.plane[f.rows.plane_count++] = grid->plane[p] + at;
    // One thread has just swept the two bands above.
    const ptrdiff_t ahead = (rules->is_shared ? 1 : 3) * CHUNK_HEIGHT * grid->stride;
    for (int p = 0; p < PREFETCHED_PLANES; p++)
        f.upcoming[p] = f.rows.plane[min_int(p, f.rows.plane_count - 1)] - ahead;
    return f;
}

// Returns the chunks that it dirtied.
static ash_columns fall_band(const ash_rules *rules, int band, const ash_columns *awake,
                             const ash_strip *strip) {
    const ash_grid *grid = rules->grid;
    const int top = band == 0 && grid->open ? -1 : band * CHUNK_HEIGHT;
    const int bottom = min_int((band + 1) * CHUNK_HEIGHT, grid->height) - 1;
    const fall_context f = fall_context_for(rules, top, bottom);
    uint8_t columns[MAX_CHUNK_COLUMNS];
    const int count = columns_list(awake, columns);
    for (int i = 0; i < count; i++)
        if (!columns_has(&strip->passed, columns[i])) start_carry(&f, columns[i]);
    const band_rows rows = f.rows; // A copy: if `f` escaped, any store to a plane could alias it.
    vec distance[ABREAST * MOST_PLANNED];
    for (int i = 0; i < ABREAST; i++)
        for (int row = rows.count; row % ROWS_AT_ONCE; row++)
            distance[i * MOST_PLANNED + row] = (vec){0};
    ash_columns dirty = {{0}};
    for (int i = 0; i < count; i++)
        columns_add_if(&dirty, columns[i], fall_chunk(&f, &rows, columns[i], distance));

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
        if (band < rules->grid->chunks.first_running) return;
        if (columns_any(&awake)) strip->dirty = fall_band(rules, band, &awake, strip);
        strip->passed = awake;
        for (int w = 0; w < BAND_WORDS; w++)
            rules->grid->chunks.bands[band].dirty.word[w] |= strip->dirty.word[w];
    }
}
