#include "tests/support/test_planner.h"

#include "common/base/memory.h"
#include "tests/support/check.h"

test_planner *test_planner_create(scene scene) {
    test_planner *room = memory_new(1, sizeof *room);
    reason why;
    room->scene = scene;
    room->planner = planner_create(&room->scene, &why);
    require(room->planner, "%s", why.text);
    return room;
}

void test_planner_free(test_planner *room) {
    planner_free(room->planner);
    scene_free(&room->scene);
    free(room);
}

plan must_plan(const test_planner *room, layout layout, const plan *previous) {
    plan made;
    layout_refusal refusal;
    require(
        planner_plan(room->planner, &(plan_request){layout, previous, .gauge = room->gauge}, &made, &refusal),
        "seed %u: %s", layout.seed, refusal.why.text);
    const char *broken =
        judge_scaled_track(&room->scene, gauge_scale(room->gauge), &made.layout, &made.track);
    require(!broken, "seed %u: the track is invalid: %s", layout.seed, broken);
    return made;
}

layout_refusal must_refuse(const test_planner *room, layout layout) {
    plan made;
    layout_refusal refusal;
    require(!planner_plan(room->planner, &(plan_request){.layout = layout, .gauge = room->gauge}, &made,
                          &refusal),
            "it made a track");
    return refusal;
}

layout ring_layout(void) {
    return (layout){
        .markers = {{3, 0.015f, 0.8f},
                    {5.2f, 0.015f, 1.6f},
                    {4.6f, 0.015f, 4},
                    {1.6f, 0.015f, 4.2f},
                    {0.8f, 0.015f, 1.6f}},
        .marker_count = 5,
    };
}
