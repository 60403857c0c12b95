#include "server/spaces/scan.h"

#include "common/base/memory.h"
#include "proto/stored/scene_codec.h"

static void describe(scan *scan, const scene *scene) {
    scan->is_bare = scene->wall_count + scene->box_count + scene->mesh.triangle_count == 0;
    buffer outline = {0};
    scene_encode(scene, SCENE_WITHOUT_MESH, &outline);
    scan->outline = blob_create(&outline);
    scan->lane = builders_find_bulky(scene) ? LANE_BULKY : job_lane_for_scan(scan->size);
    reason_set(&scan->summary, "%.1f square metres, %u boxes and %u triangles",
               (double)scene_floor_area(scene), scene->box_count, scene->mesh.triangle_count);
}

/* Even a scene that was just encoded is decoded again, since the codec rounds its mesh, and builds must see
 * what they will see after a restart. */
static void load(scan *scan) {
    scan->loaded = loaded_scene_create(scan->whole, NULL, &scan->summary);
    if (scan->loaded) {
        describe(scan, &scan->loaded->scene);
    }
}

static void load_upload(job *job) {
    scan *scan = (struct scan *)job;
    scan->whole = blob_create(&scan->unread);
    if (content_id_equal(scan->whole->id, scan->id)) {
        load(scan);
    } else {
        reason_set(&scan->summary, "its bytes are not those that were offered");
    }
}

static void unload(scan *scan) {
    loaded_scene_release(scan->loaded);
    scan->loaded = NULL;
}

static void destroy(job *job) {
    scan *scan = (struct scan *)job;
    unload(scan);
    blob_release(scan->whole);
    blob_release(scan->outline);
    buffer_free(&scan->unread);
    free(scan);
}

static scan *new_scan(content_id id, size_t size) {
    scan *scan = memory_new(1, sizeof *scan);
    *scan = (struct scan){
        .loading = {.destroy = destroy, .is_done = true}, .id = id, .size = size, .references = 1};
    return scan;
}

/* Takes the reference. */
static scan *load_now(blob *whole) {
    scan *scan = new_scan(whole->id, whole->bytes.size);
    scan->whole = whole;
    load(scan);
    return scan;
}

scan *scan_create(const scene *scene) {
    buffer bytes = {0};
    scene_encode(scene, SCENE_WHOLE, &bytes);
    return load_now(blob_create(&bytes));
}

scan *scan_create_stored(blob *whole) {
    return load_now(blob_retain(whole));
}

void scan_discard(scan *created) {
    destroy(&created->loading);
}

static scan *put_first(scans *scans, scan *scan) {
    scan->next = scans->first;
    return scans->first = scan;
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

scan *scans_keep(scans *scans, scan *created) {
    scan *twin = with_id(scans, created->id);
    if (!twin || !twin->loading.is_done || !twin->outline) {
        return put_first(scans, created);
    }
    scan_discard(created);
    twin->references++;
    return twin;
}

scan *scans_add_upload(scans *scans, content_id id, buffer *bytes) {
    scan *scan = scans_find(scans, id);
    if (scan) {
        buffer_free(bytes);
        return scan;
    }
    scan = put_first(scans, new_scan(id, bytes->size));
    scan->loading = (job){.lane = job_lane_for_scan(bytes->size), .work = load_upload, .destroy = destroy};
    scan->unread = *bytes;
    *bytes = (buffer){0};
    jobs_submit(scans->jobs, &scan->loading);
    return scan;
}

/* It is left unloaded, or a start would hold every scan's mesh at once. */
scan *scans_add_stored(scans *scans, blob *whole) {
    scan *scan = scans_find(scans, whole->id);
    if (!scan) {
        scan = put_first(scans, scan_create_stored(whole));
        unload(scan);
    }
    return scan;
}

scan *scans_add_refusal(scans *scans, const reason *why) {
    scan *scan = put_first(scans, new_scan((content_id){0}, 0));
    scan->summary = *why;
    return scan;
}

scan *scans_open_floor(scans *scans) {
    static const vec2 corners[] = {{-3.0f, -2.5f}, {3.0f, -2.5f}, {3.0f, 2.5f}, {-3.0f, 2.5f}};
    scene scene = {.has_ceiling = true, .ceiling_y = 2.5f};
    scene_add_floor(&scene, 0.0f, corners, COUNT_OF(corners));
    scan *floor = scans_keep(scans, scan_create(&scene));
    scene_free(&scene);
    return floor;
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

loaded_scene *scan_borrow_loaded(scan *scan, const blob *zones) {
    loaded_scene *loaded = scan->loaded;
    if (!loaded || content_id_equal(loaded->zones, blob_id(zones))) {
        return loaded_scene_retain(loaded);
    }
    if (!zones || loaded->references > 1) {
        return NULL;
    }
    loaded_scene_set_zones(loaded, zones);
    return loaded_scene_retain(loaded);
}

void scans_note_use(scans *scans, scan *scan, loaded_scene *loaded) {
    unlink_scan(scans, scan);
    put_first(scans, scan);
    scan->ticks_unused = 0;
    loaded_scene_retain(loaded);
    unload(scan);
    scan->loaded = loaded;
}

void scans_tick(scans *scans) {
    int rank = 0;
    int bulky_rank = 0;
    for (scan *scan = scans->first; scan; scan = scan->next) {
        if (!scan->loading.is_done || !scan->loaded) {
            continue;
        }
        scan->ticks_unused += scan->ticks_unused < SCAN_LOADED_TICKS;
        bool is_stale = ++rank > SCANS_KEPT_LOADED && scan->ticks_unused == SCAN_LOADED_TICKS;
        if (is_stale || (scan->lane == LANE_BULKY && ++bulky_rank > SCANS_KEPT_BULKY)) {
            unload(scan);
        }
    }
}
