#include "bodies/share.h"

// Bodies differ in size, so each thread takes several ranges.
enum { RANGES_A_THREAD = 16 };

typedef struct ranges {
    const ash_bodies *bodies;
    ash_body_task *task;
    size_t items, count;
} ranges;

static void run_range(void *data, int range, int worker) {
    (void)worker;
    const ranges *all = data;
    const size_t end = all->items * ((size_t)range + 1) / all->count;
    for (size_t item = all->items * (size_t)range / all->count; item < end; item++)
        all->task(all->bodies, item);
}

void ash_bodies_share(const ash_bodies *bodies, int threads, ash_body_task *task, size_t count) {
    ranges all = {bodies, task, count, threads > 1 ? (size_t)threads * RANGES_A_THREAD : 1};
    ash_jobs_run(bodies->env->jobs, threads, run_range, &all, (int)all.count);
}
