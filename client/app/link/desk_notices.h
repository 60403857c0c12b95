/* What the front desk has to say to a guest: the time left, and messages from staff. */
#pragma once

#include "client/app/widgets/messages.h"

typedef struct {
    uint32_t note_number;
    time_state time;
    uint32_t seconds_left;
} desk_news;

/* `client` may be NULL. */
void desk_news_update(desk_news *news, const frame *frame, const client *client, messages *messages);

/* "12:34 left", or NULL with no booking. It lasts as long as `text`. */
const char *desk_news_clock(const desk_news *news, char text[MENU_LABEL_SIZE]);

/* In the corner of a window, or as a watch on the left wrist. */
void desk_news_draw_clock(const desk_news *news, const frame *frame);
