#include "import/numpy/numpy.h"

#include "import/common/cloud.h"
#include "import/common/fields.h"
#include "import/grid/grid.h"
#include "import/numpy/layout.h"
#include "import/table/column_sample.h"

#include <stdio.h>

enum { MAX_COMPONENTS = 1024, MAX_METADATA = 16 };

static Match match_numpy(const char *bytes, size_t size)
{
    return npy_has_signature(bytes, size) || archive_starts_with_type(bytes, size, ".npy")
               ? MATCH_CERTAIN
               : MATCH_NONE;
}

static bool report(const NpyFile *file, size_t row, size_t rows, Error *error)
{
    return !progress_is_due(row) ||
           progress_report(file->reading->progress, "parsing", (double)row / (double)rows, error);
}

static bool read_heights(const NpyFile *file, const NpyTable *table, Error *error)
{
    const HeightGrid *grid =
        grid_begin(file->reading, (double)table->columns, (double)table->rows, error);
    for (size_t row = 0; grid && row < table->rows; row++) {
        float *heights = height_level_row(grid->levels, (int)row);
        for (size_t column = 0; column < table->columns; column++)
            heights[column] = grid_height(npy_value(table, row, column), GRID_USUAL_VOID);
        if (!progress_report(file->reading->progress, "parsing", (double)row / (double)table->rows,
                             error))
            return false;
    }
    return grid != NULL;
}

static double value_in(const NpyColumn *column, size_t row)
{
    return npy_value(&column->table, row, column->column);
}

/* A camera's point map has z ahead and y down. */
static bool read_positions(const NpyFile *file, const NpyLayout *layout, Mesh *mesh, Origin *origin,
                           Error *error)
{
    const NpyColumn *axes = layout->axes;
    bool is_all_ahead = true;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 point = vec3(value_in(axes, i), value_in(axes + 1, i), value_in(axes + 2, i));
        origin_store(origin, point, mesh->positions + 3 * i);
        is_all_ahead &= !(point.z < 0);
        if (!report(file, i, mesh->vertex_count, error))
            return false;
    }
    if (layout->is_point_map && is_all_ahead)
        file->reading->model->up = AXIS_MINUS_Y;
    return true;
}

/* Each row gives `repeats` colours. */
static void read_colors(const NpyColumn channels[3], size_t repeats, Pixel *colors)
{
    const double ROUNDING = 1.05; /* computed colours may overshoot 1 a little */
    size_t rows = channels->table.rows;
    double most = channels->table.array->item_size == 1 ? UINT8_MAX : 0;
    for (size_t i = 0; i < 3 * rows; i++)
        most = fmax(most, value_in(&channels[i % 3], i / 3));
    double full = sample_full_scale(most < ROUNDING ? 1 : most);
    for (size_t i = 0; i < repeats * rows; i++) {
        size_t row = i / repeats;
        colors[i] =
            cloud_color((const double[3]){value_in(channels, row), value_in(channels + 1, row),
                                          value_in(channels + 2, row)},
                        full);
    }
}

static void read_packed_colors(const NpyTable *table, Pixel *colors)
{
    for (size_t i = 0; i < table->rows; i++)
        colors[i] = pixel_from_hex((uint32_t)npy_bits(table, i, 0));
}

/* VTK and PyVista put the number of corners before each face. */
static bool has_corner_counts(const NpyTable *faces)
{
    for (size_t i = 0; faces->columns == 4 && i < faces->rows; i++)
        if (npy_value(faces, i, 0) != 3)
            return false;
    return faces->columns == 4;
}

static size_t triangles_per_face(const NpyTable *faces)
{
    return faces->columns == 4 && !has_corner_counts(faces) ? 2 : 1;
}

static bool read_faces(const NpyTable *faces, Mesh *mesh, Error *error)
{
    static const size_t CORNERS[] = {0, 1, 2, 0, 2, 3};
    size_t first = has_corner_counts(faces), corners = 3 * triangles_per_face(faces);
    uint32_t *next = mesh->indices;
    for (size_t face = 0; face < faces->rows; face++) {
        for (size_t i = 0; i < corners; i++) {
            double index = npy_value(faces, face, first + CORNERS[i]);
            if (index < 0 || index >= mesh->vertex_count)
                return error_set(error, "%s[%zu] uses vertex %.0f, but they run from 0 to %u",
                                 faces->array->name, face, index, mesh->vertex_count - 1);
            *next++ = (uint32_t)index;
        }
    }
    return true;
}

/* Gives the field `repeats` values for each row, from the columns that start at `first`. */
static bool feed_field(const NpyFile *file, int field, const NpyTable *table, size_t first,
                       size_t components, size_t repeats, Error *error)
{
    double values[MAX_COMPONENTS];
    for (size_t row = 0; field != FIELD_IGNORED && row < table->rows; row++) {
        for (size_t i = 0; i < components; i++)
            values[i] = npy_value(table, row, first + i);
        for (size_t i = 0; i < repeats; i++)
            fields_add_vector(file->reading->model, field, values);
        if (!report(file, row, table->rows, error))
            return false;
    }
    return true;
}

