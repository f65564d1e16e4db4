// The search for a walker: along the ground, and from ledge to ledge by jumps and drops.
//
// Steps follow the rules of characters/walk.c. A jump is played out tick by tick with the stick
// held to one side. Every column that it has passed is one where it could have stopped and come
// straight down, so those fall with it as the bits of one word, and one pass finds all its
// landings.
#include "characters/actor.h"
#include "paths/search.h"

enum {
    TAKEOFF_SPACING = 8,     // Jumps are tried this often along the ground, and at its ends.
    JUMP_COST = 12,          // In cells of walking.
    TIGHT_LANDING_COST = 24, // More, where it must come down in one column exactly.
    LONGEST_FLIGHT = 4096,   // In ticks.
    WIDEST_FLIGHT = 63,
};

// Places and speeds in the air are in 65,536ths of a cell.
enum { FRACTION_BITS = 16, ONE = 1 << FRACTION_BITS, HALF = ONE / 2, TAKEOFF_SLACK = ONE / 10 };

// A jump or a drop to play out.
typedef struct leap {
    int parent;
    ash_leg leg;
    int x, y, side;
    int rise; // It goes straight up this far before it steers.
} leap;

// The column of the first bit in the words that a leap is played out in.
static int left_of(const leap *l) {
    return l->side > 0 ? l->x : l->x - WIDEST_FLIGHT;
}

// Adds a landing on each stretch of ground in a row, a little past its near end.
static void land(ash_search *search, const leap *l, int y, uint64_t ground) {
    while (ground) {
        const uint64_t stretch = ground & ~(ground + (ground & -ground));
        const int first = __builtin_ctzll(stretch), last = 63 - __builtin_clzll(stretch);
        const int inset = min_int((last - first) / 2, search->map.space.traits->width);
        const int x = left_of(l) + (l->side > 0 ? first + inset : last - inset);
        ash_path_node node = node_after(search, l->parent, x, y, l->leg);
        node.cost += l->leg == ASH_LEG_JUMP ? JUMP_COST : 0;
        node.cost += first == last ? TIGHT_LANDING_COST : 0;
        node.rise = l->rise;
        ash_search_add(search, node, 0);
        ground &= ~stretch;
    }
}

// A leap on its way. The words have a bit for each column.
typedef struct flight {
    int left, y;
    uint64_t room;   // Where the box fits at this height.
    uint64_t front;  // The furthest column that it has reached.
    uint64_t passed; // The columns in which it could be.
} flight;

static inline uint64_t ahead(const flight *f, int side) {
    return (side > 0 ? f->front << 1 : f->front >> 1) & f->room;
}

// Returns false if a wall stops it.
static inline bool move_across(flight *f, int side, int cells) {
    for (; cells > 0; cells--) {
        if (!ahead(f, side)) return false;
        f->passed |= f->front = ahead(f, side);
    }
    return true;
}

// Returns false if a ceiling stops it.
static inline bool move_up(const ash_path_map *map, flight *f, int rows) {
    for (; rows > 0; rows--) {
        const uint64_t above =
            f->y > map->area.top ? map_window(map, LAYER_FITS, f->left, f->y - 1) : 0;
        if (!(above & f->front)) return false;
        f->y--;
        f->passed &= f->room = above;
    }
    return true;
}

static inline void move_down(ash_search *search, const leap *l, flight *f, int rows) {
    for (; rows > 0 && f->passed; rows--) {
        f->room = map_window(&search->map, LAYER_FITS, f->left, f->y + 1);
        const uint64_t stopped = f->passed & ~f->room;
        if (stopped)
            land(search, l, f->y, stopped & map_window(&search->map, LAYER_UNSEEN, f->left, f->y));
        f->y++;
        f->passed &= f->room;
    }
}

