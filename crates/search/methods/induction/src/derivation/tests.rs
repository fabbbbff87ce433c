//! Whole lists of lemmas are derived here one goal at a time, and handed to the checker.

use super::open_case::OpenCase;
use super::{Advice, Deriver, Effort, Failure, Goal, Unproved, UsableLemma};
use crate::setting::Setting;
use mexcert_notation::{GameFile, print_condition};
use mexcert_problem::{Fuel, Narrowing, Problem, Question, full_budget};
use mexcheck::context::{self, Params};
use mexcheck::evidence::lemmas::{self, Argument, EndsText, Lemmas, ProvedLemma, RecursionText};
use mexcheck::obligation::Obligation;
use mexcheck::proof::Proof;
use mexcheck::proof::induction::{InductionProof, Lemma, ObligationSteps, Schema, Step};

const EFFORT: Effort = Effort {
    allowance: 3_000_000_000,
    retries: true,
    first_samples: 24,
};

fn words(text: &str) -> Vec<String> {
    let words = text.split(", ").filter(|word| !word.is_empty());
    words.map(String::from).collect()
}

fn ends(measure: &str) -> lemmas::Lemma {
    lemmas::Lemma::Ends(EndsText {
        name: "game".into(),
        region: None,
        measure: words(measure),
    })
}

fn recursion(name: &str, arguments: &str, domain: &str, measure: &str) -> lemmas::Lemma {
    lemmas::Lemma::Recursion(vec![RecursionText {
        name: name.into(),
        arguments: words(arguments),
        domain: Some(domain.into()),
        measure: words(measure),
        ensures: None,
    }])
}

fn by_induction(all: &str, statement: &str, measure: &str) -> Lemma {
    Lemma {
        name: "step".into(),
        all: words(all),
        statement: statement.into(),
        measure: Some(measure.into()),
        ..Lemma::default()
    }
}

/// The lemmas and facts so far.
struct List<'l> {
    setting: &'l Setting<'l>,
    argument: Argument<'l>,
    names: Vec<String>,
}

impl List<'_> {
    fn prove(&self, owed: &[Obligation], lemmas: &[Lemma]) -> Result<Proof, Unproved> {
        let mut scope = self.argument.statement().scope.clone();
        let mut schemas = self.argument.known().clone();
        let mut names = self.names.clone();
        let mut goals = Vec::new();
        for lemma in lemmas {
            goals.push((Schema::read(&mut scope, lemma).unwrap(), Some(&lemma.name)));
        }
        for obligation in owed {
            let schema = Schema::new(obligation.vars.clone(), obligation.formula.clone());
            goals.push((schema, None));
        }

        let mut derivations: Vec<Vec<Step>> = Vec::new();
        for (schema, name) in goals {
            let usable = names.iter().map(|name| UsableLemma {
                name,
                is_minor: false,
            });
            let goal = Goal {
                schema: &schema,
                advice: &Advice::default(),
                lemmas: usable.collect(),
                may_rearrange: false,
                effort: EFFORT,
            };
            let deriver = Deriver {
                setting: self.setting,
                scope: &scope,
                schemas: &schemas,
            };
            match deriver.derive(&goal, &mut Fuel::unlimited()) {
                Ok(steps) => derivations.push(steps),
                Err(Failure::Unproved(why)) => return Err(why),
                Err(Failure::Stop(stop)) => panic!("{stop}"),
            }
            if let Some(name) = name {
                schemas.insert(name.clone(), schema);
                names.push(name.clone());
            }
        }

        let mut derivations = derivations.into_iter();
        let mut proof = InductionProof::default();
        for (lemma, steps) in lemmas.iter().cloned().zip(&mut derivations) {
            proof.lemmas.push(Lemma { steps, ..lemma });
        }
        for (obligation, steps) in owed.iter().zip(derivations) {
            let name = obligation.name();
            proof.obligations.push(ObligationSteps { name, steps });
        }
        Ok(Proof::Induction(proof))
    }
}

