/* The product's version. Formats, the protocol and each game's rules have their own: docs/architecture.md. */
#pragma once

#define CHICANE_VERSION "0.1.0"
