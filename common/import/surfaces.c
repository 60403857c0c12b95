#include "common/import/surfaces.h"

#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/import/plane_furniture.h"
#include "common/import/wall_loop.h"

#define UPRIGHT_COSINE 0.996f          /* 5 degrees: a box that leans less does so by the scanner's error */
#define FULL_HEIGHT 2.0f               /* a wall as tall as this is no partition */
#define UNDER_CEILING 0.1f             /* no road fits through less */
#define LEAST_SHARE_OF_RECTANGLE 0.25f /* walls that enclose less than this are not the room's own */

/* WALL_FACE also comes with INVISIBLE_ or INNER_ in front. */
surface_kind surface_kind_of(const char *meta_label) {
    static const struct {
        const char *label;
        surface_kind kind;
    } kinds[] = {
        {"FLOOR", SURFACE_FLOOR},        {"CEILING", SURFACE_CEILING}, {"DOOR_FRAME", SURFACE_DOOR},
        {"WINDOW_FRAME", SURFACE_OTHER}, {"WALL_ART", SURFACE_OTHER},  {"GLOBAL_MESH", SURFACE_OTHER},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcasecmp(meta_label, kinds[i].label) == 0) {
            return kinds[i].kind;
        }
    }
    return strcasestr(meta_label, "WALL_FACE") ? SURFACE_WALL : SURFACE_FURNITURE;
}

static float mean_height(point_list list) {
    double sum = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        sum += list.points[i].y;
    }
    return (float)(sum / list.count);
}

static void add_floor(scene *scene, point_list outline) {
    vec2 *corners = memory_new(outline.count, sizeof *corners);
    for (uint32_t i = 0; i < outline.count; i++) {
        corners[i] = vec3_on_plan(outline.points[i]);
    }
    scene_add_floor(scene, mean_height(outline), corners, outline.count);
    free(corners);
}

static vec2 farthest_from(vec2 from, point_list list) {
    vec2 farthest = from;
    for (uint32_t i = 0; i < list.count; i++) {
        vec2 point = vec3_on_plan(list.points[i]);
        if (vec2_distance(point, from) > vec2_distance(farthest, from)) {
            farthest = point;
        }
    }
    return farthest;
}

/* On the plan a wall's points lie along a line, so the farthest from any of them is an end. */
static scene_wall wall_through(point_list list) {
    scene_wall wall = {.y0 = INFINITY, .y1 = -INFINITY};
    wall.b = farthest_from(vec3_on_plan(list.points[0]), list);
    wall.a = farthest_from(wall.b, list);
    for (uint32_t i = 0; i < list.count; i++) {
        wall.y0 = float_min(wall.y0, list.points[i].y);
        wall.y1 = float_max(wall.y1, list.points[i].y);
    }
    return wall;
}

static void raise_ceiling(scene *scene, point_list list) {
    for (uint32_t i = 0; i < list.count; i++) {
        scene->ceiling_y =
            scene->has_ceiling ? float_max(scene->ceiling_y, list.points[i].y) : list.points[i].y;
        scene->has_ceiling = true;
    }
}

void surfaces_add(scene *room, surface_kind kind, point_list points) {
    if (points.count < 3) {
        return;
    }
    if (kind == SURFACE_FLOOR) {
        add_floor(room, points);
    } else if (kind == SURFACE_WALL) {
        scene_add_wall(room, wall_through(points));
    } else if (kind == SURFACE_DOOR) {
        scene_add_door(room, wall_through(points));
    } else if (kind == SURFACE_CEILING) {
        raise_ceiling(room, points);
    }
}

void surfaces_place_rectangle(const pose *pose, vec2 low, vec2 high, vec3 corners[RECTANGLE_CORNERS]) {
    corners[0] = pose_point(pose, (vec3){low.x, low.y, 0});
    corners[1] = pose_point(pose, (vec3){high.x, low.y, 0});
    corners[2] = pose_point(pose, (vec3){high.x, high.y, 0});
    corners[3] = pose_point(pose, (vec3){low.x, high.y, 0});
}

