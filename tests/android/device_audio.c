/* The pretend device's AAudio: one stream, whose callbacks a test calls itself. */
#include "common/base/memory.h"
#include "tests/android/device.h"

enum { FRAMES_PER_BURST = 192 };

struct AAudioStreamBuilderStruct {
    AAudioStream stream;
    int32_t usage, mode;
};

const char *AAudio_convertResultToText(aaudio_result_t result) {
    return result == AAUDIO_OK ? "AAUDIO_OK" : "AAUDIO_ERROR_DISCONNECTED";
}

aaudio_result_t AAudio_createStreamBuilder(AAudioStreamBuilder **builder) {
    *builder = memory_new(1, sizeof **builder);
    return AAUDIO_OK;
}

void AAudioStreamBuilder_setFormat(AAudioStreamBuilder *builder, aaudio_format_t format) {
    builder->stream.format = format;
}

void AAudioStreamBuilder_setChannelCount(AAudioStreamBuilder *builder, int32_t count) {
    builder->stream.channel_count = count;
}

void AAudioStreamBuilder_setSampleRate(AAudioStreamBuilder *builder, int32_t rate) {
    builder->stream.rate = rate;
}

void AAudioStreamBuilder_setUsage(AAudioStreamBuilder *builder, aaudio_usage_t usage) {
    builder->usage = usage;
}

void AAudioStreamBuilder_setPerformanceMode(AAudioStreamBuilder *builder, aaudio_performance_mode_t mode) {
    builder->mode = mode;
}

void AAudioStreamBuilder_setDataCallback(AAudioStreamBuilder *builder, AAudioStream_dataCallback callback,
                                         void *user) {
    builder->stream.fill = callback;
    builder->stream.fill_user = user;
}

void AAudioStreamBuilder_setErrorCallback(AAudioStreamBuilder *builder, AAudioStream_errorCallback callback,
                                          void *user) {
    builder->stream.report = callback;
    builder->stream.report_user = user;
}

aaudio_result_t AAudioStreamBuilder_openStream(AAudioStreamBuilder *builder, AAudioStream **stream) {
    if (device.has_no_audio) {
        return AAUDIO_ERROR_DISCONNECTED;
    }
    device.stream = builder->stream;
    device.open_streams++;
    device.streams_opened++;
    *stream = &device.stream;
    return AAUDIO_OK;
}

aaudio_result_t AAudioStreamBuilder_delete(AAudioStreamBuilder *builder) {
    free(builder);
    return AAUDIO_OK;
}

int32_t AAudioStream_getFramesPerBurst(__attribute__((unused)) AAudioStream *stream) {
    return FRAMES_PER_BURST;
}

aaudio_result_t AAudioStream_setBufferSizeInFrames(__attribute__((unused)) AAudioStream *stream,
                                                   int32_t frame_count) {
    return frame_count;
}

aaudio_result_t AAudioStream_requestStart(__attribute__((unused)) AAudioStream *stream) {
    device.playing_streams++;
    return AAUDIO_OK;
}

aaudio_result_t AAudioStream_requestStop(__attribute__((unused)) AAudioStream *stream) {
    device.playing_streams--;
    return AAUDIO_OK;
}

aaudio_result_t AAudioStream_close(__attribute__((unused)) AAudioStream *stream) {
    device.open_streams--;
    return AAUDIO_OK;
}
