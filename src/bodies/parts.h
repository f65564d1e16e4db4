// What the files of this folder share.
#pragma once

#include "bodies/bodies.h"
#include "bodies/solver.h"
#include "bodies/strips.h"

// A failure is noted, and the caller leaves its work undone in a way that harms nothing.
#define RESERVE(bodies, array, more)                                                               \
    (ASH_RESERVE((bodies)->allocator, array, (size_t)(more)) || !((bodies)->starved = true))

// Empties an array, and makes room in it.
#define RENEW(bodies, array, size) ((array)->count = 0, RESERVE(bodies, array, size))

#define PUSH(bodies, array, ...)                                                                   \
    (RESERVE(bodies, array, 1) ? (void)((array)->items[(array)->count++] = (__VA_ARGS__)) : (void)0)

// For the functions that WITH_PLANES calls.
#define ASH_SPECIALIZED static inline __attribute__((always_inline))

// A loose cell that a body has moved onto.
typedef struct ash_evictee {
    ash_grid_cell cell;
    bool inside; // It was in a hollow of the body.
    uint16_t x, y;
} ash_evictee;

// A place that differs from the cell that it shows.
typedef struct ash_change_seen {
    ash_shown place;
    ash_grid_cell was;
} ash_change_seen;

// A body that is being redrawn.
typedef struct ash_redraw {
    int slot;
    ash_transform before;
    size_t first_evictee, evictee_count;
} ash_redraw;

// The hardest blow that a body has had in this tick.
typedef struct ash_hit {
    double speed;
    ash_point where;
    int other;
} ash_hit;

// Loose matter that lies on a body. Its moments are about the body's center.
typedef struct ash_load {
    double mass, moment, inertia;
} ash_load;

// What a tick's motion keeps for each slot.
typedef struct ash_mover {
    ash_transform now, next; // `next` is where its present motion would take it.
    int island;              // Towards the slot that stands for its island.
    int next_member;         // Of the island, or -1. These lists start at the island's own slot.
    int first_pair, first_joint; // Of the island.
    int first_prop;
    bool active;          // In the island's slot: it has to be solved.
    bool stuck;           // Fast in the terrain.
    bool swerved;         // Its motion has changed since contacts were sought.
    bool blocked;         // Terrain cut its move short.
    double mass, inertia; // With its load.
    double waterline;     // The mass of liquid that a cell more of depth would displace.
    double tautness;      // Inertia that its joints add.
    ash_hit hit;
    size_t next_touch;
} ash_mover;

typedef struct ash_pair {
    int a, b;
    int next; // Of the island, or -1.
} ash_pair;

// A place at which a character holds a body up in this tick.
typedef struct ash_prop {
    int slot;
    int number; // The same from tick to tick.
    ash_point place;
    double gap, strength; // As for a contact.
    int next;             // Under the same body, or -1.
} ash_prop;

typedef struct ash_sort_entry {
    ash_bounds reach;
    int slot, pairs;
    int next_unburied; // Further on in the sorted list.
    bool buried;
} ash_sort_entry;

// The keys of contacts that are not between cells, which have 2^36 and more. 0 is not remembered.
enum { KEY_LEFT_FOOT = 1, KEY_RIGHT_FOOT, KEY_BANKS, KEY_PROPS = KEY_BANKS + 4 };

// A contact, with what the solver need not know.
typedef struct ash_meeting {
    int owner, other; // Slots. `other` is GROUND for terrain and powder.
    ash_touch touch;
    ash_point where;
    double speed, bounce;
    bool soft;    // With powder.
    bool silent;  // With the surface of a liquid, or a prop.
    bool wakeful; // With a prop, which gives no notice when it goes.
} ash_meeting;

// The last level's tiles hold the longest body at any angle.
enum { FINEST_TILE_SHIFT = 4, FINDER_LEVELS = 8 };

typedef struct ash_finder_level {
    int first_list, columns;
    int bodies;
} ash_finder_level;

typedef struct ash_finder {
    ash_finder_level levels[FINDER_LEVELS];
    int *heads; // For each list: its first slot, counted from 1, or 0.
} ash_finder;

