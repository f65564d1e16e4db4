// The mouse, the wheel and fingers, and what is remembered of the keyboard.
#pragma once

#include "sandbox/geometry.h"

enum { MAX_FINGERS = 10 };

typedef struct touch_point {
    int finger;
    point at;
} touch_point;

typedef struct input {
    point at;  // The pointer, on the stage.
    bool over; // The pointer is over the stage.
    int buttons, modifiers;
    bool panning;
    point pressed_at;
    bool has_strayed; // The only finger has left the place where it landed.
    double wheel;     // Notches that have not yet changed the brush.
    touch_point fingers[MAX_FINGERS];
    int finger_count;
    bool has_touched;
    bool is_key_stroke; // Enter holds the tool down.
    int held_shortcut;  // One that must not repeat until a key is released; 0 for none.
    unsigned movement;  // The movement keys that are down: left, right, up, down, then A D W S.
    unsigned tapped;    // The same bits, for keys pressed since the last tick however briefly.
} input;
