// Wind in one place, for one tick.
#pragma once

#include "rules/rules.h"

// Carries the cell along, if it is gas or light powder, for as far as the way is open. Speeds are
// in a flyer's units.
void ash_gust(const ash_rules *rules, int x, int y, int vx, int vy, ash_rng *rng);
