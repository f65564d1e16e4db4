// The character that the player steers: the world's first, or one that the player has called up.
#include "sandbox/state.h"

enum { FOLLOW_TICKS = 90 };

// Above the middle of the view; it falls from there.
static point default_home(const sandbox *box) {
    const area view = camera_view(&box->camera);
    return (point){view.x + view.width / 2.0, view.y + view.height / 3.0};
}

void hero_find(sandbox *box, bool new_level) {
    hero *h = &box->hero;
    h->handle = ash_character_named(box->world, "hero");
    if (!h->handle) ash_world_characters(box->world, &h->handle, 1);
    h->expected = h->handle;
    h->follow_ticks = 0;
    if (!new_level) return;
    h->is_steered = false;
    const ash_character_info info = ash_character_get(box->world, h->handle);
    h->home = h->handle ? (point){info.x, info.y} : default_home(box);
}

void hero_tick(sandbox *box) {
    hero *h = &box->hero;
    const ash_character_info info = ash_character_get(box->world, h->handle);
    if (!info.handle) return;
    const ash_character_input wanted = steering(box);
    // A scene's own script steers until the player does.
    if (box->input.movement | box->input.tapped) h->follow_ticks = FOLLOW_TICKS;
    box->input.tapped = 0;
    if (!h->follow_ticks && !h->is_steered) return;
    if (wanted.move != info.input.move || wanted.dive != info.input.dive ||
        wanted.jump != info.input.jump) {
        ash_character_steer(box->world, h->handle, wanted);
        note_play(box);
    }
    h->is_steered = true;
    if (!h->follow_ticks) return;
    h->follow_ticks--;
    camera_follow(&box->camera, (point){info.x, info.y - info.height / 2.0});
}

void hero_respawn(sandbox *box) {
    if (!checkpoint(box)) return;
    hero *h = &box->hero;
    const bool at_pointer = box->input.over && area_has(world_area(box), cell_under_pointer(box));
    const point at = at_pointer ? middle_of(cell_under_pointer(box)) : h->home;
    ash_character_def def = ash_default_character_def((float)at.x, (float)floor(at.y));
    def.name = "hero";
    const ash_character_info old = ash_character_get(box->world, h->handle);
    if (old.handle) def.traits = old.traits;
    ash_error error;
    const ash_character made = ash_character_create(box->world, &def, &error);
    if (!made) {
        complain(box, "%s", error.message);
        return;
    }
    if (old.handle) ash_character_destroy(box->world, old.handle);
    *h = (hero){.handle = made,
                .expected = true,
                .is_steered = true,
                .home = h->home,
                .follow_ticks = FOLLOW_TICKS};
    note_edit(box);
}

double hero_health(const sandbox *box) {
    if (!box->hero.expected || box->burner.fire) return -1;
    const ash_character_info info = ash_character_get(box->world, box->hero.handle);
    return info.handle ? info.health / info.traits.health : 0;
}
