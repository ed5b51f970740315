/* Which of a model's parts are shown. Making a choice changes no asset; applying it does. */
#ifndef APP_DOCUMENT_PART_CHOICE_H
#define APP_DOCUMENT_PART_CHOICE_H

#include "app/cli/patterns.h"
#include "scene/parts.h"

/* A zeroed PartChoice has no parts. */
typedef struct {
    Parts parts;
    bool *is_hidden; /* for each part: its own geometry, whatever its descendants' */
    bool has_rest;   /* some geometry is in no part */
    bool hides_rest;
    PartFilter filter; /* that was last followed */
    bool is_stale;     /* it has changed since it was applied */
} PartChoice;

/* With all shown. Call part_choice_free() either way. */
bool part_choice_init(PartChoice *choice, const Asset *asset, Error *error);
void part_choice_free(PartChoice *choice);

/* Fails, listing some names, if one of the patterns matches no part. */
bool part_choice_check(const PartChoice *choice, const PartFilter *filter, Error *error);

/* Whether following the filter would show just what is shown now. */
bool part_choice_agrees(const PartChoice *choice, const PartFilter *filter);

/* These three fail, and change nothing, if nothing would be left to show. What they do to a part,
 * they do to its descendants. */
bool part_choice_follow(PartChoice *choice, const PartFilter *filter, Error *error);
bool part_choice_toggle(PartChoice *choice, int32_t part, Error *error);

/* `is_hidden` has one for each part. */
bool part_choice_set(PartChoice *choice, const bool *is_hidden, bool hides_rest, Error *error);

/* Shows that part alone or, with PART_NONE, everything. */
void part_choice_isolate(PartChoice *choice, int32_t part);

/* Sets ITEM_HIDDEN on the nodes of the asset that it was made for, and counts only the others. */
void part_choice_apply(PartChoice *choice, Asset *asset);

/* The same for a model that is not yet in a world, whose boxes then hold only what is shown. */
bool part_choice_apply_and_measure(PartChoice *choice, Asset *asset, Error *error);

#endif
