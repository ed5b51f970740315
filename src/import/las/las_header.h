/* The layout of a LAS file's header, versions 1.0 to 1.4. */
#ifndef IMPORT_LAS_LAS_HEADER_H
#define IMPORT_LAS_LAS_HEADER_H

/* Offsets, in bytes. */
enum {
    LAS_AT_MAJOR = 24,
    LAS_AT_MINOR = 25,
    LAS_AT_HEADER_SIZE = 94,
    LAS_AT_POINTS_OFFSET = 96,
    LAS_AT_RECORD_COUNT = 100, /* of variable length records */
    LAS_AT_RECORD_TYPE = 104,  /* of the points */
    LAS_AT_RECORD_SIZE = 105,
    LAS_AT_COUNT = 107,
    LAS_AT_SCALE = 131,
    LAS_AT_OFFSET = 155,
    LAS_AT_EXTENDED_OFFSET = 235, /* this and the rest are of version 1.4 */
    LAS_AT_EXTENDED_COUNT = 243,
    LAS_AT_LONG_COUNT = 247,
};

enum { LAS_HEADER_SIZE = 227, LAS_HEADER_SIZE_1_4 = 375 };

/* The first type of point record that version 1.4 added. */
enum { LAS_FIRST_EXTENDED_TYPE = 6 };

#endif
