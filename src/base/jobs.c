#include "base/jobs.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/numbers.h"
#include "base/pool.h"

#ifdef ASH_THREADS
#include "base/threads.h"
#endif

// Spins for about as long as a normal wait. After that, the other thread was likely preempted.
enum { SPINS_BEFORE_YIELD = 1 << 16 };

ash_status ash_jobs_init(ash_jobs *jobs, int threads, ash_job_system system,
                         const ash_allocator *allocator, ash_error *error) {
    *jobs = (ash_jobs){.system = system, .threads = 1};
    if (threads < 0 || threads > ASH_MAX_THREADS)
        return ash_fail(error, ASH_ERROR_LIMIT, "threads must be from 0 to %d, not %d",
                        ASH_MAX_THREADS, threads);
    if (system.run) {
        jobs->threads = threads ? threads : ASH_MAX_THREADS;
        return ASH_OK;
    }
#ifdef ASH_THREADS
    jobs->threads = threads ? threads : clamp_int(ash_processor_count(), 1, ASH_MAX_THREADS);
    if (jobs->threads == 1) return ASH_OK;
    jobs->pool = ash_pool_create(jobs->threads, allocator);
    if (!jobs->pool) return ash_fail(error, ASH_ERROR_MEMORY, "cannot start threads");
    jobs->system = (ash_job_system){ash_pool_run, jobs->pool};
#else
    (void)allocator;
#endif
    return ASH_OK;
}

void ash_jobs_free(ash_jobs *jobs) {
#ifdef ASH_THREADS
    ash_pool_destroy(jobs->pool);
#endif
    jobs->pool = NULL;
}

typedef struct batch {
    ash_job *job;
    void *data;
    int count;
    atomic_int next_item;
} batch;

static void drain(void *data, int worker) {
    batch *work = data;
    const uint64_t host_mode = float_mode_enter();
    for (int item; (item = atomic_fetch_add(&work->next_item, 1)) < work->count;)
        work->job(work->data, item, worker);
    float_mode_leave(host_mode);
}

void ash_jobs_run(const ash_jobs *jobs, int workers, ash_job *job, void *data, int count) {
    workers = min_int(min_int(workers, jobs->threads), count);
    if (workers <= 1) {
        for (int item = 0; item < count; item++) job(data, item, 0);
        return;
    }
    batch work = {.job = job, .data = data, .count = count};
    jobs->system.run(drain, &work, workers, jobs->system.context);
}

void ash_jobs_wait(atomic_int *progress, int needed) {
    for (int spins = 0; atomic_load(progress) < needed; spins += spins < SPINS_BEFORE_YIELD) {
#ifdef ASH_THREADS
        if (spins == SPINS_BEFORE_YIELD) thread_yield();
#endif
    }
}
