//! For the benchmark: computes so many Grundy values of an octal game, without stopping at a period, and prints the
//! last.

use mexcert_period::Values;
use mexcert_problem::Fuel;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, code, heaps] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: CODE HEAPS".into());
    };
    let digits = mexcheck::language::parse(&format!("game g octal {code}"))?
        .game
        .octal
        .ok_or("not an octal code")?;
    let mut values = Values::new(&digits);
    values
        .extend(heaps.parse()?, &mut Fuel::unlimited())
        .map_err(|stop| format!("{stop:?}"))?;
    println!("{}", values.known().last().ok_or("no heap")?);
    Ok(())
}
