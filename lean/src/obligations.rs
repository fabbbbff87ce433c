//! Evidence `move` and `invariant`.
//!
//! The certificate's proof shows the checker's own obligations. The library derives plainer ones, and sees that each follows
//! from the one of the same name. It has none about undefined terms.

mod route;
mod symmetry;

use crate::data::Layout;
use crate::error::Result;
use crate::setting::{Conclusion, Failure, Setting, layout};
use crate::syntax::Style;
use crate::valid::{Valid, WORK_OF_A_NODE};
use mexcheck::context::Goal;
use mexcheck::evidence::invariant::{self, Invariant, ValueFormula};
use mexcheck::evidence::move_argument::{self, MoveArgument};
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck_language::tree::Var;
pub use route::Route;

/// An obligation of the library.
pub struct Wanted {
    pub kind: ObligationKind,
    pub move_number: Option<usize>,
    /// Its variables, apart from the parameters.
    pub vars: Vec<Var>,
}

pub fn wanted(kinds: &[ObligationKind], vars: &[Var]) -> Vec<Wanted> {
    let of_kind = |kind: &ObligationKind| Wanted {
        kind: *kind,
        move_number: None,
        vars: vars.to_vec(),
    };
    kinds.iter().map(of_kind).collect()
}

pub fn by_move(setting: &mut Setting, argument: &MoveArgument) -> Result<Conclusion> {
    use ObligationKind::{EndCovered, EndNeedsP, MoveLegal, StartCovered, StartNeedsP};
    let played = argument.read(&mut setting.context)?;
    let owed = move_argument::obligations(&setting.context, &played)?;
    let start = Style::Statement.terms(&played.from)?;
    let finish = Style::Statement.terms(&played.to)?;
    let choices = Style::Statement.terms(&played.choices)?;
    let layout = Layout::of(&[&setting.claim.params]);
    let name = setting.script.define("move", "MoveArgument", |data| {
        let fields = [
            data.terms(&start, &layout),
            data.terms(&finish, &layout),
            data.natural(played.move_number - 1),
            data.term_list(&choices, &layout),
        ];
        data.make("MoveArgument.mk", &fields)
    });

    let (claim, params) = (setting.name, setting.params());
    let wanted = wanted(
        &[StartCovered, EndCovered, MoveLegal, StartNeedsP, EndNeedsP],
        &[],
    );
    let route = Route::of(&argument.by)?;
    let given = Given::new(setting, &wanted, &owed, |setting, goals| {
        route.prove(setting, goals)
    })?;
    let met = given.meet_here(setting, &format!("{name}.obligations {claim}"));
    let end =
        |field| format!("(.ofList {claim}.rules.size ({name}.{field}.values .plain {params}))");
    Ok(Conclusion {
        statement: format!(
            "{claim}.FailsByMove {params} {} {}",
            end("start"),
            end("finish")
        ),
        proof: format!("MoveArgument.sound {met}"),
        failure: Some(Failure::ByMove { start, finish }),
    })
}

pub fn by_invariant(
    setting: &mut Setting,
    goal: &Goal,
    evidence: &Invariant,
) -> Result<Conclusion> {
    let trees = evidence.read(&mut setting.context)?;
    let owed = invariant::obligations(&mut setting.context, goal, &trees)?;
    let route = Route::of_invariant(evidence, &owed)?;
    let name = define_invariant(setting, &trees)?;
    let mut wanted = goal_obligations(setting, goal);
    wanted.extend(value_obligations(setting, &trees.formula));
    let given = Given::new(setting, &wanted, &owed, |setting, goals| {
        route.prove(setting, goals)
    })?;
    conclude(setting, goal, &name, &given)
}

pub fn goal_obligations(setting: &Setting, goal: &Goal) -> Vec<Wanted> {
    let vars = match goal {
        Goal::Holds => &setting.claim.free[..],
        Goal::FailsAt(_) => &[],
    };
    wanted(&[ObligationKind::Consults, ObligationKind::Follows], vars)
}

/// Reaches the goal by the invariant with this name, given the obligations of the goal and then those of the values.
pub fn conclude(
    setting: &mut Setting,
    goal: &Goal,
    name: &str,
    given: &Given,
) -> Result<Conclusion> {
    let (claim, params) = (setting.name, setting.params());
    let Goal::FailsAt(terms) = goal else {
        let met = given.meet_here(setting, &format!("{name}.holdsObligations {claim}"));
        return Ok(Conclusion {
            statement: format!("{claim}.Holds {params}"),
            proof: format!("Invariant.holds {met}"),
            failure: None,
        });
    };
    let terms = Style::Statement.terms(terms)?;
    let layout = Layout::of(&[&setting.claim.params]);
    let at = setting.script.define("position", "List Term", |data| {
        data.term_list(&terms, &layout)
    });
    let met = given.meet_here(setting, &format!("{name}.failsObligations {claim} {at}"));
    Ok(Conclusion {
        statement: format!("{claim}.FailsAt {params} ({at}.map (·.value .plain {params}))"),
        proof: format!("Invariant.failsAt {met}"),
        failure: Some(Failure::At(terms)),
    })
}

