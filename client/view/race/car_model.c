/* It is modelled one unit long and half a unit wide, facing -z, and stretched to the size that it collides
 * as.
 */
#include "client/view/race/car_model.h"

#include "client/view/shapes.h"
#include "common/base/memory.h"

enum { WHEEL_SIDES = 18, SPOKE_COUNT = 3, LAMP_SIDES = 12 };

#define MODEL_WIDTH 0.5f
#define AXLE 0.29f        /* each way from the middle */
#define HALF_TRACK 0.205f /* to the middle of a tyre */
#define TYRE_HALF 0.05f
#define FULL_LOCK 0.5f /* radians */
#define TAIL 0.497f
#define DECAL_LIFT 0.0015f /* in metres: the drawn road is only nearly the true one */

#define GLASS UNPAINTED(0x223A5E)
#define RUBBER UNPAINTED(0x202127)
#define TRIM UNPAINTED(0x2A2D38)
#define CHROME UNPAINTED(0xE9ECF2)
#define STRIPE UNPAINTED(0xFFFFFF)

static const loft_section HULL[] = {
    {-0.5f, 0, 0.09f, 0.09f},        {-0.495f, 0.11f, 0.06f, 0.12f},  {-0.46f, 0.17f, 0.045f, 0.15f},
    {-0.36f, 0.195f, 0.04f, 0.185f}, {-0.16f, 0.205f, 0.04f, 0.215f}, {0.08f, 0.21f, 0.04f, 0.22f},
    {0.32f, 0.205f, 0.04f, 0.235f},  {0.46f, 0.19f, 0.06f, 0.225f},   {0.49f, 0.16f, 0.085f, 0.205f},
    {0.492f, 0, 0.145f, 0.145f},
};

static const loft_section CABIN[] = {
    {-0.23f, 0.12f, 0.15f, 0.2f},  {-0.15f, 0.15f, 0.15f, 0.275f}, {-0.05f, 0.158f, 0.15f, 0.335f},
    {0.13f, 0.158f, 0.15f, 0.34f}, {0.25f, 0.145f, 0.15f, 0.29f},  {0.37f, 0.11f, 0.15f, 0.22f},
};

static const loft_section ROOF[] = {
    {-0.075f, 0, 0.325f, 0.325f},   {-0.065f, 0.105f, 0.312f, 0.338f}, {-0.02f, 0.13f, 0.305f, 0.352f},
    {0.13f, 0.13f, 0.305f, 0.355f}, {0.18f, 0.11f, 0.3f, 0.333f},      {0.19f, 0, 0.318f, 0.318f},
};

static const loft_section FENDER[] = {
    {-0.16f, 0, 0.15f, 0.15f},      {-0.135f, 0.045f, 0.135f, 0.195f}, {-0.06f, 0.062f, 0.17f, 0.243f},
    {0.06f, 0.062f, 0.17f, 0.243f}, {0.135f, 0.045f, 0.135f, 0.2f},    {0.16f, 0, 0.15f, 0.15f},
};

/* A band along the top of a loft, just proud of it. */
static void add_stripe(mesh *body, const loft_section *sections, size_t count) {
    const float half = 0.038f;
    const float lift = 0.002f;
    for (size_t i = 1; i < count; i++) {
        loft_section a = sections[i - 1];
        loft_section b = sections[i];
        mesh_add_quad(body,
                      (vec3[]){{-half, a.top + lift, a.z},
                               {-half, b.top + lift, b.z},
                               {half, b.top + lift, b.z},
                               {half, a.top + lift, a.z}},
                      STRIPE);
    }
}

static void add_side(mesh *body, float side) {
    for (int end = -1; end <= 1; end += 2) {
        shape_loft(body, rigid_at((vec3){side * 0.19f, 0, (float)end * AXLE}), FENDER, COUNT_OF(FENDER),
                   COLOR_WHITE);
    }
    shape_rod(body, (vec3){side * 0.185f, 0.178f, -0.38f}, (vec3){side * 0.185f, 0.178f, -0.44f}, 0.027f,
              LAMP_SIDES, UNPAINTED(0xFFF7D6));
    shape_box(body, rigid_at((vec3){side * 0.045f, 0.085f, -0.49f}), (vec3){0.045f, 0.014f, 0.012f}, TRIM);
    shape_box(body, rigid_at((vec3){side * 0.105f, 0.17f, 0.485f}), (vec3){0.042f, 0.016f, 0.01f},
              UNPAINTED(0xB01212));
    shape_box(body, rigid_at((vec3){side * 0.1f, 0.27f, 0.43f}), (vec3){0.008f, 0.05f, 0.022f}, TRIM);
    shape_box(body, rigid_at((vec3){side * 0.225f, 0.322f, 0.44f}), (vec3){0.007f, 0.032f, 0.062f},
              COLOR_WHITE);
    shape_rod(body, (vec3){side * 0.06f, 0.075f, 0.42f}, (vec3){side * 0.06f, 0.075f, 0.505f}, 0.018f, 6,
              CHROME);
}

