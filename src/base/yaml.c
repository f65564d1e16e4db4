#include "base/yaml.h"

#include "base/file.h"
#include "base/map.h"
#include "base/surrogates.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <yaml.h>

// The tree is allocated from an arena: a list of blocks that are released together.
typedef struct ash_yaml_block {
    struct ash_yaml_block *previous;
    size_t used, capacity;
    uint64_t room[]; // In words, so that nodes are aligned.
} block;

enum { BLOCK_WORDS = 4096, MAX_DIRECTIVES = 64 };

// How large a value is with its aliases written out.
typedef struct extent {
    size_t values, bytes;
    int depth;
} extent;

typedef struct anchor {
    ash_node node;
    extent extent;
} anchor;

typedef struct builder {
    ash_yaml *yaml;
    const char *text;
    char *masked; // What libyaml reads in place of `text`, if that has surrogate pairs.
    size_t size, bytes_read;
    yaml_parser_t parser;
    yaml_event_t event;
    ASH_ARRAY(ash_node) open_items; // The items of the lists and mappings that are still open.
    ASH_ARRAY(anchor) anchors;
    ash_map anchor_names;
    size_t values, bytes;
    int bracket_line;           // Where the outermost open "[" or "{" is; 0 if there is none.
    size_t previous_column;     // The previous event's column: for a value, its key's.
    size_t cursor, cursor_line; // A line's offset in `text`, and its number. They only grow.
} builder;

static void fail_with(const ash_yaml *yaml, ash_status status, int line, const char *format,
                      va_list arguments) {
    char cause[sizeof yaml->error->message];
    vsnprintf(cause, sizeof cause, format, arguments);
    ash_fail_at(yaml->error, status, yaml->name, line, "%s", cause);
}

bool ash_yaml_fail(const ash_yaml *yaml, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_with(yaml, ASH_ERROR_FORMAT, line, format, arguments);
    va_end(arguments);
    return false;
}

bool ash_yaml_fail_limit(const ash_yaml *yaml, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail_with(yaml, ASH_ERROR_LIMIT, line, format, arguments);
    va_end(arguments);
    return false;
}

// Copies bytes into the arena, with a zero after them.
static const void *arena_copy(ash_yaml *yaml, const void *bytes, size_t size) {
    const size_t words = size / sizeof(uint64_t) + 1;
    if (!yaml->blocks || yaml->blocks->used + words > yaml->blocks->capacity) {
        const size_t capacity = words > BLOCK_WORDS ? words : BLOCK_WORDS;
        block *next = ash_allocate(yaml->allocator, 1, sizeof(block) + capacity * sizeof(uint64_t));
        if (!next) return NULL;
        next->previous = yaml->blocks;
        next->capacity = capacity;
        yaml->blocks = next;
    }
    void *copy = yaml->blocks->room + yaml->blocks->used;
    yaml->blocks->used += words;
    return size ? memcpy(copy, bytes, size) : copy;
}

static int line_at(yaml_mark_t mark) {
    return (int)mark.line + 1;
}

// Whether a color or a legend's "#" starts here, where YAML sees a comment.
static bool is_bare_hash(const char *text, size_t at, size_t size) {
    if (text[at] != '#' || at == 0 || !strchr(" [{,", text[at - 1])) return false;
    char after[7] = "";
    memcpy(after, text + at + 1, size - at - 1 < 6 ? size - at - 1 : 6);
    const size_t digits = strspn(after, "0123456789abcdefABCDEF");
    // Three digits may also be a comment's first word, as in "#add more".
    const bool ends_value = strchr(",]}\r\n", after[digits + strspn(after + digits, " ")]);
    return after[0] == ':' || digits == 6 || (digits == 3 && ends_value);
}

static bool matches_at(const builder *b, size_t at, const char *bytes) {
    return b->size - at >= strlen(bytes) && !memcmp(b->text + at, bytes, strlen(bytes));
}

// Advice on a common mistake at this byte, which is near a syntax error; NULL if there is none.
static const char *hint_at(const builder *b, size_t at, bool in_brackets) {
    const bool starts_line = at == 0 || b->text[at - 1] == '\n';
    if (in_brackets && is_bare_hash(b->text, at, b->size)) {
        return "a # starts a comment; put it in quotes, as in \"#c2b280\"";
    }
    if (matches_at(b, at, "\xC2\xA0")) return "this line has a no-break space; type a plain one";
    if (starts_line && matches_at(b, at, "```")) return "remove this Markdown fence";
    const bool is_indenting_tab = starts_line && !in_brackets && b->text[at] == '\t';
    return is_indenting_tab ? "a tab indents this line; YAML needs spaces" : NULL;
}

