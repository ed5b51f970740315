#include "app/overlays/dimensions.h"

#include "base/array.h"

#include <stdio.h>

enum { AXES = 3 };

static const AnnotationStyle AXIS_STYLES[AXES] = {STYLE_RED, STYLE_GREEN, STYLE_BLUE};

LengthText dimensions_length(double length, double unit)
{
    static const struct {
        double metres;
        const char *suffix;
    } UNITS[] = {{0, ""},         {1e-6, " um"},   {1e-3, " mm"}, {1e-2, " cm"},
                 {0.0254, " in"}, {0.3048, " ft"}, {1, " m"},     {1e3, " km"}};
    LengthText out;
    for (size_t i = 0; i < ARRAY_LENGTH(UNITS); i++) {
        if (fabs(unit - UNITS[i].metres) <= 1e-6 * unit) { /* a file may hold it as a float */
            snprintf(out.text, sizeof out.text, "%.5g%s", length, UNITS[i].suffix);
            return out;
        }
    }
    snprintf(out.text, sizeof out.text, "%.5g m", length * unit);
    return out;
}

/* In metres, for a model in degrees. */
static Vec3 size_of(const Document *document, Bounds box)
{
    const World *world = &document->world;
    return world_true_lengths(world, vec3_multiply(bounds_size(box), world->space.axis_scale));
}

SizeText dimensions_size(const Document *document)
{
    Vec3 size = size_of(document, document_box(document));
    SizeText out;
    snprintf(out.text, sizeof out.text, "x %s, y %s, z %s",
             dimensions_length(size.x, document->unit).text,
             dimensions_length(size.y, document->unit).text,
             dimensions_length(size.z, document->unit).text);
    return out;
}

static double coordinate(Vec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/* An edge of the box, in the world. */
typedef struct {
    Vec3 from, to, middle;
    int faces_seen; /* of the two that meet there: 1 on the box's outline */
} Edge;

/* The edge that runs along `axis` from `corner`. */
static Edge edge_at(Bounds box, const World *world, const CameraState *state, int corner, int axis)
{
    Vec3 start = bounds_corner(box, corner),
         eye = model_space_point_from_world(&world->space, state->camera.position);
    Edge edge = {
        .from = model_space_point_to_world(&world->space, start),
        .to = model_space_point_to_world(&world->space, bounds_corner(box, corner | 1 << axis))};
    edge.middle = vec3_lerp(edge.from, edge.to, 0.5);
    for (int face = 0; face < AXES; face++) {
        double beyond = coordinate(vec3_sub(eye, start), face);
        edge.faces_seen += face != axis && (corner >> face & 1 ? beyond > 0 : beyond < 0);
    }
    return edge;
}

/* A length reads best on the outline, clear of the model, and below it or to its left. */
static bool is_better(const Edge *edge, const Edge *other, const Camera *camera)
{
    if ((edge->faces_seen == 1) != (other->faces_seen == 1))
        return edge->faces_seen == 1;
    Vec3 offset = vec3_sub(edge->middle, other->middle);
    return vec3_dot(offset, vec3_advance(camera->up, camera->right, 0.2)) < 0;
}

static bool contains(Bounds box, Vec3 point)
{
    Bounds grown = box;
    bounds_include(&grown, point);
    return vec3_distance(grown.min, box.min) == 0 && vec3_distance(grown.max, box.max) == 0;
}

/* Draws the four edges along `axis` that can be seen, and returns the one to label. */
static Edge draw_box_edges(Annotations *annotations, Bounds box, const World *world,
                           const CameraState *state, int axis)
{
    bool is_inside =
        contains(box, model_space_point_from_world(&world->space, state->camera.position));
    Edge best = edge_at(box, world, state, 0, axis);
    for (int corner = 0; corner < BOUNDS_CORNERS; corner++) {
        if (corner >> axis & 1)
            continue;
        Edge edge = edge_at(box, world, state, corner, axis);
        if (edge.faces_seen > 0 || is_inside)
            annotations_line(annotations, edge.from, edge.to, STYLE_SLATE);
        if (is_better(&edge, &best, &state->camera))
            best = edge;
    }
    return best;
}

void dimensions_annotate(Annotations *annotations, const Document *document,
                         const CameraState *state)
{
    Bounds box = document_box(document);
    Edge labelled[AXES];
    for (int axis = 0; axis < AXES; axis++)
        labelled[axis] = draw_box_edges(annotations, box, &document->world, state, axis);
    for (int axis = 0; axis < AXES; axis++) {
        double length = coordinate(size_of(document, box), axis);
        annotations_line(annotations, labelled[axis].from, labelled[axis].to, AXIS_STYLES[axis]);
        annotations_label(annotations, labelled[axis].middle, AXIS_STYLES[axis], "%c %s",
                          "xyz"[axis], dimensions_length(length, document->unit).text);
    }
}
