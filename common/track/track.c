#include "common/track/track.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/scene/scene.h"

#define NARROWEST 0.06f
#define WIDEST 2.0f
#define SHORTEST_LAP 1.0f

/* Adding zero turns -0 into 0, which is all that the wire can say. */
static float snap(float value, float steps) {
    return floorf(value * steps + 0.5f) / steps + 0.0f;
}

void track_snap(track *track) {
    for (uint32_t i = 0; i < track->point_count; i++) {
        track_point *point = &track->points[i];
        point->position.x = snap(point->position.x, TRACK_STEPS_PER_METRE);
        point->position.y = snap(point->position.y, TRACK_STEPS_PER_METRE);
        point->position.z = snap(point->position.z, TRACK_STEPS_PER_METRE);
        point->width = snap(point->width, TRACK_STEPS_PER_UNIT);
        point->bank = snap(point->bank, TRACK_STEPS_PER_UNIT);
    }
}

static bool point_is_sound(const track_point *point) {
    return vec3_length(point->position) <= 2 * SCENE_MAX_REACH && point->width >= NARROWEST &&
           point->width <= WIDEST && fabsf(point->bank) <= PI / 2;
}

static bool gates_are_sound(const track *track) {
    bool sound = track->gate_count >= 1 && track->gate_count <= LAYOUT_MAX_MARKERS && track->gates[0] == 0;
    for (uint32_t i = 1; sound && i < track->gate_count; i++) {
        sound = track->gates[i] > track->gates[i - 1] && track->gates[i] < track->point_count;
    }
    return sound && track->start_point < track->point_count;
}

bool track_is_sound(const track *track) {
    uint32_t count = track->point_count;
    if (count < TRACK_MIN_POINTS || count > TRACK_MAX_POINTS || !gates_are_sound(track)) {
        return false;
    }
    float length = 0.0f;
    for (uint32_t i = 0; i < count; i++) {
        if (!point_is_sound(&track->points[i])) {
            return false;
        }
        length += vec3_distance(track->points[i].position, track->points[(i + 1) % count].position);
    }
    return length >= SHORTEST_LAP && length <= TRACK_MAX_LENGTH;
}

track track_copy(const track *original) {
    track copy = *original;
    copy.points = memory_copy(original->points, original->point_count, sizeof *original->points);
    return copy;
}

void track_free(track *track) {
    free(track->points);
    memset(track, 0, sizeof *track);
}
