//! What a file or its name holds cannot steer the terminal, or pass for a line of the program's own.
#![cfg(unix)]

use crate::common::{Folder, Run};

const GAME: &str = "game g position (n) move (n - 1)\nclaim a: P iff n mod 2 = 0\n";
const NAME: &str = "x\nforged\x1b[31m\r\u{9b}\u{7f}\u{202e}\u{200f}\u{2028}y";
const SHOWN: &str = "x[U+000A]forged[U+001B][31m[U+000D][U+009B][U+007F][U+202E][U+200F][U+2028]y";
const HIDDEN: [char; 8] = [
    '\x1b', '\r', '\x07', '\u{9b}', '\u{7f}', '\u{202e}', '\u{200f}', '\u{2028}',
];

/// All that the command prints, which must be harmless. `@` in an argument stands for the odd name.
#[track_caller]
fn printed(folder: &Folder, arguments: &str) -> String {
    let words = arguments.split(' ').map(|word| word.replace('@', NAME));
    // With colours on, nothing strips escape sequences on the way.
    let run = Run::of(
        folder
            .command("")
            .args(words)
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1"),
    );
    let text = run.out + &run.err;
    assert!(!text.contains("forged\x1b"), "{arguments}: {text:?}");
    let text = anstream::adapter::strip_str(
        &text.replace(|c| c != '\x1b' && HIDDEN.contains(&c), "<raw>"),
    )
    .to_string();
    assert!(!text.contains("<raw>"), "{arguments}: {text:?}");
    let is_forged = |line: &str| line.trim_start().starts_with("forged");
    assert!(!text.lines().any(is_forged), "{arguments}: {text:?}");
    text
}

#[test]
fn every_command_shows_a_file_name_on_one_line() {
    let folder = Folder::with(&[
        (&format!("{NAME}.game"), GAME),
        (&format!("{NAME}.bad"), "game g position (n) move (m)"),
        (&format!("{NAME}.empty"), ""),
        (
            &format!("{NAME}.small"),
            "game g position (n) where n < 3 move (n - 1)",
        ),
        (&format!("{NAME}.false"), &GAME.replace("= 0", "= 1")),
        (&format!("{NAME}.folder/README.md"), "mine"),
    ]);
    for arguments in [
        "prove @.game",
        "prove @.bad",
        "prove @.empty",
        "prove @.absent",
        "prove @.game --claim b",
        "prove @.game --set k=1",
        "prove @.game --out @.game",
        "prove g.game @",
        "verify @.a.cert.json",
        "verify @.a.cert.json --against @.game",
        "verify @.a.cert.json --against @.false",
        "verify @.bad",
        "verify @.folder",
        "explain @.bad",
        "solve @.small --at 5",
        "table @.game --up-to 3 --slice y=1",
        "plot @.game --up-to 3 --out @.png",
        "bundle @.game --out @.bundle",
        "bundle @.game --out @.folder",
        "bundle @.game --out @.bundle --appendix @.bad",
        "discover @.game",
    ] {
        let text = printed(&folder, arguments);
        assert!(text.contains(SHOWN), "{arguments}: {text}");
    }
}

#[test]
fn json_escapes_a_file_name_and_keeps_it_exact() {
    let folder = Folder::with(&[(&format!("{NAME}.game"), GAME)]);
    for arguments in ["prove @.game --json", "verify @.a.cert.json --json"] {
        let line: serde_json::Value = serde_json::from_str(&printed(&folder, arguments)).unwrap();
        assert_eq!(line["certificate"], format!("{NAME}.a.cert.json"));
    }
}

#[test]
fn a_quoted_line_of_a_game_file_is_harmless() {
    let game = "game g position (n) move (m) # forged\x1b[31m \u{9b} \u{202e} \u{200f} \x07\n";
    let text = printed(&Folder::with(&[("g.game", game)]), "prove g.game");
    assert!(text.contains("move (m) # forged␛[31m � � � ␇"), "{text}");
}

#[test]
fn a_key_of_a_certificate_stays_on_its_line() {
    let certificate = serde_json::json!({"version": 1, NAME: 0}).to_string();
    let folder = Folder::with(&[("c.json", &certificate)]);
    for arguments in ["verify c.json", "explain c.json"] {
        let text = printed(&folder, arguments);
        assert!(text.contains("unknown field `x"), "{text}");
    }
}
