#include "server/games/race/smoothing/lap_spline.h"

#include <string.h>

#include "common/base/memory.h"

enum { LOOSE_POINTS = 4 }; /* of a kept section, beside one that has changed */

static uint32_t points_for(const lap *lap, int index) {
    const section *section = &lap->sections[index];
    float spacings = lap_section_length(lap, index) / DRAFT_SPACING;
    /* Resampling cuts corners, so a section that was a track keeps its points while they are spaced well. */
    bool fits = fabsf(spacings - (float)section->count) < 0.2f * spacings;
    if (section->kind == SECTION_KEPT || (section->kind == SECTION_BENT && fits)) {
        return section->count;
    }
    return (uint32_t)int_max((int)lrintf(spacings), 3);
}

static float tether_of(const section *section) {
    const float points_in_a_long_piece = 14.0f;
    return section->kind == SECTION_PIECE ? float_max(points_in_a_long_piece / (float)section->count, 1.0f)
                                          : section->firmness;
}

static void add_point(draft *draft, const lap *lap, int index, waypoint waypoint) {
    bool is_first = draft->count == 0 || draft->notes[draft->count - 1].section != index;
    bool ends_grid = is_first && lap_section(lap, index - 1)->kind == SECTION_GRID;
    draft->track.points[draft->count] = waypoint.point;
    draft->notes[draft->count++] = (draft_note){
        .anchor = waypoint.point.position,
        .firmness = lap->sections[index].firmness,
        .tether = tether_of(&lap->sections[index]),
        .section = index,
        .on_grid = waypoint.on_grid || ends_grid,
    };
}

static void add_resampled(draft *draft, const lap *lap, int index, uint32_t count) {
    const section *section = &lap->sections[index];
    float spacing = lap_section_length(lap, index) / (float)count;
    float along = 0.0f; /* from waypoint `from` */
    uint32_t from = 0;
    for (uint32_t i = 0; i < count; i++) {
        float chord = vec3_distance(lap_position(lap, index, from), lap_position(lap, index, from + 1));
        while (along > chord && from + 1 < section->count) {
            along -= chord;
            from++;
            chord = vec3_distance(lap_position(lap, index, from), lap_position(lap, index, from + 1));
        }
        waypoint added = section->waypoints[from];
        added.point.position = vec3_lerp(added.point.position, lap_position(lap, index, from + 1),
                                         along / float_max(chord, 1e-6f));
        add_point(draft, lap, index, added);
        along += spacing;
    }
}

static void add_section(draft *draft, const lap *lap, int index) {
    const section *section = &lap->sections[index];
    if (section->marker != NO_MARKER) {
        draft->track.gates[draft->track.gate_count++] = (uint32_t)draft->count;
    }
    uint32_t count = points_for(lap, index);
    if (count != section->count || (section->kind != SECTION_KEPT && section->kind != SECTION_BENT)) {
        add_resampled(draft, lap, index, count);
        return;
    }
    uint32_t loose_first = lap_section(lap, index - 1)->kind == SECTION_KEPT ? 0 : LOOSE_POINTS;
    uint32_t loose_last = lap_section(lap, index + 1)->kind == SECTION_KEPT ? 0 : LOOSE_POINTS - 1;
    for (uint32_t i = 0; i < count; i++) {
        draft->held[draft->count] =
            section->kind == SECTION_KEPT && i >= loose_first && i + loose_last < count;
        add_point(draft, lap, index, section->waypoints[i]);
    }
}

static void note_natural_shape(draft *draft) {
    for (int i = 0; i < draft->count; i++) {
        draft_note *note = &draft->notes[i];
        const draft_note *before = &draft->notes[draft_index(draft, i - 1)];
        knot at = draft_knot(draft, i, &at_point);
        /* A kink where a piece meets a searched section is no part of its shape. */
        float firmness = note->on_grid ? 0.0f : float_min(note->firmness, before->firmness);
        note->turn = firmness * at.turn;
        note->dip = firmness * at.dip;
        note->length = float_clamp(vec3_distance(note->anchor, draft_point(draft, i + 1)->position),
                                   0.7f * DRAFT_SPACING, 1.3f * DRAFT_SPACING);
    }
}

bool draft_build(draft *draft, const lap *lap, const layout *layout) {
    memset(draft, 0, sizeof *draft);
    uint32_t count = 0;
    for (int i = 0; i < lap->count; i++) {
        count += points_for(lap, i);
    }
    if (count > TRACK_MAX_POINTS || (float)count * DRAFT_SPACING > TRACK_MAX_LENGTH) {
        return false;
    }
    draft->layout = layout;
    draft->track.point_count = count;
    draft->track.points = memory_new(count, sizeof *draft->track.points);
    draft->notes = memory_new(count, sizeof *draft->notes);
    draft->held = memory_new(count, sizeof *draft->held);
    for (int i = 0; i < lap->count; i++) {
        add_section(draft, lap, i);
    }
    note_natural_shape(draft);
    return true;
}

void draft_free(draft *draft) {
    track_free(&draft->track);
    free(draft->notes);
    free(draft->held);
    memset(draft, 0, sizeof *draft);
}

const basis at_point = {{1.0f / 6, 4.0f / 6, 1.0f / 6}, {-0.5f, 0.0f, 0.5f}, {1.0f, -2.0f, 1.0f}, 3};
const basis between_points = {{1.0f / 48, 23.0f / 48, 23.0f / 48, 1.0f / 48},
                              {-0.125f, -0.625f, 0.625f, 0.125f},
                              {0.5f, -0.5f, -0.5f, 0.5f},
                              4};

knot draft_knot(const draft *draft, int index, const basis *basis) {
    vec3 origin = draft_point(draft, index)->position;
    knot at = {.basis = basis, .first = index - 1, .position = origin};
    vec3 velocity = {0};
    for (int i = 0; i < basis->count; i++) {
        vec3 offset = vec3_sub(draft_point(draft, at.first + i)->position, origin);
        at.position = vec3_add_scaled(at.position, basis->position[i], offset);
        velocity = vec3_add_scaled(velocity, basis->velocity[i], offset);
        at.bend = vec3_add_scaled(at.bend, basis->bend[i], offset);
    }
    at.speed = float_max(vec3_length(velocity), DRAFT_SPACING / 10);
    at.forward = vec3_scale(velocity, 1 / at.speed);
    at.right = vec3_unit(vec3_cross(velocity, VEC3_UP));
    at.up = vec3_cross(at.right, at.forward);
    at.turn = vec3_dot(at.bend, at.right) / (at.speed * at.speed);
    at.dip = vec3_dot(at.bend, at.up) / (at.speed * at.speed);
    return at;
}

int draft_nearest(const draft *draft, vec3 point) {
    int nearest = 0;
    for (int i = 1; i < draft->count; i++) {
        if (vec3_distance(draft_point(draft, i)->position, point) <
            vec3_distance(draft_point(draft, nearest)->position, point)) {
            nearest = i;
        }
    }
    return nearest;
}
