#include "client/view/draw/font_files.h"

/* Strings, because a compiler reads one far more quickly than a list of numbers. */
const uint8_t *const font_files[FONT_FILE_COUNT] = {(const uint8_t *)
#include "build/generated/rounded_font.inc"
                                                        ,
                                                    (const uint8_t *)
#include "build/generated/fallback_font.inc"
};
