/* From LAZ to LAS: the same header and variable length records, around unpacked points. */
#include "base/byte_order.h"
#include "base/missing_library.h"
#include "config.h"
#include "helper/jobs.h"

#ifdef HAVE_LASZIP
#include "helper/laszip.h"
#include "import/io/binary.h"
#include "import/las/las_header.h"
#include "import/reader.h"

#include <laszip/laszip_api.h>

enum { LAST_TYPE = 10, WAVE_PACKET_SIZE = 29, LARGEST_RECORD = 67 };

/* A bit for each record type that has the part. */
enum { WITH_TIME = 0x7FA, WITH_COLOR = 0x5AC, WITH_INFRARED = 0x500, WITH_WAVE = 0x630 };

static char *put(char *at, uint64_t number, size_t size)
{
    number = little_endian_64(number);
    memcpy(at, &number, size);
    return at + size;
}

static char *put_flags(char *at, const laszip_point_struct *point)
{
    at = put(at,
             (uint8_t)(point->return_number | point->number_of_returns << 3 |
                       point->scan_direction_flag << 6 | point->edge_of_flight_line << 7),
             1);
    at = put(at,
             (uint8_t)(point->classification | point->synthetic_flag << 5 |
                       point->keypoint_flag << 6 | point->withheld_flag << 7),
             1);
    return put(put(at, (uint8_t)point->scan_angle_rank, 1), point->user_data, 1);
}

static char *put_extended_flags(char *at, const laszip_point_struct *point)
{
    at = put(at, (uint8_t)(point->extended_return_number | point->extended_number_of_returns << 4),
             1);
    at = put(at,
             (uint8_t)(point->extended_classification_flags | point->extended_scanner_channel << 4 |
                       point->scan_direction_flag << 6 | point->edge_of_flight_line << 7),
             1);
    at = put(put(at, point->extended_classification, 1), point->user_data, 1);
    return put(at, (uint16_t)point->extended_scan_angle, 2);
}

/* Returns the record's length. */
static size_t append_point(Buffer *reply, const laszip_point_struct *point, unsigned type)
{
    char record[LARGEST_RECORD], *at = record;
    at = put(put(put(at, (uint32_t)point->X, 4), (uint32_t)point->Y, 4), (uint32_t)point->Z, 4);
    at = put(at, point->intensity, 2);
    at = (type < LAS_FIRST_EXTENDED_TYPE ? put_flags : put_extended_flags)(at, point);
    at = put(at, point->point_source_ID, 2);
    uint64_t time;
    memcpy(&time, &point->gps_time, sizeof time);
    if (WITH_TIME >> type & 1)
        at = put(at, time, sizeof time);
    for (int i = 0; i < 4; i++)
        if ((i < 3 ? WITH_COLOR : WITH_INFRARED) >> type & 1)
            at = put(at, point->rgb[i], 2);
    if (WITH_WAVE >> type & 1)
        at = (char *)memcpy(at, point->wave_packet, WAVE_PACKET_SIZE) + WAVE_PACKET_SIZE;
    buffer_append(reply, record, (size_t)(at - record));
    if (point->num_extra_bytes > 0)
        buffer_append(reply, point->extra_bytes, (size_t)point->num_extra_bytes);
    return (size_t)(at - record) + (size_t)point->num_extra_bytes;
}

static bool refuse(laszip_POINTER reader, Error *error)
{
    char *cause = NULL;
    laszip_get_error(reader, &cause);
    return error_set(error, "LASzip cannot read it, so it may be truncated or damaged: %s",
                     cause ? cause : "no cause is given");
}

static bool append_points(Buffer *reply, laszip_POINTER reader, const laszip_header_struct *header,
                          uint64_t count, Error *error)
{
    laszip_point_struct *point;
    if (laszip_get_point_pointer(reader, &point) != 0)
        return refuse(reader, error);
    for (uint64_t i = 0; i < count && !reply->failed; i++) {
        if (laszip_read_point(reader) != 0)
            return refuse(reader, error);
        if (append_point(reply, point, header->point_data_format) !=
            header->point_data_record_length)
            return error_set(error, "its compressed points are not of the header's record type");
    }
    return true;
}

/* The extended records of version 1.4, which follow the points and may hold the CRS. */
static Message find_tail(Message file, const laszip_header_struct *header)
{
    Message before;
    bool has_tail =
        header->version_minor >= 4 && header->number_of_extended_variable_length_records > 0 &&
        message_split(&file, header->start_of_first_extended_variable_length_record, &before);
    return has_tail ? file : (Message){"", 0};
}

/* The extended types need their table of chunks, and LASzip 3.4 crashes without it. Its offset
 * comes before the points, and is -1 if it comes last instead. */
static bool check_chunk_table(Message file, size_t start, Error *error)
{
    uint64_t offset =
        file.size - start >= sizeof offset ? binary_unsigned(file.at + start, 8) : file.size;
    return offset == UINT64_MAX || offset <= file.size - sizeof offset ||
           error_set(error, "truncated: it ends at offset %zu, before its table of chunks",
                     file.size);
}

static bool unpack(laszip_POINTER reader, Message file, Buffer *reply, Error *error)
{
    laszip_header_struct *header;
    if (laszip_open_memory(reader, file.at, file.size) != 0 ||
        laszip_get_header_pointer(reader, &header) != 0)
        return refuse(reader, error);
    uint64_t count = header->number_of_point_records > 0 ? header->number_of_point_records
                                                         : header->extended_number_of_point_records;
    size_t start = binary_uint32(file.at + LAS_AT_POINTS_OFFSET); /* LASzip changes its own copy */
    if (header->point_data_format > LAST_TYPE || start <= LAS_AT_RECORD_TYPE || start > file.size)
        return error_set(error, "its header is damaged");
    if (header->point_data_format >= LAS_FIRST_EXTENDED_TYPE &&
        !check_chunk_table(file, start, error))
        return false;
    if (count > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "points", error);
    size_t end = start + count * header->point_data_record_length;
    if (end > MODEL_MAX_BYTES)
        return error_set(error, "it unpacks to more than the limit of %zu GiB",
                         MODEL_MAX_BYTES >> 30);
    Message tail = find_tail(file, header);
    record_begin(reply, RECORD_LAS, end + tail.size + READER_PADDING);
    char *copy = buffer_reserve(reply, start);
    if (!copy)
        return error_out_of_memory(error);
    memcpy(copy, file.at, start);
    reply->length += start;
    put(copy + LAS_AT_RECORD_TYPE, header->point_data_format, 1);
    if (tail.size > 0 && start >= LAS_HEADER_SIZE_1_4)
        put(copy + LAS_AT_EXTENDED_OFFSET, end, 8);
    bool ok = append_points(reply, reader, header, count, error);
    buffer_append(reply, tail.at, tail.size);
    buffer_append(reply, (const char[READER_PADDING]){0}, READER_PADDING);
    return ok;
}

bool decode_laz(Message request, Buffer *reply, Error *error)
{
    laszip_POINTER reader;
    if (laszip_create(&reader) != 0)
        return error_out_of_memory(error);
    bool ok = unpack(reader, request, reply, error);
    laszip_close_reader(reader);
    laszip_destroy(reader);
    return ok;
}
#else
bool decode_laz(Message request, Buffer *reply, Error *error)
{
    (void)request, (void)reply;
    return error_missing_library(error, "LAZ", helper_library(HELPER_LAZ),
                                 helper_workaround(HELPER_LAZ));
}
#endif
