#include "media/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };
static const double REDRAW_SECONDS = 0.1;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress progress_start(void) {
    const double now = seconds_now();
    return (progress){.started = now, .drawn = now, .wanted = isatty(STDERR_FILENO)};
}

void progress_show(progress *bar, double fraction) {
    if (!bar->wanted || fraction <= 0) return;
    const double now = seconds_now();
    if (now - bar->drawn < REDRAW_SECONDS) return;
    bar->drawn = now;
    bar->visible = true;
    char cells[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) cells[i] = i + 1 <= fraction * BAR_WIDTH ? '#' : '.';
    const long long left = (long long)((now - bar->started) * (1 - fraction) / fraction + 0.5);
    fprintf(stderr, "\r[%s] %3d%%  %lld:%02lld left\033[K", cells, (int)(fraction * 100), left / 60,
            left % 60);
}

void progress_end(progress *bar) {
    if (bar->visible) fputs("\r\033[K", stderr);
    bar->visible = false;
}
