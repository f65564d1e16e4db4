// The two fires at 1920×1080 on one thread: the classic kernels, and whole default frames.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, YARDSTICK_STEPS = 10 };

static const char *const kind_names[] = {[ASH_FIRE_DOOM] = "doom", [ASH_FIRE_BLUR] = "blur"};

typedef struct fire_case {
    ash_fire_kind kind;
    bool classic;
    const char *text;
} fire_case;

typedef struct fire_timing {
    double step_ms, paint_ms, yardstick_ms;
} fire_timing;

static ash_fire *burning_fire(const bench_options *options, fire_case c) {
    ash_fire_def def = ash_default_fire_def();
    def.kind = c.kind;
    def.classic = c.classic;
    def.width = WIDTH;
    def.height = HEIGHT;
    def.simd = options->simd;
    ash_error error;
    ash_fire *fire = ash_fire_create(&def, &error);
    if (!fire) bench_check(error.status);
    if (c.text) bench_check(ash_fire_set_text(fire, c.text, NULL));
    ash_fire_settle(fire);
    return fire;
}

// Paints each step, if there are pixels.
static fire_timing time_frames(ash_fire *fire, uint8_t *pixels) {
    fire_timing mean = {0};
    for (int frame = 0; frame < BENCH_TICKS; frame++) {
        const double start = bench_now_ms();
        ash_fire_step(fire);
        const double stepped = bench_now_ms();
        if (pixels) bench_check(ash_fire_paint(fire, ASH_FIRE_OPAQUE, pixels, 4 * (size_t)WIDTH));
        mean.step_ms += (stepped - start) / BENCH_TICKS;
        mean.paint_ms += (bench_now_ms() - stepped) / BENCH_TICKS;
    }
    return mean;
}

static fire_timing time_case(const bench_options *options, fire_case c, uint8_t *pixels) {
    const char *const rival = kind_names[c.classic ? c.kind : ASH_FIRE_DOOM];
    ash_fire *fire = burning_fire(options, c);
    fire_timing best = {INFINITY, 0, 0};
    double yardstick = INFINITY;
    for (int run = 0; run < options->runs; run++) {
        yardstick = fmin(yardstick, bench_yardstick_ms(rival, WIDTH, HEIGHT, YARDSTICK_STEPS));
        const fire_timing next = time_frames(fire, pixels);
        if (next.step_ms + next.paint_ms < best.step_ms + best.paint_ms) best = next;
    }
    ash_fire_destroy(fire);
    best.yardstick_ms = yardstick;
    return best;
}

// The time to start a new fire, which a window needs whenever it is resized.
static double start_ms(const bench_options *options, fire_case c) {
    double best = INFINITY;
    for (int run = 0; run < options->runs; run++) {
        const double start = bench_now_ms();
        ash_fire_destroy(burning_fire(options, c));
        best = fmin(best, bench_now_ms() - start);
    }
    return best;
}

void bench_fires(const bench_options *options) {
    printf("%dx%d, one thread\n", WIDTH, HEIGHT);
    printf("%-14s %9s %10s %13s %7s\n", "classic kernel", "step ms", "ns a cell", "yardstick ms",
           "ratio");
    for (ash_fire_kind kind = ASH_FIRE_DOOM; kind <= ASH_FIRE_BLUR; kind++) {
        const fire_timing t = time_case(options, (fire_case){kind, true, NULL}, NULL);
        printf("%-14s %9.4f %10.4f %13.3f %6.1fx\n", kind_names[kind], t.step_ms,
               t.step_ms * 1e6 / (WIDTH * HEIGHT), t.yardstick_ms, t.yardstick_ms / t.step_ms);
    }

    uint8_t *pixels = calloc((size_t)WIDTH * HEIGHT, 4);
    if (!pixels) bench_check(ASH_ERROR_MEMORY);
    printf("%-14s %9s %10s %13s  %s\n", "default frame", "step ms", "paint ms", "yardstick ms",
           "share of a yardstick doom step");
    for (int i = 0; i < 4; i++) {
        const fire_case c = {(ash_fire_kind)(i % 2), false, i < 2 ? NULL : "GAME OVER"};
        const fire_timing t = time_case(options, c, pixels);
        printf("%s%-10s %9.4f %10.4f %13.3f  %.3f\n", kind_names[c.kind], c.text ? " text" : "",
               t.step_ms, t.paint_ms, t.yardstick_ms, (t.step_ms + t.paint_ms) / t.yardstick_ms);
    }
    free(pixels);
    for (ash_fire_kind kind = ASH_FIRE_DOOM; kind <= ASH_FIRE_BLUR; kind++)
        printf("creating and settling %s: %.1f ms\n", kind_names[kind],
               start_ms(options, (fire_case){kind, false, NULL}));
}
