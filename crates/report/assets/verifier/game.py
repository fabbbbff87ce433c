"""Reads the declarations of a game file."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .evaluation import Env, Evaluator
from .kinds import Kinds
from .limits import BUDGET, MAX_LENGTH_WORK, MAX_LIST, T, require
from .parser import DECLARATIONS, WORD, Meaning, Parser
from .schema import numeral
from .trees import CONTEXT, GIVES_CONDITION, TRUE, Function, Shape, Terms, Tree, const, contains, fresh, node, var


class Move(NamedTuple):
    parts: tuple[Terms, ...]
    ranges: tuple[Tree, ...]
    where: Tree

    def trees(self) -> list[Tree]:
        return [*self.ranges, self.where, *itertools.chain(*self.parts)]

    def changed(self, change: Callable[[Tree], Tree]) -> Move:
        parts = tuple(tuple(map(change, part)) for part in self.parts)
        return Move(parts, tuple(map(change, self.ranges)), change(self.where))


class Claim(NamedTuple):
    given: Tree  # its `for`
    fails: bool
    body: Tree
    where: Tree
    by_move: tuple[Terms, Terms] | None
    names_position: bool  # whether its text has a coordinate, or a bare P, N or grundy


@dataclass
class Game:
    params: list[str] = field(default_factory=list)
    param_conditions: list[Tree] = field(default_factory=list)
    lets: list[str] = field(default_factory=list)
    groups: list[list[str]] = field(default_factory=list)  # of recursive functions
    length_params: set[str] = field(default_factory=set)
    components: dict[str, Tree] = field(default_factory=dict)  # each name in `position`: a coordinate or a list of them
    shape: Shape = ()
    coordinates: tuple[str, ...] = ()
    where: Tree = TRUE
    moves: list[Move] = field(default_factory=list)
    octal: tuple[int, ...] = ()  # the digits from place 0 on, if an `octal` line gives all the moves
    play: str = ""
    claims: list[Claim] = field(default_factory=list)


class GroupParser(Parser):
    """Also reads recursive functions."""

    def group(self, params: Sequence[str], taken: Collection[str]) -> list[str]:
        """Reads adjacent `let rec`s: first their heads, then their bodies to learn their kinds, then the bodies again."""
        arities: dict[str, int] = {}
        starts = []
        while (self.peek(), self.peek(1)) == ("let", "rec") and WORD.fullmatch(self.peek(2)):
            self.at += 2
            name = self.new_name()
            self.check(name not in arities and name not in taken, "this name is taken")
            starts.append(self.at)
            self.expect("(")
            arities[name] = len(self.few(self.word))
            while self.peek() not in ("", *DECLARATIONS):
                self.take()
        require(len(arities) <= MAX_LIST, "size-limit", "a group has more than {} functions", MAX_LIST)
        unique = {name: fresh(name) for name in arities}
        values = [self.scope[name].tree for name in params]
        earlier = len(self.declared)
        conditions: set[str] = set()
        for self.tells_conditions in (False, True):
            del self.declared[earlier:]
            for name, arity in arities.items():
                arguments = tuple(fresh("a") for _ in range(arity))
                mark = GIVES_CONDITION if unique[name] in conditions else 0
                call = node("call", *values, *map(var, arguments), name=unique[name], value=mark)
                self.scope[name] = Meaning(call, arguments)
            for name, self.at in zip(arities, starts):
                CONTEXT.functions[unique[name]] = self.function(params)
            for _ in arities:
                conditions |= {f for f in unique.values() if gives_condition(CONTEXT.functions[f].body, conditions)}
        for function in unique.values():
            Kinds().numbers(CONTEXT.functions[function].body)
        self.mentioned -= set(arities)
        return list(arities)

    def function(self, params: Sequence[str]) -> Function:
        self.expect("(")
        arguments = self.few(lambda: self.bind(self.new_name()))
        self.expect(")")
        self.expect("=")
        body = self.expression()
        self.check(self.peek() in ("", *DECLARATIONS), "expected a declaration")
        self.unbind(arguments)
        return Function((*params, *arguments), body)


class GameParser(GroupParser):
    """Reads the declarations of a game file, at these values of its length parameters.

    Without values, every list of coordinates is taken to be empty. That is enough to learn which values are admitted.
    A list whose length has a parameter with no value is coded.
    """

    def __init__(self, text: str, values: Env | None = None) -> None:
        super().__init__(text, {})
        self.values = values
        self.game = game = Game()
        self.expect("game")
        self.word()
        while self.peek():
            word = self.take()
            self.check(word in DECLARATIONS, "expected a declaration")
            getattr(self, "declare_" + word)()
        self.check(game.components, "there is no `position`")
        uses_grundy = any(contains(claim.body, "grundy") for claim in game.claims)
        normal_only = uses_grundy or any(len(move.parts) > 1 for move in game.moves)
        self.check(not (game.play == "misere" and normal_only), "sums and grundy are for normal play only")

    def optional(self, keyword: str) -> Tree:
        return self.condition() if self.accept(keyword) else TRUE

    def at_a_position(self, part: Callable[[], T]) -> T:
        """Reads something that sees the coordinates."""
        self.check(self.game.components, "`position` comes before moves and claims")
        self.scope.update({name: Meaning(tree) for name, tree in self.game.components.items()})
        result = part()
        self.unbind(self.game.components)
        return result

    def declare_param(self) -> None:
        name = self.new_name()
        self.check(name not in self.game.components, "this name is taken")
        require(len(self.game.params) < MAX_LIST, "size-limit", "there are more than {} parameters", MAX_LIST)
        self.scope[name] = Meaning(const(self.values[name]) if self.values and name in self.values else var(name))
        self.game.params.append(name)
        self.declared.append(name)
        self.game.param_conditions.append(self.optional("where"))
        self.mentioned.discard(name)  # Only a later declaration counts.

    def declare_let(self) -> None:
        if self.second and self.peek() == "rec" and WORD.fullmatch(self.peek(1)):
            self.at -= 1
            self.declare_group()
            return
        name = self.abbreviation()
        self.check(name not in self.game.components, "this name is taken")
        self.game.lets.append(name)
        self.mentioned.discard(name)

    def declare_group(self) -> None:
        self.game.groups.append(self.group(self.game.params, self.game.components))

    def component(self) -> None:
        name, game = self.new_name(), self.game
        self.check(name not in game.components, "two coordinates have one name")
        length = self.length() if self.second and self.accept("[") else None
        number = len(game.coordinates) + (length if isinstance(length, int) else 1)
        require(number <= MAX_LIST, "size-limit", "there are more than {} coordinates", MAX_LIST)
        if isinstance(length, int):
            names = [f"{name}[{place + 1}]" for place in range(length)]
            game.components[name] = node("list", *map(var, names))
        else:
            names = [name]
            game.components[name] = var(name) if length is None else node("coded", var(name), length)
        game.coordinates += tuple(names)
        game.shape += (None if length is None else len(names),)
        self.declared += names

    def length(self) -> int | Tree:
        self.check(self.peek().isdigit() and numeral(self.take()) == 1, "a list of coordinates starts at 1")
        self.expect("..")
        term = self.term()
        self.expect("]")
        Kinds().numbers(term)
        self.game.length_params |= term.free
        if self.values is None:
            return 0
        if term.free:
            return term
        kept = max(BUDGET.work - MAX_LENGTH_WORK, 0)
        BUDGET.work -= kept
        length: int = Evaluator().value(term, {})
        BUDGET.work += kept
        require(length >= 0, "statement", "a list of coordinates has the length {}", length)
        return length

    def declare_position(self) -> None:
        self.check(not self.game.components, "`position` comes once")
        self.expect("(")
        self.few(self.component)
        self.expect(")")
        self.game.where = self.at_a_position(lambda: self.optional("where"))

    def declare_octal(self) -> None:
        code = self.take()
        self.check(re.fullmatch(r"[04]\.[0-7]*", code), "expected an octal code such as 0.77")
        require(len(code) - 2 <= MAX_LIST, "size-limit", "an octal code has more than {} digits", MAX_LIST)
        self.check(not self.game.components and "n" not in self.scope, "`octal` declares `position (n)`")
        self.game.components, self.game.coordinates, self.game.shape = {"n": var("n")}, ("n",), (None,)
        self.game.octal = tuple(map(int, code.replace(".", "")))
        self.declared.append("n")
        moves = {
            1: "(0) where n = {0}",
            2: "(n - {0}) where n > {0}",
            4: "(a) + (n - {0} - a) for 1 <= a <= (n - {0}) div 2",
        }
        for place, digit in enumerate(code.replace(".", "")):
            for bit, text in moves.items():
                if int(digit) & bit:
                    self.game.moves += GameParser(f"game octal position (n) move {text.format(place)}").game.moves
        self.declared += [over.name for move in self.game.moves for over in move.ranges]

    def declare_play(self) -> None:
        self.check(not self.game.play, "`play` comes once")
        self.game.play = self.take()
        self.check(self.game.play in ("normal", "misere"), "expected `normal` or `misere`")

    def declare_move(self) -> None:
        self.game.octal = ()
        self.game.moves.append(self.at_a_position(self.move))

    def move(self) -> Move:
        # The result uses the choices, which are declared after it. So it is skipped at first, and read last.
        start = self.at
        self.few(self.skip_group, "+")
        ranges = self.few(self.range) if self.accept("for") else ()
        where = self.optional("where")
        end, self.at = self.at, start
        parts = self.few(lambda: self.arguments(len(self.game.components)), "+")
        self.at = end
        self.unbind(over.name for over in ranges)
        return Move(parts, ranges, where)

    def skip_group(self) -> None:
        self.expect("(")
        unclosed = 1
        while unclosed:
            unclosed += {"(": 1, ")": -1}.get(self.take(), 0)

    def declare_claim(self) -> None:
        self.word()
        given = self.optional("for")
        self.expect(":")
        fails = self.accept("fails")
        self.current = tuple(self.game.components.values())
        self.mentioned -= set(self.game.components)
        body = self.at_a_position(self.condition)
        self.current = None
        where = self.at_a_position(lambda: self.optional("where"))
        names_position = self.has_bare_outcome or not self.mentioned.isdisjoint(self.game.components)
        by_move = None
        if self.accept("by"):
            self.check(fails, "`by move` needs `fails`")
            self.expect("move")
            start = self.arguments(len(self.game.components))
            self.expect("->")
            by_move = (start, self.arguments(len(self.game.components)))
        self.game.claims.append(Claim(given, fails, body, where, by_move, names_position))


def gives_condition(body: Tree, conditions: set[str]) -> bool:
    """Whether the body of a recursive function is a condition, if calls of these functions are."""
    BUDGET.spend(5)
    if body.op == "if":
        return any(gives_condition(branch, conditions) for branch in body.args[1:])
    return body.is_condition or (body.op == "call" and body.name in conditions)
