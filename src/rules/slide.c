// Sideways moves. All of a band's moves are planned from the same cells before any is made. A cell
// that slides off a ledge steps aside here, and drops in the fall that follows.
#include "rules/level.h"
#include "rules/queue_sizes.h"
#include "rules/side_moves.h"
#include "rules/splash.h"
#include "rules/tumble.h"

// The chunk rows that may have a sideways move. `heavy` rows hold powder or liquid that is not
// falling straight down. Gas is split into even and odd rows, which move on alternate ticks.
typedef struct busy_rows {
    ash_queue heavy, gas[2];
} busy_rows;

ASH_INLINE void sort_row(const ash_sweep *sweep, int row, const uint8_t *columns, int count,
                         ash_queue *heavy, ash_queue *gas) {
    const ash_grid *grid = sweep->grid;
    const ptrdiff_t at = sweep_index(sweep, row * PLACE_ROW);
    // With one thread, the fall has prefetched the band that is swept next.
    const ptrdiff_t ahead = sweep->rules->is_shared * (2 * CHUNK_HEIGHT * grid->stride);
    const uint8_t *ranks = grid->plane[PLANE_RANK] + at, *motions = grid->plane[PLANE_MOTION] + at;
    for (int i = 0; i < count; i++) {
        const int x = columns[i] * CHUNK_WIDTH;
        if (ahead) {
            ASH_UNROLLED
            for (int p = 0; p < PLANE_CORE_COUNT; p++)
                __builtin_prefetch(grid->plane[p] + at - ahead + x, 0, 2);
        }
        uint64_t heavy_bits = 0, gas_bits = 0;
        EACH_VECTOR(lane) {
            const vec rank = vec_load(ranks + x + lane);
            const vec pace = vec_load(motions + x + lane) & (MOTION_SPEED | MOTION_GLIDE);
            heavy_bits |= mask_bits(lanes_fall(rank) & ~lanes_within(pace, 1, SPEED_MOST)) << lane;
            gas_bits |= mask_bits(vec_under(rank, RANK_AIR)) << lane;
        }
        queue_add(heavy, heavy_bits, row * PLACE_ROW + x);
        queue_add(gas, gas_bits, row * PLACE_ROW + x);
    }
}

static busy_rows find_busy_rows(const ash_sweep *sweep, ash_queue_word **spare) {
    const int most = CHUNK_HEIGHT * sweep->grid->chunks.column_count;
    ash_queue heavy = queue_make(spare, most);
    busy_rows busy = {.gas = {queue_make(spare, most / 2), queue_make(spare, most / 2)}};
    ash_run_reach reach;
    ASH_KERNEL(ash_run_reach_begin)(sweep, &reach);
    for (int row = 0; row < sweep->row_count; row++) {
        const bool further = reach.edge_count && ASH_KERNEL(ash_run_reach_row)(sweep, row, &reach);
        ash_queue gas = busy.gas[row % 2];
        sort_row(sweep, row, further ? reach.columns : sweep->columns,
                 further ? reach.column_count : sweep->column_count, &heavy, &gas);
        busy.gas[row % 2] = gas;
    }
    busy.heavy = heavy;
    return busy;
}

static ash_side_moves make_move_queues(const ash_sweep *sweep, const busy_rows *busy,
                                       ash_queue_word **spare) {
    const int heavy = queue_words(busy->heavy),
              gas = queue_words(busy->gas[0]) + queue_words(busy->gas[1]);
    ash_side_moves moves;
    moves.stepping =
        queue_make(spare, STEPPING_WORDS * CHUNK_HEIGHT * sweep->grid->chunks.column_count +
                              QUEUE_SLACK_WORDS);
    moves.run_ends = queue_make(spare, RUN_END_WORDS * (heavy + gas));
    moves.sheets = queue_make(spare, SHEET_WORDS * heavy);
    moves.tumbles = queue_make(spare, TUMBLE_WORDS * heavy);
    moves.splashes = queue_make(spare, SPLASH_WORDS * heavy);
    moves.jets = queue_make(spare, JETS_PER_CHUNK * sweep->grid->chunks.column_count);
    return moves;
}

void ASH_KERNEL(ash_slide)(ash_sweep *sweep) {
    ash_queue_word *spare = sweep->scratch->words;
    const busy_rows busy = find_busy_rows(sweep, &spare);
    ash_side_moves moves = make_move_queues(sweep, &busy, &spare);
    sweep->work->busy_rows =
        queue_words(busy.heavy) + queue_words(busy.gas[0]) + queue_words(busy.gas[1]);
    const int gas_turn = !(sweep->rules->tick & 1);
    ASH_KERNEL(ash_plan_flow)(sweep, busy.heavy, spare, &moves);
    ASH_KERNEL(ash_plan_drift)(sweep, busy.gas[gas_turn], true, &moves);
    ASH_KERNEL(ash_plan_drift)(sweep, busy.gas[!gas_turn], false, &moves);

    const int level_swaps = ASH_KERNEL(ash_level_plan)(sweep, &moves);
    ASH_KERNEL(ash_take_steps)(sweep, moves.stepping, spare);
    ASH_KERNEL(ash_level_apply)(sweep, level_swaps);
    ASH_KERNEL(ash_tumble)(sweep, moves.tumbles);
    ash_splash(sweep, moves.splashes);
    ash_emit_jets(sweep, moves.jets);
}
