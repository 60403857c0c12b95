/* An automatic stunt track begins with its stunts. A course is a starting grid and some stunts, in an order
 * in which the road can flow from each to the next. Its checkpoints follow from them. */
#pragma once

#include "server/games/race/stunts/site_pool.h"

enum { COURSE_MAX_STUNTS = 7 };

typedef struct {
    piece grid;
    piece stunts[COURSE_MAX_STUNTS];
    int stunt_count;
} course;

/* Differently at each call, since the sites that it takes become dearer. It replaces the layout's markers
 * with its own. `ambition`, from 0 to 1, scales how many stunts it has. False, with the layout as it was, if
 * it finds none. */
bool course_choose(plan_context *context, site_pool *pool, float ambition, layout *layout, course *course);

/* In a lap that has just begun from that layout. */
void course_lay(plan_context *context, const course *course);
