// Islands: groups of simulated bodies that are joined, or near enough to touch in this tick. Each
// is solved on any thread, and how well depends on nothing outside it. Small ones share a solver,
// to fill the lanes of its vectors.
#include "bodies/body.h"
#include "bodies/motion.h"
#include "bodies/scratch.h"
#include "bodies/share.h"

// A body that is by itself, and has no joint, needs fewer substeps.
enum { SUBSTEPS = 8, LONE_SUBSTEPS = 4 };

enum { WORK_A_CONSTRAINT = 100 }; // For a manifold or a joint; see share.h.

// A solver that has this many manifolds takes no more islands, and so stays in the nearest cache.
enum { FULL_SOLVER = 128 };

static int root_of(ash_body_sim *sims, int slot) {
    while (sims[slot].parent != slot) slot = sims[slot].parent = sims[sims[slot].parent].parent;
    return slot;
}

static void connect(ash_body_sim *sims, int a, int b) {
    if (b == GROUND || !sims[a].movable || !sims[b].movable) return;
    const int first = root_of(sims, a), second = root_of(sims, b);
    sims[max_int(first, second)].parent = min_int(first, second);
}

bool ash_bodies_find_islands(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    ash_body_sim *const sims = scratch->sims.items;
    if (!RENEW(bodies, &scratch->islands, scratch->simulated.count)) return false;
    for (size_t i = 0; i < scratch->pairs.count; i++)
        connect(sims, scratch->pairs.items[i].slots[0], scratch->pairs.items[i].slots[1]);
    for (size_t i = 0; i < scratch->joint_ends.count; i += 2)
        connect(sims, scratch->joint_ends.items[i].slot, scratch->joint_ends.items[i + 1].slot);
    // A root is the lowest slot of its island, and so comes first.
    for (size_t i = 0; i < scratch->simulated.count; i++) {
        const int slot = scratch->simulated.items[i], root = root_of(sims, slot);
        if (root == slot) {
            sims[slot].island = (int)scratch->islands.count;
            scratch->islands.items[scratch->islands.count++] =
                (ash_island){.first = slot, .unsolved = true};
        }
        ash_island *const island = &scratch->islands.items[sims[root].island];
        if (root != slot) sims[island->last].next_member = slot;
        island->last = slot;
        sims[slot].island = sims[root].island;
        sims[slot].index = ++island->size;
    }
    return true;
}

static ash_float4 lanes_of(ash_pose pose) {
    return (ash_float4){(float)pose.at.x, (float)pose.at.y, (float)pose.angle, 0};
}

static ash_pose pose_of(ash_float4 lanes) {
    return (ash_pose){{lanes[LANE_X], lanes[LANE_Y]}, lanes[LANE_ANGLE]};
}

// A kinematic body may touch several islands, so each contact and joint gets a copy of it.
static int index_of(const ash_bodies *bodies, ash_solver *solver, int slot) {
    if (slot == GROUND) return 0;
    const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
    if (sim->movable) return bodies->scratch->islands.items[sim->island].offset + sim->index;
    const ash_body_state *state = &bodies->slots.items[slot].state;
    if (!state->traits.kinematic || body_waits(bodies, &bodies->slots.items[slot])) return 0;
    solver->bodies[solver->body_count] = (ash_solver_body){.velocity = lanes_of(state->motion)};
    return solver->body_count++;
}

#define EACH_LED_BY(island, scratch, leader)                                                       \
    for (const ash_island *(island) = (leader); (island);                                          \
         (island) = (island)->next < 0 ? NULL : &(scratch)->islands.items[(island)->next])

static void add_bodies(const ash_bodies *bodies, const ash_solver *solver,
                       const ash_island *island) {
    EACH_IN_ISLAND(slot, bodies->scratch, island) {
        const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
        ash_solver_body *const body = &solver->bodies[island->offset + sim->index];
        const ash_pose gained = pose_moved(bodies->slots.items[slot].state.motion, sim->before, -1);
        *body = (ash_solver_body){.velocity = lanes_of(sim->before),
                                  .acceleration = lanes_of(gained),
                                  .inverse_mass = (float)(1 / sim->mass),
                                  .inverse_inertia = (float)(1 / sim->inertia),
                                  .island = island->offset + 1};
        body->velocity[LANE_INVERSE_INERTIA] = body->inverse_inertia;
    }
}

static void note_pushes(const ash_solver *solver, int a, int b) {
    const int island = max_int(solver->bodies[a].island, solver->bodies[b].island);
    if (a && b && !(solver->bodies[a].island && solver->bodies[b].island))
        solver->bodies[island].pushed = true;
}

static void fill_solver(const ash_bodies *bodies, ash_island *leader) {
    ash_solver *const solver = &leader->solver;
    solver->bodies[0] = (ash_solver_body){0};
    EACH_LED_BY(island, bodies->scratch, leader) add_bodies(bodies, solver, island);
    for (int i = 0; i < solver->manifold_count; i++) {
        ash_manifold *const manifold = &solver->manifolds[solver->order[i]];
        manifold->index_a = index_of(bodies, solver, manifold->a);
        manifold->index_b = index_of(bodies, solver, manifold->b);
        note_pushes(solver, manifold->index_a, manifold->index_b);
    }
    for (int i = 0; i < solver->joint_count; i++) {
        solver->joints[i].index_a = index_of(bodies, solver, solver->joints[i].a);
        solver->joints[i].index_b = index_of(bodies, solver, solver->joints[i].b);
        note_pushes(solver, solver->joints[i].index_a, solver->joints[i].index_b);
    }
}

