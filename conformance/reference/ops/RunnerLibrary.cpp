// vector.print, and the functions of MLIR's runner libraries, with mlir-runner's formats.
#include "conformance/reference/ops/ControlFlow.h"
#include "conformance/reference/ops/Layout.h"
#include "conformance/reference/refinement/Recorder.h"
#include "support/Text.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <chrono>

namespace vksmith::reference {
namespace {

enum class Style : uint8_t { Signed, Unsigned, Character, AllDigits };

void printScalar(raw_ostream &out, uint64_t bits, Scalar type, Style style) {
  if (type.isFloat) {
    double number = floats::toDouble(floats::fromBits(type.format, bits));
    if (std::isnan(number))
      out << (bits >> (type.width - 1) ? "-nan" : "nan");
    else if (style == Style::AllDigits)
      out << withDigitsToReadBack(number, type.width);
    else
      out << llvm::format("%g", number);
  } else if (style == Style::Character) {
    out << static_cast<char>(bits);
  } else if (style == Style::Unsigned) {
    out << bits;
  } else {
    out << signedOf(bits, type.width);
  }
}

void write(SimtMachine &machine, function_ref<void(raw_ostream &)> print) {
  if (!machine.world.options.write)
    return;
  std::string text;
  llvm::raw_string_ostream out(text);
  print(out);
  machine.world.options.write(text);
}

/// Gives the bits to print.
uint64_t record(SimtMachine &machine, const Cell &cell, Scalar type, Style style) {
  machine.storable(cell, 0, "in a print");
  if (Recorder *recorder = machine.world.recorder)
    recorder->notePrinted(cell, type, style == Style::Signed, machine.site);
  return cell.bits;
}

void emitLiteral(Translator &t, StringRef text) {
  t.emit([text](SimtMachine &machine, Lanes) {
    if (Recorder *recorder = machine.world.recorder)
      recorder->noteText(text);
    write(machine, [&](raw_ostream &out) { out << text; });
  });
}

void emitText(Translator &t, StringRef text) {
  if (t.world.recorder)
    return;
  t.emit([text](SimtMachine &machine, Lanes) {
    write(machine, [&](raw_ostream &out) { out << text; });
  });
}

void emitValue(Translator &t, ArrayRef<Reg> elements, ArrayRef<int64_t> shape, Scalar type,
               Style style) {
  if (shape.empty())
    return t.perform([=, element = elements.front()](SimtMachine &machine, Lane lane) {
      uint64_t bits = record(machine, machine.at(element, lane), type, style);
      write(machine, [&](raw_ostream &out) { printScalar(out, bits, type, style); });
    });
  size_t length = elements.size() / shape.front();
  for (size_t first = 0; first < elements.size(); first += length) {
    emitText(t, first ? ", " : "( ");
    emitValue(t, elements.slice(first, length), shape.drop_front(), type, style);
  }
  emitText(t, " )");
}

void vectorPrint(Translator &t, vector::PrintOp op) {
  t.requireHost();
  t.notePrint();
  if (auto text = op.getStringLiteral())
    return emitLiteral(t, *text);
  if (Value source = op.getSource()) {
    Type element = getElementTypeOrSelf(source);
    if (!element.isIntOrIndexOrFloat() || isa<BaseMemRefType>(source.getType()))
      t.unsupported("prints something other than a scalar or a vector");
    bool isUnsigned = element.isIndex() || element.isInteger(1) || element.isUnsignedInteger();
    Position shape(shapeOf(source));
    if (shape.empty() && isa<VectorType>(source.getType()))
      shape = {1};
    Style style = isUnsigned ? Style::Unsigned : Style::Signed;
    if (isa<FloatType>(element) && op->getParentOfType<ModuleOp>()->hasAttr(kAllDigitsAttribute) &&
        !t.world.recorder)
      style = Style::AllDigits;
    emitValue(t, t.regs(source), shape, t.scalarOf(source), style);
  }
  constexpr const char *kPunctuation[] = {"", "\n", ", ", "( ", " )"};
  emitText(t, kPunctuation[static_cast<size_t>(op.getPunctuation())]);
}

void printElements(raw_ostream &out, ArrayRef<uint64_t> elements, const View &view, size_t depth,
                   Style style) {
  if (depth == view.sizes.size())
    return printScalar(out, elements.front(), view.element, style);
  out << "[";
  size_t length = elements.empty() ? 0 : elements.size() / view.sizes[depth];
  for (size_t first = 0; first < elements.size(); first += length) {
    if (first)
      (out << (depth + 1 < view.sizes.size() ? ", \n" : ", ")).indent(depth + 1);
    printElements(out, elements.slice(first, length), view, depth + 1, style);
  }
  out << "]";
}

void printMemRef(Translator &t, const MemRef &memref, bool isRanked) {
  Style style = memref.element.isIndex        ? Style::Unsigned
                : memref.element.bytes() == 1 ? Style::Character
                                              : Style::Signed;
  t.notePrint();
  t.perform([=](SimtMachine &machine, Lane lane) {
    View view(machine, memref, lane);
    std::vector<uint64_t> elements;
    view.forEach(lane, [&](View::Place place) {
      elements.push_back(record(machine, view.read(place, lane), view.element, style));
    });
    write(machine, [&](raw_ostream &out) {
      out << llvm::formatv(
          "{0}Memref base@ = {1:x} rank = {2} offset = {3} sizes = [{4}] strides = [{5}] data = \n",
          isRanked ? "" : "Unranked ", (uint64_t(view.buffer->id) << 32) + view.baseByte,
          view.sizes.size(), view.offset, llvm::make_range(view.sizes.begin(), view.sizes.end()),
          llvm::make_range(view.strides.begin(), view.strides.end()));
      out << (view.sizes.empty() ? "[" : "");
      printElements(out, elements, view, 0, style);
      out << (view.sizes.empty() ? "]\n" : "\n");
    });
  });
}

/// As the runner's names spell it: "F32", "I8", "Ind".
std::string suffixOf(Scalar type) {
  if (type.isFloat)
    return StringRef(nameOf(type.format)).upper();
  return type.isIndex ? "Ind" : "I" + std::to_string(type.width);
}

bool callWithMemRef(Translator &t, StringRef name, ValueRange arguments) {
  static const llvm::Regex kPrint("^printMemref([0-4]d)?(I8|I16|I32|I64|F16|BF16|F32|F64|Ind)$");
  static const llvm::Regex kFill("^fillResource[123]D(Float|Int|Int8)$");
  if (isa<VectorType>(getElementTypeOrSelf(arguments[0])))
    return false;
  MemRef memref = t.memref(arguments[0]);
  SmallVector<StringRef> parts;
  if (arguments.size() == 1 && kPrint.match(name, &parts) && parts[2] == suffixOf(memref.element)) {
    printMemRef(t, memref, !parts[1].empty());
    return true;
  }
  if (arguments.size() != 2 || !kFill.match(name) ||
      arguments[1].getType() != getElementTypeOrSelf(arguments[0]))
    return false;
  t.noteWrite(memref);
  t.perform([memref, value = t.reg(arguments[1])](SimtMachine &machine, Lane lane) {
    fill(View(machine, memref, lane), machine.at(value, lane));
  });
  return true;
}

bool callWithScalar(Translator &t, StringRef name, Value argument) {
  Scalar type = t.scalarOf(argument);
  std::string suffix = type.isIndex ? "I64" : suffixOf(type);
  bool isUnsigned = name == "printU64" && suffix == "I64";
  if (!isUnsigned && (name != "print" + suffix || (type.width < 64 && suffix != "F32")))
    return false;
  t.notePrint();
  emitValue(t, t.reg(argument), {}, type, isUnsigned ? Style::Unsigned : Style::Signed);
  return true;
}

bool callWithNothing(Translator &t, StringRef name) {
  StringRef text = llvm::StringSwitch<StringRef>(name)
                       .Case("printNewline", "\n")
                       .Case("printComma", ", ")
                       .Case("printOpen", "( ")
                       .Case("printClose", " )")
                       .Default("");
  emitText(t, text);
  return !text.empty();
}

void exportBuffer(Translator &t, Reg number, const MemRef &memref) {
  if (!t.world.options.onExport)
    return;
  t.perform([=](SimtMachine &machine, Lane lane) {
    View view(machine, memref, lane);
    std::string bytes;
    std::vector<double> bounds;
    view.forEach(lane, [&](View::Place place) {
      Cell cell = view.read(place, lane);
      for (unsigned byte = 0; byte < view.element.bytes(); ++byte)
        bytes.push_back(static_cast<char>(cell.bits >> 8 * byte));
      if (cell.state != State::Ranged)
        return;
      const floats::Value &value = machine.world.ranges.rangeOf(cell);
      if (value.kind != floats::Value::Kind::Bounded)
        return;
      bounds.resize(2 * (bytes.size() / view.element.bytes() - 1), NAN);
      bounds.insert(bounds.end(), {value.low, value.high});
    });
    if (!bounds.empty())
      bounds.resize(2 * bytes.size() / view.element.bytes(), NAN);
    machine.world.options.onExport(machine.at(number, lane).bits, std::move(bytes),
                                   std::move(bounds));
  });
}

Cell readClock(SimtMachine &machine, Lane) {
  std::chrono::duration<double> seconds = std::chrono::system_clock::now().time_since_epoch();
  Cell now{llvm::bit_cast<uint64_t>(seconds.count())};
  return machine.world.followsMlirAlone() ? now.opened() : now;
}

} // namespace

Regs callExternal(Translator &t, StringRef name, ValueRange arguments) {
  if (std::optional<Reg> result = callMathLibrary(t, name, arguments))
    return {*result};
  name.consume_front("_mlir_ciface_");
  if (t.isHost && name == "rtclock")
    return {t.produce(readClock)};
  if (t.isHost && name.starts_with(kExportPrefix) && arguments.size() == 3 &&
      isa<UnrankedMemRefType>(arguments[2].getType())) {
    exportBuffer(t, t.reg(arguments[0]), t.memref(arguments[2]));
    return {};
  }
  Type first = arguments.empty() ? Type() : arguments[0].getType();
  bool isKnown =
      t.isHost && (!first ? callWithNothing(t, name)
                   : isa<BaseMemRefType>(first)
                       ? callWithMemRef(t, name, arguments)
                       : first.isIntOrIndexOrFloat() && callWithScalar(t, name, arguments[0]));
  if (!isKnown)
    t.unsupported("calls @" + name + ", which the reference lacks, or has for other arguments");
  return {};
}

void addPrintingOps(Handlers &handlers) { handlers.add(vectorPrint); }

} // namespace vksmith::reference
