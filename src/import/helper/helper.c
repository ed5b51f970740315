#include "import/helper/helper.h"

#include "import/helper/import.h"
#include "import/helper/process.h"
#include "import/helper/receive.h"
#include "scene/animation/rest_pose.h"

#include <stdio.h>

/* The extension's rules, which meshoptimizer only asserts. */
static bool is_valid_for_mode(const MeshoptView *view)
{
    size_t stride = view->stride;
    if (view->mode != MESHOPT_ATTRIBUTES)
        return (stride == 2 || stride == 4) && view->filter == MESHOPT_FILTER_NONE &&
               (view->mode != MESHOPT_TRIANGLES || view->count % 3 == 0);
    if (view->filter == MESHOPT_FILTER_OCTAHEDRAL)
        return stride == 4 || stride == 8;
    if (view->filter == MESHOPT_FILTER_QUATERNION)
        return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

typedef struct {
    const MeshoptView *views;
    size_t count, done;
} Unpacking;

static bool take_view(void *context, RecordKind kind, Message body, Error *error)
{
    Unpacking *unpacking = context;
    if (kind != RECORD_VIEW || unpacking->done == unpacking->count)
        return helper_refuse_reply(error);
    const MeshoptView *view = &unpacking->views[unpacking->done++];
    return message_take(&body, view->unpacked, view->count * view->stride) ||
           helper_refuse_reply(error);
}

bool helper_unpack_meshopt(const MeshoptView *views, size_t count, Progress *progress, Error *error)
{
    size_t total = 0;
    for (const MeshoptView *view = views; view < views + count; view++) {
        if (!is_valid_for_mode(view))
            return error_set(error,
                             "a meshopt buffer's count, stride or filter does not suit its mode");
        if (view->count > MODEL_MAX_BYTES ||
            (total += view->packed_size + view->count * view->stride) > MODEL_MAX_BYTES)
            return error_set(error, "its buffers unpack to more than the limit of %zu GiB",
                             MODEL_MAX_BYTES >> 30);
    }
    Buffer request = {0};
    for (const MeshoptView *view = views; view < views + count; view++) {
        HelperView sent = {view->packed_size, view->count, view->stride, view->mode, view->filter};
        buffer_append(&request, &sent, sizeof sent);
        buffer_append(&request, view->packed, view->packed_size);
    }
    Unpacking unpacking = {views, count, 0};
    HelperRun run = helper_prepare_run(HELPER_UNPACK, &request, total, progress);
    run.handle = take_view;
    run.context = &unpacking;
    bool ok = helper_run(&run, error) && (unpacking.done == count || helper_refuse_reply(error));
    buffer_free(&request);
    return ok;
}

bool helper_read_model(Reading *reading, const char *extension, Error *error)
{
    HelperImport import = {0};
    snprintf(import.path, sizeof import.path, "%s", reading->path);
    snprintf(import.extension, sizeof import.extension, "%s", extension);
    Buffer request = {0};
    buffer_append(&request, &import, sizeof import);
    buffer_append(&request, reading->bytes, reading->size);
    bool ok = helper_model_receive(
        reading, helper_prepare_run(HELPER_IMPORT, &request, reading->size, reading->progress),
        error);
    buffer_free(&request);
    return ok && rest_pose_apply(&reading->model->asset, error);
}
