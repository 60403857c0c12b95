/* The town's cars, vans and people: a few small meshes, each drawn for all its owners in one call. */
#pragma once

#include "client/view/city/blocks.h"
#include "client/view/draw/sheet.h"

#define VAN_HEIGHT 0.33f /* with its parcel, in tiles */

typedef enum { BODY_SALOON, BODY_HATCHBACK, BODY_PICKUP, BODY_TAXI, BODY_VAN, BODY_COUNT } vehicle_body;

typedef struct {
    mesh bodies[BODY_COUNT];
    mesh brake_lights, indicators[2]; /* left and right */
    mesh parcel, walker;
} vehicle_models;

typedef struct {
    mesh_instance at; /* its tint is the paint; see-through, it is a ghost */
    vehicle_body body;
    bool is_braking;
    city_turn signal;
} vehicle_look;

void vehicle_models_build(vehicle_models *models);
void vehicle_models_free(vehicle_models *models);

/* Its shadow goes on a sheet of LAYER_DECAL that all of them share. */
void vehicle_show(const vehicle_models *models, vehicle_look look, sheet shadows);
