/* A cup's table: points, places and how ties are broken. No two guests ever share a place.
 *
 *     rounds    the final's order; then points; the most wins, seconds and so on; the latest round's place;
 *               that round's result; the order of entry
 *     bracket   how far they got; their score in the match that put them out; the order of entry
 *
 * A guest who raced alone is placed by comparing their result with those of the round's largest heat, and of
 * the others who raced alone. So one headset makes a time trial, and a missed start is no free win.
 *
 * A contested heat, such as a maze's, has no results that compare with those of a heat of another size. There
 * a lone run earns the largest heat's average, and in a tie or a split final the larger heat comes first. */
#pragma once

#include "server/venue/cups/rules/heat.h"

/* Fills in the place and points of every entry, and of every slot that is done. Call it after each change. */
void table_update(stored_cup *cup);
