// Text in buffers of a fixed size.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define OUT_OF_MEMORY "There is not enough memory for that."

// These are snprintf, but never leave half of a UTF-8 character at the end.
PRINTF(3) void write_words(char *text, size_t size, const char *format, ...);
PRINTF(3) void add_words(char *text, size_t size, const char *format, ...);
void write_words_from(char *text, size_t size, const char *format, va_list values);

// The part of a path after its last separator.
const char *base_name(const char *path);

// A name as a heading: "oil-fire" becomes "Oil fire".
void write_label(char *text, size_t size, const char *name);
