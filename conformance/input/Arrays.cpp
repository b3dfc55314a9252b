#include "conformance/input/Arrays.h"

#include "support/FloatSemantics.h"
#include "support/Text.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace vksmith::input {
namespace {

using llvm::StringRef;

unsigned bytesOf(const ArrayType &type) {
  return llvm::PowerOf2Ceil(llvm::divideCeil(type.width, 8));
}

uint64_t bitsAt(StringRef bytes, size_t index, unsigned size) {
  uint64_t bits = 0;
  std::memcpy(&bits, &bytes.data()[index * size], size);
  return bits;
}

bool isUnsigned(const ArrayType &type) { return type.element.starts_with("ui") || type.width == 1; }

/// NumPy has no small floats, so they travel as their bits.
char usualKindOf(const ArrayType &type) {
  if (std::optional<ElementType> real = floatTypeOf(type))
    return isSmallFloat(*real) ? 'u' : 'f';
  return type.width == 1 ? 'b' : isUnsigned(type) ? 'u' : 'i';
}

bool takesKind(const ArrayType &type, const npy::Array &array) {
  std::optional<ElementType> real = floatTypeOf(type);
  // That is what the package ml_dtypes writes.
  bool isExtension = array.kind == 'V' || (array.kind == 'f' && array.elementBytes == 1);
  if (real)
    return isSmallFloat(*real) ? isExtension || array.kind == 'u' || array.kind == 'i'
                               : array.kind == 'f';
  return array.kind == 'i' || array.kind == 'u' || (array.kind == 'b' && type.width == 1) ||
         (array.kind == 'V' && type.width < 8);
}

std::string placeOf(size_t index, const std::vector<int64_t> &shape) {
  std::vector<int64_t> place(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; index /= shape[axis])
    place[axis] = static_cast<int64_t>(index % shape[axis]);
  return llvm::formatv("[{0}]", llvm::make_range(place.begin(), place.end()));
}

/// Reads and shows the elements of one type.
struct Numbers {
  explicit Numbers(const ArrayType &type) : type(type) {
    if (std::optional<ElementType> real = floatTypeOf(type))
      semantics = &semanticsOf(formatOf(*real));
  }

  double valueOf(uint64_t bits) const {
    if (semantics)
      return llvm::APFloat(*semantics, llvm::APInt(type.width, bits)).convertToDouble();
    return isUnsigned(type) ? static_cast<double>(bits)
                            : static_cast<double>(llvm::SignExtend64(bits, type.width));
  }

  std::string show(uint64_t bits) const {
    if (semantics)
      return withDigitsToReadBack(valueOf(bits), type.width);
    return isUnsigned(type) ? std::to_string(bits)
                            : std::to_string(llvm::SignExtend64(bits, type.width));
  }

  /// Exact for integers of 64 bits too, where it is small.
  double distance(uint64_t a, uint64_t b) const {
    if (semantics || type.width < 64)
      return std::abs(valueOf(a) - valueOf(b));
    bool isBelow = isUnsigned(type) ? a < b : static_cast<int64_t>(a) < static_cast<int64_t>(b);
    return static_cast<double>(isBelow ? b - a : a - b);
  }

  const ArrayType &type;
  const llvm::fltSemantics *semantics = nullptr;
};

} // namespace

std::optional<ElementType> floatTypeOf(const ArrayType &type) {
  for (const ElementInfo &info : llvm::concat<const ElementInfo>(kElementTable, kSmallFloatTable))
    if (info.name == type.element && isFloat(info.type))
      return info.type;
  return std::nullopt;
}

