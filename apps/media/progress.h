// A progress bar on standard error, when that is a terminal and the job is long enough to need it.
#pragma once

#include <stdbool.h>

/// Seconds on a clock that never goes back.
double seconds_now(void);

typedef struct progress {
    double started, drawn;
    bool wanted, visible;
} progress;

progress progress_start(void);

/// `fraction` runs from 0 to 1.
void progress_show(progress *bar, double fraction);

/// Wipes the bar away.
void progress_end(progress *bar);
