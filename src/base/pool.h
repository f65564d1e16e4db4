// The library's own threads.
//
// A tick is three bursts of about 100 microseconds. The common pools make the caller wait until
// every thread has checked in, which costs a whole time slice whenever another program holds a
// processor. Here the caller takes whatever tasks nobody has started, and waits only for those that
// are under way.
#pragma once

#include "ashfall/base.h"

typedef struct ash_pool ash_pool;

int ash_processor_count(void);

// `threads` counts the caller. NULL if there is no memory, or the threads cannot start.
ash_pool *ash_pool_create(int threads, const ash_allocator *allocator);
void ash_pool_destroy(ash_pool *pool);

// An ash_job_system's `run`, with the pool as its context.
void ash_pool_run(void (*task)(void *data, int index), void *data, int count, void *context);
