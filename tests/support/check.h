/* cmocka, with the headers that it needs first and the assertions that it lacks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

/* A test's name is the sentence that it proves. */
#define TEST(name) static void name(__attribute__((unused)) void **fixture)

/* cmocka leaves a failed test by longjmp, which the analyser cannot see; the abort tells it. */
#define require(condition, ...)    \
    do {                           \
        if (!(condition)) {        \
            fail_msg(__VA_ARGS__); \
            abort();               \
        }                          \
    } while (0)

#define assert_between(value, low, high)                                                                    \
    do {                                                                                                    \
        double value_ = (double)(value);                                                                    \
        require(value_ >= (double)(low) && value_ <= (double)(high), "%s is %g; expected %g to %g", #value, \
                value_, (double)(low), (double)(high));                                                     \
    } while (0)

#define assert_near(value, expected, tolerance) \
    assert_between(value, (double)(expected) - (double)(tolerance), (double)(expected) + (double)(tolerance))

#define assert_contains(text, part) require(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)

/* For a call whose last argument is `&why`, a reason that these declare. */
#define assert_granted(call)                    \
    do {                                        \
        reason why = {0};                       \
        require(call, "refused: %s", why.text); \
    } while (0)

#define assert_denied(call, words)              \
    do {                                        \
        reason why = {0};                       \
        require(!(call), "granted: %s", #call); \
        assert_contains(why.text, words);       \
    } while (0)
