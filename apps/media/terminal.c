#include "media/terminal.h"

#include "media/fail.h"
#include "media/picture.h"
#include "media/progress.h"
#include "media/screen.h"
#include "media/signals.h"
#include "media/tty.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KEY_ESCAPE = 0x1B, CAPTION_SECONDS = 3, MAX_CAPTION = 256 };

typedef struct view {
    frame_source *source;
    timeline time;
    bool true_color;
    tty terminal;
    screen display;
    picture frame, fitted;
    int64_t frames_done;
    bool paused, done;
    double caption_until;
    char caption[MAX_CAPTION]; ///< As it was last sent; empty if it is not showing.
} view;

bool require_terminal(const char *instead, ash_error *error) {
    return isatty(STDOUT_FILENO) ||
           fail(error, ASH_ERROR_ARGUMENT, "the output is not a terminal; %s", instead);
}

static bool fit_terminal(view *v, ash_error *error) {
    int columns;
    int rows;
    tty_size(&columns, &rows);
    v->caption[0] = '\0';
    return screen_reset(&v->display, columns, rows, v->true_color, error) &&
           picture_reset(&v->fitted, columns, 2 * rows, error) &&
           v->source->fit(v->source, columns, 2 * rows, error);
}

static bool handle_signals(view *v, ash_error *error) {
    if (take_signal(SIGTSTP)) {
        tty_restore(&v->terminal);
        signal(SIGTSTP, SIG_DFL);
        raise(SIGTSTP);
        watch_signal(SIGTSTP);
    }
    if (stop_requested()) return true;
    const bool reacquire = take_signal(SIGCONT) || !v->terminal.acquired;
    if (reacquire && !tty_acquire(&v->terminal, error)) return false;
    return !(take_signal(SIGWINCH) || reacquire) || fit_terminal(v, error);
}

static bool advance(view *v, ash_error *error) {
    if (v->paused) return true;
    int64_t step = timeline_steps_after(v->time, v->frames_done++);
    for (; step < timeline_steps_after(v->time, v->frames_done); step++)
        if (!v->source->step(v->source, error)) return false;
    return true;
}

static bool draw_caption(view *v, bool wanted) {
    char text[MAX_CAPTION - 48];
    snprintf(text, sizeof text, " q quit  p %s  r restart  %s", v->paused ? "resume" : "pause",
             v->source->caption);
    char line[MAX_CAPTION] = "";
    if (wanted)
        snprintf(line, sizeof line, "\033[H\033[38;5;250;48;5;234m\033[K%.*s", v->display.columns,
                 text);
    if (!strcmp(line, v->caption)) return true;
    memcpy(v->caption, line, sizeof line);
    return tty_write(line, strlen(line));
}

static bool draw(view *v, ash_error *error) {
    if (!picture_paint(&v->frame, v->source, error)) return false;
    picture_fit(&v->frame, &v->fitted);
    const bool captioned = v->paused || seconds_now() < v->caption_until;
    const size_t count = screen_draw(&v->display, &v->fitted, captioned ? 1 : 0);
    return (tty_write(v->display.bytes, count) && draw_caption(v, captioned)) ||
           fail_to_write(error, "to the terminal");
}

static bool press(view *v, int key, ash_error *error) {
    v->caption_until = seconds_now() + CAPTION_SECONDS;
    if (key >= 'A' && key <= 'Z') key += 'a' - 'A';
    switch (key) {
    case TTY_CLOSED:
    case KEY_ESCAPE:
    case 'q': v->done = true; return true;
    case 'p': v->paused = !v->paused; return true;
    case 'r': v->frames_done = 0; return v->source->rewind(v->source, error);
    default: return v->source->press(v->source, key, error);
    }
}

// Keys are read even when the frame is late, or a slow terminal could not be quit.
static bool take_keys_until(view *v, double deadline, ash_error *error) {
    int key;
    do {
        key = tty_wait_for_key(&v->terminal, deadline - seconds_now());
        if (key != TTY_NO_KEY && !press(v, key, error)) return false;
    } while (!v->done && !stop_requested() && (key != TTY_NO_KEY || seconds_now() < deadline));
    return true;
}

static bool play(view *v, ash_error *error) {
    const double period = 1.0 / v->time.fps;
    double deadline = seconds_now();
    while (!v->done && v->frames_done < timeline_frames(v->time)) {
        if (!handle_signals(v, error)) return false;
        if (stop_requested()) break;
        // After a late frame, the schedule restarts from now and does not try to catch up.
        const double now = seconds_now();
        deadline = (now > deadline + period ? now : deadline) + period;
        if (!advance(v, error) || !draw(v, error) || !take_keys_until(v, deadline, error))
            return false;
    }
    return true;
}

bool show_in_terminal(frame_source *source, const terminal_def *def, ash_error *error) {
    view v = {
        .source = source,
        .time = def->time,
        .true_color = def->colors ? def->colors > 256 : tty_has_true_color(),
        .caption_until = seconds_now() + CAPTION_SECONDS,
    };
    catch_stop_signals();
    watch_signal(SIGTSTP);
    watch_signal(SIGCONT);
    watch_signal(SIGWINCH);
    const bool played = play(&v, error);
    tty_restore(&v.terminal);
    screen_free(&v.display);
    free(v.frame.pixels);
    free(v.fitted.pixels);
    return played;
}
