/* Helpers for the tests of the installed library, which compile as both C99 and C++11. */
#ifndef CANIWIN_TESTING_H
#define CANIWIN_TESTING_H

#include <assert.h>
#include <caniwin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef NDEBUG
#error "the tests require assert: compile them without NDEBUG"
#endif

#define ASSERT_STATUS(expected, call) assert((call) == CANIWIN_STATUS_##expected)
#define ASSERT_OK(call) ASSERT_STATUS(OK, call)

/* C99 and C++11 have no common initialiser that zeroes a struct without a warning. */
#define SET_TO_ZERO(variable) memset(&(variable), 0, sizeof(variable))

#define RUN_TEST(call) ((call), printf("passed: %s\n", #call))

#endif
