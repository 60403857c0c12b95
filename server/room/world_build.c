#include "server/room/world_build.h"

#include "common/base/memory.h"
#include "server/base/log.h"
#include "server/room/build_job.h"
#include "server/room/world_draft.h"

#define POOR_SIGHT 0.75f
#define WORTH_REPLACING 0.1f /* of the lap, seen from the worst spot: a new world has no records */

static void drop_world(world_build *build) {
    if (build->world) {
        build->game->free_world(build->world);
    }
    blob_release(build->world_bytes);
    build->world = NULL;
    build->world_bytes = NULL;
    build->draft.has_spots = false;
}

static void adopt_world(world_build *build, game_world *world, blob *bytes, const layout *layout) {
    drop_world(build);
    build->world = world;
    build->world_bytes = bytes;
    build->world_layout = *layout;
}

static content_id present_scene(const world_build *build) {
    return scene_version(scan_slot_current(&build->scan));
}

void world_build_free(world_build *build) {
    job_release((job *)build->building);
    built_world_hold(&build->kept, NO_WORLD);
    built_world_hold(&build->displaced, NO_WORLD);
    edit_history_trim(&build->history, 0);
    drop_world(build);
    scan_slot_free(&build->scan);
}

void world_build_restore(world_build *build, game_world *world, blob *bytes, const layout *layout) {
    adopt_world(build, world, bytes, layout);
    build->world_scene = present_scene(build);
    if (builder_for(build->game)->read_options) {
        builder_for(build->game)->read_options(world, &build->options);
    }
    build->world_options = build->options;
    build->draft.layout = *layout;
    build->draft.skipped = world_draft_skipped(build);
}

build_record world_build_record(const world_build *build) {
    const layout *draft = &build->draft.layout;
    const built_world *coming = world_draft_coming(build);
    if (coming) {
        return (build_record){coming->bytes, &coming->layout, &coming->layout};
    }
    if (build->world && !world_draft_has_shape(build, &build->world_options)) {
        return (build_record){NULL, &build->world_layout, draft};
    }
    build_record record = {build->world_bytes, &build->world_layout, NULL};
    bool is_cleared = build->pending == BUILD_PREVIEW && draft->marker_count == 0;
    bool is_being_built = build->building && build->building->task == TASK_BUILD;
    bool is_asked_for = is_being_built || (build->pending != BUILD_NONE && !is_cleared);
    if (is_asked_for || (!build->world && draft->marker_count > 0)) {
        record.draft = draft;
    } else if (build->world &&
               !content_id_equal(build->world_scene, scene_version(scan_slot_latest(&build->scan)))) {
        record.draft = record.layout;
    }
    return record;
}

uint32_t world_build_revision(const world_build *build) {
    return build->revision + build->scan.revision;
}

uint32_t world_build_kept_revision(const world_build *build) {
    return build->kept_revision + build->scan.kept_revision;
}

bool world_build_is_busy(const world_build *build) {
    return scan_slot_is_busy(&build->scan) || build->building || build->pending != BUILD_NONE;
}

bool world_build_is_being_read(const world_build *build) {
    return build->building && !build->building->job.is_done;
}

static uint32_t moved_markers(const layout *asked, const layout *built) {
    uint32_t moved = 0;
    for (uint32_t i = 0; i < asked->marker_count && i < built->marker_count; i++) {
        moved |= (uint32_t)(vec3_distance(asked->markers[i], built->markers[i]) > 0.0f) << i;
    }
    return moved;
}

static void adopt_built(world_build *build, build_job *run) {
    adopt_world(build, run->world, blob_retain(run->bytes), &run->built);
    run->world = NULL;
    build->world_scene = present_scene(build);
    build->world_options = run->request.options;
    build->planned_players = run->request.layout.marker_count == 0 ? run->request.players : 0;
    build->draft.has_spots = builder_for(build->game)->find_spots != NULL;
    build->draft.spots = run->spots;
    build->kept_revision++;
}

