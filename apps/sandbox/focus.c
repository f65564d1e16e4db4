#include "sandbox/focus.h"

#include "sandbox/message.h"
#include "sandbox/state.h"

static area live_area(const ash_world *world) {
    const ash_region live = ash_world_live_area(world);
    return (area){live.x, live.y, live.width, live.height};
}

point center_of_interest(const ash_world *world) {
    ash_character first = ash_character_named(world, "hero");
    if (!first) ash_world_characters(world, &first, 1);
    const ash_character_info info = ash_character_get(world, first);
    const point at = {info.x, info.y - info.height / 2.0};
    const area live = live_area(world);
    const bool is_there =
        first && ash_world_get_def(world).endless && area_contains(live, cell_of(at));
    return is_there ? at : middle_of_area(live);
}

void frame_world(sandbox *box) {
    box->live = live_area(box->world);
    if (ash_world_get_def(box->world).endless) {
        camera_show_endless(&box->camera, box->live, center_of_interest(box->world));
    } else {
        camera_show_world(&box->camera, box->live.width, box->live.height);
    }
}

static bool view_is_live(const sandbox *box) {
    const area view = camera_view(&box->camera);
    return area_size(area_intersection(view, box->live)) == area_size(view);
}

// A replay moves the live area itself, so until the player steers, this acts only when it must.
// Every command is recorded, so none is given that would move nothing.
void focus_on_camera(sandbox *box) {
    if (!box->camera.endless) return;
    const point center = box->camera.center, middle = middle_of_area(box->live);
    const bool is_off =
        fmax(fabs(center.x - middle.x), fabs(center.y - middle.y)) > ASH_PAGE_SIDE * 0.8;
    if (!is_off || (!box->character.is_steered && view_is_live(box))) return;
    ash_error error;
    if (ash_set_focus(box->world, (float)center.x, (float)center.y, &error) != ASH_OK)
        show_error(box, "Moving through the world: %s.", error.message);
    box->live = live_area(box->world);
}

void follow_live_area(sandbox *box) {
    const area live = live_area(box->world);
    if (!box->camera.endless || (live.x == box->live.x && live.y == box->live.y)) return;
    box->live = live;
    if (!view_is_live(box))
        camera_set_pose(&box->camera,
                        (camera_pose){center_of_interest(box->world), box->camera.pose.zoom});
}
