// A host may flush tiny numbers to zero, or round another way. No result follows that.
#include "loading.h"

#include <fenv.h>

enum { WIDTH = 960, HEIGHT = 540, TICKS = 20 };

// The crate's velocity is so small that flushing makes it 0.
static const char SCENE[] =
    "size: [960, 540]\n"
    "ambient: 0.3\n"
    "draw:\n"
    "- {material: water, rect: [0, 40, 90, 150]}\n"
    "- {material: oil, rect: [170, 150, 80, 30], burning: true}\n"
    "- {material: wood, rect: [20, 20, 12, 9], body: raft, spin: 0.07}\n"
    "- {material: wood, rect: [200, 0, 8, 8], body: crate, velocity: [1.0e-40, 0]}\n"
    "- {light: torch, at: [120, 60], color: '#ffc080', reach: 90}\n";

static void change_nothing(void) {}

static void flush_to_zero(void) {
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#else
    __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24));
#endif
}

static void round_up(void) {
    fesetround(FE_UPWARD);
}

static void (*set_mode)(void);

// Tells the three modes apart by what they do.
static int observed_mode(void) {
    volatile float tiny = 1e-30F, one = 1, product = tiny * 1e-10F, sum = one + tiny;
    return (product == 0) + 2 * (sum > 1);
}

// A job system whose threads are in the host's mode.
static void run_tasks(void (*task)(void *, int), void *data, int count, void *context) {
    fenv_t before;
    fegetenv(&before);
    set_mode();
    for (int i = 0; i < count; i++) task(data, i);
    fesetenv(&before);
    ++*(int *)context;
}

typedef struct outcome {
    uint64_t hash;
    uint32_t pixels[HEIGHT][WIDTH];
} outcome;

static void play_in(void (*mode)(void), int expected_mode, outcome *result) {
    (set_mode = mode)();
    int batches = 0;
    ash_scene *scene = load_scene(SCENE, NULL, NULL);
    assert_non_null(scene);
    ash_world_def def = ash_scene_world_def(scene);
    def.threads = 4;
    def.jobs = (ash_job_system){run_tasks, &batches};
    ash_world *world = ash_scene_start(scene, &def, NULL);
    for (int x = 100; x < WIDTH - 4; x += 4) { // Enough bodies for the solver to use jobs.
        const ash_body_def box =
            ash_default_body_def(ash_rect(x, HEIGHT - 4, 3, 3), ash_material_named(world, "wood"));
        assert_int_equal(ash_body_push(world, ash_body_create(world, &box, NULL), 0.3F, 0), ASH_OK);
    }
    for (int tick = 0; tick < TICKS; tick++) assert_int_equal(ash_world_step(world), ASH_OK);
    const ash_view view = ash_default_view(world);
    assert_int_equal(ash_world_paint(world, &view, result->pixels, 4 * WIDTH), ASH_OK);
    result->hash = ash_world_hash(world);
    ash_world_destroy(world);
    ash_scene_destroy(scene);

    const int mode_left = observed_mode();
    fesetenv(FE_DFL_ENV);
    assert_int_equal(mode_left, expected_mode);
    assert_true(batches > 0);
}

static void the_hosts_mode_changes_nothing_and_is_kept(void **state) {
    static outcome usual, other;
    play_in(change_nothing, 0, &usual);
    play_in(flush_to_zero, 1, &other);
    assert_true(!memcmp(&other, &usual, sizeof usual));
    play_in(round_up, 2, &other);
    assert_true(!memcmp(&other, &usual, sizeof usual));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_mode_changes_nothing_and_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
