/* Vertex clustering: all the vertices in one cell of a grid become their mean, and triangles that no longer
 * span three cells go. It takes linear time, minds no holes or bad winding, and keeps flat surfaces where
 * they were. The cells grow until few enough triangles are left. */
#include "client/view/environment/occluder.h"

#include "client/view/draw/shapes.h"
#include "client/view/environment/furniture.h"
#include "common/base/memory.h"

#define FIRST_CELL 0.04f
#define CELL_GROWTH 1.25f
#define BELOW_FLOOR 0.01f
#define NOT_ADDED UINT32_MAX

typedef struct {
    uint64_t cell;
    vec3 sum;
    uint32_t count; /* 0 in a free slot */
    uint32_t vertex;
} cluster;

typedef struct {
    const scene_mesh *scan;
    vec3 *points; /* the scan's vertices, with the floor's sunk out of the way */
    bool *is_floor;
    cluster *clusters;  /* a hash table */
    uint32_t last_slot; /* one less than a power of two */
    uint32_t *cluster_of;
} clustering;

/* A point under a wall's foot can be just off every floor, and then the lowest one counts. */
static void sink_floor(clustering *work, const scene *scene) {
    float lowest = scene->floor_count > 0 ? scene_lowest_floor_y(scene) : -INFINITY;
    float highest = lowest;
    for (uint32_t i = 0; i < scene->floor_count; i++) {
        highest = float_max(highest, scene->floors[i].y);
    }
    for (uint32_t i = 0; i < work->scan->vertex_count; i++) {
        vec3 point = work->scan->vertices[i];
        float floor = lowest;
        if (highest > lowest && point.y <= highest + OCCLUDER_FLOOR_NOISE) {
            scene_floor_at(scene, vec3_on_plan(point), &floor);
        }
        work->is_floor[i] = point.y <= floor + OCCLUDER_FLOOR_NOISE;
        work->points[i] = (vec3){point.x, work->is_floor[i] ? floor - BELOW_FLOOR : point.y, point.z};
    }
}

/* The floor's points never share a cell with others, which would lift them. */
static uint64_t cell_of(vec3 point, bool is_floor, float size) {
    const int32_t cell[] = {(int32_t)floorf(point.x / size), (int32_t)floorf(point.y / size),
                            (int32_t)floorf(point.z / size), is_floor};
    return hash_bytes(cell, sizeof cell);
}

static void cluster_points(clustering *work, float size) {
    for (uint32_t slot = 0; slot <= work->last_slot; slot++) {
        work->clusters[slot] = (cluster){.vertex = NOT_ADDED};
    }
    for (uint32_t i = 0; i < work->scan->vertex_count; i++) {
        uint64_t cell = cell_of(work->points[i], work->is_floor[i], size);
        uint32_t slot = (uint32_t)cell & work->last_slot;
        while (work->clusters[slot].count > 0 && work->clusters[slot].cell != cell) {
            slot = (slot + 1) & work->last_slot;
        }
        cluster *found = &work->clusters[slot];
        found->cell = cell;
        found->sum = vec3_add(found->sum, work->points[i]);
        found->count++;
        work->cluster_of[i] = slot;
    }
}

static bool survives(const clustering *work, const uint32_t corners[3]) {
    uint32_t a = work->cluster_of[corners[0]];
    uint32_t b = work->cluster_of[corners[1]];
    uint32_t c = work->cluster_of[corners[2]];
    bool is_floor = work->is_floor[corners[0]] && work->is_floor[corners[1]] && work->is_floor[corners[2]];
    return a != b && b != c && c != a && !is_floor;
}

static uint32_t count_survivors(const clustering *work) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < work->scan->triangle_count; i++) {
        count += survives(work, &work->scan->indices[3 * i]);
    }
    return count;
}

static uint32_t vertex_for(mesh *mesh, clustering *work, uint32_t scan_vertex) {
    cluster *cluster = &work->clusters[work->cluster_of[scan_vertex]];
    if (cluster->vertex == NOT_ADDED) {
        cluster->vertex = mesh_add_vertex(
            mesh, (mesh_vertex){.position = vec3_scale(cluster->sum, 1.0f / (float)cluster->count),
                                .normal = VEC3_UP});
    }
    return cluster->vertex;
}

static void add_scan(mesh *mesh, const scene *scene) {
    const scene_mesh *scan = &scene->mesh;
    clustering work = {
        .scan = scan,
        .points = memory_new(scan->vertex_count, sizeof(vec3)),
        .is_floor = memory_new(scan->vertex_count, sizeof(bool)),
        .cluster_of = memory_new(scan->vertex_count, sizeof(uint32_t)),
    };
    while (work.last_slot < scan->vertex_count + scan->vertex_count / 4) {
        work.last_slot = 2 * work.last_slot + 1;
    }
    work.clusters = memory_new(work.last_slot + 1, sizeof(cluster));
    sink_floor(&work, scene);
    float size = FIRST_CELL;
    do {
        cluster_points(&work, size);
        size *= CELL_GROWTH;
    } while (count_survivors(&work) > OCCLUDER_MAX_TRIANGLES && size < SCENE_MAX_SPAN);

    for (uint32_t i = 0; i < scan->triangle_count; i++) {
        const uint32_t *corners = &scan->indices[3 * i];
        if (survives(&work, corners)) {
            uint32_t a = vertex_for(mesh, &work, corners[0]);
            uint32_t b = vertex_for(mesh, &work, corners[1]);
            mesh_add_triangle(mesh, a, b, vertex_for(mesh, &work, corners[2]));
        }
    }
    free(work.points);
    free(work.is_floor);
    free(work.clusters);
    free(work.cluster_of);
}

static void add_outline(mesh *mesh, const scene *scene) {
    for (uint32_t i = 0; i < scene->box_count; i++) {
        shape_box(mesh, furniture_pose(&scene->boxes[i]), scene->boxes[i].half, COLOR_WHITE);
    }
    for (uint32_t i = 0; i < scene->wall_count; i++) {
        scene_wall wall = scene->walls[i];
        const vec3 corners[] = {{wall.a.x, wall.y0, wall.a.y},
                                {wall.b.x, wall.y0, wall.b.y},
                                {wall.b.x, wall.y1, wall.b.y},
                                {wall.a.x, wall.y1, wall.a.y}};
        mesh_add_quad(mesh, corners, COLOR_WHITE);
    }
}

void occluder_add(mesh *mesh, const scene *scene) {
    if (scene->mesh.triangle_count > 0) {
        add_scan(mesh, scene);
    } else {
        add_outline(mesh, scene);
    }
}
