#include "cli/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

char out[1 << 22], err[1 << 12];
size_t out_size;

static char scratch[64];
static char last_command[2048];

static int run_formatted(const char *format, va_list arguments) {
    vsnprintf(last_command, sizeof last_command, format, arguments);
    char line[4096];
    snprintf(line, sizeof line,
             "unset DISPLAY WAYLAND_DISPLAY; PATH=\"$ASHFALL_FOLDER:$PATH\"; exec 2>%s/errors "
             "</dev/null; %s",
             scratch, last_command);
    FILE *pipe = popen(line, "r");
    assert_non_null(pipe);
    out_size = fread(out, 1, sizeof out - 1, pipe);
    out[out_size] = '\0';
    const int status = pclose(pipe);

    snprintf(line, sizeof line, "%s/errors", scratch);
    memset(err, 0, sizeof err);
    FILE *errors = fopen(line, "r");
    if (errors) {
        err[fread(err, 1, sizeof err - 1, errors)] = '\0';
        fclose(errors);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int status = run_formatted(format, arguments);
    va_end(arguments);
    return status;
}

const char *run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int status = run_formatted(format, arguments);
    va_end(arguments);
    if (status) fail_msg("status %d from: %s\n%s", status, last_command, err);
    return out;
}

void wait_until(const char *command) {
    for (int tries = 0; tries < 1500; tries++) {
        if (shell("%s", command) == 0) return;
        usleep(20000);
    }
    fail_msg("never came true: %s\n%s", command, err);
}

void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("%s\ngave no \"%s\" in:\n%.800s", last_command, part, text);
}

void assert_refused(const char *command, int status, const char *message) {
    const int actual = shell("%s", command);
    if (actual != status) fail_msg("status %d, not %d, from: %s\n%s", actual, status, command, err);
    assert_holds(err, message);
    assert_string_equal(out, "");
}

int enter_scratch(void **state) {
    (void)state;
    snprintf(scratch, sizeof scratch, "/tmp/ashfall-test-XXXXXX");
    if (!mkdtemp(scratch) || chdir(scratch) || setenv("ASHFALL_FOLDER", ASHFALL_FOLDER, 1))
        return -1;
    return shell("mkdir work && cat >work/pile.yaml <<END\n"
                 "size: [41, 31]\n"
                 "draw:\n"
                 "  - {material: wall, rect: [0, 29, 41, 2]}\n"
                 "  - {material: sand, rect: [16, 2, 8, 6]}\n"
                 "END") ||
           chdir("work");
}

int leave_scratch(void **state) {
    (void)state;
    return chdir("/") || shell("rm -r %s", scratch);
}
