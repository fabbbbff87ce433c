//! Runs `mexcert` in a folder of its own.
#![allow(dead_code, reason = "each test program uses a part")]

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub const HEAP: &str = "game heap
param k where k >= 1
position (n)
move (n - s) for 1 <= s <= k
claim multiples: P iff n mod (k + 1) = 0
";

/// A path from the root of the project.
pub fn project(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(relative)
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The first line of an error, which must have ended the run with code 2.
    pub fn error(&self) -> &str {
        assert_eq!((self.code, self.out.as_str()), (2, ""), "{}", self.err);
        self.err
            .lines()
            .find_map(|line| line.strip_prefix("error: "))
            .unwrap()
    }

    /// Where in the game file the error or the first warning points, such as `g.game:4:16`.
    pub fn place(&self) -> &str {
        let mut lines = self.err.lines();
        let place = lines.find_map(|line| line.trim_start().strip_prefix("--> "));
        place.unwrap_or_else(|| panic!("no place in {}", self.err))
    }
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// With a copy of one of `tests/games` as `g.game`.
    pub fn with_game(name: &str) -> Folder {
        Folder::with(&[(
            "g.game",
            &std::fs::read_to_string(project(&format!("tests/games/{name}.game"))).unwrap(),
        )])
    }

    /// With a copy of one of `tests/inputs` as `g.game`.
    pub fn with_input(name: &str) -> Folder {
        let text = std::fs::read_to_string(project(&format!("tests/inputs/{name}.game")));
        Folder::with(&[("g.game", &text.unwrap())])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mexcert"));
        command
            .current_dir(&self.0)
            .args(arguments.split_whitespace())
            .env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs a shell script, with the built programs first on the path.
    pub fn shell(&self, script: &str) -> Run {
        let programs = Path::new(env!("CARGO_BIN_EXE_mexcert")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        Run::of(
            Command::new("sh")
                .args(["-c", script])
                .current_dir(&self.0)
                .env("PATH", path)
                .env("NO_COLOR", "1"),
        )
    }
}
