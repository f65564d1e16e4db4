#include "sandbox/safe_place.h"

#include "sandbox/draw.h"
#include "sandbox/state.h"

#include <stdlib.h>

enum {
    SEARCH_REACH = 320,
    DANGER_MARGIN = 10, // Flames and splashes reach about this far.
    TOO_HOT = 200,      // In °C.
};

static area box_at(const ash_character_traits *traits, cell feet) {
    return (area){feet.x - traits->width / 2, feet.y - traits->height, traits->width,
                  traits->height};
}

static bool has_room(const sandbox *box, area place) {
    EACH_CELL(c, place) {
        const ash_material there = ash_world_cell(box->world, c.x, c.y).material;
        if (there == ASH_NO_MATERIAL || box->phases[there] != ASH_GAS) return false;
    }
    return true;
}

static bool is_dangerous(const sandbox *box, cell c) {
    const ash_cell there = ash_world_cell(box->world, c.x, c.y);
    if (there.material == ASH_AIR || there.material == ASH_NO_MATERIAL) return false;
    const ash_material_info info = ash_materials_info(materials_of(box), there.material);
    return there.burning || there.temperature > TOO_HOT || info.flame || info.corrodes;
}

// The character falls from `feet` until something stops it, and is to meet no danger on the way.
static bool is_safe(const sandbox *box, const ash_character_traits *traits, cell feet) {
    const area start = box_at(traits, feet);
    if (!has_room(box, start)) return false;
    area below = {start.x, feet.y, start.width, 1};
    while (has_room(box, below)) below.y++;
    const ash_world_def def = ash_world_get_def(box->world);
    if (!def.endless && def.edges == ASH_EDGES_OPEN && below.y >= def.height) return false;
    const area way = area_between((cell){start.x, start.y},
                                  (cell){start.x + start.width - 1, below.y}, DANGER_MARGIN);
    EACH_CELL(c, way) {
        if (is_dangerous(box, c)) return false;
    }
    return true;
}

static bool is_gas(const sandbox *box, ash_material material) {
    return material != ASH_NO_MATERIAL && box->phases[material] == ASH_GAS;
}

bool find_safe_place(sandbox *box, const ash_character_traits *traits, cell *feet) {
    if (is_safe(box, traits, *feet)) return true;
    const point wanted = middle_of(*feet);
    const area part = area_intersection(area_between(*feet, *feet, SEARCH_REACH), box->live);
    ash_material *const cells = read_cells(box, part);
    if (!cells) return false;
    double nearest = INFINITY;
    EACH_CELL(c, part) {
        const cell under = {c.x, c.y + 1};
        const bool is_on_ground =
            is_gas(box, cells[area_index(part, c)]) &&
            !(area_contains(part, under) && is_gas(box, cells[area_index(part, under)]));
        // It starts a little above the ground, so that it has room on a slope too.
        const cell above = {c.x, under.y - traits->width / 2};
        if (!is_on_ground || distance(middle_of(c), wanted) >= nearest ||
            !is_safe(box, traits, above))
            continue;
        nearest = distance(middle_of(c), wanted);
        *feet = above;
    }
    free(cells);
    return nearest < INFINITY;
}
