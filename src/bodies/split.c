// Breaking a body into pieces. The largest keeps the body's handle.
#include "bodies/body.h"
#include "bodies/displace.h"
#include "bodies/joints.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"
#include "bodies/sides.h"

#include <string.h>

enum { CELLS_A_SHARD = 40, FEWEST_SHARDS = 3, MOST_SHARDS = 16 };

// How fast shards fly apart, in cells a tick.
static const double SHARD_SPEED = 0.6;

// Cells of one row and one shard, side by side. A piece goes by the index of its first run.
typedef struct ash_cell_run {
    int y, first, last, shard;
    int parent; // In the union-find of pieces.
    int next;   // Of its piece, or -1.
    int cells;  // In a piece's first run: those of all the piece.
} ash_cell_run;

// Each cell belongs to the shard of the nearest seed.
typedef struct shards {
    ash_coord seeds[MOST_SHARDS];
    int count; // 0 if the body only comes apart where it is cut.
} shards;

#define EACH_RUN_OF(run, runs, piece)                                                              \
    for (const ash_cell_run *(run) = &(runs)[piece]; (run);                                        \
         (run) = (run)->next < 0 ? NULL : &(runs)[(run)->next])

ash_grid_cell ash_rubble_of(const ash_bodies *bodies, ash_grid_cell cell) {
    cell.plane[PLANE_RANK] = (uint8_t)cell_props(bodies, cell)->body.rubble_rank;
    return cell;
}

static int shard_at(const shards *all, int x, int y) {
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < all->count; i++) {
        const int dx = all->seeds[i].x - x, dy = all->seeds[i].y - y;
        if (dx * dx + dy * dy >= least) continue;
        least = dx * dx + dy * dy;
        nearest = i;
    }
    return nearest;
}

static int root_of(ash_cell_run *runs, int run) {
    while (runs[run].parent != run) run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
}

// For runs in neighboring rows that share a side or a corner.
static bool runs_connect(const ash_rigid *body, const ash_cell_run *upper,
                         const ash_cell_run *lower) {
    enum { UP_LEFT = 1 << 5, UP_RIGHT = 1 << 7 };
    if (upper->shard != lower->shard) return false;
    const ash_field field = body_field(body);
    if (upper->last < lower->first)
        return field_connections(&field, lower->first, lower->y) & UP_LEFT;
    if (upper->first > lower->last)
        return field_connections(&field, lower->last, lower->y) & UP_RIGHT;
    return true;
}

// Connects the runs from `lower` to `end` with those of the row above, which start at `upper`.
static void connect_rows(const ash_rigid *body, ash_cell_run *runs, int upper, int lower, int end) {
    for (int i = lower; i < end; i++) {
        while (upper < lower && runs[upper].last + 1 < runs[i].first) upper++;
        for (int k = upper; k < lower && runs[k].first <= runs[i].last + 1; k++) {
            if (!runs_connect(body, &runs[k], &runs[i])) continue;
            const int a = root_of(runs, k), b = root_of(runs, i);
            runs[max_int(a, b)].parent = min_int(a, b);
        }
    }
}

// Lists a body's runs in the scratch memory, and returns the largest piece; -1 if it has no cells.
static int find_pieces(ash_bodies *bodies, const ash_rigid *body, const shards *all) {
    const ash_bounds box = body->derived.box;
    ash_cell_run *const runs = bodies->scratch->runs.items;
    int count = 0, largest = -1;
    for (int y = box.top, upper = 0; y <= box.bottom; y++) {
        const int lower = count;
        EACH_RUN(run, body, box, y) {
            for (int x = run.first; x <= run.last; x++, count++) {
                const int first = x, shard = shard_at(all, x, y);
                if (!all->count) x = run.last;
                while (x < run.last && shard_at(all, x + 1, y) == shard) x++;
                runs[count] = (ash_cell_run){y, first, x, shard, count, -1, x - first + 1};
            }
        }
        connect_rows(body, runs, upper, lower, count);
        upper = lower;
    }
    for (int i = count; i-- > 0;) {
        ash_cell_run *const root = &runs[root_of(runs, i)];
        if (root != &runs[i]) {
            runs[i].next = root->next;
            root->next = i;
            root->cells += runs[i].cells;
        } else if (largest < 0 || root->cells >= runs[largest].cells) {
            largest = i;
        }
    }
    bodies->scratch->runs.count = (size_t)count;
    return largest;
}

