"""Calls to code that the project does not hold."""

import re
from collections.abc import Sequence

from cupping.java.behaviour import known_types as jdk
from cupping.java.behaviour.classes import UNTYPED, Typed
from cupping.java.behaviour.expressions import ExpressionWalk, joined_text
from cupping.java.behaviour.fields import BOOLEAN, INT, STRING, Value
from cupping.java.behaviour.logic import choice, compared, is_null, negated
from cupping.java.behaviour.terms import (
    ANYTHING,
    CONTAINER,
    FALSE,
    NULL,
    ON_CONTENT,
    ON_PARAMETER,
    OPAQUE,
    PLAIN,
    ZERO,
    Term,
    compound,
    size_of,
)
from cupping.java.behaviour.validators import ARGUMENT, CHECKS, OUT_OF_BOUNDS, TESTS, is_empty, outside

_PARSED = re.compile(r"parse(?:Int|Long|Short|Byte|Double|Float)|valueOf")
_TEXTS = ("String", "CharSequence", "StringBuilder", "StringBuffer")
_FACTORIES = re.compile(r"(?:Immutable)?(List|Set|Map)")
_OF_COLLECTIONS = re.compile(r"(empty|unmodifiable)(?:Sorted|Navigable)?(List|Set|Map|Collection|Iterator)")


