// The title, view and picture that are stored beside an autosave, so that listing worlds does not
// have to load them.
#pragma once

#include "sandbox/document.h"
#include "sandbox/text.h"

#include <ashfall/ashfall.h>

void write_summary(sandbox *box, uint8_t summary[SANDBOX_SUMMARY_SIZE]);

// Returns false, and changes nothing, if the bytes are not a summary.
bool read_summary(const uint8_t *summary, size_t size, char title[TITLE_SIZE], view_settings *view);

// For a stored world that has no summary. It is paused, since it may have been left so.
view_settings default_view(const ash_world *world, char title[TITLE_SIZE]);
