// Finding the bodies in a part of the world, which the grid does not say.
//
// The world is cut into square tiles, at several levels that each double their side. A body is on
// one list: that of the tile with the top left corner of its extent, at the first level whose tiles
// are as large as it is. So it reaches at most one tile further right and down.
#include "bodies/parts.h"

// Bodies that show no cell are on a list of their own. Any number of them fit in one place.
enum { UNFILED, UNSEEN_LIST, FIRST_TILE_LIST };

static int shift_of(int level) {
    return FINEST_TILE_SHIFT + level;
}

static int list_at(const ash_finder *finder, int level, int column, int row) {
    return finder->levels[level].first_list + row * finder->levels[level].columns + column;
}

bool ash_finder_open(ash_finder *finder, const ash_grid *grid, const ash_allocator *allocator) {
    int lists = FIRST_TILE_LIST;
    for (int level = 0; level < FINDER_LEVELS; level++) {
        const int columns = (grid->width >> shift_of(level)) + 1;
        finder->levels[level] = (ash_finder_level){.first_list = lists, .columns = columns};
        lists += columns * ((grid->height >> shift_of(level)) + 1);
    }
    finder->heads = ash_allocate(allocator, (size_t)lists, sizeof *finder->heads);
    return finder->heads;
}

static ash_filing *filing_of(const ash_bodies *bodies, int entry) {
    return &bodies->slots.items[entry - 1].filing;
}

void ash_body_unfile(const ash_bodies *bodies, ash_rigid *body) {
    const ash_filing was = body->filing;
    if (was.list == UNFILED) return;
    ash_finder *const finder = &bodies->work->finder;
    *(was.previous ? &filing_of(bodies, was.previous)->next : &finder->heads[was.list]) = was.next;
    if (was.next) filing_of(bodies, was.next)->previous = was.previous;
    finder->levels[was.level].bodies--;
    body->filing = (ash_filing){0};
}

void ash_body_file(const ash_bodies *bodies, ash_rigid *body) {
    ash_finder *const finder = &bodies->work->finder;
    const ash_bounds box = body->extent;
    int level = 0, list = UNSEEN_LIST;
    if (body->shown.count && box.left <= box.right) {
        const int side = max_int(box.right - box.left, box.bottom - box.top);
        while (level < FINDER_LEVELS - 1 && side >> shift_of(level)) level++;
        list = list_at(finder, level, box.left >> shift_of(level), box.top >> shift_of(level));
    }
    if (list == body->filing.list) return;
    ash_body_unfile(bodies, body);
    const int entry = body_slot(bodies, body) + 1, next = finder->heads[list];
    body->filing = (ash_filing){.list = list, .level = level, .next = next};
    if (next) filing_of(bodies, next)->previous = entry;
    finder->heads[list] = entry;
    finder->levels[level].bodies++;
}

ash_search ash_bodies_search(const ash_bodies *bodies, ash_bounds region, bool unseen_too) {
    region = bounds_shared(region, grid_bounds(bodies->grid));
    if (!bodies->count || region.right < region.left || region.bottom < region.top)
        return (ash_search){.level = FINDER_LEVELS};
    return (ash_search){.region = region,
                        .level = -1,
                        .next = unseen_too ? bodies->work->finder.heads[UNSEEN_LIST] : 0};
}

// False after the last.
static bool go_to_next_tile(const ash_finder *finder, ash_search *search) {
    if (search->column++ < search->tiles.right) return true;
    search->column = search->tiles.left;
    if (search->row++ < search->tiles.bottom) return true;
    do {
        if (++search->level == FINDER_LEVELS) return false;
    } while (!finder->levels[search->level].bodies);
    const ash_bounds region = search->region;
    const int shift = shift_of(search->level);
    search->tiles =
        (ash_bounds){max_int((region.left >> shift) - 1, 0), max_int((region.top >> shift) - 1, 0),
                     region.right >> shift, region.bottom >> shift};
    search->column = search->tiles.left;
    search->row = search->tiles.top;
    return true;
}

ash_rigid *ash_search_next(const ash_bodies *bodies, ash_search *search) {
    while (search->level < FINDER_LEVELS) {
        const ash_finder *finder = &bodies->work->finder;
        if (search->next) {
            ash_rigid *const body = &bodies->slots.items[search->next - 1];
            search->next = body->filing.next;
            if (bounds_meet(body->extent, search->region)) return body;
        } else if (go_to_next_tile(finder, search)) {
            search->next =
                finder->heads[list_at(finder, search->level, search->column, search->row)];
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
    ash_search search = ash_bodies_search(bodies, bounds_grown(region, 3), true);
    for (ash_rigid *body; (body = ash_search_next(bodies, &search));) body_wake(body);
}
