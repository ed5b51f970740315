#include "import/las/las_crs.h"

#include "import/io/binary.h"
#include "import/las/las_records.h"

#include <ctype.h>

enum { RECORD_WKT = 2112, RECORD_GEO_KEYS = 34735 };

/* GeoTIFF's keys, and their values. */
enum { KEY_MODEL_TYPE = 1024, KEY_GEOGRAPHIC = 2048, KEY_PROJECTED = 3072, KEY_HEIGHT_UNIT = 4099 };
enum { MODEL_GEOGRAPHIC = 2, UNIT_FOOT = 9002, UNIT_SURVEY_FOOT = 9003 };

/* The US survey foot differs by two parts in a million, which cannot be seen. */
static const double FOOT = 0.3048;

/* After a header of the same size, each key is four shorts: id, location, count and value. */
static void read_geo_keys(LasCrs *crs, const char *keys, size_t size)
{
    enum { KEY_SIZE = 8, AT_VALUE = 6 };
    bool is_geographic = false, is_projected = false;
    for (size_t at = KEY_SIZE; at + KEY_SIZE <= size; at += KEY_SIZE) {
        uint64_t key = binary_unsigned(keys + at, 2);
        uint64_t value = binary_unsigned(keys + at + AT_VALUE, 2);
        if (value == 0) /* undefined */
            continue;
        is_geographic |=
            key == KEY_GEOGRAPHIC || (key == KEY_MODEL_TYPE && value == MODEL_GEOGRAPHIC);
        is_projected |=
            key == KEY_PROJECTED || (key == KEY_MODEL_TYPE && value != MODEL_GEOGRAPHIC);
        if (key == KEY_HEIGHT_UNIT && (value == UNIT_FOOT || value == UNIT_SURVEY_FOOT))
            crs->height_unit = FOOT;
    }
    if (is_projected || is_geographic)
        crs->coordinates = is_projected ? COORDINATES_LENGTHS : COORDINATES_DEGREES;
}

/* Where `word`, given in upper case, first occurs in any case; NULL if it does not. */
static const char *find(const char *at, const char *end, const char *word)
{
    for (size_t length = strlen(word); (size_t)(end - at) >= length; at++) {
        size_t same = 0;
        while (same < length && toupper((unsigned char)at[same]) == word[same])
            same++;
        if (same == length)
            return at;
    }
    return NULL;
}

/* WKT 1 or 2. A projected system names the geographic one that it is based on, so it comes first.
 */
static void read_wkt(LasCrs *crs, const char *text, const char *end)
{
    if (find(text, end, "PROJCS") || find(text, end, "PROJCRS") ||
        find(text, end, "PROJECTEDCRS") || find(text, end, "GEOCCS") ||
        find(text, end, "LOCAL_CS") || find(text, end, "CARTESIAN"))
        crs->coordinates = COORDINATES_LENGTHS;
    else if (find(text, end, "GEOGCS") || find(text, end, "ELLIPSOIDAL"))
        crs->coordinates = COORDINATES_DEGREES;
    const char *vertical = find(text, end, "VERT");
    if (vertical && find(vertical, end, "FOOT"))
        crs->height_unit = FOOT;
}

LasCrs las_crs_read(const Reading *reading)
{
    LasCrs crs = {COORDINATES_UNKNOWN, 1};
    LasRecord keys = las_record_find(reading, "LASF_Projection", RECORD_GEO_KEYS);
    LasRecord wkt = las_record_find(reading, "LASF_Projection", RECORD_WKT);
    read_geo_keys(&crs, keys.data, keys.size);
    if (wkt.data)
        read_wkt(&crs, wkt.data, wkt.data + wkt.size);
    return crs;
}
