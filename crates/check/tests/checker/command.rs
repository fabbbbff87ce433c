//! The `mexcheck` program and the supported interface.

use mexcheck::certificate::Certificate;
use mexcheck::json::Number;
use mexcheck::{Limits, Verdict, check};
use mexcheck_language::error::Fault;
use std::path::PathBuf;
use std::process::Command;

pub const CERTIFICATE: &str = r#"{
  "version": 1,
  "statement": {
    "source": ["game  take", " ", "param k", "position (n) move (n - k - 1)", "claim c: P iff n = 1"],
    "set": [["k", "0"]],
    "up_to": 7
  },
  "verdict": "refuted",
  "example": {"params": [0], "position": [0]},
  "cases": [{"params": [0], "counterexample": "(0)", "evidence": {"table": [{"grundy": [[0], 0]}]}}]
}"#;

const REPORT: &str = "  game take
  param k
  position (n) move (n - k - 1)
  claim c: P iff n = 1
c: refuted, narrowed to k = 0, coordinates up to 7
rules used: table";

fn file(name: &str, text: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path.display().to_string()
}

fn run(args: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_mexcheck"))
        .args(args)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn a_verified_certificate_tells_what_was_checked() {
    let verified = check(
        format!("\u{feff}{CERTIFICATE}").as_bytes(),
        Limits::default(),
    )
    .unwrap();
    assert_eq!(
        (verified.claim(), verified.verdict(), verified.rules()),
        ("c", Verdict::Refuted, vec!["table"])
    );
    assert_eq!(verified.to_string(), REPORT);
    assert_eq!(verified.source()[..3], ["game  take", " ", "param k"]);
    assert_eq!(Verdict::Proved.to_string(), "proved");
}

#[test]
fn a_remainder_that_looks_like_a_congruence_is_shown_in_parentheses() {
    for (version, one) in [("1", "1"), ("2", "[1][1]")] {
        let certificate = CERTIFICATE
            .replace(r#""version": 1"#, &format!(r#""version": {version}"#))
            .replace("n = 1", &format!("n = 1 mod 4 or k = {one} mod 2"));
        let verified = check(certificate.as_bytes(), Limits::default()).unwrap();
        let shown = format!("n = (1 mod 4) or k = ({one} mod 2)");
        assert_eq!(verified.to_string(), REPORT.replace("n = 1", &shown));
    }
}

#[test]
fn a_rejection_tells_a_limit_from_a_broken_rule() {
    let kind = |bytes: &[u8], work| {
        let mut limits = Limits::default();
        limits.work = work;
        let error = check(bytes, limits).unwrap_err();
        (
            error.rule(),
            error.is_limit(),
            error.fault().map(Fault::rule),
        )
    };
    let changed = |from, to| kind(CERTIFICATE.replace(from, to).as_bytes(), u64::MAX);
    let too_long = vec![0; Limits::BYTES as usize + 1];
    assert_eq!(kind(&too_long, u64::MAX), ("size-limit", true, None));
    assert_eq!(
        kind(CERTIFICATE.as_bytes(), 5),
        ("work-limit", true, Some("work-limit"))
    );
    assert_eq!(changed("cases", "boxes"), ("format", false, None));
    assert_eq!(changed("iff", "unless"), ("syntax", false, Some("syntax")));
    assert_eq!(changed("(0)", "(8)"), ("counterexample", false, None));
}

#[test]
fn a_fault_in_the_statement_is_reported_before_one_in_the_example() {
    let certificate = CERTIFICATE
        .replace("n - k - 1", "m")
        .replace(r#"["k", "0"]"#, r#"["k", "1"]"#);
    let error = check(certificate.as_bytes(), Limits::default()).unwrap_err();
    assert_eq!(error.to_string(), "syntax: unknown name `m`");
}

#[test]
fn a_later_version_is_not_even_read() {
    let later = CERTIFICATE.replace(r#""version": 1"#, r#""version": 3"#);
    assert_eq!(
        Certificate::read(later.as_bytes()).unwrap_err().to_string(),
        "version: this release reads versions 1 and 2, not 3; get a newer one"
    );
}

#[test]
fn the_name_of_a_file_cannot_break_a_line_or_turn_it_round() {
    let (code, _, errors) = run(&["é\n\u{1b}\u{2028}\u{202e}.json"]);
    assert_eq!(code, 2);
    assert!(
        errors.starts_with(r"é\n\u{1b}\u{2028}\u{202e}.json: cannot read it: "),
        "{errors}"
    );
}

#[test]
fn the_exit_code_is_that_of_the_worst_file() {
    let (good, bad) = (
        file("good.cert.json", CERTIFICATE),
        file("bad.cert.json", &CERTIFICATE.replace("(0)", "(8)")),
    );
    let (valid, rejected) = (
        format!("{good}: valid\n{REPORT}\n"),
        format!("{bad}: rejected: counterexample: the claim does not cover (8)\n"),
    );
    assert_eq!(run(&[&good]), (0, valid.clone(), String::new()));
    assert_eq!(run(&["--threads", "3", &good]), run(&[&good]));
    assert_eq!(run(&[&bad, &good]), (1, valid, rejected));
    let (code, _, errors) = run(&["no-such.cert.json", &bad]);
    assert_eq!(code, 2);
    assert!(
        errors.starts_with("no-such.cert.json: cannot read it: "),
        "{errors}"
    );
    let refused = format!(
        "{good}: rejected: work-limit: this takes more than 5 steps; --work raises the limit\n"
    );
    assert_eq!(run(&[&good, "--work", "5"]), (1, String::new(), refused));
}

#[test]
fn a_file_past_the_limit_is_not_cut_down_to_it() {
    let path = file("long.cert.json", CERTIFICATE);
    std::fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_len(Limits::BYTES + 1)
        .unwrap();
    let refused = format!("{path}: rejected: size-limit: the file has more than 67108864 bytes\n");
    assert_eq!(run(&[&path]), (1, String::new(), refused));
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_is_no_error_but_a_full_disk_is() {
    let into = |stdout: std::process::Stdio| {
        let output = Command::new(env!("CARGO_BIN_EXE_mexcheck"))
            .arg("--version")
            .stdout(stdout)
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(into(writer.into()), (0, String::new()));
    let full = std::fs::File::create("/dev/full").unwrap();
    assert_eq!(
        into(full.into()),
        (
            2,
            "cannot write: No space left on device (os error 28)\n".into()
        )
    );
}

#[test]
fn integers_that_json_tools_would_round_are_written_as_strings() {
    let numbers = [(1 << 53) - 1, 1 << 53, -(1 << 53), -7].map(Number);
    assert_eq!(
        serde_json::to_string(&numbers).unwrap(),
        r#"[9007199254740991,"9007199254740992","-9007199254740992",-7]"#
    );
}

#[test]
fn bad_usage_is_told_apart_from_a_request_for_help() {
    let (code, usage, _) = run(&["--help"]);
    assert!(code == 0 && usage.contains("Usage: mexcheck"));
    for args in [
        &[][..],
        &["--fast", "a.cert.json"],
        &["--work", "many", "a.cert.json"],
        &["--threads", "0", "a.cert.json"],
        &["--threads", "1025", "a.cert.json"],
    ] {
        assert_eq!(run(args), (2, String::new(), usage.clone()));
    }
    assert_eq!(
        run(&["--version"]),
        (
            0,
            format!("mexcheck {}\n", env!("CARGO_PKG_VERSION")),
            String::new()
        )
    );
}
