#include "sandbox/piece.h"

#include "sandbox/draw.h"
#include "sandbox/emitters.h"
#include "sandbox/message.h"
#include "sandbox/paint.h"
#include "sandbox/shapes.h"
#include "sandbox/state.h"

#include <stdlib.h>

typedef struct piece_body {
    ash_body_info info;
    ash_body_def def; // It owns the `stored` cells and the `colors`.
} piece_body;

struct piece {
    area part; // Where it was taken from.
    ash_stored_cell *cells;
    ash_color *pixels;         // How it looked. Air has an alpha of 0.
    char (*names)[TITLE_SIZE]; // Of its world's materials.
    piece_body *bodies;
    ash_joint_info *joints;
    emitter *emitters;
    ash_light_info *lamps;
    int body_count, joint_count, emitter_count, lamp_count;
    bool mirrored; // First, and then turned.
    int turns;
};

void piece_free(piece *p) {
    if (!p) return;
    for (int i = 0; i < p->body_count; i++) {
        free((void *)p->bodies[i].def.stored);
        free((void *)p->bodies[i].def.colors);
    }
    free(p->cells);
    free(p->pixels);
    free(p->names);
    free(p->bodies);
    free(p->joints);
    free(p->emitters);
    free(p->lamps);
    free(p);
}

static int find_body(const piece *p, ash_body handle) {
    for (int i = 0; i < p->body_count; i++)
        if (p->bodies[i].info.handle == handle) return i;
    return -1;
}

static bool holds(const piece *p, float x, float y) {
    return area_contains(p->part, cell_of((point){x, y}));
}

static bool take_body(sandbox *box, piece *p, ash_body handle) {
    const ash_body_info info = ash_body_get(box->world, handle);
    if (!holds(p, info.x, info.y)) return true;
    const ash_shape rect = ash_body_copy(box->world, handle, NULL, NULL).shape;
    const size_t count = area_size((area){0, 0, rect.width, rect.height});
    ash_stored_cell *cells = allocate(box, count, sizeof *cells);
    ash_color *colors = allocate(box, count, sizeof *colors);
    piece_body *body = &p->bodies[p->body_count++];
    *body = (piece_body){info, ash_body_copy(box->world, handle, cells, colors)};
    if (!body->def.colors) free(colors);
    return cells && colors;
}

static void take_joint(const sandbox *box, piece *p, ash_joint handle) {
    const ash_joint_info j = ash_joint_get(box->world, handle);
    if (find_body(p, j.body) >= 0 &&
        (j.other ? find_body(p, j.other) >= 0
                 : j.kind == ASH_JOINT_SLIDER || holds(p, j.other_x, j.other_y)))
        p->joints[p->joint_count++] = j;
}

static void take_lamp(const sandbox *box, piece *p, ash_light handle) {
    const ash_light_info lamp = ash_light_get(box->world, handle);
    if (lamp.body ? find_body(p, lamp.body) >= 0 : !lamp.character && holds(p, lamp.x, lamp.y))
        p->lamps[p->lamp_count++] = lamp;
}

static bool take_objects(sandbox *box, piece *p) {
    const int bodies = ash_world_bodies(box->world, NULL, 0);
    const int joints = ash_world_joints(box->world, NULL, 0);
    const int lamps = ash_world_lights(box->world, NULL, 0);
    uint64_t *handles =
        allocate(box, (size_t)max_int(max_int(bodies, joints), lamps), sizeof *handles);
    p->bodies = allocate(box, (size_t)bodies, sizeof *p->bodies);
    p->joints = allocate(box, (size_t)joints, sizeof *p->joints);
    p->lamps = allocate(box, (size_t)lamps, sizeof *p->lamps);
    bool ok = handles && p->bodies && p->joints && p->lamps;
    ash_world_bodies(box->world, handles, bodies);
    for (int i = 0; ok && i < bodies; i++) ok = take_body(box, p, handles[i]);
    ash_world_joints(box->world, handles, joints);
    for (int i = 0; ok && i < joints; i++) take_joint(box, p, handles[i]);
    ash_world_lights(box->world, handles, lamps);
    for (int i = 0; ok && i < lamps; i++) take_lamp(box, p, handles[i]);
    free(handles);
    return ok;
}

// One that draws a picture stays, since the world owns that picture.
static bool holds_emitter(const piece *p, const emitter *e) {
    return area_contains(p->part, cell_of(e->place)) && !e->command.shape.cells &&
           !e->command.body.colors;
}

