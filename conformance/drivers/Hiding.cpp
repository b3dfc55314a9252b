// It works on assembly, where ids differ from literals in form, and new ones can have names. Each
// hidden operand is chosen by an OpSelect on a condition that no driver can know to be false.
#include "conformance/drivers/Hiding.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>
#include <spirv-tools/libspirv.hpp>

namespace vksmith::drivers {
namespace {

using llvm::formatv;
using llvm::StringRef;

struct Line {
  explicit Line(StringRef text) : text(text) {
    llvm::SplitString(text, operands);
    if (operands.size() > 2 && operands[1] == "=") {
      result = operands[0];
      operands.erase(operands.begin(), operands.begin() + 2);
    }
    if (!operands.empty()) {
      op = operands.front();
      operands.erase(operands.begin());
    }
  }

  StringRef operand(size_t position) const {
    return position < operands.size() ? operands[position] : "";
  }
  std::string name() const { return (op == "OpExtInst" ? operand(2) : op).str(); }

  StringRef text, result = {}, op = {};
  /// With the result's type first.
  llvm::SmallVector<StringRef> operands;
};

class Hider {
public:
  Hider(StringRef assembly, const Hiding &hiding) : hiding(hiding) {
    for (StringRef text : llvm::split(assembly, '\n'))
      lines.emplace_back(text);
    for (const Line &line : lines) {
      if (!line.result.empty())
        definitions[line.result] = &line;
      if (line.op == "OpDecorate" && line.operand(2) == "NumWorkgroups")
        gridSize = line.operand(0);
    }
  }

  std::string rewrite() {
    auto firstFunction =
        llvm::find_if(lines, [](const Line &line) { return line.op == "OpFunction"; });
    std::string decoration = declareGridSize(), head, functions;
    for (const Line &line : llvm::make_range(firstFunction, lines.end()))
      functions += withOperandsHidden(line);
    for (const Line &line : llvm::make_range(lines.begin(), firstFunction)) {
      if (line.op == "OpDecorate" || line.op.starts_with("OpType"))
        head += std::exchange(decoration, "");
      bool mustList = line.op == "OpEntryPoint" && !llvm::is_contained(line.operands, gridSize);
      head += (line.text + (mustList ? " " + gridSize : "") + "\n").str();
    }
    return head + declarations + functions;
  }

private:
  const Line &definitionOf(StringRef id) const {
    static const Line kNone("");
    auto found = definitions.find(id);
    return found == definitions.end() ? kNone : *found->second;
  }

  /// The id of a type or a constant. A type may be declared only once.
  std::string declare(const std::string &instruction) {
    auto [entry, isNew] = declared.try_emplace(instruction);
    if (!isNew)
      return entry->second;
    for (const Line &line : lines)
      if (line.text.split(" = ").second == instruction)
        return entry->second = line.result.str();
    entry->second = newId();
    declarations += entry->second + " = " + instruction + "\n";
    return entry->second;
  }

  std::string newId() { return "%hidden" + std::to_string(++newIds); }

  /// Returns the decoration that a new variable needs.
  std::string declareGridSize() {
    if (!gridSize.empty()) {
      gridType = definitionOf(definitionOf(gridSize).operand(0)).operand(1);
      countType = definitionOf(gridType).operand(0);
      return "";
    }
    countType = declare("OpTypeInt 32 0");
    gridType = declare("OpTypeVector " + countType + " 3");
    std::string pointer = declare("OpTypePointer Input " + gridType);
    gridSize = newId();
    declarations += gridSize + " = OpVariable " + pointer + " Input\n";
    return "OpDecorate " + gridSize + " BuiltIn NumWorkgroups\n";
  }

  const Line &elementOf(const Line &type) const {
    return definitionOf(type.op == "OpTypeVector" ? type.operand(0) : StringRef(type.result));
  }

  const Line &typeOf(const Line &value) const {
    return definitionOf(value.op.starts_with("OpType") ? "" : value.operand(0));
  }

