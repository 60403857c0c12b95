#include "server/spaces/scan.h"

#include "common/base/memory.h"
#include "proto/stored/scene_codec.h"

/* Takes the scene. */
static prepared_scene *prepare(scene scene, reason *why) {
    prepared_scene *prepared = prepared_scene_retain(memory_new(1, sizeof *prepared));
    prepared->scene = scene;
    prepared->planner = planner_create(&prepared->scene, why);
    if (!prepared->planner) {
        prepared_scene_release(prepared);
        return NULL;
    }
    prepared->broadest_gauge = planner_broadest_gauge(prepared->planner);
    return prepared;
}

prepared_scene *prepared_scene_create(const blob *whole, reason *why) {
    scene scene = {0};
    return scene_decode(whole->bytes.data, whole->bytes.size, &scene, why) ? prepare(scene, why) : NULL;
}

prepared_scene *prepared_scene_retain(prepared_scene *prepared) {
    if (prepared) {
        prepared->references++;
    }
    return prepared;
}

void prepared_scene_release(prepared_scene *prepared) {
    if (prepared && --prepared->references == 0) {
        planner_free(prepared->planner);
        scene_free(&prepared->scene);
        free(prepared);
    }
}

static void describe(scan *scan, const scene *scene) {
    scan->is_bare = scene->wall_count + scene->box_count + scene->mesh.triangle_count == 0;
    buffer outline = {0};
    scene_encode(scene, SCENE_WITHOUT_MESH, &outline);
    scan->outline = blob_create(&outline);
    reason_set(&scan->summary, "%.1f square metres, %u boxes and %u triangles",
               (double)scene_floor_area(scene), scene->box_count, scene->mesh.triangle_count);
}

static bool load(job *job) {
    scan *scan = (struct scan *)job;
    if (!scan->whole) {
        scan->whole = blob_create(&scan->unread);
    }
    if (!content_id_equal(scan->whole->id, scan->id)) {
        reason_set(&scan->summary, "its bytes are not those that were offered");
        return true;
    }
    scene scene = {0};
    if (!scene_decode(scan->whole->bytes.data, scan->whole->bytes.size, &scene, &scan->summary)) {
        return true;
    }
    job->proved_bulky = job->lane != LANE_BULKY && planner_scene_is_bulky(&scene);
    if (job->proved_bulky) {
        scene_free(&scene);
    } else if ((scan->prepared = prepare(scene, &scan->summary))) {
        describe(scan, &scan->prepared->scene);
    }
    return true;
}

static void destroy(job *job) {
    scan *scan = (struct scan *)job;
    prepared_scene_release(scan->prepared);
    blob_release(scan->whole);
    blob_release(scan->outline);
    buffer_free(&scan->unread);
    free(scan);
}

static scan *with_id(const scans *scans, content_id id) {
    scan *scan = scans->first;
    while (scan && !content_id_equal(scan->id, id)) {
        scan = scan->next;
    }
    return scan;
}

scan *scans_find(scans *scans, content_id id) {
    scan *scan = with_id(scans, id);
    if (scan) {
        scan->references++;
    }
    return scan;
}

scan *scans_add(scans *scans, content_id id, buffer *bytes) {
    scan *scan = scans_find(scans, id);
    if (scan) {
        buffer_free(bytes);
        return scan;
    }
    scan = memory_new(1, sizeof *scan);
    *scan = (struct scan){
        .loading = {.lane = job_lane_for_scan(bytes->size), .work = load, .destroy = destroy},
        .id = id,
        .size = bytes->size,
        .references = 1,
        .next = scans->first,
        .unread = *bytes,
    };
    *bytes = (buffer){0};
    scans->first = scan;
    jobs_submit(scans->jobs, &scan->loading);
    return scan;
}

scan *scans_add_refusal(scans *scans, const reason *why) {
    scan *scan = memory_new(1, sizeof *scan);
    *scan = (struct scan){.loading = {.destroy = destroy, .is_done = true},
                          .references = 1,
                          .next = scans->first,
                          .summary = *why};
    scans->first = scan;
    return scan;
}

scan *scans_add_scene(scans *scans, const scene *scene) {
    buffer bytes = {0};
    scene_encode(scene, SCENE_WHOLE, &bytes);
    return scans_add(scans, content_id_of(bytes.data, bytes.size), &bytes);
}

static content_id encode_open_floor(buffer *bytes) {
    static const vec2 corners[] = {{-3.0f, -2.5f}, {3.0f, -2.5f}, {3.0f, 2.5f}, {-3.0f, 2.5f}};
    scene scene = {.has_ceiling = true, .ceiling_y = 2.5f};
    scene_add_floor(&scene, 0.0f, corners, COUNT_OF(corners));
    scene_encode(&scene, SCENE_WHOLE, bytes);
    scene_free(&scene);
    return content_id_of(bytes->data, bytes->size);
}

scan *scans_open_floor(scans *scans) {
    buffer bytes = {0};
    content_id id = encode_open_floor(&bytes);
    return scans_add(scans, id, &bytes);
}

bool scan_is_known_bare(const scan *scan) {
    if (scan->loading.is_done) {
        return scan->is_bare;
    }
    buffer bytes = {0};
    bool is_open_floor = content_id_equal(encode_open_floor(&bytes), scan->id);
    buffer_free(&bytes);
    return is_open_floor;
}

static void unlink_scan(scans *scans, const scan *unwanted) {
    scan **place = &scans->first;
    while (*place != unwanted) {
        place = &(*place)->next;
    }
    *place = unwanted->next;
}

void scans_release(scans *scans, scan *scan) {
    if (scan && --scan->references == 0) {
        unlink_scan(scans, scan);
        job_abandon(&scan->loading);
    }
}

int scans_loading_count(const scans *scans) {
    int count = 0;
    for (const scan *scan = scans->first; scan; scan = scan->next) {
        count += !scan->loading.is_done;
    }
    return count;
}

bool scans_have_room_for(const scans *scans, content_id id, size_t size, reason *why) {
    size += scans->bytes_arriving;
    for (const scan *scan = scans->first; scan; scan = scan->next) {
        size += scan->size;
    }
    return size <= SCANS_MAX_BYTES || with_id(scans, id) ||
           refuse(why, "the server's scans would pass its limit of %d MB; close a room or delete a scene",
                  SCANS_MAX_BYTES / 1000000);
}

void scans_note_use(scans *scans, scan *scan, prepared_scene *prepared) {
    unlink_scan(scans, scan);
    scan->next = scans->first;
    scans->first = scan;
    scan->ticks_unused = 0;
    if (!scan->prepared) {
        scan->prepared = prepared_scene_retain(prepared);
    }
}

void scans_tick(scans *scans) {
    int rank = 0;
    int bulky_rank = 0;
    for (scan *scan = scans->first; scan; scan = scan->next) {
        if (!scan->loading.is_done || !scan->prepared) {
            continue;
        }
        scan->ticks_unused += scan->ticks_unused < SCAN_PREPARED_TICKS;
        bool is_stale = ++rank > SCANS_KEPT_PREPARED && scan->ticks_unused == SCAN_PREPARED_TICKS;
        if (is_stale || (scan_lane(scan) == LANE_BULKY && ++bulky_rank > SCANS_KEPT_BULKY)) {
            prepared_scene_release(scan->prepared);
            scan->prepared = NULL;
        }
    }
}
