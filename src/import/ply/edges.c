#include "import/ply/edges.h"

#include <stdlib.h>

static Pixel color_of(const PlyRecords *records)
{
    const double *rgb = records->values + PLY_RED;
    bool is_fraction = records->element->has_float_colors && fmax(rgb[0], fmax(rgb[1], rgb[2])) < 2;
    int channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = (int)(fmin(fmax(rgb[i] * (is_fraction ? 255 : 1), 0), 255) + 0.5);
    return pixel_rgb(channels[0], channels[1], channels[2]);
}

static void add_edge(const PlyRecords *records, uint32_t vertex_count, PlyEdges *edges)
{
    for (size_t i = 0; i < 2; i++) {
        double index = records->values[PLY_FIRST_END + i];
        if (!(index >= 0 && index < vertex_count)) {
            model_warn(records->reading->model, "left out edges whose vertices are not there");
            return;
        }
        edges->ends[2 * (size_t)edges->count + i] = (uint32_t)index;
    }
    if (edges->colors)
        edges->colors[edges->count] = color_of(records);
    edges->count++;
}

bool ply_edges_read(PlyRecords *records, uint32_t vertex_count, PlyEdges *edges, Error *error)
{
    const PlyElement *element = records->element;
    if (element->count > MODEL_MAX_PRIMITIVES)
        return model_refuse_count(MODEL_MAX_PRIMITIVES, "lines", error);
    bool has_colors = ply_has(element, PLY_RED, 3);
    edges->ends = mesh_allocate_numbers(2 * element->count);
    edges->colors = has_colors ? mesh_allocate_numbers(element->count) : NULL;
    if (!edges->ends || (has_colors && !edges->colors))
        return error_out_of_memory(error);
    while (records->done < element->count) {
        if (!ply_records_next(records, error))
            return false;
        add_edge(records, vertex_count, edges);
    }
    return true;
}

void ply_edges_free(PlyEdges *edges)
{
    free(edges->ends);
    free(edges->colors);
}
