// Sideways moves. A cell that slides off a ledge steps aside here and drops in the fall that
// follows.
//
// A whole row first decides, as bits, which neighbors trade places. Trades that share a cell are
// thinned out, and the rest are applied to each plane in one go.
#include "rules/intent.h"
#include "rules/level.h"
#include "rules/tumble.h"

// Which cells of one chunk's row take the cell on their left, and which the one on their right.
typedef struct takes {
    uint64_t from_left, from_right;
} takes;

// Of two trades that share a cell, the one on the favored side goes ahead.
ASH_INLINE takes settle_trades(const uint64_t *trades, bool favor_left) {
    const uint64_t own = trades[0], next = trades[1];
    const uint64_t kept = own & ~(favor_left ? own << 1 | trades[-1] >> 63 : own >> 1 | next << 63);
    const uint64_t next_kept = next & ~(favor_left ? own >> 63 : next >> 1);
    return (takes){kept, kept >> 1 | next_kept << 63};
}

// Applies the trades of adjoining chunks to a group of planes. Each vector's left neighbors are
// loaded before the vector to its left is stored.
ASH_INLINE void shift_planes(uint8_t *const *planes, int plane_count, ptrdiff_t at,
                             const takes *chunks, int chunk_count) {
    uint8_t *row[PLANE_CORE_COUNT];
    vec left[PLANE_CORE_COUNT];
    ASH_UNROLLED
    for (int p = 0; p < plane_count; p++) {
        row[p] = planes[p] + at;
        left[p] = vec_load(row[p] - 1);
    }
    for (int x = 0; x < chunk_count * CHUNK_WIDTH; x += VEC_LANES) {
        const takes *chunk = &chunks[x / CHUNK_WIDTH];
        const mask from_left = mask_from_bits(chunk->from_left >> x % CHUNK_WIDTH);
        const mask from_right = mask_from_bits(chunk->from_right >> x % CHUNK_WIDTH);
        ASH_UNROLLED
        for (int p = 0; p < plane_count; p++) {
            const vec others =
                vec_select(from_right, vec_load(row[p] + x + 1), vec_load(row[p] + x));
            const vec shifted = vec_select(from_left, left[p], others);
            left[p] = vec_load(row[p] + x + VEC_LANES - 1);
            vec_store(row[p] + x, shifted);
        }
    }
}

static void shift_chunks(const ash_sweep *sweep, int end_column, const takes *chunks, int count) {
    const ash_grid *grid = sweep->grid;
    const ptrdiff_t at = sweep->row + (ptrdiff_t)(end_column - count) * CHUNK_WIDTH;
    shift_planes(grid->plane, PLANE_CORE_COUNT, at, chunks, count);
    for (int p = PLANE_CORE_COUNT; p < grid->plane_count; p++)
        shift_planes(grid->plane + p, 1, at, chunks, count);
}

// A cell that steps past an open side trades with padding that is never written, and so is gone.
static void apply_trades(ash_sweep *sweep, const uint8_t *columns, int count, bool favor_left) {
    uint64_t *const trades = sweep->trades + 1;
    takes run[MAX_CHUNK_COLUMNS];
    int run_length = 0, run_end = 0;
    for (int i = 0; i < count; i++) {
        const int column = columns[i], inside = sweep->grid->width - column * CHUNK_WIDTH;
        takes chunk = settle_trades(trades + column, favor_left);
        if (inside < CHUNK_WIDTH) chunk.from_left &= ((uint64_t)1 << inside) - 1;
        if (!(chunk.from_left | chunk.from_right)) continue;
        if (run_length && column != run_end) {
            shift_chunks(sweep, run_end, run, run_length);
            run_length = 0;
        }
        run[run_length++] = chunk;
        run_end = column + 1;
    }
    if (run_length) shift_chunks(sweep, run_end, run, run_length);
    for (int i = 0; i < count; i++) trades[columns[i]] = trades[columns[i] + 1] = 0;
}

static void note_splashes(ash_sweep *sweep, uint64_t bits, int x) {
    while (bits) sweep_note_launch(sweep, x + take_lowest_bit(&bits), 0);
}

// Returns whether any cell steps aside.
static bool follow_intents(ash_sweep *sweep, const ash_row_plan *plan, ash_handovers *handovers) {
    uint64_t *const trades = sweep->trades + 1;
    uint64_t any_step = 0;
    for (int i = 0; i < plan->count; i++) {
        const ash_intent *intent = &plan->intents[i];
        const int column = plan->columns[i], x = column * CHUNK_WIDTH;
        const uint64_t left = intent->steps[LEFTWARDS] & ~intent->tumbles[LEFTWARDS];
        const uint64_t right = intent->steps[RIGHTWARDS] & ~intent->tumbles[RIGHTWARDS];
        trades[column] |= left | right << 1;
        trades[column + 1] = right >> 63;
        any_step |= left | right;
        if (!sweep_is_stirred(sweep, x) && intent->restless) sweep_stir(sweep, x);

        const uint64_t worth_a_look = sweep_is_stirred(sweep, x) ? intent->levels_now : UINT64_MAX;
        const uint64_t run_ends =
            (intent->run_ends[LEFTWARDS] | intent->run_ends[RIGHTWARDS]) & worth_a_look;
        if (!(run_ends | intent->sheets[LEFTWARDS] | intent->sheets[RIGHTWARDS] | intent->splashes |
              intent->tumbles[LEFTWARDS] | intent->tumbles[RIGHTWARDS]))
            continue;
        ASH_KERNEL(ash_level_plan)(sweep, x, run_ends, intent, handovers);
        note_splashes(sweep, intent->splashes, x);
        if (intent->tumbles[LEFTWARDS]) ash_tumble(sweep, x, intent->tumbles[LEFTWARDS], -1);
        if (intent->tumbles[RIGHTWARDS]) ash_tumble(sweep, x, intent->tumbles[RIGHTWARDS], 1);
    }
    return any_step != 0;
}

void ASH_KERNEL(ash_slide_row)(ash_sweep *sweep) {
    ash_intent intents[MAX_CHUNK_COLUMNS];
    ash_row_plan plan = {sweep->columns, sweep->column_count, sweep_key(sweep, FOR_SLIDING),
                         intents};
    uint8_t with_far_ends[MAX_CHUNK_COLUMNS];
    if (plan.count < sweep->grid->chunks.column_count) {
        const ash_columns reached = ASH_KERNEL(ash_level_reach)(sweep);
        plan.count = columns_list(&reached, with_far_ends);
        plan.columns = with_far_ends;
    }
    if (ASH_KERNEL(ash_plan_flow)(sweep, &plan)) ASH_KERNEL(ash_plan_drift)(sweep, &plan);
    if (sweep->rules->wind) ASH_KERNEL(ash_plan_wind)(sweep, &plan);

    ash_handovers handovers = {
        .from = sweep->scratch->places[0], .to = sweep->scratch->places[1], .key = ~plan.key};
    const bool favor_left = plan.key >> 63;
    if (follow_intents(sweep, &plan, &handovers))
        apply_trades(sweep, plan.columns, plan.count, favor_left);
    if (handovers.count) ASH_KERNEL(ash_level_apply)(sweep, &handovers, favor_left);
}
