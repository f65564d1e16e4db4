#include "sandbox/classic_fire.h"

#include "sandbox/autosave.h"
#include "sandbox/focus.h"
#include "sandbox/message.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST = 1280, CLASSIC_ROWS = 144, REFIT_AFTER_MS = 200 };

static int builtin_palette_count(void) {
    int count = 0;
    while (ash_palette_name(count)) count++;
    return count;
}

int classic_fire_palette_count(const classic_fire *b) {
    return 1 + builtin_palette_count() + (b->loaded.count > 0);
}

const char *classic_fire_palette(const classic_fire *b, int index, ash_palette *palette) {
    const char *name = index ? ash_palette_name(index - 1) : "default";
    *palette = name ? (ash_palette){0} : b->loaded;
    if (name && index) ash_palette_named(palette, name, NULL);
    return name ? name : b->loaded_name;
}

static void apply_palette(classic_fire *b) {
    ash_palette palette;
    classic_fire_palette(b, b->palette_index, &palette);
    ash_fire_set_palette(b->fire, palette.count ? &palette : NULL, NULL);
}

static void free_fuel(classic_fire *b) {
    free(b->fuel);
    free(b->fuel_before);
    b->fuel = b->fuel_before = NULL;
    b->fuel_changed = false;
}

// Goes back to what the fire burned before anything was drawn.
static void drop_drawing(sandbox *box) {
    classic_fire *b = &box->classic;
    if (!b->fire) return;
    free_fuel(b);
    ash_error error;
    const ash_status status =
        b->text[strspn(b->text, " \n")]
            ? ash_fire_set_text(b->fire, b->text, &error)
            : ash_fire_set_mask(b->fire, b->mask, b->mask_width, b->mask_height,
                                (size_t)b->mask_width, &error);
    if (status) show_error(box, "%s", error.message);
}

bool classic_fire_start(sandbox *box) {
    classic_fire *b = &box->classic;
    const point stage = b->stage = box->camera.stage;
    b->refit_at = INFINITY;
    // The original rule's flames are a few dozen rows tall, so its pixels are large.
    const double points_per_pixel =
        fmax(fmax(stage.x, stage.y) / WIDEST, b->def.classic ? stage.y / CLASSIC_ROWS : 1);
    ash_fire_def def = b->def;
    def.width = max_int((int)round(stage.x / points_per_pixel), 1);
    def.height = max_int((int)round(stage.y / points_per_pixel), 1);
    ash_error error;
    ash_fire *fire = ash_fire_create(&def, &error);
    if (!fire) return show_error(box, "%s", error.message);
    stroke_end(box);
    capture_view(box);
    if (!b->fire) switch_tool(box, TOOL_BRUSH);
    ash_fire_destroy(b->fire);
    b->fire = fire;
    b->def = def;
    apply_palette(b);
    drop_drawing(box);
    ash_fire_set_source(fire, b->source_on);
    ash_fire_settle(fire);
    camera_show_world(&box->camera, def.width, def.height);
    box->news |= NEW_VIEW;
    return true;
}

// Starting a fire takes many frames, so it is resized only once the window has stopped changing. A
// fire that has been drawn in keeps its size, so that the drawing is not lost.
void classic_fire_fit_stage(sandbox *box) {
    classic_fire *b = &box->classic;
    if (!b->fire) return;
    if (distance(b->stage, box->camera.stage) > 0) b->refit_at = box->clock.now + REFIT_AFTER_MS;
    b->stage = box->camera.stage;
    if (box->clock.now < b->refit_at) return;
    b->refit_at = INFINITY;
    if (!b->fuel) classic_fire_start(box);
}

void classic_fire_close(sandbox *box) {
    classic_fire *b = &box->classic;
    if (!b->fire) return;
    ash_fire_destroy(b->fire);
    b->fire = NULL;
    free_fuel(b);
    box->picture.stale = world_area(box);
    frame_world(box);
    restore_view(box);
}

void classic_fire_set(sandbox *box, sandbox_value value, double number) {
    classic_fire *b = &box->classic;
    switch (value) {
    case SANDBOX_WIND: b->def.wind = (float)clamp(number, -1, 1); break;
    case SANDBOX_FLAME_HEIGHT: b->def.flame_height = (float)clamp(number, 0.05, 1); break;
    case SANDBOX_FIRE_SOURCE: b->source_on = number != 0; break;
    case SANDBOX_FIRE_CLASSIC: b->def.classic = number != 0; break;
    case SANDBOX_FIRE_PALETTE:
        b->palette_index = (int)clamp(number, 0, classic_fire_palette_count(b) - 1);
        break;
    default: return;
    }
    if (!b->fire) return;
    if (value == SANDBOX_FIRE_CLASSIC) classic_fire_start(box);
    ash_fire_set_wind(b->fire, b->def.wind, NULL);
    ash_fire_set_flame_height(b->fire, b->def.flame_height, NULL);
    ash_fire_set_source(b->fire, b->source_on);
    apply_palette(b);
    box->news |= NEW_VIEW;
}

void classic_fire_set_text(sandbox *box, const char *text) {
    classic_fire *b = &box->classic;
    format_text(b->text, sizeof b->text, "%s", text);
    free(b->mask);
    b->mask = NULL;
    drop_drawing(box);
}

void sandbox_set_fire_mask(sandbox *box, const uint8_t *mask, int width, int height) {
    classic_fire *b = &box->classic;
    classic_fire_set_text(box, "");
    if (width < 1 || height < 1 || !(b->mask = allocate(box, (size_t)width, (size_t)height)))
        return;
    memcpy(b->mask, mask, (size_t)width * (size_t)height);
    b->mask_width = width;
    b->mask_height = height;
    drop_drawing(box);
}

void classic_fire_keep_fuel(sandbox *box) {
    classic_fire *b = &box->classic;
    const size_t size = area_size(classic_fire_area(b));
    if (b->fuel && !b->fuel_before) b->fuel_before = allocate(box, size, 1);
    if (b->fuel && b->fuel_before) memcpy(b->fuel_before, b->fuel, size);
}

void classic_fire_restore_fuel(sandbox *box) {
    classic_fire *b = &box->classic;
    if (b->fuel_before) {
        memcpy(b->fuel, b->fuel_before, area_size(classic_fire_area(b)));
        b->fuel_changed = true;
    } else if (b->fuel) {
        drop_drawing(box);
    }
}

void classic_fire_tick(sandbox *box) {
    classic_fire *b = &box->classic;
    const int width = b->def.width;
    // A mask is refused once the last of the drawing has been erased.
    if (b->fuel_changed &&
        ash_fire_set_mask(b->fire, b->fuel, width, b->def.height, (size_t)width, NULL))
        drop_drawing(box);
    b->fuel_changed = false;
    ash_fire_step(b->fire);
}

bool classic_fire_open_palette(sandbox *box, const char *name, const char *text, size_t size) {
    classic_fire *b = &box->classic;
    ash_error error;
    if (ash_palette_parse(&b->loaded, text, size, name, &error))
        return show_error(box, "%s", error.message);
    title_from_path(b->loaded_name, name);
    classic_fire_set(box, SANDBOX_FIRE_PALETTE, INFINITY);
    box->news |= SANDBOX_NEW_LISTS;
    return b->fire || classic_fire_start(box);
}
