#include "sandbox/gallery.h"

#include "sandbox/classic_fire.h"
#include "sandbox/focus.h"
#include "sandbox/levels.h"
#include "sandbox/message.h"
#include "sandbox/output.h"
#include "sandbox/paint.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"

enum { SHOWCASE, EMPTY, OTHERS };
enum { THUMBNAIL_TICKS = 150, LARGEST_THUMBNAIL = 2048 };

static const list_item EMPTY_ITEM = {"empty", NULL, NULL, "Four walls, and nothing in them yet."};
static const list_item FIRES[] = {
    [ASH_FIRE_DOOM] = {"doom", "Doom fire", NULL,
                       "The ragged fire with crisp pixels. Draw fuel in it."},
    [ASH_FIRE_BLUR] = {"blur", "Blur fire", NULL, "The smooth fire of old demos. Draw fuel in it."},
};

int gallery_index_of_fire(ash_fire_kind kind) {
    return ash_builtin_scene_count() + 1 + (int)kind;
}

int gallery_count(void) {
    return gallery_index_of_fire(0) + COUNT_OF(FIRES);
}

bool gallery_is_fire(int index) {
    return index >= gallery_index_of_fire(0);
}

static ash_fire_kind fire_at(int index) {
    return (ash_fire_kind)(index - gallery_index_of_fire(0));
}

list_item gallery_item(int index) {
    if (index == EMPTY) return EMPTY_ITEM;
    if (gallery_is_fire(index)) return FIRES[fire_at(index)];
    const int showcase = ash_builtin_scene_find("showcase"), other = index - OTHERS;
    const ash_builtin_scene scene =
        ash_builtin_scene_at(index == SHOWCASE ? showcase : other + (other >= showcase));
    return (list_item){.name = scene.name, .about = scene.about};
}

// The empty world has the stage's proportions.
static ash_world *start(sandbox *box, int index) {
    if (index == EMPTY) {
        const cell size = size_for_stage(box);
        return create_world(box, size.x, size.y, NULL);
    }
    ash_error error;
    ash_scene *scene = ash_scene_load_builtin(gallery_item(index).name, NULL, &error);
    if (!scene) show_error(box, "%s", error.message);
    return scene ? start_scene(box, scene) : NULL;
}

bool sandbox_open_scene(sandbox *box, int index) {
    if (index < -1 || index >= gallery_count()) return show_error(box, "There is no such scene.");
    stroke_end(box);
    clear_message(box);
    if (index < 0) {
        classic_fire_close(box);
        return true;
    }
    if (gallery_is_fire(index)) {
        box->classic.def.kind = fire_at(index);
        if (!classic_fire_start(box)) return false;
    } else {
        char title[TITLE_SIZE];
        format_label(title, sizeof title, gallery_item(index).name);
        if (!enter_world(box, start(box, index), title, index)) return false;
        frame_world(box);
    }
    box->paused = false;
    return true;
}

static bool paint_scene_thumbnail(sandbox *box, int index, uint8_t *pixels, area size) {
    ash_world *world = start(box, index);
    if (!world) return false;
    for (int i = 0; i < THUMBNAIL_TICKS; i++) ash_world_step(world);
    const bool ok = paint_thumbnail(world, center_of_interest(world), pixels, size);
    ash_world_destroy(world);
    return ok;
}

static bool paint_fire_thumbnail(ash_fire_kind kind, uint8_t *pixels, area size) {
    ash_fire_def def = ash_default_fire_def();
    def.kind = kind;
    def.width = size.width;
    def.height = size.height;
    ash_fire *fire = ash_fire_create(&def, NULL);
    if (!fire) return false;
    ash_fire_settle(fire);
    ash_fire_paint(fire, ASH_FIRE_OPAQUE, pixels, (size_t)size.width * 4);
    ash_fire_destroy(fire);
    return true;
}

const uint8_t *sandbox_thumbnail(sandbox *box, int index, int width, int height) {
    if (index < 0 || index >= gallery_count() || min_int(width, height) < 1 ||
        max_int(width, height) > LARGEST_THUMBNAIL)
        return NULL;
    const area size = {0, 0, width, height};
    uint8_t *pixels = make_output_picture(box, width, height);
    const bool ok =
        pixels && (gallery_is_fire(index) ? paint_fire_thumbnail(fire_at(index), pixels, size)
                                          : paint_scene_thumbnail(box, index, pixels, size));
    return ok ? pixels : NULL;
}
