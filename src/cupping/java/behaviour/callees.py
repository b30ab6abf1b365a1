"""What a method of the project does, put in its caller's terms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from cupping.java.behaviour.classes import UNTYPED, Member
from cupping.java.behaviour.fields import Value, class_term
from cupping.java.behaviour.library_calls import LibraryWalk, only_looks
from cupping.java.behaviour.logic import all_of, any_of, choice, compared, negated, truth
from cupping.java.behaviour.outcomes import EVENTS, GENERAL, Behaviour, Delegation, Exit
from cupping.java.behaviour.overloads import is_variable, is_variadic
from cupping.java.behaviour.terms import (
    ANYTHING,
    COMPARISONS,
    CONSTANTS,
    FLOATING,
    MAYBE,
    NULL,
    ON_CONTENT,
    ON_PARAMETER,
    ON_STATE,
    OPAQUE,
    THIS,
    TRUE,
    Term,
    compound,
    size_of,
    subterms,
    with_parts,
)

_NULLABLE = re.compile(rb"@(?:[\w.]+\.)?(?:Nullable|CheckForNull)\b")
_TYPE_ARGUMENTS = re.compile(rb"<[^<>]*(?:<[^<>]*>[^<>]*)*>")
_UNSUPPORTED = "java.lang.UnsupportedOperationException"


class Call(NamedTuple):
    """`terms` has a value for each parameter. Unless it `is_bound`, an override may run instead."""

    callee: Member
    receiver: Term
    terms: Sequence[Term]
    is_bound: bool
    is_returned: bool
    is_super: bool


class CalleeWalk(LibraryWalk):
    returned: Node | None = None  # The expression of the `return` that is being walked.
    sole: Node | None = None  # The expression that is the method's whole body.
    delegation: Delegation | None = None

    def _call(
        self, node: Node, callee: Member, receiver: Value, arguments: list[Value], is_exact: bool
    ) -> Value:
        method = callee.method
        holder = class_term(callee.owner) if callee.is_static else receiver[0]
        # An override of one overload is expected to behave like the others, so a call between overloads is
        # trusted.
        is_overload = callee.owner is self.owner and method.name == self.member.method.name
        is_overload &= holder.kind in ("this", "class")
        is_bound = is_exact or not callee.is_overridable or (is_overload and not self._is_overridden(callee))
        call = Call(
            callee, holder, self._passed(callee, arguments), is_bound, node == self.returned, is_exact
        )
        if node == self.sole and holder.kind in ("this", "class") and callee.owner is self.owner:
            passed = tuple(zip((each.name for each in method.parameters), call.terms, strict=True))
            self.delegation = Delegation(method.name, passed, is_overload, callee.is_visible)
        behaviour = self.follow(callee) if method is not self.member.method else Behaviour()
        type_ = callee.owner.typed_as(method.return_type)
        if behaviour.loses is None:
            result = self.unknown_call((holder, receiver[1]), method.name, arguments, callee.is_visible)[0]
            if not is_bound or holder.kind == "class":
                self._may_be_null(result, callee)
            return result, UNTYPED if is_variable(type_) else type_
        self._rethrow(call, behaviour)
        is_query = behaviour.is_pure and (is_bound or only_looks(method.name, receiver[1]))
        result = self._result(call, behaviour, is_query)
        for condition in behaviour.ensures:
            self.state.learn(self.state.decide(self.translated(condition, call)))
        if not is_query:
            self._apply_effects(call, behaviour, arguments)
        if not behaviour.completes:
            if not is_bound:  # What follows is only reached through an override.
                self.give_up()
            self.state.alive = False
        if is_variable(type_):
            type_ = next((given for term, given in arguments if term is result), UNTYPED)
        return result, type_

    def _is_overridden(self, callee: Member) -> bool:
        """Whether a subclass in the same file has a method of that name."""
        return any(
            other is not callee.owner
            and callee.method.name in other.methods
            and callee.owner in other.lineage()
            for other in callee.owner.file.classes.values()
        )

    def _passed(self, callee: Member, arguments: list[Value]) -> list[Term]:
        terms = [term for term, _ in arguments]
        count = len(callee.method.parameters)
        if not is_variadic(callee):
            return terms
        if len(terms) == count and (arguments[-1][1].name.endswith("]") or terms[-1] is NULL):
            return terms
        if len(terms) < count:
            return [*terms, Term("empty", "array")]
        return [*terms[: count - 1], self.fresh("some" if arguments[-1][1].name else "unknown")]

    def translated(self, term: Term, call: Call) -> Term:
        """A term of the callee in the caller's terms, as things stand before the call."""
        kind = term.kind
        if kind == "parameter":
            return call.terms[int(term.name)]
        if kind == "this":
            return call.receiver
        if not term.parts:
            if kind == "caught" and not self.sole and not GENERAL.isdisjoint(term.name.split()):
                return self.fresh()  # The callee does not catch what this method's other calls throw.
            if kind in EVENTS:
                return Term(kind, term.name, (), self.fresh().name, OPAQUE)
            return self.fresh("some" if kind == "new" else kind, term.shown) if term.flags & OPAQUE else term
        parts = tuple(self.translated(part, call) for part in term.parts)
        if kind in COMPARISONS:
            return self.small(compared(kind, parts[0], parts[1], bool(term.flags & FLOATING)))
        if kind == "not":
            return negated(truth(parts[0]))
        if kind in ("and", "or"):
            return self.small((all_of if kind == "and" else any_of)(map(truth, parts)))
        if kind == "choice":
            return self.small(choice(truth(parts[0]), parts[1], parts[2]))
        if kind == "instanceof":
            return self.instance_of(parts[0], term.name)
        if kind == "field":
            return self.field(with_parts(term, parts))
        made = size_of(parts[0]) if kind == "size" else with_parts(term, parts)
        return self.query(made) if term.flags & ON_CONTENT and kind != "copy" else self.small(made)

    def _condition_of(self, exit_: Exit, call: Call) -> list[Term]:
        when = [truth(self.translated(literal, call)) for literal in exit_.when]
        return when if call.is_bound else [self.fresh(), *when]

    def _rethrow(self, call: Call, behaviour: Behaviour) -> None:
        exits = [(own, self._passed_on(own, call, behaviour)) for own in behaviour.throws]
        # Where a `throw`'s test of an argument is lost, its other tests would pass for the cause.
        lost = {
            (own.thrown, own.value)
            for own, here in exits
            if not here and _tests_argument(own) and own.value.kind in ("string", "text")
        }
        for own, here in exits:
            if here and (_tests_argument(own) or (own.thrown, own.value) not in lost):
                self.reach(here)

    def _passed_on(self, exit_: Exit, call: Call, behaviour: Behaviour) -> Exit | None:
        if not call.is_bound and exit_.thrown and not exit_.when and _UNSUPPORTED in exit_.thrown.ancestry:
            return None  # A stub, there to be overridden.
        is_check = _is_check(call, behaviour)
        if exit_.when and not is_check and not self._may_concern_caller(exit_, call):
            return None
        when = self._condition_of(exit_, call)
        if not any(map(_is_fixed, when)) and (
            is_check or not exit_.when or _is_decided_by_caller(exit_, when)
        ):
            is_passed = exit_.value.kind == "parameter"
            message = call.terms[int(exit_.value.name)] if is_passed else exit_.value
            distance = exit_.distance if is_check else exit_.distance + 1
            return exit_._replace(when=tuple(when), value=message, distance=distance)
        return None

    def _may_concern_caller(self, exit_: Exit, call: Call) -> bool:
        """Whether the callee's last test is about something that this method or its caller provides."""
        own = exit_.when[-1]
        is_own_object = call.receiver is THIS or call.receiver == class_term(self.owner)
        if own.flags & ON_PARAMETER:
            # If the callee tests a value derived from an argument, such as its field, the caller is seldom at
            # fault.
            passed = [call.terms[int(each.name)] for each in subterms(own) if each.kind == "parameter"]
            return not any(each.kind in ("call", "field") or each.flags & OPAQUE for each in passed)
        if own is not MAYBE and own.kind not in EVENTS:
            return is_own_object or call.receiver.kind == "parameter"
        passes_on = any(term.flags & ON_PARAMETER for term in (call.receiver, *call.terms))
        if is_own_object:
            return passes_on or not call.terms
        return passes_on and (call.is_returned or exit_.distance == 0)

    def _result(self, call: Call, behaviour: Behaviour, is_query: bool) -> Term:
        callee, name = call.callee, call.callee.method.name
        if callee.method.return_type in ("", "void"):
            return ANYTHING
        values = {each.value for each in behaviour.returns}
        if call.is_bound and len(values) == 1 and next(iter(values)).kind in ("this", "parameter"):
            return self.translated(values.pop(), call)
        # A public query reads better by its name than by its code.
        exact = behaviour.result if call.is_bound else None
        if exact and (callee.is_static or not callee.is_visible or exact.kind == "field"):
            return self.translated(exact, call)
        is_shown = (
            callee.is_visible
            and not call.is_super
            and (call.receiver.kind != "class" or bool(call.receiver.shown))
        )
        if is_query and not any(value.kind in ("new", "copy") for value in values):
            result = self.query(
                compound("call", name, (call.receiver, *call.terms), name if is_shown else "", ON_CONTENT)
            )
        else:
            result = self.fresh()
        self.results[result] = self._returned_values(call, behaviour)
        if NULL not in values:
            self._may_be_null(result, callee)
        return result

    def _returned_values(self, call: Call, behaviour: Behaviour) -> list[tuple[Term, Term]]:
        """Only a result that is handed straight on is worth knowing in full."""
        in_full = call.is_returned and call.is_bound
        found = [] if in_full else [(self.fresh(), ANYTHING)]
        for exit_ in behaviour.returns:
            if in_full or (exit_.value is NULL and exit_.when):
                when = self._condition_of(exit_, call)
                value = self.translated(exit_.value, call)
                if exit_.value is NULL and not self._can_be_null(exit_, when, call):
                    value = ANYTHING
                found.append((all_of(when), value))
        return found

    def _can_be_null(self, exit_: Exit, when: list[Term], call: Call) -> bool:
        """Null for a null argument or a missing entry says nothing of a call where that is unknown."""
        if not exit_.when or any(_is_fixed(each) for each in when):
            return not exit_.when
        own = exit_.when[-1]
        tests_absence = own.kind == "==" and own.parts[0].kind in ("parameter", "entry")
        is_unset = own.kind == "unset" and call.receiver is not THIS
        return not is_unset and not (tests_absence and when[-1].flags & OPAQUE)

    def _may_be_null(self, result: Term, callee: Member) -> None:
        if is_nullable(callee):
            self.results[result] = [(self.fresh(), NULL), (self.fresh(), ANYTHING)]

    def _apply_effects(self, call: Call, behaviour: Behaviour, arguments: list[Value]) -> None:
        # What happens within an object that the walk cannot name is of no interest.
        is_anonymous = bool(call.receiver.flags & OPAQUE)
        decides = any(term.kind in CONSTANTS for term in call.terms)
        # A getter that changes its object fills a cache, which is nothing to tell a caller.
        is_getter = call.receiver is not THIS and only_looks(call.callee.method.name, UNTYPED)
        for target, how, when in () if is_getter else behaviour.changes:
            if how == "assigned" and self._is_left_as_it_was(target, call, behaviour):
                continue
            if not (is_anonymous and target.flags & ON_STATE):
                when = self.translated(when, call) if decides or when is TRUE else MAYBE
                if not decides or self.state.decide(truth(when)).kind != "false":
                    self.note_change(self._place(target, call), how, when if call.is_bound else MAYBE)
        if call.is_bound and not is_anonymous:
            left = {field: self.translated(value, call) for field, value in behaviour.leaves}
            assigned = [(self._place(field, call), left.get(field)) for field in behaviour.assigns]
            for lost in [self._place(each, call) for each in behaviour.loses or ()]:
                self.lose(lost)
            for field, value in assigned:
                self.assign(field, value or self.fresh())
        elif not call.is_bound or not behaviour.is_pure:
            touched = (*behaviour.assigns, *(behaviour.loses or ()))
            if not call.is_bound or any(each.flags & ON_PARAMETER for each in touched):
                self.hand_over(arguments)
            if not call.callee.method.is_constructor:
                self.lose(call.receiver)
        if not behaviour.is_pure or not call.is_bound:
            self.act()

    def _is_left_as_it_was(self, field: Term, call: Call, behaviour: Behaviour) -> bool:
        """Whether the callee is handed the field's own value to store in it."""
        value = dict(behaviour.leaves).get(field)
        if not value or value.kind != "parameter":
            return False
        return self.translated(value, call) == self._place(field, call)

    def _place(self, target: Term, call: Call) -> Term:
        """Like `translated`, but for a field that is to be written rather than read."""
        if target.kind == "field":
            return with_parts(target, (self._place(target.parts[0], call),))
        return self.translated(target, call)