/* In Meta's scans a wall's outline and its bounds can differ by 4 cm, either way, so a wall covers both. */
void surfaces_add_plane(scene *room, scene *rough, surface_kind kind, const char label[SCENE_LABEL_SIZE],
                        point_list outline, point_list bounds) {
    if (kind == SURFACE_FURNITURE) {
        point_list points = bounds.count > 0 ? bounds : outline;
        if (points.count >= 3) {
            scene_add_box(rough, plane_furniture_box(label, points));
        }
        return;
    }
    if (kind == SURFACE_FLOOR) {
        bool has_outline = outline.count >= 3;
        surfaces_add(has_outline ? room : rough, kind, has_outline ? outline : bounds);
        return;
    }
    point_list both = {memory_new(outline.count + bounds.count, sizeof(vec3)), outline.count + bounds.count};
    for (uint32_t i = 0; i < both.count; i++) {
        both.points[i] = i < outline.count ? outline.points[i] : bounds.points[i - outline.count];
    }
    surfaces_add(room, kind, both);
    free(both.points);
}

/* How far a box with these half edges reaches along a direction. */
static float reach_along(const vec3 edges[3], vec3 direction) {
    return fabsf(vec3_dot(edges[0], direction)) + fabsf(vec3_dot(edges[1], direction)) +
           fabsf(vec3_dot(edges[2], direction));
}

/* A box that really leans is replaced by the upright one around it. */
static void set_box_shape(scene_box *box, const pose *pose, vec3 half) {
    const vec3 axes[] = {vec3_unit(pose->x), vec3_unit(pose->y), vec3_unit(pose->z)};
    const vec3 edges[] = {vec3_scale(pose->x, half.x), vec3_scale(pose->y, half.y),
                          vec3_scale(pose->z, half.z)};
    int up = 0;
    for (int i = 1; i < 3; i++) {
        up = fabsf(axes[i].y) > fabsf(axes[up].y) ? i : up;
    }
    int along = up == 0 ? 1 : 0;
    int across = 3 - up - along;
    vec3 forward = vec3_scale(axes[along], pose_mirrors(pose) ? -1 : 1); /* one yaw from every format */
    box->yaw = atan2f(-forward.z, forward.x);
    if (fabsf(axes[up].y) >= UPRIGHT_COSINE) {
        box->half = (vec3){vec3_length(edges[along]), vec3_length(edges[up]), vec3_length(edges[across])};
        return;
    }
    vec3 x = {cosf(box->yaw), 0, -sinf(box->yaw)};
    box->half = (vec3){reach_along(edges, x), reach_along(edges, VEC3_UP),
                       reach_along(edges, vec3_cross(x, VEC3_UP))};
}

bool surfaces_make_box(const char label[SCENE_LABEL_SIZE], const pose *pose, vec3 low, vec3 high,
                       scene_box *box) {
    *box = (scene_box){.center = pose_point(pose, vec3_lerp(low, high, 0.5f))};
    memcpy(box->label, label, sizeof box->label);
    set_box_shape(box, pose, vec3_scale(vec3_sub(high, low), 0.5f));
    return strcasecmp(label, "GLOBAL_MESH") != 0;
}

/* Walls cannot say which of several floors they belong to, so they only ever improve on a single one. */
static bool add_floor_within_walls(scene *room, const scene *rough) {
    if (rough->floor_count > 1 || room->floor_count > 0) {
        return false;
    }
    if (!wall_loop_add_floor(room, LEAST_SHARE_OF_RECTANGLE * scene_floor_area(rough))) {
        return false;
    }
    if (rough->floor_count == 1) {
        room->floors[0].y = rough->floors[0].y;
    }
    return true;
}

void surfaces_finish(scene *room, scene *rough) {
    if (!add_floor_within_walls(room, rough)) {
        for (uint32_t i = 0; i < rough->floor_count; i++) {
            const scene_floor *floor = &rough->floors[i];
            scene_add_floor(room, floor->y, floor->outline.points, floor->outline.count);
        }
    }
    plane_furniture_add(room, rough);
    scene_free(rough);
}

/* The rooms of a flat may differ in height, and the lower ones' walls reach their own ceilings. */
void surfaces_assume_ceiling(scene *room) {
    if (room->has_ceiling) {
        return;
    }
    float top = -INFINITY;
    for (uint32_t i = 0; i < room->wall_count; i++) {
        top = float_max(top, room->walls[i].y1);
    }
    room->has_ceiling = top >= scene_lowest_floor_y(room) + FULL_HEIGHT;
    room->ceiling_y = room->has_ceiling ? top : 0;
    for (uint32_t i = 0; i < room->wall_count; i++) {
        scene_wall *wall = &room->walls[i];
        if (wall->y1 - wall->y0 >= FULL_HEIGHT && wall->y1 < top - UNDER_CEILING) {
            wall->y1 = top;
        }
    }
}
