// Contacts between any two outlines, by their cells.
//
// Each corner of one outline is a disc, one cell across, that is tested against the square cells of
// the other. Flat sides then meet exactly, at their ends. A disc is also swept along its path for
// the tick, and whatever it would run into becomes a speculative contact, so that no speed takes it
// through a wall.
#include "bodies/body.h"
#include "bodies/contacts.h"
#include "bodies/rank_lanes.h"
#include "bodies/scratch.h"

#include <string.h>

static const double RADIUS = 0.5, NEAR = CONTACT_NEAR, STRIDE = 0.45;

enum { DEEPEST_ESCAPE = 16, MOST_FACES = 4, CORNERS_AT_ONCE = 64 };

typedef struct face {
    ash_point normal;
    double gap;
    int x, y; // The cell.
    int side; // In the order of AROUND.
} face;

// The corners of one thing against the cells of another, in the coordinates of the second.
typedef struct probe {
    ash_collider *collider;
    int corners_of, cells_of; // Slots, or GROUND.
    ash_field field;
    ash_bounds box;          // Of the field's cells, and a margin.
    ash_transform now, next; // From the corners' coordinates.
    ash_transform to_world;
} probe;

static const ash_transform UNMOVED = {{1, 0}, {0, 0}};

// What lies within a distance, up to NEAR, of a disc whose middle is in an empty cell.
static int faces_near(ash_point at, unsigned ring, double within, face *faces) {
    const int x = floor_int(at.x), y = floor_int(at.y);
    if (!ring) return 0;
    const ash_point off = minus(at, middle_of(x, y));
    int count = 0;
    for (uint64_t sides = (ring & RING_SIDES) | ring_diagonals(ring); sides;) {
        const int side = take_lowest_bit(&sides);
        const ash_point towards = {AROUND[side][0], AROUND[side][1]};
        face found = {times(towards, -1), -dot(off, towards), x + AROUND[side][0],
                      y + AROUND[side][1], side};
        if (side & 1) {
            const ash_point away = minus(off, times(towards, 0.5));
            if (dot(away, away) >= (RADIUS + within) * (RADIUS + within)) continue;
            const double distance = length_of(away);
            found.gap = distance - RADIUS;
            if (distance == 0) continue;
            found.normal = times(away, 1 / distance);
        }
        if (found.gap < within) faces[count++] = found;
    }
    return count;
}

// The shortest way out for a disc whose middle is in a solid cell. It never goes the way that the
// corner points, which would drag the rest of its body in after it.
static bool find_way_out(const ash_field *field, ash_point at, ash_point out, face *way) {
    const int x = floor_int(at.x), y = floor_int(at.y);
    *way = (face){.gap = -DEEPEST_ESCAPE - 1, .x = x, .y = y, .side = -1};
    for (int side = 0; side < 8; side += 2) {
        const int dx = AROUND[side][0], dy = AROUND[side][1];
        const ash_point normal = {dx, dy};
        if (dot(normal, out) > 0.4) continue;
        int steps = 1;
        while (steps < 1 - way->gap && field_has(field, x + dx * steps, y + dy * steps)) steps++;
        const double gap = dot(minus(at, middle_of(x, y)), normal) - steps;
        if (gap > way->gap) *way = (face){normal, gap, x, y, side ^ 4};
    }
    return way->side >= 0;
}

