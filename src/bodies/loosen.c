// Turning a piece of terrain that has lost its support into a body, or into rubble.
#include "bodies/body.h"
#include "bodies/joints.h"
#include "bodies/picture.h"
#include "bodies/support.h"

static ash_grid_cell loose_cell(const ash_grid *grid, int x, int y) {
    ash_grid_cell cell = grid_get(grid, grid_index(grid, x, y));
    cell.plane[PLANE_MOTION] &= (uint8_t)~SOLID_FORMED;
    return cell;
}

static void crumble(ash_bodies *bodies, const ash_piece *piece) {
    const ash_strip *strips = piece_strips(bodies, piece);
    for (size_t i = 0; i < piece->count; i++)
        for (int x = strip_first(strips[i]), y = strips[i].y; x <= strip_last(strips[i]); x++)
            grid_set(bodies->env->grid, x, y,
                     ash_rubble_of(bodies, loose_cell(bodies->env->grid, x, y)));
}

// Joints that were fixed to this terrain go with it.
static void hand_over_joints(ash_bodies *bodies, const ash_rigid *body, ash_bounds box) {
    const ash_field field = body_field(body);
    for (size_t i = 0; i < bodies->joints.count; i++) {
        ash_joint_end *const end = &bodies->joints.items[i].ends[1];
        if (!end->body && end->x >= 0 && field_has(&field, end->x - box.left, end->y - box.top))
            ash_joint_hand_over(bodies, end, body, box);
    }
}

static void make_body(ash_bodies *bodies, const ash_piece *piece) {
    ash_grid *const grid = bodies->env->grid;
    const ash_bounds box = piece->box;
    ash_rigid *const body =
        ash_body_add(bodies, box.right - box.left + 1, box.bottom - box.top + 1, false);
    if (!body) return;
    const ash_strip *strips = piece_strips(bodies, piece);
    for (size_t i = 0; i < piece->count; i++) {
        for (int x = strip_first(strips[i]), y = strips[i].y; x <= strip_last(strips[i]); x++) {
            ash_grid_cell *const cell =
                &body->cells[(y - box.top) * body->state.width + x - box.left];
            *cell = loose_cell(grid, x, y);
            cell->plane[PLANE_RANK] = RANK_BODY;
            grid_put(grid, grid_index(grid, x, y), (ash_grid_cell){{0}});
        }
    }
    memcpy(body->state.name, "terrain", sizeof "terrain");
    body->state.traits = DEFAULT_TRAITS;
    body->state.was_terrain = true;
    body->state.origin =
        (ash_coord){(uint16_t)(box.left + grid->origin.x), (uint16_t)(box.top + grid->origin.y)};
    ash_body_rebuild(bodies, body, (ash_transform){{1, 0}, {box.left, box.top}});
    ash_body_draw(bodies, body);
    hand_over_joints(bodies, body, box);
    ash_body_emit(bodies, body,
                  (ash_event){.kind = ASH_EVENT_TERRAIN_FELL, .amount = (float)piece->cells},
                  body->state.pose.at);
}

static bool is_alight(const ash_bodies *bodies, const ash_piece *piece) {
    const ash_grid *grid = bodies->env->grid;
    const ash_strip *strips = piece_strips(bodies, piece);
    for (size_t i = 0; i < piece->count; i++)
        for (int x = strip_first(strips[i]); x <= strip_last(strips[i]); x++)
            if (tag_is_alight(grid->plane[PLANE_TAG][grid_index(grid, x, strips[i].y)]))
                return true;
    return false;
}

void ash_piece_loosen(ash_bodies *bodies, const ash_piece *piece) {
    if (piece->cells <= RUBBLE_CELLS ||
        (piece->cells <= CRUMBLY_CELLS && (!piece->drawn || is_alight(bodies, piece)))) {
        crumble(bodies, piece);
    } else {
        make_body(bodies, piece);
    }
}
