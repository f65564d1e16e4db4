#include "sandbox/player.h"

#include <string.h>

sandbox *box;

static double now;

int start_playing(void **state) {
    (void)state;
    now = 0;
    box = sandbox_create(1);
    sandbox_resize(box, 800, 400, 1);
    ash_world_def def = ash_default_world_def();
    def.width = 200;
    def.height = 100;
    def.record = true;
    assert_true(sandbox_start_on(box, ash_world_create(&def, NULL), "worlds/box.yaml"));
    sandbox_set(box, SANDBOX_PAUSED, true);
    show_frames(1, 60);
    return 0;
}

int stop_playing(void **state) {
    (void)state;
    sandbox_destroy(box);
    return 0;
}

int show_frames(int count, double rate) {
    int news = 0;
    for (int i = 0; i < count; i++) news |= sandbox_frame(box, now += 1000 / rate);
    return news;
}

void step_ticks(int count) {
    for (int i = 0; i < count; i++) sandbox_do(box, SANDBOX_DO_STEP);
}

bool open_text(const char *name, const char *text) {
    const bool opened = sandbox_open(box, name, (const uint8_t *)text, strlen(text));
    show_frames(1, 60);
    return opened;
}

void use(const char *tool, const char *material, int radius) {
    sandbox_set(box, SANDBOX_MATERIAL, sandbox_find(box, SANDBOX_MATERIALS, material));
    sandbox_set(box, SANDBOX_TOOL, sandbox_find(box, SANDBOX_TOOLS, tool));
    sandbox_set(box, SANDBOX_BRUSH_RADIUS, radius);
}

void press_key(const char *key, int modifiers) {
    assert_true(sandbox_key(box, key, true, modifiers));
    sandbox_key(box, key, false, 0);
}

void point_at(int x, int y, int buttons) {
    sandbox_pointer(box, 4 * x + 2, 4 * y + 2, buttons, 0);
}

void drag(int x, int y, int to_x, int to_y, int buttons) {
    point_at(x, y, buttons);
    point_at(to_x, to_y, buttons);
    point_at(to_x, to_y, 0);
}

void click(int x, int y) {
    drag(x, y, x, y, SANDBOX_LEFT);
}

const char *matter_at(int x, int y) {
    return sandbox_item(box, SANDBOX_MATERIALS, ash_world_cell(sandbox_world(box), x, y).material,
                        SANDBOX_NAME);
}

int get(sandbox_value value) {
    return (int)sandbox_get(box, value);
}

int64_t cells_of(const char *material) {
    static int64_t counts[ASH_MAX_MATERIALS];
    ash_world_count(sandbox_world(box), counts);
    return counts[ash_material_named(sandbox_world(box), material)];
}

uint64_t hash_now(void) {
    return ash_world_hash(sandbox_world(box));
}

void assert_says(sandbox_text text, const char *part) {
    const char *words = sandbox_get_text(box, text);
    if (!strstr(words, part)) fail_msg("\"%s\" does not have \"%s\"", words, part);
}

uint8_t kept[MOST_KEPT];
size_t kept_size;

void keep_export(sandbox_file file) {
    const uint8_t *bytes = sandbox_export(box, file);
    kept_size = (size_t)get(SANDBOX_EXPORT_SIZE);
    assert_true(bytes && kept_size < sizeof kept);
    memcpy(kept, bytes, kept_size);
}

void assert_replays(void) {
    keep_export(SANDBOX_FILE_REPLAY);
    ash_error error;
    ash_scene *scene = ash_scene_load_text((const char *)kept, kept_size, NULL, NULL, NULL, &error);
    if (!scene) fail_msg("%s", error.message);
    ash_world *world = ash_scene_start(scene, NULL, NULL);
    for (int64_t i = 0; i < ash_scene_ticks(scene); i++) ash_world_step(world);
    assert_int_equal(ash_world_hash(world), hash_now());
    ash_world_destroy(world);
    ash_scene_destroy(scene);
}
