/* Sets glibc's heap up for a server that runs for months. */
#pragma once

/* Call first, on the thread that will run the loop. */
void heap_tune(void);
