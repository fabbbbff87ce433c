//! Turns a conjecture into a lemma. The quantity gets a `let`, so that a reader of the certificate can follow.

use super::literal::{Atom, Level, Literal, Place};
use super::observed::Domain;
use super::quantity::Quantity;
use super::theory::Conjecture;
use crate::derivation::Advice;
use crate::lemma::prover::Prover;
use crate::lemma::stated::{Call, StatedLemma, Wording};
use crate::names::{bind_like, name_like};
use mexcert_notation::{print_term, print_tuple};
use mexcert_problem::linear::simplify;
use mexcheck_language::arithmetic::Binary;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, Term, Var};
use mexcheck_language::walk::Walk;

pub struct NamedQuantity {
    pub quantity: Quantity,
    /// The name of its `let`, once some lemma needs that.
    name: Option<String>,
}

/// The terms that the literals of one lemma are made of.
struct Terms {
    argument_here: Term,
    argument_there: Term,
    here: Term,
    there: Term,
    scale: Term,
}

impl NamedQuantity {
    pub fn new(quantity: Quantity) -> NamedQuantity {
        NamedQuantity {
            quantity,
            name: None,
        }
    }

    /// A lemma by induction on all its variables.
    pub fn lemma(
        &mut self,
        conjecture: &Conjecture,
        varied: usize,
        domain: Domain,
        prover: &mut Prover,
    ) -> StatedLemma {
        let function = self.name(prover);
        let scope = &mut prover.scope;
        let here = self.bind_arguments(scope);
        let mut there = here.clone();
        there[varied] = bind_like(scope, "v");
        scope.hide(&here);
        scope.hide(&there);
        let calls = [&here, &there].map(|vars| self.call(&function, vars, scope));
        let scale = self.quantity.arguments[varied].scale.clone();
        let terms = Terms {
            argument_here: Term::var(here[varied]),
            argument_there: Term::var(there[varied]),
            here: Term::var(calls[0].var),
            there: Term::var(calls[1].var),
            scale: scale.unwrap_or(Term::number(1)),
        };

        let mut premises = Vec::new();
        if let Some(least) = domain.least_scale {
            premises.push(Term::number(least).at_most(&terms.scale));
        }
        for (index, argument) in self.quantity.arguments.iter().enumerate() {
            if domain.only_positions && index != varied && argument.least > 0 {
                premises.push(Term::number(argument.least).at_most(&Term::var(here[index])));
            }
        }
        let mut vars = here;
        let mut witnesses = Vec::new();
        let conclusions = match conjecture {
            Conjecture::Always(literals) => {
                if literals.iter().any(|each| each.atom.mentions(Place::There)) {
                    vars.insert(0, there[varied]);
                }
                let (last, others) = literals.split_last().expect("a clause has a literal");
                premises.extend(others.iter().map(|literal| terms.negated(*literal)));
                vec![terms.condition(*last)]
            }
            Conjecture::Somewhere(literals) => {
                vars.remove(varied);
                witnesses.push(there[varied]);
                literals.iter().map(|each| terms.condition(*each)).collect()
            }
        };
        StatedLemma {
            name: prover.unused_name(&format!("about_{function}")),
            induction: Term::vars(&vars),
            advice: Advice {
                induction: vars.clone(),
                ..Advice::default()
            },
            other_method: None,
            vars,
            premises,
            witnesses,
            conclusions,
            wording: Wording::Printed {
                calls: calls.into(),
            },
        }
    }

    /// Declares the `let`, the first time.
    fn name(&mut self, prover: &mut Prover) -> String {
        if let Some(name) = &self.name {
            return name.clone();
        }
        let components = &prover.problem().statement.game.shape;
        let scope = &mut prover.scope;
        let name = name_like("s", |name| {
            scope.is_free_name(name)
                && scope.names().iter().all(|other| other != name)
                && components.iter().all(|other| other.name.as_str() != name)
        });
        // This only keeps the name from being used again.
        bind_like(scope, &name);
        let arguments = self.bind_arguments(scope);
        scope.hide(&arguments);
        let call = self.call(&name, &arguments, scope);
        let body = print_term(&call.term, scope);
        prover
            .lets
            .push(format!("{} = {body}", scope.name(call.var)));
        self.name.insert(name).clone()
    }

    /// New variables that are named after the arguments.
    fn bind_arguments(&self, scope: &mut Scope) -> Vec<Var> {
        let mut vars = Vec::new();
        for argument in &self.quantity.arguments {
            let wanted = scope.name(argument.var).to_owned();
            vars.push(bind_like(scope, &wanted));
        }
        vars
    }

    fn call(&self, function: &str, vars: &[Var], scope: &mut Scope) -> Call {
        let arguments = Term::vars(vars);
        let text = format!("{function}{}", print_tuple(&arguments, scope));
        let quantity = &self.quantity;
        Call {
            var: scope.fresh(&text),
            term: quantity.term.substitute(&quantity.vars(), &arguments),
        }
    }
}

impl Terms {
    fn at(&self, place: Place) -> &Term {
        match place {
            Place::Here => &self.here,
            Place::There => &self.there,
        }
    }

    fn level(&self, level: Level) -> Term {
        let offset = Term::number(level.offset);
        if level.from_scale {
            return simplify(&(self.scale.clone() + offset));
        }
        offset
    }

    fn negated(&self, literal: Literal) -> Condition {
        self.condition(Literal {
            is_positive: !literal.is_positive,
            ..literal
        })
    }

    fn condition(&self, Literal { atom, is_positive }: Literal) -> Condition {
        let signed = |condition: Condition, is_positive| {
            if is_positive { condition } else { !condition }
        };
        match atom {
            Atom::AtLeast(place, level) => {
                signed(self.level(level).at_most(self.at(place)), is_positive)
            }
            Atom::Equals(place, level) => {
                signed(self.at(place).equals(&self.level(level)), is_positive)
            }
            Atom::IsEven(place) => {
                let parity = Term::binary(Binary::Mod, self.at(place).clone(), Term::number(2));
                parity.equals(&Term::number((!is_positive).into()))
            }
            Atom::IsBefore => signed(
                self.argument_there.at_most(&self.argument_here),
                !is_positive,
            ),
            Atom::IsSame => signed(self.here.equals(&self.there), is_positive),
            Atom::IsNotAbove => signed(self.here.at_most(&self.there), is_positive),
        }
    }
}
