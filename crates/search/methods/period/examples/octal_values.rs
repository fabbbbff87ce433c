//! For the benchmark: computes so many Grundy values of an octal game, without stopping at a period, and prints the
//! last.

use mexcert_period::Values;
use mexcert_problem::Fuel;
use mexcheck_language::meaning::File;
use mexcheck_language::syntax::Grammar;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, code, heaps] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: CODE HEAPS".into());
    };
    let file = File::read(&format!("game g octal {code}"), Grammar::First, &[])?;
    let digits = file.game.octal.ok_or("not an octal code")?;
    let mut values = Values::new(&digits);
    values.extend(heaps.parse()?, &mut Fuel::unlimited())?;
    println!("{}", values.known().last().ok_or("no heap")?);
    Ok(())
}
