#include "client/platform/xr/trace.h"

#include <errno.h>
#include <string.h>

#include "client/platform/headset/trace_line.h"
#include "common/base/memory.h"

static const char *const session_states[] = {"none",    "idle",     "ready", "synchronized", "visible",
                                             "focused", "stopping", "lost",  "exiting"};

bool xr_trace_open(xr_trace *trace, const char *path, reason *why) {
    *trace = (xr_trace){.file = path ? fopen(path, "we") : NULL};
    return trace->file || !path || refuse(why, "cannot write the trace %s: %s", path, strerror(errno));
}

void xr_trace_close(xr_trace *trace) {
    if (trace->file) {
        fclose(trace->file);
    }
    *trace = (xr_trace){0};
}

void xr_trace_write(xr_trace *trace, const xr_headset *headset, const app *app, const app_input *input,
                    const app_output *output) {
    if (!trace->file) {
        return;
    }
    XrSessionState state = headset->session.state;
    const char *session = session_states[state < COUNT_OF(session_states) ? state : 0];
    buffer line = {0};
    trace_line_append(&(traced_turn){++trace->update_count, session, app, input, output}, &line);
    fputs(buffer_text(&line), trace->file);
    fflush(trace->file);
    buffer_free(&line);
}
