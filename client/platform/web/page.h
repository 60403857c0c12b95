/* What a page has one of, for as long as it is open. The files that answer its script share it. */
#pragma once

#include "client/app/app.h"
#include "client/render/renderer.h"
#include "client/sound/mixer.h"

typedef struct {
    dialer *dialer;           /* it outlives each client that it is lent to */
    app *app;                 /* of /play, or NULL */
    app_input input;          /* for the next update */
    const app_output *output; /* of the last one */
    buffer given, returned;
    reason why;

    /* Private. */
    renderer *renderer;
    mixer *mixer;
    byte_span message;
} web_page;

extern web_page page;

/* Call after each update. */
void page_take_output(const app_output *output);

/* Needs a current GL context. NULL, with the page's `why` set, if there can be none. */
renderer *page_renderer(void);
