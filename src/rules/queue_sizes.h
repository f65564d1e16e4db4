// How much room the sweep's queues take, in queue words. A word holds one row of one chunk.
//
// Each rule reuses the same scratch memory, and ash_slide needs the most of it.
#pragma once

#include "rules/rules.h"

enum {
    HEADINGS = 2, // Cells that face left and cells that face right go in separate words.

    // For each busy row. A row may be busy twice: with powder or liquid, and with gas.
    BUSY_KINDS = 2,
    RUN_END_WORDS = 2 * HEADINGS, // Ends that are due to level, and ends that are not.

    // For each row that is busy with powder or liquid.
    SHEET_WORDS = HEADINGS,
    TUMBLE_WORDS = HEADINGS,
    SPLASH_WORDS = 1,
    FLOW_WORDS = 2, // The two queues of ash_plan_flow.

    // For each row with a cell that steps aside.
    STEPPING_WORDS = 1,
    INNER_SWAP_WORDS = 1,
    BOUNDARY_SWAP_WORDS = 2, // In its own chunk, and at the start of the next.
    SWAP_WORDS = 2 * INNER_SWAP_WORDS + BOUNDARY_SWAP_WORDS, // An optional plane copies the inner.

    // ash_plan_flow is done with its queues before ash_take_steps makes its own.
    QUEUE_WORDS_PER_ROW = BUSY_KINDS * (1 + RUN_END_WORDS) + SHEET_WORDS + TUMBLE_WORDS +
                          SPLASH_WORDS + STEPPING_WORDS +
                          (FLOW_WORDS > SWAP_WORDS ? FLOW_WORDS : SWAP_WORDS),
    QUEUE_WORDS_PER_CHUNK = CHUNK_HEIGHT * QUEUE_WORDS_PER_ROW + JETS_PER_CHUNK,

    // queue_add writes past a queue's end even when it adds nothing, and `stepping` can be full.
    QUEUE_SLACK_WORDS = 1,
};
