#include "import/vtk/attributes.h"

#include "base/array.h"
#include "import/common/cloud.h"
#include "import/common/fields.h"
#include "import/vtk/numbers.h"

#include <stdlib.h>
#include <string.h>

typedef struct FieldEntry {
    char *name;
    bool is_of_cells;
    unsigned components;
    int field;
    bool is_fed; /* by this piece */
} FieldEntry;

void field_table_free(FieldTable *table)
{
    for (size_t i = 0; i < table->count; i++)
        free(table->entries[i].name);
    free(table->entries);
}

static bool find_field(FieldTable *table, Model *model, const VtkAttribute *attribute, int *field,
                       Error *error)
{
    unsigned components = attribute->array.components;
    for (size_t i = 0; i < table->count; i++) {
        FieldEntry *entry = &table->entries[i];
        if (!entry->is_fed && entry->is_of_cells == attribute->is_of_cells &&
            entry->components == components && strcmp(entry->name, attribute->name) == 0) {
            entry->is_fed = true;
            *field = entry->field;
            return true;
        }
    }
    FieldSpec spec = {.name = attribute->name,
                      .components = (int)components,
                      .is_of_faces = attribute->is_of_cells,
                      .is_quantity = attribute->array.type.kind == VTK_REAL};
    if (!fields_declare(model, spec, field, error))
        return false;
    if (table->count == FIELD_MAX_COUNT)
        return true;
    char *name = NULL;
    if (!ARRAY_RESERVE(table->entries, table->capacity, table->count + 1) ||
        !(name = strdup(attribute->name)))
        return error_out_of_memory(error);
    table->entries[table->count++] =
        (FieldEntry){name, attribute->is_of_cells, components, *field, true};
    return true;
}

static size_t count_tuples(const VtkPiece *piece, const VtkAttribute *attribute)
{
    return attribute->is_of_cells ? piece->cell_count : piece->point_count;
}

static bool open_attribute(VtkNumbers *numbers, VtkFile *file, const VtkPiece *piece,
                           const VtkAttribute *attribute, Error *error)
{
    return vtk_numbers_open(numbers, file, &attribute->array, count_tuples(piece, attribute),
                            attribute->name, error);
}

static bool feed(Model *model, int field, VtkFile *file, const VtkPiece *piece,
                 const VtkAttribute *attribute, Error *error)
{
    VtkNumbers numbers;
    bool ok = open_attribute(&numbers, file, piece, attribute, error);
    while (ok && vtk_numbers_are_left(&numbers) && (ok = vtk_numbers_next(&numbers, error)))
        for (size_t i = 0; i < numbers.tuple_count; i++)
            fields_add_vector(model, field, numbers.batch + i * attribute->array.components);
    vtk_numbers_close(&numbers);
    return ok;
}

bool attributes_feed_fields(FieldTable *table, Model *model, VtkFile *file, const VtkPiece *piece,
                            Error *error)
{
    for (size_t i = 0; i < table->count; i++) {
        table->entries[i].is_fed = false;
        fields_rewind(model, table->entries[i].field);
    }
    for (size_t i = 0; i < piece->attribute_count; i++) {
        const VtkAttribute *attribute = &piece->attributes[i];
        int field = FIELD_IGNORED;
        if (count_tuples(piece, attribute) == 0 || strcmp(attribute->name, VTK_GHOST_ARRAY) == 0)
            continue;
        if (attribute->array.components > VTK_MAX_COMPONENTS)
            model_warn(model, "left out the field %s, which has more than %d components",
                       attribute->name, VTK_MAX_COMPONENTS);
        else if (!find_field(table, model, attribute, &field, error))
            return false;
        if (field != FIELD_IGNORED && !feed(model, field, file, piece, attribute, error))
            return false;
    }
    return true;
}

/* One or two components are grey. The second or the fourth is alpha, which is not used. */
static bool read_colors(Pixel **colors, VtkFile *file, const VtkPiece *piece,
                        const VtkAttribute *attribute, Error *error)
{
    size_t components = attribute->array.components, step = components >= 3;
    VtkNumbers numbers;
    bool ok = open_attribute(&numbers, file, piece, attribute, error) &&
              (*colors = vtk_numbers_allocate(&numbers, sizeof **colors, error));
    while (ok && vtk_numbers_are_left(&numbers) && (ok = vtk_numbers_next(&numbers, error)))
        for (size_t i = 0; i < numbers.tuple_count; i++) {
            const double *red = numbers.batch + i * components;
            (*colors)[numbers.first + i] =
                cloud_color((double[]){*red, red[step], red[2 * step]}, attribute->full);
        }
    vtk_numbers_close(&numbers);
    return ok;
}

static bool read_normals(float **normals, VtkFile *file, const VtkPiece *piece,
                         const VtkAttribute *attribute, Error *error)
{
    VtkNumbers numbers;
    bool ok = open_attribute(&numbers, file, piece, attribute, error) &&
              (*normals = vtk_numbers_allocate(&numbers, 3 * sizeof **normals, error));
    while (ok && vtk_numbers_are_left(&numbers) && (ok = vtk_numbers_next(&numbers, error)))
        for (size_t i = 0; i < 3 * numbers.tuple_count; i++) {
            float value = (float)numbers.batch[i];
            (*normals)[3 * numbers.first + i] = isfinite(value) ? value : 0;
        }
    vtk_numbers_close(&numbers);
    return ok;
}

bool attributes_read_appearance(Appearance *appearance, VtkFile *file, const VtkPiece *piece,
                                bool wants_normals, Error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < piece->attribute_count; i++) {
        const VtkAttribute *attribute = &piece->attributes[i];
        Pixel **colors =
            attribute->is_of_cells ? &appearance->cell_colors : &appearance->point_colors;
        if (attribute->role == VTK_COLORS && !*colors && attribute->array.components <= 4 &&
            count_tuples(piece, attribute) > 0)
            ok = read_colors(colors, file, piece, attribute, error);
        if (attribute->role == VTK_NORMALS && wants_normals && !appearance->normals &&
            !attribute->is_of_cells)
            ok = read_normals(&appearance->normals, file, piece, attribute, error);
    }
    return ok;
}

void appearance_free(Appearance *appearance)
{
    free(appearance->point_colors);
    free(appearance->cell_colors);
    free(appearance->normals);
}
