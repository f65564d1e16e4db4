// What hurts characters, how they look, and their commands.
#include "picture.h"
#include "player.h"

#include <math.h>
#include <string.h>

typedef struct history {
    double hurt[ASH_CAUSE_COUNT];
    int told[ASH_EVENT_KIND_COUNT];
    ash_cause death;
} history;

static history watch(ash_world *world, ash_character hero, int ticks) {
    history seen = {0};
    for (int tick = 0; tick < ticks; tick++) {
        run(world, 1);
        int total;
        const ash_event *events = ash_world_events(world, &total);
        for (int i = 0; i < total; i++) {
            const ash_event *event = &events[i];
            if (event->kind < ASH_EVENT_CHARACTER_HURT || event->subject != hero) continue;
            seen.told[event->kind]++;
            if (event->kind == ASH_EVENT_CHARACTER_HURT) seen.hurt[event->cause] += event->amount;
            if (event->kind == ASH_EVENT_CHARACTER_DIED) seen.death = event->cause;
        }
    }
    return seen;
}

static void catches_fire_and_water_puts_it_out(void **state) {
    ash_world *world = level();
    put_burning(world, "coal", ash_rect(50, FLOOR - 2, 30, 2));
    put(world, "air", ash_rect(120, FLOOR, 100, 8));
    put(world, "water", ash_rect(120, FLOOR + 1, 100, 7));
    const ash_character hero = hero_at(world, 10, FLOOR);
    ash_character_steer(world, hero, (ash_character_input){.move = 1});
    const history first = watch(world, hero, 100);
    assert_true(get(world, hero).burning && first.told[ASH_EVENT_CHARACTER_LIT] == 1);
    assert_between(first.hurt[ASH_CAUSE_FIRE] + get(world, hero).health, 99.99, 100.01);
    assert_int_equal(watch(world, hero, 30).told[ASH_EVENT_CHARACTER_PUT_OUT], 1);
    assert_int_equal(watch(world, hero, 60).told[ASH_EVENT_CHARACTER_HURT], 0);
    assert_between(get(world, hero).health, 50, 95);
    ash_world_destroy(world);
}

static void a_burning_character_lights_oil_and_burns_out(void **state) {
    ash_world *world = level();
    ash_command make = ash_default_command(ASH_COMMAND_MAKE_CHARACTER, (ash_shape){0});
    make.character.x = 30;
    make.character.y = FLOOR;
    make.burning = true;
    assert_int_equal(ash_world_apply(world, &make, NULL), ASH_OK);
    const ash_character hero = ash_character_named(world, "");
    assert_int_equal(watch(world, hero, 400).told[ASH_EVENT_CHARACTER_PUT_OUT], 1);
    assert_between(get(world, hero).health, 40, 70);
    put(world, "oil", ash_rect(0, FLOOR - 2, 300, 2));
    ash_world_apply(world, &make, NULL);
    run(world, 60);
    assert_true(count_burning(world) > 0);
    ash_world_destroy(world);
}

static void acid_kills_but_not_through_glass(void **state) {
    ash_world *world = level();
    put(world, "glass", ash_rect(100, 60, 1, 40));
    put(world, "acid", ash_rect(0, 80, 100, 20));
    const ash_character bather = hero_at(world, 50, 70), onlooker = hero_at(world, 104, FLOOR);
    const history seen = watch(world, bather, 300);
    assert_between(seen.hurt[ASH_CAUSE_CORROSION], 99.99, 100.01);
    assert_true(seen.death == ASH_CAUSE_CORROSION && seen.told[ASH_EVENT_CHARACTER_DIED] == 1);
    assert_true(get(world, bather).activity == ASH_DEAD && get(world, onlooker).health == 100);
    assert_int_equal(count(world, "acid"), 2000);
    ash_world_destroy(world);
}

