// The scaffolding keeps to what stock MLIR gets right, so that a failure there is the op's: static
// memrefs, scalar loads and stores, and no buffer of i1, index or emulated f16.
#include "conformance/suite/Scaffold.h"

#include "conformance/suite/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

namespace vksmith::suite {
namespace {

using llvm::formatv;
using llvm::StringRef;

constexpr const char *kProgram = R"($a
module attributes {gpu.container_module$e} {
$g
  gpu.module @kernels {
    $d
    gpu.func @test($p) $w kernel {
      $b
      gpu.return
    }
  }
  func.func @main() {
    $h
    return
  }
  $f
})";

constexpr const char *kNumberByLane = R"(
  %block = gpu.block_id x
  %subgroup = gpu.subgroup_id : index
  %lane = gpu.lane_id
  %block_start = arith.muli %block, %c2 : index
  %nth_subgroup = arith.addi %block_start, %subgroup : index
  %subgroup_start = arith.muli %nth_subgroup, %c$S : index
  %i = arith.addi %subgroup_start, %lane : index
)";

constexpr size_t kThreadsPerBlock = 8;

/// The type in which a value waits in a buffer, and the op that converts it, if any.
struct Carrier {
  std::string type, conversion = {};
};

/// One element of each thread's input.
struct Column {
  Numbers numbers;
  size_t lane, lanes;
};

class Scaffold {
public:
  Scaffold(const Sketch &sketch, ElementType type, FeatureSet withheld, const Target &target)
      : sketch(sketch), withheld(withheld), subgroupSize(target.subgroupSize) {
    if (sketch.sets)
      sets = sketch.sets(type);
  }

  std::string write() {
    std::string body =
        (sketch.isBySubgroup ? kNumberByLane : "%i = gpu.global_id x\n") + sketch.body;
    body = fill(body, {{'S', std::to_string(subgroupSize)}});
    for (StringRef line : llvm::split(body, '\n'))
      expand(line.trim());
    if (rows == 0)
      launchByDefault();
    passTables();
    std::string targetEnv = ", spirv.target_env = " + targetEnvWithout(withheld, subgroupSize);
    std::string launches = fill(host, {{'p', llvm::join(arguments, ", ")}});
    return indented(fill(kProgram, {{'a', aliases},
                                    {'e', withheld.empty() ? "" : targetEnv},
                                    {'g', globals},
                                    {'d', sketch.declarations},
                                    {'p', llvm::join(arguments, ", ")},
                                    {'w', attributions},
                                    {'b', withConstants(kernel)},
                                    {'h', withConstants(hostStart + launches + hostEnd)},
                                    {'f', llvm::join(printers, "\n")}}));
  }

private:
  void expand(StringRef line) {
    auto [result, rest] = line.split("suite.");
    auto [directive, operands] = rest.split(' ');
    auto [operand, type] = operands.split(" : ");
    StringRef name = result.split(' ').first;
    if (directive.empty())
      kernel += line.str() + "\n";
    else if (directive == "input")
      input(name, operand, Type(type));
    else if (directive == "output")
      output(operand, Type(type));
    else if (directive == "constant")
      kernel += constant(name, operand, Type(type));
    else if (directive == "argument")
      argument(name, operand, Type(type));
    else if (directive == "global")
      global(name, Type(type).literal(draw(operand, Type(type).element)), Type(type));
    else if (directive == "host")
      host += operands.str() + "\n";
    else if (directive == "pass")
      arguments.push_back(operands.str());
    else if (directive == "launch")
      launch(operands);
    else if (directive == "shared")
      sharedMemory = "dynamic_shared_memory_size %k" + operands.str() + " ";
    else
      attributions += operands;
  }

  Numbers draw(StringRef set, ElementType type) {
    if (auto given = sets.find(set.str()); given != sets.end())
      return given->second;
    Numbers numbers;
    if (set.consume_front("[")) {
      for (StringRef word : llvm::split(set.drop_back(), ", ")) {
        llvm::to_integer(word, numbers.emplace_back().integer);
        numbers.back().real = static_cast<double>(numbers.back().integer);
      }
      return numbers;
    }
    // Each use takes the set in an order of its own.
    Numbers named = setNamed(set, type);
    size_t step = 1 + draws++ % (named.size() - 1);
    for (size_t taken = 1; taken <= named.size(); ++taken)
      numbers.push_back(named[taken * step % named.size()]);
    return numbers;
  }

  Carrier carrierOf(ElementType type, bool isInput) const {
    if (type == Index)
      return {"i32", "arith.index_cast"};
    if (type == I1)
      return {"i32", isInput ? "arith.trunci" : "arith.extui"};
    if (isFloat(type) && isEmulated(type, {FeatureSet::all().without(withheld)}))
      return {"f32", isInput ? "arith.truncf" : "arith.extf"};
    // A narrow store would hide stray upper bits.
    if (!isFloat(type) && widthOf(type) < 32 && !isInput)
      return {"i32", "arith.extui"};
    return {textOf(type)};
  }

  /// Appends an op, and returns the name of its result.
  std::string emit(const std::string &op) {
    std::string name = "%" + std::to_string(temporaries++);
    kernel += name + " = " + op + "\n";
    return name;
  }

