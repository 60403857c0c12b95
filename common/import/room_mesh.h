/* MRUK's `roomMeshMETA`: a room's floors, walls and ceilings as labelled faces over shared vertices. */
#pragma once

#include "common/import/scan_reader.h"

void room_mesh_read(scan_reader *reader, const cJSON *mesh, const pose *pose);
