//! Long periods, large tables and large automata, on one thread and on several.

use crate::common::{Folder, project};
use serde_json::{Value, json};

/// Settles the one claim of `g.game` on one thread and on three, and gives the certificate that both have written.
fn certificate(folder: &Folder, flags: &str, code: i32) -> Value {
    let mut written = Vec::new();
    for threads in [1, 3] {
        let run = folder.run(&format!(
            "prove g.game {flags} --threads {threads} --out {threads}"
        ));
        assert_eq!(run.code, code, "{}{}", run.out, run.err);
        let [name] = &folder.names(&threads.to_string())[..] else {
            panic!("there is not just one certificate")
        };
        written.push(folder.read(&format!("{threads}/{name}")));
        assert_eq!(
            folder
                .run(&format!("verify {threads} --threads {threads}"))
                .code,
            0
        );
    }
    assert!(written[0] == written[1]);
    serde_json::from_str(&written[0]).unwrap()
}

fn with_text(text: &str) -> Folder {
    Folder::with(&[("g.game", text)])
}

#[test]
fn a_long_period_is_proved_within_the_default_work() {
    let folder = Folder::with_game("octal-16");
    let certificate = certificate(&folder, "", 0);
    let period = &certificate["cases"][0]["evidence"]["period"];
    assert_eq!(certificate["version"], 2);
    assert_eq!([&period["start"], &period["period"]], [105_351, 149_459]);
    let explained = folder
        .run("explain 1/g.period.cert.json")
        .out
        .replace('\n', " ");
    assert!(
        explained.contains("period 149459 and preperiod 105351"),
        "{explained}"
    );
    assert!(
        explained.contains("A value counts as rare or common"),
        "{explained}"
    );
}

#[test]
fn a_table_with_many_splits_lists_its_values_alone() {
    let folder = Folder::with_game("unequal-split");
    let certificate = certificate(&folder, "--up-to 4000 --method table", 0);
    assert_eq!(
        certificate["cases"][0]["evidence"]["grundy_table"]["sides"],
        json!([4001])
    );
    let explained = folder
        .run("explain 1/g.no_late_p.up-to=4000.cert.json")
        .out
        .replace('\n', " ");
    assert!(
        explained.contains("lists Grundy values of positions with n ≤ 4000"),
        "{explained}"
    );
}

#[test]
fn a_counterexample_among_many_values_is_the_least() {
    let folder = with_text(
        "game nim position (x, y, z) move (u, y, z) for 0 <= u < x move (x, u, z) for 0 <= u < y \
         move (x, y, u) for 0 <= u < z claim c: grundy(x, y, z) != 55 or min(x, y, z) < 41 where max(x, y, z) <= 50",
    );
    let case = &certificate(&folder, "--method table", 1)["cases"][0];
    let all =
        (41..=50).flat_map(|x| (41..=50).flat_map(move |y| (41..=50).map(move |z| [x, y, z])));
    let counterexamples = all.filter(|[x, y, z]| x ^ y ^ z == 55);
    let [x, y, z] = counterexamples
        .min_by_key(|&[x, y, z]| (x.max(y).max(z), x + y + z))
        .unwrap();
    assert_eq!(case["counterexample"], format!("({x}, {y}, {z})"));
    assert_eq!(
        case["evidence"]["grundy_table"]["weights"],
        json!([1, 1, 1])
    );
}

#[test]
fn a_table_of_values_follows_moves_that_raise_a_coordinate() {
    let folder = with_text(
        "game g position (x, y) where x <= 400 move (x + s, y) for 1 <= s <= 2 move (x, y - 1) \
         claim c: grundy = ((400 - x) mod 3) xor (y mod 2) where y <= 400",
    );
    let case = &certificate(&folder, "--method table", 0)["cases"][0];
    assert_eq!(case["evidence"]["grundy_table"]["weights"], json!([-1, 1]));
}

#[test]
fn a_table_beside_automata_gives_the_same_refutation_on_any_threads() {
    let text =
        std::fs::read_to_string(project("tests/inputs/faults/slow-refutation.game")).unwrap();
    let certificate = certificate(&with_text(&text), "", 1);
    assert_eq!(certificate["cases"][0]["counterexample"], "(5, 13, 8)");
}

#[test]
fn the_first_wrong_step_of_large_automata_is_named_on_any_number_of_threads() {
    let folder = Folder::with_game("chocolate-bar-solved");
    let mut forged = certificate(&folder, "--claim nim_sum --set k=2047", 0);
    let proof = &mut forged["cases"][0]["evidence"]["invariant"]["by"]["automata"];
    let steps = proof["steps"].as_array_mut().unwrap();
    let is_large = |step: &&mut Value| step["automaton"]["accepts"].as_array().unwrap().len() > 999;
    for step in steps.iter_mut().filter(is_large).skip(2).step_by(4).take(2) {
        let accepts = &mut step["automaton"]["accepts"][999];
        *accepts = json!(accepts != true);
    }
    folder.write("forged.cert.json", forged.to_string());
    for threads in [1, 2, 5] {
        let run = folder.run(&format!("verify forged.cert.json --threads {threads}"));
        let error = "equivalence: the automaton of step 6 differs from its formula";
        let rejection = format!("REJECTED  forged.cert.json: {error}");
        assert_eq!((run.code, run.out.lines().next()), (1, Some(&*rejection)));
    }
}

#[test]
fn a_long_table_gives_way_to_a_quick_proof_and_a_short_one_does_not() {
    let evidence = |bound: u32| {
        let folder = Folder::with_game("chocolate-bar-even");
        let certificate = certificate(&folder, &format!("--set k=4 --up-to {bound}"), 0);
        let kinds = certificate["cases"][0]["evidence"].as_object().unwrap();
        kinds.keys().next().unwrap().clone()
    };
    assert_eq!(evidence(100), "large_table");
    assert_eq!(evidence(600), "lemmas");
}
