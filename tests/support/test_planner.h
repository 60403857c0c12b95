/* A scene with its planner, and plans that are checked as they are made. */
#pragma once

#include "server/games/race/planner.h"
#include "tests/support/random_rooms.h"
#include "tests/support/track_judge.h"

typedef struct {
    scene scene;
    planner *planner;
    road_gauge gauge; /* of the plans that follow */
} test_planner;

/* Takes the scene over. */
test_planner *test_planner_create(scene scene);
void test_planner_free(test_planner *room);

/* Fails the test unless there is a track and the judge passes it. `previous` may be NULL. */
plan must_plan(const test_planner *room, layout layout, const plan *previous);

/* Fails the test if there is a track. */
layout_refusal must_refuse(const test_planner *room, layout layout);

/* Five checkpoints on the floor, around a bare room of 6 by 5 m. */
layout ring_layout(void);
