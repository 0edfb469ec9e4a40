#include "formula/ratios.hpp"

#include "base/wording.hpp"

namespace betahat {
namespace {

constexpr std::size_t kMaxQuotedLength = 120;

/// The operand, or its variable next to the `/`, if that is numeric. Otherwise null.
const Expression* findNumericPart(SlashOperand operand, bool isLeft, const VariableTable& variables) {
  const Expression& expression = operand.expression;
  if (operand.isNumeric) return &expression;
  if (expression.syntax != Syntax::Interaction) return nullptr;
  const Expression& adjacent = isLeft ? expression.parts.back() : expression.parts.front();
  const std::size_t index = variables.find(labelOf(adjacent));
  return index < variables.size() && !variables.isFactor(index) ? &adjacent : nullptr;
}

}  // namespace

bool hasOnlyNumericVariables(const TermList& list, const VariableTable& variables) {
  for (const auto& term : list.terms()) {
    for (const std::size_t index : term) {
      if (variables.isFactor(index)) return false;
    }
  }
  return !list.terms().empty();
}

void checkNesting(SlashOperand left, SlashOperand right, const VariableTable& variables, std::string_view formula) {
  const Expression* numerator = findNumericPart(left, true, variables);
  const Expression* denominator = findNumericPart(right, false, variables);
  if (!numerator || !denominator) return;
  const std::string leftLabel = labelOf(*numerator), rightLabel = labelOf(*denominator);
  const bool isQuoted = leftLabel.size() + rightLabel.size() <= kMaxQuotedLength;
  const std::string_view a = isQuoted ? std::string_view(leftLabel) : "a";
  const std::string_view b = isQuoted ? std::string_view(rightLabel) : "b";
  refuseAt(formula, denominator->position,
           concat({"/ nests terms, but both of its operands are numeric. For their ratio, write I(", a, "/", b,
                   "). For nesting, write ", a, " + ", a, ":", b, "."}));
}

}  // namespace betahat
