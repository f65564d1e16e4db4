// Ashfall: a falling-sand and fire engine. This header brings in the whole interface.
#pragma once

#include "base.h"
#include "bodies.h"
#include "characters.h"
#include "commands.h"
#include "events.h"
#include "fire.h"
#include "heat.h"
#include "inspect.h"
#include "materials.h"
#include "paint.h"
#include "queries.h"
#include "recast.h"
#include "saves.h"
#include "scene.h"
#include "suggest.h"
#include "world.h"
