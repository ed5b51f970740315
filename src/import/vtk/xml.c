#include "import/vtk/xml.h"

#include "base/array.h"
#include "base/text.h"
#include "import/io/scan.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* expat's time on one token is quadratic, so a tag's size has a limit. */
enum { CHUNK_SIZE = 1 << 20, MAX_TAG_SIZE = 16 << 20, NAME_SIZE = 256 };

/* The depths of elements: VTKFile, the dataset, a Piece, a section of it, and a DataArray. */
enum { AT_ROOT = 1, AT_DATASET, AT_PIECE, AT_SECTION, AT_ARRAY };

/* The first sections are those of VtkListName. */
enum { POINTS = VTK_LIST_COUNT, COORDINATES, POINT_DATA, CELL_DATA, SECTION_COUNT };
static const char *const SECTIONS[SECTION_COUNT] = {
    "Verts", "Lines", "Polys", "Strips", "Cells", "Points", "Coordinates", "PointData", "CellData"};

/* As VtkDataset; then as parallel files; then files of blocks. */
static const char *const TYPES[][2] = {
    {"PolyData", "vtp"},
    {"UnstructuredGrid", "vtu"},
    {"StructuredGrid", "vts"},
    {"RectilinearGrid", "vtr"},
    {"ImageData", "vti"},
    {"PPolyData", "pvtp"},
    {"PUnstructuredGrid", "pvtu"},
    {"PStructuredGrid", "pvts"},
    {"PRectilinearGrid", "pvtr"},
    {"PImageData", "pvti"},
    {"vtkMultiBlockDataSet", "vtm"},
};

typedef struct {
    VtkFile *file;
    XML_Parser parser;
    Error *error;
    bool has_failed, is_done;
    int depth;
    size_t type; /* in TYPES */
    double origin[3], spacing[3], direction[9];
    char unknown_compressor[NAME_SIZE]; /* it matters only to binary arrays */

    /* What is open. */
    VtkPiece *piece;
    int section;                                 /* or -1 */
    char scalars[NAME_SIZE], normals[NAME_SIZE]; /* the section's active arrays */
    VtkArray *inline_array;                      /* whose text has yet to start */
} Xml;

static const char *text_of(const char **attributes, const char *name, const char *otherwise)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return otherwise;
}

static bool numbers_of(const char **attributes, const char *name, const char *otherwise,
                       double *numbers, int count, Error *error)
{
    const char *text = text_of(attributes, name, otherwise), *at = text;
    for (int i = 0; at && i < count; i++)
        at = scan_number(at, true, &numbers[i]);
    return (at && !*scan_blanks(at)) ||
           error_set(error, "%s=\"%.200s\" is not %d numbers", name, text, count);
}

static bool count_of(const char **attributes, const char *name, const char *otherwise, int64_t most,
                     size_t *count, Error *error)
{
    const char *text = text_of(attributes, name, otherwise);
    int64_t value = 0;
    const char *end = scan_integer(text, &value);
    *count = (size_t)value;
    if (!end || *scan_blanks(end) || value < 0)
        return error_set(error, "%s=\"%.40s\" is not a count", name, text);
    return value <= most ||
           error_set(error, "%s is more than the limit of %lld", name, (long long)most);
}

static bool start_root(Xml *xml, const char *name, const char **attributes, Error *error)
{
    VtkFile *file = xml->file;
    if (strcmp(name, "VTKFile") != 0)
        return error_set(error, "expected <VTKFile>, and found <%.40s>", name);
    const char *type = text_of(attributes, "type", "");
    if (strcmp(type, "Collection") == 0)
        return error_set(error, "it is a ParaView collection, which only lists other files: open "
                                "those, with --sequence if they are steps in time");
    while (xml->type < ARRAY_LENGTH(TYPES) && strcmp(type, TYPES[xml->type][0]) != 0)
        xml->type++;
    if (xml->type == ARRAY_LENGTH(TYPES))
        return error_set(error,
                         "termflight does not read VTK files of type \"%.40s\": open it in "
                         "ParaView, apply Extract Surface, and save it as VTP",
                         type);
    file->format = TYPES[xml->type][1];
    file->is_big_endian = strcmp(text_of(attributes, "byte_order", ""), "BigEndian") == 0;
    file->header_size = strcmp(text_of(attributes, "header_type", ""), "UInt64") == 0 ? 8 : 4;
    const char *compressor = text_of(attributes, "compressor", "");
    file->is_compressed = *compressor != '\0';
    if (file->is_compressed && strcmp(compressor, "vtkZLibDataCompressor") != 0)
        snprintf(xml->unknown_compressor, NAME_SIZE, "%s", compressor);
    return true;
}

