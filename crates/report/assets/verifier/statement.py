"""The statement of a certificate, and the text of its evidence."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .evaluation import Env, Evaluator
from .game import GameParser, Move
from .kinds import Kinds
from .limits import BUDGET, MAX_TEXT_OPERATIONS, Point, require
from .parser import Meaning, Parser, Scope, bring_in
from .trees import ALL, CONTEXT, TRUE, Function, Terms, Tree, const, indicator, node, subtrees, var, with_args
from .writing import Writer, indices


class Reader:
    """Reads the text of evidence in a scope, and writes it out."""

    def __init__(self, scope: Scope, writer: Writer, may_consult: bool = False) -> None:
        BUDGET.spend(len(scope))
        self.scope, self.writer, self.may_consult = dict(scope), writer, may_consult

    def inner(self) -> Reader:
        """A reader whose new names this one does not see."""
        return Reader(self.scope, self.writer, self.may_consult)

    def seeing(self, names: Iterable[str]) -> Reader:
        """Also sees these variables. Their names, less any serial number, must not be taken."""
        reader = self.inner()
        for name in names:
            spelled = name.partition("#")[0]
            require(spelled not in reader.scope, "syntax", "the name `{}` is taken", spelled)
            reader.scope[spelled] = Meaning(var(name))
        return reader

    def bring_in(self, text: str) -> str:
        return bring_in(text, self.scope)

    def written(self, tree: Tree) -> Tree:
        if CONTEXT.version == 1:
            return tree
        for part in subtrees(tree):
            is_consulted = part.op in ("P", "grundy")
            require(self.may_consult or not is_consulted, "syntax", "P, N and grundy cannot stand in this text")
            is_unbounded = part.op in ("sum", "join") and part.args[0].op == "from"
            require(not is_unbounded, "syntax", "a range with no bound stands only in `least`, `exists` or `all`")
        return self.writer.tree(tree)

    def term(self, text: str) -> Tree:
        return self.written(Parser(text, self.scope).whole(Parser.term))

    def condition(self, text: str | None) -> Tree:
        """One that is left out is true."""
        return TRUE if text is None else self.written(Parser(text, self.scope).whole(Parser.condition))

    def terms(self, text: str, length: int) -> Terms:
        return tuple(map(self.written, Parser(text, self.scope).whole(lambda parser: parser.arguments(length))))


@dataclass(frozen=True)
class Problem:
    """A statement as obligations see it: written out, and with the formulas of any lemmas put in."""

    params: Sequence[str]
    admits: Tree
    lengths: Terms  # of the coded lists
    coordinates: tuple[str, ...]
    where: Tree
    moves: list[Move]
    is_misere: bool
    free: tuple[str, ...]
    covers: Tree
    body: Tree
    by_move: tuple[Terms, ...]  # its two ends, if the claim has one
    functions: dict[str, Function]

    def changed(self, change: Callable[[Tree], Tree]) -> Problem:
        """Which parameter values are admitted never changes."""
        functions = {name: Function(arguments, change(body)) for name, (arguments, body) in self.functions.items()}
        return replace(
            self,
            where=change(self.where),
            moves=[move.changed(change) for move in self.moves],
            covers=change(self.covers),
            body=change(self.body),
            functions=functions,
        )


class Statement:
    """A game, its one claim, and what the reference derives from them: admits, the free variables, and covers.

    Its own trees keep their lists, which are evaluated as they stand. Those of its `problem` are written out.
    """

    def __init__(self, stated: dict[str, Any], lengths: Env | None = None) -> None:
        parser = GameParser("\n".join(stated["source"]), lengths)
        self.stated = stated
        self.is_second = parser.second
        self.game = game = parser.game
        self.scope, self.declared = parser.scope, parser.declared
        require(len(game.claims) == 1, "statement", "the source has {} claims instead of one", len(game.claims))
        self.claim = claim = game.claims[0]
        for name in game.params + game.lets:
            require(name in parser.mentioned, "statement", "no later declaration mentions `{}`", name)
        for group in game.groups:
            require(parser.mentioned.intersection(group), "statement", "no later declaration mentions `{}`", group[0])
        for name, _value in stated["set"]:
            require(name in game.params, "statement", "`set` names `{}`, which is no parameter", name[:60])
        require(len(dict(stated["set"])) == len(stated["set"]), "statement", "`set` names a parameter twice")
        up_to = stated["up_to"]
        require(up_to is None or not claim.fails, "statement", "a `fails` claim has no `up_to`")

        settings = [node("=", var(name), const(value)) for name, value in stated["set"]]
        self.admits = node("and", *settings, *game.param_conditions, claim.given)
        names_coordinate = not (claim.body.free | claim.where.free).isdisjoint(game.coordinates)
        self.has_position = bool(claim.by_move or (claim.names_position if parser.second else names_coordinate))
        self.free = game.coordinates if self.has_position else ()
        bounds = self.bounds(const(up_to)) if up_to is not None and self.has_position else []
        self.covers = node("and", *bounds, game.where if self.has_position else TRUE, claim.where)
        self.evaluator = Evaluator(game.shape)
        self.writer = Writer(game.components.values(), unrolls=parser.second)
        if parser.second:
            self.check_kinds(parser.unused)
        if not parser.second or lengths is not None:
            self.problem = self.written_out()
            self.writer.reads_codes = self.writer.has_codes

    def bounds(self, up_to: Tree) -> list[Tree]:
        bounds = []
        for component in self.game.components.values():
            if component.op == "coded":
                over = indices(component.args[1])
                bounds.append(ALL([over], node("<=", node("entry", component.args[0], var(over.name)), up_to)))
            else:
                bounds += [node("<=", x, up_to) for x in (component.args if component.op == "list" else [component])]
        return bounds

    def check_kinds(self, unused: Iterable[Tree]) -> None:
        game, claim, kinds = self.game, self.claim, Kinds(self.game.shape)
        kinds.numbers(*game.param_conditions, game.where, claim.given, claim.where)
        for move in game.moves:
            for over in move.ranges:
                kinds.bind(over, "move")
            kinds.numbers(move.where)
            for part in move.parts:
                kinds.position(part)
        for end in claim.by_move or ():
            kinds.position(end)
        kinds.in_body = True
        kinds.numbers(claim.body)
        for tree in unused:  # These have no bearing on the meaning, so one is passed over if its kind is not known.
            if tree.free <= {*kinds.of_variables, *game.params, *game.coordinates}:
                kinds.is_list(tree)

    def written_out(self) -> Problem:
        game, claim, writer = self.game, self.claim, self.writer
        problem = Problem(
            params=game.params,
            admits=self.admits,
            lengths=(),
            coordinates=game.coordinates,
            where=game.where,
            moves=game.moves,
            is_misere=game.play == "misere",
            free=self.free,
            covers=self.covers,
            body=claim.body,
            by_move=claim.by_move or (),
            functions={},
        )
        if not self.is_second:
            return problem
        return replace(
            problem,
            admits=with_args(self.admits, [writer.tree(part) for part in self.admits.args]),
            lengths=tuple(writer.tree(part.args[1]) for part in game.components.values() if part.op == "coded"),
            where=writer.tree(game.where),
            moves=[numbered for move in game.moves for numbered in writer.moves(move)],
            covers=with_args(self.covers, [writer.tree(part) for part in self.covers.args]),
            body=writer.tree(claim.body),
            by_move=tuple(map(writer.flat_tuple, problem.by_move)),
            functions=self.written_functions(self.scope, itertools.chain(*game.groups)),
        )

    def written_functions(self, scope: Scope, names: Iterable[str]) -> dict[str, Function]:
        """Each gives a number: 1 or 0 in place of a condition."""
        functions = {}
        for name in names:
            call = scope[name].tree
            arguments, body = CONTEXT.functions[call.name]
            body = self.writer.tree(body)
            own_arguments = arguments[len(arguments) - len(scope[name].arguments) :]
            functions[call.name] = Function(own_arguments, indicator(body) if body.is_condition else body)
        return functions

    def at_lengths(self, values: Env) -> Statement:
        """The statement with its lengths fixed by these values of parameters. Any other length stays open."""
        if not self.is_second:
            return self
        BUDGET.text = MAX_TEXT_OPERATIONS
        return Statement(self.stated, {name: values[name] for name in self.game.length_params if name in values})

    def with_claim(self, body: Tree, where: Tree) -> Statement:
        """The same game, with another claim about its positions. Both trees are written out."""
        other = copy.copy(self)
        other.claim = self.claim._replace(fails=False, body=body, where=where, by_move=None)
        other.has_position, other.free = True, self.game.coordinates
        other.covers = node("and", self.game.where, where)
        other.evaluator = Evaluator(self.game.shape)
        covers = node("and", self.problem.where, where)
        other.problem = replace(self.problem, free=other.free, covers=covers, body=body, by_move=())
        return other

    def satisfies(self, at: Point, names: Sequence[str], condition: Tree, env: Env) -> bool:
        """Whether the tuple has a natural number for each name, and makes the condition true."""
        if len(at) != len(names) or min(at, default=0) < 0:
            return False
        BUDGET.spend(10 + len(env) + len(at))
        inner = dict(env)
        inner.update(zip(names, at))
        return bool(self.evaluator.value(condition, inner))

    def is_admitted(self, params: Point) -> bool:
        return self.satisfies(params, self.game.params, self.admits, {})

    def env(self, params: Point) -> Env:
        return dict(zip(self.game.params, params))

    def reader(self) -> Reader:
        return Reader(self.scope, self.writer)

    def move(self, number: int) -> Move:
        require(1 <= number <= len(self.problem.moves), "move", "the game has no move {}", number)
        return self.problem.moves[number - 1]
