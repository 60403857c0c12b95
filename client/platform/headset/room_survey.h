/* A runtime's planes, volumes and meshes as a scene in tracking space, and how the app is told of it. */
#pragma once

#include "client/app/io/app_input.h"
#include "common/import/surfaces.h"

#define NOTICE_ROOM_INCOMPLETE \
    "Part of the room's scan could not be read. If the track runs into something, scan the room again."
#define NOTICE_ROOM_UNUSABLE "The headset's scans do not show the room that you are in. Scan the room again."
#define NOTICE_NO_CAPTURE \
    "The scan did not start. Scan the room from the headset's settings, under Space Setup."

/* Zeroed, it is empty. */
typedef struct {
    scene room, rough;
} room_survey;

/* A plane in its own XY, by its outline, the rectangle around it, or both. */
typedef struct {
    surface_kind kind;
    const char *label;
    const vec2 *outline;
    uint32_t outline_count;
    bool has_bounds;
    vec2 low, high;
} surveyed_plane;

/* Each takes points in the frame of `place`. A label is Meta's, such as TABLE. */
void room_survey_add_plane(room_survey *survey, rigid place, const surveyed_plane *plane);
void room_survey_add_volume(room_survey *survey, rigid place, const char *label, vec3 low, vec3 high);
void room_survey_add_mesh(room_survey *survey, rigid place, const scene_mesh *mesh);

/* Gives up the scene, which has not been checked, and leaves the survey empty. */
scene room_survey_finish(room_survey *survey);

/* A scene is in tracking space, so it is read again whenever that may have moved: after a recentring, and
 * after a gap in tracking, in which the headset may have found its place anew. */
bool room_may_have_moved(const headset_input *input, bool has_been_read);

/* Once a frame. `room` counts only when it is ready, and then lasts until the state changes. */
void room_report(scan_input *scan, scan_state state, const scene *room);
