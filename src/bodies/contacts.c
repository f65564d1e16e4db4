// The narrowphase: contacts between cells.
//
// Each corner of one outline is a disc, one cell across, that is tested against the square cells of
// the other. Flat sides then meet exactly, at their ends. A disc is also swept along its path for
// the tick, and whatever it would run into becomes a speculative contact, so that no speed takes it
// through a wall.
#include "bodies/body.h"
#include "bodies/motion.h"
#include "bodies/scratch.h"

#include <string.h>

static const double RADIUS = 0.5, NEAR = 0.45, STRIDE = 0.45;

// How deep a path must cut into a cell to make a contact: in the solver's first round, and in later
// ones.
static const double FIRST_GRAZE = 0.05, LATER_GRAZE = 0.25;

static const double TERRAIN_FRICTION = 0.7;

enum { DEEPEST_ESCAPE = 16, MOST_FACES = 4 };

typedef struct face {
    ash_point normal;
    double gap;
    int x, y; // The cell.
    int side; // In the order of AROUND.
} face;

// The corners of one thing against the cells of another, in the coordinates of the second.
typedef struct probe {
    ash_bodies *bodies;
    int corners_of, cells_of; // Slots, or GROUND.
    ash_field field;
    ash_bounds box;          // Of the field's cells, and a margin.
    ash_transform now, next; // From the corners' coordinates.
    ash_transform to_world;
    double friction, bounce;
    bool first;
} probe;

static const ash_transform UNMOVED = {{1, 0}, {0, 0}};

// What lies within NEAR of a disc whose middle is in an empty cell.
static int faces_near(const ash_field *field, ash_point at, face *faces) {
    const int x = floor_int(at.x), y = floor_int(at.y);
    const unsigned ring = field_ring(field, x, y);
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
            const double distance = length_of(away);
            found.gap = distance - RADIUS;
            if (found.gap >= NEAR || distance == 0) continue;
            found.normal = times(away, 1 / distance);
        }
        if (found.gap < NEAR) faces[count++] = found;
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

static ash_point center_of(const ash_bodies *bodies, int slot) {
    return slot == GROUND ? (ash_point){0, 0} : bodies->slots.items[slot].state.pose.at;
}

static ash_point velocity_of(const ash_bodies *bodies, int slot, ash_point arm) {
    return slot == GROUND ? (ash_point){0, 0}
                          : motion_at(bodies->slots.items[slot].state.motion, arm);
}

// Contacts come in much the same order each tick, so the search goes on from the last find.
static const ash_cached_contact *find_cached(const ash_rigid *body, ash_body_sim *sim,
                                             uint64_t key) {
    const size_t count = body->contact_cache.count;
    for (size_t i = 0, at = sim->next_cached; i < count; i++, at++) {
        if (at >= count) at = 0;
        if (body->contact_cache.items[at].key != key) continue;
        sim->next_cached = at + 1;
        return &body->contact_cache.items[at];
    }
    return NULL;
}

void ash_contact_add(ash_bodies *bodies, ash_contact_info info, ash_contact contact) {
    ash_body_scratch *const scratch = bodies->scratch;
    contact.a = info.owner;
    contact.b = info.other;
    const ash_cached_contact *last =
        info.cached.key ? find_cached(&bodies->slots.items[info.owner],
                                      &scratch->sims.items[info.owner], info.cached.key)
                        : NULL;
    if (last) {
        contact.normal_impulse = last->normal_impulse;
        contact.tangent_impulse = last->tangent_impulse;
    }
    info.speed = dot(minus(velocity_of(bodies, contact.b, contact.arm_b),
                           velocity_of(bodies, contact.a, contact.arm_a)),
                     contact.normal);
    if (!RESERVE(bodies, &scratch->contact_infos, 1)) return;
    if (ash_solver_add_contact(&scratch->solver, &contact, bodies->env->allocator)) {
        scratch->contact_infos.items[scratch->contact_infos.count++] = info;
    } else {
        bodies->env->out_of_memory = true;
    }
}

