#include "import/las/laz.h"

#include "import/helper/process.h"

typedef struct {
    const Reading *reading;
    LasReader *read;
    bool is_read;
} Receiver;

static bool take_record(void *context, RecordKind kind, Message body, Error *error)
{
    Receiver *receiver = context;
    if (kind != RECORD_LAS || receiver->is_read || body.size < READER_PADDING)
        return helper_refuse_reply(error);
    receiver->is_read = true;
    Reading unpacked = *receiver->reading;
    unpacked.bytes = body.at;
    unpacked.size = body.size - READER_PADDING;
    return receiver->read(&unpacked, error);
}

bool laz_read(Reading *reading, LasReader *read, Error *error)
{
    Receiver receiver = {.reading = reading, .read = read};
    const Buffer request = {.bytes = (char *)reading->bytes, .length = reading->size};
    HelperRun run = helper_prepare_run(HELPER_LAZ, &request, reading->size, reading->progress);
    run.discards_request = true;
    run.handle = take_record;
    run.context = &receiver;
    reading->model->format = "laz";
    return helper_run(&run, error) && (receiver.is_read || helper_refuse_reply(error));
}
