/* One turn of a headset as a line of JSON, for tests and for a first run. docs/headset.md has its fields. */
#pragma once

#include "client/app/app.h"

typedef struct {
    uint32_t update;
    const char *session; /* its state, in the runtime's words */
    const app *app;
    const app_input *input;
    const app_output *output;
} traced_turn;

void trace_line_append(const traced_turn *turn, buffer *line);
