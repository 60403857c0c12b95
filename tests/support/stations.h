/* Paired stations in the simulated arcade. */
#pragma once

#include "server/venue/front_desk/bookings.h"
#include "server/venue/front_desk/pairing.h"
#include "server/venue/front_desk/stations.h"
#include "tests/support/arcade.h"

/* Connects with the key made from `number` and no join key, and runs until the desk has spoken. */
guest *arcade_switch_on(arcade *arcade, uint8_t number, station_report report);

/* The same for a new one, approved under that name. */
guest *arcade_pair(arcade *arcade, uint8_t number, const char *name, station_report report);

station *arcade_station(const arcade *arcade, const char *name);

#define A_SCREEN ((station_report){.is_screen = true})
#define A_WORN_HEADSET ((station_report){.is_worn = true, .battery = 80})
