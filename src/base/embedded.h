// The files of data/, which cmake/Embed.cmake compiles in.
#pragma once

typedef struct ash_embedded_file {
    const char *name;  // Without folder or extension.
    const char *about; // The value on its line that starts with "about:", or "".
    const char *text;
} ash_embedded_file;

typedef struct ash_embedded {
    const ash_embedded_file *files;
    int count;
} ash_embedded;

extern const ash_embedded ash_embedded_generator, ash_embedded_materials, ash_embedded_scenes;
