// What each kind of joint holds, drives and breaks under, and that none makes energy.
#include "stage.h"

#include <math.h>
#include <stdlib.h>

static ash_joint joint_from(ash_world *world, const ash_joint_def *def) {
    ash_error error;
    const ash_joint joint = ash_joint_create(world, def, &error);
    if (!joint) fail_msg("%s", error.message);
    return joint;
}

static double opening_of(const ash_world *world, ash_joint joint) {
    const ash_joint_info info = ash_joint_get(world, joint);
    return hypotf(info.x - info.other_x, info.y - info.other_y);
}

static void a_chain_holds_300_times_a_link(void **state) {
    for (int trial = 0; trial < 4; trial++) {
        ash_world *world = stage(320, 200, 1);
        ash_body last = 0;
        for (int i = 0; i <= 20; i++) {
            const ash_body next = i < 20 ? body_of(world, "wood", ash_rect(159, 10 + 6 * i, 2, 6))
                                         : body_of(world, "metal", ash_rect(151, 130, 18, 18));
            ash_hinge_create(world, next, last, 160, (float)(10 + 6 * i), NULL);
            if (i == 20)
                assert_true(ash_body_get(world, next).mass >= 300 * ash_body_get(world, last).mass);
            last = next;
        }
        // It hangs, swings, swings hard, or is thrown up and falls until the chain snaps taut.
        ash_body_push(world, last, (float[]){0, 2, 6, 1}[trial], trial == 3 ? -4 : 0);
        for (int tick = 0; tick < 400; tick++) {
            run(world, 1);
            double stretch = 0;
            for (ash_joint joint = 1; joint <= 21; joint++) stretch += opening_of(world, joint);
            assert_between(stretch, 0, trial ? 6 : 0.5);
            if (!trial) assert_between(ash_body_get(world, last).y, 139, 139.5);
        }
        ash_world_destroy(world);
    }
}

static void a_hinge_keeps_its_limits(void **state) {
    for (int trial = 0; trial < 6; trial++) {
        ash_world *world = stage(120, 100, 1);
        const ash_body door = body_of(world, "wood", ash_rect(60, 39, 30, 3));
        ash_joint_def def = ash_default_joint_def(ASH_JOINT_HINGE, door, 0, 60, 40);
        def.traits = (ash_joint_traits){.has_limits = true,
                                        .lower = -0.3f,
                                        .upper = 0.5f,
                                        .has_motor = trial >= 4,
                                        .motor = trial == 4 ? 0.1f : -0.1f};
        const ash_joint hinge = joint_from(world, &def);
        ash_body_push(world, door, 0, (float)(trial % 4 * 8 - 16));
        for (int tick = 0; tick < 100; tick++) {
            run(world, 1);
            assert_between(ash_joint_get(world, hinge).angle, -0.31, 0.51);
        }
        assert_between(ash_body_get(world, door).angle - (trial == 5 ? -0.3 : 0.5), -0.01, 0.01);
        ash_world_destroy(world);
    }
}

static void a_motor_turns_stalls_and_brakes(void **state) {
    ash_world *world = stage(120, 100, 1);
    const ash_body arm = body_of(world, "wood", ash_rect(60, 49, 30, 2));
    ash_joint_def def = ash_default_joint_def(ASH_JOINT_HINGE, arm, 0, 60, 50);
    def.traits.has_motor = true;
    const ash_joint hinge = joint_from(world, &def);
    run(world, 100);
    assert_true(ash_body_get(world, arm).asleep);
    assert_between(ash_body_get(world, arm).angle, -0.01, 0.01);
    def.traits.motor = -0.002f;
    assert_int_equal(ash_joint_tune(world, hinge, def.traits), ASH_OK);
    run(world, 100);
    assert_between(ash_body_get(world, arm).angle, -0.21, -0.19);
    // Half the torque of its weight holds it 60 degrees down.
    def.traits.motor_force = ash_body_get(world, arm).mass * 0.25f * 15 / 2;
    assert_int_equal(ash_joint_tune(world, hinge, def.traits), ASH_OK);
    run(world, 900);
    assert_between(ash_body_get(world, arm).angle, 1, 1.1);
    ash_world_destroy(world);
}

