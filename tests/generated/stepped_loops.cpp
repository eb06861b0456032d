// Each part of the loop is WGSL text beside a C++ function that means the same. A loop never ends if its state comes
// round again. Steps with many trailing zeros bring that about in few passes, and other long runs are dropped.
#include "generated/stepped_loops.hpp"

#include <functional>

#include "generated/integer_programs.hpp"
#include "generated/random.hpp"

namespace wgslc::test {
namespace {

constexpr uint32_t kMostPasses = 270;
constexpr uint32_t kSettled = 10;          // Passes, after which most loops that never end are in their cycle.
constexpr uint32_t kLongStep = 1U << 24U;  // It goes round in 256 passes.
constexpr uint32_t kEarlyExit = 20;        // Passes, in a loop that has a second way out.

using Input = std::array<uint32_t, 4>;

struct Part {
  std::string text;
  std::function<uint32_t(const Input&)> value;
};

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  SteppedLoop run() {
    if (relation_ != "!=" && random_.one_in(2)) make_usual();
    SteppedLoop loop{.source = source()};
    for (uint32_t i = 0; i < 32; ++i) {
      const uint32_t start = edgy();
      const Input input{start, random_.one_in(3) ? start + random_.below(9) - 4 : edgy(), coarse()};
      simulate(i % 2 == 0 ? input : on_the_brink(), loop.runs);
    }
    return loop;
  }

 private:
  enum class Form : uint8_t { for_loop, break_first, break_if };

  uint32_t near_zero() { return random_.below(3) - 1; }
  uint32_t quarter() { return random_.below(4) << 30U; }

  uint32_t coarse() {
    if (random_.one_in(4)) return random_.below(5) - 1;
    return random_.one_in(4) ? quarter() : near_zero() * kLongStep;
  }

  uint32_t edgy() {
    if (random_.one_in(5)) return random_.word();
    const uint32_t middle = quarter();
    const uint32_t steps_away = near_zero() * kLongStep;
    return middle + steps_away + near_zero();
  }

  [[nodiscard]] int64_t number(uint32_t bits) const { return is_signed_ ? static_cast<int32_t>(bits) : int64_t{bits}; }
  [[nodiscard]] std::string type() const { return is_signed_ ? "i32" : "u32"; }

  /// A constant, or a word of the input, of which the compiler may be told something.
  Part part(uint32_t word, uint32_t constant) {
    const std::string bits = "input[id.x][" + std::to_string(word) + "]";
    const uint32_t mask = random_.pick(std::array<uint32_t, 4>{0x7FFFFFFF, 0x3FFFFFFF, 0xF0000000, 63});
    const uint32_t least = random_.pick(std::array<uint32_t, 3>{0, 1, 1U << 28U});
    switch (random_.below(3)) {
      case 0: return {integer_literal(constant, is_signed_), [=](const Input&) { return constant; }};
      case 1: return loaded(word);
      default:
        return {type() + "((" + bits + " & " + std::to_string(mask) + ") + " + std::to_string(least) + ")",
                [=](const Input& input) { return (input.at(word) & mask) + least; }};
    }
  }

  [[nodiscard]] Part loaded(uint32_t word) const {
    return {type() + "(input[id.x][" + std::to_string(word) + "])", [=](const Input& input) { return input.at(word); }};
  }

  /// Steps towards a bound that only a test before the loop can know.
  void make_usual() {
    operation_ = relation_.starts_with('<') ? "+" : "-";
    bound_moves_ = false;
    start_ = loaded(0);
    bound_ = loaded(1);
    const Part constant{integer_literal(kLongStep, is_signed_), [](const Input&) { return kLongStep; }};
    step_ = random_.one_in(2) ? constant : loaded(2);
  }

  /// A bound within a step of the type's end, and a start that lands on it or just beside it.
  Input on_the_brink() {
    const bool rises = relation_.starts_with('<');
    const uint32_t forwards = rises ? kLongStep : 0 - kLongStep;
    const uint32_t past_the_end = (is_signed_ ? 1U << 31U : 0) - (rises ? 0 : 1);
    const uint32_t bound = past_the_end - forwards + near_zero();
    return {bound - forwards - offset_ + near_zero(), bound, kLongStep};
  }

