#include "looks.h"

#include <float.h>
#include <limits.h>
#include <math.h>

int take_int(choices *from) {
    static const int far[] = {INT_MIN,
                              INT_MIN + 1,
                              INT_MAX,
                              INT_MAX - 1,
                              ASH_MAX_COORDINATE,
                              -ASH_MAX_COORDINATE,
                              ASH_MAX_COORDINATE + 1,
                              1 - ASH_MAX_COORDINATE,
                              65535,
                              32768,
                              -32769,
                              46341,
                              ASH_MAX_BLAST_RADIUS,
                              -1000,
                              0,
                              0};
    const size_t choice = take_below(from, 160);
    return choice < LENGTH(far) ? far[LENGTH(far) - 1 - choice] : (int)choice - 32;
}

float take_real(choices *from) {
    static const float far[] = {NAN,  INFINITY,  FLT_MAX, FLT_MIN, 1e-45f, 1e-9f,
                                0,    1,         64,      1e3f,    3500,   4e4f,
                                1e6f, 999999.5f, 3e9f,    1e19f,   0.5f,   16};
    const int choice = take_below(from, 4 * LENGTH(far));
    if (choice >= 3 * (int)LENGTH(far)) return (float)take_below(from, 1024) / 8 - 8;
    return choice % 3 ? far[choice / 3] : -far[choice / 3];
}

void spoil_member(choices *from, const ash_member *member, void *owner) {
    if (member->type > MEMBER_REAL || member->words) return;
    const bool is_real = member->type == MEMBER_REAL;
    const int choice = take_below(from, 4);
    double real = is_real ? (double)take_real(from) : take_int(from);
    if (member->high && (choice < 2 || member->high == 1))
        real = choice % 2 ? member->high : member->low;
    if (is_real && choice == 2) real += member_real(member, owner);
    const int64_t whole = is_real ? 0 : (int64_t)real;
    const float single = (float)real;
    const void *const value = !is_real                        ? (const void *)&whole
                              : member->size == sizeof(float) ? (const void *)&single
                                                              : &real;
    memcpy(member_place(member, owner), value, member->size); // The low bytes come first.
}

static ash_region take_region(choices *from) {
    ash_region region;
    region.x = take_int(from);
    region.y = take_int(from);
    region.width = take_int(from);
    region.height = take_int(from);
    return region;
}

// An endless world has cells wherever a shape goes, and the largest that it allows take seconds.
ash_shape take_shape(const ash_world *world, choices *from) {
    enum { SPAN = 512 };
    const bool endless = ash_world_get_def(world).endless;
    const ash_region at = take_region(from);
    const int width = endless ? at.width % SPAN : at.width;
    const int height = endless ? at.height % SPAN : at.height;
    const int kind = take_below(from, 3);
    if (kind == 0) return ash_rect(at.x, at.y, width, height);
    if (kind == 1) return ash_circle(at.x, at.y, width);
    const int thickness = take_int(from);
    return endless ? ash_line(at.x, at.y, at.x ^ abs(width), at.y ^ abs(height), thickness % SPAN)
                   : ash_line(at.x, at.y, width, height, thickness);
}

// Anywhere, but small enough to have a buffer.
static ash_region take_window(choices *from) {
    ash_region region = take_region(from);
    region.width %= 100;
    region.height %= 100;
    return region;
}

static void *room_for(ash_region region, size_t each) {
    return malloc(region.width > 0 && region.height > 0 ? each * region.width * region.height : 1);
}

static void cast_ray(ash_world *world, choices *from, const ash_filter *filter) {
    float ends[4];
    for (int i = 0; i < 4; i++) ends[i] = take_below(from, 2) ? take_real(from) : take_int(from);
    const ash_ray_hit hit = ash_world_cast_ray(world, ends[0], ends[1], ends[2], ends[3], filter);
    REQUIRE(isfinite(hit.x + hit.y + hit.distance + hit.normal_x + hit.normal_y));
    if (hit.hit && !hit.character)
        REQUIRE(ash_world_cell(world, hit.cell_x, hit.cell_y).material == hit.material);
}

