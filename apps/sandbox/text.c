#include "sandbox/text.h"

#include <stdio.h>
#include <string.h>

void vformat_text(char *text, size_t size, const char *format, va_list values) {
    if (vsnprintf(text, size, format, values) < (int)size) return;
    size_t end = size - 1;
    while (end > 0 && (text[end - 1] & 0xC0) == 0x80) end--;
    if (end > 0 && text[end - 1] & 0x80) text[end - 1] = '\0';
}

void format_text(char *text, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vformat_text(text, size, format, values);
    va_end(values);
}

void append_text(char *text, size_t size, const char *format, ...) {
    const size_t length = strlen(text);
    va_list values;
    va_start(values, format);
    vformat_text(text + length, size - length, format, values);
    va_end(values);
}

const char *base_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\') name = path + 1;
    return name;
}

void format_label(char *text, size_t size, const char *name) {
    format_text(text, size, "%s", name);
    if (text[0] >= 'a' && text[0] <= 'z') text[0] -= 'a' - 'A';
    while ((text = strpbrk(text, "-_"))) *text = ' ';
}

void title_from_path(char title[TITLE_SIZE], const char *path) {
    const char *name = base_name(path), *dot = strrchr(name, '.');
    format_text(title, TITLE_SIZE, "%.*s", dot && dot > name ? (int)(dot - name) : TITLE_SIZE,
                name);
}