// The disc is at `from` now, and meets the face when it is at `at`.
static void add_face(const probe *p, ash_corner corner, ash_point from, ash_point at, face met,
                     bool lasting) {
    const ash_point rim = times(met.normal, -RADIUS);
    const ash_point on_corner = frame_apply(p->to_world, plus(from, rim));
    const ash_point on_cell = frame_apply(p->to_world, plus(at, rim));
    const ash_point arm = minus(on_corner, center_of(p->bodies, p->corners_of));
    const ash_point other_arm = minus(on_cell, center_of(p->bodies, p->cells_of));
    ash_contact contact = {.arm_a = arm,
                           .arm_b = other_arm,
                           .normal = turned(met.normal, p->to_world.turn),
                           .gap = met.gap + dot(minus(from, at), met.normal),
                           .friction = p->friction};
    ash_contact_info info = {.owner = p->corners_of,
                             .other = p->cells_of,
                             .cached = {.x = -1, .y = -1},
                             .where = on_cell,
                             .bounce = p->bounce};
    if (lasting)
        info.cached.key = (uint64_t)(p->cells_of + 2 + (p->corners_of != GROUND)) << 36 |
                          (uint64_t)met.side << 32 | (uint64_t)corner.y << 16 | (uint64_t)corner.x;
    if (p->cells_of == GROUND && field_contains(&p->field, met.x, met.y)) {
        info.cached.x = met.x;
        info.cached.y = met.y;
    }
    if (p->corners_of == GROUND) {
        info.owner = p->cells_of;
        info.other = GROUND;
        info.cached.x = corner.x;
        info.cached.y = corner.y;
        info.cached.key |= (uint64_t)lasting << 35;
        contact.arm_a = other_arm;
        contact.arm_b = arm;
        contact.normal = times(contact.normal, -1);
    }
    ash_contact_add(p->bodies, info, contact);
}

static void sweep(const probe *p, ash_corner corner, ash_point from, ash_point path) {
    const double graze = p->first ? FIRST_GRAZE : LATER_GRAZE, far = length_of(path);
    if (far < NEAR) return;
    const int steps = floor_int(far / STRIDE) + 1;
    const ash_point step = times(path, 1.0 / steps);
    for (int i = 1; i <= steps; i++) {
        const ash_point at = plus(from, times(step, i));
        if (field_has(&p->field, floor_int(at.x), floor_int(at.y))) return;
        face faces[MOST_FACES];
        bool stopped = false;
        for (int f = faces_near(&p->field, at, faces); f-- > 0;) {
            // A face that the path only slides along is no new obstacle.
            const double closing = -dot(step, faces[f].normal);
            if (faces[f].gap > 0 || closing * steps < graze ||
                faces[f].gap - closing * (steps - i) > -graze)
                continue;
            add_face(p, corner, from, at, faces[f], false);
            stopped = true;
        }
        if (stopped) return;
    }
}

