#include "sandbox/marks.h"

#include "sandbox/character.h"
#include "sandbox/draw.h"
#include "sandbox/emitters.h"
#include "sandbox/joints.h"
#include "sandbox/lighting.h"
#include "sandbox/message.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"
#include "sandbox/tools.h"
#include "sandbox/wires.h"

#include <stdlib.h>

enum { MAX_SHOWN_CHUNKS = 4096, MAX_SHOWN_BODIES = 2048 };
enum { MAX_FLOW_ARROWS = 3000, FLOW_ARROW_POINTS = 14 };

// In cells a tick: the slowest flow that gets an arrow, and the one whose arrow is half as long as
// the longest.
static const double FAINTEST_FLOW = 0.06, MIDDLE_FLOW = 0.5;

static const uint32_t WHITE = 0xFFFFFFE0, SHADOW = 0x00000070, FAINT = 0xFFFFFF50;
static const uint32_t FLOW = 0xFFE9A000; // Its alpha follows the speed.
static const uint32_t TINT = 0x7AD0FF1C;
static const uint32_t CHUNK = 0x50FF9014, CHUNK_EDGE = 0x50FF9048;
static const uint32_t AWAKE = 0xFF5AD2FF, ASLEEP = 0x78A0FFFF, CHARACTER = 0xFFE45AFF;
static const uint32_t RED = 0xFF6B5EF0, ORANGE = 0xFFA83CF0, BLUE = 0x7AD0FFF0, GREEN = 0x6EDC78FF;

static void mark(sandbox *box, sandbox_mark_kind kind, point a, point b, uint32_t color) {
    if (box->mark_count == MAX_MARKS) return;
    const double numbers[SANDBOX_MARK_SIZE] = {kind, a.x, a.y, b.x, b.y, color};
    for (int i = 0; i < SANDBOX_MARK_SIZE; i++) box->marks[box->mark_count][i] = numbers[i];
    box->mark_count++;
}

// The functions below take positions in cells, and radii in points.
static void span(sandbox *box, sandbox_mark_kind kind, point a, point b, uint32_t color) {
    mark(box, kind, camera_to_stage(&box->camera, a), camera_to_stage(&box->camera, b), color);
}

static void around(sandbox *box, sandbox_mark_kind kind, point center, double radius,
                   uint32_t color) {
    const point at = camera_to_stage(&box->camera, center);
    mark(box, kind, (point){at.x - radius, at.y - radius}, (point){at.x + radius, at.y + radius},
         color);
}

// A ring has a dark edge, so that it shows on snow and on flames too.
static void ring(sandbox *box, point center, double radius, uint32_t color) {
    around(box, SANDBOX_MARK_RING, center, radius + 1.2, SHADOW);
    around(box, SANDBOX_MARK_RING, center, radius, color);
}

static void outline(sandbox *box, area a, uint32_t color) {
    const point corners[] = {
        {a.x, a.y}, {a.x + a.width, a.y}, {a.x + a.width, a.y + a.height}, {a.x, a.y + a.height}};
    for (int i = 0; i < 4; i++)
        span(box, SANDBOX_MARK_LINE, corners[i], corners[(i + 1) % 4], color);
}

static void arrow(sandbox *box, point from, point to, uint32_t color) {
    const double length = distance(from, to);
    if (length == 0) return;
    const double head = fmin(7 / camera_scale(&box->camera) / length, 0.35);
    const point back = {(from.x - to.x) * head, (from.y - to.y) * head};
    span(box, SANDBOX_MARK_LINE, from, to, color);
    for (int side = -1; side <= 1; side += 2)
        span(box, SANDBOX_MARK_LINE, to,
             (point){to.x + back.x + side * back.y / 2, to.y + back.y - side * back.x / 2}, color);
}

// A power of two, so that the arrows stay in their places in the world as the camera moves.
static int flow_spacing(const sandbox *box) {
    int spacing = 4;
    while (spacing * camera_scale(&box->camera) < FLOW_ARROW_POINTS ||
           area_size(box->picture.view) > MAX_FLOW_ARROWS * (size_t)(spacing * spacing))
        spacing *= 2;
    return spacing;
}

// A faster flow has a longer and more opaque arrow, which never reaches its neighbor's.
static void mark_flow_at(sandbox *box, point at, int spacing) {
    const ash_flow flow = ash_world_flow(box->world, (float)at.x, (float)at.y);
    const double speed = distance((point){flow.vx, flow.vy}, (point){0, 0});
    if (speed < FAINTEST_FLOW) return;
    const double share = speed / (speed + MIDDLE_FLOW), reach = spacing * share / speed / 2;
    const point half = {flow.vx * reach, flow.vy * reach};
    arrow(box, (point){at.x - half.x, at.y - half.y}, (point){at.x + half.x, at.y + half.y},
          FLOW | (uint32_t)(60 + 195 * share));
}