static void find_room(ash_world *world, choices *from, const ash_filter *filter) {
    ash_shape shape = take_shape(world, from);
    REQUIRE(ash_world_count_in(world, shape, filter, NULL) >= -1);
    ash_room room;
    if (ash_world_find_room(world, shape, take_int(from), filter, &room) || !room.found) return;
    shape.x += room.dx, shape.end_x += room.dx;
    shape.y += room.dy, shape.end_y += room.dy;
    REQUIRE(ash_world_count_in(world, shape, filter, NULL) <= 0);
}

static void trace(ash_world *world, choices *from, const ash_filter *filter) {
    ash_outline loops[4];
    ash_vertex vertices[50];
    ash_outlines outlines = {loops, vertices, LENGTH(loops), LENGTH(vertices), 0, 0};
    const ash_region region = take_region(from);
    ash_world_outlines(world, region, filter, take_real(from), &outlines);
    ash_region chunks[2];
    REQUIRE(ash_world_awake_chunks(world, region, chunks, LENGTH(chunks)) >= 0);
}

static void read_cells(ash_world *world, choices *from) {
    const ash_region r = take_window(from);
    ash_material *const cells = room_for(r, sizeof *cells);
    float *const celsius = room_for(r, sizeof *celsius);
    ash_stored_cell *const stored = room_for(r, sizeof *stored);
    ash_world_read(world, r.x, r.y, r.width, r.height, cells);
    ash_world_read_temperatures(world, r.x, r.y, r.width, r.height, celsius);
    ash_world_copy(world, r, stored);
    if (r.width > 0 && r.height > 0) REQUIRE(*cells == ash_world_cell(world, r.x, r.y).material);
    ash_body_at(world, r.x, r.y);
    const ash_circuit_state circuit = ash_world_circuit_at(world, r.x, r.y);
    REQUIRE(circuit.closed || !circuit.live);
    free(cells);
    free(celsius);
    free(stored);
}

static void read_actors(const ash_world *world) {
    uint64_t handles[16] = {0};
    ash_world_bodies(world, handles, LENGTH(handles));
    for (size_t i = 0; i < LENGTH(handles); i++) {
        const ash_body_info b = ash_body_get(world, handles[i]);
        REQUIRE(isfinite(b.x + b.y + b.angle + b.vx + b.vy + b.spin + b.mass + b.damage));
        ash_material *const cells = room_for((ash_region){0, 0, b.width, b.height}, sizeof *cells);
        ash_body_read(world, handles[i], cells);
        free(cells);
        const ash_shape box = ash_body_copy(world, handles[i], NULL, NULL).shape;
        ash_stored_cell *const stored =
            room_for((ash_region){0, 0, box.width, box.height}, sizeof *stored);
        ash_body_copy(world, handles[i], stored, NULL);
        free(stored);
    }
    for (int i = ash_world_joints(world, handles, LENGTH(handles)); i-- > 0;) {
        const ash_joint_info j = ash_joint_get(world, handles[i % LENGTH(handles)]);
        REQUIRE(j.handle && isfinite(j.x + j.y + j.other_x + j.other_y + j.angle + j.force));
    }
    for (int i = ash_world_shots(world, handles, LENGTH(handles)); i-- > 0;) {
        const ash_shot_info s = ash_shot_get(world, handles[i % LENGTH(handles)]);
        REQUIRE(s.handle && isfinite(s.x + s.y + s.vx + s.vy));
    }
    for (int i = ash_world_lights(world, handles, LENGTH(handles)); i-- > 0;) {
        const ash_light_info l = ash_light_get(world, handles[i % LENGTH(handles)]);
        REQUIRE(l.handle && isfinite(l.x + l.y));
    }
    ash_world_characters(world, handles, LENGTH(handles));
    for (size_t i = 0; i < LENGTH(handles); i++) {
        const ash_character_info c = ash_character_get(world, handles[i]);
        REQUIRE(isfinite(c.x + c.y + c.vx + c.vy) && isfinite(c.health));
    }
    ash_happening happenings[2];
    ash_world_happenings(world, happenings, LENGTH(happenings));
}