llvm::Expected<std::string> bytesAs(const ArrayType &type, const NamedArray &given) {
  const npy::Array &array = given.array;
  auto refuse = [&](const llvm::Twine &why) {
    return llvm::createStringError(given.path + " " + why);
  };
  unsigned size = bytesOf(type);
  if (array.elementBytes != size || !takesKind(type, array)) {
    std::optional<ElementType> real = floatTypeOf(type);
    return refuse("holds " + array.typeName() + ", and " + type.element + " needs " +
                  (real && isSmallFloat(*real) ? "its bits as " : "") +
                  npy::Array{usualKindOf(type), size, {}, ""}.typeName());
  }
  if (!llvm::equal(type.shape, array.shape,
                   [](int64_t stated, int64_t actual) { return stated < 0 || stated == actual; }))
    return refuse("has the shape " + npy::Array::describe(array.shape) + ", and not " +
                  replaced(npy::Array::describe(type.shape), std::to_string(INT64_MIN), "?"));
  std::string bytes = array.bytes;
  for (size_t index = 0; type.width != 8 * size && index < bytes.size() / size; ++index) {
    uint64_t bits = bitsAt(bytes, index, size);
    int64_t number = array.kind == 'i' ? llvm::SignExtend64(bits, 8 * size) : bits;
    if (array.kind != 'V' && !llvm::isUIntN(type.width, number) &&
        !llvm::isIntN(type.width, number))
      return refuse("has " + llvm::Twine(number) + " at " + placeOf(index, array.shape) +
                    ", which does not fit " + type.element);
    bits &= llvm::maxUIntN(type.width);
    std::memcpy(&bytes[index * size], &bits, size);
  }
  return bytes;
}

npy::Array toArray(const ArrayType &type, std::string bytes, const npy::Array *like) {
  unsigned size = bytesOf(type);
  char kind = like && !(like->kind == 'f' && size == 1) ? like->kind : usualKindOf(type);
  bool extendsSign = kind == 'i' && !floatTypeOf(type) && type.width != 1;
  for (size_t index = 0; type.width != 8 * size && index < bytes.size() / size; ++index) {
    uint64_t bits = bitsAt(bytes, index, size) & llvm::maxUIntN(type.width);
    bits = extendsSign ? llvm::SignExtend64(bits, type.width) : bits;
    std::memcpy(&bytes[index * size], &bits, size);
  }
  return {kind, size, type.shape, std::move(bytes)};
}

std::string compare(const ArrayType &type, StringRef got, StringRef want,
                    const Tolerance &tolerance, llvm::ArrayRef<double> bounds) {
  constexpr size_t kMostShown = 8;
  const Numbers numbers(type);
  unsigned size = bytesOf(type);
  size_t count = got.size() / size, differing = 0, worstAt = 0;
  double worst = -1;
  std::string lines;
  for (size_t index = 0; index < count; ++index) {
    uint64_t a = bitsAt(got, index, size) & llvm::maxUIntN(type.width),
             b = bitsAt(want, index, size);
    if (a == b)
      continue;
    double actual = numbers.valueOf(a), wanted = numbers.valueOf(b), off = numbers.distance(a, b);
    double low = bounds.empty() ? NAN : bounds[2 * index],
           high = bounds.empty() ? NAN : bounds[2 * index + 1];
    if ((std::isnan(actual) && std::isnan(wanted)) ||
        (std::isfinite(off) && off <= tolerance.absolute + tolerance.relative * std::abs(wanted)) ||
        (low <= actual && actual <= high && low <= wanted && wanted <= high))
      continue;
    if (double rank = std::isnan(off) ? INFINITY : off; rank > worst)
      std::tie(worst, worstAt) = std::pair(rank, index);
    if (++differing > kMostShown)
      continue;
    lines += llvm::formatv("\n{0}: got {1}, expected {2}, off by {3}", placeOf(index, type.shape),
                           numbers.show(a), numbers.show(b), llvm::format("%g", off));
    if (!std::isnan(low))
      lines += "; the reference permits [" + withDigitsToReadBack(low, type.width) + ", " +
               withDigitsToReadBack(high, type.width) + "]";
  }
  if (differing == 0)
    return "";
  return llvm::formatv("{0} of {1} element(s) differ, by at most {2}, at {3}{4}", differing, count,
                       llvm::format("%g", worst), placeOf(worstAt, type.shape), lines);
}

} // namespace vksmith::input
