/* One build of a room's world, on a worker. It reads only what is in here. */
#pragma once

#include "server/room/world_build.h"

typedef enum { TASK_BUILD, TASK_FIND_SPOTS, TASK_SERVE_MORE_PLAYERS } build_task;

enum { DISPLACED, KEPT, CANDIDATE_COUNT };

struct build_job {
    job job;
    build_task task;
    const game_world *present;
    int32_t edited;
    driver_spots spots;
    const game *game;
    stored_scene scene;
    loaded_scene *loaded; /* NULL until it has been loaded from `scene` */
    build_request request;
    built_world candidates[CANDIDATE_COUNT]; /* to keep if they can be, in this order */
    game_world *world;
    blob *bytes;
    layout built;
    layout_refusal refusal;
};

/* For its `job`. */
void build_job_work(job *job);
void build_job_destroy(job *job);
