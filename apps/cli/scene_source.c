#include "cli/scene_source.h"

#include "media/fail.h"

// A live view's pixel covers at most this many cells a side, however large the world.
enum { MAX_ZOOM = 12 };

enum { FOLLOWING_WIDTH = 480, FOLLOWING_HEIGHT = 270 };

static bool move_bounds(scene_source *scene, ash_error *error) {
    const ash_view before = scene->bounds;
    if (scene->follows && !follow(&scene->follower, scene->simulation.world, &scene->bounds, error))
        return false;
    scene->view.x += scene->bounds.x - before.x;
    scene->view.y += scene->bounds.y - before.y;
    return true;
}

static bool step(frame_source *source, ash_error *error) {
    scene_source *scene = (scene_source *)source;
    if (!simulation_step(&scene->simulation, error) || !move_bounds(scene, error)) return false;
    // A character may be made on any tick, so only the last one shows that there is none.
    if (!scene->follows || scene->follower.has_found ||
        ++scene->ticks_unfound < scene->simulation.ticks)
        return true;
    return fail(error, ASH_ERROR_ARGUMENT, "--follow: the scene has no character '%s'",
                scene->follower.name);
}

static bool paint_rows(frame_source *source, int top, int count, uint32_t *pixels,
                       ash_error *error) {
    const scene_source *scene = (scene_source *)source;
    ash_view band = scene->view;
    band.y += top;
    band.height = count;
    const ash_status status = ash_world_paint(scene->simulation.world, &band, pixels,
                                              (size_t)source->width * sizeof *pixels);
    return status == ASH_OK || fail(error, status, "cannot paint: %s", ash_status_text(status));
}

static bool paint(frame_source *source, uint32_t *pixels, ash_error *error) {
    return paint_rows(source, 0, source->height, pixels, error);
}

static bool rewind_scene(frame_source *source, ash_error *error) {
    scene_source *scene = (scene_source *)source;
    scene->follower.has_found = false;
    scene->ticks_unfound = 0;
    return simulation_restart(&scene->simulation, error) && move_bounds(scene, error);
}

static int clamp(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

// Resizes one axis of the view about its center, moves it by eighths of its length, and keeps it
// within the `bounds` cells that start at `first`.
static void move_axis(int *start, int *length, int wanted, int eighths, int first, int bounds) {
    const int fitted = clamp(wanted, 1, bounds);
    const int moved = *start + (*length - fitted) / 2 + eighths * ((fitted + 7) / 8);
    *start = clamp(moved, first, first + bounds - fitted);
    *length = fitted;
}

static void move_view(scene_source *scene, int zoom, int right, int down) {
    const ash_view *bounds = &scene->bounds;
    ash_view *view = &scene->view;
    const int across = (bounds->width + scene->display_width - 1) / scene->display_width;
    const int tall = (bounds->height + scene->display_height - 1) / scene->display_height;
    scene->zoom = clamp(zoom, 1, clamp(across > tall ? across : tall, 1, MAX_ZOOM));
    move_axis(&view->x, &view->width, scene->zoom * scene->display_width, right, bounds->x,
              bounds->width);
    move_axis(&view->y, &view->height, scene->zoom * scene->display_height, down, bounds->y,
              bounds->height);
    scene->source.width = view->width;
    scene->source.height = view->height;
}

static bool fit(frame_source *source, int width, int height, ash_error *error) {
    (void)error;
    scene_source *scene = (scene_source *)source;
    if (width == scene->display_width && height == scene->display_height) return true;
    scene->display_width = width;
    scene->display_height = height;
    move_view(scene, MAX_ZOOM, 0, 0);
    return true;
}

static bool press(frame_source *source, int key, ash_error *error) {
    (void)error;
    scene_source *scene = (scene_source *)source;
    move_view(scene, scene->zoom + (key == '-') - (key == '+' || key == '='),
              (key == KEY_RIGHT) - (key == KEY_LEFT), (key == KEY_DOWN) - (key == KEY_UP));
    return true;
}

static bool choose_view(scene_source *scene, const options *given, ash_error *error) {
    ash_view *view = &scene->view;
    *view = ash_default_view(scene->simulation.world);
    view->glow = !given->no_glow;
    view->thermal = given->thermal;
    view->layer = given->layer;
    if (given->layer && given->thermal)
        return fail(error, ASH_ERROR_ARGUMENT, "give --layer or --thermal, not both");
    if (given->layer > ASH_LAYER_COLOR && given->transparent)
        return fail(error, ASH_ERROR_ARGUMENT, "of the layers, only color can be --transparent");
    if (given->transparent) view->background_top = view->background_bottom = 0;
    const area_option *part = &given->view;
    const bool endless = scene->simulation.def.endless;
    scene->follower.name = given->follow;
    scene->follows = given->follow || (endless && !part->given);
    if (given->follow && !part->given) {
        view->width = clamp(view->width, 1, FOLLOWING_WIDTH);
        view->height = clamp(view->height, 1, FOLLOWING_HEIGHT);
    }
    if (!part->given) return true;
    if (!endless && (part->x < 0 || part->y < 0 || part->x + part->width > view->width ||
                     part->y + part->height > view->height))
        return fail(error, ASH_ERROR_ARGUMENT, "--view reaches outside the world, which is %dx%d",
                    view->width, view->height);
    view->x = part->x;
    view->y = part->y;
    view->width = part->width;
    view->height = part->height;
    return true;
}

bool scene_source_open(scene_source *scene, const char *name, const options *given,
                       ash_error *error) {
    *scene = (scene_source){
        .source = {.inputs = &scene->simulation.inputs,
                   .transparent = given->transparent,
                   .caption = "+ - zoom  arrows move",
                   .step = step,
                   .paint = paint,
                   .paint_rows = paint_rows,
                   .rewind = rewind_scene,
                   .fit = fit,
                   .press = press},
    };
    if (!simulation_open(&scene->simulation, name, given, false, error) ||
        !choose_view(scene, given, error))
        return false;
    scene->bounds = scene->view;
    scene->source.width = scene->view.width;
    scene->source.height = scene->view.height;
    return move_bounds(scene, error);
}
