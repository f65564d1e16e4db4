// Islands: groups of bodies that are joined, or near enough to touch in this tick. An island is
// solved by itself, and sleeps and wakes as one. Kinematic bodies belong to none.
#include "bodies/body.h"
#include "bodies/joints.h"
#include "bodies/motion.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

#include <stdlib.h>

// Two bodies that each have this many neighbors ignore each other.
enum { CROWD = 32 };

// Any number of bodies can be made or put in one place, where they would cost the square of that.
// So those that are mostly hidden share this many pairs between them.
enum { BURIED_PAIRS = 16384 };

static int island_of(ash_body_sim *sims, int slot) {
    while (sims[slot].island != slot) slot = sims[slot].island = sims[sims[slot].island].island;
    return slot;
}

static void connect(ash_bodies *bodies, int a, int b) {
    const ash_rigid *slots = bodies->slots.items;
    if (slots[a].state.traits.kinematic || slots[b].state.traits.kinematic) {
        const int driven = slots[a].state.traits.kinematic ? a : b;
        if (!slots[driven].state.asleep) body_wake(&bodies->slots.items[a + b - driven]);
        return;
    }
    ash_body_sim *const sims = bodies->scratch->sims.items;
    const int first = island_of(sims, a), second = island_of(sims, b);
    sims[max_int(first, second)].island = min_int(first, second);
}

static uint64_t pair_key(int a, int b) {
    return (uint64_t)min_int(a, b) << 32 | (uint64_t)max_int(a, b);
}

