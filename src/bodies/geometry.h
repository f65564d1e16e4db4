// Points and rigid motions. Only the four operations and square roots are used, which give the same
// bits on every platform.
#pragma once

#include "base/numbers.h"
#include "grid/shape.h"

#include <math.h>

#define PI 3.14159265358979323846

typedef struct ash_point {
    double x, y;
} ash_point;

static inline double min_real(double a, double b) {
    return a < b ? a : b;
}

static inline double max_real(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp_real(double value, double low, double high) {
    return min_real(max_real(value, low), high);
}

static inline int floor_int(double value) {
    const int whole = (int)value;
    return whole - (value < whole);
}

static inline ash_point plus(ash_point a, ash_point b) {
    return (ash_point){a.x + b.x, a.y + b.y};
}

static inline ash_point minus(ash_point a, ash_point b) {
    return (ash_point){a.x - b.x, a.y - b.y};
}

static inline ash_point times(ash_point a, double factor) {
    return (ash_point){a.x * factor, a.y * factor};
}

static inline double dot(ash_point a, ash_point b) {
    return a.x * b.x + a.y * b.y;
}

static inline double cross(ash_point a, ash_point b) {
    return a.x * b.y - a.y * b.x;
}

static inline double length_of(ash_point a) {
    return sqrt(dot(a, a));
}

static inline ash_point no_longer_than(ash_point a, double most) {
    return dot(a, a) > most * most ? times(a, most / length_of(a)) : a;
}

static inline ash_point middle_of(int x, int y) {
    return (ash_point){x + 0.5, y + 0.5};
}

// `turn` is the cosine and sine of an angle.
static inline ash_point turned(ash_point a, ash_point turn) {
    return (ash_point){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

static inline ash_point turned_back(ash_point a, ash_point turn) {
    return turned(a, (ash_point){turn.x, -turn.y});
}

static inline double wrapped_angle(double angle) {
    return fabs(angle) <= PI ? angle : angle - 2 * PI * floor(angle / (2 * PI) + 0.5);
}

static inline ash_point quarter_turn(int quarters) {
    static const ash_point turns[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return turns[quarters & 3];
}

// Taylor's series about the nearest quarter turn; good to 1e-11.
static inline ash_point turn_of(double angle) {
    const int quarters = floor_int(angle * (2 / PI) + 0.5);
    const double a = angle - quarters * (PI / 2), q = a * a;
    const double sine_tail = 1 - q * (1. / 42) * (1 - q * (1. / 72) * (1 - q * (1. / 110)));
    const double cosine_tail = 1 - q * (1. / 56) * (1 - q * (1. / 90) * (1 - q * (1. / 132)));
    const ash_point near = {1 - q * 0.5 * (1 - q * (1. / 12) * (1 - q * (1. / 30) * cosine_tail)),
                            a * (1 - q * (1. / 6) * (1 - q * (1. / 20) * sine_tail))};
    return turned(near, quarter_turn(quarters));
}

// A frame takes a point from one set of coordinates to another: a turn, then a shift.
typedef struct ash_transform {
    ash_point turn, shift;
} ash_transform;

static inline ash_point frame_apply(ash_transform frame, ash_point a) {
    return plus(turned(a, frame.turn), frame.shift);
}

static inline ash_point frame_undo(ash_transform frame, ash_point a) {
    return turned_back(minus(a, frame.shift), frame.turn);
}

static inline bool frames_are_equal(ash_transform a, ash_transform b) {
    return a.turn.x == b.turn.x && a.turn.y == b.turn.y && a.shift.x == b.shift.x &&
           a.shift.y == b.shift.y;
}

// From the coordinates of one thing to those of another, given the frame of each in the world.
static inline ash_transform frame_between(ash_transform from, ash_transform to) {
    return (ash_transform){turned_back(from.turn, to.turn), frame_undo(to, from.shift)};
}

// A place and an angle; or, for each tick, a velocity and a spin.
typedef struct ash_pose {
    ash_point at;
    double angle;
} ash_pose;

static inline ash_pose pose_moved(ash_pose pose, ash_pose motion, double ticks) {
    return (ash_pose){plus(pose.at, times(motion.at, ticks)), pose.angle + motion.angle * ticks};
}

// The velocity at `arm` from the center.
static inline ash_point motion_at(ash_pose motion, ash_point arm) {
    return (ash_point){motion.at.x - motion.angle * arm.y, motion.at.y + motion.angle * arm.x};
}

// The cells that a rectangle of cells reaches into, once it is turned and shifted.
static inline ash_bounds frame_bounds(ash_transform frame, ash_bounds a) {
    const double wide = (a.right - a.left + 1) * 0.5, high = (a.bottom - a.top + 1) * 0.5;
    const ash_point middle = frame_apply(frame, (ash_point){a.left + wide, a.top + high});
    const double c = fabs(frame.turn.x), s = fabs(frame.turn.y);
    const double across = wide * c + high * s - 1e-6, down = wide * s + high * c - 1e-6;
    return (ash_bounds){floor_int(middle.x - across), floor_int(middle.y - down),
                        floor_int(middle.x + across), floor_int(middle.y + down)};
}

// Narrows a run of steps to those at which `start` + steps × `step` may be from `low` to `high`.
static inline ash_run narrowed(ash_run run, double start, double step, double low, double high) {
    if (fabs(step) < 1e-3) return run;
    const double a = (low - start) / step, b = (high - start) / step;
    return (ash_run){max_int(run.first, floor_int(min_real(a, b))),
                     min_int(run.last, floor_int(max_real(a, b)) + 1)};
}

// The cells of row `y` of `within` whose middles may be within `margin` of a rectangle of cells,
// once that is turned and shifted.
static inline ash_run frame_row(ash_transform frame, ash_bounds a, double margin, ash_bounds within,
                                int y) {
    const ash_point start = frame_undo(frame, middle_of(within.left, y));
    ash_run run = {0, within.right - within.left};
    run = narrowed(run, start.x, frame.turn.x, a.left - margin, a.right + 1 + margin);
    run = narrowed(run, start.y, -frame.turn.y, a.top - margin, a.bottom + 1 + margin);
    return (ash_run){within.left + run.first, within.left + run.last};
}