static void probe_corner(const probe *p, ash_corner corner, ash_point from) {
    const ash_point to = frame_apply(p->next, middle_of(corner.x, corner.y));
    face faces[MOST_FACES];
    if (field_has(&p->field, floor_int(from.x), floor_int(from.y))) {
        const ash_point out = turned((ash_point){corner.out_x, corner.out_y}, p->now.turn);
        if (p->first && find_way_out(&p->field, from, out, faces))
            add_face(p, corner, from, from, faces[0], true);
        return;
    }
    ash_point path = minus(to, from);
    const int count = faces_near(&p->field, from, faces);
    for (int f = 0; f < count; f++) {
        if (p->first) add_face(p, corner, from, from, faces[f], true);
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
    for (size_t i = 0; i < corners->count; i++) {
        const ash_corner corner = corners->items[i];
        const ash_point from = frame_apply(now, middle_of(corner.x, corner.y));
        if ((fabs(from.x - middle.x) <= across) & (fabs(from.y - middle.y) <= down))
            probe_corner(p, corner, from);
    }
}

static probe probe_into_body(ash_bodies *bodies, int slot, ash_transform now, ash_transform next) {
    const ash_rigid *body = &bodies->slots.items[slot];
    const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
    const ash_bounds box = body->derived.box;
    return (probe){.bodies = bodies,
                   .cells_of = slot,
                   .field = body_field(body),
                   .box = {box.left - 1, box.top - 1, box.right + 2, box.bottom + 2},
                   .now = frame_between(now, sim->now),
                   .next = frame_between(next, sim->next),
                   .to_world = sim->now};
}

void ash_collide_pair(ash_bodies *bodies, int a, int b, bool first) {
    const ash_rigid *slots = bodies->slots.items;
    const double friction = sqrt(slots[a].derived.friction * slots[b].derived.friction);
    for (int turn = 0; turn < 2; turn++) {
        const int slot = turn ? b : a;
        const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
        probe p = probe_into_body(bodies, turn ? a : b, sim->now, sim->next);
        p.corners_of = slot;
        p.friction = friction;
        p.bounce = max_real(slots[a].derived.bounce, slots[b].derived.bounce);
        p.first = first;
        probe_all(&p, &slots[slot].corners, body_shift(&slots[slot], p.now, p.next));
    }
}

void ash_bodies_clear_character_contacts(ash_bodies *bodies) {
    bodies->scratch->character_contacts.count = 0;
}

void ash_bodies_add_character_contact(ash_bodies *bodies, ash_character_contact contact) {
    PUSH(bodies, &bodies->scratch->character_contacts, contact);
}

void ash_collide_characters(ash_bodies *bodies, int slot) {
    const ash_body_scratch *scratch = bodies->scratch;
    for (int i = scratch->sims.items[slot].first_character_contact; i >= 0;
         i = scratch->character_contacts.items[i].next) {
        const ash_character_contact *contact = &scratch->character_contacts.items[i];
        const ash_cached_contact cached = {
            .key = KEY_CHARACTERS + (uint64_t)contact->number, .x = -1, .y = -1};
        ash_contact_add(bodies,
                        (ash_contact_info){.owner = slot,
                                           .other = GROUND,
                                           .cached = cached,
                                           .never_hits = true,
                                           .keeps_awake = true},
                        (ash_contact){.arm_a = minus(contact->place, center_of(bodies, slot)),
                                      .normal = {0, -1},
                                      .gap = contact->gap,
                                      .friction = TERRAIN_FRICTION,
                                      .max_impulse = contact->max_impulse});
    }
}

// Whether any of eight ranks is RANK_SOLID or RANK_ANCHOR.
static bool any_terrain(const uint8_t *ranks) {
    const uint64_t ones = 0x0101010101010101u;
    uint64_t word;
    memcpy(&word, ranks, sizeof word);
    word = (word | ones) ^ ones * RANK_ANCHOR;
    return (word - ones) & ~word & ones << 7;
}

// Lists the terrain's corners near a body's way from one frame to another. False if no terrain is.
static bool gather_terrain_corners(ash_bodies *bodies, const ash_rigid *body, ash_transform from,
                                   ash_transform to) {
    const ash_field field = terrain_field(bodies->env->grid);
    const ash_bounds wanted = bounds_grown(
        bounds_joined(frame_bounds(from, body->derived.box), frame_bounds(to, body->derived.box)),
        1);
    const ash_bounds box = bounds_shared(wanted, grid_bounds(bodies->env->grid));
    bool any = field.outside && memcmp(&box, &wanted, sizeof box) != 0;
    ash_corner_list *const corners = &bodies->scratch->terrain_corners;
    corners->count = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        const uint8_t *const row = field.ranks + y * field.down;
        for (int left = box.left; left <= box.right; left += 8) {
            if (!any_terrain(row + left)) continue;
            for (int x = left; x <= min_int(left + 7, box.right); x++) {
                ash_corner corner;
                if ((int8_t)row[x] < RANK_SOLID) continue;
                any = true;
                if (field_corner(&field, x, y, &corner)) PUSH(bodies, corners, corner);
            }
        }
    }
    return any;
}

void ash_collide_terrain(ash_bodies *bodies, int slot, bool first) {
    const ash_rigid *body = &bodies->slots.items[slot];
    const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
    if (!gather_terrain_corners(bodies, body, sim->now, sim->next)) return;
    probe p = probe_into_body(bodies, slot, UNMOVED, UNMOVED);
    p.corners_of = GROUND;
    p.friction = sqrt(body->derived.friction * TERRAIN_FRICTION);
    p.bounce = body->derived.bounce;
    p.first = first;
    const double stride = body_shift(body, sim->now, sim->next);
    probe_all(&p, &bodies->scratch->terrain_corners, stride);

    p.corners_of = slot;
    p.cells_of = GROUND;
    p.field = terrain_field(bodies->env->grid);
    p.box = bounds_grown(grid_bounds(bodies->env->grid), ASH_MAX_BODY_SIDE);
    p.now = sim->now;
    p.next = sim->next;
    p.to_world = UNMOVED;
    probe_all(&p, &body->corners, stride);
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

double ash_free_share(ash_bodies *bodies, int slot, ash_pose motion) {
    const ash_rigid *body = &bodies->slots.items[slot];
    const double far = length_of(motion.at) + fabs(motion.angle) * body->derived.radius;
    ash_transform from = bodies->scratch->sims.items[slot].now;
    if (far < 0.01 ||
        !gather_terrain_corners(bodies, body, from,
                                body_frame_at(body, pose_moved(body->state.pose, motion, 1))))
        return 1;
    const ash_field terrain = terrain_field(bodies->env->grid), own = body_field(body);
    const int steps = floor_int(far / STRIDE) + 1;
    for (int i = 0; i < steps; i++) {
        const ash_transform to =
            body_frame_at(body, pose_moved(body->state.pose, motion, (i + 1.) / steps));
        if (any_enters(&body->corners, &terrain, from, to) ||
            any_enters(&bodies->scratch->terrain_corners, &own, frame_between(UNMOVED, from),
                       frame_between(UNMOVED, to)))
            return (double)i / steps;
        from = to;
    }
    return 1;
}