static void welds_hold_a_beam_out_straight(void **state) {
    ash_world *world = stage(120, 100, 1);
    ash_body last = 0;
    for (int x = 10; x < 90; x += 10) {
        const ash_body next = body_of(world, "wood", ash_rect(x, 20, 10, 4));
        const ash_joint_def def = ash_default_joint_def(ASH_JOINT_WELD, next, last, (float)x, 22);
        joint_from(world, &def);
        last = next;
    }
    run_until_asleep(world, 200);
    assert_between(ash_body_get(world, last).y, 22, 22.5);
    ash_world_destroy(world);
}

static void a_spring_has_its_period_and_stretch(void **state) {
    ash_world *world = stage(100, 100, 1);
    const ash_body weight = body_of(world, "wood", ash_rect(45, 40, 10, 10));
    ash_joint_def def = ash_default_joint_def(ASH_JOINT_SPRING, weight, 0, 50, 45);
    def.other_x = 50, def.other_y = 10;
    def.traits.stiffness = ash_body_get(world, weight).mass / 100;
    def.traits.damping = 0;
    joint_from(world, &def);
    run(world, 31);
    assert_between(ash_body_get(world, weight).y - 45, 44, 50);
    run(world, 32);
    assert_between(ash_body_get(world, weight).y - 45, 0, 10);
    run_until_asleep(world, 1500);
    assert_between(ash_body_get(world, weight).y - 45, 24.7, 25.3);
    ash_world_destroy(world);
}

static void a_slider_keeps_to_its_line_and_limits(void **state) {
    ash_world *world = stage(100, 100, 1);
    const ash_body lift = body_of(world, "wood", ash_rect(30, 30, 20, 4));
    ash_joint_def def = ash_default_joint_def(ASH_JOINT_SLIDER, lift, 0, 30, 32);
    def.other_x = 33, def.other_y = 36;
    def.traits = (ash_joint_traits){.has_limits = true, .lower = -10, .upper = 50};
    const ash_joint slider = joint_from(world, &def);
    run_until_asleep(world, 200);
    ash_body_info info = ash_body_get(world, lift);
    assert_between(hypot(info.x - 70.0, info.y - 72.0) + fabsf(info.angle), 0, 0.05);
    def.traits.has_motor = true;
    def.traits.motor = -0.5f;
    ash_joint_tune(world, slider, def.traits);
    run(world, 50);
    assert_between(ash_body_get(world, lift).y, 51.5, 52.5);
    run(world, 100);
    info = ash_body_get(world, lift);
    assert_between(hypot(info.x - 34.0, info.y - 24.0), 0, 0.05);
    ash_world_destroy(world);
}

static void each_kind_breaks_past_its_strength(void **state) {
    for (int trial = 0; trial < 2 * ASH_JOINT_KIND_COUNT; trial++) {
        ash_world *world = stage(100, 100, 1);
        const ash_body body = body_of(world, "wood", ash_rect(45, 40, 10, 10));
        const float weight = ash_body_get(world, body).mass / 4;
        ash_joint_def def = ash_default_joint_def(trial / 2, body, 0, 50, 45);
        def.other_x = def.kind == ASH_JOINT_SLIDER ? 90 : 50;
        def.other_y = def.kind == ASH_JOINT_SLIDER ? 45 : 10;
        def.traits.damping = 1;
        def.traits.strength = weight * (trial % 2 ? 0.9f : 1.2f);
        const ash_joint joint = joint_from(world, &def);
        ash_event event = {0};
        for (int tick = 0; tick < 60; tick++) step_for(world, ASH_EVENT_JOINT_BROKE, &event);
        if (trial % 2) {
            assert_true(event.subject == joint && event.amount > def.traits.strength);
            assert_true(ash_body_get(world, body).y > 90);
        } else {
            assert_between(ash_joint_get(world, joint).force / weight, 0.97, 1.03);
        }
        ash_world_destroy(world);
    }
}

