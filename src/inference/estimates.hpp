// From the solver's factor back to the user's coefficients. Every test and sum of squares is made from these.
//
// The fit has orthonormal coordinates, one per kept column, in which the response's errors are uncorrelated. Each
// coefficient is a linear function of those coordinates; its `loading` is the vector of that function.
#pragma once

#include <vector>

#include "inference/model.hpp"

namespace betahat {

/// Design columns and the response are scaled here as the solver scales them, but not centred.
class Estimates {
 public:
  explicit Estimates(const Model& model);

  /// The coefficients of a column that is not kept (an aliased one, the response or the ones) on the kept columns.
  /// What rounding explains is exactly 0.
  WideView relationOf(Index column) const { return relations_[relationPlaces_[column]]; }
  /// 0 for an aliased column.
  WideView coefficients() const { return relationOf(loadings.hi.cols()); }
  /// Whether every coefficient is likely to have 13 correct digits.
  bool areSharp() const { return sharp_; }

  /// Takes the constant out of a vector of coordinates, if the model spans it.
  void centre(WideSpan coordinates) const;

  /// The size below which a coordinate of the fit is rounding: of the arithmetic or, in an exact fit, of the data.
  double noise;
  /// By coordinate and coefficient. Lower triangular; 0 for aliased columns.
  WideMatrix loadings;
  /// Empty unless the sandwich has a factor. The products of its columns are the coefficients' robust covariances.
  WideMatrix robustLoadings;
  std::vector<Index> aliased;
  /// The coordinates of the response.
  WideMatrix effects;
  WideMatrix centredEffects;
  /// The coordinates of a column of ones; empty if the model does not span it.
  WideMatrix constant;

 private:
  void takeRelation(const Model& model, const WideMatrix& combinations, Index column,
                    const Eigen::VectorXd& loadingNorms);
  void findEffects(const Model& model);

  WideMatrix relations_;
  std::vector<Index> relationPlaces_;
  bool hasIntercept_;
  bool sharp_ = true;
};

/// The coordinates of each design column. Upper triangular.
WideMatrix designCoordinates(const Model& model);

}  // namespace betahat
