#include "chaos.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ash_materials *wide_table;

const char CHAOS_GENERATOR[] =
    "{start: [40, 30], props: [{every: 60, body: urn, legend: {g: glass}, map: [gg, gg]}]}";

int chaos_set_up(void **state) {
    static char text[300 * 60];
    size_t size = 0;
    for (int i = 0; i < 300; i++)
        size +=
            sprintf(text + size, "'dust \"%d\" é': {inherits: sand, weight: %d.3}\n", i, 500 + i);
    wide_table = ash_materials_create(NULL, NULL);
    return ash_materials_add_text(wide_table, text, size, NULL, NULL);
}

int chaos_tear_down(void **state) {
    ash_materials_destroy(wide_table);
    return 0;
}

ash_world_def chaos_def(int trial) {
    static const int widths[] = {63, 64, 65, 128, 200, 321}, heights[] = {47, 64, 90, 131, 65};
    ash_world_def def = stage_def(widths[trial % 6], heights[trial % 5], trial);
    def.collapse = trial % 8 != 7;
    def.edges = trial % 4 == 3 ? ASH_EDGES_OPEN : ASH_EDGES_WALL;
    def.endless = trial % 4 == 2;
    if (trial % 8 == 6) {
        def.generator = CHAOS_GENERATOR;
        def.page_memory = 4000;
    }
    def.materials = trial % 7 == 4 ? wide_table : NULL;
    return def;
}

static const char *pick(uint64_t *random, const char *const *names, int count) {
    return names[random_below(random, count)];
}

static ash_material random_material(const ash_world *world, uint64_t *random, bool solid) {
    static const char *const names[] = {"wood", "stone", "glass", "ice",  "sand",      "water",
                                        "oil",  "acid",  "air",   "coal", "gunpowder", "smoke"};
    static const char *const with_rules[] = {"vine", "ant", "life", "bee", "coral", "blight"};
    if (!solid && !random_below(random, 12))
        return ash_material_named(world, pick(random, with_rules, 6));
    if (solid || random_below(random, 3))
        return ash_material_named(world, pick(random, names, solid ? 4 : 12));
    return random_below(random, ash_materials_count(ash_world_get_def(world).materials));
}

static float random_real(uint64_t *random, int low, int high) {
    return (float)low + (float)random_below(random, (high - low) * 7 + 1) / 7;
}

static void fill_shape(const ash_world *world, uint64_t *random, chaos_room *room,
                       ash_command *command) {
    const ash_world_def def = ash_world_get_def(world);
    const bool body = command->kind == ASH_COMMAND_MAKE_BODY;
    ash_shape *const shape = &command->shape;
    shape->kind = command->kind == ASH_COMMAND_BLAST ? ASH_SHAPE_CIRCLE : random_below(random, 4);
    if (command->kind == ASH_COMMAND_PASTE || command->kind == ASH_COMMAND_SIMULATE)
        shape->kind = ASH_SHAPE_RECT;
    shape->x = random_below(random, def.width + 8) - 4;
    shape->y = random_below(random, def.height + 8) - 4;
    shape->width = random_below(random, 9);
    shape->height = random_below(random, 9);
    shape->end_x = shape->x + random_below(random, 40) - 20;
    shape->end_y = shape->y + random_below(random, 40) - 20;
    shape->radius = random_below(random, shape->kind == ASH_SHAPE_LINE ? 3 : 9);
    shape->cells = room->cells;
    command->material = random_material(world, random, body);
    for (int i = 0; i < 64; i++) {
        room->cells[i] =
            random_below(random, 5) ? random_material(world, random, body) : ASH_NO_MATERIAL;
        room->colors[i] = (ash_color){random_below(random, 256), i, 4 * i, 255 - i % 2};
    }
    const ash_region source = {def.width - 1 - shape->x, def.height - 12, 8, 8};
    ash_world_copy(world, source, room->stored);
    if (random_below(random, 4)) command->stored = room->stored;
    const bool boxed = shape->kind == ASH_SHAPE_RECT || shape->kind == ASH_SHAPE_STAMP;
    if (body && (command->shape.kind != ASH_SHAPE_RECT || random_below(random, 2)))
        command->stored = NULL;
    const ash_materials *materials = ash_world_get_def(world).materials;
    for (size_t i = 0; body && i < sizeof room->stored / sizeof *room->stored; i++) {
        ash_stored_cell *const cell = &room->stored[i];
        if (cell->material >= ash_materials_count(materials) ||
            ash_materials_info(materials, cell->material).phase != ASH_SOLID)
            *cell = (ash_stored_cell){.material = ash_material_named(world, "wood"), .life = 99};
    }
    if ((body || command->kind == ASH_COMMAND_DRAW || command->kind == ASH_COMMAND_BACKDROP) &&
        boxed && random_below(random, 2))
        command->body.colors = room->colors;
    command->focus_x = (float)shape->x + 0.5f;
    command->focus_y = (float)shape->y;
    command->tint = room->colors[0];
    command->tint.a = 85 * random_below(random, 4);
}

