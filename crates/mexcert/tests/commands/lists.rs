//! Every command on a game whose positions are lists.

use crate::common::{Folder, HEAP};
use serde_json::{Value, json};

fn nim() -> Folder {
    Folder::with_game("nim-n")
}

fn version(folder: &Folder, certificate: &str) -> Value {
    let certificate: Value = serde_json::from_str(&folder.read(certificate)).unwrap();
    certificate["version"].clone()
}

#[test]
fn a_sweep_goes_through_the_lengths() {
    let folder = nim();
    let run = folder.run("prove g.game --claim bouton --set n=0..3 --out c --json");
    assert_eq!(run.code, 0, "{run:?}");
    let params: Vec<Value> = run.lines().iter().map(|l| l["params"].clone()).collect();
    assert_eq!(params, [0, 1, 2, 3].map(|n| json!({"n": n})));
    assert_eq!(version(&folder, "c/g.bouton.n=3.cert.json"), 2);

    let again = folder.run("prove g.game --claim bouton --set n=3 --out c");
    let last = "  certificate: c/g.bouton.n=3.cert.json (already there)";
    assert_eq!(again.out.lines().last(), Some(last));
}

#[test]
fn a_statement_that_needs_no_new_form_keeps_version_1() {
    let game = format!(
        "{HEAP}let rec r(m) = if m <= k then m else r(m - k - 1)\nclaim values: grundy = r(n)"
    );
    let folder = Folder::with(&[("g.game", &game)]);
    assert_eq!(folder.run("prove g.game --set k=2 --up-to 20").code, 0);
    assert_eq!(version(&folder, "g.multiples.k=2.up-to=20.cert.json"), 1);
    assert_eq!(version(&folder, "g.values.k=2.up-to=20.cert.json"), 2);
}

#[test]
fn a_false_claim_is_refuted_at_its_least_length_and_can_be_recorded() {
    let folder = nim();
    let line = &folder.run("prove g.game --claim balanced --json").lines()[0];
    assert_eq!(line["counterexample"]["params"], json!({"n": 3}));
    let mut position: Vec<u32> =
        serde_json::from_value(line["counterexample"]["position"].clone()).unwrap();
    position.sort_unstable();
    assert_eq!(position, [1, 1, 2]);

    let text = folder.run("prove g.game --claim balanced").out;
    let record = text
        .lines()
        .find_map(|l| l.strip_prefix("  to record it: "));
    let expected =
        "claim balanced_fails for n = 3: fails P iff sum(x) mod 2 = 0 and 2 * max(x) <= sum(x)";
    assert_eq!(record, Some(expected));
    folder.write("g.game", folder.read("g.game") + expected);
    assert_eq!(folder.run("prove g.game --claim balanced_fails").code, 0);
    let against = folder.run("verify . --against g.game --claim balanced_fails");
    assert_eq!(against.code, 0, "{against:?}");
}

#[test]
fn a_position_is_flat() {
    let run = Folder::with_game("poker-nim-n").run("solve g.game --set n=2 --at 1,2");
    assert_eq!(
        run.error(),
        "--at gives (1, 2), and a position is (x[1], x[2], m, o)"
    );
    let line = &nim()
        .run("solve g.game --set n=3 --at 0,1,0 --json")
        .lines()[0];
    let follower = json!({"position": [0, 0, 0], "outcome": "P", "grundy": 0});
    let expected = json!({"params": {"n": 3}, "position": [0, 1, 0], "outcome": "N", "grundy": 1, "followers": [follower]});
    assert_eq!(*line, expected);
    assert_eq!(
        nim().run("solve g.game --set n=2 --at [1,2]").error(),
        "invalid value '[1,2]' for '--at <POSITION>': write the entries in place of a list, as in 1,2,3,0, or `()` if there is none"
    );
}

#[test]
fn huge_entries_are_solved_by_a_proved_formula() {
    let run =
        nim().run("solve g.game --set n=2 --at 1000000000000,1000000000001 --json --timeout 20");
    let line = &run.lines()[0];
    assert_eq!(line["grundy"], 1, "{run:?}");
    assert!(line["by"].is_string());
}

#[test]
fn a_list_may_be_empty() {
    let folder = nim();
    assert_eq!(
        folder.run("solve g.game --set n=0 --at ()").out,
        "() is P, with Grundy value 0\nit has no follower\n"
    );
    assert_eq!(
        folder.run("table g.game --set n=0 --up-to 5").out,
        "outcome,grundy\nP,0\n"
    );
    assert_eq!(
        folder
            .run("plot g.game --set n=0 --up-to 5 --out g.svg")
            .error(),
        "a position has no coordinate here, and a plot needs one for its axis"
    );
    assert_eq!(folder.run("discover g.game --set n=0").code, 0);
}

#[test]
fn a_table_has_a_column_for_each_entry() {
    let run = nim().run("table g.game --set n=3 --up-to 1 --slice x[2]=3");
    let expected = "x[1],x[2],x[3],outcome,grundy\n0,3,0,N,3\n0,3,1,N,2\n1,3,0,N,2\n1,3,1,N,3\n";
    assert_eq!(run.out, expected);
    assert_eq!(
        nim()
            .run("table g.game --set n=2 --up-to 1 --slice x=1")
            .error(),
        "--slice: g.game has no coordinate `x`; a position is (x[1], x[2])"
    );
}

