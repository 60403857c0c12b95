#include "server/venue/cups/rules/table.h"

#include "common/base/memory.h"
#include "server/venue/cups/rules/bracket.h"

static const uint32_t POINTS[MAX_SEATS] = {10, 8, 6, 5, 4, 3, 2, 1};

/* What an entry is ranked by. */
typedef struct {
    uint32_t entry;
    uint32_t final_place; /* UINT32_MAX outside the final */
    uint32_t points;
    uint32_t places[MAX_SEATS]; /* how many of each */
    uint32_t latest_round, latest_place, latest_field;
    heat_result latest;
} form;

static bool is_done_in(const cup_heat *heat, uint32_t round) {
    return heat->is_done && heat->round == round;
}

static const cup_heat *largest_heat(const stored_cup *cup, uint32_t round) {
    const cup_heat *largest = NULL;
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        const cup_heat *heat = &cup->heats[i];
        if (is_done_in(heat, round) && (!largest || heat->slot_count > largest->slot_count)) {
            largest = heat;
        }
    }
    return largest;
}

/* Of equal results, the earlier stands. */
static uint32_t count_ahead(const cup_heat *others, const cup_heat *own, const heat_result *result) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < others->slot_count; i++) {
        int order = heat_result_compare(&others->slots[i].result, result);
        count += order < 0 || (order == 0 && others < own);
    }
    return count;
}

static uint32_t points_for(uint32_t place) {
    return place <= MAX_SEATS ? POINTS[place - 1] : 0;
}

/* Of those who played alone in one round. */
typedef struct {
    uint32_t count, ahead;
} lone_runs;

static lone_runs lone_runs_beside(const stored_cup *cup, const cup_heat *own) {
    lone_runs runs = {0};
    for (const cup_heat *heat = cup->heats; heat < cup->heats + cup->heat_count; heat++) {
        if (is_done_in(heat, own->round) && heat->slot_count == 1) {
            runs.count++;
            runs.ahead += count_ahead(heat, own, &own->slots[0].result);
        }
    }
    return runs;
}

/* The lone runs divide the places of a heat of `size` evenly, in their own order. Each gets the middle place
 * of its share, and that share's average points: for the only one, the whole heat's. */
static void share_places(heat_slot *slot, lone_runs runs, uint32_t size) {
    uint32_t sum = 0;
    for (uint32_t part = runs.ahead * size; part < (runs.ahead + 1) * size; part++) {
        sum += points_for(1 + part / runs.count);
    }
    slot->place = 1 + (2 * runs.ahead + 1) * size / (2 * runs.count);
    slot->points = (sum + size / 2) / size;
}

static void score_alone(const stored_cup *cup, cup_heat *own) {
    heat_slot *slot = &own->slots[0];
    const cup_heat *largest = largest_heat(cup, own->round);
    lone_runs runs = lone_runs_beside(cup, own);
    if (largest->slot_count == 1) {
        slot->place = 1 + runs.ahead;
    } else if (!own->is_contested) {
        slot->place = 1 + runs.ahead + count_ahead(largest, own, &slot->result);
    } else if (!slot->result.finished && slot->result.score == 0) {
        slot->place = largest->slot_count;
    } else {
        share_places(slot, runs, largest->slot_count);
        return;
    }
    slot->points = points_for(slot->place);
}

static void score_heat(const stored_cup *cup, cup_heat *heat) {
    bool has_points = cup->format != CUP_BRACKET && !heat_is_final(cup, heat);
    for (uint32_t i = 0; i < heat->slot_count; i++) {
        heat->slots[i].place = i + 1;
        heat->slots[i].points = has_points ? points_for(i + 1) : 0;
    }
    if (has_points && heat->slot_count == 1) {
        score_alone(cup, heat);
    }
}

/* Results compare only between heats where this is equal. Otherwise the larger heat was the harder. */
static uint32_t field_of(const cup_heat *heat) {
    return heat->is_contested ? heat->slot_count : 0;
}

static bool is_ahead(const cup_heat *heat, const heat_slot *slot, const cup_heat *other_heat,
                     const heat_slot *other) {
    return field_of(heat) != field_of(other_heat) ? field_of(heat) > field_of(other_heat)
                                                  : heat_result_compare(&slot->result, &other->result) < 0;
}

/* A final is more than one heat only if some missed its start, or there was one headset. Each heat keeps its
 * own order, and their results decide how they interleave. */
static void merge_final(stored_cup *cup) {
    cup_heat *heats[MAX_SEATS];
    uint32_t taken[MAX_SEATS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < cup->heat_count && count < MAX_SEATS; i++) {
        if (cup->heats[i].is_done && heat_is_final(cup, &cup->heats[i])) {
            heats[count++] = &cup->heats[i];
        }
    }
    for (uint32_t place = 1;; place++) {
        heat_slot *best = NULL;
        uint32_t from = 0;
        for (uint32_t i = 0; i < count; i++) {
            heat_slot *next = &heats[i]->slots[taken[i]];
            if (taken[i] < heats[i]->slot_count && (!best || is_ahead(heats[i], next, heats[from], best))) {
                best = next;
                from = i;
            }
        }
        if (!best) {
            return;
        }
        best->place = place;
        taken[from]++;
    }
}

