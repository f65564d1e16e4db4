// Room for the cells of maps, images and packed arrays.
#include "grid/shape.h"
#include "materials/table.h"
#include "scene/loader.h"

#include <inttypes.h>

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

bool ash_load_map(ash_loader *loader, const ash_node *map, ash_legend *legend, ash_shape *stamp) {
    int width, height;
    if (!ash_measure_map(&loader->yaml, loader->scene->materials, map, legend, &width, &height))
        return false;
    ash_material *cells = ash_stamp_allocate(loader, map->line, "the map", width, height, stamp);
    return cells && ash_fill_map(&loader->yaml, map, legend, width, cells);
}
