#include "import/gltf/uri.h"

#include "import/io/base64.h"
#include "import/io/named_file.h"
#include "import/io/source.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* In place. */
static bool decode_base64(Buffer *data, Error *error)
{
    Base64 text = {.at = data->bytes, .end = data->bytes + data->length};
    data->length = base64_decode(&text, data->bytes, data->length);
    return text.at == text.end ||
           error_set(error, "character %td of its data is not base64", text.at - data->bytes + 1);
}

static bool read_data(const char *uri, Buffer *contents, Error *error)
{
    static const char BASE64[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma)
        return error_set(error, "its data URI has no comma");
    char *bytes = buffer_reserve(contents, strlen(comma));
    if (!bytes)
        return error_out_of_memory(error);
    contents->length = named_file_unescape(comma + 1, bytes);
    bool is_base64 = (size_t)(comma - uri) >= strlen(BASE64) &&
                     strncasecmp(comma - strlen(BASE64), BASE64, strlen(BASE64)) == 0;
    return !is_base64 || decode_base64(contents, error);
}

static bool read_file(const char *beside, const char *uri, Buffer *contents, Error *error)
{
    char name[PATH_MAX], path[PATH_MAX];
    if (strlen(uri) >= sizeof name)
        return error_set(error, "its URI is too long for a file's name");
    name[named_file_unescape(uri, name)] = '\0';
    if (named_file_find_uri(beside, uri, path))
        return source_read_regular(path, contents, error) || error_prefix(error, "%s: ", name);
    return error_set(error,
                     strstr(name, "://") ? "%s is not fetched: save it beside the model"
                                         : "%s is missing, or is not a regular file",
                     name);
}

bool gltf_uri_read(GltfDocument *document, const char *uri, Buffer *contents, Error *error)
{
    bool ok = strncasecmp(uri, "data:", strlen("data:")) == 0
                  ? read_data(uri, contents, error)
                  : read_file(document->reading->path, uri, contents, error);
    return ok && gltf_reserve(document, contents->length, error);
}