static void add_heat(const stored_cup *cup, const cup_heat *heat, form *forms) {
    for (const heat_slot *slot = heat->slots; slot < heat->slots + heat->slot_count; slot++) {
        form *form = &forms[slot->entry];
        if (heat_is_final(cup, heat)) {
            form->final_place = slot->place;
            continue;
        }
        form->points += slot->points;
        if (slot->place <= MAX_SEATS) {
            form->places[slot->place - 1]++;
        }
        if (heat->round + 1 >= form->latest_round) {
            form->latest_round = heat->round + 1;
            form->latest_place = slot->place;
            form->latest_field = field_of(heat);
            form->latest = slot->result;
        }
    }
}

static int ascending(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

/* Below zero if the first is ahead. `decider` is what settled it, if the points did not. */
static int compare_forms(const form *a, const form *b, tie_break *decider) {
    int best_places = 0;
    for (int i = 0; i < MAX_SEATS && best_places == 0; i++) {
        best_places = ascending(b->places[i], a->places[i]);
    }
    const struct {
        int order;
        tie_break name;
    } steps[] = {
        {ascending(a->final_place, b->final_place), TIE_NONE},
        {ascending(b->points, a->points), TIE_NONE},
        {best_places, TIE_BEST_PLACES},
        {ascending(b->latest_round, a->latest_round), TIE_LATEST_ROUND},
        {ascending(a->latest_place, b->latest_place), TIE_LATEST_ROUND},
        {ascending(b->latest_field, a->latest_field), TIE_LARGER_HEAT},
        {heat_result_compare(&a->latest, &b->latest), TIE_RESULT},
        {ascending(a->entry, b->entry), a->latest_round > 0 ? TIE_ENTRY : TIE_NONE},
    };
    size_t step = 0;
    while (step + 1 < COUNT_OF(steps) && steps[step].order == 0) {
        step++;
    }
    *decider = steps[step].name;
    return steps[step].order;
}

static int sort_forms(const void *a, const void *b) {
    tie_break decider = TIE_NONE;
    return compare_forms(a, b, &decider);
}

/* A bracket's order, in a form's terms: `final_place` counts down with each round survived, and is one less
 * for a guest who is still in than for one who went out there. */
static void add_bracket(const stored_cup *cup, form *forms) {
    bracket bracket = bracket_of(cup);
    for (const bracket_tie *tie = bracket.ties; tie < bracket.ties + bracket.tie_count; tie++) {
        for (int side = 0; side < 2; side++) {
            int entry = tie->sides[side];
            if (entry < 0) {
                continue;
            }
            bool is_out = tie->winner >= 0 && tie->winner != entry;
            const heat_slot *slot = tie->heat && is_out ? heat_slot_of(tie->heat, (uint32_t)entry) : NULL;
            forms[entry].final_place = 2 * (bracket.round_count - tie->round) + is_out;
            forms[entry].latest_round = slot != NULL;
            forms[entry].latest = (heat_result){.score = slot ? slot->result.score : 0};
        }
    }
}

static uint32_t count_wins(const stored_cup *cup, uint32_t entry) {
    uint32_t wins = 0;
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        wins += cup->heats[i].is_done && cup->heats[i].slots[0].entry == entry;
    }
    return wins;
}

static void gather(stored_cup *cup, form *forms) {
    for (uint32_t i = 0; i < cup->entry_count; i++) {
        forms[i] = (form){.entry = i, .final_place = UINT32_MAX};
    }
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        if (cup->heats[i].is_done) {
            score_heat(cup, &cup->heats[i]);
        }
    }
    if (cup->format == CUP_BRACKET) {
        add_bracket(cup, forms);
        return;
    }
    merge_final(cup);
    for (uint32_t i = 0; i < cup->heat_count; i++) {
        if (cup->heats[i].is_done) {
            add_heat(cup, &cup->heats[i], forms);
        }
    }
}

void table_update(stored_cup *cup) {
    form forms[CUP_MAX_GUESTS];
    gather(cup, forms);
    qsort(forms, cup->entry_count, sizeof *forms, sort_forms);
    for (uint32_t i = 0; i < cup->entry_count; i++) {
        cup_entry *entry = &cup->entries[forms[i].entry];
        entry->place = i + 1;
        entry->points = cup->format == CUP_BRACKET ? count_wins(cup, forms[i].entry) : forms[i].points;
        entry->tie_break = TIE_NONE;
        if (i + 1 < cup->entry_count && cup->format != CUP_BRACKET) {
            compare_forms(&forms[i], &forms[i + 1], &entry->tie_break);
        }
    }
}
