/* termflight-helper does one job for termflight, within the resource limits that it is given. */
#include "base/missing_library.h"
#include "base/platform/memory.h"
#include "base/platform/process.h"
#include "config.h"
#include "helper/jobs.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

static bool receive(void *into, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(STDIN_FILENO, (char *)into + done, size - done, 0);
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool send_reply(const Buffer *reply)
{
    for (size_t done = 0; done < reply->length;) {
        ssize_t count = send(STDIN_FILENO, reply->bytes + done, reply->length - done, 0);
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_cur < most ? limit.rlim_cur : most;
    return setrlimit(resource, &limit) == 0;
}

static bool set_limits(const HelperHeader *header)
{
    /* Not counted against the limit: a sanitizer, or macOS, reserves a great deal before main(). */
    uint64_t in_use = memory_address_space_in_use();
    return process_die_with((pid_t)header->parent) &&
           lower_limit(RLIMIT_AS, in_use + header->memory) &&
           lower_limit(RLIMIT_CPU, header->seconds) && lower_limit(RLIMIT_CORE, 0) &&
           lower_limit(RLIMIT_FSIZE, 0);
}

static bool run_job(uint32_t job, Message request, Buffer *reply, Error *error)
{
    static Job *const JOBS[HELPER_JOB_COUNT] = {
        [HELPER_LAZ] = decode_laz, /* without LASzip, it says how to unpack the file */
#ifdef HAVE_MESHOPT
        [HELPER_UNPACK] = unpack_views,
#endif
#ifdef HAVE_ASSIMP
        [HELPER_IMPORT] = import_model,
#endif
#ifdef HAVE_DRACO
        [HELPER_DRACO] = decode_draco_primitives,
#endif
#ifdef HAVE_STB
        [HELPER_TGA] = decode_tga,
        [HELPER_BMP] = decode_bmp,
#endif
#ifdef HAVE_TIFF
        [HELPER_TIFF] = decode_tiff,
        [HELPER_GEOTIFF] = decode_geotiff,
#endif
    };
    if (!JOBS[job])
        return error_missing_library(error, "it", helper_library((HelperJob)job),
                                     helper_workaround((HelperJob)job));
    return JOBS[job](request, reply, error);
}

static bool serve(const HelperHeader *header, Buffer *reply, Error *error)
{
    if (header->version != HELPER_VERSION || header->job >= HELPER_JOB_COUNT)
        return error_set(error, "termflight-helper is from another version: install both again");
    if (!set_limits(header))
        return error_set(error, "termflight-helper cannot set its limits");
    char *request = calloc(header->job_size + 1, 1);
    if (!request)
        return error_out_of_memory(error);
    bool ok = receive(request, header->job_size)
                  ? run_job(header->job, (Message){request, header->job_size}, reply, error)
                  : error_set(error, "termflight-helper got only part of its job");
    free(request);
    return ok;
}

int main(void)
{
    HelperHeader header;
    if (!receive(&header, sizeof header))
        return EXIT_FAILURE;
    Buffer reply = {0};
    Error error;
    bool ok = serve(&header, &reply, &error);
    record_begin(&reply, RECORD_END, 0);
    if (ok && reply.failed)
        ok = error_out_of_memory(&error);
    if (!ok) {
        buffer_free(&reply);
        record_append(&reply, RECORD_FAILURE, error.text, strlen(error.text));
    }
    /* The libraries' destructors would only take time. */
    _exit(send_reply(&reply) ? EXIT_SUCCESS : EXIT_FAILURE);
}