// Whether a wall that it meets on its way down ends so near above that a character would step onto
// it. That does no harm where it was about to land at the foot of that wall.
static bool steps_up(const ash_path_map *map, const flight *f, int side) {
    const int x = f->left + __builtin_ctzll(f->front), step = step_height_of(map->space.traits);
    if (map_has(map, LAYER_FITS, x + side, f->y)) return false;
    for (int y = f->y; y <= f->y + step; y++)
        if (map_has(map, LAYER_STANDS, x, y)) return false;
    for (int y = f->y - 1; y >= f->y - step && map_has(map, LAYER_FITS, x, y); y--)
        if (map_has(map, LAYER_FITS, x + side, y)) return true;
    return false;
}

// Whether a ceiling that stops it ends so near that a character would be moved round the corner.
static bool rounds_corner(const ash_path_map *map, const flight *f, int side) {
    const int x = f->left + __builtin_ctzll(f->front);
    for (int by = 1;
         by <= map->space.traits->width / 3 && map_has(map, LAYER_FITS, x + side * by, f->y); by++)
        if (map_has(map, LAYER_FITS, x + side * by, f->y - 1)) return true;
    return false;
}

// Returns whether it hit a ceiling.
static bool play_out(ash_search *search, const leap *l) {
    const ash_character_traits *traits = search->map.space.traits;
    const int gravity = (int)(BODY_GRAVITY * traits->gravity_scale * ONE);
    const int top_speed = (int)(traits->speed * (double)ONE);
    const int gain = (int)((double)top_speed * traits->air_control / AIR_START_TICKS);
    const int side = l->side, turning_row = l->leg == ASH_LEG_JUMP ? l->y - l->rise : INT32_MAX;
    const uint64_t start = (uint64_t)1 << (l->x - left_of(l));
    flight f = {left_of(l), l->y, map_window(&search->map, LAYER_FITS, left_of(l), l->y), start,
                start};
    int speed_x = 0, speed_y = l->leg == ASH_LEG_JUMP ? (int)(-jump_speed_of(traits) * ONE) : 0;
    int across = HALF, down = HALF; // Its place within its cell.
    bool steers = false, hit_ceiling = false;
    for (int tick = 0; tick < LONGEST_FLIGHT && f.passed & f.front; tick++) {
        speed_x = steers ? min_int(speed_x + gain, top_speed) : 0;
        across += speed_x;
        const bool free = move_across(&f, side, across >> FRACTION_BITS);
        across &= ONE - 1;
        if (!free || (across > HALF && !ahead(&f, side))) {
            if (speed_y >= 0 && steps_up(&search->map, &f, side)) f.passed &= ~f.front;
            speed_x = 0, across = HALF;
        }

        speed_y = clamp_int(speed_y + gravity, -ASH_MAX_SPEED * ONE, (int)(FASTEST_FALL * ONE));
        down += speed_y;
        const int rows = down >> FRACTION_BITS;
        down &= ONE - 1;
        // A takeoff is not exact, so it may already be in the next column, under a ceiling.
        const uint64_t unsure = across > ONE - TAKEOFF_SLACK ? ahead(&f, side) : 0;
        if (move_up(&search->map, &f, -rows)) {
            if (unsure & ~f.room) f.front = 0;
        } else {
            if (!speed_x && rounds_corner(&search->map, &f, -side)) f.front = 0;
            speed_y = 0, down = HALF, hit_ceiling = true;
        }
        move_down(search, l, &f, rows);
        steers = steers || f.y <= turning_row;
    }
    move_down(search, l, &f, INT32_MAX);
    return hit_ceiling;
}

// Under an overhang it tries again, and steers only when it is halfway up.
static void jump_from(ash_search *search, int index) {
    const ash_path_node from = search->nodes.items[index];
    const ash_character_traits *traits = search->map.space.traits;
    const int late = (int)(traits->jump_height / 2);
    if (traits->jump_height < 1 || traits->gravity_scale <= 0) return;
    for (int side = -1; side <= 1; side += 2) {
        leap l = {index, ASH_LEG_JUMP, from.x, from.y, side, 0};
        if (!play_out(search, &l) || !late ||
            !map_has(&search->map, LAYER_FITS, from.x, from.y - late - 1))
            continue;
        l.rise = late;
        play_out(search, &l);
    }
}

