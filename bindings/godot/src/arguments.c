// Godot's values into C's. Every type and length is checked here, before the library sees it.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "binding.h"

static void read_value(gd_call *call, const gd_type *type, const gd_variant *from, void *to);

static GDExtensionVariantType type_of(const gd_variant *variant) {
    return godot.variant_get_type(variant);
}

static bool is_text(const gd_variant *variant) {
    return type_of(variant) == GD(STRING) || type_of(variant) == GD(STRING_NAME);
}

// It also destroys the string.
static const char *utf8_of(gd_call *call, gd_string string) {
    const GDExtensionInt length = godot.string_to_utf8_chars(&string, NULL, 0);
    char *const text = gd_allocate(call, length + 1, 1);
    if (text) godot.string_to_utf8_chars(&string, text, length);
    gd_destroy(GD(STRING), &string);
    return text ? text : "";
}

static const char *type_name(gd_call *call, GDExtensionVariantType type) {
    gd_string name;
    godot.variant_get_type_name(type, &name);
    return utf8_of(call, name);
}

static bool expect(gd_call *call, const gd_variant *from, GDExtensionVariantType type) {
    if (type_of(from) != type)
        gd_fail(call, "\"%s\" must be %s, not %s", call->where, type_name(call, type),
                type_name(call, type_of(from)));
    return !call->status;
}

static const char *read_text(gd_call *call, const gd_variant *from) {
    if (!is_text(from) && !expect(call, from, GD(STRING))) return "";
    gd_string string;
    godot.get_variant_to_type_constructor(GD(STRING))(&string, (void *)from);
    return utf8_of(call, string);
}

static int32_t whole(gd_call *call, double number) {
    if (fabs(number) < INT32_MAX) return (int32_t)floor(number);
    gd_fail(call, "\"%s\" is out of range: %g", call->where, number);
    return 0;
}

static int64_t read_integer(gd_call *call, const gd_variant *from) {
    if (type_of(from) == GD(FLOAT)) return whole(call, *(const double *)gd_inside(from));
    return expect(call, from, GD(INT)) ? *(const int64_t *)gd_inside(from) : 0;
}

static float read_float(gd_call *call, const gd_variant *from) {
    if (type_of(from) == GD(INT)) return (float)read_integer(call, from);
    return expect(call, from, GD(FLOAT)) ? (float)*(const double *)gd_inside(from) : 0;
}

// A mask of 32 bits may be negative, as ~4 is. Every supported processor is little-endian.
static void store_integer(gd_call *call, const gd_type *type, int64_t value, void *to) {
    if (type->size < sizeof value) {
        const int64_t half = (int64_t)1 << (8 * type->size - 1);
        const int64_t least = type->is_signed || type->size == sizeof(uint32_t) ? -half : 0;
        if (value < least || value >= (type->is_signed ? half : 2 * half))
            gd_fail(call, "\"%s\" is out of range: %lld", call->where, (long long)value);
    }
    memcpy(to, &value, type->size);
}

static void fail_unknown(gd_call *call, const char *what, const char *word,
                         const char *const *names, int count) {
    const char *const likely = names ? ash_suggest(word, names, count) : NULL;
    if (likely)
        gd_fail(call, "unknown %s \"%s\"; did you mean \"%s\"?", what, word, likely);
    else
        gd_fail(call, "unknown %s \"%s\"", what, word);
}

static ash_material find_material(gd_call *call, const char *name) {
    if (!call->materials && call->world) call->materials = ash_world_get_def(call->world).materials;
    if (!call->materials) {
        gd_fail(call, "\"%s\" must be a number here; AshWorld.material_named gives it",
                call->where);
        return ASH_AIR;
    }
    ash_material found = ash_materials_find(call->materials, name);
    if (found == ASH_NO_MATERIAL) found = ash_materials_find_tag(call->materials, name);
    if (found != ASH_NO_MATERIAL) return found;
    const int count = ash_materials_count(call->materials);
    const char **const names = gd_allocate(call, count, sizeof *names);
    for (int i = 0; names && i < count; i++)
        names[i] = ash_materials_name(call->materials, (ash_material)i);
    fail_unknown(call, "material", name, names, count);
    return ASH_AIR;
}

