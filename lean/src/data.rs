//! Values of the library's types, written for `data%` in `Mexcert/Load.lean`.
//!
//! A value is a list of nodes in which equal parts are shared. That keeps the text short, and lets the kernel reuse what it
//! has worked out.

use crate::syntax::{
    Connective, Formula, Operation, Predicate, Quantifier, Range, RangeKind, Relation, Term,
    bodies, holes,
};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::tree::{Recursive, Var};
use std::collections::HashMap;
use std::fmt::Display;

const LINE_WIDTH: usize = 120;

/// The place of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node(usize);

#[derive(Default)]
pub struct Data {
    nodes: Vec<String>,
    places: HashMap<String, Node>,
}

/// What the variables of a formula become.
#[derive(Clone, Default)]
pub struct Layout {
    /// The environment, from its front.
    pub vars: Vec<Var>,
    /// The parameters of a fixed case, which become numerals.
    pub fixed: Vec<(Var, Int)>,
}

impl Layout {
    /// For a formula whose variables are places already.
    pub const PLACES: Layout = Layout {
        vars: Vec::new(),
        fixed: Vec::new(),
    };

    /// The place of the variable, or its numeral. Any other variable is taken for a place.
    pub fn meaning(&self, var: Var) -> Term {
        let place = self.vars.iter().position(|other| *other == var);
        let fixed = self.fixed.iter().find(|(param, _)| *param == var);
        match (place, fixed) {
            (None, Some((_, value))) => Term::Number(*value),
            _ => Term::Var(place.unwrap_or(var)),
        }
    }

    pub fn of(groups: &[&[Var]]) -> Layout {
        Layout {
            vars: groups.concat(),
            fixed: Vec::new(),
        }
    }

    /// The layout under a binder of the variable.
    pub fn under(&self, var: Var) -> Layout {
        Layout {
            vars: [&[var], &self.vars[..]].concat(),
            fixed: self.fixed.clone(),
        }
    }
}

impl Data {
    fn node(&mut self, text: String) -> Node {
        let next = Node(self.nodes.len());
        let node = *self.places.entry(text.clone()).or_insert(next);
        if node == next {
            self.nodes.push(text);
        }
        node
    }

    /// A constant of Lean, applied to the arguments.
    pub fn core(&mut self, name: &str, arguments: &[Node]) -> Node {
        let head = self.node(name.into());
        if arguments.is_empty() {
            return head;
        }
        let places = [&[head], arguments].concat().into_iter();
        let places: Vec<String> = places.map(|Node(place)| place.to_string()).collect();
        self.node(places.join(" "))
    }

    /// A constant of the library, applied to the arguments.
    pub fn make(&mut self, name: &str, arguments: &[Node]) -> Node {
        self.core(&format!("Mexcert.{name}"), arguments)
    }

    pub fn natural(&mut self, value: impl Display) -> Node {
        self.node(format!("# {value}"))
    }

    pub fn integer(&mut self, value: Int) -> Node {
        let (constructor, size) = match value {
            0.. => ("Int.ofNat", value),
            _ => ("Int.negSucc", -1 - value),
        };
        let size = self.natural(size);
        self.core(constructor, &[size])
    }

    pub fn boolean(&mut self, value: bool) -> Node {
        self.core(if value { "Bool.true" } else { "Bool.false" }, &[])
    }

    pub fn list(&mut self, of: Node, entries: &[Node]) -> Node {
        let mut list = self.core("List.nil", &[of]);
        for entry in entries.iter().rev() {
            list = self.core("List.cons", &[of, *entry, list]);
        }
        list
    }

    /// A list of the library's type with this name.
    pub fn list_of<T>(
        &mut self,
        of: &str,
        entries: &[T],
        mut entry: impl FnMut(&mut Data, &T) -> Node,
    ) -> Node {
        let entries: Vec<Node> = entries.iter().map(|each| entry(self, each)).collect();
        let of = self.make(of, &[]);
        self.list(of, &entries)
    }

    pub fn naturals(&mut self, values: &[impl Display]) -> Node {
        let entries: Vec<Node> = values.iter().map(|value| self.natural(value)).collect();
        let of = self.core("Nat", &[]);
        self.list(of, &entries)
    }

