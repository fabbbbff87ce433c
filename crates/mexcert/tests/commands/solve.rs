//! `mexcert solve`.

use crate::common::{Folder, HEAP};
use serde_json::json;

#[test]
fn it_shows_each_follower_once() {
    let folder = Folder::with(&[("g.game", &HEAP.replace("claim", "move (n - 1) claim"))]);
    let expected = "(4) is N, with Grundy value 1\nfollower  outcome  grundy\n(3)       P        0\n(2)       N        2\n";
    assert_eq!(folder.run("solve g.game --at (4) --set k=2").out, expected);
}

#[test]
fn a_sum_is_valued_by_its_parts() {
    let followers = json!([{"position": [2], "outcome": "N", "grundy": 2}, {"sum": [[1], [1]], "outcome": "P", "grundy": 0}, {"position": [1], "outcome": "N", "grundy": 1}]);
    let expected =
        json!({"params": {}, "position": [3], "outcome": "N", "grundy": 3, "followers": followers});
    assert_eq!(
        Folder::with_game("kayles")
            .run("solve g.game --at 3 --json")
            .lines(),
        [expected]
    );
}

#[test]
fn misere_play_has_no_grundy_values() {
    assert_eq!(
        Folder::with_game("misere-nim")
            .run("solve g.game --at 0,0,0")
            .out,
        "(0, 0, 0) is N\nit has no follower\n"
    );
}

#[test]
fn a_bad_request_names_its_cause() {
    let folder = Folder::with_game("chocolate-bar");
    let cases = [
        (
            "--at 1,2 --set k=5",
            "--at gives (1, 2), and a position is (x, y, z)",
        ),
        (
            "--at 1,2,3 --set k=5",
            "(1, 2, 3) is not a position of g.game",
        ),
        (
            "--at 1,0,1",
            "this command needs one value for each parameter: --set k=VALUE",
        ),
        (
            "--at 1,0,1 --set k=1,2",
            "this command needs one value for each parameter: --set k=VALUE",
        ),
        ("--at 1,0,1 --set k=0", "the game does not allow k = 0"),
    ];
    for (flags, message) in cases {
        assert_eq!(
            folder.run(&format!("solve g.game {flags}")).error(),
            message
        );
    }
}
