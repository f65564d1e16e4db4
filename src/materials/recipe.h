// Materials as their files state them, in ticks and hit points.
//
// A table keeps these beside the compiled form, because a later file may change a material that
// others inherit from. Adding a file reads it into a draft of the book (read.c), fills in what is
// inherited and checks the result (resolve.c), and compiles the whole table afresh (compile.c).
// Nothing here holds a pointer, so a book is copied array by array.
//
// A new key needs a field in ash_recipe, a row in read.c, and its use in compile.c. A new reader
// needs a writer in write.c too.
#pragma once

#include "base/emit.h"
#include "base/map.h"
#include "base/schema.h"
#include "materials/table.h"

enum {
    MAX_TICKS = 216000, // An hour. Any longer, and a visit's chance would round to nothing.
    MAX_HIT_POINTS = 1000000,
    MAX_WEIGHT = 1000000,
    MAX_REACTIONS = 1 << 18, // In a table, with inherited ones counted for each heir.
    MAX_TEXELS = 1 << 22,    // In a table, counted in the same way.
    MAX_LIFE = 255,
    MAX_DEGREES = ASH_MAX_TEMPERATURE - ASH_MIN_TEMPERATURE, // Of a difference.
};

static const float AIR_WEIGHT = 1.2f, WATER_WEIGHT = 1000;

// A run of items in one of the book's arrays.
typedef struct ash_span {
    uint32_t first, count;
} ash_span;

typedef struct ash_texture {
    uint32_t first;    // In the book's texels.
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

// Their keys.
extern const char *const ash_change_names[CHANGE_COUNT];

typedef struct ash_recipe_change {
    bool on;
    float at, latent;
    ash_shares becomes;
} ash_recipe_change;

// Where a reaction's partner must be.
enum { WHERE_ANY, WHERE_ABOVE, WHERE_BELOW, WHERE_BESIDE };

typedef struct ash_recipe_reaction {
    ash_material with;
    bool gradual;
    int takes, where;
    float heats;
    ash_shares becomes, other_becomes;
} ash_recipe_reaction;

// One entry of `reactions`, which may have several partners.
typedef struct ash_reaction_entry {
    ash_span partners;
    ash_recipe_reaction reaction;
} ash_reaction_entry;

typedef struct ash_recipe {
    uint32_t about, group; // In the book's strings.
    ash_material inherits;
    int phase;
    float weight, flow, glow, friction, bounce;
    int health;
    bool anchored, porous, flame, drains, copies;
    struct {
        int count;
        ash_color items[ASH_MAX_COLORS];
    } colors;
    ash_texture texture;

    struct {
        bool on;
        float speed, damage;
    } shatters;

    float temperature, conducts;
    bool constant;
    ash_recipe_change changes[CHANGE_COUNT];

    int strength;
    ash_shares debris;
    struct {
        bool on;
        float power;
    } explodes;

    struct {
        bool on, needs_air;
        int catches, lasts;
        float flames, ignites, temperature;
        ash_material flame;
        ash_shares leaves;
    } burns;

    struct {
        bool on;
        ash_shares becomes;
    } quenches;

    struct {
        bool on;
        int charge, takes;
        ash_span only, except; // In the book's mentions.
        ash_shares becomes;
    } corrodes;

    struct {
        bool on;
        int ticks;
        ash_shares becomes;
    } lifetime;

    struct {
        ash_span span; // Sorted by `with`.
        bool inherits_none;
    } reactions;
} ash_recipe;

// One material in the book.
typedef struct ash_page {
    uint32_t name;
    bool added;
    ash_recipe own;   // What files have said of it. Its reactions are in `own_reactions`.
    ash_recipe given; // Each byte is 1 where they have said something; see ash_form.
    ash_recipe whole; // With inherited values and defaults. Its reactions are in `all_reactions`.
} ash_page;

typedef ASH_ARRAY(ash_recipe_reaction) ash_recipe_reactions;

typedef struct ash_book {
    ASH_ARRAY(ash_page) pages;
    ASH_ARRAY(char) strings; // Starts with "".
    ASH_ARRAY(ash_material) mentions;
    ASH_ARRAY(ash_color) texels;
    ash_recipe_reactions own_reactions, all_reactions;
    ash_map names;
} ash_book;

// Where the file that is being added defines a material, for errors. NULL if it does not.
typedef struct ash_mention {
    const ash_node *name, *keys;
} ash_mention;

// A file on its way into a table.
typedef struct ash_edition {
    ash_materials *materials;
    const ash_yaml *yaml;
    const ash_node *root;
    ash_mention *mentions; // For each material.
    bool written;          // By write.c, from a table that several files may have made.
} ash_edition;

// The tables of read.c and its own readers, by which write.c knows how to write each key.
typedef struct ash_grammar {
    const ash_key *keys, *reaction_keys;
    int air_key_count;
    ash_key_reader *line, *colors, *material, *materials, *outcome, *reactions;
} ash_grammar;

extern const ash_grammar ash_material_grammar;

// The three steps of adding a file.
bool ash_book_read(ash_edition *edition);
bool ash_book_resolve(const ash_edition *edition);
bool ash_book_compile(ash_materials *materials); // False for want of memory.

// Fails with the material's name and a cause, at the line of a key in it, or else in the nearest
// ancestor that is in the file.
ASH_PRINTF(4)
bool ash_edition_fail(const ash_edition *edition, int material, const char *key, const char *format,
                      ...);

// Textures' share of reading, resolving and writing.
ash_key_reader ash_read_texture; // ash_texture
bool ash_settle_textures(const ash_edition *edition);
void ash_write_texture(ash_text *text, const ash_color *pixels, int width, int height);

// Heat's share of resolving. Products are checked once every material is settled.
bool ash_settle_heat(const ash_edition *edition, int material);
bool ash_check_products(const ash_edition *edition, int material);
void ash_settle_latent_heats(const ash_edition *edition);

// Heat's share of compiling. Cues are spread once every material is compiled.
void ash_compile_heat(const ash_recipe *recipe, ash_substance *substance);
void ash_spread_heat_flags(ash_materials *materials);

ash_outcome ash_compile_outcome(const ash_shares *shares, ash_material rest);

// Such as "-21.5 °C".
ash_phrase ash_degrees(float celsius);

// Sets the rank of every substance. False for want of memory.
bool ash_rank_materials(ash_materials *materials);

// Adds a material with nothing given. False for want of memory.
bool ash_book_add_page(ash_materials *materials, const char *name);

// Appends to `to` the reactions of both runs, sorted, with `newer` winning where both have a
// partner. There must be room for both.
ash_span ash_merge_reactions(ash_recipe_reactions *to, const ash_recipe_reactions *older_array,
                             ash_span older, const ash_recipe_reactions *newer_array,
                             ash_span newer);

static inline ash_page *edition_page(const ash_edition *edition, int material) {
    return &edition->materials->book->pages.items[material];
}

static inline ash_chance shares_total(const ash_shares *shares) {
    ash_chance total = 0;
    for (int i = 0; i < shares->count; i++) total += shares->share[i];
    return total;
}
