#include "import/assimp.h"

#include "base/array.h"
#include "base/text.h"
#include "import/helper/helper.h"
#include "import/image/names.h"
#include "import/io/archive.h"
#include "import/io/binary.h"
#include "import/io/scan.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { HEAD_SIZE = 2048 };

typedef struct {
    const char *name;      /* also its usual extension */
    const char *signature; /* at the start or, if it is an XML tag, near it */
} Format;

static const Format SIGNATURES[] = {
    {"fbx", "Kaydara FBX Binary"},
    {"fbx", "; FBX "},
    {"fbx", "FBXHeaderExtension:"},
    {"dae", "<COLLADA"},
    {"x3d", "<X3D"},
    {"amf", "<amf"},
    {"blend", "BLENDER-v"},
    {"blend", "BLENDER_v"},
    {"x", "xof 03"},
    {"ac", "AC3Db"},
    {"ase", "*3DSMAX_ASCIIEXPORT"},
    {"b3d", "BB3D"},
    {"cob", "Caligari V"},
    {"iqm", "INTERQUAKEMODEL"},
    {"md2", "IDP2"},
    {"md3", "IDP3"},
    {"md5mesh", "MD5Version"},
    {"mdc", "IDPC"},
    {"ms3d", "MS3D000000"},
};

/* Each is a word of ASSIMP_READER's extensions. */
/* clang-format off */
#define EXTENSIONS(X) \
    X(3ds) X(ac) X(ac3d) X(amf) X(ase) X(b3d) X(blend) X(cob) X(dae) X(dxf) X(fbx) X(hmp) \
    X(ifc) X(ifczip) X(iqm) X(irrmesh) X(lwo) X(lws) X(lxo) X(md2) X(md3) X(md5mesh) X(mdc) \
    X(mdl) X(mesh) X(ms3d) X(ndo) X(nff) X(ogex) X(pmx) X(q3o) X(q3s) X(sib) X(smd) \
    X(ter) X(x) X(x3d) X(xgl) X(zae) X(zgl)
/* clang-format on */
#define AS_NAME(extension) #extension,
#define AS_WORD(extension) "." #extension " "

static bool has_signature(const Format *format, const char *text, size_t size)
{
    size_t length = strlen(format->signature);
    if (format->signature[0] == '<')
        return *text == '<' &&
               memmem(text, size < HEAD_SIZE ? size : HEAD_SIZE, format->signature, length);
    return strncmp(text, format->signature, length) == 0;
}

/* The main chunk, whose length is the file's. */
static bool is_3ds(const char *bytes, size_t size)
{
    return strncmp(bytes, "MM", 2) == 0 && binary_unsigned(bytes + 2, 4) == size;
}

static const char *format_by_content(const char *bytes, size_t size)
{
    const char *text = scan_whitespace(bytes);
    for (size_t i = 0; i < ARRAY_LENGTH(SIGNATURES); i++)
        if (has_signature(&SIGNATURES[i], text, size - (size_t)(text - bytes)))
            return SIGNATURES[i].name;
    if (strncmp(bytes, "FORM", 4) == 0 && strncmp(bytes + 8, "LWO", 3) == 0)
        return "lwo";
    return is_3ds(bytes, size) ? "3ds" : NULL;
}

static const char *format_by_name(const char *path)
{
    static const char *const NAMES[] = {EXTENSIONS(AS_NAME)};
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.')) {
        for (size_t i = 0; i < ARRAY_LENGTH(NAMES); i++) {
            size_t length = strlen(NAMES[i]);
            if (strncasecmp(dot + 1, NAMES[i], length) == 0 &&
                (!dot[1 + length] || strcasecmp(dot + 1 + length, ".gz") == 0))
                return NAMES[i];
        }
    }
    return NULL;
}

static Match match(const char *bytes, size_t size)
{
    if (format_by_content(bytes, size))
        return MATCH_CERTAIN;
    /* Collada, IFC and AMF may be zipped. */
    return archive_has_signature(bytes) ? MATCH_POSSIBLE : MATCH_NONE;
}

static const char *format_of(const Reading *reading)
{
    const char *format = format_by_content(reading->bytes, reading->size);
    return format ? format : format_by_name(reading->path);
}

static bool read_through_helper(Reading *reading, Error *error)
{
    const char *format = format_of(reading);
    if (!format)
        return error_set(error, "not a model in any format that termflight knows");
    reading->model->format = format;
    return helper_read_model(reading, format, error);
}

/* The usual formats of large models refer only to images, by uncompressed names, so a scan finds
 * them all. Other formats may be compressed or have nested references, and must be imported. */
static void list_files(Reading *reading)
{
    static const char *const PLAIN[] = {"3ds", "amf", "blend", "dae", "dxf", "fbx", "ifc"};
    image_names_list(reading);
    const char *format = format_of(reading);
    Error ignored;
    if (format && text_find_name(format, PLAIN, ARRAY_LENGTH(PLAIN)) < 0)
        helper_read_model(reading, format, &ignored);
}

const Reader ASSIMP_READER = {.name = "assimp",
                              .extensions = EXTENSIONS(AS_WORD),
                              .up = AXIS_Y,
                              .match = match,
                              .read = read_through_helper,
                              .list_files = list_files};
