"""Checks that lists, P and ranges with no bound stand only where they may, once `let`s are written out."""

from __future__ import annotations

from .limits import BUDGET, require
from .trees import COUNTS, FOLDS, LISTS, QUANTIFIERS, STRICT, Shape, Terms, Tree


class Kinds:
    def __init__(self, shape: Shape = ()) -> None:
        self.shape = shape
        self.in_body = False
        self.of_variables: dict[str, bool] = {}  # Whether the variable of a range stands for a list.

    def numbers(self, *trees: Tree) -> None:
        for tree in trees:
            require(not self.is_list(tree), "syntax", "a list stands where a number is wanted")

    def lists(self, tree: Tree) -> None:
        require(self.is_list(tree), "syntax", "a number stands where a list is wanted")

    def position(self, terms: Terms) -> None:
        require(len(terms) == len(self.shape), "syntax", "expected a tuple of length {}", len(self.shape))
        for term, length in zip(terms, self.shape):
            if length is None:
                self.numbers(term)
            else:
                self.lists(term)

    def bind(self, over: Tree, form: str) -> None:
        """Checks a range of this form."""
        self.of_variables[over.name] = False
        if over.op == "from":
            allowed = form == "least" or (form == "exists" and self.in_body)
            require(
                allowed, "syntax", "a range with no bound stands only in `least`, or in `exists` or `all` in a claim"
            )
        if over.op == "entries":
            self.lists(over.args[0])
        elif over.op != "between":
            self.numbers(*over.args)
        elif True in [self.is_list(end) for end in over.args]:
            require(over.value != STRICT, "syntax", "a range between lists is written with `<=`")
            require(form in ("move", "exists", "count"), "syntax", "a range between lists cannot stand here")
            self.of_variables[over.name] = True

    def is_list(self, tree: Tree) -> bool:
        """Checks a tree, and tells its kind."""
        BUDGET.spend(10)
        op, args = tree.op, tree.args
        if op == "var":
            return self.of_variables.get(tree.name, False)
        if op in QUANTIFIERS:
            self.bind(args[0], "count" if tree.value == COUNTS else op)
            if op == "join":
                self.lists(args[1])
            else:
                self.numbers(args[1])
        elif op in ("if", "="):
            self.numbers(*args[:-2])
            a, b = map(self.is_list, args[-2:])
            require(a == b, "syntax", "a list stands beside a number")
            return op == "if" and a
        elif op in ("P", "grundy"):
            require(self.in_body, "syntax", "P, N and grundy appear only in the body of a claim")
            self.position(args)
        elif op in FOLDS or op in ("index", "replace", "sorted"):
            self.lists(args[0])
            self.numbers(*args[1:])
        else:
            self.numbers(*args)
        return op in LISTS
