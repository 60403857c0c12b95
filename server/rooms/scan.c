#include "server/rooms/scan.h"

#include "common/base/memory.h"
#include "proto/scene_codec.h"

prepared_scene *prepared_scene_create(const blob *whole, reason *why) {
    prepared_scene *prepared = prepared_scene_retain(memory_new(1, sizeof *prepared));
    if (scene_decode(whole->bytes.data, whole->bytes.size, &prepared->scene, why)) {
        prepared->planner = planner_create(&prepared->scene, why);
    }
    if (!prepared->planner) {
        prepared_scene_release(prepared);
        return NULL;
    }
    prepared->broadest_gauge = planner_broadest_gauge(prepared->planner);
    return prepared;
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

static bool load(job *job) {
    scan *scan = (struct scan *)job;
    scan->whole = blob_create(&scan->unread);
    if (!content_id_equal(scan->whole->id, scan->id)) {
        reason_set(&scan->summary, "its bytes are not those that were offered");
        return true;
    }
    scan->prepared = prepared_scene_create(scan->whole, &scan->summary);
    if (scan->prepared) {
        const scene *scene = &scan->prepared->scene;
        scan->is_bare = scene->wall_count + scene->box_count + scene->mesh.triangle_count == 0;
        buffer outline = {0};
        scene_encode(scene, SCENE_WITHOUT_MESH, &outline);
        scan->outline = blob_create(&outline);
        reason_set(&scan->summary, "%.1f square metres, %u boxes and %u triangles",
                   (double)scene_floor_area(scene), scene->box_count, scene->mesh.triangle_count);
    }
    return true;
}

static void destroy(job *job) {
    scan *scan = (struct scan *)job;
    prepared_scene_release(scan->prepared);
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
        job_release(&scan->loading);
    }
}

int scans_loading_count(const scans *scans) {
    int count = 0;
    for (const scan *scan = scans->first; scan; scan = scan->next) {
        count += !scan->loading.is_done;
    }
    return count;
}

bool scans_have_room_for(const scans *scans, size_t size, reason *why) {
    for (const scan *scan = scans->first; scan; scan = scan->next) {
        size += scan->size;
    }
    return size <= SCANS_MAX_BYTES ||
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
    for (scan *scan = scans->first; scan; scan = scan->next) {
        if (!scan->loading.is_done || !scan->prepared) {
            continue;
        }
        scan->ticks_unused += scan->ticks_unused < SCAN_PREPARED_TICKS;
        if (++rank > SCANS_KEPT_PREPARED && scan->ticks_unused == SCAN_PREPARED_TICKS) {
            prepared_scene_release(scan->prepared);
            scan->prepared = NULL;
        }
    }
}
