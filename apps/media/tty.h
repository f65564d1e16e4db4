// Switching the terminal on standard output to full-screen use, and restoring it.
#pragma once

#include <ashfall/base.h>

#include <termios.h>

typedef struct tty {
    int keyboard; ///< A file descriptor.
    struct termios saved;
    bool acquired;
    char typed[64];
    int typed_count, typed_next;
} tty;

enum { TTY_NO_KEY = -1, TTY_CLOSED = -2 };

/// Switches to the alternate screen, without cursor or echo. Start with a zeroed struct. Call it
/// again after another program has used the terminal.
bool tty_acquire(tty *terminal, ash_error *error);

void tty_restore(tty *terminal);

void tty_size(int *columns, int *rows);

/// Whether the environment says that the terminal has 24-bit color.
bool tty_has_true_color(void);

bool tty_write(const char *bytes, size_t count);

/// Sleeps for up to `seconds`, or until a key or a signal comes.
int tty_wait_for_key(tty *terminal, double seconds);
