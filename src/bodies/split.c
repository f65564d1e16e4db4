// Breaking a body into pieces. The largest keeps the body's handle.
#include "bodies/body.h"
#include "bodies/displace.h"
#include "bodies/joints.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

#include <string.h>

enum { CELLS_A_SHARD = 40, FEWEST_SHARDS = 3, MOST_SHARDS = 16 };

// How fast shards fly apart, in cells a tick.
static const double SHARD_SPEED = 0.6;

// Labels count from 1. A piece's cells lie together in the scratch memory's `found`.
typedef struct piece {
    uint32_t label;
    size_t first, count;
} piece;

ash_grid_cell ash_rubble_of(const ash_bodies *bodies, ash_grid_cell cell) {
    cell.plane[PLANE_RANK] = (uint8_t)cell_props(bodies, cell)->body.rubble_rank;
    return cell;
}

// Labels all that hangs together with a cell, and is in the same shard if there are any.
static void flood(ash_body_scratch *scratch, const ash_field *field, const uint8_t *shards, int x,
                  int y, uint32_t label) {
    uint32_t *const labels = scratch->labels.items;
    ash_coord *const found = scratch->found.items;
    const int shard = shards ? shards[y * field->width + x] : 0;
    size_t count = scratch->found.count;
    labels[y * field->width + x] = label;
    found[count++] = (ash_coord){(uint16_t)x, (uint16_t)y};
    for (size_t next = count - 1; next < count; next++) {
        const ash_coord from = found[next];
        for (uint64_t connected = field_connections(field, from.x, from.y); connected;) {
            const int side = take_lowest_bit(&connected);
            const int to_x = from.x + AROUND[side][0], to_y = from.y + AROUND[side][1];
            const int cell = to_y * field->width + to_x;
            if (labels[cell] || (shards && shards[cell] != shard)) continue;
            labels[cell] = label;
            found[count++] = (ash_coord){(uint16_t)to_x, (uint16_t)to_y};
        }
    }
    scratch->found.count = count;
}

static uint32_t label_of(const ash_body_scratch *scratch, const ash_rigid *body, size_t found) {
    const ash_coord coord = scratch->found.items[found];
    return scratch->labels.items[coord.y * body->state.width + coord.x];
}

// Returns the largest piece.
static piece label_pieces(ash_body_scratch *scratch, const ash_rigid *body, const uint8_t *shards) {
    const ash_field field = body_field(body);
    memset(scratch->labels.items, 0, body_area(body) * sizeof *scratch->labels.items);
    piece largest = {0};
    uint32_t label = 0;
    const ash_bounds box = body->derived.box;
    for (int y = box.top; y <= box.bottom && scratch->found.count < (size_t)body->derived.cells;
         y++) {
        for (int x = box.left; x <= box.right; x++) {
            if (scratch->labels.items[y * field.width + x] || !field_has(&field, x, y)) continue;
            const size_t first = scratch->found.count;
            flood(scratch, &field, shards, x, y, ++label);
            if (scratch->found.count - first > largest.count)
                largest = (piece){label, first, scratch->found.count - first};
        }
    }
    return largest;
}

// The flight must have room.
static void crumble_cell(ash_bodies *bodies, ash_rigid *body, int x, int y, ash_transform frame) {
    ash_grid_cell *const cell = &body->cells[y * body->state.width + x];
    const ash_point place = frame_apply(body->state.drawn, middle_of(x, y));
    const ash_point arm = minus(frame_apply(frame, middle_of(x, y)), body->state.pose.at);
    bodies->env->flight->items[bodies->env->flight->count++] = ash_bodies_flyer(
        bodies, ash_rubble_of(bodies, *cell), place, motion_at(body->state.motion, arm));
    *cell = (ash_grid_cell){{0}};
}

static void crumble(ash_bodies *bodies, ash_rigid *body, piece part, ash_transform frame) {
    if (!RESERVE(bodies, bodies->env->flight, part.count)) return;
    const ash_coord *coords = bodies->scratch->found.items + part.first;
    for (size_t i = 0; i < part.count; i++)
        crumble_cell(bodies, body, coords[i].x, coords[i].y, frame);
}

void ash_body_crumble(ash_bodies *bodies, ash_rigid *body, ash_cause cause) {
    if (!RESERVE(bodies, bodies->env->flight, body->derived.cells)) return;
    const ash_transform frame = body_frame(body);
    const ash_field field = body_field(body);
    for (int y = body->derived.box.top; y <= body->derived.box.bottom; y++)
        for (int x = body->derived.box.left; x <= body->derived.box.right; x++)
            if (field_has(&field, x, y)) crumble_cell(bodies, body, x, y, frame);
    ash_body_remove(bodies, body, cause);
}

static void hand_over_joints(ash_bodies *bodies, const ash_rigid *from, const ash_rigid *to,
                             uint32_t label, ash_bounds box) {
    const ash_body old = body_handle(bodies, from);
    for (size_t i = 0; i < 2 * bodies->joints.count; i++) {
        ash_joint_end *const end = &bodies->joints.items[i / 2].ends[i % 2];
        if (end->body == old &&
            bodies->scratch->labels.items[end->y * from->state.width + end->x] == label)
            ash_joint_hand_over(bodies, end, to, box);
    }
}

static ash_transform frame_from(ash_transform frame, ash_bounds box) {
    return (ash_transform){frame.turn, frame_apply(frame, (ash_point){box.left, box.top})};
}

