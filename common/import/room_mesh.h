/* MRUK's `roomMeshMETA`: a room's floors, walls and ceilings as labelled faces over shared vertices. */
#pragma once

#include "common/import/survey.h"

void room_mesh_read(survey *survey, const cJSON *mesh, const pose *pose);
