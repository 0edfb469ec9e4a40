#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "diagnostics/durbin_watson.hpp"
#include "diagnostics/monte_carlo.hpp"
#include "diagnostics/test_result.hpp"

namespace betahat {

/// In the order of getOptionRules in src/js/model/assumptions.ts.
enum class AssumptionTest {
  BreuschPagan,
  White,
  BrownForsythe,
  Reset,
  DurbinWatson,
  BreuschGodfrey,
  ShapiroWilk,
  JarqueBera,
  AndersonDarling,
  CooksDistance,
};

/// Each test reads only its own.
struct AssumptionOptions {
  bool studentize = true;
  std::optional<std::string> groupBy;
  Alternative alternative = Alternative::Greater;
  std::size_t order = 1;
  SimulationOptions simulation;
};

/// Adds the note `undefined-test` if there is no p-value.
TestResult testAssumption(const Model& model, const DataSource& data, AssumptionTest test,
                          const AssumptionOptions& options, Notes& notes);

}  // namespace betahat
