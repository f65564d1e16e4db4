// Text in buffers of a fixed size.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define OUT_OF_MEMORY "There is not enough memory for that."

enum { TITLE_SIZE = 96 };

// These are snprintf, but never leave half of a UTF-8 character at the end.
PRINTF(3) void format_text(char *text, size_t size, const char *format, ...);
PRINTF(3) void append_text(char *text, size_t size, const char *format, ...);
void vformat_text(char *text, size_t size, const char *format, va_list values);

// The part of a path after its last separator.
const char *base_name(const char *path);

// A name as a heading: "oil-fire" becomes "Oil fire".
void format_label(char *text, size_t size, const char *name);

// A file's name without its folder or extension.
void title_from_path(char title[TITLE_SIZE], const char *path);
