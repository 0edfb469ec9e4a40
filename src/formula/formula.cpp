#include "formula/formula.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "formula/calls.hpp"
#include "formula/ratios.hpp"
#include "formula/terms.hpp"

namespace betahat {
namespace {

constexpr std::size_t kNone = -1;

bool readsColumn(const Expression& expression) {
  return expression.syntax == Syntax::Name || std::ranges::any_of(expression.parts, readsColumn);
}

const Expression& withoutBrackets(const Expression& expression) {
  const Expression* inner = &expression;
  while (inner->syntax == Syntax::Group) inner = inner->parts.data();
  return *inner;
}

class Expander {
 public:
  Expander(std::string_view text, ColumnCatalog& catalog, Notes& notes, FormulaVersion version)
      : catalog_(catalog), notes_(notes), version_(version), placeOf_(catalog.names().size(), kNone) {
    formula_.text = text;
  }

  Formula formula() && {
    Sides sides = parseSides(formula_.text);
    lookUp(sides.left);
    checkArithmetic(sides.left);
    if (!readsColumn(sides.left)) refuse(sides.left, "the left side must use a column.");
    responseColumns_ = formula_.columns.size();
    lookUp(sides.right);

    TermList terms = expand(sides.right, true);
    if (const std::size_t repeated = variables_.find(labelOf(sides.left));
        repeated < variables_.size() && terms.remove(TermList({repeated}))) {
      notes_.push_back(
          {"response-dropped", concat({sides.leftText, " is the response, so it was left out on the right."})});
    }
    if (terms.terms().size() > limits::kCoefficients) refuseTermCount();
    formula_.response = {std::move(sides.left), std::move(sides.leftText)};
    keep(terms);
    if (formula_.terms.empty() && !formula_.intercept) {
      refuse(sides.right, "there is nothing to estimate. Add a predictor, or keep the intercept.");
    }
    return std::move(formula_);
  }

 private:
  [[noreturn]] void refuse(const Expression& where, std::string_view problem) const {
    refuseAt(formula_.text, where.position, problem);
  }

  [[noreturn]] void suggestArithmetic(const Expression& where, const Expression& whole) const {
    const std::string label = labelOf(whole);
    refuse(where, concat({"operators combine terms, not numbers. For arithmetic, write ",
                          label.size() < 60 ? concat({"I(", label, ")."}) : "it inside I()."}));
  }

  void name(Expression& expression, std::size_t source) {
    expression.text = catalog_.names()[source];
    if (placeOf_[source] == kNone) {
      placeOf_[source] = formula_.columns.size();
      formula_.columns.push_back({expression.text, source, catalog_.isCategorical(source)});
    }
    expression.column = placeOf_[source];
  }

  void lookUp(Expression& expression) {
    if (expression.syntax == Syntax::Call) checkCall(expression, formula_.text);
    for (auto& part : expression.parts) lookUp(part);
    if (expression.syntax != Syntax::Name) return;
    const auto& names = catalog_.names();
    if (expression.text == "pi" && std::ranges::find(names, "pi") == names.end()) {
      expression.syntax = Syntax::Number;
      expression.number = std::numbers::pi;
    } else if (const auto found = findColumn(expression.text, names)) {
      name(expression, *found);
    } else {
      const std::size_t character = characterCount(std::string_view(formula_.text).substr(0, expression.position)) + 1;
      requireColumn(expression.text, names, concat({"(position ", std::to_string(character), " of the formula)"}));
    }
  }

  void checkArithmetic(const Expression& expression) const {
    if (standsAlone(expression)) {
      refuse(expression,
             concat({expression.text, "() makes a term, so it must stand by itself on the right of the ~."}));
    }
    if (expression.syntax == Syntax::Dot) refuse(expression, "a . stands for several columns. Name one.");
    if (expression.syntax == Syntax::Interaction) refuse(expression.parts[1], "numbers are multiplied with *, not :.");
    if (expression.syntax == Syntax::Text) {
      refuse(expression, concat({"quotes make a text. For a column, write ", quoteName(expression.text), "."}));
    }
    const auto& parts = expression.parts;
    const bool testsLevel = expression.syntax == Syntax::Comparison && parts[0].syntax == Syntax::Name &&
                            parts[1].syntax == Syntax::Text && (parts[1].lead == "==" || parts[1].lead == "!=");
    if (testsLevel) return;
    for (const auto& part : parts) checkArithmetic(part);
  }

  TermList variable(Expression expression) {
    checkArithmetic(standsAlone(expression) ? expression.parts[0] : expression);
    if (!readsColumn(expression)) refuse(expression, "a term must use a column.");
    return TermList({variables_.add(std::move(expression))});
  }

  TermList dot() {
    TermList terms;
    multiplier_.spend(8 * placeOf_.size());
    for (std::size_t source = 0; source < placeOf_.size(); ++source) {
      if (placeOf_[source] < responseColumns_ || !catalog_.inDot(source)) continue;
      Expression column{.syntax = Syntax::Name};
      name(column, source);
      formula_.columns[column.column].inDot = true;
      terms.add(variable(std::move(column)));
    }
    return terms;
  }

