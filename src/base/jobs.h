// Spreading independent items of work over threads: the game's job system, or a pool of our own.
#pragma once

#include "ashfall/base.h"

#include <stdatomic.h>

typedef struct ash_jobs {
    ash_job_system system;
    int threads;
    void *pool; // Ours, when the caller brought no system and wants more than one thread.
} ash_jobs;

// `threads` is from 0, for one for each processor, to ASH_MAX_THREADS.
ash_status ash_jobs_init(ash_jobs *jobs, int threads, ash_job_system system,
                         const ash_allocator *allocator, ash_error *error);
void ash_jobs_free(ash_jobs *jobs);

// No two calls that overlap in time get the same `worker`, which is below `threads`.
typedef void ash_job(void *data, int item, int worker);

// Runs every item below `count` on at most `workers` threads, and returns when all are done.
// Items start in order, so one may wait for an earlier one. Waking a thread takes microseconds, so
// pass 1 for small work.
void ash_jobs_run(const ash_jobs *jobs, int workers, ash_job *job, void *data, int count);

// Waits until an earlier item, which is under way, has brought `progress` to `needed`.
void ash_jobs_wait(atomic_int *progress, int needed);