// At the limit of bodies, or for want of memory, the piece stays on.
static void break_off(ash_bodies *bodies, int slot, piece part, ash_transform frame,
                      ash_cause cause, double burst) {
    const ash_coord *coords = bodies->scratch->found.items + part.first;
    ash_bounds box = NO_BOUNDS;
    for (size_t i = 0; i < part.count; i++) box = bounds_with(box, coords[i].x, coords[i].y);
    ash_rigid *const to = ash_body_add(bodies, box.right - box.left + 1, box.bottom - box.top + 1,
                                       bodies->slots.items[slot].colors);
    if (!to) return;
    ash_rigid *const from = &bodies->slots.items[slot];
    for (size_t i = 0; i < part.count; i++) {
        const int old = coords[i].y * from->state.width + coords[i].x;
        const int cell = (coords[i].y - box.top) * to->state.width + coords[i].x - box.left;
        to->cells[cell] = from->cells[old];
        if (to->colors) to->colors[cell] = from->colors[old];
        from->cells[old] = (ash_grid_cell){{0}};
    }
    memcpy(to->state.name, from->state.name, sizeof to->state.name);
    to->state.traits = from->state.traits;
    to->state.was_terrain = from->state.was_terrain;
    to->state.origin = (ash_coord){(uint16_t)(from->state.origin.x + box.left),
                                   (uint16_t)(from->state.origin.y + box.top)};
    to->state.pose = from->state.pose;
    to->state.motion = from->state.motion;
    to->state.drawn = frame_from(from->state.drawn, box);
    to->state.rest = frame_from(frame, box);
    ash_body_rebuild(bodies, to, to->state.rest);
    const ash_point outwards = minus(to->state.pose.at, from->state.pose.at);
    to->state.motion.at =
        plus(to->state.motion.at, times(outwards, 2 * burst / from->derived.radius));
    hand_over_joints(bodies, from, to, part.label, box);
    ash_body_plan_redraw(bodies, to, false);
    const ash_event event = {.kind = ASH_EVENT_BODY_SPLIT,
                             .cause = cause,
                             .other = body_handle(bodies, to),
                             .amount = (float)part.count};
    ash_body_emit(bodies, from, event, to->state.pose.at);
}

static void separate(ash_bodies *bodies, int slot, const uint8_t *shards, ash_cause cause) {
    ash_body_scratch *const scratch = bodies->scratch;
    ash_rigid *body = &bodies->slots.items[slot];
    if (!RENEW(bodies, &scratch->labels, body_area(body)) ||
        !RENEW(bodies, &scratch->found, body->derived.cells))
        return;
    const piece largest = label_pieces(scratch, body, shards);
    if (largest.count == scratch->found.count) return;

    const ash_transform frame = body_frame(body);
    for (size_t first = 0, end = 0; first < scratch->found.count; first = end) {
        const uint32_t label = label_of(scratch, body, first);
        while (end < scratch->found.count && label_of(scratch, body, end) == label) end++;
        if (label == largest.label) continue;
        const piece next = {label, first, end - first};
        if (next.count > (!shards && cause_wears(cause) ? CRUMBLY_CELLS : RUBBLE_CELLS)) {
            break_off(bodies, slot, next, frame, cause, shards ? SHARD_SPEED : 0);
        } else {
            crumble(bodies, body, next, frame);
        }
        body = &bodies->slots.items[slot];
    }
    const bool exposed = ash_body_erase_lost(bodies, body);
    ash_body_rebuild(bodies, body, frame);
    ash_body_outline(bodies, body);
    if (exposed) ash_body_plan_redraw(bodies, body, false);
    ash_bodies_redraw(bodies);
}

// A kinematic body is the host's to move, so it stays one however it is cut.
void ash_body_split(ash_bodies *bodies, int slot, ash_cause cause) {
    if (!bodies->slots.items[slot].state.traits.kinematic) separate(bodies, slot, NULL, cause);
}

// Cells that are spread evenly through the body's list of them, and otherwise at random.
static int choose_seeds(const ash_rigid *body, ash_rng *rng, ash_coord *seeds) {
    const int cells = body->derived.cells;
    const int count = min_int(clamp_int(cells / CELLS_A_SHARD, FEWEST_SHARDS, MOST_SHARDS), cells);
    const int share = cells / count, spread = min_int(share, ASH_CERTAIN);
    for (int cell = 0, seen = 0, chosen = 0, next = rng_below(rng, spread); chosen < count;
         cell++) {
        if (!cell_has_matter(body->cells[cell]) || seen++ != next) continue;
        seeds[chosen++] =
            (ash_coord){(uint16_t)(cell % body->state.width), (uint16_t)(cell / body->state.width)};
        next = chosen * share + rng_below(rng, spread);
    }
    return count;
}

static uint8_t nearest_seed(const ash_coord *seeds, int count, int x, int y) {
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < count; i++) {
        const int dx = seeds[i].x - x, dy = seeds[i].y - y;
        if (dx * dx + dy * dy >= least) continue;
        least = dx * dx + dy * dy;
        nearest = i;
    }
    return (uint8_t)nearest;
}

void ash_body_break_into_shards(ash_bodies *bodies, int slot, ash_cause cause) {
    ash_rigid *const body = &bodies->slots.items[slot];
    if (!RENEW(bodies, &bodies->scratch->cell_bytes, body_area(body))) return;
    ash_rng rng = {random_mix(bodies->env->key, (uint64_t)slot)};
    ash_coord seeds[MOST_SHARDS];
    const int count = choose_seeds(body, &rng, seeds);
    uint8_t *const shards = bodies->scratch->cell_bytes.items;
    for (int y = 0; y < body->state.height; y++)
        for (int x = 0; x < body->state.width; x++)
            shards[y * body->state.width + x] = nearest_seed(seeds, count, x, y);
    ash_body_emit(bodies, body, (ash_event){.kind = ASH_EVENT_BODY_SHATTERED, .cause = cause},
                  body->state.pose.at);
    body->state.damage = 0;
    body->state.traits.kinematic = false;
    separate(bodies, slot, shards, cause);
}
