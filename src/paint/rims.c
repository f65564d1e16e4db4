// The rim of a small turned body. In the grid its sides are stairs, each step lit as a ledge, and
// little of the shape is left. So the places on both sides of its outline are painted again: by
// how much of each the body covers, and lit by the way that its side really faces.
//
// A row of cells or places is a word of bits, since branches on an outline are mispredicted.
#include "bodies/body.h"
#include "bodies/picture.h"
#include "paint/bodies.h"
#include "paint/mark_colors.h"

enum { LARGEST_RADIUS = 20, LEAST_COVER = 28, CONTACT_SHADOW = 150 };
enum { RIM_ROWS = 64, MARGIN = 4 }; // Empty bits and rows lie round the body's own.

typedef struct rim {
    ash_overlay_builder *builder;
    const ash_frame *frame;
    const ash_rigid *body;
    uint64_t cells[RIM_ROWS]; // The body's own, from MARGIN before the corner of its box.
    int facing[4]; // Steps of brightness for the body's own right, lower, left and upper sides.
} rim;

// How much of a place the body covers, in 256ths, and which of `cells` covers most.
typedef struct cover {
    int share, x, y;
} cover;

bool ash_body_needs_rim(const ash_rigid *body) {
    return body_is_turned(body) && body->derived.radius <= LARGEST_RADIUS && body->rows.count;
}

// Light comes from above and a little to the left, as in tones.h.
static int steps_facing(double x, double y) {
    return floor_int(0.5 - 1.5 * x - (y < 0 ? 5.5 : 3.5) * y);
}

static int has_cell(const rim *r, int x, int y) {
    return (int)(r->cells[y & (RIM_ROWS - 1)] >> (x & 63) & 1);
}

// (u, v) is in 65,536ths of a cell, from the middle of the first of `cells`.
ASH_SPECIALIZED cover cover_at(const rim *r, int u, int v) {
    const int x = u >> 16, y = v >> 16, right = u >> 8 & 255, down = v >> 8 & 255;
    const int weights[4] = {has_cell(r, x, y) * (256 - right) * (256 - down),
                            has_cell(r, x + 1, y) * right * (256 - down),
                            has_cell(r, x, y + 1) * (256 - right) * down,
                            has_cell(r, x + 1, y + 1) * right * down};
    const int most = max_int(max_int(4 * weights[0], 4 * weights[1] + 1),
                             max_int(4 * weights[2] + 2, 4 * weights[3] + 3));
    return (cover){(weights[0] + weights[1] + weights[2] + weights[3]) >> 8, x + (most & 1),
                   y + (most >> 1 & 1)};
}

static int level_of(const rim *r, int x, int y) {
    return TONE_PLAIN + !has_cell(r, x + 1, y) * r->facing[0] +
           !has_cell(r, x, y + 1) * r->facing[1] + !has_cell(r, x - 1, y) * r->facing[2] +
           !has_cell(r, x, y - 1) * r->facing[3];
}

// What shows in the rest of a place, judging by a place outside the body: liquid, the shadow
// between the body and what it touches, or nothing.
static ash_pixel pixel_behind(const rim *r, ptrdiff_t outside, ash_pixel own) {
    const ash_grid *grid = r->frame->grid;
    const int rank = grid_rank(grid, outside);
    if (rank_is_liquid(rank))
        return r->frame->palette->swatches[grid_material(grid, outside)]
            .tones[(TONE_PLAIN - 1) << TONE_LEVEL_SHIFT];
    return pixels_mixed(own, 0xFF000000, CONTACT_SHADOW) & -(uint32_t)(rank >= RANK_POWDER);
}

static ash_pixel rim_pixel(const rim *r, cover found, ptrdiff_t outside) {
    const ash_bounds box = r->body->derived.box;
    const ash_pixel own = ash_body_pixel(
        r->frame, r->body, clamp_int(box.left + found.x - MARGIN, box.left, box.right),
        clamp_int(box.top + found.y - MARGIN, box.top, box.bottom), level_of(r, found.x, found.y));
    // Interpolation rounds corners off, and a little more cover gives them back.
    const uint32_t share = (uint32_t)min_int(found.share * 5 / 4, 256);
    return with_flags_of(pixels_mixed(pixel_behind(r, outside, own), own, share), PIXEL_MATTER);
}

// The places from a row's first to its last. Bit 0 is for the column before the body's extent.
static uint64_t span_of_row(const ash_rigid *body, int y) {
    const size_t index = (size_t)(y - body->extent.top);
    if (index >= body->rows.count || !body->rows.items[index].cells) return 0;
    const ash_shown_row row = body->rows.items[index];
    return (((uint64_t)2 << (row.last - row.first)) - 1) << (row.first - body->extent.left + 1);
}

