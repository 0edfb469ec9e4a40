#include "design/encoder.hpp"

#include <algorithm>
#include <cmath>

#include "design/input_error.hpp"
#include "design/levels.hpp"

namespace betahat {
namespace {

enum ScratchColumn { kRootWeights, kBase, kCells, kScratchColumns };

void clear(WideSpan values, Index count, Precision precision) {
  std::fill_n(values.hi, count, 0.0);
  if (precision == Precision::Extended) std::fill_n(values.lo, count, 0.0);
}

}  // namespace

Encoder::Encoder(const Schema& schema, const DesignLayout& layout, Evaluator& values, Form form)
    : schema_(schema),
      layout_(layout),
      values_(values),
      form_(form),
      nested_(schema, layout),
      scratch_(values.rows().capacity(), kScratchColumns) {
  const Index capacity = values.rows().capacity();
  const bool sparse = form != Form::Plain && paysToBeSparse(layout.slots.size(), layout.columns.size());
  block_.values = WideMatrix(capacity, sparse ? layout.slots.size() : layout.columns.size());
  if (sparse) block_.places.resize(capacity, layout.slots.size());
  if (values.rows().weights()) block_.rootWeights = scratch_[kRootWeights].hi;
  if (schema.factors.empty()) return;
  for (const auto& factor : schema.factors) levels_.push_back(indexOf(factor, schema, values.rows()));
  codes_.resize(capacity, levels_.size());
  places_.resize(capacity);
}

InputErrorScales Encoder::computeErrorScales(const Eigen::VectorXd& norms) const {
  return computeInputErrorScales(layout_, schema_, norms);
}

void Encoder::rewind(Precision precision) {
  values_.rewind();
  block_.precision = precision;
}

const Block* Encoder::next() {
  if (!values_.next()) return nullptr;
  const Index rows = block_.rows = values_.rows().count();
  for (std::size_t f = 0; f < levels_.size(); ++f) {
    const double* values = values_[schema_.factors[f].step].hi;
    for (Index i = 0; i < rows; ++i) codes_(i, f) = levels_[f].find(values[i]);
  }
  if (const double* weights = values_.rows().weights()) {
    const double scale = std::ldexp(1, -schema_.weightExponent);
    const WideSpan roots = scratch_[kRootWeights];
    for (Index i = 0; i < rows; ++i) roots.hi[i] = std::sqrt(weights[i]) * scale;
    for (Index i = 0; i < rows && block_.precision == Precision::Extended; ++i) {
      roots.lo[i] = squareRoot({weights[i] * scale * scale}).lo;
    }
  }

  for (Index j = 0; j < block_.values.hi.cols(); ++j) {
    const bool scattered = !isSparse() && !layout_.slotOf(j).codings.empty();
    const Index start = scattered ? 0 : rows;
    clear(block_.values[j].from(start), block_.paddedRows() - start, block_.precision);
  }
  for (std::size_t s = 0; s < layout_.slots.size(); ++s) {
    const Slot& slot = layout_.slots[s];
    const bool scattered = !isSparse() && !slot.codings.empty();
    const WideSpan result = scattered ? scratch_[kCells] : block_.values[isSparse() ? s : slot.firstColumn];
    if (slot.firstColumn != layout_.response() || form_ == Form::Working) writeMonomial(slot.monomial, result);
    if (isSparse() || scattered) {
      int* columns = scattered ? places_.data() : block_.places.col(s).data();
      if (slot.cellColumns.empty())
        placeCells(slot, result, columns);
      else
        nested_.assignColumns(s, codes_, rows, result, columns);
    }
    for (Index i = 0; i < rows && scattered; ++i) {
      block_.values.hi(i, places_[i]) = result.hi[i];
      if (block_.precision == Precision::Extended) block_.values.lo(i, places_[i]) = result.lo[i];
    }
  }
  return &block_;
}

void Encoder::writeMonomial(const Monomial& monomial, WideSpan result) {
  if (monomial.empty()) {
    std::fill_n(result.hi, block_.rows, 1.0);
    if (block_.precision == Precision::Extended) std::fill_n(result.lo, block_.rows, 0.0);
  }
  for (const auto& power : monomial) {
    int left = power.degree;
    if (&power == monomial.data()) {
      writeBase(power, result);
      --left;
    }
    if (left > 0) writeBase(power, scratch_[kBase]);
    for (; left > 0; --left) multiplyBy(result, scratch_[kBase]);
  }
  if (block_.rootWeights) multiplyBy(result, scratch_[kRootWeights]);
}

void Encoder::writeBase(const Power& power, WideSpan result) const {
  const Base& base = schema_.bases[power.base];
  const WideView values = values_[base.step];
  const double centre = power.centred && form_ != Form::Plain ? base.centre : 0;
  const double scale = form_ == Form::Plain ? 1 : std::ldexp(1, -base.exponent(power.centred));
  const Index rows = block_.rows;
  if (block_.precision == Precision::Extended) {
#pragma clang loop vectorize(assume_safety)
    for (Index i = 0; i < rows; ++i) {
      const Wide centred = values[i] - Wide{centre};
      result.set(i, {centred.hi * scale, centred.lo * scale});
    }
  } else if (values_.isPlain(base.step)) {
    for (Index i = 0; i < rows; ++i) result.hi[i] = (values.hi[i] - centre) * scale;
  } else {
    for (Index i = 0; i < rows; ++i) result.hi[i] = (values.hi[i] - centre + values.lo[i]) * scale;
  }
}

void Encoder::multiplyBy(WideSpan result, WideView factor) const {
  const Index rows = block_.rows;
  if (block_.precision == Precision::Extended) {
#pragma clang loop vectorize(assume_safety)
    for (Index i = 0; i < rows; ++i) result.set(i, result[i] * factor[i]);
  } else {
    for (Index i = 0; i < rows; ++i) result.hi[i] *= factor.hi[i];
  }
}

/// Finds each row's column. A row at a reference level has none, so it puts 0 into one.
void Encoder::placeCells(const Slot& slot, WideSpan values, int* places) const {
  std::fill_n(places, block_.rows, slot.firstColumn);
  for (const auto& coding : slot.codings) {
    const int* codes = codes_.col(coding.factor).data();
    const int skipped = coding.skipped, stride = coding.stride;
    for (Index i = 0; i < block_.rows; ++i) {
      const int pick = codes[i] - skipped;
      places[i] += std::max(pick, 0) * stride;
      values.hi[i] *= pick >= 0;
      values.lo[i] *= pick >= 0;
    }
  }
}

std::size_t Encoder::unknownFactorAt(Index row) const {
  for (Index f = 0; f < codes_.cols(); ++f) {
    if (codes_(row, f) == LevelIndex::kUnknown) return f;
  }
  return kAbsent;
}

}  // namespace betahat
