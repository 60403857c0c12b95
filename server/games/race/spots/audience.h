/* The players' spots as they are chosen before an automatic track, which then keeps clear of them and stays
 * where they can see it. */
#pragma once

#include "common/math/rng.h"
#include "server/games/race/scene/scaled_scene.h"
#include "server/games/race/spots/standing_floor.h"

enum { VIEW_WORDS = 2 };

/* A bit for each of some points that are spread over the floor that a road could use. */
typedef struct {
    uint64_t words[VIEW_WORDS];
} floor_view;

/* What a place to stand leaves of the floor that a road could use, and can see of it. */
typedef struct {
    floor_view view;
    float frontage; /* near 1 where all of that lies to one side, and near 0 where it is all around */
} vantage;

typedef struct {
    standing_floor floor;
    vantage *items; /* one for each of its places */
} vantages;

vantages vantages_build(const scaled_scene *scaled);
void vantages_free(vantages *vantages);

/* Up to `players` spots that have as much of the floor in view as they can, differently at each call. */
driver_spots audience_choose(const vantages *vantages, uint32_t players, rng *rng);

typedef struct {
    vec3 point;   /* of road, in the scaled scene */
    bool is_seen; /* a car there, by all of them */
} look;

/* Sets each one's `is_seen`. */
void audience_look(const driver_spots *audience, const scaled_scene *scaled, look *looks, uint32_t count);
