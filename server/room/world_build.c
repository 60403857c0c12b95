#include "server/room/world_build.h"

#include <string.h>

#include "common/base/memory.h"
#include "proto/stored/world_codec.h"
#include "server/base/log.h"

#define POOR_SIGHT 0.75f
#define WORTH_REPLACING 0.1f /* of the lap, seen from the worst spot: a new world has no records */

typedef enum { TASK_BUILD, TASK_FIND_SPOTS, TASK_SERVE_MORE_PLAYERS } build_task;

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
    blob *kept;
    game_world *world;
    blob *bytes;
    layout built;
    layout_refusal refusal;
};

static void run_builder(build_job *run) {
    const world_builder *builder = builder_for(run->game);
    if (run->task == TASK_FIND_SPOTS) {
        builder->find_spots(&run->request, run->present);
        return;
    }
    const game *game = NULL;
    game_world *kept =
        run->kept ? world_decode(run->kept->bytes.data, run->kept->bytes.size, &game, &(reason){0}) : NULL;
    if (game == run->game && kept && builder->can_keep && builder->can_keep(&run->request, kept)) {
        run->world = kept;
        run->built = run->request.layout;
        if (builder->find_spots) {
            builder->find_spots(&run->request, kept);
        }
        return;
    }
    if (kept) {
        game->free_world(kept);
    }
    run->world = builder->build(&run->request, &run->built, &run->refusal);
}

static void work(job *job) {
    build_job *run = (build_job *)job;
    run->refusal.marker = NO_MARKER;
    if (!run->loaded) {
        run->loaded = loaded_scene_create(run->scene.scan, run->scene.zones, &run->refusal.why);
    }
    if (run->loaded && loaded_scene_prepare(run->loaded, run->game, &run->request, &run->refusal.why)) {
        run_builder(run);
    }
    if (run->world) {
        buffer bytes = {0};
        world_encode(run->game, run->world, &bytes);
        run->bytes = blob_create(&bytes);
    }
}

static void destroy_build(job *job) {
    build_job *run = (build_job *)job;
    if (run->world) {
        run->game->free_world(run->world);
    }
    blob_release(run->bytes);
    blob_release(run->kept);
    loaded_scene_release(run->loaded);
    free(run);
}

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

static void keep(world_build *build, blob *world) {
    blob_release(build->kept);
    build->kept = blob_retain(world);
}

void world_build_free(world_build *build) {
    job_release((job *)build->building);
    keep(build, NULL);
    drop_world(build);
    scan_slot_free(&build->scan);
}

static uint32_t skipped_markers(const world_build *build) {
    const world_builder *builder = builder_for(build->game);
    return builder->skipped ? builder->skipped(build->world, &build->world_layout) : 0;
}

void world_build_restore(world_build *build, game_world *world, blob *bytes, const layout *layout) {
    adopt_world(build, world, bytes, layout);
    build->world_scene = present_scene(build);
    build->world_options = build->options;
    build->draft.layout = *layout;
    build->draft.skipped = skipped_markers(build);
}

void world_build_request(world_build *build, const layout *layout) {
    build->draft =
        (layout_status){.layout = *layout, .has_spots = build->draft.has_spots, .spots = build->draft.spots};
    build->are_markers_automatic = layout->marker_count == 0;
    build->pending = BUILD_AFRESH;
    build->revision++;
    build->kept_revision++;
    keep(build, NULL);
}

void world_build_reuse(world_build *build, blob *world, const layout *layout, const game_options *options) {
    for (int i = 0; i < build->game->card->option_count; i++) {
        const game_option *option = &build->game->card->options[i];
        if (option->shapes_world && option_check(option, options->values[i], &(reason){0})) {
            world_build_set_option(build, i, options->values[i]);
        }
    }
    world_build_request(build, layout);
    keep(build, world);
}

void world_build_set_option(world_build *build, int index, int32_t value) {
    bool is_change = build->options.values[index] != value;
    bool has_draft = build->world || build->building || build->draft.is_refused;
    if (is_change && has_draft && build->game->card->options[index].shapes_world) {
        build->pending = BUILD_AFRESH;
        keep(build, NULL);
    }
    build->options.values[index] = value;
    build->revision++;
    build->kept_revision += is_change;
}

static bool apply_edit(const game_card *card, layout *layout, const edit_message *edit, reason *why) {
    bool inserts = edit->kind == EDIT_INSERT;
    const char *name = card->marker_name;
    if (!name) {
        return refuse(why, "%s has nothing to place", card->title);
    }
    if (inserts && layout->marker_count >= card->most_markers) {
        return refuse(why, "there can be at most %u %ss; remove one first", card->most_markers, name);
    }
    if (edit->marker >= layout->marker_count + inserts) {
        return refuse(why, "there is no %s %u; there are %u", name, edit->marker + 1, layout->marker_count);
    }
    if (!vec3_is_finite(edit->position)) {
        return refuse(why, "the position of %s %u is not a number", name, edit->marker + 1);
    }
    vec3 *marker = &layout->markers[edit->marker];
    if (edit->kind == EDIT_REMOVE) {
        memmove(marker, marker + 1, (--layout->marker_count - edit->marker) * sizeof *marker);
        return true;
    }
    if (inserts) {
        memmove(marker + 1, marker, (layout->marker_count++ - edit->marker) * sizeof *marker);
    }
    *marker = edit->position;
    return true;
}