  void input(StringRef name, StringRef set, const Type &type) {
    Carrier carrier = carrierOf(type.element, true);
    Numbers numbers = draw(set, type.element);
    if (sets.contains(set.str()))
      rowsWanted = std::max<size_t>(rowsWanted, llvm::divideCeil(numbers.size(), type.size()));
    std::vector<Column> &columns = inputs[carrier.type];
    std::vector<std::string> elements;
    std::string op;
    for (size_t lane = 0; lane < type.size(); ++lane) {
      op = formatv("memref.load %in_{0}[%i, %c{1}] : !in_{0}", carrier.type, columns.size());
      columns.push_back({numbers, lane, type.size()});
      if (!carrier.conversion.empty())
        op = formatv("{0} {1} : {2} to {3}", carrier.conversion, emit(op), carrier.type,
                     textOf(type.element));
      if (!type.isScalar)
        elements.push_back(emit(op));
    }
    if (!type.isScalar)
      op = formatv("vector.from_elements {0} : {1}", llvm::join(elements, ", "), type.text);
    kernel += formatv("{0} = {1}\n", name, op);
  }

  void output(StringRef name, const Type &type) {
    Carrier carrier = carrierOf(type.element, false);
    for (size_t lane = 0; lane < type.size(); ++lane) {
      std::string value = name.str();
      if (!type.isScalar)
        value = emit(formatv("vector.extract {0}[{1}] : {2} from {3}", name, type.positionOf(lane),
                             textOf(type.element), type.text));
      if (!carrier.conversion.empty())
        value = emit(formatv("{0} {1} : {2} to {3}", carrier.conversion, value,
                             textOf(type.element), carrier.type));
      kernel += formatv("memref.store {0}, %out_{1}[%i, %c{2}] : !out_{1}\n", value, carrier.type,
                        outputs[carrier.type]++);
    }
  }

  std::string constant(StringRef name, StringRef set, const Type &type) {
    return formatv("{0} = arith.constant {1} : {2}\n", name, type.literal(draw(set, type.element)),
                   type.text);
  }

  void argument(StringRef name, StringRef set, const Type &type) {
    if (type.isMemref) {
      global(name, type.literal(draw(set, type.element)), type);
      print(name, type);
    } else {
      hostStart += constant(name, set, type);
    }
    arguments.push_back(formatv("{0} : {1}", name, type.text));
  }

  void global(StringRef name, const std::string &literal, const Type &type) {
    globals += formatv("memref.global \"private\" @{0} : {1} = {2}\n", name.drop_front(), type.text,
                       literal);
    hostStart +=
        formatv("{0} = memref.get_global @{1} : {2}\n", name, name.drop_front(), type.text);
  }

  void print(StringRef name, const Type &type) {
    StringRef element = nameOf(type.element);
    // The runner's library has no printer for i1, and prints an i8 as a character.
    if (widthOf(type.element) < 16)
      return;
    std::string printer = "@printMemref" + (type.element == Index ? "Ind" : element.upper());
    hostEnd += formatv("{0}_shown = memref.cast {0} : {1} to memref<*x{2}>\n"
                       "func.call {3}({0}_shown) : (memref<*x{2}>) -> ()\n",
                       name, type.text, element, printer);
    printers.insert(
        formatv("func.func private {0}(memref<*x{1}>) attributes {{llvm.emit_c_interface}", printer,
                element));
  }

  void launch(StringRef sizes) {
    std::vector<size_t> size;
    for (StringRef word : llvm::split(sizes, ' '))
      llvm::to_integer(word, size.emplace_back());
    rows = std::max(rows, size[0] * size[3]);
    host += formatv("gpu.launch_func @kernels::@test blocks in (%c{0}, %c{1}, %c{2}) "
                    "threads in (%c{3}, %c{4}, %c{5}) {6}args($p)\n",
                    size[0], size[1], size[2], size[3], size[4], size[5], sharedMemory);
  }

  void launchByDefault() {
    size_t threads = sketch.isBySubgroup ? 2 * subgroupSize : kThreadsPerBlock;
    size_t blocks = std::max<size_t>(2, llvm::divideCeil(rowsWanted, threads));
    launch(formatv("{0} 1 1 {1} 1 1", blocks, threads).str());
  }

  /// A table has a row for each thread. Ops name its type by an alias, as its size comes last.
  Type passTable(const std::string &name, const std::string &element, size_t columns) {
    Type type(formatv("memref<{0}x{1}x{2}>", rows, columns, element).str());
    aliases += formatv("!{0} = {1}\n", name, type.text);
    arguments.push_back(formatv("%{0} : !{0}", name));
    return type;
  }

  void passTables() {
    for (const auto &[element, columns] : inputs) {
      Numbers numbers;
      for (size_t row = 0; row < rows; ++row)
        for (const Column &column : columns)
          numbers.push_back(
              column.numbers[(row * column.lanes + column.lane) % column.numbers.size()]);
      Type type = passTable("in_" + element, element, columns.size());
      global("%in_" + element, type.literal(numbers), type);
    }
    for (const auto &[element, columns] : outputs) {
      Type type = passTable("out_" + element, element, columns);
      // Not zero, so that a lost store shows.
      global("%out_" + element, "dense<" + literalOf({12345, 12344}, type.element) + ">", type);
      print("%out_" + element, type);
    }
  }

  const Sketch &sketch;
  FeatureSet withheld;
  unsigned subgroupSize;
  std::map<std::string, Numbers> sets;
  /// By the carrier's type: the columns of the input table, and the output table's width.
  std::map<std::string, std::vector<Column>> inputs;
  std::map<std::string, size_t> outputs;
  size_t rows = 0, rowsWanted = 0, temporaries = 0, draws = 0;
  std::vector<std::string> arguments;
  std::set<std::string> printers;
  std::string aliases, globals, attributions, sharedMemory, kernel, hostStart, host, hostEnd;
};

} // namespace

std::string scaffold(const Sketch &sketch, ElementType type, FeatureSet withheld,
                     const Target &target) {
  return Scaffold(sketch, type, withheld, target).write();
}

} // namespace vksmith::suite
