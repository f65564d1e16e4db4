// What the fires' tests share.
#pragma once

#include "ashfall/fire.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// Both kinds, in their default forms and then in their classic ones.
enum { DOOM, BLUR, CLASSIC_DOOM, CLASSIC_BLUR, VARIANT_COUNT };

typedef struct thread_task {
    pthread_t thread;
    void (*run)(void *data, int index);
    void *data;
    int index;
} thread_task;

static inline void *start_task(void *argument) {
    const thread_task *task = argument;
    task->run(task->data, task->index);
    return NULL;
}

// A thread for each task. Idle pools spin, and these tests keep many fires at once.
static inline void run_tasks(void (*run)(void *, int), void *data, int count, void *context) {
    (void)context;
    thread_task tasks[ASH_MAX_THREADS];
    for (int i = 0; i < count; i++) {
        tasks[i] = (thread_task){.run = run, .data = data, .index = i};
        assert_int_equal(pthread_create(&tasks[i].thread, NULL, start_task, &tasks[i]), 0);
    }
    for (int i = 0; i < count; i++) pthread_join(tasks[i].thread, NULL);
}

static inline ash_fire_def fire_def(int variant, int width, int height) {
    ash_fire_def def = ash_default_fire_def();
    def.kind = variant % 2 ? ASH_FIRE_BLUR : ASH_FIRE_DOOM;
    def.classic = variant >= CLASSIC_DOOM;
    def.width = width;
    def.height = height;
    def.jobs.run = run_tasks;
    return def;
}

static inline ash_fire *new_fire(ash_fire_def def) {
    ash_error error;
    ash_fire *fire = ash_fire_create(&def, &error);
    if (!fire) fail_msg("%s", error.message);
    return fire;
}

static inline void run_steps(ash_fire *fire, int steps) {
    while (steps--) ash_fire_step(fire);
}

static inline size_t area_of(const ash_fire *fire) {
    const ash_fire_def def = ash_fire_get_def(fire);
    return (size_t)def.width * (size_t)def.height;
}

// The caller frees it.
static inline uint8_t *heat_of(const ash_fire *fire) {
    uint8_t *heat = malloc(area_of(fire));
    assert_int_equal(ash_fire_read_heat(fire, heat, (size_t)ash_fire_get_def(fire).width), ASH_OK);
    return heat;
}

static inline uint64_t hash_of(const ash_fire *fire) {
    uint8_t *heat = heat_of(fire);
    uint64_t hash = 0xCBF29CE484222325u;
    for (size_t i = 0, area = area_of(fire); i < area; i++)
        hash = (hash ^ heat[i]) * 0x100000001B3u;
    free(heat);
    return hash;
}

static inline double mean_heat(const ash_fire *fire, int x, int y, int width, int height) {
    uint8_t *heat = heat_of(fire);
    const int stride = ash_fire_get_def(fire).width;
    double sum = 0;
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++) sum += heat[row * stride + column];
    free(heat);
    return sum / (width * height);
}

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        const double got = (value);                                                                \
        if (!(got >= (low) && got <= (high)))                                                      \
            fail_msg("%s is %g, not from %g to %g", #value, got, (double)(low), (double)(high));   \
    } while (0)

static inline void assert_error(ash_status status, const ash_error *error, ash_status expected,
                                const char *part) {
    assert_int_equal(status, expected);
    assert_int_equal(error->status, expected);
    if (!strstr(error->message, part)) fail_msg("\"%s\" lacks \"%s\"", error->message, part);
}
