#include "sandbox/character.h"

#include "sandbox/autosave.h"
#include "sandbox/message.h"
#include "sandbox/safe_place.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"

enum { FOLLOW_TICKS = 90 };

static const char *const DEATHS[ASH_CAUSE_COUNT] = {
    [ASH_CAUSE_FIRE] = "Burned to death.",
    [ASH_CAUSE_CORROSION] = "Dissolved in acid.",
    [ASH_CAUSE_BLOW] = "Killed by a blow.",
    [ASH_CAUSE_EDGE] = "Fell out of the world.",
    [ASH_CAUSE_CRUSHING] = "Crushed.",
    [ASH_CAUSE_BLAST] = "Killed by a blast.",
    [ASH_CAUSE_SHOCK] = "Killed by an electric shock.",
    [ASH_CAUSE_POISON] = "Poisoned.",
    [ASH_CAUSE_DROWNING] = "Out of breath.",
    [ASH_CAUSE_SHOT] = "Shot.",
};

// Above the middle of the view, so that the character drops into it.
static point default_spawn_point(const sandbox *box) {
    const area view = camera_view(&box->camera);
    return (point){view.x + view.width / 2.0, view.y + view.height / 3.0};
}

// A world that was left with a key down still has that input in it, and no script to end it.
static bool was_left_moving(const sandbox *box, ash_character_input held) {
    if (!ash_world_tick(box->world) || (held.move == 0 && held.dive == 0 && !held.jump))
        return false;
    ash_command command;
    ash_timing timing;
    for (size_t i = 0; ash_world_scheduled(box->world, false, &i, &command, &timing);)
        if (command.kind == ASH_COMMAND_STEER_CHARACTER) return false;
    return true;
}

void character_find(sandbox *box, bool new_level) {
    player_character *h = &box->character;
    h->handle = ash_character_named(box->world, "hero");
    if (!h->handle) ash_world_characters(box->world, &h->handle, 1);
    h->has_existed = h->handle;
    h->follow_ticks = 0;
    h->is_tracked = box->camera.endless;
    if (!new_level) return;
    const ash_character_info info = ash_character_get(box->world, h->handle);
    h->is_steered = was_left_moving(box, info.input);
    h->spawn_point = h->handle ? (point){info.x, info.y} : default_spawn_point(box);
}

static ash_character_input input_from_keys(const sandbox *box) {
    const unsigned keys = box->input.movement | box->input.tapped, directions = keys | keys >> 4;
    const int left = directions & 1, right = directions >> 1 & 1, up = directions >> 2 & 1,
              down = directions >> 3 & 1;
    return (ash_character_input){(float)(right - left), (float)(down - up), up};
}

void character_tick(sandbox *box) {
    player_character *h = &box->character;
    const ash_character_info info = ash_character_get(box->world, h->handle);
    if (!info.handle) return;
    const ash_character_input wanted = input_from_keys(box);
    // A scene's own script steers until the player does.
    if (box->input.movement | box->input.tapped) {
        h->follow_ticks = FOLLOW_TICKS;
        h->is_tracked = box->camera.endless;
    }
    box->input.tapped = 0;
    if (h->follow_ticks ||
        (h->is_tracked && area_contains(box->live, cell_of((point){info.x, info.y}))))
        camera_follow(&box->camera, (point){info.x, info.y - info.height / 2.0});
    if (!h->follow_ticks && !h->is_steered) return;
    if (wanted.move != info.input.move || wanted.dive != info.input.dive ||
        wanted.jump != info.input.jump) {
        ash_character_steer(box->world, h->handle, wanted);
        mark_played(box);
    }
    h->is_steered = true;
    if (h->follow_ticks) h->follow_ticks--;
}

void character_report_death(sandbox *box) {
    int count;
    const ash_event *const events = ash_world_events(box->world, &count);
    for (int i = 0; i < count; i++) {
        const ash_event *const e = &events[i];
        if (e->kind == ASH_EVENT_CHARACTER_DIED && e->subject == box->character.handle &&
            DEATHS[e->cause])
            show_message(box, "%s", DEATHS[e->cause]);
    }
}

void character_respawn(sandbox *box) {
    if (!push_undo_step(box)) return;
    player_character *h = &box->character;
    const bool at_pointer =
        box->input.over && area_contains(world_area(box), cell_under_pointer(box));
    cell feet = at_pointer ? cell_under_pointer(box) : cell_of(h->spawn_point);
    if (!area_contains(box->live, (cell){feet.x, feet.y - 1}))
        feet = cell_of(default_spawn_point(box));
    ash_character_def def = ash_default_character_def(0, 0);
    def.name = "hero";
    const ash_character_info old = ash_character_get(box->world, h->handle);
    if (old.handle) def.traits = old.traits;
    clear_message(box);
    if (!find_safe_place(box, &def.traits, &feet))
        show_message(box, "There is no safe place near here. Draw some ground to stand on.");
    def.x = (float)feet.x;
    def.y = (float)feet.y;
    ash_error error;
    const ash_character made = ash_character_create(box->world, &def, &error);
    if (!made) {
        show_error(box, "%s", error.message);
        return;
    }
    if (old.handle) ash_character_destroy(box->world, old.handle);
    *h = (player_character){.handle = made,
                            .has_existed = true,
                            .is_steered = true,
                            .is_tracked = box->camera.endless,
                            .spawn_point = h->spawn_point,
                            .follow_ticks = FOLLOW_TICKS};
    mark_edited(box);
}

double character_health(const sandbox *box) {
    if (!box->character.has_existed || box->classic.fire) return -1;
    const ash_character_info info = ash_character_get(box->world, box->character.handle);
    return info.handle ? info.health / info.traits.health : 0;
}
