//! `lean` and `bundle --lean`. Lean itself checks the packages in `.ci/lean`.

use crate::assert_says;
use crate::common::{Folder, project};
use walkdir::WalkDir;

const HEAP: &str = "game heap
param at where 1 <= at <= 2
let next(h) = h - at
position (n)
move (next(n))
claim end: P(0) and N(at)
claim wrong for at = 1: P iff n = 0
";

fn with_certificates() -> Folder {
    let folder = Folder::with(&[("heap.game", HEAP)]);
    assert_eq!(folder.run("prove heap.game --out proofs").code, 1);
    folder
}

#[test]
fn a_theorem_is_in_the_users_names_unless_lean_has_a_use_for_them() {
    let folder = with_certificates();
    assert_eq!(
        folder.ok("lean proofs/heap.end.cert.json --out package"),
        "Claims/HeapEnd.lean: theorem Claims.HeapEnd.end'\npackage: package\n"
    );
    assert_says(
        &folder.read("package/Claims/HeapEnd.lean"),
        &[
            "def next' (at' h : Int) : Int := h - at'",
            "move := fun n next => next = [next' at' n]",
            "theorem end' : ∀ at' : Int, 0 ≤ at' → 1 ≤ at' → at' ≤ 2 → (game at').P 0 ∧ (game at').N at' :=",
        ],
    );
    assert_says(
        &folder.read("package/Check.lean"),
        &["#print axioms Claims.HeapEnd.end'"],
    );
}

#[test]
fn a_refutation_negates_the_claim_and_states_its_counterexample() {
    let folder = with_certificates();
    folder.ok("lean proofs --out package");
    assert_says(
        &folder.read("package/Claims/HeapWrong.lean"),
        &[
            "theorem not_wrong : ¬ (∀ at' : Int, 0 ≤ at' → 1 ≤ at' → at' ≤ 2 → at' = 1 → \
             ∀ n : Int, (game at').position n → (game at').Decided n ∧ ((game at').P n ↔ n = 0)) :=",
            "theorem wrong_counterexample : \
             (game 1).position 2 ∧ (game 1).Decided 2 ∧ ¬ ((game 1).P 2 ↔ (2 : Int) = 0) :=",
        ],
    );
}

#[test]
fn the_package_has_the_whole_library() {
    let folder = with_certificates();
    folder.ok("lean proofs --out package");
    let library = project("lean");
    for entry in WalkDir::new(library.join("Mexcert")) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(&library).unwrap().to_str().unwrap();
            assert_eq!(
                folder.read(&format!("package/{name}")),
                std::fs::read_to_string(&path).unwrap()
            );
        }
    }
}

#[test]
fn what_is_not_covered_is_refused_by_name_and_the_rest_is_written() {
    let folder = with_certificates();
    let recursive = std::fs::read(project("tests/version-2/recursion.cert.json")).unwrap();
    folder.write("proofs/recursion.cert.json", recursive);
    folder.refuses(
        "lean proofs --out package",
        "proofs/recursion.cert.json: no theorem: the Lean library does not cover the evaluation of recursive functions",
    );
    assert_eq!(
        folder.names("package/Claims"),
        ["HeapEnd.lean", "HeapWrong.lean"]
    );
}

#[test]
fn a_list_of_any_length_is_a_list_in_lean() {
    let path = "certificates/any-number-of-heaps/moore-n.moore.cert.json";
    let folder = Folder::with(&[]);
    folder.write("moore.cert.json", std::fs::read(project(path)).unwrap());
    folder.ok("lean moore.cert.json --out package");
    assert_says(
        &folder.read("package/Claims/MooreMoore.lean"),
        &[
            "def game (n k : Int) : Game (List Int) where position := fun x => x.length = n ∧ ∀ h ∈ x, 0 ≤ h",
            "∃ y : List Int, (y.length = n ∧ ∀ h ∈ y, 0 ≤ h) ∧ (∀ i : Int, 1 ≤ i ∧ i ≤ n → nth y i ≤ nth x i)",
            "∀ x : List Int, (game n k).position x →",
        ],
    );
}

#[test]
fn lists_that_the_library_cannot_read_are_refused() {
    let games = [
        (
            "position (x[1..n], y[1..n + 1], h)\nmove (x, y, h - 1)",
            "if their lengths differ",
        ),
        (
            "position (x[1..n + 1], h)\nmove (y, h - 1) for 0 <= y <= x where y[1] <= x[1]",
            "if a move chooses a list, and an index is no variable from 1 to the length",
        ),
    ];
    for (rules, reason) in games {
        let game = format!("game g\nparam n\n{rules}\nclaim c: h >= 0\n");
        let folder = Folder::with(&[("g.game", &game)]);
        folder.ok("prove g.game --out proofs");
        folder.refuses(
            "lean proofs --out package",
            &format!(
                "proofs/g.c.cert.json: no theorem: the Lean library does not cover lists whose length is left open, \
                 {reason}; fix it with --set\nnote: no Lean package was written"
            ),
        );
    }
}

