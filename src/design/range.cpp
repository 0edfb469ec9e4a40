#include "design/range.hpp"

namespace betahat {

bool allFinite(const double* values, Index count) {
  // Any NaN or infinity shows in the sum of squares. So does overflow, which the slow way then tells apart.
  return std::isfinite(dot(values, values, count)) ||
         std::all_of(values, values + count, [](double value) { return std::isfinite(value); });
}

void Range::add(const double* values, Index count) {
  constexpr Index kLanes = 4;
  Pair least[kLanes], most[kLanes], total[kLanes] = {};
  std::fill_n(least, kLanes, Pair{min, min});
  std::fill_n(most, kLanes, Pair{max, max});
  using Uint64x2 = std::uint64_t __attribute__((vector_size(16)));
  Uint64x2 bits{};
  Index i = 0;
  for (; i + 2 * kLanes <= count; i += 2 * kLanes) {
    for (Index lane = 0; lane < kLanes; ++lane) {
      const Pair pair = loadPair(values + i + 2 * lane);
      least[lane] = pair < least[lane] ? pair : least[lane];
      most[lane] = most[lane] < pair ? pair : most[lane];
      total[lane] += pair;
      bits |= std::bit_cast<Uint64x2>(pair);
    }
  }
  bitUnion |= bits[0] | bits[1];
  for (Index lane = 0; lane < kLanes; ++lane) {
    min = std::min({min, least[lane][0], least[lane][1]});
    max = std::max({max, most[lane][0], most[lane][1]});
    sum += exactSum(total[lane][0], total[lane][1]);
  }
  for (; i < count; ++i) {
    min = std::min(min, values[i]);
    max = std::max(max, values[i]);
    sum += Wide{values[i]};
    bitUnion |= std::bit_cast<std::uint64_t>(values[i]);
  }
  exact = exact && largest() > 0x1p24 && largest() < 0x1p53 &&
          std::all_of(values, values + count, [](double value) { return value == std::floor(value); });
}

}  // namespace betahat
