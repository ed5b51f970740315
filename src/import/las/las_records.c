#include "import/las/las_records.h"

#include "import/io/binary.h"
#include "import/las/las_header.h"

/* In the header of a record. Its length has 2 bytes, or 8 in an extended one. */
enum { AT_USER = 2, AT_ID = 18, AT_LENGTH = 20, DESCRIPTION_SIZE = 32 };

typedef struct {
    const Reading *reading;
    const char *user;
    unsigned id;
    LasRecord found;
} Search;

static void search_from(Search *search, uint64_t at, uint64_t count, size_t length_size)
{
    const Reading *reading = search->reading;
    size_t header_size = AT_LENGTH + length_size + DESCRIPTION_SIZE;
    for (; count > 0 && at <= reading->size && reading->size - at >= header_size; count--) {
        const char *record = reading->bytes + at;
        uint64_t length = binary_unsigned(record + AT_LENGTH, length_size);
        if (length > reading->size - at - header_size)
            return;
        if (binary_unsigned(record + AT_ID, 2) == search->id &&
            strncmp(record + AT_USER, search->user, AT_ID - AT_USER) == 0)
            search->found = (LasRecord){record + header_size, length};
        at += header_size + length;
    }
}

LasRecord las_record_find(const Reading *reading, const char *user, unsigned id)
{
    const char *header = reading->bytes;
    Search search = {.reading = reading, .user = user, .id = id};
    search_from(&search, binary_unsigned(header + LAS_AT_HEADER_SIZE, 2),
                binary_unsigned(header + LAS_AT_RECORD_COUNT, 4), 2);
    if (header[LAS_AT_MINOR] >= 4)
        search_from(&search, binary_unsigned(header + LAS_AT_EXTENDED_OFFSET, 8),
                    binary_unsigned(header + LAS_AT_EXTENDED_COUNT, 4), 8);
    return search.found;
}