static bool take_emitters(sandbox *box, piece *p) {
    emitter e;
    size_t count = 0;
    for (size_t i = 0; next_emitter(box, &i, &e);) count += holds_emitter(p, &e);
    p->emitters = allocate(box, count, sizeof *p->emitters);
    for (size_t i = 0; p->emitters && next_emitter(box, &i, &e);)
        if (holds_emitter(p, &e)) p->emitters[p->emitter_count++] = e;
    return p->emitters;
}

static bool take_cells(sandbox *box, piece *p) {
    const area part = p->part;
    const int count = ash_materials_count(materials_of(box));
    p->names = allocate(box, (size_t)count, sizeof *p->names);
    p->cells = allocate(box, area_size(part), sizeof *p->cells);
    p->pixels = allocate(box, area_size(part), sizeof *p->pixels);
    if (!p->names || !p->cells || !p->pixels ||
        ash_world_copy(box->world, (ash_region){part.x, part.y, part.width, part.height},
                       p->cells) ||
        !paint_stage(box, part, 1, (uint8_t *)p->pixels, 4 * (size_t)part.width))
        return false;
    for (int m = 0; m < count; m++)
        format_text(p->names[m], TITLE_SIZE, "%s",
                    ash_materials_name(materials_of(box), (ash_material)m));
    EACH_CELL(c, part) {
        const size_t i = area_index(part, c);
        if (p->cells[i].material == ASH_AIR && find_body(p, ash_body_at(box->world, c.x, c.y)) < 0)
            p->pixels[i].a = 0;
    }
    return true;
}

piece *piece_take(sandbox *box, area part) {
    piece *p = allocate(box, 1, sizeof *p);
    if (!p) return NULL;
    p->part = part;
    if (take_objects(box, p) && take_emitters(box, p) && take_cells(box, p)) return p;
    piece_free(p);
    show_error(box, OUT_OF_MEMORY);
    return NULL;
}

void piece_erase(sandbox *box, const piece *p) {
    ash_material *hole = allocate(box, area_size(p->part), sizeof *hole);
    if (!hole) return;
    for (int i = 0; i < p->body_count; i++) ash_body_destroy(box->world, p->bodies[i].info.handle);
    for (int i = 0; i < p->lamp_count; i++) ash_light_destroy(box->world, p->lamps[i].handle);
    for (int i = 0; i < p->emitter_count; i++) stop_emitter(box, &p->emitters[i]);
    for (size_t i = 0; i < area_size(p->part); i++)
        hole[i] = p->cells[i].material == ASH_AIR ? ASH_NO_MATERIAL : ASH_AIR;
    stamp_in_place(box, p->part, hole, false);
    free(hole);
}

void piece_turn(piece *p) {
    p->turns = (p->turns + 1) % 4;
}

void piece_mirror(piece *p) {
    p->mirrored = !p->mirrored;
    p->turns = (4 - p->turns) % 4;
}

area piece_area(const piece *p, cell middle) {
    const int width = p->turns % 2 ? p->part.height : p->part.width;
    const int height = p->turns % 2 ? p->part.width : p->part.height;
    return (area){middle.x - width / 2, middle.y - height / 2, width, height};
}

static point orient(const piece *p, point way) {
    if (p->mirrored) way.x = -way.x;
    for (int i = 0; i < p->turns; i++) way = (point){-way.y, way.x};
    return way;
}

static float turned_angle(const piece *p, double angle) {
    return (float)(angle + p->turns * M_PI / 2);
}

// Where a place of the world that it was taken from goes.
static point place_in(const piece *p, area to, point at) {
    const point from = middle_of_area(p->part), middle = middle_of_area(to);
    const point way = orient(p, (point){at.x - from.x, at.y - from.y});
    return (point){middle.x + way.x, middle.y + way.y};
}

static ash_stored_cell renumbered(ash_stored_cell c, const ash_material *numbers) {
    if (c.material != ASH_NO_MATERIAL) c.material = numbers[c.material];
    return c;
}

static bool put_cells(sandbox *box, const piece *p, area to, const ash_material *numbers) {
    ash_stored_cell *cells = allocate(box, area_size(to), sizeof *cells);
    if (!cells) return false;
    EACH_CELL(c, p->part) {
        cells[area_index(to, cell_of(place_in(p, to, middle_of(c))))] =
            renumbered(p->cells[area_index(p->part, c)], numbers);
    }
    ash_command paste =
        ash_default_command(ASH_COMMAND_PASTE, ash_rect(to.x, to.y, to.width, to.height));
    paste.stored = cells;
    const bool ok = apply_command(box, &paste);
    free(cells);
    return ok;
}

