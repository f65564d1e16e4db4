#include "sandbox/clock.h"

#include "sandbox/character.h"
#include "sandbox/classic_fire.h"
#include "sandbox/focus.h"
#include "sandbox/message.h"
#include "sandbox/state.h"
#include "sandbox/stopwatch.h"
#include "sandbox/stroke.h"

enum {
    LONGEST_FRAME_MS = 100, // The ticks of a longer stall are skipped.
    TICK_BUDGET_MS = 25,    // Per frame. A heavier world slows down, so input stays responsive.
};

void run_tick(sandbox *box) {
    const double started = stopwatch_ms();
    if (box->classic.fire) {
        classic_fire_tick(box);
    } else {
        character_tick(box);
        focus_on_camera(box);
        stroke_tick(box);
        const ash_status status = ash_world_step(box->world);
        if (status) {
            box->paused = true;
            show_error(box, "The world %s, and is paused.",
                       status == ASH_ERROR_MEMORY ? "has run out of memory"
                                                  : "cannot read back a page");
        }
        character_report_death(box);
        follow_live_area(box);
        box->level->document->unsaved = true;
    }
    add_time_sample(&box->clock.tick_ms, stopwatch_ms() - started);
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
    if (isnan(box->slider_edit.time)) box->slider_edit.time = now;
    clock->running = !box->paused && !clock->hidden;
    if (!was_running || !clock->running) {
        // Starting halfway between ticks keeps a 60 Hz display's jitter from doubling or skipping
        // one.
        clock->tick_fraction = 0.5;
        return;
    }
    clock->tick_fraction += passed * ASH_TICKS_PER_SECOND / 1000 * box->speed;
    const double due = floor(clock->tick_fraction), until = stopwatch_ms() + TICK_BUDGET_MS;
    clock->tick_fraction -= due;
    for (int i = 0; i < due && !box->paused && (!i || stopwatch_ms() < until); i++) run_tick(box);
}
