/* Scales the budget of work for a moving frame by the clock, so that a slow machine keeps its frame
 * rate and a fast one its detail. */
#ifndef APP_DISPLAY_BUDGET_SCALE_H
#define APP_DISPLAY_BUDGET_SCALE_H

#include <stdbool.h>

/* A zeroed BudgetScale is 1. */
typedef struct {
    double doublings;
    double recent[3]; /* the times of the last frames that reached the budget, newest first */
    int count;        /* of those */
} BudgetScale;

/* For RenderSettings.budget_scale: from 0.25 to 4. */
float budget_scale_value(const BudgetScale *scale);

/* A frame that has not reached the budget says nothing of the time that the budget takes, and is
 * ignored. */
void budget_scale_note_frame(BudgetScale *scale, double seconds, bool has_reached_budget);

#endif
