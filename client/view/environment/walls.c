#include "client/view/environment/walls.h"

#include <string.h>

#include "common/base/memory.h"

#define THICKNESS 0.06f
#define KERB_HEIGHT 0.07f
#define FOOTING 0.1f /* into the floor's slab */
#define CAP_HEIGHT 0.012f
#define NEAR_PROBE 0.15f
#define USUAL_CEILING 2.5f
#define SINKING_RATE 10.0f

#define PLASTER RGB(0xECE8E1)
#define CAP RGB(0x5B657D)

static bool floor_beside(const scene *scene, const model_wall *wall, float along, float distance, float *y) {
    return scene_floor_at(
        scene, vec3_on_plan(rigid_apply(wall->foot, (vec3){along * wall->length, 0, distance})), y);
}

static bool has_floor_toward(const scene *scene, const model_wall *wall, float side) {
    static const vec2 probes[] = {{0, NEAR_PROBE}, {-0.4f, 0.8f}, {0.4f, 0.8f}, {0, 1.6f}, {0, 2.6f}};
    float y = 0;
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        if (floor_beside(scene, wall, probes[i].x, side * probes[i].y, &y)) {
            return true;
        }
    }
    return false;
}

static model_wall model_of(const scene *scene, const scene_wall *given) {
    vec2 along = vec2_sub(given->b, given->a);
    vec2 middle = vec2_add_scaled(given->a, 0.5f, along);
    model_wall wall = {
        .foot = {quat_about(VEC3_UP, atan2f(-along.y, along.x)), {middle.x, given->y0, middle.y}},
        .length = vec2_length(along),
    };
    wall.has_floor[0] = has_floor_toward(scene, &wall, -1);
    wall.has_floor[1] = has_floor_toward(scene, &wall, 1);

    /* Its thickness goes on the side with no floor, where no road can be. */
    float behind_y = given->y0;
    float ahead_y = given->y0;
    int outward = floor_beside(scene, &wall, 0, -NEAR_PROBE, &behind_y) -
                  floor_beside(scene, &wall, 0, NEAR_PROBE, &ahead_y);
    bool is_lintel = given->y0 > float_min(behind_y, ahead_y) + 1;
    float footing = is_lintel ? 0 : FOOTING;
    wall.foot.position = rigid_apply(wall.foot, (vec3){0, -footing, (float)outward * THICKNESS / 2});
    wall.height = given->y1 - given->y0 + footing;
    wall.cut_height =
        is_lintel ? 0
                  : float_min(wall.height, footing + KERB_HEIGHT + float_max(behind_y, ahead_y) - given->y0);
    return wall;
}

void walls_build(walls *walls, const scene *scene) {
    walls_free(walls);
    walls->walls = memory_new(scene->wall_count, sizeof(model_wall));
    walls->count = scene->wall_count;
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        walls->walls[i] = model_of(scene, &scene->walls[i]);
    }
}

void walls_free(walls *walls) {
    free(walls->walls);
    memset(walls, 0, sizeof *walls);
}

static bool is_indoors(const scene *scene, vec3 viewer) {
    float floor = 0;
    return scene_floor_at(scene, vec3_on_plan(viewer), &floor) &&
           viewer.y < (scene->has_ceiling ? scene->ceiling_y : floor + USUAL_CEILING);
}

static void draw_course(draw_list *list, const mesh *cube, const model_wall *wall, float bottom, float top,
                        color color) {
    draw_mesh(list, cube,
              (mesh_instance){.pose = rigid_multiply(wall->foot, rigid_at((vec3){0, (bottom + top) / 2, 0})),
                              .scale = {(wall->length + THICKNESS) / 2, (top - bottom) / 2, THICKNESS / 2},
                              .tint = color,
                              .material = MATERIAL_MATTE});
}

void walls_show(walls *walls, const mesh *cube, const view_frame *frame) {
    bool is_inside = walls->count > 0 && is_indoors(frame->sight->scene, frame->viewer);
    float lag = walls->has_been_shown ? frame_decay(frame, SINKING_RATE) : 0;
    walls->has_been_shown = true;
    for (uint32_t i = 0; i < walls->count; i++) {
        model_wall *wall = &walls->walls[i];
        bool is_seen_from_behind =
            vec3_dot(vec3_sub(frame->viewer, wall->foot.position), rigid_forward(wall->foot)) > 0;
        bool is_in_the_way = !is_inside && wall->has_floor[is_seen_from_behind];
        wall->standing = float_lerp(is_in_the_way ? 0 : 1, wall->standing, lag);
        float height = float_lerp(wall->cut_height, wall->height, wall->standing);
        if (height > CAP_HEIGHT) {
            draw_course(frame->list, cube, wall, 0, height - CAP_HEIGHT, PLASTER);
            draw_course(frame->list, cube, wall, height - CAP_HEIGHT, height, CAP);
        }
    }
}

void walls_add_sheets(mesh *mesh, const scene *scene) {
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        scene_wall wall = scene->walls[i];
        mesh_add_quad(mesh,
                      (vec3[]){{wall.a.x, wall.y0, wall.a.y},
                               {wall.b.x, wall.y0, wall.b.y},
                               {wall.b.x, wall.y1, wall.b.y},
                               {wall.a.x, wall.y1, wall.a.y}},
                      COLOR_WHITE);
    }
}
