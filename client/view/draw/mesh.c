#include "client/view/draw/mesh.h"

#include <string.h>

#include "common/base/memory.h"

enum { FIRST_CAPACITY = 3 * 64 };

static void *with_room(void *items, uint32_t count, uint32_t *capacity, size_t size) {
    if (count < *capacity) {
        return items;
    }
    *capacity = count > 0 ? 2 * count : FIRST_CAPACITY;
    return memory_resize(items, *capacity, size);
}

uint32_t mesh_add_vertex(mesh *mesh, mesh_vertex vertex) {
    mesh->vertices = with_room(mesh->vertices, mesh->vertex_count, &mesh->vertex_capacity, sizeof vertex);
    mesh->vertices[mesh->vertex_count] = vertex;
    return mesh->vertex_count++;
}

/* The capacity is always a multiple of three, so room for one index is room for a triangle. */
void mesh_add_triangle(mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    mesh->indices = with_room(mesh->indices, mesh->index_count, &mesh->index_capacity, sizeof a);
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = b;
    mesh->indices[mesh->index_count++] = c;
}

void mesh_add_quad(mesh *mesh, const vec3 corners[4], color color) {
    vec3 normal = vec3_unit(vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[3], corners[1])));
    uint32_t first = mesh->vertex_count;
    for (int i = 0; i < 4; i++) {
        mesh_add_vertex(mesh, (mesh_vertex){.position = corners[i], .normal = normal, .color = color});
    }
    mesh_add_triangle(mesh, first, first + 1, first + 2);
    mesh_add_triangle(mesh, first, first + 2, first + 3);
}

void mesh_seal(mesh *mesh) {
    mesh->id = hash_mix(hash_bytes(mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices)) ^
               hash_bytes(mesh->indices, mesh->index_count * sizeof *mesh->indices);
    mesh->low = mesh->high = mesh->vertex_count > 0 ? mesh->vertices[0].position : (vec3){0};
    for (uint32_t i = 1; i < mesh->vertex_count; i++) {
        mesh->low = vec3_lowest(mesh->low, mesh->vertices[i].position);
        mesh->high = vec3_highest(mesh->high, mesh->vertices[i].position);
    }
}

void mesh_clear(mesh *mesh) {
    mesh->vertex_count = mesh->index_count = 0;
}

void mesh_free(mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    memset(mesh, 0, sizeof *mesh);
}
