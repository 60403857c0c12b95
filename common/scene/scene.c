#include "common/scene/scene.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/text.h"

void scene_add_floor(scene *scene, float y, const vec2 *outline, uint32_t count) {
    scene->floors = memory_grow(scene->floors, scene->floor_count, sizeof *scene->floors);
    scene->floors[scene->floor_count++] = (scene_floor){.y = y, .outline = ring_copy(outline, count)};
}

void scene_add_hole(scene_floor *floor, const vec2 *outline, uint32_t count) {
    floor->holes = memory_grow(floor->holes, floor->hole_count, sizeof *floor->holes);
    floor->holes[floor->hole_count++] = ring_copy(outline, count);
}

void scene_add_wall(scene *scene, scene_wall wall) {
    scene->walls = memory_grow(scene->walls, scene->wall_count, sizeof wall);
    scene->walls[scene->wall_count++] = wall;
}

void scene_add_door(scene *scene, scene_wall door) {
    scene->doors = memory_grow(scene->doors, scene->door_count, sizeof door);
    scene->doors[scene->door_count++] = door;
}

void scene_add_box(scene *scene, scene_box box) {
    scene->boxes = memory_grow(scene->boxes, scene->box_count, sizeof box);
    scene->boxes[scene->box_count++] = box;
}

void scene_add_keep_out(scene *scene, const char *label, const vec2 *outline, uint32_t count) {
    scene_keep_out zone = {.outline = ring_copy(outline, count)};
    text_copy(zone.label, sizeof zone.label, label);
    scene->keep_outs = memory_grow(scene->keep_outs, scene->keep_out_count, sizeof zone);
    scene->keep_outs[scene->keep_out_count++] = zone;
}

static void floor_free(scene_floor *floor) {
    for (uint32_t i = 0; i < floor->hole_count; i++) {
        free(floor->holes[i].points);
    }
    free(floor->holes);
    free(floor->outline.points);
}

void scene_remove_keep_outs(scene *scene) {
    for (uint32_t i = 0; i < scene->keep_out_count; i++) {
        free(scene->keep_outs[i].outline.points);
    }
    free(scene->keep_outs);
    scene->keep_outs = NULL;
    scene->keep_out_count = 0;
}

void scene_free(scene *scene) {
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        floor_free(&scene->floors[i]);
    }
    scene_remove_keep_outs(scene);
    free(scene->floors);
    free(scene->walls);
    free(scene->doors);
    free(scene->boxes);
    free(scene->mesh.vertices);
    free(scene->mesh.indices);
    memset(scene, 0, sizeof *scene);
}

static void put_in_plain_words(char *label) {
    for (char *c = label; *c; c++) {
        *c = (char)(*c == '_' ? ' ' : tolower((unsigned char)*c));
    }
}

void scene_name_box(const scene_box *box, char name[SCENE_NAME_SIZE]) {
    const char *label = box->label;
    bool is_vague = !label[0] || strcasecmp(label, "other") == 0 || strcasecmp(label, "unrecognized") == 0;
    text_copy(name, SCENE_NAME_SIZE, is_vague ? "furniture" : label);
    put_in_plain_words(name);
}

void scene_name_keep_out(const scene_keep_out *zone, char name[SCENE_NAME_SIZE]) {
    const char *label = zone->label[0] ? zone->label : SCENE_KEEP_OUT_LABEL;
    bool says_so = strcasestr(label, SCENE_KEEP_OUT_LABEL);
    snprintf(name, SCENE_NAME_SIZE, "%s%s", label, says_so ? "" : " " SCENE_KEEP_OUT_LABEL);
    put_in_plain_words(name);
}

uint32_t scene_floor_corner_count(const scene_floor *floor) {
    uint32_t count = 0;
    for (uint32_t i = 0; i <= floor->hole_count; i++) {
        count += scene_floor_ring(floor, i)->count;
    }
    return count;
}

float scene_floor_edge_distance(const scene_floor *floor, vec2 point) {
    float nearest = INFINITY;
    for (uint32_t i = 0; i <= floor->hole_count; i++) {
        nearest = float_min(nearest, ring_distance(scene_floor_ring(floor, i), point));
    }
    return nearest;
}

static bool floor_contains(const scene_floor *floor, vec2 point) {
    bool inside = ring_contains(&floor->outline, point);
    for (uint32_t i = 0; inside && i < floor->hole_count; i++) {
        inside = !ring_contains(&floor->holes[i], point);
    }
    return inside;
}

bool scene_floor_at(const scene *scene, vec2 point, float *y) {
    bool found = false;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        if ((!found || floor->y > *y) && floor_contains(floor, point)) {
            *y = floor->y;
            found = true;
        }
    }
    return found;
}

float scene_lowest_floor_y(const scene *scene) {
    float lowest = INFINITY;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        lowest = float_min(lowest, scene->floors[i].y);
    }
    return lowest;
}

float scene_floor_area(const scene *scene) {
    float area = 0.0f;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const scene_floor *floor = &scene->floors[i];
        area += ring_area(&floor->outline);
        for (uint32_t hole = 0; hole < floor->hole_count; hole++) {
            area -= ring_area(&floor->holes[hole]);
        }
    }
    return area;
}

void scene_plan_bounds(const scene *scene, vec2 *low, vec2 *high) {
    *low = (vec2){INFINITY, INFINITY};
    *high = (vec2){-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        const ring *outline = &scene->floors[i].outline;
        for (uint32_t j = 0; j < outline->count; j++) {
            vec2 point = outline->points[j];
            *low = (vec2){float_min(low->x, point.x), float_min(low->y, point.y)};
            *high = (vec2){float_max(high->x, point.x), float_max(high->y, point.y)};
        }
    }
}
