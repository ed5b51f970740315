#include "import/unsupported.h"

#include "base/array.h"
#include "import/io/archive.h"
#include "import/io/binary.h"
#include "import/io/scan.h"
#include "import/registry.h"

#include <string.h>
#include <strings.h>

enum {
    HEAD_BYTES = 64 << 10, /* in which keywords are looked for */
    MAX_PATTERNS = 5,
    OLDEST_FBX = 7100,    /* that assimp reads: FBX 2011 */
    NEWEST_BLENDER = 293, /* of which assimp reads most files */
};

#define BY_BLENDER "import it into Blender, and export it as glTF"
#define BY_CLOUDCOMPARE "open it in CloudCompare, and save it as LAS or PLY"
#define BY_EXPORT "export it as STL, OBJ or glTF from the program that made it"
#define BY_FREECAD "open it in FreeCAD, and export it as STL"
#define CAD_BY_GMSH(extension) "mesh it with `gmsh IN." extension " -2 -o OUT.stl`, or " BY_FREECAD
#define BY_IFCCONVERT "convert it with IfcOpenShell's `IfcConvert IN.ifc OUT.glb`"
#define BY_NUMPY "save the points with numpy.save()"
#define BY_PARAVIEW "open it in ParaView, and save it as VTU or VTM"
#define MESH_BY_GMSH(extension) "convert it with `gmsh IN." extension " -save -o OUT.vtk`"
#define MESH_BY_MESHIO(extension) "convert it with `meshio convert IN." extension " OUT.vtu`"
#define FROM_BLENDER "open it in Blender, and choose File > Export > glTF 2.0"

typedef struct {
    const char *name, *advice;
    const char *extensions;               /* as a Reader's; weaker evidence than the content */
    const char *signatures[MAX_PATTERNS]; /* the file starts with one of these */
    const char *keywords[MAX_PATTERNS];   /* or a line does, as a whole word, in any letter case */
} Format;

/* clang-format off */
static const Format FORMATS[] = {
    /* CAD */
    {"a STEP file", CAD_BY_GMSH("step"), ".step .stp .stpz .p21 ", .signatures = {"ISO-10303-21"}},
    {"an IGES file", CAD_BY_GMSH("igs"), .extensions = ".igs .iges "},
    {"an Open CASCADE BREP file", CAD_BY_GMSH("brep"), ".brep ", .keywords = {"CASCADE Topology"}},
    {"a FreeCAD document", BY_FREECAD, .extensions = ".fcstd "},
    {"an OpenSCAD program", "run `openscad -o OUT.stl IN.scad`", .extensions = ".scad "},
    {"an AutoCAD DWG drawing", "save it as DXF, or convert it with LibreDWG's `dwg2dxf IN.dwg`",
     .extensions = ".dwg "},
    {"a Rhino 3DM file", BY_EXPORT, ".3dm ", .signatures = {"3D Geometry File Format"}},
    {"a SketchUp model", "export it from SketchUp as Collada or STL", ".skp ",
     .signatures = {"\xFF\xFE\xFF\x0ES"}},
    {"a SolidWorks file", BY_EXPORT, .extensions = ".sldprt .sldasm "},
    {"an Inventor file", BY_EXPORT, .extensions = ".ipt .iam "},
    {"a Fusion archive", BY_EXPORT, .extensions = ".f3d .f3z "},
    {"a CATIA file", BY_EXPORT, ".catpart .catproduct .3dxml ", .signatures = {"V5_CFV2"}},
    {"a Creo or NX part", BY_EXPORT, .extensions = ".prt "},
    {"a Parasolid file", BY_EXPORT, ".x_t .x_b ", .signatures = {"**ABCDEFGHIJKLMNOPQRSTUVWXYZ"}},
    {"an ACIS file", BY_EXPORT, ".sat .sab ", .signatures = {"ACIS BinaryFile"}},
    {"a JT file", BY_EXPORT, .extensions = ".jt "},
    {"a Revit file", "export it from Revit as FBX", .extensions = ".rvt .rfa "},

    /* Simulation */
    {"a Gmsh mesh", MESH_BY_GMSH("msh"), ".msh ", .keywords = {"$MeshFormat", "$NOD"}},
    {"an LS-DYNA keyword file", "open it in LS-PrePost, and save it as STL", ".k .dyn ",
     .keywords = {"*KEYWORD"}},
    {"an Abaqus input file", MESH_BY_MESHIO("inp"), ".inp ", .keywords = {"*NODE"}},
    {"a Nastran input file", MESH_BY_GMSH("bdf"), ".nas .bdf ",
     .keywords = {"BEGIN BULK"}},
    {"a Medit mesh", MESH_BY_GMSH("mesh"), "", .keywords = {"MeshVersionFormatted"}},
    {"an I-DEAS universal file", MESH_BY_GMSH("unv"), ".unv ",
     .signatures = {"    -1\n", "    -1\r"}},
    {"an SU2 mesh", MESH_BY_MESHIO("su2"), ".su2 ", .keywords = {"NDIME"}},
    {"an Ansys CDB file", BY_EXPORT, ".cdb ", .keywords = {"/PREP7"}},
    {"a VTKHDF file", BY_PARAVIEW, .extensions = ".vtkhdf "},
    {"a CGNS, Exodus or XDMF mesh", BY_PARAVIEW, .extensions = ".cgns .exo .ex2 .xdmf .xmf "},

    /* Printing and machining */
    {"G-code",
     "open the model that it was made from, or load it in PrusaSlicer's G-code viewer and export "
     "the toolpaths as OBJ",
     ".gcode .bgcode .gco .ngc ", .signatures = {"GCDE\1", ";FLAVOR:"}},

    /* Scans and terrain */
    {"an E57 scan", "convert it with `pdal translate IN.e57 OUT.las`, or " BY_CLOUDCOMPARE, ".e57 ",
     .signatures = {"ASTM-E57"}},
    {"a ReCap or FARO scan", "export it as PTS from the program that made it",
     .extensions = ".rcp .rcs .fls "},
    {"a grid of heights (GRASS or Surfer)",
     "convert it with `gdal_translate IN OUT.tif`", ".grd ",
     .signatures = {"north: ", "DSAA\n", "DSAA\r"}},

    /* Arrays */
    {"a Python pickle or a PyTorch file", "load it in Python if you trust it, and " BY_NUMPY,
     .extensions = ".pkl .pickle .pt .pth "},
    {"an HDF5 or MATLAB file", "load it with h5py or SciPy, and " BY_NUMPY,
     .extensions = ".h5 .hdf5 .mat "},

    /* Animation */
    {"a USD file", BY_BLENDER, ".usd .usda .usdc .usdz ", .signatures = {"#usda ", "PXR-USDC"}},
    {"an Alembic file", BY_BLENDER, ".abc ", .signatures = {"Ogawa\xFF"}},
    {"a VRML file", "open it in MeshLab, and export it as PLY", ".wrl .wrz .vrml ",
     .signatures = {"#VRML V"}},
    {"a 3ds Max scene", "export it from 3ds Max as FBX", .extensions = ".max "},
    {"a Maya scene", "export it from Maya as FBX", ".ma .mb ", .signatures = {"//Maya ASCII"}},
    {"a Cinema 4D scene", "export it from Cinema 4D as FBX or glTF", .extensions = ".c4d "},
    {"a Draco file", "unpack it with `draco_decoder -i IN.drc -o OUT.ply`", ".drc ",
     .signatures = {"DRACO\1", "DRACO\2"}},
};
/* clang-format on */

