#include "vtk_files.h"

#include "cloud_files.h"

#include <math.h>
#include <zlib.h>

enum { BAR_WIDTH = 30, SHEET_WIDTH = 500, TETRA = 10, CORNERS = 4 };
enum { FIELD, POINTS, CONNECTIVITY, OFFSETS, TYPES, ARRAY_COUNT };

/* The first two arrays are of floats, and the rest of 32-bit integers. */
typedef struct {
    Buffer arrays[ARRAY_COUNT];
    uint32_t point_count, cell_count;
} Dataset;

static void add_point(Dataset *dataset, double x, double y, double z)
{
    float xyz[] = {(float)x, (float)y, (float)z}, value = (float)(sin(x / 7) * cos((y + z) / 9));
    buffer_append(&dataset->arrays[POINTS], xyz, sizeof xyz);
    buffer_append(&dataset->arrays[FIELD], &value, sizeof value);
    dataset->point_count++;
}

static void add_cell(Dataset *dataset, const uint32_t points[CORNERS])
{
    uint32_t end = CORNERS * ++dataset->cell_count, type = TETRA;
    buffer_append(&dataset->arrays[CONNECTIVITY], points, CORNERS * sizeof *points);
    buffer_append(&dataset->arrays[OFFSETS], &end, sizeof end);
    buffer_append(&dataset->arrays[TYPES], &type, sizeof type);
}

/* Kuhn's triangulation: a cube has a tetrahedron for each order of the three axes. */
static Dataset make_bar(uint32_t count)
{
    const uint32_t steps[] = {1, BAR_WIDTH + 1, (BAR_WIDTH + 1) * (BAR_WIDTH + 1)};
    uint32_t layers = count / (6 * BAR_WIDTH * BAR_WIDTH);
    Dataset bar = {0};
    for (uint32_t i = 0; i < (layers + 1) * steps[2]; i++) {
        uint32_t x = i % steps[1], y = i / steps[1] % steps[1], z = i / steps[2];
        add_point(&bar, x, y, z);
        for (uint32_t order = 0; x < BAR_WIDTH && y < BAR_WIDTH && z < layers && order < 6;
             order++) {
            uint32_t second = i + steps[order / 2];
            add_cell(&bar, (uint32_t[]){i, second, second + steps[(order / 2 + 1 + order % 2) % 3],
                                        i + steps[0] + steps[1] + steps[2]});
        }
    }
    return bar;
}

static Dataset make_sheet(uint32_t count)
{
    const uint32_t step = SHEET_WIDTH + 1, rows = count / SHEET_WIDTH;
    Dataset sheet = {0};
    for (uint32_t i = 0; i < (rows + 1) * step; i++) {
        uint32_t x = i % step, y = i / step;
        add_point(&sheet, x, y, 9 * sin(x / 31.0) * cos(y / 23.0));
        if (x < SHEET_WIDTH && y < rows)
            add_cell(&sheet, (uint32_t[]){i, i + 1, i + step + 1, i + step});
    }
    return sheet;
}

/* Frees both. */
static bool save(const char *path, Buffer *file, Dataset *dataset, Error *error)
{
    for (int i = 0; i < ARRAY_COUNT; i++) {
        file->failed |= dataset->arrays[i].failed;
        buffer_free(&dataset->arrays[i]);
    }
    return cloud_files_write(path, file, error);
}

static void print_floats(Buffer *file, const Buffer *array)
{
    for (size_t i = 0; i < array->length / sizeof(float); i++)
        buffer_printf(file, "%g%c", ((const float *)array->bytes)[i], i % 9 == 8 ? '\n' : ' ');
}

bool vtk_files_save_legacy(const char *path, uint32_t count, Error *error)
{
    Dataset bar = make_bar(count);
    Buffer file = {0};
    buffer_append_text(&file,
                       "# vtk DataFile Version 3.0\nbar\nASCII\nDATASET UNSTRUCTURED_GRID\n");
    buffer_printf(&file, "POINTS %u float\n", bar.point_count);
    print_floats(&file, &bar.arrays[POINTS]);
    buffer_printf(&file, "\nCELLS %u %u\n", bar.cell_count, (CORNERS + 1) * bar.cell_count);
    const Buffer *cells = &bar.arrays[CONNECTIVITY];
    for (size_t at = 0; at < cells->length; at += CORNERS * sizeof(uint32_t)) {
        const uint32_t *cell = (const uint32_t *)(cells->bytes + at);
        buffer_printf(&file, "4 %u %u %u %u\n", cell[0], cell[1], cell[2], cell[3]);
    }
    buffer_printf(&file, "CELL_TYPES %u\n", bar.cell_count);
    for (uint32_t i = 0; i < bar.cell_count; i++)
        buffer_printf(&file, "%d\n", TETRA);
    buffer_printf(&file, "POINT_DATA %u\nSCALARS value float\nLOOKUP_TABLE default\n",
                  bar.point_count);
    print_floats(&file, &bar.arrays[FIELD]);
    return save(path, &file, &bar, error);
}

/* As one block, after its header. */
static void append_compressed(Buffer *data, const Buffer *array)
{
    uLongf size = compressBound(array->length);
    Buffer packed = {0};
    Bytef *bytes = (Bytef *)buffer_reserve(&packed, size);
    if (bytes && compress2(bytes, &size, (const Bytef *)array->bytes, array->length, 1) == Z_OK) {
        uint32_t header[] = {1, (uint32_t)array->length, 0, (uint32_t)size};
        buffer_append(data, header, sizeof header);
        buffer_append(data, bytes, size);
    } else {
        data->failed = true;
    }
    buffer_free(&packed);
}

static bool save_xml(const char *path, Dataset dataset, const char *type, const char *cells,
                     Error *error)
{
    static const char *const NAMES[ARRAY_COUNT] = {"value", "points", "connectivity", "offsets",
                                                   "types"};
    Buffer file = {0}, data = {0};
    buffer_printf(&file,
                  "<VTKFile type='%s' byte_order='LittleEndian' compressor='vtkZLibDataCompressor'>"
                  "<%s><Piece NumberOfPoints='%u' NumberOf%s='%u'><PointData>",
                  type, type, dataset.point_count, cells, dataset.cell_count);
    for (int i = 0; i < ARRAY_COUNT; i++) {
        if (i == POINTS)
            buffer_append_text(&file, "</PointData><Points>");
        if (i == CONNECTIVITY)
            buffer_printf(&file, "</Points><%s>", cells);
        buffer_printf(&file,
                      "<DataArray type='%s' Name='%s' NumberOfComponents='%d' format='appended' "
                      "offset='%zu'/>",
                      i <= POINTS ? "Float32" : "Int32", NAMES[i], i == POINTS ? 3 : 1,
                      data.length);
        append_compressed(&data, &dataset.arrays[i]);
    }
    buffer_printf(&file, "</%s></Piece></%s><AppendedData encoding='raw'>_", cells, type);
    buffer_append(&file, data.bytes, data.length);
    buffer_append_text(&file, "\n</AppendedData></VTKFile>\n");
    file.failed |= data.failed;
    buffer_free(&data);
    return save(path, &file, &dataset, error);
}

bool vtk_files_save_vtu(const char *path, uint32_t count, Error *error)
{
    return save_xml(path, make_bar(count), "UnstructuredGrid", "Cells", error);
}

bool vtk_files_save_vtp(const char *path, uint32_t count, Error *error)
{
    return save_xml(path, make_sheet(count), "PolyData", "Polys", error);
}
