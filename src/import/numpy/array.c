#include "import/numpy/array.h"

#include "import/io/binary.h"

#include <math.h>
#include <stdio.h>

NpyShapeText npy_shape_text(const NpyArray *array)
{
    NpyShapeText shape = {"("};
    size_t length = 1;
    for (int axis = 0; axis < array->rank; axis++)
        length += (size_t)snprintf(shape.text + length, sizeof shape.text - length, "%s%zu",
                                   axis > 0 ? ", " : "", array->shape[axis]);
    snprintf(shape.text + length, sizeof shape.text - length, "%s)", array->rank == 1 ? "," : "");
    return shape;
}

NpyTable npy_table(const NpyArray *array, const char *file, int column_axis)
{
    size_t columns = column_axis == NPY_NO_AXIS ? 1 : array->shape[column_axis];
    return (NpyTable){array, file, column_axis, columns > 0 ? array->count / columns : 0, columns};
}

uint64_t npy_bits(const NpyTable *table, size_t row, size_t column)
{
    const NpyArray *array = table->array;
    size_t at = array->offset;
    int slowest = table->column_axis == 0 ? 1 : 0;
    for (int axis = array->rank - 1; axis >= 0; axis--) {
        size_t index = axis == table->column_axis ? column : row;
        if (axis != table->column_axis && axis != slowest) {
            index = row % array->shape[axis];
            row /= array->shape[axis];
        }
        at += index * array->strides[axis];
    }
    return binary_in_order(table->file + at, array->item_size, array->is_big_endian);
}

/* IEEE 754 binary16. */
static double half_value(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(1024 + fraction, exponent - 25);
    return bits >> 15 ? -size : size;
}

double npy_value(const NpyTable *table, size_t row, size_t column)
{
    uint64_t bits = npy_bits(table, row, column);
    size_t size = table->array->item_size;
    if (table->array->kind == NPY_FLOAT)
        return size == 2 ? half_value(bits) : binary_real(bits, size);
    return table->array->kind == NPY_UNSIGNED ? (double)bits : (double)binary_signed(bits, size);
}
