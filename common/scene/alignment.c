#include "common/scene/alignment.h"

#include "common/math/trig.h"

/* A touch errs by about 5 mm. Over this baseline, that turns a point 4 m away by 2 cm. */
#define SHORTEST_BASELINE 1.0f
#define SHORTEST_THIRD_LEG 0.5f
#define TOUCH_TOLERANCE 0.03f
#define THIRD_TOLERANCE 0.04f
#define SCAN_TOLERANCE \
    0.05f /* for a mark on a scan, and more by this share of its distance from the others: */
#define SCAN_DRIFT 0.02f

static double centimetres(float metres) {
    return 100.0 * metres;
}

static float plan_distance(vec3 a, vec3 b) {
    return vec2_distance(vec3_on_plan(a), vec3_on_plan(b));
}

bool marks_check(const marks *marks, reason *why) {
    const vec3 *points = marks->points;
    for (int i = 0; i < MARK_COUNT; i++) {
        if (!(vec3_length(points[i]) <= SCENE_MAX_REACH)) {
            return refuse(why, "mark %d is not a position within %d m", i + 1, SCENE_MAX_REACH);
        }
    }
    float baseline = plan_distance(points[0], points[1]);
    if (baseline < SHORTEST_BASELINE) {
        return refuse(why,
                      "marks 1 and 2 are %.0f cm apart across the floor; put them at least %.0f cm apart",
                      centimetres(baseline), centimetres(SHORTEST_BASELINE));
    }
    /* Near the others it would check nothing, and midway between them it would not notice them swapped. */
    vec2 on_baseline =
        segment_nearest_point(vec3_on_plan(points[0]), vec3_on_plan(points[1]), vec3_on_plan(points[2]));
    float leg = vec2_distance(on_baseline, vec3_on_plan(points[2]));
    return leg >= SHORTEST_THIRD_LEG ||
           refuse(why,
                  "mark 3 is %.0f cm from the line between marks 1 and 2; put it at least %.0f cm from it",
                  centimetres(leg), centimetres(SHORTEST_THIRD_LEG));
}

static vec3 turned(vec3 point, vec2 turn) {
    return (vec3){turn.x * point.x + turn.y * point.z, point.y, turn.x * point.z - turn.y * point.x};
}

bool alignment_solve(const marks *marks, vec3 first, vec3 second, alignment *to_scene, reason *why) {
    vec3 marked = vec3_sub(marks->points[1], marks->points[0]);
    vec3 touched = vec3_sub(second, first);
    vec2 marked_plan = vec3_on_plan(marked);
    vec2 touched_plan = vec3_on_plan(touched);
    if (!(fabsf(vec2_length(touched_plan) - vec2_length(marked_plan)) <= TOUCH_TOLERANCE)) {
        return refuse(why, "you touched points %.0f cm apart, but marks 1 and 2 are %.0f cm apart; try again",
                      centimetres(vec2_length(touched_plan)), centimetres(vec2_length(marked_plan)));
    }
    if (!(fabsf(touched.y - marked.y) <= TOUCH_TOLERANCE)) {
        return refuse(why, "the heights that you touched are %.0f cm out; touch mark 1 and then mark 2",
                      centimetres(fabsf(touched.y - marked.y)));
    }
    float yaw = trig_atan2(vec2_cross(marked_plan, touched_plan), vec2_dot(marked_plan, touched_plan));
    /* Matching the midpoints shares the error between the two touches. */
    vec3 middle = turned(vec3_lerp(first, second, 0.5f), trig_direction(yaw));
    *to_scene = (alignment){yaw, vec3_sub(vec3_lerp(marks->points[0], marks->points[1], 0.5f), middle)};
    return true;
}

bool alignment_confirm(const marks *marks, alignment to_scene, vec3 third, reason *why) {
    float miss = vec3_distance(alignment_apply(to_scene, third), marks->points[2]);
    return miss <= THIRD_TOLERANCE ||
           refuse(why,
                  "that is %.0f cm from where mark 3 should be; start again, touching the marks in order",
                  centimetres(miss));
}

static vec3 mean_of(const vec3 *points, int count) {
    vec3 mean = {0};
    for (int i = 0; i < count; i++) {
        mean = vec3_add_scaled(mean, 1 / (float)count, points[i]);
    }
    return mean;
}

bool alignment_fit(const marks *marks, const vec3 *touches, int count, alignment *to_scene, reason *why) {
    vec3 marked_middle = mean_of(marks->points, count);
    vec3 touched_middle = mean_of(touches, count);
    vec2 turn = {0};
    for (int i = 0; i < count; i++) {
        vec2 marked = vec3_on_plan(vec3_sub(marks->points[i], marked_middle));
        vec2 touched = vec3_on_plan(vec3_sub(touches[i], touched_middle));
        turn = vec2_add(turn, (vec2){vec2_dot(marked, touched), vec2_cross(marked, touched)});
    }
    float yaw = trig_atan2(turn.y, turn.x);
    *to_scene = (alignment){yaw, vec3_sub(marked_middle, turned(touched_middle, trig_direction(yaw)))};
    for (int i = 0; i < count; i++) {
        float miss = vec3_distance(alignment_apply(*to_scene, touches[i]), marks->points[i]);
        if (!(miss <= SCAN_TOLERANCE + SCAN_DRIFT * vec3_distance(marks->points[i], marked_middle))) {
            return refuse(why,
                          "the places that you touched are %.0f cm out from those on the console's plan; "
                          "start again, touching them in order",
                          centimetres(miss));
        }
    }
    return true;
}

vec3 alignment_apply(alignment alignment, vec3 point) {
    return vec3_add(turned(point, trig_direction(alignment.yaw)), alignment.shift);
}

static void move_plan_points(alignment alignment, vec2 *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        points[i] = vec3_on_plan(alignment_apply(alignment, (vec3){points[i].x, 0.0f, points[i].y}));
    }
}

static void move_floor(alignment alignment, scene_floor *floor) {
    floor->y += alignment.shift.y;
    move_plan_points(alignment, floor->outline.points, floor->outline.count);
    for (uint32_t i = 0; i < floor->hole_count; i++) {
        move_plan_points(alignment, floor->holes[i].points, floor->holes[i].count);
    }
}

static void move_walls(alignment alignment, scene_wall *walls, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        move_plan_points(alignment, &walls[i].a, 1);
        move_plan_points(alignment, &walls[i].b, 1);
        walls[i].y0 += alignment.shift.y;
        walls[i].y1 += alignment.shift.y;
    }
}

void alignment_move_scene(alignment alignment, scene *scene) {
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        move_floor(alignment, &scene->floors[i]);
    }
    move_walls(alignment, scene->walls, scene->wall_count);
    move_walls(alignment, scene->doors, scene->door_count);
    for (uint32_t i = 0; i < scene->box_count; i++) {
        scene->boxes[i].center = alignment_apply(alignment, scene->boxes[i].center);
        scene->boxes[i].yaw = remainderf(scene->boxes[i].yaw + alignment.yaw, 2 * PI);
    }
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        move_plan_points(alignment, scene->keep_outs[i].outline.points, scene->keep_outs[i].outline.count);
    }
    for (uint32_t i = 0; i < scene->mesh.vertex_count; i++) {
        scene->mesh.vertices[i] = alignment_apply(alignment, scene->mesh.vertices[i]);
    }
    scene->ceiling_y += scene->has_ceiling ? alignment.shift.y : 0.0f;
}