    pub fn integers(&mut self, values: &[Int]) -> Node {
        let entries: Vec<Node> = values.iter().map(|value| self.integer(*value)).collect();
        let of = self.core("Int", &[]);
        self.list(of, &entries)
    }

    /// A balanced tree of entries whose keys rise. The root of each subtree is [`middle`].
    pub fn tree<K: Display>(&mut self, of: Node, entries: &[(K, Node)]) -> Node {
        let Some((before, (key, value), after)) = middle(entries) else {
            return self.make("Tree.leaf", &[of]);
        };
        let parts = [
            of,
            self.tree(of, before),
            self.natural(key),
            *value,
            self.tree(of, after),
        ];
        self.make("Tree.node", &parts)
    }

    pub fn term(&mut self, term: &Term, layout: &Layout) -> Node {
        let (constructor, parts) = match term {
            Term::Number(value) => ("Term.number", vec![self.integer(*value)]),
            Term::Var(var) => match layout.meaning(*var) {
                Term::Var(place) => ("Term.var", vec![self.natural(place)]),
                numeral => return self.term(&numeral, layout),
            },
            Term::Apply(operation, arguments) => {
                let operation = self.operation(*operation);
                let second = arguments.get(1).unwrap_or(&Term::Number(0));
                let parts = vec![
                    operation,
                    self.term(&arguments[0], layout),
                    self.term(second, layout),
                ];
                ("Term.apply", parts)
            }
            Term::If(test, yes, no) => {
                let parts = vec![
                    self.formula(test, layout),
                    self.term(yes, layout),
                    self.term(no, layout),
                ];
                ("Term.ite", parts)
            }
            Term::Fold(fold, range, body) => {
                let fold = self.make(&format!("Fold.{}", fold.name()), &[]);
                let [kind, ends] = self.range(range, layout);
                (
                    "Term.fold",
                    vec![fold, kind, ends, self.term(body, &layout.under(range.var))],
                )
            }
            Term::Pick(pick, range, body) => {
                let pick = self.make(&format!("Pick.{}", pick.name()), &[]);
                let body = self.formula(body, &layout.under(range.var));
                ("Term.pick", vec![pick, body])
            }
            Term::Shaped(shape, at) => {
                let shape = self.shape(shape, at.len());
                ("Term.shaped", vec![shape, self.terms(at, layout)])
            }
            Term::Recur(function, at) => {
                let [arities, index, bodies] = self.recursive(function);
                let at = self.terms(at, layout);
                ("Term.recur", vec![arities, index, bodies, at])
            }
            Term::Sibling(index, at) => {
                let index = self.natural(index);
                let symbol = self.make("Symbol.other", &[index]);
                ("Term.call", vec![symbol, self.terms(at, layout)])
            }
            Term::Grundy(at) => (
                "Term.call",
                vec![self.make("Symbol.grundy", &[]), self.terms(at, layout)],
            ),
        };
        self.make(constructor, &parts)
    }

    /// A shape with so many arguments.
    pub fn shape(&mut self, shape: &Term, arity: usize) -> Node {
        self.term(shape, &Layout::of(&[&holes(arity)]))
    }

    /// The arities of its group, its index, and the bodies of the group.
    pub fn recursive(&mut self, function: &Recursive) -> [Node; 3] {
        let (group, index) = function.group();
        let arities: Vec<usize> = group.iter().map(|each| each.arguments.len()).collect();
        // A call is translated only if the bodies can be.
        let bodies = bodies(function).unwrap_or_default();
        let mut list = self.make("Terms.nil", &[]);
        for (definition, body) in group.iter().zip(&bodies).rev() {
            let head = self.term(body, &Layout::of(&[&definition.arguments]));
            list = self.make("Terms.cons", &[head, list]);
        }
        [self.naturals(&arities), self.natural(index), list]
    }

    pub fn operation(&mut self, operation: Operation) -> Node {
        self.make(&format!("Operation.{}", operation.name()), &[])
    }

    /// A value of the type `Terms`.
    pub fn terms(&mut self, terms: &[Term], layout: &Layout) -> Node {
        let mut list = self.make("Terms.nil", &[]);
        for term in terms.iter().rev() {
            let head = self.term(term, layout);
            list = self.make("Terms.cons", &[head, list]);
        }
        list
    }

