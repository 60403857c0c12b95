#include "client/view/city/vehicles.h"

#include "client/view/draw/shapes.h"

enum { WHEEL_SIDES = 8 };

#define HALF_WIDTH (CITY_CAR_WIDTH / 2 - 0.006f) /* the wheels stand out */
#define HALF_LENGTH (CITY_CAR_LENGTH / 2)
#define WHEEL_RADIUS 0.038f
#define SILL 0.025f
#define WAIST 0.085f
#define BONNET 0.1f

#define PAINT COLOR_WHITE
#define GLASS UNPAINTED(0x2C4468)
#define RUBBER UNPAINTED(0x1E2026)

static void add_wheels(block_site site) {
    for (int i = 0; i < 4; i++) {
        block_site side = block_site_turned(site, i % 2 ? 1 : -1);
        float along = i / 2 ? 0.11f : -0.11f;
        vec3 rim[WHEEL_SIDES];
        for (int k = 0; k < WHEEL_SIDES; k++) {
            float angle = (0.5f + (float)k) * 2 * PI / WHEEL_SIDES;
            rim[k] = (vec3){along - WHEEL_RADIUS * cosf(angle), WHEEL_RADIUS * (0.92f + sinf(angle)),
                            -CITY_CAR_WIDTH / 2};
        }
        for (int k = 1; k + 2 < WHEEL_SIDES; k += 2) {
            block_face(side, (vec3[]){rim[0], rim[k], rim[k + 1], rim[k + 2]}, RUBBER);
        }
        block_pane(side, (vec3){along, 0.92f * WHEEL_RADIUS, -CITY_CAR_WIDTH / 2 - 0.002f},
                   (vec2){0.014f, 0.014f}, UNPAINTED(0xD5D9E0));
    }
}

static void add_chassis(block_site site) {
    const slab waist = {0, WAIST, 0, HALF_WIDTH, HALF_LENGTH};
    block_box(site, (slab){0, 0, 0, HALF_WIDTH - 0.006f, 0.135f}, SILL, RUBBER, RUBBER);
    block_taper(site, (slab){0, SILL, 0, HALF_WIDTH, HALF_LENGTH - 0.004f}, waist, PAINT, PAINT);
    block_taper(site, waist, (slab){0, BONNET, 0.004f, HALF_WIDTH - 0.01f, HALF_LENGTH - 0.02f}, PAINT,
                PAINT);
    add_wheels(site);
    for (int side = -1; side <= 1; side += 2) {
        vec3 lamp = {(float)side * 0.053f, 0.066f, -HALF_LENGTH - 0.001f};
        block_pane(site, lamp, (vec2){0.018f, 0.012f}, UNPAINTED(0xFFF8D8));
        block_pane(block_site_turned(site, 2), lamp, (vec2){0.018f, 0.01f}, UNPAINTED(0x8E1616));
    }
}

/* From front to back at its foot, and then at its roof. */
static void add_cabin(block_site site, vec2 foot, vec2 top, float height) {
    slab roof = {0, height, (top.x + top.y) / 2, HALF_WIDTH - 0.02f, (top.y - top.x) / 2};
    block_taper(site, (slab){0, BONNET, (foot.x + foot.y) / 2, HALF_WIDTH - 0.01f, (foot.y - foot.x) / 2},
                roof, GLASS, PAINT);
    block_taper(site, roof, (slab){0, height + 0.012f, roof.z, roof.half_x - 0.008f, roof.half_z - 0.01f},
                PAINT, PAINT);
}

static void build_body(mesh *mesh, vehicle_body body) {
    block_site site = {mesh, RIGID_IDENTITY};
    add_chassis(site);
    if (body == BODY_SALOON || body == BODY_TAXI) {
        add_cabin(site, (vec2){-0.085f, 0.125f}, (vec2){-0.04f, 0.085f}, 0.155f);
    } else if (body == BODY_HATCHBACK) {
        add_cabin(site, (vec2){-0.085f, 0.162f}, (vec2){-0.035f, 0.14f}, 0.162f);
    } else if (body == BODY_PICKUP) {
        add_cabin(site, (vec2){-0.1f, 0.025f}, (vec2){-0.065f, 0.02f}, 0.165f);
        block_flat(site, (slab){0, BONNET + 0.003f, 0.095f, 0.06f, 0.058f}, UNPAINTED(0x3B3F4A));
    } else {
        add_cabin(site, (vec2){-0.145f, -0.02f}, (vec2){-0.11f, -0.02f}, 0.18f);
        shape_rounded_box(mesh, rigid_at((vec3){0, 0.16f, 0.068f}), (vec3){0.09f, 0.075f, 0.11f}, 0.018f,
                          PAINT);
        block_box(site, (slab){0, 0.14f, 0.068f, 0.092f, 0.09f}, 0.04f, UNPAINTED(0xFFFFFF), PAINT);
    }
    if (body == BODY_TAXI) {
        block_box(site, (slab){0, 0.165f, 0.02f, 0.035f, 0.014f}, 0.022f, UNPAINTED(0xFFFFFF), RUBBER);
    }
    mesh_seal(mesh);
}

