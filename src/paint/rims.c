// The rim of a small turned body. In the grid its sides are stairs, each step lit as a ledge, and
// little of the shape is left. So the places on both sides of its outline are painted again: by
// how much of each the body covers, and lit by the way that its side really faces.
#include "bodies/body.h"
#include "bodies/picture.h"
#include "paint/bodies.h"
#include "paint/mark_colors.h"

enum { LARGEST_RIMMED_RADIUS = 20, LEAST_COVER = 28, CONTACT_SHADOW = 150 };

typedef struct rim {
    ash_overlay_builder *builder;
    const ash_frame *frame;
    const ash_rigid *body;
    ash_field field;
    int facing[4]; // Steps of brightness for the body's own right, lower, left and upper sides.
} rim;

// How much of a place the body covers, in 256ths, and the cell that covers most.
typedef struct cover {
    int share, x, y;
} cover;

bool ash_body_needs_rim(const ash_rigid *body) {
    return body_is_turned(body) && body->derived.radius <= LARGEST_RIMMED_RADIUS;
}

// Light comes from above and a little to the left, as in tones.h.
static int steps_facing(double x, double y) {
    return floor_int(0.5 - 1.5 * x - (y < 0 ? 5.5 : 3.5) * y);
}

// (u, v) is the place's middle in 256ths of the body's cells, from the middle of the first.
static cover cover_at(const rim *r, int u, int v) {
    cover found = {0};
    for (int corner = 0, most = 0; corner < 4; corner++) {
        const int x = (u >> 8) + (corner & 1), y = (v >> 8) + (corner >> 1);
        const int across = corner & 1 ? u & 255 : 256 - (u & 255);
        const int down = corner >> 1 ? v & 255 : 256 - (v & 255);
        const int weight = field_has(&r->field, x, y) ? across * down : 0;
        found.share += weight;
        if (weight > most) most = weight, found.x = x, found.y = y;
    }
    found.share >>= 8;
    return found;
}

static int level_of(const rim *r, int x, int y) {
    return TONE_PLAIN + !field_has(&r->field, x + 1, y) * r->facing[0] +
           !field_has(&r->field, x, y + 1) * r->facing[1] +
           !field_has(&r->field, x - 1, y) * r->facing[2] +
           !field_has(&r->field, x, y - 1) * r->facing[3];
}

// What shows in the rest of a place, judging by a place outside the body: liquid, the shadow
// between the body and what it touches, or nothing.
static ash_pixel pixel_behind(const rim *r, int x, int y, ash_pixel own) {
    const ash_grid *grid = r->frame->grid;
    const int rank = grid_rank_or_edge(grid, x, y);
    if (rank >= RANK_POWDER) return pixels_mixed(own, 0xFF000000, CONTACT_SHADOW);
    if (rank <= RANK_AIR) return 0;
    return r->frame->palette->swatches[grid_material(grid, grid_index(grid, x, y))]
        .tones[(TONE_PLAIN - 1) << TONE_LEVEL_SHIFT];
}

// `outside` is the nearest place that the body does not show, which may be this one.
static void add_place(const rim *r, ash_offset place, ash_offset outside, int u, int v) {
    const bool is_inside = place.x != outside.x || place.y != outside.y;
    const int rank = grid_rank_or_edge(r->frame->grid, place.x, place.y);
    if (is_inside ? rank != RANK_BODY : rank < RANK_AIR || rank >= RANK_POWDER) return;
    const cover found = cover_at(r, u, v);
    if (found.share < LEAST_COVER || !grid_contains(r->frame->grid, place.x, place.y) ||
        tag_is_alight(r->body->cells[found.y * r->field.width + found.x].plane[PLANE_TAG]))
        return;
    ash_overlay_cell item = {.x = place.x};
    if (r->builder->overlay.items) {
        const ash_pixel own =
            ash_body_pixel(r->frame, r->body, found.x, found.y, level_of(r, found.x, found.y));
        // Interpolation rounds corners off, and a little more cover gives them back.
        const uint32_t share = (uint32_t)min_int(found.share * 5 / 4, 256);
        item.pixel = with_flags_of(
            pixels_mixed(pixel_behind(r, outside.x, outside.y, own), own, share), PIXEL_MATTER);
    }
    overlay_add(r->builder, place.y, item);
}

static ash_run span_of_row(const ash_rigid *body, int y) {
    const size_t index = (size_t)(y - body->extent.top);
    if (index >= body->rows.count || !body->rows.items[index].cells)
        return (ash_run){ASH_MAX_WORLD_SIDE + 1, -2};
    return (ash_run){body->rows.items[index].first, body->rows.items[index].last};
}

static bool is_in(ash_run span, int x) {
    return x >= span.first && x <= span.last;
}

static void add_row(const rim *r, int y) {
    const ash_run above = span_of_row(r->body, y - 1), own = span_of_row(r->body, y);
    const ash_run below = span_of_row(r->body, y + 1);
    const int first = min_int(own.first - 1, min_int(above.first, below.first));
    const int last = max_int(own.last + 1, max_int(above.last, below.last));
    const ash_run core = {max_int(own.first + 1, max_int(above.first, below.first)),
                          min_int(own.last - 1, min_int(above.last, below.last))};
    const ash_transform drawn = r->body->state.drawn;
    const ash_point start = frame_undo(drawn, middle_of(first, y));
    for (int x = first; x <= last; x = is_in(core, x + 1) ? core.last + 1 : x + 1) {
        const ash_offset outside = !is_in(own, x)     ? (ash_offset){x, y}
                                   : !is_in(above, x) ? (ash_offset){x, y - 1}
                                   : !is_in(below, x)
                                       ? (ash_offset){x, y + 1}
                                       : (ash_offset){x == own.first ? x - 1 : x + 1, y};
        add_place(r, (ash_offset){x, y}, outside,
                  floor_int((start.x + (x - first) * drawn.turn.x - 0.5) * 256),
                  floor_int((start.y - (x - first) * drawn.turn.y - 0.5) * 256));
    }
}

void ash_overlay_rim(ash_overlay_builder *builder, const ash_frame *frame, const ash_rigid *body) {
    const ash_point turn = body->state.drawn.turn;
    const rim r = {builder,
                   frame,
                   body,
                   body_field(body),
                   {steps_facing(turn.x, turn.y), steps_facing(-turn.y, turn.x),
                    steps_facing(-turn.x, -turn.y), steps_facing(turn.y, -turn.x)}};
    for (int y = body->extent.top - 1; y <= body->extent.bottom + 1; y++) add_row(&r, y);
}