/* A hand that drags is always ahead of the builds, and hears of each all the same. */
static void note_landing(world_build *build, const build_job *run, uint32_t moved) {
    if (run->request.previous && run->edited == build->edited && run->edited != NO_MARKER &&
        run->built.marker_count == build->draft.layout.marker_count) {
        build->draft.has_landing = moved >> run->edited & 1U;
        build->draft.landing_marker = run->edited;
        build->draft.landing = run->built.markers[run->edited];
        build->draft.skipped = world_draft_skipped(build);
    }
}

static void finish_serving(world_build *build, build_job *run) {
    uint32_t players = run->request.players;
    if (run->task == TASK_FIND_SPOTS) {
        build->draft.has_spots = true;
        build->draft.spots = run->spots;
    } else if (run->world && build->pending == BUILD_NONE &&
               driver_spots_worth(&run->spots, players) >
                   driver_spots_worth(&build->draft.spots, players) + WORTH_REPLACING) {
        log_line(LOG_INFO, "%s: built a new %s, for %u players", build->scan.owner,
                 build->game->card->world_name, players);
        build->draft = (layout_status){.layout = run->built};
        adopt_built(build, run);
    }
}

/* So that the room never says one thing and plays another. */
static void give_up_new_shape(world_build *build) {
    world_draft_take_shape(build, &build->world_options);
    reason_prefix(&build->draft.refusal.why, "the setting is put back, since ");
}

static void finish_build(world_build *build, build_job *run) {
    if (build->pending == BUILD_NONE && run->candidates[KEPT].bytes &&
        !layout_equal(&run->candidates[KEPT].layout, &build->draft.layout)) {
        build->pending = BUILD_PREVIEW;
    }
    bool is_latest = build->pending == BUILD_NONE;
    bool may_choose_others = build->are_markers_automatic && run->request.layout.marker_count > 0;
    log_level level = run->request.previous ? LOG_DEBUG : LOG_INFO;
    build->draft.is_refused = !run->world;
    build->draft.refusal = run->refusal;
    build->kept_revision++;
    if (run->world) {
        log_line(level, "%s: built a new %s", build->scan.owner, build->game->card->world_name);
        adopt_built(build, run);
        note_landing(build, run, moved_markers(&run->request.layout, &run->built));
    } else {
        log_line(may_choose_others ? LOG_DEBUG : level, "%s: cannot build that: %s", build->scan.owner,
                 run->refusal.why.text);
    }
    if (is_latest && !build->draft.is_refused) {
        build->draft.layout = run->built;
        build->draft.moved = moved_markers(&run->request.layout, &run->built);
        build->draft.skipped = world_draft_skipped(build);
    }
    if (is_latest && (build->draft.is_refused || build->draft.skipped) && may_choose_others) {
        world_draft_ask_for(build,
                            &(layout){.seed = run->request.layout.seed, .style = run->request.layout.style});
    } else if (is_latest && build->draft.is_refused && build->world &&
               !world_draft_has_shape(build, &build->world_options)) {
        give_up_new_shape(build);
    } else if (is_latest && !build->draft.is_refused && !build->draft.skipped && !build->draft.moved) {
        built_world_hold(&build->displaced, NO_WORLD);
    }
}

static void finish_job(world_build *build) {
    build_job *run = build->building;
    (run->task == TASK_BUILD ? finish_build : finish_serving)(build, run);
    scans_note_use(build->scan.scans, build->scan.current, run->loaded);
    build->building = NULL;
    job_release(&run->job);
}

static void leave_old_scene(world_build *build, bool was_bare) {
    if (build->pending == BUILD_NONE) {
        build->draft.layout = build->world_layout;
        build->are_markers_automatic |= was_bare;
        if (world_draft_has_shape(build, &build->world_options)) {
            built_world_hold(&build->kept, world_draft_present(build));
        }
        if (!build->displaced.bytes && world_draft_skipped(build) == 0) {
            built_world_hold(&build->displaced, build->kept);
        }
    } else if (build->pending == BUILD_PREVIEW && build->draft.layout.marker_count == 0) {
        build->draft.layout = build->world_layout;
    }
    drop_world(build);
    build->pending = BUILD_AFRESH;
}

