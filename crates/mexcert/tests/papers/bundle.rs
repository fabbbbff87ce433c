//! `mexcert bundle`.

use crate::{Folder, assert_says};
use std::collections::BTreeMap;

const GAME: &str = "game g position (n) move (n - 1)\n# The <first> & 100% _best_.\nclaim a: P(2)\nclaim b: N(1)\n";

fn contents(folder: &Folder, name: &str) -> BTreeMap<String, String> {
    let names = folder.names(name).into_iter();
    names
        .map(|file| (file.clone(), folder.read(&format!("{name}/{file}"))))
        .collect()
}

/// The folder must come through unchanged.
#[track_caller]
fn assert_refused(folder: &Folder, line: &str, why: &str) {
    let before = contents(folder, "out");
    folder.refuses(
        line,
        &format!("cannot write a bundle in out: {why}; move that file, or choose another --out"),
    );
    assert_eq!(contents(folder, "out"), before);
}

#[test]
fn it_holds_all_that_a_referee_needs_in_the_same_bytes_each_time() {
    let folder = Folder::with(&[("g.game", GAME)]);
    folder.ok("bundle g.game --out out");
    let files = contents(&folder, "out");
    let names = [
        ".gitattributes",
        "README.md",
        "SHA256SUMS",
        "appendix.tex",
        "g.a.cert.json",
        "g.b.cert.json",
        "g.game",
        "verify.py",
    ];
    assert_eq!(files.keys().collect::<Vec<_>>(), names);
    assert_eq!(files["g.game"], GAME);
    let listed = files
        .iter()
        .filter(|(name, _)| !["SHA256SUMS", ".gitattributes"].contains(&name.as_str()));
    let sums: String = listed
        .map(|(name, text)| format!("{}  {name}\n", mexcert_report::sha256(text.as_bytes())))
        .collect();
    assert_eq!(files["SHA256SUMS"], sums);
    assert_says(&files["README.md"], &[r"The \<first\> \& 100% \_best\_."]);
    assert_says(
        &files["appendix.tex"],
        &[r"The \textless{}first\textgreater{} \&{} 100\%{} \textunderscore{}best"],
    );
    folder.ok("verify out --against out/g.game");

    folder.write("elsewhere/g.game", GAME);
    folder.ok("bundle elsewhere/g.game --out again --threads 1");
    assert_eq!(contents(&folder, "again"), files);
}

#[test]
fn an_earlier_bundle_is_replaced_and_other_files_stay() {
    let folder = Folder::with(&[("g.game", GAME)]);
    folder.write("out/data.csv", "mine");
    folder.ok("bundle g.game --out out");
    folder.write("g.game", GAME.replace("P(2)", "P(4)"));
    folder.ok("bundle g.game --claim a --out out");
    folder.ok("bundle g.game --claim a --out fresh");
    folder.write("fresh/data.csv", "mine");
    assert_eq!(contents(&folder, "out"), contents(&folder, "fresh"));
}

#[test]
fn a_file_of_the_users_is_never_replaced() {
    let folder = Folder::with(&[("g.game", GAME)]);
    // Checksums of the user's own do not make a folder a bundle.
    folder.write("out/README.md", "mine");
    folder.write(
        "out/SHA256SUMS",
        format!("{}  README.md\n", mexcert_report::sha256(b"mine")),
    );
    assert_refused(
        &folder,
        "bundle g.game --out out",
        "README.md is there, and is not from a bundle",
    );
    folder.write("out/g.game", GAME);
    assert_refused(
        &folder,
        "bundle out/g.game --out out",
        "it holds the game file itself",
    );
}

#[test]
fn an_edited_file_is_neither_replaced_nor_removed() {
    let folder = Folder::with(&[("g.game", GAME)]);
    folder.ok("bundle g.game --out out");
    folder.write("h.game", GAME);
    assert_refused(
        &folder,
        "bundle h.game --out out",
        "it holds another bundle, with g.game",
    );
    folder.write("out/g.b.cert.json", "edited");
    assert_refused(
        &folder,
        "bundle g.game --claim a --out out",
        "g.b.cert.json has been edited since the last bundle",
    );
    folder.write("out/appendix.tex", "edited");
    assert_refused(
        &folder,
        "bundle g.game --out out",
        "appendix.tex has been edited since the last bundle",
    );
}

#[test]
fn a_refuted_claim_is_bundled_and_an_unknown_one_is_named() {
    let folder = Folder::with(&[("g.game", GAME)]);
    let unknown = GAME.replace(
        "b: N(1)",
        "b: fails N(0) iff P(0) where n = 0 by move (0) -> (1)",
    );
    folder.write("g.game", &unknown);
    assert_eq!(folder.run("bundle g.game --out first").code, 3);
    assert_says(
        &folder.read("first/README.md"),
        &["There is no certificate for these claims. - `b`"],
    );
    assert_eq!(folder.run("bundle g.game --claim b --out none").code, 3);
    assert!(contents(&folder, "none").is_empty());

    folder.write("g.game", GAME.replace("P(2)", "P(3)"));
    assert_eq!(folder.run("bundle g.game --out out").code, 1);
    assert_says(
        &folder.read("out/README.md"),
        &["`a`: refuted", "`b`: proved"],
    );
    folder.write("g.game", &unknown);
    let lost = "g.b.cert.json would be lost, since its claim was not settled this time";
    assert_refused(&folder, "bundle g.game --out out", lost);
}

#[test]
fn it_prefers_a_derivation_to_automata() {
    let folder = Folder::with_game("chocolate-bar");
    folder.ok("bundle g.game --claim diagonal --set k=5 --out out");
    assert!(
        folder
            .read("out/g.diagonal.k=5.cert.json")
            .contains("\"induction\"")
    );
}

#[test]
fn its_one_file_of_python_checks_a_period() {
    let game = "game kayles octal 0.77 claim period: grundy(n + 12) = grundy where n >= 71";
    let folder = Folder::with(&[("g.game", game)]);
    folder.ok("bundle g.game --out out");
    let python = folder.shell("cd out && python3 -I verify.py");
    assert_eq!(python.code, 0, "{python:?}");
    assert!(python.out.contains("verdict: proved"), "{python:?}");
}