// It hangs from the world at (80, 10).
static ash_body hung_by_cells(ash_world *world, float length) {
    const ash_body weight = body_of(world, "metal", ash_rect(76, 58, 8, 8));
    ash_joint_def def = ash_default_joint_def(ASH_JOINT_ROPE, weight, 0, 80, 58);
    def.other_x = 80, def.other_y = 10, def.length = length;
    def.material = ash_material_named(world, "rope");
    joint_from(world, &def);
    return weight;
}

static void a_rope_of_cells_holds_until_it_is_cut_or_burns(void **state) {
    for (int trial = 0; trial < 4; trial++) {
        ash_world *world = stage(160, 140, trial);
        const int length = trial % 2 ? 70 : 48;
        const ash_body weight = hung_by_cells(world, (float)length);
        run(world, 600);
        assert_between(ash_body_get(world, weight).y - 14.0 - length, -0.5, 1);
        assert_true(count_in(world, "rope", 76, 10, 8, length) >= length - 2);
        if (trial < 2) put(world, "air", ash_rect(70, 31, 20, 2));
        if (trial >= 2) ash_ignite(world, ash_circle(80, 32, 4));
        run(world, 300);
        assert_true(ash_body_get(world, weight).y > 130);
        ash_world_destroy(world);
    }
}

static void a_rope_of_cells_bends_round_a_peg(void **state) {
    ash_world *world = stage(160, 140, 1);
    put(world, "wall", ash_circle(86, 34, 3));
    const ash_body weight = hung_by_cells(world, 0);
    ash_body_push(world, weight, 2.8f, 0);
    for (int tick = 0; tick < 200; tick++) {
        run(world, 1);
        assert_int_equal(count_in(world, "rope", 85, 10, 60, 20), 0);
        if (tick == 12) assert_true(ash_body_get(world, weight).x > 98);
    }
    ash_world_destroy(world);
}

static void a_rope_of_cells_catches_a_plank(void **state) {
    ash_world *world = stage(160, 140, 1);
    ash_body_def post = body_def(world, "wood", ash_rect(36, 50, 4, 4));
    post.traits.kinematic = true;
    ash_joint_def def = ash_default_joint_def(ASH_JOINT_ROPE, body_from(world, &post), 0, 40, 52);
    def.other_x = 120, def.other_y = 52, def.length = 90;
    def.material = ash_material_named(world, "rope");
    joint_from(world, &def);
    run(world, 100);
    const ash_body plank = body_of(world, "wood", ash_rect(70, 20, 20, 8));
    run_until_asleep(world, 900);
    assert_between(ash_body_get(world, plank).y, 60, 72);
    ash_world_destroy(world);
}

static void bad_joints_are_refused(void **state) {
    ash_world *world = stage(100, 100, 1);
    const ash_body body = body_of(world, "wood", ash_rect(45, 40, 10, 10));
    const ash_joint_def defs[] = {
        {.kind = ASH_JOINT_KIND_COUNT, .body = body},
        {.kind = ASH_JOINT_SLIDER, .body = body},
        {.body = body, .traits = {.has_limits = true, .lower = 1}},
        {.body = body, .traits = {.has_limits = true, .lower = -45, .upper = 45}},
        {.body = body, .traits = {.has_motor = true, .motor = NAN}},
        {.body = body, .traits.strength = -1}};
    for (size_t i = 0; i < sizeof defs / sizeof *defs; i++)
        assert_int_equal(ash_joint_create(world, &defs[i], NULL), 0);
    assert_int_equal(ash_joint_tune(world, 1, defs[0].traits), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_world_joints(world, NULL, 0), 0);
    ash_world_destroy(world);
}

enum { PARTS = 12 };

