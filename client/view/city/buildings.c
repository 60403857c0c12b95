#include "client/view/city/buildings.h"

#include "client/view/city/blocks.h"
#include "client/view/city/street_model.h"
#include "common/base/memory.h"

enum { NO_STREET = -1, AWNING_STRIPES = 5, POND_SIDES = 8 };

#define STOREY 0.24f
#define PROUD 0.006f /* of a window from its wall */
#define GLASS RGB(0x5E8FC4)
#define CREAM RGB(0xFFFBF0)
#define PICK(rng, table) ((table)[rng_below(rng, COUNT_OF(table))])

static const color WALLS[] = {OPAQUE(0xFFF1D6), OPAQUE(0xFFE08A), OPAQUE(0xFFC4B0), OPAQUE(0xBFE3F5),
                              OPAQUE(0xFAFAF5), OPAQUE(0xCDEBC5), OPAQUE(0xE8CFF0)};
static const color ROOFS[] = {OPAQUE(0xD9573F), OPAQUE(0xE2774A), OPAQUE(0xB9473C), OPAQUE(0x56708F),
                              OPAQUE(0xD9573F)};
static const color BRIGHTS[] = {OPAQUE(0xE8453C), OPAQUE(0x2E86DE), OPAQUE(0x1FA971), OPAQUE(0xF59E1B)};
static const color BRICKS[] = {OPAQUE(0xD98B6A), OPAQUE(0xF0D9B0), OPAQUE(0x9FC3DD), OPAQUE(0xF2B5A0),
                               OPAQUE(0xEDEBE4)};
static const color LEAVES[] = {OPAQUE(0x3E9B4F), OPAQUE(0x58B047), OPAQUE(0x2F8A57), OPAQUE(0x79BD42),
                               OPAQUE(0x3E9B4F), OPAQUE(0x58B047), OPAQUE(0xF5A8C4), OPAQUE(0xF0A53A)};
static const color GRASS[] = {OPAQUE(0x8CCB68), OPAQUE(0x88C765), OPAQUE(0x91CF6C)};

static void add_tree(block_site site, float x, float z, rng *rng) {
    float size = rng_between(rng, 0.13f, 0.2f);
    site.frame = rigid_multiply(site.frame, (rigid){quat_about(VEC3_UP, rng_between(rng, 0, PI)), {x, 0, z}});
    block_taper(site, (slab){0, 0, 0, 0.03f, 0.03f}, (slab){.y = 2 * size}, RGB(0x8A5A3A), COLOR_BLACK);
    if (rng_below(rng, 3) == 0) {
        color needles = RGB(0x27794E);
        block_taper(site, (slab){0, 0.1f, 0, size, size}, (slab){.y = 0.1f + 2 * size}, needles, needles);
        block_taper(site, (slab){0, 0.1f + size, 0, 0.75f * size, 0.75f * size}, (slab){.y = 0.1f + 3 * size},
                    needles, needles);
        return;
    }
    enum { SIDES = 6 };
    const vec2 outline[] = {{0.45f, 0.7f}, {1.1f, 1.4f}, {0.8f, 2.3f}, {0, 2.7f}}; /* radius and height */
    color leaves = PICK(rng, LEAVES);
    for (int i = 0; i < SIDES * 3; i++) {
        vec3 corners[4];
        for (int k = 0; k < 4; k++) {
            vec2 ring = vec2_scale(outline[i / SIDES + k / 2], size);
            float angle = 2 * PI * (float)(i + (k == 1 || k == 2)) / SIDES;
            corners[k] = (vec3){ring.x * cosf(angle), ring.y, -ring.x * sinf(angle)};
        }
        block_face(site, corners, leaves);
    }
}

static void add_window_row(block_site site, float y, float half_width, float depth, int count) {
    for (int i = 0; i < count; i++) {
        float x = half_width * ((float)(2 * i + 1) / (float)count - 1);
        block_pane(site, (vec3){x, y, -depth - PROUD}, (vec2){0.055f, 0.055f}, GLASS);
    }
}

