#include "common/import/scan_reader.h"

#include "common/base/memory.h"

scanned_item scan_reader_labelled_item(scan_reader *reader, const cJSON *source, const cJSON *labels) {
    scanned_item item = {.source = source, .pose = POSE_IDENTITY};
    const cJSON *list = cJSON_IsArray(labels) ? labels : NULL;
    geometry_label(reader->json, list ? list->child : labels, "OTHER", item.label);
    item.kind = surface_kind_of(item.label);
    json_each(label, reader->json, list) {
        surface_kind kind = surface_kind_of(json_text(reader->json, label, ""));
        item.kind = kind > item.kind ? kind : item.kind;
    }
    return item;
}

void scan_reader_add_plane(scan_reader *reader, const scanned_item *item, const scanned_plane *plane) {
    if (item->kind == SURFACE_OTHER) {
        return;
    }
    point_list outline =
        geometry_points(reader->json, plane->outline, plane->dimensions, &item->pose, SCENE_MAX_RING_POINTS);
    vec3 corners[RECTANGLE_CORNERS];
    surfaces_place_rectangle(&item->pose, plane->low, plane->high, corners);
    point_list bounds = {corners, plane->has_bounds ? RECTANGLE_CORNERS : 0};
    for (uint32_t i = 0; i < bounds.count; i++) {
        geometry_check_reach(reader->json, item->source, corners[i]);
    }
    surfaces_add_plane(&reader->scene, &reader->rough, item->kind, item->label, outline, bounds);
    free(outline.points);
}

void scan_reader_add_volume(scan_reader *reader, const scanned_item *item, vec3 low, vec3 high) {
    scene_box box;
    if (surfaces_make_box(item->label, &item->pose, low, high, &box) &&
        geometry_check_reach(reader->json, item->source, box.center) &&
        geometry_check_reach(reader->json, item->source, box.half)) {
        scene_add_box(&reader->scene, box);
    }
}

void scan_reader_add_doorway(scan_reader *reader, doorway doorway) {
    reader->doorways = memory_grow(reader->doorways, reader->doorway_count, sizeof doorway);
    reader->doorways[reader->doorway_count++] = doorway;
}

void scan_reader_finish(scan_reader *reader, bool assumes_ceiling) {
    surfaces_finish(&reader->scene, &reader->rough);
    if (assumes_ceiling) {
        surfaces_assume_ceiling(&reader->scene);
    }
    doorways_cut(&reader->scene, reader->doorways, reader->doorway_count);
    free(reader->doorways);
}
