/* Headsets and the physical spaces that they stand in. A station is a headset; its bay is the space, with one
 * frame, one set of alignment marks and one current scan, which all of the bay's rooms share. */
#pragma once

#include "common/scene/alignment.h"
#include "proto/status.h"

#define DEFAULT_BAY "main"

enum { BATTERY_UNKNOWN = 101 };

/* From a headset, whenever any of it changes. */
typedef struct {
    char bay[NAME_SIZE];
    content_id aligned_to; /* the frame, or none */
    bool is_worn;
    uint32_t battery; /* per cent, or BATTERY_UNKNOWN */
} station_report;

/* What defines a bay's frame. */
typedef struct {
    marks marks;
    uint8_t anchor_group[16]; /* the UUID under which an anchor at the frame's origin is shared; or zeros */
} bay_frame;

typedef struct {
    char name[NAME_SIZE];
    content_id frame_id; /* none until the bay has marks */
    bay_frame frame;
    content_id scene;
    bool is_busy;    /* a scan is on its way */
    bool is_refused; /* the last one was */
    reason why;
} bay_status;

/* It follows from the marks alone, so sharing an anchor later unaligns nobody. */
content_id bay_frame_id(const bay_frame *frame);

void wire_station_report(wire *wire, station_report *report);
void wire_bay_frame(wire *wire, bay_frame *frame);
void wire_bay_status(wire *wire, bay_status *status);
