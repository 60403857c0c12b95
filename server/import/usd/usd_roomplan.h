/* RoomPlan's USDZ holds what its JSON does, as shapes that are named Wall0, Door0, Table1 and so on. */
#pragma once

#include "server/import/usd/usd_stage.h"

bool usd_is_roomplan(const usd_stage *stage);

/* Appends the same room as RoomPlan's JSON, so that one importer knows of storeys and doorways. */
void usd_write_roomplan(const usd_stage *stage, buffer *text);

/* For any other stage: all its shapes as one mesh. The caller frees the two lists. */
scene_mesh usd_merge_shapes(const usd_stage *stage);
