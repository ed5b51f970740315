#include "app/playlist/loader.h"

#include "app/document/smoothing.h"

#include <stdlib.h>

/* Takes it through its stages, up to `stage`. */
static bool refine(Document *document, DocumentStage stage, Progress *progress, Error *error)
{
    World *world = &document->world;
    if (document->stage == DOCUMENT_COMPLETE)
        return true;
    document->stage = stage;
    if (stage > DOCUMENT_NEEDS_NORMALS) {
        Normals *normals = smoothing_prepare(world, progress, error);
        if (!normals)
            return false;
        smoothing_adopt(world, normals);
    }
    if (stage < DOCUMENT_COMPLETE)
        return world_add_previews(world, error);
    PreparedMeshlets *meshlets = world_prepare_meshlets(world, progress, error);
    if (meshlets)
        world_adopt_meshlets(world, meshlets);
    return meshlets != NULL;
}

/* Panes must look alike from the start, and steps would flicker if their normals came late. */
static DocumentStage stage_for(DocumentRequest request, const Document *document)
{
    if (request.is_early || document_pane_count(document) > 1)
        return DOCUMENT_COMPLETE;
    return request.is_step ? DOCUMENT_NEEDS_MESHLETS : DOCUMENT_NEEDS_NORMALS;
}

static bool load(void *context, Progress *progress, Error *error)
{
    Loader *loader = context;
    Document *document = loader->document;
    DocumentRequest request = loader->request;
    bool ok = request.is_step ? show_open_step(&request.shared->show, request.step, document,
                                               loader->aspect, progress, error)
                              : shared_show_open(request.shared, request.shot, document,
                                                 loader->aspect, progress, error);
    for (int i = 0; ok && i < document_pane_count(document); i++)
        ok = refine(document_pane(document, i), stage_for(request, document), progress, error);
    return ok;
}

bool loader_start(Loader *loader, DocumentRequest request, double aspect, Error *error)
{
    loader->request = request;
    loader->aspect = aspect;
    loader->document = malloc(sizeof(Document));
    if (!loader->document)
        return error_out_of_memory(error);
    if (!job_start(&loader->job, load, loader, error)) {
        free(loader->document);
        return false;
    }
    shared_show_hold(request.shared); /* for the document */
    return true;
}

bool loader_wait(Loader *loader, double seconds)
{
    if (!job_wait(&loader->job, seconds))
        return false;
    loader->document->shared = loader->request.shared;
    loader->document->shot = loader->request.shot;
    return true;
}

void loader_close(Loader *loader, double seconds)
{
    job_cancel(&loader->job);
    if (loader_wait(loader, seconds))
        document_discard(loader->document);
    job_abandon(&loader->job);
}
