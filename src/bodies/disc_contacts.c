// Contacts of a round body, which is a true circle to them, so that it rolls. What it rolls on is
// smoothed too: a flight of steps one cell high is a ramp over their corners.
#include "bodies/body.h"
#include "bodies/contacts.h"
#include "bodies/scratch.h"

// A longer step is level ground.
enum { LONGEST_TREAD = 32 };

enum { MOST_TOUCHES = 4, BISECTIONS = 6 };

// The disc against the edges of something else, in the coordinates of that.
typedef struct rolling {
    ash_collider *collider;
    bool disc_is_a;
    double radius;
    ash_point from;
    ash_transform to_world;
} rolling;

typedef struct touch {
    ash_point at, normal;
    double gap;
    int x, y;
} touch;

static ash_point middle_of_disc(const ash_rigid *body, ash_transform frame) {
    const ash_bounds box = body->derived.box;
    return frame_apply(
        frame, (ash_point){(box.left + box.right + 1) * 0.5, (box.top + box.bottom + 1) * 0.5});
}

static double radius_of_disc(const ash_rigid *body) {
    return (body->derived.box.right - body->derived.box.left + 1) * 0.5;
}

static void add_touch(const rolling *disc, touch met, bool lasting) {
    const ash_point normal = turned(met.normal, disc->to_world.turn);
    const ash_point on_other = frame_apply(disc->to_world, met.at);
    const ash_point on_disc =
        minus(frame_apply(disc->to_world, disc->from), times(normal, disc->radius));
    const int sector = (normal.x > 0.38) - (normal.x < -0.38) + 1 +
                       3 * ((normal.y > 0.38) - (normal.y < -0.38) + 1);
    const bool on_terrain = disc->collider->b == GROUND &&
                            grid_contains(disc->collider->bodies->env->grid, met.x, met.y);
    const ash_contact contact = {.on_a = disc->disc_is_a ? on_disc : on_other,
                                 .on_b = disc->disc_is_a ? on_other : on_disc,
                                 .normal = disc->disc_is_a ? normal : times(normal, -1),
                                 .gap = dot(minus(on_disc, on_other), normal),
                                 .feature = lasting ? FEATURE_DISC + (uint64_t)sector : 0,
                                 .x = on_terrain ? met.x : -1,
                                 .y = on_terrain ? met.y : -1};
    COLLIDER_PUSH(disc->collider, &disc->collider->contacts, contact);
}

// The length of the row of cells from (x, y) on that are bare on side `out`, if it then steps up
// (`rise` 1) or down (-1) by one cell; otherwise 0.
static int tread_to_step(const ash_field *field, int x, int y, const int *out, const int *along,
                         int *rise) {
    for (int length = 1; length <= LONGEST_TREAD; length++) {
        x += along[0];
        y += along[1];
        if (field_has(field, x + out[0], y + out[1])) {
            *rise = 1;
            return field_has(field, x + 2 * out[0], y + 2 * out[1]) ? 0 : length;
        }
        if (!field_has(field, x, y)) {
            *rise = -1;
            return field_has(field, x - out[0], y - out[1]) ? length : 0;
        }
    }
    return 0;
}

// The bare side of a cell; or the ramp over it, if it is in a tread between a step up and one down.
static ash_edge edge_of(const ash_field *field, int x, int y, int side) {
    const int *out = AROUND[side], *right = AROUND[(side + 2) % 8], *left = AROUND[(side + 6) % 8];
    const ash_point up = {out[0], out[1]}, way = {right[0], right[1]};
    ash_edge edge = {plus(middle_of(x, y), times(minus(up, way), 0.5)), way, x, y};
    int left_rise = 0, right_rise = 0;
    const int before = tread_to_step(field, x, y, out, left, &left_rise);
    const int after = before ? tread_to_step(field, x, y, out, right, &right_rise) : 0;
    if (!after || left_rise == right_rise) return edge;
    const double slope = (double)right_rise / (before + after - 1);
    edge.from = plus(edge.from, times(up, (left_rise > 0) + slope * (before - 1)));
    edge.way = plus(way, times(up, slope));
    return edge;
}

static void gather_edges(const rolling *disc, const ash_field *field, ash_point path) {
    const double reach = disc->radius + 2.5, far = dot(path, path);
    const ash_point to = plus(disc->from, path);
    const ash_bounds wanted = {floor_int(min_real(disc->from.x, to.x) - reach),
                               floor_int(min_real(disc->from.y, to.y) - reach),
                               floor_int(max_real(disc->from.x, to.x) + reach),
                               floor_int(max_real(disc->from.y, to.y) + reach)};
    const ash_bounds box = bounds_shared(wanted, (ash_bounds){-1, -1, field->width, field->height});
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            if (!field_has(field, x, y)) continue;
            const ash_point way = minus(middle_of(x, y), disc->from);
            const double share = far > 0 ? clamp_real(dot(way, path) / far, 0, 1) : 0;
            const ash_point off = minus(way, times(path, share));
            if (dot(off, off) > reach * reach) continue;
            for (uint64_t bare = ~field_ring(field, x, y) & RING_SIDES; bare;) {
                const int side = take_lowest_bit(&bare);
                COLLIDER_PUSH(disc->collider, &disc->collider->edges, edge_of(field, x, y, side));
            }
        }
    }
}

