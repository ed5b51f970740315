#include "scene/fields/field_value.h"

#include "scene/fields/color_scale.h"

bool field_value_is_shown(const DrawItem *item)
{
    const ColorScale *scale = item->material->color_scale;
    return scale && (scale->kind == SCALE_NUMBERS || scale->kind == SCALE_CLASSES);
}

/* A corner weighs as much as the area, or length, on the other side of the point. */
static double weight_of(const Vec3 *corners, int count, int corner, Vec3 point)
{
    Vec3 next = corners[(corner + 1) % count];
    return count == 2 ? vec3_distance(point, next)
                      : vec3_length(vec3_triangle_normal(point, next, corners[(corner + 2) % 3]));
}

static double heaviest_class(const double *values, const double *weights, int count)
{
    double best = values[0], most = 0;
    for (int i = 0; i < count; i++) {
        double weight = 0;
        for (int k = 0; k < count; k++)
            if (values[k] == values[i] || (isnan(values[k]) && isnan(values[i])))
                weight += weights[k];
        if (weight > most) {
            most = weight;
            best = values[i];
        }
    }
    return best;
}

static double weighted_mean(const double *values, const double *weights, int count)
{
    double sum = 0, present = 0, missing = 0;
    for (int i = 0; i < count; i++) {
        *(isnan(values[i]) ? &missing : &present) += weights[i];
        sum += isnan(values[i]) ? 0 : values[i] * weights[i];
    }
    return missing > present ? NAN : present > 0 ? sum / present : values[0];
}

double field_value_at(const DrawItem *item, uint32_t primitive, Vec3 point)
{
    const Mesh *mesh = item->mesh;
    const float *own = mesh->kind == PRIMITIVE_POINTS ? mesh->values : mesh->face_values;
    if (own || !mesh->values)
        return own ? own[primitive] + mesh->value_offset : NAN;
    int count = mesh->kind == PRIMITIVE_LINES ? 2 : 3;
    Vec3 corners[3];
    double values[3], weights[3];
    for (int i = 0; i < count; i++) {
        uint32_t vertex = mesh->indices[(size_t)count * primitive + (size_t)i];
        corners[i] = mat4_transform_point(&item->transform, mesh_position(mesh, vertex));
        values[i] = mesh->values[vertex];
    }
    for (int i = 0; i < count; i++)
        weights[i] = weight_of(corners, count, i, point);
    bool has_classes = item->material->color_scale->kind == SCALE_CLASSES;
    return (has_classes ? heaviest_class : weighted_mean)(values, weights, count) +
           mesh->value_offset;
}
