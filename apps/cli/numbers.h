// Printing grids of small numbers. A large world has too many for printf or a JSON library.
#pragma once

#include <stdint.h>

/// Prints at least one number to standard output, with `separator` between them.
void print_numbers(const uint16_t *numbers, int count, char separator);
