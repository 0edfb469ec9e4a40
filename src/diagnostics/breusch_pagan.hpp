#pragma once

#include <vector>

#include "diagnostics/fitted_rows.hpp"
#include "diagnostics/test_result.hpp"

namespace betahat {

/// Koenker's (1981) test: n R² of the squared residuals, weighted if the model is, on the design and a constant.
/// Without `studentize` it is Breusch and Pagan's (1979) original, which assumes normal errors.
class BreuschPagan {
 public:
  explicit BreuschPagan(const Model& model, bool studentize = true);

  /// Overwrites the block of Z with the regressors, then the target.
  void add(FittedRows& fitted);
  TestResult result();
  /// The statistic of other residuals on the same design, after `result`. `regressors` holds all rows that `add` wrote.
  double computeReplicateStatistic(const Eigen::MatrixXd& regressors, std::vector<double> residuals) const;

 private:
  /// From the explained and total sums of squares of r² / mean(r²) - 1.
  double computeStatistic(double explained, double total) const;

  const Model& model_;
  bool studentize_;
  Solution auxiliary_;
  /// Of a basis of the unweighted design, then the squared residuals about their mean.
  WideMatrix crossProducts_;
};

}  // namespace betahat