/* Lamps are boxes that stand above the bodywork, so that they show from overhead. */
static void add_lamp(mesh *mesh, float x, float z, color color) {
    block_box((block_site){mesh, RIGID_IDENTITY}, (slab){x, 0.058f, z, 0.022f, 0.014f}, 0.04f, color, color);
}

static void build_parcel(mesh *mesh) {
    block_site site = {mesh, RIGID_IDENTITY};
    const color tape = UNPAINTED(0xFFF6E0);
    block_box(site, (slab){0, 0, 0, 0.06f, 0.06f}, 0.09f, UNPAINTED(0xD9A05B), UNPAINTED(0xE8B674));
    block_box(site, (slab){0, 0, 0, 0.012f, 0.063f}, 0.093f, tape, tape);
    block_box(site, (slab){0, 0, 0, 0.063f, 0.012f}, 0.093f, tape, tape);
    mesh_seal(mesh);
}

static void build_walker(mesh *mesh) {
    block_site site = {mesh, RIGID_IDENTITY};
    const slab hips = {0, 0.055f, 0, 0.028f, 0.02f};
    block_taper(site, (slab){0, 0, 0, 0.018f, 0.012f}, hips, UNPAINTED(0x33405E), PAINT);
    block_taper(site, hips, (slab){0, 0.125f, 0, 0.024f, 0.015f}, PAINT, PAINT);
    block_box(site, (slab){0, 0.128f, 0, 0.019f, 0.019f}, 0.04f, UNPAINTED(0xD9A47E), UNPAINTED(0x4A3326));
    mesh_seal(mesh);
}

void vehicle_models_build(vehicle_models *models) {
    for (vehicle_body body = 0; body < BODY_COUNT; body++) {
        build_body(&models->bodies[body], body);
    }
    for (int side = 0; side < 2; side++) {
        float x = side ? 1.0f : -1.0f;
        add_lamp(&models->brake_lights, 0.05f * x, HALF_LENGTH - 0.008f, RGB(0xFF2A1F));
        add_lamp(&models->indicators[side], 0.073f * x, HALF_LENGTH - 0.004f, RGB(0xFFB000));
        add_lamp(&models->indicators[side], 0.073f * x, 0.008f - HALF_LENGTH, RGB(0xFFB000));
        mesh_seal(&models->indicators[side]);
    }
    mesh_seal(&models->brake_lights);
    build_parcel(&models->parcel);
    build_walker(&models->walker);
}

void vehicle_models_free(vehicle_models *models) {
    for (vehicle_body body = 0; body < BODY_COUNT; body++) {
        mesh_free(&models->bodies[body]);
    }
    mesh_free(&models->brake_lights);
    mesh_free(&models->indicators[0]);
    mesh_free(&models->indicators[1]);
    mesh_free(&models->parcel);
    mesh_free(&models->walker);
}

void vehicle_show(const vehicle_models *models, vehicle_look look, sheet shadows) {
    bool is_ghost = look.at.tint.a < UINT8_MAX;
    look.at.material = is_ghost ? MATERIAL_GHOST : MATERIAL_PLASTIC;
    look.at.is_filmed = true;
    draw_mesh(shadows.list, &models->bodies[look.body], look.at);
    if (is_ghost) {
        return;
    }
    mesh_instance lamps = {.pose = look.at.pose,
                           .scale = look.at.scale,
                           .material = MATERIAL_GLOW,
                           .has_silhouette = look.at.has_silhouette};
    if (look.is_braking) {
        draw_mesh(shadows.list, &models->brake_lights, lamps);
    }
    if (look.signal != TURN_STRAIGHT) {
        draw_mesh(shadows.list, &models->indicators[look.signal == TURN_RIGHT], lamps);
    }
    float size = look.at.scale.x;
    shadows.origin =
        vec3_add_scaled(look.at.pose.position, 1.5f * (PAINT_LEVEL - ROAD_LEVEL) * size, VEC3_UP);
    shadows.across = vec3_scale(rigid_right(look.at.pose), size);
    shadows.down = vec3_scale(rigid_forward(look.at.pose), -size);
    draw_panel(&shadows, (rect){-0.105f, -0.195f, 0.21f, 0.39f},
               (panel_style){.fill = color_faded(COLOR_BLACK, 0.6f), .radius = 0.06f, .blur = 0.07f});
}