static bool read_further_columns(const NpyFile *file, const NpyLayout *layout, Error *error)
{
    const NpyTable *table = &layout->further;
    for (size_t column = 3; column < table->columns;) {
        bool is_color =
            layout->colors->table.array == table->array && layout->colors->column == column;
        size_t width = is_color || column == layout->normal_column ? 3 : 1;
        char name[32] = "normal";
        if (width == 1)
            snprintf(name, sizeof name, "column%zu", column + 1);
        int field;
        FieldSpec spec = {.name = name, .components = (int)width};
        if (!is_color && !(fields_declare(file->reading->model, spec, &field, error) &&
                           feed_field(file, field, table, column, width, 1, error)))
            return false;
        column += width;
    }
    return true;
}

static void warn_of_unused(Model *model, const NpyArray *array)
{
    if (array->kind == NPY_PICKLED)
        model_warn(model, "left out %s, a pickle of Python objects", array->name);
    else if (array->kind != NPY_OTHER && array->count > MAX_METADATA)
        model_warn(model, "left out %s of shape %s, which is no field of the points or faces",
                   array->name, npy_shape_text(array).text);
}

static bool read_field(NpyFile *file, const NpyLayout *layout, const NpyArray *array,
                       const Mesh *mesh, Error *error)
{
    Model *model = file->reading->model;
    int axis, field;
    bool is_of_faces = !npy_has_rows(array, mesh->vertex_count, &axis);
    if ((is_of_faces && !(layout->faces.array && npy_has_rows(array, layout->faces.rows, &axis))) ||
        npy_table(array, NULL, axis).columns > MAX_COMPONENTS) {
        warn_of_unused(model, array);
        return true;
    }
    NpyTable table = npy_table(array, NULL, axis);
    FieldSpec spec = {.name = array->name,
                      .components = (int)table.columns,
                      .is_of_faces = is_of_faces,
                      .is_quantity = array->kind == NPY_FLOAT};
    bool ok = fields_declare(model, spec, &field, error) &&
              (field == FIELD_IGNORED ||
               (npy_file_load(file, array, axis, &table, error) &&
                feed_field(file, field, &table, 0, table.columns,
                           is_of_faces ? mesh->triangle_count / table.rows : 1, error)));
    npy_file_release(file, array);
    return ok;
}

static bool fill_mesh(NpyFile *file, const NpyLayout *layout, Mesh *mesh, Origin *origin,
                      Error *error)
{
    const NpyTable *faces = &layout->faces, *face_colors = &layout->face_colors;
    if (!read_positions(file, layout, mesh, origin, error) || !read_faces(faces, mesh, error) ||
        !read_further_columns(file, layout, error))
        return false;
    if (layout->has_packed_colors)
        read_packed_colors(&layout->colors->table, mesh->colors);
    else if (layout->colors->table.array)
        read_colors(layout->colors, 1, mesh->colors);
    else if (face_colors->array)
        read_colors((const NpyColumn[3]){{*face_colors, 0}, {*face_colors, 1}, {*face_colors, 2}},
                    triangles_per_face(faces), mesh->face_colors);
    const NpyList *list = &file->arrays;
    for (size_t i = 0; i < list->count; i++)
        npy_file_release(file, &list->items[i]);
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i].is_used && !read_field(file, layout, &list->items[i], mesh, error))
            return false;
    return true;
}

static bool read_mesh(NpyFile *file, const NpyLayout *layout, Error *error)
{
    Model *model = file->reading->model;
    size_t vertices = layout->axes->table.rows;
    size_t triangles = layout->faces.rows * triangles_per_face(&layout->faces);
    if (vertices > MODEL_MAX_PRIMITIVES || triangles > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "points or triangles", error);
    unsigned colors = layout->colors->table.array ? MESH_COLORS
                      : layout->face_colors.array ? MESH_FACE_COLORS
                                                  : 0;
    Mesh mesh;
    Origin origin = {.is_in_degrees = layout->is_in_degrees};
    if (!mesh_allocate(&mesh, (uint32_t)vertices, (uint32_t)triangles, colors, error))
        return false;
    if (!fill_mesh(file, layout, &mesh, &origin, error)) {
        mesh_free(&mesh);
        return false;
    }
    if (layout->is_in_degrees && triangles == 0)
        model->asset.coordinates = COORDINATES_DEGREES;
    return fields_attach(model, &mesh, NULL, NULL, error) &&
           model_add_mesh(model, &mesh, colors ? model_white_material() : model_plain_material(),
                          origin.at, error);
}

static bool read_numpy(Reading *reading, Error *error)
{
    NpyFile file = {.reading = reading};
    NpyLayout layout;
    bool ok = npy_file_open(&file, error) && npy_layout_choose(&layout, &file, error) &&
              (layout.heights.array ? read_heights(&file, &layout.heights, error)
                                    : read_mesh(&file, &layout, error));
    npy_file_close(&file);
    return ok;
}

const Reader NUMPY_READER = {.name = "npy",
                             .extensions = ".npy .npz ",
                             .up = AXIS_Z,
                             .match = match_numpy,
                             .read = read_numpy};
