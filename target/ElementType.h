// The scalar types that kernels compute in, and what each needs of a device. These are facts only:
// the reference, the lowering and the SPIR-V evaluator each have their own arithmetic.
#pragma once

#include "target/Target.h"

namespace vksmith {

/// Add types at the end of their group: the generator draws the first group by position.
enum class ElementType : uint8_t {
  // clang-format off
  I32, I1, I8, I16, I64, Index, F32, F16, F64,
  // The small floats, in which no shader computes. No ElementTypeSet holds them.
  BF16, F8E5M2, F8E4M3, F8E3M4, F8E4M3FN, F8E5M2FNUZ, F8E4M3FNUZ, F8E4M3B11FNUZ, F8E8M0FNU,
  F6E3M2FN, F6E2M3FN, F4E2M1FN,
  // clang-format on
};

enum class ElementKind : uint8_t { Integer, Index, Float };

/// A binary format in the manner of IEEE 754: a sign, a biased exponent and a fraction.
struct FloatFormat {
  /// Only the first kind has infinities.
  enum class Kind : uint8_t {
    Ieee,
    /// The greatest magnitude is NaN.
    OneNan,
    /// The bits of -0 are NaN.
    NanForNegativeZero,
    /// Every pattern is a number.
    Finite,
    /// A power of two, with no sign and no zero. All ones is NaN.
    Scale,
  };

  int exponentBits = 0;
  /// Significant bits, with the hidden one.
  int precision = 0;
  Kind kind = Kind::Ieee;
  /// Beyond IEEE's.
  int extraBias = 0;

  constexpr int fractionBits() const { return precision - 1; }
  constexpr int width() const { return exponentBits + precision - (kind == Kind::Scale); }
  constexpr int bias() const { return (1 << (exponentBits - 1)) - 1 + extraBias; }
  /// Of the least and the greatest normal numbers.
  constexpr int minExponent() const { return (kind != Kind::Scale) - bias(); }
  constexpr int maxExponent() const {
    return static_cast<int>(largestBits() >> fractionBits()) - bias();
  }

  constexpr uint64_t signMask() const { return uint64_t{1} << (exponentBits + fractionBits()); }
  constexpr uint64_t fractionMask() const { return (uint64_t{1} << fractionBits()) - 1; }
  /// Also the bits of infinity, if there is one.
  constexpr uint64_t exponentMask() const { return signMask() - 1 - fractionMask(); }
  /// Of the greatest finite number.
  constexpr uint64_t largestBits() const {
    return kind == Kind::Ieee ? exponentMask() - 1
                              : signMask() - 1 - (kind == Kind::OneNan || kind == Kind::Scale);
  }
  /// Of a quiet NaN. A Finite format has none.
  constexpr uint64_t nanBits() const {
    return kind == Kind::Ieee ? exponentMask() | (fractionMask() + 1) / 2 : largestBits() + 1;
  }

