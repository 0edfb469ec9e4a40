#include "design/survey.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/wording.hpp"
#include "design/levels.hpp"
#include "design/outliers.hpp"
#include "design/precision.hpp"
#include "design/range.hpp"

namespace betahat {
namespace {

/// The power of two just above the size.
int exponentAbove(double size) { return size == 0 ? 0 : std::clamp(std::ilogb(size) + 1, -1000, 1022); }

/// With one logarithm for many values.
double sumOfLogs(const double* values, Index count) {
  double sum = 0, product = 1;
  for (Index i = 0; i < count; ++i) {
    const double next = product * values[i];
    const bool fits = next > 1e-300 && next < 1e300;
    if (!fits) sum += std::log(product) + std::log(values[i]);
    product = fits ? next : 1;
  }
  return sum + std::log(product);
}

/// For each step, the size of the inputs whose rounding it inherits, to first order and where its values are largest.
/// `sizes` comes with those of the columns. Without `includeArithmetic`, the rounding of the steps themselves is
/// ignored.
void propagateInputSizes(const std::vector<Step>& steps, const std::vector<Range>& ranges, bool includeArithmetic,
                         std::vector<double>& sizes) {
  using enum Operation;
  const auto relative = [&](std::size_t i) {
    return i == kAbsent || sizes[i] == 0 || ranges[i].largest() == 0 ? 0 : sizes[i] / ranges[i].largest();
  };
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto& [operation, left, right, value, origin] = steps[i];
    const double largest = ranges[i].largest();
    if (operation < Add || (operation >= Less && operation <= NotEqual) || std::isinf(largest)) continue;
    if (operation <= Subtract) {
      sizes[i] = sizes[left] + sizes[right];
    } else if (operation >= Log && operation <= Log10) {
      sizes[i] = (includeArithmetic ? 1 : 0) + relative(left);
    } else if (operation == Exp) {
      sizes[i] = largest * sizes[left];
    } else if (operation >= Sin) {
      // An angle that was computed is rounded itself, which is all that sin(pi * t) holds for whole t.
      sizes[i] = sizes[left] + (includeArithmetic && steps[left].operation >= Add ? 2 * ranges[left].largest() : 0);
    } else {
      // The recurrence of poly() is stable, though a bound on its errors would double with each degree.
      sizes[i] = largest * (relative(left) + (origin->isCall("poly") ? 0 : relative(right)));
    }
  }
}

/// With few bits, so that subtracting it is mostly exact. The last bits of a mean would be lost alike in every row,
/// and that error would not average out.
double shortened(double centre, int spreadExponent) {
  return std::ldexp(std::nearbyint(std::ldexp(centre, 12 - spreadExponent)), spreadExponent - 12) + 0.0;
}

/// Adds a block's share of rows to a sample that has `count` rows so far, and returns the new count.
Index addSampleRows(const Evaluator& values, const std::vector<char>& measured, Index count, Eigen::MatrixXd& sample) {
  // The first block gives at least this many, in case the later ones have no usable rows.
  constexpr double kMinRows = 8;
  const UsedRows& rows = values.rows();
  const double progress = (rows.rowAt(rows.count() - 1) + 1.0) / rows.data().rowCount();
  const auto quota = static_cast<Index>(kMinRows + (kMaxSampleRows - kMinRows) * progress);
  const Index addedCount = std::min(quota - count, rows.count());
  if (addedCount == 0) return count;
  std::array<Index, kMaxSampleRows> indices{};
  const double stride = static_cast<double>(rows.count()) / addedCount;
  for (Index k = 0; k < addedCount; ++k) indices[k] = static_cast<Index>((k + 0.5) * stride);
  for (std::size_t i = 0; i < measured.size(); ++i) {
    const double* from = values[i].hi;
    double* to = &sample(count, i);
    for (Index k = 0; k < addedCount; ++k) to[k] = measured[i] ? from[indices[k]] : 0;
  }
  return count + addedCount;
}

/// Appends each step's minimum and maximum to the first `count` rows, and drops the rest.
void finishSample(const std::vector<Range>& ranges, Index count, Eigen::MatrixXd& sample) {
  if (count + 2 < sample.rows()) {
    Eigen::MatrixXd shorter(count + 2, sample.cols());
    for (Index i = 0; i < sample.cols(); ++i) std::copy_n(&sample(0, i), count, &shorter(0, i));
    sample.swap(shorter);
  }
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const bool isEmpty = ranges[i].min > ranges[i].max;
    sample(count, i) = isEmpty ? 0 : ranges[i].min;
    sample(count + 1, i) = isEmpty ? 0 : ranges[i].max;
  }
}

