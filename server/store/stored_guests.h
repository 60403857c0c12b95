/* Guests: the people who play, each a record with an id, whatever they are called. A row is never deleted, so
 * that whatever holds an id learns that its guest was erased or merged. */
#pragma once

#include "proto/net/station.h"
#include "server/base/name.h"
#include "server/store/store.h"

enum { GUEST_CODE_SIZE = 17 }; /* 16 characters of 5 random bits each */

/* What a guest brings to any seat. */
typedef struct {
    assist_choice assist;
    uint32_t handicap;
    paint paint;
} guest_preferences;

typedef struct {
    uint32_t id;
    char name[NAME_SIZE]; /* a nickname; empty once it is erased or merged */
    uint32_t number;      /* from 1, among those of its name */
    char code[GUEST_CODE_SIZE];
    bool is_by_name; /* it was made from a bare name, and that name finds it again */
    bool is_hidden, is_erased;
    bool has_driven;      /* and so needs no lesson */
    uint32_t merged_into; /* or 0; never one that has itself been merged */
    guest_preferences preferences;
    int64_t created_at; /* seconds since 1970. With the id, it is how a restore knows the record. */
    int64_t seen_at;    /* likewise: their last turn, by which staff tell namesakes apart */
} stored_guest;

void guest_code_make(char code[GUEST_CODE_SIZE]);

/* The characters of a code as someone typed it: in either case, in groups, with O for 0 or I for 1. Gives how
 * many there are, or 0 if it cannot be the start of one. */
size_t guest_code_read(const char *typed, char code[GUEST_CODE_SIZE]);

/* Adds or replaces. */
void store_put_guest(change *change, const stored_guest *guest);

/* Gives its results and leaderboard rows the name that it now has, and leaves the old one nowhere. */
void store_rename_guest(change *change, const stored_guest *guest);

/* Moves results and leaderboard rows from one to the other. */
void store_merge_guest(change *change, uint32_t id, const stored_guest *into);

/* Overwrites its name wherever it is stored, and its code and those of records that were merged into it. The
 * change's answer is how many results had it. */
void store_erase_guest(change *change, uint32_t id);

/* Calls `take` for each, in the order of their ids. `last_id` is the greatest ever given. */
bool store_load_guests(store *store, void (*take)(void *context, const stored_guest *guest), void *context,
                       uint32_t *last_id, reason *why);
