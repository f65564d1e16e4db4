#include "media/signals.h"

#include "media/fail.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int stop_signal;
static atomic_ullong pending_signals;

static void on_stop_signal(int number) {
    stop_signal = number;
}

static void on_watched_signal(int number) {
    pending_signals |= 1ULL << number;
}

// Without SA_RESTART, so that a signal ends a wait.
static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void catch_stop_signals(void) {
    handle(SIGINT, on_stop_signal);
    handle(SIGTERM, on_stop_signal);
    handle(SIGQUIT, on_stop_signal);
    const bool under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
    if (!under_nohup) handle(SIGHUP, on_stop_signal);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
}

bool stop_requested(void) {
    return stop_signal != 0;
}

bool check_not_stopped(ash_error *error) {
    return !stop_requested() || fail(error, ASH_ERROR_FILE, "interrupted");
}

void reraise_stop_signal(void) {
    if (!stop_requested()) return;
    handle(stop_signal, SIG_DFL);
    raise(stop_signal);
}

void watch_signal(int number) {
    handle(number, on_watched_signal);
}

bool take_signal(int number) {
    return atomic_fetch_and(&pending_signals, ~(1ULL << number)) >> number & 1;
}
