#include "sandbox/camera.h"

#include <ashfall/commands.h>

// A picture has a pixel for each cell in view, so a vast world is never seen whole.
enum {
    MAX_CELLS_ACROSS = 2560,
    MAX_POINTS_PER_CELL = 48,
    PHONE_POINTS_ACROSS = 500,
    PHONE_POINTS_DOWN = 450,
    SIDEWAYS_POINTS_ACROSS = 600
};

// An endless world is first seen with about so many cells along the stage's longer side. The view
// keeps off the live area's edge, where matter waits.
enum { ENDLESS_CELLS_ACROSS = 400, ENDLESS_MARGIN = 64 };

static const double EASING = 0.15; // The share of its way that a following camera goes in a tick.

static double fitting_scale(const camera *c) {
    return (c->endless ? fmax : fmin)(c->stage.x / c->world.x, c->stage.y / c->world.y);
}

double camera_scale(const camera *c) {
    return fitting_scale(c) * c->zoom;
}

bool camera_is_narrow(const camera *c) {
    return c->stage.x <
           (c->stage.y < PHONE_POINTS_DOWN ? SIDEWAYS_POINTS_ACROSS : PHONE_POINTS_ACROSS);
}

static double min_zoom(const camera *c) {
    const double across = c->world.x > MAX_CELLS_ACROSS ? c->stage.x / MAX_CELLS_ACROSS : 0;
    const double down = c->world.y > MAX_CELLS_ACROSS ? c->stage.y / MAX_CELLS_ACROSS : 0;
    return fmax(fmax(across, down) / fitting_scale(c), 1);
}

static double allowed_zoom(const camera *c, double zoom) {
    return clamp(zoom, min_zoom(c), fmax(MAX_POINTS_PER_CELL / fitting_scale(c), 2));
}

static double clamp_along(double center, double half_view, double size) {
    return 2 * half_view >= size ? size / 2 : clamp(center, half_view, size - half_view);
}

// The nearest center that keeps a view of this size, in points, within the world.
static point clamp_center(const camera *c, point center, point view) {
    const double far = ASH_MAX_COORDINATE, scale = camera_scale(c);
    if (c->endless) return (point){clamp(center.x, -far, far), clamp(center.y, -far, far)};
    return (point){clamp_along(center.x, view.x / 2 / scale, c->world.x),
                   clamp_along(center.y, view.y / 2 / scale, c->world.y)};
}

void camera_set_pose(camera *c, camera_pose pose) {
    c->pose = pose;
    c->zoom = pose.zoom;
    if (!(pose.zoom > 0) && c->endless) {
        c->zoom = fmax(c->stage.x, c->stage.y) / ENDLESS_CELLS_ACROSS / fitting_scale(c);
    } else if (!(pose.zoom > 0)) {
        // A wide world on an upright phone would be a thin strip, so it fills the stage instead.
        c->zoom = camera_is_narrow(c) ? c->stage.y / c->world.y / fitting_scale(c) : 1;
    }
    c->zoom = allowed_zoom(c, c->zoom);
    // A zoomed view may keep the empty bars that the whole world has. So zooming in on any cell,
    // however near an edge, never has to move it.
    const point fitted = {c->world.x * fitting_scale(c), c->world.y * fitting_scale(c)};
    c->center = clamp_center(c, pose.center, pose.zoom > 0 ? fitted : c->stage);
}

// Takes the nearest pose that the stage can show.
static void move_to(camera *c, point center, double zoom) {
    camera_set_pose(c, (camera_pose){center, zoom});
    c->pose.center = c->center;
}

void camera_show_world(camera *c, int width, int height) {
    c->world = (point){width, height};
    c->endless = false;
    camera_set_pose(c, (camera_pose){{width / 2.0, height / 2.0}, 0});
}

void camera_show_endless(camera *c, area live, point center) {
    c->world = (point){fmax(live.width - 2 * ENDLESS_MARGIN, live.width / 2.0),
                       fmax(live.height - 2 * ENDLESS_MARGIN, live.height / 2.0)};
    c->endless = true;
    camera_set_pose(c, (camera_pose){center, 0});
}

void camera_resize(camera *c, point stage, double pixel_ratio) {
    c->stage = (point){clamp(stage.x, 1, 65536), clamp(stage.y, 1, 65536)};
    c->pixel_ratio = clamp(pixel_ratio, 0.25, 16);
    camera_set_pose(c, c->pose);
}

void camera_zoom(camera *c, point about, double factor) {
    const double before = camera_scale(c);
    c->zoom = allowed_zoom(c, c->zoom * factor);
    const double shift = 1 / before - 1 / camera_scale(c);
    c->center.x += (about.x - c->stage.x / 2) * shift;
    c->center.y += (about.y - c->stage.y / 2) * shift;
    move_to(c, c->center, c->zoom);
}

void camera_pan(camera *c, point by) {
    c->center.x -= by.x / camera_scale(c);
    c->center.y -= by.y / camera_scale(c);
    move_to(c, c->center, c->zoom);
}

static double within(double value, double reach, double of) {
    return clamp(value, of - reach, of + reach);
}

void camera_follow(camera *c, point place) {
    const double dead_zone = (c->endless ? 0.05 : 0.2) / camera_scale(c);
    const point from = c->center;
    const point near = {within(from.x, c->stage.x * dead_zone, place.x),
                        within(from.y, c->stage.y * dead_zone, place.y)};
    const point to = clamp_center(c, near, c->stage);
    move_to(c, (point){from.x + (to.x - from.x) * EASING, from.y + (to.y - from.y) * EASING},
            c->pose.zoom);
}

// Where the world's top left is: on a whole pixel of the screen, which keeps cells sharp.
static point origin(const camera *c) {
    const double scale = camera_scale(c), ratio = c->pixel_ratio;
    return (point){round((c->stage.x / 2 - c->center.x * scale) * ratio) / ratio,
                   round((c->stage.y / 2 - c->center.y * scale) * ratio) / ratio};
}

point camera_to_world(const camera *c, point on_stage) {
    const point from = origin(c);
    const double scale = camera_scale(c), far = 100000;
    return (point){clamp((on_stage.x - from.x) / scale, c->center.x - far, c->center.x + far),
                   clamp((on_stage.y - from.y) / scale, c->center.y - far, c->center.y + far)};
}

point camera_to_stage(const camera *c, point in_world) {
    const point from = origin(c);
    return (point){from.x + in_world.x * camera_scale(c), from.y + in_world.y * camera_scale(c)};
}

area camera_view(const camera *c) {
    const area seen = area_between(cell_of(camera_to_world(c, (point){0, 0})),
                                   cell_of(camera_to_world(c, c->stage)), 0);
    if (c->endless) return seen;
    return area_intersection(seen, (area){0, 0, (int)c->world.x, (int)c->world.y});
}