static int by_key(const void *a, const void *b) {
    const uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static int slot_of(const ash_bodies *bodies, const ash_joint_end *end) {
    return end->body ? body_slot(bodies, ash_bodies_find(bodies, end->body)) : GROUND;
}

static void connect_joints(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    for (size_t i = 0; i < bodies->joints.count; i++) {
        const ash_joint_state *joint = &bodies->joints.items[i];
        const int a = slot_of(bodies, &joint->ends[0]), b = slot_of(bodies, &joint->ends[1]);
        if (b == GROUND) continue;
        connect(bodies, a, b);
        if (!ash_joint_class_of(joint->kind)->collide_connected)
            scratch->jointed_pairs.items[scratch->jointed_pairs.count++] = pair_key(a, b);
    }
    if (scratch->jointed_pairs.count)
        qsort(scratch->jointed_pairs.items, scratch->jointed_pairs.count, sizeof(uint64_t), by_key);
}

static bool collide(const ash_bodies *bodies, int a, int b) {
    const ash_body_traits *x = &bodies->slots.items[a].state.traits;
    const ash_body_traits *y = &bodies->slots.items[b].state.traits;
    if (!(x->category & y->mask) || !(y->category & x->mask) || (x->kinematic && y->kinematic))
        return false;
    const uint64_t key = pair_key(a, b);
    const ash_body_scratch *scratch = bodies->scratch;
    return !scratch->jointed_pairs.count ||
           !bsearch(&key, scratch->jointed_pairs.items, scratch->jointed_pairs.count, sizeof key,
                    by_key);
}

// A total order, so that no C library's way of sorting can show.
static int by_left(const void *a, const void *b) {
    const ash_sort_entry *x = a, *y = b;
    return x->reach.left != y->reach.left ? x->reach.left - y->reach.left : x->slot - y->slot;
}

// Returns how many pairs a buried body may be in.
static int sort_by_left(ash_bodies *bodies) {
    ash_sort_entry *const sorted = bodies->scratch->sorted.items;
    const int count = (int)bodies->scratch->sorted.count;
    qsort(sorted, (size_t)count, sizeof *sorted, by_left);
    int buried = 0;
    for (int i = count, next_unburied = count; i-- > 0;) {
        sorted[i].next_unburied = next_unburied;
        buried += sorted[i].buried;
        if (!sorted[i].buried) next_unburied = i;
    }
    return max_int(BURIED_PAIRS / max_int(buried, 1), 1);
}

static void pair_up(ash_bodies *bodies, ash_sort_entry *one, ash_sort_entry *other) {
    const int a = min_int(one->slot, other->slot), b = max_int(one->slot, other->slot);
    if (min_int(one->pairs, other->pairs) >= CROWD || !collide(bodies, a, b)) return;
    one->pairs++;
    other->pairs++;
    PUSH(bodies, &bodies->scratch->pairs, (ash_pair){a, b, -1});
    connect(bodies, a, b);
}

static void find_pairs(ash_bodies *bodies) {
    const int allowance = sort_by_left(bodies), count = (int)bodies->scratch->sorted.count;
    ash_sort_entry *const sorted = bodies->scratch->sorted.items;
    for (int i = 0; i < count; i++) {
        ash_sort_entry *const one = &sorted[i];
        const ash_bounds reach = one->reach;
        // Once a body has been tested against its share of buried bodies, it skips the rest of
        // them.
        int looks = one->buried ? allowance : count;
        for (int j = i + 1; j < count && sorted[j].reach.left <= reach.right;
             j = looks > 0 ? j + 1 : sorted[j].next_unburied) {
            ash_sort_entry *const other = &sorted[j];
            if ((other->reach.top > reach.bottom) | (other->reach.bottom < reach.top)) continue;
            if (one->buried && one->pairs >= allowance) break;
            looks -= other->buried;
            if (!other->buried || other->pairs < allowance) pair_up(bodies, one, other);
        }
    }
}

// The island that solves what is between two slots; NULL if neither can be moved.
static ash_body_sim *island_between(const ash_bodies *bodies, int a, int b) {
    ash_body_sim *const sims = bodies->scratch->sims.items;
    const int slot = bodies->slots.items[a].state.traits.kinematic ? b : a;
    if (slot == GROUND || bodies->slots.items[slot].state.traits.kinematic) return NULL;
    return &sims[island_of(sims, slot)];
}

// Backwards, so that each list comes out in order.
static void list_by_island(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    ash_body_sim *const sims = scratch->sims.items;
    for (int slot = (int)bodies->slots.count; slot-- > 0;) {
        const ash_body_state *state = &bodies->slots.items[slot].state;
        if (!state->alive || state->traits.kinematic) continue;
        ash_body_sim *const island = &sims[island_of(sims, slot)];
        island->active |= !state->asleep;
        if (island == &sims[slot]) continue;
        sims[slot].next_member = island->next_member;
        island->next_member = slot;
    }
    for (int i = (int)scratch->pairs.count; i-- > 0;) {
        ash_pair *const pair = &scratch->pairs.items[i];
        ash_body_sim *const island = island_between(bodies, pair->a, pair->b);
        pair->next = island->first_pair;
        island->first_pair = i;
    }
    for (int i = (int)bodies->joints.count; i-- > 0;) {
        const ash_joint_end *ends = bodies->joints.items[i].ends;
        ash_body_sim *const island =
            island_between(bodies, slot_of(bodies, &ends[0]), slot_of(bodies, &ends[1]));
        if (!island) continue;
        scratch->next_joint.items[i] = island->first_joint;
        island->first_joint = i;
    }
}

bool ash_bodies_find_islands(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    if (!RENEW(bodies, &scratch->sims, bodies->slots.count) ||
        !RENEW(bodies, &scratch->sorted, bodies->count) ||
        !RENEW(bodies, &scratch->jointed_pairs, bodies->joints.count) ||
        !RENEW(bodies, &scratch->next_joint, bodies->joints.count))
        return false;
    scratch->pairs.count = 0;
    for (size_t slot = 0; slot < bodies->slots.count; slot++) {
        const ash_rigid *body = &bodies->slots.items[slot];
        ash_body_sim *const sim = &scratch->sims.items[slot];
        *sim = (ash_body_sim){.island = (int)slot,
                              .next_member = -1,
                              .first_pair = -1,
                              .first_joint = -1,
                              .first_character_contact = -1};
        if (!body->state.alive) continue;
        sim->now = sim->next = body_frame(body);
        ash_bounds reach = frame_bounds(sim->now, body->derived.box);
        if (!body->state.asleep) {
            sim->next = body_frame_at(body, pose_moved(body->state.pose, body->state.motion, 1));
            reach = bounds_joined(reach, frame_bounds(sim->next, body->derived.box));
        }
        scratch->sorted.items[scratch->sorted.count++] = (ash_sort_entry){
            .reach = bounds_grown(reach, 1), .slot = (int)slot, .buried = body_is_buried(body)};
    }
    connect_joints(bodies);
    find_pairs(bodies);
    list_by_island(bodies);
    for (int i = (int)scratch->character_contacts.count; i-- > 0;) {
        ash_body_sim *const sim = &scratch->sims.items[scratch->character_contacts.items[i].slot];
        scratch->character_contacts.items[i].next = sim->first_character_contact;
        sim->first_character_contact = i;
    }
    return true;
}
