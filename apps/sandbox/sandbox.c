// Creating and destroying a sandbox, and running its frames.
#include "sandbox/autosave.h"
#include "sandbox/classic_fire.h"
#include "sandbox/clock.h"
#include "sandbox/marks.h"
#include "sandbox/message.h"
#include "sandbox/open.h"
#include "sandbox/output.h"
#include "sandbox/picture.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"
#include "sandbox/values.h"

#include <stdlib.h>

sandbox *sandbox_create(int threads) {
    sandbox *box = calloc(1, sizeof *box);
    if (!box) return NULL;
    box->threads = min_int(max_int(threads, 0), ASH_MAX_THREADS);
    box->camera = (camera){.stage = {960, 540}, .pixel_ratio = 1};
    box->classic.def = ash_default_fire_def();
    box->classic.source_on = true;
    box->radius = 5;
    box->speed = 1;
    box->request = -1;
    box->autosave.retry_at = INFINITY;
    box->slider_edit.time = -INFINITY;
    if (sandbox_open_scene(box, 0)) return box;
    sandbox_destroy(box);
    return NULL;
}

void sandbox_destroy(sandbox *box) {
    if (!box) return;
    undo_step_free(&box->stroke.before);
    history_clear(&box->history);
    level_release(box->level);
    ash_fire_destroy(box->classic.fire);
    free(box->classic.mask);
    free(box->classic.fuel);
    free(box->classic.fuel_before);
    free_attachments(box);
    free_autosaves(box);
    free_output(box);
    free_clip(box);
    piece_free(box->selection.clipboard);
    piece_free(box->selection.dragged);
    ash_scene_destroy(box->editor.base);
    free(box->picture.pixels);
    free(box);
}

void sandbox_resize(sandbox *box, double width, double height, double pixel_ratio) {
    camera_resize(&box->camera, (point){width, height}, pixel_ratio);
    box->news |= NEW_VIEW;
}

void sandbox_set_visible(sandbox *box, bool visible) {
    box->clock.hidden = !visible;
    box->clock.running = false;
    if (!visible) {
        sandbox_release_input(box);
        box->autosave.retry_at = -INFINITY; // The sandbox may be closing, so retry now.
    }
    box->news |= SANDBOX_NEW_STATUS;
}

int sandbox_frame(sandbox *box, double now) {
    run_due_ticks(box, now);
    if (!box->clock.hidden) expire_message(box);
    classic_fire_fit_stage(box);
    autosave_if_due(box);
    update_picture(box);
    record_clip(box);
    if (box->news) {
        make_marks(box);
        write_status(box);
    }
    const int news = box->news;
    box->news = 0;
    return news;
}

double sandbox_wait(const sandbox *box) {
    const frame_clock *clock = &box->clock;
    if (box->news) return 0;
    double next = autosave_time(box);
    // A brief stroke and a slider edit time out, and the clock advances only on a frame.
    if (box->stroke.active && stroke_is_brief(box))
        next = fmin(next, box->stroke.began + BRIEF_STROKE_MS);
    if (slider_edit_is_open(box)) next = fmin(next, box->slider_edit.time + SLIDER_EDIT_MS);
    if (box->classic.fire) next = fmin(next, box->classic.refit_at);
    if (!clock->hidden && box->message.text[0]) next = fmin(next, box->message.until);
    if (!clock->hidden && !box->paused)
        next = fmin(next, clock->now + (1 - clock->tick_fraction) * 1000 / ASH_TICKS_PER_SECOND /
                                           box->speed);
    return next == INFINITY ? -1 : fmax(next - clock->now, 0);
}

const uint8_t *sandbox_picture(const sandbox *box) {
    return box->picture.pixels;
}

const double *sandbox_marks(const sandbox *box) {
    return box->marks[0];
}