// A name, a handle from the list, both, or neither.
static ash_body_ref random_ref(uint64_t *random, const uint64_t *handles, int count) {
    static const char *const names[] = {"crate", "crate", "a \"b\": {c} \\ é", "null", "", "12"};
    ash_body_ref ref = {0};
    snprintf(ref.name, sizeof ref.name, "%s", pick(random, names, 6));
    if (count && random_below(random, 3)) ref.handle = handles[random_below(random, count) % 64];
    return ref;
}

static void fill_joint_traits(uint64_t *random, ash_joint_traits *traits) {
    if (random_below(random, 2)) traits->strength = random_real(random, 0, 200);
    traits->has_motor = random_below(random, 2);
    traits->motor = random_real(random, -1, 1);
    if (random_below(random, 2)) traits->motor_force = random_real(random, 0, 1e4f);
    traits->has_limits = random_below(random, 2);
    traits->lower = random_real(random, -2, 1);
    traits->upper = traits->lower + random_real(random, 0, 3);
    if (random_below(random, 2)) traits->stiffness = random_real(random, 0, 100);
    traits->has_terminal = traits->has_motor && !random_below(random, 3);
    traits->terminal_x = random_real(random, -9, 9);
    traits->damping = random_real(random, 0, 2);
}

static void fill_body_order(const ash_world *world, uint64_t *random, ash_command *command) {
    ash_body_order *const order = &command->body;
    uint64_t handles[64];
    int count = ash_world_bodies(world, handles, 64);
    order->target = random_ref(random, handles, count);
    if (random_below(random, 2)) order->other = random_ref(random, handles, count);
    count = ash_world_joints(world, handles, 64);
    if (random_below(random, 2)) order->joint = random_ref(random, handles, count).handle;
    order->traits.kinematic = !random_below(random, 8);
    if (!random_below(random, 4)) order->traits.category = random_below(random, 4);
    if (!random_below(random, 4)) order->traits.mask = random_below(random, 4);
    order->traits.user = *random;
    order->x = (float)command->shape.x + random_real(random, 0, 1);
    order->y = (float)command->shape.y + random_real(random, 0, 1);
    order->at_point = random_below(random, 2);
    order->other_x = (float)command->shape.end_x;
    order->other_y = (float)command->shape.end_y;
    order->angle = random_real(random, -4, 4);
    order->spin = random_real(random, -1, 1) / 9;
    order->length = random_real(random, 0, 20);
    if (!random_below(random, 4)) order->traits.damping = random_real(random, 0, 1);
    order->traits.has_gravity_scale = !random_below(random, 6);
    order->traits.gravity_scale = random_real(random, -1, 2);
    fill_joint_traits(random, &order->joint_traits);
    if (command->kind == ASH_COMMAND_ROPE)
        command->material =
            random_below(random, 2) ? random_material(world, random, true) : ASH_AIR;
}

static void fill_character_order(const ash_world *world, uint64_t *random, ash_command *command) {
    ash_character_order *const order = &command->character;
    uint64_t handles[64];
    order->target = random_ref(random, handles, ash_world_characters(world, handles, 64));
    order->traits.width = 3 + random_below(random, 6);
    order->traits.height = 6 + random_below(random, 9);
    order->traits.speed = random_real(random, 0, 2);
    order->traits.jump_height = random_real(random, 0, 40);
    order->traits.strength = random_real(random, 0, 900);
    order->traits.health = random_real(random, 1, 500);
    order->traits.color.g = random_below(random, 256);
    order->traits.user = *random;
    order->input.move = random_real(random, -2, 2);
    order->input.dive = random_real(random, -2, 2);
    order->input.jump = random_below(random, 2);
    order->x = command->body.x;
    order->y = command->body.y;
    order->amount = random_real(random, -20, 200);
    order->cause = random_below(random, ASH_CAUSE_COUNT);
    if (random_below(random, 2)) return;
    order->traits.harm[random_below(random, ASH_CAUSE_COUNT)] = random_real(random, 0, 2);
    order->traits.gravity_scale = (float)random_below(random, 4) - 1;
    order->traits.air_control = random_real(random, 0, 2);
    order->traits.footing = random_real(random, 0, 2);
    order->traits.breath = random_below(random, 9);
    order->traits.mask = random_below(random, 4);
    order->traits.ragdoll = random_material(world, random, true);
}

