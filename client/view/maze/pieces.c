/* A runner is an egg with eyes, facing -Z. Its face is high on its body, because it is seen from above. */
#include "client/view/maze/pieces.h"

#include "client/view/draw/shapes.h"
#include "common/base/memory.h"

#define X_AXIS ((vec3){1, 0, 0})
#define INK UNPAINTED(0x1B1F33)
#define GOLD UNPAINTED(0xFFC21F)
#define PALE_GOLD UNPAINTED(0xFFEB94)

#define EYE_HEIGHT 0.5f
#define COIN_RADIUS 0.27f
#define COIN_HALF 0.04f
#define COIN_TILT 0.7f /* back from upright, since it is seen from above */
#define DECAL_LIFT 0.0006f

enum { BODY_SIDES = 20, COIN_SIDES = 20, STAR_POINTS = 5, CROWN_POINTS = 5 };

static rigid upright(vec3 position) {
    return (rigid){quat_about(X_AXIS, -PI / 2), position};
}

static void build_body(mesh *body) {
    static const lathe_point egg[] = {{0, 0.06f},     {0.14f, 0.07f}, {0.25f, 0.13f},
                                      {0.31f, 0.24f}, {0.32f, 0.36f}, {0.29f, 0.5f},
                                      {0.22f, 0.62f}, {0.12f, 0.69f}, {0, 0.71f}};
    shape_lathe(body, upright((vec3){0}), egg, COUNT_OF(egg), BODY_SIDES, COLOR_WHITE);
    shape_rod(body, (vec3){0, 0.69f, 0}, (vec3){0, 0.86f, 0.06f}, 0.015f, 6, INK);
    shape_sphere(body, (vec3){0, 0.89f, 0.07f}, 0.06f, 10, UNPAINTED(0xFFFFFF));
    for (int side = -1; side <= 1; side += 2) {
        shape_sphere(body, (vec3){(float)side * 0.32f, 0.29f, 0}, 0.065f, 8, COLOR_WHITE);
        shape_sphere(body, (vec3){(float)side * 0.178f, 0.35f, -0.218f}, 0.055f, 8, UNPAINTED(0xFFB3C1));
    }
    static const vec2 smile[] = {
        {-0.07f, 0.02f}, {-0.04f, -0.01f}, {0, -0.02f}, {0.04f, -0.01f}, {0.07f, 0.02f}};
    shape_tube(body, rigid_at((vec3){0, 0.34f, -0.315f}), smile, COUNT_OF(smile), 0.014f, INK);
    mesh_seal(body);
}

/* About their own level, so that a blink is a change of scale. */
static void build_eyes(mesh *eyes) {
    for (int side = -1; side <= 1; side += 2) {
        shape_sphere(eyes, (vec3){(float)side * 0.11f, 0, -0.21f}, 0.11f, 12, UNPAINTED(0xFFFFFF));
        shape_sphere(eyes, (vec3){(float)side * 0.105f, 0.03f, -0.268f}, 0.06f, 10, INK);
    }
    mesh_seal(eyes);
}

static vec3 around(float turns, float radius, float z) {
    return (vec3){radius * sinf(2 * PI * turns), radius * cosf(2 * PI * turns), z};
}

static void build_crown(mesh *crown) {
    static const lathe_point band[] = {{0.12f, 0}, {0.17f, 0.11f}, {0.17f, 0.11f}, {0.13f, 0.1f}, {0, 0.06f}};
    rigid seat = upright((vec3){0, 0.66f, 0.01f});
    shape_lathe(crown, seat, band, COUNT_OF(band), 2 * CROWN_POINTS, GOLD);
    for (int i = 0; i < CROWN_POINTS; i++) {
        shape_sphere(crown, rigid_apply(seat, around((float)i / CROWN_POINTS, 0.16f, 0.13f)), 0.04f, 6,
                     PALE_GOLD);
    }
    mesh_seal(crown);
}

/* Raised to a point in the middle, so that its facets catch the light. */
static void add_star(mesh *coin, rigid face) {
    for (int i = 0; i < 2 * STAR_POINTS; i++) {
        vec3 middle = rigid_apply(face, (vec3){0, 0, 1.3f * COIN_HALF});
        vec3 corners[4] = {middle, middle};
        for (int end = 0; end < 2; end++) {
            float radius = COIN_RADIUS * ((i + end) % 2 ? 0.3f : 0.68f);
            corners[3 - end] =
                rigid_apply(face, around((float)(i + end) / (2 * STAR_POINTS), radius, 0.65f * COIN_HALF));
        }
        mesh_add_quad(coin, corners, PALE_GOLD);
    }
}

