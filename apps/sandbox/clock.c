// When ticks are due.
#include "sandbox/state.h"

#include <time.h>

enum {
    LONGEST_FRAME_MS = 100, // A longer stall is not caught up on.
    TICKING_MS = 25,        // In a frame. A world that needs more slows down, and input does not.
};

double stopwatch_ms(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void note_time(double *smoothed, double ms) {
    *smoothed = *smoothed > 0 ? *smoothed + (ms - *smoothed) / 20 : ms;
}

void run_tick(sandbox *box) {
    const double started = stopwatch_ms();
    if (box->burner.fire) {
        burner_tick(box);
    } else {
        hero_tick(box);
        stroke_tick(box);
        if (ash_world_step(box->world) != ASH_OK) {
            box->paused = true;
            complain(box, "The world has run out of memory, and is paused.");
        }
        box->level->document->unsaved = true;
    }
    note_time(&box->clock.tick_ms, stopwatch_ms() - started);
    box->news |= NEW_VIEW;
}

void run_due_ticks(sandbox *box, double now) {
    frame_clock *clock = &box->clock;
    if (!isfinite(now)) return;
    const double passed = clamp(now - clock->now, 0, LONGEST_FRAME_MS);
    const bool was_running = clock->running;
    clock->now = now;
    // Input has no time of its own, and an idle sandbox's last frame may be long past.
    if (isnan(box->stroke.began)) box->stroke.began = now;
    if (isnan(box->wind_edit.time)) box->wind_edit.time = now;
    clock->running = !box->paused && !clock->hidden;
    if (!was_running || !clock->running) {
        // Half a tick from either neighbor, so that a 60 Hz display's jitter doubles or skips none.
        clock->owed = 0.5;
        return;
    }
    clock->owed += passed * ASH_TICKS_PER_SECOND / 1000 * box->speed;
    const double due = floor(clock->owed), until = stopwatch_ms() + TICKING_MS;
    clock->owed -= due;
    for (int i = 0; i < due && !box->paused && (!i || stopwatch_ms() < until); i++) run_tick(box);
}
