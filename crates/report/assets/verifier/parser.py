"""Reads terms and conditions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from .limits import BUDGET, MAX_LIST, MAX_NESTING, MAX_TEXT, WIDE, Rejected, T, require
from .schema import numeral
from .trees import (
    ALL,
    CONTEXT,
    COUNTS,
    FALSE,
    NOT,
    OVER_RANGES,
    STRICT,
    TRUE,
    Terms,
    Tree,
    const,
    fresh,
    implies,
    indicator,
    node,
    put,
    quantify,
    var,
)

TOKEN = re.compile(r"[0-9]+\.[0-9]*|[0-9]+|[A-Za-z_][A-Za-z0-9_]*|->|<=|>=|!=|[^ \n]")
SECOND_TOKEN = re.compile(r"[0-9]+(?=\.\.)|:=|\.\.|" + TOKEN.pattern)
WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
FUNCTIONS = {"abs": 1, "gcd": 2, "pow": 2, "isqrt": 1, "popcount": 1, "bit_length": 1, "odd_part": 1, "floor_phi": 1}
SECOND_FUNCTIONS = {"sorted": 1, "digit": 3, "valuation": 2, "fib": 1, "floor_sqrt": 2}  # A declared name hides these.
DECLARATIONS = ("param", "let", "position", "octal", "move", "play", "claim")
BRACKETS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
KEYWORDS = {
    *("game", "param", "let", "position", "move", "octal", "play", "claim"),
    *("for", "where", "fails", "by", "if", "then", "else", "exists", "all", "count", "sum", "in"),
    *("iff", "implies", "or", "and", "not", "xor", "div", "mod", "min", "max", "P", "N", "grundy", *FUNCTIONS),
}
COMPARISONS: dict[str, Callable[[Tree, Tree], Tree]] = {
    "=": lambda a, b: node("=", a, b),
    "!=": lambda a, b: NOT(node("=", a, b)),
    "<=": lambda a, b: node("<=", a, b),
    ">=": lambda a, b: node("<=", b, a),
    "<": lambda a, b: NOT(node("<=", b, a)),
    ">": lambda a, b: NOT(node("<=", a, b)),
}


class Meaning(NamedTuple):
    """What a name stands for: a variable, or the body of a `let`, which may have arguments."""

    tree: Tree
    arguments: tuple[str, ...] = ()


Scope = dict[str, Meaning]


def variables(names: Iterable[str]) -> Scope:
    return {name: Meaning(var(name)) for name in names}


class Parser:
    """Reads terms and conditions, with a method for each level of the grammar, and writes out `let`s."""

    def __init__(self, text: str, scope: Scope) -> None:
        require(len(text) <= MAX_TEXT, "size-limit", "a text is longer than 1 MiB")
        require(not re.search(r"[^ -~\n]", text), "syntax", "a text is not in printable ASCII")
        BUDGET.spend(50 + 15 * len(text))
        self.second = CONTEXT.version == 2  # Whether the text is in the second grammar.
        found = list((SECOND_TOKEN if self.second else TOKEN).finditer(text))
        self.tokens = [*[match[0] for match in found], ""]
        self.before_space = [text[match.end() : match.end() + 1].isspace() for match in found]
        require(max(map(len, self.tokens)) <= 255, "syntax", "a name or numeral has more than 255 characters")
        self.at = 0
        self.nesting = 0
        self.in_expression = False
        self.scope = scope  # Declarations go into it.
        self.mentioned: set[str] = set()
        self.declared: list[str] = []  # The variables, in the order of their numbers.
        self.current: Terms | None = None  # The coordinates, while P, N and grundy may stand bare.
        self.has_bare_outcome = False
        self.unused: list[Tree] = []  # Arguments that their `let` drops.
        self.tells_conditions = True  # False while it is not known which recursive functions give conditions.

    def check(self, condition: object, message: str) -> None:
        if not condition:
            near = " ".join(self.tokens[max(self.at - 6, 0) : self.at + 2])
            raise Rejected("syntax", f"{message}, near `{near.strip()[-80:]}`")

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def take(self) -> str:
        self.check(self.peek(), "the text ends too soon")
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def expect(self, token: str) -> None:
        self.check(self.accept(token), f"expected `{token}`")

    def whole(self, part: Callable[[Parser], T]) -> T:
        result = part(self)
        self.check(not self.peek(), "expected the end of the text")
        return result

    def separated(self, part: Callable[[], T], separator: str = ",") -> tuple[T, ...]:
        items = [part()]
        while self.accept(separator):
            items.append(part())
        return tuple(items)

    def few(self, part: Callable[[], T], separator: str = ",") -> tuple[T, ...]:
        items = self.separated(part, separator)
        require(len(items) <= MAX_LIST, "size-limit", "a list has more than {} members", MAX_LIST)
        return items

    def nested(self, part: Callable[[], T]) -> T:
        self.nesting += 1
        require(self.nesting <= MAX_NESTING, "size-limit", "a text is nested more than {} deep", MAX_NESTING)
        result = part()
        self.nesting -= 1
        return result

    def word(self) -> str:
        self.check(WORD.fullmatch(self.peek()), "expected a name")
        return self.take()

    def new_name(self) -> str:
        name = self.word()
        self.check(name not in KEYWORDS and name not in self.scope, "this name is taken")
        return name

    def bind(self, name: str) -> str:
        self.scope[name] = Meaning(var(fresh(name)))
        self.declared.append(self.scope[name].tree.name)
        return self.declared[-1]

    def unbind(self, names: Iterable[str]) -> None:
        for name in names:
            del self.scope[name.partition("#")[0]]

    def as_term(self, tree: Tree) -> Tree:
        self.check(not tree.is_condition or not self.tells_conditions, "expected a term, found a condition")
        return tree

    def as_condition(self, tree: Tree) -> Tree:
        self.check(tree.is_condition or not self.tells_conditions, "expected a condition, found a term")
        return tree

    def term(self) -> Tree:
        return self.as_term(self.expression())

    def condition(self) -> Tree:
        return self.as_condition(self.expression())

    def terms(self) -> Terms:
        self.expect("(")
        terms = () if self.peek() == ")" else self.nested(lambda: self.separated(self.term))
        self.expect(")")
        return terms

    def set_of_terms(self) -> Terms:
        self.expect("{")
        terms = self.separated(self.term)
        self.expect("}")
        return terms

    def range(self) -> Tree:
        """Reads a range and brings its variable into scope."""
        if self.peek(1) == "in":
            name = self.new_name()
            self.expect("in")
            if self.second and self.peek() != "{":
                return node("entries", self.as_term(self.indexed()), name=self.bind(name))
            return node("among", *self.set_of_terms(), name=self.bind(name))
        if self.second and self.peek(1) in (",", ":", ">=", ">"):
            name, low = self.new_name(), const(0)
            if self.accept(">="):
                low = self.as_term(self.bitwise())
            elif self.accept(">"):
                low = self.binary("+", self.bitwise(), const(1))
            return node("from", low, name=self.bind(name))
        low, first, name = self.as_term(self.bitwise()), self.take(), self.new_name()
        second, high = self.take(), self.as_term(self.bitwise())
        self.check({first, second} <= {"<", "<="}, "a range is written with `<` and `<=`")
        low = node("+", low, const(1)) if first == "<" else low
        high = node("-", high, const(1)) if second == "<" else high
        return node("between", low, high, name=self.bind(name), value=STRICT if "<" in (first, second) else 0)

    def opens(self) -> bool:
        """Whether a form of the loosest level starts here."""
        word, following = self.peek(), self.peek(1)
        if self.second and word in ("sum", "xor", "min", "max"):
            return following != "(" or self.before_space[self.at]
        if self.second and word == "least":
            if following in ("(", "["):
                return self.before_space[self.at]
            starts_term = following in ("sum", "min", "max", "P", "N", "grundy", *FUNCTIONS)
            return starts_term or following.isdigit() or (bool(WORD.fullmatch(following)) and following not in KEYWORDS)
        return word in ("if", "exists", "all", "count", "sum")

    def expression(self) -> Tree:
        outermost, self.in_expression = not self.in_expression, True
        tree = self.equivalence()
        self.in_expression = not outermost
        if outermost:
            BUDGET.write_out(tree.size)
        return tree

    def equivalence(self) -> Tree:
        if self.opens():
            return self.nested(self.conditional if self.peek() == "if" else self.quantifier)
        left = self.implication()
        if not self.accept("iff"):
            return left
        right = self.expression() if self.opens() else self.implication()
        self.check(self.peek() != "iff", "`iff` does not chain")
        return node("iff", self.as_condition(left), self.as_condition(right))

    def conditional(self) -> Tree:
        self.expect("if")
        test = self.condition()
        self.expect("then")
        then = self.expression()
        self.expect("else")
        return node("if", test, then, self.condition() if then.is_condition else self.term())

    def quantifier(self) -> Tree:
        word, ranges = self.take(), self.few(self.range)
        self.expect(":")
        body = self.term() if word in ("sum", "xor", "min", "max") else self.condition()
        self.unbind(over.name for over in ranges)
        self.check(word != "least" or len(ranges) == 1, "`least` takes one range")
        if word in ("xor", "min", "max"):
            return node(word + " of", quantify("join", ranges, node("list", body), OVER_RANGES), value=OVER_RANGES)
        if word == "count":
            return quantify("sum", ranges, indicator(body), COUNTS)
        return ALL(ranges, body) if word == "all" else quantify(word, ranges, body)

    def implication(self) -> Tree:
        left = self.joined("or", lambda: self.joined("and", self.negation))
        if not self.accept("implies"):
            return left
        right = self.nested(self.expression if self.opens() else self.implication)
        return implies(self.as_condition(left), self.as_condition(right))

    def joined(self, op: str, part: Callable[[], Tree]) -> Tree:
        parts = self.separated(part, op)
        return parts[0] if len(parts) == 1 else node(op, *map(self.as_condition, parts))

    def negation(self) -> Tree:
        return NOT(self.as_condition(self.nested(self.negation))) if self.accept("not") else self.comparison()

    def comparison(self) -> Tree:
        left = self.bitwise()
        if self.accept("in"):
            return node("or", *[node("=", self.as_term(left), member) for member in self.nested(self.set_of_terms)])
        signs: set[str] = set()
        links = []
        while self.peek() in COMPARISONS:
            sign, right = self.take(), self.as_term(self.bitwise())
            links.append(COMPARISONS[sign](self.as_term(left), right))
            signs, left = signs | set(sign), right
        if len(links) <= 1:
            return links[0] if links else left
        self.check("!" not in signs and not ("<" in signs and ">" in signs), "a chain has no `!=` and runs one way")
        return node("and", *links)

    def binary(self, op: str, left: Tree, right: Tree) -> Tree:
        return node(op, self.as_term(left), self.as_term(right))

    def bitwise(self) -> Tree:
        tree = self.unary()
        op = self.peek()
        if op not in ("xor", "&", "|"):
            tree = self.addition(tree)
        else:
            while self.accept(op):
                tree = self.binary(op, tree, self.unary())
        mixed = self.peek() in ("xor", "&", "|", "+", "-", "*", "div", "mod")
        self.check(not mixed, "a bitwise operator beside another operator needs parentheses")
        return tree

    def addition(self, first: Tree) -> Tree:
        tree, is_mod = self.product(first)
        while self.peek() in ("+", "-"):
            op, (right, right_is_mod) = self.take(), self.product(self.unary())
            self.check(not is_mod and not right_is_mod, "a `mod` beside `+` or `-` needs parentheses")
            tree = self.binary(op, tree, right)
        return tree

    def product(self, tree: Tree) -> tuple[Tree, bool]:
        """Also tells whether the product ends with a `mod`."""
        op = "*"
        while self.peek() in ("*", "div", "mod"):
            self.check(op == "*", "what follows a `div` or `mod` needs parentheses")
            op = self.take()
            tree = self.binary(op, tree, self.unary())
        return tree, op == "mod"

    def unary(self) -> Tree:
        return self.binary("-", const(0), self.nested(self.unary)) if self.accept("-") else self.indexed()

    def indexed(self) -> Tree:
        tree = self.primary()
        while self.second and self.accept("["):
            self.as_term(tree)
            changes = [self.nested(self.term)]
            while self.accept(":=" if len(changes) % 2 else ","):
                changes.append(self.nested(self.term))
            self.check(len(changes) == 1 or len(changes) % 2 == 0, "expected `:=`")
            self.expect("]")
            tree = node("index" if len(changes) == 1 else "replace", tree, *changes)
        return tree

    def gathered(self, closing: str) -> Tree:
        """Reads the inside of `[...]` or `mex {...}` as a list. Terms before a `for` use its ranges, so are read last."""
        start, depth = self.at, 0
        while depth or self.peek() not in ("for", closing):
            BUDGET.spend(2)
            depth += BRACKETS.get(self.take(), 0)
        if self.take() == closing:
            self.at = start
            terms = () if closing == "]" == self.peek() else self.separated(self.term)
            self.expect(closing)
            return node("list", *terms)
        ranges = self.few(self.range) if closing == "}" else (self.range(),)
        where = self.condition() if closing == "}" and self.accept("where") else TRUE
        self.expect(closing)
        end, self.at = self.at, start
        terms = self.separated(self.term) if closing == "}" else (self.term(),)
        self.expect("for")
        self.at = end
        self.unbind(over.name for over in ranges)
        if closing == "]":
            return quantify("join", ranges, node("list", *terms))
        return quantify("join", ranges, node("if", where, node("list", *terms), node("list")), OVER_RANGES)

    def second_primary(self) -> Tree | None:
        """Reads a form of the tightest level that only the second grammar has, if one starts here."""
        self.check(not self.opens(), "this form needs parentheses")
        word = self.peek()
        if self.accept("["):
            return self.nested(lambda: self.gathered("]"))
        if word == "mex" and self.peek(1) == "{":
            self.at += 2
            return node("mex of", self.nested(lambda: self.gathered("}")))
        if word in ("sum", "xor"):
            return node(self.take() + " of", *self.arguments(1))
        if word in self.scope:
            return None
        if self.peek(1) == "[" and self.peek(2).isdigit() and self.peek(3) == "]":
            coordinate = f"{word}[{numeral(self.peek(2))}]"
            if coordinate in self.scope:
                self.at += 4
                return self.scope[coordinate].tree
        if word in SECOND_FUNCTIONS:
            return node(self.take(), *self.arguments(SECOND_FUNCTIONS[word]))
        return TRUE if self.accept("true") else FALSE if self.accept("false") else None

    def primary(self) -> Tree:
        new = self.second_primary() if self.second else None
        if new is not None:
            return new
        token = self.take()
        if token == "(":
            tree = self.nested(self.expression)
            self.expect(")")
            return tree
        if token.isdigit():
            self.check(numeral(token) < WIDE, "a numeral is below 2^127")
            return const(numeral(token))
        if token in ("P", "N", "grundy"):
            return self.outcome(token)
        if token in ("min", "max"):
            terms = self.terms()
            if self.second and len(terms) == 1:
                return node(token + " of", *terms)
            self.check(len(terms) >= 2, f"`{token}` takes at least two terms")
            return reduce(lambda a, b: node(token, a, b), terms)
        if token in FUNCTIONS:
            terms = self.arguments(FUNCTIONS[token])
            return node("max", terms[0], node("-", const(0), terms[0])) if token == "abs" else node(token, *terms)
        self.check(token in self.scope, "expected a term or a known name")
        self.mentioned.add(token)
        body, arguments = self.scope[token]
        given = self.arguments(len(arguments)) if arguments else ()
        if self.second and given:
            self.unused += [term for name, term in zip(arguments, given) if name not in body.free]
        tree = put(body, arguments, given) if arguments else body
        if body.op != "var" or arguments:
            BUDGET.write_out(tree.size)
        return tree

    def arguments(self, number: int) -> Terms:
        terms = self.terms()
        self.check(len(terms) == number, f"expected a tuple of length {number}")
        return terms

    def outcome(self, word: str) -> Tree:
        if self.second and self.peek() == "(":
            at = self.terms()  # It may be in a `let`, so Kinds tests its place and its arguments.
        else:
            self.check(self.current, "P, N and grundy appear only in the body of a claim")
            self.has_bare_outcome |= self.peek() != "("
            current = self.current or ()
            at = self.arguments(len(current)) if self.peek() == "(" else current
        return NOT(node("P", *at)) if word == "N" else node(word, *at)

    def abbreviation(self) -> str:
        """Reads a `let` after its keyword, and declares it."""
        name, arguments = self.new_name(), tuple[str, ...]()
        if self.accept("("):
            arguments = self.few(lambda: self.bind(self.new_name()))
            self.expect(")")
        self.expect("=")
        body = self.expression()
        self.unbind(arguments)
        self.scope[name] = Meaning(body, arguments)
        return name


def bring_in(text: str, scope: Scope) -> str:
    """Declares a new name in the scope, and returns its variable."""
    require(WORD.fullmatch(text), "syntax", "`{}` is not a name", text[:60])
    parser = Parser(text, scope)
    return parser.bind(parser.new_name())