// libyaml reports the commonest mistakes on a later line, or obscurely. This names them and their
// line.
static bool fail_syntax(const builder *b) {
    const yaml_parser_t *parser = &b->parser;
    const int last = line_at(parser->problem_mark);
    const int first = parser->context ? line_at(parser->context_mark) : last;
    const bool in_brackets =
        b->bracket_line || (parser->context && strstr(parser->context, "flow"));
    const int opened = b->bracket_line ? b->bracket_line : first;
    int line = 1;
    for (size_t at = 0; at < b->size && line <= last; line += b->text[at++] == '\n') {
        const bool near = line >= (in_brackets ? opened : last - 1);
        const char *hint = near ? hint_at(b, at, in_brackets) : NULL;
        if (hint) return ash_yaml_fail(b->yaml, line, "%s", hint);
    }
    if (first == last) return ash_yaml_fail(b->yaml, last, "invalid YAML: %s", parser->problem);
    return ash_yaml_fail(b->yaml, last, "invalid YAML: %s, %s that starts on line %d",
                         parser->problem, parser->context, first);
}

static bool fail_encoding(const builder *b) {
    int line = 1;
    for (size_t at = 0; at < b->parser.problem_offset && at < b->size; at++) {
        line += b->text[at] == '\n';
    }
    return ash_yaml_fail(b->yaml, line, "this is not text in UTF-8 (%s); save it as UTF-8",
                         b->parser.problem);
}

static bool has_too_many_directives(const builder *b) {
    return b->parser.tag_directives.top - b->parser.tag_directives.start > MAX_DIRECTIVES;
}

// libyaml takes quadratic time over directives, all within one event, so only its input callback
// can stop it early.
static int read_input(void *context, unsigned char *buffer, size_t room, size_t *size) {
    builder *const b = context;
    *size = b->size - b->bytes_read < room ? b->size - b->bytes_read : room;
    memcpy(buffer, (b->masked ? b->masked : b->text) + b->bytes_read, *size);
    b->bytes_read += *size;
    return !has_too_many_directives(b);
}

static bool advance(builder *b) {
    b->previous_column = b->event.start_mark.column;
    yaml_event_delete(&b->event);
    const bool parsed = yaml_parser_parse(&b->parser, &b->event);
    if (has_too_many_directives(b))
        return ash_yaml_fail_limit(b->yaml, 1, "the file has over %d directives", MAX_DIRECTIVES);
    if (parsed) return true;
    if (b->parser.error == YAML_MEMORY_ERROR) return yaml_fail_memory(b->yaml);
    return b->parser.error == YAML_READER_ERROR ? fail_encoding(b) : fail_syntax(b);
}

// Counts a value that starts `depth` levels down against the limits.
static bool count_against_limits(builder *b, extent more, int depth) {
    const int line = line_at(b->event.start_mark);
    b->values += more.values;
    b->bytes += more.bytes;
    if (depth + more.depth > ASH_MAX_NESTING) {
        return ash_yaml_fail_limit(b->yaml, line, "values are nested past the limit of %d levels",
                                   ASH_MAX_NESTING);
    }
    // What the library writes has 3 bytes or more for each value, so only its size limits it.
    const size_t most_values = b->size / 3 > ASH_MAX_VALUES ? b->size / 3 : ASH_MAX_VALUES;
    if (b->values <= most_values && b->bytes <= ASH_MAX_FILE_SIZE) return true;
    return ash_yaml_fail_limit(
        b->yaml, line,
        "with aliases written out, the file passes the limit of %zu values or %d MiB", most_values,
        ASH_MAX_FILE_MIB);
}

static uint64_t anchor_key(const yaml_char_t *name) {
    return ash_map_key((const char *)name, strlen((const char *)name));
}

static bool build_alias(builder *b, int depth, anchor *value) {
    const yaml_char_t *name = b->event.data.alias.anchor;
    const int index = ash_map_get(&b->anchor_names, anchor_key(name));
    if (index < 0 || !b->anchors.items) {
        return ash_yaml_fail(b->yaml, value->node.line, "no anchor %s ends before its alias",
                             ash_quote((const char *)name).text);
    }
    *value = b->anchors.items[index];
    return count_against_limits(b, value->extent, depth);
}

