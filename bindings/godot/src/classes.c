// The extension's entry. It tells Godot about the generated classes, and takes their calls.
#include <stdlib.h>

#include "binding.h"

enum { USAGE_DEFAULT = 6, USAGE_NIL_IS_VARIANT = 1 << 17 };

static GDExtensionObjectPtr create_instance(void *type, GDExtensionBool notify) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks;
    (void)notify; // RefCounted does nothing with that notification.
    gd_instance *const instance = calloc(1, sizeof *instance);
    if (!instance) return NULL;
    instance->type = type;
    gd_name parent = gd_name_of("RefCounted"), name = gd_name_of(instance->type->class_name);
    instance->object = godot.classdb_construct_object2(&parent);
    godot.object_set_instance(instance->object, &name, instance);
    godot.object_set_instance_binding(instance->object, godot.library, instance, &no_callbacks);
    gd_destroy(GD(STRING_NAME), &parent);
    gd_destroy(GD(STRING_NAME), &name);
    return instance->object;
}

static void free_instance(void *type, GDExtensionClassInstancePtr pointer) {
    gd_instance *const instance = pointer;
    if (instance->pointer && !instance->parent) ((const gd_type *)type)->destroy(instance->pointer);
    godot.variant_destroy(&instance->parent_reference);
    free(instance);
}

gd_instance *gd_instance_in(const gd_variant *variant) {
    void *const object = gd_object(variant);
    return object ? godot.object_get_instance_binding(object, godot.library, NULL) : NULL;
}

gd_variant gd_new_object(const gd_type *type, const void *pointer, gd_instance *parent) {
    const gd_variant variant = gd_wrap(GD(OBJECT), &(void *){create_instance((void *)type, true)});
    gd_instance *const instance = gd_instance_in(&variant);
    if (!instance) return variant;
    instance->pointer = (void *)pointer;
    instance->parent = parent;
    if (parent) instance->parent_reference = gd_wrap(GD(OBJECT), &parent->object);
    return variant;
}

static gd_variant run(const gd_method *method, void *self, const gd_variant *const *arguments,
                      int count) {
    gd_call call = {.method = method, .self = self, .arguments = arguments, .count = count};
    gd_run(&call);
    return call.result;
}

static void call_with_variants(void *data, GDExtensionClassInstancePtr self,
                               const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                               GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const gd_method *const method = data;
    *error = (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, 0};
    if (count < method->required)
        *error =
            (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, method->required};
    else if (count > method->count)
        *error =
            (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, method->count};
    else
        *(gd_variant *)result = run(method, self, (const gd_variant *const *)arguments, (int)count);
}

// `result` already holds a value of the type.
static void store_result(GDExtensionVariantType type, gd_variant *value, void *result) {
    if (type == GD(OBJECT)) {
        godot.ref_set_object(result, gd_object(value));
        return;
    }
    gd_destroy(type, result);
    godot.get_variant_to_type_constructor(type)(result, value);
}

// Godot calls this way when it knows the types of all the arguments.
static void call_with_pointers(void *data, GDExtensionClassInstancePtr self,
                               const GDExtensionConstTypePtr *pointers, GDExtensionTypePtr result) {
    const gd_method *const method = data;
    gd_variant values[MAX_PARAMETERS];
    const gd_variant *arguments[MAX_PARAMETERS] = {0};
    const int count = method->count;
    for (int i = 0; i < count; i++) {
        values[i] =
            pointers[i] ? gd_wrap(method->parameters[i].type, pointers[i]) : (gd_variant){0};
        arguments[i] = &values[i];
    }
    gd_variant value = run(method, self, arguments, count);
    if (method->gives != GIVES_NOTHING) store_result(method->result.type, &value, result);
    godot.variant_destroy(&value);
    for (int i = 0; i < count; i++) godot.variant_destroy(&values[i]);
}

