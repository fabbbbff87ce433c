"""Writes out the forms of version 2, so that no list is left.

`Writer` puts terms and conditions in place of lists. `Unroller` then unrolls ranges and works out what is constant. Both
keep the value of a formula and where it is defined.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple, Union

from .arithmetic import LEAST, OPERATIONS, is_defined_at
from .game import Move
from .limits import BUDGET, MAX_LIST, MAX_RANGES, Rejected, require
from .trees import (
    ALL,
    CONSTANTS,
    COUNTS,
    FALSE,
    FOLDS,
    GIVES_CONDITION,
    INDICATES,
    LISTS,
    NOT,
    OVER_RANGES,
    QUANTIFIERS,
    TRUE,
    Collected,
    Terms,
    Tree,
    const,
    fold,
    fresh,
    implies,
    indicator,
    node,
    provided,
    put,
    put_in_order,
    quantify,
    rewrite,
    subtrees,
    var,
    with_args,
    within,
)

MAX_INSERTIONS = 8


class Listed(NamedTuple):
    """A list, as a term for its length, one for its entry at an index, and the condition that it is defined."""

    length: Tree
    entry: Callable[[Tree], Tree]
    needs: Tree


Written = Union[Tree, Listed]
Choices = dict[str, Written]  # What the variables of ranges stand for.


def is_total(tree: Tree) -> bool:
    """Whether it is plain from its operations that the tree is defined everywhere."""
    for part in subtrees(tree):
        if part.op in ("div", "mod", "pow", "floor_sqrt"):
            if part.args[1].op != "const" or not is_defined_at(part.op, (0, part.args[1].value)):
                return False
        elif part.op in LEAST or not (part.op in OPERATIONS or part.op in TOTAL):
            return False
    return True


TOTAL = {*CONSTANTS, "var", "if", "and", "or", "index condition"}


def in_order(op: str, *args: Tree) -> Tree:
    """An `and` or an `or`, less the parts that change nothing and those that are never reached."""
    neutral, decisive = (TRUE, FALSE) if op == "and" else (FALSE, TRUE)
    rest = [arg for arg in args if arg is not neutral]
    rest = rest[: rest.index(decisive) + 1] if decisive in rest else rest
    return node(op, *rest) if len(rest) > 1 else rest[0] if rest else neutral


def guarded(condition: Tree, tree: Tree) -> Tree:
    return tree if condition is TRUE else provided(condition, tree)


def has_value(term: Tree) -> Tree:
    return TRUE if is_total(term) else node("=", term, term)


def without_marks(tree: Tree) -> Tree:
    return rewrite(tree, lambda part: part.args[0] if part.op == "index condition" else part)


class Unroller:
    """Index conditions stay marked in what it returns, so that a move can still be unrolled by them."""

    def __init__(self) -> None:
        self.done: dict[Tree, Tree] = {}

    def values(self, over: Tree, form: Iterable[Tree]) -> list[Tree] | None:
        """The values of a range, which is worked out, if it is unrolled for the rest of its form."""
        if over.op != "between" or any(end.op != "const" for end in over.args):
            return None
        low, high = (end.value for end in over.args)
        if high - low >= MAX_LIST:
            return None
        parts = (part for tree in form if over.name in tree.free for part in subtrees(tree))
        if not any(part.op == "index condition" and over.name in part.free for part in parts):
            return None
        return [const(value) for value in range(low, high + 1)]

    def work_out(self, tree: Tree) -> Tree:
        if not tree.args and tree.op not in ("and", "or"):
            return tree
        if tree not in self.done:
            BUDGET.write_out(1)
            self.done[tree] = self.unrolled(tree) or self.work_out_node(with_args(tree, self.each(tree.args)))
        return self.done[tree]

    def each(self, trees: Iterable[Tree]) -> Terms:
        return tuple([self.work_out(tree) for tree in trees])

    def work_out_node(self, tree: Tree) -> Tree:
        op, args = tree.op, tree.args
        if op in ("and", "or"):
            return in_order(op, *args)
        if op == "index condition":
            return args[0] if args[0].op in CONSTANTS else tree
        if op == "provided":
            return args[1] if args[0] is TRUE else tree
        if op == "if":
            return args[1] if args[1] is args[2] and is_total(args[0]) else fold(tree)
        if op in OPERATIONS:
            folded = fold(tree)
            return tree if folded is tree or not all(map(is_total, args)) else folded
        return tree

    def unrolled(self, tree: Tree) -> Tree | None:
        if tree.op in ("exists", "sum"):
            bodies = self.instances(tree.args[:1], tree.args[1])
        elif tree.op in ("xor over", "min over", "max over") and tree.args[-2] is TRUE:
            bodies = self.instances(Collected.of(tree).ranges, tree.args[-1])
        else:
            return None
        if bodies is None or (not bodies and tree.op in ("min over", "max over")):
            return None
        if tree.op == "exists":
            return in_order("or", *self.each(bodies))
        op = "+" if tree.op == "sum" else tree.op[:3]
        return reduce(lambda a, b: self.work_out_node(node(op, a, b)), self.each(bodies) or [const(0)])

    def instances(self, ranges: Terms, body: Tree) -> list[Tree] | None:
        """The body at all the values of the ranges, if all of them are unrolled."""
        if not ranges:
            BUDGET.write_out(1)
            return [body]
        rest = (*ranges[1:], body)
        values = self.values(self.work_out(ranges[0]), rest)
        if values is None:
            return None
        bodies = []
        for value in values:
            *inner, at_value = put_in_order(rest, {ranges[0].name: value})
            more = self.instances(tuple(inner), at_value)
            if more is None:
                return None
            bodies += more
        return bodies

    def moves(self, move: Move, kept: Terms = ()) -> Iterator[Move]:
        """The moves that evidence counts for this one."""
        move = move.changed(self.work_out)
        if not move.ranges:
            BUDGET.write_out(sum(tree.size for tree in move.trees()))
            yield move._replace(ranges=kept).changed(without_marks)
            return
        over, rest = move.ranges[0], move._replace(ranges=move.ranges[1:])
        values = self.values(over, rest.trees())
        if values is None or (kept and not values):
            yield from self.moves(rest, (*kept, over))
        else:
            for value in values:
                yield from self.moves(rest.changed(partial(put, names=[over.name], terms=[value])), kept)


def by_place(items: Sequence[Tree], place: Tree, before: int = 0) -> Tree:
    """The item at a place, which is counted from 1 after so many others. It is found by halving."""
    if len(items) <= 1:
        return items[0] if items else const(0)
    if place.op == "const" and 1 <= place.value - before <= len(items):
        return items[place.value - before - 1]
    half = len(items) // 2
    first, second = by_place(items[:half], place, before), by_place(items[half:], place, before + half)
    return node("if", node("<=", place, const(before + half)), first, second)


def index_condition(listed: Listed, place: Tree) -> Tree:
    if place.op == listed.length.op == "const" and 1 <= place.value <= listed.length.value:
        return TRUE
    return node("index condition", within(node("between", const(1), listed.length), place))


def indices(length: Tree) -> Tree:
    return node("between", const(1), length, name=fresh("i"))


def entry_at(listed: Listed, place: Tree) -> Tree:
    return guarded(in_order("and", listed.needs, index_condition(listed, place)), listed.entry(place))


def bare_entry_at(listed: Listed, place: Tree) -> Tree:
    """The entry, where what the list needs is asked for elsewhere."""
    return entry_at(listed._replace(needs=TRUE), place)


def collector(word: str, ranges: Sequence[Tree], member: Tree) -> Tree:
    return quantify("sum", ranges, member) if word == "sum" else node(word + " over", *ranges, TRUE, member)


def combined(word: str, listed: Listed) -> Tree:
    """The `sum`, `xor`, `min` or `max` of a list."""
    over = indices(listed.length)
    return guarded(listed.needs, collector(word, [over], bare_entry_at(listed, var(over.name))))


def rank(listed: Listed, value: Tree) -> Tree:
    """How many entries of a list are at most the value."""
    over = indices(guarded(listed.needs, listed.length))
    return collector("sum", [over], indicator(node("<=", entry_at(listed, var(over.name)), value)))


def is_rising(listed: Listed) -> Tree:
    over = node("between", const(2), listed.length, name=fresh("i"))
    earlier, later = (bare_entry_at(listed, i) for i in (node("-", var(over.name), const(1)), var(over.name)))
    return guarded(listed.needs, ALL([over], node("<=", earlier, later)))


def code_of(listed: Listed, length: Tree) -> Tree:
    over = indices(length)
    entry = listed.entry(var(over.name))
    if entry.op == "entry" and entry.args[0].op == "var" and entry.args[1] is var(over.name):
        return entry.args[0]
    return collector("code", [over], entry)


def by_insertion(entries: Iterable[Tree]) -> list[Tree]:
    """Terms for the entries in rising order."""
    rising: list[Tree] = []
    for entry in entries:
        capped = [*[node("min", old, entry) for old in rising], entry]
        rising = capped[:1] + [node("max", old, term) for old, term in zip(rising, capped[1:])]
    return rising


class Writer:
    """Writes out the text of a game with these components in its `position`."""

    def __init__(self, components: Iterable[Tree], unrolls: bool) -> None:
        self.components = tuple(components)
        self.has_codes = any(component.op == "coded" for component in self.components)
        self.unrolls = unrolls
        self.reads_codes = False  # Text in evidence does, if the statement is coded.
        self.has_met_lists = False
        self.unroller = Unroller()

    def finish(self, tree: Tree) -> Tree:
        return without_marks(self.unroller.work_out(tree) if self.unrolls else tree)

    def tree(self, tree: Tree) -> Tree:
        return self.finish(self.number(tree, {}))

    def flat_tuple(self, terms: Terms) -> Terms:
        return tuple(map(self.finish, self.consulted(terms, {})))

    def moves(self, move: Move) -> Iterator[Move]:
        choices: Choices = {}
        ranges: list[Tree] = []
        conditions: list[Tree] = []
        for over in move.ranges:
            ranges += self.bind(over, choices, conditions)
            require(len(ranges) <= MAX_RANGES, "size-limit", "a move has more than {} ranges", MAX_RANGES)
        conditions.append(self.number(move.where, choices))
        parts = []
        for part in move.parts:
            terms, lists = self.position(part, choices)
            conditions += [node("=", guarded(listed.needs, listed.length), length) for listed, length in lists]
            parts.append(terms)
        return self.unroller.moves(Move(tuple(parts), tuple(ranges), in_order("and", *conditions)))

    def position(self, terms: Terms, choices: Choices) -> tuple[Terms, list[tuple[Listed, Tree]]]:
        """A term for each coordinate, and each list of the position with the length that it must have."""
        flat_terms, lists = [], []
        for term, component in zip(terms, self.components):
            if component.op == "var":
                flat_terms.append(self.number(term, choices))
                continue
            listed, length = self.listed(term, choices), self.listed(component, {}).length
            lists.append((listed, length))
            if component.op == "coded":
                flat_terms.append(code_of(listed, length))
            else:
                flat_terms += [listed.entry(const(place + 1)) for place in range(length.value)]
        return tuple(flat_terms), lists

    def consulted(self, terms: Terms, choices: Choices) -> Terms:
        """The flat tuple for a position that is undefined if a list in it is, or has the wrong length."""
        flat_terms, needs = self.position_and_needs(terms, choices)
        return tuple(guarded(needs, term) for term in flat_terms[:1]) + flat_terms[1:]

    def position_and_needs(self, terms: Terms, choices: Choices) -> tuple[Terms, Tree]:
        flat_terms, lists = self.position(terms, choices)
        return flat_terms, in_order("and", *[self.needs_at(listed, length) for listed, length in lists])

    def needs_at(self, listed: Listed, length: Tree) -> Tree:
        return in_order("and", listed.needs, self.unroller.work_out(node("=", listed.length, length)))

    def is_code(self, tree: Tree) -> bool:
        return self.reads_codes and tree.op == "join"

    def number(self, tree: Tree, choices: Choices) -> Tree:
        """Writes out a term or a condition. In evidence for a coded statement, a list stands for its code."""
        if self.is_code(tree):
            inner = dict(choices)
            return collector("code", self.bind(tree.args[0], inner), self.number(tree.args[1].args[0], inner))
        written = self.write(tree, choices)
        if isinstance(written, Tree):
            return written
        require(self.reads_codes, "syntax", "a list stands where a number is wanted")
        return guarded(written.needs, code_of(written, written.length))

    def listed(self, tree: Tree, choices: Choices) -> Listed:
        written = self.write(tree, choices)
        if isinstance(written, Tree):
            raise Rejected("syntax", "a number stands where a list is wanted")
        return written

    def write(self, tree: Tree, choices: Choices) -> Written:
        BUDGET.spend(10)
        op, args = tree.op, tree.args
        if op == "var":
            return choices.get(tree.name, tree)
        if op in LISTS:
            return self.list_form(tree, choices)
        if op in QUANTIFIERS:
            return self.quantifier(tree, choices)
        if op in FOLDS:
            return self.fold_of(tree, choices)
        if op in ("P", "grundy"):
            return self.outcome(tree, choices)
        if op == "index":
            indexed = self.number(args[0], choices) if self.is_code(args[0]) else self.write(args[0], choices)
            place = self.number(args[1], choices)
            if isinstance(indexed, Listed):
                return entry_at(indexed, place)
            require(self.reads_codes, "syntax", "a number stands where a list is wanted")
            return node("entry", indexed, place)
        if op == "=" and args[1].op == "sorted" and args[1].args[0] is args[0]:
            return is_rising(self.listed(args[0], choices))
        if op in ("if", "="):
            tests = [self.number(arg, choices) for arg in args[:-2]]
            a, b = (self.number(arg, choices) if self.is_code(arg) else self.write(arg, choices) for arg in args[-2:])
            if isinstance(a, Listed) and isinstance(b, Listed):
                return self.chosen(tests[0], a, b) if op == "if" else self.equal(a, b)
            if isinstance(a, Tree) and isinstance(b, Tree):
                return node(op, *tests, a, b)
        numbers = [self.number(arg, choices) for arg in args]
        if op == "call" and tree.value == GIVES_CONDITION:
            return node("=", node(op, *numbers, name=tree.name, value=INDICATES), const(1))
        return with_args(tree, numbers)

    def outcome(self, tree: Tree, choices: Choices) -> Tree:
        """A statement has a list wherever `position` has one. Evidence has a flat tuple."""
        written = [self.write(arg, choices) for arg in tree.args]
        kinds = [isinstance(each, Listed) for each in written]
        if any(kinds) and kinds == [component.op != "var" for component in self.components]:
            terms, needs = self.position_and_needs(tree.args, choices)
            return guarded(needs, node(tree.op, *terms))
        number = sum(len(component.args) if component.op == "list" else 1 for component in self.components)
        require(len(written) == number, "syntax", "expected a tuple of length {}", number)
        return node(tree.op, *[self.number(arg, choices) for arg in tree.args])

    def chosen(self, test: Tree, a: Listed, b: Listed) -> Listed:
        is_one_length = self.unroller.work_out(a.length) is self.unroller.work_out(b.length)
        length = a.length if is_one_length else node("if", test, a.length, b.length)
        return Listed(length, lambda i: node("if", test, a.entry(i), b.entry(i)), node("if", test, a.needs, b.needs))

    def equal(self, a: Listed, b: Listed) -> Tree:
        over = indices(a.length)
        entries = node("=", bare_entry_at(a, var(over.name)), bare_entry_at(b, var(over.name)))
        same_lists = node("and", node("=", a.length, b.length), ALL([over], entries))
        return guarded(in_order("and", a.needs, b.needs), same_lists)

    def list_form(self, tree: Tree, choices: Choices) -> Listed:
        op, args = tree.op, tree.args
        self.has_met_lists = True
        if op == "coded":
            return Listed(self.tree(args[1]), lambda i: node("entry", args[0], i), TRUE)
        if op == "list":
            items = [self.number(arg, choices) for arg in args]
            return Listed(const(len(items)), partial(by_place, items), in_order("and", *map(has_value, items)))
        if op == "join":
            return self.by_range(tree, choices)
        listed = self.listed(args[0], choices)
        if op == "sorted":
            return self.in_rising_order(listed)
        for place, term in zip(args[1::2], args[2::2]):
            listed = self.with_entry(listed, self.number(place, choices), self.number(term, choices))
        return listed

    def with_entry(self, old: Listed, place: Tree, term: Tree) -> Listed:
        needs = in_order("and", old.needs, index_condition(old, place), has_value(term))
        return Listed(old.length, lambda i: node("if", node("=", i, place), term, old.entry(i)), needs)

    def in_rising_order(self, listed: Listed) -> Listed:
        length = self.unroller.work_out(listed.length)
        if length.op == "const" and length.value <= MAX_INSERTIONS:
            entries = [listed.entry(const(place + 1)) for place in range(length.value)]
            return listed._replace(entry=partial(by_place, by_insertion(entries)))

        def entry(place: Tree) -> Tree:
            if self.has_codes:
                values = node("from", combined("min", listed), name=fresh("v"))
                return node("least", values, node("<=", place, rank(listed, var(values.name))))
            over = indices(listed.length)
            candidate = entry_at(listed, var(over.name))
            return node("min over", over, node("<=", place, rank(listed, candidate)), candidate)

        return listed._replace(entry=entry)

    def by_range(self, tree: Tree, choices: Choices) -> Listed:
        inner = dict(choices)
        [over] = self.bind(tree.args[0], inner)
        term = self.number(tree.args[1].args[0], inner)
        needs = in_order("and", *map(has_value, over.args))
        if not is_total(term):
            needs = in_order("and", needs, ALL([over], node("=", term, term)))
        if over.op == "among":
            return self.by_set(over, term, needs)
        low, high = over.args
        if self.has_codes and low is const(1):
            return Listed(node("max", high, const(0)), lambda place: put(term, [over.name], [place]), needs)
        length = node("max", node("+", node("-", high, low), const(1)), const(0))

        def entry(place: Tree) -> Tree:
            return put(term, [over.name], [node("+", node("-", low, const(1)), place)])

        return Listed(length, entry, needs)

    def by_set(self, over: Tree, term: Tree, needs: Tree) -> Listed:
        def entry(place: Tree) -> Tree:
            members = node("among", *over.args, name=fresh("v"))
            at_most = collector("sum", [over], indicator(node("<=", var(over.name), var(members.name))))
            return put(term, [over.name], [node("least", members, node("=", at_most, place))])

        return Listed(collector("sum", [over], const(1)), entry, needs)

    def fold_of(self, tree: Tree, choices: Choices) -> Tree:
        word, [gathered] = tree.op[:3], tree.args
        if word != "mex" and tree.value != OVER_RANGES:
            return combined(word, self.listed(gathered, choices))
        inner, ranges, condition = dict(choices), [], TRUE
        while gathered.op == "join":
            ranges += self.bind(gathered.args[0], inner)
            gathered = gathered.args[1]
        if gathered.op == "if":
            condition, gathered = self.number(gathered.args[0], inner), gathered.args[1]
        return node(word + " over", *ranges, condition, *[self.number(member, inner) for member in gathered.args])

    def quantifier(self, tree: Tree, choices: Choices) -> Tree:
        over, inner = tree.args[0], dict(choices)
        conditions: list[Tree] = []
        ranges = self.bind(over, inner, conditions if tree.op == "exists" or tree.value == COUNTS else None)
        body = self.number(tree.args[1], inner)
        if tree.op == "least" and over.op == "entries":
            return node("min over", *ranges, body, self.number(var(over.name), inner))
        if conditions:
            require(tree.op == "exists", "syntax", "lists of an open length cannot be counted")
            is_all = body.op == "not"
            body = NOT(implies(conditions[0], body.args[0])) if is_all else node("and", conditions[0], body)
        return quantify(tree.op, ranges, body)

    def bind(self, over: Tree, choices: Choices, conditions: list[Tree] | None = None) -> list[Tree]:
        """The ranges of numbers that stand for a range. Only one that is given `conditions` may be between lists."""
        if over.op == "entries":
            listed = self.listed(over.args[0], choices)
            places = indices(guarded(listed.needs, listed.length))
            choices[over.name] = entry_at(listed, var(places.name))
            return [places]
        ends = [self.write(end, choices) for end in over.args]
        numbers = [end for end in ends if isinstance(end, Tree)]
        if len(numbers) == len(ends):
            choices[over.name] = var(over.name)
            return [node(over.op, *numbers, name=over.name)]
        if over.op != "between" or conditions is None:
            raise Rejected("syntax", "a list cannot stand in this range")
        lengths = [self.unroller.work_out(end.length) for end in ends if isinstance(end, Listed)]
        length = next((length for length in lengths if length.op == "const"), lengths[0])
        needs = [self.needs_at(end, length) if isinstance(end, Listed) else has_value(end) for end in ends]
        condition = self.unroller.work_out(in_order("and", *needs))
        if length.op == "const":
            ranges, choices[over.name] = self.ranges_of_entries(ends, length.value, condition)
            return ranges
        require(self.has_codes, "syntax", "a range between lists needs an end of fixed length")
        codes = node("from", guarded(condition, const(0)), name=fresh("c"))

        def entry(place: Tree) -> Tree:
            low, above = end_at(ends[0], place), node("entry", var(codes.name), place)
            return above if low is const(0) else node("+", low, above)

        places = indices(length)
        conditions.append(ALL([places], node("<=", entry(var(places.name)), end_at(ends[1], var(places.name)))))
        choices[over.name] = Listed(length, entry, TRUE)
        return [codes]

    def ranges_of_entries(self, ends: list[Written], length: int, condition: Tree) -> tuple[list[Tree], Listed]:
        require(length <= MAX_LIST, "size-limit", "a range is between lists of more than {} entries", MAX_LIST)
        ranges = [
            node("between", *[end_at(end, const(place + 1)) for end in ends], name=fresh("y"))
            for place in range(length)
        ]
        listed = Listed(const(length), partial(by_place, [var(over.name) for over in ranges]), TRUE)
        if condition is not TRUE:
            ranges.insert(0, node("among", provided(condition, const(0)), name=fresh("c")))
        return ranges, listed


def end_at(end: Written, place: Tree) -> Tree:
    """A number at an end of a range between lists stands for a list of copies."""
    return end.entry(place) if isinstance(end, Listed) else end
