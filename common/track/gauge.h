/* The sizes of road. Each is the standard one with every length in its rules scaled. */
#pragma once

typedef enum { GAUGE_STANDARD, GAUGE_NARROW, GAUGE_BROAD, GAUGE_COUNT } road_gauge;

static inline float gauge_scale(road_gauge gauge) {
    return gauge == GAUGE_NARROW ? 0.7f : gauge == GAUGE_BROAD ? 1.4f : 1.0f;
}