// Vectors and rectangles come in whole numbers or in floats, and either serves for the other.
static void read_vector(gd_call *call, const gd_type *type, const gd_variant *from, void *to) {
    const bool rect = type->kind == KIND_RECT2I;
    const bool floats = type_of(from) == (rect ? GD(RECT2) : GD(VECTOR2));
    const bool integers = type_of(from) == (rect ? GD(RECT2I) : GD(VECTOR2I));
    if (!floats && !integers && !expect(call, from, type->variant)) return;
    const void *const parts = gd_inside(from);
    for (int i = 0; i < (rect ? 4 : 2); i++) {
        if (type->kind == KIND_VECTOR2)
            ((float *)to)[i] = floats ? ((const float *)parts)[i] : (float)((const int *)parts)[i];
        else
            ((int *)to)[i] =
                floats ? whole(call, ((const float *)parts)[i]) : ((const int *)parts)[i];
    }
}

static void read_color(gd_call *call, const gd_variant *from, uint8_t *to) {
    if (!expect(call, from, GD(COLOR))) return;
    const float *const channels = gd_inside(from);
    for (int i = 0; i < 4; i++) to[i] = (uint8_t)(255 * fminf(fmaxf(channels[i], 0), 1) + 0.5F);
}

static void read_chars(gd_call *call, const gd_type *type, const gd_variant *from, char *to) {
    if ((size_t)snprintf(to, type->size, "%s", read_text(call, from)) >= type->size)
        gd_fail(call, "\"%s\" is longer than %d bytes", call->where, (int)type->size - 1);
}

static void read_items(gd_call *call, const gd_type *item, const gd_variant *from, char *to,
                       int64_t length) {
    // A stamp has many cells, and Godot takes long to hand over each as a variant.
    if (length && item->kind == KIND_MATERIAL && type_of(from) == GD(PACKED_INT32_ARRAY)) {
        const int32_t *const numbers =
            godot.packed_int32_array_operator_index_const(gd_inside(from), 0);
        for (int64_t i = 0; i < length && !call->status; i++)
            store_integer(call, item, numbers[i], to + (size_t)i * item->size);
        return;
    }
    for (int64_t i = 0; i < length && !call->status; i++) {
        gd_variant value;
        GDExtensionBool valid, outside;
        godot.variant_get_indexed(from, i, &value, &valid, &outside);
        read_value(call, item, &value, to + (size_t)i * item->size);
        godot.variant_destroy(&value);
    }
}

static int64_t length_of(gd_call *call, const gd_type *type, const gd_variant *from) {
    if (type_of(from) < GD(ARRAY) && !expect(call, from, type->variant)) return 0;
    return gd_ask(from, "size", NULL);
}

static void *read_array(gd_call *call, const gd_type *type, const gd_variant *from,
                        int64_t *length) {
    const bool raw = type->variant == GD(PACKED_BYTE_ARRAY);
    const size_t size = type->item->size;
    if (raw && size == 1 && is_text(from)) {
        const char *const text = read_text(call, from);
        *length = (int64_t)strlen(text);
        return (void *)text;
    }
    *length = length_of(call, type, from);
    const bool bytes = raw && type_of(from) == GD(PACKED_BYTE_ARRAY);
    if (bytes && *length % (int64_t)size)
        gd_fail(call, "\"%s\" must have %d bytes for each item", call->where, (int)size);
    if (bytes) *length /= (int64_t)size;
    char *const items = gd_allocate(call, *length, size);
    if (items && bytes && *length)
        memcpy(items, godot.packed_byte_array_operator_index_const(gd_inside(from), 0),
               (size_t)*length * size);
    if (items && !bytes) read_items(call, type->item, from, items, *length);
    return items;
}

static void check_length(gd_call *call, const char *name, int64_t length, int64_t wanted) {
    if (wanted < 0) gd_fail(call, "the size for \"%s\" is negative or too large", name);
    if (length != wanted)
        gd_fail(call, "\"%s\" has %lld items, and must have %lld", name, (long long)length,
                (long long)wanted);
}

