/* The alignment's anchor through WebXR, with its record in the browser's storage. */
#pragma once

#include "client/platform/headset/anchor_keeper.h"

anchor_driver webxr_anchor_driver(void);