/* Its ridge runs along x. */
static void add_pitched_roof(block_site site, slab eaves, float rise, color gable, color tiles) {
    const float overhang = 0.045f;
    for (int turns = 0; turns <= 2; turns += 2) {
        block_site side = block_site_turned(site, turns);
        float x = eaves.half_x + overhang;
        float z = eaves.half_z + overhang;
        float low = eaves.y + PROUD - overhang * rise / eaves.half_z;
        vec3 peak = {eaves.half_x, eaves.y + rise, 0};
        block_face(side, (vec3[]){{x, low, -z}, {-x, low, -z}, {-x, peak.y, 0}, {x, peak.y, 0}}, tiles);
        block_face(side,
                   (vec3[]){{peak.x, eaves.y, eaves.half_z}, {peak.x, eaves.y, -eaves.half_z}, peak, peak},
                   gable);
    }
}

static void add_house(block_site site, rng *rng) {
    float width = rng_between(rng, 0.27f, 0.35f);
    float depth = rng_between(rng, 0.23f, 0.28f);
    int storeys = rng_below(rng, 4) == 0 ? 2 : 1;
    float height = 0.06f + STOREY * (float)storeys;
    color wall = PICK(rng, WALLS);
    block_flat(site, (slab){0, PROUD, -0.36f, 0.06f, 0.14f}, PAVEMENT_COLOR);
    block_box(site, (slab){0, 0, 0, width, depth}, height, wall, wall);
    bool is_gable_to_street = rng_below(rng, 3) == 0;
    add_pitched_roof(block_site_turned(site, is_gable_to_street),
                     is_gable_to_street ? (slab){0, height, 0, depth, width}
                                        : (slab){0, height, 0, width, depth},
                     rng_between(rng, 0.17f, 0.24f), wall, PICK(rng, ROOFS));
    block_box(site, (slab){0.16f, height, 0.1f, 0.035f, 0.035f}, 0.25f, RGB(0xB5654A), RGB(0x4A3A36));
    block_pane(site, (vec3){0, 0.1f, -depth - PROUD}, (vec2){0.05f, 0.1f}, PICK(rng, BRIGHTS));
    for (int i = 0; i < 4 * storeys; i++) {
        int storey = i / 4;
        add_window_row(block_site_turned(site, i), 0.16f + STOREY * (float)storey,
                       i % 2 ? depth : 1.15f * width, i % 2 ? width : depth, i % 2 ? 1 : 2);
    }
}

static void add_flat_roof(block_site site, slab roof, rng *rng) {
    block_flat(site, (slab){0, roof.y + PROUD, 0, roof.half_x - 0.035f, roof.half_z - 0.035f}, RGB(0x9AA0AB));
    slab hut = {rng_between(rng, -0.15f, 0.15f), roof.y, rng_between(rng, -0.05f, 0.15f), 0.08f, 0.06f};
    block_box(site, hut, 0.07f, RGB(0xCFD3DA), RGB(0xEEF0F3));
}

static void add_shop(block_site site, rng *rng) {
    const slab roof = {0, 0.42f, 0, 0.42f, 0.32f};
    color bright = PICK(rng, BRIGHTS);
    block_box(site, (slab){0, 0, 0, roof.half_x, roof.half_z}, roof.y, PICK(rng, WALLS), bright);
    add_flat_roof(site, roof, rng);
    block_pane(site, (vec3){0, 0.13f, -roof.half_z - PROUD}, (vec2){0.34f, 0.1f}, GLASS);
    add_window_row(block_site_turned(site, 2), 0.24f, roof.half_x, roof.half_z, 3);
    for (int i = 0; i < AWNING_STRIPES; i++) {
        float right = 0.8f * (float)i / AWNING_STRIPES - 0.4f;
        float left = right + 0.8f / AWNING_STRIPES;
        block_face(site,
                   (vec3[]){{left, 0.24f, -0.5f},
                            {right, 0.24f, -0.5f},
                            {right, 0.33f, -roof.half_z},
                            {left, 0.33f, -roof.half_z}},
                   i % 2 ? CREAM : bright);
    }
}

