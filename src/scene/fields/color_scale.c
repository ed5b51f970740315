#include "scene/fields/color_scale.h"

#include <float.h>
#include <stdio.h>

int color_scale_digits(double low, double high, int span_digits)
{
    double size = fmax(fabs(low), fabs(high)), span = high - low;
    int digits = span_digits;
    if (!(span > 0))
        return size < 1e7 ? FLT_DIG + 1 : DBL_DIG;
    for (; digits < DBL_DIG && size > 5 * span; digits++)
        size /= 10;
    return digits;
}

ValueText color_scale_value_text(const ColorScale *scale, double value)
{
    ValueText result = {"missing"};
    if (isnan(value))
        return result;
    const char *name = "";
    for (size_t i = 0; scale->kind == SCALE_CLASSES && i < scale->class_count; i++)
        name = scale->classes[i].value == value ? scale->classes[i].name : name;
    int digits =
        value == floor(value) ? DBL_DIG : color_scale_digits(scale->low, scale->high, FLT_DIG);
    snprintf(result.text, sizeof result.text, "%.*g%s%s", digits, value + 0.0, name[0] ? " " : "",
             name);
    return result;
}
