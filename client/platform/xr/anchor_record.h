/* Which of the runtime's saved anchors is ours, and what it marks: the file `anchor` in the headset's folder.
 * It is one line of text: "chicane-anchor 1", then the two ids in hexadecimal. */
#pragma once

#include "proto/content_id.h"

typedef struct {
    content_id uuid;     /* the runtime's name for the anchor */
    content_id frame_id; /* the app's name for the alignment that it keeps */
} anchor_record;

/* False if there is none, or it is damaged or from a later release. `folder` may be NULL in all three. */
bool anchor_record_load(const char *folder, anchor_record *record);

/* Replaces the file whole or not at all. */
bool anchor_record_save(const char *folder, const anchor_record *record);

void anchor_record_forget(const char *folder);
