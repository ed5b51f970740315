#include "import/vtk/file.h"

#include "base/array.h"
#include "import/io/source.h"

#include <stdlib.h>
#include <string.h>

void vtk_file_free(VtkFile *file)
{
    for (size_t i = 0; i < file->piece_count; i++) {
        VtkPiece *piece = &file->pieces[i];
        for (size_t j = 0; j < piece->attribute_count; j++)
            free(piece->attributes[j].name);
        free(piece->attributes);
    }
    for (size_t i = 0; i < file->link_count; i++) {
        free(file->links[i].path);
        free(file->links[i].name);
    }
    free(file->pieces);
    free(file->links);
}

VtkPiece *vtk_file_add_piece(VtkFile *file, VtkDataset dataset, Error *error)
{
    if (file->piece_count == VTK_MAX_PIECES) {
        model_refuse_count(VTK_MAX_PIECES, "pieces", error);
        return NULL;
    }
    if (!ARRAY_RESERVE(file->pieces, file->piece_capacity, file->piece_count + 1)) {
        error_out_of_memory(error);
        return NULL;
    }
    VtkPiece *piece = &file->pieces[file->piece_count++];
    *piece = (VtkPiece){.dataset = dataset, .steps = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return piece;
}

bool vtk_file_spend(VtkFile *file, double bytes, Error *error)
{
    size_t limit = source_unpack_limit(file->size);
    if (bytes > (double)(limit - file->unpacked))
        return error_set(error, "it unpacks to more than %zu MiB, the limit for a file of its size",
                         limit >> 20);
    file->unpacked += (size_t)bytes;
    return true;
}

VtkAttribute *vtk_piece_add_attribute(VtkPiece *piece, const char *name, bool is_of_cells,
                                      VtkArray array, Error *error)
{
    char *copy = NULL;
    if (!ARRAY_RESERVE(piece->attributes, piece->attribute_capacity, piece->attribute_count + 1) ||
        !(copy = strdup(name))) {
        error_out_of_memory(error);
        return NULL;
    }
    VtkAttribute *attribute = &piece->attributes[piece->attribute_count++];
    *attribute = (VtkAttribute){.name = copy, .is_of_cells = is_of_cells, .array = array};
    return attribute;
}

bool vtk_piece_set_dimensions(VtkPiece *piece, const double dimensions[3], Error *error)
{
    double points = 1, cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        double length = dimensions[axis];
        if (!(length >= 0) || length != floor(length))
            return error_set(error, "a grid cannot be %g points long", length);
        points *= length;
        cells *= length > 1 ? length - 1 : length;
        if (length > VTK_MAX_COUNT || points > VTK_MAX_COUNT)
            return model_refuse_count(VTK_MAX_COUNT, "points", error);
        piece->dimensions[axis] = (size_t)length;
    }
    piece->point_count = (size_t)points;
    piece->cell_count = (size_t)cells;
    return true;
}
