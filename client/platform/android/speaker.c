#include "client/platform/android/speaker.h"

#include "client/platform/android/logcat.h"

enum {
    STEREO = 2,
    BUFFERED_BURSTS = 3, /* of a few milliseconds; two is the least, and leaves nothing for a late one */
};

static aaudio_data_callback_result_t fill(__attribute__((unused)) AAudioStream *stream, void *user,
                                          void *samples, int32_t frame_count) {
    mixer_fill(user, samples, (size_t)frame_count);
    return AAUDIO_CALLBACK_RESULT_CONTINUE;
}

/* AAudio forbids closing a stream from here. */
static void note_error(__attribute__((unused)) AAudioStream *stream, void *user,
                       __attribute__((unused)) aaudio_result_t error) {
    ((speaker *)user)->is_broken = true;
}

static aaudio_result_t open_stream(speaker *speaker) {
    AAudioStreamBuilder *builder = NULL;
    aaudio_result_t result = AAudio_createStreamBuilder(&builder);
    if (result != AAUDIO_OK) {
        return result;
    }
    /* A stream has exactly the format that is named, or does not open. */
    AAudioStreamBuilder_setFormat(builder, AAUDIO_FORMAT_PCM_FLOAT);
    AAudioStreamBuilder_setChannelCount(builder, STEREO);
    AAudioStreamBuilder_setSampleRate(builder, MIXER_RATE);
    AAudioStreamBuilder_setUsage(builder, AAUDIO_USAGE_GAME);
    AAudioStreamBuilder_setPerformanceMode(builder, AAUDIO_PERFORMANCE_MODE_LOW_LATENCY);
    AAudioStreamBuilder_setDataCallback(builder, fill, speaker->mixer);
    AAudioStreamBuilder_setErrorCallback(builder, note_error, speaker);
    AAudioStream *stream = NULL;
    result = AAudioStreamBuilder_openStream(builder, &stream);
    AAudioStreamBuilder_delete(builder);
    if (result != AAUDIO_OK) {
        return result;
    }
    speaker->stream = stream;
    AAudioStream_setBufferSizeInFrames(stream, BUFFERED_BURSTS * AAudioStream_getFramesPerBurst(stream));
    return AAudioStream_requestStart(stream);
}

void speaker_play(speaker *speaker) {
    if (speaker->is_broken) {
        speaker_stop(speaker);
    }
    if (speaker->stream) {
        return;
    }
    aaudio_result_t result = open_stream(speaker);
    if (result != AAUDIO_OK) {
        speaker_stop(speaker);
        if (result != speaker->last_result) {
            logcat_error("there is no sound for now: %s", AAudio_convertResultToText(result));
        }
    }
    speaker->last_result = result;
}

void speaker_stop(speaker *speaker) {
    if (speaker->stream) {
        AAudioStream_requestStop(speaker->stream);
        AAudioStream_close(speaker->stream);
        speaker->stream = NULL;
    }
    speaker->is_broken = false;
}