// The disc is at `from` now, and meets the face when it is at `at`.
static void add_face(const probe *p, ash_corner corner, ash_point from, ash_point at, face met,
                     bool lasting) {
    const ash_point rim = times(met.normal, -RADIUS);
    const ash_point on_corner = frame_apply(p->to_world, plus(from, rim));
    const ash_point on_cell = frame_apply(p->to_world, plus(at, rim));
    const ash_point normal = turned(met.normal, p->to_world.turn);
    const bool own = p->corners_of == p->collider->a;
    ash_contact contact = {.on_a = own ? on_corner : on_cell,
                           .on_b = own ? on_cell : on_corner,
                           .normal = own ? normal : times(normal, -1),
                           .gap = met.gap + dot(minus(from, at), met.normal),
                           .x = -1,
                           .y = -1};
    if (lasting)
        contact.feature = FEATURE_CELLS | (uint64_t)own << 35 | (uint64_t)met.side << 32 |
                          (uint64_t)corner.y << 16 | (uint64_t)corner.x;
    if (p->corners_of == GROUND) {
        contact.x = corner.x;
        contact.y = corner.y;
    } else if (p->cells_of == GROUND && field_contains(&p->field, met.x, met.y)) {
        contact.x = met.x;
        contact.y = met.y;
    }
    COLLIDER_PUSH(p->collider, &p->collider->contacts, contact);
}

static void sweep(const probe *p, ash_corner corner, ash_point from, ash_point path) {
    const double graze = collider_graze(p->collider), far = length_of(path);
    if (far < NEAR) return;
    const int steps = floor_int(far / STRIDE) + 1;
    const ash_point step = times(path, 1.0 / steps);
    int x = INT32_MIN, y = 0;
    unsigned ring = 0;
    for (int i = 1; i <= steps; i++) {
        const ash_point at = plus(from, times(step, i));
        if ((at.x <= p->box.left) | (at.x >= p->box.right) | (at.y <= p->box.top) |
            (at.y >= p->box.bottom))
            continue;
        if (floor_int(at.x) != x || floor_int(at.y) != y) {
            x = floor_int(at.x);
            y = floor_int(at.y);
            if (field_has(&p->field, x, y)) return;
            ring = field_ring(&p->field, x, y);
        }
        if (!ring) continue;
        face faces[MOST_FACES];
        bool stopped = false;
        for (int f = faces_near(at, ring, 0, faces); f-- > 0;) {
            // A face that the path only slides along is no new obstacle.
            const double closing = -dot(step, faces[f].normal);
            if (closing * steps < graze || faces[f].gap - closing * (steps - i) > -graze) continue;
            add_face(p, corner, from, at, faces[f], false);
            stopped = true;
        }
        if (stopped) return;
    }
}

static void probe_corner(const probe *p, ash_corner corner, ash_point from) {
    const ash_point to = frame_apply(p->next, middle_of(corner.x, corner.y));
    const ash_bounds box = p->box;
    if (max_real(from.x, to.x) <= box.left || min_real(from.x, to.x) >= box.right ||
        max_real(from.y, to.y) <= box.top || min_real(from.y, to.y) >= box.bottom)
        return;
    face faces[MOST_FACES];
    if (field_has(&p->field, floor_int(from.x), floor_int(from.y))) {
        const ash_point out = turned((ash_point){corner.out_x, corner.out_y}, p->now.turn);
        if (p->collider->first && find_way_out(&p->field, from, out, faces))
            add_face(p, corner, from, from, faces[0], true);
        return;
    }
    ash_point path = minus(to, from);
    const int count =
        faces_near(from, field_ring(&p->field, floor_int(from.x), floor_int(from.y)), NEAR, faces);
    for (int f = 0; f < count; f++) {
        if (p->collider->first) add_face(p, corner, from, from, faces[f], true);
        const double cut = dot(path, faces[f].normal) + max_real(faces[f].gap, 0);
        if (cut < 0) path = minus(path, times(faces[f].normal, cut));
    }
    sweep(p, corner, from, path);
}

// No corner moves further than `stride`.
static void probe_all(const probe *p, const ash_corner_list *corners, double stride) {
    const ash_bounds box = p->box;
    const ash_point middle = {(box.left + box.right) / 2.0, (box.top + box.bottom) / 2.0};
    const double across = box.right - middle.x + stride, down = box.bottom - middle.y + stride;
    const ash_transform now = p->now;
    for (size_t start = 0; start < corners->count; start += CORNERS_AT_ONCE) {
        const ash_corner *some = corners->items + start;
        uint64_t near = 0;
        for (int i = 0, count = min_int((int)(corners->count - start), CORNERS_AT_ONCE); i < count;
             i++) {
            const ash_point from = frame_apply(now, middle_of(some[i].x, some[i].y));
            near |=
                (uint64_t)((fabs(from.x - middle.x) <= across) & (fabs(from.y - middle.y) <= down))
                << i;
        }
        while (near) {
            const ash_corner corner = some[take_lowest_bit(&near)];
            probe_corner(p, corner, frame_apply(now, middle_of(corner.x, corner.y)));
        }
    }
}

