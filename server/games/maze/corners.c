#include "server/games/maze/corners.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/scene/scene_check.h"
#include "server/games/maze/free_space.h"

#define SINKING 0.08f       /* how far into a surface a corner may be, for a scan is that far out */
#define OVERHANG 0.06f      /* and how far past a table's edge */
#define UNEVEN_HANDS 0.2f   /* between the heights of the two */
#define LONGEST_CHOSEN 4.0f /* any larger, and the far side cannot be made out */
#define CHOSEN_MARGIN 0.08f
#define SEATING 0.02f

enum { CORNERS = 2 };

/* What a corner stands on. */
typedef struct {
    float y;
    const scene_box *box; /* NULL for the floor */
    char name[SCENE_NAME_SIZE];
} surface;

static int centimetres(float metres) {
    return (int)lroundf(100.0f * metres);
}

static vec2 longer(vec2 one, vec2 other) {
    return vec2_length(other) > vec2_length(one) ? other : one;
}

/* Along the longest wall, or the longest edge of a floor where there are no walls. */
static vec2 room_direction(const scene *scene) {
    vec2 longest = {0.001f, 0.0f};
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        longest = longer(longest, vec2_sub(scene->walls[i].b, scene->walls[i].a));
    }
    for (uint32_t i = 0; scene->wall_count == 0 && i < scene->floor_count; i++) {
        const ring *outline = &scene->floors[i].outline;
        for (uint32_t j = 0; j < outline->count; j++) {
            longest =
                longer(longest, vec2_sub(outline->points[(j + 1) % outline->count], outline->points[j]));
        }
    }
    return vec2_unit(longest);
}

/* Grows it to hold a point, on the plan. */
static void take_in(maze_area *area, vec3 point) {
    vec2 at = maze_area_offset(area, point);
    vec2 low = {float_min(at.x, 0.0f), float_min(at.y, 0.0f)};
    area->corner = maze_area_point(area, low);
    area->size = vec2_sub((vec2){float_max(at.x, area->size.x), float_max(at.y, area->size.y)}, low);
}

/* Replaces `best` if this floor has a larger one. */
static bool find_larger_area(const scene *scene, const scene_floor *floor, maze_area *best,
                             layout_refusal *refusal) {
    const vec2 *points = floor->outline.points;
    maze_area bounds = {.corner = {points[0].x, floor->y, points[0].y}, .east = room_direction(scene)};
    for (uint32_t i = 1; i < floor->outline.count; i++) {
        take_in(&bounds, (vec3){points[i].x, floor->y, points[i].y});
    }
    free_space space;
    bool is_surveyed = free_space_find(&space, scene, &bounds, refusal);
    maze_area largest = free_space_largest_area(&space, LONGEST_CHOSEN + 2 * CHOSEN_MARGIN);
    *best = largest.size.x * largest.size.y > best->size.x * best->size.y ? largest : *best;
    free_space_release(&space);
    return is_surveyed;
}

bool maze_choose_corners(const scene *scene, layout *layout, layout_refusal *refusal) {
    maze_area best = {0};
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        if (ring_area(&floor->outline) > best.size.x * best.size.y &&
            !find_larger_area(scene, floor, &best, refusal)) {
            return false;
        }
    }
    if (float_min(best.size.x, best.size.y) <= MAZE_SHORTEST_SIDE + 2 * CHOSEN_MARGIN) {
        return maze_refuse(
            refusal, REFUSAL_NO_SPACE, layout, NO_MARKER,
            "no free floor here is %d cm across; place the two corners on a table, or make space",
            centimetres(MAZE_SHORTEST_SIDE + 2 * CHOSEN_MARGIN));
    }
    const vec2 margin = {CHOSEN_MARGIN, CHOSEN_MARGIN};
    best.corner.y += SEATING;
    layout->markers[0] = maze_area_point(&best, margin);
    layout->markers[1] = maze_area_point(&best, vec2_sub(best.size, margin));
    layout->marker_count = CORNERS;
    return true;
}

/* A box is drawn round the whole of a thing, so the top of these is thin air. */
static bool is_flat(const surface *surface) {
    static const char *const uneven[] = {"couch", "sofa", "chair", "plant", "lamp", "screen", "television"};
    for (size_t i = 0; i < COUNT_OF(uneven); i++) {
        if (strstr(surface->name, uneven[i])) {
            return false;
        }
    }
    return true;
}

/* The highest surface under a point. False outside the room. */
static bool find_surface(const scene *scene, vec3 point, surface *found) {
    *found = (surface){.y = -INFINITY, .name = "floor"};
    bool is_over_floor = scene_floor_at(scene, vec3_on_plan(point), &found->y);
    for (uint32_t i = 0; i < scene->box_count; i++) {
        const scene_box *box = &scene->boxes[i];
        maze_area top = area_of_box(box);
        surface on_box = {.y = top.corner.y, .box = box};
        scene_name_box(box, on_box.name);
        bool is_under = on_box.y <= point.y + SINKING && area_covers(&top, point, OVERHANG);
        bool is_in_the_way = !is_flat(&on_box) && found->box && is_flat(found);
        if (is_under && on_box.y > found->y + MAZE_SAME_LEVEL && !is_in_the_way) {
            *found = on_box;
        }
    }
    return is_over_floor || found->box;
}

