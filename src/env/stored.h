// Cells as hosts keep them, from a copy of the grid or of a body.
//
// A stored cell leaves out all that follows from its material, and the rest is held to what that
// material allows. So whatever bytes a host gives, the rules get a cell that they could have made.
#pragma once

#include "grid/marks.h"
#include "rules/rules.h"

enum { MARK_SHADE = TAG_SHADE, MARK_ALIGHT = 0x08, MARK_RUBBLE = 0x10 };

// An optional plane is stored as it is. These copy it between `copy` and `matter`.
#define STORE_PLANE(name, layer, offset, on_demand)                                                \
    ((uint8_t *)&copy)[offset] = matter.plane[PLANE_##name];
#define UNSTORE_PLANE(name, layer, offset, on_demand)                                              \
    matter.plane[PLANE_##name] = ((const uint8_t *)&copy)[offset];
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the planes' offsets put low bytes first");

// A body's cells count as air, both ways.
static inline bool is_stored(int rank) {
    return rank != RANK_AIR && rank != RANK_BODY;
}

static inline ash_stored_cell cell_stored(const ash_materials *materials, ash_grid_cell matter) {
    const int rank = cell_rank(matter), tag = matter.plane[PLANE_TAG];
    if (!is_stored(rank)) return (ash_stored_cell){0};
    const int marks = (tag & TAG_SHADE) | (tag_is_alight(tag) ? MARK_ALIGHT : 0) |
                      (rank != materials->properties[cell_material(matter)].rank ? MARK_RUBBLE : 0);
    ash_stored_cell copy = {.material = matter.plane[PLANE_MATERIAL],
                            .life = matter.plane[PLANE_LIFE],
                            .motion = matter.plane[PLANE_MOTION] & (uint8_t)~MOTION_DRAG,
                            .marks = (uint16_t)marks};
    ASH_OPTIONAL_PLANES(STORE_PLANE)
    return copy;
}

static inline int valid_motion(const ash_material_props *props, int rank, int motion) {
    if (rank >= RANK_BODY)
        return motion &
               ((rank == RANK_SOLID ? SOLID_FORMED : 0) | (props->copies ? SOURCE_MOTION : 0) |
                (props->switches.on ? SWITCH_MOTION : 0));
    const int glide = motion & (MOTION_LEFT | MOTION_RIGHT), speed = motion & MOTION_SPEED;
    const int most = rank < RANK_AIR         ? GAS_HELD | GAS_POOLED | GAS_CARRIED
                     : speed == SPEED_LANDED ? SPEED_LANDED
                                             : SPEED_MOST;
    if (glide == MOTION_HELD) return rank_is_liquid(rank) ? MOTION_HELD : min_int(speed, most);
    return glide | min_int(speed, most);
}

// The grid cell for a stored one, without its shade.
static inline ash_grid_cell cell_unstored(const ash_materials *materials, ash_stored_cell copy) {
    if (material_or_air(copy.material) == ASH_AIR) return (ash_grid_cell){{0}};
    const ash_material_props *props = &materials->properties[copy.material];
    const bool rubble = copy.marks & MARK_RUBBLE && props->rank > RANK_BODY;
    const bool alight = copy.marks & MARK_ALIGHT && props->tag & TAG_FUEL;
    const int rank = rubble ? props->body.rubble_rank : props->rank;
    ash_grid_cell matter = {{
        [PLANE_RANK] = (uint8_t)rank,
        [PLANE_MOTION] = (uint8_t)(props->motion | valid_motion(props, rank, copy.motion)),
        [PLANE_TAG] = (uint8_t)(props->tag | (alight ? TAG_BURNING : 0)),
        [PLANE_MATERIAL] = (uint8_t)copy.material,
        [PLANE_LIFE] = (uint8_t)min_int(copy.life, props->life),
    }};
    // Earlier versions stored no life for a solid that has only strength.
    if (!copy.life && props->toughness > props->health && !alight)
        matter.plane[PLANE_LIFE] = props->life;
    ASH_OPTIONAL_PLANES(UNSTORE_PLANE)
    // That clamps the temperature.
    return cell_with_heat(cell_with_valid_marks(matter), copy.heat);
}
