// What a player waits for in the sandbox, on a small and a large world: ashfall_bench_sandbox
// [WIDTH HEIGHT]. Each figure is the least processor time of several runs, on one thread.
#include "sandbox/sandbox.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RUNS = 5, STAGE_WIDTH = 1440, STAGE_HEIGHT = 810, FRAMES = 20 };

typedef struct session {
    sandbox *box;
    double now, started;
} session;

static double cpu_ms(void) {
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static void check(const session *s, bool ok) {
    if (ok) return;
    fprintf(stderr, "%s\n", sandbox_get_text(s->box, SANDBOX_MESSAGE));
    exit(1);
}

static void frame(session *s) {
    sandbox_frame(s->box, s->now += 1000.0 / 60);
}

static void open_text(const session *s, const char *name, const char *text) {
    check(s, sandbox_open(s->box, name, (const uint8_t *)text, strlen(text)));
}

// The lower half is ground with a lake on it, and a fire burns on the shore.
static void open_landscape(session *s, int width, int height) {
    char text[1024];
    snprintf(text, sizeof text,
             "size: [%d, %d]\ndraw:\n"
             "- {material: stone, rect: [0, %d, %d, %d]}\n"
             "- {material: water, rect: [0, %d, %d, %d]}\n"
             "- {material: wood, rect: [%d, %d, 30, 12], burning: true}\n",
             width, height, height / 2, width, height, height / 2, width / 2, height / 4,
             width * 3 / 4, height / 2 - 12);
    open_text(s, "landscape.yaml", text);
    for (int i = 0; i < 5; i++) frame(s);
}

static void use(const session *s, const char *tool, const char *material, int radius) {
    sandbox_set(s->box, SANDBOX_PAUSED, true);
    sandbox_set(s->box, SANDBOX_MATERIAL, sandbox_find(s->box, SANDBOX_MATERIALS, material));
    sandbox_set(s->box, SANDBOX_TOOL, sandbox_find(s->box, SANDBOX_TOOLS, tool));
    sandbox_set(s->box, SANDBOX_BRUSH_RADIUS, radius);
}

// x and y are fractions of the stage's width and height.
static void point_at(session *s, double x, double y, int buttons) {
    sandbox_pointer(s->box, x * STAGE_WIDTH, y * STAGE_HEIGHT, buttons, 0);
    frame(s);
}

// Each of these returns how many times it did its work. It may set `started` after a set-up.

static int run_frames(session *s) {
    for (int i = 0; i < FRAMES; i++) frame(s);
    return FRAMES;
}

static int pan(session *s) {
    sandbox_pinch(s->box, STAGE_WIDTH / 2.0, STAGE_HEIGHT / 2.0, 1.2);
    for (int i = 0; i < FRAMES; i++) point_at(s, 0.5 + i * 0.003, 0.5, SANDBOX_MIDDLE);
    return FRAMES;
}

static int drag_across(session *s) {
    for (int i = 0; i < FRAMES; i++) point_at(s, 0.1 + i * 0.04, 0.3 + i * 0.03, SANDBOX_LEFT);
    return FRAMES;
}

static int drag_brush(session *s) {
    use(s, "brush", "sand", 64);
    return drag_across(s);
}

static int drag_line(session *s) {
    use(s, "line", "wood", 8);
    return drag_across(s);
}

static int drag_body(session *s) {
    use(s, "brush", "wood", 20);
    sandbox_set(s->box, SANDBOX_AS_BODY, true);
    return drag_across(s);
}

static int fill_sky(session *s) {
    use(s, "fill", "glass", 0);
    point_at(s, 0.5, 0.25, SANDBOX_LEFT);
    point_at(s, 0.5, 0.25, 0);
    return 1;
}

static int undo_fill(session *s) {
    fill_sky(s);
    s->started = cpu_ms();
    sandbox_do(s->box, SANDBOX_DO_UNDO);
    frame(s);
    return 1;
}

static int save(session *s) {
    check(s, sandbox_export(s->box, SANDBOX_FILE_SAVE));
    return 1;
}

// The slowest frame from one autosave to the next, while the world runs.
static int autosave(session *s) {
    double worst = 0;
    sandbox_set(s->box, SANDBOX_SPEED, 0.125); // Under one tick a frame.
    for (int saves = 0; saves < 2;) {
        const double started = cpu_ms();
        saves += (sandbox_frame(s->box, s->now += 100) & SANDBOX_AUTOSAVE_DUE) != 0;
        worst = fmax(worst, cpu_ms() - started);
    }
    s->started = cpu_ms() - worst;
    return 1;
}

static int open_save(session *s) {
    const uint8_t *bytes = sandbox_export(s->box, SANDBOX_FILE_SAVE);
    s->started = cpu_ms();
    check(s,
          sandbox_open(s->box, "a.ash", bytes, (size_t)sandbox_get(s->box, SANDBOX_EXPORT_SIZE)));
    frame(s);
    return 1;
}

static int add_materials(session *s) {
    open_text(s, "goo.yaml", "goo: {inherits: water}");
    frame(s);
    return 1;
}

static const struct {
    const char *name;
    int (*work)(session *s);
} JOBS[] = {
    {"a frame", run_frames},
    {"a frame while panning", pan},
    {"a frame of the largest brush", drag_brush},
    {"a frame of dragging a line", drag_line},
    {"a frame of drawing a body", drag_body},
    {"filling the sky", fill_sky},
    {"undoing that", undo_fill},
    {"saving", save},
    {"the worst frame of autosaves", autosave},
    {"opening a save", open_save},
    {"adding a material file", add_materials},
};

static double best_ms(int (*work)(session *s), int width, int height) {
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        session s = {.box = sandbox_create(1)};
        if (!s.box) exit(1);
        sandbox_resize(s.box, STAGE_WIDTH, STAGE_HEIGHT, 1);
        open_landscape(&s, width, height);
        s.started = cpu_ms();
        const int times = work(&s);
        best = fmin(best, (cpu_ms() - s.started) / times);
        sandbox_destroy(s.box);
    }
    return best;
}

int main(int count, char **words) {
    const int width = count > 2 ? (int)strtol(words[1], NULL, 10) : 2500;
    const int height = count > 2 ? (int)strtol(words[2], NULL, 10) : 1400;
    printf("%-30s%10s%6dx%d\n", "Milliseconds for", "480x270", width, height);
    for (size_t i = 0; i < sizeof JOBS / sizeof *JOBS; i++)
        printf("%-30s%10.2f%11.2f\n", JOBS[i].name, best_ms(JOBS[i].work, 480, 270),
               best_ms(JOBS[i].work, width, height));
    return 0;
}