static bool starts_with(const char *bytes, const char *start)
{
    return strncmp(bytes, start, strlen(start)) == 0;
}

/* The place after the first `text` near the start of the file, or NULL. */
static const char *find_in_head(const Reading *reading, const char *text)
{
    const char *found =
        memmem(reading->bytes, reading->size < HEAD_BYTES ? reading->size : HEAD_BYTES, text,
               strlen(text));
    return found ? found + strlen(text) : NULL;
}

static bool has_keyword(const char *bytes, const char *keyword)
{
    size_t length = strlen(keyword);
    for (const char *line = bytes; *line && line - bytes < HEAD_BYTES; line = scan_line(line)) {
        const char *word = scan_blanks(line);
        if (strncasecmp(word, keyword, length) == 0 && strchr(" \t\r\n,=", word[length]))
            return true;
    }
    return false;
}

static bool matches_content(const Format *format, const char *bytes)
{
    for (int i = 0; i < MAX_PATTERNS; i++)
        if ((format->signatures[i] && starts_with(bytes, format->signatures[i])) ||
            (format->keywords[i] && has_keyword(bytes, format->keywords[i])))
            return true;
    return false;
}

/* Each line has its section's letter in column 73, and its number in the next seven. */
static bool is_iges(const Reading *reading)
{
    enum { SECTION_AT = 72, LINE_LENGTH = 80 };
    const char *section = reading->bytes + SECTION_AT;
    return reading->size > LINE_LENGTH &&
           (starts_with(section, "S      1") || starts_with(section, "S0000001"));
}

/* A version such as "AC1032", then a zero byte, which a point with such a name lacks. */
static bool is_dwg(const Reading *reading)
{
    return starts_with(reading->bytes, "AC10") && reading->size > strlen("AC1032") &&
           reading->bytes[strlen("AC1032")] == '\0';
}

/* A zip archive whose first file is a USD layer. */
static bool is_usdz(const Reading *reading)
{
    static const char *const LAYERS[] = {".usd", ".usda", ".usdc"};
    for (size_t i = 0; i < ARRAY_LENGTH(LAYERS); i++)
        if (archive_starts_with_type(reading->bytes, reading->size, LAYERS[i]))
            return true;
    return false;
}

/* Some line is a straight move, such as "G1 X10 Y5". */
static bool is_gcode(const char *bytes)
{
    for (const char *line = bytes; *line && line - bytes < HEAD_BYTES; line = scan_line(line)) {
        int64_t code;
        double value;
        const char *end = *line == 'G' ? scan_integer(line + 1, &code) : NULL;
        const char *word = end && (code == 0 || code == 1) ? scan_blanks(end) : "";
        if (*word && strchr("XYZEF", *word) && scan_number(word + 1, false, &value))
            return true;
    }
    return false;
}

