#include "import/registry.h"

#include "base/path.h"
#include "import/assimp.h"
#include "import/colmap/colmap.h"
#include "import/colmap/folder.h"
#include "import/gltf/gltf.h"
#include "import/grid/grid.h"
#include "import/io/binary.h"
#include "import/las/las.h"
#include "import/numpy/numpy.h"
#include "import/obj/obj.h"
#include "import/off.h"
#include "import/ply/ply.h"
#include "import/scans/pcd.h"
#include "import/scans/ptx.h"
#include "import/scans/sweep.h"
#include "import/splats/dot_splat.h"
#include "import/splats/sog.h"
#include "import/splats/spz.h"
#include "import/stl.h"
#include "import/table/xyz.h"
#include "import/threemf/threemf.h"
#include "import/vtk/vtk.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* clang-format off */
/* Of two that match equally well, the earlier wins. */
static const Reader *const READERS[] = {
    &NUMPY_READER, /* before the other zip archives, since an array may have any name */
    &SOG_READER,
    &SPZ_READER,
    &DOT_SPLAT_READER,
    &GLTF_READER,
    &LAS_READER,
    &PCD_READER,
    &PLY_READER,
    &PTX_READER,
    &STL_READER,
    &OBJ_READER,
    &THREEMF_READER,
    &OFF_READER,
    &VTK_INDEX_READER,
    &VTK_READER,
    &GEOTIFF_READER,
    &GREY_PNG_READER,
    &ESRI_GRID_READER,
    &HGT_READER,
    &ASSIMP_READER,
    &XYZ_READER,
    &UNKNOWN_SWEEP_READER,
    NULL,
};
/* clang-format on */

const char *const INPUT_FORMAT_NAMES[INPUT_FORMAT_COUNT] = {"auto",      "points", "heights",
                                                            "terrarium", "kitti",  "nuscenes"};

/* For each format, the reader of a file that it matches, and the reader of any other. */
static const Reader *const NAMED_READERS[INPUT_FORMAT_COUNT][2] = {
    [INPUT_FORMAT_POINTS] = {&XYZ_READER, &XYZ_READER},
    [INPUT_FORMAT_HEIGHTS] = {&RED_PNG_READER, &HEIGHT_TABLE_READER},
    [INPUT_FORMAT_TERRARIUM] = {&TERRARIUM_READER, &TERRARIUM_READER},
    [INPUT_FORMAT_KITTI] = {&KITTI_READER, &KITTI_READER},
    [INPUT_FORMAT_NUSCENES] = {&NUSCENES_READER, &NUSCENES_READER},
};

bool registry_has_extension(const char *path, const char *extensions)
{
    static const char GZIP[] = ".gz";
    size_t length = strlen(path);
    if (length > strlen(GZIP) && strcasecmp(path + length - strlen(GZIP), GZIP) == 0)
        length -= strlen(GZIP);
    const char *dot = path_find_last(path, '.', length);
    char extension[16];
    return dot &&
           snprintf(extension, sizeof extension, "%.*s ", (int)(path + length - dot), dot) <
               (int)sizeof extension &&
           strcasestr(extensions, extension);
}

const Reader *registry_choose_by_name(const char *path)
{
    const Reader *const *reader = READERS;
    while (*reader && !registry_has_extension(path, (*reader)->extensions))
        reader++;
    return *reader;
}

const Reader *registry_choose(const char *path, const char *bytes, size_t size)
{
    if (colmap_is_points_file(path))
        return &COLMAP_READER;
    const Reader *named = registry_choose_by_name(path), *possible = NULL;
    for (const Reader *const *reader = READERS; *reader; reader++) {
        Match match = (*reader)->match(bytes, size);
        if (match == MATCH_CERTAIN)
            return *reader;
        if (!possible && match == MATCH_POSSIBLE)
            possible = *reader;
    }
    return named ? named : possible;
}

static bool has_no_header(const Reader *reader)
{
    return reader == &HGT_READER || reader == &DOT_SPLAT_READER;
}

/* `otherwise` is the reader that the content suggests, or NULL. */
static const Reader *choose_sweep(const Reader *otherwise, const char *bytes, size_t size)
{
    return NUSCENES_READER.match(bytes, size) != MATCH_NONE ? &NUSCENES_READER
           : KITTI_READER.match(bytes, size) != MATCH_NONE  ? &KITTI_READER
           : otherwise                                      ? otherwise
                                                            : &UNKNOWN_SWEEP_READER;
}

const Reader *registry_choose_as(InputFormat format, const char *path, const char *bytes,
                                 size_t size)
{
    const Reader *reader = registry_choose(path, bytes, size);
    if (reader && (has_no_header(reader) || reader->match(bytes, size) == MATCH_CERTAIN))
        return reader;
    const Reader *const *named = NAMED_READERS[format];
    if (named[0])
        return named[named[0]->match(bytes, size) == MATCH_NONE];
    if (reader == &UNKNOWN_SWEEP_READER)
        return choose_sweep(registry_choose("", bytes, size), bytes, size);
    bool is_table = !reader || reader == &XYZ_READER;
    return is_table && HEIGHT_TABLE_READER.match(bytes, size) != MATCH_NONE ? &HEIGHT_TABLE_READER
                                                                            : reader;
}

/* All binary formats but these start with a signature of its own. */
bool registry_is_binary(const Reader *reader, const char *bytes, size_t size)
{
    if (reader == &COLMAP_READER) /* a count of 64 bits ends in zeros, unlike any text */
        return size >= sizeof(uint64_t) && binary_uint32(bytes + 4) == 0;
    return has_no_header(reader) || reader == &KITTI_READER || reader == &NUSCENES_READER ||
           (reader == &STL_READER && stl_is_binary(bytes, size));
}
