#include "server/games/race/scene/scaling.h"

static void ring_scale(ring *ring, float factor) {
    for (uint32_t i = 0; i < ring->count; i++) {
        ring->points[i] = vec2_scale(ring->points[i], factor);
    }
}

static void add_floor(scene *model, const scene_floor *real, float factor) {
    scene_add_floor(model, real->y * factor, real->outline.points, real->outline.count);
    scene_floor *added = &model->floors[model->floor_count - 1];
    ring_scale(&added->outline, factor);
    for (uint32_t i = 0; i < real->hole_count; i++) {
        scene_add_hole(added, real->holes[i].points, real->holes[i].count);
        ring_scale(&added->holes[i], factor);
    }
}

scene scene_model(const scene *real, float factor) {
    scene model = {0};
    for (uint32_t i = 0; i < real->floor_count; i++) {
        add_floor(&model, &real->floors[i], factor);
    }
    for (uint32_t i = 0; i < real->box_count; i++) {
        scene_box box = real->boxes[i];
        box.center = vec3_scale(box.center, factor);
        box.half = vec3_scale(box.half, factor);
        scene_add_box(&model, box);
    }
    for (uint32_t i = 0; i < real->keep_out_count; i++) {
        const scene_keep_out *zone = &real->keep_outs[i];
        scene_add_keep_out(&model, zone->label, zone->outline.points, zone->outline.count);
        ring_scale(&model.keep_outs[i].outline, factor);
    }
    return model;
}

layout layout_scaled(layout original, float factor) {
    for (int i = 0; i < LAYOUT_MAX_MARKERS; i++) {
        original.markers[i] = vec3_scale(original.markers[i], factor);
    }
    return original;
}

void track_scale(track *track, float factor) {
    for (uint32_t i = 0; i < track->point_count; i++) {
        track->points[i].position = vec3_scale(track->points[i].position, factor);
        track->points[i].width *= factor;
    }
}
