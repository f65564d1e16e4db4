// A piece is a copy of a rectangle of the world: its cells, the bodies whose centers are in it,
// their joints, and its taps, fans and lamps. It is kept as it was taken, and is turned and
// mirrored as it is put down.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/sandbox.h"

typedef struct piece piece;

// NULL after showing an error.
piece *piece_take(sandbox *box, area part);
void piece_free(piece *p); // Accepts NULL.

// Removes from the world what the piece has just been taken from.
void piece_erase(sandbox *box, const piece *p);

void piece_turn(piece *p);   // A quarter turn clockwise.
void piece_mirror(piece *p); // Left to right.

// The area that it covers with its middle at a cell.
area piece_area(const piece *p, cell middle);

// Its air leaves the world as it is. Materials go by name, so it may come from another world.
void piece_put(sandbox *box, const piece *p, cell middle);

// Blends it into the stage's picture, and returns where.
area piece_preview(sandbox *box, const piece *p, cell middle);
