// The few parts of Godot that the extension uses. Engine methods are called by name, so that no
// hash ties the extension to one version.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <gdextension_interface.h>

#define GD(type) GDEXTENSION_VARIANT_TYPE_##type

/// Godot's own types, as opaque memory. All zero is nil, or an empty string.
typedef struct gd_variant {
    uint64_t opaque[3];
} gd_variant;
typedef struct gd_string {
    void *opaque;
} gd_string;
typedef struct gd_name {
    void *opaque;
} gd_name;

#define GD_FUNCTIONS(X)                                                                            \
    X(ArrayOperatorIndex, array_operator_index)                                                    \
    X(ClassdbConstructObject2, classdb_construct_object2)                                          \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                           \
    X(ClassdbRegisterExtensionClassIntegerConstant,                                                \
      classdb_register_extension_class_integer_constant)                                           \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                         \
    X(DictionaryOperatorIndex, dictionary_operator_index)                                          \
    X(DictionaryOperatorIndexConst, dictionary_operator_index_const)                               \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                            \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                               \
    X(GlobalGetSingleton, global_get_singleton)                                                    \
    X(ImagePtrw, image_ptrw)                                                                       \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                       \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                        \
    X(ObjectSetInstance, object_set_instance)                                                      \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                       \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                              \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                   \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index)                        \
    X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)                            \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)                 \
    X(PackedInt64ArrayOperatorIndex, packed_int64_array_operator_index)                            \
    X(PackedVector2ArrayOperatorIndex, packed_vector2_array_operator_index)                        \
    X(PrintError, print_error)                                                                     \
    X(RefSetObject, ref_set_object)                                                                \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                 \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                          \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                     \
    X(VariantCall, variant_call)                                                                   \
    X(VariantConstruct, variant_construct)                                                         \
    X(VariantDestroy, variant_destroy)                                                             \
    X(VariantGetIndexed, variant_get_indexed)                                                      \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                  \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                         \
    X(VariantGetType, variant_get_type)                                                            \
    X(VariantGetTypeName, variant_get_type_name)                                                   \
    X(VariantIterInit, variant_iter_init)                                                          \
    X(VariantIterNext, variant_iter_next)                                                          \
    X(VariantNewCopy, variant_new_copy)

/// Set once, when the extension is loaded.
typedef struct gd_engine {
#define X(type, name) GDExtensionInterface##type name;
    GD_FUNCTIONS(X)
#undef X
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
} gd_engine;
extern gd_engine godot;

typedef void (*gd_function)(void);
gd_function gd_find(const char *name);

/// False if this Godot lacks a function.
bool gd_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

gd_name gd_name_of(const char *text);

/// Destroys a value that is not in a variant.
void gd_destroy(GDExtensionVariantType type, void *value);

// These make a variant, which the caller destroys.
gd_variant gd_wrap(GDExtensionVariantType type, const void *value);
gd_variant gd_empty(GDExtensionVariantType type);
gd_variant gd_integer(int64_t value);
gd_variant gd_text(const char *text);
gd_variant gd_key(const char *text);

/// Calls a method with at most one argument. It gives nil if the call fails.
gd_variant gd_invoke(const gd_variant *self, const char *method, const gd_variant *argument);

/// The same, for a method that gives an int or a bool. Anything else counts as 0.
int64_t gd_ask(const gd_variant *self, const char *method, const gd_variant *argument);

/// The value inside a variant that is not nil.
void *gd_inside(const gd_variant *variant);

/// The object in a variant; NULL if it holds none, or one that has been freed.
GDExtensionObjectPtr gd_object(const gd_variant *variant);

/// Moves a value into a dictionary.
void gd_put(const gd_variant *dictionary, const gd_variant *key, gd_variant value);
