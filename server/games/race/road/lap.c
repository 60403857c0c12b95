#include "server/games/race/road/lap.h"

#include <string.h>

#include "common/base/memory.h"

void lap_begin(lap *lap, const layout *layout) {
    lap->count = (int)layout->marker_count;
    for (int i = 0; i < lap->count; i++) {
        lap->sections[i] = (section){.start = layout->markers[i], .marker = i};
    }
}

void lap_clear(lap *lap) {
    for (int i = 0; i < lap->count; i++) {
        free(lap->sections[i].waypoints);
    }
    lap->count = 0;
}

void lap_copy(lap *to, const lap *from) {
    lap_clear(to);
    for (; to->count < from->count; to->count++) {
        section *copy = &to->sections[to->count];
        *copy = from->sections[to->count];
        copy->waypoints = memory_copy(copy->waypoints, copy->count, sizeof *copy->waypoints);
    }
}

int lap_index(const lap *lap, int index) {
    return (index + lap->count) % lap->count;
}

const section *lap_section(const lap *lap, int index) {
    return &lap->sections[lap_index(lap, index)];
}

int lap_count_of(const lap *lap, section_kind kind) {
    int count = 0;
    for (int i = 0; i < lap->count; i++) {
        count += lap->sections[i].kind == kind;
    }
    return count;
}

void lap_split(lap *lap, int index, vec3 at) {
    section *after = &lap->sections[index + 1];
    memmove(after + 1, after, (size_t)(lap->count++ - index - 1) * sizeof *after);
    *after = (section){.start = at, .marker = NO_MARKER};
    lap->sections[index].bearings = (bearings){0};
}

void lap_lay(lap *lap, int index, section_kind kind, const waypoint *line, uint32_t count) {
    section *section = &lap->sections[index];
    free(section->waypoints);
    section->kind = kind;
    section->is_reviewed = false;
    section->count = count - 1;
    section->waypoints = memory_copy(line, section->count, sizeof *line);
    section->firmness = kind == SECTION_SEARCHED ? 0.0f : 1.0f;
    section->entry = pose_along(line[0].point.position, line[1].point.position);
    section->exit = pose_along(line[count - 2].point.position, line[count - 1].point.position);
    section->entry.position = section->start;
    section->exit.position = lap_section(lap, index + 1)->start;
}

void lap_lift(lap *lap, int index) {
    section *section = &lap->sections[lap_index(lap, index)];
    free(section->waypoints);
    section->waypoints = NULL;
    section->count = 0;
    section->kind = SECTION_SEARCHED;
}

void lap_tidy(lap *lap) {
    int count = 1;
    for (int i = 1; i < lap->count; i++) {
        const section *next = &lap->sections[i];
        if (next->marker == NO_MARKER && next->kind == SECTION_SEARCHED &&
            lap->sections[count - 1].kind == SECTION_SEARCHED) {
            lap_lift(lap, i);
            lap_lift(lap, count - 1);
            lap->sections[count - 1].bearings = (bearings){0};
        } else {
            lap->sections[count++] = *next;
        }
    }
    lap->count = count;
}

vec3 lap_position(const lap *lap, int index, uint32_t waypoint) {
    const section *section = &lap->sections[index];
    return waypoint < section->count ? section->waypoints[waypoint].point.position
                                     : lap_section(lap, index + 1)->start;
}

float lap_section_length(const lap *lap, int index) {
    float length = 0.0f;
    for (uint32_t i = 0; i < lap->sections[index].count; i++) {
        length += vec3_distance(lap_position(lap, index, i), lap_position(lap, index, i + 1));
    }
    return length;
}