class LibraryWalk(ExpressionWalk):
    def static_call(self, owner: Term, name: str, arguments: Sequence[Value]) -> Value:
        terms = [term for term, _ in arguments]
        simple = owner.shown
        if (checks := CHECKS.get(owner.name, {}).get(name)) and len(terms) >= checks[0].arity:
            for exception, fails, arity in checks:
                message = terms[arity] if len(terms) > arity else ANYTHING
                self.fail(self.small(fails(*terms[:arity])), exception, message)
            return arguments[0]
        if (test := TESTS.get(owner.name, {}).get(name)) and len(terms) == 1:
            return test(terms[0]) if self.state.is_untouched(terms[0]) else self.fresh(), BOOLEAN
        if (position := jdk.CHANGES_ARGUMENT.get((simple, name), len(terms))) < len(terms):
            self.mutate(terms[position])
            return self.fresh(), UNTYPED
        if made := self._made(simple, name, terms):
            return made, STRING if made.kind == "text" else UNTYPED
        if (simple, name) == ("System", "exit"):
            self.act()
            self.give_up()
        if simple == "System" and name in ("getProperty", "getenv") and len(terms) == 1:
            return self._nullable(), STRING
        if simple in jdk.HARMLESS and name != "random":
            return self._computed(owner, name, arguments)
        return self.unknown_call((owner, UNTYPED), name, arguments)

    def _made(self, owner: str, name: str, terms: list[Term]) -> Term | None:
        """An empty container, a copy, a view or a message."""
        if owner == "Collections" and (found := _OF_COLLECTIONS.fullmatch(name)):
            return compound("view" if terms else "empty", found[2].lower(), tuple(terms))
        if (found := _FACTORIES.fullmatch(owner)) and name in ("of", "copyOf"):
            kind = "empty" if not terms else "frozen"
            return compound(kind, found[1].lower(), tuple(terms[:1]) if name == "copyOf" else ())
        if owner in ("Optional", "Stream") and name == "empty":
            return Term("empty", owner.replace("Stream", "stream"))
        if owner == "Optional" and name in ("of", "ofNullable"):
            absent = is_null(terms[0]) if terms and name == "ofNullable" else FALSE
            return self.small(choice(absent, Term("empty", owner), self.fresh("some")))
        if (owner, name) == ("Arrays", "copyOf") and terms[1:] == [size_of(terms[0])]:
            return self._copy("array", terms[0])
        if owner in ("String", "MessageFormat") and name == "format" and terms:
            return joined_text(terms[0])
        return None

    def _copy(self, noun: str, original: Term) -> Term:
        return compound("copy", noun, (original,), self.fresh().name, PLAIN | CONTAINER)

    def _computed(self, owner: Term, name: str, arguments: Sequence[Value]) -> Value:
        terms = tuple(term for term, _ in arguments)
        primitive = jdk.BOXES.get(owner.shown, "")
        is_text = len(terms) == 1 and (name != "valueOf" or arguments[0][1].name == "String")
        if primitive not in ("", "boolean", "char") and _PARSED.fullmatch(name) and is_text:
            self._parse(terms[0], primitive, "java.lang.NumberFormatException")
            return self.fresh("some"), Typed(owner.shown if name == "valueOf" else primitive)
        if (owner.shown, name) in (("URI", "create"), ("UUID", "fromString")):
            self._parse(terms[0], owner.shown, ARGUMENT)
        is_floating = any(type_.name in jdk.FLOATS for _, type_ in arguments)
        type_ = Typed("double") if owner.shown == "Math" and is_floating and name != "round" else UNTYPED
        return self.query(compound("call", name, (owner, *terms), name, ON_CONTENT)), type_

    def _parse(self, text: Term, type_name: str, exception: str) -> None:
        """The caller is only at fault for text that it gives."""
        if text.kind == "parameter":
            self.fail(negated(compound("parses", type_name, (text,))), exception, implicit=True)

    def instance_call(self, receiver: Value, name: str, arguments: Sequence[Value]) -> Value:
        holder, type_ = receiver
        terms = tuple(term for term, _ in arguments)
        simple = type_.outside_name
        is_container = simple in jdk.CONTAINERS
        if not terms and name in ("size", "length", "isEmpty") and (is_container or simple in _TEXTS):
            size = size_of(holder) if simple == "String" else self.query(size_of(holder))
            return (size, INT) if name != "isEmpty" else (compared("==", size, ZERO), BOOLEAN)
        if simple in jdk.MAPS and name in ("get", "getProperty", "containsKey") and len(terms) == 1:
            return self._looked_up(holder, terms[0], name)
        if name == "equals" and len(terms) == 1 and {holder.kind, terms[0].kind} & {"string"}:
            return compared("==", holder, terms[0]), BOOLEAN
        if name in ("orElse", "getOrDefault") and terms[-1:] == (NULL,):
            return self._nullable(), UNTYPED
        if (name == "clone" and simple.endswith("]")) or (name == "toArray" and is_container):
            return self._copy("array", holder), type_ if name == "clone" else UNTYPED
        is_indexed = simple in jdk.LISTS and name in ("get", "set", "remove") and terms
        if is_indexed and terms[0].kind == "parameter" and arguments[0][1].name == "int":
            self.fail(outside(terms[0], self.query(size_of(holder))), OUT_OF_BOUNDS, implicit=True)
        is_nullable = name in jdk.NULLABLE.get(simple, ()) and self.state.is_untouched(holder)
        is_taken = simple in jdk.QUEUES and not terms
        result = self._nullable(is_empty(holder) if is_taken else None) if is_nullable else None
        if (is_container or simple in jdk.BUILDERS or simple in jdk.ATOMICS) and jdk.MUTATOR.fullmatch(name):
            self.mutate(holder)
            return receiver if name == "append" else (result or self.fresh(), UNTYPED)
        if simple in jdk.IMMUTABLE and name != "getChars":
            term = self.small(compound("call", name, (holder, *terms), name))
            value = term, Typed(jdk.ANSWERS.get(name, ""))
        else:
            value = self.unknown_call(receiver, name, arguments)
        return result or value[0], value[1]

    def _looked_up(self, holder: Term, key: Term, name: str) -> Value:
        entry = self.query(compound("entry", "", (holder, key), flags=ON_CONTENT))
        if name == "containsKey":
            return negated(is_null(entry)), BOOLEAN
        # A map that the method has filled may well hold the key, and so may one that gave the key.
        is_open = entry.flags & ON_PARAMETER or not entry.flags & OPAQUE
        if entry.kind == "entry" and is_open and key.kind != "this" and not holder.flags & OPAQUE:
            self.results[entry] = [(is_null(entry), NULL), (negated(is_null(entry)), ANYTHING)]
        return entry, STRING if name == "getProperty" else UNTYPED

    def _nullable(self, condition: Term | None = None) -> Term:
        result = self.fresh()
        self.results[result] = [(condition or self.fresh(), NULL), (self.fresh(), ANYTHING)]
        return result

    def unknown_call(
        self, receiver: Value, name: str, arguments: Sequence[Value], shown: bool = True
    ) -> Value:
        """A call whose code is not at hand. Its name tells whether it only looks."""
        holder, type_ = receiver
        terms = tuple(term for term, _ in arguments)
        answer = Typed(jdk.ANSWERS.get(name, ""))
        if only_looks(name, type_) and not any(each.name.endswith("]") for _, each in arguments):
            return self.query(
                compound("call", name, (holder, *terms), name if shown else "", ON_CONTENT)
            ), answer
        self.act()
        if name not in jdk.LOGGING or holder.kind == "this":
            self.lose(holder)
            self.hand_over(arguments)
        return self.fresh(), answer

    def hand_over(self, arguments: Sequence[Value]) -> None:
        for term, type_ in arguments:
            if type_.name not in jdk.IMMUTABLE:
                self.lose(term)

    def outside_object(self, type_: Typed, arguments: Sequence[Value]) -> Term:
        name = type_.outside_name
        if noun := jdk.noun_of(name):
            if len(arguments) == 1 and jdk.noun_of(arguments[0][1].name):
                return self._copy(noun, arguments[0][0])
            is_bare = all(each.name in jdk.PRIMITIVES for _, each in arguments)
            return self.fresh("new", f"empty {noun}" if is_bare else noun, PLAIN | CONTAINER)
        if name in jdk.BUILDERS or name in jdk.IMMUTABLE or name.endswith(("Exception", "Error")):
            return self.fresh("new", name, PLAIN)
        self.act()
        self.hand_over(arguments)
        return self.fresh("new", name)


def only_looks(name: str, receiver: Typed) -> bool:
    is_consuming = name.startswith("get") and jdk.CONSUMED.fullmatch(receiver.name)
    return bool(jdk.QUERY.fullmatch(name)) and not is_consuming
