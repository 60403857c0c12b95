#include "server/geometry/clearance/clearance_json.h"

#include <stdlib.h>

#include "common/json/json_write.h"

static const char *const KINDS[] = {
    [CLEARANCE_WALL] = "wall",
    [CLEARANCE_BOX] = "box",
    [CLEARANCE_MESH] = "mesh",
    [CLEARANCE_KEEP_OUT] = "keep_out",
    [CLEARANCE_PILLAR] = "pillar",
    [CLEARANCE_STEP] = "step",
    [CLEARANCE_FLOOR_EDGE] = "floor_edge",
};

static cJSON *new_pair(cJSON *first, cJSON *second) {
    cJSON *list = cJSON_CreateArray();
    cJSON_AddItemToArray(list, first);
    cJSON_AddItemToArray(list, second);
    return list;
}

static cJSON *new_point(vec2d point) {
    return new_pair(json_new_number(point.x), json_new_number(point.y));
}

static cJSON *new_region(uint32_t region) {
    return region == CLEARANCE_NO_REGION ? cJSON_CreateNull() : json_new_number(region);
}

cJSON *clearance_json_points(const vec2d *points, uint32_t count) {
    cJSON *list = cJSON_CreateArray();
    for (uint32_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(list, new_point(points[i]));
    }
    return list;
}

static void fill_ends(const clearance_gap *gap, cJSON *object) {
    const clearance_side *const *sides = gap->sides;
    cJSON_AddItemToObject(object, "a", new_point(gap->a));
    cJSON_AddItemToObject(object, "b", new_point(gap->b));
    json_add_number(object, "width", gap->width);
    cJSON_AddItemToObject(object, "sides",
                          new_pair(cJSON_CreateString(sides[0]->name), cJSON_CreateString(sides[1]->name)));
    cJSON_AddItemToObject(
        object, "kinds",
        new_pair(cJSON_CreateString(KINDS[sides[0]->kind]), cJSON_CreateString(KINDS[sides[1]->kind])));
}

void clearance_json_fill_gap(const clearance_map *map, const clearance_gap *gap, cJSON *object) {
    fill_ends(gap, object);
    cJSON_AddItemToObject(object, "regions",
                          new_pair(new_region(gap->regions[0]), new_region(gap->regions[1])));
    cJSON_AddBoolToObject(object, "narrow_walkway", clearance_is_narrow_walkway(map, gap));
}

static void fill_region(const clearance_region *region, cJSON *object) {
    cJSON_AddItemToObject(object, "center", new_point(region->center));
    json_add_number(object, "width", region->width);
    json_add_number(object, "area", region->area);
    json_add_number(object, "layer", region->layer);
    cJSON_AddItemToObject(object, "outline", clearance_json_points(region->outline, region->outline_count));
}

static void fill_step(const clearance_step *step, cJSON *object) {
    cJSON_AddItemToObject(object, "a", new_point(step->a));
    cJSON_AddItemToObject(object, "b", new_point(step->b));
    cJSON_AddItemToObject(object, "layers",
                          new_pair(json_new_number(step->layers[0]), json_new_number(step->layers[1])));
    json_add_number(object, "rise", step->rise);
    cJSON_AddBoolToObject(object, "passable", step->is_passable);
}

static void fill_dead_ends(const clearance_map *map, cJSON *list) {
    clearance_dead_ends dead_ends = clearance_find_dead_ends(map);
    for (uint32_t i = 0; i < dead_ends.count; i++) {
        cJSON *object = json_append_object(list);
        fill_ends(&dead_ends.items[i].across, object);
        json_add_number(object, "length", dead_ends.items[i].length);
        cJSON_AddBoolToObject(object, "leads_to_door", dead_ends.items[i].leads_to_door);
    }
    free(dead_ends.items);
}

void clearance_json_fill(const clearance_map *map, cJSON *object) {
    cJSON *gaps = cJSON_AddArrayToObject(object, "gaps");
    for (uint32_t i = 0; i < map->gap_count; i++) {
        clearance_json_fill_gap(map, &map->gaps[i], json_append_object(gaps));
    }
    fill_dead_ends(map, cJSON_AddArrayToObject(object, "narrow_passages"));
    cJSON *regions = cJSON_AddArrayToObject(object, "regions");
    for (uint32_t i = 0; i < map->region_count; i++) {
        fill_region(&map->regions[i], json_append_object(regions));
    }
    cJSON *layers = cJSON_AddArrayToObject(object, "layers");
    for (uint32_t i = 0; i < map->layer_count; i++) {
        json_add_number(json_append_object(layers), "y", map->layer_heights[i]);
    }
    cJSON *steps = cJSON_AddArrayToObject(object, "steps");
    for (uint32_t i = 0; i < map->step_count; i++) {
        fill_step(&map->steps[i], json_append_object(steps));
    }
}
