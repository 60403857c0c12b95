#include "client/sound/clips.h"

#include "client/sound/mixer.h"
#include "common/base/memory.h"

enum { MOST_NOTES = 7 };

#define ATTACK_SECONDS 0.003f
#define RELEASE_SECONDS 0.02f

typedef enum {
    TIMBRE_PURE,
    TIMBRE_BRIGHT, /* with two overtones */
    TIMBRE_NOISE,  /* its pitch is where it is cut off */
} timbre;

typedef struct {
    timbre timbre;
    float start, length;
    float pitch, glide; /* in Hz, and the share of it that is added by the end */
    float gain, decay;  /* the second is a rate, in 1/s */
} note;

typedef struct {
    bool carries;
    note notes[MOST_NOTES];
} recipe;

#define C5 523.25f
#define E5 659.26f
#define G5 783.99f
#define C6 1046.5f

static const recipe RECIPES[SOUND_COUNT] = {
    [SOUND_IMPACT] = {false,
                      {{TIMBRE_NOISE, 0, 0.09f, 3500, -0.7f, 0.9f, 45},
                       {TIMBRE_PURE, 0, 0.14f, 210, -0.5f, 0.55f, 26},
                       {TIMBRE_BRIGHT, 0, 0.05f, 930, -0.1f, 0.25f, 70}}},
    [SOUND_RAIL] = {false,
                    {{TIMBRE_NOISE, 0, 0.16f, 7000, -0.5f, 0.5f, 24},
                     {TIMBRE_PURE, 0, 0.09f, 340, -0.3f, 0.35f, 40},
                     {TIMBRE_PURE, 0, 0.12f, 1870, 0, 0.12f, 34}}},
    [SOUND_RESCUE] = {false, {{TIMBRE_PURE, 0, 0.28f, 300, 2.2f, 0.35f, 5}}},
    [SOUND_BEEP] = {true, {{TIMBRE_BRIGHT, 0, 0.22f, C5, 0, 0.34f, 2}}},
    [SOUND_GO] = {true,
                  {{TIMBRE_BRIGHT, 0, 0.7f, C6, 0, 0.3f, 2.5f}, {TIMBRE_PURE, 0, 0.7f, C5, 0, 0.16f, 2.5f}}},
    [SOUND_LAP] = {true,
                   {{TIMBRE_BRIGHT, 0, 0.2f, G5, 0, 0.26f, 12},
                    {TIMBRE_BRIGHT, 0.09f, 0.45f, C6, 0, 0.26f, 8}}},
    [SOUND_FINISH] = {true,
                      {{TIMBRE_BRIGHT, 0, 0.16f, C5, 0, 0.26f, 6},
                       {TIMBRE_BRIGHT, 0.13f, 0.16f, E5, 0, 0.26f, 6},
                       {TIMBRE_BRIGHT, 0.26f, 0.16f, G5, 0, 0.26f, 6},
                       {TIMBRE_BRIGHT, 0.39f, 1.1f, C6, 0, 0.22f, 3},
                       {TIMBRE_PURE, 0.39f, 1.1f, G5, 0, 0.14f, 3},
                       {TIMBRE_PURE, 0.39f, 1.1f, E5, 0, 0.14f, 3},
                       {TIMBRE_NOISE, 0.39f, 0.3f, 6000, -0.6f, 0.2f, 16}}},
    [SOUND_HORN] = {false,
                    {{TIMBRE_BRIGHT, 0.15f, 0.1f, 415, 0, 0.2f, 1},
                     {TIMBRE_BRIGHT, 0.15f, 0.1f, C5, 0, 0.2f, 1},
                     {TIMBRE_BRIGHT, 0.3f, 0.28f, 415, 0, 0.2f, 1},
                     {TIMBRE_BRIGHT, 0.3f, 0.28f, C5, 0, 0.2f, 1}}},
    [SOUND_WHISTLE] = {true,
                       {{TIMBRE_PURE, 0, 0.45f, 2350, 0.04f, 0.12f, 1.5f},
                        {TIMBRE_PURE, 0, 0.45f, 2385, 0.04f, 0.1f, 1.5f},
                        {TIMBRE_NOISE, 0, 0.45f, 5000, 0, 0.04f, 3}}},
    [SOUND_DOORBELL] = {true,
                        {{TIMBRE_BRIGHT, 0, 0.6f, E5, 0, 0.26f, 5},
                         {TIMBRE_BRIGHT, 0.28f, 0.9f, C5, 0, 0.26f, 4}}},
    [SOUND_PADDLE] = {false,
                      {{TIMBRE_BRIGHT, 0, 0.16f, 440, 0.5f, 0.5f, 24},
                       {TIMBRE_PURE, 0, 0.1f, 170, -0.3f, 0.4f, 35},
                       {TIMBRE_NOISE, 0, 0.03f, 6000, 0, 0.25f, 120}}},
    [SOUND_SMASH] = {false,
                     {{TIMBRE_BRIGHT, 0, 0.3f, 990, -0.6f, 0.42f, 12},
                      {TIMBRE_PURE, 0, 0.2f, 130, -0.4f, 0.45f, 18},
                      {TIMBRE_NOISE, 0, 0.25f, 7000, -0.8f, 0.3f, 16}}},
    [SOUND_GLASS] = {false,
                     {{TIMBRE_PURE, 0, 0.25f, 1245, 0, 0.3f, 20},
                      {TIMBRE_PURE, 0, 0.15f, 1868, 0, 0.15f, 32},
                      {TIMBRE_PURE, 0, 0.08f, 260, -0.2f, 0.35f, 45}}},
    [SOUND_GOAL] = {true,
                    {{TIMBRE_NOISE, 0, 0.6f, 5000, -0.8f, 0.25f, 6},
                     {TIMBRE_BRIGHT, 0, 0.14f, E5, 0, 0.24f, 8},
                     {TIMBRE_BRIGHT, 0.08f, 0.14f, G5, 0, 0.24f, 8},
                     {TIMBRE_BRIGHT, 0.16f, 0.6f, C6, 0, 0.24f, 5}}},
    [SOUND_CONCEDE] = {true,
                       {{TIMBRE_BRIGHT, 0, 0.6f, 330, -0.6f, 0.3f, 4},
                        {TIMBRE_NOISE, 0, 0.4f, 900, -0.7f, 0.4f, 8}}},
    [SOUND_STEP] = {false, {{TIMBRE_PURE, 0, 0.045f, 700, -0.4f, 0.13f, 70}}},
    [SOUND_BONK] = {false,
                    {{TIMBRE_PURE, 0, 0.13f, 260, -0.5f, 0.45f, 24},
                     {TIMBRE_NOISE, 0, 0.03f, 1800, 0, 0.25f, 110}}},
    [SOUND_COIN] = {true,
                    {{TIMBRE_BRIGHT, 0, 0.09f, C6, 0, 0.22f, 6},
                     {TIMBRE_BRIGHT, 0.07f, 0.45f, 2 * G5, 0, 0.22f, 9}}},
    [SOUND_COIN_LOST] = {true,
                         {{TIMBRE_PURE, 0, 0.09f, E5, 0, 0.14f, 10},
                          {TIMBRE_PURE, 0.07f, 0.22f, C5, 0, 0.14f, 14}}},
    [SOUND_SINK] = {true, {{TIMBRE_PURE, 0, 0.2f, 420, -0.5f, 0.11f, 8}}},
    [SOUND_RISE] = {true, {{TIMBRE_PURE, 0, 0.2f, 210, 1, 0.11f, 8}}},
    [SOUND_HOVER] = {true, {{TIMBRE_PURE, 0, 0.04f, 1500, 0, 0.1f, 70}}},
    [SOUND_PRESS] = {true,
                     {{TIMBRE_PURE, 0, 0.1f, 620, 0.7f, 0.32f, 30},
                      {TIMBRE_NOISE, 0, 0.025f, 5000, 0, 0.14f, 150}}},
    [SOUND_REFUSAL] = {true,
                       {{TIMBRE_BRIGHT, 0, 0.12f, 262, 0, 0.24f, 6},
                        {TIMBRE_BRIGHT, 0.13f, 0.22f, 196, 0, 0.24f, 6}}},
};

