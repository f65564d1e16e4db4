// A recording as a scene file.
#include "materials/files.h"
#include "save/save.h"
#include "scene/base64.h"
#include "scene/loader.h"
#include "scene/writer.h"
#include "world/recording.h"
#include "world/settings.h"
#include "world/snapshot.h"

#include <inttypes.h>

// The materials are left out if they are the built-in ones.
static void write_materials(ash_text *text, const ash_materials *materials) {
    ash_text own = {.allocator = text->allocator}, usual = own;
    ash_materials *const builtin = ash_materials_create(text->allocator, NULL);
    ash_materials_write(materials, "  ", &own);
    if (builtin) ash_materials_write(builtin, "  ", &usual);
    if (!builtin || own.out_of_memory || usual.out_of_memory) {
        text->out_of_memory = true;
    } else if (strcmp(own.bytes.items, usual.bytes.items) != 0) {
        ash_emit(text, "all_materials:\n");
        ash_emit_bytes(text, own.bytes.items, own.bytes.count);
    }
    ash_materials_destroy(builtin);
    ash_release(text->allocator, own.bytes.items);
    ash_release(text->allocator, usual.bytes.items);
}

static void write_definition(ash_text *text, const ash_world_def *def) {
    ash_emit(text, "size: [%d, %d]\n", def->width, def->height);
    EACH_SETTING(setting) {
        const ash_key key = ash_setting_key(setting, 0);
        ash_emit(text, "%s: ", key.name);
        ash_emit_value(text, &key, member_place(setting, def));
        ash_emit(text, "\n");
    }
    if (def->generator) ash_emit(text, "generator: %s\n", def->generator);
    write_materials(text, def->materials);
}

static ash_status write_save(ash_text *text, ash_world_def def, const ash_snapshot *start,
                             ash_error *error) {
    def.threads = 1;
    def.record = false;
    ash_world *const then = ash_world_create_blank(&def, error);
    if (!then) return ASH_ERROR_MEMORY;
    ash_buffer save = {0};
    ash_status status = ash_world_restore_unchecked(then, start, error);
    if (!status) status = ash_world_save(then, &save, error);
    ash_world_destroy(then);
    ash_emit(text, "save_base64: |\n");
    ash_emit_base64(text, "  ", save.data, save.size);
    ash_buffer_free(&save);
    return status;
}

// An upper bound on the cells of a command that loading counts against MAX_STAMP_CELLS.
static uint64_t count_cells(const ash_block *kept) {
    const ash_timed_command timed = ash_timed_command_unpack(kept);
    uint64_t count = 0;
    EACH_MEMBER(member, &ash_timed_command_record) {
        if (member_has_items(member)) count += member_list(member, &timed).count;
    }
    return count;
}

static ash_status fail_too_long(ash_error *error, int limit, const char *unit) {
    return ash_fail(error, ASH_ERROR_LIMIT,
                    "the recording passes a scene file's limit of %d %s; save the world, or start "
                    "a new recording from here",
                    limit, unit);
}

// The chain runs from the newest link back, so the commands are gathered first.
static void write_entries(ash_text *text, const ash_world *world, size_t count, int64_t start) {
    const void **const commands = ash_allocate(text->allocator, count, sizeof *commands);
    text->out_of_memory |= !commands;
    if (!commands) return;
    const ash_block *link = world->recording;
    for (size_t i = count; i-- > 0; link = link->children[LINK_BEFORE])
        commands[i] = link->children[LINK_CONTENT];
    ash_emit(text, "draw:\n");
    for (size_t i = 0; i < count && text->bytes.count <= ASH_MAX_FILE_SIZE; i++) {
        ash_emit(text, "  - ");
        const ash_timed_command timed = ash_timed_command_unpack(commands[i]);
        ash_write_entry(text, world->materials, &timed, start);
        ash_emit(text, "\n");
    }
    ash_release(text->allocator, commands);
}

static ash_status write_scene(ash_text *text, const ash_world *world, ash_error *error) {
    size_t count = 0;
    const ash_block *first = world->recording;
    uint64_t cells = 0;
    for (; first->children[LINK_BEFORE]; first = first->children[LINK_BEFORE], count++)
        cells += count_cells(first->children[LINK_CONTENT]);
    if (cells > MAX_STAMP_CELLS)
        return fail_too_long(error, MAX_STAMP_CELLS, "cells in stamps and pastes");
    const ash_snapshot *start = (const ash_snapshot *)first->children[LINK_CONTENT];
    const int64_t start_tick = ash_snapshot_tick(start);
    ash_emit(text, "# Ashfall %s gives the hash %016" PRIx64 " at the end.\n", ash_version(),
             ash_world_hash(world));
    ash_emit(text, "recorded: true\nticks: %" PRId64 "\n", world->tick - start_tick);
    if (!start) write_definition(text, &world->def);
    write_entries(text, world, count, start_tick);
    const ash_status status = start ? write_save(text, world->def, start, error) : ASH_OK;
    if (status) return status;
    if (text->bytes.count > ASH_MAX_FILE_SIZE) return fail_too_long(error, ASH_MAX_FILE_MIB, "MiB");
    return text->out_of_memory ? ash_fail_memory(error) : ASH_OK;
}

ash_status ash_world_write_recording(const ash_world *world, ash_buffer *scene, ash_error *error) {
    if (scene) *scene = (ash_buffer){0};
    if (!world || !scene)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the world or the buffer is missing");
    if (!world->recording) return ash_fail(error, ASH_ERROR_ARGUMENT, "the world is not recording");
    ash_text text = {.allocator = &world->def.allocator};
    const ash_status status = write_scene(&text, world, error);
    *scene = (ash_buffer){text.bytes.items, text.bytes.count, world->def.allocator};
    if (status) ash_buffer_free(scene);
    return status;
}

ash_status ash_world_write_recording_file(const ash_world *world, const char *path,
                                          ash_error *error) {
    return ash_write_world_file(world, ash_world_write_recording, path, error);
}
