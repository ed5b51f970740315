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

typedef struct {
    Bounds box; /* this and `eye` are in the model's coordinates */
    Vec3 eye;
    const ModelSpace *space;
    Camera camera;
} BoxView;

static BoxView box_view(const Document *document, const CameraState *state, Projection projection)
{
    const double FAR_AWAY = 1e4; /* in radii */
    const World *world = &document->world;
    BoxView view = {
        .box = document_box(document), .space = &world->space, .camera = camera_state_eye(state)};
    if (projection == PROJECTION_ORTHO)
        view.camera.position =
            vec3_advance(model_space_point_to_world(view.space, bounds_center(view.box)),
                         view.camera.look, -FAR_AWAY * bounds_radius(world->bounds));
    view.eye = model_space_point_from_world(view.space, view.camera.position);
    return view;
}

/* An edge of the box, in the world. */
typedef struct {
    Vec3 from, to, middle;
    Vec3 normals[2]; /* of the two faces that meet there */
    int faces_seen;  /* of those: 1 on the box's outline */
} Edge;

/* The edge that runs along `axis` from `corner`. */
static Edge edge_at(const BoxView *view, int corner, int axis)
{
    Vec3 start = bounds_corner(view->box, corner);
    Edge edge = {.from = model_space_point_to_world(view->space, start),
                 .to = model_space_point_to_world(view->space,
                                                  bounds_corner(view->box, corner | 1 << axis))};
    edge.middle = vec3_lerp(edge.from, edge.to, 0.5);
    for (int i = 0; i < 2; i++) {
        int face = (axis + 1 + i) % AXES;
        Vec3 normal =
            vec3_scale(vec3(face == 0, face == 1, face == 2), corner >> face & 1 ? 1 : -1);
        edge.faces_seen += vec3_dot(vec3_sub(view->eye, start), normal) > 0;
        edge.normals[i] = vec3_normalize(mat4_transform_direction(&view->space->to_world, normal));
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

/* Draws those of the four edges along `axis` that can be seen, and returns the one to label. */
static Edge draw_box_edges(Annotations *annotations, const BoxView *view, int axis, bool is_image)
{
    bool is_inside = contains(view->box, view->eye);
    Edge best = edge_at(view, 0, axis);
    for (int corner = 0; corner < BOUNDS_CORNERS; corner++) {
        if (corner >> axis & 1)
            continue;
        Edge edge = edge_at(view, corner, axis);
        if (!is_image && (edge.faces_seen > 0 || is_inside))
            annotations_line(annotations, edge.from, edge.to, STYLE_SLATE);
        if (is_image && (edge.faces_seen == 1 || is_inside))
            annotations_guide(annotations, edge.from, edge.to);
        if (is_better(&edge, &best, &view->camera))
            best = edge;
    }
    return best;
}

void dimensions_annotate_cells(Annotations *annotations, const Document *document,
                               const CameraState *state, Projection projection)
{
    BoxView view = box_view(document, state, projection);
    Edge labelled[AXES];
    for (int axis = 0; axis < AXES; axis++)
        labelled[axis] = draw_box_edges(annotations, &view, axis, false);
    for (int axis = 0; axis < AXES; axis++) {
        double length = coordinate(size_of(document, view.box), axis);
        annotations_line(annotations, labelled[axis].from, labelled[axis].to, AXIS_STYLES[axis]);
        annotations_label(annotations, labelled[axis].middle, AXIS_STYLES[axis], "%c %s",
                          "xyz"[axis], dimensions_length(length, document->unit).text);
    }
}

/* Of the two faces' normals, the one that leads farther from the edge in the picture. */
static Vec3 outward_from(const Edge *edge, Vec3 eye)
{
    const double SHARE = 0.01;
    Vec3 run = vec3_sub(edge->to, edge->from), aside = vec3_cross(run, vec3_sub(edge->middle, eye));
    int better = fabs(vec3_dot(edge->normals[1], aside)) > fabs(vec3_dot(edge->normals[0], aside));
    return vec3_scale(edge->normals[better], SHARE * vec3_length(run));
}

void dimensions_annotate_image(Annotations *annotations, const Document *document,
                               const CameraState *state, Projection projection)
{
    BoxView view = box_view(document, state, projection);
    Edge labelled[AXES];
    for (int axis = 0; axis < AXES; axis++)
        labelled[axis] = draw_box_edges(annotations, &view, axis, true);
    for (int axis = 0; axis < AXES; axis++) {
        const Edge *edge = &labelled[axis];
        double length = coordinate(size_of(document, view.box), axis);
        if (length > 0 && (edge->faces_seen == 1 || contains(view.box, view.eye)))
            annotations_dimension(annotations, edge->from, edge->to,
                                  outward_from(edge, view.camera.position),
                                  dimensions_length(length, document->unit).text);
    }
}
