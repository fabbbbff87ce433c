//! Evidence `move` and `invariant`.
//!
//! The certificate's proof shows the checker's own obligations. The library derives plainer ones, and sees that each follows
//! from the one of the same name. It has none about undefined terms.

mod route;

use crate::cases::{Conclusion, Failure, Setting};
use crate::data::Layout;
use crate::error::Result;
use crate::script::each;
use crate::syntax::{Formula, Style};
use mexcheck::context::{Goal, Params};
use mexcheck::evidence::invariant::{self, Invariant, ValueFormula};
use mexcheck::evidence::move_argument::{self, MoveArgument};
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck_language::tree::Var;
use route::Route;

/// The work of comparing two obligations, for each node of one.
pub const WORK_OF_A_NODE: u64 = 4;

/// An obligation of the library.
struct Wanted {
    kind: ObligationKind,
    move_number: Option<usize>,
    /// Its variables, apart from the parameters.
    vars: Vec<Var>,
}

fn wanted(kinds: &[ObligationKind], vars: &[Var]) -> Vec<Wanted> {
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
    let met = meet(
        setting,
        &format!("{name}.obligations {claim}"),
        &wanted,
        &owed,
        Route::of(&argument.by)?,
    )?;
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
    let route = Route::of_invariant(evidence)?;
    let trees = evidence.read(&mut setting.context)?;
    let owed = invariant::obligations(&mut setting.context, goal, &trees)?;
    let name = define_invariant(setting, &trees)?;

    let (claim, params) = (setting.name, setting.params());
    let of_goal = [ObligationKind::Consults, ObligationKind::Follows];
    let of_values = value_obligations(setting, &trees.formula);
    let Goal::FailsAt(terms) = goal else {
        let wanted: Vec<_> = wanted(&of_goal, &setting.claim.free)
            .into_iter()
            .chain(of_values)
            .collect();
        let met = meet(
            setting,
            &format!("{name}.holdsObligations {claim}"),
            &wanted,
            &owed,
            route,
        )?;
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
    let wanted: Vec<_> = wanted(&of_goal, &[]).into_iter().chain(of_values).collect();
    let met = meet(
        setting,
        &format!("{name}.failsObligations {claim} {at}"),
        &wanted,
        &owed,
        route,
    )?;
    Ok(Conclusion {
        statement: format!("{claim}.FailsAt {params} ({at}.map (·.value .plain {params}))"),
        proof: format!("Invariant.failsAt {met}"),
        failure: Some(Failure::At(terms)),
    })
}

fn define_invariant(setting: &mut Setting, trees: &invariant::InvariantTrees) -> Result<String> {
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
fn value_obligations(setting: &Setting, formula: &ValueFormula) -> Vec<Wanted> {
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

/// A statement in the script, and the proof that it is valid.
#[derive(Clone)]
pub struct Valid {
    pub statement: String,
    pub proof: String,
}

impl Valid {
    /// The list of the statements, and the proof that all are valid.
    pub fn all(list: &[Valid]) -> Valid {
        let statements: Vec<&str> = list.iter().map(|valid| valid.statement.as_str()).collect();
        let proofs: Vec<String> = list.iter().map(|valid| valid.proof.clone()).collect();
        Valid {
            statement: format!("[{}]", statements.join(", ")),
            proof: each("AllValid", &proofs),
        }
    }
}

/// The proof that the obligations of this list in the library are met.
fn meet(
    setting: &mut Setting,
    list: &str,
    wanted: &[Wanted],
    owed: &[Obligation],
    route: Route,
) -> Result<String> {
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
    let mut proved = route.prove(setting, &goals)?.into_iter();
    let mut given = Vec::new();
    for (wanted, is_owed) in wanted.iter().zip(is_owed) {
        let valid = if is_owed { proved.next() } else { None };
        given.push(valid.unwrap_or_else(|| folded_away(layout(setting, &wanted.vars).vars.len())));
    }
    let given = Valid::all(&given);
    let work = goals
        .iter()
        .map(|(obligation, _)| obligation.formula.size() * WORK_OF_A_NODE)
        .sum();
    let test = format!(
        "{}.gives {} {} ({list})",
        setting.case(),
        setting.name,
        given.statement
    );
    let check = setting.script.check(&test, work);
    Ok(format!(
        "(Case.all_met {} {check} {})",
        given.proof,
        setting.covers()
    ))
}

/// These variables, and then the parameters unless the case fixes them.
pub fn layout(setting: &Setting, vars: &[Var]) -> Layout {
    let params = &setting.claim.params;
    match &setting.context.params {
        Params::Fixed(values) => Layout {
            vars: vars.to_vec(),
            fixed: params.iter().copied().zip(values.iter().copied()).collect(),
        },
        Params::AllBut(_) => Layout::of(&[vars, params]),
    }
}

pub fn define_statement(setting: &mut Setting, formula: &Formula, layout: &Layout) -> String {
    setting.script.define("statement", "Statement", |data| {
        let fields = [
            data.natural(layout.vars.len()),
            data.formula(formula, layout),
        ];
        data.make("Statement.mk", &fields)
    })
}

fn folded_away(arity: usize) -> Valid {
    Valid {
        statement: format!("⟨{arity}, .truth true⟩"),
        proof: format!("Statement.trivial {arity}"),
    }
}