/* A set of markers, as they are numbered after an edit. */
static uint32_t renumbered(uint32_t set, const edit_message *edit) {
    uint32_t before = (1U << edit->marker) - 1;
    uint32_t rest = edit->kind == EDIT_INSERT   ? (set & ~before) << 1
                    : edit->kind == EDIT_REMOVE ? set >> 1
                                                : set;
    return (set & before) | (rest & ~before);
}

bool world_build_edit(world_build *build, const edit_message *edit, reason *why) {
    if (!apply_edit(build->game->card, &build->draft.layout, edit, why)) {
        return false;
    }
    if (build->pending == BUILD_NONE) {
        build->pending = BUILD_PREVIEW;
    }
    keep(build, NULL);
    build->are_markers_automatic = false;
    build->draft.moved = 0;
    build->draft.skipped = renumbered(build->draft.skipped, edit);
    build->draft.has_landing &= edit->kind == EDIT_MOVE && build->edited == (int32_t)edit->marker;
    build->edited = edit->kind == EDIT_REMOVE ? NO_MARKER : (int32_t)edit->marker;
    build->revision++;
    build->kept_revision++;
    return true;
}

build_record world_build_record(const world_build *build) {
    const layout *draft = &build->draft.layout;
    blob *candidate = build->building && build->pending == BUILD_NONE ? build->building->kept : build->kept;
    if (candidate) {
        return (build_record){candidate, draft, draft};
    }
    build_record record = {build->world_bytes, &build->world_layout, NULL};
    bool is_cleared = build->pending == BUILD_PREVIEW && draft->marker_count == 0;
    bool is_asked_for = build->building || (build->pending != BUILD_NONE && !is_cleared);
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
        build->draft.skipped = skipped_markers(build);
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

static void finish_build(world_build *build, build_job *run) {
    bool is_latest = build->pending == BUILD_NONE;
    log_level level = run->request.previous ? LOG_DEBUG : LOG_INFO;
    build->draft.is_refused = !run->world;
    build->draft.refusal = run->refusal;
    build->kept_revision++;
    if (run->world) {
        log_line(level, "%s: built a new %s", build->scan.owner, build->game->card->world_name);
        adopt_built(build, run);
        note_landing(build, run, moved_markers(&run->request.layout, &run->built));
    } else {
        log_line(level, "%s: cannot build that: %s", build->scan.owner, run->refusal.why.text);
    }
    if (is_latest && !build->draft.is_refused) {
        build->draft.layout = run->built;
        build->draft.moved = moved_markers(&run->request.layout, &run->built);
        build->draft.skipped = skipped_markers(build);
    }
    if (is_latest && (build->draft.is_refused || build->draft.skipped) && build->are_markers_automatic &&
        run->request.layout.marker_count > 0) {
        world_build_request(build,
                            &(layout){.seed = run->request.layout.seed, .style = run->request.layout.style});
    }
}

static void finish_job(world_build *build) {
    build_job *run = build->building;
    (run->task == TASK_BUILD ? finish_build : finish_serving)(build, run);
    scans_note_use(build->scan.scans, build->scan.current, run->loaded);
    build->building = NULL;
    job_release(&run->job);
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
        if (build->pending == BUILD_NONE) {
            build->draft.layout = build->world_layout;
            build->are_markers_automatic |= was_bare;
            keep(build, build->world_bytes);
        }
        drop_world(build);
        build->pending = BUILD_AFRESH;
    }
    return outcome != SCAN_WAITING;
}

/* It becomes the running one, for the caller to submit. */
static build_job *job_for(world_build *build, build_task task) {
    scan *scan = build->scan.current;
    build_job *run = build->building = memory_new(1, sizeof *run);
    *run = (build_job){
        .job = {.lane = scan->lane, .work = work, .destroy = destroy_build},
        .task = task,
        .present = build->world,
        .edited = build->edited,
        .spots = build->draft.has_spots ? build->draft.spots : (driver_spots){.count = 0},
        .game = build->game,
        .scene = scan_slot_current(&build->scan),
        .loaded = scan_borrow_loaded(scan, build->scan.zones),
        .request = {.layout = build->draft.layout,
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
    run->kept = build->kept;
    run->request.previous = is_preview ? build->world : NULL;
    build->kept = NULL;
    jobs_submit(build->scan.scans->jobs, &run->job);
}

void world_build_set_players(world_build *build, uint32_t players) {
    build->revision += build->players != players && build->draft.has_spots;
    build->players = players;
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
