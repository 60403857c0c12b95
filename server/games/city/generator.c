/* A grid of streets fits between furniture only by luck, so several are tried and the fullest is kept. */
#include "server/games/city/generator.h"

#include "common/base/memory.h"
#include "server/games/city/lots.h"
#include "server/games/city/streets.h"

enum { ATTEMPTS = 24 };

/* Each list is gone through in turn, so that even a small town has some of every kind. */
static const city_tile_kind CROSSROADS[] = {TILE_ALL_WAY_STOP, TILE_LIGHTS, TILE_MAIN_ALONG_X,
                                            TILE_ALL_WAY_STOP, TILE_LIGHTS, TILE_MAIN_ALONG_Y};
enum { CROSSROADS_KINDS = COUNT_OF(CROSSROADS), THREE_WAY_KINDS = 7 };

static city_tile_kind three_way_kind(city_tile tile, int number) {
    if (number % THREE_WAY_KINDS == 2) {
        return TILE_LIGHTS;
    }
    if (number % THREE_WAY_KINDS == 5) {
        return TILE_ALL_WAY_STOP;
    }
    return tile_has_arm(tile, 0) && tile_has_arm(tile, 2) ? TILE_MAIN_ALONG_X : TILE_MAIN_ALONG_Y;
}

static void put_up_signs(city_plan *plan) {
    int seen[CITY_WAYS + 1] = {0}; /* by the number of arms */
    for (city_tile *tile = plan->tiles; tile < plan->tiles + city_tile_count(plan); tile++) {
        int arms = tile_arm_count(*tile);
        int number = seen[arms]++;
        if (arms == 1) {
            tile->kind = number % 2 ? TILE_GARAGE : TILE_DEAD_END;
        } else if (arms == 2) {
            tile->kind = TILE_STREET;
        } else if (arms > 2) {
            tile->kind =
                (uint8_t)(arms == 3 ? three_way_kind(*tile, number) : CROSSROADS[number % CROSSROADS_KINDS]);
        }
    }
}

static bool is_near_street(const city_plan *plan, int tile) {
    const int reach = 3;
    vec2 center = city_tile_center(plan, tile);
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            if (plan->tiles[city_tile_at(plan, vec2_add(center, (vec2){(float)x, (float)y}))].arms) {
                return true;
            }
        }
    }
    return false;
}

static void give_back_far_lots(city_plan *plan) {
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        if (plan->tiles[tile].kind == TILE_LOT && !is_near_street(plan, tile)) {
            plan->tiles[tile].kind = TILE_NONE;
        }
    }
}

/* Mostly its length of street, and the floor that it covers. Bends and every kind of tile make it a town, and
 * not just a grid. */
static int merit_of(const city_plan *plan) {
    enum { LOT = 1, STREET = 3, BEND = 8, KIND = 40 };
    unsigned kinds = 0;
    int merit = 0;
    for (const city_tile *tile = plan->tiles; tile < plan->tiles + city_tile_count(plan); tile++) {
        kinds |= 1U << tile->kind;
        if (tile->kind == TILE_STREET) {
            merit += tile_is_straight(*tile) ? STREET : BEND;
        }
        merit += tile->kind == TILE_LOT ? LOT : 0;
    }
    return merit + KIND * __builtin_popcount(kinds);
}

game_world *town_build(const scene *scene, uint32_t seed, reason *why) {
    const city_tuning tuning = city_default_tuning();
    city_plan lots = {.seed = seed};
    float free_area = lots_find(scene, &lots);
    rng rng = rng_seeded(seed);
    game_world *best = NULL;
    for (int attempt = 0; attempt < ATTEMPTS && free_area > 0; attempt++) {
        city_plan plan = lots;
        streets_lay(&plan, &rng);
        put_up_signs(&plan);
        give_back_far_lots(&plan);
        if (best && merit_of(&plan) <= merit_of(&city_world_of(best)->plan)) {
            continue;
        }
        game_world *world = city_world_create(&plan, &tuning, why);
        if (world) {
            city_world_free(best);
            best = world;
        }
    }
    if (!best) {
        reason_set(
            why,
            "there is no room for a town: %.1f square metres of floor are free, and its streets need a "
            "clear patch of about 1.5 by 1.5 m; move some furniture and scan again",
            (double)free_area);
    }
    return best;
}
