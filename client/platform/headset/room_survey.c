#include "client/platform/headset/room_survey.h"

#include "common/base/memory.h"
#include "common/base/text.h"

static pose axes_of(rigid place) {
    return (pose){rigid_right(place), rigid_up(place), vec3_scale(rigid_forward(place), -1), place.position};
}

void room_survey_add_plane(room_survey *survey, rigid place, const surveyed_plane *plane) {
    pose axes = axes_of(place);
    vec3 corners[RECTANGLE_CORNERS];
    surfaces_place_rectangle(&axes, plane->low, plane->high, corners);
    point_list bounds = {corners, plane->has_bounds ? RECTANGLE_CORNERS : 0};
    point_list outline = {memory_new(plane->outline_count, sizeof(vec3)), plane->outline_count};
    for (uint32_t i = 0; i < outline.count; i++) {
        outline.points[i] = pose_point(&axes, (vec3){plane->outline[i].x, plane->outline[i].y, 0});
    }
    char label[SCENE_LABEL_SIZE] = {0};
    text_copy(label, sizeof label, plane->label);
    surfaces_add_plane(&survey->room, &survey->rough, plane->kind, label, outline, bounds);
    free(outline.points);
}

void room_survey_add_volume(room_survey *survey, rigid place, const char *label, vec3 low, vec3 high) {
    char whole_label[SCENE_LABEL_SIZE] = {0};
    text_copy(whole_label, sizeof whole_label, label);
    pose axes = axes_of(place);
    scene_box box;
    if (surfaces_make_box(whole_label, &axes, low, high, &box)) {
        scene_add_box(&survey->room, box);
    }
}

void room_survey_add_mesh(room_survey *survey, rigid place, const scene_mesh *mesh) {
    scene_mesh *whole = &survey->room.mesh;
    pose axes = axes_of(place);
    whole->vertices = memory_resize(whole->vertices, whole->vertex_count + mesh->vertex_count, sizeof(vec3));
    whole->indices =
        memory_resize(whole->indices, whole->triangle_count + mesh->triangle_count, 3 * sizeof(uint32_t));
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        whole->vertices[whole->vertex_count + i] = pose_point(&axes, mesh->vertices[i]);
    }
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        whole->indices[3 * whole->triangle_count + i] = whole->vertex_count + mesh->indices[i];
    }
    whole->vertex_count += mesh->vertex_count;
    whole->triangle_count += mesh->triangle_count;
}

scene room_survey_finish(room_survey *survey) {
    surfaces_finish(&survey->room, &survey->rough);
    scene room = survey->room;
    *survey = (room_survey){0};
    return room;
}

bool room_may_have_moved(const headset_input *input, bool has_been_read) {
    bool has_missed_frames =
        has_been_read && input->scan.state == SCAN_PENDING; /* as sense_nothing left it */
    return input->has_origin_moved || !input->is_tracked || has_missed_frames;
}

void room_report(scan_input *scan, scan_state state, const scene *room) {
    scan->revision += state == SCAN_READY && scan->state != SCAN_READY;
    scan->state = state;
    scan->scene = state == SCAN_READY ? room : NULL;
}
