// An endless world with the built-in generator: travelling, saving, and a long journey.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 1536, HEIGHT = 1024, SPEED = 8, TRAVEL_TICKS = 400, JOURNEY = 200000 };

// In caves all round, which is the most work for the generator.
static const float DEPTH = 900;

static ash_world *cave_world(const bench_options *options) {
    ash_world_def def = ash_default_world_def();
    def.width = WIDTH;
    def.height = HEIGHT;
    def.simd = options->simd;
    def.endless = true;
    def.generator = "true";
    ash_world *world = bench_create(&def);
    bench_check(ash_set_focus(world, 0, DEPTH, NULL));
    bench_time_ticks(world, BENCH_TICKS);
    return world;
}

// A move takes long enough for a busy machine to interrupt it on every run.
static double cpu_ms(void) {
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static double time_tick(ash_world *world, float x, float y) {
    const double start = cpu_ms();
    bench_check(ash_set_focus(world, x, y, NULL));
    bench_check(ash_world_step(world));
    return cpu_ms() - start;
}

// Runs are identical, so each tick's best time over all of them is kept.
static bench_timing time_travel(const bench_options *options, float dx, float dy) {
    double best[TRAVEL_TICKS] = {0};
    for (int run = 0; run < options->runs; run++) {
        ash_world *world = cave_world(options);
        for (int tick = 0; tick < TRAVEL_TICKS; tick++) {
            const double ms = time_tick(world, dx * (float)tick, DEPTH + dy * (float)tick);
            best[tick] = run ? fmin(best[tick], ms) : ms;
        }
        ash_world_destroy(world);
    }
    bench_timing timing = {0};
    for (int tick = 0; tick < TRAVEL_TICKS; tick++) {
        timing.mean_ms += best[tick] / TRAVEL_TICKS;
        timing.worst_ms = fmax(timing.worst_ms, best[tick]);
    }
    return timing;
}

static void report_travel(const bench_options *options, double slosh_ms) {
    static const struct {
        const char *name;
        float x, y;
    } WAYS[] = {
        {"right", 1, 0}, {"left", -1, 0}, {"down", 0, 1}, {"up", 0, -1}, {"diagonally", 1, 1}};
    const double still_ms = time_travel(options, 0, 0).mean_ms;
    printf("travel at %d cells a tick adds, in slosh ticks (budgets 0.1 and 0.4):\n", SPEED);
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS; i++) {
        const bench_timing t = time_travel(options, SPEED * WAYS[i].x, SPEED * WAYS[i].y);
        printf("  %-10s %.3f to the mean tick, %.3f to the worst\n", WAYS[i].name,
               (t.mean_ms - still_ms) / slosh_ms, (t.worst_ms - still_ms) / slosh_ms);
    }
}

// Digs a winding tunnel, and returns the mean tick.
static double dig_along(ash_world *world, int from, int to) {
    double ms = 0;
    for (int x = from; x < to; x += SPEED) {
        const float y = DEPTH + 300 * sinf((float)x / 700);
        bench_check(ash_draw(world, ash_circle(x, (int)y, 12), ASH_AIR));
        ms += time_tick(world, (float)x, y);
    }
    return ms * SPEED / (to - from);
}

static double file_kb(const char *path) {
    struct stat file;
    return stat(path, &file) ? 0 : (double)file.st_size / 1e3;
}

static void report_save(ash_world *world, ash_save_writer *writer, const char *path,
                        const char *name, double slosh_ms) {
    const double kb = file_kb(path), start = cpu_ms();
    ash_snapshot *snapshot = ash_world_snapshot(world, NULL);
    const double taken = cpu_ms();
    bench_check(ash_save_writer_write_file(writer, snapshot, path, NULL));
    printf("  %-26s %.3f slosh ticks, then %5.1f ms and %5.0f kB on another thread\n", name,
           (taken - start) / slosh_ms, cpu_ms() - taken, file_kb(path) - kb);
    ash_snapshot_destroy(snapshot);
}

static void report_saves(ash_world *world, int x, double slosh_ms) {
    char path[] = "ashfall-bench-XXXXXX";
    const ash_world_def def = ash_world_get_def(world);
    ash_save_writer *writer = ash_save_writer_create(&def, NULL);
    if (!writer || close(mkstemp(path))) bench_give_up("cannot save in this folder");
    printf("after %d cells, a save stalls the game for (budget 0.2):\n", x);
    report_save(world, writer, path, "the first", slosh_ms);
    dig_along(world, x - 2 * SPEED, x);
    report_save(world, writer, path, "again, after digging", slosh_ms);
    dig_along(world, x, x + 2000);
    report_save(world, writer, path, "again, after 2,000 cells", slosh_ms);
    ash_save_writer_destroy(writer);
    remove(path);
}

// 0 where the system does not say.
static double resident_mb(void) {
    FILE *file = fopen("/proc/self/statm", "r");
    long pages = 0;
    if (file && fscanf(file, "%*d %ld", &pages) != 1) pages = 0;
    if (file) fclose(file);
    return (double)pages * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

void bench_endless(const bench_options *options) {
    enum { STRETCH = 20000 };
    const double slosh_ms = bench_slosh_ms(options);
    printf("a live area of %dx%d; a yardstick tick of slosh is %.2f ms\n", WIDTH, HEIGHT, slosh_ms);
    report_travel(options, slosh_ms);
    ash_world *world = cave_world(options);
    report_saves(world, 0, slosh_ms);
    ash_world_destroy(world);
    world = cave_world(options);
    const double first_ms = dig_along(world, 0, STRETCH);
    dig_along(world, STRETCH, JOURNEY - STRETCH);
    const double last_ms = dig_along(world, JOURNEY - STRETCH, JOURNEY);
    printf("after digging for %d cells, the process holds %.0f MB (budget 200)\n"
           "  a tick takes %.3f ms in the first tenth, and %.3f in the last\n",
           JOURNEY, resident_mb(), first_ms, last_ms);
    report_saves(world, JOURNEY, slosh_ms);
    ash_world_destroy(world);
}
