// Saving snapshots. A writer restores each into a world of its own, which no other thread touches,
// and saves that with the parts that it has kept.
#include "save/journal.h"
#include "save/save.h"

struct ash_save_writer {
    ash_world *world;
    ash_save_parts parts;
    ash_journal journal;
};

ash_save_writer *ash_save_writer_create(const ash_world_def *def, ash_error *error) {
    if (!def) {
        ash_fail(error, ASH_ERROR_ARGUMENT, "a save writer needs a world's definition");
        return NULL;
    }
    ash_world_def own = *def;
    own.threads = 1;
    own.record = false;
    ash_world *const world = ash_world_create_blank(&own, error);
    if (!world) return NULL;
    ash_save_writer *const writer = ash_allocate(&def->allocator, 1, sizeof *writer);
    if (writer) {
        *writer = (ash_save_writer){.world = world, .parts.allocator = def->allocator};
    } else {
        ash_world_destroy(world);
        ash_fail_memory(error);
    }
    return writer;
}

void ash_save_writer_destroy(ash_save_writer *writer) {
    if (!writer) return;
    const ash_allocator allocator = writer->parts.allocator;
    ash_parts_clear(&writer->parts);
    ash_world_destroy(writer->world);
    ash_release(&allocator, writer);
}

static bool is_at(const ash_save_writer *writer, const ash_snapshot *snapshot) {
    return writer->world->last_snapshot == (const ash_block *)snapshot &&
           !writer->world->half_restored;
}

static ash_status go_to(ash_save_writer *writer, const ash_snapshot *snapshot, ash_error *error) {
    if (is_at(writer, snapshot)) return ASH_OK;
    ash_parts_restart(&writer->parts, false);
    return ash_world_restore(writer->world, snapshot, error);
}

bool ash_save_writer_prepare(ash_save_writer *writer, const ash_snapshot *snapshot) {
    if (!writer || !snapshot) return true;
    if (!is_at(writer, snapshot)) return go_to(writer, snapshot, NULL) != ASH_OK;
    return ash_prepare_parts(writer->world, &writer->parts);
}

// Makes all the parts, and the `rest` of the save.
static ash_status pack(ash_save_writer *writer, const ash_snapshot *snapshot, bool keep_journal,
                       ash_buffer *rest, ash_error *error) {
    if (!keep_journal && writer->journal.size) {
        writer->journal = (ash_journal){0};
        ash_parts_restart(&writer->parts, true);
    }
    ash_status status = go_to(writer, snapshot, error);
    if (!status) status = ash_save_in_parts(writer->world, &writer->parts, rest, error);
    if (status) ash_parts_clear(&writer->parts);
    return status;
}

static ash_status join(const ash_buffer *rest, const ash_save_parts *parts, ash_buffer *save,
                       ash_error *error) {
    const size_t size = (size_t)load_little((const uint8_t *)rest->data + LENGTH_AT, WORD);
    char *next = ash_allocate(&parts->allocator, size + 1, 1);
    if (!next) return ash_fail_memory(error);
    *save = (ash_buffer){next, size, parts->allocator};
    size_t at = 0;
    for (size_t i = 0; i < parts->now.count; i++) {
        const ash_save_part *part = &parts->now.items[i];
        memcpy(next, rest->data + at, part->at - at);
        next += part->at - at;
        memcpy(next, part->bytes, part->size);
        next += part->size;
        at = part->at;
    }
    memcpy(next, rest->data + at, rest->size - at);
    return ASH_OK;
}

ash_status ash_save_writer_write(ash_save_writer *writer, const ash_snapshot *snapshot,
                                 ash_buffer *save, ash_error *error) {
    if (save) *save = (ash_buffer){0};
    if (!writer || !snapshot || !save)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "the writer, the snapshot or the buffer is missing");
    ash_buffer rest = {0};
    ash_status status = pack(writer, snapshot, false, &rest, error);
    if (!status) status = join(&rest, &writer->parts, save, error);
    ash_buffer_free(&rest);
    return status;
}

ash_status ash_save_writer_write_file(ash_save_writer *writer, const ash_snapshot *snapshot,
                                      const char *path, ash_error *error) {
    if (!writer || !snapshot || !path)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "the writer, the snapshot or the path is missing");
    FILE *const file = ash_journal_reopen(&writer->journal, path);
    ash_buffer rest = {0};
    ash_status status = pack(writer, snapshot, file != NULL, &rest, error);
    if (!status) {
        status = ash_journal_write(&writer->journal, file, path, &rest, &writer->parts, error);
    } else if (file) {
        fclose(file);
    }
    if (status) ash_parts_clear(&writer->parts);
    ash_buffer_free(&rest);
    return status;
}
