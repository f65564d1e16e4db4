// Going back in time: snapshots in memory, saves in files, and recordings as scene files.
// docs/embedding.md compares them, and docs/reference/save-format.md has the format.
//
// A world that resumes from any of them matches, bit for bit, one that never stopped. Handles of
// bodies and joints are as they were then. Making one never changes what happens in a world.
#pragma once

#include "world.h"

/// A world at one moment, for undo and rollback. It never changes, so any thread may use it, and it
/// may outlive its world. It shares unchanged memory with the last snapshot taken or restored.
typedef struct ash_snapshot ash_snapshot;

/// Takes a snapshot, or returns NULL. It costs time and memory for what has changed since the last.
ASH_API ash_snapshot *ash_world_snapshot(ash_world *world, ash_error *error);

/// Takes a world back, or forwards, to a snapshot: its own, or one of a world with the same size,
/// seed, settings and materials. The world's recording is restored too. After ASH_ERROR_MEMORY,
/// restore again before relying on the world; any other failure changes nothing.
ASH_API ash_status ash_world_restore(ash_world *world, const ash_snapshot *snapshot,
                                     ash_error *error);

/// Accepts NULL. Snapshots may be destroyed in any order.
ASH_API void ash_snapshot_destroy(ash_snapshot *snapshot);

/// What ash_world_tick was when it was taken.
ASH_API int64_t ash_snapshot_tick(const ash_snapshot *snapshot);

/// The bytes that taking it added. What it shares with earlier snapshots is not counted.
ASH_API size_t ash_snapshot_size(const ash_snapshot *snapshot);

/// The bytes now held by all of a world's snapshots, its recording and its scheduled commands, with
/// shared memory counted once. To bound undo, destroy the oldest snapshot while this is over
/// budget. The world itself keeps the last snapshot that was taken or restored.
ASH_API size_t ash_world_history_size(const ash_world *world);

/// Bytes that the library has made, from the world's allocator. A zero follows the last.
typedef struct ash_buffer {
    char *data;
    size_t size;
    ash_allocator allocator;
} ash_buffer;

/// Releases the bytes and zeroes the buffer. Accepts NULL, and a zeroed buffer.
ASH_API void ash_buffer_free(ash_buffer *buffer);

/// Saves all of a world, with its materials and its scheduled commands, as the bytes of an .ash
/// file. It overwrites `save`, which is zeroed on failure.
ASH_API ash_status ash_world_save(const ash_world *world, ash_buffer *save, ash_error *error);

/// ash_world_save, into a file. On failure, an existing file is left as it was.
ASH_API ash_status ash_world_save_file(const ash_world *world, const char *path, ash_error *error);

/// Saves snapshots, on any one thread at a time, while their world goes on. It remembers the last
/// save, so that the next costs what has changed. It takes about as much memory as the live area.
typedef struct ash_save_writer ash_save_writer;

/// A writer for the snapshots of worlds with this definition, which ash_world_get_def gives; or
/// NULL.
ASH_API ash_save_writer *ash_save_writer_create(const ash_world_def *def, ash_error *error);

/// Accepts NULL.
ASH_API void ash_save_writer_destroy(ash_save_writer *writer);

/// Gives the bytes that ash_world_save would have given when the snapshot was taken. It overwrites
/// `save`, which is zeroed on failure.
ASH_API ash_status ash_save_writer_write(ash_save_writer *writer, const ash_snapshot *snapshot,
                                         ash_buffer *save, ash_error *error);

/// ash_save_writer_write, into a file. If the writer's last save went to the same file, only what
/// has changed is added to that. A failure or a kill at any moment leaves the last save whole.
ASH_API ash_status ash_save_writer_write_file(ash_save_writer *writer, const ash_snapshot *snapshot,
                                              const char *path, ash_error *error);

/// Does a small share of the work of saving a snapshot, for a game with no thread to spare. Call it
/// between frames until it returns true, and then write the save, which reports any failure.
ASH_API bool ash_save_writer_prepare(ash_save_writer *writer, const ash_snapshot *snapshot);

/// A world from a save, or NULL. Only the part of `def` that says how a world runs is used, from
/// `threads` on; NULL for the defaults. A save that is truncated, corrupt or invalid fails with
/// ASH_ERROR_FORMAT, and one from a later version with ASH_ERROR_UNSUPPORTED.
///
/// A save is a scene too: ash_scene_load_file and ash_scene_load_text take either.
ASH_API ash_world *ash_world_load(const void *save, size_t size, const ash_world_def *def,
                                  ash_error *error);

/// ash_world_load, from a file.
ASH_API ash_world *ash_world_load_file(const char *path, const ash_world_def *def,
                                       ash_error *error);

/// Starts a new recording of the commands that a world is given, from its present state. To have a
/// scene's own entries in the recording too, set `record` in the world's definition instead.
ASH_API ash_status ash_world_start_recording(ash_world *world, ash_error *error);

/// Drops the recording, if there is one.
ASH_API void ash_world_stop_recording(ash_world *world);

/// How many ticks the recording covers so far; 0 if there is none.
ASH_API int64_t ash_world_recorded_ticks(const ash_world *world);

/// Writes the recording so far as the text of a scene file that needs no other file. Run for its
/// `ticks`, that scene gives this world's hash. The recording goes on. It overwrites `scene`, which
/// is zeroed on failure, and fails with ASH_ERROR_ARGUMENT if the world is not recording, or with
/// ASH_ERROR_LIMIT if the scene would be too large to load.
ASH_API ash_status ash_world_write_recording(const ash_world *world, ash_buffer *scene,
                                             ash_error *error);

/// ash_world_write_recording, into a file. On failure, an existing file is left as it was.
ASH_API ash_status ash_world_write_recording_file(const ash_world *world, const char *path,
                                                  ash_error *error);
