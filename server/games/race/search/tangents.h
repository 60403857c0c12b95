/* Chooses the direction in which the road should pass each checkpoint. Search lays one section at a time, so
 * it needs to know which ways of arriving leave a good way on. */
#pragma once

#include "server/games/race/road/lap.h"
#include "server/games/race/scene/scaled_scene.h"
#include "server/games/race/search/heuristic.h"

#include "common/math/rng.h"

enum { AIMS = 24 };

/* What each direction through each checkpoint costs in itself, in metres of road. */
typedef struct {
    float obstruction[LAYOUT_MAX_MARKERS][AIMS]; /* of the scene; INFINITY where no road can go */
    float blame[LAYOUT_MAX_MARKERS][AIMS];       /* for failures so far */
    vec2 whim[LAYOUT_MAX_MARKERS];               /* the seed's bias */
    bool is_surveyed[LAYOUT_MAX_MARKERS];
} aims;

/* The choice at one end of a section. */
typedef struct {
    road_pose best;
    bool is_free;
    float prices[AIMS]; /* if so, what a move in each direction there would cost the rest of the lap */
} aim_choice;

vec2 aim_direction(int aim);
int aim_nearest(vec2 direction);

/* Forgets nothing that is known of the scene, and half of the blame. */
void aims_reseed(aims *aims, rng *rng);

void aims_blame(aims *aims, int32_t marker, vec2 direction, float metres);

typedef struct {
    const site *site;
    lap *lap;
    aims *aims;
    guide *guide;
    float rise_cost;
} aiming;

/* For both ends of a section that is not laid. An end that meets a laid section has only one direction. */
void aims_choose(const aiming *aiming, int index, aim_choice *start, aim_choice *end);

aim_choice aim_choice_reversed(const aim_choice *choice);

/* How few ways there are through the start of a section: from 0 in the open to 1 where there is none. */
float aims_confinement(const aiming *aiming, int index);
