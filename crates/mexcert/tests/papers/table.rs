//! `mexcert table`.

use crate::Folder;

#[test]
fn it_lists_outcomes_and_grundy_values() {
    let csv = Folder::with_game("kayles").ok("table g.game --up-to 5");
    assert_eq!(
        csv,
        "n,outcome,grundy\n0,P,0\n1,N,1\n2,N,2\n3,N,3\n4,N,1\n5,N,4\n"
    );
}

#[test]
fn it_lists_only_positions_and_only_the_slices_asked_for() {
    let folder = Folder::with_game("chocolate-bar");
    let csv = folder.ok("table g.game --set k=5 --up-to 3 --slice y=1 --slice x=4 --outcomes");
    assert_eq!(csv, "x,y,z,outcome\n4,1,1,N\n4,1,2,N\n4,1,3,P\n");
}

#[test]
fn misere_play_has_no_grundy_column() {
    let csv = Folder::with_game("misere-nim").ok("table g.game --up-to 2 --slice a=0 --slice b=0");
    assert_eq!(csv, "a,b,c,outcome\n0,0,0,N\n0,0,1,P\n0,0,2,N\n");
}

#[test]
fn no_file_name_or_comment_gets_into_it_and_no_two_columns_share_a_name() {
    let folder = Folder::with(&[]);
    folder.write(
        "=a,b%.game",
        "# =1+1, \"x\"\ngame g position (outcome) move (outcome - 1)",
    );
    assert_eq!(
        folder.ok("table =a,b%.game --up-to 1"),
        "outcome,outcome_,grundy\n0,P,0\n1,N,1\n"
    );
}

#[test]
fn what_it_cannot_do_is_refused() {
    let folder = Folder::with_game("nim");
    let too_large = "a table goes through at most 5000000 tuples: lower --up-to, or fix a coordinate with --slice";
    folder.refuses("table g.game --up-to 170", too_large);
    folder.refuses(&format!("table g.game --up-to {}", i128::MAX), too_large);
    folder.refuses(
        "table g.game --up-to 1 --slice y=0",
        "--slice: g.game has no coordinate `y`; a position is (a, b, c)",
    );
}

#[test]
fn a_table_that_cannot_be_finished_is_not_begun() {
    let run = Folder::with_game("endless").run("table g.game --up-to 2");
    assert_eq!((run.code, run.out.as_str()), (2, ""));
    assert!(run.err.contains("cycle of moves"), "{}", run.err);
}
