// Material definitions: what the files say, in ticks and hit points.
//
// A table keeps these beside the compiled form, because a later file may change a material that
// others inherit from. Adding a file reads it into a copy of the definitions (read.c), fills in
// what is inherited and checks the result (resolve.c), and compiles the whole table afresh
// (compile.c). Nothing here holds a pointer, so the definitions are copied array by array.
#pragma once

#include "base/emit.h"
#include "base/map.h"
#include "base/schema.h"
#include "materials/keys.h"
#include "materials/pattern.h"

enum {
    MAX_REACTIONS = 270000,     // In a table, with inherited ones counted each time.
    MAX_TEXELS = 1 << 22,       // In a table, counted in the same way.
    MAX_TABLE_PATTERNS = 16384, // And so are these.
    MAX_LIFE = 255,
    BASIC_MATERIALS = 85, // In data/materials/basic.yaml. The built-in ones after them yield.
    // forms.c adds none past this, which leaves room for the files that come later.
    MOST_MATERIALS_WITH_FORMS = ASH_MAX_MATERIALS * 3 / 4,
};

static const float AIR_WEIGHT = 1.2f, WATER_WEIGHT = 1000;

// A range of items in one of the arrays of ash_definitions.
typedef struct ash_span {
    uint32_t first, count;
} ash_span;

typedef struct ash_texture {
    uint32_t first;    // An index into `texels`.
    int width, height; // 0 for none.
} ash_texture;

// An outcome. What the shares leave of the whole goes to a default that depends on the key.
typedef struct ash_shares {
    int count;
    ash_material material[ASH_MAX_OUTCOMES];
    ash_chance share[ASH_MAX_OUTCOMES];
} ash_shares;

typedef enum ash_change_kind {
    CHANGE_MELTS,
    CHANGE_BOILS,
    CHANGE_FREEZES,
    CHANGE_CONDENSES,
    CHANGE_COUNT
} ash_change_kind;

// The key of each kind of change, such as "melts".
extern const char *const ash_change_names[CHANGE_COUNT];

// Where a reaction's partner must be.
enum { WHERE_ANY, WHERE_ABOVE, WHERE_BELOW, WHERE_BESIDE };

extern const char *const ash_phase_words[], *const ash_side_words[];
extern const char *const ash_spot_words[], *const ash_mirror_words[];

// The field that each type of key has. read.c and write.c have a function for each.
typedef bool ash_flag_field;
typedef int ash_int_field, ash_choice_field;
typedef float ash_float_field;
typedef uint32_t ash_text_field, ash_words_field; // An offset into `strings`.
typedef ash_material ash_material_field;
typedef ash_span ash_materials_field; // Selectors, in `listed`.
typedef ash_span ash_patterns_field;
typedef ash_shares ash_outcome_field;
typedef ash_texture ash_texture_field;
typedef ash_color ash_color_field;

typedef struct ash_colors_field {
    int count;
    ash_color items[ASH_MAX_COLORS];
} ash_colors_field;

typedef struct ash_tags_field {
    ash_tag_set added, dropped; // Resolving leaves all that the material has in `added`.
} ash_tags_field;

typedef struct ash_reactions_field {
    ash_span span; // Sorted by `with`.
    bool inherits_none;
} ash_reactions_field;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members.
#define KEY_FIELD(in, name, type, ...) ash_##type##_field name;
#define SECTION_FIELD(name, KEYS, description)                                                     \
    struct {                                                                                       \
        bool on;                                                                                   \
        KEYS(KEY_FIELD, )                                                                          \
    } name;
#define KEY_DEFAULT(in, name, type, initial, ...) .in name = initial,
// NOLINTEND(bugprone-macro-parentheses)

typedef struct ash_change_def {
    bool on;
    CHANGE_KEYS(KEY_FIELD, )
} ash_change_def;

typedef struct ash_reaction_def {
    ash_material with; // A selector.
    REACTION_KEYS(KEY_FIELD, )
} ash_reaction_def;

typedef struct ash_material_def {
    ash_change_def changes[CHANGE_COUNT];
    MATERIAL_KEYS(KEY_FIELD, SECTION_FIELD, SKIP)
} ash_material_def;

extern const ash_material_def ash_material_defaults;
extern const ash_reaction_def ash_reaction_defaults;

// One material's definition.
typedef struct ash_material_entry {
    uint32_t name, usual_label; // Offsets into `strings`.
    bool added;
    bool generated;            // By forms.c.
    bool yields;               // See yield.c.
    ash_material_def own;      // What files have said of it. Its reactions are in `own_reactions`.
    ash_material_def given;    // Each byte is 1 where they have said something; see ash_form.
    ash_material_def resolved; // With inherited values and defaults, and `all_reactions`.
} ash_material_entry;

typedef ASH_ARRAY(ash_reaction_def) ash_reaction_defs;

