//! What has been fitted to a function, and how a lemma writes it.

use mexcert_automata::{Given, ValueAutomaton};
use mexcheck_language::arithmetic::Int;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Condition, ConditionKind, Range, Term, TermKind, Values, Var};
use mexcheck_language::walk::Walk;
use std::slice;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Its variables are the places of the arguments, from 0, and it binds none.
    Formula { value: Term, domain: Condition },
    /// The automaton accepts the arguments together with how far the value is above the lowest.
    Graph {
        automaton: ValueAutomaton,
        lowest: Int,
        is_total: bool,
    },
}

/// A fit at the arguments of a lemma.
pub struct Written {
    pub value: Term,
    /// That the value is not 0.
    pub is_true: Condition,
    pub domain: Condition,
    /// The predicate that these call, if any.
    pub given: Option<Given>,
}

impl Fit {
    /// An automaton becomes the predicate with this name and number.
    pub fn written(
        &self,
        arguments: &[Term],
        name: String,
        number: usize,
        scope: &mut Scope,
    ) -> Written {
        match self {
            Fit::Formula { value, domain } => {
                let places: Vec<Var> = (0..arguments.len()).collect();
                let value = value.substitute(&places, arguments);
                Written {
                    is_true: !value.equals(&Term::number(0)),
                    value,
                    domain: domain.substitute(&places, arguments),
                    given: None,
                }
            }
            Fit::Graph {
                automaton,
                lowest,
                is_total,
            } => {
                let has_height = |height: Term| {
                    let point = [arguments, &[height]].concat();
                    Condition::new(ConditionKind::Given(number, point))
                };
                let heights = Range {
                    var: scope.fresh("value"),
                    values: Values::From(Term::number(0)),
                };
                let is_height = has_height(Term::var(heights.var));
                let domain = if *is_total {
                    Condition::truth(true)
                } else {
                    Condition::exists(slice::from_ref(&heights), is_height.clone())
                };
                let mut value = Term::new(TermKind::Least(heights, is_height));
                if *lowest < 0 {
                    value = value - Term::number(-lowest);
                }
                Written {
                    value,
                    is_true: !has_height(Term::number(-lowest)),
                    domain,
                    given: Some(Given {
                        name,
                        automaton: automaton.clone(),
                        value: 1,
                    }),
                }
            }
        }
    }
}
