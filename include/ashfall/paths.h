// Paths for walkers, swimmers and flyers, and connected regions. docs/paths.md is the guide.
//
// A search reads the cells as they are now, so there is nothing to rebuild when the terrain
// changes. Only ash_character_follow changes the world.
#pragma once

#include "characters.h"
#include "queries.h"

enum { ASH_MAX_WAYPOINTS = 128 };

typedef enum ash_mover {
    ASH_MOVER_WALKER,  ///< Walks, jumps, drops, and swims at the surface.
    ASH_MOVER_SWIMMER, ///< Goes anywhere in liquid.
    ASH_MOVER_FLYER,   ///< Goes anywhere.
} ash_mover;

/// Start from ash_default_path_def, so that new fields get their defaults.
typedef struct ash_path_def {
    ash_mover mover;
    ash_character_traits traits; ///< Its size, speed, jump, gravity, air control, harm and masks.
    float x, y;                  ///< Where its feet are.
    float goal_x, goal_y;        ///< Where they should be.
    int tolerance;               ///< It is enough to come within this many cells, across and down.
    int margin;                  ///< How far the search looks beyond the start and the goal.
    bool avoids_harm;            ///< It keeps out of the liquids and gases that would hurt it.
    const ash_material *avoids;  ///< More liquids and gases to keep out of, or tags; or NULL.
    int avoid_count;
} ash_path_def;

/// A path for a character from where it is, with a tolerance of 2 and a margin of 128, that avoids
/// harm. It is a flyer if its gravity scale is 0. With no such character, it is for a default one.
ASH_API ash_path_def ash_default_path_def(const ash_world *world, ash_character character,
                                          float goal_x, float goal_y);

/// How to get to a waypoint from the one before.
typedef enum ash_leg {
    ASH_LEG_WALK, ///< Along the ground, or the surface of a liquid.
    ASH_LEG_JUMP, ///< Jump from rest, and rise straight to here. A fall comes next.
    ASH_LEG_FALL, ///< Steer through the air, and land here.
    ASH_LEG_LINE, ///< Swim or fly in a straight line.
} ash_leg;

typedef struct ash_waypoint {
    float x, y; ///< Of the feet.
    ash_leg leg;
} ash_waypoint;

/// It is plain data, so a game that rolls back can copy it with the rest of its state.
typedef struct ash_path {
    bool found;     ///< If not, it leads as near to the goal as it can.
    bool truncated; ///< It has more waypoints than these.
    float length;   ///< In cells, from waypoint to waypoint.
    int count;      ///< 0 if there is no room for the mover near its start.
    ash_waypoint waypoints[ASH_MAX_WAYPOINTS];

    int next;      ///< The waypoint that ash_character_follow is making for.
    float nearest; ///< How near it has come to that.
    int stalled;   ///< Ticks since it last came nearer.
} ash_path;

/// Finds a short path, which may not be the shortest. A walker's goal is the ground under it.
ASH_API ash_status ash_world_find_path(const ash_world *world, const ash_path_def *def,
                                       ash_path *path);

typedef enum ash_progress {
    ASH_PROGRESS_MOVING,
    ASH_PROGRESS_ARRIVED, ///< It is at the path's end.
    ASH_PROGRESS_LOST,    ///< It is blocked or off the path, or a truncated one has run out.
} ash_progress;

/// Steers a character along a path. Call it before each step, and find a new path when it is lost.
/// A character that is dead or gone is lost too.
ASH_API ash_progress ash_character_follow(ash_world *world, ash_character character,
                                          ash_path *path);

/// Cells that hang together.
typedef struct ash_connected {
    int64_t cells;     ///< 0 if the first cell does not pass the filter.
    ash_region bounds; ///< Around them.
    bool enclosed;     ///< None of them is on the border of the region that was searched.
} ash_connected;

/// Finds the cells that are connected to (x, y) within a region, by their sides, and with `corners`
/// by those too. A NULL filter is the material at (x, y), even air. `cells` is NULL, or has room
/// for the region and gets a stamp: the material of each connected cell, and otherwise
/// ASH_NO_MATERIAL.
ASH_API ash_status ash_world_find_connected(const ash_world *world, int x, int y, ash_region region,
                                            const ash_filter *filter, bool corners,
                                            ash_material *cells, ash_connected *found);