// The flight must have room.
static void crumble_cell(ash_bodies *bodies, ash_rigid *body, int x, int y, ash_transform frame) {
    const ash_grid_cell *cell = &body->cells[y * body->state.width + x];
    const ash_point place = frame_apply(body->state.drawn, middle_of(x, y));
    const ash_point arm = minus(frame_apply(frame, middle_of(x, y)), body->state.pose.at);
    bodies->env->flight->items[bodies->env->flight->count++] = ash_bodies_flyer(
        bodies, ash_rubble_of(bodies, *cell), place, motion_at(body->state.motion, arm));
    ash_body_replace_cell(bodies, body, x, y, (ash_grid_cell){{0}});
}

static void crumble(ash_bodies *bodies, ash_rigid *body, int piece, ash_transform frame) {
    const ash_cell_run *runs = bodies->scratch->runs.items;
    if (!RESERVE(bodies, bodies->env->flight, runs[piece].cells)) return;
    EACH_RUN_OF(run, runs, piece) {
        for (int x = run->first; x <= run->last; x++) crumble_cell(bodies, body, x, run->y, frame);
    }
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
                             ash_bounds box) {
    const ash_field field = body_field(to);
    const ash_body old = body_handle(bodies, from);
    for (size_t i = 0; i < 2 * bodies->joints.count; i++) {
        ash_joint_end *const end = &bodies->joints.items[i / 2].ends[i % 2];
        if (end->body == old && field_has(&field, end->x - box.left, end->y - box.top))
            ash_joint_hand_over(bodies, end, to, box);
    }
}

static ash_transform frame_from(ash_transform frame, ash_bounds box) {
    return (ash_transform){frame.turn, frame_apply(frame, (ash_point){box.left, box.top})};
}

// At the limit of bodies, or for want of memory, the piece stays on.
static void break_off(ash_bodies *bodies, int slot, int piece, ash_transform frame, ash_cause cause,
                      double burst) {
    const ash_cell_run *runs = bodies->scratch->runs.items;
    ash_bounds box = NO_BOUNDS;
    EACH_RUN_OF(run, runs, piece) {
        box = bounds_joined(box, (ash_bounds){run->first, run->y, run->last, run->y});
    }
    ash_rigid *const to = ash_body_add(bodies, box.right - box.left + 1, box.bottom - box.top + 1,
                                       bodies->slots.items[slot].colors);
    if (!to) return;
    ash_rigid *const from = &bodies->slots.items[slot];
    EACH_RUN_OF(run, runs, piece) {
        for (int x = run->first; x <= run->last; x++) {
            const int old = run->y * from->state.width + x;
            const int cell = (run->y - box.top) * to->state.width + x - box.left;
            to->cells[cell] = from->cells[old];
            if (to->colors) to->colors[cell] = from->colors[old];
            ash_body_replace_cell(bodies, from, x, run->y, (ash_grid_cell){{0}});
        }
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
    hand_over_joints(bodies, from, to, box);
    ash_body_plan_redraw(bodies, to, false);
    const ash_event event = {.kind = ASH_EVENT_BODY_SPLIT,
                             .cause = cause,
                             .other = body_handle(bodies, to),
                             .amount = (float)runs[piece].cells};
    ash_body_emit(bodies, from, event, to->state.pose.at);
}

static void separate(ash_bodies *bodies, int slot, const shards *all, ash_cause cause) {
    ash_body_scratch *const scratch = bodies->scratch;
    ash_rigid *body = &bodies->slots.items[slot];
    if (!RENEW(bodies, &scratch->runs, body->derived.cells)) return;
    const int largest = find_pieces(bodies, body, all);
    const ash_cell_run *runs = scratch->runs.items;
    if (largest < 0 || runs[largest].cells == body->derived.cells) return;

    const ash_transform frame = body_frame(body);
    for (int piece = 0; piece < (int)scratch->runs.count; piece++) {
        if (runs[piece].parent != piece || piece == largest) continue;
        if (runs[piece].cells >
            (!all->count && cause_wears(cause) ? CRUMBLY_CELLS : RUBBLE_CELLS)) {
            break_off(bodies, slot, piece, frame, cause, all->count ? SHARD_SPEED : 0);
        } else {
            crumble(bodies, body, piece, frame);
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
    if (!bodies->slots.items[slot].state.traits.kinematic)
        separate(bodies, slot, &(shards){.count = 0}, cause);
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

void ash_body_break_into_shards(ash_bodies *bodies, int slot, ash_cause cause) {
    ash_rigid *const body = &bodies->slots.items[slot];
    ash_rng rng = {random_mix(bodies->env->key, (uint64_t)slot)};
    shards all;
    all.count = choose_seeds(body, &rng, all.seeds);
    ash_body_emit(bodies, body, (ash_event){.kind = ASH_EVENT_BODY_SHATTERED, .cause = cause},
                  body->state.pose.at);
    body->state.damage = 0;
    body->state.traits.kinematic = false;
    separate(bodies, slot, &all, cause);
}