static void read_flow_and_light(ash_world *world, choices *from) {
    const ash_region r = take_window(from);
    ash_flow *const flows = room_for(r, sizeof *flows);
    ash_world_read_flow(world, r, take_int(from), flows);
    free(flows);
    const float x = take_real(from), y = take_real(from);
    const ash_flow at = ash_world_flow(world, x, y),
                   mean = ash_world_mean_flow(world, take_region(from));
    REQUIRE(isfinite(at.vx + at.vy + mean.vx + mean.vy));
    REQUIRE(ash_world_light_at(world, r.x, r.y).level >= 0);
}

static void read_pages(const ash_world *world, choices *from) {
    ash_region pages[3];
    const int count = ash_world_wanted_pages(world, take_int(from) % 1000, pages, LENGTH(pages));
    REQUIRE(count == 0 || pages->width == ASH_PAGE_SIDE);
    REQUIRE(ash_world_count(world, NULL) >= 0);
}

static void paint(ash_world *world, choices *from) {
    const ash_region r = take_window(from);
    ash_view view = ash_default_view(world);
    view.x = r.x, view.y = r.y, view.width = r.width, view.height = r.height;
    view.scale = take_below(from, 4);
    view.glow = take_below(from, 4);
    const int kind = take_below(from, 12);
    view.thermal = kind % 4 == 0;
    view.layer = (ash_layer)(kind < 7 ? 0 : kind - 6);
    void *const pixels = room_for(r, 4 * view.scale * view.scale);
    const size_t stride = 4 * (size_t)view.scale * r.width;
    ash_region regions[3];
    int count;
    if (take_below(from, 2)) {
        ash_world_paint(world, &view, pixels, stride);
    } else {
        for (int i = 0; i < 2; i++)
            ash_world_repaint(world, &view, pixels, stride, regions, LENGTH(regions), &count);
    }
    free(pixels);
}

static void find_path(const ash_world *world, choices *from) {
    ash_path_def def = ash_default_path_def(world, 0, 0, 0);
    float *const numbers[] = {&def.x,
                              &def.y,
                              &def.goal_x,
                              &def.goal_y,
                              &def.traits.speed,
                              &def.traits.jump_height,
                              &def.traits.gravity_scale};
    for (size_t i = 0; i < LENGTH(numbers); i++)
        if (i < 4 || !take_below(from, 4)) *numbers[i] = take_real(from);
    def.mover = take_below(from, 4);
    def.margin = take_int(from);
    def.tolerance = take_int(from);
    def.traits.width = 1 + take_below(from, 128) / (1 + take_below(from, 32));
    def.traits.height = 1 + take_below(from, 128) / (1 + take_below(from, 32));
    ash_path path;
    if (!ash_world_find_path(world, &def, &path)) REQUIRE(path.count || !path.found);
}

static void find_connected(const ash_world *world, choices *from, const ash_filter *filter) {
    const ash_region region = take_region(from);
    const int x = take_int(from), y = take_int(from);
    ash_connected found;
    if (ash_world_find_connected(world, x, y, region, filter, take_below(from, 2), NULL, &found))
        return;
    REQUIRE(found.cells <= (int64_t)found.bounds.width * found.bounds.height);
}

void look_at(ash_world *world, choices *from) {
    const ash_material listed[] = {(ash_material)take_int(from), 1};
    const int flags = take_below(from, 256);
    ash_filter filter = ash_default_filter(take_below(from, 256));
    filter.materials = flags & 1 ? listed : NULL;
    filter.material_count = flags & 1 ? LENGTH(listed) : 0;
    filter.except = flags & 2;
    filter.burning = (flags & 12) == 12;
    filter.breakable = flags & 16;
    switch (take_below(from, 10)) {
    case 0: cast_ray(world, from, &filter); break;
    case 1: find_room(world, from, &filter); break;
    case 2: trace(world, from, &filter); break;
    case 3: read_cells(world, from); break;
    case 4: read_actors(world); break;
    case 6: find_path(world, from); break;
    case 7: find_connected(world, from, &filter); break;
    case 8: read_flow_and_light(world, from); break;
    case 9: read_pages(world, from); break;
    default: paint(world, from);
    }
}
