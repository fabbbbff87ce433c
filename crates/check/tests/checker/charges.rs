//! Each kind of evidence is charged at least in proportion to its size, so that the limits bound every check.

use crate::limits::limits;
use mexcheck::check;
use serde_json::{Value, json};

/// The smaller size of each certificate. Twice this has as many digits, so the statement's text costs the same.
const SIZE: u64 = 200;

const AMPLE: u64 = 1 << 26;

#[derive(Clone, Copy, Debug)]
enum Resource {
    Work,
    Memory,
}

fn is_enough(certificate: &str, resource: Resource, amount: u64) -> bool {
    let (limits, refusal) = match resource {
        Resource::Work => (limits(amount, u64::MAX), "work-limit"),
        Resource::Memory => (limits(u64::MAX, amount), "memory-limit"),
    };
    let Err(error) = check(certificate.as_bytes(), limits) else {
        return true;
    };
    assert_eq!(error.rule(), refusal, "{error}");
    false
}

fn least_sufficient(certificate: &Value, resource: Resource) -> u64 {
    let certificate = certificate.to_string();
    assert!(is_enough(&certificate, resource, AMPLE));
    let mut low = 0;
    let mut high = AMPLE;
    while low < high {
        let middle = low.midpoint(high);
        if is_enough(&certificate, resource, middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    high
}

/// Doubling the size costs at least one step, or one byte, for each item that it adds.
#[track_caller]
fn assert_grows(resource: Resource, of_size: impl Fn(u64) -> Value) {
    let single = least_sufficient(&of_size(SIZE), resource);
    let double = least_sufficient(&of_size(2 * SIZE), resource);
    assert!(
        double >= single + SIZE,
        "{resource:?} goes from {single} to {double}"
    );
}

/// A proof about a game with one heap. The example is the empty heap, if the claim is about the current position.
fn proof(declarations: &str, example: &[u64], evidence: Value) -> Value {
    json!({
        "version": 1,
        "statement": {"source": ["game heap", declarations]},
        "verdict": "proved",
        "example": {"params": [], "position": example},
        "cases": [{"params": [], "evidence": evidence}],
    })
}

#[test]
fn a_table_pays_for_its_entries() {
    let table = |size| {
        let entries: Vec<Value> = (0..size).map(|n| json!({"grundy": [[n], n % 2]})).collect();
        proof(
            "position (n) move (n - 1) claim c: P(0)",
            &[],
            json!({"table": entries}),
        )
    };
    assert_grows(Resource::Work, table);
    assert_grows(Resource::Memory, table);
}

#[test]
fn an_entry_pays_for_choices_that_lead_nowhere() {
    assert_grows(Resource::Work, |size| {
        let game = format!("position (n) move (n - u) for 1 <= u <= {size} claim c: P(0)");
        proof(&game, &[], json!({"table": [{"grundy": [[0], 0]}]}))
    });
}

#[test]
fn a_claim_pays_for_the_positions_that_it_covers() {
    assert_grows(Resource::Work, |size| {
        let game = format!("position (n) claim c: n >= 0 where n < {size}");
        proof(&game, &[0], json!({"table": []}))
    });
}

#[test]
fn a_move_argument_pays_for_what_it_evaluates() {
    assert_grows(Resource::Work, |size| {
        let game = format!(
            "position (n) move (n - 1) where exists 0 <= u <= {size}: u = {size} claim c: fails P"
        );
        let argument =
            json!({"from": "(1)", "to": "(0)", "move": 1, "choices": "()", "by": "evaluation"});
        proof(&game, &[0], json!({"move": argument}))
    });
}

#[cfg(feature = "invariant")]
#[test]
fn an_invariant_pays_for_its_formula() {
    let invariant = |size| {
        let sum = vec!["0"; size as usize / 2].join(" + ");
        let by_evaluation = json!({"region": "0 = 1", "formula": {"p": format!("{sum} = {sum}")}, "measure": [], "by": "evaluation"});
        proof(
            "position (n) claim c: 0 = 0",
            &[],
            json!({"invariant": by_evaluation}),
        )
    };
    assert_grows(Resource::Work, invariant);
    assert_grows(Resource::Memory, invariant);
}

#[cfg(feature = "induction")]
#[test]
fn a_derivation_pays_for_its_steps() {
    let derivation = |size| {
        let steps = vec![json!({"resolve": [[], [0]]}); size as usize];
        let lemma =
            json!({"name": "l", "all": [], "statement": "0 <= 0 or 0 <= 1", "steps": steps});
        let by = json!({"induction": {"lets": [], "lemmas": [lemma], "obligations": []}});
        let argument = json!({"from": "(1)", "to": "(0)", "move": 1, "choices": "()", "by": by});
        proof(
            "position (n) move (n - 1) claim c: fails P",
            &[0],
            json!({"move": argument}),
        )
    };
    assert_grows(Resource::Work, derivation);
}

#[cfg(feature = "automata")]
#[test]
fn a_proof_by_automata_pays_for_its_steps() {
    let repeating_a_step = |size| {
        let text = include_str!("../../../../tests/version-1/misere.odd.cert.json");
        let mut certificate: Value = serde_json::from_str(text).unwrap();
        let steps = certificate.pointer_mut("/cases/0/evidence/invariant/by/automata/steps");
        let steps = steps.unwrap().as_array_mut().unwrap();
        for _ in 0..size {
            steps.insert(0, steps[0].clone());
        }
        certificate
    };
    assert_grows(Resource::Work, repeating_a_step);
    assert_grows(Resource::Memory, repeating_a_step);
}

#[cfg(feature = "induction")]
#[test]
fn a_proof_by_induction_pays_for_its_lets() {
    assert_grows(Resource::Memory, |size| {
        let text = format!("c = {}", vec!["0"; size as usize / 2].join(" + "));
        let by = json!({"induction": {"lets": [text], "lemmas": [], "obligations": []}});
        let argument = json!({"from": "(1)", "to": "(0)", "move": 1, "choices": "()", "by": by});
        proof(
            "position (n) move (n - 1) claim c: fails P",
            &[0],
            json!({"move": argument}),
        )
    });
}

#[cfg(feature = "induction")]
fn with_let(version: u64, text: &str, cases: u64) -> Value {
    let by = json!({"induction": {"lets": [text], "lemmas": [], "obligations": []}});
    let argument = json!({"from": "(1)", "to": "(0)", "move": 1, "choices": "()", "by": by});
    let game = format!("param k position (n) move (n - 1) claim c for k < {cases}: fails P");
    let case = |k| json!({"params": [k], "evidence": {"move": argument}});
    json!({
        "version": version,
        "statement": {"source": ["game heap", game]},
        "verdict": "proved",
        "example": {"params": [0], "position": [0]},
        "cases": Vec::from_iter((0..cases).map(case)),
    })
}

/// Release 0.1.0 charged nothing for them, so they may cost no more than they really take.
#[cfg(feature = "induction")]
#[test]
fn the_lets_of_version_1_cost_little_and_those_of_many_cases_do_not_add_up() {
    let long = format!("c = {}0", " ".repeat(1_000_000));
    let fits = |version, bytes| {
        let certificate = with_let(version, &long, 10).to_string();
        is_enough(&certificate, Resource::Memory, bytes)
    };
    assert!(fits(1, 3_000_000));
    assert!(!fits(1, 1_000_000));
    assert!(!fits(2, 100_000_000));
}

#[cfg(feature = "induction")]
#[test]
fn a_let_pays_for_its_variables() {
    let needs = |text: &str| least_sufficient(&with_let(1, text, 1), Resource::Memory);
    assert_eq!(needs("c(a, b) = 0"), needs("c(a   ) = 0") + 64);
}

/// A proof of a claim that needs no lemma.
#[cfg(feature = "lemmas")]
fn with_lemmas(mut lemmas: Value) -> Value {
    lemmas["by"] = json!("evaluation");
    let evidence = json!({"lemmas": lemmas});
    let mut certificate = proof("position (n) claim c: 0 = 0", &[], evidence);
    certificate["version"] = json!(2);
    certificate
}

#[cfg(feature = "lemmas")]
#[test]
fn a_list_of_lemmas_pays_for_its_functions() {
    assert_grows(Resource::Memory, |size| {
        let groups: Vec<Value> = (0..size).map(|i| json!([format!("f{i}(m) = m")])).collect();
        with_lemmas(json!({"recursive": groups, "list": []}))
    });
}

/// The body of the `exists` is never opened, so the derivation pays nothing for it.
#[cfg(feature = "lemmas")]
#[test]
fn a_list_pays_for_the_lemmas_that_it_keeps() {
    assert_grows(Resource::Memory, |size| {
        let sum = vec!["i"; size as usize / 2].join(" + ");
        let statement = format!("0 <= 0 or (exists 0 <= i <= a: {sum} = 0)");
        let kept = json!({"name": "l", "all": ["a"], "statement": statement, "steps": [{"resolve": [[], [0]]}]});
        let by = json!({"induction": {"lets": [], "lemmas": [kept], "obligations": []}});
        let fact = json!({"fact": {"name": "f", "all": [], "statement": "0 = 0"}});
        with_lemmas(json!({"list": [{"lemma": fact, "by": by}]}))
    });
}

#[cfg(feature = "lemmas")]
#[test]
fn a_claim_pays_for_its_copies_of_the_statement_while_it_is_checked() {
    let claims = |count: u64, moves: u64| {
        let claim =
            |i| json!({"claim": {"name": format!("l{i}"), "body": "0 = 0", "where": "0 = 1"}});
        let list = (0..count).map(|i| json!({"lemma": claim(i), "evidence": {"table": []}}));
        let mut certificate = with_lemmas(json!({"list": Vec::from_iter(list)}));
        let game = "move (n) ".repeat(moves as usize);
        certificate["statement"]["source"][1] =
            json!(format!("position (n) {game} claim c: 0 = 0"));
        certificate
    };
    assert_grows(Resource::Memory, |size| claims(1, size));
    let needs = |count| least_sufficient(&claims(count, SIZE), Resource::Memory);
    assert!(needs(3) < 2 * needs(1));
}

#[cfg(feature = "lemmas")]
#[test]
fn a_lemma_pays_for_the_predicates_that_it_sees() {
    assert_grows(Resource::Work, |size| {
        let never = json!({"start": 0, "accepts": [], "layers": []});
        let given: Vec<Value> = (0..size).map(|i| json!([format!("g{i}"), never])).collect();
        let claim = json!({"claim": {"name": "l", "body": "0 = 0", "where": "0 = 1"}});
        let list = json!([{"lemma": claim, "evidence": {"table": []}}]);
        with_lemmas(json!({"numeration": {"base": 2}, "given": given, "list": list}))
    });
}

#[cfg(feature = "large-table")]
#[test]
fn a_large_table_pays_for_its_box() {
    // With no move, every position is P.
    let table = |size| {
        let table =
            json!({"sides": [size], "stride": 1, "templates": [], "gaps": vec![0; size as usize]});
        proof(
            "position (n) claim c: P(0)",
            &[],
            json!({"large_table": table}),
        )
    };
    assert_grows(Resource::Work, table);
}

#[cfg(feature = "period")]
#[test]
fn a_period_pays_for_its_values() {
    assert_grows(Resource::Work, |start| {
        let values: Vec<u64> = (0..2 * start + 5).map(|heap| heap % 2).collect();
        let period = json!({"start": start, "period": 2, "stride": 2, "values": values});
        proof("octal 0.3 claim c: P(0)", &[], json!({"period": period}))
    });
}
