#include "client/view/environment/environment.h"

#include "client/view/draw/shapes.h"
#include "client/view/environment/floors.h"
#include "client/view/environment/occluder.h"

enum { BACKDROP_SIDES = 24, OPEN_FLOOR_SIDES = 64 };

#define BACKDROP_RADIUS 150.0f
#define OPEN_FLOOR_RADIUS 6.0f
#define SLAB_THICKNESS 0.1f

#define BOARDS RGB(0xE2CBA6)
#define SLAB RGB(0xCFC9BE)
#define ZENITH RGB(0x5F8FD0)
#define HORIZON RGB(0xBBD3EE)
#define NADIR RGB(0x4A6390)

void environment_free(environment *environment) {
    mesh_free(&environment->floor);
    mesh_free(&environment->things);
    mesh_free(&environment->backdrop);
    cutaway_free(&environment->cutaway);
    terrain_free(&environment->terrain);
}

/* A sphere mirrored top to bottom is inside out. */
static void build_backdrop(mesh *backdrop) {
    shape_sphere(backdrop, (vec3){0}, BACKDROP_RADIUS, BACKDROP_SIDES, COLOR_WHITE);
    for (uint32_t i = 0; i < backdrop->vertex_count; i++) {
        backdrop->vertices[i].position.y *= -1;
        float height = backdrop->vertices[i].position.y / BACKDROP_RADIUS;
        backdrop->vertices[i].color = color_mix(HORIZON, height > 0 ? ZENITH : NADIR, fabsf(height));
    }
    mesh_seal(backdrop);
}

static void build_open_floor(environment *environment) {
    shape_rod(&environment->floor, (vec3){0, -SLAB_THICKNESS, 0}, (vec3){0, -FLOOR_DROP, 0},
              OPEN_FLOOR_RADIUS, OPEN_FLOOR_SIDES, BOARDS);
}

static void build_scene(environment *environment, const scene *scene) {
    floors_add_tops(&environment->floor, scene, BOARDS);
    if (environment->surroundings == SURROUNDINGS_MODEL) {
        floors_add_sides(&environment->things, scene, scene_lowest_floor_y(scene) - SLAB_THICKNESS, SLAB);
        cutaway_build(&environment->cutaway, scene, &environment->things);
    } else {
        occluder_add(&environment->things, scene);
    }
}

static void build_terrain(environment *environment) {
    const mesh *surfaces[2 + CUTAWAY_MAX_PIECES] = {&environment->floor, &environment->things};
    int count = 2;
    for (uint32_t i = 0; i < environment->cutaway.piece_count; i++) {
        surfaces[count++] = &environment->cutaway.pieces[i].mesh;
    }
    terrain_build(&environment->terrain, surfaces, count);
}

bool environment_update(environment *environment, const view_input *view_input) {
    bool has_scene = view_input->scene && view_input->scene->floor_count > 0;
    if (environment->is_built && environment->has_scene == has_scene &&
        environment->revision == view_input->scene_revision &&
        environment->surroundings == view_input->surroundings) {
        return false;
    }
    if (!environment->is_built) {
        build_backdrop(&environment->backdrop);
    }
    environment->is_built = true;
    environment->has_scene = has_scene;
    environment->revision = view_input->scene_revision;
    environment->surroundings = view_input->surroundings;

    mesh_clear(&environment->floor);
    mesh_clear(&environment->things);
    cutaway_free(&environment->cutaway);
    if (has_scene) {
        build_scene(environment, view_input->scene);
    } else {
        build_open_floor(environment);
    }
    mesh_seal(&environment->floor);
    mesh_seal(&environment->things);
    build_terrain(environment);
    return true;
}

void environment_show(environment *environment, const view_frame *frame) {
    draw_list *list = frame->list;
    if (environment->surroundings == SURROUNDINGS_PASSTHROUGH) {
        draw_mesh(list, &environment->things,
                  (mesh_instance){.pose = RIGID_IDENTITY, .material = MATERIAL_OCCLUDER});
        if (frame->view_input->world) {
            draw_mesh(list, &environment->floor,
                      (mesh_instance){.pose = RIGID_IDENTITY, .material = MATERIAL_SHADE});
        }
        return;
    }
    draw_mesh(list, &environment->floor,
              (mesh_instance){.pose = RIGID_IDENTITY, .material = MATERIAL_PLANKS});
    draw_mesh(list, &environment->things,
              (mesh_instance){.pose = RIGID_IDENTITY, .material = MATERIAL_MATTE, .casts_shadow = true});
    draw_mesh(list, &environment->backdrop,
              (mesh_instance){.pose = rigid_at(frame->viewer), .material = MATERIAL_GLOW});
    if (environment->has_scene) {
        cutaway_show(&environment->cutaway, &environment->terrain, frame);
    }
}
