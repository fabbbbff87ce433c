//! The commands as another front end calls them: with no clock, no thread and no disk.

use crate::common::HEAP;
use mexcert::commands::Host;
use mexcert::commands::attempt::Attempt;
use mexcert::commands::files::{Action, Entry, FileError, Files};
use mexcert::commands::game::Game;
use mexcert::commands::prove::Prover;
use mexcert::commands::selection::Selection;
use mexcert::commands::sweep::NamedValues;
use mexcert::commands::verify::{Evidence, Support, Verifier, Wanted};
use mexcert_schedule::Options;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

#[derive(Default)]
struct Memory(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl Files for Memory {
    fn read(&self, path: &Path, _most: u64) -> Result<Vec<u8>, FileError> {
        let found = self.0.lock().unwrap().get(path).cloned();
        found.ok_or_else(|| Action::Read.failed(path, ErrorKind::NotFound.into()))
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.0.lock().unwrap().insert(path.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        self.0.lock().unwrap().remove(path);
        Ok(())
    }

    fn prepare_folder(&self, _folder: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn entry(&self, path: &Path) -> Entry {
        self.read(path, 0).map_or(Entry::Nothing, |_| Entry::File)
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        Some(path.into())
    }
}

#[test]
fn a_sweep_is_proved_and_verified_in_memory() {
    let files = Memory::default();
    let host = Host::plain();
    let timeout = Duration::from_secs(1);
    let game = Game::parse(Path::new("g.game"), HEAP.into()).unwrap();
    let selection = Selection {
        set: vec![NamedValues {
            name: "k".into(),
            values: vec![2, 3],
        }],
        ..Selection::default()
    };
    let instances = selection
        .instances(&game, &host, timeout, &mut |_, _| panic!("none is skipped"))
        .unwrap();

    let prover = Prover {
        files: &files,
        folder: Path::new("c"),
        methods: &[],
        automaton: None,
        gives_advice: false,
    };
    let mut attempt = Attempt::start(&game, &instances[0], Options::new(&host, timeout));
    prover.prove(&mut attempt).unwrap();
    let paths: Vec<PathBuf> = files.0.lock().unwrap().keys().cloned().collect();
    assert_eq!(paths, [Path::new("c/g.multiples.k=2.cert.json")]);

    let verifier = Verifier {
        files: &files,
        limits: Default::default(),
        wanted: Wanted::new(&instances),
    };
    let checked = verifier.check_all(&paths, &host, &|_, _| {});
    let evidence = Evidence::new(&game, &checked);
    let is_proved = |index: usize| {
        matches!(
            evidence.support(&instances[index].question),
            Support::Proved(_)
        )
    };
    assert!(is_proved(0) && !is_proved(1));
}