#[test]
fn a_certificate_that_is_not_valid_gets_no_theorem() {
    let folder = with_certificates();
    let forged = folder
        .read("proofs/heap.end.cert.json")
        .replace("N(at)", "P(at)");
    folder.write("forged.cert.json", forged);
    let run = folder.run("lean forged.cert.json --out package");
    assert_eq!(
        (run.code, run.err.as_str()),
        (
            1,
            "error: forged.cert.json: rejected: claim: the body is false\nnote: no Lean package was written\n"
        )
    );
}

#[test]
fn a_later_run_replaces_the_package_but_no_work_of_the_users() {
    let folder = with_certificates();
    folder.ok("lean proofs --out package");
    folder.ok("lean proofs/heap.end.cert.json --out package");
    assert_eq!(folder.names("package/Claims"), ["HeapEnd.lean"]);

    folder.write("package/Claims/HeapEnd.lean", "-- mine");
    folder.refuses(
        "lean proofs --out package",
        "cannot write a Lean package in package: Claims/HeapEnd.lean has been edited since the last package; \
         move that file, or choose another --out",
    );
    folder.write("lakefile.toml", "name = \"mine\"");
    folder.refuses(
        "lean proofs --out .",
        "cannot write a Lean package in .: lakefile.toml is there, and is not from a package; \
         move that file, or choose another --out",
    );
}

#[test]
fn compiled_code_checks_only_large_certificates_and_only_on_request() {
    let folder = with_certificates();
    let large = std::fs::read(project("certificates/octal/octal-644.period.cert.json")).unwrap();
    folder.write("proofs/large.cert.json", large);
    let is_native = |module: &str| {
        folder
            .read(&format!("package/Evidence/{module}.lean"))
            .contains("native_decide")
    };

    assert_says(
        &folder.ok("lean proofs --out package"),
        &["period it is large, and may take"],
    );
    assert!(!is_native("Octal644Period"));
    assert_says(
        &folder.ok("lean proofs --native --out package"),
        &["period it rests on `native_decide`"],
    );
    assert!(is_native("Octal644Period") && !is_native("HeapEnd"));
}

#[test]
fn a_long_period_needs_compiled_code() {
    let folder = with_certificates();
    let long = std::fs::read(project("certificates/octal-long/octal-56.period.cert.json")).unwrap();
    folder.write("proofs/long.cert.json", long);
    folder.refuses(
        "lean proofs --out package",
        "proofs/long.cert.json: no theorem: a period this long is beyond Lean's kernel; add --native",
    );
    folder.ok("lean proofs --native --out package");
    let import = "import Mexcert.Period.Rare";
    assert_says(
        &folder.read("package/Evidence/Octal56Period.lean"),
        &[import],
    );
    assert!(
        !folder
            .read("package/Evidence/HeapEnd.lean")
            .contains(import)
    );
}

#[test]
fn a_recursive_function_is_a_definition() {
    let path = project("certificates/st-wythoff/st-wythoff.disjoint.cert.json");
    let folder = Folder::with(&[("c.cert.json", &std::fs::read_to_string(path).unwrap())]);
    folder.ok("lean c.cert.json --out package");
    assert_says(
        &folder.read("package/Claims/StWythoffDisjoint.lean"),
        &[
            "let b (s t m : Int) : Int := call 1 [s, t, m]",
            "fun | [s, t, m] => s * a s t m + t * m",
            "def b (s t m : Int) : Int := recursive a_recurrence 1 [s, t, m]",
        ],
    );
}

#[test]
fn a_lemma_that_is_not_covered_is_refused_by_name() {
    let folder = with_certificates();
    let root = std::fs::read(project("tests/version-2/lemmas-root-of-five.cert.json")).unwrap();
    folder.write("proofs/root.cert.json", root);
    folder.refuses(
        "lean proofs --out package",
        "proofs/root.cert.json: no theorem: the Lean library does not cover the lemma `root`",
    );
}

#[test]
fn a_bundle_can_have_the_package() {
    let folder = Folder::with(&[("heap.game", HEAP)]);
    folder.ok("bundle heap.game --claim end --lean --out paper");
    assert_eq!(folder.names("paper/lean/Claims"), ["HeapEnd.lean"]);
    assert_says(&folder.read("paper/README.md"), &["cd lean && lake build"]);

    let run = folder.run("bundle heap.game --claim end --out paper");
    assert_eq!(
        run.err,
        "note: paper/lean is from an earlier bundle; add --lean to write it anew\n"
    );
}
