#include "design/program.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/limits.hpp"
#include "base/wording.hpp"
#include "formula/calls.hpp"

namespace betahat {
namespace {

using enum Operation;

/// Each step takes two columns of a block.
constexpr std::size_t kMostSteps = 20'000;

Operation operationNamed(std::string_view name) {
  using Entry = std::pair<std::string_view, Operation>;
  static constexpr std::array<Entry, 23> kOperations{
      {{"+", Add},    {"-", Subtract},     {"*", Multiply},     {"/", Divide},    {"<", Less},      {">", Less},
       {"==", Equal}, {"<=", LessOrEqual}, {">=", LessOrEqual}, {"!=", NotEqual}, {"pmin", Min},    {"pmax", Max},
       {"log", Log},  {"log2", Log2},      {"log10", Log10},    {"exp", Exp},     {"log1p", Log1p}, {"sqrt", Sqrt},
       {"abs", Abs},  {"sin", Sin},        {"cos", Cos},        {"tan", Tan},     {"mean", Mean}}};
  return std::ranges::find(kOperations, name, &Entry::first)->second;
}

}  // namespace

int wholeExponent(const Expression& power) {
  const Expression& exponent = unwrapped(power.parts[1]);
  const bool isWhole = exponent.syntax == Syntax::Number && exponent.number == std::floor(exponent.number);
  return isWhole && exponent.number <= limits::kPolynomialDegree ? static_cast<int>(exponent.number) : 0;
}

std::size_t Program::add(Operation operation, std::size_t left, std::size_t right, const Expression& origin,
                         double value) {
  const auto [entry, isNew] = known_.emplace(std::tuple(operation, left, right, value), steps.size());
  if (isNew) steps.push_back({operation, left, right, {value}, &origin});
  if (isNew && operation >= Mean && ++arithmeticStepCount_ > kMostSteps) {
    throw Error("too-large", concat({"The formula has more than ", grouped(kMostSteps), " steps of arithmetic."}));
  }
  return entry->second;
}

std::size_t Program::constant(double value, const Expression& origin) {
  return add(Constant, kAbsent, kAbsent, origin, value);
}

std::size_t Program::centred(std::size_t step, const Expression& origin) {
  return add(Subtract, step, add(Mean, step, kAbsent, origin), origin);
}

std::size_t Program::compile(const Expression& expression) {
  switch (expression.syntax) {
    case Syntax::Name:
      return add(Column, kAbsent, kAbsent, expression, expression.column);
    case Syntax::Number:
      return constant(expression.number, expression);
    case Syntax::Group:
      return compile(expression.parts[0]);
    case Syntax::Negation: {
      const std::size_t zero = constant(0, expression);
      return add(Subtract, zero, compile(expression.parts[0]), expression);
    }
    case Syntax::Power:
      return compilePower(expression);
    case Syntax::Call:
      return compileCall(expression);
    default:
      return compileChain(expression);
  }
}

std::size_t Program::compileChain(const Expression& chain) {
  std::size_t result = compile(chain.parts[0]);
  for (const auto& part : std::span(chain.parts).subspan(1)) {
    std::size_t operand =
        part.syntax == Syntax::Text ? add(Level, kAbsent, kAbsent, chain, part.position) : compile(part);
    if (part.lead.starts_with('>')) std::swap(result, operand);
    result = add(operationNamed(part.lead), result, operand, chain);
  }
  return result;
}

std::size_t Program::compilePower(const Expression& power) {
  const std::size_t base = compile(power.parts[0]);
  const int exponent = wholeExponent(power);
  if (exponent == 0) return add(Power, base, compile(power.parts[1]), power);
  // Products keep the extended precision that pow() would lose.
  std::size_t result = base;
  for (int done = 1; done < exponent; ++done) result = add(Multiply, result, base, power);
  return result;
}

std::size_t Program::compileCall(const Expression& call) {
  std::size_t x = compile(call.parts[0]);
  if (call.text == "I" || call.text == "offset" || call.text == "factor") return x;
  if (call.text == "sd") return add(Sd, centred(x, call), kAbsent, call);
  if (call.text == "scale") {
    if (flagOf(call, "center", true)) x = centred(x, call);
    return flagOf(call, "scale", true) ? add(Divide, x, add(Sd, x, kAbsent, call), call) : x;
  }
  const std::size_t second = call.parts.size() > 1 ? compile(call.parts[1]) : kAbsent;
  if (call.text != "log" || second == kAbsent) return add(operationNamed(call.text), x, second, call);
  x = add(Log, x, kAbsent, call);
  return add(Divide, x, add(Log, second, kAbsent, call), call);
}

// The Stieltjes recurrence: each column is x times the last, less its parts along the last two.
std::vector<std::size_t> Program::compileOrthogonal(const Expression& call, int degree) {
  const std::size_t x = centred(compile(call.parts[0]), call);
  std::size_t norm = add(Norm, x, kAbsent, call);
  std::vector<std::size_t> columns{add(Divide, x, norm, call)};
  while (std::ssize(columns) < degree) {
    const std::size_t last = columns.back();
    const std::size_t raised = add(Multiply, x, last, call);
    const std::size_t overlap = add(Sum, add(Multiply, raised, last, call), kAbsent, call);
    std::size_t rest = columns.size() == 1
                           ? centred(raised, call)
                           : add(Subtract, raised, add(Multiply, norm, columns[columns.size() - 2], call), call);
    rest = add(Subtract, rest, add(Multiply, overlap, last, call), call);
    norm = add(Norm, rest, norm, call);
    columns.push_back(add(Divide, rest, norm, call));
  }
  return columns;
}

std::vector<char> Program::neededFor(const std::vector<std::size_t>& wanted) const {
  std::vector<char> needed(steps.size());
  for (const std::size_t step : wanted) needed[step] = true;
  for (std::size_t i = steps.size(); i-- > 0;) {
    if (!needed[i] || steps[i].isLearned()) continue;
    if (steps[i].left != kAbsent) needed[steps[i].left] = true;
    if (steps[i].right != kAbsent) needed[steps[i].right] = true;
  }
  return needed;
}

}  // namespace betahat
