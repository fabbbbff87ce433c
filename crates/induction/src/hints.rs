//! The text of a `proof`: abbreviations, and lemmas with advice on how to prove them.
//!
//! ```text
//! lemma NAME(a, b) [over integers] [for C]: [exists v, w:] C [by induction on a, b] [using L, L(T, T)] [try T, T]
//! ```

use mexcert_solve::expr::mentions;
use mexcheck::Error;
use mexcheck::induction::{Lemma, Schema};
use mexcheck::language::{Expr, Scope, Span, Var, tokens};

/// How to prove a goal.
#[derive(Clone, Default)]
pub struct Guide {
    pub induction: Vec<Var>,
    /// The variables that the lemma says to exist. In `tries` they stand for those of the induction's hypothesis.
    pub witnesses: Vec<Var>,
    pub tries: Vec<Expr>,
    /// Instances to add, of another lemma or of this one.
    pub instances: Vec<(Option<String>, Vec<Expr>)>,
    /// Whether the variables may be negative.
    pub signed: bool,
}

pub struct Hint {
    /// With no steps until it is proved.
    pub lemma: Lemma,
    pub schema: Schema,
    pub guide: Guide,
}

pub enum Item {
    Let(String),
    Lemma(Box<Hint>),
}

/// What a lemma about the parameters may assume.
pub struct Setting<'s> {
    pub params: &'s [Var],
    pub conditions: &'s [String],
    /// The number of variables of each axiom and earlier lemma.
    pub arity: &'s dyn Fn(&str) -> Option<usize>,
}

/// Splits the text before each `let` and `lemma`. Each part ends with the token that follows it.
pub fn items(text: &str) -> Result<Vec<Vec<Span>>, Error> {
    let tokens = tokens(text)?;
    let is_start =
        |&index: &usize| index == 0 || ["let", "lemma", ""].contains(&tokens[index].as_str());
    let starts: Vec<usize> = (0..tokens.len()).filter(is_start).collect();
    Ok(starts
        .windows(2)
        .map(|pair| tokens[pair[0]..=pair[1]].to_vec())
        .collect())
}

/// Reads one of the parts that `items` gives.
pub fn read(tokens: &[Span], scope: &mut Scope, setting: &Setting) -> Result<Item, Error> {
    let mut cursor = Cursor { tokens, next: 0 };
    if cursor.eat("let") {
        let text = cursor.until(&[]);
        return within(&text, |text| scope.abbreviate(text))
            .map(|()| Item::Let(text.as_str().into()));
    }
    cursor.expect("lemma")?;
    cursor
        .lemma(scope, setting)
        .map(|hint| Item::Lemma(hint.into()))
}

/// Parses a piece of the text, and moves the place of any error into the whole.
fn within<T>(piece: &Span, parse: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
    parse(piece.as_str()).map_err(|error| {
        let inner = error.span().filter(|span| *span.text == *piece.as_str());
        let moved = inner.map(|span| Span {
            start: piece.start + span.start,
            end: piece.start + span.end,
            ..piece.clone()
        });
        moved.as_ref().unwrap_or(piece).error(error.message())
    })
}

/// The pieces of a lemma's statement as it was typed.
struct Typed<'t> {
    name: &'t Span,
    vars: &'t [Var],
    premise: Option<Span>,
    body: Span,
}

impl Typed<'_> {
    /// The lemma as the checker takes it: with the conditions as premises, and saying which variables are natural.
    fn lemma(&self, guide: &Guide, conditions: &[String], scope: &Scope) -> Lemma {
        let names = |vars: &[Var]| {
            vars.iter()
                .map(|&var| scope.names[var].clone())
                .collect::<Vec<_>>()
        };
        let naturals = |vars: &[Var]| {
            names(vars)
                .into_iter()
                .filter(|_| !guide.signed)
                .map(|name| format!("{name} >= 0"))
        };
        let mut premises = conditions.to_vec();
        premises.extend(
            naturals(self.vars).chain(self.premise.iter().map(|text| conjunct(text.as_str()))),
        );
        let conclusion = naturals(&guide.witnesses)
            .chain([conjunct(self.body.as_str())])
            .collect::<Vec<_>>()
            .join(" and ");
        let statement = if premises.is_empty() {
            conclusion
        } else {
            format!("{} implies {conclusion}", premises.join(" and "))
        };
        let size = |name: String| {
            if guide.signed {
                format!("abs({name})")
            } else {
                name
            }
        };
        let sizes: Vec<String> = names(&guide.induction).into_iter().map(size).collect();
        let measure = (!sizes.is_empty()).then(|| sizes.join(" + "));
        Lemma {
            name: self.name.as_str().into(),
            all: names(self.vars),
            exists: names(&guide.witnesses),
            statement,
            measure,
            steps: vec![],
        }
    }
}

struct Cursor<'c> {
    tokens: &'c [Span],
    next: usize,
}

