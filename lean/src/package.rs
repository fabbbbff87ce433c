//! The Lake package. It needs nothing but Lean, and its files depend on the certificates alone.

use crate::claim::Claim;
use crate::error::{NotCovered, Result};
use crate::script::{Checking, Evaluator, LARGE_WORK, Script, Size};
use crate::statement::{self, names};
use crate::{cases, library, lists};
use mexcheck::Verified;

const LAKEFILE: &str = r#"name = "mexcert"
defaultTargets = ["Check"]

[[lean_lib]]
name = "Mexcert"

[[lean_lib]]
name = "MexcertNative"
precompileModules = true

[[lean_lib]]
name = "Evidence"
leanOptions = { autoImplicit = false, maxHeartbeats = 0, maxRecDepth = 100000, linter.unusedVariables = false, Elab.async = false }

[[lean_lib]]
name = "Claims"
leanOptions = { autoImplicit = false, maxHeartbeats = 0, maxRecDepth = 100000, linter.unusedVariables = false }

[[lean_lib]]
name = "Check"
"#;

const TOOLCHAIN: &str = "leanprover/lean4:v4.33.0\n";

pub struct File {
    /// Within the package, with `/` between its parts.
    pub path: String,
    pub text: String,
}

/// What a certificate has become.
pub struct Theorem {
    /// The full name in Lean.
    pub name: String,
    /// The file that states it.
    pub path: String,
    pub size: Size,
}

pub struct Package {
    checking: Checking,
    modules: Vec<String>,
    theorems: Vec<String>,
    files: Vec<File>,
}

impl Package {
    pub fn new(checking: Checking) -> Package {
        Package {
            checking,
            modules: Vec::new(),
            theorems: Vec::new(),
            files: Vec::new(),
        }
    }

    /// Adds the theorems of a certificate, or nothing if the library does not cover it.
    pub fn add(&mut self, verified: &Verified) -> Result<Theorem> {
        let stated = lists::statement(verified)?;
        let claim = Claim::new(&stated, cases::shown(verified))?;
        let mut script = Script::new(Evaluator::Kernel);
        let mut proofs = cases::prove(&mut script, verified, &stated, &claim)?;
        let size = match self.checking {
            _ if script.work() <= LARGE_WORK => Size::Small,
            Checking::Kernel if script.has_long_period => return Err(NotCovered::LongPeriod),
            Checking::Kernel => Size::LargeForKernel,
            Checking::NativeIfLarge => Size::Native,
        };
        if size == Size::Native {
            script = Script::new(Evaluator::Compiled);
            proofs = cases::prove(&mut script, verified, &stated, &claim)?;
        }

        let narrowing = verified.narrowing().unwrap_or_default();
        let module = names::module(
            &[
                &verified.statement().game.name,
                verified.claim(),
                &narrowing,
            ],
            &self.modules,
        );
        let statements = statement::write(verified, &stated, &claim, &proofs, &module);
        let theorems: Vec<String> = statements
            .theorems
            .iter()
            .map(|name| format!("Claims.{module}.{name}"))
            .collect();
        let theorem = Theorem {
            name: theorems[0].clone(),
            path: format!("Claims/{module}.lean"),
            size,
        };
        // This import has Lake run the C compiler, which no other theorem needs.
        let more = if script.has_long_period {
            "import Mexcert.Period.Rare\n"
        } else {
            ""
        };
        self.files.push(File {
            path: format!("Evidence/{module}.lean"),
            text: format!("import Mexcert\n{more}\nnamespace Evidence.{module}\nopen Mexcert\n\n{}end Evidence.{module}\n", script.text()),
        });
        self.files.push(File {
            path: theorem.path.clone(),
            text: statements.text,
        });
        self.modules.push(module);
        self.theorems.extend(theorems);
        Ok(theorem)
    }

    pub fn is_empty(&self) -> bool {
        self.modules.is_empty()
    }

    pub fn files(self) -> Vec<File> {
        let file = |path: &str, text: String| File {
            path: path.into(),
            text,
        };
        let imports: String = self
            .modules
            .iter()
            .map(|module| format!("import Claims.{module}\n"))
            .collect();
        let axioms: String = self
            .theorems
            .iter()
            .map(|name| format!("#print axioms {name}\n"))
            .collect();
        let mut files = vec![
            file("lakefile.toml", LAKEFILE.into()),
            file("lean-toolchain", TOOLCHAIN.into()),
            file("Check.lean", format!("{imports}\n{axioms}")),
        ];
        files.extend(
            library::FILES
                .iter()
                .map(|(path, text)| file(path, text.to_string())),
        );
        files.extend(self.files);
        files
    }
}
