#include "server/spaces/zoning.h"

#include "common/base/memory.h"
#include "common/scene/scene_check.h"
#include "proto/stored/scene_codec.h"

void zoning_apply(scene *target, const scene *zones) {
    scene_free(&(scene){.keep_outs = target->keep_outs, .keep_out_count = target->keep_out_count});
    target->keep_outs = NULL;
    target->keep_out_count = 0;
    for (uint32_t i = 0; i < zones->keep_out_count; i++) {
        const scene_keep_out *zone = &zones->keep_outs[i];
        scene_add_keep_out(target, zone->label, zone->outline.points, zone->outline.count);
    }
}

/* A scan that would be over a limit with the zones is left with no bytes, and so is refused. */
static bool add_zones(job *job) {
    zoning_job *zoning = (zoning_job *)job;
    scene scene = {0};
    reason why;
    if (scene_decode(zoning->whole->bytes.data, zoning->whole->bytes.size, &scene, &why)) {
        zoning_apply(&scene, &zoning->zones);
        if (scene_check(&scene, &why)) {
            scene_encode(&scene, SCENE_WHOLE, &zoning->bytes);
        }
    }
    zoning->id = content_id_of(zoning->bytes.data, zoning->bytes.size);
    scene_free(&scene);
    return true;
}

static void destroy(job *job) {
    zoning_job *zoning = (zoning_job *)job;
    blob_release(zoning->whole);
    scene_free(&zoning->zones);
    buffer_free(&zoning->bytes);
    free(zoning);
}

zoning_job *zoning_start(jobs *jobs, blob *whole, const scene *zones) {
    zoning_job *zoning = memory_new(1, sizeof *zoning);
    zoning->job = (job){.lane = job_lane_for_scan(whole->bytes.size), .work = add_zones, .destroy = destroy};
    zoning->whole = blob_retain(whole);
    zoning_apply(&zoning->zones, zones);
    jobs_submit(jobs, &zoning->job);
    return zoning;
}
