// The pairs of bodies that are near enough to touch in this tick. The world is cut into bands of
// rows, and each band is swept from left to right, so the cost follows the number of bodies.
#include "bodies/body.h"
#include "bodies/joints.h"
#include "bodies/motion.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

enum { BAND_SHIFT = 5, RADIX_BITS = 8, RADIX = 1 << RADIX_BITS, COLUMN_BITS = 14, KEY_BITS = 24 };
_Static_assert(ASH_MAX_WORLD_SIDE <= 1 << COLUMN_BITS, "a band and a column must fit a key");

// Two bodies that each have this many neighbors ignore each other.
enum { CROWD = 32 };

// Any number of bodies can be made or put in one place, where they would cost the square of that.
// So those that are mostly hidden share this many pairs between them.
enum { BURIED_PAIRS = 16384 };

static bool are_joined(const ash_bodies *bodies, int a, int b) {
    const ash_body_scratch *scratch = bodies->scratch;
    if (scratch->sims.items[b].first_end < 0) return false;
    EACH_JOINT_END(end, scratch, a) {
        if (scratch->joint_ends.items[end ^ 1].slot == b &&
            !ash_joint_class_of(bodies->joints.items[end / 2].kind)->collide_connected)
            return true;
    }
    return false;
}

static bool collide(const ash_bodies *bodies, int a, int b) {
    const ash_body_traits *x = &bodies->slots.items[a].state.traits;
    const ash_body_traits *y = &bodies->slots.items[b].state.traits;
    return x->category & y->mask && y->category & x->mask && !(x->kinematic && y->kinematic) &&
           !are_joined(bodies, a, b);
}

static void pair_up(ash_bodies *bodies, int one, int other) {
    ash_body_scratch *const scratch = bodies->scratch;
    const int a = min_int(one, other), b = max_int(one, other);
    ash_body_sim *const first = &scratch->sims.items[a], *const second = &scratch->sims.items[b];
    if (min_int(first->pairs, second->pairs) >= CROWD || !collide(bodies, a, b) ||
        !RESERVE(bodies, &scratch->pairs, 1))
        return;
    const int index = (int)scratch->pairs.count++;
    scratch->pairs.items[index] = (ash_pair){{a, b}, {first->first_pair, second->first_pair}};
    first->first_pair = second->first_pair = index;
    first->pairs++;
    second->pairs++;
}

// Returns how many bodies are buried.
static int list_entries(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    const ash_bounds world = grid_bounds(bodies->env->grid);
    int buried = 0;
    scratch->sorted.count = 0;
    EACH_NEAR_BODY(body, bodies) {
        const int slot = body_slot(bodies, body);
        const ash_body_sim *sim = &scratch->sims.items[slot];
        ash_bounds reach = frame_bounds(sim->now, body->derived.box);
        if (!body->state.asleep)
            reach = bounds_joined(reach, frame_bounds(sim->next, body->derived.box));
        reach = bounds_grown(reach, 1);
        // What is outside the world counts as at its edge.
        reach = (ash_bounds){
            clamp_int(reach.left, 0, world.right), clamp_int(reach.top, 0, world.bottom),
            clamp_int(reach.right, 0, world.right), clamp_int(reach.bottom, 0, world.bottom)};
        buried += body_is_buried(body);
        for (int band = reach.top >> BAND_SHIFT; band <= reach.bottom >> BAND_SHIFT; band++)
            PUSH(bodies, &scratch->sorted,
                 (ash_sort_entry){.key = band << COLUMN_BITS | reach.left,
                                  .last_key = band << COLUMN_BITS | reach.right,
                                  .top = reach.top,
                                  .bottom = reach.bottom,
                                  .slot = slot,
                                  .buried = body_is_buried(body)});
    }
    return buried;
}

// A radix sort, which needs room for a second list after the first. Returns the one that is sorted.
static ash_sort_entry *sort_by_key(ash_sort_entry *from, int count) {
    ash_sort_entry *to = from + count;
    for (int shift = 0; shift < KEY_BITS; shift += RADIX_BITS) {
        int starts[RADIX + 1] = {0};
        for (int i = 0; i < count; i++) starts[(from[i].key >> shift & (RADIX - 1)) + 1]++;
        for (int i = 1; i < RADIX; i++) starts[i] += starts[i - 1];
        for (int i = 0; i < count; i++) to[starts[from[i].key >> shift & (RADIX - 1)]++] = from[i];
        ash_sort_entry *const sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

void ash_bodies_find_pairs(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    scratch->pairs.count = 0;
    const int allowance = max_int(BURIED_PAIRS / max_int(list_entries(bodies), 1), 1);
    const int count = (int)scratch->sorted.count;
    if (count < 2 || !RESERVE(bodies, &scratch->sorted, count)) return;
    ash_sort_entry *const sorted = sort_by_key(scratch->sorted.items, count);
    for (int i = count, next_unburied = count; i-- > 0;) {
        sorted[i].next_unburied = next_unburied;
        if (!sorted[i].buried) next_unburied = i;
    }
    const ash_body_sim *sims = scratch->sims.items;
    for (int i = 0; i < count; i++) {
        const ash_sort_entry one = sorted[i];
        // Once a body has been tested against its share of buried bodies, it skips the rest of
        // them.
        int looks = one.buried ? allowance : count;
        for (int j = i + 1; j < count && sorted[j].key <= one.last_key;
             j = looks > 0 ? j + 1 : sorted[j].next_unburied) {
            const ash_sort_entry *other = &sorted[j];
            if ((other->top > one.bottom) | (other->bottom < one.top)) continue;
            if (one.buried && sims[one.slot].pairs >= allowance) break;
            looks -= other->buried;
            // A pair belongs to the first band that has both.
            if (max_int(one.top, other->top) >> BAND_SHIFT == one.key >> COLUMN_BITS &&
                (!other->buried || sims[other->slot].pairs < allowance))
                pair_up(bodies, one.slot, other->slot);
        }
    }
}
