#include "tests/support/sample_scene.h"

#include "common/base/memory.h"
#include "common/math/rng.h"

static scene_mesh rough_rug(uint32_t triangles, uint64_t seed) {
    rng rng = rng_seeded(seed);
    scene_mesh mesh = {.vertex_count = triangles + 2, .triangle_count = triangles};
    mesh.vertices = memory_new(mesh.vertex_count, sizeof *mesh.vertices);
    mesh.indices = memory_new(triangles, 3 * sizeof *mesh.indices);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        mesh.vertices[i] = (vec3){rng_between(&rng, 2.0f, 2.1f), rng_between(&rng, 0.0f, 0.01f),
                                  rng_between(&rng, 0.0f, 0.1f)};
    }
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        mesh.indices[i] = i / 3 + i % 3;
    }
    return mesh;
}

scene sample_scene(uint32_t triangles, uint64_t seed) {
    static const vec2 corners[] = {{-3.0f, -2.5f}, {3.0f, -2.5f}, {3.0f, 2.5f}, {-3.0f, 2.5f}};
    scene scene = {.has_ceiling = true, .ceiling_y = 2.4f, .mesh = rough_rug(triangles, seed)};
    scene_add_floor(&scene, 0.0f, corners, 4);
    for (int i = 0; i < 4; i++) {
        scene_add_wall(&scene, (scene_wall){corners[i], corners[(i + 1) % 4], 0.0f, 2.4f});
    }
    scene_add_box(&scene, (scene_box){"COUCH", {0.0f, 0.4f, 0.0f}, {0.9f, 0.4f, 0.45f}, 0.2f});
    return scene;
}

layout sample_layout(void) {
    return (layout){
        .markers = {{0.0f, 0.02f, -1.6f}, {2.0f, 0.02f, 0.0f}, {0.0f, 0.02f, 1.6f}, {-2.0f, 0.02f, 0.0f}},
        .marker_count = 4,
        .seed = 1,
    };
}
