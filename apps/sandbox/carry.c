// A world keeps its materials for life. So a material file makes a new world, and what the old one
// holds is drawn into it by commands, which also keeps the replay whole.
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { TILE = 256 };

static bool carry_body(sandbox *box, ash_world *to, ash_body body) {
    const ash_body_info info = ash_body_get(box->world, body);
    const area part = {info.left, info.top, info.width, info.height};
    ash_material *cells = read_body(box, &info);
    if (!cells) return false;
    ash_command command = stamp_command(ASH_COMMAND_MAKE_BODY, part, cells);
    memcpy(command.body.target.name, info.name, sizeof info.name);
    command.body.traits = info.traits;
    command.body.spin = info.spin;
    command.vx = info.vx;
    command.vy = info.vy;
    ash_world_apply(to, &command, NULL); // One that is out of sight has no cells to carry.
    free(cells);
    return true;
}

static ash_body twin_of(const sandbox *box, const ash_world *to, ash_body body) {
    const ash_body_info info = ash_body_get(box->world, body);
    const area part = {info.left, info.top, info.width, info.height};
    EACH_CELL(c, part) {
        if (ash_body_at(box->world, c.x, c.y) == body) return ash_body_at(to, c.x, c.y);
    }
    return 0;
}

static void carry_joint(const sandbox *box, ash_world *to, ash_joint joint) {
    const ash_joint_info j = ash_joint_get(box->world, joint);
    const ash_body body = twin_of(box, to, j.body), other = twin_of(box, to, j.other);
    if (j.rope) {
        ash_rope_create(to, body, j.x, j.y, other, j.other_x, j.other_y, j.length, NULL);
    } else {
        ash_hinge_create(to, body, other, j.x, j.y, NULL);
    }
}

static void carry_character(const sandbox *box, ash_world *to, ash_character character) {
    const ash_character_info info = ash_character_get(box->world, character);
    const ash_character_def def = {info.name, info.x, info.y, info.traits};
    ash_character_hurt(to, ash_character_create(to, &def, NULL), info.traits.health - info.health);
}

static void carry_heat(const sandbox *box, ash_world *to, area tile) {
    EACH_CELL(c, tile) {
        const ash_cell was = ash_world_cell(box->world, c.x, c.y);
        if (was.material == ASH_AIR) continue;
        const ash_shape one = ash_rect(c.x, c.y, 1, 1);
        if (fabsf(was.temperature - ash_world_cell(to, c.x, c.y).temperature) > 10)
            ash_set_temperature(to, one, was.temperature);
        if (was.burning) ash_ignite(to, one);
    }
}

// The bodies are there already, and keep their places.
static bool carry_terrain(sandbox *box, ash_world *to, area tile) {
    ash_material *cells = read_cells(box, tile);
    if (!cells) return false;
    bool any = false;
    for (size_t i = 0; i < area_size(tile); i++) any |= cells[i] != ASH_AIR;
    ash_command command = stamp_command(ASH_COMMAND_DRAW, tile, cells);
    command.only_air = true;
    const bool ok = !any || !ash_world_apply(to, &command, NULL) || complain(box, OUT_OF_MEMORY);
    free(cells);
    if (any) carry_heat(box, to, tile);
    return ok;
}

static bool carry_schedule(sandbox *box, ash_world *to) {
    const int64_t now = ash_world_tick(box->world);
    ash_command command;
    ash_timing timing;
    for (size_t i = 0; ash_world_scheduled(box->world, false, &i, &command, &timing);) {
        timing.tick -= now;
        if (timing.until) timing.until -= now;
        if (ash_world_schedule(to, &command, timing, NULL)) return complain(box, OUT_OF_MEMORY);
    }
    return true;
}

bool carry_over(sandbox *box, ash_world *to) {
    uint64_t *handles = allocate(box, ASH_MAX_BODIES, sizeof *handles);
    if (!handles) return false;
    bool ok = true;
    for (int i = 0, n = ash_world_bodies(box->world, handles, ASH_MAX_BODIES); ok && i < n; i++)
        ok = carry_body(box, to, handles[i]);
    const area whole = world_area(box);
    const area tiles = {0, 0, (whole.width + TILE - 1) / TILE, (whole.height + TILE - 1) / TILE};
    EACH_CELL(t, tiles) {
        ok = ok &&
             carry_terrain(box, to, area_shared((area){t.x * TILE, t.y * TILE, TILE, TILE}, whole));
    }
    for (int i = 0, n = ash_world_joints(box->world, handles, ASH_MAX_BODIES); i < n; i++)
        carry_joint(box, to, handles[i]);
    for (int i = 0, n = ash_world_characters(box->world, handles, ASH_MAX_BODIES); i < n; i++)
        carry_character(box, to, handles[i]);
    free(handles);
    ash_set_wind(to, ash_world_wind(box->world));
    return ok && carry_schedule(box, to);
}
