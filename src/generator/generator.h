// Terrain from a description and a seed. docs/reference/generator.md has the keys.
//
// A page's cells are a pure function of the description, the seed and the page's position, worked
// out in integers. Saves leave out the pages that nothing has changed, so that function is part of
// the save format: a change to it needs a new key that turns the change on.
//
//     caves.c   The distance to the nearest open space, at every fourth cell
//     pools.c   The hollows of that field that can hold liquid
//     props.c   The places on its floors and ceilings where a map fits
//     cells.c   Cells: the interpolated field, then layers, pools and props
#pragma once

#include "base/yaml.h"
#include "pages/store.h"

typedef struct ash_generator ash_generator;

// These read a description for a world with the size, seed, materials, instruction set and
// allocator of `def`. They return NULL on failure.
ash_generator *ash_generator_from_node(const ash_yaml *yaml, const ash_node *node,
                                       const ash_world_def *def);
ash_generator *ash_generator_from_text(const char *text, const ash_world_def *def,
                                       ash_error *error);

// Accepts NULL.
void ash_generator_destroy(ash_generator *generator);

// The description as one line of YAML, with the built-in one's values written out.
const char *ash_generator_text(const ash_generator *generator);

// Equal for descriptions that make the same terrain from the same seed, however they are spelled.
uint64_t ash_generator_hash(const ash_generator *generator);

// The HEAT_FLAG_ bits of all that it can make.
int ash_generator_heat_flags(const ash_generator *generator);

// About the row of its deepest valleys.
int ash_generator_horizon(const ash_generator *generator);

// Its cells and its props that are bodies. They share a cache, so only one thread may use them at a
// time.
ash_ground ash_generator_ground(ash_generator *generator);