static void run_solver(void *data, int item, int worker) {
    (void)worker;
    const ash_bodies *bodies = data;
    const ash_body_scratch *scratch = bodies->scratch;
    ash_island *const leader = &scratch->islands.items[scratch->leaders.items[item]];
    fill_solver(bodies, leader);
    ash_solve(&leader->solver, bodies->env->simd);
    EACH_LED_BY(island, scratch, leader) {
        EACH_IN_ISLAND(slot, scratch, island) {
            ash_body_sim *const sim = &scratch->sims.items[slot];
            const ash_solver_body *body = &leader->solver.bodies[island->offset + sim->index];
            sim->moved = pose_of(body->moved);
            sim->after = pose_of(body->velocity);
        }
    }
}

static ash_island *island_of(const ash_body_scratch *scratch, const ash_manifold *manifold) {
    const ash_body_sim *a = &scratch->sims.items[manifold->a];
    return &scratch->islands
                .items[a->movable ? a->island : scratch->sims.items[manifold->b].island];
}

// Gives each island that has anything to solve to a solver, and lists the islands that lead those.
static void choose_leaders(ash_body_scratch *scratch) {
    ash_island *const islands = scratch->islands.items;
    int open[2] = {-1, -1}; // The leaders that take more: of lone bodies, and of the rest.
    for (int i = 0; i < (int)scratch->islands.count; i++) {
        ash_island *const island = &islands[i];
        const bool jointed = island->solver.joint_count, lone = island->size == 1 && !jointed;
        if (!island->unsolved || !(island->manifolds || jointed)) continue;
        const bool shares = !jointed && island->manifolds < FULL_SOLVER;
        island->leader = shares && open[lone] >= 0 ? open[lone] : i;
        ash_island *const leader = &islands[island->leader];
        if (leader == island) {
            scratch->leaders.items[scratch->leaders.count++] = i;
            island->next = -1;
            island->solver.substeps = lone ? LONE_SUBSTEPS : SUBSTEPS;
            island->solver.body_count = 1;
            island->solver.manifold_count = 0;
        } else {
            island->next = leader->next;
            leader->next = i;
        }
        island->offset = leader->solver.body_count - 1;
        leader->solver.body_count += island->size;
        leader->solver.manifold_count += island->manifolds;
        if (shares) open[lone] = leader->solver.manifold_count < FULL_SOLVER ? island->leader : -1;
    }
}

// Gives each solver its own part of the memory.
static void share_memory(ash_body_scratch *scratch) {
    ash_batch_room *const batches = ash_align_to_line(scratch->batches.items);
    for (size_t i = 0, first = 0, first_body = 0; i < scratch->leaders.count; i++) {
        ash_solver *const solver = &scratch->islands.items[scratch->leaders.items[i]].solver;
        solver->manifolds = scratch->colliders[0].manifolds.items;
        solver->order = scratch->manifold_order.items + first;
        solver->batches = (void *)(batches + first);
        solver->bodies = scratch->solver_bodies.items + first_body;
        first += (size_t)solver->manifold_count;
        first_body +=
            (size_t)(solver->body_count + solver->manifold_count + solver->joint_count + 1);
        solver->manifold_count = 0;
    }
}

bool ash_bodies_solve_islands(ash_bodies *bodies, size_t first_new) {
    ash_body_scratch *const scratch = bodies->scratch;
    const ash_manifold *manifolds = scratch->colliders[0].manifolds.items;
    const size_t count = scratch->colliders[0].manifolds.count, islands = scratch->islands.count;
    if (!RENEW(bodies, &scratch->manifold_order, count + 1) ||
        !RENEW(bodies, &scratch->batches, count + 1) ||
        !RENEW(bodies, &scratch->leaders, islands) ||
        !RENEW(bodies, &scratch->solver_bodies,
               2 * islands + scratch->simulated.count + count + scratch->solver_joints.count))
        return false;
    for (size_t i = first_new; i < count; i++) {
        ash_island *const island = island_of(scratch, &manifolds[i]);
        island->unsolved = true;
        island->manifolds++;
    }
    choose_leaders(scratch);
    share_memory(scratch);
    size_t work = scratch->solver_joints.count;
    for (size_t i = 0; i < count; i++) {
        const ash_island *island = island_of(scratch, &manifolds[i]);
        if (!island->unsolved) continue;
        ash_solver *const solver = &scratch->islands.items[island->leader].solver;
        solver->order[solver->manifold_count++] = (int)i;
        work++;
    }
    ash_jobs_run(bodies->env->jobs, threads_for(bodies, WORK_A_CONSTRAINT * work), run_solver,
                 bodies, (int)scratch->leaders.count);
    return true;
}