static void a_press_crushes(void **state) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 50, FLOOR);
    ash_body_drive(world, lift_of(world, ash_rect(20, 40, 60, 30)), 0, 0.4f, 0);
    assert_int_equal(watch(world, hero, 90).death, ASH_CAUSE_CRUSHING);
    assert_true(get(world, hero).y == FLOOR);
    ash_world_destroy(world);
}

static double hurt_by_dropping(const char *material, int side, int height) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 50, FLOOR);
    body_of(world, material, ash_rect(50 - side / 2, FLOOR - 12 - height - side, side, side));
    const double hurt = watch(world, hero, 200).hurt[ASH_CAUSE_CRUSHING];
    ash_world_destroy(world);
    return hurt;
}

static void a_boulder_crushes_and_a_crate_only_bruises(void **state) {
    assert_between(hurt_by_dropping("stone", 24, 40), 60, 100.01);
    assert_between(hurt_by_dropping("wood", 16, 40), 3, 25);
    assert_between(hurt_by_dropping("wood", 10, 2), 0, 0);
}

static void deep_sand_holds_and_crushes(void **state) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 50, FLOOR);
    put(world, "sand", ash_rect(0, 20, 300, 80));
    hold(world, hero, 1, true, 5);
    assert_int_equal(watch(world, hero, 600).death, ASH_CAUSE_CRUSHING);
    assert_between(get(world, hero).y, FLOOR - 2, FLOOR);
    ash_world_destroy(world);
}

static void dies_on_leaving_an_open_world_and_can_be_revived(void **state) {
    ash_world_def def = stage_def(100, 100, 1);
    def.edges = ASH_EDGES_OPEN;
    ash_world *world = stage_from(&def);
    put(world, "wall", ash_rect(0, 80, 30, 2));
    const ash_character hero = hero_at(world, 60, 50);
    assert_int_equal(watch(world, hero, 100).death, ASH_CAUSE_EDGE);
    ash_character_place(world, hero, 10, 80);
    assert_true(hold(world, hero, 1, true, 10).x == 10);
    ash_character_hurt(world, hero, -1000);
    assert_true(hold(world, hero, 1, false, 10).x > 15 && get(world, hero).health == 100);
    ash_world_destroy(world);
}

static void tuning_keeps_its_share_of_health_and_needs_room_to_grow(void **state) {
    ash_world *world = level();
    put(world, "wall", ash_rect(0, FLOOR - 16, 300, 1));
    const ash_character hero = hero_at(world, 50, FLOOR);
    ash_character_hurt(world, hero, 25);
    ash_character_traits traits = get(world, hero).traits;
    traits.health = 40;
    traits.height = 16;
    assert_int_equal(ash_character_tune(world, hero, traits), ASH_ERROR_ARGUMENT);
    traits.height = 15;
    assert_int_equal(ash_character_tune(world, hero, traits), ASH_OK);
    assert_true(get(world, hero).health == 30 && get(world, hero).top == FLOOR - 15);
    ash_world_destroy(world);
}

static void refuses_stale_handles_and_bad_numbers(void **state) {
    ash_world *world = level();
    const ash_character old = hero_at(world, 50, FLOOR + 4);
    assert_true(get(world, old).y == FLOOR);
    assert_int_equal(ash_character_destroy(world, old), ASH_OK);
    const ash_character hero = hero_at(world, -1e6f, 1e6f);
    const uint64_t hash = ash_world_hash(world);
    assert_true(hero != old && get(world, old).handle == 0 && get(world, hero).left == 0);
    assert_int_equal(ash_character_hurt(world, old, 1), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_character_hurt(world, hero, NAN), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_character_place(world, hero, INFINITY, 0), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_character_push(world, hero, NAN, 0), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_character_steer(world, hero, (ash_character_input){.move = NAN}),
                     ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_character_tune(world, hero, (ash_character_traits){0}),
                     ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_character_create(world, NULL, NULL), 0);
    assert_int_equal(ash_character_destroy(NULL, hero), ASH_ERROR_ARGUMENT);
    assert_int_equal(ash_world_hash(world), hash);
    assert_between(hold(world, hero, 1e30f, false, 20).vx, 1, 1);
    ash_world_destroy(world);
}

