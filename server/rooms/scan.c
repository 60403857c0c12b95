#include "server/rooms/scan.h"

#include "common/base/memory.h"
#include "proto/scene_codec.h"

static bool load(job *job) {
    scan *scan = (struct scan *)job;
    scan->whole = blob_create(&scan->unread);
    const buffer *bytes = &scan->whole->bytes;
    if (!content_id_equal(scan->whole->id, scan->id)) {
        reason_set(&scan->why, "its bytes are not those that were offered");
    } else if (scene_decode(bytes->data, bytes->size, &scan->scene, &scan->why)) {
        buffer outline = {0};
        scene_encode(&scan->scene, SCENE_WITHOUT_MESH, &outline);
        scan->outline = blob_create(&outline);
        scan->planner = planner_create(&scan->scene, &scan->why);
    }
    return true;
}

static void destroy(job *job) {
    scan *scan = (struct scan *)job;
    if (scan->planner) {
        planner_free(scan->planner);
    }
    scene_free(&scan->scene);
    blob_release(scan->whole);
    blob_release(scan->outline);
    free(scan);
}

scan *scans_find(scans *scans, content_id id) {
    for (scan *scan = scans->first; scan; scan = scan->next) {
        if (content_id_equal(scan->id, id)) {
            scan->references++;
            return scan;
        }
    }
    return NULL;
}

scan *scans_add(scans *scans, content_id id, buffer *bytes) {
    scan *scan = scans_find(scans, id);
    if (scan) {
        buffer_free(bytes);
        return scan;
    }
    scan = memory_new(1, sizeof *scan);
    *scan = (struct scan){
        .loading = {.lane = LANE_PLANNING, .work = load, .destroy = destroy},
        .id = id,
        .references = 1,
        .next = scans->first,
        .unread = *bytes,
    };
    *bytes = (buffer){0};
    scans->first = scan;
    jobs_submit(scans->jobs, &scan->loading);
    return scan;
}

scan *scans_add_scene(scans *scans, const scene *scene) {
    buffer bytes = {0};
    scene_encode(scene, SCENE_WHOLE, &bytes);
    return scans_add(scans, content_id_of(bytes.data, bytes.size), &bytes);
}

scan *scans_open_floor(scans *scans) {
    static const vec2 corners[] = {{-3.0f, -2.5f}, {3.0f, -2.5f}, {3.0f, 2.5f}, {-3.0f, 2.5f}};
    scene scene = {.has_ceiling = true, .ceiling_y = 2.5f};
    scene_add_floor(&scene, 0.0f, corners, COUNT_OF(corners));
    scan *scan = scans_add_scene(scans, &scene);
    scan->is_stand_in = true;
    scene_free(&scene);
    return scan;
}

void scans_release(scans *scans, scan *scan) {
    if (!scan || --scan->references > 0) {
        return;
    }
    struct scan **place = &scans->first;
    while (*place != scan) {
        place = &(*place)->next;
    }
    *place = scan->next;
    job_release(&scan->loading);
}

int scans_loading_count(const scans *scans) {
    int count = 0;
    for (const scan *scan = scans->first; scan; scan = scan->next) {
        count += !scan->loading.is_done;
    }
    return count;
}
