/* A prim's transform: the operations that its xformOpOrder names, from the outermost in. */
#pragma once

#include "common/import/pose.h"
#include "server/import/usd/usda_tokens.h"

/* For an operation such as "xformOp:rotateXYZ:pivot" and its value. False if it is unknown, or has the wrong
 * count of numbers. */
bool usd_transform_read(token operation, token value, pose *transform);