typedef struct assembly {
    ash_body bodies[PARTS];
    double gyration[PARTS]; // Inertia for each unit of mass.
    int count;
} assembly;

// As the height, in cells, to which it would lift all the bodies.
static double energy_of(const ash_world *world, const assembly *parts) {
    double energy = 0, mass = 0;
    for (int i = 0; i < parts->count; i++) {
        const ash_body_info b = ash_body_get(world, parts->bodies[i]);
        energy +=
            b.mass * ((b.vx * b.vx + b.vy * b.vy + parts->gyration[i] * b.spin * b.spin) * 2 - b.y);
        mass += b.mass;
    }
    for (ash_joint joint = 1; joint <= 2 * PARTS; joint++) {
        const ash_joint_info info = ash_joint_get(world, joint);
        const double stretch = opening_of(world, joint) - info.length;
        if (info.kind == ASH_JOINT_SPRING) energy += 2 * info.traits.stiffness * stretch * stretch;
    }
    return energy / mass;
}

static void join_at_random(ash_world *world, const assembly *parts, uint64_t *random) {
    const int first = random_below(random, parts->count),
              second = random_below(random, parts->count);
    const ash_body_info a = ash_body_get(world, parts->bodies[first]);
    const ash_body_info b = ash_body_get(world, parts->bodies[second]);
    ash_joint_def def = ash_default_joint_def(
        random_below(random, ASH_JOINT_KIND_COUNT), a.handle, first == second ? 0 : b.handle,
        a.x + (float)random_below(random, 9) - 4, a.y + (float)random_below(random, 9) - 4);
    def.other_x = b.x + 0.25f;
    def.other_y = first == second ? b.y - 20 : b.y;
    def.traits.has_limits = random_below(random, 2);
    def.traits.lower = -(float)random_below(random, 20) / 10;
    def.traits.upper = (float)random_below(random, 20) / 10;
    joint_from(world, &def);
}

static void no_assembly_gains_energy(void **state) {
    static const char *const materials[] = {"wood", "metal", "rubber"};
    // These crush a light body under a heavy one, or join two bodies in several ways at once.
    static const int hard[] = {151, 223, 272, 281, 297};
    const int count = trial_count(150);
    for (int trial = 0; trial < count + (int)(sizeof hard / sizeof *hard); trial++) {
        const int seed = trial < count ? trial : hard[trial - count];
        ash_world *world = stage(130, 130, seed);
        uint64_t random = (uint64_t)seed + 1;
        assembly parts = {.count = 2 + random_below(&random, PARTS - 1)};
        for (int i = 0; i < parts.count; i++) {
            const int x = 20 + i % 4 * 22, y = 30 + i / 4 * 22,
                      radius = 2 + random_below(&random, 6);
            const int width = 2 + random_below(&random, 14), height = 2 + random_below(&random, 14);
            const bool round = !random_below(&random, 4);
            ash_body_def def =
                body_def(world, materials[random_below(&random, 3)],
                         round ? ash_circle(x + 7, y + 7, radius) : ash_rect(x, y, width, height));
            def.vx = (float)random_below(&random, 7) - 3;
            def.spin = (float)(random_below(&random, 7) - 3) / 20;
            parts.bodies[i] = body_from(world, &def);
            parts.gyration[i] = round ? ash_body_get(world, parts.bodies[i]).cells / 6.283
                                      : (width * width + height * height) / 12.0;
        }
        for (int i = random_below(&random, 2 * parts.count); i > 0; i--)
            join_at_random(world, &parts, &random);
        double least = energy_of(world, &parts);
        const double first = least;
        for (int tick = 0; tick < 300; tick++) {
            run(world, 1);
            const double energy = energy_of(world, &parts);
            // Closing a joint or an overlap after a hard blow may lift the bodies a little.
            if (energy > first + 0.05 || energy > least + 1.5)
                fail_msg("seed %d gains %g by tick %d", seed, energy - least, tick);
            least = fmin(least, energy);
        }
        ash_world_destroy(world);
    }
}