static const Format *format_by_name(const char *path)
{
    for (size_t i = 0; i < ARRAY_LENGTH(FORMATS); i++)
        if (registry_has_extension(path, FORMATS[i].extensions))
            return &FORMATS[i];
    return NULL;
}

static const Format *format_by_content(const Reading *reading)
{
    for (size_t i = 0; i < ARRAY_LENGTH(FORMATS); i++)
        if (matches_content(&FORMATS[i], reading->bytes))
            return &FORMATS[i];
    return format_by_name(is_iges(reading)           ? ".igs"
                          : is_dwg(reading)          ? ".dwg"
                          : is_usdz(reading)         ? ".usdz"
                          : is_gcode(reading->bytes) ? ".gcode"
                                                     : "");
}

/* The header is "BLENDER-v293", or since version 5 "BLENDER17-01v0500". */
static Match match_blender_version(const char *bytes, Error *advice)
{
    int64_t version;
    const char *digits = bytes + strlen(scan_is_digit(bytes[7]) ? "BLENDER17-01v" : "BLENDER-v");
    if (!scan_integer(digits, &version) || version <= NEWEST_BLENDER || version > INT16_MAX)
        return MATCH_NONE;
    error_set(advice, "it is a Blender %d.%d file, which is too new for termflight: " FROM_BLENDER,
              (int)version / 100, (int)version % 100);
    return MATCH_POSSIBLE;
}

/* 0 if it is not an FBX file. */
static int64_t fbx_version(const Reading *reading)
{
    enum { BINARY_VERSION_AT = 23 };
    if (starts_with(reading->bytes, "Kaydara FBX Binary"))
        return (int64_t)binary_unsigned(reading->bytes + BINARY_VERSION_AT, 4);
    int64_t version;
    const char *at = find_in_head(reading, "FBXVersion:");
    return at && scan_integer(at, &version) ? version : 0;
}

/* The name of the schema, if it is an IFC file, which is a kind of STEP file. */
static const char *ifc_schema(const Reading *reading)
{
    const char *at =
        starts_with(reading->bytes, "ISO-10303-21") ? find_in_head(reading, "FILE_SCHEMA") : NULL;
    at = at ? at + strspn(at, " \t\r\n('") : "";
    return strncasecmp(at, "IFC", strlen("IFC")) == 0 ? at : NULL;
}

static bool is_ifc2x3(const char *schema)
{
    return strncasecmp(schema, "IFC2X3", strlen("IFC2X3")) == 0;
}

static Match match_ifc_schema(const char *schema, const char *path, Error *advice)
{
    int length = scan_quoted_length(schema, schema + strcspn(schema, "'\r\n"));
    if (!is_ifc2x3(schema))
        error_set(advice, "it is an %.*s file, and termflight reads only IFC2X3: " BY_IFCCONVERT,
                  length, schema);
    else if (!registry_has_extension(path, ".ifc "))
        error_set(advice, "it is an IFC file: give it a name that ends in .ifc");
    else
        return MATCH_NONE;
    return MATCH_POSSIBLE;
}

Match unsupported_match(const Reading *reading, Match match, Error *advice)
{
    const char *bytes = reading->bytes, *schema = ifc_schema(reading);
    if (schema)
        return match_ifc_schema(schema, reading->path, advice);
    if (starts_with(bytes, "BLENDER"))
        return match_blender_version(bytes, advice);
    if (starts_with(bytes, "\x28\xB5\x2F\xFD") && /* zstd */
        registry_has_extension(reading->path, ".blend .blend1 ")) {
        error_set(advice, "it is a compressed file of Blender 3.0 or later, which is too new for "
                          "termflight: " FROM_BLENDER);
        return MATCH_CERTAIN;
    }
    int64_t fbx = fbx_version(reading);
    if (fbx > 0 && fbx < OLDEST_FBX) {
        error_set(advice,
                  "it is an FBX %d.%d file, and termflight reads only 7.1 (FBX 2011) and later: "
                  "convert it with `FBX2glTF --binary IN.fbx`, or Autodesk's FBX Converter",
                  (int)fbx / 1000, (int)fbx % 1000 / 100);
        return MATCH_POSSIBLE;
    }
    if (match == MATCH_CERTAIN)
        return MATCH_NONE;
    const Format *by_content = format_by_content(reading);
    const Format *format = by_content ? by_content : format_by_name(reading->path);
    if (!format)
        return MATCH_NONE;
    error_set(advice, "%s %s, which termflight does not read: %s",
              by_content ? "it is" : "by its name it is", format->name, format->advice);
    return by_content ? MATCH_CERTAIN : MATCH_POSSIBLE;
}

void unsupported_warn(const Reading *reading)
{
    const char *schema = ifc_schema(reading);
    if (schema && !is_ifc2x3(schema))
        model_warn(reading->model,
                   "only IFC2X3 is supported, so parts may be missing: " BY_IFCCONVERT);
}