void assignInputErrors(Schema& schema, const std::vector<Range>& ranges, const UsedRows& rows) {
  const auto& steps = schema.program.steps;
  std::vector<double> sizes(steps.size()), float32Sizes(steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].operation != Operation::Column || ranges[i].min > ranges[i].max) continue;
    const std::span<const double> sample(schema.sample.col(i).data(), schema.sample.rows());
    const auto isDeclaredFloat32 = [&] {
      return rows.data().info(rows.sourceOf(steps[i].origin->column)).isSinglePrecision;
    };
    if (mayHaveFloat32Rounding(ranges[i], sample) && (isDeclaredFloat32() || hasFloat32Digits(ranges[i], sample)))
      float32Sizes[i] = ranges[i].largest();
    if (!ranges[i].exact || float32Sizes[i] > 0) sizes[i] = ranges[i].largest();
  }
  propagateInputSizes(steps, ranges, true, sizes);
  propagateInputSizes(steps, ranges, false, float32Sizes);
  for (auto& base : schema.bases) {
    const bool isColumn = steps[base.step].operation == Operation::Column;
    base.hasFloat32Rounding = isColumn && float32Sizes[base.step] > 0;
    base.exact = isColumn && ranges[base.step].exact && !base.hasFloat32Rounding;
    base.cancelled = isColumn ? 0 : sizes[base.step];
    base.cancelledFloat32 = isColumn ? 0 : float32Sizes[base.step];
  }
}

void settleBases(Schema& schema, const std::vector<Range>& ranges) {
  for (auto& base : schema.bases) {
    const Range& range = ranges[base.step];
    const Step& step = schema.program.steps[base.step];
    base.centre = range.mean(schema.rowsUsed);
    if (!std::isfinite(base.centre) || range.largest() > 1e300) {
      throw Error("bad-value", concat({labelOf(*step.origin), " reaches ", numberText(range.largest(), 3),
                                       ", which is too large to compute with. Give it in larger units."}));
    }
    // An outlier drags the mean far from the other values, whose differences would then be lost in their products.
    const auto location =
        detectOutliers({schema.sample.col(base.step).data(), std::size_t(schema.sample.rows() - 2)}, range);
    if (location) base.centre = location->median;
    base.outlierDistance = location ? kOutlierDeviations * location->deviation : 0;
    const double spread = std::max(range.max - base.centre, base.centre - range.min);
    base.plainExponent = exponentAbove(range.largest());
    base.centredExponent = spread == 0 ? base.plainExponent : exponentAbove(spread);
    if (spread > 0)
      base.centre = shortened(base.centre, location ? exponentAbove(location->deviation) : base.centredExponent);
  }
}

/// One pass, which also gives each block to `collectors`. Sets all but the levels, and returns each step's range.
std::vector<Range> scanRows(Schema& schema, Evaluator& values, std::vector<LevelCollector>& collectors) {
  const auto& steps = schema.program.steps;
  const UsedRows& rows = values.rows();
  std::vector<char> measured(steps.size());
  for (const auto& base : schema.bases) measured[base.step] = true;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const bool isColumn = steps[i].operation == Operation::Column && rows.sourceOf(steps[i].origin->column) != kAbsent;
    measured[i] |= isColumn && schema.sources[steps[i].origin->column].kind != ColumnKind::Categorical;
    measured[i] |= steps[i].operation >= Operation::Add && values[i].hi != nullptr;
  }

  std::vector<Range> ranges(steps.size());
  Range weights;
  Index sampleRowCount = 0;
  schema.sample.resize(std::min(kMaxSampleRows, rows.data().rowCount()) + 2, steps.size());
  schema.rowsUsed = 0;
  schema.sumLogWeights = 0;
  for (values.rewind(); values.next();) {
    const Index count = rows.count();
    schema.rowsUsed += count;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (measured[i]) ranges[i].add(values[i].hi, count);
    }
    sampleRowCount = addSampleRows(values, measured, sampleRowCount, schema.sample);
    for (std::size_t i = 0; i < collectors.size(); ++i) collectors[i].add(values[schema.factors[i].step].hi, count);
    if (!rows.weights()) continue;
    weights.add(rows.weights(), count);
    schema.sumLogWeights += sumOfLogs(rows.weights(), count);
  }
  schema.rowsGiven = rows.data().rowCount();
  if (schema.rowsUsed == 0) return ranges;

  finishSample(ranges, sampleRowCount, schema.sample);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!measured[i] || steps[i].operation != Operation::Column) continue;
    SourceColumn& source = schema.sources[steps[i].origin->column];
    source.min = ranges[i].min;
    source.max = ranges[i].max;
    source.mean = ranges[i].mean(schema.rowsUsed);
  }
  assignInputErrors(schema, ranges, rows);
  if (rows.weights()) schema.weightExponent = exponentAbove(std::sqrt(weights.max));
  schema.constantResponse = ranges[schema.response().step].min == ranges[schema.response().step].max;
  return ranges;
}

}  // namespace

void survey(Schema& schema, Evaluator& values, Notes& notes) {
  std::vector<LevelCollector> collectors;
  for (std::size_t i = 0; i < schema.operands.size(); ++i) {
    if (schema.operands[i].factor != kAbsent) collectors.emplace_back(schema.formula->variables[i]);
  }
  const std::vector<Range> ranges = scanRows(schema, values, collectors);
  const UsedRows& rows = values.rows();
  rows.addNotes(notes);
  if (schema.rowsUsed == 0) return;
  for (std::size_t i = 0; i < collectors.size(); ++i) collectors[i].settle(schema.factors[i], schema, rows);
  settleBases(schema, ranges);
}

void recomputeColumnStatistics(Schema& schema, Evaluator& values) {
  std::vector<LevelCollector> noCollectors;
  const std::vector<Range> ranges = scanRows(schema, values, noCollectors);
  if (schema.rowsUsed > 0) settleBases(schema, ranges);
}

}  // namespace betahat
