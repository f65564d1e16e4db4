// Any calls of the library, with sane and senseless values, on a world and on its twin.
//
// The twin has no sleep and another instruction set, is never looked at, and is now and then
// replaced by one from the world's save or snapshot. Both may be recast. The two must always have
// the same hash.
#include "chaos.h"
#include "fuzz.h"
#include "looks.h"
#include "world/timed_command.h"

enum { SLOTS = 3 };

typedef struct session {
    choices from;
    ash_world *world, *twin;
    ash_snapshot *snapshots[SLOTS];
    uint64_t hashes[SLOTS];
    int table, tables[SLOTS]; // Of materials: the world's, and each snapshot's.
    int ticks_left;
} session;

// Gives any value at all to one of the fields that a sane command reads.
static void spoil(choices *from, ash_command *command) {
    if (command->kind == ASH_COMMAND_KIND_COUNT) return; // It is no kind, and has no fields.
    const ash_member *read[256];
    int count = 0;
    EACH_MEMBER(member, &ash_timed_command_record) {
        EACH_FIELD(field, command->kind) {
            if (member->offset - field->key.offset >= field->key.size) continue;
            read[count++] = member;
            break;
        }
    }
    if (!count) return;
    const ash_member *member = read[take_below(from, count)];
    ash_timed_command timed = {.command = *command};
    if (member->type == MEMBER_TEXT)
        memset(member_place(member, &timed), take_below(from, 256), member->size - count % 2);
    spoil_member(from, member, &timed);
    const ash_shape before = command->shape;
    *command = timed.command;
    if (command->shape.width == before.width && command->shape.height == before.height) return;
    // The rows that the command points to no longer fit.
    command->shape.kind = ASH_SHAPE_RECT;
    command->body.colors = NULL;
    command->stored = NULL;
}

static int64_t take_time(choices *from) {
    static const int64_t far[] = {-1, INT64_MIN, INT64_MAX, INT64_MAX - 1, 1000000000000000};
    const int choice = take_below(from, 64);
    return choice < 59 ? choice / 2 : far[choice - 59];
}

static void give_command(session *s) {
    choices *const from = &s->from;
    const ash_command_kind kind = take_below(from, ASH_COMMAND_KIND_COUNT + 1);
    uint64_t random = take_bytes(from, 2) * 0x9E3779B97F4A7C15u;
    chaos_room room;
    ash_command command = chaos_command(s->world, kind, &random, &room);
    ash_stored_cell stored[LENGTH(room.cells)];
    if (kind == ASH_COMMAND_PASTE) {
        for (size_t i = 0; i < LENGTH(stored); i++)
            stored[i] = (ash_stored_cell){room.cells[i],
                                          random_below(&random, 65536),
                                          random_below(&random, 256),
                                          random_below(&random, 256),
                                          random_below(&random, 65536),
                                          (uint32_t)random_below(&random, 65536) * 0x9E3779B1u};
        command.stored = stored;
    }
    // The largest shapes would have a generator make ground for a minute.
    const int most_spoiled = ash_world_get_def(s->world).generator ? 0 : 2;
    for (int i = take_below(from, most_spoiled + 1); i > 0; i--) spoil(from, &command);
    ash_error error = {0};
    const uint64_t before = ash_world_hash(s->world);
    ash_status status;
    if (take_below(from, 4) < 3) {
        status = ash_world_apply(s->world, &command, &error);
        REQUIRE(ash_world_apply(s->twin, &command, NULL) == status);
    } else {
        ash_timing timing;
        timing.tick = take_time(from);
        timing.every = take_time(from);
        timing.until = take_time(from);
        status = ash_world_schedule(s->world, &command, timing, &error);
        REQUIRE(ash_world_schedule(s->twin, &command, timing, NULL) == status);
    }
    if (!status) return;
    require_explained(&error);
    REQUIRE(ash_world_hash(s->world) == before);
}

static void step(session *s) {
    for (int ticks = 1 + take_below(&s->from, 16); ticks > 0 && s->ticks_left-- > 0; ticks--)
        REQUIRE(!ash_world_step(s->world) && !ash_world_step(s->twin));
}

static void dig(session *s) {
    const ash_shape shape = take_shape(s->world, &s->from);
    REQUIRE(ash_dig(s->world, shape, NULL, NULL) == ash_dig(s->twin, shape, NULL, NULL));
}

// Near enough to come back to what has been drawn.
static void move_focus(session *s) {
    const float x = (float)take_below(&s->from, 256) - 96,
                y = (float)take_below(&s->from, 256) - 96;
    REQUIRE(!ash_set_focus(s->world, x, y, NULL) && !ash_set_focus(s->twin, x, y, NULL));
}

static void look(session *s) {
    look_at(s->world, &s->from);
}

static void take_snapshot(session *s) {
    const int slot = take_below(&s->from, SLOTS);
    ash_snapshot_destroy(s->snapshots[slot]);
    s->snapshots[slot] = ash_world_snapshot(s->world, NULL);
    s->hashes[slot] = ash_world_hash(s->world);
    s->tables[slot] = s->table;
}

