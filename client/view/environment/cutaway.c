#include "client/view/environment/cutaway.h"

#include <string.h>

#include "client/view/draw/shapes.h"
#include "client/view/environment/furniture.h"
#include "common/base/memory.h"

#define THICKNESS 0.06f
#define KERB_HEIGHT 0.07f
#define FOOTING 0.1f /* into the floor's slab */
#define CAP_HEIGHT 0.012f
#define SKIRTING_OUTSET 0.004f
#define BESIDE 0.15f
#define USUAL_CEILING 2.5f
#define TALL 1.35f /* above the floor */
#define HUNG 0.3f
#define PACE 0.8f
#define SINKING_SECONDS 0.25f

#define PLASTER RGB(0xD9E8EA)
#define CAP RGB(0x5B657D)

typedef struct {
    float bottom, top, outset;
    color color;
} course;

static bool floor_beside(const scene *scene, const cutaway_wall *wall, float side, float *y) {
    return scene_floor_at(scene, vec3_on_plan(rigid_apply(wall->foot, (vec3){0, 0, side * BESIDE})), y);
}

/* Where no floor lies past an end, the wall goes on to meet the thickness of the next. */
static void close_corners(const scene *scene, cutaway_wall *wall) {
    float extra[2];
    for (int end = 0; end < 2; end++) {
        vec3 past = {(end == 0 ? -1.0f : 1.0f) * (wall->length + THICKNESS) / 2, 0, 0};
        float y = 0;
        extra[end] = scene_floor_at(scene, vec3_on_plan(rigid_apply(wall->foot, past)), &y) ? 0 : THICKNESS;
    }
    wall->foot.position = rigid_apply(wall->foot, (vec3){(extra[1] - extra[0]) / 2, 0, 0});
    wall->length += extra[0] + extra[1];
}

static cutaway_wall model_of(const scene *scene, const scene_wall *given) {
    vec2 along = vec2_sub(given->b, given->a);
    vec2 middle = vec2_add_scaled(given->a, 0.5f, along);
    cutaway_wall wall = {
        .foot = {quat_about(VEC3_UP, atan2f(-along.y, along.x)), {middle.x, given->y0, middle.y}},
        .length = vec2_length(along),
    };

    /* Its thickness goes on the side with no floor, where no road can be. */
    float behind_y = given->y0;
    float ahead_y = given->y0;
    int outward = floor_beside(scene, &wall, -1, &behind_y) - floor_beside(scene, &wall, 1, &ahead_y);
    bool is_lintel = given->y0 > float_min(behind_y, ahead_y) + 1;
    float footing = is_lintel ? 0 : FOOTING;
    wall.foot.position = rigid_apply(wall.foot, (vec3){0, -footing, (float)outward * THICKNESS / 2});
    wall.height = given->y1 - given->y0 + footing;
    wall.cut_height =
        is_lintel ? 0
                  : float_min(wall.height, footing + KERB_HEIGHT + float_max(behind_y, ahead_y) - given->y0);
    close_corners(scene, &wall);
    return wall;
}

void cutaway_build(cutaway *cutaway, const scene *scene, mesh *low_furniture) {
    shape_box(&cutaway->cube, RIGID_IDENTITY, (vec3){1, 1, 1}, COLOR_WHITE);
    mesh_seal(&cutaway->cube);
    cutaway->walls = memory_new(scene->wall_count, sizeof(cutaway_wall));
    cutaway->wall_count = scene->wall_count;
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        cutaway->walls[i] = model_of(scene, &scene->walls[i]);
    }
    for (uint32_t i = 0; i < scene->box_count; i++) {
        scene_box box = scene->boxes[i];
        float floor = scene_lowest_floor_y(scene);
        scene_floor_at(scene, vec3_on_plan(box.center), &floor);
        if (box.center.y + box.half.y < floor + TALL || cutaway->piece_count == CUTAWAY_MAX_PIECES) {
            furniture_add(low_furniture, scene, i);
            continue;
        }
        cutaway_piece *piece = &cutaway->pieces[cutaway->piece_count++];
        *piece = (cutaway_piece){.box = box, .is_hung = box.center.y - box.half.y > floor + HUNG};
        furniture_add(&piece->mesh, scene, i);
        mesh_seal(&piece->mesh);
    }
}

void cutaway_free(cutaway *cutaway) {
    mesh_free(&cutaway->cube);
    free(cutaway->walls);
    for (uint32_t i = 0; i < cutaway->piece_count; i++) {
        mesh_free(&cutaway->pieces[i].mesh);
    }
    memset(cutaway, 0, sizeof *cutaway);
}

