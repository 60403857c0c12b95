/* Scans written inside tests. Their JSON has ' for ", which keeps it readable in C. */
#pragma once

#include "common/import/import.h"

/* The text with its quotes put right. The caller frees it. */
buffer scan_text(const char *text);

/* Appends bytes as a base64 string, in quotes. */
void scan_text_append_base64(buffer *text, const void *data, size_t size);

/* These fail the test unless the scan is accepted, or refused with `expected` in the reason. */
scene scan_text_import(const char *text);
scene scan_text_import_room(const char *text, uint32_t room, import_report *report);
void assert_scan_refused(const char *text, const char *expected);

/* A seeded, bumpy square of 2 * side * side triangles over a floor of 6 by 6 m, in the order of rows. */
scene scene_with_bumpy_mesh(uint32_t side);
