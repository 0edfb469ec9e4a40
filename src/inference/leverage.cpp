#include "inference/leverage.hpp"

#include <cmath>

#include "solve/kernels.hpp"

namespace betahat {
namespace {

/// Up to here, subtracting from 1 costs two digits at most.
constexpr double kHighLeverage = 0.99;
/// A sum over the other rows loses half as many digits as 1 - h has leading zeros: two at most, down to here.
constexpr double kMinSummedOneMinusLeverage = 1e-4;
/// A row whose square in some column is this many times that of all ordinary rows together is an outlier there.
constexpr double kDominanceRatio = 1e4;
/// A hundred times the error that the solver leaves in a column of Z.
constexpr double kArithmeticNoise = 1e-11;

using HighRow = LeverageProjector::HighRow;

/// Only an outlier has a 1 - h that is real, yet below the rounding of the columns' norms. A column that is 0 in the
/// ordinary rows, as that of a level with one row is, makes none.
bool dominatesSomeColumn(const HighRow& row, const Eigen::VectorXd& columnSquares, Index count) {
  for (Index j = 0; j < count; ++j) {
    const double value = row.values.hi(j);
    if (columnSquares[j] > 0 && value * value > kDominanceRatio * columnSquares[j]) return true;
  }
  return false;
}

}  // namespace

LeverageProjector::LeverageProjector(const Solution& solution, BlockSource& source)
    : Projector(solution), solution_(solution) {
  if (solution.greatestLeverage > kHighLeverage) findHighRows(source);
  if (!high_.empty()) refineHighRows(source, sumOtherRows(source));
  rewind(source);
}

void LeverageProjector::rewind(BlockSource& source) {
  source.rewind(solution_.rowPrecision());
  nextHigh_ = rowsSeen_ = 0;
}

void LeverageProjector::findHighRows(BlockSource& source) {
  const Precision precision = solution_.rowPrecision();
  const std::size_t count = solution_.basisCount;
  std::size_t first = 0;
  source.rewind(precision);
  while (const Block* block = source.next()) {
    project(*block);
    // Leverages add up to the rank, so only other data than the model's has more such rows than this.
    for (Index i = 0; i < block->rows && high_.size() < 2 * count; ++i) {
      if (!(leverage[i] > kHighLeverage)) continue;
      HighRow row{first + i, leverage[i], kArithmeticNoise, WideMatrix(solution_.size()), WideMatrix(solution_.size())};
      copyRow(*block, i, row.values[0]);
      for (Index j = 0; j < count; ++j) {
        if (!solution_.isKept(j)) continue;
        addMultiple(row.combination[0], {z(i, j)}, solution_.transform[j], j + 1, precision);
        row.noise += std::abs(z(i, j)) * solution_.columns[j].tolerance / solution_.columns[j].residualNorm;
      }
      high_.push_back(std::move(row));
    }
    first += block->rows;
  }
}

Eigen::VectorXd LeverageProjector::sumOtherRows(BlockSource& source) {
  const Precision precision = solution_.rowPrecision();
  Eigen::VectorXd columnSquares = Eigen::VectorXd::Zero(solution_.size());
  WideMatrix hat;
  std::vector<char> isHigh;
  std::size_t first = 0;
  source.rewind(precision);
  while (const Block* block = source.next()) {
    project(*block);
    if (first == 0) hat = WideMatrix(block->values.hi.rows());
    isHigh.assign(block->rows, false);
    for (auto& row : high_) {
      combineColumns(*block, row.combination[0], solution_.basisCount, precision, hat[0]);
      if (row.index >= first && row.index < first + block->rows) {
        hat.hi(row.index - first) = 0;
        isHigh[row.index - first] = true;
      }
      row.squares += dot(hat[0].hi, hat[0].hi, block->rows);
      row.overlap += dot(hat[0].hi, z.col(solution_.basisCount).data(), block->rows);
    }
    addColumnSquares(*block, isHigh, columnSquares.data());
    first += block->rows;
  }
  return columnSquares;
}

void LeverageProjector::refineHighRows(BlockSource& source, const Eigen::VectorXd& columnSquares) {
  std::vector<std::size_t> indices;
  for (auto& row : high_) {
    if (row.squares > kMinSummedOneMinusLeverage) continue;
    // Until it is refined, this marks a leverage of 1.
    row.deletedFit.emplace();
    if (row.squares > row.noise * row.noise || dominatesSomeColumn(row, columnSquares, solution_.basisCount))
      indices.push_back(row.index);
  }
  std::vector<DeletedFit> fits = computeDeletedFits(source, indices);
  std::size_t k = 0;
  for (auto& row : high_) {
    if (k < indices.size() && indices[k] == row.index) row.deletedFit = std::move(fits[k++]);
  }
}

std::vector<DeletedFit> LeverageProjector::computeDeletedFits(BlockSource& source,
                                                              std::span<const std::size_t> rowIndices) const {
  std::vector<std::size_t> highLeverageIndices;
  for (const auto& row : high_) {
    if (row.deletedFit) highLeverageIndices.push_back(row.index);
  }
  return betahat::computeDeletedFits(solution_, source, rowIndices, highLeverageIndices);
}

void LeverageProjector::projectNext(const Block& block) {
  project(block);
  complement = 1 - leverage.array();
  residuals = z.col(solution_.basisCount);
  for (; nextHigh_ < high_.size() && high_[nextHigh_].index < rowsSeen_ + block.rows; ++nextHigh_) {
    const HighRow& row = high_[nextHigh_];
    const Index i = row.index - rowsSeen_;
    if (row.deletedFit) {
      complement[i] = row.deletedFit->oneMinusLeverage;
      residuals[i] = row.deletedFit->deletedResidual * complement[i];
    } else {
      complement[i] = row.squares / row.leverage;
      // A residual formed in extended precision is accurate already, and may be far smaller than those in `overlap`.
      if (!solution_.columns[solution_.basisCount].extended) residuals[i] = -row.overlap / row.leverage;
    }
  }
  rowsSeen_ += block.rows;
}

}  // namespace betahat
