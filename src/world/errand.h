// A command with its time, kept in a block that the schedule, snapshots and a recording share.
#pragma once

#include "ashfall/commands.h"
#include "base/blocks.h"

// Leaves room to add two ticks without overflow. A scene file can state any tick up to here.
#define LAST_TICK ((int64_t)1e15)

typedef struct ash_errand {
    ash_command command;
    ash_timing timing;
    // It runs as soon as the world reaches its tick, as a call between two steps does. The others
    // wait for the next step to begin.
    bool early;
} ash_errand;

// Copies a command that has been checked, with all that it points to. What it does not read is left
// at its default, so that it is the same however it was written down. NULL for want of memory.
ash_block *ash_errand_keep(ash_ledger *ledger, const ash_errand *errand);

static inline bool command_draws(const ash_command *command) {
    return command->kind == ASH_COMMAND_DRAW || command->kind == ASH_COMMAND_MAKE_BODY;
}

static inline const ash_errand *errand_in(const ash_block *block) {
    return block_bytes(block);
}
