#pragma once

#include <cstddef>
#include <vector>

#include "design/block.hpp"
#include "solve/solution.hpp"

namespace betahat {

/// Improves a solution from the cross products of Z = A T, by Cholesky's method, and decides rank in column order.
/// From T = I this is Cholesky QR; repeated, it is as accurate as Householder's (Yamamoto et al. 2015).
class Factorizer {
 public:
  /// Starts from the cross products of A itself, which were summed in `precision`.
  /// `errorScales` is empty for columns that are rounded only relative to their norms. A column marked in
  /// `isKnownIndependent` is kept unless the arithmetic cannot resolve it.
  Factorizer(Solution& solution, const WideMatrix& crossProducts, Precision precision, InputErrorScales errorScales,
             std::size_t rowCount, std::vector<char> isKnownIndependent = {});

  /// Takes columns `first` and later of Z'Z, in double precision. The kept columns before must be orthonormal.
  void refine(const WideMatrix& crossProducts, Index first);

  /// The first column that needs another pass, or the number of columns.
  Index firstUnsettled() const;
  /// Whether the last pass saw a basis so nearly orthonormal that its leverages stand.
  bool sawTrueLeverages() const { return sawTrueLeverages_; }
  /// The residual norm of column j that rounding explains without the allowance for 15 digits.
  double computeBinaryTolerance(Index j) const { return sizesOf(j).binaryTolerance; }

 private:
  struct Sizes {
    /// Of the columns that were combined, in quadrature: rounding in the arithmetic is proportional to this.
    double combined = 0;
    /// The most residual that the rounding of the data explains.
    double tolerance = 0;
    /// The same without the allowance for 15-digit rounding.
    double binaryTolerance = 0;
  };

  void absorb(const WideMatrix& crossProducts, Index first, bool firstPass);
  Sizes sizesOf(Index j) const;
  double computeFloat32Tolerance(Index j) const;
  void estimateFitError(bool firstPass, bool wasExtended);

  Solution& solution_;
  Precision precision_;
  InputErrorScales errorScales_;
  std::vector<char> isKnownIndependent_;
  std::size_t rowCount_;
  /// For each column, the likely relative error of its residual; infinite while its rank is undecided.
  std::vector<double> errors_;
  bool sawTrueLeverages_ = false;
};

}  // namespace betahat
