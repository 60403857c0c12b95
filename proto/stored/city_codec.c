#include "proto/stored/city_codec.h"

#include "common/games/city/world.h"

static void wire_tile(wire *wire, city_tile *tile) {
    uint32_t kind = tile->kind;
    uint32_t arms = tile->arms;
    wire_count(wire, &kind, TILE_KIND_COUNT - 1);
    wire_bits(wire, &arms, kind >= TILE_STREET ? CITY_WAYS : 0);
    *tile = (city_tile){(uint8_t)kind, (uint8_t)arms};
}

static void wire_city(wire *wire, city_tuning *tuning, city_plan *plan) {
    for (size_t i = 0; i < CITY_TUNING_FIELDS; i++) {
        wire_float(wire, tuning_value(tuning, &city_tuning_fields[i]));
    }
    wire_vec3(wire, &plan->origin);
    wire_float(wire, &plan->angle);
    wire_float(wire, &plan->tile_size);
    wire_bits(wire, &plan->seed, 32);
    wire_count(wire, &plan->columns, CITY_MAX_SIDE);
    wire_count(wire, &plan->rows, CITY_MAX_SIDE);
    for (int tile = 0; tile < city_tile_count(plan); tile++) {
        wire_tile(wire, &plan->tiles[tile]);
    }
}

void city_world_write(wire *wire, const game_world *world) {
    city_tuning tuning = city_world_of(world)->tuning;
    city_plan plan = city_world_of(world)->plan;
    wire_city(wire, &tuning, &plan);
}

game_world *city_world_read(wire *wire, reason *why) {
    city_tuning tuning = {0};
    city_plan plan = {0};
    wire_city(wire, &tuning, &plan);
    if (wire->failed) {
        reason_set(why, "the town's plan is damaged or cut short");
        return NULL;
    }
    return city_world_create(&plan, &tuning, why);
}
