// generate.py turns api.json into tables of types and methods, and a short function for each
// method. Those functions convert their arguments and results with the calls here.
//
// A call that fails reports one error to Godot and sets `status`. The conversions after that do
// nothing, so a method checks only once, before it calls the library.
#pragma once

#include <stdatomic.h>

#include "ashfall/ashfall.h"
#include "engine.h"

typedef struct gd_call gd_call;
typedef struct gd_type gd_type;

typedef enum gd_kind {
    KIND_BOOL,
    KIND_INTEGER,
    KIND_FLOAT,
    KIND_MATERIAL, ///< An index, or the name of a material or a tag.
    KIND_VECTOR2,
    KIND_VECTOR2I,
    KIND_RECT2I,
    KIND_COLOR,
    KIND_TEXT,   ///< A pointer to a string.
    KIND_CHARS,  ///< A string within a struct.
    KIND_STRUCT, ///< A Dictionary.
    KIND_FIXED,  ///< An array within a struct.
    KIND_ARRAY,  ///< A pointer to items.
    KIND_OBJECT,
    KIND_BUFFER,
    KIND_READER, ///< A Callable from a path to bytes.
} gd_kind;

typedef struct gd_field {
    const char *name;
    size_t offset;
    const gd_type *type;
    /// For KIND_ARRAY: how many items the other fields of the struct call for.
    int64_t (*length)(const void *owner);
    /// If that is one field, which scripts do not see, this sets it.
    void (*set_length)(void *owner, int length);
    gd_variant key;
} gd_field;

struct gd_type {
    gd_kind kind;
    size_t size;
    GDExtensionVariantType variant; ///< What a script gets.
    bool is_signed;
    const gd_type *item; ///< Of an array.
    gd_field *fields;    ///< They end with one that has no name.
    void (*set_defaults)(const gd_call *call, void *value);
    const char *class_name; ///< Of an object.
    void (*destroy)(void *pointer);
};

typedef struct gd_parameter {
    const char *name;
    GDExtensionVariantType type; ///< Nil stands for any.
    const char *class_name;
} gd_parameter;

enum { MAX_PARAMETERS = 10, MAX_FIELDS = 64, MAX_CLAIMS = 8 };

typedef struct gd_method {
    const char *class_name, *name;
    void (*run)(gd_call *call);
    bool is_static;
    enum { GIVES_NOTHING, GIVES_VALUE, GIVES_STATUS, GIVES_COUNT } gives;
    gd_parameter result;
    int count, required;
    gd_parameter parameters[MAX_PARAMETERS];
} gd_method;

typedef struct gd_constant {
    const char *enumeration, *name;
    int64_t value;
} gd_constant;

// The generated tables. Each ends with a row of zeros.
extern const gd_type *const gd_types[];
extern const gd_method gd_methods[];
extern const gd_constant gd_constants[];
extern const char *const gd_help[];

/// What stands behind an AshWorld, an AshScene and the like.
typedef struct gd_instance {
    const gd_type *type;
    GDExtensionObjectPtr object;
    void *pointer; ///< NULL once it is destroyed.
    /// The instance that `pointer` is a part of, or NULL. `parent_reference` keeps it alive.
    struct gd_instance *parent;
    gd_variant parent_reference;
    atomic_int users; ///< How many calls read it now, or -1 while one changes it.
} gd_instance;

struct gd_call {
    const gd_method *method;
    gd_instance *self;
    const gd_variant *const *arguments;
    int count;
    gd_variant result;
    ash_status status;
    ash_error error;   ///< For the library to fill in.
    const char *where; ///< The parameter or key that is being read.
    const ash_world *world;
    const ash_materials *materials; ///< For names. If NULL, they are the world's.
    struct gd_pending *pending;
    struct gd_block *blocks;
    gd_instance *claims[MAX_CLAIMS];
    int claim_count;
};

// call.c

/// Runs a method, and leaves a result of its declared type even if it fails.
void gd_run(gd_call *call);

void gd_fail(gd_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));

/// Reports a status of the library's, with the call's `error` if that was filled in. True if it is
/// a failure.
bool gd_failed(gd_call *call, ash_status status);

/// Zeroed memory that lasts until the call ends; NULL on failure.
void *gd_allocate(gd_call *call, int64_t count, size_t size);

/// A copy of a variant that lasts until the call ends, whatever a callback does; NULL on failure.
const gd_variant *gd_hold(gd_call *call, const gd_variant *variant);

/// The number of items in an array of this shape; -1 if a side is negative or it is too large.
int64_t gd_product(const int64_t *sides, int count);

/// The pointer of an instance, which the call then has the use of; NULL on failure.
void *gd_claim(gd_call *call, gd_instance *instance, bool changes);

// arguments.c

/// Whether an optional argument is there, and is neither null nor empty.
bool gd_given(const gd_call *call, int index);

void gd_argument(gd_call *call, int index, const gd_type *type, void *value);

/// A copy of an array argument, of any length; sets `length`.
void *gd_list_argument(gd_call *call, int index, const gd_type *type, int64_t *length);

/// A copy of an array argument that must have this length.
void *gd_array_argument(gd_call *call, int index, const gd_type *type, int64_t length);

/// A path with res:// or user:// resolved.
const char *gd_path_argument(gd_call *call, int index);

/// Whether an argument has this type. If not, the call fails.
bool gd_expect(gd_call *call, int index, GDExtensionVariantType type);

// results.c

/// An object in `value` is taken to be a part of the call's own.
gd_variant gd_result(gd_call *call, const gd_type *type, const void *value);
gd_variant gd_array_result(gd_call *call, const gd_type *type, const void *items, int64_t length);

/// Fills an array that the script has passed in.
void gd_fill(gd_call *call, const gd_variant *array, const gd_type *type, const void *items,
             int64_t length);

/// Writes the fields that have changed into a dictionary that the script has passed in.
void gd_update(gd_call *call, const gd_variant *dictionary, const gd_type *type, const void *before,
               const void *after);

/// Adds one of several results.
void gd_add_result(gd_call *call, const char *name, gd_variant value);

// classes.c

/// A new object that owns `pointer`, or else borrows it from `parent`.
gd_variant gd_new_object(const gd_type *type, const void *pointer, gd_instance *parent);

/// The instance in a variant, or NULL.
gd_instance *gd_instance_in(const gd_variant *variant);

// The methods that are written by hand, which generate.py declares.
void gd_last_error(gd_call *call);
void gd_exists(gd_call *call);
void gd_destroy_self(gd_call *call);
void gd_paint_image(gd_call *call);
void gd_outlines(gd_call *call);
