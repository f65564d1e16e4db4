// Putting worlds on the stage, and going back and forth between them.
#include "sandbox/native.h"
#include "sandbox/state.h"

#include <string.h>

enum { CELLS_WORTH_THREADS = 400000 };

ash_world_def playable(const sandbox *box, ash_world_def def) {
    const bool is_small = (int64_t)def.width * def.height < CELLS_WORTH_THREADS;
    def.threads = is_small && !box->threads ? 1 : box->threads;
    def.record = true;
    return def;
}

ash_world *create_world(sandbox *box, int width, int height, const ash_materials *materials) {
    ash_world_def def = ash_default_world_def();
    def.width = width;
    def.height = height;
    def.materials = materials;
    def = playable(box, def);
    ash_error error;
    ash_world *world = ash_world_create(&def, &error);
    if (!world) complain(box, "%s", error.message);
    return world;
}

ash_world *start_scene(sandbox *box, ash_scene *scene) {
    const ash_world_def def = playable(box, ash_scene_world_def(scene));
    ash_error error;
    ash_world *world = ash_scene_start(scene, &def, &error);
    if (!world) complain(box, "%s", error.message);
    ash_scene_destroy(scene);
    return world;
}

static void name_material(const sandbox *box, char name[TITLE_SIZE]) {
    write_words(name, TITLE_SIZE, "%s",
                box->world ? ash_materials_name(materials_of(box), box->material) : "sand");
}

// The chosen material goes by its name, because each world numbers its own.
static void show_level(sandbox *box, const char *material) {
    const bool is_new = box->world != box->level->world;
    box->world = box->level->world;
    const area whole = world_area(box);
    if (box->camera.world.x != whole.width || box->camera.world.y != whole.height)
        camera_show_world(&box->camera, whole.width, whole.height);
    if (is_new) {
        list_materials(box);
        box->picture.stale = whole;
    }
    box->material = ash_material_named(box->world, material);
    if (box->material == ASH_NO_MATERIAL)
        box->material = box->match_count ? box->matches[0] : ASH_AIR;
    hero_find(box, is_new);
    box->news |= NEW_VIEW;
}

bool checkpoint(sandbox *box) {
    stroke_end(box);
    ash_error error;
    const moment present = moment_take(box->level, &error);
    if (!present.level) return complain(box, "%s", error.message);
    history_add(&box->history, present);
    return true;
}

// Undo can bring a document back only until the sandbox closes, so it is autosaved first.
static void leave_document(sandbox *box) {
    stroke_end(box);
    autosave_now(box);
}

bool enter_level(sandbox *box, level *entered) {
    if (box->level) {
        if (entered->document != box->level->document) leave_document(box);
        if (!checkpoint(box)) {
            level_release(entered);
            return false;
        }
        burner_put_away(box);
    }
    char material[TITLE_SIZE];
    name_material(box, material);
    level_release(box->level);
    box->level = entered;
    show_level(box, material);
    return true;
}

bool enter_world(sandbox *box, ash_world *world, const char *title, int scene) {
    if (!world) return false;
    ash_error error;
    level *entered = level_create(world, title, scene, &error);
    return entered ? enter_level(box, entered) : complain(box, "%s", error.message);
}

bool sandbox_start_on(sandbox *box, ash_world *world, const char *name) {
    char title[TITLE_SIZE];
    const int scene = sandbox_find(box, SANDBOX_SCENES, name);
    title_from_path(title,
                    scene < 0 ? name : sandbox_item(box, SANDBOX_SCENES, scene, SANDBOX_LABEL));
    if (!enter_world(box, world, title, scene)) return false;
    history_clear(&box->history);
    if (!box->message_is_error) clear_message(box); // It was about the world before.
    return true;
}

const ash_world *sandbox_world(const sandbox *box) {
    return box->world;
}

void travel(sandbox *box, int way) {
    stroke_end(box);
    if (way < 0 ? !box->history.past : box->history.past == box->history.count) return;
    const bool other_document = history_step(&box->history, way)->document != box->level->document;
    if (other_document) leave_document(box);
    char material[TITLE_SIZE];
    name_material(box, material);
    ash_error error;
    if (!history_travel(&box->history, &box->level, way, &error)) {
        complain(box, "%s", error.message);
        return;
    }
    show_level(box, material);
    if (other_document) restore_view(box);
    // Undoing the opening of a world is no change to a scene that was only watched.
    if (!other_document || box->level->document->id[0]) note_edit(box);
}

void clear_world(sandbox *box) {
    const area whole = world_area(box);
    ash_world *empty = create_world(box, whole.width, whole.height, materials_of(box));
    enter_world(box, empty, "Untitled", -1);
}

void restart_world(sandbox *box) {
    leave_document(box);
    document *fresh = allocate(box, 1, sizeof *fresh);
    if (!fresh || !checkpoint(box)) {
        free(fresh);
        return;
    }
    document_release(box->level->document);
    box->level->document = document_retain(fresh);
    ash_error error;
    if (ash_world_restore(box->world, box->level->start, &error) != ASH_OK)
        complain(box, "%s", error.message);
    hero_find(box, true);
    box->news |= NEW_VIEW;
}
