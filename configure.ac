AC_INIT([termflight], [0.2.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_SRCDIR([src/camera/camera.c])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign tar-ustar subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AC_PROG_CC
dnl Only Draco and LASzip need C++, and are left out if there is no such compiler.
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
PKG_PROG_PKG_CONFIG

AC_SEARCH_LIBS([sqrt], [m])

dnl TERMFLIGHT_TRY(what, flags, declarations, statements, if-it-links, if-not)
dnl Links a program with the flags of the real build. With -w, -Werror cannot fail it.
AC_DEFUN([TERMFLIGHT_TRY], [
  AC_MSG_CHECKING([$1])
  saved_CFLAGS=$CFLAGS
  CFLAGS="-std=c11 -pthread -D_GNU_SOURCE -I$srcdir/src $2 $CFLAGS -w"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[$3]], [[$4]])], [links=yes], [links=no])
  CFLAGS=$saved_CFLAGS
  AC_MSG_RESULT([$links])
  AS_IF([test $links = yes], [$5], [$6])])
dnl TERMFLIGHT_REQUIRE(what, declarations, statements, why it is refused)
AC_DEFUN([TERMFLIGHT_REQUIRE], [TERMFLIGHT_TRY([$1], [], [$2], [$3], [], [AC_MSG_ERROR([$4])])])

TERMFLIGHT_REQUIRE([for C11 with atomics and POSIX threads],
  [#include <pthread.h>
#include <stdatomic.h>
_Static_assert(__STDC_VERSION__ >= 201112L, "C11");
_Thread_local int own;
atomic_size_t shared;],
  [return (int)atomic_fetch_add(&shared, 1) + own + pthread_detach(pthread_self());],
  [$CC lacks C11 with atomics, or POSIX threads, given these CFLAGS.
Name a newer compiler, as in CC=gcc-11 or CC=clang.])
dnl Clang has no macro for some of these flags.
AS_CASE([" $CC $CFLAGS "],
        [*' -funsafe-math-'* | *' -fassociative-math '* | *' -freciprocal-math '* | \
         *' -fno-honor-'* | *' -fno-signed-zeros '* | *' -ffp-contract=fast'*],
        [relaxed=1], [relaxed=0])
TERMFLIGHT_REQUIRE([that arithmetic follows IEEE 754],
  [#if $relaxed || __FAST_MATH__ || __FINITE_MATH_ONLY__
#error
#endif], [],
  [the flags relax IEEE 754 arithmetic, which the checks for NaN and the rounding
of pixels depend on. Remove -ffast-math, -Ofast, -ffp-contract=fast or the like from CFLAGS.])
TERMFLIGHT_REQUIRE([that floats have no excess precision],
  [#include <float.h>
#if FLT_EVAL_METHOD == 2
#error
#endif], [],
  [the x87's excess precision breaks the rounding of pixels.
Add -msse2 -mfpmath=sse to CFLAGS.])
TERMFLIGHT_REQUIRE([for vector extensions],
  [#include "base/lanes.h"],
  [return (int)floats_swap_pairs(floats_counting_from(0))[1];],
  [$CC lacks the vector extensions that the rasterizer is written in,
such as __builtin_convertvector. Name a newer compiler, as in CC=gcc-11 or CC=clang.])

dnl The first versions with alloc_pair(), png_image_write_to_memory() and crc32_z().
PKG_CHECK_MODULES([NCURSES], [ncursesw >= 6.1])
PKG_CHECK_MODULES([PNG], [libpng >= 1.6.22 zlib >= 1.2.9])

AC_ARG_WITH([terminfo],
            [AS_HELP_STRING([--with-terminfo='TYPE...'],
                            [build in these terminfo entries, for machines that lack them])],
            [], [with_terminfo=no])
AS_IF([test "$with_terminfo" != no], [
  entries=
  for type in $with_terminfo; do
    entry=$(infocmp -x -0 -q -Q2 "$type" | grep '^b64:') ||
      AC_MSG_ERROR([infocmp cannot encode the terminfo entry '$type'])
    entries="$entries{\"$type\", \"$entry\"}, "
  done
  AC_DEFINE_UNQUOTED([BUILTIN_TERMINFO], [$entries], [Terminal types and their encoded entries.])])

dnl TERMFLIGHT_OPTIONAL(name, MACRO, purpose, check): the check sets $found, and $MACRO_LIBS.
AC_DEFUN([TERMFLIGHT_OPTIONAL], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out $3])], [], [with_$1=$with_optional])
  found=no cause=
  AS_IF([test "$with_$1" != no], [$4])
  AS_IF([test $found = yes],
        [AC_DEFINE([HAVE_$2], [1], [Define to use $1, for $3.])
         optional_present="$optional_present $1"],
        [test "$with_$1" = yes],
        [AC_MSG_ERROR([$1 ${cause:-was not found}; install it or give --without-$1])],
        [optional_absent="$optional_absent $1"])
  AM_CONDITIONAL([HAVE_$2], [test $found = yes])
  optional_summary="$optional_summary
  $1, for $3: $found${cause:+ (it $cause)}"])
