#include "design/input_error.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "design/precision.hpp"

namespace betahat {
namespace {

/// The error of a computed base is scaled by its column's root mean square over its largest value, which is about 1/4.
constexpr double kComputedBaseMargin = 4;

/// Only float32 rounding needs the keys. Without it, all numeric columns share this one.
constexpr std::size_t kUnspecifiedSourceKey = kAbsent;

/// The first and last of the data columns from which a quantity is computed, counting from 1; 0 for none.
struct SourceInterval {
  std::size_t first = kAbsent;
  std::size_t last = 0;

  void include(const SourceInterval& other) {
    first = std::min(first, other.first);
    last = std::max(last, other.last);
  }
  std::size_t getKey() const { return last == 0 ? 0 : first * (limits::kColumns + 1) + last; }
};

void assignSourceKeys(const DesignLayout& layout, const Schema& schema, InputErrorScales& scales) {
  const auto& steps = schema.program.steps;
  std::vector<SourceInterval> intervals(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].operation == Operation::Column) {
      const std::size_t source = schema.formula->columns[steps[i].origin->column].source + 1;
      intervals[i] = {source, source};
    }
    if (steps[i].operation < Operation::Add) continue;
    intervals[i] = intervals[steps[i].left];
    if (steps[i].right != kAbsent) intervals[i].include(intervals[steps[i].right]);
  }
  for (std::size_t j = 0; j < scales.size(); ++j) {
    SourceInterval interval;
    for (const auto& power : layout.slotOf(j).monomial) interval.include(intervals[schema.bases[power.base].step]);
    scales[j].sourceKey = interval.getKey();
  }
}

}  // namespace

InputErrorScales computeInputErrorScales(const DesignLayout& layout, const Schema& schema,
                                         const Eigen::VectorXd& norms) {
  InputErrorScales scales(norms.size());
  bool hasFloat32Rounding = false;
  for (Index j = 0; j < norms.size(); ++j) {
    InputErrorScale& scale = scales[j];
    double computed = 0;
    bool mayHaveDecimalRounding = false;
    for (const auto& power : layout.slotOf(j).monomial) {
      const Base& base = schema.bases[power.base];
      const double sensitivity = norms[j] * power.degree;
      const int exponent = -base.exponent(power.centred);
      if (base.cancelled > 0) computed += sensitivity * std::ldexp(base.cancelled, exponent);
      if (base.cancelledFloat32 > 0)
        scale.float32 += kComputedBaseMargin * sensitivity * std::ldexp(base.cancelledFloat32, exponent);
      if (base.hasFloat32Rounding) scale.float32 += sensitivity;
      mayHaveDecimalRounding |= base.mayHaveDecimalRounding;
      scale.sourceKey = kUnspecifiedSourceKey;
    }
    scale.binary = norms[j] + computed;
    layout.forEachLowering(j, [&](std::size_t i, const Lowering& lowering) {
      if (!lowering.carriesRounding) return;
      const double offset = std::abs(lowering.multiple.hi) * norms[i];
      scale.binary += offset;
      if (lowering.carriesFloat32Rounding) scale.float32 += offset;
    });
    scale.decimal = mayHaveDecimalRounding ? kDecimalToBinaryRatio * scale.binary
                                           : scale.binary + (kComputedBaseMargin - 1) * computed;
    hasFloat32Rounding |= scale.float32 > 0;
  }
  if (hasFloat32Rounding) assignSourceKeys(layout, schema, scales);
  return scales;
}

bool restrictDecimalRounding(Schema& schema) {
  const auto& steps = schema.program.steps;
  std::vector<char> mayBeRounded(steps.size());
  bool hasLongValues = false;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].operation == Operation::Column) {
      const std::span<const double> sample(schema.sample.col(i).data(), schema.sample.rows());
      const int digitCount = findDecimalFormat(sample, false).significantDigits;
      hasLongValues |= digitCount > kSpreadsheetDigits;
      // The 15th digit is 0 in one rounded value in ten, so a short column of them may show only 14.
      mayBeRounded[i] = digitCount == kSpreadsheetDigits || digitCount == kSpreadsheetDigits - 1;
    } else if (steps[i].operation >= Operation::Add) {
      mayBeRounded[i] = mayBeRounded[steps[i].left] || (steps[i].right != kAbsent && mayBeRounded[steps[i].right]);
    }
  }
  bool hasChanged = false;
  for (auto& base : schema.bases) {
    if (!hasLongValues || !base.mayHaveDecimalRounding || mayBeRounded[base.step]) continue;
    base.mayHaveDecimalRounding = false;
    hasChanged = true;
  }
  return hasChanged;
}

}  // namespace betahat