static void restore_snapshot(session *s) {
    const int slot = take_below(&s->from, SLOTS);
    if (!s->snapshots[slot]) return;
    if (s->tables[slot] != s->table) {
        REQUIRE(ash_world_restore(s->world, s->snapshots[slot], NULL) == ASH_ERROR_ARGUMENT);
        return;
    }
    REQUIRE(!ash_world_restore(s->world, s->snapshots[slot], NULL));
    REQUIRE(!ash_world_restore(s->twin, s->snapshots[slot], NULL));
    REQUIRE(ash_world_hash(s->world) == s->hashes[slot]);
}

// Writing and reading the materials of a save takes as long as a hundred commands.
static void reload_twin(session *s) {
    if (take_below(&s->from, 4) < 3) return;
    ash_world_destroy(s->twin);
    s->twin = reload(s->world);
}

// Each is added to the built-in materials.
static const char *const CHANGES[] = {
    "",
    "stone: {health: 20}\nwood: {weight: 3}\noil: {weight: 2}\nsmoke: {inherits: steam}",
    "sand: {inherits: glass}\nsmoke: {inherits: snow}\noil: {inherits: steam}",
    "wall: {inherits: wood}\nfire: {inherits: acid}",
    "stone: {inherits: oil}\nglass: {inherits: wall}\ncoal: {inherits: ice}",
    "wood: {inherits: glass}\nacid: {inherits: lava}\nslime: {inherits: gunpowder}",
};

static const ash_materials *changed_materials(int table) {
    static ash_materials *tables[LENGTH(CHANGES)];
    if (tables[table]) return tables[table];
    ash_error error = {0};
    const char *const text = CHANGES[table];
    tables[table] = ash_materials_create(NULL, NULL);
    require_ok(ash_materials_add_text(tables[table], text, strlen(text), NULL, &error), &error);
    return tables[table];
}

static void recast(session *s) {
    const int table = take_below(&s->from, LENGTH(CHANGES));
    const uint64_t before = ash_world_hash(s->world);
    ash_error error = {0};
    ash_world *const copy = ash_world_recast(s->world, changed_materials(table), &error);
    ash_world *const twin = ash_world_recast(s->twin, changed_materials(table), NULL);
    REQUIRE(!copy == !twin && ash_world_hash(s->world) == before);
    if (!copy) {
        require_explained(&error);
        return;
    }
    ash_world_destroy(s->world);
    ash_world_destroy(s->twin);
    s->world = copy;
    s->twin = twin;
    s->table = table;
}

static void require_replay(const ash_world *world) {
    ash_buffer text;
    ash_error error = {0};
    require_ok(ash_world_write_recording(world, &text, &error), &error);
    ash_scene *const scene = ash_scene_load_text(text.data, text.size, NULL, NULL, NULL, &error);
    ash_world *const replay = scene ? ash_scene_start(scene, NULL, &error) : NULL;
    require_ok(error.status, &error);
    for (int64_t ticks = ash_scene_ticks(scene); ticks > 0; ticks--) ash_world_step(replay);
    REQUIRE(ash_world_hash(replay) == ash_world_hash(world));
    ash_world_destroy(replay);
    ash_scene_destroy(scene);
    ash_buffer_free(&text);
}

static void begin(session *s) {
    static const int sides[] = {64, 47, 65, 33, 40, 48, 130, 17, 1, 2};
    ash_world_def def = ash_default_world_def();
    def.materials = builtin_materials();
    def.width = sides[take_below(&s->from, LENGTH(sides))];
    def.height = sides[take_below(&s->from, LENGTH(sides))];
    def.seed = take_bytes(&s->from, 1);
    def.edges = def.seed % 4 == 3 ? ASH_EDGES_OPEN : ASH_EDGES_WALL;
    def.endless = def.seed % 4 == 1;
    def.generator = def.seed % 16 == 9 ? CHAOS_GENERATOR : NULL;
    def.page_memory = def.seed % 3 ? def.page_memory : 0;
    def.collapse = def.seed % 5;
    def.currents = def.seed % 11;
    def.ambient = def.seed % 13 < 4 ? 0.2f : 1;
    def.record = def.seed % 7 == 1;
    s->world = ash_world_create(&def, NULL);
    def = twin_def(def);
    s->twin = ash_world_create(&def, NULL);
    // Solving the heap of bodies in a filled world takes longer than all the calls.
    if (def.seed % 16 == 2 || def.seed % 16 == 5)
        REQUIRE(!chaos_fill(s->world, def.seed) && !chaos_fill(s->twin, def.seed));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const calls[])(session *) = {
        give_command, give_command, give_command, give_command,  give_command,
        give_command, give_command, give_command, give_command,  step,
        step,         step,         step,         dig,           move_focus,
        look,         look,         look,         take_snapshot, restore_snapshot,
        reload_twin,  recast};
    session s = {.from = {data, data + size}, .ticks_left = 30};
    begin(&s);
    while (s.from.next < s.from.end) {
        calls[take_below(&s.from, LENGTH(calls))](&s);
        REQUIRE(ash_world_hash(s.world) == ash_world_hash(s.twin));
    }
    if (ash_world_get_def(s.world).record) require_replay(s.world);
    ash_world_destroy(s.twin);
    if (size % 4 == 0) {
        play_out(s.world, 4, size % 16 == 0);
    } else {
        ash_world_destroy(s.world);
    }
    for (size_t i = 0; i < SLOTS; i++) ash_snapshot_destroy(s.snapshots[i]);
    return 0;
}
