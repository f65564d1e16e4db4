// What each command does. The table that names them is in main.c.
#pragma once

#include "ashfall/materials.h"
#include "cli/options.h"

bool command_run(const options *given, ash_error *error);
bool command_render(const options *given, ash_error *error);
bool command_play(const options *given, ash_error *error);
bool command_fire(const options *given, ash_error *error);
bool command_materials(const options *given, ash_error *error);
bool command_scenes(const options *given, ash_error *error);

// What a material does, a line at a time, for the caller to free. NULL on failure.
char *describe_material(const ash_materials *materials, ash_material material, ash_error *error);

bool print_reference(const ash_materials *materials, ash_error *error);
