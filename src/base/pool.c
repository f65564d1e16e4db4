#define _GNU_SOURCE
#include "base/pool.h"

#include "base/memory.h"
#include "base/threads.h"

#include <stdatomic.h>

// Enough to bridge the gaps within a tick, and far less than the time between two frames.
enum { YIELDS_BEFORE_SLEEP = 400, SPINS_BEFORE_YIELD = 1 << 19 };

struct ash_pool {
    void (*task)(void *data, int index);
    void *data;
    atomic_int unclaimed, unfinished, sleepers;
    atomic_bool closing;
    thread_lock lock;
    thread_signal wake;
    ash_allocator allocator;
    int worker_count;
    thread_handle workers[ASH_MAX_THREADS];
};

int ash_processor_count(void) {
#if defined(_WIN32)
    return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
#elif defined(__linux__)
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

static bool run_one_task(ash_pool *pool) {
    int left = atomic_load(&pool->unclaimed);
    while (left > 0 && !atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
    if (left == 0) return false;
    pool->task(pool->data, left - 1);
    atomic_fetch_sub(&pool->unfinished, 1);
    return true;
}

static void sleep_until_needed(ash_pool *pool) {
    lock_acquire(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    if (!atomic_load(&pool->unclaimed) && !atomic_load(&pool->closing))
        signal_wait(&pool->wake, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    lock_release(&pool->lock);
}

static void wake_sleepers(ash_pool *pool) {
    if (!atomic_load(&pool->sleepers)) return;
    lock_acquire(&pool->lock);
    signal_wake_all(&pool->wake);
    lock_release(&pool->lock);
}

static thread_result work(void *context) {
    ash_pool *pool = context;
    for (int idle = 0; !atomic_load(&pool->closing); idle++) {
        if (run_one_task(pool)) {
            idle = 0;
        } else if (idle < YIELDS_BEFORE_SLEEP) {
            thread_yield();
        } else {
            sleep_until_needed(pool);
            idle = 0;
        }
    }
    return 0;
}

void ash_pool_run(void (*task)(void *data, int index), void *data, int count, void *context) {
    ash_pool *pool = context;
    pool->task = task;
    pool->data = data;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    wake_sleepers(pool);
    while (run_one_task(pool)) continue;
    // Yielding at once would hand this processor to another program for a whole time slice.
    for (int spins = 0; atomic_load(&pool->unfinished); spins++)
        if (spins > SPINS_BEFORE_YIELD) thread_yield();
}

ash_pool *ash_pool_create(int threads, const ash_allocator *allocator) {
    ash_pool *pool = ash_allocate(allocator, 1, sizeof *pool);
    if (!pool) return NULL;
    *pool =
        (ash_pool){.lock = THREAD_LOCK_INIT, .wake = THREAD_SIGNAL_INIT, .allocator = *allocator};
    for (; pool->worker_count < threads - 1; pool->worker_count++) {
        if (thread_start(&pool->workers[pool->worker_count], work, pool)) continue;
        ash_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void ash_pool_destroy(ash_pool *pool) {
    if (!pool) return;
    atomic_store(&pool->closing, true);
    wake_sleepers(pool);
    for (int i = 0; i < pool->worker_count; i++) thread_join(pool->workers[i]);
    signal_destroy(&pool->wake);
    lock_destroy(&pool->lock);
    const ash_allocator allocator = pool->allocator;
    ash_release(&allocator, pool);
}
