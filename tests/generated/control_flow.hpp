// Generates control flow. Any construct can stand in any place that WGSL allows, and end with any jump.
#pragma once

#include <cstdint>

#include "generated/statements.hpp"

namespace wgslc::test {

/// What may be written at some place.
struct Context {
  int depth = 0;  ///< How many more constructs may nest.
  bool can_break = false;
  bool can_continue = false;
  bool can_return = true;
  bool returns_value = true;
};

class ControlFlow {
 public:
  ControlFlow(Random& random, Statements& statements)
      : random_(random), statements_(statements), make_(statements.make) {}

  Statement statement(Context context);
  /// One that never goes on to the next. The context must allow some jump.
  Statement leaving(Context context);

 private:
  /// Whether a block ends with a jump.
  enum class Ending : uint8_t { may_leave, leaves };
  struct Counter;

  Ending any_ending(Context context);
  Statement jump(Context context);
  Statement sequence(Context context, Ending ending);
  Statement block(Context context, Ending ending);
  Expression condition();
  Statement if_statement(Context context, Ending ending);
  Statement switch_statement(Context context, Ending ending);

  Counter counter();
  Statement loop_statement(Context context);
  Statement returning_loop(Context context);
  Statement for_loop(Context context, Counter counter);
  Statement calling_for_loop(Context context, const Counter& counter);
  Statement while_loop(Context context, const Counter& counter);
  Statement tested_first(Context context, Counter counter);
  Statement tested_last(Context context, Counter counter);
  Statement single_pass(Context context);

  Random& random_;
  Statements& statements_;
  Fragments& make_;
};

}  // namespace wgslc::test
