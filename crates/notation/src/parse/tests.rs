//! No token is dropped: the leaves of the trees are the tokens of the file, whatever is typed.

use crate::token::Token;
use crate::{GameFile, parse, scan};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// Every kind of declaration and clause, with a space between any two tokens.
const GAME: &str = "game g play normal param k where k >= 1 let f ( a , b ) = if a < b then a else - b
    let S = { 1 , ... , k } position ( x , y ) where y <= ⌊ x / k ⌋ ;
    move ( x - s , y ) + ( 0 , 0 ) for s in S , 0 <= u < x where u ≡ 1 ( mod 2 ) .
    move x - a , y - b for ( a , b ) in { ( 1 , 2 ) , ( 2 , 1 ) } measure x + y , x
    claim c for k = 1 mod 4 : P iff | x - y | not in { 1 , 2 } or ( exists v < x : G ( v , y ) = x xor y )
    proof c let g ( a ) = 2 * a
    lemma one ( a , b ) over integers for a < b : exists v : g ( v ) > a by induction on a using div , product ( a , b ) try a , b
    lemma two ( a ) : a + 0 = a by automata invariant P iff x = y where x > 0 measure x , g ( y )
    winning move ( t , y ) , ( x , x ) using one ( x , y ) as t obligation stable 2 cases a < b , x = 0 try move ( 0 , 0 )
    claim d : fails N implies true where 3 ∣ x by move ( 1 , 1 ) -> ( 0 , 1 )";

/// The same for the forms of the second grammar.
const GAME_ON_LISTS: &str = "game g param n where n >= 1 let r = 1 + √ 2 let w = [ 1 , 2 ] [ 1 := n , 2 := 0 ]
    let rec a ( m ) = mex { a ( i ) , b ( i ) for 0 <= i < m where i != 3 } decreasing m , 0
    let rec b ( m ) = a ( m ) + mex { i : i < m } let good ( v ) = P ( v , 0 ) or false
    position ( x [ 1 .. n ] , p ) where x = sorted ( x )
    move ( sorted ( y ) , p ) for 0 <= y <= x where sum ( y ) < xor ( [ h for h in x ] )
    claim c : good ( x ) iff exists q >= 1 , s : all 2 <= m : ( least i : digit ( m , 2 , i ) = 1 ) < fib ( s )
    claim d : \\sum _{ i = 1 } ** { n } x_i = \\max _{ h in w } x _{ h + 1 } and max { j : j < p } > ⌈ p * r / 3 ⌉
    claim e : ( min ( p + 1 ) <= i <= n : x [ i ] ) = floor ( phi * p ) or ( xor ( u , v ) in { ( 1 , 2 ) } : u ) = 0";

/// Inserts, removes or replaces a few words.
fn mutant(words: &[&str], random: &mut Pcg64) -> String {
    let mut mutant = words.to_vec();
    for _ in 0..random.random_range(1..3) {
        let start = random.random_range(0..mutant.len());
        let end = mutant.len().min(start + random.random_range(0..3));
        let source = random.random_range(0..words.len() - 2);
        let inserted = &words[source..source + random.random_range(0..3)];
        mutant.splice(start..end, inserted.iter().copied());
    }
    mutant.join(" ")
}

/// The leaves of all the trees in the order of the file, if it parses.
fn leaves(text: &str, tokens: Vec<Token>) -> Option<Vec<Token>> {
    let trees = parse::file(text, tokens).ok()?;
    let mut nodes: Vec<_> = trees.declarations.iter().chain(&trees.measures).collect();
    for proof in &trees.proofs {
        nodes.push(&proof.heading);
        nodes.extend(&proof.items);
    }
    nodes.sort_by_key(|node| node.place.start);
    Some(
        nodes
            .iter()
            .flat_map(|node| node.leaves())
            .cloned()
            .collect(),
    )
}

/// A statement is itself a game file, which gives that very statement.
fn assert_statements_read_back(file: &GameFile) {
    for claim in file.claims() {
        let statement = file.statement(Some(claim));
        let text = statement.text();
        let again = GameFile::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(again.statement(Some(claim)).text(), text);
        assert_eq!(again.grammar(Some(claim)), file.grammar(Some(claim)));
    }
}

#[test]
fn the_leaves_are_the_tokens() {
    for game in [GAME, GAME_ON_LISTS] {
        let words: Vec<&str> = game.split_whitespace().collect();
        let mut random = Pcg64::seed_from_u64(1);
        let mut parsed = 0;
        assert_statements_read_back(&GameFile::parse(game).unwrap());
        for _ in 0..1200 {
            let text = mutant(&words, &mut random);
            // The later passes must not panic on any tree.
            if let Ok(file) = GameFile::parse(&text) {
                assert_statements_read_back(&file);
            }
            let tokens = scan::scan(&text).unwrap().tokens;
            let typed: String = tokens
                .iter()
                .map(|token| &text[token.place.clone()])
                .collect();
            assert_eq!(typed.replace(' ', ""), text.replace(' ', ""));
            if let Some(leaves) = leaves(&text, tokens.clone()) {
                assert_eq!(leaves, tokens, "{text}");
                parsed += 1;
            }
        }
        assert!(parsed > 40, "only {parsed} mutants parse");
    }
}
