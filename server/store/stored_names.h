/* Players' names that must not be shown. They are matched without regard to the case of A to Z. Results and
 * replays are read with STORE_ANONYMOUS_NAME in their place. */
#pragma once

#include "server/store/store.h"

#define STORE_ANONYMOUS_NAME "Guest"

/* For matches past and to come. It changes no result, so it can be undone. */
void store_hide_name(change *change, const char *name, bool is_hidden);

bool store_list_hidden_names(store *store, void (*take)(void *context, const char *name), void *context,
                             reason *why);

/* Overwrites the name in every result and replay, and leaves no copy of it in the file or its log. The
 * results themselves stay, so that the other players' places still add up. The change's answer is how
 * many there were. */
void store_erase_player(change *change, const char *name);
