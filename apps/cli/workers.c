#include "cli/workers.h"

#include <unistd.h>

// Called with the lock held.
static void drain(workers *crew) {
    while (crew->unclaimed) {
        const int index = --crew->unclaimed;
        pthread_mutex_unlock(&crew->lock);
        crew->task(crew->data, index);
        pthread_mutex_lock(&crew->lock);
        if (--crew->unfinished == 0) pthread_cond_signal(&crew->work_done);
    }
}

static void *work(void *context) {
    workers *crew = context;
    pthread_mutex_lock(&crew->lock);
    for (drain(crew); !crew->stopping; drain(crew))
        pthread_cond_wait(&crew->work_came, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static void run(void (*task)(void *data, int index), void *data, int count, void *context) {
    workers *crew = context;
    pthread_mutex_lock(&crew->lock);
    crew->task = task;
    crew->data = data;
    crew->unclaimed = crew->unfinished = count;
    for (int i = 1; i < count; i++) pthread_cond_signal(&crew->work_came);
    drain(crew);
    while (crew->unfinished) pthread_cond_wait(&crew->work_done, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

void workers_start(workers *crew, int count) {
    *crew = (workers){.count = 1,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .work_came = PTHREAD_COND_INITIALIZER,
                      .work_done = PTHREAD_COND_INITIALIZER};
    const long wanted = count ? count : sysconf(_SC_NPROCESSORS_ONLN);
    while (crew->count < wanted && crew->count < ASH_MAX_THREADS &&
           pthread_create(&crew->threads[crew->count], NULL, work, crew) == 0)
        crew->count++;
}

void workers_stop(workers *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->stopping = true;
    pthread_cond_broadcast(&crew->work_came);
    pthread_mutex_unlock(&crew->lock);
    for (int i = 1; i < crew->count; i++) pthread_join(crew->threads[i], NULL);
}

ash_job_system workers_job_system(workers *crew) {
    return (ash_job_system){run, crew};
}
