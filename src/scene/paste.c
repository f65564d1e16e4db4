// The entry {paste: [x, y, width, height], cells: "..."}, which recordings use, and a body's
// `stored`. Each cell is "." for air, or sixteen hexadecimal digits: its fields in order. A cell
// with a `look` goes on with "+" and eight more.
#include "scene/entry.h"

#include <string.h>

enum { CELL_DIGITS = 16, LOOK_DIGITS = 8 };

// Returns what follows the digits, or NULL.
static const char *read_digits(const char *text, int count, uint64_t *bits) {
    static const char digits[] = "0123456789abcdef";
    for (int i = 0; i < count; i++, text++) {
        const char *const digit = *text ? strchr(digits, lower_case(*text)) : NULL;
        if (!digit) return NULL;
        *bits = *bits << 4 | (uint64_t)(digit - digits);
    }
    return text;
}

// Returns what follows the cell, or NULL.
static const char *read_cell(const char *text, ash_stored_cell *cell) {
    if (*text == '.') return text + 1;
    uint64_t bits = 0, look = 0;
    text = read_digits(text, CELL_DIGITS, &bits);
    if (text && *text == '+') text = read_digits(text + 1, LOOK_DIGITS, &look);
    if (!text) return NULL;
    *cell = (ash_stored_cell){(ash_material)(bits >> 48),
                              (int16_t)(uint16_t)(bits >> 32),
                              (uint8_t)(bits >> 24),
                              (uint8_t)(bits >> 16),
                              (uint16_t)bits,
                              (uint32_t)look};
    return text;
}

static bool read_cells(const ash_loader *loader, const char *key, const ash_node *node,
                       ash_command *command) {
    static const char blanks[] = " \t\r\n";
    const ash_yaml *yaml = &loader->yaml;
    const uint64_t count = (uint64_t)command->shape.width * (uint64_t)command->shape.height;
    // Each cell takes a byte of text or more, which bounds the memory by the size of the file.
    const char *text =
        node->kind == NODE_TEXT && count <= (uint64_t)node->count ? node->text : NULL;
    ash_stored_cell *const cells =
        ash_allocate(yaml->allocator, text ? (size_t)count : 0, sizeof *cells);
    if (!cells) return yaml_fail_memory(yaml);
    command->stored = cells;
    for (size_t i = 0; text && i < count; i++) {
        text = read_cell(text + strspn(text, blanks), &cells[i]);
        if (!ash_check_cell(loader, node, cells[i].material)) return false;
    }
    return (text && !text[strspn(text, blanks)]) ||
           ash_yaml_fail(yaml, node->line,
                         "\"%s\" must have %llu cells, each \".\" or %d hexadecimal digits", key,
                         (unsigned long long)count, CELL_DIGITS);
}

static bool read_packed_cells(ash_loader *loader, const char *key, const ash_node *node,
                              ash_command *command) {
    const ash_shape *rect = &command->shape;
    command->stored = ash_load_packed(loader, key, node, rect, sizeof *command->stored);
    for (size_t i = 0; command->stored && i < (size_t)rect->width * (size_t)rect->height; i++)
        if (!ash_check_cell(loader, node, command->stored[i].material)) return false;
    return command->stored;
}

bool ash_read_stored_cells(ash_loader *loader, const char *key, const ash_node *node,
                           ash_command *command) {
    return ash_node_is_packed(node) ? read_packed_cells(loader, key, node, command)
                                    : read_cells(loader, key, node, command);
}