static ash_body put_body(sandbox *box, const piece *p, area to, const ash_material *numbers,
                         const piece_body *from) {
    ash_body_def def = from->def;
    const area rect = {0, 0, def.shape.width, def.shape.height};
    const point center = place_in(p, to, (point){from->info.x, from->info.y});
    if (!area_contains(world_area(box), cell_of(center))) return 0;
    ash_stored_cell *cells = allocate(box, area_size(rect), sizeof *cells + sizeof *def.colors);
    if (!cells) return 0;
    ash_color *colors = (ash_color *)(cells + area_size(rect));
    EACH_CELL(c, rect) {
        const size_t i = area_index(rect, (cell){p->mirrored ? rect.width - 1 - c.x : c.x, c.y});
        cells[area_index(rect, c)] = renumbered(def.stored[i], numbers);
        if (def.colors) colors[area_index(rect, c)] = def.colors[i];
    }
    const point inner = {from->info.x - (double)def.shape.x, from->info.y - (double)def.shape.y};
    def.shape.x = (int)round(center.x - (p->mirrored ? rect.width - inner.x : inner.x));
    def.shape.y = (int)round(center.y - inner.y);
    def.stored = cells;
    def.colors = def.colors ? colors : NULL;
    def.name = from->info.name;
    def.angle = turned_angle(p, p->mirrored ? -def.angle : def.angle);
    def.vx = def.vy = def.spin = 0;
    const ash_body made = ash_body_create(box->world, &def, NULL);
    if (made) ash_body_place(box->world, made, (float)center.x, (float)center.y, def.angle);
    free(cells);
    return made;
}

// From the place where the joint is made anew, and in the coordinates of what it is fixed to.
static point terminal_of(const piece *p, const ash_joint_info *j) {
    const point slid =
        j->kind == ASH_JOINT_SLIDER ? (point){j->x - j->other_x, j->y - j->other_y} : (point){0, 0};
    const double angle = j->other ? p->bodies[find_body(p, j->other)].info.angle : 0;
    const point way = {j->traits.terminal_x - slid.x * cos(angle) - slid.y * sin(angle),
                       j->traits.terminal_y + slid.x * sin(angle) - slid.y * cos(angle)};
    return j->other ? (point){p->mirrored ? -way.x : way.x, way.y} : orient(p, way);
}

static void put_joint(sandbox *box, const piece *p, area to, const ash_body *made,
                      const ash_joint_info *j) {
    enum { LINE_LENGTH = 1024 }; // Long, or rounding its ends would tilt it.
    const bool slides = j->kind == ASH_JOINT_SLIDER, reversed = p->mirrored && !slides;
    const point at = place_in(p, to, (point){j->x, j->y});
    const point end =
        place_in(p, to,
                 slides ? (point){j->x + LINE_LENGTH * j->axis_x, j->y + LINE_LENGTH * j->axis_y}
                        : (point){j->other_x, j->other_y});
    const point terminal = terminal_of(p, j);
    // Limits are measured from how a joint was made.
    const float moved =
        slides ? (j->x - j->other_x) * j->axis_x + (j->y - j->other_y) * j->axis_y : j->angle;
    const float lower = j->traits.lower - moved, upper = j->traits.upper - moved;
    ash_joint_def def = ash_default_joint_def(j->kind, made[find_body(p, j->body)],
                                              j->other ? made[find_body(p, j->other)] : 0,
                                              (float)at.x, (float)at.y);
    def.other_x = (float)end.x;
    def.other_y = (float)end.y;
    def.length = j->length;
    def.traits = j->traits;
    def.traits.terminal_x = (float)terminal.x;
    def.traits.terminal_y = (float)terminal.y;
    def.traits.lower = reversed ? -upper : lower;
    def.traits.upper = reversed ? -lower : upper;
    if (reversed) def.traits.motor = -def.traits.motor;
    if (def.body && (def.other || !j->other)) ash_joint_create(box->world, &def, NULL);
}

