#include "media/tty.h"

#include "media/fail.h"
#include "media/source.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { ESCAPE = 0x1B, MAX_SIDE = 2048 };

// These switch the alternate screen, the cursor, and wrapping at the right edge.
static const char ENTER_SCREEN[] = "\033[?1049h\033[?25l\033[?7l\033[2J";
static const char LEAVE_SCREEN[] = "\033[0m\033[?7h\033[?25h\033[?1049l";

bool tty_write(const char *bytes, size_t count) {
    while (count) {
        const ssize_t sent = write(STDOUT_FILENO, bytes, count);
        if (sent >= 0) {
            bytes += sent;
            count -= (size_t)sent;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool tty_acquire(tty *terminal, ash_error *error) {
    terminal->keyboard = isatty(STDIN_FILENO) ? STDIN_FILENO : STDOUT_FILENO;
    // In the background this waits, stopped, until the shell has handed the terminal over.
    tcdrain(terminal->keyboard);
    if (!terminal->acquired && tcgetattr(terminal->keyboard, &terminal->saved) != 0)
        return fail_to_write(error, "to the terminal");
    terminal->acquired = true;
    struct termios quiet = terminal->saved;
    quiet.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    quiet.c_lflag |= NOFLSH; // Ctrl-C would otherwise cut the output in mid-sequence.
    quiet.c_iflag &= ~(tcflag_t)IXON;
    quiet.c_cc[VMIN] = 1;
    quiet.c_cc[VTIME] = 0;
    tcsetattr(terminal->keyboard, TCSANOW, &quiet);
    return tty_write(ENTER_SCREEN, sizeof ENTER_SCREEN - 1) ||
           fail_to_write(error, "to the terminal");
}

void tty_restore(tty *terminal) {
    if (!terminal->acquired) return;
    terminal->acquired = false;
    tty_write(LEAVE_SCREEN, sizeof LEAVE_SCREEN - 1);
    tcsetattr(terminal->keyboard, TCSANOW, &terminal->saved);
}

static int size_or_default(int side, int usual) {
    return side < 1 ? usual : side > MAX_SIDE ? MAX_SIDE : side;
}

void tty_size(int *columns, int *rows) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *columns = size_or_default(size.ws_col, 80);
    *rows = size_or_default(size.ws_row, 24);
}

static bool variable_holds(const char *name, const char *word) {
    const char *value = getenv(name);
    return value && strstr(value, word);
}

bool tty_has_true_color(void) {
    return variable_holds("COLORTERM", "truecolor") || variable_holds("COLORTERM", "24bit") ||
           variable_holds("TERM", "direct");
}

// An arrow is ESC [ or ESC O, perhaps some numbers, and a letter from A to D.
static int next_key(tty *terminal) {
    const int first = (unsigned char)terminal->typed[terminal->typed_next++];
    if (first != ESCAPE || terminal->typed_next == terminal->typed_count) return first;
    char last = terminal->typed[terminal->typed_next++];
    if (last != '[' && last != 'O') return TTY_NO_KEY;
    for (last = 0; last < '@' && terminal->typed_next < terminal->typed_count;)
        last = terminal->typed[terminal->typed_next++];
    return last >= 'A' && last <= 'D' ? KEY_UP + (last - 'A') : TTY_NO_KEY;
}

int tty_wait_for_key(tty *terminal, double seconds) {
    if (terminal->typed_next == terminal->typed_count) {
        struct pollfd keyboard = {.fd = terminal->keyboard, .events = POLLIN};
        if (poll(&keyboard, 1, (int)ceil(fmax(seconds, 0) * 1000)) <= 0) return TTY_NO_KEY;
        const ssize_t count = read(terminal->keyboard, terminal->typed, sizeof terminal->typed);
        if (count <= 0) return count < 0 && errno == EINTR ? TTY_NO_KEY : TTY_CLOSED;
        terminal->typed_count = (int)count;
        terminal->typed_next = 0;
    }
    return next_key(terminal);
}