static probe probe_into_body(ash_collider *collider, int slot, ash_transform now,
                             ash_transform next) {
    const ash_bodies *bodies = collider->bodies;
    const ash_rigid *body = &bodies->slots.items[slot];
    const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
    const ash_bounds box = body->derived.box;
    return (probe){.collider = collider,
                   .cells_of = slot,
                   .field = body_field(body),
                   .box = {box.left - 1, box.top - 1, box.right + 2, box.bottom + 2},
                   .now = frame_between(now, sim->now),
                   .next = frame_between(next, sim->next),
                   .to_world = sim->now};
}

static void collide_bodies(ash_collider *collider, int corners_of, int cells_of) {
    const ash_rigid *body = &collider->bodies->slots.items[corners_of];
    const ash_body_sim *sim = &collider->bodies->scratch->sims.items[corners_of];
    probe p = probe_into_body(collider, cells_of, sim->now, sim->next);
    p.corners_of = corners_of;
    probe_all(&p, &body->corners, body_shift(body, p.now, p.next));
}

static vec terrain_at(const ash_grid *grid, ptrdiff_t at) {
    return lanes_at(grid, PLANE_RANK, at) >= RANK_SOLID;
}

// Lists the terrain's corners near a body's way from one frame to another. False if no terrain is.
static bool gather_terrain_corners(ash_collider *collider, const ash_rigid *body,
                                   ash_transform from, ash_transform to) {
    const ash_grid *grid = collider->bodies->env->grid;
    const ash_field field = terrain_field(grid);
    const ash_bounds wanted = bounds_grown(
        bounds_joined(frame_bounds(from, body->derived.box), frame_bounds(to, body->derived.box)),
        1);
    const ash_bounds box = bounds_shared(wanted, grid_bounds(grid));
    bool any = field.outside && memcmp(&box, &wanted, sizeof box) != 0;
    ash_corner_list *const corners = &collider->terrain_corners;
    corners->count = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        for (int left = box.left; left <= box.right; left += VEC_LANES) {
            const ptrdiff_t at = grid_index(grid, left, y);
            const uint64_t solid = lanes_bits(terrain_at(grid, at), box.right - left + 1);
            if (!solid) continue;
            any = true;
            const vec flanked =
                (terrain_at(grid, at - 1) & terrain_at(grid, at + 1)) |
                (terrain_at(grid, at - grid->stride) & terrain_at(grid, at + grid->stride));
            for (uint64_t bits = solid & ~mask_bits(flanked); bits;) {
                ash_corner corner;
                if (field_corner(&field, left + take_lowest_bit(&bits), y, &corner))
                    COLLIDER_PUSH(collider, corners, corner);
            }
        }
    }
    return any;
}

static void collide_terrain(ash_collider *collider, int slot) {
    const ash_bodies *bodies = collider->bodies;
    const ash_rigid *body = &bodies->slots.items[slot];
    const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
    if (!gather_terrain_corners(collider, body, sim->now, sim->next)) return;
    probe p = probe_into_body(collider, slot, UNMOVED, UNMOVED);
    p.corners_of = GROUND;
    const double stride = body_shift(body, sim->now, sim->next);
    probe_all(&p, &collider->terrain_corners, stride);

    p.corners_of = slot;
    p.cells_of = GROUND;
    p.field = terrain_field(bodies->env->grid);
    p.box = bounds_grown(grid_bounds(bodies->env->grid), ASH_MAX_BODY_SIDE);
    p.now = sim->now;
    p.next = sim->next;
    p.to_world = UNMOVED;
    probe_all(&p, &body->corners, stride);
}

