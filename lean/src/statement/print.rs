//! Terms and formulas as Lean text.
//!
//! The text has to unfold to just what the library says that the tree denotes, so the two are kept in step.

use super::groups::Group;
use super::lets::Abbreviation;
use super::names::identifier;
use crate::syntax::{
    Connective, Fold, Formula, MEMBER, Operation, Part, Predicate, Quantifier, Range, RangeKind,
    Relation, Term,
};
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Recursive, Var};
use std::collections::BTreeSet;

/// How tightly a text holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Binder,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Bitwise,
    Sum,
    Product,
    Call,
    Atom,
}

#[derive(Clone)]
pub struct Text {
    text: String,
    level: Level,
    /// Lean would take a term of numerals alone for a natural number, unless this says that it sees an integer in it.
    is_typed: bool,
    /// It is a variable for a list.
    is_list: bool,
}

impl Text {
    pub fn new(text: String, level: Level) -> Text {
        Text {
            text,
            level,
            is_typed: true,
            is_list: false,
        }
    }

    /// That of a variable.
    pub fn type_name(&self) -> &'static str {
        if self.is_list { "List Int" } else { "Int" }
    }

    /// The text for a place that needs this level.
    pub fn at(&self, level: Level) -> String {
        if self.level < level {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    /// The same as a term whose type is plain.
    pub fn typed(self) -> Text {
        if self.is_typed {
            self
        } else {
            Text::new(format!("({} : Int)", self.text), Level::Atom)
        }
    }

    fn typed_if(mut self, is_typed: bool) -> Text {
        self.is_typed = is_typed;
        self
    }

    /// The connectives group to the right.
    pub fn connect(&self, connective: Connective, other: &Text) -> Text {
        let (sign, level, left, right) = match connective {
            Connective::And => ("∧", Level::And, Level::Not, Level::And),
            Connective::Or => ("∨", Level::Or, Level::And, Level::Or),
            Connective::Implies => ("→", Level::Implies, Level::Or, Level::Implies),
            Connective::Iff => ("↔", Level::Iff, Level::Or, Level::Or),
        };
        Text::new(
            format!("{} {sign} {}", self.at(left), other.at(right)),
            level,
        )
    }

    pub fn negated(&self) -> Text {
        Text::new(format!("¬ {}", self.at(Level::Call)), Level::Not)
    }

    pub fn compare(&self, relation: Relation, other: &Text) -> Text {
        let sign = match relation {
            Relation::AtMost => "≤",
            Relation::Less => "<",
            Relation::Equal => "=",
            Relation::Unequal => "≠",
        };
        let left = if other.is_typed {
            self.clone()
        } else {
            self.clone().typed()
        };
        let text = format!(
            "{} {sign} {}",
            left.at(Level::Bitwise),
            other.at(Level::Bitwise)
        );
        Text::new(text, Level::Comparison)
    }

    pub fn call(function: &str, arguments: &[Text]) -> Text {
        if arguments.is_empty() {
            return Text::new(function.into(), Level::Atom);
        }
        let arguments: Vec<String> = arguments
            .iter()
            .map(|argument| argument.at(Level::Atom))
            .collect();
        Text::new(format!("{function} {}", arguments.join(" ")), Level::Call)
    }

    /// A position with one coordinate is that coordinate.
    pub fn tuple(entries: &[Text]) -> Text {
        match entries {
            [only] => only.clone(),
            _ => Text::new(format!("({})", separated(entries)), Level::Atom),
        }
    }

    pub fn list(entries: &[Text]) -> Text {
        Text::new(format!("[{}]", separated(entries)), Level::Atom)
    }
}

fn separated(entries: &[Text]) -> String {
    let entries: Vec<String> = entries
        .iter()
        .map(|entry| entry.at(Level::Binder))
        .collect();
    entries.join(", ")
}

pub struct Printer<'a> {
    scope: &'a Scope,
    params: &'a [Var],
    /// Those that may be called here, with their identifiers.
    pub lets: &'a [(Abbreviation, String)],
    /// The places of those that have been.
    pub called: BTreeSet<usize>,
    pub groups: &'a [Group],
    /// The places of the groups whose functions have been called.
    pub called_groups: BTreeSet<usize>,
    /// Within the body of a function, the identifiers of its group.
    pub siblings: &'a [String],
    /// The variables that stand for lists.
    pub lists: Vec<Var>,
    pub has_if: bool,
    pub has_pick: bool,
    /// What each variable in scope is printed as, with the innermost last.
    vars: Vec<(Var, Text)>,
}

