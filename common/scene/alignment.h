/* Putting headsets in one frame with no internet. Each has an origin of its own, but all know which way is
 * up, so touching two marked points gives the turn and the shift between frames. A third point checks the
 * result. */
#pragma once

#include "common/scene/scene.h"

enum { MARK_COUNT = 3 };

/* In the scene's frame. */
typedef struct {
    vec3 points[MARK_COUNT];
} marks;

/* From one frame to another: a turn about +Y, in the sense of a box's yaw, and then a shift. Zeroed, it is
 * none. */
typedef struct {
    float yaw;
    vec3 shift;
} alignment;

/* Whether they are spread well enough to align by. */
bool marks_check(const marks *marks, reason *why);

/* From the frame that the first two marks were touched in, to the scene's. */
bool alignment_solve(const marks *marks, vec3 first, vec3 second, alignment *to_scene, reason *why);

/* Whether a touch of the third mark lands on it. */
bool alignment_confirm(const marks *marks, alignment to_scene, vec3 third, reason *why);

/* For marks that were picked on a scan, which a phone measures only to a percent or two: the best fit of the
 * first two touches, or of all three. Headsets that touch the same places still agree with each other. */
bool alignment_fit(const marks *marks, const vec3 *touches, int count, alignment *to_scene, reason *why);

vec3 alignment_apply(alignment alignment, vec3 point);

/* Moves all of a scene, such as a later scan, into the other frame. */
void alignment_move_scene(alignment alignment, scene *scene);
