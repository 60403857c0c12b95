#include "common/import/mesh_fit.h"

#include <stddef.h>

#define SIZE_RATIO 25.0f /* centimetres taken for metres are 100 */
#define BESIDE 0.5f      /* a mesh bulges this far out of its room */
#define ON_A_SURFACE 0.15f
#define LEAST_INSIDE 0.02f /* a house's mesh may come with each of its rooms */
#define LEAST_ON_WALLS 0.3f
#define LEAST_ON_FLOOR 0.05f

enum { MOST_SAMPLES = 2000 };

typedef struct {
    vec3 low, high;
} bounds;

/* Square metres of mesh. */
typedef struct {
    float all, inside, on_floor, upright, on_walls; /* the last three are parts of what is inside */
} areas;

static void widen(bounds *box, vec3 p) {
    box->low = (vec3){float_min(box->low.x, p.x), float_min(box->low.y, p.y), float_min(box->low.z, p.z)};
    box->high = (vec3){float_max(box->high.x, p.x), float_max(box->high.y, p.y), float_max(box->high.z, p.z)};
}

static bounds bounds_of_mesh(const scene_mesh *mesh) {
    bounds box = {mesh->vertices[mesh->indices[0]], mesh->vertices[mesh->indices[0]]};
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        widen(&box, mesh->vertices[mesh->indices[i]]);
    }
    return box;
}

static bounds bounds_of_room(const scene *room) {
    vec2 low;
    vec2 high;
    scene_plan_bounds(room, &low, &high);
    float floor = scene_lowest_floor_y(room);
    return (bounds){{low.x, floor, low.y}, {high.x, room->has_ceiling ? room->ceiling_y : floor + 3, high.y}};
}

static bool are_beside(const bounds *a, const bounds *b) {
    vec3 ahead = vec3_sub(b->low, a->high), behind = vec3_sub(a->low, b->high);
    return ahead.x < BESIDE && ahead.y < BESIDE && ahead.z < BESIDE && behind.x < BESIDE &&
           behind.y < BESIDE && behind.z < BESIDE;
}

static bool is_on_wall(const scene *room, vec2 point) {
    for (uint32_t i = 0; i < room->wall_count; i++) {
        const scene_wall *wall = &room->walls[i];
        if (vec2_distance(point, segment_nearest_point(wall->a, wall->b, point)) < ON_A_SURFACE) {
            return true;
        }
    }
    return false;
}

static bool is_at_floor_height(const scene *room, float y) {
    for (uint32_t i = 0; i < room->floor_count; i++) {
        if (fabsf(room->floors[i].y - y) < ON_A_SURFACE) {
            return true;
        }
    }
    return false;
}

static areas measure(const scene *room, const bounds *space) {
    const scene_mesh *mesh = &room->mesh;
    uint32_t stride = (mesh->triangle_count / MOST_SAMPLES) | 1;
    areas sum = {0};
    for (uint32_t i = 0; i < mesh->triangle_count; i += stride) {
        const uint32_t *corners = &mesh->indices[3 * (size_t)i];
        vec3 a = mesh->vertices[corners[0]], b = mesh->vertices[corners[1]], c = mesh->vertices[corners[2]];
        vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
        vec3 middle = vec3_scale(vec3_add(vec3_add(a, b), c), 1.0f / 3);
        float area = (float)stride * vec3_length(normal) / 2;
        sum.all += area;
        if (are_beside(space, &(bounds){middle, middle})) {
            bool is_upright = fabsf(vec3_unit(normal).y) < 0.5f;
            sum.inside += area;
            sum.on_floor += !is_upright && is_at_floor_height(room, middle.y) ? area : 0;
            sum.upright += is_upright ? area : 0;
            sum.on_walls += is_upright && is_on_wall(room, vec3_on_plan(middle)) ? area : 0;
        }
    }
    return sum;
}

/* Only a mesh of the whole room must show its floor and walls; a smaller one is of something in it. */
static bool shows_the_room(const scene *room, areas mesh, reason *why) {
    float floor_area = scene_floor_area(room);
    if (mesh.all < 2 * floor_area) {
        return true;
    }
    if (mesh.on_floor < LEAST_ON_FLOOR * floor_area) {
        return refuse(why, "it has no floor at the height of the room's");
    }
    return room->wall_count == 0 || mesh.on_walls >= LEAST_ON_WALLS * mesh.upright ||
           refuse(why, "only %.0f%% of its upright surface lies on the room's walls",
                  100.0 * mesh.on_walls / mesh.upright);
}

static mesh_fit judge(const scene *room, reason *why) {
    bounds mesh = bounds_of_mesh(&room->mesh);
    bounds space = bounds_of_room(room);
    float mesh_size = vec3_distance(mesh.low, mesh.high);
    float room_size = vec3_distance(space.low, space.high);
    if (mesh_size * SIZE_RATIO < room_size || mesh_size > SIZE_RATIO * room_size) {
        reason_set(why, "it is %.2f m across and the room %.2f m, so its unit may be wrong",
                   (double)mesh_size, (double)room_size);
        return MESH_CANNOT_FIT;
    }
    areas found = measure(room, &space);
    if (found.inside < LEAST_INSIDE * found.all) {
        reason_set(why, "it lies outside the room");
        return are_beside(&space, &mesh) ? MESH_IS_DOUBTFUL : MESH_CANNOT_FIT;
    }
    return shows_the_room(room, found, why) ? MESH_FITS : MESH_IS_DOUBTFUL;
}

mesh_fit mesh_fit_judge(const scene *room, reason *why) {
    mesh_fit fit = room->mesh.triangle_count > 0 ? judge(room, why) : MESH_FITS;
    if (fit != MESH_FITS) {
        reason_prefix(why, "the mesh does not fit the room: ");
    }
    return fit;
}
