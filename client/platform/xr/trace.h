/* The diagnostic trace: a line of JSON for each update, with what the headset sensed and what the app made of
 * it. docs/headset.md lists its fields. */
#pragma once

#include "client/platform/xr/headset.h"

/* A zeroed trace writes nothing. */
typedef struct {
    FILE *file;
    uint32_t update_count;
} xr_trace;

/* `path` may be NULL. */
bool xr_trace_open(xr_trace *trace, const char *path, reason *why);
void xr_trace_close(xr_trace *trace);

void xr_trace_write(xr_trace *trace, const xr_headset *headset, const app *app, const app_input *input,
                    const app_output *output);
