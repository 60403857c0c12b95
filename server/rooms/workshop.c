#include "server/rooms/workshop.h"

#include <string.h>

#include "common/base/memory.h"
#include "proto/stored/world_codec.h"
#include "server/daemon/log.h"

struct build_job {
    job job;
    const game *game;
    const blob *scene; /* to prepare, if the request has no place yet */
    build_request request;
    blob *kept;
    game_world *world;
    blob *bytes;
    layout built;
    layout_refusal refusal;
};

static void run_builder(build_job *build) {
    const world_builder *builder = builder_for(build->game);
    const game *game = NULL;
    game_world *kept =
        build->kept ? world_decode(build->kept->bytes.data, build->kept->bytes.size, &game, &(reason){0})
                    : NULL;
    if (game == build->game && kept && builder->can_keep && builder->can_keep(&build->request, kept)) {
        build->world = kept;
        build->built = build->request.layout;
        return;
    }
    if (kept) {
        game->free_world(kept);
    }
    build->world = builder->build(&build->request, &build->built, &build->refusal);
}

static bool build(job *job) {
    build_job *build = (build_job *)job;
    if (!build->request.place) {
        build->refusal.marker = NO_MARKER;
        build->request.place = prepared_scene_create(build->scene, &build->refusal.why);
    }
    if (build->request.place) {
        run_builder(build);
    }
    if (build->world) {
        buffer bytes = {0};
        world_encode(build->game, build->world, &bytes);
        build->bytes = blob_create(&bytes);
    }
    return true;
}

static void destroy_build(job *job) {
    build_job *build = (build_job *)job;
    if (build->world) {
        build->game->free_world(build->world);
    }
    blob_release(build->bytes);
    blob_release(build->kept);
    prepared_scene_release(build->request.place);
    free(build);
}

static void drop_world(workshop *workshop) {
    if (workshop->world) {
        workshop->game->free_world(workshop->world);
    }
    blob_release(workshop->world_bytes);
    workshop->world = NULL;
    workshop->world_bytes = NULL;
}

static void adopt_world(workshop *workshop, game_world *world, blob *bytes, const layout *layout) {
    drop_world(workshop);
    workshop->world = world;
    workshop->world_bytes = bytes;
    workshop->world_layout = *layout;
}

static void keep(workshop *workshop, blob *world) {
    blob_release(workshop->kept);
    workshop->kept = blob_retain(world);
}

void workshop_free(workshop *workshop) {
    job_release((job *)workshop->building);
    keep(workshop, NULL);
    drop_world(workshop);
    scan_slot_free(&workshop->scan);
}

void workshop_restore(workshop *workshop, game_world *world, blob *bytes, const layout *layout,
                      content_id scene) {
    adopt_world(workshop, world, bytes, layout);
    workshop->world_scene = scene;
    workshop->world_options = workshop->options;
    workshop->draft.layout = *layout;
}

void workshop_build(workshop *workshop, const layout *layout) {
    workshop->draft = (layout_status){.layout = *layout};
    workshop->are_markers_automatic = layout->marker_count == 0;
    workshop->wish = WANT_AFRESH;
    workshop->revision++;
    keep(workshop, NULL);
}

void workshop_reuse(workshop *workshop, blob *world, const layout *layout, const game_options *options) {
    for (int i = 0; i < workshop->game->card->option_count; i++) {
        const game_option *option = &workshop->game->card->options[i];
        if (option->shapes_world && option_check(option, options->values[i], &(reason){0})) {
            workshop_set_option(workshop, i, options->values[i]);
        }
    }
    workshop_build(workshop, layout);
    keep(workshop, world);
}

