#include "table/column_names.hpp"

#include "base/wording.hpp"
#include "table/text.hpp"
#include "table/text_pool.hpp"

namespace betahat {

std::vector<std::string> createColumnNames(const std::vector<std::string>& written, const std::vector<char>& dropped) {
  std::vector<std::string> names(written.size());
  TextPool taken;
  std::vector<std::size_t> lastSuffix;
  const auto claim = [&](const std::string& name) {
    if (taken.add(name) < lastSuffix.size()) return false;
    lastSuffix.push_back(1);
    return true;
  };
  // Names as written come first, so that none is taken by one that is made up.
  std::vector<char> isFinal(dropped);
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string_view name = written[i];
    if (name.size() > 4 && name.starts_with("**") && name.ends_with("**")) name = name.substr(2, name.size() - 4);
    names[i] = singleSpaced(trimmed(name));
    if (!names[i].empty()) isFinal[i] = claim(names[i]);
  }
  for (std::size_t i = 0, position = 0; i < names.size(); ++i) {
    position += !dropped[i];
    if (isFinal[i]) continue;
    const std::string base = names[i].empty() ? concat({"V", std::to_string(position)}) : names[i];
    for (names[i] = base; !claim(names[i]);)
      names[i] = concat({base, "_", std::to_string(++lastSuffix[taken.add(base)])});
  }
  return names;
}

}  // namespace betahat
