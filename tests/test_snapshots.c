#include "chaos.h"

static ash_snapshot *take(ash_world *world) {
    ash_snapshot *snapshot = ash_world_snapshot(world, NULL);
    assert_non_null(snapshot);
    return snapshot;
}

static void restore(ash_world *world, const ash_snapshot *snapshot) {
    assert_int_equal(ash_world_restore(world, snapshot, NULL), ASH_OK);
}

static void rolling_back_gives_the_hash_of_never_stopping(void **state) {
    for (int trial = 0; trial < trial_count(40); trial++) {
        const ash_world_def def = chaos_def(trial);
        ash_world *steady = chaos_world(&def), *world = chaos_world(&def);
        uint64_t random = trial;
        for (int round = 0; round < 10; round++) {
            ash_snapshot *snapshot = take(world);
            chaos_run(world, 1000 + round, random_below(&random, 30));
            if (round % 2) ash_snapshot_destroy(take(world));
            restore(world, snapshot);
            ash_snapshot_destroy(snapshot);
            assert_same_world(steady, world);
            const int ticks = random_below(&random, 30);
            chaos_run(steady, trial, ticks);
            chaos_run(world, trial, ticks);
            assert_same_world(steady, world);
            assert_int_equal(ash_world_get_stats(steady).awake_chunks,
                             ash_world_get_stats(world).awake_chunks);
        }
        ash_world_destroy(steady);
        ash_world_destroy(world);
    }
}

static void snapshots_restore_in_any_order_and_into_a_twin_after_their_world_is_gone(void **state) {
    enum { COUNT = 12, APART = 17 };
    for (int trial = 0; trial < trial_count(14); trial++) {
        ash_world_def def = chaos_def(trial);
        ash_world *world = chaos_world(&def);
        ash_snapshot *snapshots[COUNT];
        uint64_t hashes[COUNT + 1] = {ash_world_hash(world)}, random = trial;
        for (int i = 0; i < COUNT; i++) {
            snapshots[i] = take(world);
            chaos_run(world, trial, APART);
            hashes[i + 1] = ash_world_hash(world);
        }
        ash_world_destroy(world);
        def.sleep = trial % 3;
        world = stage_from(&def);
        for (int jump = 0; jump < COUNT; jump++) {
            const int i = random_below(&random, COUNT);
            restore(world, snapshots[i]);
            assert_int_equal(ash_snapshot_tick(snapshots[i]), i * APART);
            assert_int_equal(ash_world_hash(world), hashes[i]);
            if (jump % 3 == 2) continue;
            chaos_run(world, trial, APART);
            assert_int_equal(ash_world_hash(world), hashes[i + 1]);
        }
        for (int i = 0; i < COUNT; i++) ash_snapshot_destroy(snapshots[i * 5 % COUNT]);
        ash_world_destroy(world);
    }
}

static void a_snapshot_of_another_kind_of_world_is_refused(void **state) {
    ash_world *world = stage(64, 64, 1);
    put(world, "sand", ash_rect(0, 0, 9, 9));
    const uint64_t hash = ash_world_hash(world);
    ash_world *others[] = {stage(65, 64, 1), stage(64, 64, 2),
                           stage_with("sand: {flow: 0}", 64, 64, 1)};
    for (int i = 0; i < 3; i++) {
        ash_snapshot *snapshot = take(others[i]);
        assert_int_equal(ash_world_restore(world, snapshot, NULL), ASH_ERROR_ARGUMENT);
        ash_snapshot_destroy(snapshot);
        ash_world_destroy(others[i]);
    }
    assert_int_equal(ash_world_restore(world, NULL, NULL), ASH_ERROR_ARGUMENT);
    assert_null(ash_world_snapshot(NULL, NULL));
    assert_int_equal(ash_world_hash(world), hash);
    ash_world_destroy(world);
}

static void events_that_were_waiting_come_again_and_later_ones_do_not(void **state) {
    ash_world *world = stage(64, 64, 1);
    const ash_body first = body_of(world, "wood", ash_rect(0, 0, 9, 9));
    const ash_body second = body_of(world, "wood", ash_rect(20, 0, 9, 9));
    ash_body_destroy(world, first);
    ash_snapshot *snapshot = take(world);
    run(world, 1);
    ash_body_destroy(world, second);
    restore(world, snapshot);
    run(world, 1);
    int count;
    const ash_event *events = ash_world_events(world, &count);
    assert_int_equal(count, 1);
    assert_int_equal(events->subject, first);
    assert_int_equal(ash_body_get(world, second).cells, 81);
    ash_snapshot_destroy(snapshot);
    ash_world_destroy(world);
}

static void a_snapshot_costs_what_has_changed_and_gives_it_back(void **state) {
    ash_world *world = stage(1024, 1024, 1);
    put(world, "stone", ash_rect(0, 512, 1024, 512));
    body_of(world, "wood", ash_rect(600, 412, 100, 100));
    run_until_asleep(world, 200);
    run(world, 100);
    ash_snapshot *first = take(world);
    const size_t size = ash_world_history_size(world);
    assert_int_equal(ash_snapshot_size(first), size);
    assert_between(size, 500e3, 900e3);

    ash_snapshot *later[50];
    size_t added = 0;
    for (int i = 0; i < 50; i++) {
        put(world, "wall", ash_rect(10 * i, 100, 3, 3));
        run(world, 1);
        later[i] = take(world);
        added += ash_snapshot_size(later[i]);
    }
    assert_between(added / 50.0, 1000, 10e3);
    assert_int_equal(ash_world_history_size(world), size + added);
    restore(world, first);
    for (int i = 0; i < 50; i++) ash_snapshot_destroy(later[i]);
    assert_int_equal(ash_world_history_size(world), size);
    ash_snapshot_destroy(first);
    ash_world_destroy(world);
}

static void empty_space_and_a_long_schedule_cost_a_snapshot_little(void **state) {
    ash_world *world = stage(ASH_MAX_WORLD_SIDE, ASH_MAX_WORLD_SIDE, 1);
    put(world, "sand", ash_circle(9000, 9000, 10));
    ash_snapshot *first = take(world);
    assert_between(ash_snapshot_size(first), 1, 50e3);
    const ash_command gust = ash_default_command(ASH_COMMAND_BLOW, ash_rect(0, 0, 1, 1));
    for (int tick = 0; tick < 20000; tick++)
        ash_world_schedule(world, &gust, (ash_timing){.tick = tick}, NULL);
    ash_snapshot_destroy(take(world));
    run(world, 5);
    ash_snapshot *second = take(world);
    assert_between(ash_snapshot_size(second), 1, 60e3);
    ash_snapshot_destroy(first);
    ash_snapshot_destroy(second);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rolling_back_gives_the_hash_of_never_stopping),
        cmocka_unit_test(snapshots_restore_in_any_order_and_into_a_twin_after_their_world_is_gone),
        cmocka_unit_test(a_snapshot_of_another_kind_of_world_is_refused),
        cmocka_unit_test(events_that_were_waiting_come_again_and_later_ones_do_not),
        cmocka_unit_test(a_snapshot_costs_what_has_changed_and_gives_it_back),
        cmocka_unit_test(empty_space_and_a_long_schedule_cost_a_snapshot_little),
    };
    return cmocka_run_group_tests(tests, chaos_set_up, chaos_tear_down);
}