// A row of places. Bit i of a span is for the place at `left + i`, which is at (u + i du, v + i
// dv).
typedef struct rim_row {
    int left;
    ptrdiff_t at;
    uint64_t above, own, below;
    int u, v, du, dv;
} rim_row;

static rim_row row_at(const rim *r, int y) {
    const ash_rigid *body = r->body;
    const int left = body->extent.left - 1;
    const ash_point start = frame_undo(body->state.drawn, middle_of(left, y));
    return (rim_row){.left = left,
                     .at = grid_index(r->frame->grid, left, y),
                     .above = span_of_row(body, y - 1),
                     .own = span_of_row(body, y),
                     .below = span_of_row(body, y + 1),
                     .u = floor_int((start.x - body->derived.box.left + MARGIN - 0.5) * 65536),
                     .v = floor_int((start.y - body->derived.box.top + MARGIN - 0.5) * 65536),
                     .du = floor_int(body->state.drawn.turn.x * 65536),
                     .dv = floor_int(-body->state.drawn.turn.y * 65536)};
}

// Gas, other matter and embers are left as they are, and so is what the body hardly covers.
static uint64_t places_to_paint(const rim *r, const rim_row *row) {
    const ash_grid *grid = r->frame->grid;
    const uint64_t own = row->own, near = row->above | row->below | own << 1 | own >> 1 | own;
    const uint64_t core = row->above & row->below & own << 1 & own >> 1;
    uint64_t places = 0;
    for (uint64_t rest = near & ~core & cells_inside(grid, row->left); rest;) {
        const int i = take_lowest_bit(&rest), rank = grid_rank(grid, row->at + i);
        const bool inside = own >> i & 1, is_body = rank == RANK_BODY,
                   is_clear = (unsigned)rank < RANK_POWDER;
        const bool is_cold = grid->plane[PLANE_TAG][row->at + i] < TAG_BURNING;
        places |= (uint64_t)(((inside & is_body) | (!inside & is_clear)) & is_cold) << i;
    }
    for (uint64_t rest = places & ~own; rest;) {
        const int i = take_lowest_bit(&rest);
        places ^=
            (uint64_t)(cover_at(r, row->u + i * row->du, row->v + i * row->dv).share < LEAST_COVER)
            << i;
    }
    return places;
}

// The index of the nearest place that is outside the body, which may be this one.
static ptrdiff_t nearest_outside(const rim *r, const rim_row *row, int i) {
    const ptrdiff_t down = (ptrdiff_t)(row->above >> i & 1) - (ptrdiff_t)(row->below >> i & 1);
    const ptrdiff_t right =
        (ptrdiff_t)(row->own << 1 >> i & 1) - (ptrdiff_t)(row->own >> 1 >> i & 1);
    return row->at + i +
           (ptrdiff_t)(row->own >> i & 1) * (down * r->frame->grid->stride + !down * right);
}

static void add_row(const rim *r, int y) {
    const rim_row row = row_at(r, y);
    for (uint64_t rest = places_to_paint(r, &row); rest;) {
        const int i = take_lowest_bit(&rest);
        ash_overlay_cell item = {.x = row.left + i};
        if (r->builder->overlay.items)
            item.pixel = rim_pixel(r, cover_at(r, row.u + i * row.du, row.v + i * row.dv),
                                   nearest_outside(r, &row, i));
        overlay_add(r->builder, y, item);
    }
}

void ash_overlay_rim(ash_overlay_builder *builder, const ash_frame *frame, const ash_rigid *body) {
    const ash_point turn = body->state.drawn.turn;
    rim r = {builder, frame, body,
             .facing = {steps_facing(turn.x, turn.y), steps_facing(-turn.y, turn.x),
                        steps_facing(-turn.x, -turn.y), steps_facing(turn.y, -turn.x)}};
    const ash_bounds box = body->derived.box;
    for (int y = box.top; y <= box.bottom; y++) {
        uint64_t bits = 0;
        for (int x = box.right; x >= box.left; x--)
            bits = bits << 1 | cell_has_matter(body->cells[y * body->state.width + x]);
        r.cells[y - box.top + MARGIN] = bits << MARGIN;
    }
    const int last = min_int(body->extent.bottom + 1, frame->grid->height - 1);
    for (int y = max_int(body->extent.top - 1, 0); y <= last; y++) add_row(&r, y);
}
