#include "client/view/city/street_model.h"

#include "client/view/city/blocks.h"

enum { CORNER_STEPS = 3, BEND_STEPS = 6, ZEBRA_STRIPES = 5, OCTAGON = 8 };

#define ASPHALT RGB(0x555B69)
#define KERB RGB(0xB4AFA4)
#define WHITE_PAINT RGB(0xF4F4F0)
#define STOP_RED RGB(0xE0332E)
#define POST RGB(0x39404F)

#define PAVEMENT (0.5f - CITY_ROAD_HALF)
#define LINE_HALF 0.012f
#define POST_ASIDE 0.26f /* from the middle of the lane */
#define SIGN_RADIUS 0.09f
#define ROAD_SIGN_RADIUS 0.14f
#define LEGIBLE 16.0f /* tiles from the viewer */
#define LAMP_SPACING 0.075f
#define LAMPS_HEIGHT 0.42f

/* On an arc about the corner at (+x, -z), from the front edge to the right one. */
static vec3 on_arc(float radius, float share, float height) {
    float angle = share * PI / 2;
    return (vec3){0.5f - radius * cosf(angle), height, radius * sinf(angle) - 0.5f};
}

/* Pavement that fans out from a point to such an arc, with its kerb. */
static void add_fan(block_site site, vec3 hub, float radius, int steps) {
    bool is_outside = radius > 0.5f;
    for (int i = 0; i < steps; i++) {
        float from = (float)(is_outside ? i + 1 : i) / (float)steps;
        float to = (float)(is_outside ? i : i + 1) / (float)steps;
        vec3 a = on_arc(radius, from, GROUND_LEVEL);
        vec3 b = on_arc(radius, to, GROUND_LEVEL);
        block_face(site, (vec3[]){hub, a, b, b}, PAVEMENT_COLOR);
        block_face(site, (vec3[]){on_arc(radius, from, ROAD_LEVEL), on_arc(radius, to, ROAD_LEVEL), b, a},
                   KERB);
    }
}

static void add_bend(block_site site) {
    add_fan(site, (vec3){-0.5f, GROUND_LEVEL, 0.5f}, 1 - PAVEMENT, BEND_STEPS);
    const vec3 hub = {-0.5f, GROUND_LEVEL, 0.5f};
    vec3 front = on_arc(1 - PAVEMENT, 0, GROUND_LEVEL);
    vec3 right = on_arc(1 - PAVEMENT, 1, GROUND_LEVEL);
    block_face(site, (vec3[]){hub, front, {-0.5f, GROUND_LEVEL, -0.5f}, hub}, PAVEMENT_COLOR);
    block_face(site, (vec3[]){hub, {0.5f, GROUND_LEVEL, 0.5f}, right, hub}, PAVEMENT_COLOR);
    for (int dash = 0; dash < 2; dash++) {
        float from = 0.11f + 0.5f * (float)dash;
        float to = from + 0.28f;
        block_face(
            site,
            (vec3[]){on_arc(0.5f + LINE_HALF, from, PAINT_LEVEL), on_arc(0.5f + LINE_HALF, to, PAINT_LEVEL),
                     on_arc(0.5f - LINE_HALF, to, PAINT_LEVEL), on_arc(0.5f - LINE_HALF, from, PAINT_LEVEL)},
            YELLOW_PAINT);
    }
}

static void add_closed_side(block_site site, float road_half) {
    float half = (0.5f - road_half) / 2;
    block_flat(site, (slab){0, GROUND_LEVEL, half - 0.5f, 0.5f, half}, PAVEMENT_COLOR);
    block_pane(block_site_turned(site, 2), (vec3){0, (ROAD_LEVEL + GROUND_LEVEL) / 2, road_half},
               (vec2){0.5f, (GROUND_LEVEL - ROAD_LEVEL) / 2}, KERB);
}

static void add_zebra(block_site site) {
    for (int i = 0; i < ZEBRA_STRIPES; i++) {
        float x = 0.13f * ((float)i - (ZEBRA_STRIPES - 1) / 2.0f);
        block_flat(site, (slab){x, PAINT_LEVEL, -0.41f, 0.036f, 0.065f}, WHITE_PAINT);
    }
}