// Working memory. Only the finder holds anything from one call to the next.
typedef struct ash_workshop {
    ash_finder finder;

    ash_solver solver;
    int awake_bodies;
    ASH_ARRAY(ash_mover) movers;
    ASH_ARRAY(ash_sort_entry) sorted;
    ASH_ARRAY(ash_pair) pairs;
    ASH_ARRAY(uint64_t) hinged; // Pairs of slots.
    ASH_ARRAY(int) next_joint;
    ASH_ARRAY(ash_prop) props;
    ASH_ARRAY(ash_meeting) meetings;
    ash_corner_list terrain_corners;

    ASH_ARRAY(ash_redraw) redraws;
    ASH_ARRAY(ash_evictee) evictees;
    ASH_ARRAY(ash_evictee) vacancies;
    ASH_ARRAY(ash_change_seen) changes;
    ASH_ARRAY(ash_columns) awake;

    ASH_ARRAY(uint32_t) labels;
    ASH_ARRAY(uint8_t) cell_bytes; // One for each cell of a body.
    ash_coord_list found;
    ash_strip_list strips, stack, removed;
    ASH_ARRAY(ash_piece) pieces;
    ash_marks *marks; // For all the world, and all zero between searches.
} ash_workshop;

// store.c

// A body with no cells in it yet, or NULL at the limit or for want of memory. It may move the
// others in memory.
ash_rigid *ash_body_add(ash_bodies *bodies, int width, int height, bool colored);

// Frees the slot of a body that is not in the grid.
void ash_body_discard(ash_bodies *bodies, ash_rigid *body);

// Takes it out of the world, and tells the host.
void ash_body_remove(ash_bodies *bodies, ash_rigid *body, ash_cause cause);

// Fills in the subject and its user data.
void ash_body_tell(ash_bodies *bodies, const ash_rigid *body, ash_event event, ash_point where);

// measure.c

// Works out `build` and `corners`.
void ash_body_measure(ash_bodies *bodies, ash_rigid *body);

// The same, and puts its center of mass where its cells then lie at `frame`. They go on moving as
// its pose and motion had them move.
void ash_body_rebuild(ash_bodies *bodies, ash_rigid *body, ash_transform frame);

// make.c

ash_status ash_body_make(ash_bodies *bodies, const ash_command *command, uint64_t *made,
                         ash_error *error);

// draw.c

// Puts a body on the list for ash_bodies_redraw; with `if_moved`, only if that would show.
void ash_body_plan_redraw(ash_bodies *bodies, ash_rigid *body, bool if_moved);
void ash_bodies_redraw(ash_bodies *bodies);

// Draws one that is new, or has jumped.
void ash_body_draw(ash_bodies *bodies, ash_rigid *body);
void ash_body_erase(ash_bodies *bodies, ash_rigid *body);

// Takes the cells that it no longer has out of the grid. True if that exposes a skipped cell, which
// only a redraw shows.
bool ash_body_erase_lost(ash_bodies *bodies, ash_rigid *body);

// The cell of a turned body that has its middle in this place and no place's middle in it, or -1.
int ash_body_skipped_cell(const ash_rigid *body, int x, int y);

// Whether a place is in its `shown`. body_shows is quicker.
bool ash_body_lists(const ash_rigid *body, int x, int y);

// Works out `extent`, `rows` and `soles`, and tells the finder.
void ash_body_outline(ash_bodies *bodies, ash_rigid *body);

// displace.c

// Evicts the loose cells that a body has passed right over since it was last drawn, and those
// that ride in it.
void ash_body_sweep_up(ash_bodies *bodies, const ash_rigid *body, ash_transform before);

// Finds places for what the redrawn bodies have moved onto.
void ash_bodies_displace(ash_bodies *bodies);

// A grain in flight from the nearest place in the world.
ash_flyer ash_bodies_flyer(const ash_bodies *bodies, ash_grid_cell cell, ash_point place,
                           ash_point velocity);

// carry.c

// Moves a place as the body has moved, short of any terrain. What is then crushed squirts out.
void ash_body_carry(const ash_bodies *bodies, const ash_rigid *body, ash_transform before,
                    bool inside, int *x, int *y);

// Puts a grain from a hollow back, `ride` further on. False if that is taken, or not in the hollow.
bool ash_body_give_ride(ash_bodies *bodies, const ash_rigid *body, const ash_evictee *rider,
                        ash_point ride);

// finder.c

bool ash_finder_open(ash_finder *finder, const ash_grid *grid, const ash_allocator *allocator);

// Puts a body on the list for its extent, or takes it off.
void ash_body_file(const ash_bodies *bodies, ash_rigid *body);
void ash_body_unfile(const ash_bodies *bodies, ash_rigid *body);

