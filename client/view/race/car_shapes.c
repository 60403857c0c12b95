#include "client/view/race/car_shapes.h"

#include "client/view/draw/shapes.h"
#include "common/base/memory.h"

enum { WHEEL_SIDES = 18, SPOKE_COUNT = 3, LAMP_SIDES = 12, TUBE_SIDES = 6, HELMET_SIDES = 16 };

#define COUPE_AXLE 0.29f
#define KART_AXLE 0.32f
#define TRUCK_AXLE 0.3f

#define HEADLAMP UNPAINTED(0xFFF7D6)
#define TAIL_LAMP UNPAINTED(0xB01212)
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

static void add_coupe_side(mesh *body, float side) {
    for (int end = -1; end <= 1; end += 2) {
        shape_loft(body, rigid_at((vec3){side * 0.19f, 0, (float)end * COUPE_AXLE}), FENDER, COUNT_OF(FENDER),
                   COLOR_WHITE);
    }
    shape_rod(body, (vec3){side * 0.185f, 0.178f, -0.38f}, (vec3){side * 0.185f, 0.178f, -0.44f}, 0.027f,
              LAMP_SIDES, HEADLAMP);
    shape_box(body, rigid_at((vec3){side * 0.045f, 0.085f, -0.49f}), (vec3){0.045f, 0.014f, 0.012f}, TRIM);
    shape_box(body, rigid_at((vec3){side * 0.105f, 0.17f, 0.485f}), (vec3){0.042f, 0.016f, 0.01f}, TAIL_LAMP);
    shape_box(body, rigid_at((vec3){side * 0.1f, 0.27f, 0.43f}), (vec3){0.008f, 0.05f, 0.022f}, TRIM);
    shape_box(body, rigid_at((vec3){side * 0.225f, 0.322f, 0.44f}), (vec3){0.007f, 0.032f, 0.062f},
              COLOR_WHITE);
    shape_rod(body, (vec3){side * 0.06f, 0.075f, 0.42f}, (vec3){side * 0.06f, 0.075f, 0.505f}, 0.018f, 6,
              CHROME);
}

static void add_coupe(mesh *body) {
    shape_loft(body, RIGID_IDENTITY, HULL, COUNT_OF(HULL), COLOR_WHITE);
    shape_loft(body, RIGID_IDENTITY, CABIN, COUNT_OF(CABIN), GLASS);
    shape_loft(body, RIGID_IDENTITY, ROOF, COUNT_OF(ROOF), COLOR_WHITE);
    add_stripe(body, &HULL[1], COUNT_OF(HULL) - 2);
    add_stripe(body, &ROOF[1], COUNT_OF(ROOF) - 2);
    shape_box(body, (rigid){quat_about((vec3){1, 0, 0}, -0.2f), {0, 0.325f, 0.44f}},
              (vec3){0.222f, 0.008f, 0.052f}, COLOR_WHITE);
    shape_box(body, rigid_at((vec3){0, 0.043f, -0.44f}), (vec3){0.185f, 0.009f, 0.062f}, TRIM);
    add_coupe_side(body, -1);
    add_coupe_side(body, 1);
}

static const loft_section KART_NOSE[] = {
    {-0.5f, 0, 0.06f, 0.06f},       {-0.49f, 0.19f, 0.035f, 0.075f}, {-0.43f, 0.225f, 0.03f, 0.105f},
    {-0.405f, 0.1f, 0.03f, 0.125f}, {-0.2f, 0.075f, 0.03f, 0.21f},   {-0.19f, 0, 0.12f, 0.12f},
};

static const loft_section KART_POD[] = {
    {-0.21f, 0, 0.06f, 0.06f},     {-0.18f, 0.04f, 0.03f, 0.1f}, {0.0f, 0.055f, 0.03f, 0.125f},
    {0.19f, 0.055f, 0.03f, 0.13f}, {0.21f, 0, 0.08f, 0.08f},
};

