#include "import/wrong_file_type.h"

#include "base/array.h"
#include "import/io/archive.h"
#include "import/io/scan.h"

#include <string.h>
#include <strings.h>

static const char PICTURE[] = "it is a picture, not a model";
static const char ARCHIVE[] = "it is an archive: unpack it, and open the model inside";
static const char PACKED[] = "it is compressed, and not by gzip: unpack it first";

static const struct {
    size_t offset;
    const char *bytes, *description;
} SIGNATURES[] = {
    {0, "version https://git-lfs.",
     "it is a Git LFS pointer, not the model itself: fetch that with \"git lfs pull\""},
    {0, "\x89PNG\r\n",
     "it is a picture, not a model: if its colours are heights, give --input-format terrarium or "
     "heights"},
    {0, "\xFF\xD8\xFF", PICTURE},
    {0, "GIF87a", PICTURE},
    {0, "GIF89a", PICTURE},
    {8, "WEBPVP8", PICTURE},
    {0, "termflight 1", "it is a flight script, not a model: give it to --script"},
    {0, "%PDF-", "it is a PDF document, not a model"},
    {0, "Rar!\x1A\x07", ARCHIVE},
    {0, "7z\xBC\xAF\x27\x1C", ARCHIVE},
    {257, "ustar", ARCHIVE},
    {0, "\3757zXZ", PACKED},
    {4, "1AY&SY", PACKED},           /* bzip2 */
    {0, "\x28\xB5\x2F\xFD", PACKED}, /* zstd */
};

static bool is_web_page(const char *bytes)
{
    static const char *const TAGS[] = {"<!doctype html", "<html", "<head>", "<body"};
    const char *start = scan_whitespace(bytes);
    char opening[1024] = "";
    memcpy(opening, start, strnlen(start, sizeof opening - 1));
    for (size_t i = 0; i < ARRAY_LENGTH(TAGS) && *start == '<'; i++)
        if (strcasestr(opening, TAGS[i]))
            return true;
    return false;
}

const char *wrong_file_type_describe(const char *bytes, size_t size, Match match)
{
    if (match == MATCH_CERTAIN)
        return NULL;
    if (scan_whitespace(bytes) == bytes + size)
        return "the file is empty";
    if (is_web_page(bytes))
        return "it is a web page, not a model: download the raw file instead";
    /* Some formats are zip archives. */
    if (match == MATCH_NONE && archive_has_signature(bytes))
        return ARCHIVE;
    for (size_t i = 0; i < ARRAY_LENGTH(SIGNATURES); i++)
        if (SIGNATURES[i].offset < size &&
            strncmp(bytes + SIGNATURES[i].offset, SIGNATURES[i].bytes,
                    strlen(SIGNATURES[i].bytes)) == 0)
            return SIGNATURES[i].description;
    return NULL;
}