static bool start_dataset(Xml *xml, const char **attributes, Error *error)
{
    return numbers_of(attributes, "Origin", "0 0 0", xml->origin, 3, error) &&
           numbers_of(attributes, "Spacing", "1 1 1", xml->spacing, 3, error) &&
           numbers_of(attributes, "Direction", "1 0 0 0 1 0 0 0 1", xml->direction, 9, error);
}

/* An extent has the first and the last index on each axis. */
static bool read_extent(Xml *xml, const char **attributes, Error *error)
{
    VtkPiece *piece = xml->piece;
    double extent[6] = {0}, dimensions[3];
    if (!numbers_of(attributes, "Extent", "", extent, 6, error))
        return false;
    piece->corner = vec3(xml->origin[0], xml->origin[1], xml->origin[2]);
    for (size_t axis = 0; axis < 3; axis++) {
        const double *column = xml->direction + axis;
        piece->steps[axis] = vec3_scale(vec3(column[0], column[3], column[6]), xml->spacing[axis]);
        piece->corner = vec3_add(piece->corner, vec3_scale(piece->steps[axis], extent[2 * axis]));
        dimensions[axis] = extent[2 * axis + 1] - extent[2 * axis] + 1;
    }
    return vtk_piece_set_dimensions(piece, dimensions, error);
}

static bool start_piece(Xml *xml, const char **attributes, Error *error)
{
    VtkPiece *piece = xml->piece = vtk_file_add_piece(xml->file, (VtkDataset)xml->type, error);
    if (!piece)
        return false;
    if (vtk_piece_is_structured(piece))
        return read_extent(xml, attributes, error);
    for (int i = 0; i < VTK_LIST_COUNT; i++) {
        VtkCellList *list = &piece->lists[i];
        char name[32];
        snprintf(name, sizeof name, "NumberOf%s", SECTIONS[i]);
        list->layout = VTK_ENDS;
        if ((i == VTK_CELLS) == (piece->dataset == VTK_UNSTRUCTURED_GRID) &&
            !count_of(attributes, name, "0", VTK_MAX_COUNT, &list->count, error))
            return false;
        piece->cell_count += list->count;
    }
    return count_of(attributes, "NumberOfPoints", "", VTK_MAX_COUNT, &piece->point_count, error);
}

static void start_section(Xml *xml, const char *name, const char **attributes)
{
    xml->section = text_find_name(name, SECTIONS, SECTION_COUNT);
    snprintf(xml->scalars, NAME_SIZE, "%s", text_of(attributes, "Scalars", ""));
    snprintf(xml->normals, NAME_SIZE, "%s", text_of(attributes, "Normals", ""));
}

/* False if it is not of numbers. */
static bool find_type(const char *name, VtkType *type)
{
    static const char *const NAMES[] = {"Int8",   "Int16",  "Int32",   "Int64",   "UInt8", "UInt16",
                                        "UInt32", "UInt64", "Float32", "Float64", "Bit"};
    static const VtkType NUMBERS[] = {{VTK_SIGNED, 1},   {VTK_SIGNED, 2},   {VTK_SIGNED, 4},
                                      {VTK_SIGNED, 8},   {VTK_UNSIGNED, 1}, {VTK_UNSIGNED, 2},
                                      {VTK_UNSIGNED, 4}, {VTK_UNSIGNED, 8}, {VTK_REAL, 4},
                                      {VTK_REAL, 8},     {VTK_BIT, 0}};
    int found = text_find_name(name, NAMES, ARRAY_LENGTH(NAMES));
    if (found >= 0)
        *type = NUMBERS[found];
    return found >= 0;
}

static bool describe_array(Xml *xml, const char **attributes, VtkArray *array, Error *error)
{
    const char *type = text_of(attributes, "type", ""), *format = text_of(attributes, "format", "");
    size_t components;
    if (!find_type(type, &array->type))
        return error_set(error, "type=\"%.40s\" is not one of VTK's types", type);
    if (!count_of(attributes, "NumberOfComponents", "1", VTK_MAX_COUNT, &components, error))
        return false;
    array->components = components > 0 ? (unsigned)components : 1;
    array->start = array->end = (size_t)(xml->file->at - xml->file->bytes);
    array->encoding = strcasecmp(format, "appended") == 0 ? VTK_APPENDED
                      : strcasecmp(format, "binary") == 0 ? VTK_BASE64
                                                          : VTK_TEXT;
    if (array->encoding != VTK_TEXT && *xml->unknown_compressor)
        return error_set(error,
                         "it is compressed by %s, and termflight reads only zlib: save it again "
                         "with that, or with no compression",
                         xml->unknown_compressor);
    return array->encoding != VTK_APPENDED ||
           count_of(attributes, "offset", "", INT64_MAX, &array->start, error);
}

