/* What a standing player can see. Everything here is in metres, whatever the gauge. */
#pragma once

#include "common/track/road.h"
#include "server/games/race/scene/prepared_scene.h"
#include "server/games/race/spots/balls.h"

#define EYE_HEIGHT 1.4f /* between a child's and an adult's */
#define CAR_HEIGHT 0.04f
#define OWN_ROAD 0.1f /* the last of a line of sight, which the road under the car cannot block */

/* The distance to the nearest real thing, up to `reach`: the edge of a zone stops a road, but not a person.
 */
float real_clearance(const prepared_scene *prepared, vec3 point, float reach);

typedef struct {
    vec3 spot; /* the player's feet */
    vec3 car;
    bool is_clear; /* nothing in the room hides the car */
} sight_line;

/* Sets each line's `is_clear`. Many at once are far quicker than one at a time. */
void sight_follow(const prepared_scene *prepared, sight_line *lines, uint32_t count);

/* A lap, made ready for questions. The road hides cars too, where it is raised. */
typedef struct {
    const prepared_scene *prepared;
    const road *road;
    cuboid *raised;
    balls around_raised;
} lap_sight;

lap_sight lap_sight_create(const prepared_scene *prepared, const road *road);
void lap_sight_free(lap_sight *lap);

bool lap_sight_sees(const lap_sight *lap, vec3 spot, float distance_along);

/* The share of the lap on which a car can be seen, by so many lines of sight. */
float lap_sight_share(const lap_sight *lap, vec3 spot, int count);