  /// `adding` is false under an odd number of minus signs, which turns the meaning of 0 and 1 round.
  TermList expand(const Expression& expression, bool adding) {
    switch (expression.syntax) {
      case Syntax::Number:
        if (expression.number != 0 && expression.number != 1) {
          refuse(expression, concat({"a number cannot be a term. For a column of that name write `", expression.text,
                                     "`; for arithmetic use I(), as in I(x - ", expression.text, ")."}));
        }
        formula_.intercept = (expression.number == 1) == adding;
        return {};
      case Syntax::Dot:
        return dot();
      case Syntax::Group:
        return expand(expression.parts[0], adding);
      case Syntax::Negation:
        if (!expand(expression.parts[0], !adding).terms().empty()) suggestArithmetic(expression, expression);
        return {};
      case Syntax::Sum:
        return sum(expression, adding);
      case Syntax::Product:
      case Syntax::Interaction:
        return product(expression, adding);
      case Syntax::Power:
        return power(expression, adding);
      case Syntax::Comparison:
        refuse(expression.parts[1], "a comparison goes inside I(), as in I(x > 5).");
      default:
        return variable(expression);
    }
  }

  TermList sum(const Expression& expression, bool adding) {
    TermList terms;
    for (const auto& part : expression.parts) {
      const bool minus = part.lead == "-";
      const TermList operand = expand(part, adding != minus);
      multiplier_.spend(minus ? terms.terms().size() / 4 : operand.terms().size());
      if (!minus) {
        terms.add(operand);
      } else if (!terms.remove(operand) && !operand.terms().empty()) {
        notes_.push_back(
            {"nothing-removed", concat({"\"- ", labelOf(part), "\" removes a term that is not in the model. ",
                                        "To subtract one column from another, use I(a - b)."})});
      }
    }
    return terms;
  }

  TermList product(const Expression& expression, bool adding) {
    TermList terms;
    bool isPreviousNumeric = false;
    for (const auto& part : expression.parts) {
      if (withoutBrackets(part).syntax == Syntax::Number) suggestArithmetic(part, expression);
      TermList operand = expand(part, adding);
      const bool isOperandNumeric = hasOnlyNumericVariables(operand, variables_);
      if (part.lead == "/" && version_ != FormulaVersion::V1)
        checkNesting({*(&part - 1), isPreviousNumeric}, {part, isOperandNumeric}, variables_, formula_.text);
      isPreviousNumeric = isOperandNumeric;
      if (part.lead.empty())
        terms = std::move(operand);
      else if (part.lead == ":")
        terms = multiplier_.interact(terms, operand);
      else if (part.lead == "*")
        terms = multiplier_.cross(std::move(terms), operand);
      else
        terms = multiplier_.nest(std::move(terms), operand);
    }
    return terms;
  }

  TermList power(const Expression& expression, bool adding) {
    const Expression& base = withoutBrackets(expression.parts[0]);
    const Expression& exponent = withoutBrackets(expression.parts[1]);
    const bool isOrder =
        exponent.syntax == Syntax::Number && exponent.number >= 1 && exponent.number == std::floor(exponent.number);
    const bool isName = base.syntax == Syntax::Name;
    const bool isFactor = base.isCall("factor") || (isName && formula_.columns[base.column].categorical);
    if ((isName || base.syntax == Syntax::Call) && !isFactor && (!isOrder || exponent.number != 1)) {
      Expression wrapped = wrapPower(expression);
      if (base.syntax != expression.parts[0].syntax) wrapped.parts[0].parts[0] = base;
      return variable(std::move(wrapped));
    }
    if (!isOrder) suggestArithmetic(exponent, expression);
    const TermList terms = expand(base, adding);
    // `(x - mean(x))^2` and `(x + 1)^2` would quietly be `x`.
    const bool isChain = base.syntax < Syntax::Group;
    if (terms.terms().size() < 2 && (isChain || base.syntax == Syntax::Number))
      suggestArithmetic(expression, expression);
    return multiplier_.power(terms, exponent.number);
  }

  /// Sets offsets apart, orders the terms, and renumbers the variables that they use.
  void keep(const TermList& list) {
    std::vector<std::size_t> renumbered(variables_.size(), kNone);
    for (const auto& term : list.terms()) {
      const auto isOffset = [&](std::size_t index) { return variables_[index].expression.isCall("offset"); };
      if (const auto offset = std::ranges::find_if(term, isOffset); offset != term.end()) {
        if (term.size() > 1)
          refuse(variables_[*offset].expression, "an offset cannot be part of an interaction. Add it with +.");
        formula_.offsets.push_back(variables_[*offset]);
        continue;
      }
      const auto after = std::ranges::upper_bound(formula_.terms, term.size(), {}, &Term::size);
      formula_.terms.insert(after, term);
      for (const std::size_t index : term) renumbered[index] = 0;
    }
    for (std::size_t index = 0; index < variables_.size(); ++index) {
      if (renumbered[index] == kNone) continue;
      renumbered[index] = formula_.variables.size();
      formula_.variables.push_back(std::move(variables_[index]));
    }
    for (auto& term : formula_.terms) {
      for (auto& index : term) index = renumbered[index];
    }
  }

  ColumnCatalog& catalog_;
  Notes& notes_;
  FormulaVersion version_;
  Formula formula_;
  /// For each column of the catalog, its place among the formula's.
  std::vector<std::size_t> placeOf_;
  std::size_t responseColumns_ = 0;
  VariableTable variables_{formula_};
  TermMultiplier multiplier_{variables_, version_};
};

}  // namespace

std::string Formula::labelOf(const Term& term) const {
  std::string label;
  for (const std::size_t index : term) label += concat({label.empty() ? "" : ":", variables[index].label});
  return label;
}

Formula parseFormula(std::string_view text, ColumnCatalog& catalog, Notes& notes, FormulaVersion version) {
  return Expander(text, catalog, notes, version).formula();
}

void collectColumns(const Expression& expression, std::vector<std::size_t>& columns) {
  if (expression.syntax == Syntax::Name && std::ranges::find(columns, expression.column) == columns.end()) {
    columns.push_back(expression.column);
  }
  for (const auto& part : expression.parts) collectColumns(part, columns);
}

}  // namespace betahat