static void add_kart_side(mesh *body, float side) {
    shape_loft(body, rigid_at((vec3){side * 0.19f, 0, 0}), KART_POD, COUNT_OF(KART_POD), COLOR_WHITE);
    shape_rod(body, (vec3){side * 0.1f, 0.27f, 0.09f}, (vec3){side * 0.055f, 0.235f, -0.11f}, 0.026f,
              TUBE_SIDES, STRIPE);
    shape_rod(body, (vec3){side * 0.05f, 0.1f, 0.06f}, (vec3){side * 0.06f, 0.12f, -0.2f}, 0.036f, TUBE_SIDES,
              STRIPE);
    shape_rod(body, (vec3){side * 0.1f, 0.06f, 0.3f}, (vec3){side * 0.1f, 0.08f, 0.47f}, 0.012f, TUBE_SIDES,
              CHROME);
    shape_box(body, rigid_at((vec3){side * 0.105f, 0.085f, 0.49f}), (vec3){0.04f, 0.014f, 0.008f}, TAIL_LAMP);
}

/* An open frame with a driver in it, whose helmet is the easiest part to see from across a room. */
static void add_kart(mesh *body) {
    shape_box(body, rigid_at((vec3){0, 0.045f, 0}), (vec3){0.135f, 0.015f, 0.4f}, TRIM);
    shape_loft(body, RIGID_IDENTITY, KART_NOSE, COUNT_OF(KART_NOSE), COLOR_WHITE);
    add_stripe(body, &KART_NOSE[1], COUNT_OF(KART_NOSE) - 2);
    shape_rounded_box(body, (rigid){quat_about((vec3){1, 0, 0}, 0.25f), {0, 0.185f, 0.1f}},
                      (vec3){0.1f, 0.125f, 0.06f}, 0.05f, STRIPE);
    shape_box(body, (rigid){quat_about((vec3){1, 0, 0}, 0.25f), {0, 0.15f, 0.165f}},
              (vec3){0.105f, 0.11f, 0.012f}, TRIM);
    shape_sphere(body, (vec3){0, 0.385f, 0.1f}, 0.1f, HELMET_SIDES, COLOR_WHITE);
    shape_rounded_box(body, rigid_at((vec3){0, 0.39f, 0.04f}), (vec3){0.072f, 0.03f, 0.045f}, 0.028f, GLASS);
    shape_rod(body, (vec3){0, 0.225f, -0.135f}, (vec3){0, 0.24f, -0.12f}, 0.065f, LAMP_SIDES, RUBBER);
    shape_box(body, rigid_at((vec3){0.02f, 0.125f, 0.31f}), (vec3){0.07f, 0.065f, 0.06f}, CHROME);
    shape_rod(body, (vec3){-0.09f, 0.15f, 0.27f}, (vec3){-0.09f, 0.2f, 0.46f}, 0.024f, TUBE_SIDES, TRIM);
    shape_box(body, rigid_at((vec3){0, 0.08f, 0.465f}), (vec3){0.235f, 0.03f, 0.022f}, COLOR_WHITE);
    add_kart_side(body, -1);
    add_kart_side(body, 1);
}

static void add_truck_side(mesh *body, float side) {
    shape_box(body, rigid_at((vec3){side * 0.165f, 0.32f, 0.31f}), (vec3){0.014f, 0.035f, 0.175f},
              COLOR_WHITE);
    shape_box(body, rigid_at((vec3){side * 0.16f, 0.385f, 0.1f}), (vec3){0.012f, 0.06f, 0.022f}, COLOR_WHITE);
    shape_rod(body, (vec3){side * 0.13f, 0.46f, 0.15f}, (vec3){side * 0.15f, 0.35f, 0.42f}, 0.012f,
              TUBE_SIDES, CHROME);
    shape_rod(body, (vec3){side * 0.125f, 0.28f, -0.44f}, (vec3){side * 0.125f, 0.28f, -0.478f}, 0.032f,
              LAMP_SIDES, HEADLAMP);
    shape_box(body, rigid_at((vec3){side * 0.13f, 0.27f, 0.483f}), (vec3){0.035f, 0.022f, 0.008f}, TAIL_LAMP);
    for (int end = -1; end <= 1; end += 2) {
        shape_box(body, rigid_at((vec3){side * 0.2f, 0.305f, (float)end * TRUCK_AXLE}),
                  (vec3){0.048f, 0.01f, 0.11f}, TRIM);
    }
}