fn problem(rules: &str, claim: &str) -> Problem {
    let file = GameFile::parse(&format!("game g\n{rules}\nclaim main: {claim}")).unwrap();
    let question = Question::new(&file, "main", &Narrowing::default()).unwrap();
    question.problem().unwrap()
}

/// Succeeds only if the checker accepts all that was derived.
fn prove(
    rules: &str,
    claim: &str,
    list: &[lemmas::Lemma],
    inner: &[Lemma],
) -> Result<(), Unproved> {
    let problem = problem(rules, claim);
    let params = match problem.statement.game.params[..] {
        [] => Params::Fixed(Vec::new()),
        _ => Params::AllBut(Vec::new()),
    };
    let budget = full_budget();
    let mut context = problem.context(&budget, params.clone());
    let mut so_far = List {
        setting: &Setting::new(&problem, params),
        argument: Argument::new(&context, &[]).unwrap(),
        names: Vec::new(),
    };
    let mut proved = Vec::new();
    for lemma in list {
        let assumed = so_far.argument.assume(lemma).unwrap();
        let proof = so_far.prove(&assumed.owed, &[])?;
        proved.push(ProvedLemma::by(lemma.clone(), proof));
        let names = assumed.facts.iter().map(|(name, _)| name.clone());
        so_far.names.extend(names);
        so_far.argument.accept(assumed).unwrap();
    }
    let owed = so_far.argument.owed_for(&context::Goal::Holds).unwrap();
    let evidence = Lemmas {
        numeration: None,
        given: Vec::new(),
        recursive: Vec::new(),
        list: proved,
        by: so_far.prove(&owed, inner)?,
    };
    lemmas::check(&mut context, &context::Goal::Holds, &evidence).unwrap();
    Ok(())
}

const TAKE: &str = "param k where k >= 1\nposition (n)\nmove (n - s) for 1 <= s <= k";
const WYTHOFF: &str = "position (x, y)\nmove (u, y) for 0 <= u < x\nmove (x, v) for 0 <= v < y\n\
    move (x - t, y - t) for 1 <= t <= min(x, y)";
const THREE_MOVES: &str = "param a where a >= 1\nparam b where b > a\nparam c where c > b\n\
    position (n)\nmove (n - s) for s in {a, b, c}";
const HEAP: &str = "position (n)\nmove (n - 1)";

#[test]
fn a_named_position_unfolds_for_every_parameter() {
    for claim in ["P(0)", "N(1)", "N(k)", "P(k + 1)"] {
        prove(TAKE, claim, &[ends("n")], &[]).unwrap();
    }
}

#[test]
fn the_hypothesis_is_found_by_matching() {
    let step = by_induction(
        "n",
        "k >= 1 and n >= 0 implies (P(n) iff P(n + k + 1))",
        "n",
    );
    let rules = format!("{TAKE}\nplay misere");
    prove(&rules, "P iff P(n + k + 1)", &[ends("n")], &[step]).unwrap();
}

#[test]
fn the_members_of_a_range_are_witnesses() {
    let rules =
        "param a where a >= 1\nparam b where b > a\nposition (n)\nmove (n - s) for s in {a, b}";
    let statement = "a >= 1 and b > a and n >= 0 implies (P(n) iff P(n + a + b))";
    let step = by_induction("n", statement, "n");
    prove(rules, "P iff P(n + a + b)", &[ends("n")], &[step]).unwrap();
}

#[test]
fn grundy_values_unfold() {
    let statement = "x >= 0 and y >= 0 implies grundy(x, y) <= x + y";
    let step = by_induction("x, y", statement, "x + y");
    prove(WYTHOFF, "grundy <= x + y", &[ends("x + y")], &[step]).unwrap();
    let once = "all w > y: grundy(x, w) != grundy";
    prove(WYTHOFF, once, &[ends("x + y")], &[]).unwrap();
}

