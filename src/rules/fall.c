// Plans how far each cell falls. Rows are taken from the bottom up, and each column passes on how
// much open space lies below and how fast the cell under that space moves. So no cell has to probe
// downwards. A gas rises because the air above it sinks through it.
#include "rules/fall.h"

#include "rules/fall_plan.h"

// The chance in 256 of sinking one cell through a fluid with no drag.
enum { SINK_ODDS = 144 };

// Open space below a cell is counted up to this.
enum { MOST_ROOM = LONGEST_FALL + 1 };

// Each row depends on the one below, so this many vectors are interleaved to hide the latency.
enum { INTERLEAVED = 4, PER_CHUNK = CHUNK_WIDTH / VEC_LANES };

typedef struct fall_context {
    band_rows rows;
    ash_carried carried;
    const ash_noise *noise;
    int tick, look_ahead, buoyant_rank;
    bool has_fire;
    unsigned origin_x;
    uint64_t key;
} fall_context;

// What some chunks may hold. Each allows for those before it. Passed as a constant, it lets the
// compiler leave out the rules that could not apply.
typedef enum contents {
    DRY,    // Air, powder and solids.
    FLUIDS, // Liquids and gases.
    HELD,   // Liquid that a siphon holds up.
} contents;

// What lies under each cell of a row. Open cells are air and gas.
typedef struct underneath {
    vec rank, motion; // Of the cell that ends up in the row below.
    vec room;         // How many open cells lay straight below as the fall began.
    vec lead, speed;  // How far and how fast the cell under that space falls now.
} underneath;

// What a row passes to the one above: its own state, except that `open` cells add to the room.
ASH_INLINE underneath carried_up(const underneath *below, mask open, underneath own) {
    own.room = vec_keep(open, vec_min(below->room + 1, vec_splat(MOST_ROOM)));
    own.lead = vec_select(open, below->lead, own.lead);
    own.speed = vec_select(open, below->speed, own.speed);
    return own;
}

ASH_INLINE mask lanes_sink(vec rank, vec below) {
    const vec weight = vec_select(lanes_open(rank), rank, rank & RANK_WEIGHT);
    // A liquid sinks through a lighter powder, so that powder floats up, though a liquid cannot
    // push it sideways. A solid's resistance comes out above any liquid's weight.
    const vec resistance = vec_select(vec_under(rank, RANK_POWDER) & vec_over(below, RANK_POWDER),
                                      below - (RANK_POWDER + 1), below);
    return vec_under(rank, RANK_BODY) & vec_less(resistance, weight);
}

// Powder that lies on powder or a solid bears any liquid, unless it is lighter than water.
ASH_INLINE mask lanes_packed(const fall_context *f, ptrdiff_t above, vec rank) {
    return vec_over(rank, f->buoyant_rank) &
           vec_over(vec_load(f->rows.plane[PLANE_RANK] + above + 2 * f->rows.stride), RANK_POWDER);
}

// The cells whose roll lets them sink by one. Air and gas never sink through a flame that clings to
// fuel, nor through a gas that has already risen in this tick.
ASH_INLINE mask lanes_get_through(const underneath *under, mask open, vec rolls) {
    const mask held =
        open & (vec_has_any(under->motion, GAS_HELD | GAS_CARRIED) | vec_is(under->room, 0));
    const vec half_drag = (vec)((uvec16)lanes_drag(under->motion) >> 1);
    return vec_less(rolls, vec_splat(SINK_ODDS - 128) - half_drag) & ~held;
}

// fall_apply.c makes the short hops first, and a cell must not hop onto the one below while that
// one still has longer hops to make. So a cell that touches the one below falls an odd distance
// only if that one does too.
ASH_INLINE vec even_if_below_is(const underneath *under, vec distance, vec rounding) {
    const mask needed = vec_is(under->room, 0) & vec_is(under->lead & 1, 0);
    return vec_select(needed, (distance + rounding) & ~1, distance);
}

// The cells that would still hop onto the one below. They close the whole gap instead.
ASH_INLINE mask lanes_hop_too_early(const underneath *under, vec distance) {
    return vec_less(under->room + (under->lead & 3), distance & 3);
}

// How a row's powder and liquid falls. The other lanes are undefined.
typedef struct drop {
    mask falls; // Through air or gas.
    vec distance, speed;
    mask lands_hard;
} drop;

