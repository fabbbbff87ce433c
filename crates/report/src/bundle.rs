//! The files that go with a paper. They depend on the game file and the certificates alone, not on time or place.

mod appendix;
mod python;
mod readme;

use crate::checksum::sha256;
use crate::document::{Block, Line, code, paragraph, prose};
use crate::render::Format;
use mexcheck::Verified;

/// The name of the list of checksums, in the form that `sha256sum` reads.
pub const CHECKSUMS: &str = "SHA256SUMS";
const README: &str = "README.md";
pub const APPENDIX: &str = "appendix.tex";
pub const LEAN_FOLDER: &str = "lean";
const SIGNATURE: &str = "This folder was written by mexcert";

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A certificate, and what the checker made of it.
pub struct Certified {
    pub file: File,
    pub verified: Verified,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AppendixPlace {
    InFolder,
    /// With the paper's sources, as arXiv requires.
    Apart,
}

pub struct Bundle {
    pub game: File,
    /// At least one, with those of one claim side by side.
    pub certificates: Vec<Certified>,
    /// The names of claims, with their captions.
    pub captions: Vec<(String, String)>,
    /// The claims that were asked for but not settled.
    pub unsettled: Vec<String>,
    /// The names of the certificates that have a theorem in the Lean package.
    pub in_lean: Vec<String>,
}

/// Whether a folder is an earlier bundle, given a way to read its files.
pub fn is_bundle(read: impl Fn(&str) -> Option<Vec<u8>>) -> bool {
    let is_signed = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(SIGNATURE);
    [README, APPENDIX]
        .into_iter()
        .filter_map(read)
        .any(is_signed)
}

/// The certificates for one claim.
struct Instances<'a> {
    /// At least one.
    certificates: &'a [Certified],
    caption: Option<&'a str>,
}

impl Bundle {
    /// For a file `.gitattributes`. Without it git may change the line ends, and `sha256sum` would find no match.
    pub const GIT_ATTRIBUTES: &str =
        "# These files have checksums, so git must leave their line ends alone.
/*.cert.json -text
/*.game -text
/README.md -text
/SHA256SUMS -text
/appendix.tex -text
/verify.py -text
";

    pub fn appendix_latex(&self) -> String {
        self.appendix().render(Format::Latex)
    }

    /// The checksums come last.
    pub fn files(self, place: AppendixPlace) -> Vec<File> {
        let file = |name: &str, text: String| File {
            name: name.into(),
            bytes: text.into_bytes(),
        };
        let mut files = vec![
            file(README, self.readme(place).render(Format::Markdown)),
            file("verify.py", python::checker()),
        ];
        if place == AppendixPlace::InFolder {
            files.push(file(
                APPENDIX,
                format!("% {SIGNATURE}.\n{}", self.appendix_latex()),
            ));
        }
        files.push(self.game);
        files.extend(self.certificates.into_iter().map(|each| each.file));
        files.sort_by(|a, b| a.name.cmp(&b.name));
        let sums = files
            .iter()
            .map(|file| format!("{}  {}\n", sha256(&file.bytes), file.name))
            .collect();
        files.push(file(CHECKSUMS, sums));
        files
    }

    fn title(&self) -> Line {
        let game = &self.certificates[0].verified.statement().game.name;
        prose(&format!("Certificates for the game `{game}`"))
    }

    fn claims(&self) -> Vec<Instances<'_>> {
        let of_one_claim = |a: &Certified, b: &Certified| a.verified.claim() == b.verified.claim();
        let mut claims = Vec::new();
        for certificates in self.certificates.chunk_by(of_one_claim) {
            let name = certificates[0].verified.claim();
            let captioned = self.captions.iter().find(|(claim, _)| claim == name);
            claims.push(Instances {
                certificates,
                caption: captioned.map(|(_, caption)| caption.as_str()),
            });
        }
        claims
    }

    fn unsettled(&self) -> Vec<Block> {
        if self.unsettled.is_empty() {
            return Vec::new();
        }
        vec![
            Block::Heading(prose("Not settled")),
            paragraph("There is no certificate for these claims."),
            Block::Bullets(self.unsettled.iter().map(|claim| code(claim)).collect()),
        ]
    }
}
