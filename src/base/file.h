// Reading and writing whole files.
#pragma once

#include "base/memory.h"

enum { ASH_MAX_FILE_MIB = 256, ASH_MAX_FILE_SIZE = ASH_MAX_FILE_MIB << 20 };
enum { ASH_MAX_SAVE_MIB = 2000, ASH_MAX_SAVE_SIZE = ASH_MAX_SAVE_MIB << 20 };

// How a save starts. As with PNG, a copy that changes line ends or drops the high bit shows.
#define ASH_SAVE_MAGIC "\211ASH\r\n\032\n"

// Whether the bytes start as a save does. No text file can.
bool ash_is_save(const void *bytes, size_t size);

typedef ASH_ARRAY(char) ash_bytes;

// Fills `bytes`, which starts empty and which the caller releases, after a failure too. Pipes work.
ash_status ash_read_file(const ash_allocator *allocator, const char *path, ash_bytes *bytes,
                         ash_error *error);

// Fails for a file that is past the limit for its kind.
ash_status ash_check_file_size(const char *path, const void *bytes, size_t size, ash_error *error);

// Writes a file under another name and then renames it, so that one that was there stays whole.
ash_status ash_replace_file(const char *path, const char *bytes, size_t size, ash_error *error);
