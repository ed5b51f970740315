# A table of points on the Lorenz attractor, with the speed at each:
#     awk -f lorenz.awk | termflight - --color-by speed
BEGIN {
    print "x y z speed"
    x = -8; y = 8; z = 27; step = 0.0005
    for (i = 0; i < 120000; i++) {
        dx = 10 * (y - x); dy = x * (28 - z) - y; dz = x * y - 8 / 3 * z
        print x, y, z, sqrt(dx * dx + dy * dy + dz * dz)
        x += step * dx; y += step * dy; z += step * dz
    }
}
