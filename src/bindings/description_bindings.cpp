#include <emscripten/bind.h>

#include "bindings/host_data.hpp"
#include "bindings/model_messages.hpp"
#include "design/catalog.hpp"
#include "inference/describe.hpp"

namespace betahat {
namespace {

void writeVariable(Reply& reply, const Variable& variable, const Formula& formula) {
  reply.text(variable.label);
  std::vector<std::size_t> columns;
  collectColumns(variable.expression, columns);
  reply.list(columns, [&](std::size_t place) { reply.text(formula.columns[place].name); });
  const auto [form, degree] = formOf(variable);
  reply.text(form);
  reply.number(degree);
}

void writeStructure(Reply& reply, const Formula& formula) {
  writeVariable(reply, {formula.response.expression, labelOf(formula.response.expression)}, formula);
  reply.number(formula.intercept);
  reply.list(formula.variables, [&](const Variable& variable) { writeVariable(reply, variable, formula); });
  reply.list(formula.terms, [&](const Term& term) {
    reply.text(formula.labelOf(term));
    reply.counts(term);
  });
  reply.list(formula.offsets, [&](const Variable& offset) { reply.text(offset.label); });
}

void writeMeaning(Reply& reply, Index coefficient, const Model& model, const Estimates& estimates) {
  const DesignColumn& column = model.layout.columns[coefficient];
  reply.number(column.term == kAbsent ? NAN : static_cast<double>(column.term));
  reply.number(column.picks.size());
  for (std::size_t i = 0; i < column.picks.size(); ++i) {
    const std::size_t variable = model.formula().terms[column.term][i], factor = model.schema.operands[variable].factor;
    reply.number(variable);
    reply.number(factor != kAbsent);
    if (factor != kAbsent) reply.text(model.schema.factors[factor].levels[column.picks[i]]);
    reply.number(model.formula().variables[variable].expression.isCall("poly") ? column.picks[i] + 1.0 : NAN);
  }
  const auto [amount, percent] = changeOf(coefficient, model, estimates);
  reply.numbers({amount, percent});
}

void writeGroups(Reply& reply, const Model& model, const Estimates& estimates) {
  const GroupEquations equations = groupEquationsOf(model, estimates);
  reply.number(equations.levels.size());
  for (std::size_t group = 0; group < equations.levels.size(); ++group) {
    reply.number(model.schema.factors.size());
    for (std::size_t variable = 0; variable < model.schema.operands.size(); ++variable) {
      const std::size_t factor = model.schema.operands[variable].factor;
      if (factor == kAbsent) continue;
      reply.text(model.formula().variables[variable].label);
      reply.text(model.schema.factors[factor].levels[equations.levels[group][factor]]);
    }
    reply.number(equations.terms.size());
    for (std::size_t term = 0; term < equations.terms.size(); ++term) {
      reply.text(equations.terms[term]);
      reply.number(equations.estimates(term, group));
    }
  }
}

void answerParseFormula(Request& request, Reply& reply) {
  const HostData data(request);
  const std::string_view formula = request.text();
  const auto weights = request.optionalText();
  const auto version = static_cast<FormulaVersion>(request.count());
  Notes unused;
  writeStructure(reply, parseAgainst(formula, data, weights ? findWeights(*weights, data) : kAbsent, unused, version));
}

void answerDescribeModel(Request& request, Reply& reply) {
  const Model model = readModel(request);
  const Estimates estimates(model);
  writeStructure(reply, model.formula());
  reply.list(model.schema.operands, [&](const Operand& operand) {
    reply.number(operand.factor != kAbsent);
    if (operand.factor != kAbsent) reply.texts(model.schema.factors[operand.factor].levels);
  });
  reply.number(model.coefficientCount());
  for (Index j = 0; j < model.coefficientCount(); ++j) writeMeaning(reply, j, model, estimates);
  writeMatrix(reply, correlationOf(model, estimates));
  writeGroups(reply, model, estimates);
  std::vector<std::size_t> nestedVariables;
  for (std::size_t variable = 0; variable < model.schema.operands.size(); ++variable) {
    const std::size_t factor = model.schema.operands[variable].factor;
    if (factor != kAbsent && model.schema.factors[factor].isNested()) nestedVariables.push_back(variable);
  }
  reply.counts(nestedVariables);
}

void answerBackTransform(Request& request, Reply& reply) {
  const Model model = readModel(request);
  std::vector<double> values(request.count());
  const HostArray array(request);
  array.read(0, values);
  reply.number(backTransform(model.formula(), values));
  array.write(0, values);
}

void answerQuoteName(Request& request, Reply& reply) { reply.text(quoteName(request.text())); }

}  // namespace

EMSCRIPTEN_BINDINGS(description) {
  emscripten::function("parseFormula", &entry<answerParseFormula>);
  emscripten::function("describeModel", &entry<answerDescribeModel>);
  emscripten::function("backTransform", &entry<answerBackTransform>);
  emscripten::function("quoteName", &entry<answerQuoteName>);
}

}  // namespace betahat
