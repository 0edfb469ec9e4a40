#include "table/cell.hpp"

namespace betahat {

double detail::timesPowerOfTen(std::uint64_t digits, int exponent) {
  return fast_float::integer_times_pow10(digits, exponent);
}

Cell makeCell(std::string_view text) {
  if (text.empty() || (isAsciiLetter(text.front()) && isVisibleAscii(text.back()))) return {text};
  Cell cell{isVisibleAscii(text.front()) && isVisibleAscii(text.back()) ? text : trimmed(text)};
  if (cell.text.size() > 2 && cell.text[0] == '=' && cell.text[1] == '"' && cell.text.back() == '"')
    cell.text = trimmed(cell.text.substr(2, cell.text.size() - 3));
  const char* const start = cell.text.data();
  const char* const end = start + cell.text.size();
  if (scanPlainNumber(start, end, true, cell) != end) cell.shape = Shape::Text;
  return cell;
}

}  // namespace betahat
