// Saves: what the files of this folder share, and what scenes need of them.
//
// A save says what things are, and never how the rules keep them. Members and kinds go by name,
// materials as the text of a material file, and a cell without the rank and the bits that follow
// from its material. Loading trusts nothing: it checks each value as it comes, then how they agree.
#pragma once

#include "save/stream.h"
#include "world/state.h"
#include "world/world.h"

// ash_world_load, with a name for the file in errors.
ash_world *ash_save_open(const void *save, size_t size, const char *name, const ash_world_def *def,
                         ash_error *error);

// ash_world_save, even of a world that loading would refuse.
ash_status ash_save_unchecked(const ash_world *world, ash_buffer *save, ash_error *error);

// ash_world_save, with `parts` NULL. Otherwise `save` gets only the bytes that are in no part.
ash_status ash_save_in_parts(const ash_world *world, ash_save_parts *parts, ash_buffer *save,
                             ash_error *error);

// Packs a few more parts. False if there are more to come.
bool ash_prepare_parts(const ash_world *world, ash_save_parts *parts);

// What the keys of parts start from.
enum { PART_OF_MATERIALS = 1, PART_OF_GRID, PART_OF_PAGES, PART_OF_BODY };

// Puts what a writer makes of a world in a file.
typedef ash_status ash_world_writer(const ash_world *world, ash_buffer *bytes, ash_error *error);
ash_status ash_write_world_file(const ash_world *world, ash_world_writer *write, const char *path,
                                ash_error *error);

// What a file is charged against its memory allowance (stream.h). These are part of the format, so
// they do not follow a platform's sizes.
enum { CHARGE_FOR_A_MEMBER = 16, CHARGE_FOR_A_TEXT_BYTE = 8 };

typedef struct ash_saver {
    ash_packer *out;
    const ash_materials *materials;
    const char **unloadable; // Gets the name of a member whose value loading would refuse.
} ash_saver;

// One member in the file's layout of a record, and the member of this version that it matches.
typedef struct ash_column {
    const ash_member *member; // NULL for one that this version does not know.
    int type;
    int span;      // How many columns it takes, with those of its items.
    size_t charge; // For each of its items.
} ash_column;

enum { MAX_COLUMNS = 1024, MAX_LAYERS = 32 };

typedef struct ash_opener {
    ash_unpacker *in;
    ash_world *world; // Once it has been made.
    const ash_materials *materials;
    int layer_count;
    ash_plane_set planes_needed;          // By the cells that have been read.
    uint8_t full_life[ASH_MAX_MATERIALS]; // As the rules that wrote the file had it.
    int column_count;
    ash_column columns[MAX_COLUMNS]; // The first stands for the record itself.
} ash_opener;

// records.c. A section has one layout, and then items.

void ash_save_layout(const ash_saver *saver, const ash_record *record);
void ash_save_item(const ash_saver *saver, const ash_record *record, const void *item);
size_t ash_record_charge(const ash_record *record);

void ash_open_layout(ash_opener *opener, const ash_record *record);

// Leaves the members that the file lacks as they are. Lists belong to the item, after a failure
// too.
void ash_open_item(ash_opener *opener, void *item);

// cells.c

void ash_save_cell_key(const ash_saver *saver);
void ash_save_cell(const ash_saver *saver, ash_grid_cell cell);
void ash_save_grid(const ash_saver *saver, const ash_grid *grid);

void ash_open_cell_key(ash_opener *opener);
ash_grid_cell ash_open_cell(ash_opener *opener);
void ash_open_grid(ash_opener *opener, ash_grid *grid);

// pages.c. Only an endless world has their section. Saving fails for a page that cannot be read.

ash_status ash_save_pages(const ash_saver *saver, const ash_block *pages, ash_error *error);
void ash_open_pages(ash_opener *opener, ash_world *world);

// check.c

// Whether loading would accept the world. A call that ran out of memory can leave it inconsistent
// until the next step or restore.
bool ash_world_is_consistent(const ash_world *world);

// Refuses a world whose parts do not agree, and otherwise works out all that follows from them.
void ash_open_finish(ash_unpacker *in, ash_world *world);
