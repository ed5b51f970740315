AC_INIT([termflight], [0.1.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_SRCDIR([src/camera/camera.c])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
PKG_PROG_PKG_CONFIG

AC_SEARCH_LIBS([sqrt], [m])
PKG_CHECK_MODULES([NCURSES], [ncursesw])
PKG_CHECK_MODULES([PNG], [libpng zlib])

dnl The program itself needs none of these.
PKG_CHECK_MODULES([CHECK], [check vterm], [have_tests=yes], [have_tests='no (needs check and vterm)'])
AM_CONDITIONAL([HAVE_TESTS], [test "$have_tests" = yes])
PKG_CHECK_MODULES([PEERS], [osmesa chafa], [have_peers=yes], [have_peers='no (needs osmesa and chafa)'])
AM_CONDITIONAL([HAVE_PEERS], [test "$have_peers" = yes])

AS_CASE([$host_cpu], [x86_64], [have_avx2=yes], [have_avx2=no])
AS_IF([test $have_avx2 = yes],
      [AC_DEFINE([HAVE_AVX2], [1], [Define to build the kernels for AVX2 too.])])
AM_CONDITIONAL([HAVE_AVX2], [test $have_avx2 = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([$PACKAGE_STRING
  AVX2 kernels:  $have_avx2
  make check:    $have_tests
  make bench:    $have_peers])
