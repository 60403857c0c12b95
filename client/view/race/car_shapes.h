/* What each class of car looks like. A shape is one unit long and half a unit wide, faces -z, and is
 * stretched to the size that the car collides as. White parts take the seat's colour. */
#pragma once

#include "client/view/draw/mesh.h"
#include "common/games/race/classes.h"

#define CAR_SHAPE_WIDTH 0.5f

typedef struct {
    void (*add_body)(mesh *body);
    float wheel_radius, tyre_half_width;
    vec2 hub;         /* x to the middle of a tyre, and y along the car, each way from its middle */
    vec3 brake_light; /* the right one */
    float suspension; /* how far the body leans, in multiples of a coupe's */
} car_shape;

const car_shape *car_shape_of(race_class car_class);

void car_shape_add_wheel(const car_shape *shape, mesh *wheel);
