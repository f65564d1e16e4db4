// The broadphase, as a hierarchical grid.
//
// The world is cut into square tiles, at several levels that each double their side. A body is on
// one list: that of the tile with the top left corner of its extent, at the first level whose tiles
// are as large as it is. So it reaches at most one tile further right and down.
#include "bodies/broadphase.h"
#include "bodies/body.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

// Bodies that show no cell are on a list of their own. Any number of them fit in one place.
enum { NO_LIST, UNSEEN_LIST, FIRST_TILE_LIST };

static int shift_of(int level) {
    return FINEST_TILE_SHIFT + level;
}

static int list_at(const ash_broadphase *broadphase, int level, int column, int row) {
    return broadphase->levels[level].first_list + row * broadphase->levels[level].columns + column;
}

bool ash_broadphase_init(ash_broadphase *broadphase, const ash_grid *grid,
                         const ash_allocator *allocator) {
    int lists = FIRST_TILE_LIST;
    for (int level = 0; level < BROADPHASE_LEVELS; level++) {
        const int columns = (grid->width >> shift_of(level)) + 1;
        broadphase->levels[level] = (ash_broadphase_level){.first_list = lists, .columns = columns};
        lists += columns * ((grid->height >> shift_of(level)) + 1);
    }
    broadphase->heads = ash_allocate(allocator, (size_t)lists, sizeof *broadphase->heads);
    return broadphase->heads;
}

static ash_broadphase_proxy *proxy_of(const ash_bodies *bodies, int entry) {
    return &bodies->slots.items[entry - 1].proxy;
}

void ash_broadphase_remove(const ash_bodies *bodies, ash_rigid *body) {
    const ash_broadphase_proxy was = body->proxy;
    if (was.list == NO_LIST) return;
    ash_broadphase *const broadphase = &bodies->scratch->broadphase;
    *(was.previous ? &proxy_of(bodies, was.previous)->next : &broadphase->heads[was.list]) =
        was.next;
    if (was.next) proxy_of(bodies, was.next)->previous = was.previous;
    broadphase->levels[was.level].bodies--;
    body->proxy = (ash_broadphase_proxy){0};
}

void ash_broadphase_update(const ash_bodies *bodies, ash_rigid *body) {
    ash_broadphase *const broadphase = &bodies->scratch->broadphase;
    const ash_bounds box = body->extent;
    int level = 0, list = UNSEEN_LIST;
    if (body->shown.count && box.left <= box.right) {
        const int side = max_int(box.right - box.left, box.bottom - box.top);
        while (level < BROADPHASE_LEVELS - 1 && side >> shift_of(level)) level++;
        list = list_at(broadphase, level, box.left >> shift_of(level), box.top >> shift_of(level));
    }
    if (list == body->proxy.list) return;
    ash_broadphase_remove(bodies, body);
    const int entry = body_slot(bodies, body) + 1, next = broadphase->heads[list];
    body->proxy = (ash_broadphase_proxy){.list = list, .level = level, .next = next};
    if (next) proxy_of(bodies, next)->previous = entry;
    broadphase->heads[list] = entry;
    broadphase->levels[level].bodies++;
}

ash_broadphase_query ash_broadphase_begin(const ash_bodies *bodies, ash_bounds region,
                                          bool unseen_too) {
    region = bounds_shared(region, grid_bounds(bodies->env->grid));
    if (!bodies->count || region.right < region.left || region.bottom < region.top)
        return (ash_broadphase_query){.level = BROADPHASE_LEVELS};
    return (ash_broadphase_query){
        .region = region,
        .level = -1,
        .next = unseen_too ? bodies->scratch->broadphase.heads[UNSEEN_LIST] : 0};
}

// False after the last.
static bool go_to_next_tile(const ash_broadphase *broadphase, ash_broadphase_query *query) {
    if (query->column++ < query->tiles.right) return true;
    query->column = query->tiles.left;
    if (query->row++ < query->tiles.bottom) return true;
    do {
        if (++query->level == BROADPHASE_LEVELS) return false;
    } while (!broadphase->levels[query->level].bodies);
    const ash_bounds region = query->region;
    const int shift = shift_of(query->level);
    query->tiles =
        (ash_bounds){max_int((region.left >> shift) - 1, 0), max_int((region.top >> shift) - 1, 0),
                     region.right >> shift, region.bottom >> shift};
    query->column = query->tiles.left;
    query->row = query->tiles.top;
    return true;
}

ash_rigid *ash_broadphase_next(const ash_bodies *bodies, ash_broadphase_query *query) {
    while (query->level < BROADPHASE_LEVELS) {
        const ash_broadphase *broadphase = &bodies->scratch->broadphase;
        if (query->next) {
            ash_rigid *const body = &bodies->slots.items[query->next - 1];
            query->next = body->proxy.next;
            if (bounds_meet(body->extent, query->region)) return body;
        } else if (go_to_next_tile(broadphase, query)) {
            query->next =
                broadphase->heads[list_at(broadphase, query->level, query->column, query->row)];
        }
    }
    return NULL;
}

ash_rigid *ash_bodies_at(const ash_bodies *bodies, int x, int y) {
    const ash_bounds place = {x, y, x, y};
    EACH_BODY_IN(body, bodies, place) {
        if (body_shows(body, x, y)) return body;
    }
    return NULL;
}

void ash_bodies_wake_near(const ash_bodies *bodies, ash_bounds region) {
    ash_broadphase_query query = ash_broadphase_begin(bodies, bounds_grown(region, 3), true);
    for (ash_rigid *body; (body = ash_broadphase_next(bodies, &query));) body_wake(body);
}
