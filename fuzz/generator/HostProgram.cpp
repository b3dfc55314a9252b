#include "fuzz/generator/HostProgram.h"

#include "fuzz/generator/Writer.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

using Form = Buffer::Form;

/// Where a buffer's rows and columns lie in its global. A strided one has a margin that no kernel
/// may touch.
struct Placement {
  explicit Placement(const Buffer &buffer)
      : shape{std::ssize(buffer.columns.front()), std::ssize(buffer.columns)}, whole(shape) {
    if (buffer.form < Form::Strided)
      return;
    start = {1, 2};
    rowStep = 2;
    whole = {shape[0] * rowStep + 1, shape[1] + 3};
  }
  int64_t at(int64_t row, int64_t column) const {
    return (start[0] + row * rowStep) * whole[1] + start[1] + column;
  }

  Shape shape, whole, start = {0, 0};
  int64_t rowStep = 1;
};

/// Goes by the buffer's shape and takes no choice, so that stored inputs keep their other choices.
bool movesAsynchronously(const Buffer &buffer, const CaseConfig &config) {
  return buffer.form == Form::Device && config.allows(Construct::AsyncTransfers) &&
         buffer.columns.size() % 2 == 0;
}

Memory globalOf(const Buffer &buffer) {
  return {"%" + buffer.name + (buffer.form == Form::Global ? "" : "_whole"),
          fill("memref<$0>", {shapedName(Placement(buffer).whole, buffer.element)}),
          buffer.element};
}

std::string staticTypeOf(const Buffer &buffer) {
  Placement place(buffer);
  if (buffer.form < Form::Strided)
    return globalOf(buffer).type;
  return fill(
      "memref<$0, strided<[$1, 1], offset: $2>>",
      {shapedName(place.shape, buffer.element), place.rowStep * place.whole[1], place.at(0, 0)});
}

std::string passedTypeOf(const Buffer &buffer) {
  if (buffer.form == Form::DynamicShape)
    return fill("memref<?x?x$0>", {buffer.element});
  if (buffer.form == Form::DynamicStrided)
    return fill("memref<?x?x$0, strided<[?, 1], offset: ?>>", {buffer.element});
  return staticTypeOf(buffer);
}

std::string attributions(const Launch &launch) {
  return ifAny(" workgroup($0)", declared(launch.workgroupAttributions, " :")) +
         ifAny(" private($0)", declared(launch.privateAttributions, " :"));
}

class HostProgramWriter {
public:
  HostProgramWriter(Dice &dice, const CaseConfig &config) : dice(dice), config(config) {}
  std::string write(std::span<const Launch> launches);

private:
  void host(std::string_view pattern, Pieces pieces = {}) { main += fill(pattern, pieces) + "\n"; }
  std::string hostIndex(int64_t number);
  void defineGlobal(const Buffer &buffer);
  void prepare(const Buffer &buffer);
  void copyBack(const Buffer &buffer);
  void print(const Memory &global, const Shape &shape);
  std::vector<std::string> sizes(const Launch &launch, const Dim3 &dims, bool atRunTime);
  void defineKernel(const Launch &launch, const std::vector<Piece> &parameters);
  void start(const Launch &launch);

  Dice &dice;
  const CaseConfig &config;
  std::string aliases, globals, modules, main;
  std::set<int64_t> indices;
  std::set<std::string> declarations;
  /// The tokens that the next launch must wait for.
  std::vector<std::string> transfers;
  int moduleCount = 0;
};

std::string HostProgramWriter::hostIndex(int64_t number) {
  indices.insert(number);
  return fill("%n$0", {number});
}

void HostProgramWriter::defineGlobal(const Buffer &buffer) {
  Placement place(buffer);
  Numbers numbers(countOf(place.whole), isFloat(buffer.element) ? fromDouble(5) : 5);
  for (int64_t row = 0; row < place.shape[0]; ++row)
    for (int64_t column = 0; column < place.shape[1]; ++column)
      numbers[place.at(row, column)] = buffer.columns[column][row];
  aliases += fill("!$0 = $1\n", {buffer.name, passedTypeOf(buffer)});
  globals +=
      fill("memref.global \"private\" @$0 : #1 = $2\n",
           {buffer.name, globalOf(buffer), bufferLiteral(numbers, place.whole, buffer.element)});
}