ASH_INLINE drop plan_drop(const underneath *under, vec speed, vec rolls, vec gravity,
                          contents most) {
    // A resting cell sinks slowly through a single cell of gas, so that bubbles visibly rise.
    const vec gap = under->room + under->lead;
    const mask has_gap = vec_over(gap, 0), has_speed = vec_over(speed, 0);
    const mask starts_falling =
        most == DRY ? has_gap : vec_over(gap, 1) | (has_gap & vec_is(under->rank, RANK_AIR));

    // Distances are jittered, or a stream would have stripes. A cell that touches an equally
    // fast one below keeps up with it, so a lump stays whole.
    const vec faster =
        vec_min(vec_max(speed + gravity, vec_splat(SPEED_LEAST)), vec_splat(SPEED_MOST));
    const vec jittered = vec_max(vec_average(faster - 2, rolls & 3), vec_splat(1));
    const vec wanted = even_if_below_is(under, jittered, gravity);
    const mask keeps_up = vec_is(under->room, 0) & vec_equal(faster, under->speed);
    const mask unhindered = vec_less(jittered, gap);
    return (drop){
        .falls = (has_speed & has_gap) | starts_falling,
        .distance =
            vec_select(keeps_up | lanes_hop_too_early(under, wanted), gap, vec_min(wanted, gap)),
        .speed = vec_keep(has_speed | starts_falling,
                          vec_select(unhindered, faster, vec_min(faster, under->speed))),
        .lands_hard = ~unhindered & vec_is(under->speed, 0) & vec_over(speed, SPEED_HARD - 1),
    };
}

ASH_INLINE void plan_row(const fall_context *f, int row, const uint8_t *row_rolls, contents most,
                         underneath *under, fall_plan *plan) {
    const ptrdiff_t at = plan->x - row * f->rows.stride;
    uint8_t *const motion_at = f->rows.plane[PLANE_MOTION] + at;
    const vec rank = vec_load(f->rows.plane[PLANE_RANK] + at), motion = vec_load(motion_at);
    const vec rolls = vec_load(row_rolls + plan->x), speed = motion & MOTION_SPEED, zero = {0};
    const underneath below = *under;
    const mask none = {0};
    // Liquid that a siphon holds lets no air in, though it still sinks through a lighter liquid.
    const mask hangs = most == HELD ? lanes_held(motion) & lanes_open(below.rank) : none;
    const mask open = lanes_open(rank), heavy = vec_under(rank, RANK_BODY) & ~open & ~hangs;
    underneath own = {rank, motion, zero, zero, zero};
    mask falls = none;
    if (mask_any(heavy & vec_over(speed | (below.room + below.lead), 0))) {
        const drop next = plan_drop(&below, speed, rolls, plan->gravity, most);
        const vec noted = next.speed | vec_keep(next.lands_hard, vec_splat(SPEED_LANDED));
        vec_store(motion_at, motion ^ vec_keep(heavy, speed ^ noted));
        falls = heavy & next.falls;
        // Without gas, a cell that does not fall has no gap, and so no distance.
        own.lead = vec_keep(most == DRY ? heavy : falls, next.distance);
        own.speed = vec_keep(heavy, next.speed);
        if (most != DRY) plan->may_snuff = f->has_fire;
        plan->active_rows |= 1u << row;
    }
    vec distance = own.lead;
    const mask sinks =
        ~(hangs | falls) & lanes_sink(rank, below.rank) & ~lanes_packed(f, at, below.rank);
    if (most != DRY && mask_any(sinks)) {
        const mask sunk = sinks & lanes_get_through(&below, open, rolls);
        distance |= vec_keep(sunk, vec_splat(1));
        own.motion = vec_select(sunk, below.motion, motion);
        plan->active_rows |= 1u << row;
    }
    // After a long fall a different open cell ends up here, but any open rank serves.
    own.rank = vec_select(vec_is(distance, 0), rank, below.rank);
    own = carried_up(&below, open, own);
    under->room = own.room;
    under->lead = own.lead;
    under->speed = own.speed;
    if (most != DRY) *under = own;
    plan->distance[row] = distance;
}

ASH_INLINE underneath load_carried(const fall_context *f, int x) {
    const ptrdiff_t below = x + f->rows.stride;
    return (underneath){vec_load(f->rows.plane[PLANE_RANK] + below),
                        vec_load(f->rows.plane[PLANE_MOTION] + below),
                        vec_load(f->carried.room + x), vec_load(f->carried.lead + x),
                        vec_load(f->carried.speed + x)};
}

ASH_INLINE void store_carried(const fall_context *f, int x, const underneath *under) {
    vec_store(f->carried.room + x, under->room);
    vec_store(f->carried.lead + x, under->lead);
    vec_store(f->carried.speed + x, under->speed);
}

// For a chunk above a sleeping one: works out what that one would have passed up.
ASH_INLINE void start_carry(const fall_context *f, int column) {
    for (int x = column * CHUNK_WIDTH; x < (column + 1) * CHUNK_WIDTH; x += VEC_LANES) {
        underneath under = {0};
        for (int down = MOST_ROOM; down > 0; down--) {
            const vec rank = vec_load(f->rows.plane[PLANE_RANK] + down * f->rows.stride + x);
            under = carried_up(&under, lanes_open(rank), (underneath){0});
        }
        store_carried(f, x, &under);
    }
}

