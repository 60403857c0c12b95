/* The bay's scan as thin lines over the real room, with its marks, so that staff can see whether it lines up.
 */
#pragma once

#include "client/app/io/app_frame.h"

void draw_scan_outline(const app_frame *frame, const scene *scene, const marks *marks);
