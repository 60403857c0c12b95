/* Instances and quads are noted in the order in which they come, each with the bin that it belongs to: a
 * batch or a group. Sorting orders the few bins, then moves each item once: quads a run at a time. */
#include "client/view/draw/draw_list.h"

#include <string.h>

#include "client/view/draw/draw_data.h"
#include "client/view/draw/phrases.h"
#include "client/view/draw/shapes.h"
#include "common/base/buffer.h"
#include "common/base/memory.h"

enum { SPHERE_SIDES = 24, ROD_SIDES = 10, RING_SIDES = 40, RING_TUBE_SIDES = 8 };

#define RING_TUBE_RADIUS 0.05f

typedef struct {
    uint32_t batch;
    draw_instance instance;
} noted_instance;

/* Quads of one group that came one after another. */
typedef struct {
    uint32_t group, quad_count;
} quad_run;

typedef struct {
    draw_layer layer;
    float distance;
    uint32_t index;
    uint32_t quad_count, first_quad;
} quad_group;

/* Buffers of the types named, so that a steady frame allocates nothing. */
struct draw_list {
    rigid viewer;
    font *font;
    phrases phrases;
    mesh sphere, rod, ring;
    draw_camera camera;
    draw_image image;

    buffer batches, noted_instances, groups, runs, noted_quads;
    buffer sorted_batches, sorted_groups, instances, quads;
};

#define ITEMS(buffer, type) ((type *)(void *)(buffer).data)
#define ITEM_COUNT(buffer, type) ((uint32_t)((buffer).size / sizeof(type)))

static void build_solids(draw_list *list) {
    lathe_point tube[RING_TUBE_SIDES + 1];
    for (int i = 0; i <= RING_TUBE_SIDES; i++) {
        float angle = 2 * PI * (float)i / RING_TUBE_SIDES;
        tube[i] = (lathe_point){1 - RING_TUBE_RADIUS * cosf(angle), -RING_TUBE_RADIUS * sinf(angle)};
    }
    shape_lathe(&list->ring, RIGID_IDENTITY, tube, COUNT_OF(tube), RING_SIDES, COLOR_WHITE);
    shape_sphere(&list->sphere, (vec3){0}, 1, SPHERE_SIDES, COLOR_WHITE);
    shape_rod(&list->rod, (vec3){0}, (vec3){0, 0, -1}, 1, ROD_SIDES, COLOR_WHITE);
    mesh_seal(&list->ring);
    mesh_seal(&list->sphere);
    mesh_seal(&list->rod);
}

draw_list *draw_list_create(void) {
    draw_list *list = memory_new(1, sizeof *list);
    list->viewer = RIGID_IDENTITY;
    list->font = font_create();
    build_solids(list);
    return list;
}

void draw_list_free(draw_list *list) {
    mesh *meshes[] = {&list->sphere, &list->rod, &list->ring};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        mesh_free(meshes[i]);
    }
    buffer *buffers[] = {&list->batches,       &list->noted_instances, &list->groups,
                         &list->runs,          &list->noted_quads,     &list->sorted_batches,
                         &list->sorted_groups, &list->instances,       &list->quads};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        buffer_free(buffers[i]);
    }
    font_free(list->font);
    phrases_free(&list->phrases);
    free(list);
}

void draw_list_begin(draw_list *list, rigid viewer) {
    list->viewer = viewer;
    list->camera.is_on = false;
    list->image = (draw_image){0};
    list->batches.size = list->noted_instances.size = 0;
    list->groups.size = list->runs.size = list->noted_quads.size = 0;
    font_make_room(list->font);
}

rigid draw_list_viewer(const draw_list *list) {
    return list->viewer;
}

void draw_list_set_camera(draw_list *list, rigid pose, float vertical_angle) {
    list->camera = (draw_camera){true, pose, field_of_view_centered(vertical_angle, SCREEN_ASPECT)};
}

void draw_list_set_image(draw_list *list, draw_image image) {
    list->image = image;
}

font *draw_list_font(draw_list *list) {
    return list->font;
}

phrases *draw_list_phrases(draw_list *list) {
    return &list->phrases;
}

static uint32_t batch_for(draw_list *list, const mesh *mesh, const mesh_instance *instance) {
    uint32_t count = ITEM_COUNT(list->batches, draw_batch);
    for (uint32_t i = count; i-- > 0;) {
        const draw_batch *batch = &ITEMS(list->batches, draw_batch)[i];
        if (batch->mesh == mesh && batch->material == instance->material &&
            batch->casts_shadow == instance->casts_shadow &&
            batch->has_silhouette == instance->has_silhouette && batch->is_filmed == instance->is_filmed) {
            return i;
        }
    }
    draw_batch batch = {.mesh = mesh,
                        .material = instance->material,
                        .casts_shadow = instance->casts_shadow,
                        .has_silhouette = instance->has_silhouette,
                        .is_filmed = instance->is_filmed};
    buffer_append(&list->batches, &batch, sizeof batch);
    return count;
}

void draw_mesh(draw_list *list, const mesh *mesh, mesh_instance instance) {
    if (mesh->index_count == 0) {
        return;
    }
    vec3 scale = vec3_length(instance.scale) > 0 ? instance.scale : (vec3){1, 1, 1};
    noted_instance noted = {
        .batch = batch_for(list, mesh, &instance),
        .instance = {.x = vec3_scale(rigid_right(instance.pose), scale.x),
                     .y = vec3_scale(rigid_up(instance.pose), scale.y),
                     .z = vec3_scale(rigid_forward(instance.pose), -scale.z),
                     .origin = instance.pose.position,
                     .tint = color_or_white(instance.tint)},
    };
    ITEMS(list->batches, draw_batch)[noted.batch].instance_count++;
    buffer_append(&list->noted_instances, &noted, sizeof noted);
}

