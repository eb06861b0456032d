#include "ir/verify.hpp"

#include "ir/walker.hpp"

namespace wgslc {
namespace {

class Verifier {
 public:
  explicit Verifier(const Program& program) : program_(program) {}

  std::string run() {
    for (const Function& function : program_.functions) {
      function_ = &function;
      ended_ = false;
      walker_.walk(function.code, [&](InstId id, const Inst& inst, const auto& fields) {
        id_ = id;
        check_place(inst);
        program_.for_each_operand(fields, [&](Value operand) { check_operand(operand); });
        this->check(inst.type, fields);
      });
      require(walker_.depth() == 0 && ended_, "control reaches the end of the function");
    }
    return fault_;
  }

 private:
  struct Construct {
    InstId part_end{};  // What must end its current part.
  };

  void require(bool holds, std::string_view otherwise) {
    if (!holds && fault_.empty()) fault_ = format("%{}: {}", index_of(id_), otherwise);
  }

  [[nodiscard]] TypeId type(Value value) const { return program_.type_of(value); }

  [[nodiscard]] TypeId pointee(Value pointer) const {
    const Type& declared = program_.types[type(pointer)];
    return declared.kind == TypeKind::pointer ? declared.element : type(pointer);
  }

  void check_place(const Inst& inst) {
    const Role role = role_of(inst.opcode());
    if (role == Role::divides || role == Role::ends) {
      const InstId expected = walker_.innermost().part_end;
      require(expected == InstId::none || expected == id_, "the part before says that it ends elsewhere");
      walker_.innermost().part_end = InstId::none;
    } else {
      require(!ended_, "it follows a jump");
    }
    ended_ = inst.is<inst::Break>() || inst.is<inst::Continue>() || inst.is<inst::Return>();
  }

  void check_operand(Value operand) {
    const uint32_t at = index_of(operand.instruction());
    if (operand.is_instruction()) require(at >= function_->code.begin && at < index_of(id_), "an operand comes later");
    require(type(operand) != TypeId::none, "an operand has no value");
    require(!program_.types[type(operand)].has(kAbstract), "an operand is abstract");
  }

  void begin_arm(Value condition, InstId arm_end) {
    require(type(condition) == kBool, "the condition is not a bool");
    walker_.innermost().part_end = arm_end;
  }

  template <class Begin>
  void end(Behavior statement) {
    const Begin* begin = program_.code[walker_.innermost().begin].template if_is<Begin>();
    require(begin != nullptr && begin->end == id_, "it ends another construct than the one that is open");
    ended_ = (statement & kNext) == 0;
  }

  void check_step(Value base, Value root) { require(root == root_of(program_, base), "it has the wrong root"); }

  // The other instructions have nothing of their own to check.
  template <class Fields>
  void check(TypeId /*result*/, const Fields& /*fields*/) {}

  void check(TypeId result, const inst::Extract& extract) {
    require(result == program_.types.part(type(extract.composite), extract.part), "the part has another type");
  }
  void check(TypeId /*result*/, const inst::Index& index) {
    require(is_vector(type(index.composite)), "it is no vector");
  }
  void check(TypeId /*result*/, const inst::Member& member) { check_step(member.base, member.root); }
  void check(TypeId /*result*/, const inst::Element& element) { check_step(element.base, element.root); }
  void check(TypeId result, const inst::Load& load) {
    require(result == pointee(load.pointer), "memory has another type");
  }

  void check(TypeId /*result*/, const inst::Store& store) {
    require(type(store.value) == pointee(store.pointer), "memory has another type");
    require(region_of(program_, store.pointer).access() != Access::read, "the memory is read-only");
  }

  void check(TypeId result, const inst::Call& call) {
    const Function& callee = program_.functions[call.callee];
    require(&callee < function_, "the callee comes later");
    require(result == callee.result && call.arguments.size() == callee.parameters.size(), "it does not fit the callee");
  }

  void check(TypeId /*result*/, const inst::Return& jump) {
    require((jump.value ? type(jump.value) : TypeId::none) == function_->result, "it returns another type");
  }

  void check(TypeId /*result*/, const inst::If& arm) { begin_arm(arm.condition, arm.arm_end); }
  void check(TypeId /*result*/, const inst::ElseIf& arm) { begin_arm(arm.condition, arm.arm_end); }
  void check(TypeId /*result*/, const inst::ShortCircuit& begin) { begin_arm(begin.left, begin.end); }
  void check(TypeId /*result*/, const inst::Case& arm) { walker_.innermost().part_end = arm.arm_end; }
  void check(TypeId /*result*/, const inst::Loop& loop) { walker_.innermost().part_end = loop.continuing; }
  void check(TypeId /*result*/, const inst::EndIf& last) { end<inst::If>(last.statement); }
  void check(TypeId /*result*/, const inst::EndShortCircuit& /*last*/) { end<inst::ShortCircuit>(kNext); }
  void check(TypeId /*result*/, const inst::EndSwitch& last) { end<inst::Switch>(last.statement); }
  void check(TypeId /*result*/, const inst::EndLoop& last) { end<inst::Loop>(last.statement); }

  const Program& program_;
  Walker<Construct> walker_{program_};
  const Function* function_ = nullptr;
  InstId id_{};
  bool ended_ = false;  // Control cannot go on from the latest instruction.
  std::string fault_;
};

}  // namespace

[[gnu::cold]] std::string verify(const Program& program) { return Verifier(program).run(); }

}  // namespace wgslc
