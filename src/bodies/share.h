// Sharing a stage's work on many bodies among the threads.
#pragma once

#include "bodies/bodies.h"

// Work is counted in steps of about a nanosecond, such as one place of a picture takes.
enum { LEAST_WORK_A_THREAD = 8000 };

static inline int threads_for(const ash_bodies *bodies, size_t work) {
    const size_t worth = work / LEAST_WORK_A_THREAD, most = (size_t)bodies->env->jobs->threads;
    return (int)(worth < 1 ? 1 : worth < most ? worth : most);
}

// It must allocate nothing, and write nothing that the task for another item reads.
typedef void ash_body_task(const ash_bodies *bodies, size_t item);

// Runs a task for each item below `count`, in no fixed order.
void ash_bodies_share(const ash_bodies *bodies, int threads, ash_body_task *task, size_t count);
