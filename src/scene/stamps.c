// What maps and images share: their legends, and room for their cells.
#include "grid/shape.h"
#include "materials/files.h"
#include "materials/table.h"
#include "scene/loader.h"

#include <inttypes.h>

bool ash_legend_read(const ash_loader *loader, ash_legend *legend, ash_mark_reader *read_mark) {
    const ash_yaml *yaml = &loader->yaml;
    const ash_node *node = legend->node;
    if (!node) return true;
    if (node->kind != NODE_MAPPING) {
        return ash_fail_value(yaml, "legend", node,
                              "a mapping to materials, with each key that has a # in quotes");
    }
    legend->materials = ash_allocate(yaml->allocator, (size_t)node->count, sizeof(ash_material));
    if (!legend->materials) return yaml_fail_memory(yaml);
    for (int i = 0; i < node->count; i++) {
        const ash_node *key = node_key(node, i), *name = node_value(node, i);
        uint32_t mark;
        if (!read_mark(yaml, key, &mark)) return false;
        const int first = ash_map_get(&legend->places, mark);
        if (first >= 0) return ash_fail_duplicate(yaml, key, node_key(node, first)->line);
        if (!ash_map_put(yaml->allocator, &legend->places, mark, i)) return yaml_fail_memory(yaml);

        legend->materials[i] = ASH_NO_MATERIAL;
        const bool leaves_cell = name->count > 0 && ash_node_is_null(name);
        if (!leaves_cell && !ash_materials_read_name(loader->scene->materials, yaml, key->text,
                                                     name, &legend->materials[i])) {
            return false;
        }
    }
    return true;
}

void ash_legend_free(const ash_loader *loader, ash_legend *legend) {
    ash_release(loader->yaml.allocator, legend->places.items);
    ash_release(loader->yaml.allocator, legend->materials);
}

static bool count_cells(ash_loader *loader, int line, const char *what, int64_t width,
                        int64_t height) {
    if (width > ASH_MAX_WORLD_SIDE || height > ASH_MAX_WORLD_SIDE)
        return ash_yaml_fail_limit(&loader->yaml, line,
                                   "%s is %" PRId64 "x%" PRId64 ", past the limit of %d on a side",
                                   what, width, height, ASH_MAX_WORLD_SIDE);
    loader->stamp_cells += width * height;
    return loader->stamp_cells <= MAX_STAMP_CELLS ||
           ash_yaml_fail_limit(&loader->yaml, line,
                               "with %s, the maps and images pass the limit of %d cells", what,
                               MAX_STAMP_CELLS);
}

void *ash_load_packed(ash_loader *loader, const char *key, const ash_node *node,
                      const ash_shape *shape, size_t item_size) {
    if (!count_cells(loader, node->line, ash_quote(key).text, shape->width, shape->height))
        return NULL;
    return ash_read_packed(&loader->yaml, key, node, (size_t)shape->width * (size_t)shape->height,
                           item_size);
}

bool ash_check_cell(const ash_loader *loader, const ash_node *cells, ash_material material) {
    return material_or_air(material) < loader->scene->materials->count ||
           ash_yaml_fail(&loader->yaml, cells->line, "\"cells\" has material %d, and there is none",
                         material);
}

ash_material *ash_stamp_allocate(ash_loader *loader, int line, const char *what, int64_t width,
                                 int64_t height, ash_shape *stamp) {
    if (!count_cells(loader, line, what, width, height)) return NULL;
    ash_material *cells =
        ash_allocate(loader->yaml.allocator, (size_t)(width * height), sizeof *cells);
    if (!cells) yaml_fail_memory(&loader->yaml);
    stamp->width = (int)width;
    stamp->height = (int)height;
    stamp->cells = cells;
    return cells;
}
