#include "media/signals.h"

#include "media/fail.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int stop_signal;
static atomic_ullong pending_signals;

static void note_stop(int number) {
    stop_signal = number;
}

static void note_signal(int number) {
    pending_signals |= 1ULL << number;
}

// Without SA_RESTART, so that a signal ends a wait.
static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void catch_stop_signals(void) {
    handle(SIGINT, note_stop);
    handle(SIGTERM, note_stop);
    handle(SIGQUIT, note_stop);
    const bool under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
    if (!under_nohup) handle(SIGHUP, note_stop);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
}

bool stop_requested(void) {
    return stop_signal != 0;
}

bool may_go_on(ash_error *error) {
    return !stop_requested() || fail(error, ASH_ERROR_FILE, "interrupted");
}

void obey_stop_signal(void) {
    if (!stop_requested()) return;
    handle(stop_signal, SIG_DFL);
    raise(stop_signal);
}

void watch_signal(int number) {
    handle(number, note_signal);
}

bool take_signal(int number) {
    return atomic_fetch_and(&pending_signals, ~(1ULL << number)) >> number & 1;
}
