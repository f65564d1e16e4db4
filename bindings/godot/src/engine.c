#include "engine.h"

gd_engine godot;

gd_function gd_find(const char *name) {
    return (gd_function)godot.find(name);
}

bool gd_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool complete = true;
    godot.find = find;
    godot.library = library;
#define X(type, name) complete &= (godot.name = (GDExtensionInterface##type)gd_find(#name)) != NULL;
    GD_FUNCTIONS(X)
#undef X
    return complete;
}

gd_name gd_name_of(const char *text) {
    gd_name name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void gd_destroy(GDExtensionVariantType type, void *value) {
    const GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(type);
    if (destroy) destroy(value);
}

gd_variant gd_wrap(GDExtensionVariantType type, const void *value) {
    gd_variant variant;
    if (type == GD(NIL))
        godot.variant_new_copy(&variant, value);
    else
        godot.get_variant_from_type_constructor(type)(&variant, (void *)value);
    return variant;
}

gd_variant gd_empty(GDExtensionVariantType type) {
    gd_variant variant;
    GDExtensionCallError error;
    godot.variant_construct(type, &variant, NULL, 0, &error);
    return variant;
}

gd_variant gd_integer(int64_t value) {
    return gd_wrap(GD(INT), &value);
}

gd_variant gd_text(const char *text) {
    gd_string string;
    godot.string_new_with_utf8_chars(&string, text ? text : "");
    const gd_variant variant = gd_wrap(GD(STRING), &string);
    gd_destroy(GD(STRING), &string);
    return variant;
}

gd_variant gd_key(const char *text) {
    gd_name name = gd_name_of(text);
    const gd_variant variant = gd_wrap(GD(STRING_NAME), &name);
    gd_destroy(GD(STRING_NAME), &name);
    return variant;
}

gd_variant gd_invoke(const gd_variant *self, const char *method, const gd_variant *argument) {
    gd_name name = gd_name_of(method);
    const GDExtensionConstVariantPtr arguments[] = {argument};
    gd_variant result = {0};
    GDExtensionCallError error;
    godot.variant_call((void *)self, &name, arguments, argument != NULL, &result, &error);
    gd_destroy(GD(STRING_NAME), &name);
    return result;
}

int64_t gd_ask(const gd_variant *self, const char *method, const gd_variant *argument) {
    gd_variant result = gd_invoke(self, method, argument);
    const GDExtensionVariantType type = godot.variant_get_type(&result);
    int64_t answer = 0;
    if (type == GD(INT)) answer = *(const int64_t *)gd_inside(&result);
    if (type == GD(BOOL)) answer = *(const bool *)gd_inside(&result);
    godot.variant_destroy(&result);
    return answer;
}

void *gd_inside(const gd_variant *variant) {
    return godot.variant_get_ptr_internal_getter(godot.variant_get_type(variant))((void *)variant);
}

GDExtensionObjectPtr gd_object(const gd_variant *variant) {
    if (godot.variant_get_type(variant) != GD(OBJECT)) return NULL;
    return godot.object_get_instance_from_id(godot.variant_get_object_instance_id(variant));
}

void gd_put(const gd_variant *dictionary, const gd_variant *key, gd_variant value) {
    gd_variant *const slot = godot.dictionary_operator_index(gd_inside(dictionary), key);
    godot.variant_destroy(slot);
    *slot = value;
}
