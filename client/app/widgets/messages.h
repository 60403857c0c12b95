/* Short messages to the player, one at a time, each for as long as it takes to read. */
#pragma once

#include "client/app/io/app_frame.h"
#include "client/app/widgets/menu.h"

enum { MESSAGES_MAX_WAITING = 12, MESSAGES_MAX_NOTICES = 32 };

typedef struct {
    reason waiting[MESSAGES_MAX_WAITING]; /* the first is on show */
    int count;
    bool is_first_told; /* and so is out of date once there is another, unlike a notice */
    float seconds_shown;
    const char *standing; /* shown in their place for this frame: a state, and not an event */
    reason reminder;      /* shown while there is nothing else; or empty */
    content_id noticed[MESSAGES_MAX_NOTICES];
    int notice_count;
    vec3 direction; /* from the head */
} messages;

/* Goes in front of any that wait, since it answers something that the player has just done. */
PRINTF_LIKE(2) void messages_tell(messages *messages, const char *format, ...);
void messages_refuse(messages *messages, const app_frame *frame, const reason *why);

/* Takes the platform's notices, and lets time pass. */
void messages_update(messages *messages, const app_frame *frame);

/* Or NULL. */
const char *messages_shown(const messages *messages);

/* In a window, at the foot of `area`, which is in pixels. */
void messages_draw(const messages *messages, const app_frame *frame, rect area);
void messages_draw_at_foot(const app_frame *frame, rect area, const char *text);