void HostProgramWriter::prepare(const Buffer &buffer) {
  Memory passed = buffer.memory(), global = globalOf(buffer);
  Placement place(buffer);
  host("$0 = memref.get_global @$1 : #0", {global, buffer.name});
  if (buffer.form == Form::Heap) {
    host("$0 = memref.alloc() : #0\nmemref.copy $1, $0 : #1 to #0", {passed, global});
  } else if (movesAsynchronously(buffer, config)) {
    host("$0_begun = gpu.wait async\n$0, $0_made = gpu.alloc async [$0_begun] () : #0\n"
         "$0_filled = gpu.memcpy async [$0_made] $0, $1 : #0, #1",
         {passed, global});
    transfers.push_back(passed.name + "_filled");
  } else if (buffer.form == Form::Device) {
    host("$0 = gpu.alloc () : #0\ngpu.memcpy $0, $1 : #0, #1", {passed, global});
  } else if (buffer.form >= Form::Strided) {
    Memory view = {passed.name + (buffer.form == Form::Strided ? "" : "_view"),
                   staticTypeOf(buffer)};
    host("$0 = memref.subview $1[$2] [$3] [$4, 1] : #1 to #0",
         {view, global, place.start, place.shape, place.rowStep});
    global = view;
  }
  if (buffer.form == Form::DynamicShape || buffer.form == Form::DynamicStrided)
    host("$0 = memref.cast $1 : #1 to #0", {passed, global});
}

void HostProgramWriter::copyBack(const Buffer &buffer) {
  if (buffer.form == Form::Heap)
    host("memref.copy $0, $1 : #0 to #1\nmemref.dealloc $0 : #0",
         {buffer.memory(), globalOf(buffer)});
  else if (movesAsynchronously(buffer, config))
    host("$0_idle = gpu.wait async\n$0_read = gpu.memcpy async [$0_idle] $1, $0 : #1, #0\n"
         "$0_freed = gpu.dealloc async [$0_read] $0 : #0\ngpu.wait [$0_freed]",
         {buffer.memory(), globalOf(buffer)});
  else if (buffer.form == Form::Device)
    host("gpu.memcpy $1, $0 : #1, #0\ngpu.dealloc $0 : #0", {buffer.memory(), globalOf(buffer)});
}

void HostProgramWriter::print(const Memory &global, const Shape &shape) {
  // The runner's library has no printer for i1, and prints an i8 as a character.
  if (widthOf(global.element) <= 8) {
    host("scf.for %row = $0 to $2 step $1 {\nscf.for %column = $0 to $3 step $1 {\n"
         "%element = memref.load $4[%row, %column] : #4\nvector.print %element : $5\n}\n}",
         {hostIndex(0), hostIndex(1), hostIndex(shape[0]), hostIndex(shape[1]), global,
          global.element});
    return;
  }
  std::string printer =
      global.element == Index ? "Ind" : llvm::StringRef(nameOf(global.element)).upper();
  Memory unranked = {global.name + "_unranked", fill("memref<*x$0>", {global.element})};
  host("$0 = memref.cast $1 : #1 to #0\nfunc.call @printMemref$2($0) : (#0) -> ()",
       {unranked, global, printer});
  declarations.insert(
      fill("func.func private @printMemref$0(#1)$2\n",
           {printer, unranked,
            widthOf(global.element) == 16 ? " attributes {llvm.emit_c_interface}" : ""}));
}

std::vector<std::string> HostProgramWriter::sizes(const Launch &launch, const Dim3 &dims,
                                                  bool atRunTime) {
  std::vector<std::string> names = {hostIndex(dims[0]), hostIndex(dims[1]), hostIndex(dims[2])};
  if (!atRunTime)
    return names;
  globals += fill("memref.global \"private\" @$0_width : memref<index> = dense<$1>\n",
                  {launch.name, dims[0]});
  host("%$0_cell = memref.get_global @$0_width : memref<index>\n"
       "%$0_width = memref.load %$0_cell[] : memref<index>",
       {launch.name});
  names[0] = fill("%$0_width", {launch.name});
  return names;
}