void workshop_set_option(workshop *workshop, int index, int32_t value) {
    bool is_change = workshop->options.values[index] != value;
    bool has_draft = workshop->world || workshop->building || workshop->draft.is_refused;
    if (is_change && has_draft && workshop->game->card->options[index].shapes_world) {
        workshop->wish = WANT_AFRESH;
        keep(workshop, NULL);
    }
    workshop->options.values[index] = value;
    workshop->revision++;
    workshop->kept_revision += is_change;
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

bool workshop_edit(workshop *workshop, const edit_message *edit, reason *why) {
    if (!apply_edit(workshop->game->card, &workshop->draft.layout, edit, why)) {
        return false;
    }
    if (workshop->wish == WANT_NOTHING) {
        workshop->wish = WANT_PREVIEW;
    }
    keep(workshop, NULL);
    workshop->are_markers_automatic = false;
    workshop->draft.moved = 0;
    workshop->revision++;
    return true;
}

uint32_t workshop_revision(const workshop *workshop) {
    return workshop->revision + workshop->scan.revision;
}

uint32_t workshop_kept_revision(const workshop *workshop) {
    return workshop->kept_revision + workshop->scan.kept_revision;
}

bool workshop_is_busy(const workshop *workshop) {
    return scan_slot_is_busy(&workshop->scan) || workshop->building || workshop->wish != WANT_NOTHING;
}

bool workshop_is_being_read(const workshop *workshop) {
    return workshop->building && !workshop->building->job.is_done;
}

static uint32_t moved_markers(const layout *asked, const layout *built) {
    uint32_t moved = 0;
    for (uint32_t i = 0; i < asked->marker_count && i < built->marker_count; i++) {
        moved |= (uint32_t)(vec3_distance(asked->markers[i], built->markers[i]) > 0.0f) << i;
    }
    return moved;
}

static void finish_build(workshop *workshop) {
    build_job *build = workshop->building;
    bool is_latest = workshop->wish == WANT_NOTHING;
    log_level level = build->request.previous ? LOG_DEBUG : LOG_INFO;
    workshop->draft.is_refused = !build->world;
    workshop->draft.refusal = build->refusal;
    if (build->world) {
        log_line(level, "%s: built a new %s", workshop->scan.owner, workshop->game->card->world_name);
        adopt_world(workshop, build->world, blob_retain(build->bytes), &build->built);
        build->world = NULL;
        workshop->world_scene = workshop->scan.current->id;
        workshop->world_options = build->request.options;
        workshop->kept_revision++;
    } else {
        log_line(level, "%s: cannot build that: %s", workshop->scan.owner, build->refusal.why.text);
    }
    if (is_latest && !workshop->draft.is_refused) {
        workshop->draft.layout = build->built;
        workshop->draft.moved = moved_markers(&build->request.layout, &build->built);
    }
    if (is_latest && workshop->draft.is_refused && workshop->are_markers_automatic &&
        build->request.layout.marker_count > 0) {
        workshop_build(workshop,
                       &(layout){.seed = build->request.layout.seed, .style = build->request.layout.style});
    }
    scans_note_use(workshop->scan.scans, workshop->scan.current, build->request.place);
    workshop->building = NULL;
    job_release(&build->job);
}

static bool finish_loading(workshop *workshop) {
    reason why;
    bool was_bare = workshop->scan.current && workshop->scan.current->is_bare;
    scan_outcome outcome = scan_slot_settle(&workshop->scan, &why);
    if (outcome == SCAN_REFUSED) {
        workshop->draft.is_refused = true;
        workshop->draft.refusal = (layout_refusal){.kind = REFUSAL_OTHER, .marker = NO_MARKER, .why = why};
        workshop->wish = WANT_NOTHING; /* whatever was asked for was meant for that scene */
    } else if (outcome == SCAN_ADOPTED && workshop->world &&
               !content_id_equal(workshop->world_scene, workshop->scan.current->id)) {
        if (workshop->wish == WANT_NOTHING) {
            workshop->draft.layout = workshop->world_layout;
            workshop->are_markers_automatic |= was_bare;
            keep(workshop, workshop->world_bytes);
        }
        drop_world(workshop);
        workshop->wish = WANT_AFRESH;
    }
    return outcome != SCAN_WAITING;
}

static void start_build(workshop *workshop) {
    bool is_preview = workshop->wish == WANT_PREVIEW;
    workshop->wish = WANT_NOTHING;
    /* Removing the last marker is not a request for automatic ones. */
    if (is_preview && workshop->draft.layout.marker_count == 0) {
        workshop->draft.is_refused = false;
        return;
    }
    const scan *scan = workshop->scan.current;
    workshop->building = memory_new(1, sizeof *workshop->building);
    *workshop->building = (build_job){
        .job = {.lane = scan_lane(scan), .work = build, .destroy = destroy_build},
        .game = workshop->game,
        .scene = scan->whole,
        .kept = workshop->kept,
        .request = {.place = prepared_scene_retain(scan->prepared),
                    .layout = workshop->draft.layout,
                    .options = workshop->options,
                    .previous = is_preview ? workshop->world : NULL,
                    .previous_layout = workshop->world_layout},
    };
    workshop->kept = NULL;
    jobs_submit(workshop->scan.scans->jobs, &workshop->building->job);
}

/* A running build reads the scan and the world, so neither may change until it is done. */
static bool advance(workshop *workshop) {
    if (workshop->building) {
        if (!workshop->building->job.is_done) {
            return false;
        }
        finish_build(workshop);
    } else if (scan_slot_is_busy(&workshop->scan)) {
        return finish_loading(workshop);
    } else if (workshop->scan.current) {
        start_build(workshop);
    } else {
        scan_slot_offer(&workshop->scan, scans_open_floor(workshop->scan.scans));
    }
    return true;
}

void workshop_tick(workshop *workshop) {
    while (workshop_is_busy(workshop) && advance(workshop)) {
        workshop->revision++;
    }
}