  [[nodiscard]] std::string source() const {
    const std::string bound = bound_.text + (bound_moves_ ? " + " + type() + "((passes & 1) << 30)" : "");
    const std::string tested = offset_ == 0 ? "i" : "i + " + integer_literal(offset_, is_signed_);
    const std::string test = "((" + tested + ") " + relation_ + " (" + bound + "))";
    const bool shifts = operation_ == "<<" || operation_ == ">>";
    const std::string step = "i " + operation_ + "= " + (shifts ? "u32(" : "(") + step_.text + ")";
    const std::string exit = "if passes == " + std::to_string(kEarlyExit) + " { break; }";
    const std::string body = "passes++; " + (!exits_early_  ? ""
                                             : offset_ == 0 ? "if passes > 1 { " + exit + " }"
                                                            : exit);
    std::string loop = "for (; " + test + "; " + step + ") { " + body + " }";
    if (form_ == Form::break_first) loop = "loop { if !" + test + " { break; } " + body + step + "; }";
    if (form_ == Form::break_if) loop = "loop { " + body + " continuing { " + step + "; break if !" + test + "; } }";
    return "@group(0) @binding(0) var<storage> input: array<vec4u>;\n"
           "@group(0) @binding(1) var<storage, read_write> output: array<u32>;\n"
           "@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {\n"
           "var passes = 0u;\nvar i = " +
           start_.text + ";\n" + loop + "\noutput[id.x] = passes;\n}\n";
  }

  [[nodiscard]] bool holds(uint32_t i, const Input& input, uint32_t passes) const {
    const int64_t left = number(i + offset_);
    const int64_t right = number(bound_.value(input) + (bound_moves_ ? (passes & 1U) << 30U : 0));
    if (relation_ == "!=") return left != right;
    return left == right ? relation_.ends_with('=') : (left < right) == relation_.starts_with('<');
  }

  [[nodiscard]] uint32_t stepped(uint32_t i, uint32_t step) const {
    if (operation_ == "+") return i + step;
    if (operation_ == "-") return i - step;
    if (operation_ == "*") return i * step;
    if (operation_ == "<<") return i << step % 32;
    if (operation_ == ">>") return static_cast<uint32_t>(number(i) >> step % 32);
    return step == 0 ? i : static_cast<uint32_t>(number(i) / number(step));
  }

  void simulate(const Input& input, std::vector<SteppedLoop::Run>& runs) const {
    uint32_t milestone = 0;  // The variable, at the start of pass `kSettled`.
    uint32_t i = start_.value(input);
    bool wraps = false;
    for (uint32_t passes = 0; passes < kMostPasses; ++passes) {
      const bool is_tested = form_ != Form::break_if || passes > 0;
      if ((is_tested && !holds(i, input, passes)) || (exits_early_ && passes == kEarlyExit)) {
        runs.push_back({input, passes, wraps});
        return;
      }
      if (passes == kSettled) milestone = i;
      if (!exits_early_ && passes > kSettled && (passes - kSettled) % 2 == 0 && i == milestone) {
        runs.push_back({input, std::nullopt});
        return;
      }
      const int64_t sign = operation_ == "+" ? 1 : operation_ == "-" ? -1 : 0;
      const int64_t exact = number(i + offset_) + (sign * number(step_.value(input)));
      wraps |= is_tested && exact != number(static_cast<uint32_t>(exact));
      i = stepped(i, step_.value(input));
    }
  }

  Random random_;
  bool is_signed_ = random_.one_in(2);
  Form form_ = random_.pick(std::array{Form::for_loop, Form::break_first, Form::break_if});
  std::string relation_ = random_.pick(std::array{"<", "<=", ">", ">=", "!="});
  std::string operation_ =
      random_.one_in(4) ? random_.pick(std::array{"*", "/", "<<", ">>"}) : random_.pick(std::array{"+", "-"});
  uint32_t offset_ = random_.one_in(4) ? edgy() : 0;
  bool bound_moves_ = random_.one_in(8);
  bool exits_early_ = random_.one_in(6);
  Part start_ = part(0, edgy());
  Part bound_ = part(1, edgy());
  Part step_ = part(2, operation_ == "+" || operation_ == "-" ? coarse() : 1 + random_.below(3));
};

}  // namespace

SteppedLoop generate_stepped_loop(uint32_t seed) { return Generator(seed).run(); }

}  // namespace wgslc::test
