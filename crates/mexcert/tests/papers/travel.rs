//! Certificates and bundles on their way through other file systems, git and arXiv.

use crate::assert_says;
use crate::common::{Folder, project};

const GAME: &str = "game g\nposition (n)\nmove (n - 1)\nclaim a: P(2)\nclaim b: N(1)\n";

fn certificates(folder: &Folder, name: &str) -> Vec<String> {
    let mut names = folder.names(name);
    names.retain(|name| name.ends_with(".cert.json"));
    names
}

#[test]
fn claims_that_differ_only_by_case_get_names_that_differ_by_more() {
    let game = std::fs::read_to_string(project(
        "tests/inputs/faults/claims-differ-only-by-case.game",
    ))
    .unwrap();
    let folder = Folder::with(&[("g.game", &(game + "claim Other: P(0)"))]);
    folder.ok("prove g.game --out proved");
    folder.ok("bundle g.game --out bundled");
    for out in ["proved", "bundled"] {
        assert_eq!(
            certificates(&folder, out),
            ["g.+A.cert.json", "g.Other.cert.json", "g.a.cert.json"]
        );
        folder.ok(&format!("verify {out} --against g.game"));
    }
}

#[test]
fn so_do_parameters_unless_both_are_in_the_name() {
    let game = "game g param k where k = 1 param K where K = 1 position (n) move (n - k * K) claim c: P(0)";
    let folder = Folder::with(&[("g.game", game)]);
    for set in ["k=1", "K=1", "K=1 --set k=1"] {
        folder.ok(&format!("prove g.game --set {set}"));
    }
    assert_eq!(
        certificates(&folder, "."),
        [
            "g.c.+K=1.cert.json",
            "g.c.k=1.K=1.cert.json",
            "g.c.k=1.cert.json"
        ]
    );
}

#[test]
fn a_bundle_whose_line_ends_were_changed_is_replaced() {
    for (before, after) in [("\n", "\r\n"), ("\r\n", "\n")] {
        let folder = Folder::with(&[("g.game", &GAME.replace('\n', before))]);
        folder.ok("bundle g.game --out out");
        for name in folder.names("out") {
            let path = format!("out/{name}");
            folder.write(&path, folder.read(&path).replace(before, after));
        }
        folder.write("out/._g.a.cert.json", b"\x00\x05\x16\x07");
        folder.write("g.game", GAME.replace("P(2)", "P(4)"));
        folder.ok("bundle g.game --claim a --out out");
        assert_eq!(
            certificates(&folder, "out"),
            ["._g.a.cert.json", "g.a.cert.json"]
        );
        assert_says(&folder.read("out/g.a.cert.json"), &["P(4)"]);
    }
}

#[test]
fn git_attributes_of_the_users_stay() {
    let folder = Folder::with(&[("g.game", GAME), ("out/.gitattributes", "mine")]);
    folder.ok("bundle g.game --out out");
    assert_eq!(folder.read("out/.gitattributes"), "mine");
}

#[test]
fn no_file_of_a_bundle_is_named_like_a_sidecar() {
    let folder = Folder::with(&[("._g.game", GAME)]);
    folder.ok("bundle ._g.game --claim a --out out");
    assert_eq!(certificates(&folder, "out"), ["__g.a.cert.json"]);
}

#[test]
fn the_appendix_can_move_out_of_the_folder() {
    let folder = Folder::with(&[("g.game", GAME)]);
    assert_says(
        &folder.run("bundle g.game --out anc").err,
        &["add --appendix appendix.tex"],
    );
    folder.ok("bundle g.game --out anc --appendix appendix.tex");
    assert!(!folder.path("anc/appendix.tex").exists());
    for name in ["anc/SHA256SUMS", "anc/README.md"] {
        assert!(!folder.read(name).contains("appendix.tex"), "{name}");
    }
    assert_says(&folder.read("appendix.tex"), &["claim b: N(1)"]);

    folder.write(
        "appendix.tex",
        folder.read("appendix.tex").replace('\n', "\r\n"),
    );
    folder.write("g.game", GAME.replace("N(1)", "N(3)"));
    folder.ok("bundle g.game --out anc --appendix appendix.tex");
    assert_says(&folder.read("appendix.tex"), &["claim b: N(3)"]);
}

#[test]
fn an_appendix_replaces_no_work_of_the_users() {
    let folder = Folder::with(&[("g.game", GAME), ("paper.tex", "mine")]);
    folder.ok("bundle g.game --out anc --appendix a.tex");
    folder.write("a.tex", folder.read("a.tex") + "% mine\n");
    let advice = "move that file, or choose another --appendix";
    for (file, why) in [
        (
            "a.tex",
            format!("it has been edited since the last bundle; {advice}"),
        ),
        (
            "paper.tex",
            format!("it is there, and was not written by --appendix; {advice}"),
        ),
        (
            "anc/a.tex",
            "it is in the folder of the bundle; choose another --appendix, or leave it out".into(),
        ),
    ] {
        folder.refuses(
            &format!("bundle g.game --out anc --appendix {file}"),
            &format!("cannot write the appendix to {file}: {why}"),
        );
    }
    assert_eq!(folder.read("paper.tex"), "mine");
}