// Whether a plan's cells, or those just below them, have any liquid or gas.
ASH_INLINE bool has_fluids(const fall_context *f, int x) {
    vec fluids = {0};
    const uint8_t *ranks = f->rows.plane[PLANE_RANK] + f->rows.stride + x;
    for (int row = -1; row < f->rows.count; row++, ranks -= f->rows.stride)
        fluids |= vec_keep(~vec_over(vec_load(ranks), RANK_POWDER), vec_load(ranks));
    return mask_any(~vec_is(fluids, 0));
}

ASH_INLINE void plan_rows(const fall_context *f, int count, contents most, fall_plan *plans) {
    underneath carried[INTERLEAVED];
    for (int i = 0; i < count; i++) carried[i] = load_carried(f, plans[i].x);
    ash_rng rng = {f->key};
    for (int row = 0; row < f->rows.count; row++) {
        const uint8_t *rolls = noise_stream(f->noise, rng_next(&rng) + f->origin_x, 0);
        for (int i = 0; i < count; i += PER_CHUNK) {
            ASH_UNROLLED
            for (int k = i; k < i + PER_CHUNK; k++)
                plan_row(f, row, rolls, most, &carried[k], &plans[k]);
            ASH_UNROLLED
            for (int p = 0; p < PLANE_CORE_COUNT; p++)
                __builtin_prefetch(
                    f->rows.plane[p] + plans[i].x - (row + f->look_ahead) * f->rows.stride, 0, 2);
        }
    }
    for (int i = 0; i < count; i++) store_carried(f, plans[i].x, &carried[i]);
}

ASH_INLINE void fall_interleaved(const fall_context *f, const uint8_t *columns, int column_count,
                                 bool may_hold, ash_columns *dirty) {
    fall_plan plans[INTERLEAVED];
    const int count = column_count * PER_CHUNK;
    bool dry = true;
    for (int i = 0; i < count; i++) {
        fall_plan *const plan = &plans[i];
        plan->x = columns[i / PER_CHUNK] * CHUNK_WIDTH + i % PER_CHUNK * VEC_LANES;
        // Columns speed up on different ticks.
        plan->gravity =
            (vec_load(noise_stream(f->noise, f->origin_x, 0) + plan->x) ^ (int8_t)f->tick) & 1;
        plan->active_rows = 0;
        plan->may_snuff = false;
        dry = dry && !has_fluids(f, plan->x);
    }
    if (dry) {
        plan_rows(f, count, DRY, plans);
    } else if (may_hold) {
        plan_rows(f, count, HELD, plans);
    } else {
        plan_rows(f, count, FLUIDS, plans);
    }
    const band_rows rows = f->rows; // A copy: if `f` escaped, any store to a plane could alias it.
    for (int i = 0; i < count; i++) {
        if (!plans[i].active_rows) continue;
        ASH_KERNEL(ash_apply_fall)(&rows, &plans[i]);
        columns_add(dirty, plans[i].x / CHUNK_WIDTH);
    }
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
                      .noise = &rules->noise,
                      .key = random_at(rules->key, FOR_FALLING, grid->origin.y + bottom),
                      .origin_x = (unsigned)grid->origin.x,
                      .tick = (int)(rules->tick & 1),
                      .look_ahead = rules->look_ahead.fall,
                      .buoyant_rank = rules->materials->buoyant_rank,
                      .has_fire = grid->heat_flags & HEAT_FLAG_FIRE};
    const ptrdiff_t at = grid_index(grid, 0, bottom);
    for (int p = 0; p < PLANE_CORE_COUNT; p++) f.rows.plane[p] = grid->plane[p] + at;
    EACH_OPTIONAL_PLANE(p, grid->planes & ~(unsigned)PLANES_MARKS)
        f.rows.plane[f.rows.plane_count++] = grid->plane[p] + at;
    EACH_PLANE(p, grid->planes & PLANES_MARKS)
        f.rows.plane[f.rows.plane_count + f.rows.mark_count++] = grid->plane[p] + at;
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
    const int count = columns_list(awake, columns), group = INTERLEAVED / PER_CHUNK;
    for (int i = 0; i < count; i++)
        if (!columns_has(&strip->passed, columns[i])) start_carry(&f, columns[i]);
    ash_columns dirty = {{0}};
    for (int i = 0; i < count; i += group)
        fall_interleaved(&f, columns + i, min_int(group, count - i), rules->pressure.may_hold,
                         &dirty);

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