static void put_lamp(sandbox *box, const piece *p, area to, const ash_body *made,
                     const ash_light_info *lamp) {
    const point at = place_in(p, to, (point){lamp->x, lamp->y});
    ash_light_def def = ash_default_light_def((float)at.x, (float)at.y);
    def.name = lamp->name;
    def.body = lamp->body ? made[find_body(p, lamp->body)] : 0;
    def.traits = lamp->traits;
    // A beam turns with the body that carries it.
    const double angle = p->mirrored ? M_PI - lamp->traits.angle : lamp->traits.angle;
    def.traits.angle = lamp->body ? (float)angle : turned_angle(p, angle);
    if (lamp->body ? def.body : area_contains(world_area(box), cell_of(at)))
        ash_light_create(box->world, &def, NULL);
}

static ash_shape shape_in(const piece *p, area to, ash_shape s) {
    const bool is_rect = s.kind == ASH_SHAPE_RECT;
    const cell last = is_rect                    ? (cell){s.x + s.width - 1, s.y + s.height - 1}
                      : s.kind == ASH_SHAPE_LINE ? (cell){s.end_x, s.end_y}
                                                 : (cell){s.x, s.y};
    const cell a = cell_of(place_in(p, to, middle_of((cell){s.x, s.y})));
    const cell b = cell_of(place_in(p, to, middle_of(last)));
    const area rect = area_between(a, b, 0);
    return is_rect ? ash_rect(rect.x, rect.y, rect.width, rect.height)
                   : brush_shape(a, b, s.radius);
}

// `material` is its own, as this world numbers it.
static void put_emitter(sandbox *box, const piece *p, area to, const emitter *e,
                        ash_material material) {
    ash_command command = e->command;
    const point velocity = orient(p, (point){command.vx, command.vy});
    command.shape = shape_in(p, to, command.shape);
    command.material = material;
    command.vx = (float)velocity.x;
    command.vy = (float)velocity.y;
    if (material != ASH_NO_MATERIAL &&
        area_contains(world_area(box), cell_of(place_in(p, to, e->place))))
        start_emitter(box, &command, e->every);
}

static void renumber(sandbox *box, const piece *p, const ash_stored_cell *cells, size_t count,
                     ash_material *numbers) {
    for (size_t i = 0; i < count; i++) {
        const ash_material own = cells[i].material;
        if (own == ASH_AIR || own == ASH_NO_MATERIAL || numbers[own]) continue;
        numbers[own] = ash_material_named(box->world, p->names[own]);
        if (numbers[own] == ASH_NO_MATERIAL)
            show_message(box, "This world has no %s, so that is left out.", p->names[own]);
    }
}

void piece_put(sandbox *box, const piece *p, cell middle) {
    const area to = piece_area(p, middle);
    ash_material numbers[ASH_MAX_MATERIALS] = {[ASH_AIR] = ASH_NO_MATERIAL};
    ash_body *made = allocate(box, (size_t)p->body_count, sizeof *made);
    renumber(box, p, p->cells, area_size(p->part), numbers);
    if (made && put_cells(box, p, to, numbers)) {
        for (int i = 0; i < p->body_count; i++) {
            const ash_body_def *def = &p->bodies[i].def;
            renumber(box, p, def->stored, (size_t)def->shape.width * (size_t)def->shape.height,
                     numbers);
            made[i] = put_body(box, p, to, numbers, &p->bodies[i]);
        }
        for (int i = 0; i < p->joint_count; i++) put_joint(box, p, to, made, &p->joints[i]);
        for (int i = 0; i < p->lamp_count; i++) put_lamp(box, p, to, made, &p->lamps[i]);
        for (int i = 0; i < p->emitter_count; i++) {
            const ash_material own = p->emitters[i].command.material;
            renumber(box, p, &(ash_stored_cell){.material = own}, 1, numbers);
            put_emitter(box, p, to, &p->emitters[i], own == ASH_AIR ? ASH_AIR : numbers[own]);
        }
    }
    free(made);
}

area piece_preview(sandbox *box, const piece *p, cell middle) {
    const area to = piece_area(p, middle), view = box->picture.view;
    EACH_CELL(c, p->part) {
        const uint8_t *own = (const uint8_t *)&p->pixels[area_index(p->part, c)];
        const cell at = cell_of(place_in(p, to, middle_of(c)));
        if (!own[3] || !area_contains(view, at)) continue;
        uint8_t *pixel = box->picture.pixels + 4 * area_index(view, at);
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] + 3 * own[i]) / 4);
    }
    return area_intersection(to, view);
}
