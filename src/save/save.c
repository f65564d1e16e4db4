// Writing a save's sections.
#include "save/save.h"

#include "materials/files.h"

void ash_buffer_free(ash_buffer *buffer) {
    if (!buffer) return;
    ash_release(&buffer->allocator, buffer->data);
    *buffer = (ash_buffer){0};
}

static void save_one(const ash_saver *saver, const char *tag, const ash_record *record,
                     const void *item) {
    ash_pack_begin(saver->out, tag, false);
    ash_save_layout(saver, record);
    ash_save_item(saver, record, item);
    ash_pack_end(saver->out);
}

// A writer's materials never change.
static uint64_t hash_materials(void *saver) {
    (void)saver;
    return PART_OF_MATERIALS;
}

static void write_materials(void *context) {
    const ash_saver *saver = context;
    ash_packer *const out = saver->out;
    ash_text text = {.allocator = &out->allocator};
    ash_materials_write(saver->materials, "", &text);
    if (text.out_of_memory) out->status = ASH_ERROR_MEMORY;
    if (text.bytes.count > ASH_MAX_FILE_SIZE) *saver->unloadable = "materials";
    ash_pack_number(out, text.bytes.count);
    ash_pack_bytes(out, text.bytes.items, text.bytes.count);
    ash_save_cell_key(saver);
    out->memory += (uint64_t)text.bytes.count * CHARGE_FOR_A_TEXT_BYTE;
    ash_release(&out->allocator, text.bytes.items);
}

static void save_materials(ash_saver *saver) {
    ash_pack_begin(saver->out, "MATS", false);
    ash_pack_part(saver->out, (ash_part_source){hash_materials, write_materials, saver, false});
    ash_pack_end(saver->out);
}

static void save_generator(ash_packer *out, const char *text) {
    if (!text) return;
    ash_pack_begin(out, "GENR", false);
    ash_pack_text(out, text);
    ash_pack_end(out);
    out->memory += (uint64_t)strlen(text) * CHARGE_FOR_A_TEXT_BYTE;
}

static void save_schedule(const ash_saver *saver, const ash_schedule *schedule) {
    ash_pack_begin(saver->out, "PLAN", false);
    ash_save_layout(saver, &ash_timed_command_record);
    ash_pack_number(saver->out, schedule->heap.count);
    saver->out->memory +=
        (uint64_t)schedule->heap.count * ash_record_charge(&ash_timed_command_record);
    ash_timed_command timed;
    for (size_t at = 0; ash_schedule_next(schedule, &at, &timed);)
        ash_save_item(saver, &ash_timed_command_record, &timed);
    ash_pack_end(saver->out);
}

static ash_status save_sections(const ash_world *world, ash_save_parts *parts, ash_buffer *save,
                                const char **unloadable, ash_error *error) {
    ash_saver saver = {ash_pack_start(&world->def.allocator), world->materials, unloadable};
    if (!saver.out) return ash_fail_memory(error);
    saver.out->parts = parts;
    if (parts) parts->passed = 0;
    const bool whole = !parts || !parts->preparing; // Or else only the sections that have parts.
    if (whole) save_one(&saver, "HEAD", &ash_def_record, &world->def);
    save_materials(&saver);
    if (whole) save_generator(saver.out, world->def.generator);
    if (whole) save_one(&saver, "STAT", &ash_world_record, world);
    ash_pack_begin(saver.out, "GRID", true);
    ash_save_grid(&saver, &world->grid);
    ash_pack_end(saver.out);
    if (whole) save_schedule(&saver, &world->schedule);
    const ash_status unread =
        world->def.endless ? ash_save_pages(&saver, world->pages, error) : ASH_OK;
    const ash_status status = ash_pack_finish(saver.out, save, unread ? NULL : error);
    if (unread && !status) ash_buffer_free(save);
    return unread ? unread : status;
}

ash_status ash_save_unchecked(const ash_world *world, ash_buffer *save, ash_error *error) {
    return save_sections(world, NULL, save, &(const char *){NULL}, error);
}

// After a failure the parts are dropped, so that writing the save meets it again and reports it.
bool ash_prepare_parts(const ash_world *world, ash_save_parts *parts) {
    const char *unloadable = NULL;
    ash_buffer rest = {0};
    parts->preparing = true;
    parts->work_left = WORK_TO_PACK_A_PART;
    const bool failed = save_sections(world, parts, &rest, &unloadable, NULL) || unloadable;
    parts->preparing = false;
    ash_buffer_free(&rest);
    if (failed) ash_parts_clear(parts);
    return failed || parts->work_left > 0;
}

ash_status ash_save_in_parts(const ash_world *world, ash_save_parts *parts, ash_buffer *save,
                             ash_error *error) {
    if (!ash_world_is_consistent(world))
        return ash_fail(error, ASH_ERROR_MEMORY,
                        "the world was left half changed when memory ran out; step it or restore a "
                        "snapshot, and save again");
    const char *unloadable = NULL;
    const ash_status status = save_sections(world, parts, save, &unloadable, error);
    if (status || !unloadable) return status;
    ash_buffer_free(save);
    return ash_fail(error, ASH_ERROR_LIMIT, "the world's \"%s\" is past what a save can hold",
                    unloadable);
}

ash_status ash_world_save(const ash_world *world, ash_buffer *save, ash_error *error) {
    if (save) *save = (ash_buffer){0};
    if (!world || !save)
        return ash_fail(error, ASH_ERROR_ARGUMENT, "the world or the buffer is missing");
    return ash_save_in_parts(world, NULL, save, error);
}

ash_status ash_write_world_file(const ash_world *world, ash_world_writer *write, const char *path,
                                ash_error *error) {
    if (!path) return ash_fail(error, ASH_ERROR_ARGUMENT, "the path is NULL");
    ash_buffer bytes;
    ash_status status = write(world, &bytes, error);
    if (!status) status = ash_replace_file(path, bytes.data, bytes.size, error);
    ash_buffer_free(&bytes);
    return status;
}

ash_status ash_world_save_file(const ash_world *world, const char *path, ash_error *error) {
    return ash_write_world_file(world, ash_world_save, path, error);
}
