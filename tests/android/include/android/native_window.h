/* Debian's Android headers include this one and lack it. The app has no window, so two names are enough. */
#pragma once

typedef struct ANativeWindow ANativeWindow;
typedef struct ARect ARect;
