#include "client/app/headset/scan_outline.h"

#include "client/app/widgets/world_labels.h"
#include "client/view/environment/furniture.h"

#define LINE_RADIUS 0.004f

enum { MAX_DRAWN = 64, CORNERS = 8 }; /* of walls and of boxes: enough to judge by */

static vec3 corner_of(const scene_box *box, int corner) {
    return rigid_apply(furniture_pose(box), box_corner(vec3_scale(box->half, -1), box->half, corner));
}

static void draw_edges(draw_list *list, const scene_box *box) {
    for (int corner = 0; corner < CORNERS; corner++) {
        for (int axis = 1; axis < CORNERS; axis *= 2) {
            if (!(corner & axis)) {
                draw_line(list, corner_of(box, corner), corner_of(box, corner | axis), LINE_RADIUS,
                          COLOR_ACCENT);
            }
        }
    }
}

void draw_scan_outline(const app_frame *frame, const scene *scene, const marks *marks) {
    draw_list *list = frame->output->list;
    for (uint32_t i = 0; i < scene->wall_count && i < MAX_DRAWN; i++) {
        const scene_wall *wall = &scene->walls[i];
        vec3 foot = {wall->a.x, wall->y0, wall->a.y};
        draw_line(list, foot, (vec3){wall->b.x, wall->y0, wall->b.y}, LINE_RADIUS, COLOR_WHITE);
        draw_line(list, foot, (vec3){wall->a.x, wall->y1, wall->a.y}, LINE_RADIUS, COLOR_WHITE);
    }
    for (uint32_t i = 0; i < scene->box_count && i < MAX_DRAWN; i++) {
        draw_edges(list, &scene->boxes[i]);
    }
    for (uint32_t i = 0; i < MARK_COUNT; i++) {
        draw_badge(frame, marks->points[i], COLOR_GOOD, i + 1);
    }
}