/* The side of a tile that lies in one way, and the corner to its right. */
static void add_side(block_site site, city_tile tile, int way) {
    bool is_open = tile_has_arm(tile, way);
    bool is_next_open = tile_has_arm(tile, way_turned(way, 1));
    if (tile.kind == TILE_STREET && !tile_is_straight(tile)) {
        if (is_open && is_next_open) {
            add_bend(site);
        }
    } else if (!is_open) {
        add_closed_side(site, tile.kind == TILE_DEAD_END ? CITY_COURT_HALF : CITY_ROAD_HALF);
    } else if (tile.kind == TILE_STREET) {
        block_flat(site, (slab){0, PAINT_LEVEL, -0.25f, LINE_HALF, 0.13f}, YELLOW_PAINT);
    } else if (tile.kind == TILE_ALL_WAY_STOP || tile.kind == TILE_LIGHTS) {
        add_zebra(site);
    }
    if (tile.kind == TILE_DEAD_END ? is_open || is_next_open : is_open && is_next_open) {
        add_fan(site, (vec3){0.5f, GROUND_LEVEL, -0.5f}, PAVEMENT, CORNER_STEPS);
    }
}

static bool is_bare_beyond(const city_plan *plan, int tile, int way) {
    vec2 beyond = vec2_add(city_tile_center(plan, tile), way_vector(way));
    return city_tile_is_on_edge(plan, tile) || plan->tiles[city_tile_at(plan, beyond)].kind == TILE_NONE;
}

static void add_tile(mesh *ground, const city_plan *plan, int index) {
    city_tile tile = plan->tiles[index];
    for (int way = 0; way < CITY_WAYS && tile.kind != TILE_NONE; way++) {
        block_site site = block_site_at(ground, city_tile_center(plan, index), 0, way_vector(way));
        if (tile.arms && way == 0) {
            block_flat(site, (slab){0, ROAD_LEVEL, 0, 0.5f, 0.5f}, ASPHALT);
        }
        if (tile.arms) {
            add_side(site, tile, way);
        }
        if (is_bare_beyond(plan, index, way)) {
            block_pane(site, (vec3){0, GROUND_LEVEL / 2, -0.5f}, (vec2){0.5f, GROUND_LEVEL / 2}, KERB);
        }
    }
}

/* At the end of a lane, facing the cars that come along it: so their right is -x. */
static city_place line_of(const city_world *world, const city_lane *lane) {
    city_place end = city_place_on(world, lane, TURN_STRAIGHT, lane->length);
    return (city_place){end.position, vec2_scale(end.heading, -1)};
}

static void add_octagon(block_site site, float radius, float z, color color) {
    vec3 points[OCTAGON];
    for (int i = 0; i < OCTAGON; i++) {
        float angle = (0.5f + (float)i) * 2 * PI / OCTAGON;
        points[i] = (vec3){-radius * cosf(angle), radius * sinf(angle), z};
    }
    for (int i = 1; i + 2 < OCTAGON; i += 2) {
        block_face(site, (vec3[]){points[0], points[i], points[i + 1], points[i + 2]}, color);
    }
}

/* From the line: the sign, which leans back for players who look down on it, and its twin on the road. */
static rigid sign_frame(void) {
    return (rigid){quat_about((vec3){1, 0, 0}, 0.45f), {-POST_ASIDE, 0.34f, -0.075f}};
}

static rigid road_sign_frame(void) {
    return (rigid){quat_about((vec3){1, 0, 0}, PI / 2), {0, PAINT_LEVEL, -0.21f}};
}

static void add_stop_sign(block_site site) {
    block_box(site, (slab){-POST_ASIDE, GROUND_LEVEL, -0.05f, 0.011f, 0.011f}, 0.27f, POST, POST);
    site.frame = rigid_multiply(site.frame, sign_frame());
    add_octagon(site, SIGN_RADIUS + 0.013f, 0.004f, WHITE_PAINT);
    add_octagon(site, SIGN_RADIUS, 0, STOP_RED);
    add_octagon(block_site_turned(site, 2), SIGN_RADIUS + 0.013f, -0.004f, RGB(0xB9BFCA));
}

static void add_signal(block_site site) {
    const float half_height = 1.7f * LAMP_SPACING;
    block_box(site, (slab){-POST_ASIDE, GROUND_LEVEL, -0.05f, 0.014f, 0.014f}, LAMPS_HEIGHT - half_height,
              POST, POST);
    block_box(site, (slab){-POST_ASIDE, LAMPS_HEIGHT - half_height, -0.05f, 0.045f, 0.03f}, 2 * half_height,
              RGB(0x20242E), YELLOW_PAINT);
}

