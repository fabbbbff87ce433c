//! Terms and conditions, one function to a level, from the loosest to the tightest.

use super::parser::{MAX_NESTING, Meaning, Parser};
use super::{DECLARATIONS, Domain, Expr, FUNCTIONS, KEYWORDS, Kind, Op, Range, Span};
use crate::error::{Error, Result};

const MAX_EXPANDED: u64 = 2_000_000;
const LOOSEST: [&str; 5] = ["if", "exists", "all", "count", "sum"];
const RELATIONS: [&str; 6] = ["=", "!=", "<", "<=", ">", ">="];
const BITWISE: [(&str, Op); 3] = [("xor", Op::Xor), ("&", Op::BitAnd), ("|", Op::BitOr)];
const PRODUCTS: [(&str, Op); 3] = [("*", Op::Mul), ("div", Op::Div), ("mod", Op::Mod)];
const OPERATORS: [&[(&str, Op)]; 3] = [&BITWISE, &[("+", Op::Add), ("-", Op::Sub)], &PRODUCTS];

const IFF_CHAIN: &str =
    "`iff` does not chain: write `(a iff b) iff c` or `(a iff b) and (b iff c)`";
const MIXED_CHAIN: &str =
    "a chain has no `!=` and runs one way: write `a < b and b > c`, or the like";
const BESIDE_XOR: &str =
    "a bitwise operator needs parentheses beside another: `(x + 1) xor y` or `x + (1 xor y)`";
const BESIDE_MOD: &str =
    "`mod` needs parentheses beside `+` or `-`: `(x + y) mod 3` or `x + (y mod 3)`";
const AFTER_DIV: &str =
    "what follows `div` or `mod` needs parentheses: `(z div 2) * k` or `z div (2 * k)`";

/// Passes on an expression that is a condition, or a term, as wanted.
fn typed(expr: Expr, condition: bool) -> Result<Expr> {
    let message = match (condition, expr.is_condition()) {
        (true, false) => {
            "expected a condition, found a number; compare it with something, as in `... = 0`"
        }
        (false, true) => "expected a number, found a condition",
        _ => return Ok(expr),
    };
    Err(Error::new("syntax", message).pointing(expr.span()))
}

/// Why two readers could differ on an operator, given the bare ones to its left and to its right.
fn ambiguity(left: Option<Op>, op: Op, right: Option<Op>) -> Option<&'static str> {
    match op {
        Op::Add | Op::Sub => [left, right].contains(&Some(Op::Mod)).then_some(BESIDE_MOD),
        Op::Mul | Op::Div | Op::Mod => matches!(left, Some(Op::Div | Op::Mod)).then_some(AFTER_DIV),
        _ => (left.is_some_and(|left| left != op) || right.is_some()).then_some(BESIDE_XOR),
    }
}