static void fill_combat(const ash_world *world, uint64_t *random, ash_command *command) {
    uint64_t handles[64];
    command->shot.handle = random_ref(random, handles, ash_world_shots(world, handles, 64)).handle;
    command->shot.x = command->body.x;
    command->shot.y = command->body.y;
    command->shot.bursts = random_below(random, 2);
    command->attack.damage = random_real(random, 0, 90);
    command->attack.cause = random_below(random, ASH_CAUSE_COUNT);
    command->attack.knockback = random_real(random, 0, 3);
    command->attack.debris = random_below(random, 2);
    ash_shot_traits *const traits = &command->shot.traits;
    traits->radius = random_below(random, 3);
    traits->lifetime = 1 + random_below(random, 200);
    traits->gravity_scale = random_real(random, -1, 1);
    traits->pierces = random_below(random, 3);
    traits->bounces = random_below(random, 9);
    traits->burning = random_below(random, 2);
    if (random_below(random, 2)) traits->digs = random_real(random, 0, 900);
    if (random_below(random, 2)) traits->material = random_material(world, random, false);
    if (!random_below(random, 4)) traits->trail = random_material(world, random, false);
    if (!random_below(random, 4)) traits->blast_radius = random_below(random, 9);
}

static void fill_light_orders(const ash_world *world, uint64_t random, ash_command *command) {
    uint64_t handles[64];
    const ash_color color = {random_below(&random, 256), random_below(&random, 256), 200, 255};
    command->light = (ash_light_order){
        .target = random_ref(&random, handles, ash_world_lights(world, handles, 64)),
        .traits = {color, random_real(&random, 0, 4), random_real(&random, 0, 300),
                   (float)random_below(&random, 3), command->body.angle, command->density},
        .x = command->body.x,
        .y = command->body.y};
    command->lighting =
        (ash_lighting_order){.to = {random_real(&random, 0, 1), random_real(&random, 0, 1), color,
                                    color, color, color, command->shape.y},
                             .has_ambient = true,
                             .has_sky = random_below(&random, 2),
                             .has_sky_color = random_below(&random, 2),
                             .has_horizon = random_below(&random, 2),
                             .fade = random_below(&random, 30)};
    command->backdrop = (ash_backdrop_order){random_below(&random, 99), random_below(&random, 99),
                                             random_below(&random, 2), command->density};
    const bool placed =
        command->kind == ASH_COMMAND_MAKE_LIGHT || command->kind == ASH_COMMAND_PLACE_LIGHT;
    if (placed && random_below(&random, 3)) command->body.target = (ash_body_ref){0};
    if (placed && random_below(&random, 3)) command->character.target = (ash_body_ref){0};
}

ash_command chaos_command(const ash_world *world, ash_command_kind kind, uint64_t *random,
                          chaos_room *room) {
    ash_command command = ash_default_command(kind, (ash_shape){0});
    fill_shape(world, random, room, &command);
    if (!random_below(random, 4)) command.density = random_real(random, 0, 1);
    command.burning = !random_below(random, 4);
    command.only_air = !random_below(random, 4);
    command.closed = command.only_air;
    if (random_below(random, 3)) command.vx = random_real(random, -6, 6);
    if (random_below(random, 3)) command.vy = random_real(random, -6, 6);
    if (!random_below(random, 50)) command.vx *= 1e30f;
    command.has_temperature = !random_below(random, 6);
    command.temperature = random_real(random, -100, 1500);
    command.power = random_real(random, 0, 2);
    fill_body_order(world, random, &command);
    fill_character_order(world, random, &command);
    fill_combat(world, random, &command);
    fill_light_orders(world, *random, &command);
    return command;
}

// Any other failure is a command that was rightly refused.
static void note(ash_status *worst, ash_status status) {
    if (status == ASH_ERROR_MEMORY) *worst = status;
}

static ash_status draw_named(ash_world *world, const char *material, ash_shape shape) {
    return ash_draw(world, shape, ash_material_named(world, material));
}