void HostProgramWriter::defineKernel(const Launch &launch, const std::vector<Piece> &parameters) {
  std::vector<std::string> list = declared(parameters);
  if (launch.arguments.empty() && config.allows(Construct::ExplicitBindings) &&
      !config.avoids("explicit-bindings") && dice.chance(config.mix.explicitBindingsPercent))
    for (auto [text, binding] : llvm::zip(list, dice.permutation(std::ssize(list))))
      text += fill(" {spirv.interface_var_abi = #spirv.interface_var_abi<(0, $0)>}", {binding});
  const Dim3 &block = launch.geometry.block;
  std::string attribute;
  if (!config.allows(Construct::NoEntryPointAbi) || dice.chance(15))
    attribute =
        " attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [$0]>}";
  else if (dice.chance(15))
    attribute = " attributes {known_block_size = array<i32: $0>}";
  if (moduleCount == 0 || dice.chance(50))
    modules += fill("$0gpu.module @module$1 {\n", {moduleCount == 0 ? "" : "}\n", ++moduleCount});
  modules += fill("$0gpu.func @$1($2)$3 kernel$4 {\n$5gpu.return\n}\n",
                  {launch.symbols, launch.name, list, attributions(launch),
                   fill(attribute, {Shape(block.begin(), block.end())}), launch.body});
}

void HostProgramWriter::start(const Launch &launch) {
  std::vector<Piece> parameters(launch.borrowed.begin(), launch.borrowed.end());
  std::vector<Piece> arguments = parameters;
  for (const Buffer &buffer : launch.buffers) {
    defineGlobal(buffer);
    prepare(buffer);
    Memory memory = buffer.memory();
    arguments.insert(arguments.end(), buffer.isPassedTwice ? 2 : 1, memory);
    parameters.emplace_back(memory);
    if (buffer.isPassedTwice)
      parameters.emplace_back(Memory{memory.name + "_again", memory.type});
  }
  for (const auto &[value, literal] : launch.arguments) {
    host("$0 = arith.constant $1", {value, literal});
    int at = dice.between(0, std::ssize(parameters));
    parameters.insert(parameters.begin() + at, value);
    arguments.insert(arguments.begin() + at, value);
  }
  if (!transfers.empty())
    host("gpu.wait [$0]", {std::exchange(transfers, {})});
  std::string shared;
  if (launch.dynamicSharedBytes != 0) {
    host("%$0_bytes = arith.constant $1 : i32", {launch.name, launch.dynamicSharedBytes});
    shared = fill(" dynamic_shared_memory_size %$0_bytes", {launch.name});
  }
  auto grid = sizes(launch, launch.geometry.grid, false);
  auto block = sizes(launch, launch.geometry.block,
                     config.allows(Construct::RuntimeBlockSize) && dice.chance(15));
  if (launch.isInline) {
    host("gpu.launch blocks(%bx, %by, %bz) in (%gx = $0, %gy = $1, %gz = $2) "
         "threads(%tx, %ty, %tz) in (%sx = $3, %sy = $4, %sz = $5)$6$7 {\n$8gpu.terminator\n}",
         {grid[0], grid[1], grid[2], block[0], block[1], block[2], shared, attributions(launch),
          launch.body});
    return;
  }
  defineKernel(launch, parameters);
  for (int count = config.allows(Construct::RepeatedLaunch) && dice.chance(8) ? 2 : 1; count > 0;
       --count)
    host("gpu.launch_func @module$0::@$1 blocks in ($2) threads in ($3)$4 args($5)",
         {moduleCount, launch.name, grid, block, shared, declared(arguments, " :")});
}

std::string HostProgramWriter::write(std::span<const Launch> launches) {
  for (const Launch &launch : launches)
    start(launch);
  for (const Launch &launch : launches) {
    for (const Buffer &buffer : launch.buffers) {
      copyBack(buffer);
      if (buffer.isWritten)
        print(globalOf(buffer), Placement(buffer).whole);
    }
  }
  std::string text = aliases;
  text += fill("module attributes {gpu.container_module$0} {\n$1$2func.func @main() {\n",
               {config.moduleAttributes(), modules, moduleCount == 0 ? "" : "}\n"});
  for (int64_t number : indices)
    text += fill("%n$0 = arith.constant $0 : index\n", {number});
  text += main + "return\n}\n";
  for (const std::string &declaration : declarations)
    text += declaration;
  return indented(text + globals + "}\n");
}

} // namespace

std::string writeHostProgram(Dice &dice, const CaseConfig &config,
                             std::span<const Launch> launches) {
  return HostProgramWriter(dice, config).write(launches);
}

} // namespace vksmith::generator
