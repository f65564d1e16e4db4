// Setting a search up: its area, what it avoids, and where it starts and ends.
#include "characters/actor.h"
#include "paths/search.h"
#include "world/world.h"

// A start or a goal where the box does not fit moves by up to the box's size and this many cells.
enum { SNAP_REACH = 4 };

ash_path_def ash_default_path_def(const ash_world *world, ash_character character, float goal_x,
                                  float goal_y) {
    const ash_character_info info = ash_character_get(world, character);
    const ash_character_traits traits = info.handle ? info.traits : DEFAULT_CHARACTER_TRAITS;
    return (ash_path_def){.mover = traits.gravity_scale == 0 ? ASH_MOVER_FLYER : ASH_MOVER_WALKER,
                          .traits = traits,
                          .x = info.x,
                          .y = info.y,
                          .goal_x = goal_x,
                          .goal_y = goal_y,
                          .tolerance = 2,
                          .margin = 128,
                          .avoids_harm = true};
}

static bool is_valid(const ash_path_def *def) {
    const float places[] = {def->x, def->y, def->goal_x, def->goal_y};
    for (int i = 0; i < ASH_COUNT_OF(places); i++)
        if (!(fabsf(places[i]) <= ASH_MAX_COORDINATE)) return false;
    return (unsigned)def->mover <= ASH_MOVER_FLYER && def->tolerance >= 0 && def->margin >= 0 &&
           def->avoid_count >= 0 && def->avoid_count <= ASH_MAX_MATERIALS &&
           (def->avoids || !def->avoid_count) && !ash_character_check_traits(&def->traits, NULL);
}

static bool would_hurt(const ash_material_props *props, const float *harm) {
    return (harm[ASH_CAUSE_FIRE] > 0 &&
            (tag_is_flame(props->tag) ||
             (props->rank > RANK_AIR && props->heat.start > SEARING))) ||
           (harm[ASH_CAUSE_CORROSION] > 0 && props->corrodes.charge) ||
           (harm[props->affects.cause] > 0 && props->affects.hurts > props->affects.heals);
}

static void list_avoided(const ash_materials *materials, const ash_path_def *def, bool *avoided) {
    for (int m = 0; m < materials->count; m++) {
        avoided[m] = def->avoids_harm && would_hurt(&materials->properties[m], def->traits.harm);
        for (int i = 0; i < def->avoid_count; i++)
            avoided[m] |= material_is(materials, (ash_material)m, def->avoids[i]);
    }
}

// The top left cell of a box with its feet at a world position.
static ash_offset place_of(const ash_grid *grid, const ash_character_traits *traits, float x,
                           float y) {
    return (ash_offset){floor_int(x - traits->width * 0.5 + 0.5) - grid->origin.x,
                        floor_int(y + 0.5) - traits->height - grid->origin.y};
}

static ash_offset held_within(ash_offset place, ash_bounds area) {
    return (ash_offset){clamp_int(place.x, area.left, area.right),
                        clamp_int(place.y, area.top, area.bottom)};
}

// Moves a place to the nearest where the box fits. False if there is none within reach.
static bool make_fit(const ash_path_map *map, ash_offset *place) {
    const int reach = max_int(map->space.traits->width, map->space.traits->height) + SNAP_REACH;
    for (int far = 0; far <= reach; far++) {
        for (int dy = -far; dy <= far; dy++) {
            for (int side = -1; side <= 1; side += 2) {
                const ash_offset near = {place->x + side * (far - abs(dy)), place->y + dy};
                if (!bounds_hold(map->area, near.x, near.y) ||
                    !map_has(map, LAYER_FITS, near.x, near.y))
                    continue;
                *place = near;
                return true;
            }
        }
    }
    return false;
}