static void add_control(street_model *model, const city_world *world, const city_lane *lane) {
    city_place line = line_of(world, lane);
    block_site site = block_site_at(&model->posts, line.position, 0, line.heading);
    if (lane->rule == RULE_LIGHT) {
        add_signal(site);
    } else if (lane->rule == RULE_STOP) {
        add_stop_sign(site);
        site.mesh = &model->ground;
        block_flat(site, (slab){0, PAINT_LEVEL, -0.025f, 0.155f, 0.02f}, WHITE_PAINT);
        site.frame = rigid_multiply(site.frame, road_sign_frame());
        add_octagon(site, ROAD_SIGN_RADIUS, 0, STOP_RED);
    }
}

static void build_lamp(mesh *lamp, city_light light) {
    static const color colors[] = {OPAQUE(0x2BF07A), OPAQUE(0xFFB81F), OPAQUE(0xFF3B30)};
    block_site site = {lamp, RIGID_IDENTITY};
    float y = LAMPS_HEIGHT + LAMP_SPACING * ((float)light - LIGHT_AMBER);
    block_box(site, (slab){-POST_ASIDE, y - 0.032f, -0.082f, 0.032f, 0.012f}, 0.064f, colors[light],
              colors[light]);
    block_flat(site, (slab){0, PAINT_LEVEL, -0.03f, 0.155f, 0.035f}, colors[light]);
    mesh_seal(lamp);
}

void street_model_build(street_model *model, const city_world *world) {
    street_model_free(model);
    for (int tile = 0; tile < city_tile_count(&world->plan); tile++) {
        add_tile(&model->ground, &world->plan, tile);
    }
    for (uint32_t lane = 0; lane < world->lane_count; lane++) {
        add_control(model, world, &world->lanes[lane]);
    }
    mesh_seal(&model->ground);
    mesh_seal(&model->posts);
    for (city_light light = LIGHT_GREEN; light <= LIGHT_RED; light++) {
        build_lamp(&model->lamps[light], light);
    }
}

void street_model_free(street_model *model) {
    mesh_free(&model->ground);
    mesh_free(&model->posts);
    for (city_light light = LIGHT_GREEN; light <= LIGHT_RED; light++) {
        mesh_free(&model->lamps[light]);
    }
    *model = (street_model){0};
}

static void write_stop(const city_plan *plan, rigid line, rigid sign, float radius, draw_list *list) {
    sign = rigid_multiply(sign, (rigid){quat_about(VEC3_UP, PI), {0, 0, -0.005f}});
    sign.position = vec3_scale(sign.position, plan->tile_size);
    rigid pose = rigid_multiply(line, sign);
    if (vec3_dot(rigid_forward(pose), vec3_sub(pose.position, draw_list_viewer(list).position)) > 0) {
        sheet face = sheet_in_world(list, LAYER_DECAL, pose, radius * plan->tile_size);
        draw_label(&face, (rect){-1, -1, 2, 2}, "STOP", (text_style){.size = 0.62f, .align = ALIGN_CENTER});
    }
}

static void show_words(const city_plan *plan, city_place place, draw_list *list) {
    rigid line = block_instance_at(plan, place, 0, MATERIAL_MATTE).pose;
    if (vec3_distance(line.position, draw_list_viewer(list).position) < LEGIBLE * plan->tile_size) {
        write_stop(plan, line, sign_frame(), SIGN_RADIUS, list);
        write_stop(plan, line, road_sign_frame(), ROAD_SIGN_RADIUS, list);
    }
}

void street_model_show(const street_model *model, const city_world *world, uint32_t tick, draw_list *list) {
    const city_plan *plan = &world->plan;
    mesh_instance town = block_town_instance(plan, MATERIAL_MATTE);
    town.is_filmed = true;
    draw_mesh(list, &model->ground, town);
    draw_mesh(list, &model->posts, town);
    for (const city_lane *lane = world->lanes; lane < world->lanes + world->lane_count; lane++) {
        if (lane->rule == RULE_LIGHT) {
            mesh_instance lamp = block_instance_at(plan, line_of(world, lane), 0, MATERIAL_GLOW);
            lamp.is_filmed = true;
            draw_mesh(list, &model->lamps[city_light_at(world, lane, tick)], lamp);
        } else if (lane->rule == RULE_STOP) {
            show_words(plan, line_of(world, lane), list);
        }
    }
}
