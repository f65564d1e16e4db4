#include "sandbox/levels.h"

#include "sandbox/autosave.h"
#include "sandbox/character.h"
#include "sandbox/classic_fire.h"
#include "sandbox/focus.h"
#include "sandbox/message.h"
#include "sandbox/palette.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"

#include <stdlib.h>

enum { CELLS_WORTH_THREADS = 400000 };

// Sets how the sandbox runs its worlds: threads only where they pay, and always recording.
static ash_world_def with_run_settings(const sandbox *box, ash_world_def def) {
    const bool is_small = (int64_t)def.width * def.height < CELLS_WORTH_THREADS;
    def.threads = is_small && !box->threads ? 1 : box->threads;
    def.record = true;
    return def;
}

static bool explain_failure(sandbox *box, const ash_world_def *def, const ash_error *error) {
    if (error->status != ASH_ERROR_MEMORY) return show_error(box, "%s", error->message);
    return show_error(
        box,
        "A world of %d × %d cells is too large for the memory here. Give it a smaller "
        "size, or make it endless.",
        def->width, def->height);
}

static ash_world_def sized_def(int width, int height, const ash_materials *materials) {
    ash_world_def def = ash_default_world_def();
    def.width = width;
    def.height = height;
    def.materials = materials;
    return def;
}

static ash_world *create_from(sandbox *box, ash_world_def def) {
    def = with_run_settings(box, def);
    ash_error error;
    ash_world *world = ash_world_create(&def, &error);
    if (!world) explain_failure(box, &def, &error);
    return world;
}

ash_world *create_world(sandbox *box, int width, int height, const ash_materials *materials) {
    return create_from(box, sized_def(width, height, materials));
}

ash_world *start_scene(sandbox *box, ash_scene *scene) {
    const ash_world_def def = with_run_settings(box, ash_scene_world_def(scene));
    ash_error error;
    ash_world *world = ash_scene_start(scene, &def, &error);
    if (!world) explain_failure(box, &def, &error);
    ash_scene_destroy(scene);
    return world;
}

static void name_material(const sandbox *box, char name[TITLE_SIZE]) {
    format_text(name, TITLE_SIZE, "%s",
                box->world ? ash_materials_name(materials_of(box), box->material) : "sand");
}

// The chosen material is looked up by name, because each world numbers its own.
static void show_level(sandbox *box, const char *material) {
    const bool is_new = box->world != box->level->world;
    box->world = box->level->world;
    const area whole = world_area(box);
    const bool has_other_size =
        box->camera.world.x != whole.width || box->camera.world.y != whole.height;
    if (ash_world_get_def(box->world).endless ? is_new : has_other_size || box->camera.endless)
        frame_world(box);
    follow_live_area(box);
    if (is_new) {
        box->table_changes++;
        select_nothing(box);
        reset_autosave_writer(box);
        list_materials(box);
        box->picture.stale = whole;
    }
    box->material = ash_material_named(box->world, material);
    if (box->material == ASH_NO_MATERIAL)
        box->material = box->match_count ? box->matches[0] : ASH_AIR;
    character_find(box, is_new);
    box->news |= NEW_VIEW;
}

// Undo can bring a document back only until the sandbox closes, so it is autosaved first.
static void leave_document(sandbox *box) {
    stroke_end(box);
    autosave_now(box);
}

bool enter_level(sandbox *box, level *entered) {
    if (box->level) {
        if (entered->document != box->level->document) leave_document(box);
        if (!push_undo_step(box)) {
            level_release(entered);
            return false;
        }
        classic_fire_close(box);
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
    const ash_world_def def = ash_world_get_def(world);
    ash_error error;
    level *entered = level_create(world, title, scene, &error);
    return entered ? enter_level(box, entered) : explain_failure(box, &def, &error);
}

void undo_or_redo(sandbox *box, int direction) {
    stroke_end(box);
    if (direction < 0 ? !box->history.past : box->history.past == box->history.count) return;
    const bool other_document =
        history_step(&box->history, direction)->document != box->level->document;
    if (other_document) leave_document(box);
    char material[TITLE_SIZE];
    name_material(box, material);
    ash_error error;
    if (!history_move(&box->history, &box->level, direction, &error)) {
        show_error(box, "%s", error.message);
        return;
    }
    show_level(box, material);
    if (other_document) restore_view(box);
    // Undoing the opening of a world is no change to a scene that was only watched.
    if (!other_document || box->level->document->id[0]) mark_edited(box);
}

void clear_world(sandbox *box) {
    const ash_world_def old = ash_world_get_def(box->world);
    ash_world_def def = sized_def(old.width, old.height, old.materials);
    def.collapse = old.collapse;
    if (!old.endless) def.edges = old.edges;
    enter_world(box, create_from(box, def), "Untitled", -1);
}

void restart_world(sandbox *box) {
    leave_document(box);
    document *fresh = allocate(box, 1, sizeof *fresh);
    if (!fresh || !push_undo_step(box)) {
        free(fresh);
        return;
    }
    document_release(box->level->document);
    box->level->document = document_retain(fresh);
    clear_message(box);
    select_nothing(box);
    ash_error error;
    if (ash_world_restore(box->world, box->level->start, &error) != ASH_OK)
        show_error(box, "%s", error.message);
    if (box->camera.endless) frame_world(box);
    character_find(box, true);
    box->news |= NEW_VIEW;
}
