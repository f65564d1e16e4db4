// Which bodies are simulated. Each body sleeps by itself, once it has stayed in one place. Sleeping
// bodies near one that is awake are solved with it on trial, and wake only if that moves them.
// Those further off count as fixed. So a crate that lands on a heap wakes only what it moves.
#include "bodies/body.h"
#include "bodies/motion.h"
#include "bodies/scratch.h"

// How far the trial spreads: through this many bodies in a row, or a few layers of a heap.
enum { TRIAL_REACH = 64 };

enum { SLEEP_TICKS = 30 };

// A body is still while no cell drifts further than this. Some body of a large heap is always
// creeping, and liquid moves in whole cells, so those are allowed more.
static const double LEAST_DRIFT = 0.12, DRIFT_A_BODY = 0.002, MOST_DRIFT = 0.6;

// A body on trial wakes when it has moved this far in a tick, or in all.
static const double WAKING_SPEED = 0.1, WAKING_DRIFT = 0.7;

// A list of slots that wraps around, and holds each at most once.
typedef struct queue {
    int *slots;
    size_t first, count, capacity;
} queue;

static void reach(const ash_bodies *bodies, queue *waiting, int slot, int left) {
    if (slot == GROUND) return;
    ash_body_sim *const sim = &bodies->scratch->sims.items[slot];
    const ash_rigid *body = &bodies->slots.items[slot];
    if (left <= sim->reach || body->state.traits.kinematic || body_waits(bodies, body)) return;
    sim->reach = left;
    if (!sim->queued)
        waiting->slots[(waiting->first + waiting->count++) % waiting->capacity] = slot;
    sim->queued = true;
}

static void wake_around(const ash_bodies *bodies, int slot) {
    const ash_body_scratch *scratch = bodies->scratch;
    EACH_PAIR(pair, scratch, slot)
    body_wake(&bodies->slots.items[pair_other(&scratch->pairs.items[pair], slot)]);
    EACH_JOINT_END(end, scratch, slot) {
        const int other = scratch->joint_ends.items[end ^ 1].slot;
        if (other != GROUND) body_wake(&bodies->slots.items[other]);
    }
}

bool ash_bodies_choose_simulated(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    if (!RENEW(bodies, &scratch->simulated, bodies->count)) return false;
    queue waiting = {.slots = scratch->simulated.items, .capacity = (size_t)bodies->count};
    EACH_NEAR_BODY(body, bodies) {
        if (body->state.traits.kinematic && body_moves(bodies, body))
            wake_around(bodies, body_slot(bodies, body));
    }
    EACH_NEAR_BODY(body, bodies) {
        if (!body->state.asleep) reach(bodies, &waiting, body_slot(bodies, body), TRIAL_REACH + 1);
    }
    while (waiting.count) {
        const int slot = waiting.slots[waiting.first];
        waiting.first = (waiting.first + 1) % waiting.capacity;
        waiting.count--;
        ash_body_sim *const sim = &scratch->sims.items[slot];
        sim->queued = false;
        const int cost = sim->reach > TRIAL_REACH ? 1 : (sim->pairs - 1) * (sim->pairs - 1) / 2 + 1;
        EACH_PAIR(pair, scratch, slot)
        reach(bodies, &waiting, pair_other(&scratch->pairs.items[pair], slot), sim->reach - cost);
        EACH_JOINT_END(end, scratch, slot)
        reach(bodies, &waiting, scratch->joint_ends.items[end ^ 1].slot, sim->reach);
    }
    EACH_UNPARKED_SLOT(slot, bodies) {
        ash_body_sim *const sim = &scratch->sims.items[slot];
        if (!sim->reach) continue;
        sim->on_trial = bodies->slots.items[slot].state.asleep;
        scratch->simulated.items[scratch->simulated.count++] = (int)slot;
    }
    return true;
}

void ash_body_settle(ash_rigid *body, const ash_body_sim *sim, int island_size) {
    ash_body_state *const state = &body->state;
    const ash_transform frame = body_frame(body);
    const double drift = body_shift(body, frame, state->rest);
    if (state->asleep && (sim->travel > WAKING_SPEED || drift > WAKING_DRIFT)) body_wake(body);
    if (!state->asleep) {
        const double most = state->displaced > 0
                                ? MOST_DRIFT
                                : clamp_real(DRIFT_A_BODY * island_size, LEAST_DRIFT, MOST_DRIFT);
        if (state->held || sim->driven || drift > most) state->still_ticks = 0;
        state->asleep = ++state->still_ticks >= SLEEP_TICKS;
        if (state->asleep || state->still_ticks == 1) state->rest = frame;
    }
    if (state->asleep) state->motion = (ash_pose){{0, 0}, 0};
}
