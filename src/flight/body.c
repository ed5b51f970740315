#include "flight/body.h"

#include "math/scalar.h"

enum { MOST_PUSHES = 4, HALVINGS = 8 };

/* Shares of the radius: an overlap that does not matter, and one that is only rounding. */
static const double SKIN = 0.01, ROUNDING = 1e-9;

/* The nearest that the scene comes to a body's axis, if that is within its radius. */
typedef struct {
    const Body *body;
    Vec3 eye;

    double distance;
    Vec3 away; /* from the surface to the axis */
} Contact;

/* The front is moved as a direction, so that it stays outside a mirrored instance. */
bool body_is_behind(const Body *body, const SolidHit *hit)
{
    const Instance *placed = &body->scene->instances[hit->instance];
    Vec3 front = mesh_face_normal(&body->scene->shapes[placed->shape].mesh, hit->triangle);
    return vec3_dot(mat4_transform_direction(&placed->transform, front), hit->normal) < 0;
}

static Vec3 nearest_on_axis(const Contact *contact, double height)
{
    Vec3 eye = contact->eye;
    return vec3(eye.x, clamp(height, eye.y - contact->body->length, eye.y), eye.z);
}

static void touch_point(Contact *contact, Vec3 point)
{
    Vec3 away = vec3_sub(nearest_on_axis(contact, point.y), point);
    if (vec3_dot(away, away) < contact->distance * contact->distance) {
        contact->distance = vec3_length(away);
        contact->away = away;
    }
}

/* Seen from above the axis is a point, which gives the height at which the edge comes nearest. */
static void touch_edge(Contact *contact, Vec3 from, Vec3 to)
{
    Vec3 edge = vec3_sub(to, from), level = vec3(edge.x, 0, edge.z);
    double share = vec3_dot(vec3_sub(contact->eye, from), level) / vec3_dot(level, level);
    Vec3 on_axis = nearest_on_axis(contact, from.y + edge.y * clamp(share, 0, 1));
    share = vec3_dot(vec3_sub(on_axis, from), edge) / vec3_dot(edge, edge);
    touch_point(contact, vec3_advance(from, edge, clamp(share, 0, 1)));
}

static void touch_face(Contact *contact, const Vec3 *corners, Vec3 normal, Vec3 end)
{
    for (int i = 0; i < 3; i++) {
        Vec3 edge = vec3_sub(corners[(i + 1) % 3], corners[i]);
        if (!(vec3_dot(vec3_cross(edge, vec3_sub(end, corners[i])), normal) > 0))
            return;
    }
    double height = vec3_dot(vec3_sub(end, corners[0]), normal) / vec3_dot(normal, normal);
    touch_point(contact, vec3_advance(end, normal, -height));
}

static void touch_triangle(void *context, const SolidTriangle *triangle)
{
    Contact *contact = context;
    const Vec3 *corners = triangle->corners;
    Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    for (int i = 0; i < 3; i++)
        touch_edge(contact, corners[i], corners[(i + 1) % 3]);
    touch_face(contact, corners, normal, contact->eye);
    touch_face(contact, corners, normal, nearest_on_axis(contact, -INFINITY));
}

static Contact contact_at(const Body *body, Vec3 eye)
{
    double radius = body->radius;
    Contact contact = {body, eye, radius, {0, 0, 0}};
    Bounds box = {vec3_sub(eye, vec3(radius, radius + body->length, radius)),
                  vec3_add(eye, vec3(radius, radius, radius))};
    solid_visit(body->solid, box, touch_triangle, &contact);
    return contact;
}

static bool is_clear(const Contact *contact)
{
    return contact->distance >= contact->body->radius * (1 - SKIN);
}

bool body_fits(const Body *body, Vec3 eye)
{
    Contact contact = contact_at(body, eye);
    return is_clear(&contact);
}

/* Backs of triangles all round and above, too close for a room. Below may lie the floor that the
 * shape stands on. */
static bool is_walled_in(const Body *body, Vec3 eye)
{
    static const Vec3 AXES[] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    bool is_narrow = false;
    for (int i = 0; i < 3; i++) {
        double width = 0;
        for (int sign = 1; sign >= -1; sign -= 2) {
            SolidRay ray = {eye, vec3_scale(AXES[i], sign), 0, INFINITY};
            SolidHit hit;
            if (!solid_cast(body->solid, ray, &hit) ||
                (ray.direction.y >= 0 && !body_is_behind(body, &hit)))
                return false;
            width += hit.distance;
        }
        is_narrow |= width < body->room;
    }
    return is_narrow;
}

/* What a stride is judged against. */
typedef struct {
    Vec3 eye;
    bool is_escaping;
    double least_distance;
} Start;

static Start start_at(const Body *body, Vec3 eye)
{
    bool is_escaping = is_walled_in(body, eye);
    double distance = is_escaping ? 0 : contact_at(body, eye).distance;
    return (Start){eye, is_escaping,
                   fmin(distance - body->radius * ROUNDING, body->radius * (1 - SKIN))};
}

/* A body that starts against a surface could come out as far from its other side. One that is
 * escaping leaves by any way but the floor. */
static bool crosses_surface(const Body *body, const Start *start, Vec3 to)
{
    SolidHit hit;
    SolidRay ray = {start->eye, vec3_sub(to, start->eye), ROUNDING, 1};
    return solid_cast(body->solid, ray, &hit) &&
           !(start->is_escaping && body_is_behind(body, &hit) && hit.normal.y < 0.5);
}

static bool may_reach(const Start *start, const Contact *contact)
{
    return contact->distance >= start->least_distance &&
           !crosses_surface(contact->body, start, contact->eye);
}

/* The usual case, which needs no Start. */
static bool is_way_clear(const Body *body, Vec3 from, Vec3 to)
{
    return body_fits(body, to) && !crosses_surface(body, &(Start){.eye = from}, to);
}

Vec3 body_approach(const Body *body, Vec3 eye, Vec3 stride)
{
    if (is_way_clear(body, eye, vec3_add(eye, stride)))
        return vec3_add(eye, stride);
    Start start = start_at(body, eye);
    for (int i = 0; i < HALVINGS; i++, stride = vec3_scale(stride, 0.5)) {
        Contact contact = contact_at(body, vec3_add(eye, stride));
        if (may_reach(&start, &contact))
            return contact.eye;
    }
    return eye;
}

Vec3 body_slide(const Body *body, Vec3 eye, Vec3 stride)
{
    Vec3 to = vec3_add(eye, stride);
    if (is_way_clear(body, eye, to))
        return to;
    Start start = start_at(body, eye);
    double wanted = start.least_distance + body->radius * SKIN / 2;
    for (int i = 0; i < MOST_PUSHES; i++) {
        Contact contact = contact_at(body, to);
        if (may_reach(&start, &contact))
            return to;
        Vec3 level = vec3(contact.away.x, 0, contact.away.z);
        double reach = sqrt(fmax(wanted * wanted - contact.away.y * contact.away.y, 0));
        to = vec3_advance(to, vec3_normalize(level), reach - vec3_length(level));
    }
    return eye;
}

Vec3 body_leap(const Body *body, Vec3 eye, Vec3 move)
{
    SolidHit hit;
    if (!solid_cast(body->solid, (SolidRay){eye, move, 0, 1}, &hit))
        return vec3_add(eye, move);
    double margin = body->radius / fabs(vec3_dot(move, hit.normal));
    return vec3_advance(eye, move, fmax(hit.distance - margin, 0));
}
