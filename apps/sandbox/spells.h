// The Spell tool, with which the character shoots towards the pointer.
#pragma once

#include "sandbox/list_item.h"
#include "sandbox/sandbox.h"

enum { SPELL_COUNT = 6 };

extern const list_item SPELL_OPTIONS[SPELL_COUNT];

void spell_press(sandbox *box);
void spell_hold(sandbox *box);
