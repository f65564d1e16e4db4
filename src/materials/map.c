#include "materials/map.h"

#include "base/numbers.h"
#include "materials/files.h"

#include <string.h>

bool ash_legend_read(const ash_yaml *yaml, const ash_materials *materials, ash_legend *legend,
                     ash_mark_reader *read_mark) {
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
        if (!leaves_cell &&
            !ash_materials_read_name(materials, yaml, key->text, name, &legend->materials[i])) {
            return false;
        }
    }
    return true;
}

void ash_legend_free(const ash_yaml *yaml, ash_legend *legend) {
    ash_release(yaml->allocator, legend->places.items);
    ash_release(yaml->allocator, legend->materials);
}

static bool read_character(const ash_yaml *yaml, const ash_node *key, uint32_t *mark) {
    const char *rest = key->text;
    *mark = *rest ? ash_take_code_point(&rest) : 0;
    return (*mark && !*rest) ||
           ash_yaml_fail(yaml, key->line, "a map's legend has one character for each key, not %s",
                         ash_quote(key->text).text);
}

// Goes through a map's rows.
typedef struct row {
    const ash_node *map;
    int item, line;
    const char *start, *end; // NULL before the first row of an item.
} row;

static bool next_row(row *r) {
    if (r->end && r->end[0] && r->end[1]) {
        r->start = r->end + 1;
        r->line += node_item(r->map, r->item)->style == TEXT_BLOCK;
    } else {
        r->item += r->end != NULL;
        if (r->item == node_item_count(r->map)) return false;
        const ash_node *text = node_item(r->map, r->item);
        r->start = text->text;
        r->line = text->line + (text->style == TEXT_BLOCK);
    }
    r->end = r->start + strcspn(r->start, "\n");
    return true;
}

static int count_characters(const row *r) {
    int count = 0;
    for (const char *c = r->start; c < r->end; c++) count += !is_utf8_continuation(*c);
    return count;
}

static bool fail_character(const ash_yaml *yaml, const row *r, int x, const char *start,
                           const char *end) {
    if (*start == '\t')
        return ash_yaml_fail(yaml, r->line, "the map has a tab in column %d", x + 1);
    return ash_yaml_fail(yaml, r->line, "\"%.*s\" in column %d of the map is not in its legend%s",
                         (int)(end - start), start, x + 1,
                         *start == '#' ? ", where it needs quotes" : "");
}

// The mark 0 is what lies past the end of a short row.
static bool find_mark(const ash_legend *legend, uint32_t mark, ash_material *material) {
    const bool blank =
        !mark || ((mark == '.' || mark == ' ') && ash_map_get(&legend->places, mark) < 0);
    *material = ASH_NO_MATERIAL;
    return blank || legend_find(legend, mark, material);
}

static bool fill_row(const ash_yaml *yaml, const ash_legend *legend, const row *r, int width,
                     ash_material *cells) {
    const char *text = r->start;
    const char *end = r->end;
    while (end > text && end[-1] == '\t') end--;
    uint32_t known = 0;
    ash_material material = ASH_NO_MATERIAL;
    for (int x = 0; x < width; x++) {
        const char *start = text;
        const uint32_t mark = text < end ? ash_take_code_point(&text) : 0;
        if (mark != known && !find_mark(legend, known = mark, &material))
            return fail_character(yaml, r, x, start, text);
        cells[x] = material;
    }
    return true;
}

static bool check_rows(const ash_yaml *yaml, const ash_node *map) {
    for (int i = 0; i < node_item_count(map); i++) {
        const ash_node *text = node_item(map, i);
        if (text->kind != NODE_TEXT || (text->count == 0 && text->style == TEXT_PLAIN)) {
            return ash_fail_value(yaml, "map", text, "rows of characters, after \"map: |\"");
        }
        if (text->style == TEXT_FOLDED) {
            return ash_yaml_fail(yaml, text->line,
                                 "YAML has joined the rows of this map; start it with \"map: |\"");
        }
    }
    return true;
}

bool ash_measure_map(const ash_yaml *yaml, const ash_materials *materials, const ash_node *map,
                     ash_legend *legend, int *width, int *height) {
    if (!check_rows(yaml, map) || !ash_legend_read(yaml, materials, legend, read_character))
        return false;
    *width = *height = 0;
    for (row r = {.map = map}; next_row(&r); ++*height)
        *width = max_int(*width, count_characters(&r));
    return true;
}

bool ash_fill_map(const ash_yaml *yaml, const ash_node *map, const ash_legend *legend, int width,
                  ash_material *cells) {
    for (row r = {.map = map}; next_row(&r); cells += width) {
        if (!fill_row(yaml, legend, &r, width, cells)) return false;
    }
    return true;
}
