// The constants that decide how the flow looks. Damping is the share of speed lost in a tick.
#pragma once

// With water's as 1. It is more than real air's, which keeps the equations easy to solve.
static const float AIR_DENSITY = 0.008f;

static const float AIR_DAMPING = 0.012f;

// For each of the four drags that a material's `flow` gives. The last two are too thick to slosh.
static const float LIQUID_DAMPING[] = {0.002f, 0.012f, 0.18f, 0.4f};

// Of the liquid within a block of the floor. So shallow water soon comes to rest.
static const float BED_DAMPING = 0.04f;

// Past this many cells a tick, each one more adds this much damping.
static const float SPEED_LIMIT = 10, OVERSPEED_DAMPING = 0.1f;

// Of the air under the sky, towards the wind's speed. A plume is held more loosely, and can curl.
static const float WIND_DAMPING = 0.3f, PLUME_WIND_DAMPING = 0.1f;

// A block full of flame rises with this share of gravity.
static const float GAS_LIFT = 0.6f;

// Random pushes, as shares of the lift of gas and of hot liquid. They change over this many ticks.
static const float GAS_EDDIES = 0.5f, HEAT_EDDIES = 1.5f;
enum { EDDY_TICKS = 16 };

// As shares of a cell's weight: of one that the flow throws up, and of one that lands hard.
static const float THROWN_WEIGHT = 1, IMPACT = 16;

// How much of the blurring that advection does is undone. At 1, it would be barely stable.
static const float SHARPENING = 0.8f;