static void mark_flow(sandbox *box) {
    const area view = box->picture.view;
    const int spacing = flow_spacing(box);
    for (int y = view.y / spacing * spacing; y < view.y + view.height; y += spacing)
        for (int x = view.x / spacing * spacing; x < view.x + view.width; x += spacing)
            mark_flow_at(box, (point){x + spacing / 2.0, y + spacing / 2.0}, spacing);
}

static void mark_chunks(sandbox *box) {
    ash_region *chunks = allocate(box, MAX_SHOWN_CHUNKS, sizeof *chunks);
    if (!chunks) return;
    const ash_region view = {box->picture.view.x, box->picture.view.y, box->picture.view.width,
                             box->picture.view.height};
    const int count = ash_world_awake_chunks(box->world, view, chunks, MAX_SHOWN_CHUNKS);
    for (const ash_region *c = chunks; c < chunks + min_int(count, MAX_SHOWN_CHUNKS); c++) {
        span(box, SANDBOX_MARK_BOX, (point){c->x, c->y}, (point){c->x + c->width, c->y + c->height},
             CHUNK);
        if (count < MAX_SHOWN_CHUNKS / 4)
            outline(box, (area){c->x, c->y, c->width, c->height}, CHUNK_EDGE);
    }
    free(chunks);
}

typedef struct silhouette {
    area part;
    const ash_material *cells;
} silhouette;

static bool covers(const silhouette *s, cell c) {
    return area_contains(s->part, c) && s->cells[area_index(s->part, c)] != ASH_NO_MATERIAL;
}

static bool is_edge(const silhouette *s, cell c, cell along) {
    return covers(s, c) != covers(s, (cell){c.x - along.y, c.y - along.x});
}

// Adds a line for each straight run of the outline in the direction `along`.
static void mark_edges(sandbox *box, const silhouette *s, cell along, uint32_t color) {
    const area corners = {s->part.x, s->part.y, s->part.width + 1, s->part.height + 1};
    EACH_CELL(c, corners) {
        if (!is_edge(s, c, along) || is_edge(s, (cell){c.x - along.x, c.y - along.y}, along))
            continue;
        cell end = c;
        while (is_edge(s, end, along)) end = (cell){end.x + along.x, end.y + along.y};
        span(box, SANDBOX_MARK_LINE, (point){c.x, c.y}, (point){end.x, end.y}, color);
    }
}

// Bodies collide cell by cell, so a body's collider is the outline of its cells.
static void mark_body(sandbox *box, ash_body body, uint32_t color) {
    const ash_body_info info = ash_body_get(box->world, body);
    const area part = {info.left, info.top, info.width, info.height};
    if (!area_size(area_intersection(part, box->picture.view))) return;
    ash_material *cells = read_body(box, &info);
    if (!cells) return;
    if (!color) color = info.asleep ? ASLEEP : AWAKE;
    mark_edges(box, &(silhouette){part, cells}, (cell){1, 0}, color);
    mark_edges(box, &(silhouette){part, cells}, (cell){0, 1}, color);
    free(cells);
}

static void mark_overlay(sandbox *box) {
    mark_chunks(box);
    uint64_t handles[MAX_SHOWN_BODIES];
    int count = min_int(ash_world_bodies(box->world, handles, MAX_SHOWN_BODIES), MAX_SHOWN_BODIES);
    for (int i = 0; i < count; i++) mark_body(box, handles[i], 0);
    count = min_int(ash_world_characters(box->world, handles, MAX_SHOWN_BODIES), MAX_SHOWN_BODIES);
    for (int i = 0; i < count; i++) {
        const ash_character_info c = ash_character_get(box->world, handles[i]);
        outline(box, (area){c.left, c.top, c.width, c.height}, CHARACTER);
    }
}

// A tap shows itself by pouring, so it is marked only for a tool that can remove it.
static void mark_emitters(sandbox *box, tool_id active_tool) {
    const bool all = box->overlay || active_tool == TOOL_TAP || active_tool == TOOL_FAN ||
                     active_tool == TOOL_ERASE;
    emitter e;
    for (size_t i = 0; next_emitter(box, &i, &e);) {
        const ash_shape *shape = &e.command.shape;
        const point place = e.place;
        const bool is_fan = e.command.kind == ASH_COMMAND_BLOW;
        if (!all && !(is_fan && shape->kind == ASH_SHAPE_LINE)) continue;
        const ash_color c = ash_materials_info(materials_of(box), e.command.material).colors[0];
        ring(box, place, 6, is_fan ? BLUE : WHITE);
        around(box, SANDBOX_MARK_BOX, place, 2,
               is_fan ? BLUE : (uint32_t)c.r << 24 | (uint32_t)(c.g << 16 | c.b << 8 | 0xFF));
        if (is_fan && shape->kind == ASH_SHAPE_LINE)
            arrow(box, place, middle_of((cell){shape->end_x, shape->end_y}), FAINT);
    }
}

