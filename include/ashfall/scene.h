// Scene files: a size and a list of timed commands, in YAML. docs/reference/scenes.md has the keys.
//
// Loading checks the scene and reads every file that it names. After that a scene never changes,
// and any number of worlds can start from it.
#pragma once

#include "materials.h"
#include "world.h"

typedef struct ash_scene ash_scene;

/// Where files come from, for a host with no file system. Leave it zeroed for fopen.
typedef struct ash_file_reader {
    /// Returns the file's bytes and sets `size`, or returns NULL if there is no such file. The
    /// bytes stay the host's, and are copied at once.
    const void *(*read)(const char *path, size_t *size, void *context);
    void *context;
} ash_file_reader;

/// Is told the path of each file that a scene is about to read, so that a host can watch them.
typedef struct ash_file_listener {
    void (*on_read)(const char *path, void *context);
    void *context;
} ash_file_listener;

/// How to load a scene. Zeroed, or NULL in its place, it gives the defaults.
typedef struct ash_scene_def {
    const ash_materials *materials; ///< The table that the scene extends; NULL for the built-in.
    ash_allocator allocator;
    ash_file_reader files;
    ash_file_listener listener;
} ash_scene_def;

/// Loads a scene file or a save, or returns NULL. Relative paths in it start from its folder.
ASH_API ash_scene *ash_scene_load_file(const char *path, const ash_scene_def *def,
                                       ash_error *error);

/// Loads a scene from `size` bytes of a scene file or a save, or returns NULL. `name` stands for
/// the file in errors, and relative paths start from `folder`. Either may be NULL: "scene", and the
/// current folder.
ASH_API ash_scene *ash_scene_load_text(const char *text, size_t size, const char *name,
                                       const char *folder, const ash_scene_def *def,
                                       ash_error *error);

/// Loads the built-in scene with this name in any letter case, or returns NULL.
ASH_API ash_scene *ash_scene_load_builtin(const char *name, const ash_scene_def *def,
                                          ash_error *error);

/// Accepts NULL. Worlds that started from the scene live on.
ASH_API void ash_scene_destroy(ash_scene *scene);

/// The scene's `about`, which lives as long as the scene; "" if it has none.
ASH_API const char *ash_scene_about(const ash_scene *scene);

/// The scene's `ticks`: how long it is meant to run. -1 if it does not say.
ASH_API int64_t ash_scene_ticks(const ash_scene *scene);

/// The default definition with the scene's size, seed, settings, materials and allocator.
/// Its materials live as long as the scene.
ASH_API ash_world_def ash_scene_world_def(const ash_scene *scene);

/// A world with the scene's first entries drawn and the rest scheduled, or NULL on failure. `def`
/// is NULL, or comes from ash_scene_world_def. Any of it may be changed, except its materials, and
/// the size and edges of a scene that starts from a save.
ASH_API ash_world *ash_scene_start(const ash_scene *scene, const ash_world_def *def,
                                   ash_error *error);

/// A scene that is compiled in. Its strings are static, and end in a zero.
typedef struct ash_builtin_scene {
    const char *name;
    const char *about; ///< One line.
    const char *text;  ///< Its YAML.
} ash_builtin_scene;

/// How many built-in scenes there are.
ASH_API int ash_builtin_scene_count(void);

/// A built-in scene, in order of name. Its strings are NULL if there is no such index.
ASH_API ash_builtin_scene ash_builtin_scene_at(int index);

/// The index of the built-in scene with this name in any letter case, or -1.
ASH_API int ash_builtin_scene_find(const char *name);
