#include "common/import/room_mesh.h"

#include "common/base/memory.h"
#include "common/import/floor_tracer.h"

enum { MAX_FLOOR_EDGES = 1000000 };

/* Three corners for each triangle. */
static point_list face_corners(json *json, const cJSON *face, point_list vertices) {
    uint32_t triangle_count = 0;
    uint32_t *indices =
        geometry_triangles(json, json_find(json, face, "indices"), vertices.count, &triangle_count);
    point_list corners = {memory_new(triangle_count, 3 * sizeof(vec3)), 3 * triangle_count};
    for (uint32_t i = 0; i < corners.count; i++) {
        corners.points[i] = vertices.points[indices[i]];
    }
    free(indices);
    return corners;
}

void room_mesh_read(scan_reader *reader, const cJSON *mesh, const pose *pose) {
    json *json = reader->json;
    point_list vertices =
        geometry_points(json, json_find(json, mesh, "vertices"), 3, pose, SCENE_MAX_VERTICES);
    floor_tracer tracer = {0};
    json_each(face, json, json_find(json, mesh, "faces")) {
        surface_kind kind = surface_kind_of(json_text(json, json_find(json, face, "semanticLabel"), ""));
        point_list corners = face_corners(json, face, vertices);
        if (kind != SURFACE_FLOOR) {
            surfaces_add(&reader->scene, kind, corners);
        } else if (tracer.edge_count + corners.count > MAX_FLOOR_EDGES) {
            json_fail(json, face, "takes the floor past the limit of %d edges", MAX_FLOOR_EDGES);
        } else if (!floor_tracer_add_face(&tracer, corners.points, corners.count / 3)) {
            json_fail(json, face, "takes the room past the limit of %d floors", SCENE_MAX_FLOORS);
        }
        free(corners.points);
    }
    if (!floor_tracer_finish(&tracer, &reader->scene)) {
        json_fail(json, mesh, "has floors with more than the limit of %d outline points",
                  SCENE_MAX_RING_POINTS);
    }
    free(vertices.points);
}
