/* What each format's reader is given, and what it offers. */
#ifndef IMPORT_READER_H
#define IMPORT_READER_H

#include "base/progress.h"
#include "import/io/named_file.h"
#include "import/model.h"

/* This many zero bytes follow a file's last, so a scanner of text needs no test for the end. */
enum { READER_PADDING = 32 };

/* What the user says a file is, for one that does not say so itself: see registry.c. */
typedef enum {
    INPUT_FORMAT_AUTO,
    INPUT_FORMAT_POINTS,
    INPUT_FORMAT_HEIGHTS,
    INPUT_FORMAT_TERRARIUM,
    INPUT_FORMAT_KITTI,
    INPUT_FORMAT_NUSCENES,
    INPUT_FORMAT_COUNT,
} InputFormat;

/* As users type them. */
extern const char *const INPUT_FORMAT_NAMES[INPUT_FORMAT_COUNT];

typedef struct {
    const char *path;   /* for finding the files that it names; "-" is standard input */
    const char *bytes;  /* untrusted; unpacked if it was gzip; text is UTF-8, with no BOM */
    size_t size;        /* a reader may pages_discard() the bytes that it has done with */
    Model *model;       /* empty at first; the caller frees it on failure too */
    Progress *progress; /* may be NULL */
    int threads;        /* that a reader may use: at least 1 */
    InputFormat input_format;

    struct Stream *stream; /* if set, the reader has to fill it: see `can_stream` */

    size_t line; /* a reader of text that fails sets this to where, counted from 1 */

    const NamedFileVisitor *named; /* for list_files(); NULL for read() */
} Reading;

/* How sure a reader is, from the content alone, that a file is its own. */
typedef enum {
    MATCH_NONE,
    MATCH_POSSIBLE, /* loses to the reader that the file's extension names */
    MATCH_CERTAIN,
} Match;

typedef struct {
    const char *name;       /* as --info gives it, in lower case; read() may set another */
    const char *extensions; /* in lower case, each with its dot and a space after: ".gltf .glb " */
    Axis up;                /* the format's convention; read() may set another */
    Match (*match)(const char *bytes, size_t size); /* looks at little more than the start */

    /* An error gives the cause, with the offset in a binary file, and not the file's name. */
    bool (*read)(Reading *reading, Error *error);

    /* Gives `reading->named` every file that the model names, whether or not read() would need it,
     * and as far as it can if the model is damaged. It builds no meshes. NULL if the format names
     * no files. */
    void (*list_files)(Reading *reading);

    /* Whether read() and list_files() can do with a `stream`, of which only the start has been
     * read so far. May be NULL. */
    bool (*can_stream)(Reading *reading);
} Reader;

/* The `match` of a format that has no signature, and is known only by its extension. */
static inline Match reader_match_nothing(const char *bytes, size_t size)
{
    (void)bytes, (void)size;
    return MATCH_NONE;
}

/* Notes that the reader has come to `at` in its bytes. Fails if the user has quit. */
static inline bool reading_report(const Reading *reading, const char *at, Error *error)
{
    return progress_report(reading->progress, "parsing",
                           (double)(at - reading->bytes) / (double)reading->size, error);
}

#endif