  bool hasFloatZero(const Line &value) const {
    if (elementOf(typeOf(value)).op != "OpTypeFloat")
      return false;
    if (value.op == "OpConstantComposite")
      return llvm::any_of(llvm::drop_begin(value.operands),
                          [&](StringRef part) { return hasFloatZero(definitionOf(part)); });
    double number = 1;
    return value.op == "OpConstantNull" ||
           (value.op == "OpConstant" && llvm::to_float(value.operand(1), number) && number == 0);
  }

  bool isNumber(const Line &value) const {
    return llvm::is_contained({"OpTypeInt", "OpTypeFloat"}, elementOf(typeOf(value)).op);
  }

  /// Returns the id that stands for `value`, and appends what computes it.
  std::string hide(const Line &value, std::string &code) {
    auto emit = [&](const std::string &instruction) {
      std::string id = newId();
      code += id + " = " + instruction + "\n";
      return id;
    };
    const Line &type = typeOf(value);
    std::string boolean = declare("OpTypeBool"), zero = declare("OpConstant " + countType + " 0");
    std::string grid = emit("OpLoad " + gridType + " " + gridSize);
    std::string count = emit("OpCompositeExtract " + countType + " " + grid + " 0");
    std::string never = emit("OpIEqual " + boolean + " " + count + " " + zero);
    std::string other = declare(formatv("OpConstant {0} 3", elementOf(type).result));
    if (unsigned lanes = 0; type.op == "OpTypeVector" && llvm::to_integer(type.operand(1), lanes)) {
      auto repeated = [&](const std::string &id) {
        return llvm::join(std::vector(lanes, id), " ");
      };
      std::string mask = declare(formatv("OpTypeVector {0} {1}", boolean, lanes));
      never = emit("OpCompositeConstruct " + mask + " " + repeated(never));
      other = declare(formatv("OpConstantComposite {0} {1}", type.result, repeated(other)));
    }
    return emit(formatv("OpSelect {0} {1} {2} {3}", type.result, never, other, value.result));
  }

  std::string withOperandsHidden(const Line &line) {
    bool hidesZeros = hiding.zerosIn.contains(line.name()),
         hidesAll = hiding.operandsOf.contains(line.name());
    if (!hidesZeros && !hidesAll)
      return line.text.str() + "\n";
    std::string before, instruction = line.result.empty() ? "" : line.result.str() + " = ";
    instruction += line.op;
    for (StringRef operand : line.operands) {
      const Line &value = definitionOf(operand);
      bool hides = hidesAll ? isNumber(value) : hasFloatZero(value);
      instruction += " " + (hides ? hide(value, before) : operand.str());
    }
    return before + instruction + "\n";
  }

  const Hiding &hiding;
  std::vector<Line> lines;
  std::map<StringRef, const Line *> definitions;
  std::map<std::string, std::string> declared;
  std::string declarations, gridSize, gridType, countType;
  unsigned newIds = 0;
};

} // namespace

Hiding &Hiding::operator+=(const Hiding &more) {
  zerosIn.insert(more.zerosIn.begin(), more.zerosIn.end());
  operandsOf.insert(more.operandsOf.begin(), more.operandsOf.end());
  return *this;
}

llvm::Expected<std::vector<uint32_t>> hideOperands(std::span<const uint32_t> spirv,
                                                   const Hiding &hiding) {
  constexpr size_t kVersionWord = 1;
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  std::string complaint, assembly;
  tools.SetMessageConsumer([&](spv_message_level_t, const char *, const spv_position_t &,
                               const char *message) { complaint = message; });
  std::vector<uint32_t> words;
  if (!tools.Disassemble(spirv.data(), spirv.size(), &assembly,
                         SPV_BINARY_TO_TEXT_OPTION_NO_HEADER) ||
      !tools.Assemble(Hider(assembly, hiding).rewrite(), &words))
    return llvm::createStringError("cannot hide the module's constants: " + complaint);
  words[kVersionWord] = spirv[kVersionWord];
  return words;
}

} // namespace vksmith::drivers