// The point nearest to `center` that is in front of the touches so far. False if none is in reach.
static bool find_touch(const rolling *disc, ash_point center, double reach, touch *touches,
                       int count) {
    double least = (disc->radius + reach) * (disc->radius + reach);
    bool found = false;
    for (size_t i = 0; i < disc->collider->edges.count; i++) {
        const ash_edge *edge = &disc->collider->edges.items[i];
        const double along = dot(minus(center, edge->from), edge->way) / dot(edge->way, edge->way);
        const ash_point at = plus(edge->from, times(edge->way, clamp_real(along, 0, 1)));
        const ash_point way = minus(center, at);
        bool hidden = dot(way, way) >= least || dot(way, way) == 0;
        for (int j = 0; j < count && !hidden; j++)
            hidden = dot(minus(at, touches[j].at), touches[j].normal) < 0.05;
        if (hidden) continue;
        least = dot(way, way);
        touches[count] = (touch){at, way, 0, edge->x, edge->y};
        found = true;
    }
    if (!found) return false;
    touches[count].gap = sqrt(least) - disc->radius;
    touches[count].normal = times(touches[count].normal, 1 / sqrt(least));
    return true;
}

// Adds what the disc would first run into on its path, other than what it touches already.
static void sweep(const rolling *disc, ash_point path, touch *touches, int count) {
    const double depth = -collider_graze(disc->collider);
    const int steps = floor_int(2 * length_of(path) / disc->radius) + 1;
    for (int step = 1; step <= steps; step++) {
        double clear = (step - 1.0) / steps, blocked = (double)step / steps;
        if (!find_touch(disc, plus(disc->from, times(path, blocked)), depth, touches, count))
            continue;
        for (int i = 0; i < BISECTIONS; i++) {
            const double share = (clear + blocked) / 2;
            const ash_point center = plus(disc->from, times(path, share));
            *(find_touch(disc, center, depth, touches, count) ? &blocked : &clear) = share;
        }
        const ash_point center = plus(disc->from, times(path, blocked));
        for (; count < MOST_TOUCHES && find_touch(disc, center, CONTACT_NEAR, touches, count);
             count++)
            add_touch(disc, touches[count], false);
        return;
    }
}

static void roll_on_edges(const rolling *disc, ash_point path) {
    touch touches[MOST_TOUCHES];
    int count = 0;
    for (; count < MOST_TOUCHES - 1 && find_touch(disc, disc->from, CONTACT_NEAR, touches, count);
         count++) {
        if (disc->collider->first) add_touch(disc, touches[count], true);
        const double cut = dot(path, touches[count].normal) + max_real(touches[count].gap, 0);
        if (cut < 0) path = minus(path, times(touches[count].normal, cut));
    }
    if (dot(path, path) > CONTACT_NEAR * CONTACT_NEAR) sweep(disc, path, touches, count);
}

static void roll_on_disc(const rolling *disc, const ash_rigid *other, ash_point path) {
    static const ash_transform OWN = {{1, 0}, {0, 0}};
    const ash_point center = middle_of_disc(other, OWN);
    const double radius = radius_of_disc(other), both = disc->radius + radius;
    ash_point way = minus(disc->from, center);
    const bool near = length_of(way) < both + CONTACT_NEAR;
    if (near && !disc->collider->first) return;
    if (!near) {
        const double far = dot(path, path), closing = -dot(way, path);
        const double root = closing * closing - far * (dot(way, way) - both * both);
        if (closing <= 0 || root <= 0 || closing - sqrt(root) > far) return;
        way = plus(way, times(path, (closing - sqrt(root)) / far));
    }
    const ash_point normal =
        dot(way, way) > 0 ? times(way, 1 / length_of(way)) : (ash_point){0, -1};
    add_touch(disc, (touch){.at = plus(center, times(normal, radius)), .normal = normal}, near);
}

bool ash_collide_disc(ash_collider *collider) {
    const ash_bodies *bodies = collider->bodies;
    const bool disc_is_a = bodies->slots.items[collider->a].derived.outline == OUTLINE_DISC;
    const int slot = disc_is_a ? collider->a : collider->b,
              under = collider->a + collider->b - slot;
    if (slot == GROUND || bodies->slots.items[slot].derived.outline != OUTLINE_DISC) return false;
    const ash_rigid *body = &bodies->slots.items[slot];
    const ash_rigid *other = under == GROUND ? NULL : &bodies->slots.items[under];
    const ash_body_sim *sims = bodies->scratch->sims.items;
    const ash_transform now = other ? sims[under].now : (ash_transform){{1, 0}, {0, 0}};
    const rolling disc = {collider, disc_is_a, radius_of_disc(body),
                          frame_undo(now, middle_of_disc(body, sims[slot].now)), now};
    const ash_point to = middle_of_disc(body, sims[slot].next);
    if (other && other->derived.outline == OUTLINE_DISC) {
        // The other's spin does not change where its outline is.
        const ash_point moved =
            minus(middle_of_disc(other, sims[under].next), middle_of_disc(other, now));
        roll_on_disc(&disc, other, minus(frame_undo(now, minus(to, moved)), disc.from));
        return true;
    }
    const ash_field field = other ? body_field(other) : terrain_field(bodies->env->grid);
    if (field_has(&field, floor_int(disc.from.x), floor_int(disc.from.y))) return false;
    const ash_point path = minus(other ? frame_undo(sims[under].next, to) : to, disc.from);
    collider->edges.count = 0;
    gather_edges(&disc, &field, path);
    roll_on_edges(&disc, path);
    return true;
}