static void build_coin(mesh *coin) {
    const lathe_point face[] = {{COIN_RADIUS, 0},
                                {0.96f * COIN_RADIUS, COIN_HALF},
                                {0.83f * COIN_RADIUS, COIN_HALF},
                                {0.78f * COIN_RADIUS, 0.6f * COIN_HALF},
                                {0.78f * COIN_RADIUS, 0.6f * COIN_HALF},
                                {0, 0.6f * COIN_HALF}};
    for (int side = 0; side < 2; side++) {
        rigid pose = {.rotation = quat_about(VEC3_UP, PI * (float)side)};
        shape_lathe(coin, pose, face, COUNT_OF(face), COIN_SIDES, GOLD);
        add_star(coin, pose);
    }
    mesh_seal(coin);
}

void piece_models_build(piece_models *models) {
    build_body(&models->body);
    build_eyes(&models->eyes);
    build_crown(&models->crown);
    build_coin(&models->coin);
    shape_rounded_box(&models->foot, rigid_at((vec3){0, 0.045f, -0.04f}), (vec3){0.075f, 0.045f, 0.125f},
                      0.045f, UNPAINTED(0xFFF6E0));
    mesh_seal(&models->foot);
}

void piece_models_free(piece_models *models) {
    mesh *meshes[] = {&models->body, &models->eyes, &models->foot, &models->crown, &models->coin};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        mesh_free(meshes[i]);
    }
}

static void draw_spot(vec3 position, float radius, color fill, draw_list *list) {
    sheet sheet =
        sheet_in_world(list, LAYER_DECAL, upright(vec3_add_scaled(position, DECAL_LIFT, VEC3_UP)), radius);
    draw_panel(&sheet, (rect){-1, -1, 2, 2}, (panel_style){.fill = fill, .radius = 1, .blur = 0.7f});
}

static mesh_instance piece(rigid pose, float scale, color tint) {
    return (mesh_instance){.pose = pose,
                           .scale = {scale, scale, scale},
                           .tint = tint,
                           .material = tint.a == UINT8_MAX ? MATERIAL_PLASTIC : MATERIAL_GHOST};
}

static void show_feet(const piece_models *models, const runner_look *look, rigid base, draw_list *list) {
    for (int side = -1; side <= 1; side += 2) {
        float swing = (float)side * look->pace;
        vec3 place = {(float)side * 0.14f, 0.09f * float_max(swing * cosf(look->stride), 0),
                      -0.08f - 0.17f * swing * sinf(look->stride)};
        rigid pose = rigid_multiply(base, rigid_at(vec3_scale(place, look->scale)));
        draw_mesh(list, &models->foot, piece(pose, look->scale, look->paint));
    }
}

/* It leans into its run, waddles, and bounces at each step. */
void runner_show(const piece_models *models, const runner_look *look, draw_list *list) {
    rigid base = rigid_of_pose(look->pose);
    base.position.y += look->hop * look->scale;
    show_feet(models, look, base, list);

    quat sway = quat_multiply(quat_about(X_AXIS, -0.16f * look->pace),
                              quat_about((vec3){0, 0, 1}, 0.13f * look->pace * cosf(look->stride)));
    vec3 shift = {0, 0.05f * look->pace * fabsf(cosf(look->stride)), -0.16f * look->squash};
    mesh_instance part =
        piece(rigid_multiply(base, (rigid){sway, vec3_scale(shift, look->scale)}), look->scale, look->paint);
    float bulge = 1 + 0.14f * look->squash;
    part.scale = vec3_multiply(part.scale, (vec3){bulge, bulge, 1 - 0.3f * look->squash});
    draw_mesh(list, &models->body, part);
    if (look->has_crown) {
        draw_mesh(list, &models->crown, part);
    }
    part.pose.position = rigid_apply(part.pose, (vec3){0, EYE_HEIGHT * part.scale.y, 0});
    part.scale.y *= look->is_blinking ? 0.18f : 1;
    draw_mesh(list, &models->eyes, part);
    draw_spot(look->pose.position, 0.36f * look->scale,
              color_faded(COLOR_BLACK, 0.6f * (float)look->paint.a / UINT8_MAX), list);
}

void coin_show(const piece_models *models, const coin_look *look, draw_list *list) {
    vec3 to_viewer = vec3_sub(draw_list_viewer(list).position, look->position);
    quat tilted =
        quat_multiply(quat_about(VEC3_UP, atan2f(to_viewer.x, to_viewer.z)), quat_about(X_AXIS, -COIN_TILT));
    rigid pose = {quat_multiply(tilted, quat_about(VEC3_UP, look->spin)),
                  vec3_add_scaled(look->position, (COIN_HEIGHT + look->lift) * look->scale, VEC3_UP)};
    draw_mesh(list, &models->coin, piece(pose, look->scale, color_faded(COLOR_WHITE, look->opacity)));
    draw_spot(look->position, 0.3f * look->scale, color_faded(COLOR_ACCENT, 0.22f * look->opacity), list);
}
