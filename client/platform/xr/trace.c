#include "client/platform/xr/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "common/base/memory.h"

static const char *const session_states[] = {"none",    "idle",     "ready", "synchronized", "visible",
                                             "focused", "stopping", "lost",  "exiting"};
static const char *const hand_kinds[] = {
    [HAND_ABSENT] = "absent", [HAND_BARE] = "bare", [HAND_CONTROLLER] = "controller"};
static const char *const anchor_states[] = {[ANCHOR_NONE] = "none",
                                            [ANCHOR_PENDING] = "pending",
                                            [ANCHOR_LOCATED] = "located",
                                            [ANCHOR_LOST] = "lost"};
static const char *const scan_states[] = {[SCAN_UNAVAILABLE] = "unavailable",
                                          [SCAN_PENDING] = "pending",
                                          [SCAN_MISSING] = "missing",
                                          [SCAN_READY] = "ready"};

bool xr_trace_open(xr_trace *trace, const char *path, reason *why) {
    *trace = (xr_trace){.file = path ? fopen(path, "we") : NULL};
    return trace->file || !path || refuse(why, "cannot write the trace %s: %s", path, strerror(errno));
}

void xr_trace_close(xr_trace *trace) {
    if (trace->file) {
        fclose(trace->file);
    }
    buffer_free(&trace->line);
    *trace = (xr_trace){0};
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static void add_pose(buffer *line, const char *key, rigid pose) {
    buffer_printf(line, "\"%s\":[%.4f,%.4f,%.4f,%.6f,%.6f,%.6f,%.6f],", key, pose.position.x, pose.position.y,
                  pose.position.z, pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
}

static void add_hand(buffer *line, const char *key, const hand_input *hand) {
    buffer_printf(line,
                  "\"%s\":{\"kind\":\"%s\",\"tip\":[%.4f,%.4f,%.4f],\"grab\":%.2f,\"trigger\":%.2f,\"stick\":"
                  "[%.2f,%.2f],\"menu\":%s},",
                  key, hand_kinds[hand->kind], hand->tip.x, hand->tip.y, hand->tip.z, hand->grab,
                  hand->trigger, hand->stick.x, hand->stick.y, truth(hand->menu));
}

static void add_sensed(buffer *line, const headset_input *sensed) {
    buffer_printf(line, "\"tracked\":%s,\"worn\":%s,\"passthrough\":%s,\"anchor\":\"%s\",\"scan\":\"%s\",",
                  truth(sensed->is_tracked), truth(sensed->is_worn), truth(sensed->has_passthrough),
                  anchor_states[sensed->anchor.state], scan_states[sensed->scan.state]);
    add_pose(line, "head", sensed->head);
    add_hand(line, "left", &sensed->hands[HAND_LEFT]);
    add_hand(line, "right", &sensed->hands[HAND_RIGHT]);
}

/* They are this folder's own sentences, and none needs escaping. */
static void add_notices(buffer *line, const app_input *input) {
    const char *separator = "";
    buffer_printf(line, "\"notices\":[");
    for (int i = 0; i < APP_MAX_NOTICES; i++) {
        if (input->notices[i]) {
            buffer_printf(line, "%s\"%s\"", separator, input->notices[i]);
            separator = ",";
        }
    }
    buffer_printf(line, "],");
}

void xr_trace_write(xr_trace *trace, const xr_headset *headset, const app *app, const app_input *input,
                    const app_output *output) {
    if (!trace->file) {
        return;
    }
    buffer *line = &trace->line;
    line->size = 0;
    size_t state = headset->session.state < COUNT_OF(session_states) ? headset->session.state : 0;
    buffer_printf(line, "{\"update\":%" PRIu64 ",\"time\":%.4f,\"session\":\"%s\",", ++trace->update_count,
                  input->now, session_states[state]);
    add_sensed(line, &input->headset);
    add_notices(line, input);
    add_pose(line, "tracking_from_scene", output->tracking_from_scene);
    buffer_printf(line, "\"app\":");
    app_describe(app, line);
    line->size -= line->data[line->size - 1] == '\n';
    buffer_printf(line, "}\n");
    fwrite(line->data, 1, line->size, trace->file);
    fflush(trace->file);
}
