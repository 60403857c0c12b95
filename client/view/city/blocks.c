#include "client/view/city/blocks.h"

static quat facing(vec2 front) {
    return quat_about(VEC3_UP, atan2f(-front.x, -front.y));
}

block_site block_site_at(mesh *mesh, vec2 position, float height, vec2 front) {
    return (block_site){mesh, {facing(front), {position.x, height, position.y}}};
}

block_site block_site_turned(block_site site, int turns) {
    site.frame.rotation = quat_multiply(site.frame.rotation, quat_about(VEC3_UP, (float)turns * PI / 2));
    return site;
}

void block_face(block_site site, const vec3 corners[4], color color) {
    vec3 across = vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[3], corners[1]));
    mesh_vertex vertex = {.normal = quat_rotate(site.frame.rotation, vec3_unit(across)), .color = color};
    uint32_t first = site.mesh->vertex_count;
    for (int i = 0; i < 4 && vec3_length(across) > 0; i++) {
        if (vec3_distance(corners[i], corners[(i + 1) % 4]) > 0) {
            vertex.position = rigid_apply(site.frame, corners[i]);
            mesh_add_vertex(site.mesh, vertex);
        }
    }
    for (uint32_t last = first + 2; last < site.mesh->vertex_count; last++) {
        mesh_add_triangle(site.mesh, first, last - 1, last);
    }
}

/* Anticlockwise from above. */
static vec3 corner_of(slab area, int index) {
    static const vec2 sides[] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    vec2 side = sides[index % 4];
    return (vec3){area.x + side.x * area.half_x, area.y, area.z + side.y * area.half_z};
}

void block_flat(block_site site, slab area, color color) {
    block_face(site, (vec3[]){corner_of(area, 0), corner_of(area, 1), corner_of(area, 2), corner_of(area, 3)},
               color);
}

void block_taper(block_site site, slab lower, slab upper, color sides, color top) {
    for (int i = 0; i < 4; i++) {
        block_face(site,
                   (vec3[]){corner_of(lower, i), corner_of(lower, i + 1), corner_of(upper, i + 1),
                            corner_of(upper, i)},
                   sides);
    }
    block_flat(site, upper, top);
}

void block_box(block_site site, slab base, float height, color sides, color top) {
    slab upper = base;
    upper.y += height;
    block_taper(site, base, upper, sides, top);
}

void block_pane(block_site site, vec3 center, vec2 half, color color) {
    float left = center.x + half.x;
    float right = center.x - half.x;
    float low = center.y - half.y;
    float high = center.y + half.y;
    block_face(
        site,
        (vec3[]){
            {left, low, center.z}, {right, low, center.z}, {right, high, center.z}, {left, high, center.z}},
        color);
}

mesh_instance block_town_instance(const city_plan *plan, material material) {
    return (mesh_instance){.pose = {quat_about(VEC3_UP, -plan->angle), plan->origin},
                           .scale = {plan->tile_size, plan->tile_size, plan->tile_size},
                           .material = material};
}

mesh_instance block_instance_at(const city_plan *plan, city_place place, float height, material material) {
    mesh_instance instance = block_town_instance(plan, material);
    instance.pose = rigid_of_pose(city_pose_of(plan, place));
    instance.pose.position.y += height * plan->tile_size;
    return instance;
}
