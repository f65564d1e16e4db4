#include "bodies/flow.h"
#include "bodies/body.h"
#include "bodies/picture.h"

enum {
    PROBE_REACH = 3 * BLOCK / 2,
    MOST_ON_A_SIDE = 16, // A longer side has its probes further apart.
    LEAST_STIRRING_CELLS = 16,
    WAKING_ODDS = 4, // A sleeping body feels the flow on one tick in this many.
};

// The least speeds, against the fluid, at which a body stirs it. In cells a tick.
static const double STIRS_LIQUID = 0.3, STIRS_AIR = 1;

// For each cell that it moves, a body takes the fluid at a probe this share of the way to its own
// velocity. That is for one that is a block across or more.
static const double LIQUID_GRIP = 0.03, AIR_GRIP = 0.2, MOST_SHARE = 0.7;

// The least speeds at which a wet body is adrift, and the share of the way that one as heavy as
// water takes the flow inside it to its own velocity in a tick.
static const double ADRIFT = 0.05, ADRIFT_IN_CONTACT = 0.2, INNER_GRIP = 0.2;

typedef struct probe {
    int x, y, rank;
    ash_point from; // On the outline.
    bool beside;    // It is left or right of that, and not above or below.
} probe;

typedef struct probe_ring {
    probe items[4 * MOST_ON_A_SIDE];
    int count;
} probe_ring;

// Goes out from a cell of the outline. It stops where the fluid ends, so it never passes a wall.
static void add_probe(const ash_grid *grid, probe_ring *ring, int x, int y, int dx, int dy) {
    const int rank = grid_rank_or_edge(grid, x + dx, y + dy);
    const int room = dx ? (dx < 0 ? x : grid->width - 1 - x) : (dy < 0 ? y : grid->height - 1 - y);
    if (rank >= RANK_POWDER || !room) return;
    const ptrdiff_t at = grid_index(grid, x, y), step = grid_index(grid, dx, dy);
    int far = 1;
    for (const int most = min_int(room, PROBE_REACH); far < most; far++) {
        const int next = grid_rank(grid, at + (far + 1) * step);
        if (next >= RANK_BODY || (next > RANK_AIR) != (rank > RANK_AIR)) break;
    }
    ring->items[ring->count++] = (probe){x + dx * far, y + dy * far,
                                         rank ? rank : min_int(grid_rank(grid, at + far * step), 0),
                                         middle_of(x, y), dx != 0};
}

static void find_probes(const ash_grid *grid, const ash_rigid *body, probe_ring *ring) {
    ring->count = 0;
    const int rows = (int)body->rows.count, columns = (int)body->bottom_rows.count;
    // The lowest are near the bottom, which may be all that is wet.
    for (int apart = max_int(BLOCK, divide_up(rows, MOST_ON_A_SIDE)), i = rows - 1 - (rows > 3);
         i >= 0; i -= apart) {
        const ash_shown_row row = body->rows.items[i];
        if (!row.cells) continue;
        add_probe(grid, ring, row.first, body->extent.top + i, -1, 0);
        add_probe(grid, ring, row.last, body->extent.top + i, 1, 0);
    }
    const int count = min_int(divide_up(columns, BLOCK), MOST_ON_A_SIDE);
    for (int i = 0; i < count; i++) {
        const int column = columns * (2 * i + 1) / (2 * count), x = body->extent.left + column;
        if (body->bottom_rows.items[column] < 0) continue;
        add_probe(grid, ring, x, body->bottom_rows.items[column], 0, 1);
        add_probe(grid, ring, x, body->extent.top, 0, -1);
    }
}

static ash_point flow_at(const ash_bodies *bodies, const probe *at) {
    const ash_flow flow =
        ash_currents_at(bodies->env->currents, (float)at->x + 0.5f, (float)at->y + 0.5f);
    return (ash_point){flow.vx, flow.vy};
}

// Each probe counts by its speed, since the flow stalls before and behind an obstacle.
ash_point ash_body_flow(const ash_bodies *bodies, const ash_rigid *body) {
    ash_point sum = {0, 0};
    if (!bodies->env->currents->regions.count) return sum;
    probe_ring ring;
    find_probes(bodies->env->grid, body, &ring);
    double weight = 1e-9;
    for (const probe *at = ring.items; at < ring.items + ring.count; at++) {
        if (at->rank <= RANK_AIR) continue;
        const ash_point flow = flow_at(bodies, at);
        const double speed = fabs(flow.x) + fabs(flow.y);
        sum = plus(sum, times(flow, speed));
        weight += speed;
    }
    return times(sum, 1 / weight);
}

