// A classic fire on the stage, with its controls. The pointer draws fuel in it.
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST = 1280, CLASSIC_ROWS = 144, REFIT_AFTER_MS = 200 };

static int builtin_palette_count(void) {
    int count = 0;
    while (ash_palette_name(count)) count++;
    return count;
}

int burner_palette_count(const burner *b) {
    return 1 + builtin_palette_count() + (b->loaded.count > 0);
}

const char *burner_palette(const burner *b, int index, ash_palette *palette) {
    const char *name = index ? ash_palette_name(index - 1) : "default";
    *palette = name ? (ash_palette){0} : b->loaded;
    if (name && index) ash_palette_named(palette, name, NULL);
    return name ? name : b->loaded_name;
}

static void apply_palette(burner *b) {
    ash_palette palette;
    burner_palette(b, b->palette_index, &palette);
    ash_fire_set_palette(b->fire, palette.count ? &palette : NULL, NULL);
}

static void drop_fuel(burner *b) {
    free(b->fuel);
    b->fuel = NULL;
    b->fuel_changed = false;
}

bool burner_light(sandbox *box) {
    burner *b = &box->burner;
    const point stage = b->stage = box->camera.stage;
    b->refit_at = INFINITY;
    // The original rule's flames are a few dozen rows tall, so its pixels are large.
    const double points_a_pixel =
        fmax(fmax(stage.x, stage.y) / WIDEST, b->def.classic ? stage.y / CLASSIC_ROWS : 1);
    ash_fire_def def = b->def;
    def.width = larger((int)round(stage.x / points_a_pixel), 1);
    def.height = larger((int)round(stage.y / points_a_pixel), 1);
    ash_error error;
    ash_fire *fire = ash_fire_create(&def, &error);
    if (!fire) return complain(box, "%s", error.message);
    stroke_end(box);
    note_view(box);
    ash_fire_destroy(b->fire);
    drop_fuel(b);
    b->fire = fire;
    b->def = def;
    apply_palette(b);
    if (b->text[0]) ash_fire_set_text(fire, b->text, NULL);
    ash_fire_set_source(fire, b->lit);
    ash_fire_settle(fire);
    camera_show_world(&box->camera, def.width, def.height);
    box->news |= NEW_VIEW;
    return true;
}

// Lighting a fire takes many frames' time, so it waits until the window's size has settled. One
// that has been drawn in keeps its size, and the drawing.
void burner_follow_stage(sandbox *box) {
    burner *b = &box->burner;
    if (!b->fire) return;
    if (distance(b->stage, box->camera.stage) > 0) b->refit_at = box->clock.now + REFIT_AFTER_MS;
    b->stage = box->camera.stage;
    if (box->clock.now < b->refit_at) return;
    b->refit_at = INFINITY;
    if (!b->fuel) burner_light(box);
}

void burner_put_away(sandbox *box) {
    burner *b = &box->burner;
    if (!b->fire) return;
    ash_fire_destroy(b->fire);
    b->fire = NULL;
    drop_fuel(b);
    box->picture.stale = world_area(box);
    camera_show_world(&box->camera, world_area(box).width, world_area(box).height);
    restore_view(box);
}

void burner_set(sandbox *box, sandbox_value value, double number) {
    burner *b = &box->burner;
    switch (value) {
    case SANDBOX_WIND: b->def.wind = (float)clamp(number, -1, 1); break;
    case SANDBOX_FLAME_HEIGHT: b->def.flame_height = (float)clamp(number, 0.05, 1); break;
    case SANDBOX_FIRE_SOURCE: b->lit = number != 0; break;
    case SANDBOX_FIRE_CLASSIC: b->def.classic = number != 0; break;
    case SANDBOX_FIRE_PALETTE:
        b->palette_index = (int)clamp(number, 0, burner_palette_count(b) - 1);
        break;
    default: return;
    }
    if (!b->fire) return;
    if (value == SANDBOX_FIRE_CLASSIC) burner_light(box);
    ash_fire_set_wind(b->fire, b->def.wind, NULL);
    ash_fire_set_flame_height(b->fire, b->def.flame_height, NULL);
    ash_fire_set_source(b->fire, b->lit);
    apply_palette(b);
    box->news |= NEW_VIEW;
}

void burner_set_text(sandbox *box, const char *text) {
    burner *b = &box->burner;
    write_words(b->text, sizeof b->text, "%s", text);
    if (!b->fire) return;
    drop_fuel(b);
    ash_error error;
    const ash_status status = b->text[strspn(b->text, " \n")]
                                  ? ash_fire_set_text(b->fire, b->text, &error)
                                  : ash_fire_set_mask(b->fire, NULL, 0, 0, 0, &error);
    if (status) complain(box, "%s", error.message);
}

void burner_draw(sandbox *box, ash_shape shape, bool fuel) {
    burner *b = &box->burner;
    const area whole = {0, 0, b->def.width, b->def.height};
    if (!b->fuel && fuel) b->fuel = allocate(box, area_size(whole), 1);
    if (!b->fuel) return;
    trace_shape(&shape, whole, b->fuel, &(uint8_t){fuel ? 0xFF : 0}, 1);
    b->fuel_changed = true;
}

void burner_tick(sandbox *box) {
    burner *b = &box->burner;
    const int width = b->def.width;
    // With the last of the drawing erased, the fire goes back to what it burned before.
    if (b->fuel_changed &&
        ash_fire_set_mask(b->fire, b->fuel, width, b->def.height, (size_t)width, NULL)) {
        char text[sizeof b->text];
        burner_set_text(box, memcpy(text, b->text, sizeof text));
    }
    b->fuel_changed = false;
    ash_fire_step(b->fire);
}

bool burner_open_palette(sandbox *box, const char *name, const char *text, size_t size) {
    burner *b = &box->burner;
    ash_error error;
    if (ash_palette_parse(&b->loaded, text, size, name, &error))
        return complain(box, "%s", error.message);
    title_from_path(b->loaded_name, name);
    burner_set(box, SANDBOX_FIRE_PALETTE, INFINITY);
    box->news |= SANDBOX_NEW_LISTS;
    return b->fire || burner_light(box);
}
