// Walks the tables of commands and settings, so that a new row is tested by being there.
#include "stage.h"
#include "world/settings.h"
#include "world/world.h"

enum { SIDE = 3, AREA = SIDE * SIDE };

// Inside the key's range, and no default.
static double unusual_number(const ash_key *key, size_t index) {
    const double high = key->high < 9 ? key->high : 9, low = key->low > 0 ? key->low : 0;
    return low + (high - low) * (index ? 0.625 : 0.375);
}

static void fill_value(const ash_key *key, void *place) {
    if (key->read == ash_read_bool) {
        *(bool *)place = !*(bool *)place;
    } else if (key->read == ash_read_choice) {
        *(int *)place = !*(int *)place;
    } else if (key->read == ash_read_float || key->read == ash_read_floats ||
               key->read == ash_read_weights) {
        for (size_t i = 0; i < key->size / sizeof(float); i++)
            ((float *)place)[i] = (float)unusual_number(key, i);
    } else if (key->read == ash_read_int || key->read == ash_read_ints) {
        for (size_t i = 0; i < key->size / sizeof(int); i++)
            ((int *)place)[i] = (int)unusual_number(key, i);
    } else {
        memset(place, 0x5A, key->size);
    }
}

static void fill_field(const ash_world *world, const ash_command_field *field,
                       ash_command *command) {
    static const ash_color colors[AREA] = {{1, 2, 3, 4}};
    static ash_stored_cell stored[AREA];
    const ash_material wood = ash_material_named(world, "wood");
    void *const place = field_place(field, command);
    switch (field->type) {
    case FIELD_SWITCH: break;
    case FIELD_VALUE: fill_value(&field->key, place); break;
    case FIELD_SHAPE:
    case FIELD_RECT: command->shape = ash_rect(1, 2, SIDE, SIDE); break;
    case FIELD_CIRCLE: command->shape = ash_circle(1, 2, SIDE); break;
    case FIELD_SOLID:
    case FIELD_MATERIAL: command->material = wood; break;
    case FIELD_ANY_MATERIAL: *(ash_material *)place = wood; break;
    case FIELD_NAME: memcpy(place, "new", 4); break;
    case FIELD_REF: ((ash_body_ref *)place)->handle = field->key.offset; break;
    case FIELD_STORED: stored[1].material = wood, command->stored = stored; break;
    case FIELD_COLORS: command->body.colors = colors; break;
    }
    if (field->sign < 0) *(float *)place *= -1;
    if (field->given_flag) *field_given_flag(field, command) = true;
}

// Destroys the world.
static void assert_first_scheduled(ash_world *world, const ash_command *given) {
    ash_command found;
    assert_true(ash_world_scheduled(world, false, &(size_t){0}, &found, &(ash_timing){0}));
    assert_int_equal(found.kind, given->kind);
    EACH_MEMBER(member, &ash_timed_command_record) {
        if (member->offset >= sizeof found) continue;
        const void *a = member_place(member, given), *b = member_place(member, &found);
        size_t size = member->size;
        if (member_has_items(member)) {
            const ash_list x = member_list(member, given), y = member_list(member, &found);
            assert_int_equal(x.count, y.count);
            a = x.items, b = y.items, size = x.count * member->items->size;
        }
        if (size && memcmp(a, b, size) != 0)
            fail_msg("%s loses its %s", ash_command_types[given->kind].name, member->name);
    }
    ash_world_destroy(world);
}

static ash_world *through_a_save(const ash_world *world) {
    ash_buffer save;
    ash_error error;
    assert_int_equal(ash_world_save(world, &save, NULL), ASH_OK);
    ash_world *loaded = ash_world_load(save.data, save.size, NULL, &error);
    if (!loaded) fail_msg("%s", error.message);
    ash_buffer_free(&save);
    assert_int_equal(ash_world_hash(loaded), ash_world_hash(world));
    return loaded;
}

static ash_world *through_a_scene(const ash_world *world) {
    ash_buffer text;
    ash_error error;
    assert_int_equal(ash_world_write_recording(world, &text, NULL), ASH_OK);
    ash_scene *scene = ash_scene_load_text(text.data, text.size, NULL, NULL, NULL, &error);
    ash_world *loaded = scene ? ash_scene_start(scene, NULL, &error) : NULL;
    if (!loaded) fail_msg("%s, in\n%s", error.message, text.data);
    ash_scene_destroy(scene);
    ash_buffer_free(&text);
    assert_int_equal(ash_world_hash(loaded), ash_world_hash(world));
    return loaded;
}

// With the fields up to `last` set.
static void round_trip(ash_command_kind kind, const ash_command_field *last) {
    ash_world_def def = stage_def(16, 16, 1);
    def.record = true;
    ash_world *world = stage_from(&def);
    ash_command command = ash_default_command(kind, (ash_shape){0});
    EACH_FIELD(field, kind) {
        if (field == last || (field < last && !field->alone)) fill_field(world, field, &command);
    }
    ash_error error;
    if (ash_world_schedule(world, &command, (ash_timing){.tick = 2}, &error))
        fail_msg("%s: %s", ash_command_types[kind].name, error.message);
    assert_first_scheduled(through_a_save(world), &command);
    assert_first_scheduled(through_a_scene(world), &command);
    run(world, 3);
    ash_world_destroy(world);
}

static void every_field_of_every_command_survives_a_save_and_a_scene(void **state) {
    for (ash_command_kind kind = 0; kind < ASH_COMMAND_KIND_COUNT; kind++) {
        const ash_command_type *type = &ash_command_types[kind];
        if (!type->name || !type->apply) fail_msg("kind %d has no row", kind);
        EACH_FIELD(field, kind) {
            if (field->verb && field > type->fields) assert_true(field[-1].verb);
            round_trip(kind, field);
        }
    }
}

static void every_setting_survives_a_save_and_a_scene(void **state) {
    EACH_SETTING(setting) {
        ash_world_def def = ash_default_world_def();
        ash_world *usual = stage_from(&def);
        const ash_key key = ash_setting_key(setting, 0);
        fill_value(&key, member_place(setting, &def));
        def.record = true;
        ash_world *world = stage_from(&def);
        assert_int_equal(ash_world_hash(world) != ash_world_hash(usual),
                         setting->role == ROLE_STATE);
        ash_world *copies[] = {through_a_save(world), through_a_scene(world)};
        for (int i = 0; i < 2; i++) {
            assert_memory_equal(member_place(setting, &copies[i]->def), member_place(setting, &def),
                                setting->size);
            ash_world_destroy(copies[i]);
        }
        ash_world_destroy(world);
        ash_world_destroy(usual);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_every_command_survives_a_save_and_a_scene),
        cmocka_unit_test(every_setting_survives_a_save_and_a_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
