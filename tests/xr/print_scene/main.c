/* Reads a scene as the server stores it, and prints it as a scene file. */
#include "common/import/import.h"
#include "common/import/scene_file.h"
#include "proto/stored/scene_codec.h"

int main(void) {
    buffer stored = {0};
    buffer text = {0};
    scene scene = {0};
    reason why;
    bool is_read = buffer_drain(&stored, stdin, IMPORT_MAX_SIZE, &why) &&
                   scene_decode(stored.data, stored.size, &scene, &why);
    if (is_read) {
        scene_file_write(&scene, &text);
        fputs(buffer_text(&text), stdout);
    } else {
        fprintf(stderr, "print_scene: %s\n", why.text);
    }
    scene_free(&scene);
    buffer_free(&text);
    buffer_free(&stored);
    return !is_read;
}
