#pragma once

#include <cstdlib>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace warpglass::testing {

/// Tries a RapidCheck property on the same hundred cases every time. RC_PARAMS chooses others.
void expectProperty(const auto& property) {
    setenv("RC_PARAMS", "seed=1", 0);
    EXPECT_TRUE(rc::check(property));
}

/// From `least` up to but without `end`, over the whole range from the first case on.
template <class Number>
rc::Gen<Number> between(Number least, Number end) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, end));
}

}  // namespace warpglass::testing
