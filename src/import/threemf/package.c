#include "import/threemf/package.h"

#include "import/io/scan.h"
#include "import/threemf/namespaces.h"

#include <expat.h>
#include <string.h>

enum { MAX_GAP = 16 << 20, MAX_NESTING = 256 };

bool package_locate_error(const Archive *package, size_t part, size_t line, Error *error)
{
    return error_prefix(error, "%s:%zu: ", archive_name(package, part), line);
}

typedef struct {
    XML_Parser parser;
    ElementHandler *handle;
    void *context;
    Error *error;
    bool has_failed;
    int depth;
    int foreign_depth; /* of the foreign element that is being passed over, or 0 */
    Namespaces namespaces;
    size_t gap; /* bytes since the last tag: expat's time on one token is quadratic */
} Parsing;

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static void stop(Parsing *parsing)
{
    parsing->has_failed = true;
    XML_StopParser(parsing->parser, XML_FALSE);
}

static void dispatch(Parsing *parsing, const char *name, const char **attributes)
{
    Element element = {without_prefix(name), attributes, XML_GetCurrentLineNumber(parsing->parser),
                       &parsing->namespaces};
    parsing->gap = 0;
    if (!parsing->has_failed && parsing->foreign_depth == 0 &&
        !parsing->handle(parsing->context, &element, parsing->error))
        stop(parsing);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    Parsing *parsing = context;
    if (++parsing->depth > MAX_NESTING) {
        error_set(parsing->error, "elements are nested deeper than the limit of %d", MAX_NESTING);
        stop(parsing);
    } else if (!namespaces_enter(&parsing->namespaces, name, attributes, parsing->depth,
                                 parsing->error)) {
        stop(parsing);
    }
    if (parsing->foreign_depth == 0 && namespaces_is_foreign(&parsing->namespaces, name))
        parsing->foreign_depth = parsing->depth;
    dispatch(parsing, name, attributes);
}

static void on_end(void *context, const char *name)
{
    Parsing *parsing = context;
    dispatch(parsing, name, NULL);
    if (parsing->foreign_depth == parsing->depth)
        parsing->foreign_depth = 0;
    namespaces_leave(&parsing->namespaces, parsing->depth--);
}

/* 3MF forbids it, and without it there are no entities to expand. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset)
{
    (void)name, (void)system, (void)public, (void)has_subset;
    error_set(((Parsing *)context)->error, "3MF does not allow a DOCTYPE");
    stop(context);
}

bool package_count_triangles(Archive *package, size_t count, Error *error)
{
    return archive_count_bytes(package, count * strlen("<triangle v1='0' v2='1' v3='2'/>"), error);
}

static bool feed(PartStream *stream, Parsing *parsing, Error *error)
{
    for (size_t count = 1; count > 0;) {
        void *room = XML_GetBuffer(parsing->parser, (int)part_stream_chunk_size(stream));
        if (!part_stream_read(stream, room, &count, error))
            return false;
        if ((parsing->gap += count) > MAX_GAP)
            return error_set(error, "more than the limit of %d MiB between two tags",
                             MAX_GAP >> 20);
        if (XML_ParseBuffer(parsing->parser, (int)count, count == 0) != XML_STATUS_OK)
            return !parsing->has_failed &&
                   error_set(error, "broken XML: %s",
                             XML_ErrorString(XML_GetErrorCode(parsing->parser)));
    }
    return true;
}

static bool unpack(Archive *package, size_t part, Parsing *parsing, Error *error)
{
    PartStream stream;
    if (!part_stream_open(&stream, package, part, error))
        return false;
    bool ok = feed(&stream, parsing, error);
    part_stream_close(&stream);
    return ok;
}

bool package_parse(Archive *package, size_t part, ElementHandler *handle, void *context,
                   Error *error)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        return error_out_of_memory(error);
    Parsing parsing = {.parser = parser, .handle = handle, .context = context, .error = error};
    XML_SetUserData(parser, &parsing);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    bool ok = unpack(package, part, &parsing, error) ||
              package_locate_error(package, part, XML_GetCurrentLineNumber(parser), error);
    XML_ParserFree(parser);
    namespaces_leave(&parsing.namespaces, 0);
    return ok;
}

bool element_starts(const Element *element, const char *name)
{
    return element->attributes && strcmp(element->name, name) == 0;
}

bool element_ends(const Element *element, const char *name)
{
    return !element->attributes && strcmp(element->name, name) == 0;
}

const char *element_text(const Element *element, const char *name)
{
    for (const char **attribute = element->attributes; *attribute; attribute += 2) {
        const char *local = without_prefix(*attribute);
        if (strcmp(local, name) == 0 &&
            (local == *attribute || !namespaces_is_foreign(element->namespaces, *attribute)))
            return attribute[1];
    }
    return NULL;
}

const char *element_vendor_text(const Element *element, const char *name)
{
    for (const char **attribute = element->attributes; *attribute; attribute += 2)
        if (strcmp(without_prefix(*attribute), name) == 0)
            return attribute[1];
    return NULL;
}

bool element_has(const Element *element, const char *name, const char *value)
{
    const char *text = element_text(element, name);
    return text && strcmp(text, value) == 0;
}

bool element_index(const Element *element, const char *name, uint32_t *index, Error *error)
{
    const char *text = element_text(element, name);
    if (!text)
        return error_set(error, "<%s> has no %s", element->name, name);
    int64_t value;
    const char *end = scan_integer(text, &value);
    if (!end || *scan_blanks(end) || value < 0 || value > INT32_MAX)
        return error_set(error, "%s=\"%.40s\" is not an index", name, text);
    *index = (uint32_t)value;
    return true;
}

bool element_optional_index(const Element *element, const char *name, uint32_t *index, Error *error)
{
    const char *text = element_text(element, name);
    return !text || !*text || element_index(element, name, index, error);
}

bool element_numbers(const Element *element, const char *name, double *numbers, int count,
                     Error *error)
{
    const char *text = element_text(element, name), *at = text;
    if (!text)
        return error_set(error, "<%s> has no %s", element->name, name);
    for (int i = 0; at && i < count; i++)
        at = scan_number(at, true, &numbers[i]);
    return (at && !*scan_blanks(at)) || error_set(error, "%s=\"%.200s\" is not %d number%s", name,
                                                  text, count, count == 1 ? "" : "s");
}
