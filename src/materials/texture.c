// Tiling textures. A file gives one as a PNG's path or as rows of colors, and it is always written
// as rows, so that a save needs no other file.
#include "base/picture.h"
#include "materials/definitions.h"
#include "materials/files.h"

#include <string.h>

typedef struct texture_reader {
    const ash_yaml *yaml;
    ash_materials *materials;
    ash_texture *texture;
    int line;
} texture_reader;

static ash_color *texel_at(const texture_reader *r, int x, int y) {
    return &r->materials->defs->texels
                .items[r->texture->first + (size_t)(y * r->texture->width + x)];
}

static bool fail_total(const ash_yaml *yaml, int line) {
    return ash_yaml_fail_limit(yaml, line, "the textures have over %d pixels in all", MAX_TEXELS);
}

static bool begin_texture(void *context, int64_t width, int64_t height) {
    const texture_reader *r = context;
    ash_definitions *const defs = r->materials->defs;
    if (width < 1 || height < 1 || width > ASH_MAX_TEXTURE_SIDE || height > ASH_MAX_TEXTURE_SIDE)
        return ash_yaml_fail_limit(r->yaml, r->line,
                                   "a \"texture\" has sides from 1 to %d, not %lldx%lld",
                                   ASH_MAX_TEXTURE_SIDE, (long long)width, (long long)height);
    const size_t size = (size_t)(width * height);
    // The texels of a replaced texture are never freed, so they are reused if the new one fits.
    const ash_texture old = *r->texture;
    *r->texture = (ash_texture){old.first, (int)width, (int)height};
    if (size <= (size_t)old.width * (size_t)old.height) return true;
    if (defs->texels.count + size > 4 * (size_t)MAX_TEXELS) return fail_total(r->yaml, r->line);
    if (!ASH_RESERVE(&r->materials->allocator, &defs->texels, size))
        return yaml_fail_memory(r->yaml);
    r->texture->first = (uint32_t)defs->texels.count;
    defs->texels.count += size;
    return true;
}

static bool place_pixels(void *context, const ash_color *pixels, int y, int first, int step) {
    const texture_reader *r = context;
    for (int x = first; x < r->texture->width; x += step) *texel_at(r, x, y) = *pixels++;
    return true;
}

static bool read_rows(texture_reader *r, const ash_form *form, const ash_key *key,
                      const ash_node *rows) {
    if (!begin_texture(r, rows->count ? node_item_count(node_item(rows, 0)) : 0, rows->count))
        return false;
    for (int y = 0; y < rows->count; y++) {
        const ash_node *row = node_item(rows, y);
        if (node_item_count(row) != r->texture->width)
            return ash_yaml_fail(r->yaml, row->line,
                                 "this row of \"texture\" has %d colors, and the first has %d",
                                 node_item_count(row), r->texture->width);
        for (int x = 0; x < r->texture->width; x++)
            if (!ash_read_color(form, key, node_item(row, x), texel_at(r, x, y))) return false;
    }
    return true;
}

bool ash_read_texture(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    texture_reader r = {form->yaml, form->context, field, node->line};
    bool wanted = true;
    if (node->kind == NODE_LIST) return read_rows(&r, form, key, node);
    if (ash_node_is_bool(node, &wanted) ? wanted : !node->text[0])
        return ash_fail_value(form->yaml, key->name, node,
                              "the path of a PNG image, rows of colors, or false");
    if (!wanted) {
        *r.texture = (ash_texture){0};
        return true;
    }
    const ash_folder *folder = form->yaml->folder;
    if (!folder) return yaml_fail_no_folder(form->yaml, key->name, node);
    return folder->read_picture(form->yaml, key->name, node,
                                (ash_picture_sink){begin_texture, place_pixels, &r});
}

bool ash_resolve_textures(const ash_material_file *file) {
    size_t total = 0;
    for (int i = 0; i < file->materials->count; i++) {
        ash_material_entry *const entry = file_entry(file, i);
        ash_texture *const texture = &entry->resolved.texture;
        if (entry->resolved.phase != ASH_SOLID) {
            if (entry->own.texture.width)
                return ash_fail_material(file, i, "texture",
                                         "is not a solid, so it cannot have a \"texture\"");
            *texture = (ash_texture){0};
        }
        total += (size_t)texture->width * (size_t)texture->height;
    }
    return total <= MAX_TEXELS || fail_total(file->yaml, file->root->line);
}

// Sets it as a file would, so that the materials that inherit from this one get it too.
static bool set_in_draft(ash_materials *draft, ash_material material, int width, int height,
                         const ash_color *pixels, ash_error *error) {
    const ash_yaml nothing = {
        .name = "texture", .allocator = &draft->allocator, .error = error, .root.text = ""};
    ash_material_entry *const entry = &draft->defs->entries.items[material];
    texture_reader r = {&nothing, draft, &entry->own.texture, 0};
    entry->added = true;
    memset(&entry->given.texture, 1, sizeof entry->given.texture);
    if (!pixels) {
        *r.texture = (ash_texture){0};
    } else if (begin_texture(&r, width, height)) {
        memcpy(texel_at(&r, 0, 0), pixels, (size_t)width * (size_t)height * sizeof *pixels);
    } else {
        return false;
    }
    return ash_draft_add_node(draft, &nothing, &nothing.root);
}

ash_status ash_materials_set_texture(ash_materials *materials, ash_material material, int width,
                                     int height, const ash_color *pixels, ash_error *error) {
    const char *const name = ash_materials_name(materials, material);
    if (!name) return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no material %d", material);
    if (ash_materials_info(materials, material).phase != ASH_SOLID)
        return ash_fail(error, ASH_ERROR_ARGUMENT,
                        "only a solid takes a texture, and \"%s\" is not one", name);
    ash_error unseen;
    if (!error) error = &unseen;
    ash_materials *const draft = ash_materials_draft(materials, error);
    const bool set = draft && set_in_draft(draft, material, width, height, pixels, error);
    return ash_materials_adopt(materials, draft, set, error);
}
