#include "grid/shape.h"

#include "base/error.h"
#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

ash_shape ash_rect(int x, int y, int width, int height) {
    return (ash_shape){.kind = ASH_SHAPE_RECT, .x = x, .y = y, .width = width, .height = height};
}

ash_shape ash_circle(int x, int y, int radius) {
    return (ash_shape){.kind = ASH_SHAPE_CIRCLE, .x = x, .y = y, .radius = radius};
}

ash_shape ash_line(int x, int y, int end_x, int end_y, int radius) {
    return (ash_shape){
        .kind = ASH_SHAPE_LINE, .x = x, .y = y, .end_x = end_x, .end_y = end_y, .radius = radius};
}

ash_shape ash_stamp(int x, int y, int width, int height, const ash_material *cells) {
    ash_shape stamp = ash_rect(x, y, width, height);
    stamp.kind = ASH_SHAPE_STAMP;
    stamp.cells = cells;
    return stamp;
}

ash_status ash_shape_check(const ash_shape *shape, ash_error *error) {
    if ((unsigned)shape->kind > ASH_SHAPE_STAMP)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no shape kind %d", (int)shape->kind);
    const int numbers[] = {shape->x,     shape->y,      shape->end_x, shape->end_y,
                           shape->width, shape->height, shape->radius};
    for (int i = 0; i < ASH_COUNT_OF(numbers); i++)
        if (numbers[i] < -ASH_MAX_COORDINATE || numbers[i] > ASH_MAX_COORDINATE)
            return ash_fail(error, ASH_ERROR_LIMIT, "%d is past the limit of %d for a shape",
                            numbers[i], ASH_MAX_COORDINATE);
    if (shape->width < 0 || shape->height < 0 || shape->radius < 0)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a shape's size cannot be negative");
    if (shape->kind != ASH_SHAPE_STAMP) return ASH_OK;
    if (shape->width > ASH_MAX_WORLD_SIDE || shape->height > ASH_MAX_WORLD_SIDE)
        return ash_fail(error, ASH_ERROR_LIMIT, "a stamp is at most %d cells on a side",
                        ASH_MAX_WORLD_SIDE);
    return shape->cells ? ASH_OK : ash_fail(error, ASH_ERROR_ARGUMENT, "a stamp needs cells");
}

ash_bounds ash_shape_bounds(const ash_shape *shape) {
    const int x = shape->x, y = shape->y, r = shape->radius;
    switch (shape->kind) {
    case ASH_SHAPE_CIRCLE: return (ash_bounds){x - r, y - r, x + r, y + r};
    case ASH_SHAPE_LINE:
        return (ash_bounds){min_int(x, shape->end_x) - r, min_int(y, shape->end_y) - r,
                            max_int(x, shape->end_x) + r, max_int(y, shape->end_y) + r};
    default: return (ash_bounds){x, y, x + shape->width - 1, y + shape->height - 1};
    }
}

static const ash_run no_cells = {ASH_MAX_COORDINATE * 4, -ASH_MAX_COORDINATE * 4};

static ash_run joined(ash_run a, ash_run b) {
    return (ash_run){min_int(a.first, b.first), max_int(a.last, b.last)};
}

// The squared distance to the farthest cells of a circle. Nearly half a cell is added to the
// radius, or the outermost rows and columns would have one cell each. Radius 1 stays a cross.
static double reach_squared(int radius) {
    return radius ? (double)radius * (radius + 1) - 1 : 0;
}

// Square roots, like the four operations, are exact to the last bit on every platform.
static ash_run circle_row(int x, int rows_from_center, int radius) {
    if (abs(rows_from_center) > radius) return no_cells;
    const int half = (int)sqrt(reach_squared(radius) - (double)rows_from_center * rows_from_center);
    return (ash_run){x - half, x + half};
}

// One cell for each step along the longer axis, nearest to the true line.
static ash_run thin_line_row(const ash_shape *line, int y) {
    const int64_t across = abs(line->end_x - line->x), down = abs(line->end_y - line->y);
    const int64_t row = line->end_y < line->y ? line->y - y : y - line->y;
    if (row < 0 || row > down) return no_cells;
    int64_t first = 0, last = across;
    if (down > 0 && down >= across) {
        first = last = (2 * row * across + down) / (2 * down);
    } else if (down > 0) {
        if (row > 0) first = ((2 * row - 1) * across + 2 * down - 1) / (2 * down);
        if (row < down) last = ((2 * row + 1) * across + 2 * down - 1) / (2 * down) - 1;
    }
    return line->end_x < line->x ? (ash_run){line->x - (int)last, line->x - (int)first}
                                 : (ash_run){line->x + (int)first, line->x + (int)last};
}

// Where the row crosses the pen's two straight edges.
static ash_run pen_edges_row(const ash_shape *line, int y) {
    const double dx = line->end_x - line->x, dy = line->end_y - line->y;
    ash_run run = no_cells;
    if (dy == 0) return run;
    const double to_edge = sqrt(reach_squared(line->radius) / (dx * dx + dy * dy));
    for (int side = -1; side <= 1; side += 2) {
        const double along = (y - (line->y + side * to_edge * dx)) / dy;
        if (along < 0 || along > 1) continue;
        const double x = line->x - side * to_edge * dy + along * dx;
        run = joined(run, (ash_run){(int)ceil(x), (int)floor(x)});
    }
    return run;
}

static ash_run line_row(const ash_shape *line, int y) {
    const ash_run core = thin_line_row(line, y);
    if (line->radius == 0) return core;
    const ash_run caps = joined(circle_row(line->x, y - line->y, line->radius),
                                circle_row(line->end_x, y - line->end_y, line->radius));
    return joined(joined(core, caps), pen_edges_row(line, y));
}

ash_run ash_shape_row(const ash_shape *shape, int y) {
    switch (shape->kind) {
    case ASH_SHAPE_CIRCLE: return circle_row(shape->x, y - shape->y, shape->radius);
    case ASH_SHAPE_LINE: return line_row(shape, y);
    default: return (ash_run){shape->x, shape->x + shape->width - 1};
    }
}
