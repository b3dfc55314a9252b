#include "runtime/Printing.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdio>

namespace vksmith::runtime {
namespace {

template <typename T>
std::string printOne(const std::string &specifier, T value) {
  std::string text(std::max(0, std::snprintf(nullptr, 0, specifier.c_str(), value)), '\0');
  std::snprintf(text.data(), text.size() + 1, specifier.c_str(), value);
  return text;
}

std::optional<std::string> convert(const std::string &flags, char conversion,
                                   const PrintArgument &argument) {
  auto isOneOf = [&](std::string_view set) { return set.find(conversion) != set.npos; };
  if (argument.isFloat) {
    if (!isOneOf("fFeEgGaA"))
      return std::nullopt;
    double value = argument.width == 64
                       ? std::bit_cast<double>(argument.bits)
                       : std::bit_cast<float>(static_cast<uint32_t>(argument.bits));
    return printOne(flags + conversion, value);
  }
  unsigned unused = argument.width == 1 ? 0 : 64 - argument.width;
  if (isOneOf("di"))
    return printOne(flags + "lld", static_cast<long long>(argument.bits << unused) >> unused);
  if (isOneOf("uoxX"))
    return printOne(flags + "ll" + conversion, static_cast<unsigned long long>(argument.bits));
  if (conversion == 'c')
    return printOne(flags + 'c', static_cast<int>(argument.bits));
  return std::nullopt;
}

} // namespace

Result<PrintRecord> parsePrintSite(std::string_view text) {
  Error malformed{Error::Kind::BadInput, "malformed print description in the SPIR-V module"};
  PrintRecord site;
  while (text.starts_with('i') || text.starts_with('f')) {
    PrintArgument argument{.isFloat = text[0] == 'f', .width = 0};
    const char *end = text.data() + text.size();
    const char *next = std::from_chars(text.data() + 1, end, argument.width).ptr;
    if (argument.width == 0 || argument.width > 64 || next == end || *next != ',')
      return malformed;
    site.arguments.push_back(argument);
    text = {next + 1, end};
  }
  if (!text.starts_with(':'))
    return malformed;
  site.format = text.substr(1);
  return site;
}

Result<std::vector<PrintRecord>> decodePrintBuffer(std::span<const uint32_t> words,
                                                   std::span<const PrintRecord> sites) {
  if (words.empty() || words[0] >= words.size())
    return Error{Error::Kind::Unsupported, "one launch printed more than the print buffer's " +
                                               std::to_string(words.size_bytes()) + " bytes"};
  Error corrupt{Error::Kind::CorruptPrints, "the print buffer came back corrupt"};
  words = words.subspan(1, words[0]);
  std::vector<PrintRecord> records;
  for (size_t next = 0; next < words.size();) {
    if (words[next] >= sites.size())
      return corrupt;
    PrintRecord &record = records.emplace_back(sites[words[next++]]);
    for (PrintArgument &argument : record.arguments) {
      for (unsigned shift = 0; shift < argument.width; shift += 32) {
        if (next == words.size())
          return corrupt;
        argument.bits |= uint64_t{words[next++]} << shift;
      }
    }
  }
  return records;
}

std::string formatRecord(const PrintRecord &record) {
  // Bounds the field width and precision that a format can ask snprintf for.
  constexpr size_t kMaxFlagsLength = 8;
  const std::string &format = record.format;
  std::string text;
  size_t nextArgument = 0;
  for (size_t at = 0; at < format.size();) {
    size_t flagsEnd = format.find_first_not_of("-+ #.0123456789", at + 1);
    size_t last = format.find_first_not_of("hlzjtL", flagsEnd);
    if (format[at] != '%' || last == std::string::npos) {
      text += format[at++];
      continue;
    }
    std::optional<std::string> converted;
    if (format[last] == '%')
      converted = "%";
    else if (size_t index = nextArgument++;
             index < record.arguments.size() && flagsEnd - at <= kMaxFlagsLength)
      converted = convert(format.substr(at, flagsEnd - at), format[last], record.arguments[index]);
    text += converted.value_or(format.substr(at, last + 1 - at));
    at = last + 1;
  }
  return text;
}

} // namespace vksmith::runtime