static void add_flats(block_site site, rng *rng) {
    int storeys = 2 + (int)rng_below(rng, 3);
    const slab roof = {0, 0.06f + STOREY * (float)storeys, 0, 0.35f, 0.35f};
    block_box(site, (slab){0, 0, 0, roof.half_x, roof.half_z}, roof.y, PICK(rng, BRICKS), CREAM);
    add_flat_roof(site, roof, rng);
    for (int i = 0; i < 4 * storeys; i++) {
        int storey = i / 4;
        vec3 band = {0, 0.16f + STOREY * (float)storey, -roof.half_z - PROUD};
        block_pane(block_site_turned(site, i), band, (vec2){0.27f, 0.055f}, GLASS);
    }
}

static void add_clock_tower(block_site site) {
    const float half = 0.2f;
    const color stone = RGB(0xF3DFB5);
    block_box(site, (slab){0, 0, 0, 0.32f, 0.32f}, 0.25f, stone, RGB(0xD9573F));
    block_box(site, (slab){0, 0.25f, 0, half, half}, 0.95f, stone, stone);
    block_taper(site, (slab){0, 1.2f, 0, 0.26f, 0.26f}, (slab){.y = 1.7f}, RGB(0x3FA796), stone);
    for (int turns = 0; turns < 4; turns++) {
        block_site side = block_site_turned(site, turns);
        block_pane(side, (vec3){0, 0.98f, -half - PROUD}, (vec2){0.13f, 0.13f}, COLOR_WHITE);
        block_pane(side, (vec3){0, 1.02f, -half - 2 * PROUD}, (vec2){0.012f, 0.06f}, COLOR_PANEL);
        block_pane(side, (vec3){-0.03f, 0.97f, -half - 2 * PROUD}, (vec2){0.04f, 0.012f}, COLOR_PANEL);
        block_pane(side, (vec3){0, 0.55f, -half - PROUD}, (vec2){0.04f, 0.12f}, GLASS);
    }
}

/* Its front is a wall with a dark doorway painted on it, which hides a car as it drives in. */
static void add_garage(block_site site, rng *rng) {
    const slab eaves = {0, 0.36f, 0, 0.46f, 0.46f};
    const color wall = RGB(0xF4EFE4);
    color bright = PICK(rng, BRIGHTS);
    block_box(site, (slab){0, ROAD_LEVEL - GROUND_LEVEL, 0, eaves.half_x, eaves.half_z}, 0.39f, wall, wall);
    add_pitched_roof(block_site_turned(site, 1), eaves, 0.16f, wall, bright);
    block_pane(site, (vec3){0, 0.115f, -eaves.half_z - PROUD}, (vec2){0.33f, 0.145f}, RGB(0x14171F));
    block_pane(site, (vec3){0, 0.3f, -eaves.half_z - PROUD}, (vec2){0.36f, 0.025f}, YELLOW_PAINT);
}

static void add_pond(block_site site, rng *rng) {
    vec3 shore[POND_SIDES];
    for (int i = 0; i < POND_SIDES; i++) {
        float radius = rng_between(rng, 0.34f, 0.46f);
        float angle = 2 * PI * (float)i / POND_SIDES;
        shore[i] = (vec3){radius * cosf(angle), PROUD, -radius * sinf(angle)};
    }
    for (int i = 0; i < POND_SIDES; i += 2) {
        block_face(site, (vec3[]){{0, PROUD, 0}, shore[i], shore[i + 1], shore[(i + 2) % POND_SIDES]},
                   RGB(0x62BDEB));
    }
}

