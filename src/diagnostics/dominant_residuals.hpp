#pragma once

#include <cstddef>
#include <vector>

#include "design/row_writer.hpp"
#include "diagnostics/fitted_rows.hpp"

namespace betahat {

/// The rows whose residual makes up nearly all of the SSE, which are studentized by the SSE of the fit without them.
/// There are at most two more than the rank, because their 1 - h sum to little more than 1.
class DominantResiduals {
 public:
  explicit DominantResiduals(const Model& model) : model_(model) {}

  /// `usedIndex` counts the rows used, and `dataRow` those of the data.
  void addRow(std::size_t usedIndex, std::size_t dataRow, double leverage);
  /// Overwrites their studentized residuals and DFFITS, after the last block of `fitted`.
  void writeStatistics(FittedRows& fitted, ResultSink& sink) const;

 private:
  const Model& model_;
  std::vector<std::size_t> usedIndices_;
  std::vector<std::size_t> dataRows_;
  std::vector<double> leverages_;
};

}  // namespace betahat