#[test]
fn a_strategy_is_stolen() {
    let rules = "position (a, b, c, d) where a >= 1 and d <= c <= b <= a\n\
        move (u, min(b, u), min(c, u), min(d, u)) for 1 <= u < a\n\
        move (a, u, min(c, u), min(d, u)) for 0 <= u < b\n\
        move (a, b, u, min(d, u)) for 0 <= u < c\nmove (a, b, c, u) for 0 <= u < d";
    prove(rules, "N where a = d", &[ends("a + b + c + d")], &[]).unwrap();
}

#[test]
fn the_end_of_a_range_is_moved_by_a_parameter() {
    for claim in ["exists m > n: P(m)", "(least m >= n: P(m)) <= n + c"] {
        prove(THREE_MOVES, claim, &[ends("n")], &[]).unwrap();
    }
}

#[test]
fn a_choice_is_solved_for_in_a_product() {
    let rules = "let rec wins(a, b) = a >= 1 and (b >= 2 * a or not wins(b - a, a))\n\
        position (x, y) where x <= y\n\
        move (min(x, y - t * x), max(x, y - t * x)) for 1 <= t <= y where x >= 1 and t * x <= y";
    let list = [ends("x + y"), recursion("wins", "a, b", "a <= b", "a + b")];
    let statement = "0 <= x <= y implies (N(x, y) iff wins(x, y))";
    let step = by_induction("x, y", statement, "x + y");
    prove(rules, "N iff wins(x, y)", &list, &[step]).unwrap();
}

#[test]
fn a_sum_unfolds() {
    let claim = "2 * (sum 1 <= i <= n: i) = n * (n + 1)";
    let step = by_induction("n", &format!("n >= 0 implies {claim}"), "n");
    prove(HEAP, claim, &[], &[step]).unwrap();
}

#[test]
fn a_mex_and_a_maximum_unfold() {
    prove(HEAP, "mex {i for 0 <= i < n} = n", &[], &[]).unwrap();
    prove(HEAP, "(max 0 <= i <= n: 2 * i) = 2 * n", &[], &[]).unwrap();
}

#[test]
fn built_in_functions_unfold() {
    let rules = format!("param t where t >= 2\n{HEAP}");
    let claim = "valuation(t * n, t) = valuation(n, t) + 1 where n >= 1";
    prove(&rules, claim, &[], &[]).unwrap();
}

#[test]
fn an_equation_is_multiplied_through() {
    let rules = format!("param t where t >= 2\n{HEAP}");
    prove(&rules, "(n div t) div t = n div (t * t)", &[], &[]).unwrap();
}

#[test]
fn integer_roots_are_compared_by_their_squares() {
    prove(HEAP, "isqrt(n) <= isqrt(n + 5)", &[], &[]).unwrap();
}

#[test]
fn a_false_goal_gets_its_least_counterexample() {
    let why = prove(TAKE, "P iff P(n + k)", &[ends("n")], &[]).unwrap_err();
    assert_eq!(why.to_string(), "is false at k = 1, n = 0");
}

#[test]
fn an_open_goal_shows_its_case() {
    let why = prove(HEAP, "P iff n mod 2 = 0", &[ends("n")], &[]).unwrap_err();
    let Unproved::Open(case) = why else {
        panic!("{why}");
    };
    let OpenCase { scope, .. } = &*case;
    let texts = |conditions: &[_]| -> Vec<String> {
        let text = |condition| print_condition(condition, scope);
        conditions.iter().map(text).collect()
    };
    // A bound on n comes first, which depends on how far the search has unfolded.
    assert_eq!(texts(&case.assumed)[1..], ["N(n)", "n <= 2 * (n div 2)"]);
    assert_eq!(texts(&case.derived)[..2], ["P(n - 1)", "N(n - 2)"]);
    assert!(case.borne_out_at >= 20);
}