static void add_park(block_site site, rng *rng) {
    uint32_t kind = rng_below(rng, 10);
    if (kind == 0) {
        add_pond(site, rng);
    } else if (kind < 3) {
        add_tree(site, -0.2f, rng_between(rng, -0.25f, 0.25f), rng);
        add_tree(site, 0.22f, rng_between(rng, -0.25f, 0.25f), rng);
    } else if (kind < 7) {
        vec2 at = {rng_between(rng, -0.22f, 0.22f), 0};
        add_tree(site, at.x, rng_between(rng, -0.22f, 0.22f), rng);
    }
}

/* The way to the street that a lot faces. An address faces its bay. */
static int frontage(const city_world *world, int tile, bool *is_address) {
    const city_plan *plan = &world->plan;
    for (const city_address *address = world->addresses; address < world->addresses + CITY_ADDRESSES;
         address++) {
        if (city_neighbour(plan, address->tile, address->side) == tile) {
            *is_address = true;
            return way_back(address->side);
        }
    }
    for (int way = 0; way < CITY_WAYS && !city_tile_is_on_edge(plan, tile); way++) {
        city_tile next = plan->tiles[city_neighbour(plan, tile, way)];
        if (next.arms && next.kind != TILE_GARAGE) {
            return way;
        }
    }
    return NO_STREET;
}

static void add_lot(town_lots *lots, const city_world *world, int tile, float from_center) {
    const city_plan *plan = &world->plan;
    rng rng = rng_seeded((uint64_t)plan->seed << 16 | (uint32_t)tile);
    bool is_address = false;
    int way = frontage(world, tile, &is_address);
    block_site site = block_site_at(&lots->buildings, city_tile_center(plan, tile), GROUND_LEVEL,
                                    way_vector(int_max(way, 0)));
    color ground = PICK(&rng, GRASS);
    if (from_center == 0) {
        add_clock_tower(site);
        ground = PAVEMENT_COLOR;
    } else if (way == NO_STREET || (!is_address && rng_below(&rng, 100) < 30)) {
        add_park(site, &rng);
    } else if (from_center < rng_between(&rng, 0.25f, 0.5f) || rng_below(&rng, 16) == 0) {
        (rng_below(&rng, 2) ? add_shop : add_flats)(site, &rng);
        ground = PAVEMENT_COLOR;
    } else {
        add_house(site, &rng);
    }
    site.mesh = &lots->lawns;
    block_flat(site, (slab){.half_x = 0.5f, .half_z = 0.5f}, ground);
}

/* The lot that is nearest to the middle of the junctions. */
static vec2 town_center(const city_world *world) {
    const city_plan *plan = &world->plan;
    vec2 middle = {0};
    for (uint32_t i = 0; i < world->node_count; i++) {
        middle = vec2_add_scaled(middle, 1 / (float)world->node_count,
                                 city_tile_center(plan, world->nodes[i].tile));
    }
    vec2 best = {-CITY_MAX_SIDE, -CITY_MAX_SIDE};
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        vec2 at = city_tile_center(plan, tile);
        if (plan->tiles[tile].kind == TILE_LOT && vec2_distance(at, middle) < vec2_distance(best, middle)) {
            best = at;
        }
    }
    return best;
}

void town_lots_build(town_lots *lots, const city_world *world) {
    const city_plan *plan = &world->plan;
    mesh_clear(&lots->lawns);
    mesh_clear(&lots->buildings);
    vec2 center = town_center(world);
    float radius = 0.55f * sqrtf((float)world->spawn_count);
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        vec2 at = city_tile_center(plan, tile);
        if (plan->tiles[tile].kind == TILE_LOT) {
            add_lot(lots, world, tile, vec2_distance(at, center) / radius);
        } else if (plan->tiles[tile].kind == TILE_GARAGE) {
            rng rng = rng_seeded((uint32_t)tile);
            vec2 door = way_vector(tile_other_arm(plan->tiles[tile], 0));
            add_garage(block_site_at(&lots->buildings, at, GROUND_LEVEL, door), &rng);
        }
    }
    mesh_seal(&lots->lawns);
    mesh_seal(&lots->buildings);
}

void town_lots_free(town_lots *lots) {
    mesh_free(&lots->lawns);
    mesh_free(&lots->buildings);
}
