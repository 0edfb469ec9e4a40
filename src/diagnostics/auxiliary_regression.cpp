#include "diagnostics/auxiliary_regression.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/limits.hpp"
#include "base/wording.hpp"
#include "diagnostics/test_result.hpp"
#include "solve/least_squares.hpp"

namespace betahat {
namespace {

/// The columns are computed from the fit, so rank is decided as if they had 10 digits, not 16.
constexpr double kErrorScale = 1e6;

class AuxiliarySource final : public BlockSource {
 public:
  AuxiliarySource(const Model& model, const DataSource& data, Index regressorCount, const AuxiliaryRowWriter& writeRow)
      : model_(model), data_(data), writeRow_(writeRow), row_(regressorCount + 1) {}

  std::size_t rowCount() const override { return model_.schema.rowsUsed; }
  Index basisCount() const override { return columnCount() - 1; }
  Index columnCount() const override { return row_.size(); }
  bool isSparse() const override { return false; }

  InputErrorScales computeErrorScales(const Eigen::VectorXd& norms) const override {
    InputErrorScales scales(columnCount());
    // The floor aliases a column that is all rounding noise, such as the product of two disjoint indicators.
    for (Index j = 0; j < columnCount(); ++j)
      scales[j].binary = scales[j].decimal = kErrorScale * std::max(norms[j], std::sqrt(rowCount()));
    return scales;
  }

  void rewind(Precision precision) override {
    rows_ = std::make_unique<FittedRows>(model_, data_);
    block_.precision = precision;
    usedIndex_ = 0;
  }

  const Block* next() override {
    if (!rows_->next()) return nullptr;
    block_.rows = rows_->block().rows;
    block_.values = WideMatrix(rows_->rows().capacity(), columnCount());
    for (Index i = 0; i < block_.rows; ++i) {
      writeRow_(*rows_, i, usedIndex_++, row_.data());
      for (Index j = 0; j < columnCount(); ++j) block_.values.hi(i, j) = row_[j];
    }
    return &block_;
  }

 private:
  const Model& model_;
  const DataSource& data_;
  const AuxiliaryRowWriter& writeRow_;
  std::vector<double> row_;
  std::unique_ptr<FittedRows> rows_;
  Block block_;
  std::size_t usedIndex_ = 0;
};

}  // namespace

AuxiliaryFit fitAuxiliaryRegression(const Model& model, const DataSource& data, Index regressorCount,
                                    Index firstTestedIndex, const AuxiliaryRowWriter& writeRow) {
  if (regressorCount > limits::kCoefficients) {
    throw Error("too-large", concat({"The test's auxiliary regression has ", counted(regressorCount, "column"),
                                     ", above the limit of ", grouped(limits::kCoefficients), "."}));
  }
  AuxiliarySource source(model, data, regressorCount, writeRow);
  const Solution solution = solve(source);
  WideMatrix effects(regressorCount);
  solution.coordinatesOf(regressorCount, effects[0]);
  const SolvedColumn& target = solution.columns[regressorCount];
  AuxiliaryFit fit{.dfResidual = static_cast<double>(source.rowCount()) - solution.rank(),
                   .sse = target.residualNorm * target.residualNorm};
  for (Index j = firstTestedIndex; j < regressorCount; ++j) {
    fit.df += solution.isKept(j);
    fit.sumOfSquares += effects.hi(j) * effects.hi(j);
  }
  fit.sumOfSquares = removeRoundingNoise(fit.sumOfSquares, target.norm * target.norm);
  return fit;
}

}  // namespace betahat
