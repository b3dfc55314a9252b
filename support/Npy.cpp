#include "support/Npy.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <fstream>

namespace vksmith::npy {
namespace {

using llvm::createStringError;
using llvm::StringRef;

constexpr llvm::StringLiteral kMagic = "\x93NUMPY";
constexpr size_t kMaxHeaderBytes = 1 << 16;

struct Header {
  Array array;
  bool isBigEndian = false, isColumnMajor = false;
  size_t bytes = 0;
  uint64_t elements = 1;

  uint64_t fileBytes() const { return bytes + elements * array.elementBytes; }
};

/// The header is a Python dictionary. `pattern` has one group.
std::optional<StringRef> valueOf(StringRef text, StringRef key, StringRef pattern) {
  llvm::SmallVector<StringRef, 2> groups;
  if (!llvm::Regex(("['\"]" + key + "['\"] *: *" + pattern).str()).match(text, &groups))
    return std::nullopt;
  return groups[1];
}

llvm::Error parseType(StringRef name, Header &header) {
  StringRef rest = name;
  header.isBigEndian = rest.starts_with(">");
  rest = rest.ltrim("<>|=");
  Array &array = header.array;
  array.kind = rest.empty() ? ' ' : rest.front();
  if (!StringRef("biufV").contains(array.kind) ||
      rest.substr(1).getAsInteger(10, array.elementBytes) ||
      !llvm::is_contained({1U, 2U, 4U, 8U}, array.elementBytes))
    return createStringError("its dtype '" + name +
                             "' is no integer, float or bool of 1 to 8 bytes");
  return llvm::Error::success();
}

llvm::Error parseShape(StringRef sizes, Header &header) {
  std::vector<int64_t> &shape = header.array.shape;
  for (StringRef size : llvm::split(sizes, ',')) {
    // Python 2 marked a long number.
    size = size.trim().rtrim('L');
    if (!size.empty() && (size.getAsInteger(10, shape.emplace_back()) || shape.back() < 0))
      return createStringError("its shape (" + sizes + ") is not a list of sizes");
  }
  for (int64_t size : shape)
    header.elements = llvm::SaturatingMultiply<uint64_t>(header.elements, size);
  if (shape.size() > kMaxRank || header.elements > kMaxElements)
    return createStringError(
        llvm::formatv("its shape {0} passes the limit of {1} elements in {2} dimensions",
                      Array::describe(shape), kMaxElements, kMaxRank)
            .str());
  return llvm::Error::success();
}

llvm::Expected<Header> parseHeader(StringRef file) {
  if (file.starts_with("PK"))
    return createStringError(
        "it is an archive, as numpy.savez writes; save one array with numpy.save");
  if (!file.starts_with(kMagic))
    return createStringError(kMagic.starts_with(file) ? "it is cut short in its header"
                                                      : "it is not an .npy file");
  constexpr size_t kLengthAt = kMagic.size() + 2;
  if (file.size() < kLengthAt + 4)
    return createStringError("it is cut short in its header");
  auto version = static_cast<uint8_t>(file[kMagic.size()]);
  if (version < 1 || version > 3)
    return createStringError("it has the .npy format " + llvm::Twine(unsigned{version}) +
                             ", and vksmith knows 1 to 3");
  size_t start = kLengthAt + (version == 1 ? 2 : 4);
  size_t length = version == 1 ? llvm::support::endian::read16le(file.data() + kLengthAt)
                               : llvm::support::endian::read32le(file.data() + kLengthAt);
  Header header;
  header.bytes = start + length;
  if (header.bytes > kMaxHeaderBytes)
    return createStringError("its header passes the limit of 64 KiB");
  if (header.bytes > file.size())
    return createStringError("it is cut short in its header");
  StringRef text = file.substr(start, length);
  if (valueOf(text, "descr", "(\\[)"))
    return createStringError("it holds records, and not plain numbers");
  std::optional<StringRef> type = valueOf(text, "descr", "['\"]([^'\"]*)['\"]"),
                           order = valueOf(text, "fortran_order", "(True|False)"),
                           shape = valueOf(text, "shape", "\\(([^)]*)\\)");
  if (!type || !order || !shape)
    return createStringError("its header lacks one of descr, fortran_order and shape");
  header.isColumnMajor = *order == "True";
  if (llvm::Error error = parseType(*type, header))
    return error;
  if (llvm::Error error = parseShape(*shape, header))
    return error;
  return header;
}

std::string inRowMajorOrder(StringRef bytes, const Array &array) {
  std::string ordered(bytes.size(), '\0');
  for (uint64_t index = 0; index < bytes.size() / array.elementBytes; ++index) {
    uint64_t place = 0, rest = index;
    for (int64_t size : array.shape) {
      place = place * size + rest % size;
      rest /= size;
    }
    std::copy_n(&bytes.data()[index * array.elementBytes], array.elementBytes,
                &ordered[place * array.elementBytes]);
  }
  return ordered;
}

} // namespace

std::string Array::typeName() const {
  if (kind == 'b')
    return "bool";
  const char *family = kind == 'f' ? "float" : kind == 'i' ? "int" : kind == 'u' ? "uint" : "void";
  return family + std::to_string(8 * elementBytes);
}

std::string Array::describe(const std::vector<int64_t> &shape) {
  return llvm::formatv("({0}{1})", llvm::make_range(shape.begin(), shape.end()),
                       shape.size() == 1 ? "," : "");
}

llvm::Expected<Array> parse(StringRef file) {
  llvm::Expected<Header> header = parseHeader(file);
  if (!header)
    return header.takeError();
  if (file.size() < header->fileBytes())
    return createStringError(
        llvm::formatv("it is cut short: it has {0} bytes, and its shape and dtype need {1}",
                      file.size(), header->fileBytes())
            .str());
  if (file.size() > header->fileBytes())
    return createStringError("it goes on after its array; save each array to a file of its own");
  Array &array = header->array;
  StringRef bytes = file.drop_front(header->bytes);
  array.bytes = header->isColumnMajor ? inRowMajorOrder(bytes, array) : bytes.str();
  if (header->isBigEndian)
    for (auto at = array.bytes.begin(); at != array.bytes.end(); at += array.elementBytes)
      std::reverse(at, at + array.elementBytes);
  return std::move(array);
}

llvm::Expected<Array> read(const std::string &path) {
  auto failure = [&](const llvm::Twine &why) { return createStringError(path + ": " + why); };
  if (llvm::sys::fs::is_directory(path))
    return failure("it is a folder");
  std::ifstream stream(path, std::ios::binary);
  if (!stream)
    return failure(llvm::errnoAsErrorCode().message());
  std::string file;
  auto readUpTo = [&](size_t size) {
    size_t held = file.size();
    file.resize(std::max(size, held));
    stream.read(&file[held], static_cast<std::streamsize>(file.size() - held));
    file.resize(held + stream.gcount());
  };
  readUpTo(kMaxHeaderBytes);
  if (std::optional<Header> header = llvm::expectedToOptional(parseHeader(file)))
    readUpTo(header->fileBytes() + 1);
  llvm::Expected<Array> array = parse(file);
  if (!array)
    return failure(llvm::toString(array.takeError()));
  return array;
}

std::string serialize(const Array &array) {
  constexpr size_t kAlignment = 64, kBeforeText = kMagic.size() + 4;
  std::string text =
      llvm::formatv("{{'descr': '{0}{1}{2}', 'fortran_order': False, 'shape': {3}, }",
                    array.elementBytes == 1 || array.kind == 'V' ? '|' : '<', array.kind,
                    array.elementBytes, Array::describe(array.shape));
  text.resize(llvm::alignTo(kBeforeText + text.size() + 1, kAlignment) - kBeforeText, ' ');
  text.back() = '\n';
  return kMagic.str() +
         std::string{1, 0, static_cast<char>(text.size()), static_cast<char>(text.size() >> 8)} +
         text + array.bytes;
}

} // namespace vksmith::npy