def is_nullable(member: Member) -> bool:
    method = member.method
    start, end = method.before_name
    return bool(_NULLABLE.search(_TYPE_ARGUMENTS.sub(b"", method.text.code[start:end])))


def _tests_argument(exit_: Exit) -> bool:
    return bool(exit_.when and exit_.when[-1].flags & ON_PARAMETER)


def _is_check(call: Call, behaviour: Behaviour) -> bool:
    """Whether the callee is there only to throw."""
    gives_nothing = all(each.value.kind == "parameter" for each in behaviour.returns)
    is_own = call.receiver.kind in ("this", "class") and not call.callee.method.is_constructor
    return is_own and behaviour.is_pure and gives_nothing


def _is_decided_by_caller(exit_: Exit, when: list[Term]) -> bool:
    """Whether the callee's tests can still be told once they are in the caller's terms."""
    own, here = exit_.when[-1], when[-1]
    if own.flags & ON_PARAMETER:
        return here.kind == "true" or (bool(here.flags & ON_PARAMETER) and not here.flags & OPAQUE)
    if own is not MAYBE and own.kind not in EVENTS and here.flags & OPAQUE:
        return False
    pairs = zip(exit_.when[::-1], when[::-1], strict=False)
    return not any(old.flags & ON_PARAMETER and new.flags & OPAQUE for old, new in pairs)


def _is_fixed(condition: Term) -> bool:
    """Whether it is always true or always false, though the walk cannot tell which."""
    return condition.kind not in ("true", "false") and not condition.flags & (
        ON_PARAMETER | ON_STATE | OPAQUE
    )