/* Where an array of the piece's geometry belongs, or NULL if it is not used. */
static VtkArray *find_geometry(Xml *xml, const char *name)
{
    VtkPiece *piece = xml->piece;
    if (xml->section == POINTS)
        return &piece->points;
    if (xml->section == COORDINATES) {
        for (int axis = 0; axis < 3; axis++)
            if (piece->coordinates[axis].encoding == VTK_ABSENT)
                return &piece->coordinates[axis];
        return NULL;
    }
    static const char *const NAMES[] = {"connectivity",
                                        "offsets",
                                        "types",
                                        "faces",
                                        "face_connectivity",
                                        "face_offsets",
                                        "polyhedron_to_faces",
                                        "polyhedron_offsets"};
    VtkCellList *list = &piece->lists[xml->section];
    VtkArray *const arrays[] = {&list->indices,
                                &list->offsets,
                                &piece->types,
                                &piece->face_stream,
                                &piece->faces.indices,
                                &piece->faces.offsets,
                                &piece->cell_faces.indices,
                                &piece->cell_faces.offsets};
    int found = text_find_name(name, NAMES, ARRAY_LENGTH(NAMES));
    return found < 0 ? NULL : arrays[found];
}

/* Three or four bytes are a colour if they are the active scalars, or are named as one. */
static VtkRole role_of(const Xml *xml, const char *name, VtkArray array)
{
    if (*name && strcmp(name, xml->normals) == 0 && array.components == 3)
        return VTK_NORMALS;
    bool is_color = strcmp(name, xml->scalars) == 0 || strncasecmp(name, "rgb", 3) == 0 ||
                    strcasestr(name, "color");
    return is_color && array.type.kind == VTK_UNSIGNED && array.type.size == 1 &&
                   (array.components == 3 || array.components == 4)
               ? VTK_COLORS
               : VTK_VALUES;
}

static bool start_array(Xml *xml, const char **attributes, Error *error)
{
    const char *name = text_of(attributes, "Name", "");
    VtkArray array = {0}, *place;
    if (strcmp(text_of(attributes, "type", ""), "String") == 0)
        return true;
    if (!describe_array(xml, attributes, &array, error))
        return false;
    if (xml->section >= POINT_DATA) {
        VtkAttribute *attribute =
            vtk_piece_add_attribute(xml->piece, name, xml->section == CELL_DATA, array, error);
        if (!attribute)
            return false;
        attribute->role = role_of(xml, name, array);
        attribute->full = 255;
        place = &attribute->array;
    } else if ((place = find_geometry(xml, name))) {
        *place = array;
    }
    xml->inline_array = array.encoding == VTK_APPENDED ? NULL : place;
    return true;
}

/* Raw data is not XML, so parsing ends here. An underscore comes before the data. */
static bool start_appended(Xml *xml, const char **attributes, Error *error)
{
    VtkFile *file = xml->file;
    const char *mark = scan_whitespace(file->at + XML_GetCurrentByteCount(xml->parser));
    bool is_raw = strcmp(text_of(attributes, "encoding", ""), "raw") == 0;
    file->text_size = (size_t)(mark - file->bytes);
    xml->is_done = true;
    if (*mark == '_')
        file->appended = (VtkArray){.encoding = is_raw ? VTK_RAW : VTK_BASE64,
                                    .start = file->text_size + 1,
                                    .end = file->size};
    return *mark == '_' || *mark == '<' ||
           error_set(error, "expected an underscore at the start of the appended data");
}

/* An empty block names no file. */
static bool add_link(VtkFile *file, const char **attributes, Error *error)
{
    const char *path = text_of(attributes, "Source", text_of(attributes, "file", ""));
    if (!*path)
        return true;
    if (file->link_count == VTK_MAX_PIECES)
        return model_refuse_count(VTK_MAX_PIECES, "pieces", error);
    if (!ARRAY_RESERVE(file->links, file->link_capacity, file->link_count + 1))
        return error_out_of_memory(error);
    VtkLink *link = &file->links[file->link_count++];
    *link = (VtkLink){strdup(path), strdup(text_of(attributes, "name", ""))};
    return (link->path && link->name) || error_out_of_memory(error);
}

