#include "server/cli/json_output.h"

#include <stdio.h>

void json_output(cJSON *object) {
    buffer text = {0};
    json_write(object, &text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}
