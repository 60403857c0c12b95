/* A lap as the control points of a closed cubic B-spline, with what smoothing needs to know about each. */
#pragma once

#include "server/games/race/road/lap.h"

#define CONTROL_SPACING 0.12f

typedef struct {
    vec3 anchor; /* where the lap put it */
    float firmness;
    float tether;    /* 0 for a searched section; more for a short piece, to hold like a long one */
    float caution;   /* extra clearance, where the validator found too little */
    float turn, dip; /* its natural curvature: to the right, and upward */
    float length;    /* the natural distance to the next point */
    int section;
    bool on_grid;
} control_note;

typedef struct {
    track track;
    int count;
    control_note *notes;
    bool *held;
    const layout *layout;
} lap_spline;

/* Every section must be laid. False, with nothing to free, if the lap is too long to be a track. */
bool lap_spline_build(lap_spline *spline, const lap *lap, const layout *layout);
void lap_spline_free(lap_spline *spline);

/* Any index from -count to below twice the count, brought into the ring. */
static inline int lap_spline_index(const lap_spline *spline, int index) {
    return index < 0 ? index + spline->count : index >= spline->count ? index - spline->count : index;
}

static inline const track_point *lap_spline_point(const lap_spline *spline, int index) {
    return &spline->track.points[lap_spline_index(spline, index)];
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
} spline_sample;

spline_sample lap_spline_sample(const lap_spline *spline, int index, const basis *basis);

int lap_spline_nearest(const lap_spline *spline, vec3 point);
