// The cost of launches. Our side makes the calls that lowered host code makes.
#include "benchmarks/speed/HandWritten.h"
#include "benchmarks/speed/Kernels.h"
#include "runtime/GlobalDevice.h"

#include "vksmith/runtime.h"

#include <csignal>
#include <functional>
#include <numeric>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace vksmith::speed {
namespace {

constexpr int64_t kThreads = std::tuple_size_v<State>;

State firstState() {
  State state;
  std::iota(state.begin(), state.end(), 1);
  return state;
}

/// Each step is a bijection, so a launch that is lost or out of order shows at the end.
void checkState(const State &got, uint32_t steps, const std::string &side) {
  State state = firstState();
  for (uint32_t number = 0; number < steps; ++number) {
    std::ranges::rotate(state, state.begin() + 1);
    for (uint32_t &element : state)
      element = element * 3 + number;
  }
  require(got == state, side + " computed wrong values");
}

/// Steps that go back and forth between two host buffers.
struct HostSteps {
  template <typename Step>
  double timeNext(Step step) {
    double time = microsecondsOf([&] { step(states[done % 2], states[1 - done % 2], done); });
    ++done;
    return time;
  }
  void check(const std::string &side) const { checkState(states[done % 2], done, side); }

  std::array<State, 2> states = {firstState(), {}};
  uint32_t done = 0;
};

class Lowered {
public:
  explicit Lowered(const Settings &settings)
      : spirv(loweredKernel(programText("step"), settings.device)) {
    runtime::configureGlobalDevice(
        {.selector = settings.selector, .treatAsDiscrete = settings.isDiscrete});
  }

  void launch(const void *from, void *to, uint32_t number) const {
    const int64_t sizes[] = {1, 1, 1, kThreads, 1, 1};
    const int64_t buffers[] = {0, 0, reinterpret_cast<int64_t>(from), sizeof(State),
                               0, 1, reinterpret_cast<int64_t>(to),   sizeof(State)};
    vksmithLaunch(spirv.data(), std::ssize(spirv) * int64_t{sizeof(uint32_t)}, "main", sizes,
                  buffers, 2, &number, sizeof number);
  }

  void operator()(const State &from, State &to, uint32_t number) const {
    launch(from.data(), to.data(), number);
  }

private:
  Spirv spirv;
};

Samples stepOnDeviceMemory(const Settings &settings, uint32_t launchesPerWait) {
  Lowered lowered(settings);
  HandWritten handWritten(settings);
  const int64_t shape[] = {kThreads, 1, 1};
  State state = firstState();
  void *memory[] = {vksmithAllocate(sizeof state, 0), vksmithAllocate(sizeof state, 0)};
  vksmithCopy(memory[0], state.data(), sizeof(uint32_t), 1, shape);
  handWritten.upload(state);

  uint32_t ourSteps = 0, baselineSteps = 0;
  auto ours = [&] {
    for (uint32_t end = ourSteps + launchesPerWait; ourSteps < end; ++ourSteps)
      lowered.launch(memory[ourSteps % 2], memory[1 - ourSteps % 2], ourSteps);
    vksmithSynchronize();
  };
  auto baseline = [&] {
    handWritten.step(baselineSteps, launchesPerWait);
    baselineSteps += launchesPerWait;
  };
  Samples samples = interleave(
      settings, [&] { return microsecondsOf(ours); }, [&] { return microsecondsOf(baseline); });

  vksmithCopy(state.data(), memory[ourSteps % 2], sizeof(uint32_t), 1, shape);
  checkState(state, ourSteps, "vksmith");
  checkState(handWritten.download(baselineSteps), baselineSteps, "the baseline");
  return samples;
}

/// Answers each byte on `channel` with the time of one launch on a new instance and device.
void serveColdLaunches(const Settings &settings, int channel) {
  // A program that links the loader would not load it anew.
  vk::raii::Context loader;
  HostSteps steps;
  for (char request; read(channel, &request, 1) == 1;) {
    double time = steps.timeNext([&](const State &from, State &to, uint32_t number) {
      HandWritten(settings).stepOnHost(from, to, number);
    });
    steps.check("the baseline");
    if (write(channel, &time, sizeof time) != sizeof time)
      return;
  }
}

} // namespace

Samples launchRow(const Settings &settings) { return stepOnDeviceMemory(settings, 1); }

Samples chainRow(const Settings &settings) {
  return stepOnDeviceMemory(settings, settings.isSmall ? 10 : 1000);
}

Samples hostLaunchRow(const Settings &settings) {
  Lowered lowered(settings);
  HandWritten handWritten(settings);
  HostSteps ours, baseline;
  Samples samples = interleave(
      settings, [&] { return ours.timeNext(std::ref(lowered)); },
      [&] { return baseline.timeNext(std::bind_front(&HandWritten::stepOnHost, &handWritten)); });
  ours.check("vksmith");
  baseline.check("the baseline");
  return samples;
}

Samples coldLaunchRow(const Settings &settings) {
  // The baseline gets its own process, where our open device does not keep the driver loaded.
  int ends[2];
  require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "cannot make a socket");
  pid_t server = fork();
  require(server >= 0, "cannot start a process");
  close(ends[server == 0 ? 0 : 1]);
  if (server == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    serveColdLaunches(settings, ends[1]);
    std::_Exit(0);
  }

  Lowered lowered(settings);
  HostSteps ours;
  Samples samples = interleave(
      settings, [&] { return ours.timeNext(std::ref(lowered)); },
      [&] {
        double time = 0;
        require(write(ends[0], "?", 1) == 1 && read(ends[0], &time, sizeof time) == sizeof time,
                "the baseline's process ended");
        return time;
      });
  ours.check("vksmith");
  return samples;
}

} // namespace vksmith::speed
