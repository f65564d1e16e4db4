// Finding each pair's contacts, and reducing them to manifolds; see contacts.h.
#include "bodies/contacts.h"
#include "bodies/body.h"
#include "bodies/rank_lanes.h"
#include "bodies/scratch.h"
#include "bodies/share.h"

#include <string.h>

// Contacts share a manifold if the cosine between their normals is over this.
static const double SAME_NORMAL = 0.9995;

// A contact is dropped if it is no deeper than this below the line between two others.
static const double FLAT = 0.01;

enum { WORK_A_CORNER = 40 }; // See share.h.

static const ash_cached_contact *find_cached(const ash_rigid *body, uint64_t key) {
    for (size_t i = 0; i < body->contact_cache.count; i++)
        if (body->contact_cache.items[i].key == key) return &body->contact_cache.items[i];
    return NULL;
}

void ash_add_manifold(ash_collider *collider, ash_manifold manifold, const ash_contact *contacts,
                      int count) {
    if (!COLLIDER_RESERVE(collider, &collider->manifolds, 1)) return;
    const ash_rigid *slots = collider->bodies->slots.items;
    const int a = collider->a, b = collider->b;
    const int holder = collider->bodies->scratch->sims.items[a].movable ? a : b;
    const ash_point normal = contacts[0].normal;
    ash_manifold *const added = &collider->manifolds.items[collider->manifolds.count++];
    *added = manifold;
    added->a = a;
    added->b = b;
    added->count = count;
    added->normal_x = (float)normal.x;
    added->normal_y = (float)normal.y;
    for (int i = 0; i < count; i++) {
        const ash_contact *contact = &contacts[i];
        const ash_point arm_a = minus(contact->on_a, slots[a].state.pose.at);
        const ash_point arm_b =
            b == GROUND ? (ash_point){0, 0} : minus(contact->on_b, slots[b].state.pose.at);
        const ash_cached_contact *last =
            contact->feature
                ? find_cached(&slots[holder], contact_key(a + b - holder, contact->feature))
                : NULL;
        added->points[i] = (ash_manifold_point){.lever_a = (float)cross(arm_a, normal),
                                                .lever_b = (float)cross(arm_b, normal),
                                                .gap = (float)contact->gap,
                                                .impulse = last ? (float)last->normal_impulse : 0,
                                                .feature = contact->feature,
                                                .cell_x = contact->x,
                                                .cell_y = contact->y,
                                                .x = (float)contact->on_b.x,
                                                .y = (float)contact->on_b.y};
        if (last) added->tangent_impulse += (float)last->tangent_impulse;
        const double share = count == 1 ? 1 : 0.5;
        added->tangent_lever_a += (float)(dot(arm_a, normal) * share);
        added->tangent_lever_b += (float)(dot(arm_b, normal) * share);
    }
}

static double along_tangent(const ash_contact *contact, ash_point normal) {
    return cross(normal, contact->on_a);
}

// Moves the contacts that have the first one's normal to the front, in order along their tangent.
static size_t group_by_normal(ash_contact *contacts, size_t count) {
    const ash_point normal = contacts[0].normal;
    size_t grouped = 1;
    for (size_t i = 1; i < count; i++) {
        if (dot(contacts[i].normal, normal) < SAME_NORMAL) continue;
        const ash_contact found = contacts[i];
        contacts[i] = contacts[grouped];
        size_t at = grouped++;
        for (; at && along_tangent(&contacts[at - 1], normal) > along_tangent(&found, normal); at--)
            contacts[at] = contacts[at - 1];
        contacts[at] = found;
    }
    return grouped;
}

// Of contacts in order along one tangent, keeps the ends and those between that could touch first.
static size_t keep_hull(ash_contact *contacts, size_t count) {
    const ash_point normal = contacts[0].normal;
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        const ash_contact next = contacts[i];
        const double end = along_tangent(&next, normal);
        if (end - along_tangent(&contacts[kept - 1], normal) < 0.1) {
            if (next.gap > contacts[kept - 1].gap - FLAT) continue;
            kept--;
        }
        for (; kept >= 2; kept--) {
            const ash_contact *first = &contacts[kept - 2], *middle = &contacts[kept - 1];
            const double start = along_tangent(first, normal);
            if ((middle->gap + FLAT - first->gap) * (end - start) <
                (next.gap - first->gap) * (along_tangent(middle, normal) - start))
                break;
        }
        contacts[kept++] = next;
    }
    return kept;
}

static void add_solid_manifolds(ash_collider *collider) {
    const ash_rigid *slots = collider->bodies->slots.items;
    const ash_body_derived *a = &slots[collider->a].derived;
    const ash_body_derived *b = collider->b == GROUND ? NULL : &slots[collider->b].derived;
    const ash_manifold solid = {.kind = MANIFOLD_SOLID,
                                .friction =
                                    (float)sqrt(a->friction * (b ? b->friction : TERRAIN_FRICTION)),
                                .bounce = (float)max_real(a->bounce, b ? b->bounce : 0)};
    ash_contact *contacts = collider->contacts.items;
    for (size_t left = collider->contacts.count; left;) {
        const size_t grouped = group_by_normal(contacts, left), kept = keep_hull(contacts, grouped);
        for (size_t i = 0; i < kept; i += 2)
            ash_add_manifold(collider, solid, contacts + i, i + 1 < kept ? 2 : 1);
        contacts += grouped;
        left -= grouped;
    }
}