static bool start_element(Xml *xml, const char *name, const char **attributes, Error *error)
{
    if (xml->depth > MODEL_MAX_DEPTH)
        return error_set(error, "elements are nested deeper than the limit of %d", MODEL_MAX_DEPTH);
    if (xml->depth == AT_ROOT)
        return start_root(xml, name, attributes, error);
    if (strcmp(name, "AppendedData") == 0)
        return start_appended(xml, attributes, error);
    if (xml->type >= VTK_DATASET_COUNT)
        return add_link(xml->file, attributes, error);
    if (xml->depth == AT_DATASET)
        return start_dataset(xml, attributes, error);
    if (xml->depth == AT_PIECE && strcmp(name, "Piece") == 0)
        return start_piece(xml, attributes, error);
    if (xml->depth == AT_SECTION && xml->piece)
        start_section(xml, name, attributes);
    bool is_array = strcmp(name, "DataArray") == 0 || strcmp(name, "Array") == 0;
    return xml->depth != AT_ARRAY || xml->section < 0 || !is_array ||
           start_array(xml, attributes, error);
}

static void note_place(Xml *xml)
{
    XML_Index index = XML_GetCurrentByteIndex(xml->parser);
    if (index >= 0)
        xml->file->at = xml->file->bytes + index;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    Xml *xml = context;
    note_place(xml);
    xml->depth++;
    xml->has_failed = !start_element(xml, name, attributes, xml->error);
    if (xml->has_failed || xml->is_done)
        XML_StopParser(xml->parser, XML_FALSE);
}

static void on_end(void *context, const char *name)
{
    (void)name;
    Xml *xml = context;
    if (xml->depth == AT_ARRAY)
        xml->inline_array = NULL;
    if (xml->depth == AT_SECTION)
        xml->section = -1;
    if (xml->depth-- == AT_PIECE)
        xml->piece = NULL;
}

/* An array's data runs from its first word to the next tag. It is read later, from the file. */
static void on_text(void *context, const char *text, int length)
{
    Xml *xml = context;
    while (length > 0 && (scan_is_blank(*text) || *text == '\n'))
        text++, length--;
    if (!xml->inline_array || xml->depth != AT_ARRAY || length == 0)
        return;
    note_place(xml);
    const VtkFile *file = xml->file;
    xml->inline_array->start = (size_t)(file->at - file->bytes);
    xml->inline_array->end = (size_t)(file->at - file->bytes) + strcspn(file->at, "<");
    xml->inline_array = NULL;
}

/* Entities could expand without limit, and would put text where the file does not have it. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset)
{
    (void)name, (void)system, (void)public;
    Xml *xml = context;
    if (!has_subset)
        return;
    xml->has_failed = !error_set(xml->error, "a VTK file cannot have declarations in its DOCTYPE");
    XML_StopParser(xml->parser, XML_FALSE);
}

static bool explain_stop(Xml *xml, Error *error)
{
    if (xml->has_failed || xml->is_done)
        return !xml->has_failed;
    note_place(xml);
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    bool is_cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    return is_cut ? error_set(error, "truncated: it ends before </VTKFile>")
                  : error_set(error, "broken XML: %s", XML_ErrorString(code));
}

static bool feed(Xml *xml, Error *error)
{
    const VtkFile *file = xml->file;
    for (size_t done = 0, count = 1; count > 0; done += count) {
        count = file->size - done < CHUNK_SIZE ? file->size - done : CHUNK_SIZE;
        if (XML_Parse(xml->parser, file->bytes + done, (int)count, count == 0) != XML_STATUS_OK)
            return explain_stop(xml, error);
        note_place(xml);
        if (file->bytes + done - file->at > MAX_TAG_SIZE)
            return error_set(error, "a tag is longer than the limit of %d MiB", MAX_TAG_SIZE >> 20);
        if (!progress_report(file->progress, "scanning", (double)done / (double)file->size, error))
            return false;
    }
    return true;
}

bool vtk_parse_xml(VtkFile *file, Error *error)
{
    Xml xml = {.file = file, .parser = XML_ParserCreate(NULL), .error = error, .section = -1};
    if (!xml.parser)
        return error_out_of_memory(error);
    file->at = file->bytes;
    file->text_size = file->size;
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml.parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    bool ok = feed(&xml, error);
    XML_ParserFree(xml.parser);
    return ok;
}
