#include "tests/fuzz/fuzz.h"

const fuzz_target *const fuzz_targets[] = {
    &packet_target, &room_target,   &client_target,  &web_target,  &page_target,   &api_target,
    &world_target,  &state_target,  &replay_target,  &scan_target, &scene_target,  &build_target,
    &plan_target,   &config_target, &headset_target, &mesh_target, &import_target, NULL,
};

uint8_t fuzz_take_byte(byte_span *input) {
    if (input->size == 0) {
        return 0;
    }
    input->size--;
    return *input->data++;
}

byte_span fuzz_take_record(byte_span *input) {
    size_t size = fuzz_take_byte(input);
    size |= (size_t)fuzz_take_byte(input) << 8;
    byte_span record = {input->data, size < input->size ? size : input->size};
    *input = (byte_span){input->data + record.size, input->size - record.size};
    return record;
}

byte_span fuzz_take_until(byte_span *input, const char *mark) {
    const uint8_t *found = memmem(input->data, input->size, mark, strlen(mark));
    byte_span part = {input->data, found ? (size_t)(found - input->data) : input->size};
    size_t taken = part.size + (found ? strlen(mark) : 0);
    *input = (byte_span){input->data + taken, input->size - taken};
    return part;
}

void fuzz_add_byte(buffer *seed, size_t value) {
    buffer_append(seed, &(uint8_t){(uint8_t)value}, 1);
}

void fuzz_add_record(buffer *seed, const void *data, size_t size) {
    fuzz_add_byte(seed, size);
    fuzz_add_byte(seed, size >> 8);
    buffer_append(seed, data, size);
}
