// The library's rectangle of cells or pixels.
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

// Inclusive on all sides, and empty when right is less than left or bottom than top.
typedef struct ash_bounds {
    int left, top, right, bottom;
} ash_bounds;

static inline int bounds_columns(ash_bounds a) {
    return a.right - a.left + 1;
}

static inline int bounds_rows(ash_bounds a) {
    return a.bottom - a.top + 1;
}

static inline bool bounds_are_empty(ash_bounds a) {
    return a.right < a.left || a.bottom < a.top;
}

static inline bool bounds_meet(ash_bounds a, ash_bounds b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline bool bounds_hold(ash_bounds a, int x, int y) {
    return x >= a.left && x <= a.right && y >= a.top && y <= a.bottom;
}

static inline ash_bounds bounds_grown(ash_bounds a, int by) {
    return (ash_bounds){a.left - by, a.top - by, a.right + by, a.bottom + by};
}

static inline ash_bounds bounds_moved(ash_bounds a, int dx, int dy) {
    return (ash_bounds){a.left + dx, a.top + dy, a.right + dx, a.bottom + dy};
}

static inline bool bounds_cover(ash_bounds outer, ash_bounds inner) {
    return bounds_hold(outer, inner.left, inner.top) &&
           bounds_hold(outer, inner.right, inner.bottom);
}

#define NO_BOUNDS ((ash_bounds){INT32_MAX / 2, INT32_MAX / 2, INT32_MIN / 2, INT32_MIN / 2})

static inline ash_bounds bounds_joined(ash_bounds a, ash_bounds b) {
    return (ash_bounds){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                        max_int(a.bottom, b.bottom)};
}

static inline ash_bounds bounds_with(ash_bounds a, int x, int y) {
    return bounds_joined(a, (ash_bounds){x, y, x, y});
}

static inline ash_bounds bounds_shared(ash_bounds a, ash_bounds b) {
    return (ash_bounds){max_int(a.left, b.left), max_int(a.top, b.top), min_int(a.right, b.right),
                        min_int(a.bottom, b.bottom)};
}
