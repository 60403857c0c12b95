/* Rubber left on the road, which fades. Zeroed, there is none. */
#pragma once

#include "client/view/shared/game_view.h"

enum { MOST_SKID_MARKS = 1024 }; /* the newest replaces the oldest */

typedef struct {
    vec3 from, to, up;
    float darkness; /* from 0 to 1 */
} skid_mark;

typedef struct {
    skid_mark all[MOST_SKID_MARKS];
    uint32_t next;
} skid_marks;

/* One tyre's progress. Zeroed, it is not marking. */
typedef struct {
    bool is_marking;
    vec3 last;
} skid_trail;

/* Every frame, for each tyre; a darkness of 0 ends its trail. */
void skid_marks_follow(skid_marks *marks, skid_trail *trail, vec3 contact, vec3 up, float darkness);

void skid_marks_show(skid_marks *marks, float width, const view_frame *frame);