static ash_text_style style_of(const yaml_event_t *event) {
    switch (event->data.scalar.style) {
    case YAML_LITERAL_SCALAR_STYLE: return TEXT_BLOCK;
    case YAML_FOLDED_SCALAR_STYLE: return TEXT_FOLDED;
    case YAML_PLAIN_SCALAR_STYLE:
        return event->end_mark.line > event->start_mark.line ? TEXT_FOLDED : TEXT_PLAIN;
    default: return TEXT_QUOTED;
    }
}

// A block's first line sets its indent, so YAML takes a row of "#" that starts further left for a
// comment, and a map would lose that row without a word.
static bool check_block_end(builder *b) {
    while (b->cursor < b->size && b->cursor_line < b->event.end_mark.line) {
        b->cursor_line += b->text[b->cursor++] == '\n';
    }
    size_t at = b->cursor;
    while (matches_at(b, at, " ")) at++;
    const bool is_prose = matches_at(b, at, "# ") && at + 2 < b->size &&
                          lower_case(b->text[at + 2]) >= 'a' && lower_case(b->text[at + 2]) <= 'z';
    if (!matches_at(b, at, "#") || is_prose || at - b->cursor <= b->previous_column) return true;
    return ash_yaml_fail(b->yaml, line_at(b->event.end_mark),
                         "this row starts left of the first, so YAML takes it for a comment; "
                         "start the first row with \".\" in place of spaces");
}

static bool build_text(builder *b, int depth, anchor *value) {
    char *const text = (char *)b->event.data.scalar.value;
    size_t length = b->event.data.scalar.length;
    if (b->masked)
        length = ash_unmask_surrogate_pairs((ash_encoded_text){b->text, b->size}, text, length);
    if (strlen(text) != length) {
        return ash_yaml_fail(b->yaml, value->node.line, "a zero byte follows %s",
                             ash_quote(text).text);
    }
    value->extent = (extent){.values = 1, .bytes = length};
    if (!count_against_limits(b, value->extent, depth)) return false;
    value->node.style = style_of(&b->event);
    if (value->node.style == TEXT_BLOCK && !check_block_end(b)) return false;
    value->node.count = (int)length;
    value->node.text = arena_copy(b->yaml, text, length);
    return value->node.text || yaml_fail_memory(b->yaml);
}

static bool build(builder *b, int depth, anchor *value);

static bool opens_bracket(const yaml_event_t *event) {
    return event->type == YAML_MAPPING_START_EVENT
               ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
               : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
}

static bool build_items(builder *b, int depth, anchor *value) {
    const bool is_mapping = b->event.type == YAML_MAPPING_START_EVENT;
    const size_t first = b->open_items.count;
    const int outer_bracket_line = b->bracket_line;
    if (!outer_bracket_line && opens_bracket(&b->event)) b->bracket_line = value->node.line;
    value->extent = (extent){.values = 1, .depth = 1};
    if (!count_against_limits(b, value->extent, depth) || !advance(b)) return false;
    while (b->event.type != YAML_MAPPING_END_EVENT && b->event.type != YAML_SEQUENCE_END_EVENT) {
        anchor item;
        if (!build(b, depth + 1, &item)) return false;
        if (is_mapping && (b->open_items.count - first) % 2 == 0 && item.node.kind != NODE_TEXT) {
            return ash_yaml_fail(b->yaml, item.node.line, "a key cannot be a list or a mapping");
        }
        if (!ASH_RESERVE(b->yaml->allocator, &b->open_items, 1)) return yaml_fail_memory(b->yaml);
        b->open_items.items[b->open_items.count++] = item.node;
        value->extent.values += item.extent.values;
        value->extent.bytes += item.extent.bytes;
        if (item.extent.depth >= value->extent.depth) value->extent.depth = item.extent.depth + 1;
        if (!advance(b)) return false;
    }
    b->bracket_line = outer_bracket_line;
    const size_t count = b->open_items.count - first;
    b->open_items.count = first;
    value->node.kind = is_mapping ? NODE_MAPPING : NODE_LIST;
    value->node.count = (int)(is_mapping ? count / 2 : count);
    if (count == 0) return true;
    value->node.items = arena_copy(b->yaml, b->open_items.items + first, count * sizeof(ash_node));
    return value->node.items || yaml_fail_memory(b->yaml);
}

