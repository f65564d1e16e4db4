#include "sandbox/stopwatch.h"

#include <time.h>

double stopwatch_ms(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void add_time_sample(double *smoothed, double ms) {
    *smoothed = *smoothed > 0 ? *smoothed + (ms - *smoothed) / 20 : ms;
}