static void mark_lamps(sandbox *box) {
    point places[256];
    for (int i = find_lamps(box, places, COUNT_OF(places)); i-- > 0;)
        ring(box, places[i], 5, CHARACTER);
}

static void mark_joints(sandbox *box) {
    ash_joint joints[MAX_LISTED_JOINTS];
    for (int i = list_joints(box, joints); i-- > 0;) {
        const ash_joint_info j = ash_joint_get(box->world, joints[i]);
        const point at = {j.x, j.y}, end = {j.other_x, j.other_y};
        const uint32_t color = j.traits.has_motor ? ORANGE : j.kind == ASH_JOINT_WELD ? RED : BLUE;
        ring(box, at, 5, color);
        if (distance(at, end) < 1) continue;
        span(box, SANDBOX_MARK_LINE, at, end, FAINT);
        ring(box, end, 5, color);
    }
}

static void mark_wire(sandbox *box) {
    cell route[3];
    wire_route(box, route);
    for (int i = 0; i < 2; i++)
        span(box, SANDBOX_MARK_LINE, middle_of(route[i]), middle_of(route[i + 1]), ORANGE);
}

static void mark_selection(sandbox *box) {
    const area a = selection_outline(box);
    if (!area_size(a)) return;
    span(box, SANDBOX_MARK_BOX, (point){a.x, a.y}, (point){a.x + a.width, a.y + a.height}, TINT);
    outline(box, a, BLUE);
}

static void mark_health(sandbox *box) {
    const double health = character_health(box);
    if (health <= 0 || health >= 1) return;
    const ash_character_info c = ash_character_get(box->world, box->character.handle);
    const point head = camera_to_stage(&box->camera, (point){c.x, c.top});
    const point from = {head.x - 13, head.y - 9};
    mark(box, SANDBOX_MARK_BOX, (point){from.x - 1, from.y - 1}, (point){from.x + 27, from.y + 4},
         SHADOW);
    mark(box, SANDBOX_MARK_BOX, from, (point){from.x + 26 * health, from.y + 3},
         health > 0.35 ? GREEN : RED);
}

static uint32_t color_of(tool_id id) {
    if (id == TOOL_ERASE) return RED;
    if (id == TOOL_IGNITE || id == TOOL_HEAT || id == TOOL_BLAST) return ORANGE;
    return id == TOOL_COOL || id == TOOL_FAN || id == TOOL_STIR ? BLUE : WHITE;
}

static void mark_brush(sandbox *box, tool_id id) {
    const stroke *s = &box->stroke;
    const cell at = cell_under_pointer(box);
    const double scale = camera_scale(&box->camera);
    const ash_body body = id != TOOL_GRAB && id != TOOL_JOINT ? 0
                          : s->active                         ? s->held
                                                              : ash_body_at(box->world, at.x, at.y);
    ash_shape shape;
    if (pending_shape(box, &shape) && shape.kind == ASH_SHAPE_RECT)
        outline(box, shape_bounds(&shape), WHITE);
    if (s->active && (id == TOOL_TAP || id == TOOL_FAN || id == TOOL_LAMP || id == TOOL_JOINT)) {
        ring(box, middle_of(s->start), 6, color_of(id));
        arrow(box, middle_of(s->start), middle_of(at), color_of(id));
    } else if (s->active && id == TOOL_WIRE) {
        mark_wire(box);
    } else if (id == TOOL_SPELL) {
        ring(box, middle_of(at), 7, ORANGE);
    } else if (body) {
        mark_body(box, body, WHITE);
    } else if (TOOLS[id].uses_radius) {
        ring(box, middle_of(at), fmax((tool_radius(box, id) + 0.5) * scale, 2), color_of(id));
    } else {
        outline(box, area_between(at, at, 0), WHITE);
    }
}

void make_marks(sandbox *box) {
    box->mark_count = 0;
    tool_id active_tool = box->stroke.active ? box->stroke.tool : box->tool;
    if (box->classic.fire) {
        if (active_tool != TOOL_ERASE) active_tool = TOOL_BRUSH;
    } else {
        if (box->flow_view) mark_flow(box);
        if (box->overlay) mark_overlay(box);
        mark_emitters(box, active_tool);
        if (box->overlay || active_tool == TOOL_LAMP || active_tool == TOOL_ERASE) mark_lamps(box);
        if (box->overlay || active_tool == TOOL_JOINT) mark_joints(box);
        mark_selection(box);
        mark_health(box);
    }
    // Keeps room for the brush's outline, however many marks there are.
    box->mark_count = min_int(box->mark_count, MAX_MARKS - 16);
    if (box->input.over && !box->input.panning) mark_brush(box, active_tool);
}
