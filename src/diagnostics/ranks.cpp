#include "diagnostics/ranks.hpp"

#include <algorithm>
#include <cmath>

namespace betahat {

std::vector<std::pair<double, std::size_t>> sortWithIndices(std::span<const double> values) {
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) order.emplace_back(values[i], i);
  }
  std::ranges::sort(order, [](const auto& a, const auto& b) {
    return a.first < b.first || (a.first == b.first && a.second < b.second);
  });
  return order;
}

}  // namespace betahat
