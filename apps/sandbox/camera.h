// Which part of the world is on the stage. It keeps a zoom relative to the fit, so that the same
// part stays in view when the stage changes its size.
#pragma once

#include "sandbox/geometry.h"

// Where the player has put the camera. The stage's size limits what is shown and leaves this alone,
// so the view comes back when the stage has its old size again.
typedef struct camera_pose {
    point center; // In cells.
    double zoom;  // 0 until the player moves the camera, which picks its own zoom until then.
} camera_pose;

typedef struct camera {
    point stage, world; // Their sizes, in points and in cells.
    bool endless;       // Then `world` is the most that may be in view, and the center is anywhere.
    double pixel_ratio;
    point center; // In cells.
    double zoom;
    camera_pose pose;
} camera;

void camera_show_world(camera *c, int width, int height);
void camera_show_endless(camera *c, area live, point center);
void camera_set_pose(camera *c, camera_pose pose);
void camera_resize(camera *c, point stage, double pixel_ratio);

// Zooms, keeping the cell at `about` on the stage where it is.
void camera_zoom(camera *c, point about, double factor);

// Pans by a distance in points.
void camera_pan(camera *c, point by);

// Call it once a tick. It eases towards a place in the world that is far from the view's center.
void camera_follow(camera *c, point place);

// Whether the stage is as small as a phone's, upright or on its side.
bool camera_is_narrow(const camera *c);

// Points per cell.
double camera_scale(const camera *c);

point camera_to_world(const camera *c, point on_stage);
point camera_to_stage(const camera *c, point in_world);
area camera_view(const camera *c);
