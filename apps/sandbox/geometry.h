// Points, cells and boxes.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct point {
    double x, y;
} point;

typedef struct cell {
    int x, y;
} cell;

typedef struct area {
    int x, y, width, height;
} area;

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

// NaN gives `low`.
static inline double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

static inline double distance(point a, point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline cell cell_of(point p) {
    return (cell){(int)floor(p.x), (int)floor(p.y)};
}

static inline point middle_of(cell c) {
    return (point){c.x + 0.5, c.y + 0.5};
}

static inline point middle_of_area(area a) {
    return (point){a.x + a.width / 2.0, a.y + a.height / 2.0};
}

static inline bool same_cell(cell a, cell b) {
    return a.x == b.x && a.y == b.y;
}

// The area that includes both corners, grown by `margin` on each side.
static inline area area_between(cell a, cell b, int margin) {
    const int x = min_int(a.x, b.x) - margin, y = min_int(a.y, b.y) - margin;
    return (area){x, y, max_int(a.x, b.x) + margin + 1 - x, max_int(a.y, b.y) + margin + 1 - y};
}

static inline area area_intersection(area a, area b) {
    const int x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    return (area){x, y, max_int(min_int(a.x + a.width, b.x + b.width) - x, 0),
                  max_int(min_int(a.y + a.height, b.y + b.height) - y, 0)};
}

static inline size_t area_size(area a) {
    return (size_t)a.width * (size_t)a.height;
}

static inline area area_union(area a, area b) {
    if (!area_size(a) || !area_size(b)) return area_size(a) ? a : b;
    const int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (area){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                  max_int(a.y + a.height, b.y + b.height) - y};
}

static inline bool area_contains(area a, cell c) {
    return c.x >= a.x && c.y >= a.y && c.x < a.x + a.width && c.y < a.y + a.height;
}

static inline size_t area_index(area a, cell c) {
    return (size_t)(c.y - a.y) * (size_t)a.width + (size_t)(c.x - a.x);
}

// Goes through an area row by row, with `c` as the cell.
#define EACH_CELL(c, box)                                                                          \
    for (cell c = {(box).x, (box).y}; (box).width > 0 && (c).y < (box).y + (box).height;           \
         (c).x + 1 < (box).x + (box).width ? ++(c).x : ((c).x = (box).x, ++(c).y))
