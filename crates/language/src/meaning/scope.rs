//! The names in scope, and what each stands for.

use super::value::Value;
use crate::error::{Error, Result, SizeError, SyntaxError};
use crate::span::Span;
use crate::syntax::{Grammar, Let, is_name};
use crate::tree::{Function, Recursive, Term, Var};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem;
use std::sync::Arc;

const MAX_EXPANDED: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub(super) enum Meaning {
    Var(Var),
    /// A list of coordinates or choices, an entry of one, a length that is fixed, or an argument of a `let`.
    Value(Box<Value>),
    Let(Arc<Abbreviation>),
    Recursive(Arc<Signature>),
    /// A predicate that the evidence supplies.
    Given {
        number: usize,
        arity: usize,
    },
}

impl Meaning {
    pub fn value(value: Value) -> Meaning {
        Meaning::Value(Box::new(value))
    }
}

#[derive(Debug)]
pub(super) struct Abbreviation {
    pub arity: usize,
    /// It is read again for a call that the template cannot serve. Evidence in the first grammar has no such call.
    pub written: Option<Box<Let>>,
    /// So many lasting names were declared before it. It sees no others.
    pub horizon: usize,
    pub gives_condition: bool,
    /// A variable for each argument, and the body in these. There is none if the body needs a list or a claim.
    pub template: Option<(Vec<Var>, Value)>,
}

/// How a recursive function is called.
#[derive(Debug)]
pub(super) struct Signature {
    pub function: Function,
    /// The parameters, which go before the written arguments.
    pub passed: Vec<Term>,
    pub arity: usize,
    pub gives_condition: bool,
    /// The name of the first function of its group. A mention of any is a mention of all.
    pub group: String,
}

/// What becomes of the lists whose length is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Coding {
    /// There are none.
    #[default]
    Absent,
    /// They are codes in the trees, and lists in the text.
    InTrees,
    /// Text in evidence has codes too, and no lists.
    InEvidence,
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// That of the statement. Only the second has its trees written out.
    grammar: Grammar,
    /// That of the text from here on, which may be a later one.
    text_grammar: Grammar,
    pub(super) coding: Coding,
    /// The name of every variable, by its number.
    names: Vec<String>,
    /// The parameters and `let`s, each with its place in the order of declaration.
    lasting: HashMap<String, (usize, Meaning)>,
    lasting_count: usize,
    /// While the body of a `let` is read again, the lasting names from this place on are out of sight.
    horizon: Option<usize>,
    /// Coordinates, choices, arguments and the like.
    local: HashMap<String, Meaning>,
    /// The parameters and `let`s that no later declaration mentions.
    unmentioned: BTreeSet<String>,
    /// The arguments in the latest template of a `let`. Each call replaces them, so no later tree has them.
    placeholders: HashSet<Var>,
    /// The number of coordinates, if evidence may consult positions.
    consultable: Option<usize>,
    expanded: u64,
}

/// The `let`s of a scope, while they are out of it.
pub struct HiddenLets(HashMap<String, (usize, Meaning)>);

impl Scope {
    pub fn new(grammar: Grammar) -> Scope {
        Scope {
            grammar,
            text_grammar: grammar,
            ..Scope::default()
        }
    }

    pub fn grammar(&self) -> Grammar {
        self.grammar
    }

    pub fn text_grammar(&self) -> Grammar {
        self.text_grammar
    }

    /// Lets the evidence for a statement in the first grammar use the forms of the second.
    pub fn allow_new_forms(&mut self) {
        self.text_grammar = Grammar::Second;
    }

    /// An entry of a list of coordinates or choices has a name such as `x[1]`.
    pub fn name(&self, var: Var) -> &str {
        &self.names[var]
    }

    /// The name of every variable, by its number, whether or not it is in scope.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether a new variable could be given this name.
    pub fn is_free_name(&self, name: &str) -> bool {
        is_name(name) && self.look_up(name).is_none()
    }

    /// The recursive functions, in no particular order.
    pub fn recursive_functions(&self) -> impl Iterator<Item = &Recursive> {
        self.lasting
            .values()
            .filter_map(|(_, meaning)| match meaning {
                Meaning::Recursive(signature) => signature.function.as_recursive(),
                _ => None,
            })
    }

    /// The parameters and `let`s that no later declaration mentions.
    pub fn unmentioned(&self) -> impl Iterator<Item = &str> {
        self.unmentioned.iter().map(String::as_str)
    }

    /// The operations in all the text so far, written out.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Gives a name to a new variable.
    pub fn bind(&mut self, name: &str) -> Result<Var> {
        self.define(name, Meaning::Var(self.names.len()))?;
        Ok(self.fresh(name))
    }

    /// A new variable that is not in scope.
    pub fn fresh(&mut self, name: &str) -> Var {
        self.names.push(name.into());
        self.names.len() - 1
    }

    /// Gives a name to the predicate with this number, which the evidence supplies.
    pub fn bind_given(&mut self, name: &str, number: usize, arity: usize) -> Result<()> {
        self.define(name, Meaning::Given { number, arity })
    }

    /// Takes the variables' names out of scope.
    pub fn hide(&mut self, vars: &[Var]) {
        for var in vars {
            self.local.remove(&self.names[*var]);
        }
    }