static bool is_indoors(const scene *scene, vec3 viewer) {
    float floor = 0;
    return scene_floor_at(scene, vec3_on_plan(viewer), &floor) &&
           viewer.y < (scene->has_ceiling ? scene->ceiling_y : floor + USUAL_CEILING);
}

static void draw_course(draw_list *list, const mesh *cube, const cutaway_wall *wall, course course) {
    float thickness = THICKNESS + 2 * course.outset;
    draw_mesh(
        list, cube,
        (mesh_instance){
            .pose = rigid_multiply(wall->foot, rigid_at((vec3){0, (course.bottom + course.top) / 2, 0})),
            .scale = {wall->length / 2 + course.outset, (course.top - course.bottom) / 2, thickness / 2},
            .tint = course.color,
            .material = MATERIAL_MATTE});
}

static void draw_wall(draw_list *list, const mesh *cube, const cutaway_wall *wall) {
    float under_cap = float_lerp(wall->cut_height, wall->height, wall->standing) - CAP_HEIGHT;
    float skirting = float_max(wall->cut_height - CAP_HEIGHT, 0);
    if (skirting > 0) {
        draw_course(list, cube, wall, (course){0, skirting, SKIRTING_OUTSET, COLOR_WHITE});
    }
    if (under_cap > skirting) {
        draw_course(list, cube, wall, (course){skirting, under_cap, 0, PLASTER});
    }
    if (under_cap > 0) {
        draw_course(list, cube, wall, (course){under_cap, under_cap + CAP_HEIGHT, SKIRTING_OUTSET, CAP});
    }
}

/* Whether the room goes on at some distance past a point, along the viewer's line of sight on the plan. */
static bool has_room_beyond(const terrain *terrain, vec3 viewer, vec3 point, float distance) {
    vec2 beyond =
        vec2_add_scaled(vec3_on_plan(point), distance, vec2_unit(vec3_on_plan(vec3_sub(point, viewer))));
    float y = 0;
    return terrain_below(terrain, (vec3){beyond.x, SCENE_MAX_REACH, beyond.y}, &y);
}

static bool wall_hides_floor(const terrain *terrain, const cutaway_wall *wall, vec3 viewer) {
    static const float places[] = {-0.4f, 0, 0.4f};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        vec3 point = rigid_apply(wall->foot, (vec3){places[i] * wall->length, 0, 0});
        if (has_room_beyond(terrain, viewer, point, PACE) ||
            has_room_beyond(terrain, viewer, point, 2 * PACE)) {
            return true;
        }
    }
    return false;
}

static bool piece_hides_floor(const terrain *terrain, const scene_box *box, vec3 viewer) {
    return has_room_beyond(terrain, viewer, box->center, float_min(box->half.x, box->half.z) + PACE);
}

static void draw_piece(draw_list *list, const cutaway_piece *piece) {
    float height = 2 * piece->box.half.y;
    float share = float_lerp(piece->is_hung ? 0 : KERB_HEIGHT / height, 1, piece->standing);
    float bottom = piece->box.center.y - piece->box.half.y;
    if (share > 0) {
        draw_mesh(list, &piece->mesh,
                  (mesh_instance){.pose = rigid_at((vec3){0, bottom * (1 - share), 0}),
                                  .scale = {1, share, 1},
                                  .material = MATERIAL_MATTE,
                                  .casts_shadow = true});
    }
}

/* It arrives exactly, so that shadows stop being redrawn. */
static float moved(float standing, bool is_in_the_way, float step) {
    return float_clamp(standing + (is_in_the_way ? -step : step), 0, 1);
}

void cutaway_show(cutaway *cutaway, const terrain *terrain, const view_frame *frame) {
    const scene *scene = frame->view_input->scene;
    bool is_outside = !is_indoors(scene, frame->viewer);
    float step = cutaway->has_been_shown ? frame->elapsed / SINKING_SECONDS : 1;
    cutaway->has_been_shown = true;
    for (uint32_t i = 0; i < cutaway->wall_count; i++) {
        cutaway_wall *wall = &cutaway->walls[i];
        wall->standing =
            moved(wall->standing, is_outside && wall_hides_floor(terrain, wall, frame->viewer), step);
        draw_wall(frame->list, &cutaway->cube, wall);
    }
    for (uint32_t i = 0; i < cutaway->piece_count; i++) {
        cutaway_piece *piece = &cutaway->pieces[i];
        piece->standing = moved(piece->standing,
                                is_outside && piece_hides_floor(terrain, &piece->box, frame->viewer), step);
        draw_piece(frame->list, piece);
    }
}