dnl TERMFLIGHT_LINK(name, MACRO, header, call): the call uses the newest part of the library that
dnl the program does. So an older version is left out, as is one with no archive in a static build.
AC_DEFUN([TERMFLIGHT_LINK], [
  saved_LIBS=$LIBS
  LIBS="$$2_LIBS $LIBS"
  TERMFLIGHT_TRY([that $1 is new enough and links], [$$2_CFLAGS], [#include <stdio.h>
#include <$3>], [return !$4;], [found=yes], [cause='is too old or does not link' $2_CFLAGS= $2_LIBS=])
  LIBS=$saved_LIBS])
dnl TERMFLIGHT_PACKAGE(name, MACRO, purpose, header, call, pkg-config's name if it differs)
AC_DEFUN([TERMFLIGHT_PACKAGE], [TERMFLIGHT_OPTIONAL([$1], [$2], [$3],
  [PKG_CHECK_MODULES([$2], [m4_default([$6], [$1])],
                     [TERMFLIGHT_LINK([$1], [$2], [$4], [$5])], [:])])])
dnl TERMFLIGHT_LIBRARY(name, MACRO, purpose, header, call, linker flags): one without a .pc file.
AC_DEFUN([TERMFLIGHT_LIBRARY], [TERMFLIGHT_OPTIONAL([$1], [$2], [$3],
  [AC_CHECK_HEADER([$4], [$2_LIBS=$6; TERMFLIGHT_LINK([$1], [$2], [$4], [$5])], [],
                   [/* no other headers */])])
  AC_SUBST([$2_LIBS])])

AC_ARG_WITH([optional],
            [AS_HELP_STRING([--without-optional], [leave out each optional library not asked for])
AS_HELP_STRING([--with-optional], [require each one that is not left out])],
            [], [with_optional=check])
TERMFLIGHT_PACKAGE([libjpeg], [JPEG], [JPEG textures], [jpeglib.h], [(jpeg_mem_src(0, 0, 0), 0)])
TERMFLIGHT_PACKAGE([libwebp], [WEBP], [WebP textures and SOG], [webp/decode.h],
                   [WebPIDecode(0, 0, 0)])
TERMFLIGHT_PACKAGE([stb], [STB], [TGA and BMP textures], [stb_image.h], [stbi_failure_reason()])
TERMFLIGHT_PACKAGE([libtiff], [TIFF], [TIFF textures and GeoTIFF], [tiffio.h],
                   [TIFFGetStrileByteCount(0, 0)], [libtiff-4])
TERMFLIGHT_PACKAGE([jansson], [JANSSON], [glTF and SOG], [jansson.h],
                   [json_load_callback(0, 0, 0, 0)])
TERMFLIGHT_PACKAGE([expat], [EXPAT], [3MF and VTK XML], [expat.h], [XML_StopParser(0, 0)])
TERMFLIGHT_PACKAGE([libzip], [ZIP], [3MF, NPZ and zipped SOG], [zip.h],
                   [zip_open_from_source(0, ZIP_RDONLY, 0)])
TERMFLIGHT_PACKAGE([liblzf], [LZF], [compressed PCD], [lzf.h], [lzf_decompress(0, 0, 0, 0)])
TERMFLIGHT_PACKAGE([libzstd], [ZSTD], [SPZ version 4], [zstd.h], [ZSTD_decompress(0, 0, 0, 0)])
TERMFLIGHT_PACKAGE([assimp], [ASSIMP], [rarer formats], [assimp/GltfMaterial.h],
                   [aiGetMaterialFloatArray(0, AI_MATKEY_METALLIC_FACTOR, 0, 0)])
TERMFLIGHT_LIBRARY([meshoptimizer], [MESHOPT], [glTF compressed with meshopt], [meshoptimizer.h],
                   [(meshopt_decodeFilterExp(0, 0, 0), 0)], [-lmeshoptimizer])
TERMFLIGHT_OPTIONAL([draco], [DRACO], [glTF compressed with Draco (needs a C++ compiler)],
  [PKG_CHECK_MODULES([DRACO], [draco], [
    AC_LANG_PUSH([C++])
    saved_CXXFLAGS=$CXXFLAGS saved_LIBS=$LIBS
    CXXFLAGS="-std=c++17 $DRACO_CFLAGS $CXXFLAGS" LIBS="$DRACO_LIBS $LIBS"
    AC_MSG_CHECKING([that draco is new enough and links])
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <draco/compression/decode.h>]],
                     [[return !draco::Decoder::GetEncodedGeometryType(0).status().error_msg();]])],
                   [found=yes], [cause='is too old or does not link' DRACO_CFLAGS= DRACO_LIBS=])
    AC_MSG_RESULT([$found])
    CXXFLAGS=$saved_CXXFLAGS LIBS=$saved_LIBS
    AC_LANG_POP([C++])], [:])])
