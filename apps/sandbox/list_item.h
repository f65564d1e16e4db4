// An item of one of the lists that are compiled in: tools, actions, gestures and scenes.
#pragma once

// Any member may be NULL.
typedef struct list_item {
    const char *name, *label, *keys, *about;
} list_item;