/* A pickup that stands high on its wheels, with a spare in the back and lamps on the roof. */
static void add_truck(mesh *body) {
    shape_box(body, rigid_at((vec3){0, 0.155f, 0}), (vec3){0.11f, 0.045f, 0.42f}, TRIM);
    shape_rounded_box(body, rigid_at((vec3){0, 0.245f, 0.005f}), (vec3){0.178f, 0.055f, 0.478f}, 0.02f,
                      COLOR_WHITE);
    shape_rounded_box(body, rigid_at((vec3){0, 0.305f, -0.17f}), (vec3){0.174f, 0.04f, 0.3f}, 0.025f,
                      COLOR_WHITE);
    shape_box(body, rigid_at((vec3){0, 0.345f, -0.31f}), (vec3){0.038f, 0.002f, 0.13f}, STRIPE);
    shape_rounded_box(body, rigid_at((vec3){0, 0.38f, -0.03f}), (vec3){0.16f, 0.065f, 0.145f}, 0.03f, GLASS);
    shape_rounded_box(body, rigid_at((vec3){0, 0.45f, -0.02f}), (vec3){0.166f, 0.014f, 0.145f}, 0.012f,
                      COLOR_WHITE);
    shape_box(body, rigid_at((vec3){0, 0.476f, -0.1f}), (vec3){0.12f, 0.013f, 0.016f}, HEADLAMP);
    shape_box(body, rigid_at((vec3){0, 0.302f, 0.3f}), (vec3){0.152f, 0.002f, 0.17f}, TRIM);
    shape_rod(body, (vec3){0, 0.3f, 0.32f}, (vec3){0, 0.36f, 0.32f}, 0.11f, LAMP_SIDES, RUBBER);
    shape_box(body, rigid_at((vec3){0, 0.275f, -0.472f}), (vec3){0.08f, 0.04f, 0.006f}, TRIM);
    shape_box(body, rigid_at((vec3){0, 0.185f, -0.475f}), (vec3){0.195f, 0.022f, 0.025f}, CHROME);
    add_truck_side(body, -1);
    add_truck_side(body, 1);
}

static const car_shape SHAPES[RACE_CLASS_COUNT] = {
    [RACE_CLASS_KART] = {.add_body = add_kart,
                         .wheel_radius = 0.085f,
                         .tyre_half_width = 0.052f,
                         .hub = {0.195f, KART_AXLE},
                         .brake_light = {0.105f, 0.085f, 0.5f},
                         .suspension = 0.25f},
    [RACE_CLASS_COUPE] = {.add_body = add_coupe,
                          .wheel_radius = 0.105f,
                          .tyre_half_width = 0.05f,
                          .hub = {0.205f, COUPE_AXLE},
                          .brake_light = {0.105f, 0.17f, 0.497f},
                          .suspension = 1.0f},
    [RACE_CLASS_TRUCK] = {.add_body = add_truck,
                          .wheel_radius = 0.14f,
                          .tyre_half_width = 0.06f,
                          .hub = {0.195f, TRUCK_AXLE},
                          .brake_light = {0.13f, 0.27f, 0.494f},
                          .suspension = 1.6f},
};

const car_shape *car_shape_of(race_class car_class) {
    return &SHAPES[car_class];
}

void car_shape_add_wheel(const car_shape *shape, mesh *wheel) {
    const float radius = shape->wheel_radius;
    const float half = shape->tyre_half_width;
    const float rim = 0.66f * radius;
    const lathe_point tyre[] = {{0, -half},
                                {0.85f * radius, -half},
                                {radius, -0.6f * half},
                                {radius, 0.6f * half},
                                {0.85f * radius, half},
                                {0, half}};
    shape_lathe(wheel, (rigid){.rotation = quat_about(VEC3_UP, PI / 2)}, tyre, COUNT_OF(tyre), WHEEL_SIDES,
                RUBBER);
    shape_rod(wheel, (vec3){-half - 0.002f, 0, 0}, (vec3){half + 0.002f, 0, 0}, rim, WHEEL_SIDES,
              UNPAINTED(0x5A6072));
    for (int i = 0; i < SPOKE_COUNT; i++) {
        shape_box(wheel, (rigid){.rotation = quat_about((vec3){1, 0, 0}, PI * (float)i / SPOKE_COUNT)},
                  (vec3){half + 0.006f, rim, 0.012f}, CHROME);
    }
}
