/* What the page's script is told, as JSON. page/watch/report.d.ts lists the fields. */
#pragma once

#include "client/platform/web/spectator.h"

/* The words of each game that this build can show, by its name. */
void report_games(buffer *json);

/* Straight after spectator_look, since more news from the server may free what the view input points to. */
void report_spectator(const spectator *spectator, buffer *json);
