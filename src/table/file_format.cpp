#include "table/file_format.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/wording.hpp"
#include "table/text.hpp"

namespace betahat {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view prefix;
  std::string_view format;
};

constexpr std::string_view kSpss = "an SPSS file";
constexpr std::string_view kStata = "a Stata file";
constexpr std::string_view kSas = "a SAS file";
constexpr std::string_view kR = "an R data file (.rds or .RData)";
constexpr std::string_view kCompressed = "a compressed file, such as an R data file (.rds or .RData)";

// Bytes above 127 are given as Windows-1252 decodes them.
constexpr auto kSignatures = std::to_array<Signature>({
    {"$FL2", kSpss},
    {"$FL3", kSpss},
    {"<stata_dta>", kStata},
    {"HEADER RECORD*******LIB", kSas},
    {"\0\0\0\0\0\0\0\0\0\0\0\0Âê"sv, kSas},
    {"RDX2\n", kR},
    {"RDX3\n", kR},
    {"RDA2\nA", kR},
    {"RDA3\nA", kR},
    {"X\n\0\0\0"sv, kR},
    {"\x1F‹", kCompressed},
    {"ý7zXZ", kCompressed},
    {"ÐÏ\x11à", "an old .xls workbook, or one with a password"},
    {"PAR1\x15", "a Parquet file"},
    {"ARROW1\0"sv, "an Arrow file"},
    {"%PDF-", "a PDF document"},
});

// Every Stata file before version 13 starts with its release, its byte order and a 1.
bool isOldStata(std::string_view text) {
  return text.size() > 3 && text[0] >= 102 && text[0] <= 115 && (text[1] == 1 || text[1] == 2) && text[2] == 1;
}

// The serialization format, the writer's version of R, then the version that can read it: 2.3.0 or 3.5.0.
bool isAsciiRds(std::string_view start) {
  return start.starts_with("A\n") && (start.find("\n131840\n") == 10 || start.find("\n197888\n") == 10);
}

bool isJson(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || (text[0] != '[' && text[0] != '{')) return false;
  const std::string_view content = trimmed(text.substr(1));
  if (text[0] == '{') return content.starts_with('"') || content.starts_with('}');
  // `[1]` starts R's printed vectors, and `[kg]` may be a name.
  return prefixAmong(content, "{|[|\"|") > 0 ||
         (text.find(']') == text.size() - 1 && text.find_first_not_of("[]0123456789.,-+eEnul \t\r\n") == text.npos);
}

std::string_view identifyFormat(std::string_view text) {
  const std::string_view start = text.substr(0, 1000);
  for (const Signature& signature : kSignatures) {
    if (start.starts_with(signature.prefix[0]) && start.starts_with(signature.prefix)) return signature.format;
  }
  if (start.substr(0, 100).find("SPSS PORT FILE") != start.npos) return kSpss;
  if (start.starts_with("BZh") && start.find("1AY&SY") == 4) return kCompressed;
  if (isOldStata(start)) return kStata;
  if (isAsciiRds(start)) return kR;
  if (isJson(text)) return "JSON";
  return prefixAmong(trimmed(start), "<!doctype|<html|<?xml|<table|{\\rtf|") > 0 ? "markup" : "";
}

}  // namespace

void checkIsTableText(std::string_view text) {
  if (text.starts_with("PK\3\4"))
    throw Error("bad-table", "This is a workbook or a ZIP archive, not text. Read a workbook with readWorkbook.");
  if (const std::string_view format = identifyFormat(text); !format.empty()) {
    throw Error("bad-table", concat({"This is ", format,
                                     ", not a table of text. Copy the cells and paste them, or save them as CSV."}));
  }
  const auto isBinary = [](char c) { return static_cast<unsigned char>(c) < '\t'; };
  constexpr std::ptrdiff_t kMaxBinaryCharacters = 3;
  const std::string_view start = trimmed(text.substr(0, 1000));
  if (containsByte(start, 0, '\t' - 1) && std::ranges::count_if(start, isBinary) > kMaxBinaryCharacters) {
    throw Error("bad-table",
                "This is not text that can be read. Copy the cells and paste them, or save the file as CSV in UTF-8.");
  }
}

}  // namespace betahat
