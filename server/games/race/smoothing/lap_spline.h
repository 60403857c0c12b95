/* A lap as control points, with what smoothing needs to know about each. */
#pragma once

#include "server/games/race/road/lap.h"

#define DRAFT_SPACING 0.12f

typedef struct {
    vec3 anchor; /* where the lap put it */
    float firmness;
    float tether;    /* 0 for a searched section; more for a short piece, to hold like a long one */
    float caution;   /* extra clearance, where the validator found too little */
    float turn, dip; /* its natural curvature: to the right, and upward */
    float length;    /* the natural distance to the next point */
    int section;
    bool on_grid;
} draft_note;

typedef struct {
    track track;
    int count;
    draft_note *notes;
    bool *held;
    const layout *layout;
} draft;

/* Every section must be laid. False, with nothing to free, if the lap is too long to be a track. */
bool draft_build(draft *draft, const lap *lap, const layout *layout);
void draft_free(draft *draft);

/* Any index from -count to below twice the count, brought into the ring. */
static inline int draft_index(const draft *draft, int index) {
    return index < 0 ? index + draft->count : index >= draft->count ? index - draft->count : index;
}

static inline const track_point *draft_point(const draft *draft, int index) {
    return &draft->track.points[draft_index(draft, index)];
}

/* A place on the spline, as weights of four control points: from the one before the place to the second
 * after. */
typedef struct {
    float position[4], velocity[4], bend[4];
    int count; /* of weights that are not zero */
} basis;

extern const basis at_point, between_points;

/* The spline's shape at such a place. */
typedef struct {
    const basis *basis;
    int first;
    vec3 position;
    vec3 forward, right, up; /* unbanked */
    vec3 bend;               /* the second derivative */
    float speed;             /* metres for each control point */
    float turn, dip;
} knot;

knot draft_knot(const draft *draft, int index, const basis *basis);

int draft_nearest(const draft *draft, vec3 point);
