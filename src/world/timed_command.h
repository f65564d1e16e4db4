// A command with its time, kept in a block that the schedule, snapshots and a recording share.
#pragma once

#include "base/blocks.h"
#include "world/command_table.h"

#include <string.h>

// Leaves room to add two ticks without overflow. A scene file can state any tick up to here.
#define LAST_TICK ((int64_t)1e15)

typedef struct ash_timed_command {
    ash_command command;
    ash_timing timing;
    // An early command runs as soon as the world reaches its tick, as a call between two steps
    // does. The others wait for the next step to begin.
    bool early;
} ash_timed_command;

// A command is some 400 bytes, and nearly all are at their defaults. So one that is kept is packed:
// a mask with a bit for each of its words that differs, and then those. Padding may differ
// too, so packing the same command again may take more words.
enum {
    COMMAND_WORDS = sizeof(ash_command) / sizeof(uint64_t),
    MASK_WORDS = (COMMAND_WORDS + 63) / 64,
    MOST_PACKED_WORDS = MASK_WORDS + COMMAND_WORDS
};

// Both return how many words the packed form has. Pointers are copied, and not what they point to.
size_t ash_command_pack(const ash_command *command, uint64_t *packed);
size_t ash_command_unpack(const uint64_t *packed, ash_command *command);

// The bytes of a command's block. What the command points to follows it.
typedef struct ash_packed_timed_command {
    ash_timing timing;
    bool early;
    uint64_t packed_command[];
} ash_packed_timed_command;

static inline const ash_packed_timed_command *packed_in(const ash_block *block) {
    return block_bytes(block);
}

ash_timed_command ash_timed_command_unpack(const ash_block *block);

// Copies a command that has been checked, with all that it points to. What it does not read is left
// at its default, so that it is the same however it was written down. NULL if memory runs out.
ash_block *ash_timed_command_pack(ash_block_heap *heap, const ash_timed_command *timed);

// For going through a stamp's materials: the next index after `at`, but past cells that only
// repeat.
static inline size_t stamp_skip_repeats(const ash_material *cells, size_t at, size_t end) {
    enum { STRIDE = 8 };
    while (at + STRIDE < end && !memcmp(cells + at, cells + at + 1, STRIDE * sizeof *cells))
        at += STRIDE;
    return at + 1;
}