static const yaml_char_t *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT) return event->data.scalar.anchor;
    return event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                   : event->data.sequence_start.anchor;
}

// Builds the value that starts at the current event, and stops at its last event.
static bool build(builder *b, int depth, anchor *value) {
    *value = (anchor){.node = {.line = line_at(b->event.start_mark), .text = ""}};
    if (b->event.type == YAML_ALIAS_EVENT) return build_alias(b, depth, value);

    const bool named = anchor_of(&b->event) != NULL;
    const uint64_t key = named ? anchor_key(anchor_of(&b->event)) : 0;
    const bool is_text = b->event.type == YAML_SCALAR_EVENT;
    if (!(is_text ? build_text(b, depth, value) : build_items(b, depth, value))) return false;
    if (!named) return true;

    if (!ASH_RESERVE(b->yaml->allocator, &b->anchors, 1) ||
        !ash_map_put(b->yaml->allocator, &b->anchor_names, key, (int)b->anchors.count)) {
        return yaml_fail_memory(b->yaml);
    }
    b->anchors.items[b->anchors.count++] = *value;
    return true;
}

// Documents with nothing in them, as after a stray "---", do not count.
static bool build_root(builder *b) {
    while (advance(b)) {
        if (b->event.type == YAML_STREAM_END_EVENT) return true;
        if (b->event.type != YAML_DOCUMENT_START_EVENT) continue;
        anchor document;
        if (!advance(b) || !build(b, 0, &document)) return false;
        if (ash_node_is_null(&document.node)) continue;
        if (!ash_node_is_null(&b->yaml->root)) {
            return ash_yaml_fail(b->yaml, document.node.line,
                                 "a second document starts here; remove the \"---\" above it");
        }
        b->yaml->root = document.node;
    }
    return false;
}

static bool mask_surrogate_pairs(builder *b) {
    const ash_encoded_text text = {b->text, b->size};
    if (!ash_has_surrogate_pairs(text)) return true;
    b->masked = ash_allocate(b->yaml->allocator, b->size, 1);
    if (!b->masked) return yaml_fail_memory(b->yaml);
    ash_mask_surrogate_pairs(text, b->masked);
    return true;
}

bool ash_yaml_parse(ash_yaml *yaml, const char *text, size_t size) {
    yaml->root = (ash_node){.line = 1, .text = ""};
    if (ash_check_file_size(yaml->name, text, size, yaml->error)) return false;
    if (size == 0) return true;
    builder b = {.yaml = yaml, .text = text, .size = size};
    if (!yaml_parser_initialize(&b.parser)) return yaml_fail_memory(yaml);
    yaml_parser_set_input(&b.parser, read_input, &b);
    const bool built = mask_surrogate_pairs(&b) && build_root(&b);
    yaml_event_delete(&b.event);
    yaml_parser_delete(&b.parser);
    ash_release(yaml->allocator, b.masked);
    ash_release(yaml->allocator, b.open_items.items);
    ash_release(yaml->allocator, b.anchors.items);
    ash_release(yaml->allocator, b.anchor_names.items);
    return built;
}

void ash_yaml_free(ash_yaml *yaml) {
    while (yaml->blocks) {
        block *previous = yaml->blocks->previous;
        ash_release(yaml->allocator, yaml->blocks);
        yaml->blocks = previous;
    }
}

bool ash_node_is_null(const ash_node *node) {
    return node->kind == NODE_TEXT && node->style == TEXT_PLAIN &&
           (node->count == 0 || !strcmp(node->text, "~") || ash_same_word(node->text, "null"));
}

static const ash_node *find_key(const ash_node *mapping, const char *key) {
    const ash_node *merged = NULL, *found = NULL;
    for (int i = 0; mapping->kind == NODE_MAPPING && i < mapping->count; i++) {
        const char *const name = node_key(mapping, i)->text;
        if (ash_same_word(name, key)) return node_key(mapping, i);
        if (name[0] == '<' && !strcmp(name, "<<")) merged = node_value(mapping, i);
    }
    for (int i = 0; merged && !found && i < node_item_count(merged); i++)
        found = find_key(node_item(merged, i), key);
    return found;
}

const ash_node *ash_node_find(const ash_node *mapping, const char *key) {
    const ash_node *found = find_key(mapping, key);
    return found ? found + 1 : NULL;
}

int ash_node_line_of(const ash_node *mapping, const char *key) {
    const ash_node *found = find_key(mapping, key);
    return found ? found->line : mapping->line;
}
