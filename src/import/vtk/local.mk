libtermflight_a_SOURCES += \
	src/import/vtk/attributes.c src/import/vtk/attributes.h \
	src/import/vtk/boundary.c src/import/vtk/boundary.h \
	src/import/vtk/cells.c src/import/vtk/cells.h \
	src/import/vtk/file.c src/import/vtk/file.h \
	src/import/vtk/legacy.c src/import/vtk/legacy.h \
	src/import/vtk/numbers.c src/import/vtk/numbers.h \
	src/import/vtk/piece.c src/import/vtk/piece.h \
	src/import/vtk/points.c src/import/vtk/points.h \
	src/import/vtk/shapes.c src/import/vtk/shapes.h \
	src/import/vtk/surface.c src/import/vtk/surface.h \
	src/import/vtk/vtk.c src/import/vtk/vtk.h \
	src/import/vtk/xml.h

if HAVE_EXPAT
libtermflight_a_SOURCES += src/import/vtk/xml.c
endif
