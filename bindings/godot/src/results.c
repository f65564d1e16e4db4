// C's values into Godot's.
#include <string.h>

#include "binding.h"

static int64_t load_integer(const gd_type *type, const void *from) {
    uint64_t bits = 0;
    memcpy(&bits, from, type->size);
    const uint64_t sign = (uint64_t)type->is_signed << (8 * type->size - 1);
    return (int64_t)((bits ^ sign) - sign);
}

static gd_variant color_result(const uint8_t *from) {
    float channels[4];
    for (int i = 0; i < 4; i++) channels[i] = (float)from[i] / 255;
    return gd_wrap(GD(COLOR), channels);
}

static bool is_zero(const char *bytes, size_t size) {
    return !bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0;
}

// The unused items at the end of an array of structs, such as a path's waypoints, are left out.
static gd_variant fixed_result(gd_call *call, const gd_type *type, const char *from) {
    const size_t size = type->item->size;
    size_t length = type->size / size;
    while (type->item->kind != KIND_FLOAT && length && is_zero(from + (length - 1) * size, size))
        length--;
    return gd_array_result(call, type, from, (int64_t)length);
}

static gd_variant field_result(gd_call *call, const gd_field *field, const char *owner) {
    const void *const from = owner + field->offset;
    const gd_kind kind = field->type->kind;
    if (kind == KIND_READER) return (gd_variant){0};
    if ((kind == KIND_ARRAY || kind == KIND_OBJECT || kind == KIND_TEXT) && !*(void *const *)from)
        return (gd_variant){0};
    if (kind != KIND_ARRAY) return gd_result(call, field->type, from);
    return gd_array_result(call, field->type, *(void *const *)from, field->length(owner));
}

static gd_variant struct_result(gd_call *call, const gd_type *type, const void *from) {
    const gd_variant dictionary = gd_empty(GD(DICTIONARY));
    for (const gd_field *field = type->fields; field->name; field++)
        gd_put(&dictionary, &field->key, field_result(call, field, from));
    return dictionary;
}

static gd_variant buffer_result(gd_call *call, const gd_type *type, ash_buffer buffer) {
    const gd_variant bytes = gd_array_result(call, type, buffer.data, (int64_t)buffer.size);
    ash_buffer_free(&buffer);
    return bytes;
}

gd_variant gd_result(gd_call *call, const gd_type *type, const void *value) {
    switch (type->kind) {
    case KIND_INTEGER:
    case KIND_MATERIAL: return gd_integer(load_integer(type, value));
    case KIND_FLOAT: return gd_wrap(GD(FLOAT), &(double){*(const float *)value});
    case KIND_COLOR: return color_result(value);
    case KIND_TEXT: return gd_text(*(const char *const *)value);
    case KIND_CHARS: return gd_text(value);
    case KIND_STRUCT: return struct_result(call, type, value);
    case KIND_FIXED: return fixed_result(call, type, value);
    case KIND_OBJECT: return gd_new_object(type, *(void *const *)value, call->self);
    case KIND_BUFFER: return buffer_result(call, type, *(const ash_buffer *)value);
    default: return gd_wrap(type->variant, value); // The rest have Godot's own layout.
    }
}

static void *packed_items(const gd_variant *array) {
    void *const inside = gd_inside(array);
    switch (godot.variant_get_type(array)) {
    case GD(PACKED_INT32_ARRAY): return godot.packed_int32_array_operator_index(inside, 0);
    case GD(PACKED_INT64_ARRAY): return godot.packed_int64_array_operator_index(inside, 0);
    case GD(PACKED_FLOAT32_ARRAY): return godot.packed_float32_array_operator_index(inside, 0);
    case GD(PACKED_VECTOR2_ARRAY): return godot.packed_vector2_array_operator_index(inside, 0);
    default: return godot.packed_byte_array_operator_index(inside, 0);
    }
}

void gd_fill(gd_call *call, const gd_variant *array, const gd_type *type, const void *items,
             int64_t length) {
    const size_t size = type->item->size;
    const gd_variant count =
        gd_integer(type->variant == GD(PACKED_BYTE_ARRAY) ? length * (int64_t)size : length);
    if (gd_ask(array, "resize", &count) != 0) gd_failed(call, ASH_ERROR_MEMORY);
    if (call->status || !length) return;
    if (type->variant == GD(ARRAY)) {
        for (int64_t i = 0; i < length; i++)
            *(gd_variant *)godot.array_operator_index(gd_inside(array), i) =
                gd_result(call, type->item, (const char *)items + (size_t)i * size);
    } else if (type->variant == GD(PACKED_INT32_ARRAY)) {
        int32_t *const to = packed_items(array);
        for (int64_t i = 0; i < length; i++)
            to[i] = (int32_t)load_integer(type->item, (const char *)items + (size_t)i * size);
    } else {
        memcpy(packed_items(array), items, (size_t)length * size);
    }
}

gd_variant gd_array_result(gd_call *call, const gd_type *type, const void *items, int64_t length) {
    const gd_variant array = gd_empty(type->variant);
    if (length > 0) gd_fill(call, &array, type, items, length);
    return array;
}

void gd_update(gd_call *call, const gd_variant *dictionary, const gd_type *type, const void *before,
               const void *after) {
    if (gd_ask(dictionary, "is_read_only", NULL)) gd_fail(call, "the dictionary is read-only");
    for (const gd_field *field = type->fields; field->name && !call->status; field++)
        if (memcmp((const char *)before + field->offset, (const char *)after + field->offset,
                   field->type->size) != 0)
            gd_put(dictionary, &field->key, field_result(call, field, after));
}

void gd_add_result(gd_call *call, const char *name, gd_variant value) {
    if (godot.variant_get_type(&call->result) == GD(NIL)) call->result = gd_empty(GD(DICTIONARY));
    gd_variant key = gd_key(name);
    gd_put(&call->result, &key, value);
    godot.variant_destroy(&key);
}