static void collide_solids(ash_collider *collider, int a, int b) {
    collider->a = a;
    collider->b = b;
    collider->contacts.count = 0;
    if (!ash_collide_boxes(collider) && !ash_collide_disc(collider)) ash_collide_cells(collider);
    if (collider->contacts.count) add_solid_manifolds(collider);
}

// What is near a body's path. Most bodies of a heap are near no terrain or powder.
static ash_phases_seen look_around(const ash_grid *grid, const ash_rigid *body, ash_bounds path) {
    ash_bounds wanted = bounds_grown(bounds_joined(path, body->extent), 1);
    wanted.bottom++;
    const ash_bounds box = bounds_shared(wanted, grid_bounds(grid));
    ash_phases_seen seen = phases_in(grid, box);
    seen.terrain |= !grid->open && memcmp(&box, &wanted, sizeof box) != 0;
    return seen;
}

static void collide_with_world(ash_collider *collider, int slot) {
    const ash_rigid *body = &collider->bodies->slots.items[slot];
    ash_body_sim *const sim = &collider->bodies->scratch->sims.items[slot];
    if (!sim->movable || !(collider->first || sim->redirected)) return;
    const ash_bounds path = bounds_joined(frame_bounds(sim->now, body->derived.box),
                                          frame_bounds(sim->next, body->derived.box));
    const ash_phases_seen near = look_around(collider->bodies->env->grid, body, path);
    sim->near_terrain |= near.terrain;
    collider->a = slot;
    collider->b = GROUND;
    if (collider->first) {
        if (near.powder) ash_collide_powder(collider);
        ash_collide_surface(collider);
        ash_collide_characters(collider);
    }
    if (near.terrain) collide_solids(collider, slot, GROUND);
}

static void collide_pair(ash_collider *collider, ash_pair pair) {
    const ash_body_sim *a = &collider->bodies->scratch->sims.items[pair.slots[0]];
    const ash_body_sim *b = &collider->bodies->scratch->sims.items[pair.slots[1]];
    if ((a->movable || b->movable) && (collider->first || a->redirected || b->redirected))
        collide_solids(collider, pair.slots[0], pair.slots[1]);
}

typedef struct shares {
    ash_body_scratch *scratch;
    size_t count;
} shares;

// The world's contacts come last, so that the solver leaves them the most exact.
static void collide_share(void *data, int share, int worker) {
    (void)worker;
    const shares *all = data;
    ash_body_scratch *const scratch = all->scratch;
    ash_collider *const collider = &scratch->colliders[share];
    const size_t pairs = scratch->pairs.count, total = pairs + scratch->simulated.count;
    const size_t end = total * ((size_t)share + 1) / all->count;
    for (size_t i = total * (size_t)share / all->count; i < end; i++) {
        if (i < pairs) {
            collide_pair(collider, scratch->pairs.items[i]);
        } else {
            collide_with_world(collider, scratch->simulated.items[i - pairs]);
        }
    }
}

static size_t estimate_work(const ash_bodies *bodies, bool first) {
    const ash_body_scratch *scratch = bodies->scratch;
    size_t corners = 0;
    for (size_t i = 0; bodies->env->jobs->threads > 1 && i < scratch->simulated.count; i++) {
        const int slot = scratch->simulated.items[i];
        if (first || scratch->sims.items[slot].redirected)
            corners += bodies->slots.items[slot].corners.count;
    }
    return WORK_A_CORNER * corners;
}

void ash_bodies_find_contacts(ash_bodies *bodies, bool first) {
    ash_body_scratch *const scratch = bodies->scratch;
    const int threads = threads_for(bodies, estimate_work(bodies, first));
    const int count = threads > 1 ? MOST_COLLIDERS : 1;
    ash_collider *const whole = scratch->colliders;
    const size_t known = first ? 0 : whole->manifolds.count;
    for (int i = 0; i < count; i++) {
        ash_collider *const collider = &scratch->colliders[i];
        collider->bodies = bodies;
        collider->first = first;
        collider->may_allocate = count == 1;
        collider->out_of_room = false;
        collider->manifolds.count = i ? 0 : known;
    }
    shares all = {scratch, (size_t)count};
    ash_jobs_run(bodies->env->jobs, threads, collide_share, &all, count);
    for (int i = 0; count > 1 && i < count; i++) {
        ash_collider *const collider = &scratch->colliders[i];
        collider->may_allocate = true;
        if (collider->out_of_room) {
            collider->manifolds.count = i ? 0 : known;
            collide_share(&all, i, 0);
        }
        const size_t found = collider->manifolds.count;
        if (!i || !found || !RESERVE(bodies, &whole->manifolds, found)) continue;
        memcpy(whole->manifolds.items + whole->manifolds.count, collider->manifolds.items,
               found * sizeof(ash_manifold));
        whole->manifolds.count += found;
    }
}