static uint32_t samples_in(float seconds) {
    return (uint32_t)(seconds * MIXER_RATE);
}

static void add_note(float *samples, const note *note, rng *rng) {
    float phase = 0;
    float noise = 0;
    for (uint32_t i = 0; i < samples_in(note->length); i++) {
        float time = (float)i / MIXER_RATE;
        float step = 2 * PI * note->pitch * (1 + note->glide * time / note->length) / MIXER_RATE;
        phase = fmodf(phase + step, 2 * PI);
        float value = sinf(phase);
        if (note->timbre == TIMBRE_BRIGHT) {
            value = 0.75f * value + 0.22f * sinf(2 * phase) + 0.16f * sinf(3 * phase);
        } else if (note->timbre == TIMBRE_NOISE) {
            noise += (rng_between(rng, -1, 1) - noise) * step / (1 + step);
            value = noise;
        }
        float edges = float_min(float_min(time / ATTACK_SECONDS, (note->length - time) / RELEASE_SECONDS), 1);
        samples[i] += value * note->gain * edges * expf(-note->decay * time);
    }
}

clip clip_make(sound sound) {
    const recipe *recipe = &RECIPES[sound];
    clip clip = {.carries = recipe->carries};
    for (int i = 0; i < MOST_NOTES; i++) {
        uint32_t end = samples_in(recipe->notes[i].start) + samples_in(recipe->notes[i].length);
        clip.count = end > clip.count ? end : clip.count;
    }
    clip.samples = memory_new(clip.count, sizeof(float));
    rng rng = rng_seeded(sound);
    for (int i = 0; i < MOST_NOTES; i++) {
        add_note(&clip.samples[samples_in(recipe->notes[i].start)], &recipe->notes[i], &rng);
    }
    return clip;
}
