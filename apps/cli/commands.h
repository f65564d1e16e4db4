// What each command does. The table that names them is in main.c.
#pragma once

#include "cli/options.h"

bool command_run(const options *given, ash_error *error);
bool command_render(const options *given, ash_error *error);
bool command_play(const options *given, ash_error *error);
bool command_fire(const options *given, ash_error *error);
bool command_materials(const options *given, ash_error *error);
bool command_scenes(const options *given, ash_error *error);
