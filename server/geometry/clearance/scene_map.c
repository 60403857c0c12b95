/* A scene as a segment soup: its floors, and whatever reaches into the band above them. */
#include "server/geometry/clearance/layers.h"
#include "server/geometry/clearance/mesh_cut.h"
#include "server/geometry/clearance/skeleton.h"

#define WELD 0.0005
#define RIPPLE 0.00005
#define WIDEST_CRACK 0.005 /* between floors that meet */
#define SCAN_ERROR 0.10    /* how far the mesh of a box or a wall strays from it */

static const map_detail DETAIL = {.depth = 0.05, .narrowest = 0.05, .pocket = 0.60};

/* The boxes follow these, and the keep-out zones follow the boxes. */
enum { SIDE_WALL, SIDE_MESH, SIDE_PILLAR, SIDE_STEP, SIDE_FLOOR_EDGE, SIDE_FIRST_BOX };

static clearance_side *list_sides(const scene *scene) {
    clearance_side *sides =
        memory_new(SIDE_FIRST_BOX + scene->box_count + scene->keep_out_count, sizeof *sides);
    sides[SIDE_WALL] = (clearance_side){.kind = CLEARANCE_WALL, .name = "wall"};
    sides[SIDE_MESH] = (clearance_side){.kind = CLEARANCE_MESH, .name = "scanned object"};
    sides[SIDE_PILLAR] = (clearance_side){.kind = CLEARANCE_PILLAR, .name = "pillar"};
    sides[SIDE_STEP] = (clearance_side){.kind = CLEARANCE_STEP, .name = "step"};
    sides[SIDE_FLOOR_EDGE] = (clearance_side){.kind = CLEARANCE_FLOOR_EDGE, .name = "edge of the floor"};
    clearance_side *next = sides + SIDE_FIRST_BOX;
    for (uint32_t i = 0; i < scene->box_count; i++, next++) {
        *next = (clearance_side){.kind = CLEARANCE_BOX, .index = i};
        scene_name_box(&scene->boxes[i], next->name);
    }
    for (uint32_t i = 0; i < scene->keep_out_count; i++, next++) {
        *next = (clearance_side){.kind = CLEARANCE_KEEP_OUT, .index = i};
        scene_name_keep_out(&scene->keep_outs[i], next->name);
    }
    return sides;
}

static double height_at(const void *scene, vec2d point) {
    float y = NAN;
    scene_floor_at(scene, vec2d_rounded(point), &y);
    return y;
}

static void add_floors(clearance_map *map, const scene *scene, segment_soup *soup) {
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        layers_add(map, floor->y);
        segment_soup_add_ring(soup, floor->outline.points, floor->outline.count,
                              (segment_tag){.floors = 1, .side = SIDE_FLOOR_EDGE});
        for (uint32_t j = 0; j < floor->hole_count; j++) {
            const ring *hole = &floor->holes[j];
            segment_soup_add_ring(soup, hole->points, hole->count,
                                  (segment_tag){.floors = -1, .side = SIDE_PILLAR});
        }
    }
}

/* Something that stands over several floors is an obstacle on all of them if it is on any. One that stands
 * over none of the points tried may still cross a floor between them. */
static bool is_in_band(const scene *scene, clearance_band band, const vec2 *corners, int count, float y0,
                       float y1) {
    float lowest = INFINITY;
    float highest = -INFINITY;
    for (int i = 0; i <= count; i++) {
        vec2 middle = vec2_scale(vec2_add(corners[0], corners[count / 2]), 0.5f);
        float y = (float)height_at(scene, vec2d_of(i < count ? corners[i] : middle));
        lowest = fminf(lowest, y);
        highest = fmaxf(highest, y);
    }
    bool is_over_none = lowest > highest;
    for (uint32_t i = 0; is_over_none && i < scene->floor_count; i++) {
        lowest = fminf(lowest, scene->floors[i].y);
        highest = fmaxf(highest, scene->floors[i].y);
    }
    return y1 > lowest + band.low && y0 < highest + band.high;
}