impl Parser<'_> {
    pub fn term(&mut self) -> Result<Expr> {
        typed(self.expr()?, false)
    }

    pub fn condition(&mut self) -> Result<Expr> {
        typed(self.expr()?, true)
    }

    pub fn tuple(&mut self, length: usize) -> Result<Vec<Expr>> {
        let (first, terms) = (self.next, self.terms("(", ")")?);
        let wrong = || {
            self.since(first).error(format!(
                "expected {length} in parentheses, found {}",
                terms.len()
            ))
        };
        if terms.len() == length {
            Ok(terms)
        } else {
            Err(wrong())
        }
    }

    fn terms(&mut self, open: &str, close: &str) -> Result<Vec<Expr>> {
        self.expect(open)?;
        let terms = if self.peek() == ")" {
            vec![]
        } else {
            self.list(usize::MAX, Self::term)?
        };
        self.expect(close)?;
        Ok(terms)
    }

    /// Its variable stays in scope until the caller hides it.
    pub fn range(&mut self) -> Result<Range> {
        let (name, domain, terms);
        if self
            .tokens
            .get(self.next + 1)
            .is_some_and(|token| token.as_str() == "in")
        {
            name = self.word()?;
            self.expect("in")?;
            (domain, terms) = (Domain::Among, self.terms("{", "}")?);
        } else {
            let low = typed(self.nested(Self::bitwise)?, false)?;
            let low = if self.strict()? {
                Expr::op(Op::Add, [low, Expr::num(1)])
            } else {
                low
            };
            name = self.word()?;
            let (strict, high) = (self.strict()?, typed(self.nested(Self::bitwise)?, false)?);
            let high = if strict {
                Expr::op(Op::Sub, [high, Expr::num(1)])
            } else {
                high
            };
            (domain, terms) = (Domain::Between, vec![low, high]);
        }
        let var = self
            .scope
            .bind(name.as_str())
            .map_err(|error| error.pointing(Some(&name)))?;
        Ok(Range { var, domain, terms })
    }

    fn strict(&mut self) -> Result<bool> {
        let strict = self.eat("<");
        if strict || self.eat("<=") {
            Ok(strict)
        } else {
            Err(self.expected("`<` or `<=`, as in `0 <= u < x`"))
        }
    }

    /// An operation on operands that are all conditions or all terms.
    fn apply(
        &self,
        first: usize,
        op: Op,
        operands: impl IntoIterator<Item = Expr>,
    ) -> Result<Expr> {
        let logical = matches!(op, Op::Not | Op::And | Op::Or | Op::Iff);
        let operands = operands.into_iter().map(|operand| typed(operand, logical));
        self.node(first, Kind::Op(op, operands.collect::<Result<_>>()?))
    }

    fn nested(&mut self, level: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        self.within(self.nesting <= MAX_NESTING, "levels of nesting")?;
        self.nesting += 1;
        let expr = level(self)?;
        self.nesting -= 1;
        self.expand(if self.nesting == 0 { expr.size() } else { 0 })
            .map(|()| expr)
    }

    /// Counts operations as they are written out, since `let`, `abs` and `in` can make a short text a large tree.
    fn expand(&mut self, size: u64) -> Result<()> {
        self.scope.expanded += size;
        ensure!(
            self.scope.expanded <= MAX_EXPANDED,
            "size-limit",
            "the text expands past {MAX_EXPANDED} operations"
        );
        Ok(())
    }

    pub fn expr(&mut self) -> Result<Expr> {
        self.nested(Self::iff)
    }

    fn loosest(&mut self) -> Result<Expr> {
        let (first, keyword) = (self.next, self.word()?);
        if keyword.as_str() == "if" {
            let test = self.condition()?;
            self.expect("then")?;
            let yes = self.expr()?;
            self.expect("else")?;
            let no = typed(self.expr()?, yes.is_condition())?;
            return self.node(first, Kind::Op(Op::If, vec![test, yes, no]));
        }
        let ranges = self.list(MAX_NESTING, Self::range)?;
        self.expect(":")?;
        let body = typed(self.expr()?, keyword.as_str() != "sum")?;
        ranges
            .iter()
            .for_each(|range| self.scope.hide(&[range.var]));
        let span = self.since(first);
        let sum = |body| {
            ranges.iter().rfold(body, |body, r| {
                Expr::new(Kind::Sum(r.clone(), body), Some(span.clone()))
            })
        };
        let expr = match keyword.as_str() {
            "exists" => Expr::exists(&ranges, body),
            "all" => Expr::all(&ranges, body),
            "count" => sum(Expr::op(Op::If, [body, Expr::num(1), Expr::num(0)])),
            _ => sum(body),
        };
        self.node(first, expr.kind().clone())
    }

    fn iff(&mut self) -> Result<Expr> {
        let (first, left) = (self.next, self.implies()?);
        if !self.eat("iff") {
            return Ok(left);
        }
        let right = self.implies()?;
        self.token().refuse(self.peek() == "iff", IFF_CHAIN)?;
        self.apply(first, Op::Iff, [left, right])
    }

    fn implies(&mut self) -> Result<Expr> {
        if LOOSEST.contains(&self.peek()) {
            return self.loosest();
        }
        let (first, left) = (
            self.next,
            self.junction("or", Op::Or, |this| {
                this.junction("and", Op::And, Self::not)
            })?,
        );
        if !self.eat("implies") {
            return Ok(left);
        }
        let operands = [!typed(left, true)?, self.nested(Self::implies)?];
        self.apply(first, Op::Or, operands)
    }

    fn junction(
        &mut self,
        word: &str,
        op: Op,
        operand: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let (first, mut operands) = (self.next, vec![operand(self)?]);
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        if operands.len() == 1 {
            Ok(operands.remove(0))
        } else {
            self.apply(first, op, operands)
        }
    }

    fn not(&mut self) -> Result<Expr> {
        let first = self.next;
        if !self.eat("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::not)?;
        self.apply(first, Op::Not, [operand])
    }

    fn comparison(&mut self) -> Result<Expr> {
        let (first, mut left) = (self.next, self.bitwise()?);
        if self.eat("in") {
            let (left, members) = (typed(left, false)?, self.terms("{", "}")?);
            return self.apply(
                first,
                Op::Or,
                members.into_iter().map(|term| left.equals(&term)),
            );
        }
        let (mut links, mut rises, mut falls, mut differs) = (Vec::new(), false, false, false);
        while let Some(relation) = RELATIONS.into_iter().find(|relation| self.eat(relation)) {
            rises |= relation.starts_with('<');
            falls |= relation.starts_with('>');
            differs |= relation == "!=";
            self.tokens[self.next - 1].refuse(
                !links.is_empty() && (differs || rises && falls),
                MIXED_CHAIN,
            )?;
            let right = self.bitwise()?;
            let op = if matches!(relation, "=" | "!=") {
                Op::Eq
            } else {
                Op::Le
            };
            let swapped = matches!(relation, "<" | ">=");
            let link = self.apply(
                first,
                op,
                if swapped {
                    [right.clone(), left]
                } else {
                    [left, right.clone()]
                },
            )?;
            links.push(if matches!(relation, "!=" | "<" | ">") {
                self.apply(first, Op::Not, [link])?
            } else {
                link
            });
            left = right;
        }
        if links.len() > 1 {
            self.apply(first, Op::And, links)
        } else {
            Ok(links.pop().unwrap_or(left))
        }
    }

    /// A term of level 8 or tighter.
    fn bitwise(&mut self) -> Result<Expr> {
        Ok(self.chain(&OPERATORS)?.0)
    }

    /// Operands of the later levels, joined by operators of the first. It also gives the last operator, if one stands
    /// outside all parentheses.
    fn chain(&mut self, levels: &[&[(&str, Op)]]) -> Result<(Expr, Option<Op>)> {
        let Some((level, tighter)) = levels.split_first() else {
            return Ok((self.primary()?, None));
        };
        let (first, (mut left, mut last)) = (self.next, self.chain(tighter)?);
        while let Some(&(_, op)) = level.iter().find(|(text, _)| self.eat(text)) {
            let (right, inner) = self.chain(tighter)?;
            ambiguity(last, op, inner).map_or(Ok(()), |hint| Err(self.since(first).error(hint)))?;
            (left, last) = (self.apply(first, op, [left, right])?, Some(op));
        }
        Ok((left, last))
    }

    fn primary(&mut self) -> Result<Expr> {
        let (first, token) = (self.next, self.token().clone());
        let text = token.as_str();
        if self.eat("-") {
            let operands = [Expr::num(0), self.nested(Self::primary)?];
            self.apply(first, Op::Sub, operands)
        } else if self.eat("(") {
            let inner = self.expr()?;
            self.expect(")").map(|()| inner)
        } else if text.starts_with(|c: char| c.is_ascii_digit()) {
            self.next += 1;
            let value = text
                .parse()
                .map_err(|_| token.error("a numeral is a whole number below 2^127"))?;
            self.node(first, Kind::Num(value))
        } else if ["P", "N", "grundy"].contains(&text) {
            self.outcome()
        } else if FUNCTIONS.contains(&text) {
            self.function()
        } else if LOOSEST.contains(&text) {
            Err(token.error(format!(
                "put this `{text} ...` in parentheses, to show where it ends"
            )))
        } else if token.is_word() && !KEYWORDS.contains(&text) && !DECLARATIONS.contains(&text) {
            self.next += 1;
            self.name(first, &token)
        } else {
            Err(self.expected("a term"))
        }
    }

    fn outcome(&mut self) -> Result<Expr> {
        let (first, word) = (self.next, self.word()?);
        let Some(current) = self.current.clone() else {
            return Err(word.error(format!(
                "`{}` may appear only in the body of a claim",
                word.as_str()
            )));
        };
        let position = if self.peek() == "(" {
            self.tuple(current.len())?
        } else {
            current
        };
        let value = self.apply(
            first,
            if word.as_str() == "grundy" {
                Op::Grundy
            } else {
                Op::P
            },
            position,
        )?;
        if word.as_str() == "N" {
            self.apply(first, Op::Not, [value])
        } else {
            Ok(value)
        }
    }

    fn function(&mut self) -> Result<Expr> {
        let (first, name, args, zero) =
            (self.next, self.word()?, self.terms("(", ")")?, Expr::num(0));
        let op = match (name.as_str(), &args[..]) {
            ("abs", [a]) => {
                return self.apply(
                    first,
                    Op::Max,
                    [a.clone(), Expr::op(Op::Sub, [zero, a.clone()])],
                );
            }
            ("min" | "max", [a, rest @ ..]) if !rest.is_empty() => {
                let op = if name.as_str() == "min" {
                    Op::Min
                } else {
                    Op::Max
                };
                return rest
                    .iter()
                    .try_fold(a.clone(), |a, b| self.apply(first, op, [a, b.clone()]));
            }
            ("gcd", [_, _]) => Op::Gcd,
            ("pow", [_, _]) => Op::Pow,
            ("isqrt", [_]) => Op::Isqrt,
            ("popcount", [_]) => Op::Popcount,
            ("bit_length", [_]) => Op::BitLength,
            ("odd_part", [_]) => Op::OddPart,
            ("floor_phi", [_]) => Op::FloorPhi,
            (name, _) => {
                return Err(self
                    .since(first)
                    .error(format!("wrong number of arguments for `{name}`")));
            }
        };
        self.apply(first, op, args)
    }

    fn name(&mut self, first: usize, name: &Span) -> Result<Expr> {
        self.scope.unused.remove(name.as_str());
        match self.scope.meanings.get(name.as_str()).cloned() {
            Some(Meaning::Var(var)) => self.node(first, Kind::Var(var)),
            Some(Meaning::Given(op, arity)) => self
                .tuple(arity)
                .and_then(|args| self.apply(first, op, args)),
            Some(Meaning::Let(vars, body)) => {
                let args = if vars.is_empty() {
                    vec![]
                } else {
                    self.tuple(vars.len())?
                };
                self.expand(body.size())?;
                self.node(first, body.substitute(&vars, &args).kind().clone())
            }
            None => Err(name.error(format!("unknown name `{}`", name.as_str()))),
        }
    }
}
