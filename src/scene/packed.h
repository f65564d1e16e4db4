// Large arrays in a scene file: the cells of a stamp or paste, and a sprite's colors.
//
// The text is "zlib:" and the Base64 of a zlib stream. That holds the first byte of every item,
// then the second byte of every item, and so on, since neighboring cells differ in few of their
// bytes.
#pragma once

#include "base/emit.h"
#include "base/yaml.h"

// In quotes.
void ash_emit_packed(ash_text *text, const void *items, size_t count, size_t item_size);

bool ash_node_is_packed(const ash_node *node);

// Returns `count` items for the caller to release, or NULL on failure. `key` is for errors.
void *ash_read_packed(const ash_yaml *yaml, const char *key, const ash_node *node, size_t count,
                      size_t item_size);
