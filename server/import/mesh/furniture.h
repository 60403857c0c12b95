/* Boxes for what stands in a mesh's room, since plans and spectators are shown no mesh. They keep within what
 * they stand for rather than enclose it: the mesh is still there for a track to avoid. */
#pragma once

#include "server/import/mesh/columns.h"

/* `levels` has the floor of each cell, or NO_LEVEL outside the room. */
void furniture_find(const columns *columns, const int8_t *levels, scene *room);
