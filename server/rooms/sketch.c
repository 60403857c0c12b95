#include "server/rooms/sketch.h"

#include "common/base/memory.h"
#include "common/games/race/race.h"
#include "common/import/json_write.h"

static cJSON *add_ribbon(cJSON *ribbons) {
    cJSON *ribbon = cJSON_CreateArray();
    cJSON_AddItemToArray(ribbons, ribbon);
    return ribbon;
}

static void add_point(cJSON *ribbon, vec3 position, float width) {
    cJSON *point = json_new_vec3(position);
    cJSON_AddItemToArray(point, json_new_number(width));
    cJSON_AddItemToArray(ribbon, point);
}

static void sketch_race(const game_world *world, cJSON *ribbons) {
    enum { MOST_POINTS = 600, LEAST_STRIDE = 3 };
    const road *road = &race_world_of(world)->road;
    uint32_t stride = (uint32_t)int_max(LEAST_STRIDE, (int)road->count / MOST_POINTS + 1);
    cJSON *ribbon = add_ribbon(ribbons);
    for (uint32_t i = 0; i < road->count + stride; i += stride) {
        const road_sample *sample = &road->samples[i < road->count ? i : 0];
        add_point(ribbon, sample->position, sample->width);
    }
}

static const struct {
    const game *game;
    void (*sketch)(const game_world *world, cJSON *ribbons);
} sketchers[] = {
    {&race_game, sketch_race},
};

void sketch_world(const game *game, const game_world *world, cJSON *ribbons) {
    for (size_t i = 0; i < COUNT_OF(sketchers); i++) {
        if (sketchers[i].game == game) {
            sketchers[i].sketch(world, ribbons);
        }
    }
}
