#include "base/jobs.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stdatomic.h>

#ifdef ASH_THREADS
#include <pthreadpool.h>

typedef struct pool_call {
    void (*task)(void *data, int index);
    void *data;
} pool_call;

static void run_pool_task(void *context, size_t index) {
    const pool_call *call = context;
    call->task(call->data, (int)index);
}

static void run_on_pool(void (*task)(void *data, int index), void *data, int count, void *pool) {
    pool_call call = {task, data};
    pthreadpool_parallelize_1d(pool, run_pool_task, &call, (size_t)count, 0);
}
#endif

ash_status ash_jobs_init(ash_jobs *jobs, int threads, ash_job_system system, ash_error *error) {
    *jobs = (ash_jobs){.system = system, .threads = 1};
    if (threads < 0 || threads > ASH_MAX_THREADS)
        return ash_fail(error, ASH_ERROR_LIMIT, "threads must be from 0 to %d, not %d",
                        ASH_MAX_THREADS, threads);
    if (system.run) {
        jobs->threads = threads ? threads : ASH_MAX_THREADS;
        return ASH_OK;
    }
#ifdef ASH_THREADS
    if (threads == 1) return ASH_OK;
    jobs->pool = pthreadpool_create((size_t)threads);
    if (!jobs->pool) return ash_fail(error, ASH_ERROR_MEMORY, "cannot start threads");
    jobs->system = (ash_job_system){run_on_pool, jobs->pool};
    jobs->threads = min_int((int)pthreadpool_get_threads_count(jobs->pool), ASH_MAX_THREADS);
#endif
    return ASH_OK;
}

void ash_jobs_free(ash_jobs *jobs) {
#ifdef ASH_THREADS
    if (jobs->pool) pthreadpool_destroy(jobs->pool);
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
    for (int item; (item = atomic_fetch_add(&work->next_item, 1)) < work->count;)
        work->job(work->data, item, worker);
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
