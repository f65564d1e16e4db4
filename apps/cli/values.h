// The kinds of value that an option can take.
#pragma once

#include "cli/options.h"

typedef struct option_spec option_spec;

/// Stores `text` in the option's field, or fails as a wrong call.
typedef bool value_reader(const option_spec *spec, const char *text, void *field, ash_error *error);

struct option_spec {
    const char *name;  ///< With its dashes.
    const char *value; ///< Its name in the help; NULL for a switch.
    value_reader *read;
    size_t offset;     ///< The offset of its field in `options`.
    unsigned commands; ///< The command_set bits of the commands that take it.
    const char *help;
    uint64_t min, max; ///< The range, for read_count.
    char letter;
};

value_reader read_switch; // bool
value_reader read_text;   // const char *
value_reader read_count;  // count_option
value_reader read_size;   // area_option
value_reader read_view;   // area_option
value_reader read_height; // real_option
value_reader read_wind;   // real_option
value_reader read_simd;   // ash_simd
value_reader read_layer;  // ash_layer
value_reader read_colors; // int

/// The instruction sets that run here, separated by spaces.
void list_instruction_sets(char *text, size_t size);
