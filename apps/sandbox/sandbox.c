// A sandbox's life, its frames and its messages.
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { MESSAGE_MS = 3000, ERROR_MS = 9000, MS_A_LETTER = 30 };

static void post(sandbox *box, bool is_error, const char *format, va_list values) {
    char words[sizeof box->message]; // The old message may be part of the new.
    write_words_from(words, sizeof words, format, values);
    memcpy(box->message, words, strlen(words) + 1);
    box->message_is_error = is_error;
    box->message_is_fresh = true;
    box->news |= SANDBOX_NEW_MESSAGE | SANDBOX_NEW_STATUS;
}

void say(sandbox *box, const char *format, ...) {
    va_list values;
    va_start(values, format);
    post(box, false, format, values);
    va_end(values);
}

bool complain(sandbox *box, const char *format, ...) {
    va_list values;
    va_start(values, format);
    post(box, true, format, values);
    va_end(values);
    return false;
}

void clear_message(sandbox *box) {
    if (box->message[0]) say(box, "%s", "");
}

void sandbox_report_error(sandbox *box, const char *words) {
    complain(box, "%s", words);
}

void *allocate(sandbox *box, size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) complain(box, OUT_OF_MEMORY);
    return memory;
}

// A message's time starts with the first frame that shows it.
static void age_message(sandbox *box) {
    if (box->message_is_fresh) {
        box->message_until = box->clock.now + (box->message_is_error ? ERROR_MS : MESSAGE_MS) +
                             (double)strlen(box->message) * MS_A_LETTER;
    } else if (box->clock.now >= box->message_until) {
        clear_message(box);
    }
    box->message_is_fresh = false;
}

sandbox *sandbox_create(int threads) {
    sandbox *box = calloc(1, sizeof *box);
    if (!box) return NULL;
    box->threads = smaller(larger(threads, 0), ASH_MAX_THREADS);
    box->camera = (camera){.stage = {960, 540}, .pixel_ratio = 1};
    box->burner.def = ash_default_fire_def();
    box->burner.lit = true;
    box->radius = 5;
    box->speed = 1;
    box->request = -1;
    box->autosave.retry_at = INFINITY;
    box->wind_edit.time = -INFINITY;
    if (sandbox_open_scene(box, 0)) return box;
    sandbox_destroy(box);
    return NULL;
}

void sandbox_destroy(sandbox *box) {
    if (!box) return;
    moment_drop(&box->stroke.before);
    history_clear(&box->history);
    level_release(box->level);
    ash_fire_destroy(box->burner.fire);
    free(box->burner.fuel);
    drop_attachments(box);
    drop_autosaves(box);
    drop_output(box);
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
        box->autosave.retry_at = -INFINITY; // This may be the last chance.
    }
    box->news |= SANDBOX_NEW_STATUS;
}

int sandbox_frame(sandbox *box, double now) {
    run_due_ticks(box, now);
    if (!box->clock.hidden) age_message(box);
    burner_follow_stage(box);
    autosave_if_due(box);
    update_picture(box);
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
    // These two end by the clock, which only a frame moves on.
    if (box->stroke.active && stroke_is_brief(box))
        next = fmin(next, box->stroke.began + BRIEF_STROKE_MS);
    if (wind_edit_is_open(box)) next = fmin(next, box->wind_edit.time + WIND_EDIT_MS);
    if (box->burner.fire) next = fmin(next, box->burner.refit_at);
    if (!clock->hidden && box->message[0]) next = fmin(next, box->message_until);
    if (!clock->hidden && !box->paused)
        next =
            fmin(next, clock->now + (1 - clock->owed) * 1000 / ASH_TICKS_PER_SECOND / box->speed);
    return next == INFINITY ? -1 : fmax(next - clock->now, 0);
}

const uint8_t *sandbox_picture(const sandbox *box) {
    return box->picture.pixels;
}

const double *sandbox_marks(const sandbox *box) {
    return box->marks[0];
}
