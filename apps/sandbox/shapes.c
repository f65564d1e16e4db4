#include "sandbox/shapes.h"

#include <stdlib.h>
#include <string.h>

ash_shape brush_shape(cell from, cell to, int radius) {
    return same_cell(from, to) ? ash_circle(to.x, to.y, radius)
                               : ash_line(from.x, from.y, to.x, to.y, radius);
}

static cell end_of(const ash_shape *shape) {
    return shape->kind == ASH_SHAPE_LINE ? (cell){shape->end_x, shape->end_y}
                                         : (cell){shape->x, shape->y};
}

area shape_bounds(const ash_shape *shape) {
    if (shape->kind == ASH_SHAPE_RECT || shape->kind == ASH_SHAPE_STAMP)
        return (area){shape->x, shape->y, shape->width, shape->height};
    return area_between((cell){shape->x, shape->y}, end_of(shape), shape->radius);
}

bool shape_contains(const ash_shape *shape, cell c) {
    if (shape->kind == ASH_SHAPE_RECT) return area_contains(shape_bounds(shape), c);
    const cell end = end_of(shape);
    const point direction = {end.x - shape->x, end.y - shape->y},
                to = {c.x - shape->x, c.y - shape->y};
    const double squared = direction.x * direction.x + direction.y * direction.y;
    const double along =
        squared > 0 ? clamp((to.x * direction.x + to.y * direction.y) / squared, 0, 1) : 0;
    // This radius matches the library's circles. The minimum makes the cells of the thinnest line
    // share sides, so nothing leaks through it.
    const double reach = sqrt(fmax(shape->radius * (shape->radius + 1.0) - 0.5, 0.51));
    return distance(to, (point){direction.x * along, direction.y * along}) <= reach;
}

// A binary search along a row, from a cell in the shape to a column outside it. Returns the last
// column inside.
static int last_inside(const ash_shape *shape, cell inside, int outside) {
    while (abs(outside - inside.x) > 1) {
        const cell middle = {(inside.x + outside) / 2, inside.y};
        *(shape_contains(shape, middle) ? &inside.x : &outside) = middle.x;
    }
    return inside.x;
}

area shape_row(const ash_shape *shape, int y, area within) {
    const cell end = end_of(shape);
    const double along =
        end.y == shape->y ? 0 : clamp((double)(y - shape->y) / (end.y - shape->y), 0, 1);
    const cell nearest = {(int)round(shape->x + (end.x - shape->x) * along), y};
    if (!shape_contains(shape, nearest)) return (area){0};
    const area all = shape_bounds(shape);
    const cell first = {last_inside(shape, nearest, all.x - 1), y};
    const cell last = {last_inside(shape, nearest, all.x + all.width), y};
    return area_intersection(area_between(first, last, 0), within);
}

area rasterize_shape(const ash_shape *shape, area whole, void *items, const void *item,
                     size_t size) {
    const area part = area_intersection(shape_bounds(shape), whole);
    for (int y = part.y; y < part.y + part.height; y++) {
        const area run = shape_row(shape, y, part);
        if (!area_size(run)) continue;
        char *const start = (char *)items + area_index(whole, (cell){run.x, y}) * size;
        const size_t length = (size_t)run.width * size;
        memcpy(start, item, size);
        for (size_t done = size; done < length; done *= 2)
            memcpy(start + done, start, done < length - done ? done : length - done);
    }
    return part;
}