static void add_box(const scene *scene, clearance_band band, uint32_t index, segment_soup *soup) {
    const scene_box *box = &scene->boxes[index];
    const float least = (float)WELD; /* or it would weld into a point */
    vec2 along = vec2_scale((vec2){cosf(box->yaw), -sinf(box->yaw)}, float_max(box->half.x, least));
    vec2 across = vec2_scale((vec2){sinf(box->yaw), cosf(box->yaw)}, float_max(box->half.z, least));
    vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = vec2_add_scaled(vec3_on_plan(box->center), i == 1 || i == 2 ? 1.0f : -1.0f, along);
        corners[i] = vec2_add_scaled(corners[i], i < 2 ? -1.0f : 1.0f, across);
    }
    if (is_in_band(scene, band, corners, 4, box->center.y - box->half.y, box->center.y + box->half.y)) {
        segment_soup_add_ring(soup, corners, 4,
                              (segment_tag){.solids = 1, .side = SIDE_FIRST_BOX + index, .is_wall = true});
    }
}

static void add_obstacles(const scene *scene, clearance_band band, segment_soup *soup) {
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        const scene_wall *wall = &scene->walls[i];
        if (is_in_band(scene, band, (vec2[]){wall->a, wall->b}, 2, wall->y0, wall->y1)) {
            segment_soup_add(soup, vec2d_of(wall->a), vec2d_of(wall->b),
                             (segment_tag){.side = SIDE_WALL, .is_wall = true});
        }
    }
    for (uint32_t i = 0; i < scene->box_count; i++) {
        add_box(scene, band, i, soup);
    }
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        const ring *zone = &scene->keep_outs[i].outline;
        segment_soup_add_ring(
            soup, zone->points, zone->count,
            (segment_tag){.solids = 1, .side = SIDE_FIRST_BOX + scene->box_count + i, .is_wall = true});
    }
}

/* The box or wall that the scan has most likely seen at a point, or else `otherwise`. */
static uint32_t side_near(const skeleton *skeleton, const soup_segment *segments, uint32_t count, vec2d point,
                          uint32_t otherwise) {
    double nearest = SCAN_ERROR * SCAN_ERROR;
    uint32_t side = otherwise;
    for (uint32_t i = 0; i < count; i++) {
        const soup_segment *segment = &segments[i];
        clearance_side_kind kind = skeleton->sides[segment->tag.side].kind;
        bool can_be = kind == CLEARANCE_WALL ||
                      (otherwise == SIDE_MESH && (kind == CLEARANCE_BOX || kind == CLEARANCE_PILLAR));
        double distance = can_be ? vec2d_segment_distance_squared(segment->a, segment->b, point) : INFINITY;
        side = distance < nearest ? segment->tag.side : side;
        nearest = fmin(nearest, distance);
    }
    return side;
}

/* A couch's mesh bulges out of its box, and people would still call it the couch. */
static void name_sides(skeleton *skeleton, const soup_segment *segments, uint32_t count) {
    uint32_t *sides = skeleton->neck_sides;
    for (uint32_t i = 0; i < 2 * skeleton->fine.neck_count && (uint64_t)i * count <= ARRANGEMENT_MAX_WORK;
         i++) {
        if (sides[i] == SIDE_MESH || sides[i] == SIDE_FLOOR_EDGE) {
            vec2d end =
                lattice_to_metres(&skeleton->arrangement.lattice, skeleton->fine.necks[i / 2].ends[i % 2].at);
            uint32_t side = side_near(skeleton, segments, count, end, sides[i]);
            sides[i] = side >= SIDE_FIRST_BOX && side == sides[i ^ 1] ? sides[i] : side;
        }
    }
}

bool clearance_map_of_scene(clearance_map *map, const scene *scene, clearance_band band, reason *why) {
    *map = (clearance_map){0};
    const terrain terrain = {height_at, scene, WIDEST_CRACK, band.max_step, SIDE_STEP};
    segment_soup soup = {0};
    add_floors(map, scene, &soup);
    bool built = scene->floor_count < 2 || layers_join(map, &terrain, &soup, why);
    add_obstacles(scene, band, &soup);
    uint32_t known_count = soup.count;
    built =
        built &&
        mesh_cut(scene, band, (segment_tag){.solids = 1, .side = SIDE_MESH, .is_wall = true}, &soup, why) &&
        skeleton_build(map, &soup, WELD, RIPPLE, why);
    if (built) {
        map->skeleton->sides = list_sides(scene);
        map->skeleton->doors = memory_copy(scene->doors, scene->door_count, sizeof *scene->doors);
        map->skeleton->door_count = scene->door_count;
        name_sides(map->skeleton, soup.segments, known_count);
        skeleton_list_regions(map, DETAIL);
        layers_assign_regions(map, &terrain);
    } else {
        clearance_map_free(map);
    }
    segment_soup_free(&soup);
    return built;
}
