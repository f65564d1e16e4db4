#include "stage.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

int trial_count(int usual) {
    const char *effort = getenv("ASHFALL_TEST_EFFORT");
    return (int)(usual * (effort ? strtod(effort, NULL) : 1) + 0.99);
}

ash_world_def stage_def(int width, int height, uint64_t seed) {
    ash_world_def def = ash_default_world_def();
    def.width = width;
    def.height = height;
    def.seed = seed;
    def.collapse = false;
    return def;
}

ash_world *stage_from(const ash_world_def *def) {
    ash_error error;
    ash_world *world = ash_world_create(def, &error);
    if (!world) fail_msg("%s", error.message);
    return world;
}

ash_world *stage(int width, int height, uint64_t seed) {
    const ash_world_def def = stage_def(width, height, seed);
    return stage_from(&def);
}

ash_world *stage_with(const char *materials, int width, int height, uint64_t seed) {
    ash_error error;
    ash_materials *table = ash_materials_create(NULL, &error);
    if (!table || ash_materials_add_text(table, materials, strlen(materials), "test", &error))
        fail_msg("%s", error.message);
    ash_world_def def = stage_def(width, height, seed);
    def.materials = table;
    ash_world *world = stage_from(&def);
    ash_materials_destroy(table);
    return world;
}

static ash_material named(const ash_world *world, const char *name) {
    const ash_material material = ash_material_named(world, name);
    if (material == ASH_NO_MATERIAL) fail_msg("there is no %s", name);
    return material;
}

static ash_command drawing(const ash_world *world, const char *material, ash_shape shape) {
    ash_command command = ash_default_command(ASH_COMMAND_DRAW, shape);
    command.material = named(world, material);
    return command;
}

void put(ash_world *world, const char *material, ash_shape shape) {
    assert_int_equal(ash_draw(world, shape, named(world, material)), ASH_OK);
}

void put_burning(ash_world *world, const char *material, ash_shape shape) {
    ash_command command = drawing(world, material, shape);
    command.burning = true;
    assert_int_equal(ash_world_apply(world, &command, NULL), ASH_OK);
}

void pour(ash_world *world, const char *material, ash_shape shape, int ticks) {
    ash_command command = drawing(world, material, shape);
    command.only_air = true;
    const int64_t now = ash_world_tick(world);
    assert_int_equal(ash_world_schedule(world, &command, (ash_timing){now, 1, now + ticks}, NULL),
                     ASH_OK);
}

void run(ash_world *world, int ticks) {
    while (ticks-- > 0) assert_int_equal(ash_world_step(world), ASH_OK);
}

bool is_asleep(const ash_world *world) {
    const ash_world_stats stats = ash_world_get_stats(world);
    return stats.awake_chunks == 0 && stats.flying_cells == 0 && stats.awake_bodies == 0;
}

int run_until_asleep(ash_world *world, int limit) {
    int ticks = 0;
    do {
        if (ticks++ == limit) fail_msg("still awake after %d ticks", limit);
        run(world, 1);
    } while (!is_asleep(world));
    return ticks;
}

bool is(const ash_world *world, int x, int y, const char *material) {
    return ash_world_cell(world, x, y).material == named(world, material);
}

int count(const ash_world *world, const char *material) {
    int64_t counts[ASH_MAX_MATERIALS];
    ash_world_count(world, counts);
    return (int)counts[named(world, material)];
}

int count_burning(const ash_world *world) {
    return (int)ash_world_count(world, NULL);
}

int count_in(const ash_world *world, const char *material, int x, int y, int width, int height) {
    const ash_material wanted = named(world, material);
    int found = 0;
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            found += ash_world_cell(world, column, row).material == wanted;
    return found;
}

extent extent_of(const ash_world *world, const char *material) {
    const ash_world_def def = ash_world_get_def(world);
    const ash_material wanted = named(world, material);
    extent found = {.left = INT_MAX, .top = INT_MAX, .right = -1, .bottom = -1};
    for (int y = 0; y < def.height; y++) {
        for (int x = 0; x < def.width; x++) {
            if (ash_world_cell(world, x, y).material != wanted) continue;
            if (found.cells++ == 0) found.top = y;
            found.bottom = y;
            if (x < found.left) found.left = x;
            if (x > found.right) found.right = x;
            found.mean_x += (x - found.mean_x) / found.cells;
            found.mean_y += (y - found.mean_y) / found.cells;
        }
    }
    return found;
}

int top_of(const ash_world *world, const char *material, int x) {
    const int height = ash_world_get_def(world).height;
    const ash_material wanted = named(world, material);
    int y = 0;
    while (y < height && ash_world_cell(world, x, y).material != wanted) y++;
    return y;
}

ash_body_def body_def(const ash_world *world, const char *material, ash_shape shape) {
    return ash_default_body_def(shape, named(world, material));
}

ash_body body_from(ash_world *world, const ash_body_def *def) {
    ash_error error;
    const ash_body body = ash_body_create(world, def, &error);
    if (!body) fail_msg("%s", error.message);
    return body;
}

ash_body body_of(ash_world *world, const char *material, ash_shape shape) {
    const ash_body_def def = body_def(world, material, shape);
    return body_from(world, &def);
}

ash_body cup_of(ash_world *world, const char *material, ash_shape rect, int wall) {
    static ash_material cells[128 * 128];
    for (int y = 0; y < rect.height; y++) {
        for (int x = 0; x < rect.width; x++) {
            const bool solid = x < wall || x >= rect.width - wall || y >= rect.height - wall;
            cells[y * rect.width + x] = solid ? named(world, material) : ASH_NO_MATERIAL;
        }
    }
    return body_of(world, material, ash_stamp(rect.x, rect.y, rect.width, rect.height, cells));
}

double step_for(ash_world *world, ash_event_kind kind, ash_event *last) {
    run(world, 1);
    int event_count;
    const ash_event *events = ash_world_events(world, &event_count);
    double sum = 0;
    for (int i = 0; i < event_count; i++) {
        if (events[i].kind != kind) continue;
        sum += events[i].amount;
        if (last) *last = events[i];
    }
    return sum;
}

int random_below(uint64_t *state, int limit) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (int)((*state >> 33) % (uint64_t)limit);
}
