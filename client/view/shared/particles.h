/* Sparks, smoke and confetti. They are only for show, so each client has its own. Zeroed, there are none. */
#pragma once

#include "client/view/shared/game_view.h"

typedef enum { PARTICLE_SPARK, PARTICLE_SMOKE, PARTICLE_CONFETTI, PARTICLE_KIND_COUNT } particle_kind;

enum { MOST_PARTICLES = 384 }; /* the newest replaces the oldest */

typedef struct {
    particle_kind kind;
    vec3 position, velocity;
    float life, lifetime; /* left, and in all */
    color color;
} particle;

typedef struct {
    particle all[MOST_PARTICLES];
    uint32_t next;
    rng rng;
} particles;

typedef struct {
    particle_kind kind;
    vec3 position;
    vec3 velocity; /* that they share; each kind adds a scatter of its own */
    float count;   /* a fraction is the chance of one more, so a steady stream suits any frame rate */
} particle_burst;

void particles_add(particles *particles, particle_burst burst);

/* Moves them on, and draws them. */
void particles_show(particles *particles, const view_frame *frame);
