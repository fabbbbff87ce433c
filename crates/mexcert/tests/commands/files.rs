//! Files as people save them, bad files, and a file system or a pipe that lets us down.

use crate::common::{Folder, HEAP, project};
use std::process::Stdio;

fn input(name: &str) -> Folder {
    let folder = Folder::with(&[]);
    folder.write(
        "g.game",
        std::fs::read(project(&format!("tests/inputs/{name}.game"))).unwrap(),
    );
    folder
}

#[test]
fn one_game_typed_in_many_ways_has_one_certificate() {
    let certificate = |name: &str| {
        let folder = input(&format!("typed/{name}"));
        assert_eq!(folder.run("prove g.game").code, 1, "{name}");
        folder.read("g.c.cert.json")
    };
    let clean = certificate("notepad");
    for name in ["capitals", "from-a-pdf", "latin-1-comment", "powershell"] {
        assert_eq!(certificate(name), clean, "{name}");
    }
    for name in ["floor-and-product", "programmer"] {
        assert_eq!(
            certificate(name).split_once("\"verdict\"").unwrap().1,
            clean.split_once("\"verdict\"").unwrap().1
        );
    }
}

#[test]
fn a_bad_file_gets_its_cause_and_its_place() {
    let cases = [
        (
            "caret",
            "5:18",
            "`^` is a power to some and xor to others: write `pow(x, y)` or `x xor y`",
        ),
        ("claim-twice", "6:7", "there is already a claim `c`"),
        (
            "covers-nothing",
            "5:7",
            "`c` covers no position, so there is nothing to prove",
        ),
        (
            "division-by-zero",
            "5:20",
            "`x div y` needs at least 1 but gets 0, at (0, 0)",
        ),
        (
            "misere-grundy",
            "2:1",
            "`grundy` is defined for normal play only, and this game is misere",
        ),
        ("misspelt-name", "5:20", "unknown name `why`"),
        (
            "not-a-position",
            "5:10",
            "`N(3, 1)` consults (3, 1), which is not a position",
        ),
        (
            "outcome-in-rules",
            "5:19",
            "`P` may appear only in the body of a claim",
        ),
        (
            "slash",
            "5:18",
            "`/` may be exact or rounded: write `a div b`, or multiply both sides",
        ),
        ("unclosed", "5:16", "this `(` is never closed"),
        (
            "wrapped",
            "5:26",
            "`pow(2, 128)` needs more than 127 bits, at (0, 0)",
        ),
        ("wrong-arity", "5:11", "expected 2 in parentheses, found 3"),
        (
            "number-for-condition",
            "5:16",
            "expected a condition, found a number; compare it with something, as in `... = 0`",
        ),
        (
            "plus-beside-xor",
            "5:16",
            "a bitwise operator needs parentheses beside another: `(x + 1) xor y` or `x + (1 xor y)`",
        ),
    ];
    for (name, place, message) in cases {
        let run = input(&format!("bad/{name}")).run("prove g.game");
        assert_eq!(run.error(), message);
        assert!(
            run.err.contains(&format!("--> g.game:{place}\n")),
            "{}",
            run.err
        );
    }
    assert_eq!(
        input("bad/empty").run("prove g.game").error(),
        "g.game:1:1: expected `game NAME` first, found the end"
    );
}

#[test]
fn a_game_file_past_the_limit_is_refused() {
    let padded = |length: usize| {
        Folder::with(&[(
            "g.game",
            &format!("{HEAP}{}", " ".repeat(length - HEAP.len())),
        )])
    };
    assert_eq!(padded(1 << 20).run("prove g.game --set k=1").code, 0);
    assert_eq!(
        padded((1 << 20) + 1).run("prove g.game").error(),
        "g.game: a game file has at most 1048576 bytes"
    );
}

#[test]
fn a_certificate_survives_an_editor() {
    let folder = Folder::with_game("chocolate-bar");
    folder.run("prove g.game --claim smallest_p --claim diagonal --set k=5 --out c");
    for name in folder.names("c") {
        let text = folder.read(&format!("c/{name}"));
        let sorted = serde_json::from_str::<serde_json::Value>(&text)
            .unwrap()
            .to_string();
        assert!(sorted.starts_with("{\"cases\""));
        for edited in [
            text.replace('\n', "\r\n"),
            text.replace("  ", "\t"),
            format!("\u{feff}{text}"),
            sorted,
        ] {
            folder.write("edited.cert.json", edited);
            assert_eq!(folder.run("verify edited.cert.json").code, 0);
        }
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_files_nor_the_exit_code() {
    let folder = Folder::with(&[("g.game", HEAP)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = crate::common::Run::of(
        folder
            .command("prove g.game --set k=1..3 --out c")
            .stdout(writer),
    );
    assert_eq!(
        (run.code, run.err.as_str(), folder.names("c").len()),
        (0, "", 3)
    );
}

#[test]
fn an_output_folder_that_cannot_be_made_is_found_before_the_search() {
    let run = Folder::with(&[("g.game", HEAP)]).run("prove g.game --out g.game/c");
    assert!(
        run.error().starts_with("cannot write in g.game/c"),
        "{}",
        run.err
    );
}

#[cfg(unix)]
#[test]
fn a_run_that_dies_while_writing_leaves_the_old_certificate_whole() {
    let folder = Folder::with_game("chocolate-bar");
    folder.write("c/g.smallest_p.cert.json", "old");
    // The limit on file size stops the write part of the way, as a full disk does; unless ignored, it kills the run.
    let failed =
        folder.shell("trap '' XFSZ; ulimit -f 1; mexcert prove g.game --claim smallest_p --out c");
    assert!(
        failed
            .error()
            .starts_with("cannot write c/g.smallest_p.cert.json: "),
        "{}",
        failed.err
    );
    assert_eq!(folder.names("c"), ["g.smallest_p.cert.json"]);
    let killed = folder.shell(
        "ulimit -c 0; ulimit -f 1; mexcert prove g.game --claim smallest_p --out c; exit $?",
    );
    assert!(killed.code > 128);
    assert_eq!(folder.read("c/g.smallest_p.cert.json"), "old");
}

#[test]
fn two_runs_can_share_a_folder() {
    let folder = Folder::with(&[("g.game", HEAP)]);
    let start = || {
        folder
            .command("prove g.game --set k=1..20 --out c")
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut run in [start(), start()] {
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(folder.names("c").len(), 20);
    assert_eq!(
        folder.run("verify c --against g.game --set k=1..20").code,
        0
    );
}
