// Commands that are still to come, in a heap, so that a long replay costs a tick nothing.
#pragma once

#include "ashfall/commands.h"
#include "base/memory.h"

typedef struct ash_appointment {
    ash_command command; // A stamp's cells and colors belong to the schedule.
    ash_timing timing;   // `tick` is its next run.
    uint64_t order;
} ash_appointment;

typedef struct ash_schedule {
    ASH_ARRAY(ash_appointment) heap;
    uint64_t next_order;
} ash_schedule;

// False for want of memory.
bool ash_schedule_add(ash_schedule *schedule, const ash_command *command, ash_timing timing,
                      const ash_allocator *allocator);

// The next command to run at this tick, or NULL.
const ash_command *ash_schedule_due(const ash_schedule *schedule, int64_t tick);

// Moves the due command on to its next run, or drops it.
void ash_schedule_advance(ash_schedule *schedule, const ash_allocator *allocator);

void ash_schedule_free(ash_schedule *schedule, const ash_allocator *allocator);
