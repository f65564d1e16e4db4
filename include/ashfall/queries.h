// What a game asks of the world. docs/embedding.md has an overview.
//
// These see the grid with bodies drawn in, and not the cells in flight. Results go into the
// caller's buffers. Only ash_dig and ash_paste change the world.
#pragma once

#include "commands.h"
#include "paint.h"

/// Bits for a filter's `phases`.
enum {
    ASH_MATCH_GAS = 1 << ASH_GAS, ///< Does not include air.
    ASH_MATCH_LIQUID = 1 << ASH_LIQUID,
    ASH_MATCH_POWDER = 1 << ASH_POWDER,
    ASH_MATCH_TERRAIN = 1 << ASH_SOLID, ///< Solids that are not part of a body.
    ASH_MATCH_BODIES = 1 << 4,
    ASH_MATCH_AIR = 1 << 5,
    ASH_MATCH_CHARACTERS = 1 << 6, ///< Only rays see them.

    ASH_MATCH_FIRM = ASH_MATCH_POWDER | ASH_MATCH_TERRAIN | ASH_MATCH_BODIES,
    ASH_MATCH_MATTER = ASH_MATCH_FIRM | ASH_MATCH_LIQUID | ASH_MATCH_GAS,
};

/// Which cells count. A cell must pass every part. Start from ash_default_filter.
typedef struct ash_filter {
    uint32_t phases;
    const ash_material *materials; ///< Materials and tags, or NULL for any.
    int material_count;
    bool except;    ///< Any material but those.
    bool burning;   ///< Only flames, and fuel that is alight.
    bool breakable; ///< Only materials that have health.
} ash_filter;

/// Every material in these phases.
ASH_API ash_filter ash_default_filter(uint32_t phases);

typedef struct ash_ray_hit {
    bool hit; ///< If not, the rest is zero.
    float x, y;
    float distance;
    /// Of length 1, towards the ray's side. It follows the slope of the cells nearby, and not the
    /// side of one cell. It is zero if the ray starts in what it hits.
    float normal_x, normal_y;
    int cell_x, cell_y;
    ash_material material;   ///< ASH_NO_MATERIAL for a character.
    ash_body body;           ///< Or 0.
    ash_character character; ///< Or 0. A ray passes the dead, and any that it starts in.
} ash_ray_hit;

/// The first cell on the way from one place to another; a cell's middle is at x + 0.5, y + 0.5.
/// A NULL filter is ASH_MATCH_FIRM. The world's edges are not cells, and stop no ray. Nor is
/// anything hit if a number is not within ASH_MAX_COORDINATE.
ASH_API ash_ray_hit ash_world_cast_ray(const ash_world *world, float x, float y, float end_x,
                                       float end_y, const ash_filter *filter);

/// How many of a shape's cells pass the filter, or -1 for a bad argument. A NULL filter is
/// ASH_MATCH_MATTER. `counts` is NULL, or has room for every material and gets each one's count.
ASH_API int64_t ash_world_count_in(const ash_world *world, ash_shape shape,
                                   const ash_filter *filter, int64_t *counts);

/// Turns the cells of a shape that pass the filter to air, and returns how many there were; -1 for
/// a bad argument or a lack of memory. A NULL filter is what is ASH_MATCH_FIRM and breakable.
/// `counts` is as above. It is short for one ASH_COMMAND_DRAW, so what it cuts loose falls.
ASH_API int64_t ash_dig(ash_world *world, ash_shape shape, const ash_filter *filter,
                        int64_t *counts);

enum { ASH_MAX_ROOM_REACH = 1024 }; ///< It also bounds the sides of the shape.

typedef struct ash_room {
    bool found;
    int dx, dy; ///< How far to move the shape.
} ash_room;

/// The nearest place, at most `reach` cells away, where a shape is wholly in the world and on no
/// cell that passes the filter. A tie goes to the higher place. A NULL filter is
/// ASH_MATCH_FIRM.
ASH_API ash_status ash_world_find_room(const ash_world *world, ash_shape shape, int reach,
                                       const ash_filter *filter, ash_room *room);

