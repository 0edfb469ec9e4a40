// Finds linear relations among numeric predictors that hold only to the decimals that were typed, such as a total
// rounded to cents beside its parts. Such columns are not aliased, but only rounding error separates their estimates.
#pragma once

#include <utility>
#include <vector>

#include "inference/estimates.hpp"

namespace betahat {

/// In the user's units, with the shortest coefficients that fit.
struct NearRelation {
  /// The design column on the left side.
  Index column = 0;
  double constant = 0;
  /// Earlier design columns and their coefficients.
  std::vector<std::pair<Index, double>> terms;
  /// The root mean square difference between the two sides.
  double rmsError = 0;
};

/// Reads no data but the schema's sample.
std::vector<NearRelation> findNearRelations(const Model& model, const Estimates& estimates);

}  // namespace betahat
