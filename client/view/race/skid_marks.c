#include "client/view/race/skid_marks.h"

#define SHORTEST 0.015f
#define LONGEST 0.12f /* any further is a rescue or a stall, and the mark would leave the road */
#define FADING_SECONDS 9.0f
#define OPACITY 0.7f

void skid_marks_follow(skid_marks *marks, skid_trail *trail, vec3 contact, vec3 up, float darkness) {
    float length = vec3_distance(trail->last, contact);
    if (trail->is_marking && darkness > 0 && length < LONGEST) {
        if (length < SHORTEST) {
            return;
        }
        marks->all[marks->next] = (skid_mark){trail->last, contact, up, darkness};
        marks->next = (marks->next + 1) % MOST_SKID_MARKS;
    }
    *trail = (skid_trail){darkness > 0, contact};
}

void skid_marks_show(skid_marks *marks, float width, const view_frame *frame) {
    sheet flat = sheet_in_world(frame->list, LAYER_DECAL, RIGID_IDENTITY, 1);
    for (int i = 0; i < MOST_SKID_MARKS; i++) {
        skid_mark *mark = &marks->all[i];
        mark->darkness = float_max(mark->darkness - frame->elapsed / FADING_SECONDS, 0);
        if (mark->darkness > 0) {
            vec3 along = vec3_sub(mark->to, mark->from);
            flat.origin = mark->from;
            flat.across = vec3_unit(along);
            flat.down = vec3_cross(flat.across, mark->up);
            draw_panel(&flat, (rect){0, -width / 2, vec3_length(along), width},
                       (panel_style){.fill = color_faded(COLOR_BLACK, OPACITY * mark->darkness)});
        }
    }
}
