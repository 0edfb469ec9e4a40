#include "inference/fit.hpp"

#include "base/wording.hpp"
#include "design/catalog.hpp"
#include "design/encoder.hpp"
#include "design/learn.hpp"
#include "design/nested_factors.hpp"
#include "design/survey.hpp"
#include "inference/fit_notes.hpp"
#include "inference/sandwich.hpp"
#include "inference/solve_model.hpp"
#include "solve/least_squares.hpp"

namespace betahat {
namespace {

[[noreturn]] void refuseRows(const Schema& schema, std::string_view need, const Notes& notes) {
  std::string message = concat({need, ", but the data has ", counted(schema.rowsUsed, "usable row"), ". "});
  for (const auto& note : notes) {
    if (!note.rows.empty()) message += concat({note.message, " "});
  }
  throw Error("too-few-rows", concat({message, "Add rows, or remove terms."}));
}

}  // namespace

RowChoice rowChoiceFor(const Schema& schema, const FitOptions& options, const DataSource& data) {
  if (!options.excluded.empty()) requireRow("exclude", options.excluded.back(), data);
  return {findSources(schema, schema.fittedSteps(), data),
          options.weights ? findWeights(*options.weights, data) : kAbsent, options.excluded};
}

Fit fit(const DataSource& data, std::string_view formula, FitOptions options, Notes& notes) {
  const std::size_t weights = options.weights ? findWeights(*options.weights, data) : kAbsent;
  if (options.weights) options.weights = data.names()[weights];
  Model model{std::move(options), compileAgainst(formula, data, weights, notes)};
  Schema& schema = model.schema;
  const RowChoice choice = rowChoiceFor(schema, model.options, data);
  learnConstants(schema.program, data, choice);

  Evaluator values(schema.program, schema.fittedSteps(), data, choice);
  survey(schema, values, notes);
  if (schema.rowsUsed == 0) {
    const std::size_t least = model.formula().terms.size() + model.formula().intercept;
    refuseRows(schema, concat({"The model needs at least ", counted(least, "row")}), notes);
  }
  applyReferences(schema, model.options.references, data, notes);
  collectNestedCombinations(schema, values, notes);
  model.layout = layOut(schema);
  if (schema.rowsUsed < model.layout.coefficientCount) {
    refuseRows(
        schema,
        concat({"The model has ", counted(model.layout.coefficientCount, "coefficient"), " and needs as many rows"}),
        notes);
  }

  Encoder encoder(schema, model.layout, values);
  solveModel(model, encoder, values, choice, Contrasts::AsInR);
  Estimates estimates(model);
  const bool hasImplicitConstant = !model.formula().intercept && model.spansConstant();
  if (!estimates.areSharp() && (hasImplicitConstant || !isPolished(model.solution))) {
    polish(model.solution, encoder, model.layout.response());
    if (hasImplicitConstant) polish(model.solution, encoder, model.layout.response() + 1);
    estimates = Estimates(model);
  }
  addFitNotes(model, estimates, notes);
  if (model.options.standardErrors != StandardErrors::Classical && model.sse() > 0) {
    addSandwich(model, encoder, values.rows(), notes);
    if (model.sandwich.hasFactor()) estimates = Estimates(model);
  }
  return {std::move(model), std::move(estimates)};
}

}  // namespace betahat
