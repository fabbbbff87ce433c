//! Every command on recursive functions and on ranges with no bound.

use crate::common::Folder;
use serde_json::json;

/// A move takes a square, and the squares are found by recursion.
const SQUARES: &str = "game g
let rec square(m) = if m = 0 then 0 else square(m - 1) + 2 * m - 1
position (n)
move (n - square(m)) for 1 <= m <= isqrt(n)
";

/// Whether a move is legal hangs on a recursion that never ends.
const ENDLESS: &str = "game g
let rec f(m) = f(m + 1)
position (n)
move (n - 1) where f(n) = 0
claim c: P iff n mod 2 = 0
";

#[test]
fn recursion_in_the_rules_gives_the_values_of_the_closed_form() {
    let recursive = Folder::with(&[("g.game", SQUARES)]);
    let closed = "game g position (n) move (n - m * m) for 1 <= m <= isqrt(n)";
    let closed = Folder::with(&[("g.game", closed)]);
    for command in [
        "solve g.game --at 200",
        "table g.game --up-to 200",
        "plot g.game --up-to 200 --out g.svg",
    ] {
        let run = recursive.run(command);
        assert_eq!(
            (run.code, run.out),
            (0, closed.run(command).out),
            "{command}"
        );
    }
    assert_eq!(recursive.read("g.svg"), closed.read("g.svg"));
    let run = recursive.run("discover g.game --timeout 1");
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn a_claim_on_recursive_sequences_goes_into_a_bundle() {
    let folder = Folder::with_game("wythoff-mex");
    let run = folder.run("bundle g.game --claim by_difference --up-to 8 --out b");
    let expected = "by_difference: proved [only coordinates up to 8]\nbundle: b\n";
    assert_eq!((run.code, run.out.as_str()), (0, expected));
    let python = folder.shell("cd b && python3 verify.py");
    assert_eq!(python.code, 0, "{python:?}");
    let explained = folder.run("explain b/g.by_difference.up-to=8.cert.json");
    assert!(explained.out.contains("mex"), "{explained:?}");
}

#[test]
fn a_table_gives_the_witnesses_of_a_quantifier_with_no_bound() {
    let folder = Folder::with_game("wythoff-every-value");
    let flags = "--claim in_each_row --up-to 4";
    assert_eq!(folder.run(&format!("prove g.game {flags} --out c")).code, 0);
    assert_eq!(
        folder
            .run(&format!("verify c --against g.game {flags}"))
            .code,
        0
    );
    assert_eq!(
        folder.run("explain c/g.in_each_row.up-to=4.cert.json").code,
        0
    );
    assert_eq!(
        folder.run(&format!("plot g.game {flags} --out g.svg")).code,
        0
    );
}

#[test]
fn a_claim_about_all_numbers_is_refuted_by_one() {
    let game = format!("{SQUARES}claim c: all m > n: grundy(m) < 3");
    let run = Folder::with(&[("g.game", &game)]).run("prove g.game --json");
    let counterexample = json!({"params": {}, "position": [0]});
    assert_eq!(
        (run.code, &run.lines()[0]["counterexample"]),
        (1, &counterexample)
    );
}

#[test]
fn a_recursion_that_does_not_end_gives_no_answer() {
    let folder = Folder::with(&[("g.game", ENDLESS)]);
    for command in [
        "prove g.game --up-to 3",
        "bundle g.game --out b",
        "solve g.game --at 3",
        "table g.game --up-to 3",
        "plot g.game --up-to 3 --out g.svg",
    ] {
        let run = folder.run(&format!("{command} --timeout 0.5"));
        assert_eq!(run.code, 3, "{command}: {run:?}");
    }
    let run = folder.run("discover g.game --timeout 0.5 --json");
    assert_eq!((run.code, &run.lines()[0]["verdict"]), (0, &json!("none")));
    assert_eq!(folder.names(""), ["b", "g.game"]);
}

#[test]
fn a_call_that_needs_itself_is_an_error_that_shows_the_circle() {
    let folder = Folder::with_input("bad/call-needs-itself");
    for command in ["prove g.game", "plot g.game --claim c --out g.svg"] {
        let run = folder.run(&format!("{command} --up-to 3"));
        assert_eq!(
            (run.error(), run.place()),
            (
                "a call needs itself: f(0) needs f(0), at (0)",
                "g.game:2:16"
            ),
            "{command}"
        );
    }
}