static bool stand(const scene *scene, const layout *layout, int corner, surface *surface,
                  layout_refusal *refusal) {
    vec3 point = layout->markers[corner];
    if (!vec3_is_finite(point)) {
        return maze_refuse(refusal, REFUSAL_NOT_A_NUMBER, layout, corner,
                           "the position of corner %d is not a number", corner + 1);
    }
    if (!scene_reaches(point) || !find_surface(scene, point, surface)) {
        return maze_refuse(refusal, REFUSAL_OUTSIDE_ROOM, layout, corner,
                           "corner %d is outside the room; move it inside the walls", corner + 1);
    }
    bool is_low = point.y < surface->y - SINKING;
    if (is_low || (scene->has_ceiling && point.y > scene->ceiling_y)) {
        return maze_refuse(refusal, REFUSAL_OUTSIDE_ROOM, layout, corner,
                           "corner %d is outside the room, %s; put it on the floor or a table", corner + 1,
                           is_low ? "under the floor" : "above the ceiling");
    }
    return is_flat(surface) ||
           maze_refuse(refusal, REFUSAL_IN_FURNITURE, layout, corner,
                       "corner %d is on the %s, which is not flat; put it on the floor or a table",
                       corner + 1, surface->name);
}

static bool check_heights(const layout *layout, const surface surfaces[CORNERS], layout_refusal *refusal) {
    float step = surfaces[1].y - surfaces[0].y;
    if (fabsf(step) > MAZE_SAME_LEVEL) {
        return maze_refuse(
            refusal, REFUSAL_UNEVEN, layout, 1,
            "the corners are at different heights: corner 2 is on the %s, %d cm %s corner 1 on "
            "the %s; put both on one floor or one table",
            surfaces[1].name, centimetres(fabsf(step)), step > 0.0f ? "above" : "below", surfaces[0].name);
    }
    float gap = layout->markers[1].y - layout->markers[0].y;
    int higher = gap > 0.0f;
    return fabsf(gap) <= UNEVEN_HANDS ||
           maze_refuse(
               refusal, REFUSAL_UNEVEN, layout, higher,
               "the corners are at different heights: corner %d is %d cm above corner %d; lower it to "
               "the %s",
               higher + 1, centimetres(fabsf(gap)), 2 - higher, surfaces[higher].name);
}

static bool check_size(const layout *layout, vec2 size, layout_refusal *refusal) {
    if (float_min(size.x, size.y) < MAZE_SHORTEST_SIDE) {
        return maze_refuse(
            refusal, REFUSAL_TOO_CLOSE, layout, 1,
            "corner 2 is too close to corner 1: they mark out %d by %d cm, and a maze needs %d cm "
            "each way; move them apart diagonally",
            (int)(100.0f * size.x + 0.01f), (int)(100.0f * size.y + 0.01f), centimetres(MAZE_SHORTEST_SIDE));
    }
    return float_max(size.x, size.y) <= MAZE_LONGEST_SIDE ||
           maze_refuse(
               refusal, REFUSAL_OTHER, layout, 1,
               "corner 2 is too far from corner 1: they mark out %.1f by %.1f m, and a maze can be %.0f m "
               "each way; move them closer",
               (double)size.x, (double)size.y, (double)MAZE_LONGEST_SIDE);
}

/* A corner that overhangs its table is drawn in to the edge. */
static vec3 foot_of(vec3 marker, const surface *surface) {
    if (!surface->box) {
        return (vec3){marker.x, surface->y, marker.z};
    }
    maze_area top = area_of_box(surface->box);
    vec2 at = maze_area_offset(&top, marker);
    return maze_area_point(&top,
                           (vec2){float_clamp(at.x, 0.0f, top.size.x), float_clamp(at.y, 0.0f, top.size.y)});
}

bool maze_area_between(const scene *scene, const layout *layout, maze_area *area, layout_refusal *refusal) {
    if (layout->marker_count != CORNERS) {
        return maze_refuse(refusal, layout->marker_count < CORNERS ? REFUSAL_TOO_FEW : REFUSAL_TOO_MANY,
                           layout, NO_MARKER, "a maze takes 2 corners, diagonally opposite, and this has %u",
                           layout->marker_count);
    }
    surface surfaces[CORNERS];
    if (!stand(scene, layout, 0, &surfaces[0], refusal) || !stand(scene, layout, 1, &surfaces[1], refusal) ||
        !check_heights(layout, surfaces, refusal)) {
        return false;
    }
    *area = (maze_area){.corner = foot_of(layout->markers[0], &surfaces[0]),
                        .east = surfaces[0].box ? area_of_box(surfaces[0].box).east : room_direction(scene)};
    area->corner.y = float_max(surfaces[0].y, surfaces[1].y);
    take_in(area, foot_of(layout->markers[1], &surfaces[1]));
    return check_size(layout, area->size, refusal);
}
