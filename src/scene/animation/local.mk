libtermflight_a_SOURCES += \
	src/scene/animation/animation.c src/scene/animation/animation.h \
	src/scene/animation/channel.c src/scene/animation/channel.h \
	src/scene/animation/skeleton.c src/scene/animation/skeleton.h \
	src/scene/animation/rest_pose.c src/scene/animation/rest_pose.h \
	src/scene/animation/posed_list.c src/scene/animation/posed_list.h \
	src/scene/animation/movers.c src/scene/animation/movers.h
