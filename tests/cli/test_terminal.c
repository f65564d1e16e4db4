// The live view, in a tmux server of the test's own.
#include "cli/shell.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TMUX "tmux -S ../socket -u -f /dev/null "
#define SCREEN TMUX "capture-pane -p -e "
#define MODES_ARE(modes)                                                                           \
    "test $(" TMUX "display -p '#{alternate_on}#{cursor_flag}#{wrap_flag}') = " modes

static void type(const char *line) {
    run(TMUX "send-keys -l '%s' && " TMUX "send-keys Enter", line);
}

// The shell is a plain one, which does not mend the terminal's modes after a program.
static void start_server(void) {
    run("SHELL=/bin/sh " TMUX "new-session -d -x 80 -y 24 'ENV= COLORTERM=truecolor sh -i'");
    type("stty -g >modes");
}

// The server's hang-up only asks a program to end, so what is left of the pane's session is killed.
static void stop_server(void) {
    const pid_t session = atoi(run(TMUX "display -p '#{pane_pid}'"));
    assert_true(session > 1);
    run(TMUX "kill-server && ps -A -o pid=");
    pid_t process;
    for (char *rest = out; (process = (pid_t)strtol(rest, &rest, 10)) > 0;)
        if (getsid(process) == session) kill(process, SIGKILL);
}

static int start_tmux(void **state) {
    if (enter_scratch(state)) return -1;
    start_server();
    return 0;
}

static int stop_tmux(void **state) {
    stop_server();
    return leave_scratch(state);
}

static void wait_for_picture(void) {
    wait_until(MODES_ARE("100"));
    wait_until(SCREEN "| grep -e ▀ -e ▄");
}

static void assert_restored(int status) {
    wait_until(MODES_ARE("011"));
    run("rm -f after");
    type("echo $? >status; stty -g >after");
    wait_until("test -s after");
    run("cmp modes after");
    assert_int_equal(atoi(run("cat status")), status);
    assert_int_equal(shell(SCREEN "| grep -e ▀ -e ▄ -e '48;'"), 1);
}

static void q_restores_the_terminal(void **state) {
    (void)state;
    type("ashfall fire");
    wait_for_picture();
    assert_holds(run(SCREEN), "48;2;");
    run(TMUX "send-keys q");
    assert_restored(0);
}

static void ctrl_c_restores_the_terminal(void **state) {
    (void)state;
    type("ashfall play pile.yaml --terminal");
    wait_for_picture();
    run(TMUX "send-keys C-c");
    assert_restored(130);
}

static void sigterm_restores_the_terminal(void **state) {
    (void)state;
    type("sh -c \"echo \\$\\$ >pid; exec ashfall fire blur\"");
    wait_for_picture();
    run("kill -TERM $(cat pid)");
    assert_restored(143);
}

static void ctrl_z_restores_the_terminal_and_fg_takes_it_again(void **state) {
    (void)state;
    type("ashfall fire");
    for (int round = 0; round < 2; round++) {
        wait_for_picture();
        run(TMUX "send-keys C-z");
        assert_restored(148);
        type("fg");
    }
    wait_for_picture();
    run(TMUX "send-keys q");
    assert_restored(0);
}

static void the_picture_follows_the_terminals_size(void **state) {
    (void)state;
    type("ashfall fire");
    wait_for_picture();
    run(TMUX "resize-window -x 1 -y 1 && " TMUX "resize-window -x 130 -y 40");
    wait_until(TMUX "capture-pane -p -S 30 | sed 's/▀/x/g; s/▄/x/g; s/█/x/g' | grep '.\\{120\\}x'");
}

static void a_terminal_without_true_color_gets_256(void **state) {
    (void)state;
    type("COLORTERM= ashfall fire");
    wait_for_picture();
    assert_holds(run(SCREEN), "38;5;");
    assert_int_equal(shell(SCREEN "| grep '[34]8;2;'"), 1);
}

static void keys_change_a_running_fire(void **state) {
    (void)state;
    type("ashfall fire");
    wait_for_picture();
    run(TMUX "send-keys Up Left Left p");
    wait_until(SCREEN "| grep 'height 80% wind -2'");
    run(TMUX "send-keys p Space");
    wait_until("! " SCREEN "| grep -e ▀ -e ▄");
    run(TMUX "send-keys Space");
    wait_for_picture();
}

static void the_first_press_of_c_changes_the_colors(void **state) {
    (void)state;
    type("ashfall fire");
    wait_for_picture();
    run(TMUX "send-keys p");
    wait_until(SCREEN "| grep resume && " SCREEN ">before");
    run(TMUX "send-keys c");
    wait_until("! " SCREEN "| cmp - before");
}

static void teardown_ends_a_program_that_ignores_a_hang_up(void **state) {
    (void)state;
    start_server();
    type("trap \"\" HUP; sleep 60 & echo $! >pid");
    wait_until("test -s pid");
    stop_server();
    wait_until("! ps -o stat= -p $(cat pid) | grep -v Z");
}

static void frames_are_paced_and_then_end(void **state) {
    (void)state;
    type("a=$(date +%s%N); ashfall fire --frames 10 --fps 20; echo $(($(date +%s%N) - a)) >took");
    wait_until("test -s took");
    assert_true(atoll(run("cat took")) >= 500000000);
    assert_restored(0);
}

static void a_long_export_shows_progress(void **state) {
    (void)state;
    type("ashfall render pile.yaml --ticks 1000000000 -o a.png");
    wait_until(SCREEN "| grep '\\] *[0-9]*% .* left'");
    run(TMUX "send-keys C-c");
    wait_until("! ls .ashfall-*");
}

#define TMUX_TEST(test) cmocka_unit_test_setup_teardown(test, start_tmux, stop_tmux)

int main(void) {
    const struct CMUnitTest tests[] = {
        TMUX_TEST(q_restores_the_terminal),
        TMUX_TEST(ctrl_c_restores_the_terminal),
        TMUX_TEST(sigterm_restores_the_terminal),
        TMUX_TEST(ctrl_z_restores_the_terminal_and_fg_takes_it_again),
        TMUX_TEST(the_picture_follows_the_terminals_size),
        TMUX_TEST(a_terminal_without_true_color_gets_256),
        TMUX_TEST(keys_change_a_running_fire),
        TMUX_TEST(the_first_press_of_c_changes_the_colors),
        SCRATCH_TEST(teardown_ends_a_program_that_ignores_a_hang_up),
        TMUX_TEST(frames_are_paced_and_then_end),
        TMUX_TEST(a_long_export_shows_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
