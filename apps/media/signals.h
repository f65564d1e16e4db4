// Signals only set flags. Loops look at them and unwind in the ordinary way, which removes
// temporary files and restores the terminal, and the program then ends by the same signal.
#pragma once

#include <ashfall/base.h>

/// From now on SIGINT, SIGTERM, SIGHUP and SIGQUIT ask for a stop, and a broken pipe or a file
/// size limit is a failed write.
void catch_stop_signals(void);

bool stop_requested(void);

/// Fails with "interrupted" if a stop signal has come.
bool check_not_stopped(ash_error *error);

/// Ends the program by the signal that asked for a stop, if one did, so that a shell sees why.
void reraise_stop_signal(void);

/// From now on take_signal reports this signal, in place of its usual effect.
void watch_signal(int number);

/// Whether a watched signal has come since the last call.
bool take_signal(int number);