static void register_method(const gd_method *method) {
    // The last of each is for the result.
    gd_name names[MAX_PARAMETERS + 1], classes[MAX_PARAMETERS + 1];
    GDExtensionPropertyInfo infos[MAX_PARAMETERS + 1];
    gd_variant defaults[MAX_PARAMETERS + 1];
    GDExtensionVariantPtr default_pointers[MAX_PARAMETERS + 1];
    GDExtensionClassMethodArgumentMetadata metadata[MAX_PARAMETERS] = {0};
    gd_string no_hint = {0};
    const int count = method->count;
    for (int i = 0; i <= count; i++) {
        const gd_parameter *const parameter = i < count ? &method->parameters[i] : &method->result;
        names[i] = gd_name_of(parameter->name);
        classes[i] = gd_name_of(parameter->class_name);
        const uint32_t usage = USAGE_DEFAULT | (parameter->type ? 0 : USAGE_NIL_IS_VARIANT);
        infos[i] =
            (GDExtensionPropertyInfo){parameter->type, &names[i], &classes[i], 0, &no_hint, usage};
        defaults[i] = gd_empty(parameter->type);
        default_pointers[i] = &defaults[i];
    }
    gd_name owner = gd_name_of(method->class_name), name = gd_name_of(method->name);
    const GDExtensionClassMethodInfo info = {
        .name = &name,
        .method_userdata = (void *)method,
        .call_func = call_with_variants,
        .ptrcall_func = call_with_pointers,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                        (method->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0),
        .has_return_value = method->gives != GIVES_NOTHING,
        .return_value_info = &infos[count],
        .argument_count = (uint32_t)count,
        .arguments_info = infos,
        .arguments_metadata = metadata,
        .default_argument_count = (uint32_t)(count - method->required),
        .default_arguments = default_pointers + method->required,
    };
    godot.classdb_register_extension_class_method(godot.library, &owner, &info);
    gd_destroy(GD(STRING_NAME), &owner);
    gd_destroy(GD(STRING_NAME), &name);
    for (int i = 0; i <= count; i++) {
        gd_destroy(GD(STRING_NAME), &names[i]);
        gd_destroy(GD(STRING_NAME), &classes[i]);
        godot.variant_destroy(&defaults[i]);
    }
}

// A class with no type has only static methods.
static void register_class(const char *class_name, const gd_type *type) {
    gd_name name = gd_name_of(class_name), parent = gd_name_of("RefCounted");
    const GDExtensionClassCreationInfo4 info = {
        .is_abstract = !type,
        .is_exposed = true,
        .create_instance_func = type ? create_instance : NULL,
        .free_instance_func = free_instance,
        .class_userdata = (void *)type,
    };
    godot.classdb_register_extension_class4(godot.library, &name, &parent, &info);
    gd_destroy(GD(STRING_NAME), &name);
    gd_destroy(GD(STRING_NAME), &parent);
}

static void unregister_class(const char *class_name) {
    gd_name name = gd_name_of(class_name);
    godot.classdb_unregister_extension_class(godot.library, &name);
    gd_destroy(GD(STRING_NAME), &name);
}

static void register_constant(const gd_constant *constant) {
    gd_name names[] = {gd_name_of("Ash"), gd_name_of(constant->enumeration),
                       gd_name_of(constant->name)};
    godot.classdb_register_extension_class_integer_constant(godot.library, &names[0], &names[1],
                                                            &names[2], constant->value, false);
    for (int i = 0; i < 3; i++) gd_destroy(GD(STRING_NAME), &names[i]);
}

// Only the editor has this function.
static void load_help(void) {
    const GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load =
        (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)gd_find(
            "editor_help_load_xml_from_utf8_chars");
    for (const char *const *page = gd_help; load && *page; page++) load(*page);
}

static void initialize(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) load_help();
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    register_class("Ash", NULL);
    for (const gd_type *const *type = gd_types; *type; type++) {
        if ((*type)->class_name) register_class((*type)->class_name, *type);
        for (gd_field *field = (*type)->fields; field && field->name; field++)
            field->key = gd_key(field->name);
    }
    for (const gd_method *method = gd_methods; method->name; method++) register_method(method);
    for (const gd_constant *constant = gd_constants; constant->name; constant++)
        register_constant(constant);
}

static void deinitialize(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    unregister_class("Ash");
    for (const gd_type *const *type = gd_types; *type; type++) {
        if ((*type)->class_name) unregister_class((*type)->class_name);
        for (gd_field *field = (*type)->fields; field && field->name; field++)
            godot.variant_destroy(&field->key);
    }
}

#ifdef _WIN32
__declspec(dllexport)
#endif
    ASH_EXPORT GDExtensionBool
    ash_godot_start(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                    GDExtensionInitialization *initialization);

GDExtensionBool ash_godot_start(GDExtensionInterfaceGetProcAddress find,
                                GDExtensionClassLibraryPtr library,
                                GDExtensionInitialization *initialization) {
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialize, deinitialize};
    return gd_connect(find, library);
}
