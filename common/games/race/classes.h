/* The classes of car. All the cars in a race are of one class, on a road that is made for it. */
#pragma once

#include "common/games/race/handling.h"
#include "common/track/gauge.h"

/* From the smallest. These numbers travel on the wire and are stored. */
typedef enum { RACE_CLASS_KART, RACE_CLASS_COUPE, RACE_CLASS_TRUCK, RACE_CLASS_COUNT } race_class;

#define RACE_DEFAULT_CLASS RACE_CLASS_COUPE

extern const char *const race_class_names[RACE_CLASS_COUNT + 1]; /* ends with NULL */
extern const char *const race_class_labels[RACE_CLASS_COUNT];

road_gauge race_class_gauge(race_class car_class);
race_class race_class_for_gauge(road_gauge gauge);
race_handling race_class_handling(race_class car_class);

/* The nearest in size, so that a world stored with an older tuning still has a class. */
race_class race_class_of(const race_handling *handling);
