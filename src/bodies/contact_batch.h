// Manifolds side by side in the lanes of vectors, for contact_solver.c.
//
// Each body meets its contacts in the order of their list, however they fall into batches. So the
// width of a vector does not show in the result.
#pragma once

#include "base/vec.h"
#include "bodies/solver.h"

// Few islands would fill more than eight lanes.
#if VEC_LANES >= 32
enum { LANES = 8 };
#define IN_EACH_HALF(a, b, c, d) a, b, c, d, (a) + 4, (b) + 4, (c) + 4, (d) + 4
#else
enum { LANES = 4 };
#define IN_EACH_HALF(a, b, c, d) a, b, c, d
#endif

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t flags __attribute__((vector_size(4 * LANES)));

typedef struct batch_point {
    floats lever_a, lever_b, diagonal, mass;
    floats first_gap, gap, impulse, most_impulse, approach;
} batch_point;

// One of the two bodies of each manifold.
typedef struct batch_side {
    // Where to read it and to write it. Writing body 0 would make each batch wait for the last.
    int from[LANES], to[LANES];
} batch_side;

// Manifolds that share no body that can move, each in a lane.
typedef struct ash_contact_batch {
    floats normal_x, normal_y, inverse_mass_a, inverse_mass_b;
    floats tangent_lever_a, tangent_lever_b, tangent_mass, tangent_impulse;
    floats friction, max_impulse, bounce;
    floats coupling, inverse_determinant; // Of the two points' matrix.
    batch_point points[2];
    batch_side a, b;
    flags island_bounces;
    int manifolds[LANES];
    int count, next_open;
} ash_contact_batch;
_Static_assert(sizeof(ash_contact_batch) <= sizeof(ash_batch_room), "a batch must fit its room");

// A vector of bodies, with a lane for each.
typedef struct lanes {
    floats x, y, angle, inverse_inertia;
} lanes;

// Transposes each half of four vectors.
ASH_INLINE lanes transposed(floats a, floats b, floats c, floats d) {
#define ZIP(p, q, i)                                                                               \
    __builtin_shufflevector(p, q, IN_EACH_HALF(i, LANES + (i), (i) + 1, LANES + (i) + 1))
#define PAIR(p, q, i)                                                                              \
    __builtin_shufflevector(p, q, IN_EACH_HALF(i, (i) + 1, LANES + (i), LANES + (i) + 1))
    const floats ab_low = ZIP(a, b, 0), ab_high = ZIP(a, b, 2);
    const floats cd_low = ZIP(c, d, 0), cd_high = ZIP(c, d, 2);
    return (lanes){PAIR(ab_low, cd_low, 0), PAIR(ab_low, cd_low, 2), PAIR(ab_high, cd_high, 0),
                   PAIR(ab_high, cd_high, 2)};
#undef ZIP
#undef PAIR
}

// A member of the body in a lane, followed by that of the body four lanes on, if there is one.
#define LOAD_LANE(bodies, side, lane, member)                                                      \
    __builtin_shufflevector((bodies)[(side).from[lane]].member,                                    \
                            (bodies)[(side).from[LANES - 4 + (lane)]].member,                      \
                            IN_EACH_HALF(0, 1, 2, 3))

#define GATHER(bodies, side, member)                                                               \
    transposed(LOAD_LANE(bodies, side, 0, member), LOAD_LANE(bodies, side, 1, member),             \
               LOAD_LANE(bodies, side, 2, member), LOAD_LANE(bodies, side, 3, member))

ASH_INLINE void store_lane(ash_solver_body *bodies, const int *to, floats halves) {
    bodies[to[0]].velocity = __builtin_shufflevector(halves, halves, 0, 1, 2, 3);
#if VEC_LANES >= 32
    bodies[to[4]].velocity = __builtin_shufflevector(halves, halves, 4, 5, 6, 7);
#endif
}

ASH_INLINE void scatter(ash_solver_body *bodies, const batch_side *side, lanes velocity) {
    const lanes each = transposed(velocity.x, velocity.y, velocity.angle, velocity.inverse_inertia);
    store_lane(bodies, side->to, each.x);
    store_lane(bodies, side->to + 1, each.y);
    store_lane(bodies, side->to + 2, each.angle);
    store_lane(bodies, side->to + 3, each.inverse_inertia);
}
