/* Chooses the road's tangent at each checkpoint. Search lays one section at a time, so it needs to know which
 * directions of arrival leave a good way on. */
#pragma once

#include "server/games/race/road/lap.h"
#include "server/games/race/scene/scaled_scene.h"
#include "server/games/race/search/heuristic.h"

#include "common/math/rng.h"

enum { TANGENTS = 24 };

/* What each direction through each checkpoint costs in itself, in metres of road. */
typedef struct {
    float obstruction[LAYOUT_MAX_MARKERS][TANGENTS]; /* of the scene; INFINITY where no road can go */
    float penalty[LAYOUT_MAX_MARKERS][TANGENTS];     /* for failures so far */
    vec2 bias[LAYOUT_MAX_MARKERS];                   /* the seed's bias */
    bool is_surveyed[LAYOUT_MAX_MARKERS];
} tangents;

/* The choice at one end of a section. */
typedef struct {
    road_pose best;
    bool is_free;
    float prices[TANGENTS]; /* if so, what a move in each direction there would cost the rest of the lap */
} tangent_choice;

vec2 tangent_direction(int tangent);
int tangent_nearest(vec2 direction);

/* Forgets nothing that is known of the scene, and half of each penalty. */
void tangents_reseed(tangents *tangents, rng *rng);

void tangents_penalise(tangents *tangents, int32_t marker, vec2 direction, float metres);

typedef struct {
    const scaled_scene *scaled;
    lap *lap;
    tangents *tangents;
    heuristic *heuristic;
    float rise_cost;
} tangent_problem;

/* For both ends of a section that is not laid. An end that meets a laid section has only one direction. */
void tangents_choose(const tangent_problem *problem, int index, tangent_choice *start, tangent_choice *end);

tangent_choice tangent_choice_reversed(const tangent_choice *choice);

/* How few ways there are through the start of a section: from 0 in the open to 1 where there is none. */
float tangents_confinement(const tangent_problem *problem, int index);
