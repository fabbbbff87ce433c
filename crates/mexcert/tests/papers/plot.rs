//! `mexcert plot`.

use crate::Folder;

/// The pieces of text in the picture.
fn labels(folder: &Folder, line: &str) -> Vec<String> {
    folder.ok(&format!("plot {line} --out p.svg"));
    let svg = folder.read("p.svg");
    let tree = roxmltree::Document::parse(&svg).unwrap();
    let texts = tree.descendants().filter(|node| node.has_tag_name("text"));
    texts
        .filter_map(|node| Some(node.text()?.trim().to_string()))
        .collect()
}

#[track_caller]
fn assert_has(labels: &[String], wanted: &[&str]) {
    assert!(
        wanted
            .iter()
            .all(|label| labels.iter().any(|other| other == label)),
        "{labels:?}"
    );
}

#[test]
fn cells_stand_where_their_positions_are() {
    let folder = Folder::with(&[]);
    folder.write(
        "g.game",
        "game g position (x, y) where x + y <= 3 move (x - 1, y) where x = 1 or x = 3 or y > 0",
    );
    assert_has(
        &labels(&folder, "g.game --up-to 3"),
        &["x", "y", "P-position", "N-position", "not a position"],
    );
    let svg = folder.read("p.svg");
    let tree = roxmltree::Document::parse(&svg).unwrap();
    let number =
        |node: roxmltree::Node, name| node.attribute(name).unwrap().parse::<i32>().unwrap();
    let blue = tree
        .descendants()
        .filter(|node| node.attribute("fill") == Some("#0072B2"));
    let boxes: Vec<_> = blue
        .map(|node| ["x", "y", "width"].map(|name| number(node, name)))
        .collect();
    let [left, bottom, size] = boxes[0];
    let cells = boxes.iter().filter(|[.., width]| *width == size);
    let places: Vec<_> = cells
        .map(|[x, y, _]| ((x - left) / size, (bottom - y) / size))
        .collect();
    assert_eq!(places, [(0, 0), (2, 0), (0, 1), (2, 1), (0, 2), (0, 3)]);
}

#[test]
fn a_period_is_shown_only_once_it_can_be_seen() {
    let folder = Folder::with_game("kayles");
    assert_has(
        &labels(&folder, "g.game --up-to 200"),
        &["period 12", "preperiod 71", "as seen up to 200"],
    );
    assert!(
        !labels(&folder, "g.game --up-to 90")
            .concat()
            .contains("period")
    );
    assert_has(
        &labels(&folder, "g.game --up-to 90 --outcomes"),
        &["n mod 20", "n div 20"],
    );
}

#[test]
fn more_coordinates_are_sliced_along_the_shortest() {
    let labels = labels(
        &Folder::with_game("chocolate-bar"),
        "g.game --set k=5 --up-to 6 --grundy",
    );
    assert_has(
        &labels,
        &[
            "chocolate_bar, k = 5",
            "x",
            "z",
            "y = 0",
            "y = 1",
            "y = 2",
            "value 0 (P)",
        ],
    );
    assert!(!labels.contains(&"y = 3".into()));
}

#[test]
fn counterexamples_are_marked_and_the_caption_stays_text() {
    let folder = Folder::with(&[]);
    let caption = r"</svg> _ % & # \ { } é 中";
    folder.write(
        "g.game",
        format!("game g position (n) move (n - 1)\n# {caption}\nclaim c: P where n < 6"),
    );
    assert_has(
        &labels(&folder, "g.game --up-to 9 --claim c"),
        &["counterexamples to c: 3", caption],
    );
    // One more is in the legend.
    assert_eq!(
        folder.read("p.svg").matches("stroke=\"#D55E00\"").count(),
        3 + 1
    );
}

#[test]
fn what_it_cannot_draw_is_refused() {
    let folder = Folder::with_game("misere-nim");
    let refuses =
        |flags: &str, message| folder.refuses(&format!("plot g.game {flags} --out p.svg"), message);
    refuses(
        "--up-to 1001",
        "this plot has at most 1002001 cells in all its slices: lower --up-to",
    );
    refuses(
        "--up-to 3 --slice a=0..36",
        "--slice: a plot has at most 36 slices",
    );
    refuses(
        "--up-to 3 --grundy",
        "--grundy: Grundy values are defined for normal play only",
    );
    refuses(
        "--up-to 3 --slice a=0 --slice b=0 --slice c=0",
        "--slice fixes every coordinate, and a plot needs one for its axis",
    );
    assert!(!folder.path("p.svg").exists());
    let not_svg = "--out: the picture is SVG, and g.game does not end in .svg";
    folder.refuses("plot g.game --up-to 3 --out g.game", not_svg);
}

#[test]
fn the_entries_of_a_list_are_the_axes() {
    let game = "game g param n position (x[1..n]) move (x[i := 0]) for 1 <= i <= n where x[i] > 0";
    let folder = Folder::with(&[("g.game", game)]);
    assert_has(
        &labels(&folder, "g.game --set n=3 --up-to 1"),
        &["g, n = 3", "x[1]", "x[2]", "x[3] = 1"],
    );
}
