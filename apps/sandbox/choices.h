// The lists that are rows of buttons: the present tool's options, and the choices for a new world.
#pragma once

#include "sandbox/list_item.h"
#include "sandbox/sandbox.h"

int option_count(const sandbox *box);
list_item option_item(const sandbox *box, int index);
