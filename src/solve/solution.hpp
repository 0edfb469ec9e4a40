#pragma once

#include <vector>

#include "base/wide_matrix.hpp"

namespace betahat {

/// What is known of one column of the problem.
struct SolvedColumn {
  /// Earlier basis columns give it, to within the rounding of the data.
  bool determined = false;
  /// Its column of the transform cancels so much that it must be applied in extended precision.
  bool extended = false;
  /// The norm of the column itself.
  double norm = 0;
  /// The norm of what the earlier basis columns leave of it; 0 if it is determined.
  double residualNorm = 0;
  /// The residual norm up to which it counts as determined.
  double tolerance = 0;
};

/// The factorization of A = [basis, targets] as an upper triangular T, the inverse of the R of a QR factorization. In
/// Z = A T, the columns of the basis that are kept are orthonormal. Every other column is the residual of A's column
/// on the kept ones before it, so that T holds 1 on the diagonal and the negated coefficients above.
struct Solution {
  Index basisCount = 0;
  WideMatrix transform;
  std::vector<SolvedColumn> columns;
  /// Of any row, as if its weight were 1.
  double greatestLeverage = 0;
  /// The likely error in each coordinate of the first target's fit.
  double fitError = 0;
  /// Whether some column is determined only thanks to the allowance for 15-digit rounding. Not stored with a model.
  bool usesDecimalRounding = false;

  Index size() const { return columns.size(); }
  bool isKept(Index j) const { return j < basisCount && !columns[j].determined; }
  Index rank() const;
  /// For passes over rows.
  Precision rowPrecision() const;
  /// For work on the factor alone, where it is cheap or needed.
  Precision factorPrecision() const;
  /// Writes the coordinates of A's column j in the kept columns of Z. `result` starts as zeros.
  void coordinatesOf(Index j, WideSpan result) const;
};

}  // namespace betahat
