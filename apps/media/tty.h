// Taking over the terminal on standard output, and giving it back as it was.
#pragma once

#include <ashfall/base.h>

#include <termios.h>

typedef struct tty {
    int keyboard; ///< A file descriptor.
    struct termios saved;
    bool taken;
    char typed[64];
    int typed_count, typed_next;
} tty;

enum { TTY_NO_KEY = -1, TTY_CLOSED = -2 };

/// Switches to a blank second screen, without cursor or echo. Start with a zeroed struct. Calling
/// it again sets all that anew, for a terminal that something else has used meanwhile.
bool tty_take(tty *terminal, ash_error *error);

void tty_give_back(tty *terminal);

void tty_size(int *columns, int *rows);

/// Whether the environment says that the terminal has 24-bit color.
bool tty_has_true_color(void);

bool tty_write(const char *bytes, size_t count);

/// Sleeps for up to `seconds`, or until a key or a signal comes.
int tty_wait_for_key(tty *terminal, double seconds);