dnl Many systems have no LASzip, so --with-optional does not require it. --with-laszip=PREFIX names
dnl another place, such as a conda environment. Its other libraries must not shadow the system's:
dnl so it gets no -L, and the system's folder comes before it at run time.
AS_CASE([$with_laszip],
  [/*], [LASZIP_CFLAGS="-idirafter $with_laszip/include"
         system_libdir=$($PKG_CONFIG --variable=libdir zlib)
         LASZIP_LIBS="$with_laszip/lib/liblaszip.so -Wl,-rpath,$system_libdir:$with_laszip/lib"
         with_laszip=yes],
  [yes|no|check], [],
  [""], [AS_IF([test "$with_optional" = no], [with_laszip=no], [with_laszip=check])],
  [AC_MSG_ERROR([--with-laszip takes an absolute path])])
: "${LASZIP_LIBS:=-llaszip}"
TERMFLIGHT_OPTIONAL([laszip], [LASZIP], [LAZ and COPC (needs a C++ compiler)],
  [AC_LANG_PUSH([C++])
   saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
   CPPFLAGS="$LASZIP_CFLAGS $CPPFLAGS" LIBS="$LASZIP_LIBS $LIBS"
   AC_MSG_CHECKING([for LASzip])
   AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iostream>
#include <laszip/laszip_api.h>]], [[return laszip_open_reader_stream(0, std::cin, 0);]])],
                  [found=yes])
   AC_MSG_RESULT([$found])
   CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS
   AC_LANG_POP([C++])])
AS_IF([test $found = no], [LASZIP_CFLAGS= LASZIP_LIBS=])
AC_SUBST([LASZIP_CFLAGS])
AC_SUBST([LASZIP_LIBS])
TERMFLIGHT_LIBRARY([giflib], [GIF], [animated GIFs], [gif_lib.h], [EGifCloseFile(0, 0)], [-lgif])
AC_DEFINE_UNQUOTED([OPTIONAL_PRESENT], ["${optional_present:- none}"], [Optional libraries in use.])
AC_DEFINE_UNQUOTED([OPTIONAL_ABSENT], ["${optional_absent:- none}"], [Those left out.])

dnl The program itself needs none of these.
PKG_CHECK_MODULES([CHECK], [check vterm], [have_tests=yes], [have_tests='no (needs check and vterm)'])
AM_CONDITIONAL([HAVE_TESTS], [test "$have_tests" = yes])
PKG_CHECK_MODULES([PEERS], [osmesa chafa], [have_peers=yes], [have_peers=no])
AS_IF([test $have_peers = no || test -z "$ASSIMP_LIBS"], [have_peers='no (needs osmesa, chafa and assimp)'])
AM_CONDITIONAL([HAVE_PEERS], [test "$have_peers" = yes])

dnl What src/base/platform/ uses where the system has it.
AC_ARG_ENABLE([posix-only],
              [AS_HELP_STRING([--enable-posix-only], [do without what only Linux or glibc has])])
dnl TERMFLIGHT_FEATURE(MACRO, what, headers, statements)
AC_DEFUN([TERMFLIGHT_FEATURE], [AS_IF([test "$enable_posix_only" != yes],
  [TERMFLIGHT_TRY([for $2], [], m4_foreach_w([header], [$3], [[@%:@include <]header[>
]]), [$4], [AC_DEFINE([HAVE_$1], [1], [Define to use $2.])])])])
TERMFLIGHT_FEATURE([PROC], [the /proc of Linux], [], [return __linux__;])
TERMFLIGHT_FEATURE([AFFINITY], [sched_getaffinity], [sched.h],
                   [cpu_set_t set; return sched_getaffinity(0, sizeof set, &set) + CPU_COUNT(&set);])
TERMFLIGHT_FEATURE([MADVISE], [madvise with huge pages], [malloc.h sys/mman.h],
                   [return madvise(0, malloc_usable_size(0), MADV_HUGEPAGE);])
TERMFLIGHT_FEATURE([PDEATHSIG], [PR_SET_PDEATHSIG], [sys/prctl.h],
                   [return prctl(PR_SET_PDEATHSIG, 0);])
TERMFLIGHT_FEATURE([SPAWN_SETSID], [POSIX_SPAWN_SETSID], [spawn.h], [return POSIX_SPAWN_SETSID;])
TERMFLIGHT_FEATURE([PIPE2], [pipe2 and SOCK_CLOEXEC], [sys/socket.h unistd.h],
                   [int ends[2]; return pipe2(ends, 0) + SOCK_CLOEXEC;])
TERMFLIGHT_FEATURE([DEVICE_POLL], [a poll that takes devices], [], [
#ifdef __APPLE__
#error see BUGS in poll(2)
#endif
])
TERMFLIGHT_FEATURE([D_TYPE], [d_type], [dirent.h],
                   [static struct dirent entry; return entry.d_type == DT_DIR;])
TERMFLIGHT_FEATURE([SOCK_DIAG], [socket diagnostics],
                   [sys/socket.h linux/inet_diag.h linux/sock_diag.h linux/tcp.h],
                   [static struct tcp_info info; return info.tcpi_min_rtt + SOCK_DIAG_BY_FAMILY;])
dnl What macOS has in place of POSIX's ways.
AC_CHECK_MEMBERS([struct stat.st_mtimespec], [], [], [#include <sys/stat.h>])
AC_CHECK_FUNCS([_NSGetExecutablePath])

have_avx2=no
AS_IF([test "$host_cpu" = x86_64],
      [TERMFLIGHT_TRY([for AVX2 intrinsics], [-mavx2 -DBUILDING_FOR_AVX2],
                      [#include "base/lanes.h"
float numbers[4];],
                      [return (int)lanes_gather_at(numbers, 1, ints_all(0)).field[0][7];],
                      [have_avx2=yes], [have_avx2='no (the compiler is too old)'])])
AS_IF([test "$have_avx2" = yes],
      [AC_DEFINE([HAVE_AVX2], [1], [Define to build the kernels for AVX2 too.])])
AM_CONDITIONAL([HAVE_AVX2], [test "$have_avx2" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([$PACKAGE_STRING$optional_summary
  AVX2 kernels:  $have_avx2
  make check:    $have_tests
  make bench:    $have_peers])
