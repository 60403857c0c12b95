/* Puts a menu where the player can work it: floating within reach in a headset, where it is poked, or in a
 * corner of the window, where it is clicked or chosen with keys. On a phone it keeps a size for fingers, and
 * is dragged to show what does not fit; if the phone is upright, it goes below the picture. */
#pragma once

#include "client/app/input/poke.h"
#include "client/app/io/app_frame.h"
#include "client/app/widgets/menu.h"

typedef struct {
    menu menu;
    bool keeps_clear; /* of what is straight ahead, because the hands play there */
    menu_look look;
    const char *last_page;

    /* In a headset. The pose is of the top left corner, in tracking space. */
    rigid pose, destination;
    bool is_placed, is_travelling;
    float seconds_astray;
    poke pokes[HAND_COUNT];
    int touched[HAND_COUNT];

    /* In a window. */
    float scale;
    vec2 corner; /* in the menu's units, before any scrolling */
    float scroll, scroll_at_press;
    vec2 pressed_at;
    bool is_grabbed, is_scrolling;
    int pointed, focus;
    char held[MENU_LABEL_SIZE]; /* the button that the mouse went down on */
} panel;

/* Call once the menu is built. Returns the button that was pressed, or NULL. A panel that `gives_way` fades,
 * so that it does not hide the car that is being driven. */
const widget *panel_update(panel *panel, app_frame *frame, bool gives_way);

/* A `message`, unless it is NULL, stands on top of a floating panel, where the panel cannot hide it. */
void panel_draw(const panel *panel, const app_frame *frame, const char *message);

/* The middle of a widget: in tracking space, or in pixels. */
rigid panel_locate(const panel *panel, bool is_headset, int index);

/* The pixels of the window that the menu leaves to the picture. */
rect panel_free_area(const panel *panel, const app_frame *frame);
