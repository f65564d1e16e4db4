// The search for a walker: along the ground, and from ledge to ledge by jumps and drops.
//
// Steps follow the rules of characters/walk.c. A jump is played out tick by tick with the stick
// held to one side. Every column that it has passed is one where it could have stopped and come
// straight down, so those fall with it as the bits of one word, and one pass finds all its
// landings.
#include "characters/actor.h"
#include "paths/search.h"

enum {
    TAKEOFF_SPACING = 8,   // Jumps are tried this often along the ground, and at its ends.
    JUMP_COST = 12,        // In cells of walking.
    LONGEST_FLIGHT = 4096, // In ticks.
    WIDEST_FLIGHT = 63,
};

// A jump or a drop that is being played out.
typedef struct leap {
    ash_search *search;
    int parent, side;
    ash_leg leg;
    int rise;        // It goes straight up this far before it steers.
    int x, y;        // The furthest place that it has reached.
    int left;        // The column of bit 0.
    uint64_t passed; // The columns in which it could be, at this height.
    bool hit_ceiling;
} leap;

static bool fits(const leap *l, int x, int y) {
    return map_has(&l->search->map, LAYER_FITS, x, y);
}

// Adds a landing on each new stretch of ground, a little past its near end.
static void land(const leap *l) {
    ash_search *const search = l->search;
    uint64_t ground = l->passed & map_window(&search->map, LAYER_UNSEEN, l->left, l->y);
    while (ground) {
        const uint64_t stretch = ground & ~(ground + (ground & -ground));
        const int first = __builtin_ctzll(stretch), last = 63 - __builtin_clzll(stretch);
        const int inset = min_int((last - first) / 2, search->map.space.traits->width);
        ash_path_node node =
            node_after(search, l->parent, l->left + (l->side > 0 ? first + inset : last - inset),
                       l->y, l->leg);
        node.cost += l->leg == ASH_LEG_JUMP ? JUMP_COST : 0;
        node.rise = l->rise;
        ash_search_add(search, node, 0);
        ground &= ~stretch;
    }
}

// Returns false if a wall stops it.
static bool move_across(leap *l, int cells) {
    for (; cells > 0; cells--) {
        const int x = l->x + l->side;
        if ((unsigned)(x - l->left) > WIDEST_FLIGHT || !fits(l, x, l->y)) return false;
        l->x = x;
        l->passed |= (uint64_t)1 << (x - l->left);
    }
    return true;
}

// Returns false if a ceiling stops it.
static bool move_up(leap *l, int rows) {
    for (; rows > 0; rows--) {
        if (!fits(l, l->x, l->y - 1)) return false;
        l->passed &= map_window(&l->search->map, LAYER_FITS, l->left, --l->y);
    }
    return true;
}

static void move_down(leap *l, int rows) {
    for (; rows > 0 && l->passed; rows--) {
        land(l);
        l->passed &= map_window(&l->search->map, LAYER_FITS, l->left, ++l->y);
    }
}

static void play_out(leap *l, double speed_y) {
    const ash_character_traits *traits = l->search->map.space.traits;
    const double gravity = BODY_GRAVITY * traits->gravity_scale;
    const double gain = traits->speed * traits->air_control / AIR_START_TICKS;
    const int turning_row = l->y - l->rise;
    l->left = l->side > 0 ? l->x : l->x - WIDEST_FLIGHT;
    l->passed = (uint64_t)1 << (l->x - l->left);
    // Its place within its cell, which starts at the middle.
    double speed_x = 0, across = 0.5, down = 0.5;
    bool steers = false;
    for (int tick = 0; tick < LONGEST_FLIGHT && l->passed >> (l->x - l->left) & 1; tick++) {
        speed_x = steers ? min_real(speed_x + gain, traits->speed) : 0;
        across += speed_x;
        const int cells = (int)across;
        across -= cells;
        if (!move_across(l, cells) || (across > 0.5 && !fits(l, l->x + l->side, l->y)))
            speed_x = 0, across = 0.5;
        speed_y = min_real(speed_y + gravity, FASTEST_FALL);
        down += speed_y;
        const int rows = floor_int(down);
        down -= rows;
        if (!move_up(l, -rows)) speed_y = 0, down = 0.5, l->hit_ceiling = true;
        move_down(l, rows);
        steers = steers || l->y <= turning_row || l->leg == ASH_LEG_FALL;
    }
    move_down(l, INT32_MAX);
}

// Under an overhang it tries again, and steers only when it is halfway up.
static void jump_from(ash_search *search, int index) {
    const ash_path_node from = search->nodes.items[index];
    const ash_character_traits *traits = search->map.space.traits;
    const double speed = jump_speed_of(traits);
    const int late = (int)(traits->jump_height / 2);
    if (traits->jump_height < 1 || traits->gravity_scale <= 0) return;
    for (int side = -1; side <= 1; side += 2) {
        const leap start = {search, index, side, ASH_LEG_JUMP, .x = from.x, .y = from.y};
        leap l = start;
        play_out(&l, -speed);
        if (!l.hit_ceiling || !late || !fits(&l, from.x, from.y - late - 1)) continue;
        l = start;
        l.rise = late;
        play_out(&l, -speed);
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
                play_out(&(leap){search, takeoff, side, ASH_LEG_FALL, .x = x + side, .y = y}, 0);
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
