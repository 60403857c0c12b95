#include "server/games/race/preview.h"

#include "common/base/memory.h"
#include "server/games/race/road/start_line.h"

#define LONGEST_DRAG 0.3f  /* between two previews; further is a jump */
#define BEND_REACH 1.6f    /* along the road */
#define RELAXING_DRAG 1.0f /* after being dragged this far, a section has lost most of its old shape */

/* The previous checkpoint that is nearest to a point, if it is within reach. */
static int32_t find_previous(const layout *previous, vec3 point, float reach) {
    int32_t found = NO_MARKER;
    for (uint32_t i = 0; i < previous->marker_count; i++) {
        if (vec3_distance(previous->markers[i], point) <= reach) {
            reach = vec3_distance(previous->markers[i], point);
            found = (int32_t)i;
        }
    }
    return found;
}

/* 1 at the end that moved, falling smoothly to 0. */
static float following(float distance, float reach) {
    float t = float_clamp(1.0f - distance / reach, 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

static void reuse_leg(lap *lap, int index, const track *track, uint32_t gate, vec3 start_drag,
                      vec3 end_drag) {
    uint32_t first = track->gates[gate];
    uint32_t count = (gate + 1 < track->gate_count ? track->gates[gate + 1] : track->point_count) - first + 1;
    bool has_grid = start_line_flaw(track, track->start_point) <= 1.0f;
    uint32_t grid_points = start_line_grid_points(track, track->start_point);
    float spacing = vec3_distance(track->points[first].position,
                                  track->points[(first + 1) % track->point_count].position);
    float reach = float_min(BEND_REACH / spacing, (float)(count - 1));
    waypoint *line = memory_new(count, sizeof *line);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t point = (first + i) % track->point_count;
        uint32_t to_line = (track->start_point + track->point_count - point) % track->point_count;
        line[i] = (waypoint){track->points[point], has_grid && to_line <= grid_points};
        vec3 *position = &line[i].point.position;
        *position = vec3_add_scaled(*position, following((float)i, reach), start_drag);
        *position = vec3_add_scaled(*position, following((float)(count - 1 - i), reach), end_drag);
    }
    float drag = vec3_length(start_drag) + vec3_length(end_drag);
    lap_lay(lap, index, drag > 0.0f ? SECTION_BENT : SECTION_KEPT, line, count);
    lap->sections[index].firmness = 1.0f - drag / RELAXING_DRAG;
    free(line);
}

int preview_reuse(lap *lap, const layout *layout, const plan *previous, bool may_bend) {
    const vec3 *old = previous->layout.markers;
    uint32_t old_count = previous->layout.marker_count;
    if (!track_is_sound(&previous->track) || previous->track.gate_count != old_count) {
        return 0;
    }
    int laid = 0;
    for (int i = 0; i < lap->count; i++) {
        vec3 start = layout->markers[i];
        vec3 end = layout->markers[lap_index(lap, i + 1)];
        int32_t from = find_previous(&previous->layout, start, may_bend ? LONGEST_DRAG : 0.0f);
        int32_t to = find_previous(&previous->layout, end, may_bend ? LONGEST_DRAG : 0.0f);
        if (from != NO_MARKER && to == (from + 1) % (int32_t)old_count) {
            reuse_leg(lap, i, &previous->track, (uint32_t)from, vec3_sub(start, old[from]),
                      vec3_sub(end, old[to]));
            laid++;
        }
    }
    return laid;
}
