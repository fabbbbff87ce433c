"""Rule `symmetry`: renamings that drop an obligation, or narrow it to positions that are least among their images."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from .limits import BUDGET, require
from .obligations import Obligation
from .statement import Reader, Statement
from .trees import (
    AND,
    COLLECTORS,
    CONTEXT,
    NOT,
    OR,
    QUANTIFIERS,
    RANGES,
    Tree,
    implies,
    mentions,
    node,
    put,
    var,
    with_args,
)

CHAINS = {"and", "or", "+", "*", "min", "max", "xor", "&", "|"}
Labels = dict[str, Hashable]  # What stands for each variable in a shape.


class Shapes:
    """Gives equal numbers to trees of the same shape.

    A bound variable that has no label is known by its place in its block of `exists`, which is sorted by what the ranges
    are and by how their variables are used. So two such trees have one shape if some renaming of those variables makes it so.
    """

    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = {}

    def number(self, *key: Hashable) -> int:
        BUDGET.spend(5 + len(key))
        return self.numbers.setdefault(key, len(self.numbers))

    def of(self, tree: Tree, labels: Labels, depth: int = 0) -> int:
        op = tree.op
        if op == "var":
            return self.number(op, labels[tree.name])
        if op == "exists":
            return self.of_block(tree, labels, depth)
        has_shape = op not in (*QUANTIFIERS, *COLLECTORS, "P", "grundy")
        require(has_shape, "symmetry", "an obligation that is renamed has a form that has no shape")
        parts = [self.of(arg, labels, depth) for arg in (operands(tree, op) if op in CHAINS else tree.args)]
        if op in CHAINS or op in ("=", "iff"):
            parts.sort()
        return self.number(op, tree.value if op == "const" else "" if op in RANGES else tree.name, *parts)

    def of_block(self, body: Tree, labels: Labels, depth: int) -> int:
        ranges: dict[str, Tree] = {}
        while body.op == "exists" and all(are_independent(body.args[0], other) for other in ranges.values()):
            over, body = body.args
            ranges[over.name] = over
        shapes = {name: self.of(over, labels, depth) for name, over in ranges.items()}
        unlabelled = [name for name in ranges if not isinstance(labels.get(name), int)]
        inner = {**labels, **{name: (depth, shapes[name]) for name in unlabelled}}
        if len({shapes[name] for name in unlabelled}) < len(unlabelled):
            unlabelled.sort(key=lambda name: self.of(body, {**inner, name: (depth, "this")}, depth + 1))
        unlabelled.sort(key=shapes.__getitem__)
        inner.update({name: (depth, "place", place) for place, name in enumerate(unlabelled)})
        block = sorted(self.number("range", inner[name], shapes[name]) for name in ranges)
        return self.number("exists", self.of(body, inner, depth + 1), *block)


def operands(tree: Tree, op: str) -> list[Tree]:
    return [operand for arg in tree.args for operand in operands(arg, op)] if tree.op == op else [tree]


def are_independent(a: Tree, b: Tree) -> bool:
    return a.name != b.name and not mentions(b, [a.name]) and not mentions(a, [b.name])


def is_not_after(x: Sequence[Tree], y: Sequence[Tree]) -> Tree:
    """In the order of a dictionary."""
    rises = [NOT(node("<=", b, a)) for a, b in zip(x, y)]
    return AND(*[OR(*rises[:k], node("<=", x[k], y[k])) for k in range(len(x))])


class Symmetries:
    """Applies the `renamings` and the `abbreviation` of an invariant to its obligations."""

    def __init__(self, statement: Statement) -> None:
        game, self.shapes = statement.game, Shapes()
        self.numbers = {name: number for number, name in enumerate(statement.declared)}
        if statement.is_second:  # Writing out makes variables of its own, so those of ranges have no sure numbers.
            self.numbers = {name: self.numbers[name] for name in (*game.params, *game.coordinates)}
        self.params = {self.numbers[name] for name in game.params}
        self.coordinates = {self.numbers[name]: name for name in game.coordinates}

    def renamed_coordinates(self, given: Sequence[tuple[int, int]], source: Tree, target: Tree) -> dict[str, Tree]:
        """Checks that the pairs turn one formula into the other. Returns the new name of each coordinate in them."""
        pairs, coordinates = dict(given), self.coordinates
        is_permutation = len(pairs) == len(given) and pairs.keys() == set(pairs.values())
        require(is_permutation, "symmetry", "a renaming is not a permutation")
        moved = [number for number in coordinates if number in pairs]
        require(all(pairs[v] in coordinates for v in moved), "symmetry", "a coordinate is renamed to another variable")
        require(self.params.isdisjoint(pairs), "symmetry", "a parameter is renamed")
        renamed = self.shapes.of(source, {name: pairs.get(v, v) for name, v in self.numbers.items()})
        is_same = renamed == self.shapes.of(target, {**self.numbers})
        require(is_same, "symmetry", "a renaming does not turn the one formula into the other")
        return {coordinates[v]: var(coordinates[pairs[v]]) for v in moved}

    def with_renamings(self, obligations: list[Obligation], renamings: Sequence[dict[str, Any]]) -> list[Obligation]:
        places = {each.name: place for place, each in enumerate(obligations)}
        premises: dict[str, list[Tree]] = {each.name: [] for each in obligations}
        dropped = set()
        for renaming in renamings:
            source, target = renaming["from"], renaming["to"]
            require(
                source in places and target in places, "symmetry", "a renaming names an obligation that is not owed"
            )
            require(places[target] <= places[source], "symmetry", "a renaming leads to a later obligation")
            formulas = [obligations[places[name]].formula for name in (source, target)]
            image = self.renamed_coordinates(renaming["variables"], *formulas)
            if source == target:
                premises[source].append(is_not_after(list(map(var, image)), list(image.values())))
            else:
                dropped.add(source)
        return [
            each._replace(formula=implies(AND(*premises[each.name]), each.formula)) if premises[each.name] else each
            for each in obligations
            if each.name not in dropped
        ]

    def abbreviated(self, formula: Tree, condition: Tree, images: Iterable[Any]) -> Tree:
        outermost: list[Tree] = []
        remaining = iter(images)

        def visit(tree: Tree) -> Tree:
            BUDGET.spend(5)
            if tree.op in ("not", "and", "or"):
                return with_args(tree, list(map(visit, tree.args)))
            if tree.op != "exists":
                return tree
            outermost.append(tree)
            if len(outermost) == 1:
                return condition
            pairs = next(remaining, None)
            if pairs is None:
                return tree
            image = self.renamed_coordinates(pairs, outermost[0], tree)
            return put(condition, image, image.values())

        shorter = visit(formula)
        require(outermost, "symmetry", "the obligation has no `exists` to abbreviate")
        return node("and", node("iff", condition, outermost[0]), shorter)


def by_symmetry(
    statement: Statement, obligations: list[Obligation], invariant: dict[str, Any], reader: Reader
) -> list[Obligation]:
    renamings, abbreviation = invariant["renamings"], invariant["abbreviation"]
    require(CONTEXT.version == 2 or not (renamings or abbreviation), "symmetry", "symmetries need version 2")
    symmetries = Symmetries(statement)
    obligations = symmetries.with_renamings(obligations, renamings)
    if abbreviation:
        names = [each.name for each in obligations]
        require(abbreviation["within"] in names, "symmetry", "the abbreviation names an obligation that is not owed")
        place = names.index(abbreviation["within"])
        condition = reader.seeing(statement.game.coordinates).condition(abbreviation["condition"])
        formula = symmetries.abbreviated(obligations[place].formula, condition, abbreviation["images"])
        obligations[place] = obligations[place]._replace(formula=formula)
    return obligations
