#include "conformance/reference/launch/Launcher.h"

#include "conformance/reference/launch/Dispatch.h"
#include "conformance/reference/launch/Judge.h"
#include "conformance/reference/refinement/Recorder.h"

namespace vksmith::reference {
namespace {

class Launcher {
public:
  Launcher(SimtMachine &host, const LaunchSite &site)
      : host(host), world(host.world), site(site), device(world.options.device),
        dispatch(world.ranges) {}

  void run() {
    launch.op = site.sent.op;
    dispatch.grid = readDimensions(0, site.knownGrid);
    dispatch.block = readDimensions(3, site.knownBlock);
    if (llvm::is_contained(dispatch.block, 0))
      host.undefined(0, "has a block with no threads", Fault::Undocumented);
    for (unsigned axis = 0; axis < 3; ++axis) {
      launch.grid[axis] = read(site.sent.dimensions[axis]).bits;
      launch.block[axis] = read(site.sent.dimensions[3 + axis]).bits;
    }
    for (const LaunchSite::Argument &argument : site.sent.arguments)
      send(argument);
    for (const LaunchSite::Argument &argument : site.arguments)
      addInputs(argument);
    dispatch.inputs.all.push_back(read(site.sharedBytes));
    ++world.outcome.launches;
    if (world.options.beforeLaunch)
      if (llvm::Error error = world.options.beforeLaunch(launch))
        stop(Outcome::Status::Stopped, site.sent.op, llvm::toString(std::move(error)));
    dispatch.promises = device ? orStop(device->prepare(launch)) : world.options.promises;
    assume(world.options.assumptions);

    Expectation expected = runKernel(world, site.translated(), dispatch);
    if (world.recorder)
      world.recorder->noteLaunch(launch, dispatch.buffers, firstArguments, expected);
    else
      judge(expected);
    // A run may go on, but that it held this time is no ground for a pass.
    if (!expected.openAssertions.empty() && (device || !world.options.write))
      stop(Outcome::Status::Unsupported, world.opAt(*llvm::min_element(expected.openAssertions)),
           "depends on what the specifications leave open, so it may fail in another execution");
  }

private:
  void assume(const Assumptions &assumed) {
    Promises &promises = dispatch.promises;
    promises.fillsSubgroups |= assumed.hasLinearLanes;
    if (assumed.subgroupSize == 0 || assumed.subgroupSize == promises.subgroupSize)
      return;
    if (Site witness = site.translated().seesSubgroupSize; witness && device)
      stop(Outcome::Status::Unsupported, world.opAt(witness),
           "sees the size of a subgroup, and the device cannot be asked for " +
               llvm::Twine(assumed.subgroupSize) + " lanes in place of its " +
               llvm::Twine(promises.subgroupSize));
    promises.subgroupSize = assumed.subgroupSize;
  }

  void judge(const Expectation &expected) {
    Judge judge(world, site.kernelName, dispatch.buffers, firstArguments, expected);
    judge.tally();
    if (device)
      judge.compare(launch, orStop(device->launch(launch)));
    else
      judge.acceptWitness();
  }

  template <typename T>
  T orStop(llvm::Expected<T> result) const {
    if (!result)
      stop(Outcome::Status::Stopped, site.sent.op, llvm::toString(result.takeError()));
    return std::move(*result);
  }

  /// A device is given the witness, so from here on nothing else is possible.
  Cell asSent(const Cell &cell) const {
    return device && !cell.isUnusable() ? Cell{cell.bits} : cell;
  }
  Cell read(Reg reg) const { return asSent(host.usable(host.at(reg, 0), 0, "as an operand")); }

  Triple readDimensions(unsigned first, llvm::ArrayRef<int32_t> known) const {
    Triple sizes;
    for (unsigned axis = 0; axis < 3; ++axis) {
      Cell size = read(site.dimensions[first + axis]);
      if (size.isOpen() && world.recorder)
        world.recorder->doubtFrom(world.recorder->progress());
      sizes[axis] = size.bits;
      if (axis < known.size() && sizes[axis] != uint64_t(known[axis]))
        host.undefined(0, "does not have the size that its kernel's attributes promise");
    }
    return sizes;
  }

  /// A kernel may take poison that it never uses, as the padding of a transfer often is.
  Cell readNumber(Reg reg) const {
    const Cell &cell = host.at(reg, 0);
    return cell.isUnusable() && !world.followsMlirAlone() ? cell.withBits(0) : asSent(cell);
  }

  Cell narrowIndex(const Cell &cell) const {
    if (world.indexWidth(false) == host.indexWidth())
      return cell;
    auto value = static_cast<int64_t>(cell.bits);
    if (value < INT32_MIN || value > INT32_MAX)
      host.unsupported("passes the index " + llvm::Twine(value) + ", which does not fit 32 bits");
    return cell.withBits(cell.bits & UINT32_MAX);
  }

  void addInputs(const LaunchSite::Argument &argument) {
    for (Reg reg : argument.regs) {
      Cell cell = argument.memref ? read(reg) : readNumber(reg);
      dispatch.inputs.all.push_back(argument.memref || argument.element.isIndex ? narrowIndex(cell)
                                                                                : cell);
    }
    if (!argument.memref)
      return;
    Buffer &buffer = *View(host, *argument.memref, 0, Agent::Runtime).buffer;
    if (!llvm::is_contained(dispatch.buffers, &buffer))
      addBuffer(buffer);
  }

  void send(const LaunchSite::Argument &argument) {
    Launch::Argument &passed = launch.arguments.emplace_back();
    if (!argument.memref) {
      for (Reg reg : argument.regs)
        passed.elements.push_back(readNumber(reg).bits);
      return;
    }
    View view(host, *argument.memref, 0, Agent::Runtime);
    passed.buffer = llvm::find(dispatch.buffers, view.buffer) - dispatch.buffers.begin();
    view.buffer->isPassedTwice = passed.buffer != dispatch.buffers.size();
    passed.baseByte = view.baseByte;
    passed.offset = view.offset;
    passed.sizes.assign(view.sizes.begin(), view.sizes.end());
    passed.strides.assign(view.strides.begin(), view.strides.end());
    if (passed.buffer == dispatch.buffers.size())
      addBuffer(*view.buffer);
  }

  void addBuffer(Buffer &buffer) {
    dispatch.buffers.push_back(&buffer);
    firstArguments.push_back(launch.arguments.size() - 1);
    host.spend(buffer.extent);
    if (!device)
      return;
    std::byte *next = launch.buffers.emplace_back(buffer.extent * buffer.unit).data();
    for (Cell &cell : buffer.cells.all) {
      cell = asSent(cell);
      for (unsigned index = 0; index < buffer.unit; ++index)
        *next++ = static_cast<std::byte>(cell.bits >> (8 * index));
    }
  }

  SimtMachine &host;
  World &world;
  const LaunchSite &site;
  Device *device;
  Launch launch;
  Dispatch dispatch;
  std::vector<unsigned> firstArguments;
};

} // namespace

void launchKernel(SimtMachine &host, const LaunchSite &site) { Launcher(host, site).run(); }

} // namespace vksmith::reference
