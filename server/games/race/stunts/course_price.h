/* What an order of sites would cost as a course, in metres of detour. */
#pragma once

#include "server/games/race/stunts/course.h"

#define TOUCHING_COST 50.0f /* of two sites that cannot both be built */

enum { COURSE_MAX_PLACES = COURSE_MAX_STUNTS + 1 };

/* What is known of the link from one site to another. Each is its cost plus 1, or 0 until it is asked for. */
typedef struct {
    float turning, setting;
} link_costs;

typedef struct {
    plan_context *context;
    site_pool pool;
    float prices[POOL_MAX_SITES]; /* each site's cost, with this choice's whims */
    link_costs *links;            /* from each site to each; zeroed at first */
    float usual_link, least_lap;
    int places; /* the grid's is the first */
} course_pricer;

typedef struct {
    int sites[COURSE_MAX_PLACES];
    float cost;
} course_order;

float course_price(const course_pricer *pricer, const course_order *order);

/* The part of that which depends on one place. It stops counting once it reaches `limit`. */
float course_price_place(const course_pricer *pricer, const course_order *order, int place, float limit);

/* Of what its parts hide of each other from the players. It is slow, and no part of course_price. */
float course_price_view(const course_pricer *pricer, const course_order *order);
