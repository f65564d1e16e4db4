// Running 60 ticks a second at any frame rate.
#pragma once

#include "sandbox/sandbox.h"

typedef struct frame_clock {
    bool running, hidden;
    double now;               // The time of the last frame, in milliseconds.
    double tick_fraction;     // The fraction of a tick that has passed and not been run.
    double tick_ms, paint_ms; // Moving averages, for the overlay.
} frame_clock;

void run_tick(sandbox *box);
void run_due_ticks(sandbox *box, double now);