/// The cells from (x, y) up to but not including (x + width, y + height).
typedef struct ash_region {
    int x, y, width, height;
} ash_region;

/// Copies the cells of a region, row after row, with their life, fire, heat and motion.
/// A body's cells come out as air, and places outside the world as ASH_NO_MATERIAL.
ASH_API ash_status ash_world_copy(const ash_world *world, ash_region region,
                                  ash_stored_cell *cells);

/// Short for an ASH_COMMAND_PASTE. It puts copied cells into any world with the same materials, or
/// clears the region if `cells` is NULL. Air does not erase bodies, and no terrain collapses.
ASH_API ash_status ash_paste(ash_world *world, ash_region region, const ash_stored_cell *cells);

/// A corner of cells: (x, y) is the top left of cell (x, y).
typedef struct ash_vertex {
    int x, y;
} ash_vertex;

/// A closed loop with matter on its right, as seen with y downwards: clockwise, unless it is a
/// hole.
typedef struct ash_outline {
    int first, count; ///< Its vertices. The last is joined to the first.
    bool hole;
} ash_outline;

/// The caller sets the buffers, which may be NULL, and their capacities.
typedef struct ash_outlines {
    ash_outline *loops;
    ash_vertex *vertices;
    int loop_capacity, vertex_capacity;
    /// How many there are. If either is over its capacity, call again with more room.
    int loop_count, vertex_count;
} ash_outlines;

/// Traces what passes the filter within a region; a NULL filter is ASH_MATCH_TERRAIN. Cells that
/// touch at a corner are joined. With a `tolerance` above 0 it leaves out vertices, and no outline
/// moves by more than that many cells. Those on the region's border stay, so that regions meet.
ASH_API ash_status ash_world_outlines(const ash_world *world, ash_region region,
                                      const ash_filter *filter, float tolerance,
                                      ash_outlines *outlines);

typedef enum ash_happening_kind {
    ASH_BURNED,    ///< Fuel burned away.
    ASH_DISSOLVED, ///< Acid dissolved matter.
    ASH_SPLASHED,  ///< Liquid was thrown up.
    ASH_QUENCHED,  ///< A material put fire out.
    ASH_REACTED,   ///< A reaction or a rule that has `report: true` took place.
    ASH_HAPPENING_KIND_COUNT
} ash_happening_kind;

/// The sum of one kind of happening in one patch of 64×16 cells. ASH_REACTED has a sum for each
/// pair of materials, up to 8 pairs in a patch; any more are counted with the eighth.
typedef struct ash_happening {
    ash_happening_kind kind;
    int cells;
    float x, y;            ///< Their middle.
    ash_material material; ///< Of one of them. In a reaction, the one that declares it.
    ash_material other;    ///< Its partner in a reaction, and otherwise ASH_NO_MATERIAL.
} ash_happening;

/// What happened in the last step, for sound and effects, from the top down. Writes up to
/// `capacity`, and returns how many there are. `happenings` may be NULL.
ASH_API int ash_world_happenings(const ash_world *world, ash_happening *happenings, int capacity);

enum { ASH_MAX_CHANGES = 256 }; ///< More capacity than this is not used.

/// The regions of a view, in cells of the world, that may look different since the last call of
/// this or ash_world_repaint: with their glow, and all that flickers, flies or blinks. They do not
/// overlap. It is the whole view at first, and whenever the view differs from the last one.
///
/// Returns how many it wrote; when `capacity` runs short, it joins them. -1 for a bad argument.
ASH_API int ash_world_take_changes(ash_world *world, const ash_view *view, ash_region *regions,
                                   int capacity);

/// As ash_world_paint, into pixels that hold the last picture that this painted. It paints only
/// the changes, and writes them to `regions` as above, with their number in `count`.
ASH_API ash_status ash_world_repaint(ash_world *world, const ash_view *view, void *pixels,
                                     size_t stride, ash_region *regions, int capacity, int *count);