static void draw_solid(draw_list *list, const mesh *mesh, rigid pose, vec3 scale, color color) {
    if (color.a > 0 && scale.x > 0 && scale.y > 0 && scale.z > 0) {
        material material = color.a == UINT8_MAX ? MATERIAL_PLASTIC : MATERIAL_GHOST;
        draw_mesh(list, mesh,
                  (mesh_instance){.pose = pose, .scale = scale, .tint = color, .material = material});
    }
}

void draw_sphere(draw_list *list, vec3 center, float radius, color color) {
    draw_solid(list, &list->sphere, rigid_at(center), (vec3){radius, radius, radius}, color);
}

void draw_line(draw_list *list, vec3 from, vec3 to, float radius, color color) {
    draw_solid(list, &list->rod, rigid_looking_at(from, to), (vec3){radius, radius, vec3_distance(from, to)},
               color);
}

void draw_ring(draw_list *list, rigid pose, float radius, color color) {
    draw_solid(list, &list->ring, pose, (vec3){radius, radius, radius}, color);
}

uint32_t draw_list_add_group(draw_list *list, draw_layer layer, vec3 position) {
    bool is_sorted = layer == LAYER_WORLD || layer == LAYER_FRONT;
    quad_group group = {
        .layer = layer,
        .distance = is_sorted ? float_max(vec3_distance(position, list->viewer.position), 0) : 0,
        .index = ITEM_COUNT(list->groups, quad_group),
    };
    buffer_append(&list->groups, &group, sizeof group);
    return group.index;
}

static quad_run *run_for(draw_list *list, uint32_t group) {
    uint32_t count = ITEM_COUNT(list->runs, quad_run);
    if (count == 0 || ITEMS(list->runs, quad_run)[count - 1].group != group) {
        buffer_append(&list->runs, &(quad_run){.group = group}, sizeof(quad_run));
        count++;
    }
    return &ITEMS(list->runs, quad_run)[count - 1];
}

draw_quad *draw_list_new_quad(draw_list *list, uint32_t group) {
    ITEMS(list->groups, quad_group)[group].quad_count++;
    run_for(list, group)->quad_count++;
    buffer_reserve(&list->noted_quads, sizeof(draw_quad));
    list->noted_quads.size += sizeof(draw_quad);
    return &ITEMS(list->noted_quads, draw_quad)[ITEM_COUNT(list->noted_quads, draw_quad) - 1];
}

static void sort_instances(draw_list *list, draw_data *data) {
    draw_batch *batches = ITEMS(list->batches, draw_batch);
    list->sorted_batches.size = 0;
    for (material material = 0; material < MATERIAL_COUNT; material++) {
        for (uint32_t i = 0; i < ITEM_COUNT(list->batches, draw_batch); i++) {
            if (batches[i].material == material) {
                batches[i].first_instance = data->instance_count;
                data->instance_count += batches[i].instance_count;
                buffer_append(&list->sorted_batches, &batches[i], sizeof batches[i]);
            }
        }
    }
    buffer_reserve(&list->instances, data->instance_count * sizeof(draw_instance));
    draw_instance *instances = ITEMS(list->instances, draw_instance);
    for (uint32_t i = 0; i < data->instance_count; i++) {
        const noted_instance *noted = &ITEMS(list->noted_instances, noted_instance)[i];
        instances[batches[noted->batch].first_instance++] = noted->instance;
    }
    data->batches = ITEMS(list->sorted_batches, draw_batch);
    data->batch_count = ITEM_COUNT(list->sorted_batches, draw_batch);
    data->instances = instances;
}

static int by_drawing_order(const void *first, const void *second) {
    const quad_group *a = first;
    const quad_group *b = second;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    if (a->distance != b->distance) {
        return a->distance > b->distance ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static void sort_quads(draw_list *list, draw_data *data) {
    uint32_t group_count = ITEM_COUNT(list->groups, quad_group);
    if (group_count == 0) {
        return;
    }
    list->sorted_groups.size = 0;
    buffer_append(&list->sorted_groups, list->groups.data, list->groups.size);
    qsort(list->sorted_groups.data, group_count, sizeof(quad_group), by_drawing_order);

    quad_group *groups = ITEMS(list->groups, quad_group);
    for (uint32_t i = 0; i < group_count; i++) {
        quad_group *group = &groups[ITEMS(list->sorted_groups, quad_group)[i].index];
        group->first_quad = data->layer_starts[LAYER_COUNT];
        for (draw_layer later = group->layer + 1; later <= LAYER_COUNT; later++) {
            data->layer_starts[later] += group->quad_count;
        }
    }
    buffer_reserve(&list->quads, data->layer_starts[LAYER_COUNT] * sizeof(draw_quad));
    draw_quad *quads = ITEMS(list->quads, draw_quad);
    const draw_quad *noted = ITEMS(list->noted_quads, draw_quad);
    for (uint32_t i = 0; i < ITEM_COUNT(list->runs, quad_run); i++) {
        quad_run run = ITEMS(list->runs, quad_run)[i];
        memcpy(quads + groups[run.group].first_quad, noted, run.quad_count * sizeof *noted);
        groups[run.group].first_quad += run.quad_count;
        noted += run.quad_count;
    }
    data->quads = quads;
}

draw_data draw_list_sort(draw_list *list) {
    draw_data data = {.atlas = font_atlas_of(list->font), .image = list->image, .camera = list->camera};
    sort_instances(list, &data);
    sort_quads(list, &data);
    return data;
}
