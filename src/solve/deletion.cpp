#include "solve/deletion.hpp"

#include <algorithm>
#include <cmath>

#include "solve/kernels.hpp"

namespace betahat {
namespace {

constexpr Precision kExtended = Precision::Extended;

/// Each pass gains 13 digits or more, so this many reach kMinHatNorm and then confirm the result.
constexpr int kMaxRefinementPasses = 7;

/// A correction this small beside the vector's norm ends the refinement. It is still applied, and then leaves 1e-30.
constexpr double kConvergenceTolerance = 0x1p-56;

/// A vector that is 0 but for error shrinks with every pass, so its last correction is of its own size.
constexpr double kMaxRelativeCorrection = 1e-3;

/// A √(1 - h) below this counts as 0. It is that of a cubic with a value 1e15 times the others.
constexpr double kMinHatNorm = 1e-45;

struct RowState {
  std::size_t index = 0;
  WideMatrix row;
  /// Of the columns, over the other rows that are not of high leverage.
  Eigen::VectorXd norms;
  /// The combination of columns that is being refined.
  WideMatrix vector;
  /// Over the other rows, with v = A × vector: A'v and v'v.
  WideMatrix gradient;
  Wide squares;
  bool isActive = true;
};

void readRows(BlockSource& source, std::span<const std::size_t> highLeverageIndices, std::vector<RowState>& states) {
  std::vector<char> isSkipped;
  std::size_t first = 0;
  source.rewind(kExtended);
  while (const Block* block = source.next()) {
    for (auto& state : states) {
      isSkipped.assign(block->rows, false);
      for (const std::size_t index : highLeverageIndices) {
        if (index - first < isSkipped.size()) isSkipped[index - first] = true;
      }
      if (const std::size_t i = state.index - first; i < isSkipped.size()) {
        isSkipped[i] = true;
        copyRow(*block, i, state.row[0]);
      }
      addColumnSquares(*block, isSkipped, state.norms.data());
    }
    first += block->rows;
  }
  for (auto& state : states) {
    for (double& norm : std::span(state.norms.data(), state.norms.size())) norm = std::sqrt(norm);
  }
}

/// One pass, unless no state is active. Returns whether any is.
bool computeGradients(BlockSource& source, std::vector<RowState>& states) {
  const Index size = source.columnCount();
  bool hasActive = false;
  for (auto& state : states) {
    if (!state.isActive) continue;
    hasActive = true;
    state.gradient = WideMatrix(size);
    state.squares = {};
  }
  if (!hasActive) return false;
  WideMatrix values;
  std::size_t first = 0;
  source.rewind(kExtended);
  while (const Block* block = source.next()) {
    if (first == 0) values = WideMatrix(block->values.hi.rows());
    for (auto& state : states) {
      if (!state.isActive) continue;
      combineColumns(*block, state.vector[0], size, kExtended, values[0]);
      if (const std::size_t i = state.index - first; i < static_cast<std::size_t>(block->rows)) values[0].set(i, {});
      state.squares += dot(values[0], values[0], block->rows, kExtended);
      addCrossProducts(*block, values[0], state.gradient[0]);
    }
    first += block->rows;
  }
  return true;
}

/// result += sign × (A'A)⁻¹g. Returns g'(A'A)⁻¹g, the squared norm of the change in A × result.
double addInverseGramProduct(const Solution& solution, WideView g, double sign, WideSpan result) {
  double squares = 0;
  for (Index j = 0; j < solution.basisCount; ++j) {
    if (!solution.isKept(j)) continue;
    const Wide coordinate = dot(solution.transform[j], g, j + 1, kExtended);
    addMultiple(result, coordinate * Wide{sign}, solution.transform[j], j + 1, kExtended);
    squares += coordinate.hi * coordinate.hi;
  }
  return squares;
}

bool isCorrectionBelow(double tolerance, double squaredCorrection, const RowState& state) {
  return squaredCorrection <= tolerance * tolerance * state.squares.hi;
}

/// The row's column of the hat matrix is A c. Up to scale, c minimizes the other rows' squares for a given a'c, and
/// that minimum over (a'c)² is (1 - h) / h.
void refineInfluences(const Solution& solution, BlockSource& source, std::vector<RowState>& states,
                      std::vector<DeletedFit>& fits) {
  const Index count = solution.basisCount;
  for (auto& state : states) addInverseGramProduct(solution, state.row[0], 1, state.vector[0]);
  for (int pass = 0; pass < kMaxRefinementPasses && computeGradients(source, states); ++pass) {
    for (std::size_t k = 0; k < states.size(); ++k) {
      RowState& state = states[k];
      if (!state.isActive) continue;
      const WideSpan c = state.vector[0];
      const Wide own = dot(state.row[0], c, count, kExtended);
      if (own.hi == 0) {
        // A row of zeros, which only a model without an intercept can have.
        fits[k] = {.oneMinusLeverage = 1, .influence = state.vector};
        state.isActive = false;
        continue;
      }
      double operands = 0;
      for (Index j = 0; j < count; ++j) operands += std::abs(c.hi[j]) * state.norms[j];
      const double roundingError = 2 * kRoundoff * kDecimalToBinaryRatio * operands;
      const bool isZero = std::sqrt(state.squares.hi) <= std::max(roundingError, kMinHatNorm * own.hi);

      addMultiple(state.gradient[0], -(state.squares / own), state.row[0], count, kExtended);
      const double correction = addInverseGramProduct(solution, state.gradient[0], -1, c);
      state.isActive = !isZero && !isCorrectionBelow(kConvergenceTolerance, correction, state);
      fits[k] = {};
      if (isZero || !isCorrectionBelow(kMaxRelativeCorrection, correction, state)) continue;
      const Wide total = own * own + state.squares;
      fits[k] = {.oneMinusLeverage = (state.squares / total).hi, .influence = state.vector};
      multiply(fits[k].influence[0], own * own / total / dot(state.row[0], c, count, kExtended), count);
    }
  }
}

/// Newton's method on the other rows' SSE, whose inverse Hessian is (A'A)⁻¹ + cc' / (1 - h).
void refineResiduals(const Solution& solution, BlockSource& source, std::vector<RowState>& states,
                     std::vector<DeletedFit>& fits) {
  const Index count = solution.basisCount;
  for (std::size_t k = 0; k < states.size(); ++k) {
    copy(states[k].vector[0], solution.transform[count], count + 1);
    states[k].isActive = fits[k].oneMinusLeverage > 0;
  }
  for (int pass = 0; pass < kMaxRefinementPasses && computeGradients(source, states); ++pass) {
    for (std::size_t k = 0; k < states.size(); ++k) {
      RowState& state = states[k];
      DeletedFit& fit = fits[k];
      if (!state.isActive) continue;
      const WideSpan t = state.vector[0];
      const InputErrorScales scales = source.computeErrorScales(state.norms);
      double roundingError = 0;
      for (Index j = 0; j <= count; ++j) roundingError += 2 * kRoundoff * std::abs(t.hi[j]) * scales[j].binary;

      const Wide overlap = dot(fit.influence[0], state.gradient[0], count, kExtended);
      const Wide step = overlap / Wide{fit.oneMinusLeverage};
      addMultiple(t, -step, fit.influence[0], count, kExtended);
      const double correction = addInverseGramProduct(solution, state.gradient[0], -1, t) + overlap.hi * step.hi;
      const bool isExact = std::sqrt(state.squares.hi) <= roundingError;
      state.isActive = !isExact && !isCorrectionBelow(kConvergenceTolerance, correction, state);
      fit.sse = isExact || !isCorrectionBelow(kMaxRelativeCorrection, correction, state) ? 0 : state.squares.hi;
      fit.deletedResidual = dot(state.row[0], t, count + 1, kExtended).hi;
    }
  }
}

}  // namespace

std::vector<DeletedFit> computeDeletedFits(const Solution& solution, BlockSource& source,
                                           std::span<const std::size_t> rowIndices,
                                           std::span<const std::size_t> highLeverageIndices) {
  const Index size = solution.size();
  std::vector<DeletedFit> fits(rowIndices.size());
  if (fits.empty()) return fits;
  std::vector<RowState> states(rowIndices.size());
  for (std::size_t k = 0; k < states.size(); ++k) {
    states[k].index = rowIndices[k];
    states[k].row = states[k].vector = WideMatrix(size);
    states[k].norms.setZero(size);
  }
  readRows(source, highLeverageIndices, states);
  refineInfluences(solution, source, states, fits);
  refineResiduals(solution, source, states, fits);
  return fits;
}

void copyRow(const Block& block, Index rowIndex, WideSpan row) {
  for (Index s = 0; s < block.values.hi.cols(); ++s) {
    const Index column = block.isSparse() ? block.places(rowIndex, s) : s;
    const Wide value = block.precision == kExtended ? block.values[s][rowIndex] : Wide{block.values.hi(rowIndex, s)};
    row.set(column, row[column] + value);
  }
}

void addColumnSquares(const Block& block, const std::vector<char>& isSkipped, double* sums) {
  const bool isContiguous = !block.isSparse() && std::ranges::find(isSkipped, char{true}) == isSkipped.end();
  for (Index s = 0; s < block.values.hi.cols(); ++s) {
    const double* values = block.values[s].hi;
    if (isContiguous) sums[s] += dot(values, values, block.rows);
    for (Index i = 0; i < block.rows && !isContiguous; ++i) {
      if (!isSkipped[i]) sums[block.isSparse() ? block.places(i, s) : s] += values[i] * values[i];
    }
  }
}

}  // namespace betahat