// Clear air is pushed only where it is already moving: elsewhere nothing would show it.
static void stir(ash_bodies *bodies, const ash_rigid *body) {
    ash_currents *const currents = bodies->env->currents;
    const double bulk = min_real(body->derived.cells / (double)(BLOCK * BLOCK), 1);
    probe_ring ring;
    find_probes(bodies->env->grid, body, &ring);
    bool covered = false;
    for (const probe *at = ring.items; at < ring.items + ring.count; at++) {
        const bool wet = at->rank > RANK_AIR;
        const ash_point own = motion_at(body->state.motion, minus(at->from, body->state.pose.at));
        const double least = wet ? STIRS_LIQUID : STIRS_AIR;
        if (dot(own, own) < least * least) continue;
        // Liquid is only dragged along the outline. Pushed on ahead of what it takes for a still
        // obstacle, it would leave a trough at the bow. displace.c raises the wave there.
        const ash_point way = minus(own, flow_at(bodies, at));
        const double slip = wet ? fabs(at->beside ? way.y : way.x) : length_of(way);
        if (slip < least) continue;
        if (at->rank != RANK_AIR && !covered) {
            covered = true;
            bodies->env->out_of_memory |= !ash_currents_cover(currents, body->extent);
        }
        const double share = min_real(slip * (wet ? LIQUID_GRIP : AIR_GRIP), MOST_SHARE) * bulk;
        ash_currents_push(currents, at->x, at->y, (ash_flow){(float)own.x, (float)own.y},
                          (float)share);
    }
}

static bool may_stir(const ash_rigid *body) {
    const ash_pose motion = body->state.motion;
    const double fastest = length_of(motion.at) + fabs(motion.angle) * body->derived.radius;
    const bool may_be_wet = body->state.displaced > 0 || body->state.traits.kinematic;
    return body->derived.cells >= LEAST_STIRRING_CELLS &&
           fastest >= (may_be_wet ? STIRS_LIQUID : STIRS_AIR);
}

// The flow passes through a body that is adrift, and its rows keep what they hold. It must go round
// one that is still, which may be a dam.
static void let_flow_through(ash_bodies *bodies, const ash_rigid *body) {
    const double least = body->contact_cache.count ? ADRIFT_IN_CONTACT : ADRIFT;
    const ash_point velocity = body->state.motion.at;
    if (body->state.traits.kinematic || body->state.displaced <= 0 ||
        dot(velocity, velocity) < least * least)
        return;
    ash_currents *const currents = bodies->env->currents;
    const double share = INNER_GRIP * min_real(body->derived.mass / body->derived.cells, 1);
    for (int i = 0; i < (int)body->rows.count; i++) {
        const ash_shown_row row = body->rows.items[i];
        const int y = body->extent.top + i;
        if (!row.cells) continue;
        bodies->env->out_of_memory |=
            !ash_currents_let_through(currents, y, (ash_run){row.first, row.last});
        // The body holds back the flow in each block whose middle it covers.
        for (int x = (row.first + BLOCK / 2 - 1) / BLOCK * BLOCK + BLOCK / 2;
             y % BLOCK == BLOCK / 2 && x <= row.last; x += BLOCK) {
            const ash_point own =
                motion_at(body->state.motion, minus(middle_of(x, y), body->state.pose.at));
            ash_currents_push(currents, x, y, (ash_flow){(float)own.x, (float)own.y}, (float)share);
        }
    }
}

void ash_bodies_stir(ash_bodies *bodies) {
    const ash_currents *currents = bodies->env->currents;
    if (!currents->enabled) return;
    EACH_NEAR_BODY(body, bodies) {
        if (!body->state.asleep) {
            if (body_waits(bodies, body)) continue;
            if (may_stir(body)) stir(bodies, body);
            if (currents->regions.count) let_flow_through(bodies, body);
        } else if (currents->regions.count && body->state.displaced > 0 &&
                   (bodies->env->key + body_index) % WAKING_ODDS == 0 &&
                   !body->state.traits.kinematic && ash_body_is_swept(bodies, body)) {
            body_wake(body);
        }
    }
}
