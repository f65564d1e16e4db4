// A job system whose threads sleep when they have nothing to do.
//
// The library's own pool spins between jobs, which is fastest when ticks come back to back. Between
// the frames of a live view that would keep every processor busy, and beside ffmpeg it would take
// its time. Here the caller works too, and never waits for a thread that has not woken yet.
#pragma once

#include <ashfall/base.h>

#include <pthread.h>

typedef struct workers {
    int count; ///< With the calling thread.
    pthread_t threads[ASH_MAX_THREADS];
    pthread_mutex_t lock;
    pthread_cond_t work_came, work_done;
    bool stopping;

    void (*task)(void *data, int index);
    void *data;
    int unclaimed, unfinished;
} workers;

/// `count` is 0 for one for each processor. It makes do with as many as the system gives.
void workers_start(workers *crew, int count);

void workers_stop(workers *crew);

ash_job_system workers_job_system(workers *crew);