#[test]
fn the_axes_and_slices_of_a_plot_are_entries() {
    let folder = nim();
    let run =
        folder.run("plot g.game --set n=3 --up-to 7 --slice x[2]=1,2 --claim balanced --out g.svg");
    assert_eq!(run.code, 0, "{run:?}");
    let svg = folder.read("g.svg");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = picture
        .descendants()
        .filter_map(|node| node.text().map(str::trim))
        .collect();
    for wanted in ["nim, n = 3", "x[1]", "x[3]", "x[2] = 1", "x[2] = 2"] {
        assert!(texts.contains(&wanted), "{wanted} in {texts:?}");
    }
}

#[test]
fn a_command_that_plays_positions_out_asks_for_the_length() {
    for command in [
        "solve g.game --at 1,2",
        "table g.game --up-to 2",
        "plot g.game --up-to 2 --out g.svg",
        "table g.game --up-to 2 --set n=1..2",
    ] {
        assert_eq!(
            nim().run(command).error(),
            "this command needs one value for each parameter: --set n=VALUE"
        );
    }
}

#[test]
fn what_is_discovered_can_be_pasted_and_verified() {
    let folder = nim();
    let found = folder
        .run("discover g.game --set n=2 --out c --json")
        .lines();
    let proved = found.iter().find(|line| line["verdict"] == "proved");
    let (name, text) = proved.map(|line| (&line["claim"], &line["text"])).unwrap();
    folder.write("g.game", folder.read("g.game") + text.as_str().unwrap());
    let name = name.as_str().unwrap();
    let run = folder.run(&format!("verify c --against g.game --claim {name}"));
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn a_bundle_is_checked_in_python_and_its_certificates_are_explained() {
    let folder = nim();
    let run =
        folder.run("bundle g.game --claim bouton --claim balanced --set n=0,3 --up-to 2 --out b");
    assert_eq!(run.code, 1, "{run:?}");
    assert_eq!(
        run.err,
        "note: balanced: skipping n = 0: outside the claim\n"
    );
    let python = folder.shell("cd b && python3 verify.py");
    assert_eq!(python.code, 0, "{python:?}");
    let explained = folder.run("explain b/g.bouton.n=3.up-to=2.cert.json");
    assert_eq!(explained.code, 0, "{explained:?}");
    assert!(explained.out.contains("xor(x) = 0"), "{}", explained.out);
}

/// Each command that reads the rules at one length, with these flags.
fn each_command(flags: &str) -> [String; 6] {
    [
        "prove g.game",
        "bundle g.game --out b",
        "discover g.game",
        "solve g.game --at 1",
        "table g.game --up-to 1",
        "plot g.game --up-to 1 --out g.svg",
    ]
    .map(|command| format!("{command} {flags}"))
}

#[test]
fn an_error_at_one_length_has_its_place_and_names_the_length() {
    let game = "game g\nparam n\nposition (x[1..2 - n div 1000])\nclaim c: P";
    let folder = Folder::with(&[("g.game", game)]);
    for command in each_command("--set n=3000") {
        let run = folder.run(&command);
        assert_eq!(
            (run.error(), run.place()),
            (
                "the length of this list is negative: -1, with n = 3000",
                "g.game:3:16"
            ),
            "{command}"
        );
    }
    let folder = Folder::with_input("bad/index-from-zero");
    for command in ["prove g.game", "plot g.game --claim c --out g.svg"] {
        let run = folder.run(&format!("{command} --set n=2 --up-to 3"));
        let message = "`x[i]` is undefined: an index is outside the list, at (0, 0), with n = 2";
        assert_eq!((run.error(), run.place()), (message, "g.game:5:33"));
    }
}

#[test]
fn an_error_at_one_length_ends_only_that_instance() {
    let run = Folder::with_input("bad/max-of-nothing").run("prove g.game --set n=0..1 --up-to 3");
    assert_eq!((run.code, run.place()), (2, "g.game:5:24"));
    let verdict = "c: proved [only n = 1, coordinates up to 3]";
    assert_eq!(run.out.lines().next(), Some(verdict));
}

#[test]
fn a_length_that_the_game_does_not_allow_is_no_error_in_the_file() {
    let folder = Folder::with_input("bad/negative-length");
    let game = folder
        .read("g.game")
        .replace("param n", "param n where n >= 2");
    folder.write("g.game", game);
    let run = folder.run("prove g.game --set n=1..3 --up-to 2");
    let note = "note: c: skipping n = 1: outside the claim\n";
    assert_eq!((run.code, run.err.as_str()), (0, note));
    assert_eq!(
        folder.run("discover g.game --set n=1").error(),
        "the game allows no parameter values that agree with --set"
    );
    assert_eq!(
        folder.run("solve g.game --set n=1 --at ()").error(),
        "the game does not allow n = 1"
    );
}

#[test]
fn a_list_of_a_billion_entries_is_refused() {
    let too_long = "more than 64 coordinates, with each entry of a list counted";
    let folder = nim();
    for command in each_command("--set n=1000000000") {
        let run = folder.run(&command);
        let message = format!("{too_long}, with n = 1000000000");
        assert_eq!(
            (run.error(), run.place()),
            (&message[..], "g.game:4:11"),
            "{command}"
        );
    }
    folder.write("g.game", "game g\nposition (x[1..1000000000])\nclaim c: P");
    for command in each_command("") {
        let run = folder.run(&command);
        assert_eq!(
            (run.error(), run.place()),
            (too_long, "g.game:2:11"),
            "{command}"
        );
    }
}
