/* How far a headset's scan can be trusted. */
#pragma once

#define SCAN_SURFACE_NOISE 0.07f /* scanned mesh this close above a floor or a table top is that surface */
