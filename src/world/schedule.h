// Commands that are still to come. They stay in the order they were given, which is state, and a
// heap finds the next, so that a long replay costs a tick nothing.
#pragma once

#include "world/timed_command.h"

typedef struct ash_schedule_slot {
    ash_block *timed; // NULL after its last run.
    int64_t tick;     // When it next runs.
} ash_schedule_slot;

typedef struct ash_schedule {
    ASH_ARRAY(ash_schedule_slot) all;
    ASH_ARRAY(size_t) heap;   // Indices into `all`, of the commands still to run.
    const ash_block *running; // The command that is being carried out, or NULL.
} ash_schedule;

// Retains the block. False if memory runs out.
bool ash_schedule_add(ash_schedule *schedule, const ash_block *timed,
                      const ash_allocator *allocator);

// The next command to run at this tick, or NULL; with `early`, only one marked early.
const ash_block *ash_schedule_due(const ash_schedule *schedule, int64_t tick, bool early);

// Moves the due command on to its next run, or drops it.
void ash_schedule_advance(ash_schedule *schedule);

// Carries out an ASH_COMMAND_STOP, which may be the running one.
void ash_schedule_stop(ash_schedule *schedule, const ash_command *stop);

// Goes through what is to come, in the order given and with the tick of its next run. `at` starts
// at 0.
bool ash_schedule_next(const ash_schedule *schedule, size_t *at, ash_timed_command *timed);

// The schedule as a block that shares what it can with `earlier`. NULL if memory runs out.
ash_block *ash_schedule_capture(const ash_schedule *schedule, ash_block_heap *heap,
                                const ash_block *earlier);

// Restoring needs the room that this makes. False if memory runs out.
bool ash_schedule_reserve(ash_schedule *schedule, const ash_block *kept,
                          const ash_allocator *allocator);
void ash_schedule_restore(ash_schedule *schedule, const ash_block *kept);

void ash_schedule_free(ash_schedule *schedule, const ash_allocator *allocator);
