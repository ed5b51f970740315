#include "app/playlist/preload.h"

void preload_cancel(Preload *preload)
{
    if (preload->state == PRELOAD_WAITING)
        shared_show_release(preload->request.shared);
    if (preload->state == PRELOAD_DONE)
        document_discard(preload->loader.document);
    job_cancel(&preload->loader.job);
    preload->state = PRELOAD_NONE;
}

void preload_request(Preload *preload, DocumentRequest request)
{
    preload_cancel(preload);
    preload->request = request;
    preload->state = PRELOAD_WAITING;
}

bool preload_update(Preload *preload, double aspect, Error *error)
{
    Loader *loader = &preload->loader;
    if (loader_wait(loader, 0)) {
        if (preload->state == PRELOAD_LOADING)
            preload->state = PRELOAD_DONE;
        else
            document_discard(loader->document);
    }
    if (preload->state != PRELOAD_WAITING || loader->job.is_running)
        return true;
    if (!loader_start(loader, preload->request, aspect, error))
        return false;
    shared_show_release(preload->request.shared);
    preload->state = PRELOAD_LOADING;
    return true;
}

const Loader *preload_take(Preload *preload)
{
    preload->state = PRELOAD_NONE;
    return &preload->loader;
}