// A walker also floats up to the surface, and falls to the ground.
static bool settle(const ash_path_map *map, ash_offset *place) {
    if (!bounds_hold(map->area, place->x, place->y)) return false;
    if (map->mover != ASH_MOVER_WALKER) return make_fit(map, place);
    const ash_character_traits *traits = map->space.traits;
    while (!map_has(map, LAYER_FITS, place->x, place->y) && place->y > map->area.top &&
           rank_is_liquid(
               grid_rank_or_edge(map->space.grid, place->x + traits->width / 2, place->y - 1)))
        place->y--;
    if (!make_fit(map, place)) return false;
    ash_offset ground = *place;
    while (map_has(map, LAYER_FITS, ground.x, ground.y + 1)) ground.y++;
    if (!map_has(map, LAYER_STANDS, ground.x, ground.y)) return false;
    *place = ground;
    return true;
}

static void run_search(ash_search *search, ash_offset start, ash_path *path) {
    if (!settle(&search->map, &start)) return;
    settle(&search->map, &search->goal);
    const bool walks = search->map.mover == ASH_MOVER_WALKER;
    search->best = (ash_path_node){(int16_t)start.x, (int16_t)start.y,
                                   walks ? ASH_LEG_FALL : ASH_LEG_LINE, .parent = -1};
    search->best_distance = INT32_MAX;
    ash_search_add(search, search->best, 0);
    (walks ? ash_search_ledges : ash_search_runs)(search, path);
    path->found = search->found;
}

ash_status ash_world_find_path(const ash_world *world, const ash_path_def *def, ash_path *path) {
    if (!world || !def || !path || !is_valid(def)) return ASH_ERROR_ARGUMENT;
    *path = (ash_path){0};
    const ash_grid *grid = &world->grid;
    const ash_character_traits *traits = &def->traits;
    const ash_bounds places = {0, 0, grid->width - traits->width, grid->height - traits->height};
    const ash_offset start = place_of(grid, traits, def->x, def->y);
    if (bounds_are_empty(places) ||
        !bounds_hold(bounds_grown(places, ASH_MAX_CHARACTER_SIDE), start.x, start.y))
        return ASH_OK;
    ash_search search = {.allocator = &world->def.allocator,
                         .goal = place_of(grid, traits, def->goal_x, def->goal_y),
                         .tolerance = def->tolerance};
    const ash_offset from = held_within(start, places), to = held_within(search.goal, places);
    if (max_int(abs(to.x - search.goal.x), abs(to.y - search.goal.y)) <=
        max_int(traits->width, traits->height))
        search.goal = to;

    ash_bounds area = bounds_with((ash_bounds){from.x, from.y, from.x, from.y}, to.x, to.y);
    area = bounds_shared(bounds_grown(area, min_int(def->margin, ASH_MAX_WORLD_SIDE)), places);
    area.left &= ~63;
    area.right = (area.right + traits->width - 1) | 63;
    bool avoided[ASH_MAX_MATERIALS];
    list_avoided(world->materials, def, avoided);
    ash_path_map *const map = &search.map;
    *map = (ash_path_map){.space = {grid, &world->bodies, traits, false},
                          .mover = def->mover,
                          .avoided = def->avoids_harm || def->avoid_count ? avoided : NULL,
                          .area = area,
                          .words = bounds_columns(area) / 64 + 2,
                          .rows = bounds_rows(area) + traits->height + 1};
    const size_t words = (size_t)map->words * (size_t)map->rows + 1;
    uint64_t *const memory = ash_allocate(search.allocator, LAYER_COUNT * words, sizeof *memory);
    if (!memory) return ASH_ERROR_MEMORY;
    for (size_t layer = 0; layer < LAYER_COUNT; layer++)
        map->layers[layer] = memory + layer * words;
    ASH_PICK_KERNEL(world->def.simd, ash_path_map_fill)(map);
    run_search(&search, from, path);
    // A mover that is deep in what it avoids must cross that to get out.
    if (!path->count && map->avoided) {
        map->avoided = NULL;
        ASH_PICK_KERNEL(world->def.simd, ash_path_map_fill)(map);
        run_search(&search, from, path);
    }
    ash_release(search.allocator, search.nodes.items);
    ash_release(search.allocator, search.open.items);
    ash_release(search.allocator, memory);
    if (search.out_of_memory) *path = (ash_path){0};
    return search.out_of_memory ? ASH_ERROR_MEMORY : ASH_OK;
}