typedef struct ash_definitions {
    ASH_ARRAY(ash_material_entry) entries;
    ASH_ARRAY(char) strings;        // Starts with "".
    ASH_ARRAY(ash_material) listed; // The items of every list of materials, such as "only".
    ASH_ARRAY(ash_color) texels;
    ASH_ARRAY(ash_cell_pattern) patterns;
    ASH_ARRAY(uint32_t) tag_names; // Offsets into `strings`, for the tags after the implied ones.
    ash_reaction_defs own_reactions, all_reactions;
    ash_map names;
} ash_definitions;

// Where the file that is being added defines a material, for errors. NULL if it does not.
typedef struct ash_material_nodes {
    const ash_node *name, *keys;
} ash_material_nodes;

// A material file that is being added to a table.
typedef struct ash_material_file {
    ash_materials *materials;
    const ash_yaml *yaml;
    const ash_node *root;
    ash_material_nodes *nodes; // For each material.
    bool written;              // It comes from write.c, as in a save, and not from a user.
} ash_material_file;

// The three steps of adding a file.
bool ash_read_definitions(ash_material_file *file);
bool ash_resolve_definitions(const ash_material_file *file);
bool ash_compile_materials(ash_materials *materials); // False if memory runs out.

// Fails with the material's name and a cause, at the line of a key in it, or else in the nearest
// ancestor that is in the file.
ASH_PRINTF(4)
bool ash_fail_material(const ash_material_file *file, int material, const char *key,
                       const char *format, ...);

// Fills in a material's resolved keys from its own and its parent's, which must be resolved.
bool ash_inherit_keys(const ash_material_file *file, int material);

// Adds and links the materials' own frozen, molten and gaseous forms, in forms.c.
bool ash_resolve_forms(const ash_material_file *file);

// Lets the yielding materials share their weights with others, if the ranks would run out.
void ash_yield_weights(const ash_material_file *file);

// Tags, in tags.c. A file's are all entered before any is read.
bool ash_enter_tags(const ash_material_file *file, const ash_node *keys);
ash_key_reader ash_read_tags; // ash_tags_field
ash_tags_field ash_inherit_tags(const ash_tags_field *parent, const ash_tags_field *own);

ash_key_reader ash_read_outcome;  // ash_shares
ash_key_reader ash_read_patterns; // ash_patterns_field
bool ash_fail_pattern_limit(const ash_yaml *yaml, int line);
void ash_emit_pattern(ash_text *text, const ash_materials *materials, ash_material owner,
                      const ash_cell_pattern *pattern);

// "water", or "any metal".
ash_phrase ash_selector_name(const ash_materials *materials, ash_material selector);

// What follows a lower-case word and a space at the start of a text in any case, or else NULL.
const char *ash_after_word(const char *text, const char *word);

bool ash_is_material_name(const ash_node *name);

// Whether a value is "[]" or false, which takes away all that a list has inherited.
bool ash_node_is_none(const ash_node *node);

// Reading and resolving textures, in texture.c.
ash_key_reader ash_read_texture; // ash_texture
bool ash_resolve_textures(const ash_material_file *file);

// Resolving the heat keys, in heat.c. The last two need every material to be resolved.
bool ash_resolve_heat(const ash_material_file *file, int material);
bool ash_check_products(const ash_material_file *file, int material);
void ash_resolve_latent_heats(const ash_material_file *file);

// The one change that heating or cooling makes in a material, or CHANGE_COUNT for none.
ash_change_kind ash_change_by(const ash_material_def *def, bool heating);

// Compiling the heat keys. Spreading the flags needs every material to be compiled.
void ash_compile_heat(const ash_material_def *def, ash_material_props *props);
void ash_spread_heat_flags(ash_materials *materials);

void ash_compile_stains(ash_materials *materials);

// Resolving and compiling the keys of electricity, in electric.c. The heat keys come first.
bool ash_resolve_electric(const ash_material_file *file, int material);
void ash_compile_electric(const ash_material_def *def, ash_material_props *props, ash_look *look);

ash_outcome ash_compile_outcome(const ash_shares *shares, ash_material rest);

// A temperature as text, such as "-21.5 °C".
ash_phrase ash_degrees(float celsius);

// Sets the rank of every material. False if memory runs out.
bool ash_rank_materials(ash_materials *materials);

// Adds a material with nothing given. False if memory runs out.
bool ash_add_material_entry(ash_materials *materials, const char *name);

// Appends to `to` the reactions of both spans, sorted, with `newer` winning where both have a
// partner. There must be room for both.
ash_span ash_merge_reactions(ash_reaction_defs *to, const ash_reaction_defs *older_array,
                             ash_span older, const ash_reaction_defs *newer_array, ash_span newer);

static inline ash_material_entry *file_entry(const ash_material_file *file, int material) {
    return &file->materials->defs->entries.items[material];
}

// The material that a change makes, or ASH_NO_MATERIAL if it makes several.
static inline ash_material sole_product(const ash_change_def *change) {
    return change->becomes.count == 1 ? change->becomes.material[0] : ASH_NO_MATERIAL;
}

static inline ash_chance shares_total(const ash_shares *shares) {
    ash_chance total = 0;
    for (int i = 0; i < shares->count; i++) total += shares->share[i];
    return total;
}