// Moves `key` to a dictionary's next key, or with `first` to its first, and gives the value.
static const gd_variant *next_entry(const gd_call *call, const gd_variant *dictionary,
                                    gd_variant *key, bool first) {
    GDExtensionBool valid;
    if (call->status || !(first ? godot.variant_iter_init(dictionary, key, &valid)
                                : godot.variant_iter_next(dictionary, key, &valid)))
        return NULL;
    return godot.dictionary_operator_index_const(gd_inside(dictionary), key);
}

// An array sets the first items, and a dictionary those whose indexes it has.
static void read_fixed(gd_call *call, const gd_type *type, const gd_variant *from, char *to) {
    const int64_t room = (int64_t)(type->size / type->item->size);
    if (type_of(from) != GD(DICTIONARY)) {
        const int64_t length = length_of(call, type, from);
        if (length > room) check_length(call, call->where, length, room);
        read_items(call, type->item, from, to, length);
        return;
    }
    gd_variant key = {0};
    for (const gd_variant *value = NULL; (value = next_entry(call, from, &key, !value));) {
        const int64_t index = read_integer(call, &key);
        if (index >= 0 && index < room)
            read_value(call, type->item, value, to + (size_t)index * type->item->size);
        else
            gd_fail(call, "\"%s\" has no item %lld", call->where, (long long)index);
    }
    godot.variant_destroy(&key);
}

// Equal StringNames are the same pointer.
static const gd_field *find_field(gd_call *call, const gd_type *type, const gd_variant *key) {
    gd_name name = {0};
    if (is_text(key)) godot.get_variant_to_type_constructor(GD(STRING_NAME))(&name, (void *)key);
    const gd_field *field = type->fields;
    while (field->name && ((const gd_name *)gd_inside(&field->key))->opaque != name.opaque) field++;
    gd_destroy(GD(STRING_NAME), &name);
    if (field->name) return field;
    const char *names[MAX_FIELDS];
    const int count = (int)(field - type->fields);
    for (int i = 0; i < count; i++) names[i] = type->fields[i].name;
    fail_unknown(call, "key", is_text(key) ? read_text(call, key) : "?", names, count);
    return NULL;
}

// An array in a struct. Its length is checked once the whole argument has been read, since the
// fields that give its size may come later.
struct gd_pending {
    struct gd_pending *next;
    const gd_field *field;
    void *owner;
    int64_t length;
};

static void read_array_field(gd_call *call, const gd_field *field, const gd_variant *from,
                             char *owner) {
    struct gd_pending *const pending = gd_allocate(call, 1, sizeof *pending);
    if (!pending) return;
    *pending = (struct gd_pending){call->pending, field, owner, 0};
    call->pending = pending;
    *(void **)(owner + field->offset) = read_array(call, field->type, from, &pending->length);
    if (field->set_length) field->set_length(owner, (int)pending->length);
}

// Keys that are left out, or null, leave their fields as they are.
static void read_struct(gd_call *call, const gd_type *type, const gd_variant *from, char *to) {
    if (!expect(call, from, GD(DICTIONARY))) return;
    gd_variant key = {0};
    for (const gd_variant *value = NULL; (value = next_entry(call, from, &key, !value));) {
        const gd_field *const field = find_field(call, type, &key);
        if (!field || type_of(value) == GD(NIL)) continue;
        call->where = field->name;
        if (field->length)
            read_array_field(call, field, value, to);
        else
            read_value(call, field->type, value, to + field->offset);
    }
    godot.variant_destroy(&key);
}

static void *read_object(gd_call *call, const gd_type *type, const gd_variant *from) {
    gd_instance *const instance = gd_instance_in(from);
    if (instance && instance->type == type && gd_hold(call, from))
        return gd_claim(call, instance, false);
    gd_fail(call, "\"%s\" must be an %s", call->where, type->class_name);
    return NULL;
}

typedef struct reader {
    gd_call *call;
    const gd_variant *callable;
} reader;