static void build_body(mesh *body) {
    shape_loft(body, RIGID_IDENTITY, HULL, COUNT_OF(HULL), COLOR_WHITE);
    shape_loft(body, RIGID_IDENTITY, CABIN, COUNT_OF(CABIN), GLASS);
    shape_loft(body, RIGID_IDENTITY, ROOF, COUNT_OF(ROOF), COLOR_WHITE);
    add_stripe(body, &HULL[1], COUNT_OF(HULL) - 2);
    add_stripe(body, &ROOF[1], COUNT_OF(ROOF) - 2);
    shape_box(body, (rigid){quat_about((vec3){1, 0, 0}, -0.2f), {0, 0.325f, 0.44f}},
              (vec3){0.222f, 0.008f, 0.052f}, COLOR_WHITE);
    shape_box(body, rigid_at((vec3){0, 0.043f, -0.44f}), (vec3){0.185f, 0.009f, 0.062f}, TRIM);
    add_side(body, -1);
    add_side(body, 1);
    mesh_seal(body);
}

static void build_wheel(mesh *wheel) {
    const float radius = CAR_WHEEL_RADIUS;
    const float rim = 0.66f * radius;
    const lathe_point tyre[] = {{0, -TYRE_HALF},
                                {0.85f * radius, -TYRE_HALF},
                                {radius, -0.6f * TYRE_HALF},
                                {radius, 0.6f * TYRE_HALF},
                                {0.85f * radius, TYRE_HALF},
                                {0, TYRE_HALF}};
    shape_lathe(wheel, (rigid){.rotation = quat_about(VEC3_UP, PI / 2)}, tyre, COUNT_OF(tyre), WHEEL_SIDES,
                RUBBER);
    shape_rod(wheel, (vec3){-TYRE_HALF - 0.002f, 0, 0}, (vec3){TYRE_HALF + 0.002f, 0, 0}, rim, WHEEL_SIDES,
              UNPAINTED(0x5A6072));
    for (int i = 0; i < SPOKE_COUNT; i++) {
        shape_box(wheel, (rigid){.rotation = quat_about((vec3){1, 0, 0}, PI * (float)i / SPOKE_COUNT)},
                  (vec3){TYRE_HALF + 0.006f, rim, 0.012f}, CHROME);
    }
    mesh_seal(wheel);
}

void car_model_build(car_model *model) {
    build_body(&model->body);
    build_wheel(&model->wheel);
}

void car_model_free(car_model *model) {
    mesh_free(&model->body);
    mesh_free(&model->wheel);
}

static vec3 scale_of(const race_handling *handling) {
    return (vec3){handling->car_width / MODEL_WIDTH, handling->car_length, handling->car_length};
}

static void draw_shadow(const race_handling *handling, rigid pose, float opacity, draw_list *list) {
    rigid on_road = rigid_multiply(pose, (rigid){quat_about((vec3){1, 0, 0}, -PI / 2), {0, DECAL_LIFT, 0}});
    sheet sheet = sheet_in_world(list, LAYER_DECAL, on_road, 1);
    float width = 1.12f * handling->car_width;
    float length = 1.04f * handling->car_length;
    draw_panel(&sheet, (rect){-width / 2, -length / 2, width, length},
               (panel_style){.fill = color_faded(COLOR_BLACK, 0.8f * opacity),
                             .radius = width / 3,
                             .blur = width / 2.5f});
}

static void draw_brake_lights(rigid body, vec3 scale, draw_list *list) {
    sheet sheet =
        sheet_in_world(list, LAYER_WORLD,
                       rigid_multiply(body, rigid_at(vec3_multiply((vec3){0, 0.17f, TAIL}, scale))), scale.x);
    for (int side = -1; side <= 1; side += 2) {
        draw_panel(&sheet, (rect){(float)side * 0.105f - 0.06f, -0.03f, 0.12f, 0.06f},
                   (panel_style){.fill = RGB(0xFF5A40), .radius = 0.03f, .blur = 0.05f});
    }
}

void car_model_show(const car_model *model, const race_handling *handling, const car_look *look,
                    draw_list *list) {
    rigid pose = rigid_of_pose(look->pose);
    bool is_solid = look->paint.a == UINT8_MAX;
    mesh_instance part = {
        .pose = rigid_multiply(pose, (rigid){.rotation = quat_about((vec3){0, 0, -1}, look->lean)}),
        .scale = scale_of(handling),
        .tint = look->paint,
        .material = is_solid ? MATERIAL_PLASTIC : MATERIAL_GHOST,
    };
    draw_mesh(list, &model->body, part);
    if (look->is_braking && is_solid) {
        draw_brake_lights(part.pose, part.scale, list);
    }
    quat rolled = quat_about((vec3){-1, 0, 0}, look->rolled);
    quat steered = quat_multiply(quat_about(VEC3_UP, -look->steering * FULL_LOCK), rolled);
    for (int i = 0; i < 4; i++) {
        bool is_front = i < 2;
        vec3 hub = {i % 2 ? HALF_TRACK : -HALF_TRACK, CAR_WHEEL_RADIUS, is_front ? -AXLE : AXLE};
        part.pose =
            rigid_multiply(pose, (rigid){is_front ? steered : rolled, vec3_multiply(hub, part.scale)});
        draw_mesh(list, &model->wheel, part);
    }
    draw_shadow(handling, pose, is_solid ? 1 : 0.3f, list);
}

vec3 car_back_tyre(const race_handling *handling, game_pose pose, float side) {
    vec3 contact = vec3_multiply((vec3){side * HALF_TRACK, 0, AXLE}, scale_of(handling));
    contact.y = DECAL_LIFT;
    return rigid_apply(rigid_of_pose(pose), contact);
}