typedef struct ash_search {
    ash_bounds region, tiles;
    int level, column, row, next;
} ash_search;

// For the bodies whose extents meet a region; those that show no cell only with `unseen_too`. Their
// order is not part of the state, so it must not matter. None may be redrawn or removed meanwhile.
ash_search ash_bodies_search(const ash_bodies *bodies, ash_bounds region, bool unseen_too);
ash_rigid *ash_search_next(const ash_bodies *bodies, ash_search *search);

#define EACH_BODY_IN(body, bodies, region)                                                         \
    ash_search body##_search = ash_bodies_search(bodies, region, false);                           \
    for (ash_rigid * (body); ((body) = ash_search_next(bodies, &body##_search));)

void ash_bodies_wake_near(const ash_bodies *bodies, ash_bounds region);

// surface.c

// The first row, from `y` up, that holds gas or air; -1 if the way is barred. With `seeps`, only
// terrain and the bodies that could be vessels or pistons bar it.
int ash_open_row_above(ash_bodies *bodies, int x, int y, bool seeps);

// Puts a grain in its place at once, and lifts what is there by a cell, into the open row `top`.
void ash_heap_up(ash_bodies *bodies, ash_grid_cell cell, int x, int y, int top);

// Goes along a row from under a body to a random column within `spread` of its nearer side, or to
// the last before a solid.
int ash_column_beside(const ash_bodies *bodies, const ash_rigid *body, int x, int y, int spread,
                      ash_rng *rng);

// Fills a place that a body has risen from with liquid from the surface, if that is higher.
void ash_draw_liquid_in(ash_bodies *bodies, const ash_rigid *body, int x, int y);

// Lets liquid pass under a floating body.
void ash_body_let_liquid_by(ash_bodies *bodies, ash_rigid *body);

// medium.c

// Powder that is further above a body than this rests on the powder around it.
enum { DEEPEST_LOAD = 32 };

// Whether the liquid around a sleeper, or the load on it, has changed enough to move it.
bool ash_body_is_off_balance(const ash_bodies *bodies, const ash_rigid *body);

// One tick of gravity, buoyancy and drag. Sets the mover's mass, inertia and waterline.
void ash_body_accelerate(const ash_bodies *bodies, ash_rigid *body, ash_mover *mover);

// contacts.c, powder.c and surface.c

// `first` is false when contacts are sought again for a changed motion.
void ash_collide_pair(ash_bodies *bodies, int a, int b, bool first);
void ash_collide_terrain(ash_bodies *bodies, int slot, bool first);
void ash_collide_powder(ash_bodies *bodies, int slot);
void ash_collide_props(ash_bodies *bodies, int slot);
void ash_collide_surface(ash_bodies *bodies, int slot);

// Hands a contact to the solver, with the impulses that it had in the last tick. It pushes `owner`
// along `normal`.
void ash_contact_add(ash_bodies *bodies, ash_meeting meeting, ash_contact contact);

// The share of a motion that the body can make without entering the terrain.
double ash_free_share(ash_bodies *bodies, int slot, ash_pose motion);

// islands.c

// Groups the bodies that may touch in this tick, and wakes each group that has a reason to move.
bool ash_bodies_find_islands(ash_bodies *bodies);

// joints.c

ash_status ash_joint_make(ash_bodies *bodies, const ash_command *command, const ash_rigid *body,
                          const ash_rigid *other, uint64_t *made, ash_error *error);
void ash_joint_remove(ash_bodies *bodies, ash_link *joint);

// Fixes an end to a new body, which was made from this box of what the end was fixed to.
void ash_joint_hand_over(const ash_bodies *bodies, ash_joint_end *end, const ash_rigid *to,
                         ash_bounds box);

// Breaks those whose cell or body is gone.
void ash_joints_check(ash_bodies *bodies);

// read_back.c

// Brings a body's cells up to date with the grid, and fills in its `news`.
void ash_body_read_back(ash_bodies *bodies, ash_rigid *body, ash_cause cause, bool heated);

// split.c

// Makes bodies of the parts that no longer hang together. Either may move bodies in memory.
void ash_body_split(ash_bodies *bodies, int slot, ash_cause cause);
void ash_body_burst(ash_bodies *bodies, int slot, ash_cause cause);

// A piece of no more cells than this is rubble: it falls as powder does, and is not a body.
enum { RUBBLE_CELLS = 3 };
ash_grid_cell ash_rubble_of(const ash_bodies *bodies, ash_grid_cell cell);

// collapse.c

void ash_bodies_collapse(ash_bodies *bodies, const ash_rules *rules);

static inline ash_field body_field(const ash_rigid *body) {
    const ptrdiff_t step = sizeof(ash_grid_cell);
    return (ash_field){(const uint8_t *)body->cells + PLANE_RANK,
                       step,
                       step * body->is.width,
                       body->is.width,
                       body->is.height,
                       RANK_BODY,
                       false};
}

static inline bool body_is_turned(const ash_rigid *body) {
    return body->is.drawn.turn.x != 0 && body->is.drawn.turn.y != 0;
}

// Whether other solids hide most of it.
static inline bool body_is_buried(const ash_rigid *body) {
    return body->hidden.count > body->shown.count;
}

static inline void body_wake(ash_rigid *body) {
    body->is.asleep = false;
    body->is.still_ticks = 0;
}

// No cell of the body is further than this from where the other frame has it.
static inline double body_shift(const ash_rigid *body, ash_transform a, ash_transform b) {
    const ash_point center = body->build.center;
    return length_of(minus(frame_apply(a, center), frame_apply(b, center))) +
           length_of(minus(a.turn, b.turn)) * body->build.radius;
}

// From a place in its picture to where that part of it is, given its true frame.
static inline ash_point body_true_place(const ash_rigid *body, ash_transform frame,
                                        ash_point shown) {
    return frame_apply(frame, frame_undo(body->is.drawn, shown));
}

// Holds a motion to what a tick's collisions can follow.
static inline ash_pose body_limited(const ash_rigid *body, ash_pose motion) {
    const double most =
        body->build.cells == 1 ? 0 : min_real(0.5, ASH_MAX_SPEED / (2 * body->build.radius));
    return (ash_pose){no_longer_than(motion.at, ASH_MAX_SPEED),
                      clamp_real(motion.angle, -most, most)};
}

static inline bool is_clear(const ash_grid *grid, int x, int y) {
    return grid_contains(grid, x, y) && grid_rank_or_edge(grid, x, y) < RANK_BODY;
}

// For a loose cell: whether it is not falling or sinking.
static inline bool has_landed(const ash_grid *grid, ptrdiff_t at) {
    const int speed = grid->plane[PLANE_MOTION][at] & MOTION_SPEED;
    return speed <= SPEED_LEAST || speed == SPEED_LANDED;
}

static inline bool row_has_gaps(ash_shown_row row) {
    return row.cells <= row.last - row.first;
}

static inline bool body_shows(const ash_rigid *body, int x, int y) {
    const size_t index = (size_t)(y - body->extent.top);
    if (index >= body->rows.count) return false;
    const ash_shown_row row = body->rows.items[index];
    return x >= row.first && x <= row.last && (!row_has_gaps(row) || ash_body_lists(body, x, y));
}

// Also makes room for it in the flight, so that no matter is lost for want of memory.
static inline bool reserve_evictee(ash_bodies *bodies) {
    return RESERVE(bodies, &bodies->work->evictees, 1) &&
           RESERVE(bodies, bodies->flight, bodies->work->evictees.count + 1);
}

// Whether it has cells on three sides of a place in its box. It needs its `spans`.
static inline bool body_encloses(const ash_rigid *body, int x, int y) {
    const ash_run row = body->spans.items[y], column = body->spans.items[body->is.height + x];
    return (row.first <= x) + (row.last >= x) + (column.first <= y) + (column.last >= y) >= 3;
}

// For a cell of the world, with the body at this frame.
static inline bool body_hollow_holds(const ash_rigid *body, ash_transform frame, int x, int y) {
    if (!body->build.hollow) return false;
    const ash_point at = frame_undo(frame, middle_of(x, y));
    const int u = floor_int(at.x), v = floor_int(at.y);
    return bounds_hold(body->build.box, u, v) && body_encloses(body, u, v);
}

static inline int body_width(const ash_rigid *body) {
    return max_int(body->extent.right - body->extent.left + 1, 1);
}

static inline const ash_substance *cell_substance(const ash_bodies *bodies, ash_grid_cell cell) {
    return &bodies->materials->substances[cell_material(cell)];
}

static inline double material_mass(const ash_bodies *bodies, ash_material material) {
    return bodies->materials->substances[material].body.mass;
}