static bool finish_loading(world_build *build) {
    reason why;
    bool was_bare = build->scan.current && build->scan.current->is_bare;
    scan_outcome outcome = scan_slot_settle(&build->scan, &why);
    if (outcome == SCAN_REFUSED) {
        build->draft.is_refused = true;
        build->draft.refusal = (layout_refusal){.kind = REFUSAL_OTHER, .marker = NO_MARKER, .why = why};
        build->pending = BUILD_NONE; /* whatever was asked for was meant for that scene */
    } else if (outcome == SCAN_ADOPTED && build->world &&
               !content_id_equal(build->world_scene, present_scene(build))) {
        leave_old_scene(build, was_bare);
    } else if (outcome == SCAN_ADOPTED && build->draft.is_refused && build->pending == BUILD_NONE) {
        build->draft.is_refused = false; /* its cause may have gone with the old scene */
        build->pending = world_build_is_as_drawn(build) ? BUILD_NONE : BUILD_AFRESH;
    }
    return outcome != SCAN_WAITING;
}

/* It becomes the running one, for the caller to submit. */
static build_job *job_for(world_build *build, build_task task) {
    scan *scan = build->scan.current;
    build_job *run = build->building = memory_new(1, sizeof *run);
    *run = (build_job){
        .job = {.lane = scan->lane, .work = build_job_work, .destroy = build_job_destroy},
        .task = task,
        .present = build->world,
        .edited = build->edited,
        .spots = build->draft.has_spots ? build->draft.spots : (driver_spots){.count = 0},
        .game = build->game,
        .scene = scan_slot_current(&build->scan),
        .loaded = scan_borrow_loaded(scan, build->scan.zones),
        .request = {.layout = build->draft.layout,
                    .needs_every_marker = build->are_markers_automatic,
                    .options = build->options,
                    .previous_layout = build->world_layout,
                    .players = build->players,
                    .spots = &run->spots},
    };
    return run;
}

static void start_build(world_build *build) {
    bool is_preview = build->pending == BUILD_PREVIEW;
    build->pending = BUILD_NONE;
    /* Removing the last marker is not a request for automatic ones. */
    if (is_preview && build->draft.layout.marker_count == 0) {
        build->draft.is_refused = false;
        return;
    }
    build_job *run = job_for(build, TASK_BUILD);
    built_world_hold(&run->candidates[DISPLACED], build->displaced);
    built_world_hold(&run->candidates[KEPT], build->kept);
    if (build->kept.bytes) {
        run->request.layout = build->kept.layout;
    }
    run->request.previous =
        is_preview && world_draft_has_shape(build, &build->world_options) ? build->world : NULL;
    built_world_hold(&build->kept, NO_WORLD);
    jobs_submit(build->scan.scans->jobs, &run->job);
}

void world_build_set_players(world_build *build, uint32_t players) {
    build->revision += build->players != players && build->draft.has_spots;
    build->players = players;
}

void world_build_keep_for_all_players(world_build *build) {
    build->planned_players = MAX_SEATS;
}

static bool is_crowded(const world_build *build) {
    return driver_spots_worth(&build->draft.spots, build->players) < (float)build->players + POOR_SIGHT;
}

void world_build_serve_players(world_build *build) {
    if (build->players == 0 || !build->world || !build->scan.current ||
        !builder_for(build->game)->find_spots || world_build_is_busy(build)) {
        return;
    }
    if (!build->draft.has_spots) {
        job_for(build, TASK_FIND_SPOTS);
    } else if (build->are_markers_automatic && !build->draft.is_refused &&
               build->players > build->planned_players && is_crowded(build)) {
        job_for(build, TASK_SERVE_MORE_PLAYERS)->request.layout.marker_count = 0;
        build->planned_players = build->players;
    } else {
        return;
    }
    jobs_submit(build->scan.scans->jobs, &build->building->job);
    build->revision++;
}

/* A running build reads the scan and the world, so neither may change until it is done. */
static bool advance(world_build *build) {
    if (build->building) {
        if (!build->building->job.is_done) {
            return false;
        }
        finish_job(build);
    } else if (scan_slot_is_busy(&build->scan)) {
        return finish_loading(build);
    } else if (build->scan.current) {
        start_build(build);
    } else {
        scan_slot_offer(&build->scan, scans_open_floor(build->scan.scans));
    }
    return true;
}

void world_build_tick(world_build *build) {
    while (world_build_is_busy(build) && advance(build)) {
        build->revision++;
    }
}