static const void *read_file(const char *path, size_t *size, void *context) {
    static const gd_type byte = {.kind = KIND_INTEGER, .size = 1};
    static const gd_type bytes = {.variant = GD(PACKED_BYTE_ARRAY), .item = &byte};
    const reader *const files = context;
    gd_variant argument = gd_text(path);
    gd_variant content = gd_invoke(files->callable, "call", &argument);
    int64_t length = 0;
    const void *const data = type_of(&content) == bytes.variant
                                 ? read_array(files->call, &bytes, &content, &length)
                                 : NULL;
    godot.variant_destroy(&argument);
    godot.variant_destroy(&content);
    *size = (size_t)length;
    return data;
}

static void read_reader(gd_call *call, const gd_variant *from, ash_file_reader *to) {
    reader *const files = gd_allocate(call, 1, sizeof *files);
    if (!files || !expect(call, from, GD(CALLABLE))) return;
    *files = (reader){call, gd_hold(call, from)};
    *to = (ash_file_reader){read_file, files};
}

static void read_value(gd_call *call, const gd_type *type, const gd_variant *from, void *to) {
    if (call->status) return;
    switch (type->kind) {
    case KIND_BOOL: *(bool *)to = expect(call, from, GD(BOOL)) && *(bool *)gd_inside(from); break;
    case KIND_INTEGER: store_integer(call, type, read_integer(call, from), to); break;
    case KIND_FLOAT: *(float *)to = read_float(call, from); break;
    case KIND_MATERIAL:
        store_integer(call, type,
                      is_text(from) ? find_material(call, read_text(call, from))
                                    : read_integer(call, from),
                      to);
        break;
    case KIND_VECTOR2:
    case KIND_VECTOR2I:
    case KIND_RECT2I: read_vector(call, type, from, to); break;
    case KIND_COLOR: read_color(call, from, to); break;
    case KIND_TEXT: *(const char **)to = read_text(call, from); break;
    case KIND_CHARS: read_chars(call, type, from, to); break;
    case KIND_STRUCT: read_struct(call, type, from, to); break;
    case KIND_FIXED: read_fixed(call, type, from, to); break;
    case KIND_OBJECT: *(void **)to = read_object(call, type, from); break;
    case KIND_READER: read_reader(call, from, to); break;
    case KIND_ARRAY:
    case KIND_BUFFER: break; // Arrays are read with their lengths, and buffers are only results.
    }
}

static const gd_variant *argument(gd_call *call, int index) {
    call->where = call->method->parameters[index].name;
    return call->arguments[index];
}

bool gd_given(const gd_call *call, int index) {
    if (index >= call->count || type_of(call->arguments[index]) == GD(NIL)) return false;
    const gd_variant *const value = call->arguments[index];
    return !(is_text(value) || type_of(value) == GD(DICTIONARY)) ||
           !gd_ask(value, "is_empty", NULL);
}

bool gd_expect(gd_call *call, int index, GDExtensionVariantType type) {
    return expect(call, argument(call, index), type);
}

void gd_argument(gd_call *call, int index, const gd_type *type, void *value) {
    memset(value, 0, type->size);
    if (type->set_defaults && !call->status) type->set_defaults(call, value);
    read_value(call, type, argument(call, index), value);
    for (const struct gd_pending *array = call->pending; array; array = array->next)
        check_length(call, array->field->name, array->length, array->field->length(array->owner));
    call->pending = NULL;
}

void *gd_list_argument(gd_call *call, int index, const gd_type *type, int64_t *length) {
    return read_array(call, type, argument(call, index), length);
}

void *gd_array_argument(gd_call *call, int index, const gd_type *type, int64_t length) {
    int64_t given;
    void *const items = gd_list_argument(call, index, type, &given);
    check_length(call, call->method->parameters[index].name, given, length);
    return items;
}

const char *gd_path_argument(gd_call *call, int index) {
    gd_variant path = gd_text(read_text(call, argument(call, index)));
    gd_name name = gd_name_of("ProjectSettings");
    gd_variant settings = gd_wrap(GD(OBJECT), &(void *){godot.global_get_singleton(&name)});
    gd_variant resolved = gd_invoke(&settings, "globalize_path", &path);
    const char *const text = read_text(call, &resolved);
    gd_destroy(GD(STRING_NAME), &name);
    godot.variant_destroy(&path);
    godot.variant_destroy(&settings);
    godot.variant_destroy(&resolved);
    return text;
}