pub fn define_invariant(
    setting: &mut Setting,
    trees: &invariant::InvariantTrees,
) -> Result<String> {
    let style = Style::Statement;
    let layout = Layout::of(&[&setting.claim.coordinates, &setting.claim.params]);
    let region = style.formula(&trees.region)?;
    let measure = style.terms(&trees.measure)?;
    setting.script.try_define("invariant", "Invariant", |data| {
        let (constructor, formula) = match &trees.formula {
            ValueFormula::P(is_p) => (
                "ValueFormula.p",
                data.formula(&style.formula(is_p)?, &layout),
            ),
            ValueFormula::Grundy(value) => (
                "ValueFormula.grundy",
                data.term(&style.term(value)?, &layout),
            ),
        };
        let fields = [
            data.formula(&region, &layout),
            data.make(constructor, &[formula]),
            data.term_list(&measure, &layout),
        ];
        Ok(data.make("Invariant.mk", &fields))
    })
}

/// In the order of `Mexcert/Invariant/Values.lean`.
pub fn value_obligations(setting: &Setting, formula: &ValueFormula) -> Vec<Wanted> {
    use ObligationKind::{Changes, Natural, NotTerminal, Reaches, Reply, Stable};
    let (of_game, of_each_move) = match formula {
        ValueFormula::P(_) => ([NotTerminal, Reply], Stable),
        ValueFormula::Grundy(_) => ([Natural, Reaches], Changes),
    };
    let coordinates = &setting.claim.coordinates;
    let mut list = wanted(&of_game, coordinates);
    for number in 1..=setting.claim.moves.len() {
        list.push(Wanted {
            kind: of_each_move,
            move_number: Some(number),
            vars: coordinates.clone(),
        });
    }
    list
}

/// For each of some obligations of the library, the checker's one of the same name.
pub struct Given {
    pub valid: Vec<Valid>,
    /// The places of those that the checker has folded away.
    pub folded: Vec<usize>,
    /// That of comparing the two.
    work: u64,
}

impl Given {
    pub fn new(
        setting: &mut Setting,
        wanted: &[Wanted],
        owed: &[Obligation],
        prove: impl FnOnce(&mut Setting, &[(&Obligation, Layout)]) -> Result<Vec<Valid>>,
    ) -> Result<Given> {
        let mut goals = Vec::new();
        let mut is_owed = Vec::new();
        for Wanted {
            kind,
            move_number,
            vars,
        } in wanted
        {
            let found = owed
                .iter()
                .find(|other| other.kind == *kind && other.move_number == *move_number);
            goals.extend(found.map(|obligation| (obligation, layout(setting, vars))));
            is_owed.push(found.is_some());
        }
        let mut proved = prove(setting, &goals)?.into_iter();
        let folded = (0..wanted.len()).filter(|place| !is_owed[*place]).collect();
        let mut valid = Vec::new();
        for (wanted, is_owed) in wanted.iter().zip(is_owed) {
            let own = if is_owed { proved.next() } else { None };
            valid
                .push(own.unwrap_or_else(|| folded_away(layout(setting, &wanted.vars).vars.len())));
        }
        let work = goals
            .iter()
            .map(|(obligation, _)| obligation.formula.size() * WORK_OF_A_NODE)
            .sum();
        Ok(Given {
            valid,
            folded,
            work,
        })
    }

    pub fn and(mut self, later: Given) -> Given {
        let count = self.valid.len();
        self.folded
            .extend(later.folded.iter().map(|place| count + place));
        self.valid.extend(later.valid);
        self.work += later.work;
        self
    }

    /// The proofs that these are valid, and that they give the obligations of this list in the library.
    pub fn gives(&self, setting: &mut Setting, list: &str, all: fn(&[Valid]) -> Valid) -> String {
        let Valid { statement, proof } = all(&self.valid);
        let test = format!(
            "{}.gives {} {statement} ({list})",
            setting.case(),
            setting.name
        );
        format!("{proof} {}", setting.script.check(&test, self.work))
    }

    /// The proof that the list is met at all parameter values that the case covers.
    pub fn meet(&self, setting: &mut Setting, list: &str) -> String {
        format!("Case.all_met {}", self.gives(setting, list, Valid::all))
    }

    /// The same at those that a conclusion speaks of.
    fn meet_here(&self, setting: &mut Setting, list: &str) -> String {
        format!("({} {})", self.meet(setting, list), setting.covers())
    }
}

fn folded_away(arity: usize) -> Valid {
    Valid {
        statement: format!("⟨{arity}, .truth true⟩"),
        proof: format!("Statement.trivial {arity}"),
    }
}
