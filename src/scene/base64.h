// Base64 (RFC 4648), which lets a scene file carry the save that it starts from.
#pragma once

#include "base/emit.h"

// In lines that each start with `indent`.
void ash_emit_base64(ash_text *text, const char *indent, const void *bytes, size_t size);

// `bytes` has room for as many bytes as the text has. Blanks are skipped. False for any other
// character that does not belong.
bool ash_read_base64(const char *text, uint8_t *bytes, size_t *size);
