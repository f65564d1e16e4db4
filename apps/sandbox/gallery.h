// The gallery: the showcase, an empty world, the other built-in scenes, and the two classic fires.
#pragma once

#include "sandbox/list_item.h"

#include <ashfall/fire.h>

int gallery_count(void);
list_item gallery_item(int index);
bool gallery_is_fire(int index);
int gallery_index_of_fire(ash_fire_kind kind);
