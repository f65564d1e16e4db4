// Reading a save's sections.
#include "materials/files.h"
#include "save/save.h"
#include "world/settings.h"

static void open_one(ash_opener *opener, const char *tag, const ash_record *record, void *item) {
    ash_unpack_begin(opener->in, tag);
    ash_open_layout(opener, record);
    ash_open_item(opener, item);
    ash_unpack_end(opener->in);
}

// A save may not refer to other files, so any that its materials name is not found.
static const void *no_file(const char *path, size_t *size, void *context) {
    (void)path, (void)size, (void)context;
    return NULL;
}

static ash_materials *parse_materials(ash_unpacker *in, const char *text, size_t size) {
    ash_error cause;
    const ash_folder nowhere = {
        .path = "", .files = {no_file, NULL}, .read_picture = ash_read_picture};
    ash_yaml yaml = {
        .name = "its materials", .allocator = &in->allocator, .error = &cause, .folder = &nowhere};
    ash_materials *const materials =
        ash_yaml_parse(&yaml, text, size) ? ash_materials_from_node(&yaml, &yaml.root) : NULL;
    ash_yaml_free(&yaml);
    if (!materials) ash_unpack_fail(in, &cause);
    return materials;
}

// A text of any length, with a zero after it. The caller releases it, after a failure too.
static char *open_long_text(ash_unpacker *in, size_t *size) {
    const uint64_t length = ash_unpack_number(in);
    if (length > ASH_MAX_FILE_SIZE) ash_unpack_refuse(in, "a text is too long");
    if (!ash_unpack_charge(in, length, CHARGE_FOR_A_TEXT_BYTE)) return NULL;
    *size = (size_t)length;
    char *const text = ash_allocate(&in->allocator, *size + 1, 1);
    if (!text) ash_unpack_fail_memory(in);
    if (text) ash_unpack_bytes(in, text, *size);
    return text;
}

static char *open_generator(ash_unpacker *in) {
    if (!ash_unpack_has(in, "GENR")) return NULL;
    ash_unpack_begin(in, "GENR");
    char *const text = open_long_text(in, &(size_t){0});
    ash_unpack_end(in);
    return text;
}

static ash_materials *open_materials(ash_opener *opener) {
    ash_unpacker *const in = opener->in;
    ash_unpack_begin(in, "MATS");
    size_t size = 0;
    char *const text = open_long_text(in, &size);
    ash_materials *const materials = unpack_ok(in) ? parse_materials(in, text, size) : NULL;
    ash_release(&in->allocator, text);
    if (!materials) return NULL;
    opener->materials = materials;
    ash_open_cell_key(opener);
    ash_unpack_end(in);
    return materials;
}

// An empty world as the save defines it.
static ash_world *open_definition(ash_opener *opener, ash_world_def def) {
    ash_unpacker *const in = opener->in;
    const ash_world_def defaults = ash_default_world_def();
    ash_copy_settings(&def, &defaults); // For the settings that the save lacks.
    def.width = def.height = 0;
    def.record = false;
    open_one(opener, "HEAD", &ash_def_record, &def);
    if (!def.width || !def.height) ash_unpack_refuse(in, "the world has no size");
    if (def.endless && def.edges) ash_unpack_refuse(in, "the world is endless, and has open edges");
    ash_materials *const materials = open_materials(opener);
    def.materials = materials;
    char *const generator = open_generator(in);
    def.generator = generator;
    // All of the file's part has been checked but the generator, whose errors have a line.
    ash_error cause = {0};
    ash_world *const world = unpack_ok(in) ? ash_world_create_blank(&def, &cause) : NULL;
    if (cause.line || cause.status == ASH_ERROR_FORMAT) ash_unpack_fail(in, &cause);
    if (unpack_ok(in)) in->error = cause;
    ash_release(&in->allocator, generator);
    ash_materials_destroy(materials);
    opener->world = world;
    opener->materials = world ? world->materials : NULL;
    return world;
}

static void open_command(ash_opener *opener, ash_world *world) {
    ash_unpacker *const in = opener->in;
    ash_timed_command timed = {.command = ash_default_command(ASH_COMMAND_DRAW, (ash_shape){0})};
    ash_open_item(opener, &timed);
    ash_error cause;
    if (unpack_ok(in) && ash_world_schedule_timed(world, timed, &cause))
        ash_unpack_fail(in, &cause);
    EACH_MEMBER(member, &ash_timed_command_record) {
        if (member_has_items(member))
            ash_release(&in->allocator, member_list(member, &timed).items);
    }
}

static void open_schedule(ash_opener *opener, ash_world *world) {
    ash_unpacker *const in = opener->in;
    ash_unpack_begin(in, "PLAN");
    ash_open_layout(opener, &ash_timed_command_record);
    uint64_t count = ash_unpack_number(in);
    if (unpack_ok(in)) ash_unpack_charge(in, count, opener->columns[0].charge);
    while (unpack_ok(in) && count-- > 0) open_command(opener, world);
    ash_unpack_end(in);
}

static void open_content(ash_opener *opener, ash_world *world) {
    open_one(opener, "STAT", &ash_world_record, world);
    ash_unpack_begin(opener->in, "GRID");
    ash_open_grid(opener, &world->grid);
    ash_unpack_end(opener->in);
    ash_open_finish(opener->in, world);
    open_schedule(opener, world);
    if (world->def.endless) ash_open_pages(opener, world);
}

ash_world *ash_save_open(const void *save, size_t size, const char *name, const ash_world_def *def,
                         ash_error *error) {
    const ash_world_def how = def ? *def : ash_default_world_def();
    ash_opener *const opener = ash_allocate(&how.allocator, 1, sizeof *opener);
    if (!opener || !(opener->in = ash_unpack_start(save, size, name, &how.allocator))) {
        ash_release(&how.allocator, opener);
        ash_fail_memory(error);
        return NULL;
    }
    ash_world *const world = open_definition(opener, how);
    if (world) open_content(opener, world);
    ash_status status = ash_unpack_finish(opener->in, error);
    ash_release(&how.allocator, opener);
    if (!status && how.record) status = ash_world_start_recording(world, error);
    if (!status) return world;
    ash_world_destroy(world);
    return NULL;
}

ash_world *ash_world_load(const void *save, size_t size, const ash_world_def *def,
                          ash_error *error) {
    if (save || !size) return ash_save_open(save, size, "save", def, error);
    ash_fail(error, ASH_ERROR_ARGUMENT, "the save is NULL");
    return NULL;
}

ash_world *ash_world_load_file(const char *path, const ash_world_def *def, ash_error *error) {
    if (!path) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "the save's path is NULL");
        return NULL;
    }
    const ash_allocator *allocator = def ? &def->allocator : NULL;
    ash_bytes bytes = {0};
    ash_world *const world = ash_read_file(allocator, path, &bytes, error)
                                 ? NULL
                                 : ash_save_open(bytes.items, bytes.count, path, def, error);
    ash_release(allocator, bytes.items);
    return world;
}
