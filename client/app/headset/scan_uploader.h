/* Gives a bay its scan. An aligned headset sends its own room when the bay has none, or when staff ask. One
 * that cannot read its room sends a bare floor around the marks, so that there is still somewhere to race. */
#pragma once

#include "client/app/headset/aligner.h"
#include "client/app/widgets/messages.h"

typedef struct {
    bool is_wanted;     /* send the scan as soon as there is one */
    bool wants_capture; /* ask the platform for one */
    bool is_capturing;  /* and the scan of `stale_revision` is not the answer */
    bool has_asked, has_sent_scan, has_sent_floor;
    uint32_t stale_revision;
    content_id sent; /* until the server has judged it */
} scan_uploader;

void scan_uploader_update(scan_uploader *scan_uploader, const app_frame *frame, client *client,
                          aligner *aligner, messages *messages);
