#include "common/track/road_mesh.h"
#include "server/cli/track_pictures.h"

void track_write_obj(const road *road, buffer *text) {
    static const char *const part_names[ROAD_PART_COUNT] = {
        [ROAD_PART_SURFACE] = "surface",
        [ROAD_PART_RAILS] = "rails",
        [ROAD_PART_UNDERSIDE] = "underside",
    };
    road_mesh mesh = road_mesh_build(road, (road_mesh_def){0});
    buffer_printf(text, "# A Chicane track: metres, +Y up\no track\n");
    for (const road_vertex *at = mesh.vertices; at < mesh.vertices + mesh.vertex_count; at++) {
        buffer_printf(text, "v %.4f %.4f %.4f\nvt %.4f %.4f\nvn %.4f %.4f %.4f\n", (double)at->position.x,
                      (double)at->position.y, (double)at->position.z, (double)at->texture.x,
                      (double)at->texture.y, (double)at->normal.x, (double)at->normal.y,
                      (double)at->normal.z);
    }
    for (road_part part = 0; part < ROAD_PART_COUNT; part++) {
        buffer_printf(text, "g %s\n", part_names[part]);
        for (uint32_t i = 0; i < mesh.parts[part].index_count; i++) {
            uint32_t number = mesh.indices[mesh.parts[part].first_index + i] + 1;
            buffer_printf(text, "%s %u/%u/%u%s", i % 3 == 0 ? "f" : "", number, number, number,
                          i % 3 == 2 ? "\n" : "");
        }
    }
    road_mesh_free(&mesh);
}