enum { BLOCKED = INT32_MIN, DROPS = INT32_MAX };

// The row that a step to one side ends in, or BLOCKED or DROPS.
static int row_after_step(const ash_path_map *map, int x, int y, int side) {
    const ash_character_traits *traits = map->space.traits;
    const int step = step_height_of(traits);
    if (map_has(map, LAYER_FITS, x + side, y)) {
        for (int drop = 0; drop <= step; drop++)
            if (!map_has(map, LAYER_FITS, x + side, y + drop + 1)) return y + drop;
        return DROPS;
    }
    for (int rise = 1; rise <= step && map_has(map, LAYER_FITS, x, y - rise); rise++) {
        if (!map_has(map, LAYER_FITS, x + side, y - rise)) continue;
        const int beyond = (side > 0 ? x + traits->width - 1 : x) + 3 * side;
        const bool cliff =
            rise > 1 && map_has(map, LAYER_FIRM, beyond, y + traits->height - step - 3);
        return cliff ? BLOCKED : y - rise;
    }
    return BLOCKED;
}

// Claims the ground to one side of a landing, and opens the places to jump and drop from.
static void walk_from(ash_search *search, int landing, int side) {
    const ash_path_map *map = &search->map;
    const int start = search->nodes.items[landing].x;
    for (int x = start, y = search->nodes.items[landing].y; !search->found; x += side) {
        const ash_path_node here = node_after(search, landing, x, y, ASH_LEG_WALK);
        search_offer(search, here);
        const int next = row_after_step(map, x, y, side);
        const bool goes_on =
            next != BLOCKED && next != DROPS && map_has(map, LAYER_UNSEEN, x + side, next);
        const bool is_end = !goes_on && (next == BLOCKED || next == DROPS ||
                                         !map_has(map, LAYER_STANDS, x + side, next));
        if (is_end || (x % TAKEOFF_SPACING == 0 && (x != start || side > 0))) {
            const int takeoff = ash_search_add(search, here, JUMP_COST);
            if (next == DROPS)
                play_out(search, &(leap){takeoff, ASH_LEG_FALL, x + side, y, side, 0});
        }
        if (!goes_on) return;
        y = next;
        map_clear(map, LAYER_UNSEEN, x + side, y);
    }
}

static void expand(ash_search *search, int index) {
    const ash_path_node node = search->nodes.items[index];
    if (node.leg == ASH_LEG_WALK) {
        jump_from(search, index);
    } else if (map_has(&search->map, LAYER_UNSEEN, node.x, node.y)) {
        map_clear(&search->map, LAYER_UNSEEN, node.x, node.y);
        const int side = search->goal.x < node.x ? -1 : 1;
        walk_from(search, index, side);
        walk_from(search, index, -side);
    }
}

void ash_search_ledges(ash_search *search, ash_path *path) {
    for (int index; (index = ash_search_next(search)) >= 0;) expand(search, index);
    const ash_path_node *last = NULL;
    for (int index = ash_search_retrace(search); index >= 0; index = last->parent) {
        const ash_path_node *node = &search->nodes.items[index];
        const bool jumps = last && node->leg == ASH_LEG_JUMP;
        // A path must not be cut off in mid-air.
        path->truncated |= jumps && path->count + 2 > ASH_MAX_WAYPOINTS;
        if (path->truncated) return;
        if (jumps) ash_path_add(path, &search->map, last->x, last->y - node->rise, ASH_LEG_JUMP);
        ash_path_add(path, &search->map, node->x, node->y, jumps ? ASH_LEG_FALL : node->leg);
        last = node;
    }
}
