/* One storey of a mesh as a scene: its floors, walls, ceiling and furniture. */
#pragma once

#include "server/import/mesh/storeys.h"

/* False, leaving the scene empty, if no floor of a room's size has walls around it. It adds no mesh. */
bool storey_room_find(const surfels *surfels, const grid *grid, storey storey, scene *room);
