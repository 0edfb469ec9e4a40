#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/wide_matrix.hpp"

namespace betahat {

bool allFinite(const double* values, Index count);

/// What is seen of a stream of finite numbers.
struct Range {
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  Wide sum;
  /// All are large whole numbers that a double holds exactly, as timestamps are. Their distance from 0 then says
  /// nothing about their rounding.
  bool exact = true;
  /// The bitwise OR of the values' representations.
  std::uint64_t bitUnion = 0;

  void add(const double* values, Index count);
  double mean(std::size_t count) const { return std::clamp((sum / Wide{double(count)}).hi, min, max); }
  double largest() const { return std::max(std::abs(min), std::abs(max)); }
  /// The most significand bits that any value needs, from 1 to 53.
  int countSignificandBits() const { return 53 - std::countr_zero(bitUnion | std::uint64_t{1} << 52); }
};

}  // namespace betahat
