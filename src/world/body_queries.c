// Looking at bodies and joints.
#include "ashfall/bodies.h"
#include "bodies/packing.h"
#include "env/stored.h"
#include "world/window.h"

#include <string.h>

ash_body_info ash_body_get(const ash_world *world, ash_body body) {
    const ash_rigid *found = world ? ash_bodies_find(&world->bodies, body) : NULL;
    if (!found) return (ash_body_info){0};
    const ash_body_state *is = &found->state;
    const ash_offset origin = world->grid.origin;
    const ash_bounds box = bounds_moved(body_bounds(found), origin.x, origin.y);
    const ash_point at = world_place(world, is->pose.at);
    ash_body_info info = {.handle = body,
                          .x = (float)at.x,
                          .y = (float)at.y,
                          .angle = (float)is->pose.angle,
                          .vx = (float)is->motion.at.x,
                          .vy = (float)is->motion.at.y,
                          .spin = (float)is->motion.angle,
                          .mass = (float)found->derived.mass,
                          .damage = (float)is->damage,
                          .cells = found->derived.cells,
                          .left = box.left,
                          .top = box.top,
                          .width = box.right - box.left + 1,
                          .height = box.bottom - box.top + 1,
                          .asleep = is->asleep,
                          .traits = is->traits};
    memcpy(info.name, is->name, sizeof info.name);
    for (size_t i = 0; i < body_run_count(found); i++) {
        const ash_cell_run run = body_run(found, i);
        info.burning += tag_is_alight(run.cell.plane[PLANE_TAG]) * run.length;
    }
    return info;
}

static ash_stored_cell stored_from_body(const ash_materials *materials, ash_grid_cell cell) {
    cell.plane[PLANE_RANK] = (uint8_t)materials->properties[cell_material(cell)].rank;
    return cell_stored(materials, cell);
}

ash_body_def ash_body_copy(const ash_world *world, ash_body body, ash_stored_cell *cells,
                           ash_color *colors) {
    const ash_rigid *found = world ? ash_bodies_find(&world->bodies, body) : NULL;
    if (!found) return (ash_body_def){0};
    const ash_body_state *is = &found->state;
    const ash_bounds box = found->derived.box;
    if (!found->colors) colors = NULL;
    ash_cell_reader reader = body_cell_reader(found);
    for (int y = 0, i = 0; y <= box.bottom && (cells || colors); y++) {
        for (int x = 0; x < is->width; x++) {
            const ash_grid_cell cell = next_cell(&reader);
            if (!bounds_hold(box, x, y)) continue;
            if (cells) cells[i] = stored_from_body(world->materials, cell);
            if (colors) colors[i] = found->colors[y * is->width + x];
            i++;
        }
    }
    const ash_point corner = plus(minus(world_place(world, is->pose.at), found->derived.center),
                                  middle_of(box.left, box.top));
    return (ash_body_def){.shape = ash_rect(floor_int(corner.x), floor_int(corner.y),
                                            bounds_columns(box), bounds_rows(box)),
                          .colors = colors,
                          .angle = (float)is->pose.angle,
                          .vx = (float)is->motion.at.x,
                          .vy = (float)is->motion.at.y,
                          .spin = (float)is->motion.angle,
                          .traits = is->traits,
                          .stored = cells,
                          .damage = (float)is->damage};
}

int ash_world_bodies(const ash_world *world, ash_body *bodies, int capacity) {
    if (!world) return 0;
    int count = 0;
    EACH_BODY(body, &world->bodies) {
        if (bodies && count < capacity) bodies[count++] = body_handle(&world->bodies, body);
    }
    return world->bodies.count;
}

ash_body ash_body_named(const ash_world *world, const char *name) {
    const ash_rigid *body = world && name ? ash_bodies_named(&world->bodies, name) : NULL;
    return body ? body_handle(&world->bodies, body) : 0;
}

ash_body ash_body_at(const ash_world *world, int x, int y) {
    const ash_world *view = world ? view_of_cell(world, &x, &y) : NULL;
    const ash_rigid *body = view ? ash_bodies_at(&view->bodies, x, y) : NULL;
    return body ? body_handle(&view->bodies, body) : 0;
}

ash_joint_info ash_joint_get(const ash_world *world, ash_joint joint) {
    const ash_joint_state *found = world ? ash_bodies_joint(&world->bodies, joint) : NULL;
    if (!found) return (ash_joint_info){0};
    const ash_point a = world_place(world, ash_joint_end_place(&world->bodies, &found->ends[0]));
    const ash_point b = world_place(world, ash_joint_end_place(&world->bodies, &found->ends[1]));
    const ash_rigid *body = ash_bodies_find(&world->bodies, found->ends[0].body);
    const ash_rigid *other = ash_bodies_find(&world->bodies, found->ends[1].body);
    const double other_angle = other ? other->state.pose.angle : 0;
    const double angle = body->state.pose.angle - other_angle;
    const ash_point axis = turned(found->axis, turn_of(other_angle));
    return (ash_joint_info){.handle = joint,
                            .rope = found->kind == ASH_JOINT_ROPE,
                            .body = found->ends[0].body,
                            .other = found->ends[1].body,
                            .x = (float)a.x,
                            .y = (float)a.y,
                            .other_x = (float)b.x,
                            .other_y = (float)b.y,
                            .length = (float)found->length,
                            .kind = found->kind,
                            .angle = (float)wrapped_angle(angle - found->angle),
                            .force = (float)found->force,
                            .traits = found->traits,
                            .axis_x = (float)axis.x,
                            .axis_y = (float)axis.y};
}

int ash_world_joints(const ash_world *world, ash_joint *joints, int capacity) {
    if (!world) return 0;
    const int count = (int)world->bodies.joints.count;
    for (int i = 0; joints && i < min_int(count, capacity); i++)
        joints[i] = world->bodies.joints.items[i].handle;
    return count;
}