// Whether the circles around two bodies stay apart for all of the tick.
static bool circles_miss(const ash_collider *collider) {
    const ash_rigid *a = &collider->bodies->slots.items[collider->a],
                    *b = &collider->bodies->slots.items[collider->b];
    const ash_body_sim *sims = collider->bodies->scratch->sims.items;
    const ash_point way = minus(a->state.pose.at, b->state.pose.at);
    const ash_point path = minus(sims[collider->a].expected.at, sims[collider->b].expected.at);
    const double far = dot(path, path),
                 share = far > 0 ? clamp_real(-dot(way, path) / far, 0, 1) : 0;
    const ash_point nearest = plus(way, times(path, share));
    const double reach = a->derived.radius + b->derived.radius + 2 * NEAR;
    return dot(nearest, nearest) > reach * reach;
}

void ash_collide_cells(ash_collider *collider) {
    if (collider->b == GROUND) {
        collide_terrain(collider, collider->a);
        return;
    }
    if (circles_miss(collider)) return;
    collide_bodies(collider, collider->a, collider->b);
    collide_bodies(collider, collider->b, collider->a);
}

// Whether the middle of any corner goes into a solid cell, or between two that touch.
static bool any_enters(const ash_corner_list *corners, const ash_field *field, ash_transform from,
                       ash_transform to) {
    for (size_t i = 0; i < corners->count; i++) {
        const ash_point middle = middle_of(corners->items[i].x, corners->items[i].y);
        const ash_point a = frame_apply(from, middle), b = frame_apply(to, middle);
        const int x = floor_int(a.x), y = floor_int(a.y);
        const int to_x = floor_int(b.x), to_y = floor_int(b.y);
        if ((x != to_x || y != to_y) && !field_has(field, x, y) &&
            field_blocks(field, x, y, to_x, to_y))
            return true;
    }
    return false;
}

// A disc's corner cells dip into the ground as it rolls, so only its center is kept out of that.
static double disc_free_share(const ash_bodies *bodies, const ash_rigid *body, ash_point path) {
    const ash_field terrain = terrain_field(bodies->env->grid);
    const int steps = floor_int(length_of(path) / STRIDE) + 1;
    int x = floor_int(body->state.pose.at.x), y = floor_int(body->state.pose.at.y);
    for (int i = 0; i < steps && !field_has(&terrain, x, y); i++) {
        const ash_point to = plus(body->state.pose.at, times(path, (i + 1.) / steps));
        if (field_blocks(&terrain, x, y, floor_int(to.x), floor_int(to.y)))
            return (double)i / steps;
        x = floor_int(to.x);
        y = floor_int(to.y);
    }
    return 1;
}

double ash_free_share(ash_collider *collider, int slot, ash_pose motion) {
    const ash_bodies *bodies = collider->bodies;
    const ash_rigid *body = &bodies->slots.items[slot];
    if (body->derived.outline == OUTLINE_DISC) return disc_free_share(bodies, body, motion.at);
    const double far = length_of(motion.at) + fabs(motion.angle) * body->derived.radius;
    ash_transform from = bodies->scratch->sims.items[slot].now;
    if (far < 0.01 ||
        !gather_terrain_corners(collider, body, from,
                                body_frame_at(body, pose_moved(body->state.pose, motion, 1))))
        return 1;
    const ash_field terrain = terrain_field(bodies->env->grid), own = body_field(body);
    const int steps = floor_int(far / STRIDE) + 1;
    for (int i = 0; i < steps; i++) {
        const ash_transform to =
            body_frame_at(body, pose_moved(body->state.pose, motion, (i + 1.) / steps));
        if (any_enters(&body->corners, &terrain, from, to) ||
            any_enters(&collider->terrain_corners, &own, frame_between(UNMOVED, from),
                       frame_between(UNMOVED, to)))
            return (double)i / steps;
        from = to;
    }
    return 1;
}
