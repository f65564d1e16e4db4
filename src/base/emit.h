// Writing YAML that base/schema.h reads back exactly, in any locale.
#pragma once

#include "ashfall/materials.h"
#include "base/error.h"
#include "base/file.h"
#include "base/schema.h"

// Text that grows. Start it with only its allocator, and release `bytes.items`. A zero follows the
// last byte.
typedef struct ash_text {
    const ash_allocator *allocator;
    ash_bytes bytes;
    bool out_of_memory; // An allocation failed, so some of the text is missing.
} ash_text;

void ash_emit_bytes(ash_text *text, const void *bytes, size_t size);

// Not for floats, which would take the locale's decimal mark.
ASH_PRINTF(2) void ash_emit(ash_text *text, const char *format, ...);

// UTF-8, in quotes unless it is one plain word.
void ash_emit_string(ash_text *text, const char *string);

// With the fewest digits that give it back. It must be finite.
void ash_emit_float(ash_text *text, float value);

void ash_emit_color(ash_text *text, ash_color color);

// The value of a key that holds a bool, numbers, a choice or a color.
void ash_emit_value(ash_text *text, const ash_key *key, const void *field);

// These continue a list or mapping in brackets or braces, with a comma unless it has just begun.
void ash_emit_item(ash_text *text);
void ash_emit_key(ash_text *text, const char *key);
