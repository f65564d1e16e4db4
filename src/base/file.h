// Reading a whole file into memory.
#pragma once

#include "base/memory.h"

enum { ASH_MAX_FILE_MIB = 256, ASH_MAX_FILE_SIZE = ASH_MAX_FILE_MIB << 20 };

typedef ASH_ARRAY(char) ash_bytes;

// Fills `bytes`, which starts empty and which the caller releases, after a failure too. Pipes work.
ash_status ash_read_file(const ash_allocator *allocator, const char *path, ash_bytes *bytes,
                         ash_error *error);

// Fails for a file that is past the limit.
ash_status ash_check_file_size(const char *path, size_t size, ash_error *error);