impl Cursor<'_> {
    fn peek(&self, ahead: usize) -> &str {
        if self.next + ahead + 1 < self.tokens.len() {
            self.tokens[self.next + ahead].as_str()
        } else {
            ""
        }
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0) == text;
        self.next += usize::from(found);
        found
    }

    fn expected(&self, what: &str) -> Error {
        match self.peek(0) {
            "" => self.tokens[self.next - 1].error(format!("expected {what} after this")),
            found => self.tokens[self.next].error(format!("expected {what}, found `{found}`")),
        }
    }

    fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    fn name(&mut self) -> Result<Span, Error> {
        if self.peek(0).is_empty() || !self.tokens[self.next].is_word() {
            return Err(self.expected("a name"));
        }
        self.next += 1;
        Ok(self.tokens[self.next - 1].clone())
    }

    fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The text up to one of these tokens outside all brackets.
    fn until(&mut self, stops: &[&str]) -> Span {
        let (first, mut depth) = (&self.tokens[self.next], 0);
        while !self.peek(0).is_empty() && (depth > 0 || !stops.contains(&self.peek(0))) {
            depth += i32::from(["(", "{"].contains(&self.peek(0)))
                - i32::from([")", "}"].contains(&self.peek(0)));
            self.next += 1;
        }
        Span {
            end: self.tokens[self.next - 1].end.max(first.start),
            ..first.clone()
        }
    }

    fn terms(&mut self, scope: &mut Scope) -> Result<Vec<Expr>, Error> {
        self.list(|this| within(&this.until(&[",", ")"]), |text| scope.term(text)))
    }

    fn new_vars(&mut self, scope: &mut Scope) -> Result<Vec<Var>, Error> {
        self.list(|this| within(&this.name()?, |name| scope.bind(name)))
    }

    fn lemma(&mut self, scope: &mut Scope, setting: &Setting) -> Result<Hint, Error> {
        let name = self.name()?;
        if (setting.arity)(name.as_str()).is_some() {
            return Err(name.error(format!(
                "there is already a lemma or axiom `{}`",
                name.as_str()
            )));
        }
        let (mut vars, mut guide) = (Vec::new(), Guide::default());
        if self.eat("(") {
            vars = self.new_vars(scope)?;
            self.expect(")")?;
        }
        guide.signed = self.eat("over") && self.expect("integers").map(|()| true)?;
        let premise = self.eat("for").then(|| self.until(&[":"]));
        let mut parsed = premise
            .iter()
            .map(|text| within(text, |text| scope.condition(text)))
            .collect::<Result<Vec<_>, _>>()?;
        self.expect(":")?;
        if [",", ":"].contains(&self.peek(2)) && self.eat("exists") {
            guide.witnesses = self.new_vars(scope)?;
            self.expect(":")?;
        }
        let body = self.until(&["by", "using", "try"]);
        parsed.push(within(&body, |text| scope.condition(text))?);
        scope.hide(&guide.witnesses);
        self.advice(scope, setting, (&name, &vars), &mut guide)?;
        scope.hide(&[&vars[..], &guide.witnesses].concat());

        let about_params = setting
            .params
            .iter()
            .any(|&param| parsed.iter().any(|expr| mentions(expr, param)));
        let conditions = if about_params {
            setting.conditions
        } else {
            &[]
        };
        let lemma = Typed {
            name: &name,
            vars: &vars,
            premise,
            body,
        }
        .lemma(&guide, conditions, scope);

        // The checker's reading numbers the variables afresh.
        let schema = Schema::read(scope, &lemma).map_err(|error| name.error(error.message()))?;
        let terms = Expr::vars(&schema.vars);
        let advised = guide
            .instances
            .iter_mut()
            .flat_map(|(_, args)| args)
            .chain(&mut guide.tries);
        advised.for_each(|term| *term = term.substitute(&vars, &terms));
        let renumbered = vars
            .iter()
            .zip(&schema.vars)
            .filter(|(old, _)| guide.induction.contains(old));
        guide.induction = renumbered.map(|(_, &new)| new).collect();
        Ok(Hint {
            lemma,
            schema,
            guide,
        })
    }

    fn advice(
        &mut self,
        scope: &mut Scope,
        setting: &Setting,
        (own, vars): (&Span, &[Var]),
        guide: &mut Guide,
    ) -> Result<(), Error> {
        if self.eat("by") {
            self.expect("induction").and_then(|()| self.expect("on"))?;
            guide.induction = self.list(|this| {
                let name = this.name()?;
                let var = vars
                    .iter()
                    .copied()
                    .find(|&var| scope.names[var] == name.as_str());
                var.ok_or_else(|| {
                    name.error(format!("`{}` is no variable of this lemma", name.as_str()))
                })
            })?;
        }
        let has_induction = !guide.induction.is_empty();
        let instance = |this: &mut Self| {
            let name = this.name()?;
            let is_own = name.as_str() == own.as_str() && has_induction;
            let Some(arity) = (setting.arity)(name.as_str()).or(is_own.then_some(vars.len()))
            else {
                return Err(name.error(format!("`{}` is no earlier lemma", name.as_str())));
            };
            if !this.eat("(") {
                return Ok(None);
            }
            let args = this
                .terms(scope)
                .and_then(|args| this.expect(")").map(|()| args))?;
            if args.len() != arity {
                return Err(name.error(format!(
                    "`{}` takes {arity} in parentheses, not {}",
                    name.as_str(),
                    args.len()
                )));
            }
            Ok(Some(((!is_own).then(|| name.as_str().into()), args)))
        };
        if self.eat("using") {
            guide.instances = self.list(instance)?.into_iter().flatten().collect();
        }
        if self.eat("try") {
            scope.show(&guide.witnesses)?;
            guide.tries = self.terms(scope)?;
        }
        if self.peek(0).is_empty() {
            Ok(())
        } else {
            Err(self.expected("`by induction on`, `using` or `try`, in this order"))
        }
    }
}

/// The condition, fit to stand beside an `and`.
pub fn conjunct(text: &str) -> String {
    let looser = ["or", "implies", "iff", "if", "exists", "all"];
    let is_loose = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .any(|word| looser.contains(&word));
    if is_loose {
        format!("({text})")
    } else {
        text.into()
    }
}