    /// Takes every `let` out of scope, but no recursive function.
    pub fn hide_lets(&mut self) -> HiddenLets {
        let is_let =
            |_: &String, (_, meaning): &mut (usize, Meaning)| matches!(meaning, Meaning::Let(_));
        HiddenLets(self.lasting.extract_if(is_let).collect())
    }

    pub fn show_lets(&mut self, lets: HiddenLets) {
        self.lasting.extend(lets.0);
    }

    /// Lets evidence say `P`, `N` and `grundy` of a flat tuple with so many coordinates.
    pub fn allow_consulting(&mut self, coordinates: usize) {
        self.consultable = Some(coordinates);
    }

    pub fn forbid_consulting(&mut self) {
        self.consultable = None;
    }

    pub(super) fn consultable(&self) -> Option<usize> {
        self.consultable
    }

    /// Brings hidden variables back into scope. An entry of a list comes alone, as `x[1]`.
    pub fn show(&mut self, vars: &[Var]) -> Result<()> {
        for var in vars {
            let name = self.names[*var].clone();
            self.is_not_taken(&name)?;
            self.local.insert(name, Meaning::Var(*var));
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, name: &str) {
        self.local.remove(name);
    }

    pub(super) fn look_up(&self, name: &str) -> Option<&Meaning> {
        let lasting = self
            .lasting
            .get(name)
            .filter(|(place, _)| *place < self.horizon());
        self.local.get(name).or(lasting.map(|(_, meaning)| meaning))
    }

    /// How many lasting names are in sight.
    pub(super) fn horizon(&self) -> usize {
        self.horizon.unwrap_or(self.lasting_count)
    }

    /// No name hides another, so a name means the same wherever a reader meets it.
    fn is_not_taken(&self, name: &str) -> Result<()> {
        match self.look_up(name) {
            Some(_) => Err(SyntaxError::NameTaken(name.into()).into()),
            None => Ok(()),
        }
    }

    fn may_declare(&self, name: &str) -> Result<()> {
        if !is_name(name) {
            return Err(SyntaxError::NotAName(name.into()).into());
        }
        self.is_not_taken(name)
    }

    pub(super) fn define(&mut self, name: &str, meaning: Meaning) -> Result<()> {
        self.may_declare(name)?;
        self.local.insert(name.into(), meaning);
        Ok(())
    }

    /// Gives a meaning to a name that stands in the text.
    pub(super) fn declare_as(&mut self, name: &Span, meaning: Meaning) -> Result<()> {
        self.define(name.as_str(), meaning)
            .map_err(|error| error.pointing(Some(name)))
    }

    /// The same for a parameter or a `let`, which stays in scope to the end.
    pub(super) fn declare_lasting(&mut self, name: &Span, meaning: Meaning) -> Result<()> {
        self.may_declare(name.as_str())
            .map_err(|error| error.pointing(Some(name)))?;
        self.lasting
            .insert(name.as_str().into(), (self.lasting_count, meaning));
        self.lasting_count += 1;
        Ok(())
    }

    /// Binds a name that stands in the text.
    pub(super) fn declare(&mut self, name: &Span) -> Result<Var> {
        self.bind(name.as_str())
            .map_err(|error| error.pointing(Some(name)))
    }

    /// Binds the arguments of a `let`, which any terms may later replace.
    pub(super) fn declare_placeholders(&mut self, names: &[Span]) -> Result<Vec<Var>> {
        let mut vars = Vec::with_capacity(names.len());
        for name in names {
            vars.push(self.declare(name)?);
        }
        self.placeholders = vars.iter().copied().collect();
        Ok(vars)
    }

    /// Whether the variable will be replaced by a term, which may be undefined.
    pub(super) fn stands_for_any_term(&self, var: Var) -> bool {
        self.placeholders.contains(&var)
    }

    /// Notes a parameter or a `let`, which a statement has to mention later.
    pub(super) fn await_mention(&mut self, name: &str) {
        self.unmentioned.insert(name.into());
    }

    /// What a name in the text stands for, if it is declared.
    pub(super) fn mention(&mut self, name: &str) -> Option<Meaning> {
        let meaning = self.look_up(name)?.clone();
        match &meaning {
            Meaning::Recursive(signature) => self.unmentioned.remove(&signature.group),
            _ if self.local.contains_key(name) => false,
            _ => self.unmentioned.remove(name),
        };
        Some(meaning)
    }

    /// Reads text that sees only the first so many lasting names. What it declares is forgotten afterwards.
    pub(super) fn apart<T>(&mut self, horizon: usize, read: impl FnOnce(&mut Scope) -> T) -> T {
        let local = mem::take(&mut self.local);
        let outer = self.horizon.replace(horizon);
        let result = read(self);
        self.local = local;
        self.horizon = outer;
        result
    }

    /// Counts operations as they are written out, since `let`, `abs` and `in` can make a short text a large tree.
    pub(super) fn count_expansion(&mut self, size: u64) -> Result<()> {
        self.expanded += size;
        if self.expanded > MAX_EXPANDED {
            return Err(Error::from(SizeError::Expansion(MAX_EXPANDED)));
        }
        Ok(())
    }
}