#define ONE_OF(random, ...)                                                                        \
    (float[]){__VA_ARGS__}[random_below(random, sizeof(float[]){__VA_ARGS__} / sizeof(float))]

static float any_place(uint64_t *random) {
    return ONE_OF(random, 10, 30, 31, 60, 1e3f, -3e4f, 1e6f, -1e6f);
}

static void join_to_extremes(ash_world *world, ash_body body, ash_body other, uint64_t *random) {
    ash_joint_def def =
        ash_default_joint_def(random_below(random, ASH_JOINT_KIND_COUNT), body, other, 0, 0);
    def.x = any_place(random);
    def.y = any_place(random);
    def.other_x = any_place(random);
    def.other_y = any_place(random);
    def.length = ONE_OF(random, 0, 1e-30f, 1e6f);
    def.traits.has_motor = random_below(random, 2);
    def.traits.motor = ONE_OF(random, 0, -64, 64);
    def.traits.motor_force = ONE_OF(random, 0, 1e-30f, 1e15f);
    def.traits.has_limits = random_below(random, 2);
    def.traits.lower = any_place(random);
    def.traits.upper = def.traits.lower;
    def.traits.stiffness = ONE_OF(random, 0, 1e-40f, 1e15f);
    def.traits.damping = ONE_OF(random, 0, 100);
    ash_joint_create(world, &def, NULL);
}

static void no_assembly_overflows(void **state) {
    ash_world *world = stage_with("fluff: {phase: solid, weight: 1}\n"
                                  "ingot: {phase: solid, weight: 1000000}",
                                  64, 64, 1);
    ash_snapshot *empty = ash_world_snapshot(world, NULL);
    for (int seed = 0; seed < trial_count(40); seed++) {
        uint64_t random = (uint64_t)seed + 1;
        ash_body bodies[5] = {0};
        for (int i = 0; i < 4; i++) {
            const int side = (int)ONE_OF(&random, 1, 2, 14);
            ash_body_def def = body_def(world, random_below(&random, 2) ? "fluff" : "ingot",
                                        ash_rect(2 + 15 * i, 64 - side, side, side));
            def.vx = ONE_OF(&random, 0, -64, 64);
            def.traits.kinematic = !random_below(&random, 6);
            bodies[i] = body_from(world, &def);
        }
        for (int i = (int)ONE_OF(&random, 1, 4, 40); i > 0; i--) {
            const ash_body body = bodies[random_below(&random, 4)];
            join_to_extremes(world, body, bodies[random_below(&random, 5)], &random);
        }
        for (int tick = 0; tick < 10; tick++) {
            run(world, 1);
            ash_joint joints[40];
            for (int i = ash_world_joints(world, joints, 40); i-- > 0;)
                assert_between(ash_joint_get(world, joints[i]).force, 0, 2e15);
        }
        assert_int_equal(ash_world_restore(world, empty, NULL), ASH_OK);
    }
    ash_snapshot_destroy(empty);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_holds_300_times_a_link),
        cmocka_unit_test(a_hinge_keeps_its_limits),
        cmocka_unit_test(a_motor_turns_stalls_and_brakes),
        cmocka_unit_test(welds_hold_a_beam_out_straight),
        cmocka_unit_test(a_spring_has_its_period_and_stretch),
        cmocka_unit_test(a_slider_keeps_to_its_line_and_limits),
        cmocka_unit_test(each_kind_breaks_past_its_strength),
        cmocka_unit_test(a_rope_of_cells_holds_until_it_is_cut_or_burns),
        cmocka_unit_test(a_rope_of_cells_bends_round_a_peg),
        cmocka_unit_test(a_rope_of_cells_catches_a_plank),
        cmocka_unit_test(bad_joints_are_refused),
        cmocka_unit_test(no_assembly_gains_energy),
        cmocka_unit_test(no_assembly_overflows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