    pub fn term_list(&mut self, terms: &[Term], layout: &Layout) -> Node {
        self.list_of("Term", terms, |data, term| data.term(term, layout))
    }

    /// Its kind and its ends.
    pub fn range(&mut self, range: &Range, layout: &Layout) -> [Node; 2] {
        let kind = match range.kind {
            RangeKind::Closed => "Range.closed",
            RangeKind::HalfOpen => "Range.halfOpen",
            RangeKind::Among => "Range.among",
            RangeKind::Upward => "Range.upward",
            RangeKind::Integers => "Range.integers",
        };
        [self.make(kind, &[]), self.terms(&range.ends, layout)]
    }

    pub fn formula(&mut self, formula: &Formula, layout: &Layout) -> Node {
        let (constructor, parts) = match formula {
            Formula::Truth(value) => ("Formula.truth", vec![self.boolean(*value)]),
            Formula::Compare(relation, a, b) => {
                let relation = self.make(relation_name(*relation), &[]);
                (
                    "Formula.compare",
                    vec![relation, self.term(a, layout), self.term(b, layout)],
                )
            }
            Formula::Not(inner) => ("Formula.not", vec![self.formula(inner, layout)]),
            Formula::Connect(connective, a, b) => {
                let connective = self.make(connective_name(*connective), &[]);
                (
                    "Formula.connect",
                    vec![connective, self.formula(a, layout), self.formula(b, layout)],
                )
            }
            Formula::If(test, yes, no) => (
                "Formula.ite",
                [test, yes, no]
                    .map(|part| self.formula(part, layout))
                    .into(),
            ),
            Formula::Quantify(quantifier, range, body) => {
                let quantifier = match quantifier {
                    Quantifier::Some => self.make("Quantifier.some", &[]),
                    Quantifier::All => self.make("Quantifier.all", &[]),
                };
                let [kind, ends] = self.range(range, layout);
                let body = self.formula(body, &layout.under(range.var));
                ("Formula.quantify", vec![quantifier, kind, ends, body])
            }
            Formula::Atom(predicate, at) => (
                "Formula.atom",
                vec![
                    self.make(symbol_name(*predicate), &[]),
                    self.terms(at, layout),
                ],
            ),
        };
        self.make(constructor, &parts)
    }

    pub fn formulas(&mut self, formulas: &[Formula], layout: &Layout) -> Node {
        self.list_of("Formula", formulas, |data, formula| {
            data.formula(formula, layout)
        })
    }

    /// The Lean text of the value at this node.
    pub fn finish(&self, Node(root): Node) -> String {
        let mut text = String::from("data% \"");
        let mut line = LINE_WIDTH;
        for node in &self.nodes[..=root] {
            if line + node.len() >= LINE_WIDTH {
                text.push('\n');
                line = 0;
            }
            text += node;
            text.push(';');
            line += node.len() + 1;
        }
        text + "\""
    }
}

/// The entry at the root of a balanced tree, with those before and after it.
pub fn middle<T>(entries: &[T]) -> Option<(&[T], &T, &[T])> {
    let (before, rest) = entries.split_at(entries.len() / 2);
    let (root, after) = rest.split_first()?;
    Some((before, root, after))
}

fn relation_name(relation: Relation) -> &'static str {
    match relation {
        Relation::AtMost => "Relation.le",
        Relation::Less => "Relation.lt",
        Relation::Equal => "Relation.eq",
        Relation::Unequal => "Relation.ne",
    }
}

fn connective_name(connective: Connective) -> &'static str {
    match connective {
        Connective::And => "Connective.and",
        Connective::Or => "Connective.or",
        Connective::Implies => "Connective.implies",
        Connective::Iff => "Connective.iff",
    }
}

fn symbol_name(predicate: Predicate) -> &'static str {
    match predicate {
        Predicate::P => "Symbol.p",
        Predicate::N => "Symbol.n",
        Predicate::Decided => "Symbol.decided",
        Predicate::HasGrundy => "Symbol.hasGrundy",
    }
}
