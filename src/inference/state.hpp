// A model as lists of finite numbers and texts, which JSON keeps bit for bit.
//
// Users store these. The formula is parsed again on loading, so the order of what is written, and of the learned steps,
// bases and columns that a formula gives, is the format: a change to any of them needs a new version and a migration.
#pragma once

#include <string>
#include <vector>

#include "inference/model.hpp"

namespace betahat {

/// Version 2 parses the formula as FormulaVersion::V2, and adds the combinations of nested factors. A model of version
/// 1 loads with FormulaVersion::V1 and no nested factors, which gives the columns that it was fitted with.
constexpr int kStateVersion = 2;

struct State {
  std::vector<double> numbers;
  std::vector<std::string> texts;
  int version = kStateVersion;
};

/// Only for a model that `fit` returned: a loaded one may have a formula of an earlier version.
State saveModel(const Model& model);

/// Throws `bad-value` if the state is not one that saveModel wrote.
Model loadModel(State state);

}  // namespace betahat