  bool operator==(const FloatFormat &) const = default;
};

struct FloatControls {
  Feature preserveSpecials, roundToNearest, preserveDenormals;
};

struct ElementInfo {
  ElementType type;
  /// MLIR's.
  std::string_view name;
  ElementKind kind;
  /// In a kernel, where an index has 32 bits.
  unsigned width;
  /// In a buffer, as on the host, where an index has 64 bits.
  unsigned bytes;
  /// What lets a shader compute in it, and keep it in a buffer. Empty if every device can.
  std::optional<Feature> arithmetic = std::nullopt, storage = std::nullopt;
  /// Of floats only.
  FloatFormat format = {};
  std::optional<FloatControls> floatControls = std::nullopt;
};

/// By `ElementType`.
inline constexpr auto kElementTable = [] {
  using enum Feature;
  using Kind = ElementKind;
  using Type = ElementType;
  constexpr std::nullopt_t kAlways = std::nullopt;
  // clang-format off
  return std::to_array<ElementInfo>({
      {Type::I32,   "i32",   Kind::Integer, 32, 4},
      {Type::I1,    "i1",    Kind::Integer,  1, 1, kAlways, Storage8},
      {Type::I8,    "i8",    Kind::Integer,  8, 1, Int8,    Storage8},
      {Type::I16,   "i16",   Kind::Integer, 16, 2, Int16,   Storage16},
      {Type::I64,   "i64",   Kind::Integer, 64, 8, Int64},
      {Type::Index, "index", Kind::Index,   32, 8},
      {Type::F32,   "f32",   Kind::Float,   32, 4, kAlways, kAlways,   {8, 24},
       FloatControls{PreserveSpecials32, RoundToNearest32, PreserveDenormals32}},
      {Type::F16,   "f16",   Kind::Float,   16, 2, Float16, Storage16, {5, 11},
       FloatControls{PreserveSpecials16, RoundToNearest16, PreserveDenormals16}},
      {Type::F64,   "f64",   Kind::Float,   64, 8, Float64, kAlways,   {11, 53},
       FloatControls{PreserveSpecials64, RoundToNearest64, PreserveDenormals64}},
  });
  // clang-format on
}();

/// By `ElementType`, after those.
inline constexpr auto kSmallFloatTable = [] {
  using enum ElementType;
  using enum FloatFormat::Kind;
  auto row = [](ElementType type, std::string_view name, FloatFormat format) {
    auto width = static_cast<unsigned>(format.width());
    return ElementInfo{type, name, ElementKind::Float, width, (width + 7) / 8, {}, {}, format};
  };
  return std::to_array<ElementInfo>({
      row(BF16, "bf16", {8, 8}),
      row(F8E5M2, "f8E5M2", {5, 3}),
      row(F8E4M3, "f8E4M3", {4, 4}),
      row(F8E3M4, "f8E3M4", {3, 5}),
      row(F8E4M3FN, "f8E4M3FN", {4, 4, OneNan}),
      row(F8E5M2FNUZ, "f8E5M2FNUZ", {5, 3, NanForNegativeZero, 1}),
      row(F8E4M3FNUZ, "f8E4M3FNUZ", {4, 4, NanForNegativeZero, 1}),
      row(F8E4M3B11FNUZ, "f8E4M3B11FNUZ", {4, 4, NanForNegativeZero, 4}),
      row(F8E8M0FNU, "f8E8M0FNU", {8, 1, Scale}),
      row(F6E3M2FN, "f6E3M2FN", {3, 3, Finite}),
      row(F6E2M3FN, "f6E2M3FN", {2, 4, Finite}),
      row(F4E2M1FN, "f4E2M1FN", {2, 2, Finite}),
  });
}();

constexpr bool isSmallFloat(ElementType type) { return type >= kSmallFloatTable.front().type; }

constexpr const ElementInfo &infoOf(ElementType type) {
  auto position = static_cast<size_t>(type);
  return isSmallFloat(type) ? kSmallFloatTable[position - kElementTable.size()]
                            : kElementTable[position];
}
constexpr std::string_view nameOf(ElementType type) { return infoOf(type).name; }
constexpr ElementKind kindOf(ElementType type) { return infoOf(type).kind; }
constexpr bool isFloat(ElementType type) { return kindOf(type) == ElementKind::Float; }
constexpr unsigned widthOf(ElementType type) { return infoOf(type).width; }
constexpr unsigned bytesOf(ElementType type) { return infoOf(type).bytes; }
constexpr FloatFormat formatOf(ElementType type) { return infoOf(type).format; }
constexpr std::optional<FloatControls> floatControlsOf(ElementType type) {
  return infoOf(type).floatControls;
}

constexpr std::optional<ElementType> elementTypeNamed(std::string_view name) {
  for (const ElementInfo &info : kElementTable)
    if (info.name == name)
      return info.type;
  return std::nullopt;
}

/// Never `index`.
constexpr std::optional<ElementType> integerOfWidth(unsigned width) {
  for (const ElementInfo &info : kElementTable)
    if (info.kind == ElementKind::Integer && info.width == width)
      return info.type;
  return std::nullopt;
}

constexpr std::optional<ElementType> floatOfFormat(FloatFormat format) {
  for (const ElementInfo &info : kElementTable)
    if (info.kind == ElementKind::Float && info.format == format)
      return info.type;
  return std::nullopt;
}

using ElementTypeSet = EnumSet<ElementType, kElementTable.size()>;

inline constexpr auto kAllTypes = ElementTypeSet::all();
inline constexpr auto kFloatTypes = ElementTypeSet::where([](ElementType t) { return isFloat(t); });
inline constexpr auto kIntegerOrIndexTypes = kAllTypes.without(kFloatTypes);
inline constexpr auto kIntegerTypes = kIntegerOrIndexTypes.without({ElementType::Index});
inline constexpr auto kIntegerOrFloatTypes = kIntegerTypes | kFloatTypes;

/// As people list them: integers, index, then floats, each from narrow to wide.
std::vector<ElementType> inListingOrder(ElementTypeSet types);

/// Whether the device's own arithmetic is not used for the type. The lowering then computes a
/// narrow type in 32 bits, and refuses a wide one. Never true of i1, which is SPIR-V's bool, or of
/// index.
bool isEmulated(ElementType type, const Target &target);

/// Whether the type's own feature is missing, which is when upstream's conversion emulates it.
/// `isEmulated` holds also for a narrow float whose bits no integer can reach.
bool lacksArithmetic(ElementType type, const Target &target);

/// Whether a buffer cannot have elements of this size, so that they are packed in words.
bool lacksStorage(ElementType type, const Target &target);

/// Whether a narrow type is held in 32-bit words anywhere: in arithmetic, or only in buffers.
bool isHeldInWords(ElementType type, const Target &target);

/// Whether `features` has that float control for the type. False for integers.
bool preservesSpecials(ElementType type, FeatureSet features);
bool roundsToNearest(ElementType type, FeatureSet features);

} // namespace vksmith