ash_status chaos_fill(ash_world *world, uint64_t script) {
    static const ash_command_kind kinds[] = {
        ASH_COMMAND_DRAW,           ASH_COMMAND_DRAW,  ASH_COMMAND_MAKE_BODY, ASH_COMMAND_IGNITE,
        ASH_COMMAND_MAKE_CHARACTER, ASH_COMMAND_HINGE, ASH_COMMAND_ROPE};
    const int width = ash_world_get_def(world).width, floor = ash_world_get_def(world).height - 6;
    ash_status worst = ASH_OK;
    note(&worst, draw_named(world, "stone", ash_rect(0, floor, width, 6)));
    note(&worst, draw_named(world, "water", ash_rect(0, floor - 20, width / 4, 20)));
    note(&worst, draw_named(world, "wall", ash_rect(width / 4, floor - 24, 2, 21)));
    note(&worst, draw_named(world, "wood", ash_rect(width - 20, floor - 25, 3, 25)));
    note(&worst, draw_named(world, "acid", ash_rect(width - 17, floor - 4, 8, 4)));
    note(&worst, draw_named(world, "sand", ash_circle(width / 2, 6, 6)));
    static const char *const circuit[] = {"right_pump", "battery", "switch",   "lamp",
                                          "clock",      "wire",    "spark_gap"};
    for (int i = 0; script % 3 == 1 && i < 7; i++)
        note(&worst, draw_named(world, circuit[i], ash_rect(width / 4, floor - 8 - 3 * i, 3, 3)));
    for (int i = 0; i < 6; i++) {
        ash_command crate =
            ash_default_command(ASH_COMMAND_MAKE_BODY,
                                ash_rect(width / 2 + i % 2 * 9 - i, floor - 8 - i / 2 * 8, 8, 8));
        crate.material = random_material(world, &script, true);
        strcpy(crate.body.target.name, "crate");
        note(&worst, ash_world_apply(world, &crate, NULL));
    }
    for (int i = 0; i < 21; i++) {
        chaos_room room;
        const ash_command command = chaos_command(world, kinds[i % 7], &script, &room);
        note(&worst, ash_world_apply(world, &command, NULL));
    }
    return worst;
}

static ash_status give_random_command(ash_world *world, uint64_t *random) {
    chaos_room room;
    const ash_command_kind kind = random_below(random, ASH_COMMAND_KIND_COUNT);
    ash_command command = chaos_command(world, kind, random, &room);
    if (ash_world_get_def(world).endless && !random_below(random, 4))
        command = chaos_command(world, ASH_COMMAND_FOCUS, random, &room);
    // A limit that lasted would leave most of the world untried.
    const ash_command lift = ash_default_command(ASH_COMMAND_SIMULATE, (ash_shape){0});
    if (command.kind == ASH_COMMAND_SIMULATE &&
        ash_world_schedule(world, &lift, (ash_timing){.tick = ash_world_tick(world) + 9}, NULL))
        return ASH_ERROR_MEMORY;
    if (random_below(random, 3)) return ash_world_apply(world, &command, NULL);
    ash_timing timing = {.tick = ash_world_tick(world) + random_below(random, 4) * 13};
    if (random_below(random, 2)) timing.every = 20 + random_below(random, 40);
    if (random_below(random, 2)) timing.until = timing.tick + random_below(random, 90);
    return ash_world_schedule(world, &command, timing, NULL);
}

ash_status chaos_run(ash_world *world, uint64_t script, int ticks) {
    ash_status worst = ASH_OK;
    while (ticks-- > 0) {
        note(&worst, ash_world_step(world));
        uint64_t random =
            (script * 1000003 + (uint64_t)ash_world_tick(world)) * 0x9E3779B97F4A7C15u;
        while (!random_below(&random, 4)) note(&worst, give_random_command(world, &random));
    }
    return worst;
}

ash_world *chaos_world(const ash_world_def *def) {
    ash_world *world = stage_from(def);
    assert_int_equal(chaos_fill(world, def->seed), ASH_OK);
    return world;
}

static uint64_t sum_user_data(const ash_world *world) {
    uint64_t handles[256], sum = 0;
    for (int i = ash_world_bodies(world, handles, 256); i-- > 0;)
        sum = sum * 31 + (i < 256 ? ash_body_get(world, handles[i]).traits.user : 0);
    for (int i = ash_world_characters(world, handles, 256); i-- > 0;)
        sum = sum * 31 + (i < 256 ? ash_character_get(world, handles[i]).traits.user : 0);
    return sum;
}

void assert_same_world(ash_world *a, ash_world *b) {
    if (ash_world_hash(a) != ash_world_hash(b))
        fail_msg("seed %d: the hashes differ at ticks %d and %d", (int)ash_world_get_def(a).seed,
                 (int)ash_world_tick(a), (int)ash_world_tick(b));
    assert_int_equal(sum_user_data(a), sum_user_data(b));
    const ash_view view = ash_default_view(a);
    const size_t stride = 4 * (size_t)view.width, size = stride * view.height;
    char *pixels = malloc(2 * size);
    assert_int_equal(ash_world_paint(a, &view, pixels, stride), ASH_OK);
    assert_int_equal(ash_world_paint(b, &view, pixels + size, stride), ASH_OK);
    assert_true(memcmp(pixels, pixels + size, size) == 0);
    free(pixels);
}