static ash_scene *scene_of(const char *entries, ash_error *error) {
    char text[1024] = "size: [200, 100]\ndraw:\n- {character: hero, at: [30, 90], size: [4, 9], "
                      "speed: 2, health: 50}\n";
    memcpy(text + strlen(text), entries, strlen(entries) + 1);
    return ash_scene_load_text(text, strlen(text), NULL, NULL, NULL, error);
}

static void scenes_make_and_steer_characters(void **state) {
    ash_scene *scene = scene_of("- {character: hero, move: 1, tick: 20}\n"
                                "- {character: hero, hurt: 20, tick: 25}\n"
                                "- {character: hero, move: 0, tick: 50}\n"
                                "- {character: hero, remove: true, tick: 70}\n",
                                NULL);
    const ash_world_def def = ash_scene_world_def(scene);
    ash_world *world = ash_scene_start(scene, &def, NULL);
    run(world, 70);
    const ash_character_info hero = get(world, ash_character_named(world, "hero"));
    assert_true(hero.health == 30 && hero.height == 9 && hero.y == 100);
    assert_between(hero.x, 85, 92);
    run(world, 1);
    assert_int_equal(ash_world_characters(world, NULL, 0), 0);
    ash_world_destroy(world);
    ash_scene_destroy(scene);

    static const char *const slips[][2] = {{"- {character: her, move: 1}", "\"her\""},
                                           {"- {character: hero, move: 2}", "\"move\""},
                                           {"- {character: hero, move: 1, speed: 2}", "\"speed\""},
                                           {"- {character: other}", "needs \"at\""}};
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        ash_error error;
        assert_null(scene_of(slips[i][0], &error));
        assert_true(error.line == 4 && strstr(error.message, slips[i][1]));
    }
}

// The pixels above the floor that are not black.
static int figure_size(ash_world *world, int left, int width) {
    rgba *pixels = paint(world, part(over(world, BLACK), left, 60, width, 40));
    int size = 0;
    for (int i = 0; i < width * 40; i++) size += packed(pixels[i]) != BLACK;
    free(pixels);
    return size;
}

static void the_figure_turns_round_and_shows_flames(void **state) {
    ash_world *world = level();
    const ash_character hero = hero_at(world, 50, FLOOR);
    const int behind = figure_size(world, 30, 20), ahead = figure_size(world, 50, 20);
    assert_true(behind != ahead && behind + ahead > 40);
    hold(world, hero, -0.01f, false, 1);
    hold(world, hero, 0, false, 2);
    assert_int_equal(figure_size(world, 50, 20), behind);
    while (!get(world, hero).burning) {
        ash_ignite(world, ash_rect(47, 88, 6, 12));
        run(world, 1);
    }
    put(world, "air", ash_rect(0, 0, 300, FLOOR));
    assert_true(figure_size(world, 30, 40) > behind + ahead + 30);
    ash_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(catches_fire_and_water_puts_it_out),
        cmocka_unit_test(a_burning_character_lights_oil_and_burns_out),
        cmocka_unit_test(acid_kills_but_not_through_glass),
        cmocka_unit_test(a_press_crushes),
        cmocka_unit_test(a_boulder_crushes_and_a_crate_only_bruises),
        cmocka_unit_test(deep_sand_holds_and_crushes),
        cmocka_unit_test(dies_on_leaving_an_open_world_and_can_be_revived),
        cmocka_unit_test(tuning_keeps_its_share_of_health_and_needs_room_to_grow),
        cmocka_unit_test(refuses_stale_handles_and_bad_numbers),
        cmocka_unit_test(scenes_make_and_steer_characters),
        cmocka_unit_test(the_figure_turns_round_and_shows_flames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