impl<'a> Printer<'a> {
    pub fn new(
        scope: &'a Scope,
        params: &'a [Var],
        lets: &'a [(Abbreviation, String)],
        groups: &'a [Group],
    ) -> Printer<'a> {
        Printer {
            scope,
            params,
            lets,
            called: BTreeSet::new(),
            groups,
            called_groups: BTreeSet::new(),
            siblings: &[],
            lists: Vec::new(),
            has_if: false,
            has_pick: false,
            vars: Vec::new(),
        }
    }

    /// What is bound while `print` runs is forgotten afterwards.
    pub fn scoped<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.vars.len();
        let result = print(self);
        self.vars.truncate(outer);
        result
    }

    /// Brings the variable into scope under a name that hides no other.
    pub fn bind(&mut self, var: Var) -> Text {
        let written = if var == MEMBER {
            "v"
        } else {
            self.scope.name(var)
        };
        let mut name = Text::new(identifier(written, &self.in_use()), Level::Atom);
        name.is_list = self.lists.contains(&var);
        self.vars.push((var, name.clone()));
        name
    }

    fn in_use(&self) -> Vec<String> {
        let lets = self.lets.iter().map(|(_, name)| name.clone());
        let vars = self.vars.iter().map(|(_, text)| text.text.clone());
        let groups = self.groups.iter();
        let functions = groups.flat_map(|group| group.names.iter().chain([&group.recurrence]));
        vars.chain(lets).chain(functions.cloned()).collect()
    }

    pub fn bind_all(&mut self, vars: &[Var]) -> Vec<Text> {
        vars.iter().map(|var| self.bind(*var)).collect()
    }

    /// Lets the variables stand for the terms.
    pub fn put(&mut self, vars: &[Var], terms: &[Term]) {
        let texts = self.terms(terms);
        self.vars.extend(vars.iter().copied().zip(texts));
    }

    pub fn vars(&self, vars: &[Var]) -> Vec<Text> {
        vars.iter().map(|var| self.var(*var)).collect()
    }

    fn var(&self, var: Var) -> Text {
        let found = self.vars.iter().rev().find(|(other, _)| *other == var);
        found.map_or(Text::new("_".into(), Level::Atom), |(_, text)| text.clone())
    }

    /// A field of the game at the present parameters, applied to the arguments.
    pub fn of_game(&self, field: &str, arguments: &[Text]) -> Text {
        let game = Text::call("game", &self.vars(self.params));
        Text::call(&format!("{}.{field}", game.at(Level::Atom)), arguments)
    }

    pub fn part(&mut self, part: Part) -> Text {
        match part {
            Part::Term(term) => self.term(term),
            Part::Formula(formula) => self.formula(formula),
        }
    }

    fn as_call(&mut self, part: Part) -> Option<Text> {
        let lets = self.lets;
        for (place, (abbreviation, name)) in lets.iter().enumerate().rev() {
            if let Some(terms) = abbreviation.arguments_for(part) {
                self.called.insert(place);
                let mut arguments = self.vars(&abbreviation.params);
                arguments.extend(terms.into_iter().map(|term| self.term(term)));
                return Some(Text::call(name, &arguments));
            }
        }
        None
    }

    pub fn terms(&mut self, terms: &[Term]) -> Vec<Text> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    pub fn position(&mut self, terms: &[Term]) -> Text {
        Text::tuple(&self.terms(terms))
    }

    fn term(&mut self, term: &Term) -> Text {
        if let Some(call) = self.as_call(Part::Term(term)) {
            return call;
        }
        match term {
            Term::Number(value) => {
                let level = if *value < 0 { Level::Sum } else { Level::Atom };
                Text::new(value.to_string(), level).typed_if(false)
            }
            Term::Var(var) => self.var(*var),
            Term::Apply(operation, arguments) => self.operation(*operation, arguments),
            Term::If(test, yes, no) => {
                let branches = [self.term(yes).typed(), self.term(no)];
                self.if_else(test, branches)
            }
            Term::Fold(Fold::Code, range, body) => {
                let map = format!("{}.map", self.values(range).at(Level::Atom));
                Text::call(&map, &[self.function(range, Part::Term(body))])
            }
            Term::Fold(fold, range, body) => {
                let arguments = [self.values(range), self.function(range, Part::Term(body))];
                Text::call(&format!("{}Over", fold.name()), &arguments)
            }
            Term::Pick(pick, range, body) => {
                self.has_pick = true;
                Text::call(pick.name(), &[self.function(range, Part::Formula(body))])
            }
            Term::Recur(function, at) => Text::call(self.function_name(function), &self.terms(at)),
            Term::Sibling(index, at) => {
                let siblings = self.siblings;
                Text::call(&siblings[*index], &self.terms(at))
            }
            Term::Shaped(..) => Text::call("_", &[]),
            Term::Grundy(at) => {
                let at = self.position(at);
                self.of_game("grundy", &[at])
            }
        }
    }

    fn function_name(&mut self, function: &Recursive) -> &'a str {
        let groups = self.groups;
        let place = groups
            .iter()
            .position(|group| group.first == function.sibling(0));
        self.called_groups.extend(place);
        place.map_or("_", |place| &groups[place].names[function.group().1])
    }

    /// The body as a function of the range's variable.
    fn function(&mut self, range: &Range, body: Part) -> Text {
        self.scoped(|printer| {
            let name = printer.bind(range.var).text;
            let body = printer.part(body).text;
            Text::new(format!("fun {name} => {body}"), Level::Binder)
        })
    }

    fn operation(&mut self, operation: Operation, arguments: &[Term]) -> Text {
        let mut texts = self.terms(arguments);
        let is_typed = texts.iter().any(|text| text.is_typed);
        let (sign, level) = match operation {
            Operation::Binary(Binary::Add) => ("+", Level::Sum),
            Operation::Binary(Binary::Sub) => ("-", Level::Sum),
            Operation::Binary(Binary::Mul) => ("*", Level::Product),
            Operation::Binary(Binary::Div) => ("/", Level::Product),
            Operation::Binary(Binary::Mod) => ("%", Level::Product),
            Operation::Binary(Binary::Xor) => ("^^^", Level::Bitwise),
            Operation::Binary(Binary::BitAnd) => ("&&&", Level::Bitwise),
            Operation::Binary(Binary::BitOr) => ("|||", Level::Bitwise),
            Operation::Binary(Binary::Min | Binary::Max) if !is_typed => {
                texts[0] = texts[0].clone().typed();
                return Text::call(operation.name(), &texts);
            }
            Operation::Entry => return Text::call("nth", &texts),
            _ => return Text::call(operation.name(), &texts),
        };
        // Few readers know how the bitwise operators bind, so their operands get parentheses.
        let is_chain = matches!(&arguments[0], Term::Apply(first, _) if *first == operation);
        let (left, right) = match level {
            Level::Sum => (Level::Sum, Level::Product),
            Level::Product => (Level::Product, Level::Call),
            _ if is_chain => (Level::Bitwise, Level::Call),
            _ => (Level::Call, Level::Call),
        };
        Text::new(
            format!("{} {sign} {}", texts[0].at(left), texts[1].at(right)),
            level,
        )
        .typed_if(is_typed)
    }

    fn if_else(&mut self, test: &Formula, [yes, no]: [Text; 2]) -> Text {
        self.has_if = true;
        let test = self.formula(test).at(Level::Iff);
        Text::new(
            format!("if {test} then {} else {}", yes.at(Level::Iff), no.text),
            Level::Binder,
        )
    }

    fn values(&mut self, range: &Range) -> Text {
        let mut ends = self.terms(&range.ends);
        match range.kind {
            RangeKind::Among => Text::call("List.eraseDups", &[Text::list(&ends)]),
            RangeKind::HalfOpen => {
                ends[1] = Text::new(format!("{} - 1", ends[1].at(Level::Sum)), Level::Sum);
                Text::call("between", &ends)
            }
            _ => Text::call("between", &ends),
        }
    }

    /// Some or all values in the range satisfy the body, which is printed with the variable in scope.
    pub fn quantify(
        &mut self,
        quantifier: Quantifier,
        range: &Range,
        body: impl FnOnce(&mut Self) -> Text,
    ) -> Text {
        let ends = self.terms(&range.ends);
        self.scoped(|printer| {
            let name = printer.bind(range.var);
            let between = |relation| {
                let above = ends[0].compare(Relation::AtMost, &name);
                above.connect(Connective::And, &name.compare(relation, &ends[1]))
            };
            let in_range = match range.kind {
                RangeKind::Closed => between(Relation::AtMost),
                RangeKind::HalfOpen => between(Relation::Less),
                RangeKind::Among => Text::new(
                    format!("{} ∈ {}", name.text, Text::list(&ends).text),
                    Level::Comparison,
                ),
                RangeKind::Upward => ends[0].compare(Relation::AtMost, &name),
                RangeKind::Integers => Text::call("True", &[]),
            };
            let (sign, connective) = match quantifier {
                Quantifier::Some => ("∃", Connective::And),
                Quantifier::All => ("∀", Connective::Implies),
            };
            let body = in_range.connect(connective, &body(printer));
            Text::new(
                format!("{sign} {} : Int, {}", name.text, body.text),
                Level::Binder,
            )
        })
    }

    /// The variable is a natural number, or a list of so many natural numbers.
    pub fn natural(&mut self, var: Var, length: &Term) -> Text {
        let name = self.var(var);
        if !name.is_list {
            return self.formula(&Formula::natural(var));
        }
        let (name, length) = (name.text, self.term(length).typed().at(Level::Bitwise));
        let entry = identifier("h", &self.in_use());
        let text = format!("{name}.length = {length} ∧ ∀ {entry} ∈ {name}, 0 ≤ {entry}");
        Text::new(text, Level::Binder)
    }

    pub fn formulas(&mut self, formulas: &[Formula]) -> Vec<Text> {
        formulas
            .iter()
            .map(|formula| self.formula(formula))
            .collect()
    }

    pub fn formula(&mut self, formula: &Formula) -> Text {
        if let Some(call) = self.as_call(Part::Formula(formula)) {
            return call;
        }
        match formula {
            Formula::Truth(value) => Text::call(if *value { "True" } else { "False" }, &[]),
            Formula::Compare(relation, a, b) => self.term(a).compare(*relation, &self.term(b)),
            Formula::Not(inner) => self.formula(inner).negated(),
            Formula::Connect(connective, a, b) => {
                self.formula(a).connect(*connective, &self.formula(b))
            }
            Formula::If(test, yes, no) => {
                let branches = [self.formula(yes), self.formula(no)];
                self.if_else(test, branches)
            }
            Formula::Quantify(quantifier, range, body) => {
                self.quantify(*quantifier, range, |printer| printer.formula(body))
            }
            Formula::Atom(predicate, at) => {
                let field = match predicate {
                    Predicate::P => "P",
                    Predicate::N => "N",
                    Predicate::Decided => "Decided",
                    Predicate::HasGrundy => "HasGrundy",
                };
                let at = self.position(at);
                self.of_game(field, &[at])
            }
        }
    }
}
