#include "app/playlist/refinement.h"

#include "app/document/smoothing.h"
#include "base/clock.h"

typedef struct {
    Document *document;
    DocumentStage stage;
    Normals *normals;
    PreparedMeshlets *meshlets;
} Step;

static bool run_step(void *context, Progress *progress, Error *error)
{
    Step *step = context;
    if (step->stage == DOCUMENT_NEEDS_NORMALS)
        step->normals = smoothing_prepare(&step->document->world, progress, error);
    else
        step->meshlets = world_prepare_meshlets(&step->document->world, progress, error);
    return step->normals || step->meshlets;
}

static void end_step(void *context, TaskOutcome outcome, const Error *error)
{
    (void)error;
    Step *step = context;
    if (outcome == TASK_CANCELLED && !step->normals && !step->meshlets)
        return;
    step->document->new_normals = step->normals;
    step->document->new_meshlets = step->meshlets;
    step->document->stage++;
}

static const TaskKind REFINING = {NULL, run_step, end_step};

void refinement_update(Tasks *tasks, Document *document, double seconds)
{
    double deadline = clock_now() + seconds;
    /* Once nothing holds the document, the last step has ended and its result has been adopted. */
    while (document->stage != DOCUMENT_COMPLETE && document->holders == 0) {
        Step step = {.document = document, .stage = document->stage};
        tasks_add(tasks, &REFINING, document, &step, sizeof step);
        tasks_update(tasks, &REFINING, fmax(deadline - clock_now(), 0));
    }
}
