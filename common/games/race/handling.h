/* Everything about a race that can be tuned. It travels in the world, so a new tuning needs no new client.
 * A rate is in 1/s: what it governs closes about two thirds of a gap in 1/rate seconds. */
#pragma once

#include <stddef.h>

#include "common/base/reason.h"

typedef struct {
    float car_length, car_width;

    float top_speed; /* on the flat; the throttle asks for its share of this */
    float reverse_speed;
    float acceleration; /* the most that the motor gives */
    float motor_rate;   /* of closing on the speed asked for */
    float drag;         /* slows a coasting car, and holds a stopped one on a slope */
    float braking;      /* on top of the drag */
    float gravity;      /* along the surface; less than the Earth's, so that a steep ramp can be climbed */

    float throttle_rate, steering_rate; /* of the servos */
    float yaw_rate;                     /* of the body following the wheels */
    float turning_radius;               /* at full lock and a crawl */
    float pivot_speed;                  /* wheelspin turns a stopped car as though it rolled this fast */
    float weave_guard;    /* the share of steering lost for each m/s of crossing the road that way already */
    float grip;           /* the most sideways acceleration on a flat road */
    float oversteer;      /* how many times the grip full lock asks for at speed */
    float drift_recovery; /* rate at which a sliding car turns toward its path */
    float brake_slide;    /* the share of grip that full braking costs */

    float rail_bounce;   /* the share of an impact's speed that comes back */
    float rail_friction; /* speed lost along a rail, for each m/s of impact */
    float rail_guidance; /* rate at which a rail turns a car's nose along the road */
    float scrape_loss;   /* the share of top speed that a full scrape costs */
    float car_bounce;
    float car_inertia; /* against spinning, in multiples of a solid box's */

    float stuck_seconds;  /* of throttle without headway, before a rescue */
    float ghost_seconds;  /* at least, after a rescue or a return */
    float coast_seconds;  /* for which a dropped player's car still obstructs */
    float parked_seconds; /* and one that stands with its throttle released */
    float finish_seconds; /* the others have this long after the winner... */
    float finish_share;   /* ...and this share of the winner's time */
    float spare_seconds;  /* a race may last this long... */
    float slowest_pace;   /* ...and the time that its laps take at this speed */
} race_handling;

enum { RACE_HANDLING_FIELDS = sizeof(race_handling) / sizeof(float) };

race_handling race_default_handling(void);

/* The fields by number, in the order in which they travel. */
float *race_handling_field(race_handling *handling, size_t index);

/* Whether every field is within the range in which the simulation is safe. */
bool race_handling_check(const race_handling *handling, reason *why);
